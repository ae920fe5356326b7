//! Tries the largest inputs, even if the reference cannot answer them. For a slow solution, it also
//! measures how the time or the memory grows with the size.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::curve::{Curve, Point};
use super::search::Search;
use super::tally::Batch;
use super::trial::{broke_limit, Budget, Find, Trial, Trials};
use crate::constraints::Shape;
use crate::grade::input::{Draw, Maker};
use crate::grade::Judge;
use crate::model::limits::{Limit, Limits, Usage};
use crate::model::Verdict;
use crate::process::Runner;

/// The reference's time for a large input, unless the problem's limit is longer.
const REFERENCE_TIME: Duration = Duration::from_secs(2);
/// A solution that passes with this share of a limit gets its curve too.
const CLOSE_TO_LIMIT: f64 = 0.5;
/// How many further sizes are measured if the doubling sizes do not show the growth.
const MOST_BISECTIONS: usize = 4;

#[derive(Default)]
pub struct Largest {
    pub passed: u64,
    /// The inputs among those that the reference did not answer.
    pub unanswered: Vec<Draw>,
    /// How many inputs could not be made, or were ones that the reference rejected.
    pub untried: u64,
    /// The largest size that was reached. Rules may keep it below the size that was asked for.
    pub size: u64,
    /// The input that came closest to a limit.
    pub hardest: Option<(Draw, Usage)>,
    /// The solution's limits, with its language's allowance.
    pub limits: Limits,
}

pub fn try_all(judge: &mut Judge, search: &Search, largest: &mut Largest) -> Result<Option<Find>> {
    let (trials, progress) = (search.trials, judge.progress);
    let draws = trials.source.largest();
    progress.begin("trying the largest inputs", Some(draws.len()));
    let pace = search.pace();
    // From this size on, the reference gets only enough time to reject an input or to answer fast.
    let too_large = AtomicU64::new(pace.too_large.map_or(u64::MAX, |size| size * 4));
    let attempt = |runner: &mut Runner, draw: Draw| -> Result<Option<Find>> {
        let input = match trials.source.make_one(runner, draw) {
            Err(_) if trials.source.generator().is_none() => return Ok(None),
            input => input?,
        };
        if trials.source.breaks_added_rule(&input) {
            return Ok(None);
        }
        let mut time = pace.time().min(REFERENCE_TIME);
        if draw.size < too_large.load(Relaxed) {
            time = pace.time().max(REFERENCE_TIME).max(trials.rules.limits.cpu);
        }
        let mut budget = trials.budget(Some(time));
        budget.reference = budget.reference.filter(|_| !pace.has_never_answered());
        let mut trial = trials.fresh(runner, &input, budget)?;
        if let Trial::ReferenceFailed(_) = trial {
            too_large.fetch_min(draw.size, Relaxed);
            budget.reference = None;
            trial = trials.fresh(runner, &input, budget)?;
        }
        let find = Find { draw, input, trial, budget };
        let is_rejected =
            !matches!(find.trial, Trial::Passed(_)) && find.is_rejected(runner, trials)?;
        Ok(Some(find).filter(|_| !is_rejected))
    };
    let results = judge.pool.each(draws.len(), |runner, index| {
        let result = attempt(runner, draws[index]).map(|find| {
            let mut batch = Batch::new();
            let find =
                find.inspect(|find| batch.count(&find.input, trials.source.tests(&find.input)))?;
            // An input that passed is freed, so that few are in memory at once.
            let passed = matches!(find.trial, Trial::Passed(_));
            let draw = Draw { size: real_size(trials, &find.input, find.draw.size), ..find.draw };
            Some((batch, if passed { Find { input: Vec::new(), draw, ..find } } else { find }))
        });
        progress.step();
        match result {
            Ok(None | Some((_, Find { trial: Trial::Passed(_), .. }))) => {
                ControlFlow::Continue(Some(result))
            }
            _ => ControlFlow::Break(Some(result)),
        }
    });
    largest.limits = trials.solution.program.limits(trials.rules.limits);
    for (index, result) in results {
        let Some((batch, find)) =
            (if judge.cancel_token().is_cancelled() { None } else { result? })
        else {
            largest.untried += 1;
            continue;
        };
        search.count(batch);
        let Trial::Passed(cost) = find.trial else { return Ok(Some(find)) };
        largest.passed += 1;
        largest.size = largest.size.max(find.draw.size);
        if trials.reference.is_some() && cost.reference.is_none() {
            largest.unanswered.push(draws[index]);
        }
        let share = |usage: Usage| usage.tightest(&largest.limits).1;
        if largest.hardest.is_none_or(|(_, usage)| share(usage) < share(cost.solution)) {
            largest.hardest = Some((find.draw, cost.solution));
        }
    }
    Ok(None)
}

