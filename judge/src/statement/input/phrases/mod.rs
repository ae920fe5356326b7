//! Loads the vocabulary: one data file for each human language.
//!
//! `english.txt` has named lists of phrases, which the code refers to as `"<name>"`. The other
//! files translate set phrases into English, so that one grammar serves every language.

use std::collections::HashMap;
use std::sync::LazyLock;

const ENGLISH: &str = include_str!("english.txt");
const TRANSLATIONS: [&str; 3] =
    [include_str!("chinese.txt"), include_str!("japanese.txt"), include_str!("korean.txt")];

#[derive(Default)]
struct Entry {
    patterns: Vec<&'static str>,
    words: Vec<String>,
}

static ENTRIES: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| {
    let (mut entries, mut name) = (HashMap::<_, Entry>::new(), "");
    for line in ENGLISH.lines() {
        if line.starts_with('<') {
            name = line.split(' ').next().unwrap_or(line);
        } else if let Some(pattern) = line.strip_prefix("    ") {
            let entry = entries.entry(name).or_default();
            entry.patterns.push(pattern);
            entry.words.extend(
                pattern.split('|').map(|word| word.replace("\\n", "\n").replace("\\s", " ")),
            );
        }
    }
    entries
});

/// For each first character, the foreign phrases that start with it and their English words.
static FOREIGN: LazyLock<HashMap<char, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let lines =
        TRANSLATIONS.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#'));
    let mut table = HashMap::<_, Vec<_>>::new();
    for (english, phrases) in lines.filter_map(|line| line.split_once(':')) {
        for phrase in phrases.split_whitespace() {
            let first = phrase.chars().next().filter(|first| !first.is_ascii());
            first
                .into_iter()
                .for_each(|first| table.entry(first).or_default().push((phrase, english)));
        }
    }
    table
});

pub fn patterns(name: &str) -> &'static [&'static str] {
    &ENTRIES[name].patterns
}

pub fn words(name: &str) -> impl Iterator<Item = &'static str> {
    ENTRIES[name].words.iter().map(String::as_str)
}

pub fn has(name: &str, word: &str) -> bool {
    words(name).any(|each| each == word)
}

/// Whether a phrase of the list occurs anywhere in `text`, even inside a word.
pub fn occurs(name: &str, text: &str) -> bool {
    words(name).any(|phrase| text.contains(phrase))
}

/// Replaces the set phrases of other languages. Unknown text stays, so its line is not understood.
pub fn english(line: &str) -> String {
    let (mut out, mut rest) = (String::new(), line);
    while let Some(letter) = rest.chars().next() {
        let candidates =
            (!letter.is_ascii()).then(|| FOREIGN.get(&letter)).flatten().into_iter().flatten();
        let matches =
            candidates.filter_map(|&(phrase, english)| Some((after(rest, phrase)?, english)));
        match matches.min_by_key(|(past, _)| past.len()) {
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::constraints::rules::Rules;
    use crate::statement::input::parser::{Options, Parser};
    use crate::statement::input::scope::Scope;
    use crate::statement::input::tokens::tokens;

    #[test]
    fn each_entry_matches_its_example() {
        let (scope, rules) = (Scope::default(), Rules::default());
        let (phrases, _) = ENGLISH.split_once("# ==== 2.").unwrap();
        let headers = ENGLISH.lines().filter(|line| line.starts_with('<'));
        let mut wrong = Vec::new();
        for (name, example) in headers.map(|line| line.split_once(' ').unwrap()) {
            let tokens = tokens(example.trim_end_matches('.'));
            let is_said_at = |at: usize| {
                let mut parser = Parser::new(&tokens[at..], &scope, &rules, Options::default());
                parser.say(name) && parser.at > 0
            };
            let matches = match phrases.contains(&format!("\n{name} ")) {
                true => (0..tokens.len()).any(is_said_at),
                false => occurs(name, &example.to_lowercase()),
            };
            wrong.extend((!matches).then_some(name));
        }
        assert_eq!(wrong, [""; 0]);
    }

    #[test]
    fn the_code_uses_exactly_the_names_in_the_file() {
        let reference = regex_lite::Regex::new(r#""(<[a-z_]+>)""#).unwrap();
        let mut used = BTreeSet::new();
        for entry in
            walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/statement/input"))
        {
            let text = std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
            used.extend(reference.captures_iter(&text).map(|found| found[1].to_owned()));
        }
        used.remove("<name>");
        assert_eq!(used, ENTRIES.keys().map(|&name| name.to_owned()).collect());
    }
}
