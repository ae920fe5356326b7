//! Runs a solution once on an input, and keeps that input as a case if asked.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::last_input::{new_case, LastInput};
use super::{resolve, Event, Execution, Input, InputOptions};
use crate::build::Program;
use crate::files::{self, shown};
use crate::grade::{CaseGuard, Entry, Judge, Pair, Rules};
use crate::load::Workspace;
use crate::model::Problem;
use crate::process::Runner;

/// Returns the files that the solution was built from.
pub(super) fn execute(execution: &Execution, options: &InputOptions) -> Result<Vec<PathBuf>> {
    let (workspace, problem) = resolve::one(execution)?;
    let pair = pair(execution, &workspace, &problem)?;
    let source = pair.solution.entry.source();
    let mut case =
        options.save.as_ref().map(|name| new_case(&problem, source, name)).transpose()?;
    let last = LastInput::of(&problem, pair.solution.entry.sources())?;
    let expected = options.expected.as_deref().map(|named| open(execution, named)).transpose()?;
    let Some(input) = &options.input else {
        if let Some(case) = case {
            execution.send(Event::Created(&last.save(case, expected)?));
        }
        return Ok(Vec::new());
    };
    let mut judge = execution.judge(&workspace);
    let _input_guard = guard(execution, input);
    let input = match (input, case.take_if(|_| expected.is_some()).zip(expected)) {
        // With the true answer, the case is worth keeping whatever the solution does with it.
        (_, Some((case, mut expected))) => {
            let copy = copy(execution, judge.pool.runner(), input)?;
            if let Some(interface) = &pair.problem.running.interface {
                let fits = interface.calls(File::open(&copy)?);
                fits.map_err(|error| {
                    anyhow::anyhow!(
                        "the input does not fit {interface}, so it was not saved: {error}"
                    )
                })?;
            }
            files::pair::create(
                (&case[0], &mut File::open(&copy)?),
                Some((&case[1], &mut expected)),
            )?;
            execution.send(Event::Created(&case));
            &Input::File(case[0].clone())
        }
        (Input::File(named), _) => &Input::File(stream_or_file(execution, named)?),
        (stdin, _) => stdin,
    };
    last.forget();
    let Ok(program) = execution.build(&mut judge, &pair, [])?.built()? else {
        return Ok(Vec::new());
    };
    if run_once(execution, &mut judge, &pair.problem, &program, input, &last)? {
        match case {
            Some(case) => execution.send(Event::Created(&last.save(case, None)?)),
            None if options.save.is_none() && new_case(&problem, source, "-").is_ok() => {
                execution.send(Event::InputCanBeSaved)
            }
            None => {}
        }
    }
    Ok(program.sources)
}

/// The request's solution or, if it names none, the problem's reference.
pub(super) fn pair(
    execution: &Execution,
    workspace: &Workspace,
    problem: &Arc<Problem>,
) -> Result<Pair> {
    let entry = match execution.entry()? {
        Some(entry) => entry,
        None => {
            execution.send(Event::UsingReference(problem));
            Entry::Source(problem.reference()?.to_owned())
        }
    };
    Ok(Pair::new(workspace, problem, entry, execution.request.build))
}

/// Reads the whole input into a temporary file.
pub(super) fn copy(execution: &Execution, runner: &mut Runner, input: &Input) -> Result<TempPath> {
    if matches!(input, Input::Keyboard) {
        execution.send(Event::ReadingInput { is_dialogue: false });
    }
    match input {
        Input::File(named) => runner.scratch()?.file(open(execution, named)?),
        _ => runner.scratch()?.file(execution.cancel.stdin()).context("cannot read stdin"),
    }
}

/// Keeps programs from changing the input's file.
pub(super) fn guard(execution: &Execution, input: &Input) -> Option<Arc<CaseGuard>> {
    let Input::File(named) = input else { return None };
    Some(CaseGuard::of_file(
        &resolve::file(named, execution.cancel).ok().filter(|file| file.is_file())?,
    ))
}

fn open(execution: &Execution, named: &Path) -> Result<File> {
    let path = stream_or_file(execution, named)?;
    anyhow::ensure!(!path.is_dir(), "cannot read {}: it is a folder", shown(&path));
    files::open(&path)
}

/// A pipe, such as `<(gen)`, is an input too.
fn stream_or_file(execution: &Execution, named: &Path) -> Result<PathBuf> {
    let is_stream = named.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    if is_stream {
        Ok(named.to_owned())
    } else {
        resolve::file(named, execution.cancel)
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
    let runner = judge.pool.runner();
    let is_dialogue = matches!(input, Input::Keyboard) && rules.can_converse(program);
    let ((judgement, outcome), copy) = if is_dialogue {
        execution.send(Event::ReadingInput { is_dialogue });
        let relay = |stream, bytes: &[u8]| execution.send(Event::Output(stream, bytes));
        let (ran, typed) = rules.converse(runner, program, relay)?;
        (ran, runner.scratch()?.file(typed.as_slice())?)
    } else {
        let copy = copy(execution, runner, input)?;
        (rules.run_once(runner, program, &copy)?, copy)
    };
    let (judgement, outcome) = (&judgement, &outcome);
    execution.send(Event::InputFinished { judgement, outcome, was_dialogue: is_dialogue });
    if !judgement.failed() {
        last.remember(&copy, &outcome.output)?;
    }
    Ok(!judgement.failed())
}
