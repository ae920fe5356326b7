//! The JSON documents. Scripts rely on these keys: add to them, and never change one.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use serde_json::Number;

use super::row::{self, Row};
use super::{audit, score, words};
use crate::build::Style;
use crate::constraints::Constraints;
use crate::engine::audit::{Audit, AuditResult};
use crate::engine::reading::Reading;
use crate::engine::run::{CaseResult, ProblemRun, Run};
use crate::engine::stress::{Finding, Shrinking, Stress};
use crate::files;
use crate::grade::Reason;
use crate::model::{Doubt, Fault, Score};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct CaseRow<'a> {
    solution: Option<&'a str>,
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
    solution: Option<&'a str>,
    problem: Option<&'a str>,
    /// `None` is the total.
    group: Option<String>,
    score: Number,
    max_score: Option<Number>,
}

#[derive(Serialize)]
struct SkippedRow {
    solution: String,
    reason: String,
}

#[derive(Serialize)]
struct SubmissionRow<'a> {
    solution: &'a str,
    problem: &'a str,
    verdict: &'static str,
    as_expected: bool,
    passed: usize,
    cases: usize,
    score: Option<Number>,
    max_score: Option<Number>,
    cpu_ms: Option<f64>,
    memory_kib: Option<u64>,
    /// The case that shows best how it fails.
    case: Option<&'a str>,
    message: Option<String>,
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
    conclusive: bool,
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
    certain: bool,
}

#[derive(Serialize)]
struct ReadingDocument<'a> {
    version: u32,
    site: Option<&'static str>,
    examples: Vec<ExampleRow<'a>>,
    doubt: Option<&'static str>,
    constraints: Option<&'a str>,
    unchecked: Vec<&'a str>,
    can_generate: bool,
}

#[derive(Serialize)]
struct ExampleRow<'a> {
    input: &'a str,
    output: &'a str,
}

/// The rows of a run's document. They are kept as text, so that no result has to be.
#[derive(Default)]
pub struct RunRows {
    cases: String,
    scores: String,
}

impl RunRows {
    /// Among several solutions, a problem that has no id is given by its name.
    pub fn add(&mut self, problem: &ProblemRun, is_one_of_several: bool) {
        let solution = row::solution(problem);
        let name = is_one_of_several.then(|| Row::of(problem).problem);
        let names = (solution.as_deref(), name.as_deref().or(problem.problem.id.as_deref()));
        for result in &problem.results {
            append(&mut self.cases, &case_row(names, problem, result));
        }
        score_rows(names, problem).iter().for_each(|row| append(&mut self.scores, row));
    }

    /// The paths of errors are given from `root`, where they are below it.
    pub fn document(self, run: &Run, root: &Path) -> Vec<u8> {
        let mut skipped = String::new();
        for file in &run.skipped {
            let row = SkippedRow {
                solution: files::shown(&file.solution),
                reason: file.reason.to_string(),
            };
            append(&mut skipped, &row);
        }
        let rest = format!("\"scores\":[{}],\"skipped\":[{skipped}]", self.scores);
        let is_complete = run.left_out == 0 && !run.interrupted;
        enclose(is_complete, ("cases", self.cases), &rest, &error_rows(&run.faults, root))
    }
}

/// The rows of an audit's document.
#[derive(Default)]
pub struct AuditRows {
    submissions: String,
    skipped: String,
}

impl AuditRows {
    pub fn add(&mut self, problem: &Audit) {
        for audited in &problem.programs {
            let failure = match &audited.result {
                AuditResult::Skipped(reason) => {
                    let solution = files::shown(&audited.submission.source);
                    append(&mut self.skipped, &SkippedRow { solution, reason: reason.clone() });
                    None
                }
                AuditResult::DidNotBuild(_) => None,
                AuditResult::Judged(judged) => judged.failure.as_ref(),
            };
            let Some(row) = Row::of_audited(problem, audited) else { continue };
            let row = SubmissionRow {
                solution: &row.solution,
                problem: &row.problem,
                verdict: row.verdict.code(),
                as_expected: audited.is_as_it_should_be(),
                passed: row.passed,
                cases: row.cases,
                score: row.score.map(number),
                max_score: row.max_score.map(number),
                cpu_ms: row.cpu.map(milliseconds),
                memory_kib: row.memory.map(|memory| memory.kib()),
                case: failure.map(|(case, _)| case.as_str()),
                message: audit::complaint(audited),
            };
            append(&mut self.submissions, &row);
        }
    }

