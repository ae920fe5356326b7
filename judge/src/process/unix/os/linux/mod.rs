//! Linux: the supervisor adopts orphans, and `/proc` shows the whole process tree.

mod backend;
mod cores;
mod landlock;
mod listener;
mod seccomp;
mod starter;
mod tree;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::path::PathBuf;

pub use self::landlock::ruleset;
pub use backend::backend;
pub use cores::{cores_for, pin};
pub use listener::can_intercept;
pub use tree::is_napping;

/// Says what this system lacks, if it cannot confine a program.
pub fn check_confinement() -> Result<(), &'static str> {
    if !seccomp::is_available() {
        return Err("it needs seccomp, on x86-64, AArch64 or RISC-V");
    }
    self::landlock::is_available()
        .then_some(())
        .ok_or("it needs Linux 5.13 or later, with Landlock enabled")
}

/// Makes the calling process lead a process group of its own, and puts it under the Landlock
/// `ruleset`, unless that is -1. `seccomp::filters` explains `group_key`.
///
/// # Safety
/// As for `exec::run`.
pub unsafe fn isolate(group_key: u32, ruleset: RawFd) -> bool {
    libc::syscall(libc::SYS_setpgid, 0, 0, group_key) != -1
        && (ruleset == -1 || libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) != -1)
}

/// An empty file that has no name and is on no disk.
pub fn file_in_memory() -> Option<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        let descriptor = libc::memfd_create(c"stdin".as_ptr(), libc::MFD_CLOEXEC);
        (descriptor != -1).then(|| File::from_raw_fd(descriptor))
    }
}

/// Still the running judge after its file was replaced by a rebuild.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Fewer wake-ups for a program that writes a lot. A refusal only costs speed.
pub fn enlarge_pipe(pipe: &impl AsRawFd) {
    // SAFETY: the descriptor is open, and the call takes no pointers.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}
