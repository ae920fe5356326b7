//! Judges several solutions: files that the user named, or all that lie below a folder.
//!
//! `walk` lists the files, and `layout` says whose they are. A [`Catalog`] holds the problems that
//! the request names. Without one, each file's own problem is loaded only while it is judged, so
//! that memory does not grow with the number of files.

mod layout;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{anyhow, ensure, Context, Result};

use self::layout::{problem_names, Layout};
use self::walk::Found;
use super::plan::{self, Plan};
use super::{judge_pair, Placing, ProblemRun, Roster, Run, SkipReason, Skipped};
use crate::build::{Author, Reach};
use crate::engine::resolve::catalog::{fold, Catalog};
use crate::engine::{pairs, resolve, Event, Execution, RunOptions, Subject};
use crate::files::{self, shown, RealPath};
use crate::grade::{self, Entry, Judge, Pair};
use crate::load::beside::Listings;
use crate::load::{package, search, Workspace};
use crate::model::{Fault, Problem};
use crate::process::is_executable;

/// With this many files, it is quicker to wait for a precompiled header than to go without one, and
/// to run a function's examples in one process.
const MANY: usize = 8;

struct Batch<'a> {
    execution: &'a Execution<'a>,
    options: &'a RunOptions,
    workspace: &'a Workspace,
    catalog: Option<&'a Catalog>,
    layout: Layout<'a>,
    /// Whether the user named the files as their own.
    are_named: bool,
    are_many: bool,
    /// The searched folders whose programs run in the sandbox.
    confined: Vec<&'a Path>,
    listings: Listings,
}

#[allow(clippy::large_enum_variant, reason = "few of them exist at once")]
enum Outcome {
    Judged(ProblemRun, Option<anyhow::Error>),
    Skipped(SkipReason),
    Failed(anyhow::Error),
}

pub(super) fn judge_all(
    execution: &Execution,
    options: &RunOptions,
    named: &[PathBuf],
    run: &mut Run,
) -> Result<()> {
    let request = execution.request;
    let are_named = matches!(request.target.subject, Subject::Files(_));
    let first = named.first().context("name a folder or some files")?;
    let workspace = match request.target.finds_problem && request.target.directory.is_none() {
        true => request.place.workspace_of(&first.real_path().unwrap_or_default())?,
        false => request.place.any_workspace()?,
    };
    let (roots, found) = find(execution, &workspace, named, are_named)?;
    let roots: Vec<&Path> = roots.iter().map(PathBuf::as_path).collect();
    let names: Vec<String> = found.iter().flat_map(|each| problem_names(&each.path)).collect();
    let catalog = Catalog::of(execution, &workspace, &names, !roots.is_empty())?;
    drop(names);

    let mut judge = execution.judge(&workspace);
    let single = found.iter().filter(|_| roots.is_empty() && !are_named);
    let mut confined = Vec::new();
    for folder in roots.iter().copied().chain(single.filter_map(|each| each.path.parent())) {
        confined.extend(judge.builder.confines(folder)?.then_some(folder));
    }
    if found.len() >= MANY {
        judge.builder.expect_many();
    }
    // The files beside a single one show whether its folder is one person's.
    let beside = match &found[..] {
        [only] if roots.is_empty() => files::entries(&only.path.with_file_name(""))?,
        _ => Vec::new(),
    };
    let beside = beside.iter().filter(|path| workspace.config.languages.of(path).is_some());
    let sources = found.iter().filter(|each| each.obstacle.is_none() && !roots.is_empty());
    let layout =
        Layout::new(&roots, sources.map(|each| &each.path).chain(beside).map(AsRef::as_ref));
    let catalog = catalog.as_ref();
    let batch = Batch {
        execution,
        options,
        workspace: &workspace,
        catalog,
        layout,
        are_named,
        are_many: found.len() >= MANY,
        confined,
        listings: Listings::default(),
    };

    execution.send(Event::Planned(batch.roster(&roots, &found)));
    let problems =
        catalog.iter().flat_map(|catalog| &catalog.members).flat_map(|each| &each.problem);
    run.faults.extend(catalog.iter().flat_map(|catalog| catalog.faults.iter().cloned()));
    for problem in problems.clone() {
        execution.send(Event::Resolved(problem));
        run.faults.extend(problem.cases.faults.iter().cloned());
    }
    judge.prepare(problems.flat_map(|problem| grade::judging_helpers(problem)))?;
    batch.judge_each(&mut judge, &found, run);
    Ok(())
}

