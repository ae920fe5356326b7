//! Writes the two files of a test case, so that an input never has another input's answer.
//!
//! Two renames are not one atomic step. So the input always gets its name first, at a time when
//! there is no answer. If the judge is killed in between, the case only lacks its answer, and the
//! same command completes it.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{bail, Context, Result};
use tempfile::NamedTempFile;

use super::system::{persist_over, remove_file};
use super::write::draft;
use super::{lock_folder, same_content, shown};

/// A file to write, and its content.
pub type Part<'a> = (&'a Path, &'a mut dyn Read);

/// Adds a case, and overwrites nothing. It fails if the name is taken, unless the name has this
/// very input and no answer yet.
pub fn create(input: Part, answer: Option<Part>) -> Result<()> {
    let (input, answer) = (Draft::new(input)?, answer.map(Draft::new).transpose()?);
    let _lock = input.path.parent().map(lock_folder);
    let exists = |draft: &&Draft| draft.path.symlink_metadata().is_ok();
    let is_other_input = |draft: &&Draft| exists(draft) && !draft.is_stored();
    if let Some(taken) = Some(&input).filter(is_other_input).or(answer.as_ref().filter(exists)) {
        bail!("{} already exists; save the case under another name", shown(taken.path));
    }
    for Draft { path, file } in
        Some(input).filter(|input| !exists(&input)).into_iter().chain(answer)
    {
        file.persist_noclobber(path).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Writes a generated case in place of its earlier version. Both files are complete on the disk
/// before anything is removed, so a full disk leaves the old case as it was.
pub fn replace(input: Part, answer: Option<Part>) -> Result<()> {
    let (input, answer) = (Draft::new(input)?, answer.map(Draft::new).transpose()?);
    let _lock = input.path.parent().map(lock_folder);
    let input = Some(input).filter(|input| !input.is_stored());
    if let Some(answer) = answer.as_ref().filter(|_| input.is_some()) {
        match remove_file(answer.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.with_context(|| cannot_write(answer.path))?,
        }
    }
    for Draft { path, file } in input.into_iter().chain(answer) {
        persist_over(file, path).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// A complete temporary file, and the name that it will get.
struct Draft<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    fn new((path, content): Part<'a>) -> Result<Self> {
        anyhow::ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        Ok(Self { path, file: draft(path, content).with_context(|| cannot_write(path))? })
    }

    fn is_stored(&self) -> bool {
        same_content(self.path, self.file.path())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}
