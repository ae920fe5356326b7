//! Changes the flags that the built-in commands of several languages have in common.

/// A build for finding bugs does without these flags, because they silence warnings.
const QUIETING_FLAGS: [&str; 3] = ["-w", "-Awarnings", "-nowarn"];

/// Defines each of `names` wherever the command defines `ONLINE_JUDGE`, and in the same form.
pub fn with_defines(words: &[String], names: &[&str]) -> Vec<String> {
    let with_others = |word: &String| {
        let value = word.strip_prefix("-DONLINE_JUDGE");
        let others = names.iter().filter_map(|name| Some(format!("-D{name}{}", value?)));
        Vec::from_iter([word.clone()].into_iter().chain(others))
    };
    words.iter().flat_map(with_others).collect()
}

/// Changes a command for `--debug`: warnings are shown, and `LOCAL` replaces `ONLINE_JUDGE`.
pub fn for_debugging(words: &[String]) -> Vec<String> {
    let kept = words.iter().filter(|word| !QUIETING_FLAGS.contains(&word.as_str()));
    kept.map(|word| word.replace("-DONLINE_JUDGE", "-DLOCAL")).collect()
}
