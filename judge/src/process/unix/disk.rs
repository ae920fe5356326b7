//! File system calls that `std` does not offer on every platform.

use std::ffi::CString;
use std::fs::{self, DirBuilder, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::model::limits::Size;

/// The inode, size and change time of a file. It changes when the file is written or replaced,
/// even if the modification time is then set back.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64, u64, i64, i64);

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self(file.ino(), file.len(), file.ctime(), file.ctime_nsec())
    }
}

/// Creates `folder` and its missing parents, and lets only this user enter it.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    if folder.metadata()?.mode() & 0o077 != 0 {
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    Ok(())
}

/// The free space for this user on the disk of `folder`.
pub fn free_space(folder: &Path) -> Option<Size> {
    let path = CString::new(folder.as_os_str().as_bytes()).ok()?;
    // SAFETY: all-zero bytes are a valid `statvfs`.
    let mut disk: libc::statvfs = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    let known = unsafe { libc::statvfs(path.as_ptr(), &mut disk) } == 0;
    let (blocks, block): (u64, u64) = (disk.f_bavail as _, disk.f_frsize as _);
    known.then(|| Size(blocks.saturating_mul(block)))
}
