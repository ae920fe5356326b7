//! Decides whether a change that a program asks for would hit a test case.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::process::unix::os::Change;

/// In a protected folder, only files with these extensions count as cases.
const EXTENSIONS: [&str; 3] = ["in", "out", "ans"];

/// Cases are known by path and not by inode, because an editor replaces the file when it saves.
#[derive(Default)]
pub struct Cases {
    named: Vec<OsString>,
    /// Most programs change no existing file, so links are resolved only when one does.
    resolved: OnceCell<BTreeSet<PathBuf>>,
}

impl Cases {
    pub fn new(named: Vec<OsString>) -> Self {
        Self { named, resolved: OnceCell::new() }
    }

    /// The case that would be written, removed or renamed.
    pub fn hit_by(&self, change: &Change) -> Option<PathBuf> {
        let path = &change.path;
        let file = if change.follows_link { path.metadata() } else { path.symlink_metadata() };
        let file = file.ok().filter(|file| {
            file.is_file() || (!change.follows_link && (file.is_dir() || file.is_symlink()))
        })?;
        let path = if change.follows_link { path.canonicalize().ok()? } else { entry(path)? };
        let protected = self.resolved.get_or_init(|| {
            let named = self.named.iter().map(Path::new);
            named.flat_map(|path| [entry(path), path.canonicalize().ok()]).flatten().collect()
        });
        // The paths below a folder sort right after it, so this also finds a folder of cases.
        let next = protected.range(path.clone()..).next();
        if let Some(case) = next.filter(|case| case.starts_with(&path)) {
            return Some(case.clone());
        }
        let looks_like_case = EXTENSIONS.iter().any(|own| path.extension() == Some(own.as_ref()));
        if looks_like_case && path.ancestors().any(|folder| protected.contains(folder)) {
            return Some(path);
        }
        let is_same = |other: Metadata| (other.dev(), other.ino()) == (file.dev(), file.ino());
        let has_other_names = change.follows_link && file.nlink() > 1;
        let mut others = has_other_names.then_some(protected)?.iter();
        others.find(|case| case.metadata().is_ok_and(is_same)).cloned()
    }
}

/// The real path of a folder's entry, which may itself be a link.
fn entry(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
