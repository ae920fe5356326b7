//! Turns a new process into the program.

use std::ffi::{c_char, c_int, CString, OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::{self, NonNull};

use super::{stack_ceiling, system};
use crate::model::limits::Size;
use crate::process::{Channel, Launch, Sandbox};

/// Only the pages that are used take up memory.
const MOST_BYTES: usize = 1 << 21;
const MOST_POINTERS: usize = 1 << 16;

/// All that the new process needs, made beforehand because it may not allocate.
/// All-zero bytes are a valid `Plan`.
#[repr(C)]
pub struct Plan {
    /// Set by whoever starts the process: its pid, and `errno` if that or `execve` fails.
    pub pid: c_int,
    pub error: c_int,
    /// Set by a starter that has just installed its filter; otherwise -1.
    pub listener: RawFd,
    /// What becomes descriptor 0, 1, 2 and 3; -1 for none.
    descriptors: [RawFd; 4],
    /// The Landlock ruleset; -1 for none.
    ruleset: RawFd,
    group_key: u32,
    /// Each of these limits is left alone if its current value here is zero.
    stack: libc::rlimit,
    file_size: libc::rlimit,
    directory: *const c_char,
    words: *const *const c_char,
    environment: *const *const c_char,
    pointers: [*const c_char; MOST_POINTERS],
    bytes: [u8; MOST_BYTES],
}

/// Owns a [`Plan`] in memory that stays shared with every process forked afterwards.
pub struct Exec {
    pub plan: NonNull<Plan>,
    /// A secret that lets a new process make its group, which in the sandbox no program may.
    pub group_key: u32,
    /// Each `NAME=value` of the supervisor, and whether a confined program gets it too.
    inherited: Vec<(CString, bool)>,
    /// The launch whose texts the plan holds, and whether it was confined. The next case most
    /// often has the same ones.
    stored: Option<(Launch, bool)>,
    file_size_ceiling: libc::rlim_t,
    stack_ceiling: libc::rlim_t,
}

impl Exec {
    /// Also leaves the judge's session, so that a signal to the judge's whole group leaves
    /// someone to clean up, and keeps crashing programs from writing core files.
    pub fn new() -> io::Result<Self> {
        let entry = |(name, value): (OsString, OsString)| {
            let entry = CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()).ok()?;
            Some((entry, Sandbox::keeps_variable(&name)))
        };
        let mut file_size = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANON);
        // SAFETY: the pointers are to live values, and the mapping is new.
        let memory = unsafe {
            libc::setsid();
            libc::getrlimit(libc::RLIMIT_FSIZE, &mut file_size);
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            libc::mmap(ptr::null_mut(), size_of::<Plan>(), access, kind, -1, 0)
        };
        let plan = NonNull::new(memory.cast())
            .filter(|_| memory != libc::MAP_FAILED)
            .ok_or_else(io::Error::last_os_error)?;
        Ok(Self {
            plan,
            group_key: RandomState::new().hash_one(()) as u32,
            inherited: std::env::vars_os().filter_map(entry).collect(),
            stored: None,
            file_size_ceiling: file_size.rlim_cur,
            stack_ceiling: stack_ceiling().0 as libc::rlim_t,
        })
    }

    /// Writes the command, the folder and the variables into the plan.
    fn store_texts(
        &mut self,
        launch: &Launch,
        run_folder: &Path,
        is_confined: bool,
    ) -> io::Result<()> {
        // SAFETY: the mapping is never removed, and no other process uses it between two starts.
        let plan = unsafe { self.plan.as_mut() };
        let too_long = || io::Error::from_raw_os_error(libc::E2BIG);
        let mut free = &mut plan.bytes[..];
        let mut store = |text: &OsStr| -> io::Result<*const c_char> {
            let text = CString::new(text.as_bytes())?.into_bytes_with_nul();
            let room = free.split_off_mut(..text.len()).ok_or_else(too_long)?;
            room.copy_from_slice(&text);
            Ok(room.as_ptr().cast())
        };
        plan.directory = store(launch.directory.as_deref().unwrap_or(run_folder.as_os_str()))?;
        let mut pointers =
            launch.words.iter().map(|word| store(word)).collect::<io::Result<Vec<_>>>()?;
        pointers.push(ptr::null());
        // A confined program has no other place for temporary files.
        let temporary = is_confined
            .then(|| [OsStr::new("TMPDIR="), run_folder.as_os_str()].join(OsStr::new("")));
        let own = launch
            .environment
            .iter()
            .filter(|entry| temporary.is_none() || !entry.as_bytes().starts_with(b"TMPDIR="));
        for entry in own.chain(&temporary) {
            pointers.push(store(entry)?);
        }
        for (old, is_harmless) in &self.inherited {
            let is_replaced = launch.environment.iter().any(|new| replaces(new, old));
            if !is_replaced && (*is_harmless || !is_confined) {
                pointers.push(old.as_ptr());
            }
        }
        pointers.push(ptr::null());
        plan.pointers.get_mut(..pointers.len()).ok_or_else(too_long)?.copy_from_slice(&pointers);
        plan.words = plan.pointers.as_ptr();
        plan.environment = plan.pointers[launch.words.len() + 1..].as_ptr();
        Ok(())
    }

    pub fn prepare(
        &mut self,
        launch: &Launch,
        run_folder: &Path,
        stdio: [RawFd; 3],
        ruleset: Option<RawFd>,
        largest_file: Option<Size>,
    ) -> io::Result<()> {
        let is_same = |(stored, was_confined): &(Launch, bool)| {
            *was_confined == ruleset.is_some()
                && stored.words == launch.words
                && stored.environment == launch.environment
                && stored.directory == launch.directory
        };
        if !self.stored.as_ref().is_some_and(is_same) {
            self.stored = None;
            self.store_texts(launch, run_folder, ruleset.is_some())?;
            self.stored = Some((launch.clone(), ruleset.is_some()));
        }
        // SAFETY: the mapping is never removed, and no other process uses it between two starts.
        let plan = unsafe { self.plan.as_mut() };
        // macOS refuses a stack that is not whole pages.
        let stack =
            launch.stack.map_or(0, |stack| stack.0.next_multiple_of(1 << 16) as libc::rlim_t);
        plan.stack =
            libc::rlimit { rlim_cur: stack.min(self.stack_ceiling), rlim_max: self.stack_ceiling };
        let most = largest_file.map_or(0, |size| self.file_size_ceiling.min(size.0 as _));
        plan.file_size = libc::rlimit { rlim_cur: most, rlim_max: most };
        let [stdin, stdout, stderr] = stdio;
        plan.descriptors = match launch.output {
            Channel::Stdout => [stdin, stdout, stderr, -1],
            Channel::StdoutAndStderr => [stdin, stdout, stdout, -1],
            Channel::Aside => [stdin, stderr, stderr, stdout],
        };
        (plan.ruleset, plan.group_key) = (ruleset.unwrap_or(-1), self.group_key);
        (plan.pid, plan.error, plan.listener) = (0, 0, -1);
        Ok(())
    }

    /// The seccomp listener that the last start opened, if it opened one.
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    pub fn new_listener(&self) -> Option<RawFd> {
        // SAFETY: the mapping is never removed, and the start is over.
        Some(unsafe { self.plan.as_ref() }.listener).filter(|&listener| listener != -1)
    }

    /// The pid of the new process, if there is one, and the error if it could not become the program.
    pub fn result(&self) -> (c_int, io::Result<()>) {
        // SAFETY: the mapping is never removed, and the start is over.
        let plan = unsafe { self.plan.as_ref() };
        (
            plan.pid,
            if plan.error == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(plan.error)) },
        )
    }
}

