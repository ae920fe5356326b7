//! The Windows side of the seam. It needs Windows 10 or later.
//!
//! There is no supervisor process. Each program is created inside a job object (`job_object`),
//! which counts its CPU time and holds all that it starts. The system ends the job's processes when
//! its last handle closes, so nothing outlives the judge, however that ends.
//!
//! Anonymous pipes cannot be polled, so each has a thread (`pipes`) that sends events to one
//! `monitor`. `executor`, `interaction` and `session` are loops over those events, and `tree`
//! measures a program and enforces its limits.

mod command_line;
mod console;
mod disk;
mod exceptions;
mod executor;
mod foreground;
mod interaction;
mod job_object;
mod monitor;
mod pipes;
mod programs;
mod scratch;
mod session;
mod spawn;
mod stack;
mod tree;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};

pub use command_line::{join_command, split_command};
pub use console::{asked_to_end, on_signal, printable, read_stdin, Lifeline};
pub use disk::{changed_since, create_private_folder, free_space, private_to_user, Stamp};
pub use exceptions::describe_signal;
pub use executor::{converse, Executor};
pub use foreground::{Foreground, TERMINAL};
pub use programs::{
    find_program, is_executable, is_launcher, make_executable, make_link, program_name,
    script_command,
};
pub use session::Resident;
pub use spawn::start_in_background;
pub use stack::{reserve_stack, stack_ceiling};
pub use tree::lacks_cpu_time;

use crate::model::limits::Size;

pub const CAN_FORK: bool = false;

/// What a person presses at the end of typed input.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// What the main thread has on Linux. Windows gives it 1 MiB.
const MAIN_STACK: usize = 8 << 20;

/// Windows has no `sleep` program. With this argument alone, the judge is one.
const SLEEP: &str = "--internal-sleep";

/// The words of a program that does nothing for a minute.
pub fn sleep_command() -> Option<Vec<OsString>> {
    Some(vec![std::env::current_exe().ok()?.into(), SLEEP.into()])
}

/// Prepares the process, and calls `main`.
pub fn enter(main: fn() -> ExitCode) -> ExitCode {
    if std::env::args_os().skip(1).eq([SLEEP]) {
        std::thread::sleep(Duration::from_secs(60));
        return ExitCode::SUCCESS;
    }
    console::prepare();
    let thread = std::thread::Builder::new().name("main".into()).stack_size(MAIN_STACK).spawn(main);
    match thread {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => main(),
    }
}

/// Whether the judge started this process under that name. Windows may put a folder before it.
pub fn is_started_as(name: &str) -> bool {
    std::env::args_os().next().is_some_and(|own| Path::new(&own).ends_with(name))
}

pub fn check_confinement() -> Result<(), &'static str> {
    Err("it needs Linux")
}

pub fn can_refuse_writes(_program: &Path) -> bool {
    false
}

pub fn address_space_limit() -> Option<Size> {
    None
}

pub fn cores_for(_runners: usize) -> Option<Vec<usize>> {
    None
}

pub fn pin(_core: Option<usize>) {}

/// The text as Windows takes it: in UTF-16, with a zero at its end.
fn wide(text: impl AsRef<OsStr>) -> io::Result<Vec<u16>> {
    let mut units: Vec<u16> = text.as_ref().encode_wide().collect();
    if units.contains(&0) {
        return Err(io::Error::other("a name or an argument contains a zero byte"));
    }
    units.push(0);
    Ok(units)
}

/// For the calls that return zero on failure.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Takes the result of a call that opens a handle.
///
/// # Safety
/// Nothing else may own the handle.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    Ok(OwnedHandle::from_raw_handle(handle))
}
