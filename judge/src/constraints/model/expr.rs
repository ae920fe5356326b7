//! Arithmetic and comparisons on the cells of an input. A comparison is worth 1 or 0.

use super::{Id, Range};

/// A subscript such as `i`, which a rule holds for every value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(pub usize);

impl Variable {
    const LETTERS: usize = 26;
    pub const COUNT: usize = Self::LETTERS + 6;

    pub fn named(letter: char) -> Option<Self> {
        letter.is_ascii_lowercase().then(|| Self(letter as usize - 'a' as usize))
    }

    pub fn nth(level: usize) -> Self {
        Self(('i' as usize - 'a' as usize + level) % Self::LETTERS)
    }

    pub fn unnamed(level: usize) -> Self {
        Self((Self::LETTERS + level).min(Self::COUNT - 1))
    }

    pub fn letter(self) -> Option<char> {
        ('a'..='z').nth(self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub column: Id,
    /// A position, from 0, in each sequence around the column.
    pub at: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Index(Variable),
    Cell(Cell),
    /// Over all the cells that share the given outer positions.
    Total(Total, Cell),
    /// The sum of an expression, such as `n * m`, over the test cases in the given sequence.
    OverTests(Id, Box<Expr>),
    Apply(Op, Box<[Expr; 2]>),
    IsPrime(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Total {
    Sum,
    Min,
    Max,
    /// The number of distinct values.
    Distinct,
    /// A hash, by which two strings are compared.
    Digest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Differs,
    And,
    Or,
}

impl Cell {
    /// Whether it stands for every cell of its column.
    pub fn is_general(&self) -> bool {
        let variables: Vec<_> =
            self.at.iter().filter_map(Expr::as_index).map(|(variable, _)| variable).collect();
        variables.len() == self.at.len()
            && variables.iter().enumerate().all(|(n, each)| !variables[..n].contains(each))
    }
}

impl Expr {
    /// Folds constants, so that equal subscripts look equal.
    pub fn apply(self, op: Op, other: Self) -> Self {
        match (op, self.as_number(), other.as_number()) {
            (_, Some(a), Some(b)) => match Range::only(a).apply(op, Range::only(b)).single() {
                Some(value) => Self::Number(value),
                None => Self::Apply(op, Box::new([self, other])),
            },
            (Op::Add, _, Some(b)) => self.plus(b),
            (Op::Add, Some(a), _) => other.plus(a),
            (Op::Subtract, _, Some(b)) => self.plus(-b),
            _ => Self::Apply(op, Box::new([self, other])),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        let (rest, offset) = self.without_offset();
        match (rest, Range::ANY.nearest(offset + amount)) {
            (Self::Number(number), sum) => Self::Number(Range::ANY.nearest(number + sum)),
            (rest, 0) => rest.clone(),
            (rest, sum) => Self::Apply(Op::Add, Box::new([rest.clone(), Self::Number(sum)])),
        }
    }

    pub fn without_offset(&self) -> (&Self, i128) {
        match self.as_applied() {
            Some((Op::Add, rest, Self::Number(offset))) => (rest, *offset),
            _ => (self, 0),
        }
    }

    pub fn as_number(&self) -> Option<i128> {
        let Self::Number(number) = self else { return None };
        Some(*number)
    }

    pub fn as_cell(&self) -> Option<&Cell> {
        let Self::Cell(cell) = self else { return None };
        Some(cell)
    }

    /// The cell of `cell + constant`.
    pub fn as_offset_cell(&self) -> Option<&Cell> {
        let (rest, _) = self.without_offset();
        rest.as_cell()
    }

    pub fn is_cell_of(&self, column: Id) -> bool {
        self.as_cell().is_some_and(|cell| cell.column == column)
    }

    pub fn as_applied(&self) -> Option<(Op, &Self, &Self)> {
        let Self::Apply(op, sides) = self else { return None };
        Some((*op, &sides[0], &sides[1]))
    }

    /// A variable and what is added to it.
    pub fn as_index(&self) -> Option<(Variable, i128)> {
        let (Self::Index(variable), offset) = self.without_offset() else { return None };
        Some((*variable, offset))
    }

    /// The pairs `(a, b, gap)` of which this says `a + gap <= b`.
    pub fn inequalities(&self) -> Vec<(&Self, &Self, i128)> {
        match self.as_applied() {
            Some((Op::Less, a, b)) => vec![(a, b, 1)],
            Some((Op::AtMost, a, b)) => vec![(a, b, 0)],
            Some((Op::Equal, a, b)) => vec![(a, b, 0), (b, a, 0)],
            _ => Vec::new(),
        }
    }

    /// This and everything in it, subscripts included. A sum over tests counts as one part.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Cell(cell) | Self::Total(_, cell) => parts.extend(&cell.at),
                Self::Apply(_, sides) => parts.extend(sides.iter()),
                Self::IsPrime(inner) => parts.push(inner),
                Self::Number(_) | Self::Index(_) | Self::OverTests(..) => {}
            }
            next += 1;
        }
        parts
    }

    pub fn cells(&self) -> Vec<&Cell> {
        self.parts().into_iter().filter_map(Self::as_cell).collect()
    }

    /// The cells that are summed or otherwise totalled.
    pub fn totals(&self) -> Vec<&Cell> {
        let totalled = self.parts().into_iter().flat_map(|part| match part {
            Self::Total(_, cell) => vec![cell],
            Self::OverTests(_, term) => term.cells(),
            _ => Vec::new(),
        });
        totalled.collect()
    }

    pub fn columns(&self) -> Vec<Id> {
        let mut columns: Vec<_> =
            self.cells().into_iter().chain(self.totals()).map(|cell| cell.column).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    pub fn variables(&self) -> Vec<Variable> {
        let variable = |part| if let &Self::Index(variable) = part { Some(variable) } else { None };
        self.parts().into_iter().filter_map(variable).collect()
    }

    pub fn substitute(&self, values: &[(Variable, Self)]) -> Self {
        let moved = |cell: &Cell| Cell {
            column: cell.column,
            at: cell.at.iter().map(|position| position.substitute(values)).collect(),
        };
        match self {
            Self::Number(_) | Self::OverTests(..) => self.clone(),
            Self::Index(variable) => values
                .iter()
                .find(|(own, _)| own == variable)
                .map_or(self, |(_, value)| value)
                .clone(),
            Self::Cell(cell) => Self::Cell(moved(cell)),
            Self::Total(total, cell) => Self::Total(*total, moved(cell)),
            Self::Apply(op, sides) => {
                sides[0].substitute(values).apply(*op, sides[1].substitute(values))
            }
            Self::IsPrime(inner) => Self::IsPrime(inner.substitute(values).into()),
        }
    }
}
