//! The kinds of thing that a statement can promise of an input.

use super::{Cell, Expr, Id, Node, Range, Spelling};

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Holds(Condition),
    /// Each cell is one of the values, which are sorted.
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
    /// No value of a sequence also occurs in the matching sequence of the column `from`.
    Disjoint {
        column: Id,
        from: Id,
    },
    /// Each value also occurs in the column `of`.
    Member {
        column: Id,
        of: Id,
    },
    /// Each sequence is a permutation of the matching sequence in the column `of`.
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
    /// A rule on each sequence of the column as a whole.
    Arranged {
        column: Id,
        arrangement: Arrangement,
    },
    /// Exactly one pair of cells adds up to the number `sum`.
    OnePair {
        column: Id,
        sum: Id,
    },
    /// The calls or queries `needs` are never made on an empty structure. Each of `adds` puts one
    /// element in, and each of `removes` takes one out.
    NonEmpty {
        tag: Id,
        adds: Vec<i64>,
        removes: Vec<i64>,
        needs: Vec<i64>,
    },
    Graph(Graph),
    /// Each cell is the parent of one vertex of a tree. Vertices are numbered from `first`. The
    /// root's cell holds `root`; with `None`, the first vertex is the root and has no cell.
    Parents {
        column: Id,
        first: i64,
        root: Option<i64>,
    },
    /// A binary tree that is filled level by level, from the left.
    Complete {
        depth: Id,
    },
    /// The number of digits after the point. With `is_exact`, trailing zeros are written too.
    Decimals {
        column: Id,
        most: u32,
        is_exact: bool,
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
pub enum Arrangement {
    /// Sorted in ascending order, and then rotated by any number of places.
    Rotated,
    /// One value fills more than half of the sequence.
    Majority,
    /// Each value occurs `usual` times, except for `exceptions` values that occur `unusual` times.
    Repeats { usual: Range, exceptions: usize, unusual: Range },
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
    /// Any list of edges.
    Any,
}

impl Condition {
    /// Returns `None` for a condition on all pairs of elements, which is too slow to check.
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

impl Arrangement {
    pub fn allows(&self, mut values: Vec<i64>) -> bool {
        if *self == Self::Rotated {
            let next = values.iter().cycle().skip(1);
            return values.iter().zip(next).filter(|(value, next)| value > next).count() <= 1;
        }
        values.sort_unstable();
        let mut counts = values.chunk_by(i64::eq).map(<[i64]>::len);
        let Self::Repeats { usual, exceptions, unusual } = self else {
            return counts.any(|count| 2 * count > values.len());
        };
        let others: Vec<_> = counts.filter(|&count| !usual.contains(count as i128)).collect();
        others.len() == *exceptions && others.iter().all(|&count| unusual.contains(count as i128))
    }
}
