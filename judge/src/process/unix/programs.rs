//! Finds programs, and knows what makes a file one.

use std::env;
use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use crate::files;

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn make_executable(path: &Path) -> std::io::Result<()> {
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755))
}

pub fn make_link(target: &Path, link: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// The stack's size is set when the program starts, so its file needs no change.
pub fn reserve_stack(_executable: &Path) -> std::io::Result<()> {
    Ok(())
}

/// The name by which a person calls the program at `path`.
pub fn program_name(path: &Path) -> String {
    files::name(path)
}

/// Whether this only starts the real program, as the shim of a version manager does.
pub fn is_launcher(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("shims"))
        && files::head_of(path, 2) == b"#!"
}

/// Where a shell in the caller's folder would find `name`.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    let found = if name.as_encoded_bytes().contains(&b'/') {
        Some(PathBuf::from(name)).filter(|path| is_executable(path))
    } else {
        let folders = env::var_os("PATH")?;
        env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| is_executable(path))
    };
    path::absolute(found?).ok()
}

/// Whether the supervisor can keep this program from writing to the test cases.
pub fn can_refuse_writes(program: &Path) -> bool {
    super::os::can_intercept() && !gains_privileges(program)
}

/// Set-user-ID programs, such as `sudo` and the launcher of snaps, do not work under a filter.
fn gains_privileges(program: &Path) -> bool {
    program.starts_with("/snap/bin")
        || program.metadata().is_ok_and(|file| file.permissions().mode() & 0o6000 != 0)
}
