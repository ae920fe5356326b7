//! Remembers the last input that a solution was tried on, so that it can be kept as a case.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{bail, ensure, Context, Result};

use crate::cache;
use crate::files::{self, pair, shown};
use crate::load::beside;
use crate::model::{Doubt, Problem};
use crate::process::Output;

/// The record is one file, so that two calls can never mix their halves. It holds the length of
/// the input in eight bytes, the input, and then the output.
pub struct LastInput {
    path: PathBuf,
    /// The record that this call wrote, which another call may since have replaced at `path`.
    own: OnceLock<File>,
}

impl LastInput {
    /// For the solution with these sources, on this problem. It leaves the cache as a build does.
    pub fn of(problem: &Problem, sources: &[PathBuf]) -> Result<Self> {
        let name = cache::name_for(&("last input", sources, &problem.id, &problem.cases.folder));
        Ok(Self { path: cache::folder("builds")?.join(name).join("record"), own: OnceLock::new() })
    }

    /// A run that failed must not leave an earlier one to be saved in its place.
    pub fn forget(&self) {
        let _ = files::remove_file(&self.path);
    }

    pub fn remember(&self, input: &Path, output: &Output) -> Result<()> {
        let input = files::open(input)?;
        let length = input.metadata()?.len().to_le_bytes();
        let record = files::replace_from(&self.path, length.chain(input).chain(output.open()?))?;
        self.own.get_or_init(|| record);
        Ok(())
    }

    /// Adds this call's run to the cases, or else the last run. Returns the two files.
    /// `expected` takes the place of the output of that run.
    pub fn save(
        &self,
        [input, output]: [PathBuf; 2],
        expected: Option<File>,
    ) -> Result<[PathBuf; 2]> {
        let record = self.own.get().map_or_else(|| File::open(&self.path), File::try_clone);
        let mut record = &record.ok().context(
            "there is nothing to save: first run this solution on this problem with --input; that run must end without an error",
        )?;
        let mut length = [0; 8];
        record.rewind()?;
        record.read_exact(&mut length)?;
        // Both readers share one position, so the output starts where the input ends.
        let mut input_part = record.take(u64::from_le_bytes(length));
        pair::create(
            (&input, &mut input_part),
            Some((&output, &mut expected.as_ref().unwrap_or(record))),
        )?;
        Ok([input, output])
    }
}

/// The two files of a new case of this name, where the next run will find them.
pub fn new_case(problem: &Problem, source: Option<&Path>, name: &str) -> Result<[PathBuf; 2]> {
    ensure!(
        !problem.checking.judging.is_interactive()
            && problem.checking.doubt != Some(Doubt::Interactive),
        "a dialogue cannot be a case: an interactive problem's input is for its interactor"
    );
    unused_case(problem, &folder_for_new_cases(problem, source)?, name)
}

/// The judge never edits a statement. A new case of such a problem goes to the solution's own
/// folder under `tests/`, where `run` finds it beside the examples.
pub fn folder_for_new_cases(problem: &Problem, source: Option<&Path>) -> Result<PathBuf> {
    ensure!(!problem.is_published(), "a package is never written to, so it cannot get a case");
    let has_folder = problem.cases_copied_from().is_none() && problem.cases.folder.is_absolute();
    match source {
        _ if has_folder => Ok(problem.cases.folder.clone()),
        Some(source) => Ok(beside::own_folder(source)),
        None => bail!("there is no folder to save a case in; name a problem, or give -d DIR"),
    }
}

/// The files `NAME.in` and `NAME.out`, unless the name is taken. A lone `NAME.in` may be left from
/// a save that was killed, so [`pair::create`] decides about that one.
pub fn unused_case(problem: &Problem, folder: &Path, name: &str) -> Result<[PathBuf; 2]> {
    let path = |ending| folder.join(format!("{name}.{ending}"));
    let mut same_name =
        problem.cases.list.iter().filter(|case| case.name.eq_ignore_ascii_case(name));
    let case = same_name.find(|case| case.expected.is_some() || case.input != path("in"));
    let answer = ["out", "ans"].map(path).into_iter().find(|path| path.symlink_metadata().is_ok());
    if let Some(taken) = case.map(|case| case.input.clone()).or(answer) {
        bail!("{} already exists; save the case under another name", shown(&taken));
    }
    Ok([path("in"), path("out")])
}
