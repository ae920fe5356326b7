//! Names a file in a message as its user knows it: from the current folder, or inside its zip.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::with_slashes;

thread_local! {
    static CURRENT: RefCell<ZipNames> = RefCell::default();
}

/// The zips that one request has opened, each with the folder that it was unpacked into. Equal zips
/// share a folder in the cache, so another request may know that folder by another name.
#[derive(Clone, Default)]
pub struct ZipNames(Arc<Mutex<Vec<(PathBuf, PathBuf)>>>);

impl ZipNames {
    /// Those of the request that this thread is working for.
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Makes this thread use these names from now on.
    pub fn enter(self) {
        CURRENT.set(self);
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(PathBuf, PathBuf)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// From now on, this request's messages name the files in `folder` by their place in `zip`.
pub fn note_unpacked(folder: &Path, zip: &Path) {
    let (pair, names) = ((folder.to_owned(), as_named(zip)), ZipNames::current());
    let mut unpacked = names.lock();
    unpacked.retain(|(known, _)| known != folder);
    unpacked.push(pair);
}

/// The path itself or, for an unpacked file, one such as `problem.zip/data/1.in`.
pub fn as_named(path: &Path) -> PathBuf {
    let in_zip = |(folder, zip): &(PathBuf, PathBuf)| {
        Some(zip.iter().chain(path.strip_prefix(folder).ok()?).collect())
    };
    let named = ZipNames::current().lock().iter().rev().find_map(in_zip);
    named.unwrap_or_else(|| path.to_owned())
}

/// The path as the user would type it in the current folder.
pub fn shown(path: &Path) -> String {
    let path = as_named(path);
    match path.strip_prefix(std::env::current_dir().unwrap_or_default()) {
        Ok(below) if below.as_os_str().is_empty() => ".".to_owned(),
        Ok(below) => with_slashes(below.display().to_string()),
        Err(_) if path.is_relative() => with_slashes(path.display().to_string()),
        Err(_) => path.display().to_string(),
    }
}
