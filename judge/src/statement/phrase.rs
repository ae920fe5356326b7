//! Looks for wordings in a statement's sentences.
//!
//! A pattern is a sequence of choices, such as `return|print * any order`. Between two choices,
//! ` * ` allows any text and ` ~ ` a few words. A choice matches at the start of a word, and must
//! also end one if it ends in `$`.

use super::lines::Line;
use super::marks::Mark;

/// How many bytes ` ~ ` allows.
const FEW_WORDS: usize = 26;
/// Bytes of a sentence that are read, which bounds the cost of a match.
const LONGEST: usize = 600;

pub struct Sentence {
    pub text: String,
    /// In lower case, with single spaces and none beside Chinese or Japanese letters.
    folded: String,
}

impl Sentence {
    fn new(text: &str) -> Self {
        let text = text[..text.floor_char_boundary(LONGEST)].trim();
        let is_unspaced = |letter: char| ('\u{3000}'..'\u{A000}').contains(&letter);
        let mut folded = String::new();
        for word in text.to_lowercase().replace('’', "'").replace('*', "").split_whitespace() {
            if !folded.is_empty()
                && !folded.ends_with(is_unspaced)
                && !word.starts_with(is_unspaced)
            {
                folded.push(' ');
            }
            folded.push_str(word);
        }
        Self { text: text.to_owned(), folded }
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.matches(pattern, 0, usize::MAX)
    }

    pub fn has_any(&self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.has(pattern))
    }

    fn matches(&self, pattern: &str, from: usize, gap: usize) -> bool {
        let (choices, rest) = pattern.split_at(pattern.find(['*', '~']).unwrap_or(pattern.len()));
        let is_letter = |letter: char| letter.is_ascii_alphabetic();
        choices.trim().split('|').any(|choice| {
            let word = choice.trim_end_matches('$');
            // Most choices are absent, and `contains` is the quickest way to learn that.
            self.folded[from..].contains(word)
                && self.folded[from..]
                    .match_indices(word)
                    .take_while(|&(at, _)| at <= gap)
                    .take(4)
                    .any(|(at, _)| {
                        let (start, end) = (from + at, from + at + word.len());
                        let next_gap = if rest.starts_with('~') { FEW_WORDS } else { usize::MAX };
                        let starts_inside = word.starts_with(is_letter)
                            && self.folded[..start].ends_with(is_letter);
                        let ends_inside =
                            word.len() < choice.len() && self.folded[end..].starts_with(is_letter);
                        !starts_inside
                            && !ends_inside
                            && (rest.is_empty() || self.matches(&rest[1..], end, next_gap))
                    })
        })
    }
}

/// The sentences of these lines, without the examples' values.
pub fn sentences(lines: &[Line]) -> Vec<Sentence> {
    let mut text = String::new();
    let mut after_gap = false;
    for line in lines {
        let is_value = matches!(line.mark, Some(Mark::Input | Mark::Output))
            && super::literal::starts_call(line.rest());
        let prose = line.prose();
        if is_value || prose.is_empty() {
            after_gap = true;
            continue;
        }
        // A comment wraps its sentences, and a copied formula breaks them.
        let starts_anew = |first: char| {
            first.is_uppercase() || first == '[' || (after_gap && first >= '\u{3040}')
        };
        let runs_on = line.mark.is_none() && !prose.starts_with(starts_anew);
        after_gap = false;
        text.push(if runs_on { ' ' } else { '\n' });
        text.push_str(&prose);
    }
    let text = text.replace(". ", ".\n").replace('。', "。\n");
    let abbreviations = ["etc.", "e.g.", "i.e."];
    let text = abbreviations
        .iter()
        .fold(text, |text, short| text.replace(&format!("{short}\n"), &format!("{short} ")));
    text.lines().filter(|line| line.contains(char::is_alphabetic)).map(Sentence::new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_match_in_order_at_the_starts_of_words() {
        let sentence =
            Sentence::new("You may Return the many long lists of this kind in ANY  order.");
        assert!(sentence.has("print|return * any order"));
        assert!(sentence.has("may ~ list"));
        assert!(!sentence.has("may ~ order"), "too far apart");
        assert!(!sentence.has("order * return"));
        assert!(!sentence.has("any long"), "inside a word");
        assert!(!sentence.has("list$"));
        assert!(Sentence::new("可以按 任意 顺序 返回").has("任意顺序 ~ 返回"));
    }
}
