//! Runs one command under limits and measures it.
//!
//! A [`Launch`] describes the command, its limits and its [`Rights`]. A [`Runner`] runs it and
//! returns an [`Outcome`]. A [`Pool`] shares work among several runners, and a [`Session`] keeps a
//! program alive for many requests. `sandbox` lists what a confined program may reach, and
//! `protected` lists the test cases that no program may change. `os` holds the system calls, with
//! a Linux and a portable version.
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
mod protected;
mod queue;
mod runner;
mod sandbox;
mod scratch;
mod session;
pub mod supervisor;
mod wire;

pub use background::start_in_background;
pub use dialogue::Stream;
pub use disk::{create_private_folder, free_space, Stamp};
pub use environment::{find_program, is_executable, make_executable, make_link, started_by_cargo};
pub use job::{Channel, Ending, Launch, Outcome, Output, Refusal, Tail};
pub use os::{address_space_limit, changed_since, private_to_user, stack_ceiling};
pub use pool::Pool;
pub use protected::{protect, Protected};
pub use runner::Runner;
pub use sandbox::{Access, Rights, Sandbox};
pub use scratch::Scratch;
pub use session::Session;
