//! The rules that prose gives, in the statement's own names. `apply` ties them to the input's columns.

use crate::constraints::model::{Property, Range, Spelling};

/// Each `String` in a claim is a name or arithmetic, unless its comment says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// The statement's own words, which are read like any line of its constraints.
    Words(String),
    /// A comparison in mathematical notation, such as `1 <= l <= r <= n`.
    Formula(String),
    /// The subjects have the quality.
    Has(Vec<Quantity>, Quality),
    /// The names of the members of a row, as in `edges[i] = [u, v]`.
    Members {
        row: String,
        names: Vec<String>,
    },
    /// The edges of the input form such a graph.
    Graph(Property),
    /// No edge joins a vertex to itself.
    NoLoops,
    NoRepeatedEdges,
    /// At least one query starts with one of these words.
    QueryOccurs(Vec<String>),
    Answer(Bound),
    /// The answer fits in an integer type with this range.
    AnswerFits(Range),
}

/// A value of the input, or something that is measured on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub of: String,
    /// They apply in this order, so `[Length, Sum]` is the sum of the lengths.
    pub measures: Vec<Measure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Length,
    Absolute,
    Max,
    Sum,
    SumOverTests,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quality {
    Bounded(Vec<Bound>),
    Remainder {
        divisor: String,
        remainder: i128,
    },
    OneOf(Vec<String>),
    Prime,
    PowerOfTwo,
    /// Each value is 0 or 1.
    Binary,
    /// The number of digits after the point.
    Decimals {
        most: String,
        is_exact: bool,
    },

    /// The string has only these characters.
    Letters(Vec<char>),
    /// The string is one of these words.
    Word(Vec<String>),
    /// The string starts with this character, or never does.
    FirstLetter {
        letter: String,
        is_banned: bool,
    },
    /// How often this character occurs in the whole input.
    Occurs {
        letter: String,
        times: Bound,
    },
    Spelled(Spelling),
    /// The string follows a template such as `HH:MM`.
    Format(String),
    /// All the strings of a list have the same length.
    SameLength,

    Sorted {
        descends: bool,
        ties: Ties,
    },
    Distinct(Distinctness),
    /// Each value occurs exactly twice.
    Twice,
    /// The values are those from 1 to this number, each once.
    Permutation(String),
    /// The values are those of this other sequence, in any order.
    Rearranges(String),
    /// Each value is the parent of one vertex of a tree.
    Parents,
    SearchTree,
    CompleteTree,
    PerfectTree,
}

/// The right side of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub sign: Sign,
    pub limit: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Differs,
}

/// Whether two neighbours in a sorted sequence may be equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ties {
    Allowed,
    Excluded,
    /// The wording is only "increasing", so they are excluded unless an example has one.
    IfShown,
}

/// What is distinct, when a claim has one or more sequences as its subjects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distinctness {
    /// The innermost values of each subject.
    Contents,
    /// The elements of all the subjects.
    Elements,
    /// The elements of each row.
    InRow,
    /// The tuples that the subjects form at each position.
    Tuples,
}

impl Claim {
    pub fn of(name: &str, quality: Quality) -> Self {
        Self::measured(name, &[], quality)
    }

    pub fn of_all(names: &[&str], quality: Quality) -> Self {
        Self::Has(names.iter().map(|name| Quantity::new(name, &[])).collect(), quality)
    }

    pub fn measured(name: &str, measures: &[Measure], quality: Quality) -> Self {
        Self::Has(vec![Quantity::new(name, measures)], quality)
    }

    pub fn compares(name: &str, sign: Sign, limit: &str) -> Self {
        Self::of(name, Quality::bounded(sign, limit))
    }

    pub fn length(name: &str, sign: Sign, limit: &str) -> Self {
        Self::measured(name, &[Measure::Length], Quality::bounded(sign, limit))
    }

    /// Every part in which the name of a value may stand.
    pub fn mentions_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Words(text) | Self::Formula(text) | Self::Members { row: text, .. } => vec![text],
            Self::Has(subjects, quality) => {
                let mut all = quality.mentions_mut();
                all.extend(subjects.iter_mut().map(|subject| &mut subject.of));
                all
            }
            Self::Answer(bound) => vec![&mut bound.limit],
            Self::Graph(_)
            | Self::NoLoops
            | Self::NoRepeatedEdges
            | Self::QueryOccurs(_)
            | Self::AnswerFits(_) => Vec::new(),
        }
    }
}

impl Quantity {
    pub fn new(of: &str, measures: &[Measure]) -> Self {
        Self { of: of.to_owned(), measures: measures.to_vec() }
    }
}

impl Quality {
    pub fn bounded(sign: Sign, limit: &str) -> Self {
        Self::Bounded(vec![Bound::new(sign, limit)])
    }

    pub fn between(low: &str, high: &str) -> Self {
        Self::Bounded(vec![Bound::new(Sign::AtLeast, low), Bound::new(Sign::AtMost, high)])
    }

    pub fn parity(remainder: i128) -> Self {
        Self::Remainder { divisor: "2".to_owned(), remainder }
    }

    pub fn bounds(&self) -> &[Bound] {
        let Self::Bounded(bounds) = self else { return &[] };
        bounds
    }

    /// The limit of its only bound, if that has this sign.
    pub fn only_limit(&self, sign: Sign) -> Option<&str> {
        let [bound] = self.bounds() else { return None };
        (bound.sign == sign).then_some(&bound.limit)
    }

    pub fn has_upper_bound(&self) -> bool {
        self.bounds().iter().any(|bound| bound.sign.is_upper())
    }

    /// Whether it is a comparison of numbers.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Self::Bounded(_) | Self::Remainder { .. })
    }

    /// Every part in which the name of a value may stand.
    pub fn mentions_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Bounded(bounds) => bounds.iter_mut().map(|bound| &mut bound.limit).collect(),
            Self::OneOf(choices) => choices.iter_mut().collect(),
            Self::Remainder { divisor: text, .. }
            | Self::Permutation(text)
            | Self::Rearranges(text) => vec![text],
            _ => Vec::new(),
        }
    }
}

impl Bound {
    pub fn new(sign: Sign, limit: &str) -> Self {
        Self { sign, limit: limit.to_owned() }
    }
}

impl Sign {
    const ALL: [Self; 6] =
        [Self::Less, Self::AtMost, Self::Greater, Self::AtLeast, Self::Equal, Self::Differs];

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sign| sign.text() == text)
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Equal => "==",
            Self::Differs => "!=",
        }
    }

    /// The sign for the same comparison with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Differs => self,
        }
    }

    pub fn is_upper(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }

    pub fn is_inequality(self) -> bool {
        !matches!(self, Self::Equal | Self::Differs)
    }
}
