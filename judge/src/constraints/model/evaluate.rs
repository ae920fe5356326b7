//! Evaluates expressions on an input that may be only partly made.
//!
//! A cell that is not made yet is worth its column's whole range, so one evaluator both checks an
//! input and finds the values that can still lead to a valid one.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::data::hash;
use super::range::is_prime;
use super::{Cell, Data, Expr, Id, Layout, Op, Range, Total, Variable, MOST_ELEMENTS};

pub struct Evaluator<'a> {
    layout: &'a Layout,
    ranges: &'a [Range],
    variables: [Option<i64>; Variable::COUNT],
    /// The cell being chosen, or all of its column, and the values supposed for it.
    trial: Option<(Id, Option<usize>, Range)>,
    /// Long totals, so that `nums[i] <= sum(nums)` takes linear time.
    totals: RefCell<HashMap<(Total, Id, usize, usize), i128>>,
}

enum Location {
    At(usize),
    Outside,
    Unknown,
}

impl<'a> Evaluator<'a> {
    /// It must not outlive a change to a column that it has totalled.
    pub fn new(layout: &'a Layout, ranges: &'a [Range]) -> Self {
        let variables = [None; Variable::COUNT];
        Self { layout, ranges, variables, trial: None, totals: RefCell::default() }
    }

    /// Sets the variables so that `cell` is the one at `path`, or says that it cannot be.
    pub fn bind(&mut self, data: &Data, cell: &Cell, path: &[usize]) -> bool {
        self.variables = [None; Variable::COUNT];
        for (position, &actual) in cell.at.iter().zip(path) {
            if let Some((variable, offset)) = position.as_index() {
                self.variables[variable.0] = Some((actual as i128 - offset) as i64);
            }
        }
        cell.at.iter().zip(path).all(|(position, &actual)| {
            self.value(data, position).is_some_and(|range| range.contains(actual as i128))
        })
    }

    /// `None` when it speaks of a cell that does not exist.
    pub fn value(&self, data: &Data, expr: &Expr) -> Option<Range> {
        Some(match expr {
            Expr::Number(number) => Range::only(*number),
            Expr::Index(variable) => {
                self.variables[variable.0].map_or(Range::new(0, MOST_ELEMENTS as i128), Range::only)
            }
            Expr::Cell(cell) => match (self.locate(data, cell), self.trial) {
                (Location::Outside, _) => return None,
                (_, Some((column, None, range))) if column == cell.column => range,
                (Location::At(index), Some((column, Some(own), range)))
                    if (column, own) == (cell.column, index) =>
                {
                    range
                }
                (Location::At(index), _) if index < data.len(cell.column) => {
                    Range::only(data.get(cell.column, index))
                }
                _ => self.ranges[cell.column],
            },
            Expr::Total(total, cell) => self.total(data, *total, cell)?,
            Expr::OverTests(tests, term) => self.over_tests(data, *tests, term)?,
            Expr::Apply(op, sides) => {
                self.value(data, &sides[0])?.apply(*op, self.value(data, &sides[1])?)
            }
            Expr::IsPrime(inner) => match self.value(data, inner)?.single() {
                Some(number) => Range::only(is_prime(number)),
                None => Range::EITHER,
            },
        })
    }

    pub fn is_possible(&self, data: &Data, condition: &Expr) -> bool {
        self.value(data, condition).is_none_or(|truth| truth.high > 0)
    }

    /// Whether `condition` can hold with a value of `range` in one cell, or in all of a column.
    pub fn allows(
        &mut self,
        data: &Data,
        condition: &Expr,
        at: (Id, Option<usize>),
        range: Range,
    ) -> bool {
        self.trial = Some((at.0, at.1, range));
        let possible = self.is_possible(data, condition);
        self.trial = None;
        possible
    }

    /// Cuts from both ends of `range` the values that `condition` rules out.
    pub fn narrow(
        &mut self,
        data: &Data,
        condition: &Expr,
        at: (Id, Option<usize>),
        range: Range,
    ) -> Option<Range> {
        let mut range =
            self.direct_bound(data, condition, at.0).map_or(Some(range), |b| range.meet(b))?;
        let mut allows = |low, high| self.allows(data, condition, at, Range::new(low, high));
        if !allows(range.low, range.high) {
            return None;
        }
        if !allows(range.low, range.low) {
            range.low = first(range, |end| allows(range.low, end));
        }
        if !allows(range.high, range.high) {
            range.high =
                -first(Range::new(-range.high, -range.low), |start| allows(-start, range.high));
        }
        Some(range)
    }

