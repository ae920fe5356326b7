//! Tries inputs in the order of their run numbers, in batches, until one fails or time is up.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::pace::Pace;
use super::screen::Screened;
use super::tally::{Batch, Counts, Tally};
use super::trial::{broke_limit, Find, Trial, Trials};
use crate::build::Reuse;
use crate::engine::{Event, Execution};
use crate::grade::input::Draw;
use crate::grade::Judge;
use crate::model::Progress;
use crate::process::{lock, Runner};

/// A batch grows until it takes this long. On a busy machine each exchange waits for the scheduler,
/// which only a long batch makes up for.
const BATCH_TIME: Duration = Duration::from_millis(400);
/// The first batches also pay for starting the processes, so they are not smaller than this.
const FIRST_BATCH: u64 = 32;
const LARGEST_BATCH: u64 = 256;
/// State that is left in a warm process can hide a failure. So the search spends one part in this
/// many of its time on runs that are more isolated.
const ISOLATED_SHARE: u32 = 8;
/// Fewer runs prove almost nothing, so on a busy machine these may take three times the time.
const FEWEST_RUNS: u64 = 100;

pub struct Search<'a> {
    pub trials: &'a Trials<'a>,
    execution: &'a Execution<'a>,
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
    pace: Pace,
    /// Why the constraints last failed to give an input.
    generation_error: Option<anyhow::Error>,
}

impl<'a> Search<'a> {
    /// `reference_time` is what the reference took on an example, if it answered one.
    pub(super) fn new(
        execution: &'a Execution<'a>,
        trials: &'a Trials<'a>,
        time: Duration,
        reference_time: Option<Duration>,
    ) -> Self {
        let mut pace = Pace::new(time);
        reference_time.into_iter().for_each(|time| pace.calibrate(time));
        let state = State {
            tally: Tally::new(),
            next_run: 0,
            batch_size: FIRST_BATCH,
            warm_time: Duration::ZERO,
            isolated_time: Duration::ZERO,
            pace,
            generation_error: None,
        };
        Self {
            trials,
            execution,
            time_left: time,
            overtime: 2 * time,
            last_run: u64::MAX.into(),
            state: state.into(),
        }
    }

    pub fn counts(&self) -> Counts {
        lock(&self.state).tally.counts()
    }

    pub fn pace(&self) -> Pace {
        lock(&self.state).pace
    }

    pub fn generation_error(&self) -> Option<anyhow::Error> {
        lock(&self.state).generation_error.take()
    }

    /// Counts runs that were made outside the search.
    pub fn count(&self, batch: Batch<Result<Find>>) {
        lock(&self.state).tally.add_unnumbered(batch);
    }

    /// Returns the failing run with the lowest number below `until`, however many run at once.
    pub fn run(&mut self, judge: &mut Judge, until: u64) -> Result<Option<Find>> {
        let progress = judge.progress;
        progress.begin("searching", None);
        let deadline = Instant::now() + self.time_left;
        // The first run goes alone, since the reference's time for all others depends on it.
        while !self.pace().is_calibrated
            && self.step(judge.pool.runner(), progress, until, deadline).is_continue()
        {}
        judge.pool.each(usize::MAX, |runner, _| self.step(runner, progress, until, deadline));
        self.time_left = deadline.saturating_duration_since(Instant::now());
        self.overtime = self.overtime.saturating_sub(deadline.elapsed());
        let end = lock(&self.state).tally.end.take();
        end.filter(|end| end.is_ok() || !self.execution.cancel.is_cancelled()).transpose()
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
        let (time, mut state) = (started.elapsed(), lock(&self.state));
        if reuse < self.trials.solution.reuse() {
            state.isolated_time += time;
        } else {
            let size = state.batch_size;
            let size = if time < BATCH_TIME { size * 2 } else { size / 2 };
            state.batch_size = size.clamp(1, LARGEST_BATCH);
            state.warm_time += time;
        }
        state.tally.add(runs, batch);
        // It is sent under the lock, so that the counts never go down.
        self.execution.send(Event::Searched(state.tally.counts()));
        ControlFlow::Continue(None)
    }

