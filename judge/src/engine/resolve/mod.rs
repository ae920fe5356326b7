//! Finds the problems that a request means. Every action goes through here.
//!
//! The first of these that the request has decides: a package or a folder of cases, the names of
//! problems, a statement, a solution's file, and last the whole workspace.

mod archive;
pub(super) mod catalog;
mod graders;
mod overrides;
mod place;
mod statement;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure, Context, Result};

pub(super) use self::place::file;
use super::{Action, Execution, Place, Request, Subject};
use crate::build::Program;
use crate::files;
use crate::grade::Entry;
use crate::load::package::{self, Found};
use crate::load::{join, search, Workspace};
use crate::model::{Fault, Problem};
use crate::process::Cancel;

pub(super) struct Resolved {
    pub workspace: Workspace,
    /// With the request's overrides applied. They never change after this.
    pub problems: Vec<Arc<Problem>>,
    /// What is wrong with the workspace, and the problems that could not be loaded.
    pub faults: Vec<Fault>,
}

type Selection = (Vec<Problem>, Vec<Fault>);

pub(super) fn resolve(execution: &Execution) -> Result<Resolved> {
    let request = execution.request;
    let (workspace, (found, faults)) = select(execution)?;
    let problems = found.into_iter().map(|problem| match request.action {
        Action::List | Action::Bundle => Ok(Arc::new(problem)),
        _ => {
            let problem = request.overrides.apply(problem, execution.cancel)?;
            let source = match &request.target.subject {
                Subject::File(named) => Some(file(named, execution.cancel)?),
                // Each of them gets its graders when it is judged.
                Subject::Files(_) | Subject::Each(_) => None,
                _ => problem.kit.solution.clone(),
            };
            let Some(source) = source else { return Ok(Arc::new(problem)) };
            graders::apply(execution, &workspace.config.languages, problem, &source).map(Arc::new)
        }
    });
    let problems = problems.collect::<Result<_>>()?;
    Ok(Resolved { workspace, problems, faults })
}

/// The problem with the request's graders for one of several solutions.
pub(super) fn with_graders(
    execution: &Execution,
    workspace: &Workspace,
    problem: Arc<Problem>,
    source: &Path,
) -> Result<Arc<Problem>> {
    if execution.request.overrides.graders.is_empty() {
        return Ok(problem);
    }
    graders::apply(execution, &workspace.config.languages, Arc::unwrap_or_clone(problem), source)
        .map(Arc::new)
}

/// Whether a word means a problem of the workspace, or of the contest in `directory`.
pub fn names_problem(place: &Place, directory: Option<&Path>, word: &str) -> bool {
    let (Ok(workspace), Ok(cancel)) = (place.any_workspace(), Cancel::new()) else { return false };
    match directory.map(|path| package::open(path, &workspace.config.languages, &cancel)) {
        Some(Ok(Found::Contest(members))) => !package::called(&members, word).is_empty(),
        _ => workspace.resolve(word).is_ok(),
    }
}

/// For an action that works on exactly one problem.
pub(super) fn one(execution: &Execution) -> Result<(Workspace, Arc<Problem>)> {
    let Resolved { workspace, mut problems, mut faults } = resolve(execution)?;
    match (problems.pop(), faults.pop()) {
        (Some(problem), _) if problems.is_empty() => Ok((workspace, problem)),
        (None, Some(fault)) => bail!(fault),
        _ => bail!("this command is for one solution: name a file or a problem"),
    }
}

/// Like `resolve`, but leaves out the problems that were not named and lack a solution or cases.
pub(super) fn started(execution: &Execution) -> Result<Resolved> {
    let mut resolved = resolve(execution)?;
    if execution.request.target.problems.is_empty() {
        resolved.problems.retain(|problem| {
            let has_cases = !problem.kit.generated.is_empty() || !problem.cases.list.is_empty();
            problem.id.is_none() || (problem.written_solution().is_some() && has_cases)
        });
    }
    ensure!(
        !resolved.problems.is_empty() || !resolved.faults.is_empty(),
        "no problem has both a solution and a case; see `judge list`"
    );
    Ok(resolved)
}

impl Execution<'_> {
    /// The solution that the request names. `None` stands for each problem's reference.
    pub(super) fn entry(&self) -> Result<Option<Entry>> {
        Ok(match &self.request.target.subject {
            Subject::Reference => None,
            Subject::File(named) => Some(Entry::Source(file(named, self.cancel)?)),
            Subject::Files(_) | Subject::Each(_) => bail!("this command is for one solution"),
            Subject::Command(line) => Some(Entry::Command(Program::command(line)?.into())),
        })
    }
}

impl Request {
    /// Whether the action can go on when nothing is known of the problem.
    fn needs_no_problem(&self) -> bool {
        match self.inner_action() {
            Action::Debugger(options) if options.input.is_none() => false,
            Action::Input(_) | Action::Debugger(_) | Action::Bundle => {
                self.target.subject != Subject::Reference
            }
            Action::Stress(_) => self.overrides.generator.is_some(),
            _ => false,
        }
    }

    /// Whether it names all the programs that a stress test needs.
    fn is_self_contained(&self) -> bool {
        let Action::Stress(options) = &self.action else { return false };
        self.needs_no_problem()
            && (options.reference.is_some() || self.overrides.interactor.is_some())
    }

    /// The package that the current folder is in, if the action may use it.
    fn package_around(&self) -> Result<Option<PathBuf>> {
        match self.action {
            Action::Generate | Action::Bench(_) | Action::Bundle => Ok(None),
            _ if self.is_self_contained() => Ok(None),
            _ => archive::around(&self.place),
        }
    }
}

