//! Runs one bundled submission for as long as it takes to know whether it does as expected.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::build::Program;
use crate::engine::Execution;
use crate::grade::{Judge, Judgement, Pair, Reason, Rules};
use crate::model::limits::{Limits, Size};
use crate::model::{Case, Demand, Expectation, Mark, Score, Submission, Verdict};

pub struct Audited {
    pub submission: Submission,
    pub result: AuditResult,
}

pub enum AuditResult {
    Skipped(String),
    DidNotBuild(String),
    Judged(Box<Judged>),
}

pub struct Judged {
    /// How many cases it passed, taking at most this long.
    pub passed: usize,
    pub slowest: Duration,
    /// The most CPU time and memory that it used on any case.
    pub cpu: Option<Duration>,
    pub memory: Option<Size>,
    /// Its longest time on the cases where it bounds the time limit.
    pub timed: Option<Duration>,
    /// The smallest case that shows best how it fails.
    pub failure: Option<(String, Judgement)>,
    pub total: Option<Score>,
    pub unmet: Option<Expectation>,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |(_, judgement)| judgement.verdict())
    }
}

impl Audited {
    pub fn is_as_it_should_be(&self) -> bool {
        match &self.result {
            AuditResult::Skipped(_) => true,
            AuditResult::DidNotBuild(_) => self.submission.expectations.is_empty(),
            AuditResult::Judged(judged) => judged.unmet.is_none(),
        }
    }
}

type Results<'a> = Vec<(&'a Case, Judgement)>;

/// `cases` are in order of size.
pub(super) fn run_submission(
    execution: &Execution,
    judge: &mut Judge,
    submission: &Submission,
    pair: &Pair,
    limits: Limits,
    cases: &[Case],
) -> Result<AuditResult> {
    let problem = &pair.problem;
    if let Some(reason) = &submission.skipped {
        return Ok(AuditResult::Skipped(reason.clone()));
    }
    let program = match execution.build(judge, pair, []).and_then(|readiness| readiness.built()) {
        Ok(Ok(program)) => program,
        Ok(Err(error)) => return Ok(AuditResult::DidNotBuild(error)),
        // One submission that a package's grader does not serve holds up no other.
        Err(error) if problem.is_published() && !execution.cancel.is_cancelled() => {
            return Ok(AuditResult::DidNotBuild(format!("{error:#}")))
        }
        Err(error) => return Err(error),
    };
    judge.progress.begin(&format!("{}: {}", problem.name(), submission.name), Some(cases.len()));
    let rules = Rules { limits, ..judge.rules_for(pair)? };
    let (mut results, scores) =
        judge_open_cases(execution, submission, judge, (pair, &rules, &program), cases)
            .with_context(|| format!("cannot score {}", submission.name))?;
    execution.cancel.check()?;

    let has_validator = problem.checking.judging.comparison().is_none();
    let unmet =
        submission.expectations.iter().find(|each| !is_met(each, &results, &scores, has_validator));
    let passes = || results.iter().filter(|(_, judgement)| !judgement.failed());
    let slowest = passes().filter_map(|(_, judgement)| Some(judgement.usage?.0.cpu)).max();
    let passed = passes().count();
    let timed = results.iter().filter(|(case, _)| submission.is_timed_on(&case.name));
    let timed = timed.filter_map(|(_, judgement)| Some(judgement.usage?.0.cpu)).max();
    let usages = || results.iter().filter_map(|(_, judgement)| Some(judgement.usage?.0));
    let (cpu, memory) =
        (usages().map(|usage| usage.cpu).max(), usages().map(|usage| usage.memory).max());
    let relevant = unmet.or(submission.expectations.first());
    let failure = relevant_failure(relevant, &results).map(|index| results.swap_remove(index));
    Ok(AuditResult::Judged(Box::new(Judged {
        passed,
        slowest: slowest.unwrap_or_default(),
        cpu,
        memory,
        timed,
        failure: failure.map(|(case, judgement)| (case.name.clone(), judgement)),
        total: scores.last().cloned(),
        unmet: unmet.cloned(),
    })))
}

