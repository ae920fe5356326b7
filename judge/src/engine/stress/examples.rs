//! Runs both programs on the problem's examples, before any input is generated. The examples'
//! answers are known, so they can show which program is wrong.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::Result;

use super::trial::{broke_limit, failed_assertion, symptom, Failure, Trial, Trials};
use super::{Counterexample, Finding, FoundIn, Setup};
use crate::build::Program;
use crate::constraints::Shape;
use crate::engine::Event;
use crate::files;
use crate::grade::input::Draw;
use crate::grade::{Judge, Judgement, Rules};
use crate::model::{Case, Problem, Verdict};

/// Larger or further cases are left to `judge run`.
const MOST_CASES: usize = 20;
const LARGEST_CASE: u64 = 1 << 16;
/// The reference's time for one example, unless the problem's limit is longer.
const REFERENCE_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct OnExamples {
    pub finding: Finding,
    /// The least time in which the reference answered an example. It shows the cost of its start.
    pub reference_time: Option<Duration>,
}

pub fn run(
    judge: &mut Judge,
    setup: &Setup,
    rules: &Rules,
    solution: &Program,
    reference: Option<&Program>,
) -> Result<OnExamples> {
    let cases = small_cases(rules.problem);
    judge.progress.begin("running the examples", None);
    let mut result = match reference {
        Some(reference) => check_reference(judge, rules.problem, reference, &cases)?,
        None => OnExamples::default(),
    };
    if !matches!(result.finding, Finding::Nothing) {
        return Ok(result);
    }
    let failures = judge.pool.each(cases.len(), |runner, index| {
        let case = &cases[index];
        let judged =
            rules.judge_with_output(runner, solution, &case.input, case.expected.as_deref());
        let Ok((judgement, output)) = judged else { return Break(None) };
        setup.execution.send(Event::CaseFinished(setup.pair, case, &judgement));
        match is_proven_failure(&judgement) {
            true => Break(Some((judgement, output))),
            false => Continue(None),
        }
    });
    if let Some((index, (judgement, output))) = failures.into_iter().next() {
        let case = &cases[index];
        let expected = case.expected.as_deref().map(files::read).transpose()?;
        let failure = Failure::new(expected, output, judgement)?;
        let found_in = FoundIn::Case(case.name.clone());
        let found = Counterexample::new(files::read(&case.input)?, failure, found_in);
        setup.execution.send(Event::CounterexampleFound(&found));
        result.finding = Finding::Counterexample(found.into());
    }
    Ok(result)
}

/// The examples, and then the other cases that are small, such as saved counterexamples.
pub fn small_cases(problem: &Problem) -> Vec<Case> {
    let is_usable = |case: &&Case| problem.can_judge(case) && case.input_size() <= LARGEST_CASE;
    let mut cases = Vec::from_iter(problem.cases.list.iter().filter(is_usable).cloned());
    cases.sort_by_cached_key(|case| (!case.is_example(), case.input_size()));
    cases.truncate(MOST_CASES);
    cases
}

/// A mismatch that the problem puts in doubt, such as one of several valid answers, proves nothing.
fn is_proven_failure(judgement: &Judgement) -> bool {
    !matches!(judgement.verdict(), Verdict::Accepted | Verdict::JudgeError)
}

/// A brute force may be too slow for an example, or may refuse a large one with an assertion. It
/// must not give a wrong answer to any case, and must not crash on an example.
fn check_reference(
    judge: &mut Judge,
    problem: &Problem,
    reference: &Program,
    cases: &[Case],
) -> Result<OnExamples> {
    let mut rules = judge.rules(problem)?.patient();
    rules.limits = rules.limits.with_cpu(problem.running.limits.cpu.max(REFERENCE_TIME));
    let reference = reference.clone().into_reference(true);
    let mut result = OnExamples::default();
    for (index, judgement) in judge.cases(&rules, &reference, cases, &broke_limit, &|_, _| ()) {
        let case = &cases[index];
        let is_wrong = match judgement.verdict() {
            Verdict::WrongAnswer => true,
            Verdict::RuntimeError => case.is_example() && !failed_assertion(&judgement),
            Verdict::Accepted => {
                let time = judgement.usage.map(|(usage, _)| usage.cpu);
                result.reference_time = result.reference_time.into_iter().chain(time).min();
                false
            }
            _ => false,
        };
        if is_wrong {
            let what = format!("the reference failed on {}", case.name);
            result.finding = Finding::Broken(what, files::read(&case.input)?, judgement.into());
            break;
        }
    }
    Ok(result)
}

/// Shrinks a failed example, if every rule is enforced. Otherwise the example is more useful as it
/// is, because it is certainly valid.
pub fn shrink(judge: &mut Judge, trials: &Trials, found: &mut Counterexample) {
    let source = trials.source;
    if let Ok(calls) = source.validator.normalize(&found.input) {
        found.input = calls.concat();
        found.original_length = found.input.len();
    }
    let is_shrinkable =
        matches!(found.failure.judgement.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError);
    if !is_shrinkable || !source.unenforced_rules().is_empty() {
        return;
    }
    // Without a reference that answers it, the search cannot see this failure.
    let budget = trials.budget(Some(REFERENCE_TIME));
    let Ok(Trial::Failed(again)) = trials.fresh(judge.pool.runner(), &found.input, budget) else {
        return;
    };
    if symptom(&again.judgement) == symptom(&found.failure.judgement) {
        let draw = Draw {
            seed: source.seed,
            size: source.cells(&found.input).clamp(2, 1000),
            shape: source.generator().is_none().then_some(Shape::Mixed),
        };
        super::shrink::shrink(judge, trials, budget, draw, found);
    }
}
