//! Loads the phrases of `english.txt` and `korean.txt`, and finds the phrase at a place.
//!
//! The files give both languages the same roles, so all later steps serve both. `english.txt`
//! explains the notation.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::pattern::{start_of, Pattern};
use super::pieces::{is_hangul, Class, Piece};
use super::predicate::Predicate;
use super::role::{role_of, Role, Tag};

pub const FILES: [&str; 2] = [include_str!("english.txt"), include_str!("korean.txt")];

struct Phrase {
    pattern: Pattern,
    role: Role,
    argument: &'static str,
    /// A second role, as `자연수` is both a bound and a type.
    also: Option<(Role, &'static str)>,
}

#[derive(Default)]
pub struct Grammar {
    phrases: Vec<Phrase>,
    lists: HashMap<&'static str, Pattern>,
    /// The phrases that may start with a word, by its first two letters, and with a slot under "".
    starts: HashMap<&'static str, Vec<usize>>,
}

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let mut grammar = Grammar::default();
    let (mut heading, mut also) = ((Role::Filler, ""), None);
    for line in FILES.iter().flat_map(|file| file.lines()) {
        if let Some(text) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let mut roles = text.split("] [").map(role_of);
            (heading, also) = (roles.next().unwrap_or(heading), roles.next());
        } else if let Some((name, text)) = line.split_once(" = ").filter(|_| line.starts_with('<'))
        {
            let earlier = grammar.lists.remove(name);
            let pattern = grammar.parse(&mut text.split_whitespace());
            grammar
                .lists
                .insert(name, Pattern::Choice(earlier.into_iter().chain([pattern]).collect()));
        } else if line.starts_with("    ") {
            let (pattern, mut starts) = (grammar.parse(&mut line.split_whitespace()), Vec::new());
            pattern.starts(&mut starts);
            for start in starts {
                let (phrases, own) =
                    (grammar.starts.entry(start).or_default(), grammar.phrases.len());
                phrases.extend((phrases.last() != Some(&own)).then_some(own));
            }
            grammar.phrases.push(Phrase { pattern, role: heading.0, argument: heading.1, also });
        }
    }
    grammar
});

impl Grammar {
    /// Parses up to the end of the line, or up to a closing bracket.
    fn parse(&self, parts: &mut dyn Iterator<Item = &'static str>) -> Pattern {
        let (mut choices, mut sequence, mut suffix) = (Vec::new(), Vec::new(), "");
        while let Some(part) = parts.next() {
            match part {
                "|" => choices.push(Pattern::Sequence(std::mem::take(&mut sequence))),
                "(" => sequence.push(self.parse(parts)),
                "!(" => sequence.push(Pattern::Not(self.parse(parts).into())),
                ")" | ")?" | ")*" => {
                    suffix = part;
                    break;
                }
                _ => {
                    let words = part.trim_start_matches('!').trim_end_matches(['?', '*']);
                    let choice =
                        Pattern::Choice(words.split('|').map(|word| self.word(word)).collect());
                    sequence.push(if part.starts_with('!') {
                        Pattern::Not(choice.into())
                    } else {
                        choice.repeated(part)
                    });
                }
            }
        }
        choices.push(Pattern::Sequence(sequence));
        Pattern::Choice(choices).repeated(suffix)
    }

    fn word(&self, word: &'static str) -> Pattern {
        match word {
            "#" => Pattern::Slot(Class::Math),
            "@" => Pattern::Slot(Class::Quote),
            "&" => Pattern::Slot(Class::IndexRange),
            "_" => Pattern::AnyWord,
            _ if word.starts_with('<') => self.lists[word].clone(),
            _ if word.starts_with('\'') => Pattern::Word(&word[1..word.len() - 1]),
            _ if word.starts_with(is_hangul) => {
                let syllables = word.split_inclusive(|_| true);
                Pattern::Sequence(
                    syllables
                        .map(|each| if each == "~" { Pattern::Ending } else { Pattern::Word(each) })
                        .collect(),
                )
            }
            _ => word.strip_suffix('~').map_or(Pattern::Word(word), Pattern::Prefix),
        }
    }

