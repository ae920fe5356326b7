//! Starts programs from a process that holds next to no memory.
//!
//! The kernel counts the memory that a process had before `execve` into its peak. The quick way
//! to start one shares its creator's memory, and even the supervisor has megabytes of code mapped.
//! A fork maps code only as it runs it, so the starter is a fork that runs one short loop. It
//! shares the supervisor's descriptors, and what it starts are the supervisor's children.
//!
//! Programs inherit the starter's seccomp filters, which are too slow to install for each case.

use std::ffi::{c_int, c_void};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::ptr;
use std::time::Duration;

use seccompiler::BpfProgram;

use super::{cores, listener, seccomp};
use crate::process::unix::os::exec::{self, Exec, Plan};
use crate::process::unix::os::{checked, poll, Interest, Pid};

type Stack = [MaybeUninit<u128>; 2048];

/// The seccomp filters of one starter. It installs them before its first program.
#[derive(Default)]
pub struct Filters {
    /// Pauses the calls that the supervisor must check.
    pub pausing: Option<Vec<libc::sock_filter>>,
    /// Refuses what the sandbox forbids.
    pub refusing: Option<Vec<BpfProgram>>,
}

impl Filters {
    /// Sets `listener` if there is one. It allocates nothing.
    fn install(&self, listener: &mut RawFd) -> bool {
        self.pausing.as_ref().is_none_or(|filter| {
            listener::install(filter).map(|descriptor| *listener = descriptor).is_some()
        }) && self.refusing.as_ref().is_none_or(|filters| seccomp::install(filters))
    }
}

pub struct Starter {
    pub pid: Pid,
    /// Delivers the paused calls of its programs.
    pub listener: Option<OwnedFd>,
    /// A byte on the first asks for a start, and one on the second says that it is over.
    requests: (PipeReader, PipeWriter),
    replies: (PipeReader, PipeWriter),
}

/// What the starter's loop needs.
struct StarterState {
    supervisor: Pid,
    plan: *mut Plan,
    requests: RawFd,
    replies: RawFd,
    child_stack: *mut c_void,
    /// The starter may be tied to one core, and a program must not be.
    cores: Option<libc::cpu_set_t>,
    filters: Filters,
}

impl Starter {
    pub fn new(exec: &Exec, filters: Filters) -> io::Result<Self> {
        let (requests, replies) = (io::pipe()?, io::pipe()?);
        let mut stacks: [Stack; 2] = [const { [MaybeUninit::uninit(); 2048] }; 2];
        let [own_stack, child_stack] =
            stacks.each_mut().map(|stack| stack.as_mut_ptr_range().end.cast());
        let mut state = StarterState {
            supervisor: std::process::id() as Pid,
            plan: exec.plan.as_ptr(),
            requests: requests.0.as_raw_fd(),
            replies: replies.1.as_raw_fd(),
            child_stack,
            cores: cores::allowed(),
            filters,
        };
        // SAFETY: without CLONE_VM the starter gets its own copy of the
        // stacks and of `state`, and the supervisor has one thread, so that copy is consistent.
        let pid = unsafe {
            // With no exit signal it is invisible to `wait4`, which can then report "no children".
            checked(libc::clone(serve, own_stack, libc::CLONE_FILES, (&raw mut state).cast()))?
        };
        Ok(Self { pid, listener: None, requests, replies })
    }

    /// If `meanwhile` sleeps through the start, the reply wakes nobody.
    pub fn start(&mut self, exec: &Exec, meanwhile: &dyn Fn()) -> io::Result<Pid> {
        self.requests.1.write_all(&[0])?;
        meanwhile();
        let mut reply = [Interest::read(self.replies.0.as_fd())];
        while !reply[0].is_ready() {
            poll(&mut reply, Duration::from_secs(1));
            // The descriptors are shared, so the starter's death would close no pipe.
            if !reply[0].is_ready() && wait(self.pid, libc::WNOHANG) != 0 {
                self.pid = 0;
                return Err(io::Error::other("the process that starts programs was killed"));
            }
        }
        self.replies.0.read_exact(&mut [0])?;
        if let Some(listener) = exec.new_listener() {
            // SAFETY: the starter opened it in the descriptor table that both processes share.
            self.listener = Some(unsafe { OwnedFd::from_raw_fd(listener) });
        }
        let (pid, result) = exec.result();
        if result.is_err() && pid > 0 {
            wait(pid, 0);
        }
        result.map(|()| pid)
    }
}

/// Call this before the first starter is forked, so that the starters stay small.
///
/// The page cache may hold a file that was just written in blocks of up to 2 MiB, and one page
/// fault then maps a whole block. The kernel does that only if the block lies inside one mapping,
/// so this divides the executable's mappings, by changing a harmless flag on single pages.
pub fn divide_own_code() {
    const STEP: usize = 1 << 19;
    // The linker defines these two symbols.
    extern "C" {
        static __executable_start: u8;
        static etext: u8;
    }
    let (start, end) = ((&raw const __executable_start).addr(), (&raw const etext).addr());
    for page in (start..end).step_by(STEP) {
        // SAFETY: the flag only leaves the page out of core files, and a failure changes nothing.
        unsafe { libc::madvise(page as *mut c_void, 1, libc::MADV_DONTDUMP) };
    }
}

impl Drop for Starter {
    fn drop(&mut self) {
        if self.pid > 0 {
            // SAFETY: takes no pointers. An unreaped child's pid cannot have been reused.
            unsafe { libc::kill(self.pid, libc::SIGKILL) };
            wait(self.pid, 0);
        }
    }
}

fn wait(pid: Pid, flags: c_int) -> Pid {
    // SAFETY: a null status is allowed.
    unsafe { libc::waitpid(pid, ptr::null_mut(), flags | libc::__WALL) }
}

extern "C" fn serve(state: *mut c_void) -> c_int {
    // SAFETY: `state` is this process's copy. The supervisor leaves the plan alone from its request
    // until the reply, and CLONE_VFORK suspends this process while the child uses `child_stack`.
    unsafe {
        let StarterState { supervisor, plan, requests, replies, child_stack, ref filters, .. } =
            *(state as *const StarterState);
        // The supervisor has one thread, so this fires only if the supervisor is killed.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        // If it was killed before that call, this process would keep the judge's socket open.
        if libc::getppid() != supervisor {
            libc::_exit(1);
        }
        let mut is_filtered = None;
        let mut byte = 0_u8;
        let byte = &raw mut byte as *mut c_void;
        while libc::read(requests, byte, 1) == 1 {
            if !*is_filtered.get_or_insert_with(|| filters.install(&mut (*plan).listener)) {
                (*plan).error = libc::ENOSYS;
                libc::write(replies, byte, 1);
                continue;
            }
            // As `posix_spawn` does, which cannot set limits, and spends over a hundred system
            // calls on resetting signals. `execve` gives the child its exit signal.
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT;
            (*plan).pid = libc::clone(become_program, child_stack, flags, state);
            if (*plan).pid == -1 {
                (*plan).error = *libc::__errno_location();
            }
            libc::write(replies, byte, 1);
        }
        libc::_exit(0)
    }
}

extern "C" fn become_program(state: *mut c_void) -> c_int {
    // SAFETY: this is a new process in the starter's memory, and the plan is prepared.
    unsafe {
        let state = &*(state as *const StarterState);
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        if let Some(cores) = &state.cores {
            libc::sched_setaffinity(0, size_of::<libc::cpu_set_t>(), cores);
        }
        exec::run(state.plan)
    }
}
