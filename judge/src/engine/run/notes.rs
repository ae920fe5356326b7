//! What may explain a failure. A note that cannot be made is left out, and changes no verdict.

use std::path::{Path, PathBuf};

use super::{stops_a_run, CaseResult};
use crate::build::{Program, Style};
use crate::files::{self, text};
use crate::grade::{Judge, Reason};
use crate::model::limits::{Limit, Size};
use crate::model::{Allowance, Comparison, NamedFiles, Problem, Site};
use crate::process::{is_executable, stack_ceiling, Ending};
use crate::statement::input::prose::is_layout_guessed;

/// Validators get their input through memory, so larger failing inputs get no note from them.
const LARGEST_INSPECTED: Size = Size::from_mib(2);
const MOST_INSPECTED: usize = 200;

pub enum Note {
    CarriageReturns,
    ByteOrderMark,
    /// The system allows only this much stack.
    SmallStack(Size),
    /// The site of this name publishes no time limit.
    OwnTimeLimit(&'static str),
    /// The site of this name allows the language more time on other problems.
    NoExtraTime(&'static str),
    /// The package states no time limit.
    AssumedTimeLimit,
    /// From the solution's language.
    Advice(&'static str),
    Deadlock,
    NoTolerance,
    /// The problem names its files, and the solution wrote no output.
    NamedFiles(NamedFiles),
    Invalid(String),
}

pub fn annotate(
    judge: &mut Judge,
    problem: &Problem,
    program: &Program,
    results: &mut [CaseResult],
) {
    let mut failures: Vec<&mut CaseResult> =
        results.iter_mut().filter(|result| stops_a_run(result.judgement.verdict())).collect();
    for failure in &mut failures {
        failure.notes = circumstances(problem, program, failure);
        if matches!(failure.judgement.reason, Reason::Exceeded(Limit::Cpu)) {
            failure.notes.extend(on_time(problem, program, judge.final_limits.time));
        }
    }
    // A package's inputs are the contest's own, and its validators would first have to be built.
    let has_doubts = (!problem.kit.validators.is_empty() || problem.constraints.is_some())
        && !problem.is_published();
    if failures.is_empty() || !has_doubts || judge.cancel_token().is_cancelled() {
        return;
    }
    failures.sort_by_cached_key(|failure| failure.case.input_size());
    failures.retain(|failure| Size(failure.case.input_size()) <= LARGEST_INSPECTED);
    failures.truncate(MOST_INSPECTED);
    let Ok(validator) = judge.validator(problem) else { return };
    if matches!(&validator.constraints, Ok(Some(constraints)) if is_layout_guessed(constraints)) {
        return;
    }
    let objections = judge.pool.map(&failures, |runner, failure| {
        validator.objection_to_file(runner, &failure.case.input).ok()?
    });
    for (failure, objection) in failures.into_iter().zip(objections.unwrap_or_default()) {
        failure.notes.extend(objection.map(Note::Invalid));
    }
}

/// Whose time limit was broken, and what might meet it.
fn on_time(problem: &Problem, program: &Program, is_users: bool) -> impl Iterator<Item = Note> {
    let site = problem.site.filter(|_| !is_users);
    let is_denied = |site: &&Site| {
        let usual = program.language.map(|language| site.allowance(language.name()).time);
        problem.running.no_extra_time && usual.is_some_and(|time| time != Allowance::NONE.time)
    };
    // The sites that call a function run it with their own interpreter.
    let has_choice = !problem.site.is_some_and(|site| site.calls_function);
    [
        site.filter(|site| site.hides_limits).map(|site| Note::OwnTimeLimit(site.name)),
        (problem.assumes_time_limit() && !is_users).then_some(Note::AssumedTimeLimit),
        site.filter(is_denied).map(|site| Note::NoExtraTime(site.name)),
        program.advice_when_slow().filter(|_| has_choice).map(Note::Advice),
    ]
    .into_iter()
    .flatten()
}

fn circumstances(problem: &Problem, program: &Program, failure: &CaseResult) -> Vec<Note> {
    let is_interactive = problem.checking.judging.is_interactive();
    let reads_file = program.style() == Style::Stdin && !is_interactive;
    let start = if reads_file { files::head_of(&failure.case.input, 1 << 16) } else { Vec::new() };
    let returns_double =
        problem.running.interface.as_ref().is_some_and(|interface| interface.answers_doubles());
    let tolerance = problem.checking.judging.comparison().and_then(Comparison::tolerance);
    let is_silent = failure.judgement.usage.is_some_and(|(usage, _)| usage.output == Size(0));
    let is_signaled = matches!(failure.judgement.reason, Reason::Crashed(Ending::Signaled(_)));
    let of_reason = match failure.judgement.reason {
        Reason::Crashed(Ending::Signaled(_)) if stack_ceiling() < problem.running.limits.memory => {
            Some(Note::SmallStack(stack_ceiling()))
        }
        Reason::Exceeded(Limit::Wall) if is_interactive => Some(Note::Deadlock),
        Reason::Differs(_) if returns_double && tolerance.is_none() => Some(Note::NoTolerance),
        _ => None,
    };
    [
        text::has_mark(&start).then_some(Note::ByteOrderMark),
        start.contains(&b'\r').then_some(Note::CarriageReturns),
        of_reason,
        has_lost_text(program, failure).then_some(Note::Advice(
            "the source is not in UTF-8, so any other characters in its strings may be wrong; save it as UTF-8",
        )),
        program
            .language
            .filter(|_| is_signaled && !program.sanitized)
            .and_then(|language| language.tools().advice_when_signaled)
            .map(Note::Advice),
        (is_silent && problem.running.files != NamedFiles::default())
            .then(|| Note::NamedFiles(problem.running.files.clone())),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Whether a wrong answer may come from a source whose encoding the judge cannot know.
fn has_lost_text(program: &Program, failure: &CaseResult) -> bool {
    let is_legacy = |bytes: Vec<u8>| !text::has_mark(&bytes) && str::from_utf8(&bytes).is_err();
    let is_source = |path: &&PathBuf| program.language.is_some() && !is_executable(path);
    let has_such_text = |path: &Path| !files::head_of(path, 1 << 12).is_ascii();
    matches!(failure.judgement.reason, Reason::Differs(_))
        && failure.case.expected.as_deref().is_some_and(has_such_text)
        && program
            .sources
            .first()
            .filter(is_source)
            .is_some_and(|path| std::fs::read(path).is_ok_and(is_legacy))
}
