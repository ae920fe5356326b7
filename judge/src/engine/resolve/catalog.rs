//! The problems that a request gives to several solutions, and which of them each name means.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::{archive, Resolved};
use crate::engine::Execution;
use crate::files;
use crate::load::folder::{discover, natural_key};
use crate::load::package::{self, Found};
use crate::load::Workspace;
use crate::model::{Fault, Problem};
use crate::process::Cancel;

/// A subfolder whose name starts with one of these holds a part of one problem's cases.
const GROUP_NAMES: &str = "in out ans sample example secret subtask group test pretest data";

pub struct Member {
    pub name: String,
    /// `None` if it could not be loaded.
    pub problem: Option<Arc<Problem>>,
}

#[derive(Default)]
pub struct Catalog {
    pub members: Vec<Member>,
    /// The position of the member that a name means. With none, all files share the only member.
    by_name: Option<HashMap<String, usize>>,
    pub faults: Vec<Fault>,
}

/// The form in which names are compared. macOS may store a Korean name in decomposed letters.
pub fn fold(name: &str) -> String {
    crate::statement::normalize(name).to_lowercase()
}

impl Catalog {
    /// `None` if the request names no problem, so that each file has its own. `names` are those of
    /// the files and their folders. `is_class` says that the files were found in a folder.
    pub(in crate::engine) fn of(
        execution: &Execution,
        workspace: &Workspace,
        names: &[String],
        is_class: bool,
    ) -> Result<Option<Self>> {
        let target = &execution.request.target;
        if target.problems.is_empty() {
            match &target.directory {
                None if target.statement.is_none() => return Ok(None),
                None => {}
                Some(data) => {
                    let folder = package::folder_of(data, execution.cancel).ok();
                    let paths = folder
                        .as_deref()
                        .map(|folder| member_paths(workspace, folder, execution.cancel));
                    let paths = paths.transpose()?.unwrap_or_default();
                    let by_name = match_names(&paths, names);
                    // Cases of different problems must never be judged as those of one.
                    let is_one = || folder.as_deref().is_none_or(holds_one_problem);
                    if !by_name.is_empty() || (is_class && !paths.is_empty() && !is_one()) {
                        return Self::load(execution, workspace, &paths, by_name, is_class)
                            .map(Some);
                    }
                }
            }
        }
        let Resolved { problems, faults, .. } = super::resolve(execution)?;
        let paths: Vec<PathBuf> = problems.iter().map(|problem| problem.name().into()).collect();
        let by_name = (problems.len() != 1).then(|| match_names(&paths, names));
        let member =
            |problem: Arc<Problem>| Member { name: problem.name(), problem: Some(problem) };
        Ok(Some(Self { members: problems.into_iter().map(member).collect(), by_name, faults }))
    }

    /// A class's table also has a column for each problem that nobody has solved.
    fn load(
        execution: &Execution,
        workspace: &Workspace,
        paths: &[PathBuf],
        by_name: HashMap<String, usize>,
        is_class: bool,
    ) -> Result<Self> {
        let (mut catalog, mut kept) = (Self::default(), HashMap::new());
        for (index, path) in paths.iter().enumerate() {
            let names = || by_name.iter().filter(|(_, own)| **own == index).map(|(name, _)| name);
            let is_used = names().next().is_some();
            if !is_used && !is_class {
                continue;
            }
            execution.cancel.check()?;
            let name = member_name(path);
            let problem = match open(execution, workspace, path) {
                Ok(problem) if problem.cases.list.is_empty() && !is_used => continue,
                Ok(problem) => Some(Arc::new(problem)),
                Err(error) => {
                    catalog.faults.push(Fault::from(error).of(Some(&name)));
                    None
                }
            };
            kept.extend(names().map(|name| (name.clone(), catalog.members.len())));
            catalog.members.push(Member { name, problem });
        }
        Ok(Self { by_name: Some(kept), ..catalog })
    }

    /// The position of the member for a file with these names.
    pub fn find(&self, names: &[String]) -> Option<usize> {
        let Some(by_name) = &self.by_name else { return Some(0) };
        names.iter().find_map(|name| by_name.get(&fold(name)).copied())
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.members.iter().any(|member| fold(&member.name) == fold(name))
    }

    /// Whether `name` means this member.
    pub fn is_called(&self, member: usize, name: &str) -> bool {
        match &self.by_name {
            Some(by_name) => by_name.get(&fold(name)) == Some(&member),
            None => fold(&member_name(self.members[member].name.as_ref())) == fold(name),
        }
    }
}

fn open(execution: &Execution, workspace: &Workspace, path: &Path) -> Result<Problem> {
    let overrides = &execution.request.overrides;
    let found = archive::open_member(workspace, path, execution.cancel)?;
    let compares = matches!(found, Found::Cases(_)) && !overrides.names_judging();
    let problem = archive::sole(path, found)?;
    let problem = if compares { package::with_unused_helpers_noted(problem) } else { problem };
    overrides.apply(problem, execution.cancel)
}

/// The subfolders and zips of `folder`. A subfolder that holds several packages stands for those.
fn member_paths(workspace: &Workspace, folder: &Path, cancel: &Cancel) -> Result<Vec<PathBuf>> {
    if package::root_above(folder).is_some() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for path in files::entries(folder)? {
        if path.is_dir() {
            let is_package = package::root_above(&path).is_some();
            match (!is_package).then(|| package::open(&path, &workspace.config.languages, cancel)) {
                Some(Ok(Found::Contest(inner))) if inner.len() > 1 => paths.extend(inner),
                _ => paths.push(path),
            }
        } else if is_zip(&path) && !path.with_extension("").is_dir() {
            paths.push(path);
        }
    }
    paths.sort_by_cached_key(|path| natural_key(&fold(&member_name(path))));
    Ok(paths)
}

fn is_zip(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("zip") || ending.eq_ignore_ascii_case("kpp")
}

fn member_name(path: &Path) -> String {
    if is_zip(path) {
        files::stem(path)
    } else {
        files::name(path)
    }
}

fn holds_one_problem(folder: &Path) -> bool {
    let cases = discover(folder).list;
    let is_group = |name: &str| {
        let name = name.to_lowercase();
        let word = name.trim_end_matches(|last: char| !last.is_alphabetic()).trim_end_matches('s');
        let word = word.strip_suffix("put").or(word.strip_suffix("wer")).unwrap_or(word);
        GROUP_NAMES
            .split(' ')
            .any(|known| known.trim_end_matches('s') == word.trim_end_matches('s'))
    };
    let subfolders = cases.iter().map(|case| case.name.split_once('/').map(|(top, _)| top));
    !cases.is_empty()
        && (subfolders.clone().any(|top| top.is_none()) || subfolders.flatten().all(is_group))
}

/// A name means the one problem that has it, or else the one that has it as its letter.
fn match_names(paths: &[PathBuf], names: &[String]) -> HashMap<String, usize> {
    let own: HashMap<String, usize> =
        paths.iter().map(|path| fold(&member_name(path))).zip(0..).collect();
    let mut tried = HashMap::new();
    for name in names {
        tried.entry(fold(name)).or_insert_with_key(|name| {
            own.get(name).copied().or_else(|| match &package::called(paths, name)[..] {
                [only] => paths.iter().position(|path| path == *only),
                _ => None,
            })
        });
    }
    tried.into_iter().filter_map(|(name, found)| Some((name, found?))).collect()
}
