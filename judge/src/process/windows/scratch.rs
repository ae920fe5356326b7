//! An executor's temporary folder. Those that a killed judge left are removed by the next one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Once;

use tempfile::TempDir;

use crate::files::RealPath;
use crate::model::limits::Size;

/// It cannot be deleted while the judge that made it is alive.
const MARK: &str = "in-use";

/// An output file may pass the limit by this much, so that the judge sees that it did.
const MARGIN: Size = Size::from_mib(1);

pub struct ScratchFolder {
    pub path: PathBuf,
    /// Where programs run, so that the files they write overwrite nothing of the user's.
    pub run_folder: PathBuf,
    mark: Option<File>,
}

impl ScratchFolder {
    pub fn new() -> io::Result<Self> {
        static SWEPT: Once = Once::new();
        let parent = std::env::temp_dir().join("judge-scratch");
        fs::create_dir_all(&parent)?;
        SWEPT.call_once(|| remove_abandoned(&parent));
        // `%TEMP%` often has a short name, such as `RUNNER~1`, in it.
        let path = TempDir::with_prefix_in("judge-", parent.real_path()?)?.keep();
        let mark = File::options().write(true).create_new(true).share_mode(0).open(path.join(MARK));
        let scratch = Self { run_folder: path.join("work"), mark: Some(mark?), path };
        fs::create_dir(&scratch.run_folder).map(|()| scratch)
    }

    /// Gives the next program an empty folder to run in.
    pub fn clear_run_folder(&mut self) -> io::Result<()> {
        if fs::read_dir(&self.run_folder).is_ok_and(|mut entries| entries.next().is_none()) {
            return Ok(());
        }
        // A virus scanner may still have a file open, so the new folder has a new name.
        let _ = fs::remove_dir_all(&self.run_folder);
        self.run_folder = TempDir::with_prefix_in("work-", &self.path)?.keep();
        Ok(())
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        self.mark = None;
        remove(&self.path);
    }
}

fn remove_abandoned(parent: &Path) {
    let folders = fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
    folders
        .filter(|folder| fs::remove_file(folder.join(MARK)).is_ok())
        .for_each(|old| remove(&old));
}

/// A folder that cannot be removed now is marked, so that the next judge tries again.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        let _ = File::create(folder.join(MARK));
    }
}

/// A folder in which a program writes its output. Windows has no limit on a process's files.
pub struct OutputFolder {
    path: PathBuf,
    /// The files that the judge put there.
    given: HashSet<PathBuf>,
}

impl OutputFolder {
    pub fn new(path: PathBuf) -> Self {
        Self { given: files(&path).collect(), path }
    }

    pub fn exceeds(&self, limit: Size) -> bool {
        // A listing has the size that an open file had when it was last closed, so each is asked.
        let is_large =
            |file: PathBuf| file.metadata().is_ok_and(|own| own.len() > limit.0 + MARGIN.0);
        files(&self.path).filter(|file| !self.given.contains(file)).any(is_large)
    }
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
