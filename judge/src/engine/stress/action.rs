//! Carries out a request for a stress test: chooses the reference, and saves the counterexample.

use std::path::PathBuf;

use anyhow::Result;

use super::{stress, Counterexample, Finding, Setup};
use crate::engine::last_input::{folder_for_new_cases, unused_case};
use crate::engine::{resolve, Event, Execution, StressOptions};
use crate::files::{self, shown, RealPath};
use crate::grade::{Entry, Pair};
use crate::model::Case;

pub(in crate::engine) fn execute(execution: &Execution, options: &StressOptions) -> Result<()> {
    let request = execution.request;
    let (workspace, problem) = resolve::one(execution)?;
    execution.send(Event::Resolved(&problem));
    let entry = match execution.entry()? {
        Some(entry) => entry,
        None => Entry::Source(problem.reference()?.to_owned()),
    };
    let pair = Pair::new(&workspace, &problem, entry, request.build);
    if let Some(name) = &options.save {
        new_case(&pair, name)?;
    }
    let reference = reference(execution, options, &pair)?;
    let setup = Setup {
        execution,
        options,
        pair: &pair,
        reference: reference.as_deref(),
        generator_arguments: &request.overrides.generator(execution.cancel)?.unwrap_or_default().1,
    };
    let stress = stress(&mut execution.judge(&workspace), &setup)?;
    let saved = match (&stress.finding, &options.save) {
        (Finding::Counterexample(found), Some(name)) => Some(save(execution, &pair, name, found)),
        _ => None,
    };
    execution.send(Event::StressFinished(&pair.problem, stress.into()));
    if let Some(paths) = saved.transpose()? {
        execution.send(Event::Created(&paths));
    }
    Ok(())
}

/// A solution cannot check itself, so the brute force is used when the reference is under test.
fn reference(
    execution: &Execution,
    options: &StressOptions,
    pair: &Pair,
) -> Result<Option<PathBuf>> {
    if pair.problem.checking.judging.is_interactive() {
        return Ok(None);
    }
    if let Some(named) = &options.reference {
        return resolve::file(named, execution.cancel).map(Some);
    }
    let tested = pair.solution.entry.sources().first().and_then(|path| path.real_path().ok());
    let is_other = |path: &&PathBuf| path.is_file() && path.real_path().ok() != tested;
    let kit = &pair.problem.kit;
    Ok(kit.solution.iter().chain(&kit.brute).find(is_other).cloned())
}

/// The two files of the new case, where the next run will find them.
fn new_case(pair: &Pair, name: &str) -> Result<[PathBuf; 2]> {
    let source = pair.solution.entry.source();
    unused_case(&pair.problem, &folder_for_new_cases(&pair.problem, source)?, name)
}

fn save(
    execution: &Execution,
    pair: &Pair,
    name: &str,
    found: &Counterexample,
) -> Result<Vec<PathBuf>> {
    let (problem, [input, output]) = (&pair.problem, new_case(pair, name)?);
    let is_twin = |case: &&Case| {
        case.input_size() == found.input.len() as u64
            && std::fs::read(&case.input).is_ok_and(|input| input == found.input)
    };
    if let Some(twin) = problem.cases.list.iter().filter(|case| case.input != input).find(is_twin) {
        let warning = match problem.id {
            Some(_) => format!(
                "{} has the same input, so `judge audit` will ask you to remove one",
                shown(&twin.input)
            ),
            None => format!("the case {} has the same input", twin.name),
        };
        execution.send(Event::Warning(warning));
    }
    if !found.is_certain() {
        let warning =
            format!("{} may not be a valid input; delete the case if it is not", shown(&input));
        execution.send(Event::Warning(warning));
    }
    let mut expected = found.failure.expected.as_deref();
    let answer = expected.as_mut().map(|bytes| (output.as_path(), bytes as _));
    files::pair::create((&input, &mut found.input.as_slice()), answer)?;
    Ok([input].into_iter().chain(expected.map(|_| output)).collect())
}
