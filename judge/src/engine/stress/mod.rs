//! Looks for an input on which a solution fails, and makes it small.

mod action;
mod curve;
mod largest;
mod screen;
mod search;
mod shrink;
mod tally;
mod trial;

use std::path::Path;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

pub(super) use self::action::execute;
pub use self::curve::{Curve, Point};
pub use self::largest::Largest;
use self::search::Search;
pub use self::tally::Counts;
pub use self::trial::{doubt, Failure};
use self::trial::{Budget, Trial, Trials};
use super::{Event, Execution};
use crate::build::{Built, Style, StyleChoice};
use crate::constraints::Constraints;
use crate::grade::input::{Draw, Generator, InputSource, Maker};
use crate::grade::{self, Judge, Judgement, Pair};
use crate::model::limits::Limits;
use crate::model::{Doubt, Problem, Verdict};
use crate::process::{Ending, Runner};
use crate::statement::input;

/// The largest inputs are tried after these many runs, or at the deadline if that comes first. By
/// then most wrong answers have shown on a small input.
const RUNS_BEFORE_LARGEST: u64 = 4096;

/// What a stress test works with.
struct Setup<'a> {
    pub execution: &'a Execution<'a>,
    pub pair: &'a Pair,
    /// With none, only an interactor can tell a wrong answer.
    pub reference: Option<&'a Path>,
    /// The generator's own arguments.
    pub arguments: &'a [String],
    pub time: Duration,
    pub seed: u64,
}

#[derive(Default)]
pub struct Stress {
    pub counts: Counts,
    pub style: StyleChoice,
    /// Whether a wrong answer could have been told from a right one.
    pub checks_answers: bool,
    /// The problem's, if they made, checked or shrank inputs.
    pub constraints: Option<Constraints>,
    /// Whether the same arguments gave the same input, if there is a generator.
    pub repeatable_generator: Option<bool>,
    /// The smallest size at which the reference was too slow for the search.
    pub too_large: Option<u64>,
    /// Whether the solution answered differently after other calls in the same process.
    pub keeps_state: bool,
    pub largest: Largest,
    pub curve: Option<Curve>,
    pub finding: Finding,
}

#[derive(Default)]
pub enum Finding {
    #[default]
    Nothing,
    DidNotBuild(String),
    Counterexample(Box<Counterexample>),
    /// The reference or a helper failed on this input, so nothing is known of the solution.
    Broken(&'static str, Vec<u8>, Box<Judgement>),
}

pub struct Counterexample {
    pub input: Vec<u8>,
    pub failure: Failure,
    /// What the first failing input was made from.
    pub draw: Draw,
    pub generator_arguments: Option<Vec<String>>,
    pub original_length: usize,
    pub shrinking: Shrinking,
    pub drawing: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    /// With no validator and no constraints, it could only ask the generator for smaller inputs.
    OnlyRedrawn,
    CutShort,
    /// A smaller input would not break a limit for the same reason.
    NotTried,
}

/// An input that did not pass in a fresh process.
struct Find {
    draw: Draw,
    input: Vec<u8>,
    trial: Trial,
    budget: Budget,
}

impl Find {
    /// A validator is slow, so it sees an input from the constraints only once that has failed.
    fn is_rejected(&self, runner: &mut Runner, trials: &Trials) -> Result<bool> {
        let source = trials.source;
        Ok(matches!(self.trial, Trial::Rejected)
            || (source.generator().is_none() && source.objection(runner, &self.input)?.is_some()))
    }
}

fn stress(judge: &mut Judge, problem: &Problem, options: &Setup) -> Result<Stress> {
    ensure!(
        !matches!(doubt(problem), Some(Doubt::HiddenApi | Doubt::Interactive)),
        "the solution talks to something that only the site has, so it cannot be run on new inputs; \
         --interactor FILE names a program that stands in for it"
    );
    let reference = options.reference.map(|source| grade::solution(problem, source));
    let others = grade::all_helpers(problem).chain(reference);
    let readiness = options.execution.build(judge, options.pair, others);
    let rules = judge.rules_for(options.pair)?;
    let solution = match readiness?.built()? {
        Built::Ready(program) => program,
        Built::Failed(error) => {
            return Ok(Stress { finding: Finding::DidNotBuild(error), ..Stress::default() })
        }
    };
    let reference = options.reference.map(|source| judge.trusted(problem, source)).transpose()?;
    let constraints = constraints_of(problem)?;
    let source = InputSource {
        maker: maker(judge, problem, options, constraints.as_ref())?,
        validator: judge.validator(problem)?,
        constraints: constraints.as_ref(),
        seed: options.seed,
    };
    let mut stress = Stress {
        style: solution.choice,
        repeatable_generator: source.generator().map(|generator| generator.is_repeatable),
        ..Stress::default()
    };
    let guard = rules.guard.clone();
    let trials = Trials::new(rules, &source, solution, reference);
    if let Some(find) = find(judge, &trials, options.time, &mut stress)? {
        stress.finding = conclude(options.execution, judge, &trials, find)?;
    }
    guard.ensure_unchanged()?;
    stress.checks_answers = trials.checks_answers();
    stress.keeps_state = trials.keeps_state();
    Ok(Stress { constraints, ..stress })
}

fn maker<'a>(
    judge: &mut Judge,
    problem: &Problem,
    options: &Setup,
    constraints: Option<&'a Constraints>,
) -> Result<Maker<'a>> {
    let Some(source) = &problem.kit.generator else {
        return constraints.map(Maker::Constraints).with_context(|| no_inputs(problem));
    };
    let (program, first) = (judge.program(source)?, Draw::for_generator(options.seed, 0));
    Generator::start(judge.pool.runner(), program, options.arguments, first).map(Maker::Generator)
}

