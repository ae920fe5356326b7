//! Makes a counterexample small, in warm processes, and confirms the result in fresh ones.
//!
//! It first asks the generator for smaller inputs, and then edits the best one. Editing stops when
//! no single edit keeps the failure. So while the result is not small, it also edits other failing
//! inputs, and keeps the smallest result.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::screen::Screened;
use super::trial::{symptom, Budget, Symptom, Trial, Trials};
use super::{Counterexample, Shrinking};
use crate::grade::input::Draw;
use crate::grade::Judge;
use crate::model::{Progress, Verdict};
use crate::process::{Cancel, Runner};

/// The longest that shrinking takes for a compiled solution. Any other gets four times this.
const TIME: Duration = Duration::from_secs(6);
/// A candidate gets twice the time that the first failure took, and this.
const SPARE_TIME: Duration = Duration::from_millis(250);
/// Inputs tried at each smaller size.
const DRAWS_A_SIZE: usize = 24;
/// After this many repeated inputs in a row, a size is assumed to have no other inputs.
const MOST_REPEATS: u64 = 6;
/// Other failing inputs are searched for only while the number of cells is between these two.
const SMALL_ENOUGH: u64 = 8;
const LARGEST_REDRAWN: u64 = 1000;
/// The most candidates that are tried for all other failing inputs together.
const FRESH_ATTEMPTS: u64 = 2500;

pub fn shrink(
    judge: &mut Judge,
    trials: &Trials,
    budget: Budget,
    draw: Draw,
    found: &mut Counterexample,
) {
    let judgement = &found.failure.judgement;
    if !matches!(judgement.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError) {
        return;
    }
    judge.progress.begin("shrinking", None);
    let time = if trials.solution.program.is_native() { TIME } else { 4 * TIME };
    let needed = 2 * judgement.usage.unwrap_or_default().0.cpu + SPARE_TIME;
    let solution = budget.solution.with_cpu(needed.min(budget.solution.cpu));
    let mut shrinker = Shrinker {
        trials,
        progress: judge.progress,
        cancel: judge.cancel_token().clone(),
        budget: Budget { solution, ..budget },
        symptom: symptom(judgement),
        draw,
        deadline: Instant::now() + time,
        attempts: 0,
        draws: 0,
        drawn: HashSet::new(),
        repeats: 0,
    };
    let runner = judge.pool.runner();
    // A warm process whose state hides this failure would pass every candidate. It is asked
    // twice, since a new one has no state yet.
    while trials.can_screen()
        && (0..2).any(|_| shrinker.still_fails(runner, &found.input) == Continue(false))
    {
        trials.isolate();
    }
    loop {
        let mut input = found.input.clone();
        shrinker.drawn.clear();
        found.shrinking = match shrinker.shrink(runner, &mut input, time / 3) {
            Break(()) => Shrinking::CutShort,
            Continue(()) if trials.source.can_shrink() => Shrinking::Finished,
            Continue(()) => Shrinking::OnlyRegenerated,
        };
        if input == found.input {
            return;
        }
        // The reference may answer the small input, even if it was too slow for the first one.
        let trial = match trials.fresh(
            runner,
            &input,
            trials.budget(budget.reference.is_none().then_some(time / 6)),
        ) {
            Ok(Trial::ReferenceFailed(_)) if budget.reference.is_none() => {
                trials.fresh(runner, &input, budget)
            }
            trial => trial,
        };
        match trial {
            Ok(Trial::Failed(failure)) if symptom(&failure.judgement) == shrinker.symptom => {
                (found.input, found.failure, found.is_edited) = (input, failure, true);
                return;
            }
            // Only state in a warm process made it fail, so shrinking starts again, more isolated.
            Ok(Trial::Passed(_)) if trials.can_screen() && !shrinker.is_over() => trials.isolate(),
            _ => {
                found.shrinking = Shrinking::CutShort;
                return;
            }
        }
    }
}

struct Shrinker<'a> {
    trials: &'a Trials<'a>,
    progress: &'a dyn Progress,
    cancel: Cancel,
    budget: Budget,
    symptom: Symptom,
    /// What the first failing input was made from.
    draw: Draw,
    deadline: Instant,
    attempts: u64,
    draws: u64,
    drawn: HashSet<u64>,
    repeats: u64,
}

