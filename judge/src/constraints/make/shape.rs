//! The kinds of input that can be asked for.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each seed picks its own patterns, and lengths up to the size.
    Mixed,
    /// As `Mixed`, without huge numbers.
    Small,
    Random,
    Ascending,
    Descending,
    Equal,
    Extremes,
    FewValues,
    Path,
    Star,
    /// Few rows or test cases, each long.
    Wide,
    /// Many rows or test cases, each short.
    Tall,
    /// A graph that is close to a path, with every other value at its upper bound.
    HeavyPath,
    /// Only two to four neighbouring values, so that most comparisons are ties.
    Ties,
    /// The ends of each range, 0, 1, -1, powers of two, and the neighbours of those.
    Boundaries,
    /// One of the examples with a few small changes.
    NearExample,
    /// Many small test cases, each with its own patterns and no huge numbers.
    ManyTests,
}

impl Shape {
    pub const ALL: [Self; 17] = [
        Self::Mixed,
        Self::Small,
        Self::Random,
        Self::Ascending,
        Self::Descending,
        Self::Equal,
        Self::Extremes,
        Self::FewValues,
        Self::Path,
        Self::Star,
        Self::Wide,
        Self::Tall,
        Self::HeavyPath,
        Self::Ties,
        Self::Boundaries,
        Self::NearExample,
        Self::ManyTests,
    ];

    /// Whether its inputs have the size that was asked for. Other shapes take it as an upper bound.
    pub fn is_exact(self) -> bool {
        !matches!(
            self,
            Self::Mixed
                | Self::Small
                | Self::Ties
                | Self::Boundaries
                | Self::NearExample
                | Self::ManyTests
        )
    }

    /// Whether it may hold huge numbers, which can slow a brute force at any size.
    pub fn has_huge_numbers(self) -> bool {
        !matches!(self, Self::Small | Self::Ties | Self::ManyTests)
    }

    pub(super) fn is_path(self) -> bool {
        matches!(self, Self::Path | Self::HeavyPath)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FewValues => formatter.write_str("few values"),
            Self::HeavyPath => formatter.write_str("heavy path"),
            Self::NearExample => formatter.write_str("near example"),
            Self::ManyTests => formatter.write_str("many tests"),
            _ => formatter.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}
