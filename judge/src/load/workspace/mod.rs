//! Our own layout: `problems/`, `testdata/` and `solutions/`.

mod groups;
mod letters;
mod manifest;
mod problem;
mod solution;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

use super::config::{self, Config};
use super::folder::{is_case_file, natural_key};
use crate::files::{self, shown};
use crate::model::{check_id, Fault, Problem, COMMAND_WORDS};

pub struct Workspace {
    pub root: PathBuf,
    pub config: Config,
}

impl Workspace {
    /// The nearest folder, from `start` upward, that looks like a workspace.
    pub fn find_root(start: &Path) -> Option<&Path> {
        start
            .ancestors()
            .find(|folder| folder.join("judge.toml").is_file() || Self::has_problems(folder))
    }

    pub fn has_problems(folder: &Path) -> bool {
        ["testdata", "problems"].iter().any(|name| folder.join(name).is_dir())
    }

    pub fn open(root: &Path) -> Result<Self> {
        Ok(Self { root: root.to_owned(), config: config::load(root)? })
    }

    pub fn problem_folder(&self, id: &str) -> PathBuf {
        self.root.join("problems").join(id)
    }

    pub fn case_folder(&self, id: &str) -> PathBuf {
        self.root.join("testdata").join(id)
    }

    /// Where a problem's solution is if that is a target of the workspace's Cargo package.
    pub fn default_solution(&self, id: &str) -> PathBuf {
        self.root.join("solutions/src/bin").join(format!("{id}.rs"))
    }

    /// Every problem's id, in natural order, and what lies among the problems without being one.
    pub fn survey(&self) -> Result<(Vec<String>, Vec<Fault>)> {
        let mut ids = BTreeSet::new();
        let mut strays = Vec::new();
        let mut faults = Vec::new();
        for parent in ["problems", "testdata"] {
            for path in files::entries(&self.root.join(parent))? {
                let id = files::name(&path);
                if !path.is_dir() {
                    if parent == "testdata" && is_case_file(&path) {
                        faults.push(Fault::at(
                            &path,
                            format!(
                                "{} is in no problem's folder; move it to testdata/<id>/",
                                shown(&path)
                            ),
                        ));
                    }
                } else if self.problem_folder(&id).join("problem.toml").exists()
                    || self.default_solution(&id).is_file()
                    || (parent == "testdata" && self.problem_folder(&id).is_dir())
                {
                    match check_id(&id) {
                        Ok(()) => drop(ids.insert(id)),
                        Err(error) => {
                            faults.push(Fault::at(&path, format!("{}: {error}", shown(&path))))
                        }
                    }
                } else if parent == "testdata" {
                    strays.push(path);
                }
            }
        }
        let mut ids = Vec::from_iter(ids);
        ids.sort_by_cached_key(|id| natural_key(id));
        for path in strays {
            let id = files::name(&path);
            let advice = suggestion(&id, &ids).unwrap_or_else(|| {
                format!("add problems/{id}/main.*, or start it with `judge new {id}`")
            });
            faults.push(Fault::at(&path, format!("{} has no solution; {advice}", shown(&path))));
        }
        Ok((ids, faults))
    }

    /// The id that `name` is, or whose letter or code it is, or that alone contains it.
    pub fn resolve(&self, name: &str) -> Result<String> {
        let (ids, _) = self.survey()?;
        let is_exact = ids.iter().any(|id| id == name);
        if is_exact || (check_id(name).is_ok() && self.case_folder(name).is_dir()) {
            return Ok(name.to_owned());
        }
        ensure!(
            !ids.is_empty(),
            "no problem matches `{name}`: {} has none; start one with `judge new ID`",
            self.root.display()
        );
        let part = name.to_lowercase();
        if let Some(id) =
            ids.iter().find(|id| **id == part).cloned().or_else(|| self.labelled(name, &ids))
        {
            return Ok(id);
        }
        match ids.iter().filter(|id| id.contains(&part)).map(String::as_str).collect::<Vec<_>>()[..]
        {
            [id] => Ok(id.to_owned()),
            [] => {
                let advice = suggestion(&part, &ids)
                    .or_else(|| suggestion(&part, &COMMAND_WORDS.map(str::to_owned)))
                    .unwrap_or_else(|| "`judge list` shows them all".into());
                bail!("no problem matches `{name}`; {advice}")
            }
            ref several => bail!("`{name}` could be {}", several.join(" or ")),
        }
    }

    /// The named problems or, with no names, all of them and the workspace's own faults.
    pub fn select(&self, names: &[String]) -> Result<(Vec<Problem>, Vec<Fault>)> {
        let (mut ids, mut faults) =
            if names.is_empty() { self.survey()? } else { Default::default() };
        for name in names {
            let id = self.resolve(name)?;
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let mut problems = Vec::new();
        for id in ids {
            match self.load(&id) {
                Ok(problem) => problems.push(problem),
                Err(error) => faults.push(Fault::from(error).of(Some(&id))),
            }
        }
        Ok((problems, faults))
    }

    /// The workspace's problem, where it has just one.
    pub fn only_problem(&self) -> Result<Option<Problem>> {
        let only = <[String; 1]>::try_from(self.survey()?.0).ok();
        only.map(|[id]| self.load(&id).context("cannot use the workspace's only problem"))
            .transpose()
    }
}

/// Compares with whole ids and with their parts, since `550` is as likely a slip as `boj-2096`.
fn suggestion(mistyped: &str, ids: &[String]) -> Option<String> {
    let likeness = |id: &str| {
        let forms = id.split(['-', '_']).chain([id]);
        forms.map(|form| strsim::normalized_damerau_levenshtein(mistyped, form)).fold(0.0, f64::max)
    };
    let (best, id) = ids
        .iter()
        .map(|id| (likeness(id), id))
        .rev()
        .max_by(|one, other| one.0.total_cmp(&other.0))?;
    (best >= 0.6).then(|| format!("did you mean {id}?"))
}
