//! Lets the supervisor approve or refuse single system calls, with seccomp's user notification.
//!
//! Landlock cannot say "everything except these files", and many systems do not allow mount
//! namespaces. So a filter pauses each call that could change an existing file, and the supervisor
//! looks at its path. Other calls never reach the supervisor, so a usual case costs nothing.
//!
//! The check of paths stops mistakes. It does not stop an attacker, who can change a path after
//! the check; Landlock does that. The check of signals reads only registers, which cannot change.

use std::ffi::{c_long, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use libc::{seccomp_notif, sock_filter};

use crate::process::unix::os::{Change, Pid};

#[derive(Clone, Copy)]
enum Call {
    Open,
    OpenAt,
    OpenAt2,
    Truncate,
    Unlink,
    UnlinkAt,
    Rename,
    RenameAt,
    /// Its first argument is a process, a thread or minus a process group.
    Signal,
    /// `io_uring_setup`. A ring opens files with no system call, so it is reported as missing.
    Ring,
}

/// The kernel's `AUDIT_ARCH_*` number for this processor, or 0 if it is not supported.
const NATIVE: u32 = if cfg!(target_arch = "x86_64") {
    0xC000_003E
} else if cfg!(target_arch = "aarch64") {
    0xC000_00B7
} else if cfg!(target_arch = "riscv64") {
    0xC000_00F3
} else {
    0
};
const I386: u32 = 0x4000_0003;

const NATIVE_CALLS: &[(c_long, Call)] = &[
    (libc::SYS_openat, Call::OpenAt),
    (libc::SYS_openat2, Call::OpenAt2),
    (libc::SYS_truncate, Call::Truncate),
    (libc::SYS_unlinkat, Call::UnlinkAt),
    (libc::SYS_renameat2, Call::RenameAt),
    (libc::SYS_io_uring_setup, Call::Ring),
    (libc::SYS_kill, Call::Signal),
    (libc::SYS_tkill, Call::Signal),
    (libc::SYS_tgkill, Call::Signal),
    (libc::SYS_rt_sigqueueinfo, Call::Signal),
    (libc::SYS_rt_tgsigqueueinfo, Call::Signal),
    #[cfg(target_arch = "aarch64")]
    (38, Call::RenameAt),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_renameat, Call::RenameAt),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Call::Open),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, Call::Truncate),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Call::Unlink),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, Call::Rename),
];

/// For programs that are built with `-m32`, as on some older judges.
const I386_CALLS: &[(c_long, Call)] = &[
    (5, Call::Open),
    (8, Call::Truncate),
    (10, Call::Unlink),
    (38, Call::Rename),
    (92, Call::Truncate),
    (193, Call::Truncate),
    (295, Call::OpenAt),
    (301, Call::UnlinkAt),
    (302, Call::RenameAt),
    (353, Call::RenameAt),
    (425, Call::Ring),
    (437, Call::OpenAt2),
];

const WRITING_FLAGS: u32 = (libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC) as u32;

/// Whether the supervisor can intercept calls here. It cannot before Linux 5.7, under another
/// listener (as in some setups of WSL), or where Yama forbids reading a child's memory.
pub fn can_intercept() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        // A filter belongs to one thread, so this one ends with the probe.
        let probe = || {
            // SAFETY: the descriptor is new, and nothing else uses it.
            install(&[give(libc::SECCOMP_RET_ALLOW)]).map(|fd| unsafe { libc::close(fd) }).is_some()
        };
        // Only a starter installs the filter, and starters need a kernel that can adopt orphans.
        // SAFETY: the call takes no pointers, and sets what is already the default.
        let has_starters = unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 0) } == 0;
        NATIVE != 0
            && has_starters
            && !matches!(yama.trim(), "2" | "3")
            && std::thread::Builder::new().spawn(probe).is_ok_and(|t| t.join().unwrap_or(false))
    });
    *ANSWER
}

fn step(code: u32, k: u32, jt: usize, jf: usize) -> sock_filter {
    sock_filter { code: code as u16, jt: jt as u8, jf: jf as u8, k }
}

fn give(action: u32) -> sock_filter {
    step(libc::BPF_RET, action, 0, 0)
}

/// The filter that pauses the calls that change files and, if asked, those that send signals.
/// It is written by hand because `seccompiler` has no action for a listener.
pub fn filter(checks_signals: bool) -> Vec<sock_filter> {
    // The offsets are those of `seccomp_data`: the number, the architecture and the arguments.
    let load = |offset| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
    let only_if = |value, steps: Vec<sock_filter>| {
        [vec![step(libc::BPF_JMP | libc::BPF_JEQ, value, 0, steps.len())], steps].concat()
    };
    let (pause, allow) = (give(libc::SECCOMP_RET_USER_NOTIF), give(libc::SECCOMP_RET_ALLOW));
    let pause_if_writing = |argument: u32| {
        let test = step(libc::BPF_JMP | libc::BPF_JSET, WRITING_FLAGS, 0, 1);
        vec![load(16 + 8 * argument), test, pause, allow]
    };
    let mut filter = vec![load(4)];
    for (architecture, calls) in [(NATIVE, NATIVE_CALLS), (I386, I386_CALLS)] {
        let mut steps = vec![load(0)];
        for &(number, call) in calls {
            let action = match call {
                Call::Open => pause_if_writing(1),
                Call::OpenAt => pause_if_writing(2),
                Call::Ring => vec![give(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32)],
                Call::Signal if !checks_signals => continue,
                _ => vec![pause],
            };
            steps.extend(only_if(number as u32, action));
        }
        steps.push(allow);
        filter.extend(only_if(architecture, steps));
    }
    filter.push(allow);
    filter
}

