//! Runs a sanitized build of the solution on inputs whose answers could not be compared. An
//! overflow or a bad index there gives a wrong answer that nothing else would detect.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use anyhow::Result;

use super::examples::small_cases;
use super::trial::{doubt, Find, Trial, Trials};
use super::{conclude, Finding, Setup, Stress};
use crate::build::StyleChoice;
use crate::grade::input::Draw;
use crate::grade::{Judge, Judgement, Readiness};
use crate::model::Verdict;

/// How many small inputs are tried if no answers are compared at all.
const SMALL_RUNS: u64 = 512;
/// How many small inputs show whether the solution has errors that leave its answers right.
const CONTROL_RUNS: u64 = 48;

#[derive(Default)]
pub struct Sanitized {
    /// How many inputs the sanitized build passed.
    pub passed: usize,
    /// An error that also occurs where the answer is right, and so is no proof of a failure.
    pub harmless_error: Option<String>,
}

/// Sets the finding if the sanitized build fails.
pub(super) fn try_unanswered(
    judge: &mut Judge,
    setup: &Setup,
    plain: &Trials,
    stress: &mut Stress,
) -> Result<()> {
    let (source, program) = (plain.source, &plain.solution.program);
    let is_needed = !plain.checks_answers() || !stress.largest.unanswered.is_empty();
    let can_sanitize =
        program.language.is_some_and(|language| !language.tools().sanitizer_flags.is_empty());
    if !is_needed || !can_sanitize || program.sanitized {
        return Ok(());
    }
    let mut pair = setup.pair.clone();
    pair.solution.options.sanitize = true;
    pair.choice = StyleChoice::asked(program.style());
    // The compiler may lack the sanitizers' libraries, which is no fault of the solution.
    let Ok(Readiness::Ready(program)) = judge.solution(&pair) else { return Ok(()) };
    judge.progress.begin("running with sanitizers", None);
    // The plain build has passed the examples, unless several answers may be right.
    let problem = plain.rules.problem;
    let examples = if doubt(problem).is_none() { small_cases(problem) } else { Vec::new() };
    let judged = judge.cases(&plain.rules, &program, &examples, &is_finding, &|_, _| ());
    if let Some((_, judgement)) = judged.last().filter(|(_, judgement)| is_finding(judgement)) {
        stress.sanitized.harmless_error = Some(cause(judgement));
        return Ok(());
    }
    let trials = Trials::new(plain.rules.clone(), source, program, None);
    let small = source.draws(0..if plain.checks_answers() { CONTROL_RUNS } else { SMALL_RUNS });
    let deadline = Instant::now() + setup.options.time / 4;
    let mut found = first_error(judge, &trials, &small, Some(deadline), &mut stress.sanitized)?;
    if let Some(Find { trial: Trial::Failed(failure), input, .. }) = &found {
        if is_answered_right(judge, plain, input) {
            stress.sanitized.harmless_error = Some(cause(&failure.judgement));
            return Ok(());
        }
    }
    if found.is_none() {
        let largest = match plain.checks_answers() {
            true => stress.largest.unanswered.clone(),
            false => source.largest(),
        };
        found = first_error(judge, &trials, &largest, None, &mut stress.sanitized)?;
    }
    let Some(find) = found else { return Ok(()) };
    match conclude(setup.execution, judge, &trials, find)? {
        // The reference may be able to answer the input now that it is small.
        Finding::Counterexample(found) if is_answered_right(judge, plain, &found.input) => {
            stress.sanitized.harmless_error = Some(cause(&found.failure.judgement));
        }
        Finding::Counterexample(mut found) => {
            found.needs_sanitizer = true;
            stress.finding = Finding::Counterexample(found);
        }
        _ => {}
    }
    Ok(())
}

fn cause(judgement: &Judgement) -> String {
    judgement.headline.clone().unwrap_or_else(|| "an error".to_owned())
}

/// Whether the plain build is known to give the right answer.
fn is_answered_right(judge: &mut Judge, plain: &Trials, input: &[u8]) -> bool {
    let budget = plain.budget(Some(plain.rules.limits.cpu));
    plain.checks_answers()
        && matches!(plain.fresh(judge.pool.runner(), input, budget), Ok(Trial::Passed(_)))
}

fn first_error(
    judge: &mut Judge,
    trials: &Trials,
    draws: &[Draw],
    deadline: Option<Instant>,
    sanitized: &mut Sanitized,
) -> Result<Option<Find>> {
    let (progress, budget) = (judge.progress, trials.budget(None));
    let results = judge.pool.each(draws.len(), |runner, index| {
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Break(None);
        }
        let draw = draws[index];
        let Ok(input) = trials.source.make_one(runner, draw) else { return Continue(None) };
        progress.step();
        match trials.fresh(runner, &input, budget) {
            Ok(Trial::Passed(_)) => Continue(Some(Ok(None))),
            Ok(Trial::Failed(failure)) if is_finding(&failure.judgement) => {
                let find = Find { draw, input, trial: Trial::Failed(failure), budget };
                match find.is_rejected(runner, trials) {
                    Ok(true) => Continue(None),
                    result => Break(Some(result.map(|_| Some(find)))),
                }
            }
            _ => Continue(None),
        }
    });
    for (_, result) in results {
        match result? {
            None => sanitized.passed += 1,
            found => return Ok(found),
        }
    }
    Ok(None)
}

/// A sanitized build needs more time, memory and stack, so running out of them is no finding.
fn is_finding(judgement: &Judgement) -> bool {
    let resources = ["stack-overflow", "out-of-memory", "allocation-size", "overflowed its stack"];
    judgement.verdict() == Verdict::RuntimeError
        && judgement.headline.as_ref().is_some_and(|cause| {
            let said = format!("{cause}\n{}", judgement.stderr.text());
            !resources.iter().any(|resource| said.contains(resource))
        })
}
