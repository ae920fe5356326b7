//! Splits the text of a statement into tagged sentences.

use std::ops::Range;

use super::formula::{self, lone_name};
use super::lexer::{quotation, Lexer};
use super::pieces::{is_hangul, Class, Piece};
use super::predicate::Predicate;
use super::role::{Role, Tag};
use super::{grammar, tagging};
use crate::statement::input::{is_too_long, notation};

/// No more sentences than this are read. Each of the others is listed as unchecked.
const MOST_SENTENCES: usize = 250;
const ABBREVIATIONS: [&str; 4] = ["i.e.", "e.g.", " etc.", " vs."];
const RESPELLINGS: [(&str, &str); 8] = [
    ("i. e.", "i.e."),
    ("e. g.", "e.g."),
    (". . .", "…"),
    ("~<", " <"),
    ("Big(", "("),
    ("Big)", ")"),
    ("=~", "= "),
    (",~", ", "),
];

/// The section that a sentence is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Input,
    Constraints,
    Story,
}

/// What part a tag plays in its sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Part {
    /// It belongs to the phrase that declares these values.
    Head(Range<usize>),
    /// It says what these values mean.
    Gloss(Range<usize>),
    #[default]
    Claim,
}

pub struct Sentence {
    pub text: String,
    pub origin: Origin,
    pub tags: Vec<Tag>,
    /// One for each tag, if the sentence declares values.
    pub parts: Vec<Part>,
    /// The forms of a query that it may show, such as `1 l r`, as words.
    pub forms: Vec<Vec<String>>,
}

impl Sentence {
    pub fn has(&self, role: Role) -> bool {
        self.tags.iter().any(|tag| tag.role == role)
    }

    /// For a sentence of the story, the tags that tell of what is given, and not of the task.
    pub fn setting(&self) -> &[Tag] {
        let tags = self.tags.split(|tag| tag.role == Role::Task).next().unwrap_or_default();
        if self.has(Role::If) || self.has(Role::Case) {
            &[]
        } else {
            tags
        }
    }

    /// Whether it ends as in "find a tiling that meets these conditions:".
    pub fn starts_conditions(&self) -> bool {
        self.text.ends_with(':')
            && (self.has(Role::Task) || self.has(Role::If))
            && self.tags.iter().all(|tag| tag.role != Role::Guarantee || !tag.text.is_empty())
    }

    /// Whether it promises something, even as part of the story.
    pub fn guarantees(&self) -> bool {
        let is_task = self.has(Role::Task) || self.has(Role::If) || self.has(Role::Explains);
        // "A set of cells such that no two touch" defines a term.
        let is_task =
            is_task || !self.has(Role::Setup) && self.tags.iter().any(|tag| tag.word == "suchthat");
        // "You may assume that the walls are thin" is about the story alone.
        let is_task = is_task
            || self.tags.iter().all(|tag| {
                matches!(
                    tag.role,
                    Role::Guarantee
                        | Role::Noun
                        | Role::Topic
                        | Role::Of
                        | Role::And
                        | Role::Sign
                        | Role::Setup
                        | Role::Given
                )
            }) && self.text.contains("assume");
        let is_weak = |tag: &Tag| {
            tag.role == Role::Guarantee
                || matches!(tag.predicate, Some(Predicate::Distinct(_))) && !tag.is_distinct()
        };
        self.tags.iter().any(|tag| {
            tag.role == Role::Guarantee && tag.text.is_empty() || !is_task && is_weak(tag)
        })
    }
}

/// The sentences of a paragraph, in plain notation.
pub fn split(paragraph: &str) -> Vec<String> {
    if is_too_long(paragraph) {
        return vec![paragraph.to_owned()];
    }
    let text = notation::plain(paragraph)
        .replace(['·', '∙'], "*")
        .replace(['«', '»'], "\"")
        .replace("=<", "<=");
    let text = RESPELLINGS.iter().fold(text, |text, (written, plain)| text.replace(written, plain));
    let (mut sentences, mut start, mut depth, mut quote_end) = (Vec::new(), 0, 0, 0);
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[start..at], &text[at + letter.len_utf8()..]);
        let next = after.trim_start();
        match letter {
            _ if at < quote_end => {}
            '"' | '\'' => {
                quote_end = at + quotation(&text[at..]).filter(|&length| length < 20).unwrap_or(0)
            }
            '(' => depth += 1,
            ')' => depth = 0.max(depth - 1),
            _ => {}
        }
        let is_stop = letter == '.'
            && depth == 0
            && !before.ends_with('.')
            && !ABBREVIATIONS.iter().any(|short| text[..=at].ends_with(short))
            && (after.starts_with(' ')
                && (!before.ends_with(' ') || next.starts_with(char::is_uppercase))
                || before.ends_with(is_hangul));
        let is_stop = is_stop
            || "?!".contains(letter)
                && depth == 0
                && before.ends_with(char::is_lowercase)
                && after.starts_with(' ')
                && next.starts_with(char::is_uppercase);
        // Korean statements put a sentence's bounds in brackets after its full stop.
        let ends_aside = letter == ')'
            && depth == 0
            && (before.contains(". (") || before.contains(".("))
            && !next.starts_with(['.', '(', ',']);
        if at >= quote_end && (is_stop && !next.starts_with(['(', ',', '.']) || ends_aside) {
            sentences.push(text[start..=at].trim().to_owned());
            start = at + 1;
        }
    }
    sentences.push(text[start..].trim().to_owned());
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric));
    sentences
}

