//! The typed model of an input, which generates, checks and shrinks inputs. It reads no prose.
//!
//! - `model/` has the types. A `Layout` lists the columns of an input, a `Node` tree says how they
//!   are written, a `Rule` is one thing that the input obeys, and `Data` holds one input's values.
//! - `rules` keeps a problem's `Rules`, and derives the range of each column from them.
//! - `format/` converts between `Data` and an input's text.
//! - `check/` tests one rule, `make/` generates `Data`, and `shrink/` makes failing `Data` small.
//!
//! [`Constraints`] joins these behind an interface of plain bytes. `statement/input/` builds it from
//! a [`Reading`].

pub mod check;
pub mod format;
mod make;
pub mod model;
pub mod rules;
mod shrink;

use std::ops::ControlFlow;

use anyhow::Result;

use self::format::Format;
use self::make::InputMaker;
pub use self::make::Shape;
use self::model::{Data, Range, Rule};
use self::rules::{Assumption, Rules};

pub struct Constraints {
    format: Format,
    stated: Rules,
    maker: InputMaker,
    lines: Vec<Line>,
    notes: Vec<String>,
}

pub struct Shrunk {
    pub input: Vec<u8>,
    /// Whether every edit was tried.
    pub finished: bool,
}

/// A line of the constraints, and what it was read as, or else why it is not checked.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub reading: Result<String, String>,
}

/// What a reader of statements found out about an input.
pub struct Reading {
    pub format: Format,
    pub stated: Rules,
    /// The stated rules, plus the defaults that were inferred.
    pub complete: Rules,
    /// The range of each column under the complete rules.
    pub ranges: Vec<Range>,
    pub examples: Vec<Data>,
    pub lines: Vec<Line>,
    pub notes: Vec<String>,
}

impl Constraints {
    pub fn new(reading: Reading) -> Self {
        let Reading { format, mut stated, complete, ranges, examples, lines, notes } = reading;
        for rule in complete.all() {
            if let Rule::Decimals { column, most, is_exact: true } = *rule {
                stated.layout.columns[column].decimals = most.max(1) as usize;
            }
        }
        Self { format, stated, maker: InputMaker::new(complete, ranges, examples), lines, notes }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines that were not understood, or that an example breaks.
    pub fn unchecked(&self) -> Vec<&Line> {
        self.lines.iter().filter(|line| line.reading.is_err()).collect()
    }

    /// The guesses and defaults that a user should know of.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn assumptions(&self) -> &[Assumption] {
        &self.maker.rules.assumptions
    }

    /// `size` is about the number of elements in the largest sequence, or the magnitude of an
    /// input that is only numbers.
    pub fn make(&self, seed: u64, size: u64, shape: Shape) -> Result<Vec<u8>> {
        let data = self.maker.make(seed, size, shape)?;
        Ok(self.format.write(&self.stated.layout, &data))
    }

    /// The shapes in which the largest inputs are worth trying.
    pub fn shapes(&self) -> Vec<Shape> {
        self.maker.worst_shapes()
    }

    /// Whether an input is a list of independent test cases.
    pub fn has_tests(&self) -> bool {
        self.maker.capacity.tests.is_some()
    }

    /// How many test cases an input holds.
    pub fn tests(&self, input: &[u8]) -> u64 {
        let count = |tests| Some(self.parse(input).ok()?.first()?.get(tests, 0) as u64);
        self.maker.capacity.tests.and_then(count).unwrap_or(1)
    }

    pub fn largest(&self) -> u64 {
        self.maker.capacity.largest
    }

    pub fn size_name(&self) -> &str {
        &self.maker.capacity.name
    }

    /// Why the input is invalid, if it is.
    pub fn check(&self, input: &[u8]) -> Option<String> {
        let objection = |data: &Data| {
            let (line, breach) = self.stated.broken(data)?;
            Some(match breach.describe(&self.stated.layout, data) {
                Some(cell) => format!("{cell}, which breaks `{line}`"),
                None => format!("it breaks `{line}`"),
            })
        };
        self.parse(input).map_or_else(Some, |calls| calls.iter().find_map(objection))
    }

    /// Whether a reference's answer keeps what the statement promises of it, such as 32 bits.
    pub fn allows_answer(&self, answer: &[u8]) -> bool {
        self.stated.all().all(|rule| {
            let Rule::Answer(range) = rule else { return true };
            let words = answer.split(|byte| !byte.is_ascii_digit() && !b"-.".contains(byte));
            let mut numbers =
                words.filter_map(|word| std::str::from_utf8(word).ok()?.parse::<f64>().ok());
            numbers.all(|number| range.contains(number as i128))
        })
    }

    pub fn size(&self, input: &[u8]) -> Option<u64> {
        self.parse(input)
            .ok()?
            .iter()
            .map(|data| self.maker.capacity.size(&self.stated, data))
            .max()
    }

    /// The numbers and characters in the input's sequences.
    pub fn elements(&self, input: &[u8]) -> Option<u64> {
        let layout = &self.stated.layout;
        let counted =
            || layout.ids().filter(|&id| layout[id].is_value() && layout[id].parent().is_some());
        Some(
            self.parse(input)
                .ok()?
                .iter()
                .flat_map(|data| counted().map(|id| data.len(id) as u64))
                .sum(),
        )
    }

    /// `still_fails` is asked only of valid inputs, and the last one that it confirms is the result.
    pub fn shrink(
        &self,
        input: &[u8],
        still_fails: &mut dyn FnMut(&[u8]) -> ControlFlow<(), bool>,
    ) -> Shrunk {
        let write = |data: &Data| self.format.write(&self.stated.layout, data);
        let unchanged = |finished| Shrunk { input: input.to_vec(), finished };
        let mut calls = self.parse(input).unwrap_or_default();
        calls.retain(|data| self.stated.broken(data).is_none());
        let is_alone = calls.len() == 1 && self.check(input).is_none();
        for data in calls {
            let own = (!is_alone).then(|| write(&data));
            match own.as_ref().map_or(ControlFlow::Continue(true), |text| still_fails(text)) {
                ControlFlow::Break(()) => return unchanged(false),
                ControlFlow::Continue(false) => continue,
                ControlFlow::Continue(true) => {}
            }
            // An input from elsewhere may lie outside what was assumed.
            let rules = if self.maker.rules.broken(&data).is_none() {
                &self.maker.rules
            } else {
                &self.stated
            };
            let (best, finished) =
                shrink::shrink(rules, &self.maker.plan, &write, data, still_fails);
            return best
                .map(|best| write(&best))
                .or(own)
                .map_or_else(|| unchanged(finished), |input| Shrunk { input, finished });
        }
        unchanged(true)
    }

    fn parse(&self, input: &[u8]) -> Result<Vec<Data>, String> {
        let mut calls =
            self.format.parse(&self.stated.layout, input).map_err(|misfit| misfit.reason)?;
        calls.iter_mut().for_each(|data| self.stated.derive_implied(data));
        Ok(calls)
    }
}
