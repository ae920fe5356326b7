//! Searches for an input on which a solution fails, and shrinks that input.
//!
//! `action` turns the request into a `Setup`. [`stress`] then takes these steps:
//!
//! 1. `examples` runs both programs on the problem's examples.
//! 2. `search` tries small inputs. `screen` runs them in warm processes, and `trial` confirms each
//!    suspect in new processes. `pace` skips the inputs that are too slow for the reference.
//! 3. `largest` tries the largest inputs, and measures the `curve` of a slow solution.
//! 4. `sanitize` runs a sanitized build on inputs whose answers could not be compared.
//! 5. `shrink` makes a failing input small.
//!
//! The result is a [`Stress`]. Its `gaps` say why a search that found nothing proves little.

mod action;
mod answers;
mod curve;
mod examples;
mod gaps;
mod largest;
mod pace;
mod result;
mod sanitize;
mod screen;
mod search;
mod shrink;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

pub(super) use self::action::execute;
pub use self::curve::{Curve, Point};
pub use self::gaps::Gap;
pub use self::largest::Largest;
pub use self::result::{Counterexample, Finding, FoundIn, Shrinking, Stress};
pub use self::sanitize::Sanitized;
use self::search::Search;
pub use self::tally::Counts;
pub use self::trial::doubt;
use self::trial::{Find, Trial, Trials};
use super::{Event, Execution, StressOptions};
use crate::constraints::Constraints;
use crate::grade::input::{Draw, Generator, InputSource, Maker};
use crate::grade::{self, Judge, Pair};
use crate::model::{Doubt, Problem, Verdict};
use crate::statement::input;

/// The largest inputs are tried after this many runs, or at the deadline if that comes first. By
/// then most wrong answers have appeared on a small input.
const RUNS_BEFORE_LARGEST: u64 = 4096;

/// What a stress test works with.
struct Setup<'a> {
    execution: &'a Execution<'a>,
    options: &'a StressOptions,
    pair: &'a Pair,
    /// Without a reference, only a checker or an interactor can detect a wrong answer.
    reference: Option<&'a Path>,
    generator_arguments: &'a [String],
}

fn stress(judge: &mut Judge, setup: &Setup) -> Result<Stress> {
    let problem = &setup.pair.problem;
    ensure!(
        !matches!(doubt(problem), Some(Doubt::HiddenApi | Doubt::Interactive)),
        "the solution talks to a program that only the site has, so it cannot run on new inputs; \
         write a replacement for that program, and give it with --interactor FILE"
    );
    let reference = setup.reference.map(|source| judge.trusted_pair(problem, source));
    let others =
        grade::all_helpers(problem).chain(reference.as_ref().and_then(Pair::build_request));
    let readiness = setup.execution.build(judge, setup.pair, others);
    let rules = judge.rules_for(setup.pair)?;
    let solution = match readiness?.built()? {
        Ok(program) => program,
        Err(error) => {
            return Ok(Stress { finding: Finding::DidNotBuild(error), ..Stress::default() })
        }
    };
    let reference = reference.map(|pair| judge.trusted(&pair)).transpose()?;
    let guard = rules.guard.clone();
    let on_examples = examples::run(judge, setup, &rules, &solution, reference.as_ref())?;
    guard.ensure_unchanged()?;
    let mut stress =
        Stress { style: solution.choice, finding: on_examples.finding, ..Stress::default() };
    let constraints = match (constraints_of(problem, setup.options), &stress.finding) {
        (Ok(constraints), Finding::Nothing) => constraints,
        (Ok(constraints), Finding::Counterexample(_))
            if constraints.is_some() || problem.kit.generator.is_some() =>
        {
            constraints
        }
        (Err(error), Finding::Nothing) => return Err(error),
        // A failed example is worth reporting even if no other input can be made.
        _ => return Ok(stress),
    };
    let source = InputSource {
        maker: maker(judge, setup, constraints.as_ref())?,
        validator: judge.validator(problem)?,
        constraints: constraints.as_ref(),
        is_narrowed: !setup.options.constraints.is_empty(),
        seed: setup.options.seed,
    };
    stress.repeatable_generator = source.generator().map(|generator| generator.is_repeatable);
    let trials = Trials::new(rules, &source, solution, reference);
    match &mut stress.finding {
        Finding::Counterexample(found) => examples::shrink(judge, &trials, found),
        _ => search(judge, setup, &trials, on_examples.reference_time, &mut stress)?,
    }
    if let Finding::Counterexample(found) = &mut stress.finding {
        let draw = |arguments| judge.drawing(problem, arguments, &mut found.input.as_slice()).ok();
        found.drawing = problem.kit.explain.as_deref().and_then(draw);
    }
    guard.ensure_unchanged()?;
    stress.answers_differ = trials.answers_differ();
    stress.keeps_state = trials.keeps_state();
    Ok(Stress { constraints, ..stress })
}