fn real_size(trials: &Trials, input: &[u8], asked: u64) -> u64 {
    match trials.source.maker {
        Maker::Constraints(constraints) => constraints.size(input).unwrap_or(asked),
        _ => asked,
    }
}

/// The curve of a solution that broke the time or the memory limit, or came close to it. A
/// generator's size says too little about its input to draw one.
pub fn curve(
    judge: &mut Judge,
    trials: &Trials,
    found: Option<&Find>,
    largest: &Largest,
) -> Result<Option<Curve>> {
    let Maker::Constraints(constraints) = trials.source.maker else { return Ok(None) };
    let limits = trials.solution.program.limits(trials.rules.limits);
    let (draw, limit, last) = match (found, largest.hardest) {
        (Some(Find { draw, trial: Trial::Failed(failure), .. }), _) => {
            let limit = match failure.judgement.verdict() {
                Verdict::TimeLimit => Limit::Cpu,
                Verdict::MemoryLimit => Limit::Memory,
                _ => return Ok(None),
            };
            (*draw, limit, None)
        }
        (None, Some((draw, usage))) => match usage.tightest(&limits) {
            (limit @ (Limit::Cpu | Limit::Memory), share) if share > CLOSE_TO_LIMIT => {
                (draw, limit, Some(Point::new(limit, draw.size, Some(usage))))
            }
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    let last = last
        .or(found.map(|find| Point::new(limit, real_size(trials, &find.input, draw.size), None)));
    let alone = Budget { reference: None, ..trials.budget(None) };
    // The search's inputs have random lengths. A shape with exact lengths gives a better curve.
    let steady =
        Draw { shape: Some(Shape::Random), size: last.map_or(0, |last| last.size), ..draw };
    let mut is_slow = |draw: Draw| {
        let runner = judge.pool.runner();
        let input = trials.source.make_one(runner, draw).ok()?;
        let trial = trials.fresh(runner, &input, alone).ok()?;
        matches!(trial, Trial::Failed(failure) if broke_limit(&failure.judgement)).then_some(draw)
    };
    let has_random_lengths = draw.shape.is_some_and(|shape| !shape.is_exact());
    let draw = has_random_lengths.then(|| is_slow(steady)).flatten().unwrap_or(draw);
    let mut curve = Curve {
        limit,
        limits,
        points: last.into_iter().collect(),
        size_name: constraints.size_name().to_owned(),
        allowed: constraints.largest(),
        shape: draw.shape,
    };
    judge.progress.begin("measuring smaller inputs", None);
    let top = curve.points[0].size;
    let mut measure = |curve: &mut Curve, size: u64| -> Result<bool> {
        let runner = judge.pool.runner();
        let Ok(input) = trials.source.make_one(runner, Draw { size, ..draw }) else {
            return Ok(true);
        };
        let size = real_size(trials, &input, size);
        if curve.points.iter().any(|point| point.size == size) {
            return Ok(true);
        }
        let usage = match trials.fresh(runner, &input, alone)? {
            Trial::Passed(cost) => Some(cost.solution),
            Trial::Failed(failure) if broke_limit(&failure.judgement) => None,
            _ => return Ok(true),
        };
        judge.progress.step();
        curve.add(Point::new(limit, size, usage));
        Ok(usage.is_some())
    };
    let mut halvings = top.max(1).ilog2();
    while halvings > 0 && measure(&mut curve, top >> halvings)? {
        // While only the start-up cost is visible, each size is four times the last.
        halvings -= if curve.is_flat() && halvings > 4 { 2 } else { 1 };
    }
    for _ in 0..MOST_BISECTIONS {
        let Some(size) = curve.wanted_size() else { break };
        measure(&mut curve, size)?;
    }
    Ok(Some(curve).filter(Curve::is_useful))
}
