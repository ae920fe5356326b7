//! Prints a bundle, or writes it to a file.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use same_file::Handle;

use super::print;
use crate::engine::bundle::write;
use crate::files::shown;
use crate::language::Bundle;
use crate::report;

pub fn print(bundle: &Bundle, output: Option<&Path>) -> Result<()> {
    check_redirection(&bundle.sources)?;
    match output {
        Some(output) => write(bundle, output)?,
        None => print::data(bundle.text.as_bytes())?,
    }
    bundle.caveats.iter().map(report::workspace::caveat).for_each(print::warning);
    Ok(())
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
