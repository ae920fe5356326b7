//! Turns problems, cases and results into the JSON that the page shows.

use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;
use serde_json::{json, Value};

use super::scope::Scope;
use crate::engine::edit::{cases, LARGEST_EDITED};
use crate::engine::inspect::Described;
use crate::engine::run::{CaseResult, ProblemRun};
use crate::files;
use crate::grade::check::Excerpt;
use crate::grade::{Judgement, Reason};
use crate::interface::{canonical, Interface};
use crate::language::source_line;
use crate::model::{Case, Comparison, Problem};
use crate::process::Tail;
use crate::report::{panel, words};

/// How many lines of the source are shown on each side of a fault.
const CONTEXT: usize = 3;

pub fn problem(scope: &Scope, Described { problem, source, remarks }: &Described) -> Value {
    let limits = problem.running.limits;
    json!({
        "id": problem.id,
        "title": problem.title,
        "url": problem.url,
        "site": problem.site.map(|site| site.name),
        "limits": [words::time(limits.cpu), words::size(limits.memory)],
        "source": source.as_ref().map(|source| scope.name(source)),
        "folder": problem.folder.as_ref().map(|folder| scope.name(folder)),
        "isInteractive": problem.checking.judging.is_interactive(),
        "canDraw": problem.kit.explain.is_some() || problem.kit.picture.is_some(),
        "preface": panel::preface(problem, remarks, scope.base.overrides.final_limits()),
        "warnings": problem.warnings,
        "cases": Value::from_iter(problem.cases.list.iter().map(|case| case.name.as_str())),
    })
}

/// A line of the list of cases.
pub fn row(scope: &Scope, case: &Case, judgement: &Judgement) -> Value {
    // The summary of a failure quotes the expected output.
    let is_told = !judgement.failed() || scope.ensure_case_visible(case).is_ok();
    json!({
        "name": case.name,
        "verdict": judgement.verdict().code(),
        "summary": if is_told { panel::summary(judgement) } else { String::new() },
        "usage": usage(judgement),
    })
}

/// The time and the memory, each as its text, its limit's text and its share of the limit.
fn usage(judgement: &Judgement) -> Value {
    let Some((used, limits)) = judgement.usage else { return Value::Null };
    json!([
        [words::time(used.cpu), words::time(limits.cpu), used.cpu.div_duration_f64(limits.cpu)],
        [
            words::size(used.memory),
            words::size(limits.memory),
            used.memory.mib() / limits.memory.mib()
        ],
    ])
}

/// The end of a round. Its failures are sent again, since the last checks can change a verdict.
pub fn run(scope: &Scope, run: &ProblemRun) -> Value {
    let failures = run.results.iter().filter(|result| result.judgement.failed());
    json!({
        "failures": Value::from_iter(failures.map(|each| row(scope, &each.case, &each.judgement))),
        "score": panel::score(run),
        "notes": panel::notes(run),
    })
}

/// The start of a text, and the size of the whole.
pub fn text(mut source: impl Read, size: u64) -> io::Result<Value> {
    let head = files::head(&mut source, LARGEST_EDITED + 1)?;
    Ok(start_of(&head, size, LARGEST_EDITED as usize + 1))
}

/// `head` is the whole text unless it has `most` bytes.
fn start_of(head: &[u8], size: u64, most: usize) -> Value {
    let head = &head[..head.len().min(most)];
    json!({
        "text": String::from_utf8_lossy(head),
        "size": if head.len() < most { head.len() as u64 } else { size },
        "isWhole": head.len() < most,
        "isUtf8": str::from_utf8(head).is_ok(),
    })
}

pub fn bytes(all: &[u8]) -> Value {
    start_of(all, all.len() as u64, LARGEST_EDITED as usize + 1)
}

fn file(path: &Path) -> Result<Value> {
    let file = files::open(path)?;
    Ok(text(&file, file.metadata()?.len())?)
}

