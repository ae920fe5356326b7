//! The actions that need only a few lines between the resolver and their own module.

use std::sync::Arc;

use anyhow::Result;

use super::import::Importer;
use super::new::{check_unknown, give_letter, start_problem, Draft};
use super::resolve::{self, Resolved};
use super::{Event, Execution, Subject};
use crate::grade::{BuildOptions, Entry, Pair};
use crate::model::Problem;
use crate::process::Runner;

pub(super) fn list(execution: &Execution) -> Result<()> {
    let Resolved { problems, mut faults, .. } = resolve::resolve(execution)?;
    for problem in &problems {
        execution.send(Event::Resolved(problem));
        faults.extend(problem.cases.faults.iter().chain(&problem.cases.orphans).cloned());
    }
    if !problems.is_empty() || faults.is_empty() {
        execution.send(Event::Listed(&Vec::from_iter(problems.iter().map(Arc::as_ref))));
    }
    execution.send_faults(faults);
    Ok(())
}

/// One problem's fault does not hold up the others.
pub(super) fn generate(execution: &Execution) -> Result<()> {
    let Resolved { workspace, problems, faults, .. } = resolve::started(execution)?;
    execution.send_faults(faults);
    for problem in &problems {
        let result = super::generate::generate(&mut execution.judge(&workspace), problem);
        execution.cancel.check()?;
        execution.send(result.map_or_else(|error| Event::Fault(error.into()), Event::Generated));
    }
    Ok(())
}

pub(super) fn bundle(execution: &Execution) -> Result<()> {
    let (workspace, problem) = resolve::one(execution)?;
    let source = match &execution.request.target.subject {
        Subject::File(named) => resolve::file(named, execution.cancel)?,
        _ => {
            execution.send(Event::UsingReference(&problem));
            problem.reference()?.to_owned()
        }
    };
    let runner = &mut Runner::new(execution.cancel);
    let bundle = super::bundle::bundle(runner, &workspace, &problem, &source)?;
    execution.send(Event::Bundled(bundle));
    Ok(())
}

pub(super) fn import(execution: &Execution, port: u16) -> Result<()> {
    let workspace = || execution.request.place.any_workspace();
    workspace()?;
    let importer = Importer::listen(port)?;
    execution.send(Event::Listening(importer.port));
    importer.receive(&workspace, &|event| execution.send(Event::Imported(event)), execution.cancel)
}

pub(super) fn new(execution: &Execution, word: &str) -> Result<()> {
    let workspace = execution.request.place.any_workspace()?;
    let mut draft = Draft::named(word);
    check_unknown(&workspace, &draft)?;
    if let Some(statement) = &execution.request.target.statement {
        let problem = Arc::new(statement.load(execution, &workspace)?);
        // A statement in a solution's comments comes with the solution's function.
        let entry = Entry::Source(statement.path().clone());
        let pair = Pair::new(&workspace, &problem, entry, BuildOptions::default());
        draft = Draft::stated(draft, Problem::clone(&pair.problem))?;
    }
    execution.send(Event::Created(&start_problem(&workspace, &draft)?));
    give_letter(&workspace, &draft.id, &draft, None)?;
    execution.send(Event::ProblemStarted(&workspace, &draft));
    Ok(())
}
