//! Decides where a sample's output ends in plain text, where an explanation may follow it with no
//! heading and no blank line.

use std::collections::HashSet;

use crate::model::Site;
use crate::statement::page::{Line, Mark};
use crate::statement::phrases::Phrase;
use crate::statement::sentence::{Section, Sentence};

pub struct Endings<'a> {
    site: Option<&'a Site>,
    /// The openings of lines that are surely data.
    openings: HashSet<String>,
    /// The text that describes the output, which quotes what a program must print.
    described: String,
}

/// Kinds of text that an explanation is made of.
#[derive(Clone, Copy, PartialEq)]
enum Prose {
    Sentence,
    /// Chinese, Japanese or Korean.
    Asian,
    Formula,
}

impl<'a> Endings<'a> {
    /// `legend` is the text before the samples, and `data` are lines that are surely data.
    pub fn new(
        site: Option<&'a Site>,
        legend: &[Line],
        data: impl Iterator<Item = &'a Line>,
    ) -> Self {
        const LONGEST: usize = 4000;
        let start = legend.iter().rposition(|line| line.mark == Some(Mark::Output));
        let texts = legend[start.unwrap_or(legend.len())..].iter().map(|line| line.text.as_str());
        let mut described: String = texts.collect();
        described.truncate(described.floor_char_boundary(LONGEST));

        Self { site, openings: data.map(|line| opening(&line.text)).collect(), described }
    }

    /// How many of these lines are the output. Lines that could be judged either way are added to
    /// `unclear`.
    pub fn output_length(&self, lines: &[Line], unclear: &mut Vec<String>) -> usize {
        let is_always_headed = self.site.is_some_and(|site| site.page.heads_explanations);
        let has_no_blanks = self.site.is_some_and(|site| site.page.has_no_blank_output_lines);
        let mut kinds = Vec::new();
        let mut has_words = false;
        let mut openings = HashSet::new();
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            let text = line.text.trim();
            let after_blank = at > 0 && lines[at - 1].is_blank();
            let is_familiar = !openings.insert(opening(text))
                || self.openings.contains(&opening(text))
                || self.quotes(text);
            let kind = prose(text);
            let is_new_prose = kind.is_some_and(|kind| {
                !kinds.contains(&kind)
                    && (after_blank
                        || kind != Prose::Formula
                        || text.len() > 8
                        || text.starts_with('$'))
            });
            let is_explanation = match at {
                0 => {
                    kind == Some(Prose::Sentence)
                        && !self.quotes(text)
                        && Sentence::new(text, Section::Notes, false).says(Phrase::EmptyOutput)
                }
                _ => is_new_prose && !is_familiar && (after_blank || !is_always_headed),
            };
            let is_heading = is_heading(line, after_blank) && (at == 0 || !is_familiar);
            let is_footer = self.site.is_some_and(|site| site.page.starts_footer(text));
            let ends = is_explanation || is_heading || is_footer || (after_blank && has_no_blanks);
            let could_explain = at > 0
                && !is_always_headed
                && ((!is_familiar
                    && (kind.is_some() || (words(text) > 0 && text.contains([' ', '.']))))
                    || (!has_words && words(text) > 0 && text.len() > 10));
            if ends || could_explain {
                unclear.push(text.to_owned());
            }
            if ends {
                return at;
            }
            // A program that prints a few words may also print a sentence.
            let kind = kind.or((words(text) > 2).then_some(Prose::Sentence));
            kinds.extend(kind.filter(|kind| !kinds.contains(kind)));
            has_words |= words(text) > 0;
        }
        lines.len()
    }

    /// Whether the description of the output has this line, or has its opening in quotes.
    fn quotes(&self, text: &str) -> bool {
        let start = text.split(|sign: char| sign.is_ascii_digit()).next().unwrap_or(text).trim();
        let end = text.rsplit(|sign: char| sign.is_ascii_digit()).next().unwrap_or(text).trim();
        let is_quoted = |quote: &char| self.described.contains(&format!("{quote}{start}"));
        words(start) > 0
            && (['"', '“', '\'', '`'].iter().any(is_quoted)
                || (words(text) > 1 && self.described.contains(text)))
            || (words(end) > 1 && self.described.contains(end))
    }
}

/// Sites capitalize their headings, so a word such as `note` is data.
fn is_heading(line: &Line, after_blank: bool) -> bool {
    let is_alone = line.rest().is_empty();
    !line.text.starts_with(|first: char| first.is_ascii_lowercase())
        && match line.mark {
            None | Some(Mark::Expected) => false,
            Some(Mark::Input | Mark::Output) => is_alone,
            // A program may print `Wrong Answer`.
            Some(Mark::Footer) if line.text.is_ascii() => after_blank,
            Some(mark) => is_alone || after_blank || mark == Mark::Explanation,
        }
}

fn prose(text: &str) -> Option<Prose> {
    let is_asian = |letter: char| letter.is_alphabetic() && letter >= '\u{3040}';
    let common = || text.split(' ').filter(|word| Phrase::CommonWord.lists(word)).take(2).count();
    let is_ended = text.trim_end().ends_with(['.', ':']);
    match words(text) {
        _ if text.contains(is_asian) => Some(Prose::Asian),
        4.. if is_ended || common() > 1 => Some(Prose::Sentence),
        2.. if is_ended && common() > 0 => Some(Prose::Sentence),
        _ if text == "$$" || (text.starts_with('$') && text.contains('\\')) => Some(Prose::Formula),
        _ if text.contains(['≤', '→', '×', '−']) || text.contains(" <= ") => {
            Some(Prose::Formula)
        }
        _ if text.contains('=')
            && text.contains(['+', '*'])
            && text.starts_with(char::is_numeric) =>
        {
            Some(Prose::Formula)
        }
        _ => None,
    }
}

fn words(text: &str) -> usize {
    text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count()
}

/// The first two words without their digits. Lines of one output format share them.
fn opening(text: &str) -> String {
    let words = text.split_whitespace().take(2);
    let letters = words.flat_map(|word| word.chars().chain([' ']));
    letters
        .map(|letter| if letter.is_ascii_digit() { ' ' } else { letter })
        .collect::<String>()
        .replace("  ", " ")
}
