//! One solution's result on one problem, in a few figures. Tables and CSV are made of these rows.

use std::time::Duration;

use crate::engine::audit::{Audit, AuditResult, Audited};
use crate::engine::run::ProblemRun;
use crate::files::shown;
use crate::model::limits::Size;
use crate::model::{Score, Verdict};

pub struct Row {
    /// The file's path. It is empty for a command.
    pub solution: String,
    pub problem: String,
    /// The verdict of the first case that fails.
    pub verdict: Verdict,
    pub passed: usize,
    pub cases: usize,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// The CPU time of the slowest case, and the highest memory of any case.
    pub cpu: Option<Duration>,
    pub memory: Option<Size>,
}

impl Row {
    pub fn of(run: &ProblemRun) -> Self {
        let judgements = || run.results.iter().map(|result| &result.judgement);
        let usages = || judgements().filter_map(|judgement| Some(judgement.usage?.0));
        let failure = judgements().find(|judgement| judgement.failed());
        let placed = run.placing.as_ref().map(|placing| placing.problem.clone());
        Self {
            solution: solution(run).unwrap_or_default(),
            problem: placed.unwrap_or_else(|| run.problem.name()),
            verdict: failure.map_or(Verdict::Accepted, |judgement| judgement.verdict()),
            passed: judgements().filter(|judgement| !judgement.failed()).count(),
            cases: run.results.len() + run.left_out,
            score: run.scores.last().map(|total| total.score),
            max_score: run.scores.last().and_then(|total| total.max_score),
            cpu: usages().map(|usage| usage.cpu).max(),
            memory: usages().map(|usage| usage.memory).max(),
        }
    }

    /// `None` for a submission that was skipped.
    pub fn of_audited(audit: &Audit, audited: &Audited) -> Option<Self> {
        let judged = match &audited.result {
            AuditResult::Skipped(_) => return None,
            AuditResult::DidNotBuild(_) => None,
            AuditResult::Judged(judged) => Some(judged),
        };
        let total: Option<&Score> = judged.and_then(|judged| judged.total.as_ref());
        Some(Self {
            solution: shown(&audited.submission.source),
            problem: audit.id.clone(),
            verdict: judged.map_or(Verdict::CompileError, |judged| judged.verdict()),
            passed: judged.map_or(0, |judged| judged.passed),
            cases: audit.cases,
            score: total.map(|total| total.score),
            max_score: total.and_then(|total| total.max_score),
            cpu: judged.and_then(|judged| judged.cpu),
            memory: judged.and_then(|judged| judged.memory),
        })
    }
}

/// The path of the solution's file. A command has none.
pub fn solution(run: &ProblemRun) -> Option<String> {
    run.solution.entry.source().map(shown)
}
