//! The JSON documents. Scripts rely on these keys: add to them, and never change one.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use serde_json::Number;

use super::{score, words};
use crate::build::Style;
use crate::constraints::Constraints;
use crate::engine::run::{CaseResult, ProblemRun, Run};
use crate::engine::stress::{Finding, Shrinking, Stress};
use crate::files;
use crate::grade::Reason;
use crate::model::{Fault, Score};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct CaseRow<'a> {
    problem: Option<&'a str>,
    case: &'a str,
    verdict: &'static str,
    cpu_ms: Option<f64>,
    wall_ms: Option<f64>,
    memory_kib: Option<u64>,
    message: Option<String>,
    ran_as: Option<&'static str>,
    stderr: Option<String>,
    /// The checker's number.
    score: Option<Number>,
}

#[derive(Serialize)]
struct ScoreRow<'a> {
    problem: Option<&'a str>,
    /// `None` is the total.
    group: Option<String>,
    score: Number,
    max_score: Option<Number>,
}

#[derive(Serialize)]
struct ErrorRow<'a> {
    problem: Option<&'a str>,
    path: Option<String>,
    message: String,
}

#[derive(Serialize)]
struct StressDocument<'a> {
    version: u32,
    runs: u64,
    distinct: u64,
    unchecked: Vec<&'a str>,
    counterexample: Option<CounterexampleRow>,
    compile_error: Option<&'a str>,
    errors: Vec<ErrorRow<'a>>,
}

#[derive(Serialize)]
struct CounterexampleRow {
    input: String,
    expected: Option<String>,
    actual: String,
    verdict: &'static str,
    shrunk: bool,
}

/// The rows of a run's document. They are kept as text, so that no result has to be.
#[derive(Default)]
pub struct RunRows {
    cases: String,
    scores: String,
}

impl RunRows {
    pub fn add(&mut self, problem: &ProblemRun) {
        problem
            .results
            .iter()
            .for_each(|result| append(&mut self.cases, &case_row(problem, result)));
        score_rows(problem).iter().for_each(|row| append(&mut self.scores, row));
    }

    /// Paths are given from `root`, where they are below it.
    pub fn document(self, run: &Run, root: &Path) -> Vec<u8> {
        let Self { cases, scores } = self;
        let (complete, mut errors) = (run.left_out == 0 && !run.interrupted, String::new());
        error_rows(&run.faults, root).iter().for_each(|row| append(&mut errors, row));
        format!(
            "{{\"version\":{VERSION},\"complete\":{complete},\"cases\":[{cases}],\"scores\":[{scores}],\"errors\":[{errors}]}}\n"
        )
        .into_bytes()
    }
}

/// Adds a row to the elements of a JSON array.
fn append(elements: &mut String, row: &impl Serialize) {
    if !elements.is_empty() {
        elements.push(',');
    }
    *elements += &serde_json::to_string(row).unwrap_or_default();
}

pub fn stress(stress: Option<&Stress>, faults: &[Fault], root: &Path) -> Vec<u8> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let counts = stress.map(|stress| stress.counts).unwrap_or_default();
    let constraints = stress.and_then(|stress| stress.constraints.as_ref());
    let unchecked = constraints.map(Constraints::unchecked).unwrap_or_default();
    let mut report = StressDocument {
        version: VERSION,
        runs: counts.runs,
        distinct: counts.distinct,
        unchecked: unchecked.into_iter().map(|line| line.text.as_str()).collect(),
        counterexample: None,
        compile_error: None,
        errors: error_rows(faults, root),
    };
    match stress.map(|stress| &stress.finding) {
        Some(Finding::Counterexample(found)) => {
            report.counterexample = Some(CounterexampleRow {
                input: text(&found.input),
                expected: found.failure.expected.as_deref().map(text),
                actual: text(&found.failure.actual),
                verdict: found.failure.judgement.verdict().code(),
                shrunk: found.shrinking != Shrinking::CutShort,
            })
        }
        Some(Finding::DidNotBuild(error)) => report.compile_error = Some(error),
        Some(Finding::Broken(who, _, judgement)) => {
            let message = format!("{who} failed: {}", words::reason(judgement));
            report.errors.push(ErrorRow { problem: None, path: None, message });
        }
        Some(Finding::Nothing) | None => {}
    }
    document(&report)
}

fn document(content: &impl Serialize) -> Vec<u8> {
    // Plain structs of strings and numbers always serialize.
    let mut bytes = serde_json::to_vec(content).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}

fn case_row<'a>(problem: &'a ProblemRun, result: &'a CaseResult) -> CaseRow<'a> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let usage = result.judgement.usage.map(|(usage, _)| usage);
    let mut remarks = vec![words::reason(&result.judgement)];
    if matches!(result.judgement.reason, Reason::NoExpectedOutput(_)) {
        remarks.push(format!(
            "save the right answer as {}",
            files::shown(&result.case.expected_path())
        ));
    }
    remarks.extend(result.notes.iter().map(words::note));
    CaseRow {
        problem: problem.problem.id.as_deref(),
        case: &result.case.name,
        verdict: result.judgement.verdict().code(),
        cpu_ms: usage.map(|usage| milliseconds(usage.cpu)),
        wall_ms: usage.map(|usage| milliseconds(usage.wall)),
        memory_kib: usage.map(|usage| usage.memory.kib()),
        message: Some(remarks.join("; ")).filter(|message| !message.is_empty()),
        stderr: Some(&result.judgement.stderr.bytes)
            .filter(|end| !end.is_empty())
            .map(|end| String::from_utf8_lossy(end).into_owned()),
        score: result
            .judgement
            .score(problem.problem.settings_of(&result.case.input).points)
            .map(number),
        ran_as: problem.program.as_ref().map(|program| match program.style() {
            Style::Stdin => "stdin",
            Style::Function => "function",
        }),
    }
}

/// Whole points are written without a fraction.
fn number(points: f64) -> Number {
    score::rounded(points).to_string().parse().unwrap_or(0.into())
}

fn score_rows(problem: &ProblemRun) -> Vec<ScoreRow<'_>> {
    let row = |score: Score| ScoreRow {
        problem: problem.problem.id.as_deref(),
        group: score.group,
        score: number(score.score),
        max_score: score.max_score.map(number),
    };
    problem.scores.iter().cloned().map(row).collect()
}

fn error_rows<'a>(faults: &'a [Fault], root: &Path) -> Vec<ErrorRow<'a>> {
    let row = |fault: &'a Fault| ErrorRow {
        problem: fault.problem.as_deref(),
        path: (fault.path.as_deref().map(files::as_named))
            .map(|path| path.strip_prefix(root).unwrap_or(&path).display().to_string()),
        message: fault.message.clone(),
    };
    faults.iter().map(row).collect()
}
