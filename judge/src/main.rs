//! A fast, exact local judge for competitive programming.
//!
//! The modules are layers, listed from the top down. None imports from one above it.

#![deny(unsafe_code)]

#[forbid(unsafe_code)]
mod cli;

#[forbid(unsafe_code)]
mod report;

#[forbid(unsafe_code)]
mod engine;

#[forbid(unsafe_code)]
mod grade;

#[forbid(unsafe_code)]
mod load;

#[forbid(unsafe_code)]
mod build;

#[forbid(unsafe_code)]
mod language;

#[forbid(unsafe_code)]
mod cache;

#[forbid(unsafe_code)]
mod statement;

#[forbid(unsafe_code)]
mod constraints;

mod process;

#[forbid(unsafe_code)]
mod model;

#[forbid(unsafe_code)]
mod interface;

#[forbid(unsafe_code)]
mod files;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().next().is_some_and(|name| name == process::supervisor::NAME) {
        return process::supervisor::serve();
    }
    if std::env::args_os().next().is_some_and(|name| name == language::PRECOMPILER) {
        return language::precompile().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    #[cfg(feature = "manual")]
    if let Some(status) = cli::manual::write_if_asked() {
        return status;
    }
    cli::execute(cli::parse())
}

/// The engine's tests start their own executable as a supervisor. The test harness has replaced
/// `main`, so this runs before it.
#[cfg(test)]
#[allow(unsafe_code, reason = "only a link section can run code before `main`")]
#[cfg_attr(target_os = "linux", link_section = ".init_array")]
#[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
#[used]
static SUPERVISE_FOR_TESTS: extern "C" fn() = {
    extern "C" fn supervise() {
        if std::env::args_os().next().is_some_and(|name| name == process::supervisor::NAME) {
            std::process::exit(i32::from(process::supervisor::serve() != ExitCode::SUCCESS));
        }
    }
    supervise
};