/// Judges only the cases that can still decide an expectation or change the score, because a wrong
/// submission may be slow on all the others.
fn judge_open_cases<'a>(
    execution: &Execution,
    submission: &Submission,
    judge: &mut Judge,
    (pair, rules, program): (&Pair, &Rules, &Program),
    cases: &'a [Case],
) -> Result<(Results<'a>, Vec<Score>)> {
    let is_of_score =
        |each: &Expectation| matches!(each.demand, Demand::Score(..) | Demand::PartialScore);
    let wants_score =
        submission.expectations.is_empty() || submission.expectations.iter().any(is_of_score);
    let total = rules.problem.checking.scoring.as_ref().filter(|_| wants_score);
    let mut undecided: Vec<&Expectation> =
        submission.expectations.iter().filter(|each| !is_of_score(each)).collect();
    let (mut results, mut marks) = (Results::new(), HashMap::<&str, Mark>::new());
    let mut done = HashSet::new();
    loop {
        let open = total.map(|total| total.open_cases(&marks));
        let has_failed = marks.values().any(|mark| !mark.passed()) || marks.len() < done.len();
        let is_open = |case: &&Case| {
            let name = case.name.as_str();
            let counts =
                open.as_ref().map_or(wants_score && !has_failed, |open| open.contains(name));
            !done.contains(name) && (counts || undecided.iter().any(|each| each.covers(name)))
        };
        let left: Vec<&Case> = cases.iter().filter(is_open).collect();
        let owned: Vec<Case> = left.iter().map(|&case| case.clone()).collect();
        let judged = execution.cases(judge, (pair, rules, program), &owned, &|judgement| {
            (wants_score && judgement.failed())
                || undecided.iter().any(|each| decides(&each.demand, judgement))
        });
        if judged.is_empty() {
            break;
        }
        for (index, judgement) in judged {
            let name = left[index].name.as_str();
            undecided.retain(|each| !(each.covers(name) && decides(&each.demand, &judgement)));
            marks.extend(judgement.mark().map(|mark| (name, mark)));
            done.insert(name);
            results.push((left[index], judgement));
        }
    }
    if total.is_some() {
        let skipped =
            cases.iter().map(|case| case.name.as_str()).filter(|name| !done.contains(name));
        marks.extend(
            skipped.map(|name| (name, Mark { verdict: Verdict::WrongAnswer, credit: None })),
        );
    }
    let scores = judge.scores(rules.problem, &marks)?;
    Ok((results, scores))
}

/// Whether one case with this judgement shows that the demand is met, or that it is broken.
fn decides(demand: &Demand, judgement: &Judgement) -> bool {
    match (demand, &judgement.reason) {
        (Demand::Always(verdicts), _) => !verdicts.contains(&judgement.verdict()),
        (Demand::Once(verdicts), _) => verdicts.contains(&judgement.verdict()),
        (Demand::Message(text), Reason::Rejected(_, said) | Reason::Approved(_, said)) => {
            said.contains(text)
        }
        _ => false,
    }
}

fn is_met(
    expectation: &Expectation,
    results: &Results,
    scores: &[Score],
    has_validator: bool,
) -> bool {
    let covered = results.iter().filter(|(case, _)| expectation.covers(&case.name));
    let mut judgements = covered.map(|(_, judgement)| judgement);
    let group = expectation.scope.as_ref().map(|scope| &scope.name);
    let named = scores.iter().find(|score| score.group.as_ref() == group);
    match (&expectation.demand, named.or(scores.last())) {
        (demand @ Demand::Always(_), _) => !judgements.any(|each| decides(demand, each)),
        // The default validator's messages differ between judges, so they cannot be checked.
        (Demand::Message(_), _) if !has_validator => true,
        (demand @ (Demand::Once(_) | Demand::Message(_)), _) => {
            judgements.any(|each| decides(demand, each))
        }
        (Demand::Score(least, most), score) => {
            score.is_some_and(|score| !score.is_below(*least) && !score.is_above(*most))
        }
        (Demand::PartialScore, Some(score)) => {
            score.is_above(0.0) && (score.falls_short() || score.max_score.is_none())
        }
        (Demand::PartialScore, None) => {
            judgements.any(|each| each.failed() && each.verdict() != Verdict::JudgeError)
        }
    }
}

/// The failure that bears on the expectation, or else the first.
fn relevant_failure(expectation: Option<&Expectation>, results: &Results) -> Option<usize> {
    let bears = |(case, judgement): &(&Case, Judgement)| {
        expectation.is_some_and(|expectation| {
            expectation.covers(&case.name)
                && match &expectation.demand {
                    Demand::Always(verdicts) => !verdicts.contains(&judgement.verdict()),
                    Demand::Once(verdicts) => {
                        judgement.failed() && verdicts.contains(&judgement.verdict())
                    }
                    _ => judgement.verdict() == Verdict::JudgeError,
                }
        })
    };
    results
        .iter()
        .position(bears)
        .or_else(|| results.iter().position(|(_, judgement)| judgement.failed()))
}
