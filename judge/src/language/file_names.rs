//! Finds the data files that a program may open in place of stdin and stdout, in any language.

use super::tokens::{strings, Syntax};
use super::Language;

const ENDINGS: [&str; 8] = [".in", ".inp", ".txt", ".dat", ".out", ".ans", ".ou", ".sol"];
/// A name that is put together at run time is tried with this many stems.
const MOST_STEMS: usize = 6;
const MOST_NAMES: usize = 16;

#[derive(Clone, Default)]
pub struct FileNames {
    pub names: Vec<String>,
    /// Nothing suggests that the program opens them only on its author's machine.
    pub is_unconditional: bool,
    /// It asks whether a file exists, which is how some programs detect their author's machine.
    pub tests_existence: bool,
}

pub fn file_names(text: &str, language: Option<&dyn Language>) -> FileNames {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if !has(&["open", "Open", "File", "fstream", "Path", "fs::"]) {
        return FileNames::default();
    }
    let strings = strings(text, language.map_or(&Syntax::C, |language| language.syntax()));
    let is_stem = |word: &&str| {
        (1..=32).contains(&word.len())
            && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
            && !["r", "w", "rb", "wb", "rt", "wt", "utf8", "utf-8", "fs", "__main__"].contains(word)
    };
    let (mut names, mut is_unconditional) = (Vec::new(), false);
    for &(offset, literal) in strings.iter().filter(|(_, literal)| literal.contains('.')) {
        let line = text[..offset].rsplit('\n').next().unwrap_or_default().trim_start();
        let Some(ending) = ENDINGS.into_iter().find(|ending| literal.ends_with(ending)) else {
            let rest = text[offset..].split(['\n', ';']).next().unwrap_or_default();
            let reopens =
                ["stdin", "stdout"].iter().any(|name| rest.contains(name) || line.contains(name));
            if reopens && line.ends_with("open(") && names.len() < MOST_NAMES {
                names.push(literal.to_owned());
                is_unconditional |= !is_in_condition(&text[..offset]);
            }
            continue;
        };
        if names.len() >= MOST_NAMES || line.starts_with("#include") || literal.contains(' ') {
            continue;
        }
        is_unconditional |= !is_in_condition(&text[..offset]);
        if literal != ending && !literal.contains(['{', '%', '$']) {
            names.push(literal.trim_start_matches("./").to_owned());
            continue;
        }
        // `#define FILES(x) freopen(#x ".in", …)` takes its stem from the macro's argument.
        let called =
            line.strip_prefix("#define ").and_then(|rest| rest.split_inclusive('(').next());
        let arguments = called.into_iter().flat_map(|call| text.split(call).skip(2));
        let arguments = arguments.filter_map(|rest| rest.split(')').next());
        let mut nearest = strings.clone();
        nearest.sort_by_cached_key(|(at, _)| at.abs_diff(offset));
        let stems = arguments.chain(nearest.into_iter().map(|(_, word)| word)).filter(is_stem);
        names.extend(stems.take(MOST_STEMS).map(|stem| format!("{stem}{ending}")));
    }
    names.sort();
    names.dedup();
    let tests_existence = has(&["exists", "isfile", "is_file"]);
    let is_switched =
        has(&["ONLINE_JUDGE", "LOCAL", "/dev/stdin", "platform", "if (fopen", "if(fopen"]);
    FileNames {
        names,
        is_unconditional: is_unconditional && !tests_existence && !is_switched,
        tests_existence,
    }
}

/// Whether this start of a file ends inside an `#if`.
fn is_in_condition(before: &str) -> bool {
    before.matches("#if").count() > before.matches("#endif").count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_whole_or_in_parts_and_never_in_comments() {
        for (text, names) in [
            ("freopen(\"a.in\", \"r\", stdin); // freopen(\"b.in\")", "a.in"),
            ("sys.stdin = open('./case.1')", "./case.1"),
            ("#define T \"sum\"\nfreopen(T \".in\", \"r\", stdin);", "sum.in"),
            (
                "#define IO(x) freopen(#x \".out\", \"w\", stdout)\nint main() { IO(sum); }",
                "sum.out",
            ),
            ("name = 'sum'\nopen(f'{name}.in')", "sum.in"),
            ("puts(\"notes.txt\");", ""),
        ] {
            assert_eq!(file_names(text, None).names.join(" "), names, "{text}");
        }
    }
}
