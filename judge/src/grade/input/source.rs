//! The one seam between a search and its inputs: making, checking and shrinking them.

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

/// A generator and a validator each win over the constraints, which stand in for either.
pub struct InputSource<'a> {
    pub maker: Maker<'a>,
    pub validator: Validator<'a>,
    pub constraints: Option<&'a Constraints>,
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

    /// For the first of `draws` and any number of the next, the input or why there is none.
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

    /// The constraints, where no validator overrules them.
    fn guide(&self) -> Option<&Constraints> {
        self.constraints.filter(|_| self.validator.programs.is_empty())
    }

    /// Why the input is not valid, if it is not.
    pub fn objection(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        match self.guide() {
            Some(constraints) => Ok(constraints.check(input)),
            None => self.validator.objection(runner, input),
        }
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
    /// `is_over` is asked between candidates that the validator turns away.
    pub fn shrink(
        &self,
        runner: &mut Runner,
        input: &mut Vec<u8>,
        is_over: &dyn Fn() -> bool,
        still_fails: &mut StillFails,
    ) -> ControlFlow<()> {
        if let Some(constraints) = self.guide() {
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
            &mut |candidate| match self.validator.objection(runner, candidate) {
                _ if is_over() => ControlFlow::Break(()),
                Ok(None) => still_fails(runner, candidate),
                Ok(Some(_)) => ControlFlow::Continue(false),
                Err(_) => ControlFlow::Break(()),
            },
        )
    }
}
