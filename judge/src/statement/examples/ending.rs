//! Decides where a sample's output ends in plain text, where an explanation may follow it with no
//! heading and no blank line.

use std::collections::HashSet;

use crate::model::Site;
use crate::statement::page::{Line, Mark};
use crate::statement::phrases::Phrase;
use crate::statement::sentence::{Section, Sentence};

/// How many lines under a heading are looked at.
const NEAR: usize = 20;

/// What plain text leaves open about the ends of the samples.
#[derive(Debug, Default)]
pub struct Unclear {
    /// Lines at the end of an output that may be either data or an explanation.
    pub lines: Vec<String>,
    /// The first line that was left out of each output whose end is only a guess.
    pub left_out: Vec<String>,
    /// A sample's input, and its output as it would be if it ended further down.
    pub longer_samples: Vec<[String; 2]>,
}

pub struct Endings<'a> {
    site: Option<&'a Site>,
    /// The openings of lines that are surely data.
    openings: HashSet<String>,
    /// The text that describes the output, which quotes what a program must print.
    described: String,
    shared_end: Option<&'a str>,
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
    /// `legend` is the text before the samples, and `data` are lines that are surely data. Each of
    /// `outputs` is all of the text under an output's label.
    pub fn new(
        site: Option<&'a Site>,
        legend: &[Line],
        data: impl Iterator<Item = &'a Line>,
        outputs: impl Iterator<Item = &'a [Line]>,
    ) -> Self {
        const LONGEST: usize = 4000;
        let start = legend.iter().rposition(|line| line.mark == Some(Mark::Output));
        let texts = legend[start.unwrap_or(legend.len())..]
            .iter()
            .flat_map(|line| [line.text.as_str(), " "]);
        let mut described: String = texts.collect();
        described.truncate(described.floor_char_boundary(LONGEST));
        let openings = data.map(|line| opening(&line.text)).collect();
        Self { site, openings, described, shared_end: shared_end(outputs) }
    }

    /// How many of these lines are the output.
    pub fn output_length(&self, lines: &[Line], unclear: &mut Unclear) -> usize {
        let is_always_headed = self.site.is_some_and(|site| site.page.heads_explanations);
        let has_no_blanks = self.site.is_some_and(|site| site.page.has_no_blank_output_lines);
        let mut kinds = Vec::new();
        let mut has_words = false;
        let mut openings = HashSet::new();
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            let text = line.text.trim();
            let after_blank = at > 0 && lines[at - 1].is_blank();
            let is_footer =
                self.starts_footer(text) || (at > 0 && starts_other_footer(self.site, text));
            let is_heading = is_heading(line, after_blank);
            // A site prints each heading once, so the first of two is data.
            let mut paragraph = lines[at + 1..]
                .iter()
                .take(NEAR)
                .take_while(|next| !next.is_blank() && !self.starts_footer(&next.text));
            if is_heading
                && self.site.is_some()
                && paragraph.any(|next| next.text == line.text)
                && !text.is_empty()
            {
                unclear.lines.push(text.to_owned());
                continue;
            }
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
                _ => {
                    is_new_prose
                        && !is_familiar
                        && !is_always_headed
                        && self.shared_end != Some(text)
                }
            };
            let stops = is_heading && (at == 0 || !is_familiar || line.mark == Some(Mark::Footer));
            let is_sure = is_footer || (after_blank && has_no_blanks);
            let ends = is_explanation || stops || is_sure;
            let could_explain = at > 0
                && (!is_always_headed || (after_blank && is_new_prose))
                && ((!is_familiar
                    && (kind.is_some() || (words(text) > 0 && text.contains([' ', '.']))))
                    || (!has_words && words(text) > 0 && text.len() > 10));
            if ends || could_explain || (is_heading && heads_prose(&lines[at..])) {
                unclear.lines.push(text.to_owned());
            }
            if ends {
                let is_guess =
                    if stops { !after_blank && may_be_data(&lines[at..]) } else { at > 0 };
                unclear
                    .left_out
                    .extend((is_guess && !is_sure).then(|| text.chars().take(120).collect()));
                return at;
            }
            // A program that prints a few words may also print a sentence.
            let kind = kind.or((words(text) > 2).then_some(Prose::Sentence));
            kinds.extend(kind.filter(|kind| !kinds.contains(kind)));
            has_words |= words(text) > 0;
        }
        lines.len()
    }

    /// The other lengths that an output of `length` lines may have: up to a later heading, or
    /// to the end of the text.
    pub fn other_lengths<'b>(
        &'b self,
        lines: &'b [Line],
        length: usize,
    ) -> impl Iterator<Item = usize> + 'b {
        const MOST: usize = 4;
        let is_end = |line: &Line| line.mark.is_some() || self.starts_footer(&line.text);
        let next = |at: usize| lines[at..].iter().find(|line| !line.is_blank());
        let ends = (length + 1..=lines.len())
            .filter(move |&at| !lines[at - 1].is_blank() && next(at).is_none_or(is_end));
        ends.take(MOST)
    }

    fn starts_footer(&self, text: &str) -> bool {
        self.site.is_some_and(|site| site.page.starts_footer(text))
    }

    /// Whether the description of the output has this line with a name, such as `X` or `<cost>`, in
    /// place of each number.
    fn has_template(&self, text: &str) -> bool {
        fn bare(text: &str) -> Vec<&str> {
            text.split_whitespace()
                .map(|word| word.trim_matches(['"', '“', '”', '\'', '`', '.', ',', ':']))
                .collect()
        }
        let fits = |(word, model): (&&str, &&str)| {
            let is_name = model.len() == 1 || !model.chars().all(char::is_lowercase);
            word == model || (is_name && word.contains(|sign: char| sign.is_ascii_digit()))
        };
        words(text) > 2 && {
            let line = bare(text);
            bare(&self.described).windows(line.len()).any(|model| line.iter().zip(model).all(fits))
        }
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
            || self.has_template(text)
    }
}

