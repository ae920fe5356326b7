//! What the prose says of an input's dimensions: its lengths, and the members of its rows.

use super::{Claim, Sign};
use crate::statement::input::phrases;

/// The definitions such as `edges[i] = [u, v]`.
pub fn definitions(sentence: &str, names: &[&str]) -> Vec<Claim> {
    let each = sentence
        .match_indices("= [")
        .chain(sentence.match_indices("] = (").map(|(at, text)| (at + 2, text)))
        .filter_map(|(at, _)| {
            let before = sentence[..at].trim_end_matches([' ', '=']);
            let row = before
                .rsplit(|letter: char| !letter.is_ascii_alphanumeric() && !"_[]".contains(letter))
                .next()?;
            let (name, subscript) = row.split_once('[').unwrap_or((row, "i]"));
            let (members, _) = sentence[at + 3..].split_once([']', ')'])?;
            let members = members.split(',').map(|word| word.replace(['\u{200b}', '{', '}'], ""));
            let members = Vec::from_iter(members.map(|word| word.trim().to_owned()));
            let is_name = |word: &String| {
                word.starts_with(char::is_alphabetic)
                    && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            };
            let is_general = ["i]", "j]", "k]"].contains(&subscript);
            (names.contains(&name)
                && is_general
                && members.len() > 1
                && members.iter().all(is_name))
            .then(|| Claim::Members { row: row.to_owned(), names: members })
        });
    each.collect()
}

/// The claims for "an m x n matrix grid" and "arrays a and b of length n".
pub fn lengths(words: &[&str], names: &[&str], stated: &str) -> Vec<Claim> {
    let is_size = |word: &str| {
        ["n", "m", "k", "q"].contains(&word)
            || word.starts_with(|first: char| ('1'..='9').contains(&first)) && word.len() <= 2
    };
    let is_tied = |what: &str| {
        let what = what.to_lowercase();
        [format!("{what}.length ="), format!("= {what}.length")]
            .iter()
            .any(|tie| stated.match_indices(tie).any(|(at, _)| !stated[..at].ends_with(['<', '>'])))
    };
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    for at in 0..words.len() {
        waiting.extend(
            names.iter().filter(|name| **name == words[at] && (name.len() > 1 || **name == "s")),
        );
        match words[at..] {
            [rows, "x", columns, ..] if is_size(rows) && is_size(columns) => {
                let is_after = at > 0 && phrases::has("<dimensions>", words[at - 1]);
                let later = words[at + 3..]
                    .iter()
                    .take(5)
                    .find(|word| names.contains(word) && word.len() > 1);
                if let Some(name) = if is_after { waiting.last().copied() } else { later } {
                    found.extend((!is_tied(name)).then(|| Claim::length(name, Sign::Equal, rows)));
                    let is_stated =
                        is_tied(&format!("{name}[i]")) || is_tied(&format!("{name}[0]"));
                    found.extend(
                        (!is_stated)
                            .then(|| Claim::length(&format!("{name}[i]"), Sign::Equal, columns)),
                    );
                }
                waiting.clear();
            }
            ["lengths" | "sizes", first, "and", second, ..]
                if is_size(first) && is_size(second) =>
            {
                let both = waiting.last_chunk::<2>().into_iter().flatten().zip([first, second]);
                found.extend(
                    both.filter(|(name, _)| !is_tied(name))
                        .map(|(name, size)| Claim::length(name, Sign::Equal, size)),
                );
            }
            [name, "of" | "with", size @ ("n" | "m"), ..]
                if names.contains(&name) && !is_tied(name) =>
            {
                let is_count = words[at + 3..]
                    .iter()
                    .take(3)
                    .any(|word| phrases::has("<counted_elements>", word));
                found.extend(is_count.then(|| Claim::length(name, Sign::Equal, size)));
            }
            ["length" | "size", size, ref after @ ..]
                if is_size(size) && at > 0 && after.first() != Some(&"x") =>
            {
                let size = match after {
                    [sign @ ("-" | "+" | "*"), other, ..] if is_size(other) => {
                        format!("{size} {sign} {other}")
                    }
                    _ => size.to_owned(),
                };
                let is_shared =
                    words[..at].iter().any(|word| phrases::has("<several_parameters>", word));
                let near = words[at.saturating_sub(6)..at].iter().any(|word| names.contains(word))
                    && !words[at.saturating_sub(4)..at].contains(&"where");
                let own = waiting.iter().rev().take(if is_shared { usize::MAX } else { 1 });
                found.extend(
                    own.filter(|name| near && !is_tied(name))
                        .map(|name| Claim::length(name, Sign::Equal, &size)),
                );
                waiting.clear();
            }
            _ => {}
        }
    }
    found
}
