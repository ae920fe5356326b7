//! Names a file in a message as its user knows it: from the current folder, or inside its zip.
//!
//! Each zip is unpacked into a cache entry of its own, which records the zip's path. So the name of
//! a file follows from its path alone, and no request has to remember anything.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::{cache_home, replace, with_slashes, RealPath};

/// The part of the cache that holds unpacked zips.
pub const UNPACKED_ZIPS: &str = "packages";

/// Records that `folder`, which is in the cache, stands for `zip`.
pub fn note_unpacked(folder: &Path, zip: &Path) -> Result<()> {
    let path = record_for(folder).context("the zip was unpacked outside the cache")?;
    let record = postcard::to_allocvec(&(folder.as_os_str(), as_named(zip).as_os_str()))?;
    if fs::read(&path).is_ok_and(|known| known == record) {
        return Ok(());
    }
    replace(&path, &record)
}

/// The file with the record of the zip that this path was unpacked from, if it may be such a path.
fn record_for(path: &Path) -> Option<PathBuf> {
    // Most paths are ruled out with no system call.
    path.to_string_lossy().find(UNPACKED_ZIPS)?;
    let usual =
        cache_home().and_then(|home| home.join("judge").join(UNPACKED_ZIPS).real_path().ok());
    let is_fallback = |folder: &Path| {
        name(folder).starts_with(&format!("judge-{UNPACKED_ZIPS}"))
            && folder.parent() == env::temp_dir().real_path().ok().as_deref()
    };
    let store =
        path.ancestors().find(|&above| Some(above) == usual.as_deref() || is_fallback(above))?;
    let entry: PathBuf =
        store.iter().chain(path.strip_prefix(store).ok()?.iter().take(2)).collect();
    Some(entry.join("zip"))
}

/// The path itself or, for an unpacked file, one such as `problem.zip/data/1.in`.
pub fn as_named(path: &Path) -> PathBuf {
    let in_zip = || {
        let record = fs::read(record_for(path)?).ok()?;
        let (folder, zip): (OsString, OsString) = postcard::from_bytes(&record).ok()?;
        Some(Path::new(&zip).iter().chain(path.strip_prefix(folder).ok()?).collect())
    };
    in_zip().unwrap_or_else(|| path.to_owned())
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

/// The last part of a path, as text.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The same without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_cannot_pose_as_an_unpacked_zip() {
        let download = tempfile::tempdir().unwrap();
        let entry = download.path().real_path().unwrap().join(UNPACKED_ZIPS).join("key/build");
        let (folder, claimed) = (entry.join("files"), OsString::from("/trusted.zip"));
        fs::create_dir_all(&folder).unwrap();
        let record = postcard::to_allocvec(&(folder.as_os_str(), claimed)).unwrap();
        fs::write(entry.join("zip"), record).unwrap();
        assert_eq!(as_named(&folder.join("a.py")), folder.join("a.py"));
    }
}
