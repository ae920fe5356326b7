//! The Unix side of the seam. `os` holds the system calls, with a Linux and a portable version.
//!
//! The judge never starts a program itself. Each [`Executor`] owns a supervisor: a second, small
//! process that starts programs, watches them and cleans up after them. This is because
//! - a program's peak memory, as the kernel reports it, includes that of whoever started it;
//! - a supervisor has one program at a time, so every orphan that it adopts belongs to that one;
//! - it outlives a judge that is killed, and can still end the program and remove its files.

mod background;
mod cancel;
mod dialogue;
mod disk;
mod executor;
mod foreground;
mod os;
mod programs;
mod session;
mod shell;
mod supervisor;
mod wire;

use std::borrow::Cow;
use std::process::ExitCode;

pub use background::start_in_background;
pub use cancel::{on_signal, read_stdin, Lifeline};
pub use dialogue::converse;
pub use disk::{create_private_folder, free_space, Stamp};
pub use executor::Executor;
pub use foreground::{Foreground, TERMINAL};
pub use os::{
    address_space_limit, asked_to_end, changed_since, check_confinement, cores_for,
    describe_signal, pin, private_to_user, stack_ceiling,
};
pub use programs::{
    can_refuse_writes, find_program, is_executable, is_launcher, make_executable, make_link,
    program_name, reserve_stack,
};
pub use session::Resident;
pub use shell::{join_command, script_command, sleep_command, split_command};

pub const CAN_FORK: bool = true;

/// What a person presses at the end of typed input.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// Whether the wall clock has had to stand in for a program's CPU time.
pub fn lacks_cpu_time() -> bool {
    false
}

/// Bytes for stdout. A Unix terminal takes any.
pub fn printable(bytes: &[u8]) -> Cow<'_, [u8]> {
    bytes.into()
}

/// Calls `main`, unless this process was started as a supervisor.
pub fn enter(main: fn() -> ExitCode) -> ExitCode {
    if is_started_as(supervisor::NAME) {
        supervisor::serve()
    } else {
        main()
    }
}

/// Whether the judge started this process under that name.
pub fn is_started_as(name: &str) -> bool {
    std::env::args_os().next().is_some_and(|own| own == name)
}

/// The engine's tests start their own executable as a supervisor. The test harness has replaced
/// `main`, so this runs before it.
#[cfg(test)]
#[cfg_attr(target_os = "linux", link_section = ".init_array")]
#[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
#[used]
static SUPERVISE_FOR_TESTS: extern "C" fn() = {
    extern "C" fn supervise() {
        if is_started_as(supervisor::NAME) {
            std::process::exit(i32::from(supervisor::serve() != ExitCode::SUCCESS));
        }
    }
    supervise
};