fn select(execution: &Execution) -> Result<(Workspace, Selection)> {
    let request = execution.request;
    let (place, target) = (&request.place, &request.target);
    let source = match &target.subject {
        Subject::File(named) => Some(file(named, execution.cancel)?),
        _ => None,
    };
    let source = source.as_deref();
    let takes_contest = matches!(request.action, Action::Audit | Action::List);
    let names_nothing =
        target.problems.is_empty() && target.statement.is_none() && !target.finds_problem;
    let archive = match &target.directory {
        None if takes_contest || names_nothing => request.package_around()?,
        named => named.clone(),
    };
    let workspace = match source {
        _ if archive.is_some() => place.any_workspace()?,
        _ if !target.problems.is_empty() => place.workspace()?,
        Some(source) if target.finds_problem => place.workspace_of(source)?,
        _ if !names_nothing || request.needs_no_problem() => place.any_workspace()?,
        _ if matches!(request.action, Action::Stress(_)) => place.any_workspace()?,
        _ => place.workspace()?,
    };
    let only = |problem| (vec![problem], Vec::new());
    let selection = match (archive, source, &target.statement) {
        (Some(path), ..) if takes_contest => {
            archive::all(&workspace, &path, &target.problems, execution.cancel)?
        }
        (Some(path), ..) => in_archive(execution, &workspace, &path, source)?,
        _ if !target.problems.is_empty() => {
            let (problems, faults) = named(request, &workspace)?;
            let add = |problem| statement::add_to_named(execution, &workspace, problem, source);
            (problems.into_iter().map(add).collect::<Result<_>>()?, faults)
        }
        (_, _, Some(stated)) => {
            ensure!(
                target.subject != Subject::Reference,
                "--statement needs something to judge: name a source file, or give -c CMD"
            );
            only(statement::with_owner(execution, &workspace, stated, source)?)
        }
        (_, Some(source), _) if target.finds_problem => only(of_file(request, &workspace, source)?),
        _ if matches!(request.action, Action::Stress(_)) => {
            let own = if request.is_self_contained() { None } else { workspace.only_problem()? };
            let own = own.or_else(|| request.needs_no_problem().then(Problem::default));
            only(own.context("name a problem, or give --statement FILE or --generator FILE")?)
        }
        _ if request.needs_no_problem() => only(Problem::default()),
        _ => workspace.select(&[])?,
    };
    Ok((workspace, selection))
}

fn named(request: &Request, workspace: &Workspace) -> Result<Selection> {
    match (&request.action, &request.target.problems[..]) {
        // A solution can be bundled before it has a manifest or a case.
        (Action::Bundle, [id]) if workspace.default_solution(id).is_file() => {
            Ok((vec![workspace.load(id)?], Vec::new()))
        }
        (_, names) => workspace.select(names),
    }
}

/// The problem of a file that was named with no problem.
fn of_file(request: &Request, workspace: &Workspace, source: &Path) -> Result<Problem> {
    let needs_cases =
        matches!(request.inner_action(), Action::Run(_) | Action::Input(_) | Action::Debugger(_));
    let has_cases = |problem: &Problem| problem.folder.is_some() || !problem.cases.list.is_empty();
    let found = search::problem_of(workspace, source, &Default::default())?;
    if let Some(problem) = found.filter(|problem| has_cases(problem) || !needs_cases) {
        return Ok(problem);
    }
    if let Some(path) = request.package_around()? {
        return package::load(&path, &workspace.config.languages);
    }
    if request.needs_no_problem() {
        return Ok(Problem::default());
    }
    let letter = files::stem(source).to_uppercase();
    let is_known = workspace.labelled(&letter, &workspace.survey()?.0).is_some();
    if let Some(id) = workspace.earlier_with_letter(&letter).filter(|_| !is_known) {
        bail!(
            "the latest imported contest has no problem {letter}. Problem {letter} of an earlier contest is {id}; to use it, run `judge {id} {}`\nOtherwise: {}",
            files::shown(source),
            search::nothing_found(source)
        );
    }
    Err(search::nothing_found(source))
}

/// The problem that `-d` names, or the problems that are named with it, on its cases.
fn in_archive(
    execution: &Execution,
    workspace: &Workspace,
    path: &Path,
    source: Option<&Path>,
) -> Result<Selection> {
    let request @ Request { target, overrides, .. } = execution.request;
    let (found, names) =
        archive::open(workspace, path, &target.problems, source, execution.cancel)?;
    let is_package = matches!(found, Found::Package(_));
    let found = package::with_orphans_noted(archive::sole(path, found)?);
    let (own, faults) = if !names.is_empty() {
        ensure!(!matches!(request.action, Action::Stress(_)), "-d names the problem already");
        request.place.workspace()?.select(names)?
    } else if is_package
        || target.subject != Subject::Reference
        || matches!(&request.action, Action::Bench(files) if !files.is_empty())
    {
        let compares = !is_package && !overrides.names_judging();
        let found = if compares { package::with_unused_helpers_noted(found) } else { found };
        return Ok((vec![found], Vec::new()));
    } else {
        let advice = "-d needs something to judge: name a problem, or give -s FILE or -c CMD";
        (vec![workspace.only_problem()?.context(advice)?], Vec::new())
    };
    let join = |own| join::other_cases(own, found.clone(), is_package);
    Ok((own.into_iter().map(join).collect(), faults))
}
