//! `judge bundle`

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use same_file::Handle;

use super::{place, Place, Status};
use crate::cli::report;
use crate::engine::bundle::{bundle, write};
use crate::files::shown;
use crate::load::search;
use crate::model::Problem;
use crate::process::Runner;

pub fn execute(
    place: &Place,
    name: Option<&String>,
    file: Option<&Path>,
    output: Option<&Path>,
) -> Result<Status> {
    let source = file.map(place::file).transpose()?;
    let workspace = match (name, &source) {
        (None, Some(source)) => place.workspace_of(source)?,
        _ => place.workspace()?,
    };
    let mut problem = match (name, &source) {
        // A solution can be bundled before it has a manifest or a case.
        (Some(name), _) if workspace.default_solution(name).is_file() => workspace.load(name)?,
        (Some(name), _) => workspace.problem(name)?,
        (None, Some(source)) => search::problem_of(&workspace, source)?.unwrap_or_default(),
        (None, None) => Problem::default(),
    };
    if source.is_none() {
        report::workspace::older_solutions(&problem);
    }
    problem.kit.solution = source.or(problem.kit.solution);
    let bundle = bundle(&mut Runner::default(), &workspace, &problem)?;
    check_redirection(&bundle.sources)?;
    match output {
        Some(output) => write(&bundle, output)?,
        None => report::print_data(bundle.text.as_bytes())?,
    }
    bundle.caveats.iter().map(report::workspace::caveat).for_each(report::warning);
    Ok(Status::Success)
}

/// Fails for `judge bundle a.cpp > a.cpp`, and for `>>`.
fn check_redirection(sources: &[PathBuf]) -> Result<()> {
    let Ok(stdout) = Handle::stdout() else { return Ok(()) };
    let is_stdout = |path: &&PathBuf| Handle::from_path(path).is_ok_and(|file| file == stdout);
    let Some(source) = sources.iter().find(is_stdout) else { return Ok(()) };
    let name = shown(source);
    if source.metadata()?.len() == 0 {
        bail!(
            "the shell emptied {name} before the judge started, because `>` sends the output to that same file. \
             Restore it with your editor's undo or from git. Next time use --output FILE, which never overwrites a source"
        );
    }
    bail!("the output goes to {name}, which is a source of this bundle, so nothing was written; use --output FILE")
}