    fn next_batch(&self, until: u64, deadline: Instant) -> Option<(Range<u64>, Reuse)> {
        let mut state = lock(&self.state);
        let start = state.next_run;
        if start >= until || (start > 0 && self.is_over(start, deadline)) {
            return None;
        }
        let (solution, reuse) = (&self.trials.solution, self.trials.solution.reuse());
        let isolates = reuse > Reuse::Fresh
            && start >= FEWEST_RUNS
            && state.isolated_time * (ISOLATED_SHARE - 1) < state.warm_time;
        let size = if isolates || !state.pace.is_calibrated { 1 } else { state.batch_size };
        state.next_run = until.min(start + size);
        Some((start..state.next_run, if isolates { solution.below(reuse) } else { reuse }))
    }

    fn is_over(&self, run: u64, deadline: Instant) -> bool {
        let deadline = if run < FEWEST_RUNS { deadline + self.overtime } else { deadline };
        Instant::now() >= deadline
            || self.execution.cancel.is_cancelled()
            || self.last_run.load(Relaxed) < run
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
        // The inputs that have been made and not yet tried.
        let mut inputs: Vec<(Draw, Vec<u8>)> = Vec::new();
        let mut fault = None;
        // A process that ends early wastes the inputs that were sent to it, so fewer go to the next.
        let mut window = usize::MAX;
        loop {
            let pace = self.pace();
            draws.retain(|&draw| !pace.skips(draw));
            inputs.retain(|(draw, _)| !pace.skips(*draw));
            if inputs.is_empty() {
                if draws.is_empty() || fault.is_some() {
                    return fault.map_or(Ok(None), Err);
                }
                let made = source.make(runner, &draws)?;
                for (draw, input) in draws.drain(..made.len()).zip(made) {
                    match input {
                        Ok(input) if source.breaks_added_rule(&input) => batch.rejected += 1,
                        Ok(input) => inputs.push((draw, input)),
                        Err(error) if source.generator().is_some() => fault = Some(error),
                        Err(error) => lock(&self.state).generation_error = Some(error),
                    }
                }
                continue;
            }
            let budget = trials.budget(Some(pace.time()));
            let texts = Vec::from_iter(inputs.iter().take(window).map(|(_, input)| &input[..]));
            let screened = match pace.is_calibrated {
                true => {
                    trials.screen(runner, &texts, budget, reuse.min(trials.solution.reuse()))?
                }
                false => vec![Screened::Suspect(Default::default())],
            };
            window = 2 * screened.len() + 2;
            for ((draw, input), screened) in inputs.drain(..screened.len()).zip(screened) {
                let trial = match screened {
                    Screened::Passed => {
                        lock(&self.state).pace.count_answer();
                        batch.count(&input, source.tests(&input));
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

    /// Counts a trial. Returns it if it ends the search.
    fn record(
        &self,
        runner: &mut Runner,
        find: Find,
        batch: &mut Batch<Result<Find>>,
    ) -> Result<Option<Find>> {
        let tests = || self.trials.source.tests(&find.input);
        match &find.trial {
            Trial::Passed(cost) => {
                batch.count(&find.input, tests());
                let pace = &mut lock(&self.state).pace;
                pace.calibrate(cost.reference.unwrap_or_default());
                pace.count_answer();
            }
            Trial::ReferenceFailed(judgement) if broke_limit(judgement) => {
                lock(&self.state).pace.back_off(find.draw);
            }
            _ if find.is_rejected(runner, self.trials)? => batch.rejected += 1,
            _ => {
                batch.count(&find.input, tests());
                return Ok(Some(find));
            }
        }
        Ok(None)
    }
}
