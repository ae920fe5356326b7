//! What every step of one file's build needs to know.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::command::BuildCommand;
use super::{BuildRequest, Builder, SourceFile};
use crate::language::{Commands, Source};
use crate::process::Rights;

pub struct Job<'a> {
    pub builder: &'a Builder,
    pub commands: &'a Commands,
    pub command: BuildCommand,
    /// The name of the command's standard, and whether another one is tried before it.
    pub standard: &'static str,
    pub is_retry: bool,
    pub request: &'a BuildRequest<'a>,
    pub file: &'a SourceFile,
    pub source: Option<&'a Source<'a>>,
    /// For the compiler, and for the program that it makes.
    pub rights: Rights,
}

impl Job<'_> {
    pub fn environment(&self, folder: &Path) -> Vec<OsString> {
        let folders = [folder, &self.builder.root, &std::env::temp_dir()];
        let mut variables = (self.commands.tools().environment)(&folders);
        variables.extend(self.request.debug.then(|| "LOCAL=1".into()));
        variables
    }
}

/// Writes a file of a build, and makes its folder if necessary.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, content));
    written.with_context(|| format!("cannot write to the build cache, {}", folder.display()))
}
