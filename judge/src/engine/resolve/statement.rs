//! Reads a request's statement, and uses a statement together with a workspace's problem.

use std::path::Path;

use anyhow::{ensure, Result};

use super::file;
use crate::engine::{Action, Event, Execution, StatementSource};
use crate::files::{self, shown};
use crate::load::{join, search, statement, Workspace};
use crate::model::{OriginKind, Problem};
use crate::statement::Statement;

impl StatementSource {
    /// The statement's problem. It must have examples, except that a stress test can do with
    /// constraints alone, and `list` shows whatever was read.
    pub(in crate::engine) fn load(
        &self,
        execution: &Execution,
        workspace: &Workspace,
    ) -> Result<Problem> {
        let is_stdin = self.named == Path::new("-");
        let is_pipe = self.named.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
        if self.copy.get().is_none() && (is_stdin || is_pipe) {
            let copy = if is_stdin {
                execution.send(Event::ReadingStatement);
                statement::keep(execution.cancel.stdin(), "the pasted statement")?
            } else {
                statement::keep(files::open(&self.named)?, &shown(&self.named))?
            };
            self.copy.get_or_init(|| copy);
        }
        let path = file(self.path(), execution.cancel)?;
        let problem = match self.copy.get() {
            Some(_) => Statement::read(&path)?.problem(OriginKind::Pasted, &path),
            None if workspace.config.languages.of(&path).is_some() => {
                Statement::read_comments(&path)?.problem(OriginKind::Comments, &path)
            }
            None => Statement::read(&path)?.problem(OriginKind::Statement, &path),
        }?;
        let is_of_use = !problem.cases.list.is_empty()
            || matches!(execution.request.action, Action::List)
            || (is_stress(execution) && problem.constraints.is_some());
        ensure!(is_of_use, "{}", statement::no_examples(&problem.name()));
        Ok(problem)
    }
}

/// A stress test keeps a problem's own cases beside the statement's, and saves new ones among them.
fn is_stress(execution: &Execution) -> bool {
    matches!(execution.request.action, Action::Stress(_))
}

/// Adds the request's statement, or else the one beside the solution, to a problem that was named.
pub fn add_to_named(
    execution: &Execution,
    workspace: &Workspace,
    problem: Problem,
    source: Option<&Path>,
) -> Result<Problem> {
    match (&execution.request.target.statement, source) {
        (Some(named), _) => Ok(join::given_statement(
            problem,
            named.load(execution, workspace)?,
            is_stress(execution),
        )),
        (None, Some(source)) => Ok(search::with_statement_beside(problem, source)),
        (None, None) => Ok(problem),
    }
}

/// The statement's problem, with the settings of the workspace's problem that the solution is for.
pub fn with_owner(
    execution: &Execution,
    workspace: &Workspace,
    named: &StatementSource,
    source: Option<&Path>,
) -> Result<Problem> {
    let stated = named.load(execution, workspace)?;
    let Some(source) = source else { return Ok(stated) };
    search::with_owner(workspace, stated, source, is_stress(execution))
}
