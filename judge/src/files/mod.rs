//! Reads, writes and names users' files. A file is written whole or not at all.

pub mod text;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::files::text::Normalized;

/// Each folder that a zip was unpacked into, and that zip.
static UNPACKED: Mutex<Vec<(PathBuf, PathBuf)>> = Mutex::new(Vec::new());

/// From now on, messages name the files in `folder` by their place in `zip`.
pub fn note_unpacked(folder: &Path, zip: &Path) {
    let pair = (folder.to_owned(), as_named(zip));
    let mut unpacked = UNPACKED.lock().unwrap_or_else(PoisonError::into_inner);
    unpacked.retain(|(known, _)| known != folder);
    unpacked.push(pair);
}

/// The path itself or, for an unpacked file, one such as `problem.zip/data/1.in`.
pub fn as_named(path: &Path) -> PathBuf {
    let unpacked = UNPACKED.lock().unwrap_or_else(PoisonError::into_inner);
    let in_zip = |(folder, zip): &(PathBuf, PathBuf)| {
        Some(zip.iter().chain(path.strip_prefix(folder).ok()?).collect())
    };
    unpacked.iter().rev().find_map(in_zip).unwrap_or_else(|| path.to_owned())
}

/// The path as the user would type it here.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let path = as_named(path);
    match path.strip_prefix(&*HERE) {
        Ok(below) if below.as_os_str().is_empty() => ".".to_owned(),
        Ok(below) => below.display().to_string(),
        Err(_) => path.display().to_string(),
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// Source code or settings, however they were saved.
pub fn read_text(path: &Path) -> Result<String> {
    let text = Normalized::file(open(path)?).into_text();
    text.with_context(|| format!("cannot read {}", shown(path)))
}

/// The entries of a folder in order of name, without hidden files and editors' backups.
/// A folder that is not there has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.with_context(|| format!("cannot read {}", shown(folder)))?;
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

/// Every file below a folder, without hidden ones: its name from there, and its path.
pub fn tree(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let walk = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry.path())) {
        let entry = entry.with_context(|| format!("cannot read {}", shown(folder)))?;
        if entry.file_type().is_file() {
            files.push((entry.path().strip_prefix(folder)?.to_owned(), entry.into_path()));
        }
    }
    Ok(files)
}

/// The same for a program, which may be one file.
pub fn tree_or_file(path: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    if path.is_dir() {
        return tree(path);
    }
    Ok(vec![(path.file_name().unwrap_or_default().into(), path.to_owned())])
}

/// A name as text. Bytes that are not UTF-8 are spelled out, so that different names stay different.
pub fn escaped(name: &[u8]) -> String {
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// Whether what a program left is a file of its own: a link could lead anywhere, and a pipe could block.
pub fn is_plain(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
}

/// Hidden files, and what editors and interpreters leave beside the real ones.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".bak", ".orig", ".swp", ".tmp"].iter().any(|ending| name.ends_with(ending))
        || name == "__pycache__"
        || name == "__MACOSX"
}

/// Writes a new file, and fails if there is one of that name.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write =
        || Ok(draft(path, content)?.persist_noclobber(path).map_err(|fault| fault.error)?);
    let written: Result<File> = write();
    written.map(drop).with_context(|| format!("cannot create {}", shown(path)))
}

/// Writes a file that belongs to the judge.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    replace_from(path, content)
}

pub fn replace_from(path: &Path, content: impl Read) -> Result<()> {
    let write = || Ok(draft(path, content)?.persist(path).map_err(|fault| fault.error)?);
    let written: Result<File> = write();
    written.map(drop).with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes files that belong together, such as a case's two. All are complete on the disk before
/// the first takes its name, so a full disk leaves the old ones as they were.
pub fn replace_together(files: &[(&Path, &[u8])]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", shown(path));
    let drafts = files.iter().map(|&(path, content)| {
        anyhow::ensure!(!path.is_dir(), "{}: it is a folder", failed(path));
        draft(path, content).with_context(|| failed(path))
    });
    for (draft, (path, _)) in drafts.collect::<Result<Vec<_>>>()?.into_iter().zip(files) {
        draft.persist(path).with_context(|| failed(path))?;
    }
    Ok(())
}

fn draft(path: &Path, mut content: impl Read) -> Result<NamedTempFile> {
    let folder = path.parent().context("it is not in a folder")?;
    fs::create_dir_all(folder)?;
    // `make_in` gives the permissions of an ordinary file, not those of a private one.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut content, file.as_file_mut())?;
    Ok(file)
}
