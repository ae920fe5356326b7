//! The main job: judges one solution for each problem against that problem's cases.

mod notes;
pub(super) mod plan;
mod roster;
mod several;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result};

pub use self::notes::Note;
use self::plan::Plan;
pub use self::roster::{Placing, Roster, SkipReason, Skipped};
pub use super::resolve::catalog::fold;
use super::resolve::{self, Resolved};
use super::{pairs, Event, Execution, Request, RunOptions, Subject};
use crate::build::Program;
use crate::files::text::Preview;
use crate::grade::{self, Judge, Judgement, Readiness, Reason, Solution};
use crate::model::{Case, Fault, Problem, Score, Verdict};

/// What is left to say of a run after the results of its problems.
#[derive(Default)]
pub struct Run {
    /// The problems that have no solution or no case yet.
    pub not_started: Vec<String>,
    pub faults: Vec<Fault>,
    /// How many cases `--fail-fast` or a cancellation kept from being judged.
    pub left_out: usize,
    /// Those of several solutions that cannot be judged.
    pub skipped: Vec<Skipped>,
    pub interrupted: bool,
}

/// One solution's results on one problem.
pub struct ProblemRun {
    pub problem: Arc<Problem>,
    pub solution: Solution,
    /// `None` if the solution could not be run.
    pub program: Option<Program>,
    pub results: Vec<CaseResult>,
    /// The total is last. There are none unless the problem is scored and each case was judged.
    pub scores: Vec<Score>,
    /// How many of the chosen cases have no result, because of `--fail-fast` or a cancellation.
    pub left_out: usize,
    /// Set for one of several solutions, if the request names their problems.
    pub placing: Option<Placing>,
}

pub struct CaseResult {
    pub case: Case,
    pub judgement: Judgement,
    pub notes: Vec<Note>,
    /// The start of the input, for a failure that is among the smallest of its verdict.
    pub input: Option<Preview>,
}

impl CaseResult {
    fn new(case: Case, judgement: Judgement) -> Self {
        Self { case, judgement, notes: Vec::new(), input: None }
    }
}

impl ProblemRun {
    /// Adds the scores. If the problem's grader fails, the verdicts still stand.
    fn scored(mut self, judge: &mut Judge) -> (Self, Option<Error>) {
        let results = self.results.iter();
        let marks =
            results.filter_map(|each| Some((each.case.name.as_str(), each.judgement.mark()?)));
        let scores = judge.scores(&self.problem, &marks.collect());
        let error = scores.map(|scores| self.scores = scores).err();
        (self, error.filter(|_| !judge.cancel_token().is_cancelled()))
    }
}

/// Returns the files that the solutions were built from.
pub(super) fn execute(execution: &Execution, options: &RunOptions) -> Vec<PathBuf> {
    let (mut run, mut sources) = (Run::default(), BTreeSet::new());
    let result = match execution.request.target.subject.several() {
        Some(named) => several::judge_all(execution, options, named, &mut run),
        None => judge_all(execution, options, &mut run, &mut sources),
    };
    run.interrupted = execution.cancel.is_cancelled();
    run.faults.extend(result.err().filter(|_| !run.interrupted).map(Into::into));
    execution.send(Event::RunFinished(run));
    sources.into_iter().collect()
}

fn judge_all(
    execution: &Execution,
    options: &RunOptions,
    run: &mut Run,
    sources: &mut BTreeSet<PathBuf>,
) -> Result<()> {
    let Resolved { workspace, problems, faults } = resolve::resolve(execution)?;
    problems.iter().for_each(|problem| execution.send(Event::Resolved(problem)));
    run.faults = faults;
    let plans = plan::plan(execution, &workspace, &problems, options, run)?;
    run.left_out = plans.iter().map(|plan| plan.cases.len()).sum();
    let mut judge = execution.judge(&workspace);
    // Each pair builds its own programs, except for those that pairs share and a project's files.
    if plans.len() > 1 {
        let Request { target, overrides, .. } = execution.request;
        let is_one_file = target.subject != Subject::Reference;
        let has_one_checker = overrides.checker.is_some() || overrides.interactor.is_some();
        judge.prepare(plans.iter().flat_map(|Plan { pair, .. }| {
            let own = if is_one_file { pair.build_request() } else { pair.project_request() };
            own.into_iter().chain(grade::judging_helpers(&pair.problem).filter(|_| has_one_checker))
        }))?;
    }
    // With `--fail-fast`, a problem starts only when the one before it has passed.
    for plans in plans.chunks(if options.fail_fast { 1 } else { usize::MAX }) {
        let mut has_failure = false;
        let work = |judge: &mut Judge, index: usize| {
            let result = judge_pair(execution, judge, &plans[index], options, false);
            let result = result.map(|finished| finished.scored(judge));
            (result.is_ok() || !execution.cancel.is_cancelled()).then_some((&plans[index], result))
        };
        let mut deliver = |(plan, result): (&Plan, Result<(ProblemRun, Option<Error>)>)| {
            let (done, error) = match result {
                Ok((finished, scoring_error)) => {
                    let results = &finished.results;
                    let done = results.len();
                    has_failure |= results.iter().any(|each| stops_a_run(each.judgement.verdict()));
                    sources.extend(finished.program.iter().flat_map(|each| each.sources.clone()));
                    execution.send(Event::PairFinished(finished));
                    (done, scoring_error)
                }
                Err(error) => (plan.cases.len(), Some(error)),
            };
            run.left_out -= done;
            let id = plan.pair.problem.id.as_deref();
            run.faults.extend(error.map(|error| Fault::from(error).of(id)));
        };
        pairs::each(&mut judge, "judging", plans.len(), &work, &mut deliver);
        if has_failure {
            break;
        }
    }
    Ok(())
}

