//! The main job: judges one solution for each problem against that problem's cases.

mod notes;
mod plan;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

pub use self::notes::Note;
use crate::build::{BuildRequest, Built, MissingPackage, Program, Style};
use crate::files::text::Preview;
use crate::grade::{self, Judge, Judgement, Reason};
use crate::model::{Case, Fault, Problem, Score, Verdict};
use crate::process::interrupt;

pub enum Solution {
    Reference,
    Source(PathBuf),
    Command(Box<Program>),
}

pub struct RunOptions {
    pub solution: Solution,
    /// `--case`.
    pub patterns: Vec<String>,
    /// The problems were asked for by name, so one that is not started is a fault.
    pub named: bool,
    /// The cases are not under `testdata/`, so stray expected files are no fault.
    pub loose: bool,
    pub fail_fast: bool,
    pub sanitize: bool,
    pub debug: bool,
    /// `--style`.
    pub style: Option<Style>,
}

#[derive(Default)]
pub struct Run {
    pub problems: Vec<ProblemRun>,
    pub not_started: Vec<String>,
    pub faults: Vec<Fault>,
    /// Cases that `--fail-fast` or an interruption kept from being judged.
    pub left_out: usize,
    pub interrupted: bool,
}

pub struct ProblemRun {
    pub problem: Problem,
    /// `None` if it did not build.
    pub program: Option<Program>,
    pub results: Vec<CaseResult>,
    /// The total is last. There are none unless the problem is scored and each case was judged.
    pub scores: Vec<Score>,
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

impl Run {
    pub fn falls_short(&self) -> bool {
        self.problems.iter().any(|problem| problem.scores.last().is_some_and(Score::falls_short))
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> + '_ {
        self.problems
            .iter()
            .flat_map(|problem| &problem.results)
            .map(|result| result.judgement.verdict())
    }
}

/// Adds to `faults`, which holds what is already known to be wrong with the workspace.
pub fn run(
    judge: &mut Judge,
    problems: Vec<Problem>,
    faults: Vec<Fault>,
    options: &RunOptions,
) -> Run {
    let mut run = Run { faults, ..Run::default() };
    let plans = plan::plan(problems, options, &mut run);
    let requests = plans.iter().flat_map(|(problem, _)| {
        options
            .source(problem)
            .map(|source| options.request(problem, source))
            .into_iter()
            .chain(grade::judging_helpers(problem))
    });
    // This fails only when the judge is interrupted, which the loop notices.
    let _ = judge.prepare(requests);
    for (problem, cases) in plans {
        let count = cases.len();
        run.left_out += count;
        if interrupt::requested() || (options.fail_fast && run.verdicts().any(stops_a_run)) {
            continue;
        }
        match judge_problem(judge, &problem, cases, options) {
            Ok((program, results)) => {
                run.left_out -= results.len();
                let marks = results
                    .iter()
                    .filter_map(|each| Some((each.case.name.as_str(), each.judgement.mark()?)));
                let scores = judge.scores(&problem, &marks.collect()).unwrap_or_else(|error| {
                    run.faults.push(Fault::from(error).of(problem.id.as_deref()));
                    Vec::new()
                });
                run.problems.push(ProblemRun { problem, program, results, scores });
            }
            Err(_) if interrupt::requested() => {}
            Err(error) => {
                run.left_out -= count;
                run.faults.push(Fault::from(error).of(problem.id.as_deref()));
            }
        }
    }
    run.interrupted = interrupt::requested();
    run
}

/// A case that cannot be judged says nothing of the solution, so the others still run.
fn stops_a_run(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::JudgeError)
}

impl RunOptions {
    pub fn build(&self, judge: &mut Judge, problem: &Problem) -> Result<Built> {
        match &self.solution {
            Solution::Command(program) => {
                Ok(Built::Ready((**program).clone().for_problem(problem)))
            }
            Solution::Source(source) => judge.solution(problem, self.request(problem, source)),
            Solution::Reference => {
                judge.solution(problem, self.request(problem, problem.reference()?))
            }
        }
    }

    fn source<'a>(&'a self, problem: &'a Problem) -> Option<&'a Path> {
        match &self.solution {
            Solution::Reference => problem.kit.solution.as_deref(),
            Solution::Source(source) => Some(source),
            Solution::Command(_) => None,
        }
    }

    fn request<'a>(&self, problem: &'a Problem, source: &'a Path) -> BuildRequest<'a> {
        BuildRequest {
            sanitize: self.sanitize || self.debug,
            debug: self.debug,
            style: self.style,
            ..grade::solution(problem, source)
        }
    }
}

fn judge_problem(
    judge: &mut Judge,
    problem: &Problem,
    cases: Vec<Case>,
    options: &RunOptions,
) -> Result<(Option<Program>, Vec<CaseResult>)> {
    let rules = judge.rules(problem)?;
    let built = options.build(judge, problem);
    let for_all = |reason: &dyn Fn() -> Reason| {
        let result =
            |case: &Case| CaseResult::new(case.clone(), Judgement::from(reason()).doubted(problem));
        Ok((None, cases.iter().map(result).collect()))
    };
    let program = match built {
        Ok(Built::Ready(program)) => program,
        Ok(Built::Failed(error)) => {
            let error: Arc<str> = error.into();
            return for_all(&|| Reason::DidNotBuild(error.clone()));
        }
        Err(error) => {
            let MissingPackage(advice) = error.downcast()?;
            return for_all(&|| Reason::Unjudged(advice.clone()));
        }
    };
    judge.progress.begin(problem.id.as_deref().unwrap_or("judging"), Some(cases.len()));
    let judged = judge.cases(&rules, &program, &cases, |judgement| {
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
    Ok((Some(program), results))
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
