//! The sentences of a statement in plain notation, and the search for phrases in them.

use super::input::notation;
use super::literal;
use super::page::{Line, Mark};
use super::phrases::{Pattern, Phrase};

/// How many bytes ` ~ ` allows in a pattern.
const FEW_WORDS: usize = 26;
/// Only this many bytes of a sentence are searched, which bounds the cost of a match.
const LONGEST: usize = 600;

/// The part of a statement that a sentence is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    /// The story and the task.
    Legend,
    Input,
    Output,
    Constraints,
    /// Explanations and notes, from the first example on.
    Notes,
}

pub struct Sentence {
    /// Formulas are in plain notation, such as `1 <= a_i <= 2*10^5`, whatever the page's form.
    pub text: String,
    pub section: Section,
    /// Whether it comes before the first example.
    pub precedes_examples: bool,
    /// In lower case, with single spaces and none beside Chinese or Japanese letters.
    folded: String,
}

impl Sentence {
    pub fn new(text: &str, section: Section, precedes_examples: bool) -> Self {
        let text = notation::plain(&text[..text.floor_char_boundary(LONGEST)]);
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
        Self { text, section, precedes_examples, folded }
    }

    pub fn says(&self, phrase: Phrase) -> bool {
        self.find(phrase).is_some()
    }

    /// The first pattern of the phrase that matches.
    pub fn find(&self, phrase: Phrase) -> Option<&'static Pattern> {
        phrase.patterns(self.folded.is_ascii()).find(|each| self.matches(each.text, 0, usize::MAX))
    }

    /// Whether the pattern matches, starting at most `gap` bytes after `from`.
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
                            && !word.starts_with("n't")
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

/// The sentences of these lines, without the examples' data. The examples start at `first_example`.
pub fn sentences(lines: &[Line], first_example: usize) -> Vec<Sentence> {
    let mut paragraphs: Vec<(String, Section, bool)> = Vec::new();
    let mut section = Section::Legend;
    let mut after_gap = false;
    for (at, line) in lines.iter().enumerate() {
        section = match line.mark {
            Some(Mark::Constraints) => Section::Constraints,
            Some(_) if at >= first_example => Section::Notes,
            Some(Mark::Input) => Section::Input,
            Some(Mark::Output) => Section::Output,
            Some(Mark::Heading) if line.rest().is_empty() => Section::Legend,
            _ => section,
        };
        let is_value = at >= first_example
            && matches!(line.mark, Some(Mark::Input | Mark::Output))
            && literal::starts_call(line.rest());
        let prose = if is_value || line.is_data { String::new() } else { line.prose() };
        if prose.is_empty() {
            after_gap = true;
            continue;
        }
        // A comment wraps its sentences, so a line may continue the one before it.
        let starts_anew = |first: char| {
            first.is_uppercase() || first == '[' || (after_gap && first >= '\u{3040}')
        };
        let runs_on = line.mark.is_none() && !prose.starts_with(starts_anew);
        after_gap = false;
        match paragraphs.last_mut().filter(|(_, last, _)| runs_on && *last == section) {
            Some((text, ..)) => text.extend([" ", &prose]),
            None => paragraphs.push((prose, section, at < first_example)),
        }
    }
    let mut sentences = Vec::new();
    for (text, section, precedes_examples) in paragraphs {
        let text = text.replace(". ", ".\n").replace('。', "。\n");
        let text = Phrase::Abbreviation
            .words()
            .fold(text, |text, short| text.replace(&format!("{short}\n"), &format!("{short} ")));
        let texts = text.lines().filter(|line| line.contains(char::is_alphabetic));
        sentences.extend(texts.map(|text| Sentence::new(text, section, precedes_examples)));
    }
    sentences
}

#[cfg(test)]
mod tests {
    use super::super::phrases;
    use super::*;

    fn has(text: &str, pattern: &str) -> bool {
        Sentence::new(text, Section::Legend, true).matches(pattern, 0, usize::MAX)
    }

    #[test]
    fn choices_match_in_order_at_the_starts_of_words() {
        let text = "You may Return the many long lists of this kind in ANY  order.";
        assert!(has(text, "print|return * any order"));
        assert!(has(text, "may ~ list"));
        assert!(!has(text, "may ~ order"), "too far apart");
        assert!(!has(text, "order * return"));
        assert!(!has(text, "any long"), "inside a word");
        assert!(!has(text, "list$"));
        assert!(has("It doesn’t matter.", "n't matter"));
        assert!(has("可以按 任意 顺序 返回", "任意顺序 ~ 返回"));
    }

    #[test]
    fn each_example_in_the_data_files_has_its_phrase() {
        let mut examples = 0;
        for (file, phrase, line) in phrases::entries() {
            if let Some(text) = line.strip_prefix("> ") {
                assert!(Sentence::new(text, Section::Legend, true).says(phrase), "{file}: {text}");
                examples += 1;
            }
        }
        assert!(examples > 20);
    }
}