/// A case that cannot be judged says nothing of the solution, so the others still run.
fn stops_a_run(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::JudgeError)
}

fn judge_pair(
    execution: &Execution,
    judge: &mut Judge,
    Plan { pair, cases }: &Plan,
    options: &RunOptions,
    is_one_of_many: bool,
) -> Result<ProblemRun> {
    let problem = &pair.problem;
    let cases: Vec<Case> = cases.iter().map(|&index| problem.cases.list[index].clone()).collect();
    let readiness = execution.build(judge, pair, grade::judging_helpers(problem));
    let mut rules = judge.rules_for(pair)?;
    let finish = |program, results: Vec<CaseResult>| {
        Ok(ProblemRun {
            problem: problem.clone(),
            solution: pair.solution.clone(),
            program,
            left_out: cases.len() - results.len(),
            results,
            placing: None,
            scores: Vec::new(),
        })
    };
    let for_all = |reason: &dyn Fn() -> Reason| {
        let result =
            |case: &Case| CaseResult::new(case.clone(), Judgement::from(reason()).doubted(&rules));
        finish(None, cases.iter().map(result).collect())
    };
    let program = match readiness? {
        Readiness::Ready(program) => program,
        Readiness::DidNotBuild(error) => {
            let error: Arc<str> = error.into();
            return for_all(&|| Reason::DidNotBuild(error.clone()));
        }
        Readiness::Uncallable(message) | Readiness::MissingPackage(message) => {
            return for_all(&|| Reason::Unjudged(message.clone()));
        }
    };
    // With few solutions, it is quicker to give each case a core of its own.
    if is_one_of_many {
        rules.shared_usage = rules.pass_together(judge.pool.runner(), &program, &cases);
    }
    judge.progress.begin(problem.id.as_deref().unwrap_or("judging"), Some(cases.len()));
    let judged = execution.cases(judge, (pair, &rules, &program), &cases, &|judgement| {
        options.fail_fast && stops_a_run(judgement.verdict())
    });
    let mut results: Vec<CaseResult> = judged
        .into_iter()
        .map(|(index, judgement)| CaseResult::new(cases[index].clone(), judgement))
        .collect();
    if results.len() == cases.len() && !results.iter().any(|result| result.judgement.failed()) {
        let passed: Vec<_> =
            results.iter().map(|result| (&result.case, &result.judgement)).collect();
        if let Some((index, reason)) = rules.replay(judge.pool.runner(), &program, &passed)? {
            results[index].judgement.reason = reason;
        }
    }
    preview_inputs(&mut results);
    notes::annotate(judge, problem, &program, &mut results);
    finish(Some(program), results)
}

/// Reads the start of the few inputs that a report may show.
fn preview_inputs(results: &mut [CaseResult]) {
    const PREVIEWS_A_VERDICT: usize = 3;
    let mut failures: Vec<_> =
        results.iter_mut().filter(|result| result.judgement.failed()).collect();
    failures.sort_by_cached_key(|result| (result.judgement.verdict(), result.case.input_size()));
    for alike in
        failures.chunk_by_mut(|one, other| one.judgement.verdict() == other.judgement.verdict())
    {
        for CaseResult { case, input, .. } in
            alike.iter_mut().take(PREVIEWS_A_VERDICT).map(|result| &mut **result)
        {
            *input =
                File::open(&case.input).and_then(|file| Preview::new(file, case.input_size())).ok();
        }
    }
}