    /// Saves the bisection where the column stands alone on one side of a comparison.
    fn direct_bound(&self, data: &Data, condition: &Expr, column: Id) -> Option<Range> {
        let (op @ (Op::Less | Op::AtMost | Op::Equal), left, right) = condition.as_applied()?
        else {
            return None;
        };
        let is_own = |side: &Expr| side.as_cell().is_some_and(|cell| cell.column == column);
        let is_other = |side: &Expr| match side.without_offset().0 {
            Expr::Cell(cell) => cell.column != column,
            rest => matches!(rest, Expr::Number(_) | Expr::Index(_)),
        };
        let (other, is_below) = match (is_own(left), is_own(right)) {
            (true, _) if is_other(right) => (self.value(data, right)?, true),
            (_, true) if is_other(left) => (self.value(data, left)?, false),
            _ => return None,
        };
        let gap = i128::from(op == Op::Less);
        Some(match (op, is_below) {
            (Op::Equal, _) => other,
            (_, true) => Range::new(-Range::FAR, other.high - gap),
            (_, false) => Range::new(other.low + gap, Range::FAR),
        })
    }

    fn locate(&self, data: &Data, cell: &Cell) -> Location {
        let mut index = 0;
        for (&sequence, position) in self.layout[cell.column].ancestors.iter().zip(&cell.at) {
            let Some(position) = self.value(data, position) else { return Location::Outside };
            let Some(position) = position.single().filter(|_| index < data.len(sequence)) else {
                return Location::Unknown;
            };
            let span = data.span(sequence, index);
            if !(0..span.len() as i128).contains(&position) {
                return Location::Outside;
            }
            index = span.start + position as usize;
        }
        Location::At(index)
    }

    fn over_tests(&self, data: &Data, tests: Id, term: &Expr) -> Option<Range> {
        let mut inner = Self::new(self.layout, self.ranges);
        if data.len(tests) == 0 {
            return Some(inner.value(data, term)?.apply(Op::Multiply, self.ranges[tests]));
        }
        (0..data.get(tests, 0)).try_fold(Range::only(0), |sum, test| {
            inner.variables[self.layout.variable(tests).0] = Some(test);
            Some(sum.apply(Op::Add, inner.value(data, term)?))
        })
    }

    fn total(&self, data: &Data, total: Total, cell: &Cell) -> Option<Range> {
        let (column, ancestors) = (cell.column, &self.layout[cell.column].ancestors);
        let is_made = |id: Id| data.len(id) == data.count(self.layout[id].parent());
        let index = match self.locate(data, cell) {
            Location::Outside => return None,
            Location::At(index) if ancestors.iter().all(|&id| is_made(id)) && is_made(column) => {
                index
            }
            _ => {
                let counts = ancestors[cell.at.len()..].iter().map(|&id| self.ranges[id]);
                return Some(match total {
                    Total::Sum => {
                        counts.fold(self.ranges[column], |sum, n| sum.apply(Op::Multiply, n))
                    }
                    Total::Min | Total::Max => self.ranges[column],
                    Total::Distinct => {
                        let cells =
                            counts.fold(Range::only(1), |all, n| all.apply(Op::Multiply, n));
                        Range::new(cells.low.min(1), cells.high)
                    }
                    Total::Digest => Range::ANY,
                });
            }
        };
        let span = data.descend(&ancestors[cell.at.len()..], index..index + 1);
        let key = (total, column, span.start, span.end);
        if let Some(&known) = self.totals.borrow().get(&key) {
            return Some(Range::only(known));
        }
        let values = data.values(column, span.clone()).map(i128::from);
        let value = match total {
            Total::Sum => values.sum(),
            Total::Min => values.min()?,
            Total::Max => values.max()?,
            Total::Distinct => values.collect::<HashSet<_>>().len() as i128,
            Total::Digest => hash(values.map(|value| value as u64)).into(),
        };
        if span.len() > 64 {
            self.totals.borrow_mut().insert(key, value);
        }
        Some(Range::only(value))
    }
}

/// The least value in `range` that passes a test which its top passes.
fn first(range: Range, mut passes: impl FnMut(i128) -> bool) -> i128 {
    let Range { mut low, mut high } = range;
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if passes(middle) { (low, middle) } else { (middle + 1, high) };
    }
    low
}