/// Installs the filter in this thread, and returns its listener. It allocates nothing.
pub fn install(filter: &[sock_filter]) -> Option<RawFd> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
    // Without SPEC_ALLOW, kernels before 5.16 slow the program down. TSYNC_ESRCH has no effect
    // here, but kernels that are too old to resume a paused call reject it.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
        | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW
        | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    // SAFETY: `program` points to the live filter, which the kernel only reads.
    let attempt = |flags: libc::c_ulong| unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        let fd = libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program);
        (fd > 0).then_some(fd as RawFd)
    };
    // From Linux 5.19 on, a signal need not interrupt a call that is being checked.
    attempt(flags | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|| attempt(flags))
}

/// Resumes or refuses one paused call. The listener must be ready to read.
pub fn answer(listener: &OwnedFd, refuses: &mut dyn FnMut(&Change) -> bool) {
    // SAFETY: all-zero bytes are a valid `seccomp_notif`, and the kernel requires them.
    let mut paused: seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live value of the type that the request names.
    if unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut paused) } < 0
    {
        // The caller was killed or interrupted in the meantime.
        return;
    }
    let error = error_for(&paused, refuses);
    let flags = if error.is_none() { libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32 } else { 0 };
    let reply =
        libc::seccomp_notif_resp { id: paused.id, val: 0, error: -error.unwrap_or(0), flags };
    // SAFETY: as above.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
}

/// The error number to fail the call with, or `None` to let it go on.
fn error_for(paused: &seccomp_notif, refuses: &mut dyn FnMut(&Change) -> bool) -> Option<i32> {
    let calls = if paused.data.arch == I386 { I386_CALLS } else { NATIVE_CALLS };
    let (_, call) = calls.iter().find(|(number, _)| *number == c_long::from(paused.data.nr))?;
    let (pid, [first, second, third, fourth, ..]) = (paused.pid as Pid, paused.data.args);
    let here = libc::AT_FDCWD as u64;
    // Each path is a folder's descriptor and the address of a name.
    let (paths, follows_link): (&[_], _) = match call {
        Call::Open | Call::Truncate => (&[(here, first)], true),
        Call::OpenAt | Call::OpenAt2 => (&[(first, second)], true),
        Call::Unlink => (&[(here, first)], false),
        Call::UnlinkAt => (&[(first, second)], false),
        Call::Rename => (&[(here, first), (here, second)], false),
        Call::RenameAt => (&[(first, second), (third, fourth)], false),
        Call::Signal => return signal_error(pid, first as Pid),
        Call::Ring => return None,
    };
    let memory = File::open(format!("/proc/{pid}/mem")).ok()?;
    if matches!(call, Call::OpenAt2) {
        let mut flags = [0; 8];
        memory.read_exact_at(&mut flags, third).ok()?;
        if u64::from_ne_bytes(flags) as u32 & WRITING_FLAGS == 0 {
            return None;
        }
    }
    let mut paths = paths.iter().filter_map(|&(folder, name)| path_of(pid, &memory, folder, name));
    let group = group_of(pid);
    paths.any(|path| refuses(&Change { group, path, follows_link })).then_some(libc::EACCES)
}

/// A confined program cannot leave its process group, so that group is its whole tree.
fn signal_error(sender: Pid, target: Pid) -> Option<i32> {
    let group = match target {
        0 => return None,
        1.. => group_of(target),
        -1 => return Some(libc::EPERM),
        _ => target.wrapping_neg(),
    };
    match group {
        -1 => Some(libc::ESRCH),
        _ => (group != group_of(sender)).then_some(libc::EPERM),
    }
}

fn group_of(pid: Pid) -> Pid {
    // SAFETY: the call takes no pointers.
    unsafe { libc::getpgid(pid) }
}

/// A path by which the supervisor reaches the file that the process means.
fn path_of(pid: Pid, memory: &File, folder: u64, address: u64) -> Option<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let count = memory.read_at(&mut bytes, address).ok()?;
    let name = Path::new(OsStr::from_bytes(&bytes[..memchr::memchr(0, &bytes[..count])?]));
    let process = PathBuf::from(format!("/proc/{pid}"));
    for (alias, own) in [("/proc/self", "."), ("/dev/fd", "fd"), ("/dev/stdin", "fd/0")] {
        if let Ok(rest) = name.strip_prefix(alias) {
            return Some(process.join(own).iter().chain(rest).collect());
        }
    }
    Some(match folder as RawFd {
        libc::AT_FDCWD => process.join("cwd").join(name),
        descriptor => process.join(format!("fd/{descriptor}")).join(name),
    })
}
