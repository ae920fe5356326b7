//! `judge bench`

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::place::{self, Place};
use super::Status;
use crate::cli::report::{self, Meter};
use crate::engine::bench::bench;
use crate::grade::Judge;

pub fn execute(place: &Place, name: &str, files: &[PathBuf]) -> Result<Status> {
    let workspace = place.workspace()?;
    let problem = workspace.problem(name)?;
    let mut sources: Vec<PathBuf> = match files {
        [] => problem.accepted().collect(),
        files => files.iter().map(|file| place::file(file)).collect::<Result<_>>()?,
    };
    // A single file needs something to be compared with.
    let is_wanted =
        |reference: &&Path| files.len() <= 1 && !sources.iter().any(|source| source == reference);
    if let Some(reference) = problem.written_solution().filter(is_wanted) {
        sources.insert(0, reference.to_owned());
    }
    ensure!(
        !sources.is_empty(),
        "{} has no solution yet; name the files to compare",
        problem.name()
    );
    let bench = bench(&mut Judge::new(&workspace, None, &Meter::new()), &problem, &sources)?;
    report::print(&report::bench::page(&bench, &problem));
    Ok(bench
        .unranked
        .iter()
        .map(|(.., judgement)| judgement.verdict().into())
        .fold(Status::Success, Status::max))
}
