//! The supervisor's temporary folder.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

pub struct ScratchFolder {
    pub path: PathBuf,
    /// Where programs run, so that the files they write overwrite nothing of the user's.
    pub run_folder: PathBuf,
    /// For the copies of inputs, which have no names.
    pub inputs: PathBuf,
}

impl ScratchFolder {
    pub fn new(parent: &Path) -> io::Result<Self> {
        let path = path::absolute(TempDir::with_prefix_in("judge-", parent)?.keep())?;
        let scratch = Self { run_folder: path.join("work"), inputs: path.join("inputs"), path };
        fs::create_dir(&scratch.inputs)?;
        fs::create_dir(&scratch.run_folder)?;
        Ok(scratch)
    }

    /// Whether the path is below this folder.
    pub fn holds(&self, path: &std::ffi::OsStr) -> bool {
        let rest = path.as_encoded_bytes().strip_prefix(self.path.as_os_str().as_encoded_bytes());
        rest.is_some_and(|rest| rest.len() > 1 && rest[0] == b'/')
    }

    /// Removes what the previous program left in the run folder.
    pub fn clear_run_folder(&self) -> io::Result<()> {
        if fs::read_dir(&self.run_folder).is_ok_and(|mut entries| entries.next().is_none()) {
            return Ok(());
        }
        // The folder itself stays, because the sandbox's rules are tied to it.
        unlock(&self.run_folder);
        fs::create_dir_all(&self.run_folder)?;
        for entry in fs::read_dir(&self.run_folder)?.flatten() {
            if fs::remove_file(entry.path()).is_err() {
                remove(&entry.path());
            }
        }
        Ok(())
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

/// A program may have made its folders read-only. Links are not followed.
fn unlock(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
        let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|entry| unlock(&entry.path()));
    }
}