    pub fn document(self, is_complete: bool, faults: &[Fault], root: &Path) -> Vec<u8> {
        let rest = format!("\"skipped\":[{}]", self.skipped);
        enclose(is_complete, ("submissions", self.submissions), &rest, &error_rows(faults, root))
    }
}

/// Builds the document around its largest array, which is not copied.
fn enclose(
    is_complete: bool,
    (key, mut rows): (&str, String),
    rest: &str,
    errors: &[ErrorRow],
) -> Vec<u8> {
    let errors = serde_json::to_string(errors).unwrap_or_default();
    rows.insert_str(0, &format!("{{\"version\":{VERSION},\"complete\":{is_complete},\"{key}\":["));
    rows += &format!("],{rest},\"errors\":{errors}}}\n");
    rows.into_bytes()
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
    let mut report = StressDocument {
        version: VERSION,
        runs: counts.runs,
        distinct: counts.distinct,
        conclusive: faults.is_empty() && stress.is_some_and(Stress::is_conclusive),
        unchecked: unchecked(constraints),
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
                certain: found.is_certain(),
            })
        }
        Some(Finding::DidNotBuild(error)) => report.compile_error = Some(error),
        Some(Finding::Broken(what, _, judgement)) => {
            let message = format!("{what}: {}", words::reason(judgement));
            report.errors.push(ErrorRow { problem: None, path: None, message });
        }
        Some(Finding::Nothing) | None => {}
    }
    document(&report)
}

pub fn reading(reading: &Reading) -> Vec<u8> {
    let Reading { problem, examples, constraints, generated } = reading;
    document(&ReadingDocument {
        version: VERSION,
        site: problem.site.map(|site| site.name),
        examples: examples.iter().map(|[input, output]| ExampleRow { input, output }).collect(),
        doubt: problem.checking.doubt.map(Doubt::name),
        constraints: problem.constraints.as_deref(),
        unchecked: unchecked(constraints.as_ref()),
        can_generate: generated.is_ok(),
    })
}

fn unchecked(constraints: Option<&Constraints>) -> Vec<&str> {
    let lines = constraints.map(Constraints::unchecked).unwrap_or_default();
    lines.into_iter().map(|line| line.text.as_str()).collect()
}

fn document(content: &impl Serialize) -> Vec<u8> {
    // Plain structs of strings and numbers always serialize.
    let mut bytes = serde_json::to_vec(content).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// The values of the keys `solution` and `problem`.
type Names<'a> = (Option<&'a str>, Option<&'a str>);

fn case_row<'a>(names: Names<'a>, problem: &'a ProblemRun, result: &'a CaseResult) -> CaseRow<'a> {
    let usage = result.judgement.usage.map(|(usage, _)| usage);
    let mut remarks = vec![words::reason(&result.judgement)];
    if matches!(result.judgement.reason, Reason::NoExpectedOutput(_)) {
        remarks.push(format!(
            "save the right answer as {}",
            files::shown(&result.case.expected_path())
        ));
    }
    remarks.extend(result.notes.iter().map(words::note));
    let (solution, name) = names;
    CaseRow {
        solution,
        problem: name,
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

fn score_rows<'a>((solution, name): Names<'a>, problem: &ProblemRun) -> Vec<ScoreRow<'a>> {
    let row = |score: Score| ScoreRow {
        solution,
        problem: name,
        group: score.group,
        score: number(score.score),
        max_score: score.max_score.map(number),
    };
    problem.scores.iter().cloned().map(row).collect()
}

fn error_rows<'a>(faults: &'a [Fault], root: &Path) -> Vec<ErrorRow<'a>> {
    let row = |fault: &'a Fault| ErrorRow {
        problem: fault.problem.as_deref(),
        path: (fault.path.as_deref().map(files::as_named)).map(|path| {
            match path.strip_prefix(root) {
                Ok(below) => files::with_slashes(below.display().to_string()),
                Err(_) => path.display().to_string(),
            }
        }),
        message: fault.message.clone(),
    };
    faults.iter().map(row).collect()
}