/// The folders to search, and the files to judge.
fn find(
    execution: &Execution,
    workspace: &Workspace,
    named: &[PathBuf],
    are_named: bool,
) -> Result<(Vec<PathBuf>, Vec<Found>)> {
    let languages = &workspace.config.languages;
    let data = execution.request.target.directory.as_ref().and_then(|data| data.real_path().ok());
    let (mut roots, mut found) = (Vec::new(), Vec::new());
    for path in named {
        let is_source = languages.of(path).is_some() && !path.is_dir();
        if are_named || is_source {
            let source = resolve::file(path, execution.cancel)?;
            ensure!(
                is_source || is_executable(&source),
                "{} is in no known language; a statement goes after --statement, and a folder of cases after -d",
                shown(&source)
            );
            found.push(Found { path: source, obstacle: None });
        } else {
            let root = package::folder_of(path, execution.cancel);
            let root = root.with_context(|| format!("cannot open {}", path.display()))?;
            found.extend(walk::programs(&root, data.as_deref(), languages));
            ensure!(!found.is_empty(), "there is no source file in {}", shown(&root));
            roots.push(root);
        }
    }
    let mut seen = HashSet::new();
    found.retain(|each| seen.insert(each.path.clone()));
    Ok((roots, found))
}

impl Batch<'_> {
    /// The position of the file's problem in the catalog, and the file's owner.
    fn place(&self, source: &Path) -> Option<(usize, Option<String>)> {
        let catalog = self.catalog?;
        let member = catalog.find(&problem_names(source))?;
        Some((member, self.layout.owner(source, &|name| catalog.is_called(member, name))))
    }

    fn roster(&self, roots: &[&Path], found: &[Found]) -> Roster {
        let members = self.catalog.iter().flat_map(|catalog| &catalog.members);
        let problems = members.map(|each| (each.name.clone(), each.problem.clone())).collect();
        let places = found.iter().filter_map(|each| Some((self.place(&each.path)?.1?, &each.path)));
        let (mut owners, used): (Vec<String>, Vec<&PathBuf>) = places.unzip();
        // A person who has handed in nothing that can be judged still has a row.
        if let ([root], false) = (roots, owners.is_empty()) {
            let data = self.execution.request.target.directory.as_ref();
            let data = data.and_then(|data| data.real_path().ok());
            let is_idle = |folder: &PathBuf| {
                let name = files::name(folder);
                folder.is_dir()
                    && !self.catalog.is_some_and(|catalog| catalog.has_problem(&name))
                    && Some(folder) != data.as_ref()
                    && !used.iter().any(|path| path.starts_with(folder))
            };
            let idle = files::entries(root).unwrap_or_default().into_iter().filter(is_idle);
            owners
                .extend(idle.filter_map(|folder| Some(folder.file_name()?.display().to_string())));
        }
        owners.sort_by_cached_key(|owner| crate::load::folder::natural_key(&fold(owner)));
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(fold(owner)));
        Roster { files: found.len(), problems, owners }
    }

    fn judge_each(&self, judge: &mut Judge, found: &[Found], run: &mut Run) {
        let work = |judge: &mut Judge, index: usize| {
            let Found { path, obstacle } = &found[index];
            let outcome = match *obstacle {
                Some(reason) => Outcome::Skipped(reason),
                None => self.judge_file(judge, path).unwrap_or_else(Outcome::Failed),
            };
            // A verdict from some of the cases would be misleading in a table.
            (!self.execution.cancel.is_cancelled()).then_some((path, outcome))
        };
        let mut last_problem = String::new();
        let mut said = HashSet::new();
        let mut deliver = |(path, outcome): (&PathBuf, Outcome)| {
            let (reason, errors) = match outcome {
                Outcome::Judged(finished, error) => {
                    let (problem, mut faults) = (&finished.problem, Vec::new());
                    if self.catalog.is_none() && problem.name() != last_problem {
                        last_problem = problem.name();
                        self.execution.send(Event::Resolved(problem));
                        faults.clone_from(&problem.cases.faults);
                    }
                    faults.extend(error.map(Fault::from));
                    run.left_out += finished.left_out;
                    self.execution.send(Event::PairFinished(finished));
                    (None, faults)
                }
                Outcome::Skipped(reason) => (Some(reason), Vec::new()),
                Outcome::Failed(error) => (Some(SkipReason::Error), vec![error.into()]),
            };
            run.faults
                .extend(errors.into_iter().filter(|fault| said.insert(fault.message.clone())));
            run.skipped.extend(reason.map(|reason| Skipped {
                solution: files::as_named(path),
                placing: self.placing(path),
                reason,
            }));
        };
        pairs::each(judge, "judging", found.len(), &work, &mut deliver);
        if run.skipped.len() == found.len() && run.faults.is_empty() {
            run.faults.push(anyhow!("no file could be judged").into());
        }
    }

    fn placing(&self, source: &Path) -> Option<Placing> {
        let (member, owner) = self.place(source)?;
        Some(Placing { problem: self.catalog?.members[member].name.clone(), owner })
    }

    fn judge_file(&self, judge: &mut Judge, source: &Path) -> Result<Outcome> {
        let request = self.execution.request;
        let member = self.place(source).map(|(member, _)| member);
        let is_for_its_problem = |problem: &Problem| match self.catalog.zip(member) {
            Some((catalog, member)) => catalog.is_called(member, &problem_names(source)[0]),
            None => {
                problem.id.as_ref().is_some_and(|id| fold(id) == fold(&problem_names(source)[0]))
            }
        };
        let problem = match (self.catalog, member) {
            (Some(catalog), Some(member)) => {
                catalog.members[member].problem.clone().ok_or(SkipReason::BrokenProblem)
            }
            (Some(_), None) => Err(SkipReason::NoSuchProblem),
            (None, _) => self.own_problem(source)?,
        };
        let is_helper = !self.are_named
            && !problem.as_deref().is_ok_and(is_for_its_problem)
            && self.layout.is_helper(source, self.workspace.config.languages.tools_for(source));
        let problem = match problem {
            _ if is_helper => return Ok(Outcome::Skipped(SkipReason::Helper)),
            Ok(problem) if problem.cases.list.is_empty() => return Err(problem.no_cases().into()),
            Ok(problem) => problem,
            Err(reason) if !self.are_named => return Ok(Outcome::Skipped(reason)),
            Err(SkipReason::NoCases | SkipReason::NoExamples) => {
                return Err(search::nothing_found(source))
            }
            Err(reason) => return Err(anyhow!("{} is not judged: {reason}", shown(source))),
        };
        if !self.are_named && judge.builder.lack(source).is_some() {
            return Ok(Outcome::Skipped(SkipReason::NotInstalled));
        }
        let author = self.author(source, &problem, member);
        let problem = resolve::with_graders(self.execution, self.workspace, problem, source)?;
        let mut pair =
            Pair::new(self.workspace, &problem, Entry::Source(source.into()), request.build);
        pair.solution.author = author;
        let mut plans = vec![Plan::of_all_cases(pair)];
        plan::select(&mut plans, &self.options.patterns);
        let Some(plan) = plans.pop() else {
            return Ok(Outcome::Skipped(SkipReason::NoMatchingCase));
        };
        let (finished, error) =
            judge_pair(self.execution, judge, &plan, self.options, self.are_many)?.scored(judge);
        Ok(Outcome::Judged(ProblemRun { placing: self.placing(source), ..finished }, error))
    }

    /// The problem that `judge FILE` would find.
    fn own_problem(&self, source: &Path) -> Result<Result<Arc<Problem>, SkipReason>> {
        let request = self.execution.request;
        let is_elsewhere = request.place.named.is_none()
            && Workspace::find_root(source).is_some_and(|root| root != self.workspace.root);
        let other = is_elsewhere.then(|| request.place.workspace_of(source)).transpose()?;
        let found =
            search::problem_of(other.as_ref().unwrap_or(self.workspace), source, &self.listings)?;
        Ok(match found.filter(|problem| !problem.cases.list.is_empty()) {
            Some(problem) => Ok(Arc::new(request.overrides.apply(problem, self.execution.cancel)?)),
            None if search::has_statement(source) => Err(SkipReason::NoExamples),
            None => Err(SkipReason::NoCases),
        })
    }

    /// Where several people solve one problem, each program may read only its owner's files.
    fn author(&self, source: &Path, problem: &Problem, member: Option<usize>) -> Option<Author> {
        if self.are_named {
            return None;
        }
        if !self.confined.iter().any(|folder| source.starts_with(folder)) {
            return Some(Author::Unknown);
        }
        let has_own_folder = match (self.catalog.zip(member), &problem.id) {
            (Some((catalog, member)), _) => {
                self.layout.has_own_folder(source, &|name| catalog.is_called(member, name))
            }
            (None, Some(id)) => self.layout.has_own_folder(source, &|name| fold(name) == fold(id)),
            (None, None) => {
                // A folder's README or `tests/` may be shared by the files of several people.
                if problem.belongs_only_to(source) || self.layout.has_own_folder(source, &|_| false)
                {
                    return Some(Author::Stranger(Reach::FolderAndHeaders));
                }
                false
            }
        };
        // The searched folder itself holds everybody's files.
        let reach = if has_own_folder && !self.layout.is_on_top(source) {
            Reach::Folder
        } else {
            Reach::File
        };
        Some(Author::Stranger(reach))
    }
}
