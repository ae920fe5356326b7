//! A copy of a problem's cases in the cache, for systems that cannot refuse a write to them.
//!
//! The judge cannot know whether a program or the user changed a file, so it never puts one back.
//! The new text stays, and the old text is saved beside it. A backup that a killed judge left
//! behind is handled in the same way by the next run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::cache;
use crate::files::{self, shown};
use crate::process::Stamp;

/// It is locked while its judge is alive. It holds nothing, because on Windows a lock bars reading.
const LOCK: &str = "lock";
/// The small files, one after another.
const PACK: &str = "pack";
/// Written last, so a backup without it is unfinished.
const INDEX: &str = "index";
/// A larger file gets a copy of its own, which some file systems make without moving any data.
const LARGEST_IN_PACK: u64 = 1 << 20;

pub struct Backup {
    folder: PathBuf,
    lock: Option<File>,
    /// By the path of the original.
    copies: BTreeMap<OsString, Copied>,
    /// An old text could not be saved beside its file, so this backup must not be deleted.
    is_only_copy: bool,
}

#[derive(Serialize, Deserialize)]
struct Copied {
    original: Stamp,
    /// The file of the backup that holds the text, and where.
    name: String,
    offset: u64,
    length: u64,
}

/// A file that changed, and a message that says where its old text is.
pub struct ChangedFile {
    pub path: PathBuf,
    pub message: String,
}

impl Backup {
    /// Copies `paths`, the cases in `cases`. A file that cannot be opened is skipped: its case is JE anyway.
    pub fn new(cases: &Path, paths: &[&Path]) -> Result<Self> {
        let draft = TempDir::with_prefix_in(prefix(cases), cache::folder("backups")?)?;
        let lock = File::create(draft.path().join(LOCK))?;
        // Without locks, another judge only saves an old text sooner.
        let _ = lock.lock();
        let mut pack = BufWriter::new(File::create(draft.path().join(PACK))?);
        let (mut end, mut copies) = (0, BTreeMap::new());
        let mut bytes = Vec::new();
        for (number, &path) in paths.iter().enumerate() {
            let Ok(mut file) = File::open(path) else { continue };
            let metadata = file.metadata()?;
            let (name, offset, length) = if metadata.len() > LARGEST_IN_PACK {
                let name = number.to_string();
                let length = fs::copy(path, draft.path().join(&name))?;
                (name, 0, length)
            } else {
                bytes.clear();
                let length = file.read_to_end(&mut bytes)? as u64;
                pack.write_all(&bytes)?;
                end += length;
                (PACK.to_owned(), end - length, length)
            };
            copies.insert(
                path.into(),
                Copied { original: Stamp::of(&metadata), name, offset, length },
            );
        }
        pack.flush()?;
        drop(pack);
        files::replace(&draft.path().join(INDEX), &postcard::to_allocvec(&copies)?)?;
        Ok(Self { folder: draft.keep(), lock: Some(lock), copies, is_only_copy: false })
    }

    /// Handles the backups of these cases that judges left behind when they were killed.
    pub fn recover(cases: &Path) -> Vec<ChangedFile> {
        let all = cache::folder("backups").and_then(|store| files::entries(&store));
        let prefix = prefix(cases);
        let open = |folder: PathBuf| {
            folder.file_name()?.to_str()?.strip_prefix(&prefix)?;
            let lock = File::open(folder.join(LOCK)).ok()?;
            // Until there is a pack, the judge that made the folder may be about to lock it.
            folder.join(PACK).exists().then(|| lock.try_lock().ok())??;
            // No program ran under an unfinished backup, so it counts as empty and is deleted.
            let copies = match fs::read(folder.join(INDEX)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => BTreeMap::new(),
                index => postcard::from_bytes(&index.ok()?).ok()?,
            };
            Some(Self { folder, lock: Some(lock), copies, is_only_copy: false })
        };
        let left = all.unwrap_or_default().into_iter().filter_map(open);
        left.flat_map(|mut backup| backup.keep_changed_since("since a run that did not finish"))
            .collect()
    }

    pub fn forget(&mut self, path: &Path) {
        self.copies.remove(path.as_os_str());
    }

    /// Saves the old text of each file that has changed, and forgets that file.
    pub fn keep_changed(&mut self) -> Vec<ChangedFile> {
        self.keep_changed_since("during the run")
    }

    fn keep_changed_since(&mut self, when: &str) -> Vec<ChangedFile> {
        let mut changed = Vec::new();
        for (path, copy) in std::mem::take(&mut self.copies) {
            let path = PathBuf::from(path);
            let stamp = path.metadata().ok().map(|file| Stamp::of(&file));
            if stamp == Some(copy.original) || self.is_same(&copy, &path).unwrap_or(false) {
                self.copies.insert(path.into(), copy);
                continue;
            }
            let kept = match self.save_beside(&path, &copy) {
                Ok(saved) => format!(
                    "its old text is in {}. If the solution wrote to it, move that file back",
                    shown(&saved)
                ),
                Err(error) => {
                    self.is_only_copy = true;
                    format!("its old text cannot be saved beside it ({error}), so it stays in the cache until the next run")
                }
            };
            changed.push(ChangedFile {
                message: format!("{} changed {when}; {kept}", shown(&path)),
                path,
            });
        }
        changed
    }

    fn text(&self, copy: &Copied) -> io::Result<impl BufRead> {
        let mut file = File::open(self.folder.join(&copy.name))?;
        file.seek(SeekFrom::Start(copy.offset))?;
        Ok(BufReader::new(file.take(copy.length)))
    }

    fn is_same(&self, copy: &Copied, path: &Path) -> io::Result<bool> {
        if path.metadata()?.len() != copy.length {
            return Ok(false);
        }
        let new = BufReader::new(File::open(path)?).bytes().map(Result::ok);
        Ok(self.text(copy)?.bytes().map(Result::ok).eq(new))
    }

    /// Uses the first free name that ends in `.bak`, which is never taken for a case.
    fn save_beside(&self, path: &Path, copy: &Copied) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let saved = path.with_added_extension(format!("{number}.bak"));
            if self.is_same(copy, &saved).unwrap_or(false) {
                return Ok(saved);
            }
            if saved.symlink_metadata().is_err() {
                let folder = path.parent().unwrap_or(path);
                fs::create_dir_all(folder)?;
                let mut draft = tempfile::NamedTempFile::new_in(folder)?;
                io::copy(&mut self.text(copy)?, &mut draft)?;
                return Ok(draft.persist_noclobber(&saved).map(|_| saved)?);
            }
            number += 1;
        }
    }
}

impl Drop for Backup {
    /// After a change that nobody was told about, the backup stays, so that the next run reports it.
    fn drop(&mut self) {
        if self.keep_changed().is_empty() && !self.is_only_copy {
            self.lock = None;
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

fn prefix(cases: &Path) -> String {
    format!("{:032x}-", xxhash_rust::xxh3::xxh3_128(cases.as_os_str().as_encoded_bytes()))
}
