//! System calls. What every Unix has is here; the rest has a Linux and a portable version.

mod exec;
mod groups;
mod signals;
#[cfg_attr(all(target_os = "linux", not(feature = "portable")), path = "linux/mod.rs")]
#[cfg_attr(any(not(target_os = "linux"), feature = "portable"), path = "other.rs")]
mod system;

use std::fs::Metadata;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

pub use exec::Exec;
pub use signals::{asked_to_end, catch_signals, describe_signal};
pub use system::{
    backend, can_intercept, check_confinement, cores_for, enlarge_pipe, file_in_memory, is_napping,
    own_executable, pin, ruleset,
};

use crate::model::limits::Size;
use crate::process::Ending;

pub type Pid = libc::pid_t;

/// The paths that one confined launch may use.
pub struct Grants {
    pub read: Vec<PathBuf>,
    /// Folders whose names may be listed, as interpreters do to find a module.
    pub list: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
    /// Only a build may make symbolic links. The judge could follow one to any file.
    #[cfg_attr(any(not(target_os = "linux"), feature = "portable"), allow(dead_code))]
    pub may_link: bool,
}

/// Which system calls of a program are checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filtering {
    None,
    /// Those that could change a test case.
    CaseWrites,
    /// Also all that the sandbox forbids.
    Sandbox,
}

/// A program's attempt to write, remove or rename a file.
pub struct Change {
    /// The program's process group.
    pub group: Pid,
    pub path: std::path::PathBuf,
    /// If the path is a link, whether the change is to its target.
    pub follows_link: bool,
}

/// A way to start programs, and to follow what they start.
pub trait Backend {
    /// Starts the program that `exec` was prepared for, and calls `meanwhile` as it starts.
    fn start(&mut self, exec: &Exec, kind: Filtering, meanwhile: &dyn Fn()) -> io::Result<Pid>;

    /// Descriptors that become ready when a program waits for `answer_calls`.
    fn paused_calls(&self) -> Vec<Interest> {
        Vec::new()
    }

    /// Resumes the paused system calls, except the changes that `refuses` returns true for.
    fn answer_calls(&self, _refuses: &mut dyn FnMut(&Change) -> bool) {}

    /// Every process of the programs that lead these process groups.
    fn sample(&self, groups: &[Pid]) -> Vec<Sample>;

    /// Whether a process whose parent ends becomes the supervisor's child.
    fn adopts_orphans(&self) -> bool;

    /// The supervisor's children, if it adopts orphans.
    fn leftovers(&self) -> Vec<Pid>;

    /// How many times its wall-clock limit a program may wait for a CPU.
    fn starvation_factor(&self) -> u32;
}

/// One live process below the supervisor.
pub struct Sample {
    pub pid: Pid,
    /// The process group of its ancestor that is the supervisor's child.
    pub family: Pid,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    pub resident: Size,
    pub threads: usize,
    pub runnable: bool,
}

pub struct Reaped {
    pub pid: Pid,
    pub ending: Ending,
    /// Both figures include the children that the process waited for.
    pub cpu: Duration,
    pub memory: Size,
}

pub enum Wait {
    Reaped(Reaped),
    Running,
    NoChild,
}

/// Collects a child that has ended. `which` is as for `wait4`: a pid, minus a group, or -1.
pub fn reap(which: Pid, block: bool) -> Wait {
    let mut status = 0;
    // SAFETY: all-zero bytes are a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    let flags = if block { 0 } else { libc::WNOHANG };
    // SAFETY: both pointers are to live locals. Handlers restart the call, so -1 is ECHILD.
    let pid = match unsafe { libc::wait4(which, &mut status, flags, &mut usage) } {
        -1 => return Wait::NoChild,
        0 => return Wait::Running,
        pid => pid,
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let memory_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Wait::Reaped(Reaped {
        pid,
        ending: if libc::WIFSIGNALED(status) {
            Ending::Signaled(libc::WTERMSIG(status))
        } else {
            Ending::Exited(libc::WEXITSTATUS(status))
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: Size(usage.ru_maxrss as u64 * memory_unit),
    })
}

/// Kills a child that has not been reaped, and its process group. False if that is not allowed.
pub fn kill(child: Pid) -> bool {
    // SAFETY: these calls take no pointers. An unreaped child's pid cannot have been reused.
    unsafe {
        let group = libc::getpgid(child);
        if group > 1 && group != libc::getpgrp() {
            kill_group(group);
        }
        libc::kill(child, libc::SIGKILL) == 0
    }
}

pub fn kill_group(group: Pid) {
    // SAFETY: takes no pointers.
    unsafe { libc::killpg(group, libc::SIGKILL) };
}

/// The largest stack that a program can be given.
pub fn stack_ceiling() -> Size {
    let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to a live local.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut stack) };
    Size(stack.rlim_max as _)
}

/// The limit that `ulimit -v` has set on virtual memory, if any.
pub fn address_space_limit() -> Option<Size> {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
    // SAFETY: the pointer is to a live local.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    (limit.rlim_cur != libc::RLIM_INFINITY).then_some(Size(limit.rlim_cur as _))
}

pub fn set_nonblocking(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and the call takes no pointers.
    checked(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) }).map(drop)
}

/// A descriptor to wait for.
#[derive(Clone)]
#[repr(transparent)]
pub struct Interest(libc::pollfd);

impl Interest {
    pub fn read(pipe: BorrowedFd) -> Self {
        Self(libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 })
    }

    pub fn write(pipe: BorrowedFd) -> Self {
        Self(libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLOUT, revents: 0 })
    }

    pub fn is_ready(&self) -> bool {
        self.0.revents != 0
    }

    /// Unlike `is_ready`, this is false when the other end has only closed.
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    fn has_data(&self) -> bool {
        self.0.revents & libc::POLLIN != 0
    }
}

/// Sleeps until one of `interests` is ready, a signal arrives or `timeout` has passed.
pub fn poll(interests: &mut [Interest], timeout: Duration) {
    let milliseconds = timeout.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: `Interest` is a transparent `pollfd`, and the length is the slice's own.
    unsafe { libc::poll(interests.as_mut_ptr().cast(), interests.len() as _, milliseconds) };
}

/// Whether a file was written at or after `moment`. Unlike the modification time, the change
/// time cannot be set back or ahead by `mv`, `touch` or an archive.
pub fn changed_since(file: &Metadata, moment: SystemTime) -> bool {
    let changed = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH + changed >= moment
}

/// Makes a folder that only this user can enter, named `prefix` and the user's number.
pub fn private_to_user(prefix: &std::path::Path) -> io::Result<std::path::PathBuf> {
    use std::os::unix::fs::DirBuilderExt;
    // SAFETY: takes no pointers.
    let user = unsafe { libc::geteuid() };
    let folder = prefix.with_extension(user.to_string());
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
    if folder.symlink_metadata()?.uid() != user {
        return Err(io::Error::other(format!("{} belongs to another user", folder.display())));
    }
    Ok(folder)
}

fn checked(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
