//! Reads a statement and says what was understood. It runs no program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Event, Execution, StatementSource};
use crate::constraints::{Constraints, Shape};
use crate::files;
use crate::grade::{BuildOptions, Entry, Pair};
use crate::interface::{self, Declarations, Example, Interface, Stated};
use crate::load::Workspace;
use crate::model::{Case, Problem};
use crate::statement::input::constraints_of;

/// The size of the generated input that is shown.
const SHOWN_SIZE: u64 = 4;
/// Rules may leave no input of a size or a seed, so this many are tried.
const ATTEMPTS: u64 = 8;

pub struct Reading {
    pub problem: Problem,
    /// Each example's input and output.
    pub examples: Vec<[String; 2]>,
    pub constraints: Option<Constraints>,
    /// A small input that was made from the constraints, or why none can be made.
    pub generated: Result<Vec<u8>>,
}

pub(super) fn execute(execution: &Execution, statement: &StatementSource) -> Result<()> {
    let workspace = execution.request.place.any_workspace()?;
    let problem = statement.load(execution, &workspace)?;
    execution.send(Event::Resolved(&problem));
    let examples: Vec<_> = problem.cases.list.iter().map(texts).collect::<Result<_>>()?;
    let interface = interface_of_solution(&workspace, &problem, statement.path());
    execution.send(Event::StatementRead(&read(problem, examples, interface)));
    Ok(())
}

/// The same for a problem that is loaded already. Its first small cases stand for the examples.
pub fn of_problem(problem: &Problem) -> Reading {
    let is_small = |case: &&Case| {
        let is_short = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() < 1 << 14);
        is_short(&case.input) && case.expected.as_ref().is_some_and(is_short)
    };
    let small = problem.cases.list.iter().filter(is_small).take(20);
    let examples = small.filter_map(|case| texts(case).ok()).collect();
    read(problem.clone(), examples, None)
}

fn texts(case: &Case) -> Result<[String; 2]> {
    Ok([files::read_text(&case.input)?, files::read_text(&case.expected_path())?])
}

fn read(mut problem: Problem, examples: Vec<[String; 2]>, interface: Option<Interface>) -> Reading {
    let is_open = problem.running.interface.is_none();
    let implied = || interface_of_examples(&problem, &examples).filter(|_| is_open);
    if let Some(interface) = interface.or_else(implied) {
        problem = problem.with_interface(interface);
    }
    let (constraints, generated) =
        match constraints_of(&problem, problem.running.interface.as_ref()) {
            Ok(constraints) => {
                let found =
                    constraints.as_ref().context("no constraints and no input format were found");
                let generated = found.and_then(small_input);
                (constraints, generated)
            }
            Err(error) => (None, Err(error)),
        };
    Reading { problem, examples, constraints, generated }
}

fn small_input(constraints: &Constraints) -> Result<Vec<u8>> {
    let mut result = constraints.make(0, SHOWN_SIZE, Shape::Small);
    for attempt in 1..ATTEMPTS {
        result = result.or_else(|_| constraints.make(attempt, SHOWN_SIZE * attempt, Shape::Mixed));
    }
    result
}

/// The function of the source file that has the statement's name, as a stress test would call it.
fn interface_of_solution(
    workspace: &Workspace,
    problem: &Problem,
    statement: &Path,
) -> Option<Interface> {
    let statement = std::path::absolute(statement).ok()?;
    let neighbours = statement.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let is_solution = |path: &PathBuf| {
        path.file_stem() == statement.file_stem() && workspace.config.languages.of(path).is_some()
    };
    let entry = Entry::Source(neighbours.filter(is_solution).min()?);
    let pair = Pair::new(workspace, &Arc::new(problem.clone()), entry, BuildOptions::default());
    pair.problem.running.interface.clone()
}

/// With no solution at hand, the examples alone show the parameters and their types.
fn interface_of_examples(problem: &Problem, texts: &[[String; 2]]) -> Option<Interface> {
    let examples = Vec::from_iter(texts.iter().map(|[input, output]| Example { input, output }));
    let are_calls = problem.site.map(|site| site.calls_function);
    are_calls.unwrap_or_else(|| examples.iter().any(Example::is_plainly_a_call)).then_some(())?;
    let stated = Stated {
        title: &problem.title,
        in_place: problem.running.is_in_place,
        ..Stated::default()
    };
    let inferred = interface::infer(&Declarations::implied_by(&examples), "", &examples, stated);
    inferred.ok().map(|(interface, _)| interface)
}
