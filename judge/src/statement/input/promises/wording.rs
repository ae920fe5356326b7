//! Writes a claim as a line of constraints, for a manifest to store and for a person to read.

use std::fmt::{self, Display, Formatter};

use super::claim::{Bound, Claim, Distinctness, Measure, Quality, Quantity, Sign, Ties};
use crate::constraints::model::{Property, Range, Spelling};

impl Display for Claim {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Words(text) | Self::Formula(text) => out.write_str(text),
            Self::Has(subjects, quality) => out.write_str(&sentence(subjects, quality)),
            Self::Members { row, names } => write!(out, "{row} = [{}]", names.join(", ")),
            Self::Graph(Property::Acyclic) => out.write_str("The graph is a DAG."),
            Self::Graph(Property::Connected) => out.write_str("The graph is connected."),
            Self::Graph(_) => out.write_str("The graph is a tree."),
            Self::NoLoops => out.write_str("The graph has no self-loops."),
            Self::NoRepeatedEdges => out.write_str("The graph has no multiple edges."),
            Self::QueryOccurs(words) => {
                write!(out, "There is at least one query of type {}", words.join(" or "))
            }
            Self::Answer(bound) => write!(out, "The answer {bound}"),
            Self::AnswerFits(range) => {
                let bits = if *range == Range::INT { 32 } else { 64 };
                write!(out, "The answer fits in a {bits}-bit integer")
            }
        }
    }
}

impl Display for Bound {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} {}", self.sign.text(), self.limit)
    }
}

impl Display for Quantity {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let measured = |inner: String, measure: &Measure| match measure {
            Measure::Length => format!("{inner}.length"),
            Measure::Absolute => format!("abs({inner})"),
            Measure::Max => format!("max({inner})"),
            Measure::Sum => format!("sum({inner})"),
            Measure::SumOverTests => format!("the sum of {inner} over all tests"),
        };
        out.write_str(&self.measures.iter().fold(self.of.clone(), measured))
    }
}

fn sentence(subjects: &[Quantity], quality: &Quality) -> String {
    let names = Vec::from_iter(subjects.iter().map(Quantity::to_string));
    let subject = names.join(" and ");
    let predicate = match quality {
        Quality::Bounded(bounds) => match &bounds[..] {
            [low, high] => {
                return format!("{} {} {subject} {high}", low.limit, low.sign.mirrored().text())
            }
            _ => &Vec::from_iter(bounds.iter().map(Bound::to_string)).join(" and "),
        },
        Quality::Remainder { divisor, remainder } => match (divisor.as_str(), remainder) {
            ("2", 0) => "is even",
            ("2", 1) => "is odd",
            _ => &format!("% {divisor} == {remainder}"),
        },
        Quality::OneOf(choices) => &format!("is {}", choices.join(" or ")),
        Quality::Prime => "is prime",
        Quality::PowerOfTwo => "is a power of 2",
        Quality::Binary => "is binary",
        Quality::Decimals { most, is_exact } => {
            &format!("has {} {most} decimal places", if *is_exact { "exactly" } else { "at most" })
        }
        Quality::Letters(letters) => {
            &format!("consists of {}", quoted(&String::from_iter(letters)))
        }
        Quality::Word(words) => {
            &format!("is {}", Vec::from_iter(words.iter().map(|word| quoted(word))).join(" or "))
        }
        Quality::FirstLetter { letter, is_banned } => {
            return format!(
                "{subject}[1] {} {}",
                if *is_banned { "!=" } else { "==" },
                quoted(letter)
            )
        }
        Quality::Occurs { letter, times: Bound { sign, limit } } => {
            let bound = match sign {
                Sign::AtMost => "at most",
                Sign::AtLeast => "at least",
                _ => "exactly",
            };
            return format!("There is {bound} {limit} {} in {subject} overall", quoted(letter));
        }
        Quality::Spelled(Spelling::Trimmed) => "has no leading or trailing spaces",
        Quality::Spelled(Spelling::SingleSpaces) => "has no two consecutive spaces",
        Quality::Spelled(Spelling::NoLeadingZero) => "has no leading zeros",
        Quality::Spelled(Spelling::Balanced) => "is a regular bracket sequence",
        Quality::Spelled(_) => "is a palindrome",
        Quality::Format(template) => &format!("is in the format {}", quoted(template)),
        Quality::SameLength => "has the same length",
        Quality::Sorted { descends, ties } => match (descends, ties) {
            (false, Ties::Allowed) => "is sorted in ascending order",
            (false, Ties::IfShown) => "is sorted in increasing order",
            (false, Ties::Excluded) => "is sorted in strictly increasing order",
            (true, Ties::Allowed) => "is sorted in descending order",
            (true, Ties::IfShown) => "is sorted in decreasing order",
            (true, Ties::Excluded) => "is sorted in strictly decreasing order",
        },
        Quality::Distinct(Distinctness::Contents) => "contains distinct values",
        Quality::Distinct(Distinctness::Elements) => "are distinct",
        Quality::Distinct(Distinctness::InRow) => "are distinct within each row",
        Quality::Distinct(Distinctness::Tuples) => {
            return format!("({}) are distinct", names.join(", "))
        }
        Quality::Twice => "appears exactly twice",
        Quality::Permutation(last) => &format!("is a permutation of 1 to {last}"),
        Quality::Rearranges(other) => &format!("is a permutation of {other}"),
        Quality::Parents => "represents a tree",
        Quality::SearchTree => "is a binary search tree",
        Quality::CompleteTree => "is a complete binary tree",
        Quality::PerfectTree => "is a perfect binary tree",
    };
    format!("{subject} {predicate}")
}

fn quoted(text: &str) -> String {
    let mark = if text.contains('"') { '\'' } else { '"' };
    format!("{mark}{text}{mark}")
}
