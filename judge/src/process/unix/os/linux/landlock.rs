//! Landlock, which keeps a program to certain files.
//!
//! Every version is enough. `seccomp` blocks what the older ones cannot. The system calls are made
//! directly, because the `landlock` crate would add a twentieth to the first build.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::LazyLock;

use crate::process::unix::os::Grants;

/// The first versions that control truncation (Linux 6.2) and signals (Linux 6.12).
pub const WITH_TRUNCATION: i32 = 3;
pub const WITH_SIGNALS: i32 = 6;

// The access rights of `linux/landlock.h`.
const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
const MAKE_CHAR: u64 = 1 << 6;
const MAKE_BLOCK: u64 = 1 << 11;
const MAKE_SYM: u64 = 1 << 12;
const TRUNCATE: u64 = 1 << 14;
const IOCTL_DEV: u64 = 1 << 15;
/// A rule for a file that is no folder may have only these.
const OF_FILES: u64 = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | IOCTL_DEV;
/// How many of the rights each version knows.
const KNOWN_RIGHTS: [u32; 7] = [0, 13, 14, 15, 15, 16, 16];
/// Signals and abstract sockets reach only the sandbox's own processes.
const BOTH_SCOPES: u64 = 0b11;

#[repr(C, packed)]
struct PathBeneath {
    allowed_access: u64,
    parent_fd: i32,
}

/// The version in use, or 0 without Landlock. `JUDGE_LANDLOCK_ABI` lowers it, to test old kernels.
pub static VERSION: LazyLock<i32> = LazyLock::new(|| {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag, the call reads no memory.
    let kernel = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, ASK_FOR_VERSION) };
    let asked = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|text| text.parse().ok());
    (kernel as i32).min(asked.unwrap_or(i32::MAX)).clamp(0, WITH_SIGNALS)
});

fn all_rights() -> u64 {
    (1 << KNOWN_RIGHTS[*VERSION as usize]) - 1
}

/// Fails for version 0, because a ruleset must control something.
fn forbidding_all() -> io::Result<OwnedFd> {
    // The fields are the file rights, the network rights and the scopes. An older kernel accepts
    // a field that it does not know, if that field is zero.
    let handled = [all_rights(), 0, if *VERSION < WITH_SIGNALS { 0 } else { BOTH_SCOPES }];
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: the size is that of the array, and the result is a new descriptor.
    unsafe {
        match libc::syscall(call, &raw const handled, size_of_val(&handled), 0_u32) {
            -1 => Err(io::Error::last_os_error()),
            ruleset => Ok(OwnedFd::from_raw_fd(ruleset as i32)),
        }
    }
}

pub fn is_available() -> bool {
    forbidding_all().is_ok()
}

/// A ruleset that allows this and nothing else. A path that does not exist needs no rule.
pub fn ruleset(grants: &Grants) -> io::Result<OwnedFd> {
    const PATH_BENEATH: u32 = 1;
    let refused = MAKE_CHAR | MAKE_BLOCK | IOCTL_DEV | if grants.may_link { 0 } else { MAKE_SYM };
    let kinds = [
        (&grants.read, EXECUTE | READ_FILE | READ_DIR),
        (&grants.list, READ_DIR),
        (&grants.write, all_rights() & !refused),
    ];
    let ruleset = forbidding_all()?;
    for (paths, rights) in kinds {
        for path in paths {
            let opened = File::options().read(true).custom_flags(libc::O_PATH).open(path);
            let Ok(opened) = opened else { continue };
            let allowed_access =
                if opened.metadata()?.is_dir() { rights } else { rights & OF_FILES };
            if allowed_access == 0 {
                continue;
            }
            let rule = PathBeneath { allowed_access, parent_fd: opened.as_raw_fd() };
            let (call, ruleset) = (libc::SYS_landlock_add_rule, ruleset.as_raw_fd());
            // SAFETY: the rule has the layout that its type asks for, and both descriptors are open.
            if unsafe { libc::syscall(call, ruleset, PATH_BENEATH, &raw const rule, 0_u32) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
    }
    Ok(ruleset)
}