    /// The longest phrase at `at` whose role and end are wanted. The earlier one wins a tie.
    pub fn longest(
        &self,
        pieces: &[Piece],
        at: usize,
        wanted: &dyn Fn(Role) -> bool,
        ends_well: &dyn Fn(usize) -> bool,
    ) -> Option<(usize, Vec<Tag>)> {
        let starts = [
            Some(start_of(&pieces.get(at)?.word)),
            (pieces[at].class != Class::Word).then_some(""),
        ];
        let mut best: Option<(usize, usize, Vec<usize>)> = None;
        for &index in starts.iter().flatten().filter_map(|start| self.starts.get(start)).flatten() {
            if wanted(self.phrases[index].role) {
                self.phrases[index].pattern.walk(pieces, at, &mut Vec::new(), &mut |end, slots| {
                    let is_better = best
                        .as_ref()
                        .map_or(end > at, |best| end > best.0 || end == best.0 && index < best.1);
                    if is_better && ends_well(end) {
                        best = Some((end, index, slots.clone()));
                    }
                });
            }
        }
        let (end, index, slots) = best?;
        let Phrase { role, argument, also, .. } = self.phrases[index];
        let fill = |text: String, (slot, number): (&usize, usize)| {
            text.replace(&format!("${number}"), &pieces[*slot].text)
        };
        let filled = |text: &str| slots.iter().zip(1..).fold(text.to_owned(), fill);
        let word = written(&pieces[at..end]);
        let tag = |(role, argument): (Role, &str)| {
            if !role.has_predicate() {
                return Tag::new(role, &filled(argument), &word);
            }
            // A quotation may have a space in it, so the argument is split before it is filled.
            let parts = Vec::from_iter(argument.split(' ').map(filled));
            let parts = Vec::from_iter(parts.iter().map(String::as_str));
            Tag::saying(role, Predicate::parse(&parts), &word)
        };
        Some((end, [(role, argument)].into_iter().chain(also).map(tag).collect()))
    }

    /// Whether a word ends here, or has only a particle left.
    pub fn is_boundary(&self, pieces: &[Piece], at: usize) -> bool {
        let is_end = |at: usize| pieces.get(at).is_none_or(|piece| !piece.is_inner);
        is_end(at) || self.longest(pieces, at, &Role::is_particle, &is_end).is_some()
    }
}

pub fn written(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.word.as_str()).collect()
}

pub fn is_listed(list: &str, word: &str) -> bool {
    // A Korean pattern has one place for each syllable.
    let parts = word.split_inclusive(is_hangul);
    let pieces = Vec::from_iter(parts.map(|part| Piece::new(Class::Word, part)));
    let (pattern, mut is_found) = (&GRAMMAR.lists[format!("<{list}>").as_str()], false);
    pattern.walk(&pieces, 0, &mut Vec::new(), &mut |end, _| is_found |= end == pieces.len());
    is_found
}

/// Whether an `a` before this word is a name, and no article.
pub fn follows_name(word: &str) -> bool {
    is_listed("after_name", word)
}

/// Whether a Korean bound has a unit that counts things, as `3명 이상` has.
pub fn has_counter(phrase: &str) -> bool {
    phrase.split_inclusive(|_| true).any(|syllable| is_listed("counter", syllable))
}

/// Whether the noun names a graph or a part of one.
pub fn is_of_graph(noun: &str) -> bool {
    is_listed("of_graph", noun)
}

/// Whether an `i` after this word is the name of a value.
pub fn precedes_name(word: &str) -> bool {
    is_listed("before_name", word)
}

/// Whether `2 n` after this word is a product.
pub fn precedes_count(word: &str) -> bool {
    is_listed("before_count", word)
}

/// Whether the word is never a name, even beside a formula.
pub fn is_common(word: &str) -> bool {
    is_listed("common", word) || follows_name(word)
}