fn maker<'a>(
    judge: &mut Judge,
    setup: &Setup,
    constraints: Option<&'a Constraints>,
) -> Result<Maker<'a>> {
    let problem = &setup.pair.problem;
    let Some(source) = &problem.kit.generator else {
        return constraints.map(Maker::Constraints).with_context(|| no_inputs(problem));
    };
    let (program, first) = (judge.program(source)?, Draw::for_generator(setup.options.seed, 0));
    let generator =
        Generator::start(judge.pool.runner(), program, setup.generator_arguments, first);
    generator.map(Maker::Generator)
}

fn constraints_of(problem: &Problem, options: &StressOptions) -> Result<Option<Constraints>> {
    let read = || input::narrowed_constraints_of(problem, &options.constraints);
    match (&problem.kit.generator, problem.kit.validators.is_empty()) {
        _ if !options.constraints.is_empty() => read(),
        (Some(_), false) => Ok(None),
        // A generator needs no constraints, so it is no error if they cannot be read.
        (Some(_), true) => Ok(read().ok().flatten()),
        (None, _) => read(),
    }
}

fn no_inputs(problem: &Problem) -> String {
    let way = match problem.running.interface {
        Some(_) => "give a statement that has constraints with --statement FILE",
        None => {
            "add the constraints and the input format to its statement (see docs/constraints.md):\n\n    \
             Constraints\n    1 <= N <= 10^5\n    0 <= A_i <= 10^9\n    Input\n    N\n    A_1 ... A_N"
        }
    };
    format!(
        "{} has no generator and no constraints to make inputs from: name a generator with \
         --generator FILE, or {way}",
        problem.name()
    )
}

/// Tries small inputs, the largest inputs and the sanitized build, and then more small inputs.
fn search(
    judge: &mut Judge,
    setup: &Setup,
    trials: &Trials,
    reference_time: Option<Duration>,
    stress: &mut Stress,
) -> Result<()> {
    let mut search = Search::new(setup.execution, trials, setup.options.time, reference_time);
    let mut found = search.run(judge, RUNS_BEFORE_LARGEST)?;
    if found.is_none() {
        found = largest::try_all(judge, &search, &mut stress.largest)?;
    }
    if found.is_none() {
        sanitize::try_unanswered(judge, setup, trials, stress)?;
    }
    if found.is_none() && matches!(stress.finding, Finding::Nothing) {
        found = search.run(judge, u64::MAX)?;
    }
    let pace = search.pace();
    (stress.too_large, stress.counts) = (pace.too_large, search.counts());
    if !matches!(stress.finding, Finding::Nothing) {
        return Ok(());
    }
    stress.curve = largest::curve(judge, trials, found.as_ref(), &stress.largest)?;
    if let Some(find) = found {
        stress.finding = conclude(setup.execution, judge, trials, find)?;
        return Ok(());
    }
    let Counts { runs, rejected, .. } = stress.counts;
    if let (0, Some(error)) = (runs + rejected, search.generation_error()) {
        return Err(error);
    }
    ensure!(
        runs > 0 || rejected == 0 || pace.too_large.is_some(),
        "the reference or the validator rejected all {rejected} inputs; add the missing rule with \
         --constraint LINE, or name a --generator FILE"
    );
    stress.gaps = gaps::of_search(setup, trials, &pace, stress.counts);
    Ok(())
}

/// Turns the input that ended the search into a finding, and shrinks it if it is a counterexample.
fn conclude(
    execution: &Execution,
    judge: &mut Judge,
    trials: &Trials,
    find: Find,
) -> Result<Finding> {
    let Find { draw, input, trial, budget } = find;
    let source = trials.source;
    let generator_arguments = source.generator().map(|generator| generator.arguments(draw));
    if let Some(arguments) = &generator_arguments {
        if let Some(reason) = source.objection(judge.pool.runner(), &input)? {
            let arguments = arguments.join(" ");
            bail!("the generator's arguments `{arguments}` make an invalid input: {reason}");
        }
    }
    let failure = match trial {
        Trial::Passed(_) | Trial::Rejected => return Ok(Finding::Nothing),
        Trial::ReferenceFailed(judgement) => {
            return Ok(Finding::Broken("the reference failed".into(), input, judgement.into()))
        }
        Trial::Failed(failure) if failure.judgement.verdict() == Verdict::JudgeError => {
            return Ok(Finding::Broken("judging failed".into(), input, failure.judgement.into()))
        }
        Trial::Failed(failure) => failure,
    };
    let found_in = generator_arguments.map_or(FoundIn::Constraints, FoundIn::Generator);
    let mut found = Counterexample::new(input, failure, found_in);
    if source.generator().is_none() {
        found.rules_to_check = source.unenforced_rules();
    }
    execution.send(Event::CounterexampleFound(&found));
    shrink::shrink(judge, trials, budget, draw, &mut found);
    // The generator's own input is trusted, but shrinking edits it by the constraints.
    if found.is_edited {
        found.rules_to_check = source.unenforced_rules();
    }
    Ok(Finding::Counterexample(found.into()))
}
