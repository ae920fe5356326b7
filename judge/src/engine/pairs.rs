//! The loop over pairs of a problem and a solution, which run, audit and bench share.
//!
//! Each core takes the next pair, builds it and judges its cases. When no pair is left to take, a
//! core helps with the cases of a pair that is still under way. A result is handed on as soon as
//! all earlier ones have been, so memory does not grow with the number of pairs.

use std::collections::VecDeque;
use std::sync::Mutex;

use anyhow::Result;

use super::{Event, Execution};
use crate::build::{BuildRequest, Program};
use crate::grade::{Judge, Judgement, Pair, Readiness, Rules};
use crate::model::Case;
use crate::process::lock;

/// The most results that wait behind a slow pair.
const BATCH: usize = 128;

/// Calls `work` with `0..count` in parallel, and `deliver` with each result, in order. `work` gets
/// a judge that lasts for that one call, and returns `None` if it has no result. After a
/// cancellation no new work starts, and the finished results are still delivered.
pub(super) fn each<T: Send>(
    judge: &mut Judge,
    stage: &str,
    count: usize,
    work: &(dyn Fn(&mut Judge, usize) -> Option<T> + Sync),
    deliver: &mut (dyn FnMut(T) + Send),
) {
    let progress = judge.progress;
    // A single pair reports its own stages. Those of several would be mixed.
    let is_single = count == 1;
    if !is_single {
        progress.begin(stage, Some(count));
    }
    let order = Mutex::new((0, VecDeque::new(), deliver));
    for start in (0..count).step_by(BATCH) {
        judge.in_parallel(BATCH.min(count - start), is_single, &|judge, offset| {
            let result = work(judge, start + offset);
            if !is_single {
                progress.step();
            }
            let (next, waiting, deliver) = &mut *lock(&order);
            // `waiting` has a slot for each index from `next` on.
            let slot = start + offset - *next;
            waiting.resize_with(waiting.len().max(slot + 1), || None);
            waiting[slot] = Some(result);
            while let Some(result) = waiting.front_mut().and_then(Option::take) {
                waiting.pop_front();
                *next += 1;
                result.into_iter().for_each(&mut **deliver);
            }
        });
    }
}

impl Execution<'_> {
    /// Builds the pair's solution, and tells the front end. The `others` are built beside it.
    pub(super) fn build<'b>(
        &self,
        judge: &mut Judge,
        pair: &'b Pair,
        others: impl IntoIterator<Item = BuildRequest<'b>>,
    ) -> Result<Readiness> {
        self.send(Event::Building(pair));
        judge.prepare(pair.build_request().into_iter().chain(others))?;
        let readiness = judge.solution(pair)?;
        self.send(Event::Built(pair, &readiness));
        Ok(readiness)
    }

    /// Judges cases as [`Judge::cases`] does, and tells the front end of each one.
    pub(super) fn cases(
        &self,
        judge: &mut Judge,
        (pair, rules, program): (&Pair, &Rules, &Program),
        cases: &[Case],
        stops: &(dyn Fn(&Judgement) -> bool + Sync),
    ) -> Vec<(usize, Judgement)> {
        judge.cases(rules, program, cases, stops, &|case, judgement| {
            self.send(Event::CaseFinished(pair, case, judgement));
        })
    }
}