/// Whether prose stands under the first line, as it does under a true heading.
fn heads_prose(lines: &[Line]) -> bool {
    let mut under = lines[1..].iter().take(NEAR).take_while(|line| line.mark.is_none());
    under.any(|line| prose(line.text.trim()).is_some() || words(&line.text) > 3)
}

/// Whether the heading that `lines` starts with may be output.
fn may_be_data(lines: &[Line]) -> bool {
    matches!(
        lines[0].mark,
        Some(Mark::Heading | Mark::Input | Mark::Output | Mark::Constraints | Mark::Appendix)
    ) && lines[0].rest().is_empty()
        && !lines[0].text.starts_with(['#', '*'])
        && lines.get(1).is_none_or(|next| !next.is_blank())
        && !heads_prose(lines)
}

/// The line that ends each of several different outputs, with no gap above it. A line that only
/// shares its words with others proves nothing, since explanations often follow one pattern.
fn shared_end<'a>(outputs: impl Iterator<Item = &'a [Line]>) -> Option<&'a str> {
    let paragraph = |output: &'a [Line]| -> Vec<&str> {
        let lines = output.iter().take_while(|line| !line.is_blank() && line.mark.is_none());
        lines.map(|line| line.text.trim()).collect()
    };
    let outputs: HashSet<Vec<&str>> = outputs.map(paragraph).collect();
    let last = *outputs.iter().next()?.last()?;
    (outputs.len() > 1 && outputs.iter().all(|output| output.last() == Some(&last))).then_some(last)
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

/// Whether the line starts the footer of a site that has no entry among the known ones.
pub fn starts_other_footer(site: Option<&Site>, text: &str) -> bool {
    site.is_none() && text.starts_with(char::is_uppercase) && Phrase::FooterStart.starts(text)
}
