//! `judge --write-manual FOLDER` writes the manual pages, which are made from `--help`.
//!
//! Only the release archive needs them, so this is built only with the `manual` feature.

use std::env;
use std::process::ExitCode;

use clap::CommandFactory;

use super::args::Cli;

/// `None` for any other command line.
pub fn write_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == "--write-manual")?;
    Some(match clap_mangen::generate_to(Cli::command(), words.next()?) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            super::print::error(error);
            ExitCode::from(super::Status::Fault as u8)
        }
    })
}
