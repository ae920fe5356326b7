//! Runs one bundled submission for as long as it takes to know whether it does as expected.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use crate::build::{Built, Program};
use crate::grade::{self, Judge, Judgement, Reason, Rules};
use crate::model::{Case, Demand, Expectation, Mark, Score, Submission, Verdict};
use crate::process::interrupt;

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
    /// The smallest case that shows best how it fails.
    pub failure: Option<(String, Judgement)>,
    pub total: Option<Score>,
    pub unmet: Option<Expectation>,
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
pub fn run_submission(
    submission: &Submission,
    judge: &mut Judge,
    rules: &Rules,
    cases: &[Case],
) -> Result<AuditResult> {
    let problem = rules.problem;
    if let Some(reason) = &submission.skipped {
        return Ok(AuditResult::Skipped(reason.clone()));
    }
    let program = match judge.solution(problem, grade::solution(problem, &submission.source)) {
        Ok(Built::Ready(program)) => program,
        Ok(Built::Failed(error)) => return Ok(AuditResult::DidNotBuild(error)),
        // One submission that a package's grader does not serve holds up no other.
        Err(error) if problem.package.is_some() && !interrupt::requested() => {
            return Ok(AuditResult::DidNotBuild(format!("{error:#}")))
        }
        Err(error) => return Err(error),
    };
    judge.progress.begin(&format!("{}: {}", problem.name(), submission.name), Some(cases.len()));
    let demands: Vec<&Demand> = submission.expectations.iter().map(|each| &each.demand).collect();
    let is_whole = submission.expectations.iter().all(|each| each.scope.is_none());
    let (mut results, scores) = match demands[..] {
        [] | [Demand::PartialScore] if problem.checking.scoring.is_some() => {
            score(judge, rules, &program, cases)
        }
        _ => {
            let settles = |judgement: &Judgement| match demands[..] {
                [Demand::Always(verdicts)] if is_whole => !verdicts.contains(&judgement.verdict()),
                [Demand::Once(verdicts)] if is_whole => verdicts.contains(&judgement.verdict()),
                [] | [Demand::PartialScore] => judgement.failed(),
                _ => false,
            };
            let judged = judge.cases(rules, &program, cases, settles).into_iter();
            let results: Results =
                judged.map(|(index, judgement)| (&cases[index], judgement)).collect();
            let scores =
                grade::scores(problem, results.iter().map(|(case, judgement)| (*case, judgement)));
            (results, scores)
        }
    };
    interrupt::check()?;

    let unmet = submission.expectations.iter().find(|each| !is_met(each, &results, &scores));
    let passes = || results.iter().filter(|(_, judgement)| !judgement.failed());
    let slowest = passes().filter_map(|(_, judgement)| Some(judgement.usage?.0.cpu)).max();
    let passed = passes().count();
    let relevant = unmet.or(submission.expectations.first());
    let failure = relevant_failure(relevant, &results).map(|index| results.swap_remove(index));
    Ok(AuditResult::Judged(Box::new(Judged {
        passed,
        slowest: slowest.unwrap_or_default(),
        failure: failure.map(|(case, judgement)| (case.name.clone(), judgement)),
        total: scores.last().cloned(),
        unmet: unmet.cloned(),
    })))
}

/// Leaves out the cases of groups that are already lost, since a partial solution may be slow on all.
fn score<'a>(
    judge: &mut Judge,
    rules: &Rules,
    program: &Program,
    cases: &'a [Case],
) -> (Results<'a>, Vec<Score>) {
    let Some(total) = &rules.problem.checking.scoring else { return Default::default() };
    let (mut results, mut marks) = (Vec::new(), HashMap::<&str, Mark>::new());
    loop {
        let open = total.open_cases(&marks);
        let left: Vec<&Case> =
            cases.iter().filter(|case| open.contains(case.name.as_str())).collect();
        let owned: Vec<Case> = left.iter().map(|&case| case.clone()).collect();
        let judged = judge.cases(rules, program, &owned, Judgement::failed);
        if judged.is_empty() {
            break;
        }
        for (index, judgement) in judged {
            let mark = judgement.mark();
            results.push((left[index], judgement));
            let Some(mark) = mark else { return (results, Vec::new()) };
            marks.insert(&left[index].name, mark);
        }
    }
    for case in cases {
        marks.entry(&case.name).or_insert(Mark { passed: false, credit: None });
    }
    (results, total.scores(&marks).unwrap_or_default())
}

fn is_met(expectation: &Expectation, results: &Results, scores: &[Score]) -> bool {
    let covered = results.iter().filter(|(case, _)| expectation.covers(&case.name));
    let mut judgements = covered.map(|(_, judgement)| judgement);
    let group = expectation.scope.as_ref().map(|scope| &scope.name);
    let named = scores.iter().find(|score| score.group.as_ref() == group);
    match (&expectation.demand, named.or(scores.last())) {
        (Demand::Always(verdicts), _) => judgements.all(|each| verdicts.contains(&each.verdict())),
        (Demand::Once(verdicts), _) => judgements.any(|each| verdicts.contains(&each.verdict())),
        // A message is kept only with a rejection, so without one there is nothing to check.
        (Demand::Message(text), _) => {
            let said = judgements.filter_map(|each| match &each.reason {
                Reason::Rejected(_, said) => Some(said.contains(text)),
                _ => None,
            });
            said.reduce(|one, other| one || other).unwrap_or(true)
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
