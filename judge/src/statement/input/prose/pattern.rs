//! Matches one pattern of the data files against the pieces of a sentence.

use super::pieces::{Class, Piece};

/// How often a starred part of a pattern may repeat.
const MOST_REPEATS: usize = 8;

#[derive(Clone)]
pub enum Pattern {
    Word(&'static str),
    /// An English word that starts so.
    Prefix(&'static str),
    /// The remaining syllables of a Korean word.
    Ending,
    Slot(Class),
    AnyWord,
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>, usize),
    Not(Box<Pattern>),
}

impl Pattern {
    pub fn repeated(self, suffix: &str) -> Self {
        match suffix.chars().last() {
            Some('?') => Self::Repeat(self.into(), 1),
            Some('*') => Self::Repeat(self.into(), MOST_REPEATS),
            _ => self,
        }
    }

    /// Collects how a match may start, and returns whether it may be empty.
    pub fn starts(&self, all: &mut Vec<&'static str>) -> bool {
        match self {
            Self::Word(word) | Self::Prefix(word) => all.push(start_of(word)),
            Self::Slot(_) | Self::AnyWord => all.push(""),
            Self::Sequence(parts) => return parts.iter().all(|part| part.starts(all)),
            Self::Choice(parts) => return parts.iter().filter(|part| part.starts(all)).count() > 0,
            Self::Repeat(part, _) => return part.starts(all) | true,
            Self::Ending | Self::Not(_) => return true,
        }
        false
    }

    /// Calls `found` with the end and the slots of each match that starts at `at`.
    pub fn walk(&self, pieces: &[Piece], at: usize, slots: &mut Vec<usize>, found: Found) {
        let word_end =
            |from: usize| from + pieces[from..].iter().take_while(|piece| piece.is_inner).count();
        match (self, pieces.get(at)) {
            // A variable `a` is no article.
            (Self::Word(word), Some(piece))
                if piece.is(word) && !(piece.class == Class::Math && *word == "a") =>
            {
                found(at + 1, slots)
            }
            (Self::Prefix(start), Some(piece))
                if piece.class == Class::Word && piece.word.starts_with(start) =>
            {
                found(at + 1, slots)
            }
            (Self::AnyWord, Some(piece))
                if matches!(piece.class, Class::Word | Class::Math | Class::Series) =>
            {
                found(word_end(at + 1), slots)
            }
            (Self::Ending, _) => found(word_end(at), slots),
            (Self::Slot(class), Some(piece)) if piece.class == *class => {
                slots.push(at);
                found(at + 1, slots);
                slots.pop();
            }
            (Self::Sequence(parts), _) => Self::walk_all(parts, pieces, at, slots, found),
            (Self::Choice(parts), _) => {
                parts.iter().for_each(|part| part.walk(pieces, at, slots, found))
            }
            (Self::Repeat(part, most), _) => part.walk_repeats(*most, pieces, at, slots, found),
            (Self::Not(part), _) => {
                let mut matches = false;
                part.walk(pieces, at, slots, &mut |_, _| matches = true);
                if !matches {
                    found(at, slots);
                }
            }
            _ => {}
        }
    }

    fn walk_all(parts: &[Self], pieces: &[Piece], at: usize, slots: &mut Vec<usize>, found: Found) {
        match parts {
            [] => found(at, slots),
            [first, rest @ ..] => first.walk(pieces, at, slots, &mut |at, slots| {
                Self::walk_all(rest, pieces, at, slots, found)
            }),
        }
    }

    fn walk_repeats(
        &self,
        most: usize,
        pieces: &[Piece],
        at: usize,
        slots: &mut Vec<usize>,
        found: Found,
    ) {
        found(at, slots);
        if most > 0 {
            self.walk(pieces, at, slots, &mut |at, slots| {
                self.walk_repeats(most - 1, pieces, at, slots, found)
            });
        }
    }
}

pub type Found<'a> = &'a mut dyn FnMut(usize, &mut Vec<usize>);

/// The first letters of a word, by which the phrases are indexed.
pub fn start_of(word: &str) -> &str {
    &word[..word.ceil_char_boundary(2.min(word.len()))]
}