impl Shrinker<'_> {
    fn is_over(&self) -> bool {
        Instant::now() >= self.deadline || self.cancel.is_cancelled()
    }

    /// Each search for other failing inputs takes at most `time`.
    fn shrink(
        &mut self,
        runner: &mut Runner,
        best: &mut Vec<u8>,
        time: Duration,
    ) -> ControlFlow<()> {
        let source = self.trials.source;
        let mut size = self.draw.size;
        if source.generator().is_some() {
            let end = if source.can_shrink() { Instant::now() + time } else { self.deadline };
            let smaller = std::iter::successors(Some(1), |size| Some(size + 1 + size / 4));
            let largest = size;
            'sizes: for smaller in smaller.take_while(|&smaller| smaller < largest) {
                self.repeats = 0;
                for _ in 0..DRAWS_A_SIZE {
                    if let Some(input) = self.redraw(runner, smaller, best.len())? {
                        (size, *best) = (smaller, input);
                        break 'sizes;
                    } else if Instant::now() > end {
                        break 'sizes;
                    } else if self.repeats >= MOST_REPEATS {
                        break;
                    }
                }
            }
        }
        self.cut(runner, best)?;

        let (end, last_attempt) = (Instant::now() + time, self.attempts + FRESH_ATTEMPTS);
        let enough = SMALL_ENOUGH * if source.constraints.is_some() { 1 } else { 2 };
        let mut cells = source.cells(best);
        self.repeats = 0;
        while cells > enough
            && cells < LARGEST_REDRAWN
            && self.attempts < last_attempt
            && self.repeats < MOST_REPEATS
            && Instant::now() < end
        {
            // Constraints make inputs of any length up to the size.
            let top = if source.generator().is_some() { size } else { 2 * cells };
            let size = top - self.draws % top.div_ceil(2);
            let shorter_than = if source.can_shrink() { usize::MAX } else { best.len() };
            let Continue(other) = self.redraw(runner, size, shorter_than) else { break };
            let Some(mut other) = other else { continue };
            if self.cut(runner, &mut other).is_continue()
                && (source.cells(&other), other.len()) < (cells, best.len())
            {
                (cells, *best) = (source.cells(&other), other);
            }
        }
        Continue(())
    }

    fn cut(&mut self, runner: &mut Runner, input: &mut Vec<u8>) -> ControlFlow<()> {
        let (source, deadline) = (self.trials.source, self.deadline);
        let is_over = || Instant::now() >= deadline;
        source.shrink(runner, input, &is_over, &mut |runner, input| self.still_fails(runner, input))
    }

    /// A new input of this size, if it is valid and fails.
    fn redraw(
        &mut self,
        runner: &mut Runner,
        size: u64,
        shorter_than: usize,
    ) -> ControlFlow<(), Option<Vec<u8>>> {
        let source = self.trials.source;
        self.draws += 1;
        let made = source.make_one(runner, self.draw.extra(self.draws, size)).ok();
        let new = made.filter(|input| self.drawn.insert(xxh3_64(input)));
        self.repeats = if new.is_some() { 0 } else { self.repeats + 1 };
        match new {
            Some(input) if input.len() < shorter_than => {
                let fails = self.still_fails(runner, &input)?;
                let is_valid = fails && matches!(source.objection(runner, &input), Ok(None));
                Continue(is_valid.then_some(input))
            }
            _ if self.is_over() => Break(()),
            _ => {
                self.attempts += 1;
                Continue(None)
            }
        }
    }

    fn still_fails(&mut self, runner: &mut Runner, input: &[u8]) -> ControlFlow<(), bool> {
        if self.is_over() {
            return Break(());
        }
        self.attempts += 1;
        self.progress.step();
        let trials = self.trials;
        let seen = if trials.can_screen() {
            match trials.screen(runner, &[input], self.budget, trials.solution.reuse()).as_deref() {
                Ok([Screened::Suspect(suspect)]) => suspect.symptom,
                _ => None,
            }
        } else {
            match trials.fresh(runner, input, self.budget) {
                Ok(Trial::Failed(failure)) => Some(symptom(&failure.judgement)),
                _ => None,
            }
        };
        Continue(seen == Some(self.symptom))
    }
}