/// Becomes the program, or notes why not and exits.
///
/// # Safety
/// Call it in a new process only, with a prepared plan. It makes system calls and nothing else,
/// so that process may share its parent's memory, and touches few pages of it.
pub unsafe fn run(plan: *mut Plan) -> ! {
    // The supervisor holds descriptors 0 to 3 itself, so no source is also a target.
    let [stdin, stdout, stderr, aside] = (*plan).descriptors;
    let is_ready = system::isolate((*plan).group_key, (*plan).ruleset)
        && libc::dup2(stdin, 0) != -1
        && libc::dup2(stdout, 1) != -1
        && libc::dup2(stderr, 2) != -1
        && (aside == -1 || libc::dup2(aside, 3) != -1)
        && libc::chdir((*plan).directory) != -1
        && ((*plan).file_size.rlim_cur == 0
            || libc::setrlimit(libc::RLIMIT_FSIZE, &raw const (*plan).file_size) != -1)
        && ((*plan).stack.rlim_cur == 0
            || libc::setrlimit(libc::RLIMIT_STACK, &raw const (*plan).stack) != -1);
    if is_ready {
        // Rust ignores SIGPIPE, and an ignored signal would stay so in the program.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::execve(*(*plan).words, (*plan).words, (*plan).environment);
    }
    (*plan).error = io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL);
    libc::_exit(127)
}

fn replaces(new: &OsStr, old: &CString) -> bool {
    let name = new.as_bytes().split_inclusive(|&byte| byte == b'=').next();
    name.is_some_and(|name| old.as_bytes().starts_with(name))
}
