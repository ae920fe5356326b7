//! `--statement`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{ensure, Result};

use super::{place, report};
use crate::files::{self, shown};
use crate::load::statement;
use crate::load::Workspace;
use crate::model::{OriginKind, Problem};
use crate::process::interrupt;
use crate::statement::Statement;

/// The copy of a statement that came through a pipe, which every round of `--watch` reads.
static PASTED: OnceLock<PathBuf> = OnceLock::new();

/// The file to name in a rerun.
pub fn lasting(named: &Path) -> PathBuf {
    PASTED.get().map_or(named, PathBuf::as_path).to_owned()
}

/// The statement's problem, which must have examples unless constraints alone are of use.
pub fn load(workspace: &Workspace, named: &Path, constraints_suffice: bool) -> Result<Problem> {
    let is_stdin = named == Path::new("-");
    let is_pipe = named.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    if PASTED.get().is_none() && (is_stdin || is_pipe) {
        let copy =
            if is_stdin { paste()? } else { statement::keep(files::open(named)?, &shown(named))? };
        PASTED.get_or_init(|| copy);
    }
    let path = place::file(&lasting(named))?;
    let problem = match PASTED.get() {
        Some(_) => Statement::read(&path)?.problem(OriginKind::Pasted, &path),
        None if workspace.config.languages.of(&path).is_some() => {
            Statement::read_comments(&path)?.problem(OriginKind::Comments, &path)
        }
        None => Statement::read(&path)?.problem(OriginKind::Statement, &path),
    }?;
    let is_of_use =
        !problem.cases.list.is_empty() || (constraints_suffice && problem.constraints.is_some());
    ensure!(is_of_use, "{}", statement::no_examples(&problem.name()));
    Ok(problem)
}

fn paste() -> Result<PathBuf> {
    if io::stdin().is_terminal() {
        report::status("Paste the statement, then press Enter and Ctrl-D.");
    }
    statement::keep(interrupt::Stdin, "the pasted statement")
}
