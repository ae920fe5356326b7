//! Remembers the last input that a solution was tried on, so that it can be kept as a case.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};

use crate::build::cache;
use crate::files::{self, shown};
use crate::model::{Doubt, Problem};
use crate::process::Output;

pub struct LastInput {
    input: PathBuf,
    output: PathBuf,
}

impl LastInput {
    /// For the solution with these sources. It is dropped from the cache as a build is.
    pub fn of(sources: &[PathBuf]) -> Result<Self> {
        let folder = cache::folder("builds")?.join(cache::name_for(&("last input", sources)));
        Ok(Self { input: folder.join("input"), output: folder.join("output") })
    }

    /// A run that failed must not leave an earlier one to be saved in its place.
    pub fn forget(&self) {
        let _ = fs::remove_file(&self.output);
    }

    pub fn remember(&self, input: &Path, output: &Output) -> Result<()> {
        files::replace_from(&self.input, files::open(input)?)?;
        files::replace_from(&self.output, output.open()?)
    }

    /// Adds it to the cases, and returns the two files.
    pub fn save(&self, [input, output]: [PathBuf; 2]) -> Result<[PathBuf; 2]> {
        ensure!(
            self.output.is_file(),
            "there is nothing to save: run this solution with --input first, and let it end well"
        );
        files::replace_together(&[
            (&input, &fs::read(&self.input)?),
            (&output, &fs::read(&self.output)?),
        ])?;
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
    ensure!(problem.package.is_none(), "a package is never written to, so it cannot get a case");
    let is_extracted = problem.origin.as_ref().is_some_and(|origin| origin.is_extracted());
    let folder = match source {
        _ if is_extracted && !problem.cases.list.is_empty() => bail!(
            "the cases come from {}, which the judge does not edit; add this one there, or keep them all with `judge new ID --statement FILE`",
            problem.name()
        ),
        _ if !is_extracted && problem.cases.folder.is_absolute() => problem.cases.folder.clone(),
        Some(source) => source.with_file_name("tests").join(source.file_stem().unwrap_or_default()),
        None => bail!("there is no folder to save a case in; name a problem, or give -d DIR"),
    };
    let path = |ending| folder.join(format!("{name}.{ending}"));
    let same_name = problem.cases.list.iter().find(|case| case.name == name);
    let taken =
        ["in", "out", "ans"].map(path).into_iter().find(|path| path.symlink_metadata().is_ok());
    if let Some(taken) = taken.or(same_name.map(|case| case.input.clone())) {
        bail!("{} already exists; save the case under another name", shown(&taken));
    }
    Ok([path("in"), path("out")])
}