/// Tags the sentences. Also returns the names that their formulas compare.
pub fn tag(texts: Vec<(Origin, String)>, known_names: &[String]) -> (Vec<Sentence>, Vec<String>) {
    let pieces = |text: &str, long_names: &[String]| {
        let text = text
            .replace("won't", "will not")
            .replace("can't", "cannot")
            .replace("n't", " not")
            .replace("cannot", "can not");
        Lexer { long_names, is_korean: text.contains(is_hangul) }.pieces(text.trim_end_matches('.'))
    };
    // In "two integers i and j", these letters are values and no subscripts.
    let lists_indices = |pieces: Vec<Piece>| {
        let is_listed = |at: usize| {
            pieces[at].is("i")
                && grammar::precedes_name(&pieces[at - 1].word)
                && pieces[at..].iter().take(3).skip(1).any(|piece| piece.class == Class::Math)
                || pieces[at].is("i")
                    && pieces[at - 1].is("integer")
                    && pieces.get(at + 1).is_some_and(|next| next.is("and"))
        };
        (1..pieces.len()).any(is_listed)
    };
    let mut inputs = texts
        .iter()
        .take(MOST_SENTENCES)
        .filter(|(origin, text)| *origin == Origin::Input && !is_too_long(text));
    let are_values =
        inputs.any(|(_, text)| text.contains(" i") && lists_indices(pieces(text, &[])));
    let pieces = |text: &str, long_names: &[String]| {
        let mut all = pieces(text, long_names);
        let is_renamed = |piece: &&mut Piece| are_values && (piece.is("i") || piece.is("j"));
        all.iter_mut().filter(is_renamed).for_each(|piece| piece.text.make_ascii_uppercase());
        all
    };
    let is_read = |index: usize, text: &str| index < MOST_SENTENCES && !is_too_long(text);
    let mut bounded = known_names.to_vec();
    for (_, (_, text)) in texts
        .iter()
        .enumerate()
        .filter(|(index, (_, text))| is_read(*index, text) && text.contains(['<', '>']))
    {
        for formula in
            formula::join(pieces(text, &[])).iter().filter(|piece| piece.class == Class::Formula)
        {
            bounded.extend(formula::names(&formula.text).iter().map(|name| name.key()));
        }
    }
    bounded.sort();
    bounded.dedup();
    bounded.truncate(MOST_SENTENCES);
    let sentence = |(index, (origin, text)): (usize, (Origin, String))| {
        let pieces = if is_read(index, &text) {
            pieces(&text, &bounded)
        } else {
            vec![Piece::new(Class::Relation, "")]
        };
        Sentence {
            forms: forms(&pieces, &text),
            tags: tagging::tags(pieces),
            parts: Vec::new(),
            text,
            origin,
        }
    };
    (texts.into_iter().enumerate().map(sentence).collect(), bounded)
}

/// A form is a word and then names, with only spaces between. It is in quotes, or starts a list
/// item, or has so many parts that it cannot be prose.
fn forms(pieces: &[Piece], text: &str) -> Vec<Vec<String>> {
    let is_name = |piece: &&Piece| piece.class == Class::Math && lone_name(&piece.text).is_some();
    let mut forms = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        if piece.class == Class::Quote {
            let (word, rest) = piece.text.trim().split_once(' ').unwrap_or((&piece.text, ""));
            let names = Lexer { long_names: &[], is_korean: true }.pieces(rest);
            if names.iter().all(|name| is_name(&name)) && (at == 0 || !names.is_empty()) {
                forms.push(
                    [word.to_owned()]
                        .into_iter()
                        .chain(names.into_iter().map(|name| name.text))
                        .collect(),
                );
            }
            continue;
        }
        let names: Vec<_> = pieces[at + 1..]
            .iter()
            .take_while(is_name)
            .take(9)
            .map(|name| name.text.clone())
            .collect();
        let is_set_off = pieces
            .get(at + 1 + names.len())
            .is_none_or(|next| [":", "—", "-", "("].iter().any(|sign| next.is(sign)));
        let is_digit = piece.text.len() == 1 && piece.text.starts_with(char::is_numeric);
        if at == 0 && is_set_off || is_digit && !names.is_empty() {
            let word = if at == 0 {
                text.split([' ', ':']).next().unwrap_or_default()
            } else {
                &piece.text
            };
            forms.push([vec![word.to_owned()], names].concat());
        }
    }
    forms
}
