//! What a phrase says of its subject. The data files give it in the heading above the phrase.

use crate::constraints::model::{Property, Range, Spelling};
use crate::statement::input::promises::{Bound, Claim, Quality, Sign, Ties};

#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// The subject has this quality.
    Has(Quality),
    /// The subject's length has this quality.
    Length(Quality),
    /// At least one element is positive.
    SomePositive,
    Distinct(Things),
    Permutation,
    /// The subjects have the same length.
    SameLength,
    /// All the strings of the input have the same length.
    AllSameLength,
    /// Rules that need no subject, such as those on the graph or on the answer.
    Whole(Vec<Claim>),
}

/// What a phrase calls distinct.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Things {
    Subject,
    /// The pairs of coordinates in the only list.
    Points,
    /// The values of the only sequence.
    Values,
    /// The lines of the only list.
    Items,
}

impl Predicate {
    /// Reads the words of a heading, whose slots are already filled. `english.txt` lists them.
    pub fn parse(words: &[&str]) -> Option<Self> {
        Some(match words {
            ["length", rest @ ..] => Self::Length(quality(rest)?),
            ["some-positive"] => Self::SomePositive,
            ["distinct"] => Self::Distinct(Things::Subject),
            ["distinct", "points"] => Self::Distinct(Things::Points),
            ["distinct", "values"] => Self::Distinct(Things::Values),
            ["distinct", "items"] => Self::Distinct(Things::Items),
            ["permutation"] => Self::Permutation,
            ["same-length"] => Self::SameLength,
            ["all-same-length"] => Self::AllSameLength,
            ["simple"] => Self::Whole(vec![Claim::NoLoops, Claim::NoRepeatedEdges]),
            _ => match quality(words) {
                Some(quality) => Self::Has(quality),
                None => Self::Whole(vec![whole(words)?]),
            },
        })
    }

    /// What it says of the subject or of its length.
    pub fn quality(&self) -> Option<&Quality> {
        let (Self::Has(quality) | Self::Length(quality)) = self else { return None };
        Some(quality)
    }
}

fn bound(sign: &str, limit: &str) -> Option<Bound> {
    Some(Bound::new(Sign::parse(sign)?, limit))
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

fn quality(words: &[&str]) -> Option<Quality> {
    let sorted = |descends, ties| Quality::Sorted { descends, ties };
    Some(match *words {
        ["even"] => Quality::parity(0),
        ["odd"] => Quality::parity(1),
        ["multiple-of", divisor] => {
            Quality::Remainder { divisor: divisor.to_owned(), remainder: 0 }
        }
        ["prime"] => Quality::Prime,
        ["power-of-two"] => Quality::PowerOfTwo,
        ["one-of", ref choices @ ..] => Quality::OneOf(owned(choices)),
        ["decimals", sign, most] => {
            Quality::Decimals { most: most.to_owned(), is_exact: sign == "==" }
        }
        ["first-letter", sign, letter] => {
            Quality::FirstLetter { letter: letter.to_owned(), is_banned: sign == "!=" }
        }
        ["count", letter, sign, times] => {
            Quality::Occurs { letter: letter.to_owned(), times: bound(sign, times)? }
        }
        ["format", template] => Quality::Format(template.to_owned()),
        ["no-leading-zero"] => Quality::Spelled(Spelling::NoLeadingZero),
        ["balanced"] => Quality::Spelled(Spelling::Balanced),
        ["palindrome"] => Quality::Spelled(Spelling::Palindrome),
        ["trimmed"] => Quality::Spelled(Spelling::Trimmed),
        ["single-spaces"] => Quality::Spelled(Spelling::SingleSpaces),
        ["twice"] => Quality::Twice,
        ["non-decreasing"] => sorted(false, Ties::Allowed),
        ["non-increasing"] => sorted(true, Ties::Allowed),
        ["increasing"] => sorted(false, Ties::IfShown),
        ["decreasing"] => sorted(true, Ties::IfShown),
        [sign, limit] => Quality::Bounded(vec![bound(sign, limit)?]),
        [above, low, below, high] => {
            Quality::Bounded(vec![bound(above, low)?, bound(below, high)?])
        }
        _ => return None,
    })
}

fn whole(words: &[&str]) -> Option<Claim> {
    Some(match *words {
        ["tree"] => Claim::Graph(Property::Tree),
        ["connected"] => Claim::Graph(Property::Connected),
        ["acyclic"] => Claim::Graph(Property::Acyclic),
        ["no-loops"] => Claim::NoLoops,
        ["no-repeats"] => Claim::NoRepeatedEdges,
        ["query", ref types @ ..] => Claim::QueryOccurs(owned(types)),
        ["answer", "32-bit"] => Claim::AnswerFits(Range::INT),
        ["answer", "64-bit"] => Claim::AnswerFits(Range::LONG),
        ["answer", sign, limit] => Claim::Answer(bound(sign, limit)?),
        _ => return None,
    })
}
