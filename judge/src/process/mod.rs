//! Runs one command under limits and measures it.
//!
//! A [`Launch`] describes the command, its limits and its [`Rights`]. A [`Runner`] runs it and
//! returns an [`Outcome`]. A [`Pool`] shares work among several runners, and a [`Session`] keeps a
//! program alive for many requests. A [`Cancel`] token stops the runners that hold it. `sandbox`
//! lists what a confined program may reach, and `protected` the test cases that no program may change.
//!
//! All that differs between systems is in `unix/` and `windows/`. The two export the same names,
//! and the one that is compiled is called `system`. Its `Executor` does a runner's work, its
//! `Resident` a session's, and its `converse` that of a dialogue with a person.

#![allow(unsafe_code)]

mod browser;
mod environment;
mod foreground;
mod interrupt;
mod job;
mod pool;
mod protected;
mod queue;
mod runner;
mod sandbox;
mod scratch;
mod session;
mod transcript;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use browser::open_in_browser;
pub use environment::started_by_cargo;
pub use foreground::run_in_foreground;
pub use interrupt::Cancel;
pub use job::{Channel, Ending, Launch, Outcome, Output, Refusal, Stream, Tail};
pub use pool::Pool;
pub use protected::{protect, Protected};
pub use runner::Runner;
pub use sandbox::{Access, Rights, Sandbox};
pub use scratch::Scratch;
pub use session::Session;
pub use system::{
    address_space_limit, changed_since, create_private_folder, enter, find_program, free_space,
    is_executable, is_launcher, is_started_as, join_command, lacks_cpu_time, make_executable,
    make_link, printable, private_to_user, program_name, reserve_stack, script_command,
    sleep_command, split_command, stack_ceiling, start_in_background, Stamp, CAN_FORK,
    END_OF_INPUT, TERMINAL,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// Locks a mutex even if a thread has panicked with it, so that one request cannot stop another.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
