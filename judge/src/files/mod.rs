//! Reads, writes and names users' files. This is the lowest layer, so every other one can use it.
//!
//! - [`text`] turns bytes into text, whatever the encoding and the line ends.
//! - [`create`] and [`replace`] write one file whole or not at all.
//! - [`pair`] writes the two files of a test case, so that they always belong together.
//! - [`entries`] and [`tree`] list a folder without hidden files and editors' backups.
//! - [`shown`] gives a path as messages show it: relative to the current folder, or inside its zip.
//! - [`RealPath`], [`with_slashes`] and the rest of `system` hide how Windows differs from Unix.

mod names;
pub mod pair;
mod system;
pub mod text;
mod write;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::names::{as_named, name, note_unpacked, shown, stem, UNPACKED_ZIPS};
pub use self::system::{
    cache_home, lock_folder, remove_file, set_modified, settings_home, storable_name, with_slashes,
    RealPath,
};
use self::text::Normalized;
pub use self::write::{create, create_from, replace, replace_from};

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", shown(path)))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// The first `most` bytes of a stream.
pub fn head(source: &mut dyn Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// The first `most` bytes of a file. One that cannot be read has none.
pub fn head_of(path: &Path, most: u64) -> Vec<u8> {
    File::open(path).and_then(|mut file| head(&mut file, most)).unwrap_or_default()
}

/// Reads source code or settings in any encoding. Every line of the result ends in LF.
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

/// Like [`tree`], for a program that may be a folder or one file.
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

/// Whether this is a regular file. A link that a program left could lead anywhere, and a pipe could block.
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

/// Whether two files have the same bytes. A file that cannot be read equals no other.
pub fn same_content(one: &Path, other: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (one, other) = (File::open(one)?, File::open(other)?);
        if one.metadata()?.len() != other.metadata()?.len() {
            return Ok(false);
        }
        let (mut left, mut right) = (Vec::new(), Vec::new());
        while (&one).take(1 << 16).read_to_end(&mut left)? > 0 {
            (&other).take(1 << 16).read_to_end(&mut right)?;
            if left != right {
                return Ok(false);
            }
            left.clear();
            right.clear();
        }
        Ok(true)
    };
    compare().unwrap_or(false)
}
