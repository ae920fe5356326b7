//! Keeps builds by content, in the user's cache folder.
//!
//! A slot holds the builds of one command on one text. They differ in the files that the
//! compiler went on to read, so each has a record of those files and of its own. The record is
//! written last, so a build without one is unfinished and is never used.

pub mod kept;
mod record;
mod shared;

use std::collections::BTreeSet;
use std::env;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3;

use self::record::Record;
pub use self::record::{hash, hashes, Hashes};
pub use self::shared::{shared, Shared};
use crate::files::{self, RealPath};
use crate::process::{create_private_folder, private_to_user};

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// A folder of the cache, or of the temporary folder where the cache cannot be written.
pub fn folder(name: &str) -> Result<PathBuf> {
    let usual = files::cache_home()
        .map(|cache| cache.join("judge"))
        .filter(|cache| create_private_folder(cache).is_ok())
        .map(|cache| cache.join(name));
    match usual.filter(|folder| {
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
    }) {
        Some(folder) => Ok(folder),
        None => private_to_user(&env::temp_dir().join(format!("judge-{name}")))
            .context("cannot make a folder for the build cache"),
    }
}

/// The entry of this part of the cache that holds `path`, which is a real path.
pub fn entry_holding(part: &str, path: &Path) -> Option<PathBuf> {
    // Most paths are ruled out with no system call.
    path.to_string_lossy().find(part)?;
    let store = folder(part).ok()?.real_path().ok()?;
    Some(store.iter().chain(path.strip_prefix(&store).ok()?.iter().take(2)).collect())
}

/// The folders that hold what many builds use, and nothing of any problem.
pub fn tool_folders() -> Vec<PathBuf> {
    ["shared"].iter().filter_map(|name| folder(name).ok()).collect()
}

/// A folder that a tool keeps its own files in from one build to the next. It expires like a build.
pub fn private_to(key: &impl Hash) -> Result<PathBuf> {
    let folder = Slot::new(key)?.0;
    fs::create_dir_all(&folder).context("cannot write to the build cache")?;
    let _ = files::set_modified(&folder, SystemTime::now());
    Ok(folder)
}

/// A file name that stands for `key`.
pub fn name_for(key: &impl Hash) -> String {
    let mut hasher = Xxh3::new();
    key.hash(&mut hasher);
    hasher.write(env!("CARGO_PKG_VERSION").as_bytes());
    format!("{:032x}", hasher.digest128())
}

pub struct Entry {
    pub folder: PathBuf,
    pub inputs: Vec<PathBuf>,
}

pub struct Slot(PathBuf);

impl Slot {
    pub fn new(key: &impl Hash) -> Result<Self> {
        Ok(Self(folder("builds")?.join(name_for(key))))
    }

    /// A finished build whose files are all as they were.
    pub fn find(&self) -> Option<Entry> {
        let entry = children(&self.0).find_map(|folder| {
            let inputs = Record::read(&folder)?.inputs_if_current(&folder)?;
            Some(Entry { folder, inputs })
        })?;
        // The slot's time says when it was last used.
        let _ = files::set_modified(&self.0, SystemTime::now());
        Some(entry)
    }

    /// A folder to build in, which goes away unless it is committed.
    pub fn draft(&self) -> Result<TempDir> {
        // Once is enough, and a pass for each of many builds would take quadratic time.
        static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let is_new =
            |store: &&Path| TIDIED.lock().is_ok_and(|mut tidied| tidied.insert(store.into()));
        for slot in self.0.parent().filter(is_new).into_iter().flat_map(children) {
            if age(&slot).is_some_and(|unused| unused > KEPT_UNUSED) {
                let _ = fs::remove_dir_all(slot);
            }
        }
        let draft =
            fs::create_dir_all(&self.0).and_then(|()| TempDir::with_prefix_in("build-", &self.0));
        draft.with_context(|| format!("cannot write to the build cache, {}", self.0.display()))
    }
}

/// Keeps a build. One whose files changed while the compiler ran serves this run only, because
/// nobody knows which text it was made from.
pub fn commit(
    draft: TempDir,
    mut inputs: Vec<PathBuf>,
    started: SystemTime,
    source_is_unchanged: bool,
) -> Result<Entry> {
    inputs.sort();
    inputs.dedup();
    let record = Record::new(&inputs, draft.path(), started).filter(|_| source_is_unchanged);
    record.map(|record| record.write(draft.path())).transpose()?;
    Ok(Entry { folder: draft.keep(), inputs })
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().and_then(|file| file.modified()).ok()?.elapsed().ok()
}
