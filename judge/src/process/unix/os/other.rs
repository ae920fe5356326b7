//! Any Unix but Linux, macOS above all: the shortcuts that Linux has are left out.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::path::PathBuf;

use super::exec::Exec;
use super::groups::Groups;
use super::{Backend, Pid};
use crate::process::unix::os::Grants;

pub fn backend(_exec: &Exec, _name: &CStr, _can_intercept: bool) -> Box<dyn Backend> {
    Box::new(Groups)
}

pub fn can_intercept() -> bool {
    false
}

pub fn check_confinement() -> Result<(), &'static str> {
    Err("it needs Linux")
}

pub fn ruleset(_grants: &Grants) -> io::Result<OwnedFd> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Makes the calling process lead a process group of its own, and nothing else.
///
/// # Safety
/// As for [`super::exec::run`].
pub unsafe fn isolate(_group_key: u32, ruleset: RawFd) -> bool {
    ruleset == -1 && libc::setpgid(0, 0) != -1
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn cores_for(_runners: usize) -> Option<Vec<usize>> {
    None
}

pub fn pin(_core: Option<usize>) {}

pub fn enlarge_pipe(_pipe: &impl AsRawFd) {}

pub fn is_napping(_pid: Pid) -> bool {
    false
}

pub fn file_in_memory() -> Option<File> {
    None
}