pub fn tail(tail: &Tail) -> Value {
    json!({ "text": String::from_utf8_lossy(&tail.bytes), "dropped": tail.dropped })
}

pub fn case(scope: &Scope, problem: &Problem, case: &Case) -> Result<Value> {
    let (version, input) = (cases::version(case), file(&case.input)?);
    Ok(json!({
        "name": case.name,
        "path": (!cases::is_copy(&case.input)).then(|| scope.name(&case.input)),
        "version": version,
        "readOnly": cases::ensure_editable(problem, case).err().map(|reason| reason.to_string()),
        "call": call(problem, &input),
        "input": input,
        "expected": case.expected.as_deref().map(file).transpose()?,
    }))
}

/// The arguments of a function's case, each with its name and type, for the page to draw.
pub fn call(problem: &Problem, input: &Value) -> Option<Value> {
    let interface = problem.running.interface.as_ref().filter(|_| input["isWhole"] == true)?;
    let Interface::Function(function) = interface else { return None };
    let values = canonical(interface.calls(input["text"].as_str()?.as_bytes()).ok()?.first()?);
    let arguments = function.parameters.iter().zip(values.lines()).map(|(parameter, value)| {
        json!({ "name": parameter.name, "type": parameter.kind.to_string(), "json": value })
    });
    Some(
        json!({ "arguments": Value::from_iter(arguments), "returns": function.returns.to_string() }),
    )
}

pub fn result(scope: &Scope, described: &Described, result: &CaseResult) -> Value {
    let mut view = judgement(scope, described, &result.judgement);
    view["notes"] = result.notes.iter().map(words::note).collect();
    view
}

pub fn judgement(scope: &Scope, described: &Described, judgement: &Judgement) -> Value {
    let reason = words::reason(judgement);
    let difference = match &judgement.reason {
        Reason::Differs(found) => json!({
            "expected": excerpt(&found.expected),
            "actual": excerpt(&found.actual),
            "isExact": found.comparison == Comparison::Exact,
        }),
        _ => Value::Null,
    };
    let message = match &judgement.reason {
        Reason::DidNotBuild(error) => Some(error.to_string()),
        _ => judgement.failed().then(|| judgement.stderr.text()),
    };
    let source = described.source.as_deref().filter(|source| scope.ensure_visible(source).is_ok());
    let output = judgement.output.as_ref();
    json!({
        "verdict": judgement.verdict().code(),
        "reason": reason,
        "didNotBuild": matches!(judgement.reason, Reason::DidNotBuild(_)),
        "isDialogue": described.problem.checking.judging.is_interactive(),
        "usage": usage(judgement),
        "difference": difference,
        "output": output.map(|output| start_of(&output.head, output.size, files::text::PREVIEWED)),
        "stderr": tail(&judgement.stderr),
        "source": source.zip(message).and_then(|(source, message)| blamed(scope, source, &message)),
    })
}

fn excerpt(excerpt: &Excerpt) -> Value {
    let lines = excerpt.lines.iter().map(|line| {
        let parts = line.bytes.split_at(line.place.min(line.bytes.len()));
        json!({
            "number": line.number,
            "before": String::from_utf8_lossy(parts.0),
            "after": String::from_utf8_lossy(parts.1),
            "cuts": [line.cut_before, line.cut_after],
        })
    });
    json!({
        "lines": Value::from_iter(lines),
        "line": excerpt.line,
        "column": excerpt.column,
        "total": excerpt.total_lines,
    })
}

/// The lines of the solution around the one that the message points to.
fn blamed(scope: &Scope, source: &Path, message: &str) -> Option<Value> {
    let line = source_line::blamed(message, source.file_name()?.to_str()?)?;
    let (text, first) = (files::read_text(source).ok()?, line.saturating_sub(CONTEXT).max(1));
    let lines: Vec<&str> = text.lines().skip(first - 1).take(line - first + CONTEXT + 1).collect();
    let view = json!({ "file": scope.name(source), "line": line, "first": first, "lines": lines });
    (first + lines.len() > line).then_some(view)
}
