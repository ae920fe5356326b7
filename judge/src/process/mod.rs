//! Runs one command under limits and says what it used.
//!
//! The judge never starts a program itself. Each [`Runner`] owns a supervisor: a second, small
//! process that starts programs, watches them and cleans up after them. This is because
//! - a program's peak memory, as the kernel reports it, includes that of whoever started it;
//! - a supervisor has one program at a time, so every orphan that it adopts belongs to that one;
//! - it outlives a judge that is killed, and can still end the program and remove its files.

#![allow(unsafe_code)]

mod background;
mod dialogue;
mod disk;
mod environment;
pub mod interrupt;
mod job;
mod os;
mod pool;
mod queue;
mod runner;
mod sandbox;
mod scratch;
mod session;
pub mod supervisor;
mod wire;

pub use background::start_in_background;
pub use dialogue::Stream;
pub use disk::{free_space, Stamp};
pub use environment::{find_program, is_executable, make_executable, make_link, started_by_cargo};
pub use job::{Channel, Ending, Launch, Outcome, Output, Tail};
pub use os::{changed_since, private_to_user, stack_ceiling};
pub use pool::Pool;
pub use runner::Runner;
pub use sandbox::{Access, Sandbox};
pub use scratch::Scratch;
pub use session::Session;
