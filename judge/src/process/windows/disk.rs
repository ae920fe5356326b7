//! File system calls that `std` does not offer on every platform.

use std::fs::{self, Metadata};
use std::io;
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

use crate::model::limits::Size;

/// FAT rounds times up to this much.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// The size of a file, and the times when it was created and last written.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64, u64, u64);

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self(file.len(), file.creation_time(), file.last_write_time())
    }
}

/// Whether a file was written or created at or after `moment`. A time in the future comes from an
/// archive or from another machine's clock, and does not count.
pub fn changed_since(file: &Metadata, moment: SystemTime) -> bool {
    let recent = moment..=SystemTime::now() + COARSEST_CLOCK;
    [file.modified(), file.created()].iter().flatten().any(|time| recent.contains(time))
}

/// The judge's folders are below the user's profile, and inherit its permissions.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Each user has a temporary folder of their own, so the name needs no addition.
pub fn private_to_user(prefix: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(prefix).map(|()| prefix.to_owned())
}

/// The free space for this user on the disk of `folder`.
pub fn free_space(folder: &Path) -> Option<Size> {
    // The name of a network share must end in a backslash.
    let (path, mut free) = (super::wide(folder.join("")).ok()?, 0);
    // SAFETY: the path ends in a zero, and the other pointers are to a live local or may be null.
    let known = unsafe { GetDiskFreeSpaceExW(path.as_ptr(), &mut free, null_mut(), null_mut()) };
    (known != 0).then_some(Size(free))
}
