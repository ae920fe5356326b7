//! Large things that many builds use, such as precompiled headers. Each is made once, and the
//! least recently used ones go when all of them take too much room.

use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{age, children, commit, folder, name_for, Entry, Slot};
use crate::model::limits::Size;

const MOST: Size = Size::from_mib(1024);

/// In a slot: held while its content is being made, and left by an attempt that failed.
const LOCK: &str = "lock";
const FAILED: &str = "failed";

const RETRY_AFTER: Duration = Duration::from_secs(600);

/// What `make` writes to a folder, made only if it is not there yet. `make` returns the files
/// that it read, or `None` if it failed.
pub fn shared(
    key: &impl Hash,
    make: impl FnOnce(&Path) -> Result<Option<Vec<PathBuf>>>,
) -> Result<Option<Entry>> {
    Shared::new(key)?.find_or_make(make)
}

pub struct Shared(Slot);

impl Shared {
    pub fn new(key: &impl Hash) -> Result<Self> {
        Ok(Self(Slot(folder("shared")?.join(name_for(key)))))
    }

    pub fn find(&self) -> Option<Entry> {
        self.0.find()
    }

    pub fn failed_lately(&self) -> bool {
        age(&self.path().join(FAILED)).is_some_and(|age| age < RETRY_AFTER)
    }

    pub fn is_being_made(&self) -> bool {
        is_locked(self.path())
    }

    /// Removes what turned out to be of no use, and counts that as a failure.
    pub fn reject(&self) {
        self.empty();
        let _ = fs::write(self.path().join(FAILED), "");
    }

    pub fn find_or_make(
        &self,
        make: impl FnOnce(&Path) -> Result<Option<Vec<PathBuf>>>,
    ) -> Result<Option<Entry>> {
        if let Some(entry) = self.find() {
            return Ok(Some(entry));
        }
        let slot = self.path();
        let lock = fs::create_dir_all(slot).and_then(|()| File::create(slot.join(LOCK)));
        let lock =
            lock.with_context(|| format!("cannot write to the cache, {}", slot.display()))?;
        // Where the file system has no locks, the worst outcome is work done twice.
        let is_alone = lock.lock().is_ok();
        if let Some(entry) = self.find() {
            return Ok(Some(entry));
        }
        if is_alone {
            self.empty();
        }
        let (started, draft) = (SystemTime::now(), self.0.draft()?);
        let Some(inputs) = make(draft.path())? else {
            let _ = fs::write(slot.join(FAILED), "");
            return Ok(None);
        };
        let entry = commit(draft, inputs, started, true)?;
        make_room(slot, MOST);
        Ok(Some(entry))
    }

    fn path(&self) -> &Path {
        &self.0 .0
    }

    fn empty(&self) {
        children(self.path()).for_each(|old| drop(fs::remove_dir_all(old)));
        let _ = fs::remove_file(self.path().join(FAILED));
    }
}

fn is_locked(slot: &Path) -> bool {
    let held = File::open(slot.join(LOCK)).map(|lock| lock.try_lock_shared());
    matches!(held, Ok(Err(fs::TryLockError::WouldBlock)))
}

/// Removes the slots beside `newest`, from the longest unused, until all take at most `most`.
fn make_room(newest: &Path, most: Size) {
    let size = |slot: &Path| -> u64 {
        let files =
            WalkDir::new(slot).into_iter().flatten().filter_map(|file| file.metadata().ok());
        files.filter(|file| file.is_file()).map(|file| file.len()).sum()
    };
    let mut others: Vec<PathBuf> = newest.parent().into_iter().flat_map(children).collect();
    others.retain(|slot| slot != newest);
    others.sort_by_cached_key(|slot| age(slot));
    let mut total = size(newest);
    for slot in others {
        total += size(&slot);
        if total > most.0 && !is_locked(&slot) {
            let _ = fs::remove_dir_all(slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_unused_slots_go_first() {
        let store = tempfile::tempdir().unwrap();
        for (name, hours) in [("newest", 0), ("old", 9), ("recent", 1), ("older", 20)] {
            let slot = store.path().join(name);
            fs::create_dir(&slot).unwrap();
            fs::write(slot.join("data"), [0; 100]).unwrap();
            let used = SystemTime::now() - Duration::from_secs(hours * 3600);
            crate::files::set_modified(&slot, used).unwrap();
        }
        make_room(&store.path().join("newest"), Size(250));
        let mut left: Vec<PathBuf> = children(store.path()).collect();
        left.sort();
        assert_eq!(left, ["newest", "recent"].map(|name| store.path().join(name)));
    }
}
