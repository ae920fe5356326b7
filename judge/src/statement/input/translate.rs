//! Puts the set phrases of Chinese, Japanese and Korean statements into the reader's English.
//! What is not in the table stays, and leaves its line not understood.

const PHRASES: &str = include_str!("phrases.txt");

pub fn english(line: &str) -> String {
    if line.is_ascii() {
        return line.to_owned();
    }
    let entries = PHRASES
        .lines()
        .filter(|entry| !entry.starts_with('#'))
        .filter_map(|entry| entry.split_once(':'));
    let phrases: Vec<_> = entries
        .flat_map(|(english, all)| all.split_whitespace().map(move |each| (each, english)))
        .collect();
    let (mut out, mut rest) = (String::new(), line);
    while let Some(letter) = rest.chars().next() {
        let matches = phrases
            .iter()
            .filter(|_| !letter.is_ascii())
            .filter_map(|&(phrase, english)| Some((after(rest, phrase)?, english)));
        match matches.min_by_key(|each| each.0.len()) {
            Some((past, english)) => {
                out.extend([" ", english, " "]);
                rest = past;
            }
            None => {
                out.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    out.trim().to_owned()
}

/// What follows `phrase`, which may be written with spaces in it.
fn after<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    phrase.chars().try_fold(text, |rest, letter| rest.trim_start().strip_prefix(letter))
}
