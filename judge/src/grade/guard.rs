//! Keeps every program from changing a problem's test cases.
//!
//! Contest templates reopen `output.txt` as their stdout, and that may well be the name of an
//! expected output. On Linux the supervisor refuses such a write. Where it cannot, the cases are
//! copied to a [`Backup`] before the first program starts.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{bail, Context, Result};

use super::backup::{Backup, ChangedFile};
use crate::files::shown;
use crate::model::{Case, Problem};
use crate::process::{lock, protect, Protected};

/// The cases are protected for as long as this value lives.
pub struct CaseGuard {
    folder: PathBuf,
    /// The workspace's `testdata` folder, which also holds the cases of other problems.
    all_cases: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    files: Vec<PathBuf>,
    /// Files that the judge itself is about to replace.
    replaced: HashSet<PathBuf>,
    backup: Option<Backup>,
    /// Changes that the user has not been told about.
    changed: Vec<ChangedFile>,
}

impl CaseGuard {
    pub fn of(problem: &Problem) -> Arc<Self> {
        let cases = &problem.cases;
        let files = cases.list.iter().flat_map(Case::files);
        let all_cases = cases.folder.parent().filter(|parent| parent.ends_with("testdata"));
        Self::new(&cases.folder, all_cases, files.cloned().collect())
    }

    /// For an input file that may belong to no case.
    pub fn of_file(file: &Path) -> Arc<Self> {
        Self::new(file, None, vec![file.to_owned()])
    }

    fn new(folder: &Path, all_cases: Option<&Path>, files: Vec<PathBuf>) -> Arc<Self> {
        let guard = Arc::new(Self {
            folder: folder.to_owned(),
            all_cases: all_cases.map(Path::to_owned),
            state: Mutex::new(State { files, ..State::default() }),
        });
        protect(Arc::downgrade(&guard) as Weak<Self>);
        guard
    }

    /// Says that the judge may replace this file, so that the change is not reported.
    pub fn will_replace(&self, path: &Path) {
        let mut state = lock(&self.state);
        state.replaced.insert(path.to_owned());
        state.backup.iter_mut().for_each(|backup| backup.forget(path));
    }

    /// The files that changed although a backup had to stand in for the guard.
    pub fn take_changes(&self) -> Vec<ChangedFile> {
        let mut state = lock(&self.state);
        let fresh = state.backup.as_mut().map(Backup::keep_changed).unwrap_or_default();
        if !fresh.is_empty() {
            // The new text needs a copy too. If that fails, the next program tries again.
            state.backup = self.copy(&state).ok();
        }
        state.changed.drain(..).chain(fresh).collect()
    }

    /// The same as an error, for work that has no verdict to report a change in.
    pub fn ensure_unchanged(&self) -> Result<()> {
        let messages = Vec::from_iter(self.take_changes().into_iter().map(|file| file.message));
        if !messages.is_empty() {
            bail!("{}", messages.join("\n"));
        }
        Ok(())
    }

    fn copy(&self, state: &State) -> Result<Backup> {
        let files = state.files.iter().filter(|path| !state.replaced.contains(*path));
        Backup::new(&self.folder, &Vec::from_iter(files.map(PathBuf::as_path)))
    }
}

impl Protected for CaseGuard {
    fn paths(&self) -> Vec<OsString> {
        lock(&self.state).files.iter().chain(&self.all_cases).map(Into::into).collect()
    }

    fn back_up(&self) -> Result<()> {
        let mut state = lock(&self.state);
        if state.backup.is_none() && !state.files.is_empty() {
            state.changed.extend(Backup::recover(&self.folder));
            state.backup = Some(self.copy(&state).with_context(|| {
                format!(
                    "the program was not run, because it could overwrite the cases in {}, and the judge cannot copy them to its cache",
                    shown(&self.folder)
                )
            })?);
        }
        Ok(())
    }
}
