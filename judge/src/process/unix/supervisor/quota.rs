//! Keeps a program from filling the disk.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::folder::ScratchFolder;
use crate::model::limits::Size;
use crate::process::unix::os::Pid;
use crate::process::Launch;

/// The least that a confined program may write to files, whatever its output limit is.
const FOR_A_PROGRAM: Size = Size::from_mib(64);
const FOR_A_BUILD: Size = Size::from_mib(4096);
/// An output file may pass the limit by this much, so that the judge sees that it did.
const MARGIN: Size = Size::from_mib(1);

const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
/// Even an empty file takes an inode, so each counts as at least this many bytes.
const SMALLEST_FILE: u64 = 4096;

/// The size at which the kernel stops any one file from growing.
pub fn largest_file(launch: &Launch, scratch: &ScratchFolder) -> Option<Size> {
    // The judge makes a folder for a program whose output may be a file.
    let has_own_folder = launch.directory.as_ref().is_some_and(|folder| scratch.holds(folder));
    if has_own_folder && !launch.is_build {
        return Some(Size(launch.limits.output.0 + MARGIN.0));
    }
    launch.rights.is_confined().then(|| allowance(launch))
}

fn allowance(launch: &Launch) -> Size {
    let own = Size(launch.limits.output.max(FOR_A_PROGRAM).0 + MARGIN.0);
    if launch.is_build {
        FOR_A_BUILD
    } else {
        own
    }
}

/// Limits the sum of a confined program's files.
pub struct Quota {
    folders: Vec<PathBuf>,
    allowance: Size,
    /// The first measurement, which includes the files that the judge gave the program.
    at_start: Option<u64>,
    next_check: Instant,
}

impl Quota {
    pub fn new(launch: &Launch, scratch: &ScratchFolder) -> Self {
        let given = launch.words.iter().chain(&launch.directory).filter(|path| scratch.holds(path));
        let mut folders = Vec::from_iter(given.chain(&launch.access.write).map(PathBuf::from));
        folders.push(scratch.run_folder.clone());
        Self { folders, allowance: allowance(launch), at_start: None, next_check: Instant::now() }
    }

    /// Measuring takes at most a twentieth of a core, however many files there are.
    pub fn is_exceeded(&mut self, processes: &[Pid]) -> bool {
        let started = Instant::now();
        if started < self.next_check {
            return false;
        }
        let entries = self.folders.iter().flat_map(WalkDir::new).flatten();
        let named = entries.filter_map(|entry| entry.path().symlink_metadata().ok());
        let size = |file: Metadata| (file.ino(), (file.blocks() * 512).max(SMALLEST_FILE));
        let sizes: HashMap<u64, u64> = named.chain(deleted_files(processes)).map(size).collect();
        let used = sizes.values().sum::<u64>();
        self.next_check = started + (started.elapsed() * 20).max(SHORTEST_PAUSE);
        used.saturating_sub(*self.at_start.get_or_insert(used)) > self.allowance.0
    }
}

/// Files that have no name take room for as long as they are open.
fn deleted_files(processes: &[Pid]) -> impl Iterator<Item = Metadata> + '_ {
    let tables = processes.iter().flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")));
    let files = tables.flatten().flatten().flat_map(|link| Path::metadata(&link.path()));
    files.filter(|file| file.is_file() && file.nlink() == 0)
}
