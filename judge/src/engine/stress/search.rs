//! Tries inputs in the order of their run numbers, in batches, until one fails or time is up.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::screen::Screened;
use super::tally::{Batch, Counts, Tally};
use super::trial::{broke_limit, Trial, Trials};
use super::Find;
use crate::build::Reuse;
use crate::grade::input::Draw;
use crate::grade::Judge;
use crate::model::Progress;
use crate::process::{interrupt, Runner};

/// A batch grows until it takes this long. On a busy machine each exchange waits for the scheduler,
/// which only a long batch makes up for.
const BATCH_TIME: Duration = Duration::from_millis(400);
const LARGEST_BATCH: u64 = 256;
/// State left in a warm process can hide a failure, so one part in this many of the time goes to
/// runs that share less.
const ISOLATED_SHARE: u32 = 8;
/// The reference's time for one input, beyond its start, is this or a fortieth of the search's.
const LEAST_REFERENCE_TIME: Duration = Duration::from_millis(250);
/// Sizes up to this are never given up. The reference gets more time instead.
const ALWAYS_TRIED: u64 = 3;
/// Fewer runs say next to nothing, so on a busy machine these may take three times the time.
const FEWEST_RUNS: u64 = 100;

pub struct Search<'a> {
    pub trials: &'a Trials<'a>,
    time_left: Duration,
    overtime: Duration,
    /// The lowest run that is known to end the search.
    last_run: AtomicU64,
    state: Mutex<State>,
}

struct State {
    tally: Tally<Result<Find>>,
    next_run: u64,
    batch_size: u64,
    warm_time: Duration,
    isolated_time: Duration,
    reference_time: Duration,
    /// Whether the reference has answered once, with plenty of time, which shows what it takes to
    /// start.
    is_calibrated: bool,
    /// The sizes from which inputs are skipped: those of small numbers, and those of any.
    ceilings: [u64; 2],
    too_large: Option<u64>,
    /// Why the constraints last failed to give an input.
    unmade: Option<anyhow::Error>,
}