fn constraints_of(problem: &Problem) -> Result<Option<Constraints>> {
    match (&problem.kit.generator, problem.kit.validators.is_empty()) {
        (Some(_), false) => Ok(None),
        // A generator needs no constraints, so those that cannot be used are no fault.
        (Some(_), true) => {
            Ok(input::constraints_of(problem, problem.running.interface.as_ref()).ok().flatten())
        }
        (None, _) => input::constraints_of(problem, problem.running.interface.as_ref()),
    }
}

fn no_inputs(problem: &Problem) -> String {
    let way = match problem.running.interface {
        Some(_) => "give a statement that has them with --statement FILE",
        None => {
            "add them to its statement, with a picture of the input (docs/constraints.md):\n\n    \
             Constraints\n    1 <= N <= 10^5\n    0 <= A_i <= 10^9\n    Input\n    N\n    A_1 ... A_N"
        }
    };
    format!(
        "{} has no generator and no constraints to make inputs from: name a generator with \
         --generator FILE, or {way}",
        problem.name()
    )
}

/// Searches among small inputs, tries the largest, and searches on.
fn find(
    judge: &mut Judge,
    trials: &Trials,
    time: Duration,
    stress: &mut Stress,
) -> Result<Option<Find>> {
    let mut search = Search::new(trials, time);
    let mut found = search.run(judge, RUNS_BEFORE_LARGEST)?;
    if found.is_none() {
        found = largest::try_all(judge, &search, &mut stress.largest)?;
    }
    if found.is_none() {
        found = search.run(judge, u64::MAX)?;
    }
    stress.too_large = search.too_large();
    stress.counts = search.counts();
    let Counts { runs, rejected, .. } = stress.counts;
    if let (None, 0, Some(error)) = (&found, runs + rejected, search.unmade()) {
        return Err(error);
    }
    ensure!(
        found.is_some() || runs > 0 || rejected == 0,
        "the reference rejected all {rejected} inputs, by a failed assertion or by an answer that \
         the statement rules out: add its rule to the constraints, or name a --generator FILE"
    );
    stress.curve = largest::curve(judge, trials, found.as_ref(), &stress.largest)?;
    Ok(found)
}

fn conclude(
    execution: &Execution,
    judge: &mut Judge,
    trials: &Trials,
    find: Find,
) -> Result<Finding> {
    let Find { draw, input, trial, budget } = find;
    let generator_arguments = trials.source.generator().map(|generator| generator.arguments(draw));
    if let Some(arguments) = &generator_arguments {
        if let Some(reason) = trials.source.objection(judge.pool.runner(), &input)? {
            let arguments = arguments.join(" ");
            bail!("the generator's arguments `{arguments}` make an invalid input: {reason}");
        }
    }
    let failure = match trial {
        Trial::Passed(_) | Trial::Rejected => return Ok(Finding::Nothing),
        Trial::ReferenceFailed(judgement) => {
            return Ok(Finding::Broken("the reference", input, judgement.into()))
        }
        Trial::Failed(failure) if failure.judgement.verdict() == Verdict::JudgeError => {
            return Ok(Finding::Broken("judging", input, failure.judgement.into()))
        }
        Trial::Failed(failure) => failure,
    };
    execution.send(Event::CounterexampleFound(&input, &failure));
    let mut found = Counterexample {
        original_length: input.len(),
        input,
        failure,
        draw,
        generator_arguments,
        shrinking: Shrinking::NotTried,
        drawing: None,
    };
    shrink::shrink(judge, trials, budget, &mut found);
    found.drawing = drawing(judge, trials.rules.problem, &found.input).ok().flatten();
    Ok(Finding::Counterexample(found.into()))
}

/// How the problem's own reference explains its answer, if it can.
fn drawing(judge: &mut Judge, problem: &Problem, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let Some(arguments) = &problem.kit.explain else { return Ok(None) };
    let reference = judge.trusted(problem, problem.reference()?)?;
    let runner = judge.pool.runner();
    let input = runner.scratch()?.file(input)?;
    let outcome =
        runner.run(reference.launch(Limits::HELPER).with_arguments(arguments), Some(&input))?;
    let drew = outcome.ending == Ending::SUCCESS && reference.style() == Style::Stdin;
    Ok(drew.then(|| outcome.output.into_bytes()).transpose()?)
}
