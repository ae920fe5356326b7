//! A scratch folder that holds copies of the files that a program expects beside it.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files::{self, shown};
use crate::process::Runner;

/// Each pair is a file's name in the new folder, and the file to copy.
pub fn with_copies(runner: &mut Runner, copies: &[(PathBuf, PathBuf)]) -> Result<TempDir> {
    let folder = TempDir::new_in(runner.scratch()?.path())?;
    for (name, original) in copies {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap_or(folder.path()))?;
        io::copy(&mut files::open(original)?, &mut File::create(copy)?)
            .with_context(|| format!("cannot copy {}", shown(original)))?;
    }
    Ok(folder)
}
