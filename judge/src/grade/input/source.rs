//! Makes, checks and shrinks the inputs of a search, by programs or by the constraints.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{shrink, Draw, Generator, Validator};
use crate::constraints::{Constraints, Shape};
use crate::process::Runner;

#[allow(clippy::large_enum_variant, reason = "there is one for each search")]
pub enum Maker<'a> {
    Generator(Generator),
    Constraints(&'a Constraints),
}

/// The constraints make inputs if there is no generator, and check them if there is no validator.
pub struct InputSource<'a> {
    pub maker: Maker<'a>,
    pub validator: Validator<'a>,
    pub constraints: Option<&'a Constraints>,
    /// The user added rules to the constraints. They hold even with a generator or a validator.
    pub is_narrowed: bool,
    pub seed: u64,
}

/// Whether a candidate still fails. It breaks to end the shrinking.
pub type StillFails<'a> = dyn FnMut(&mut Runner, &[u8]) -> ControlFlow<(), bool> + 'a;

impl InputSource<'_> {
    pub fn generator(&self) -> Option<&Generator> {
        match &self.maker {
            Maker::Generator(generator) => Some(generator),
            Maker::Constraints(_) => None,
        }
    }

    /// What the search tries in these runs.
    pub fn draws(&self, runs: impl Iterator<Item = u64>) -> Vec<Draw> {
        match &self.maker {
            Maker::Generator(_) => runs.map(|run| Draw::for_generator(self.seed, run)).collect(),
            Maker::Constraints(constraints) => {
                let shapes: Vec<Shape> = constraints.shapes();
                runs.map(|run| {
                    Draw::for_constraints(self.seed, run, &shapes, constraints.has_tests())
                })
                .collect()
            }
        }
    }

    pub fn largest(&self) -> Vec<Draw> {
        match &self.maker {
            Maker::Generator(_) => Draw::largest_for_generator(self.seed),
            Maker::Constraints(constraints) => Draw::largest_for_constraints(
                self.seed,
                constraints.largest(),
                &constraints.shapes(),
            ),
        }
    }

    /// Makes inputs for the first of `draws` and any number of the next. Each may be an error.
    pub fn make(&self, runner: &mut Runner, draws: &[Draw]) -> Result<Vec<Result<Vec<u8>>>> {
        match &self.maker {
            Maker::Generator(generator) => generator.make(runner, draws),
            Maker::Constraints(constraints) => {
                let make = |draw: &Draw| {
                    constraints.make(draw.seed, draw.size, draw.shape.unwrap_or(Shape::Mixed))
                };
                Ok(draws.iter().map(make).collect())
            }
        }
    }

    pub fn make_one(&self, runner: &mut Runner, draw: Draw) -> Result<Vec<u8>> {
        self.make(runner, &[draw])?.swap_remove(0)
    }

    /// The constraints, if they decide what is valid because there is no validator.
    fn deciding_constraints(&self) -> Option<&Constraints> {
        self.constraints.filter(|_| self.validator.programs.is_empty())
    }

    /// Why the input is not valid, if it is not.
    pub fn objection(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        match self.deciding_constraints() {
            Some(constraints) => Ok(constraints.check(input)),
            None if self.breaks_added_rule(input) => Ok(Some("it breaks an added rule".into())),
            None => self.validator.objection(runner, input),
        }
    }

    pub fn breaks_added_rule(&self, input: &[u8]) -> bool {
        self.is_narrowed && self.constraints.is_some_and(|each| each.check(input).is_some())
    }

    /// The rules that an input may break even though there is no objection to it: the lines that
    /// are unchecked, and then the guesses that stand in for missing lines.
    pub fn unenforced_rules(&self) -> Vec<String> {
        let Some(constraints) = self.deciding_constraints() else { return Vec::new() };
        let lines = constraints.unchecked().into_iter().map(|line| line.text.clone());
        let guesses = constraints.assumptions().iter();
        lines
            .chain(guesses.map(|guess| format!("{}, a guess from the examples", guess.text)))
            .collect()
    }

    /// How many test cases an input holds.
    pub fn tests(&self, input: &[u8]) -> u64 {
        self.constraints.map_or(1, |constraints| constraints.tests(input))
    }

    /// Whether the statement allows the reference's answer, which it may promise to be small.
    pub fn allows_answer(&self, answer: &[u8]) -> bool {
        match &self.maker {
            Maker::Generator(_) => true,
            Maker::Constraints(constraints) => constraints.allows_answer(answer),
        }
    }

    /// The numbers and letters in an input.
    pub fn cells(&self, input: &[u8]) -> u64 {
        let known = self.constraints.and_then(|constraints| constraints.elements(input));
        known.unwrap_or_else(|| shrink::cells(input))
    }

    /// With no rules, an edit could leave the problem's bounds, and the failure would prove nothing.
    pub fn can_shrink(&self) -> bool {
        self.constraints.is_some() || !self.validator.programs.is_empty()
    }

    /// Leaves in `input` the last valid candidate that still fails. It breaks if it was cut short.
    /// `is_over` is asked between candidates that the validator rejects.
    pub fn shrink(
        &self,
        runner: &mut Runner,
        input: &mut Vec<u8>,
        is_over: &dyn Fn() -> bool,
        still_fails: &mut StillFails,
    ) -> ControlFlow<()> {
        if let Some(constraints) = self.deciding_constraints() {
            let shrunk = constraints.shrink(input, &mut |candidate| still_fails(runner, candidate));
            *input = shrunk.input;
            return if shrunk.finished {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            };
        }
        if !self.can_shrink() {
            return ControlFlow::Continue(());
        }
        shrink::edit(
            input,
            self.validator.problem.running.interface.as_ref(),
            self.constraints,
            &mut |candidate| match self.objection(runner, candidate) {
                _ if is_over() => ControlFlow::Break(()),
                Ok(None) => still_fails(runner, candidate),
                Ok(Some(_)) => ControlFlow::Continue(false),
                Err(_) => ControlFlow::Break(()),
            },
        )
    }
}
