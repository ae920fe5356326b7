//! A fast, exact local judge for competitive programming.
//!
//! The modules are layers, listed from the top down. None imports from one above it.

#![deny(unsafe_code)]

#[forbid(unsafe_code)]
mod cli;

#[forbid(unsafe_code)]
mod web;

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
    process::enter(start)
}

fn start() -> ExitCode {
    if process::is_started_as(language::PRECOMPILER) {
        return language::precompile().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    #[cfg(feature = "manual")]
    if let Some(status) = cli::manual::write_if_asked() {
        return status;
    }
    cli::execute(cli::parse(), web::serve)
}
