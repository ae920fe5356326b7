//! Runs a generator: a problem's own, or any program that prints an input.

use anyhow::{bail, Result};

use super::Draw;
use crate::build::{Job, Program, Reuse, Warm};
use crate::language::crash;
use crate::model::limits::Limits;
use crate::process::{Ending, Output, Runner};

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";

pub fn generate_input(
    runner: &mut Runner,
    generator: &Program,
    arguments: &[String],
) -> Result<Output> {
    let outcome = runner.run(generator.launch(Limits::HELPER).with_arguments(arguments), None)?;
    if outcome.ending != Ending::SUCCESS {
        bail!(
            "the generator {} on the arguments `{}`\n{}",
            outcome.ending,
            arguments.join(" "),
            crash::said(&outcome)
        );
    }
    Ok(outcome.output)
}

/// A generator that is called many times.
pub struct Generator {
    warm: Warm,
    /// Its arguments, with the places of the seed and the size.
    words: Vec<String>,
    /// Whether the same arguments gave the same input twice.
    pub is_repeatable: bool,
}

impl Generator {
    /// The seed and the size follow its `own` arguments, unless those place them or it refuses
    /// them. It is tried on `first`.
    pub fn start(
        runner: &mut Runner,
        program: Program,
        own: &[String],
        first: Draw,
    ) -> Result<Self> {
        let mut words = own.to_vec();
        if !own.iter().any(|word| word.contains(SEED) || word.contains(SIZE)) {
            words.extend([SEED, SIZE].map(String::from));
        }
        let mut generator = Self { warm: Warm::new(program), words, is_repeatable: true };
        let input = match generator.fresh(runner, first) {
            Err(refusal) if generator.words.len() > own.len() => {
                generator.words.truncate(own.len());
                generator.fresh(runner, first).or(Err(refusal))?
            }
            input => input?,
        };
        let differs = |again: Vec<Result<Vec<u8>>>| again[0].as_ref().ok() != Some(&input);
        if differs(generator.make(runner, &[first])?) {
            generator.is_repeatable = generator.fresh(runner, first)? == input;
            if generator.is_repeatable {
                generator.warm.give_up(Reuse::Forked);
            }
        }
        Ok(generator)
    }

    pub fn arguments(&self, draw: Draw) -> Vec<String> {
        let (seed, size) = (draw.seed.to_string(), draw.size.to_string());
        self.words.iter().map(|word| word.replace(SEED, &seed).replace(SIZE, &size)).collect()
    }

    /// The inputs for the first of `draws` and any number of the next.
    pub fn make(&self, runner: &mut Runner, draws: &[Draw]) -> Result<Vec<Result<Vec<u8>>>> {
        let reuse = self.warm.reuse();
        if let (Reuse::Fresh, Some(&draw)) = (reuse, draws.first()) {
            return Ok(vec![self.fresh(runner, draw)]);
        }
        let arguments: Vec<_> = draws.iter().map(|&draw| self.arguments(draw)).collect();
        let jobs: Vec<Job> =
            arguments.iter().map(|arguments| Job { arguments, stdin: b"" }).collect();
        let replies = self.warm.run(runner, reuse, &jobs, Limits::HELPER)?;
        let mut inputs = Vec::new();
        for (reply, &draw) in replies.into_iter().zip(draws) {
            inputs.push(
                reply.or_else(|_| self.fresh(runner, draw).inspect(|_| self.warm.give_up(reuse))),
            );
            if inputs.last().is_some_and(Result::is_err) {
                break;
            }
        }
        Ok(inputs)
    }

    fn fresh(&self, runner: &mut Runner, draw: Draw) -> Result<Vec<u8>> {
        Ok(generate_input(runner, &self.warm.program, &self.arguments(draw))?.into_bytes()?)
    }
}
