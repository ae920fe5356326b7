//! The kinds of thing that a statement can promise of an input.

use super::{Cell, Expr, Id, Node, Range};

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Holds(Condition),
    /// The values are sorted.
    Among {
        column: Id,
        values: Vec<i64>,
    },
    /// No two items in one of the sequences `within` are equal. An unordered item is a pair that
    /// equals its reverse.
    Distinct {
        item: Node,
        within: Id,
        unordered: bool,
    },
    /// Each value also occurs in the column `of`.
    Member {
        column: Id,
        of: Id,
    },
    /// The same values as in `of`, as often.
    Rearranged {
        column: Id,
        of: Id,
    },
    /// How many cells in each of the sequences `within` have one of the values.
    Count {
        column: Id,
        within: Id,
        values: Vec<i64>,
        times: Range,
    },
    Spelled {
        length: Id,
        letter: Id,
        spelling: Spelling,
    },
    Graph(Graph),
    /// Each cell is the position of its parent in a tree, or -1 at the root.
    Parents {
        column: Id,
    },
    /// A binary tree that is filled level by level, from the left.
    Complete {
        depth: Id,
    },
    /// Digits after the point.
    Decimals {
        column: Id,
        most: u32,
    },
    /// A promise about the answer, which only a reference can check.
    Answer(Range),
}

/// A comparison that is true for every value of its variables at which all its cells exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub expr: Expr,
    /// A cell that has all the variables as subscripts, so that visiting it covers every case.
    pub anchor: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    OneOf(Vec<String>),
    NoLeadingZero,
    /// No space at either end.
    Trimmed,
    SingleSpaces,
    /// Round brackets that pair up.
    Balanced,
    Palindrome,
    /// `HH:MM` has two fields, and `HH:MM:SS` three.
    Clock {
        fields: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub ends: [Id; 2],
    /// The first and the last vertex.
    pub first: i64,
    pub last: Expr,
    pub property: Property,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Tree,
    /// A tree whose edges lead away from the first vertex.
    RootedTree,
    Connected,
    Acyclic,
}

impl Condition {
    /// `None` for one on all pairs of elements, which would take too long to check.
    pub fn new(expr: Expr) -> Option<Self> {
        let variables = expr.variables();
        let covers = |cell: &&Cell| {
            let own: Vec<_> =
                cell.at.iter().filter_map(Expr::as_index).map(|each| each.0).collect();
            variables.iter().all(|variable| own.contains(variable))
        };
        let anchor = match variables.is_empty() {
            true => None,
            false => {
                let cells = expr.cells().into_iter().chain(expr.totals());
                Some(cells.filter(covers).min_by_key(|cell| cell.at.len())?.clone())
            }
        };
        Some(Self { expr, anchor })
    }
}

impl Property {
    pub fn is_tree(self) -> bool {
        matches!(self, Self::Tree | Self::RootedTree)
    }
}

impl Spelling {
    pub fn allows(&self, text: &str) -> bool {
        match self {
            Self::OneOf(words) => words.iter().any(|word| word == text),
            Self::NoLeadingZero => text == "0" || !text.starts_with('0'),
            Self::Trimmed => !text.starts_with(' ') && !text.ends_with(' '),
            Self::SingleSpaces => !text.contains("  ") && Self::Trimmed.allows(text),
            Self::Balanced => {
                let step = |open: usize, letter| match letter {
                    '(' => Some(open + 1),
                    ')' => open.checked_sub(1),
                    _ => None,
                };
                text.chars().try_fold(0, step) == Some(0)
            }
            Self::Palindrome => text.chars().eq(text.chars().rev()),
            Self::Clock { fields } => {
                let fits = |(field, limit): (&str, &str)| {
                    field.len() == 2 && field.bytes().all(|b| b.is_ascii_digit()) && field < limit
                };
                text.split(':').count() == *fields
                    && text.split(':').zip(["24", "60", "60"]).all(fits)
            }
        }
    }
}
