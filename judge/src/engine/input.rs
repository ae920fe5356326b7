//! Runs a solution once on an input, and keeps that input as a case if asked.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::last_input::{new_case, LastInput};
use super::{resolve, Event, Execution, Input, InputOptions};
use crate::build::{Built, Program};
use crate::files;
use crate::grade::{CaseGuard, Entry, Judge, Pair, Rules};
use crate::model::Problem;
use crate::process::interrupt;

/// Returns the files that the solution was built from.
pub(super) fn execute(execution: &Execution, options: &InputOptions) -> Result<Vec<PathBuf>> {
    let request = execution.request;
    let (workspace, problem) = resolve::one(execution)?;
    let entry = match request.target.subject.entry()? {
        Some(entry) => entry,
        None => {
            execution.send(Event::UsingReference(&problem));
            Entry::Source(problem.reference()?.to_owned())
        }
    };
    let pair = Pair::new(&workspace, &problem, entry, request.build);
    let source = match &pair.solution.entry {
        Entry::Source(source) => Some(source.as_path()),
        Entry::Command(_) => None,
    };
    let case = options.save.as_ref().map(|name| new_case(&problem, source, name)).transpose()?;
    let last = LastInput::of(&problem, pair.solution.entry.sources())?;
    let mut sources = Vec::new();
    if let Some(input) = &options.input {
        let input = match input {
            Input::File(named) => &Input::File(stream_or_file(named)?),
            stdin => stdin,
        };
        last.forget();
        let mut judge = execution.judge(&workspace);
        let Built::Ready(program) = execution.build(&mut judge, &pair, [])?.built()? else {
            return Ok(sources);
        };
        let passed = run_once(execution, &mut judge, &pair.problem, &program, input, &last)?;
        sources = program.sources;
        if !passed {
            return Ok(sources);
        }
        if case.is_none() && new_case(&problem, source, "-").is_ok() {
            execution.send(Event::InputCanBeSaved);
        }
    }
    if let Some(case) = case {
        execution.send(Event::Created(&last.save(case)?));
    }
    Ok(sources)
}

/// A pipe, such as `<(gen)`, is an input too.
fn stream_or_file(named: &Path) -> Result<PathBuf> {
    let is_stream = named.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    if is_stream {
        Ok(named.to_owned())
    } else {
        resolve::file(named)
    }
}

/// Returns whether the program ended normally and within its limits.
fn run_once(
    execution: &Execution,
    judge: &mut Judge,
    problem: &Problem,
    program: &Program,
    input: &Input,
    last: &LastInput,
) -> Result<bool> {
    let rules = Rules::without_helpers(problem);
    let _input_guard = match input {
        Input::File(file) if file.is_file() => Some(CaseGuard::of_file(file)),
        _ => None,
    };
    let runner = judge.pool.runner();
    let scratch = runner.scratch()?;
    let is_typed = matches!(input, Input::Keyboard);
    let is_dialogue = is_typed && rules.can_converse(program);
    if is_typed {
        execution.send(Event::ReadingInput { is_dialogue });
    }
    let ((judgement, outcome), copy) = if is_dialogue {
        let relay = |stream, bytes: &[u8]| execution.send(Event::Output(stream, bytes));
        let (ran, typed) = rules.converse(runner, program, interrupt::Stdin, relay)?;
        (ran, scratch.file(typed.as_slice())?)
    } else {
        let copy = match input {
            Input::File(file) => scratch.file(files::open(file)?)?,
            _ => scratch.file(interrupt::Stdin).context("cannot read stdin")?,
        };
        (rules.run_once(runner, program, &copy)?, copy)
    };
    let (judgement, outcome) = (&judgement, &outcome);
    execution.send(Event::InputFinished { judgement, outcome, was_dialogue: is_dialogue });
    if !judgement.failed() {
        last.remember(&copy, &outcome.output)?;
    }
    Ok(!judgement.failed())
}
