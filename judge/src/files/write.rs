//! Writes one file whole or not at all, through a temporary file and a rename.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::shown;
use super::system::persist_over;

/// Writes a new file, and fails if there is one of that name.
pub fn create(path: &Path, mut content: &[u8]) -> Result<()> {
    create_from(path, &mut content)
}

/// Like [`create`], for a stream.
pub fn create_from(path: &Path, content: &mut dyn Read) -> Result<()> {
    let written = draft(path, content)
        .and_then(|file| Ok(file.persist_noclobber(path).map_err(|failure| failure.error)?));
    written.map(drop).with_context(|| format!("cannot create {}", shown(path)))
}

/// Writes a file that belongs to the judge, or one that the user asked to have overwritten.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    replace_from(path, content).map(drop)
}

/// Like [`replace`], for a stream. The returned file keeps this content, even if another call replaces it.
pub fn replace_from(path: &Path, mut content: impl Read) -> Result<File> {
    let written = draft(path, &mut content).and_then(|file| Ok(persist_over(file, path)?));
    written.with_context(|| format!("cannot write {}", shown(path)))
}

/// A hidden temporary file with this content, in the folder of `path`.
pub(super) fn draft(path: &Path, content: &mut dyn Read) -> Result<NamedTempFile> {
    let folder = path.parent().context("it is not in a folder")?;
    fs::create_dir_all(folder)?;
    // `make_in` gives the permissions of an ordinary file, not those of a private one.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(content, file.as_file_mut())?;
    Ok(file)
}