impl<'a> Search<'a> {
    pub fn new(trials: &'a Trials<'a>, time: Duration) -> Self {
        let state = State {
            tally: Tally::new(),
            next_run: 0,
            batch_size: 1,
            warm_time: Duration::ZERO,
            isolated_time: Duration::ZERO,
            reference_time: LEAST_REFERENCE_TIME.max(time / 40),
            is_calibrated: false,
            ceilings: [u64::MAX; 2],
            too_large: None,
            unmade: None,
        };
        Self {
            trials,
            time_left: time,
            overtime: 2 * time,
            last_run: u64::MAX.into(),
            state: state.into(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn counts(&self) -> Counts {
        self.state().tally.counts()
    }

    pub fn too_large(&self) -> Option<u64> {
        self.state().too_large
    }

    pub fn reference_time(&self) -> Duration {
        self.state().reference_time
    }

    pub fn unmade(&self) -> Option<anyhow::Error> {
        self.state().unmade.take()
    }

    /// Counts runs that were made outside the search.
    pub fn count(&self, batch: Batch<Result<Find>>) {
        self.state().tally.add_unnumbered(batch);
    }

    /// The first run before `until` that does not pass, as if they ran one by one.
    pub fn run(&mut self, judge: &mut Judge, until: u64) -> Result<Option<Find>> {
        let progress = judge.progress;
        progress.begin("searching", None);
        let deadline = Instant::now() + self.time_left;
        // The first run goes alone, since the reference's time for all others depends on it.
        while !self.state().is_calibrated
            && self.step(judge.pool.runner(), progress, until, deadline).is_continue()
        {}
        judge.pool.each(usize::MAX, |runner, _| self.step(runner, progress, until, deadline));
        self.time_left = deadline.saturating_duration_since(Instant::now());
        self.overtime = self.overtime.saturating_sub(deadline.elapsed());
        let end = self.state().tally.end.take();
        end.filter(|end| end.is_ok() || !interrupt::requested()).transpose()
    }

    /// Tries the next batch, if there is one.
    fn step(
        &self,
        runner: &mut Runner,
        progress: &dyn Progress,
        until: u64,
        deadline: Instant,
    ) -> ControlFlow<Option<()>, Option<()>> {
        let Some((runs, reuse)) = self.next_batch(until, deadline) else {
            return ControlFlow::Break(None);
        };
        let (started, mut batch) = (Instant::now(), Batch::new());
        batch.end = self.attempt(runner, &runs, reuse, deadline, &mut batch).transpose();
        if batch.end.is_some() {
            self.last_run.fetch_min(runs.start, Relaxed);
        }
        runs.clone().for_each(|_| progress.step());
        let (time, mut state) = (started.elapsed(), self.state());
        if reuse < self.trials.solution.reuse() {
            state.isolated_time += time;
        } else {
            let size = runs.end - runs.start;
            let size = if time < BATCH_TIME { size * 2 } else { size / 2 };
            state.batch_size = size.clamp(1, LARGEST_BATCH);
            state.warm_time += time;
        }
        state.tally.add(runs, batch);
        ControlFlow::Continue(None)
    }

    fn next_batch(&self, until: u64, deadline: Instant) -> Option<(Range<u64>, Reuse)> {
        let mut state = self.state();
        let start = state.next_run;
        if start >= until || (start > 0 && self.is_over(start, deadline)) {
            return None;
        }
        let (solution, reuse) = (&self.trials.solution, self.trials.solution.reuse());
        let isolates =
            reuse > Reuse::Fresh && state.isolated_time * (ISOLATED_SHARE - 1) < state.warm_time;
        let size = if isolates || !state.is_calibrated { 1 } else { state.batch_size };
        state.next_run = until.min(start + size);
        Some((start..state.next_run, if isolates { solution.below(reuse) } else { reuse }))
    }

    fn is_over(&self, run: u64, deadline: Instant) -> bool {
        let deadline = if run < FEWEST_RUNS { deadline + self.overtime } else { deadline };
        Instant::now() >= deadline || interrupt::requested() || self.last_run.load(Relaxed) < run
    }

    fn is_skipped(&self, draw: Draw) -> bool {
        draw.size >= self.state().ceilings[usize::from(draw.is_wide())]
    }

    fn attempt(
        &self,
        runner: &mut Runner,
        runs: &Range<u64>,
        reuse: Reuse,
        deadline: Instant,
        batch: &mut Batch<Result<Find>>,
    ) -> Result<Option<Find>> {
        let (trials, source) = (self.trials, self.trials.source);
        let mut draws = source.draws(runs.clone());
        // Made, and not yet tried.
        let mut inputs: Vec<(Draw, Vec<u8>)> = Vec::new();
        let mut fault = None;
        loop {
            draws.retain(|&draw| !self.is_skipped(draw));
            inputs.retain(|(draw, _)| !self.is_skipped(*draw));
            if inputs.is_empty() {
                if draws.is_empty() || fault.is_some() {
                    return fault.map_or(Ok(None), Err);
                }
                let made = source.make(runner, &draws)?;
                for (draw, input) in draws.drain(..made.len()).zip(made) {
                    match input {
                        Ok(input) => inputs.push((draw, input)),
                        Err(error) if source.generator().is_some() => fault = Some(error),
                        Err(error) => self.state().unmade = Some(error),
                    }
                }
                continue;
            }
            let (is_calibrated, reference_time) = {
                let state = self.state();
                (state.is_calibrated, state.reference_time)
            };
            let budget = trials.budget(Some(reference_time).filter(|_| is_calibrated));
            let texts: Vec<&[u8]> = inputs.iter().map(|(_, input)| input.as_slice()).collect();
            let screened = match is_calibrated {
                true => {
                    trials.screen(runner, &texts, budget, reuse.min(trials.solution.reuse()))?
                }
                false => vec![Screened::Suspect(Default::default())],
            };
            for ((draw, input), screened) in inputs.drain(..screened.len()).zip(screened) {
                let trial = match screened {
                    Screened::Passed => {
                        batch.count(&input);
                        continue;
                    }
                    Screened::Rejected => Trial::Rejected,
                    Screened::Suspect(suspect) => {
                        trials.confirm(runner, &input, budget, &suspect)?
                    }
                };
                if let Some(find) =
                    self.record(runner, Find { draw, input, trial, budget }, batch)?
                {
                    return Ok(Some(find));
                }
            }
            if self.is_over(runs.start, deadline) {
                return Ok(None);
            }
        }
    }

    /// Counts a trial, and gives it back if it ends the search.
    fn record(
        &self,
        runner: &mut Runner,
        find: Find,
        batch: &mut Batch<Result<Find>>,
    ) -> Result<Option<Find>> {
        match &find.trial {
            Trial::Passed(cost) => {
                let mut state = self.state();
                if !std::mem::replace(&mut state.is_calibrated, true) {
                    state.reference_time += 2 * cost.reference.unwrap_or_default();
                }
                batch.count(&find.input);
            }
            Trial::ReferenceFailed(judgement) if broke_limit(judgement) && self.back_off(&find) => {
            }
            _ if find.is_rejected(runner, self.trials)? => batch.rejected += 1,
            _ => {
                batch.count(&find.input);
                return Ok(Some(find));
            }
        }
        Ok(None)
    }

    /// Keeps the reference from breaking its limit so again. False if nothing is left to try.
    fn back_off(&self, find: &Find) -> bool {
        let (size, mut state) = (find.draw.size, self.state());
        let given = find.budget.reference.unwrap_or_default().cpu;
        let plenty = self.trials.rules.patient().limits.cpu;
        if find.draw.is_wide() {
            state.ceilings[1] = state.ceilings[1].min(size / 2);
        } else if size > ALWAYS_TRIED {
            let ceiling = (size - size / 4).max(ALWAYS_TRIED + 1);
            state.ceilings = state.ceilings.map(|old| old.min(ceiling));
        } else {
            state.reference_time = state.reference_time.max(given * 4).min(plenty);
            return given < plenty;
        }
        state.too_large = Some(state.too_large.map_or(size, |old| old.min(size)));
        true
    }
}
