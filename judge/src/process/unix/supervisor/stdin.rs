//! Gives a program its input as a copy. A descriptor that is only for reading would not protect
//! the case, since `/dev/stdin` opens the same file anew, also for writing.
//!
//! The copy is a regular file, not a pipe, because quick readers measure and map their input.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::process::unix::os;

/// A larger copy goes to the disk.
const LARGEST_IN_MEMORY: u64 = 1 << 24;

/// `folder` holds a copy that is not in memory, without a name.
pub fn open(path: &Path, folder: &Path, buffer: &mut [u8]) -> Result<File> {
    let unreadable = || format!("cannot read {}", path.display());
    let mut original = File::open(path).with_context(unreadable)?;
    let metadata = original.metadata().with_context(unreadable)?;
    if !metadata.is_file() {
        return Ok(original);
    }
    // Most inputs fit the buffer, and take one read and one write.
    let start = original.read(buffer).with_context(unreadable)?;
    let mut copy = || {
        let in_memory = (metadata.len() <= LARGEST_IN_MEMORY).then(os::file_in_memory).flatten();
        let mut copy = in_memory.map_or_else(|| tempfile::tempfile_in(folder), Ok)?;
        copy.write_all(&buffer[..start])?;
        if (start as u64) < metadata.len() {
            io::copy(&mut original, &mut copy)?;
        }
        copy.rewind().map(|()| copy)
    };
    copy().with_context(|| format!("cannot copy {} to {}", path.display(), folder.display()))
}
