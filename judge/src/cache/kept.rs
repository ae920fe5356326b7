//! Folders in the cache that are filled once and named for their content.

use std::ffi::OsStr;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::{children, name_for, Slot};
use crate::files::{self, RealPath};

/// Written last, beside the content.
const FINISHED: &str = "finished";

/// The folder that `fill` makes for this key, in the part of the cache called `kind`.
/// It is never moved, so a script may write its own place into what it builds.
pub fn folder(
    kind: &str,
    key: &impl Hash,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let slot = Slot(super::folder(kind)?.real_path()?.join(name_for(key)));
    let is_whole = |made: &PathBuf| {
        fs::read_to_string(made.join(FINISHED))
            .is_ok_and(|text| text == measure(&made.join("files")))
    };
    if let Some(made) = children(&slot.0).find(is_whole) {
        let _ = files::set_modified(&slot.0, SystemTime::now());
        return Ok(made.join("files"));
    }
    let draft = slot.draft()?;
    let content = draft.path().join("files");
    fs::create_dir(&content)?;
    fill(&content)?;
    fs::write(draft.path().join(FINISHED), measure(&content))?;
    Ok(draft.keep().join("files"))
}

/// Changes when a file is removed or edited, as one that a report names may be.
fn measure(folder: &Path) -> String {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.file_name() != "__pycache__").flatten();
    let files = entries.filter_map(|entry| entry.metadata().ok()).filter(|file| file.is_file());
    name_for(&files.map(|file| (file.len(), file.modified().ok())).collect::<Vec<_>>())
}

/// A folder called `name` with an edited copy of each file, under the name that it is paired with.
pub fn copies(
    name: &OsStr,
    files: &[(PathBuf, PathBuf)],
    edit: impl Fn(Vec<u8>) -> Vec<u8>,
) -> Result<PathBuf> {
    let mut contents = Vec::new();
    for (name, path) in files {
        contents.push((name, edit(files::read(path)?)));
    }
    let made = folder("programs", &(name, &contents), |folder| {
        for (file, content) in &contents {
            let path = folder.join(name).join(file);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content).context("cannot write to the cache")?;
        }
        Ok(())
    })?;
    Ok(made.join(name))
}
