//! The terminal front end. It decides nothing about judging.
//!
//! - `args/` and `words` parse the command line.
//! - `request` turns the arguments into the engine's `Request`, and a `Display` that says how to
//!   show the results.
//! - `terminal` prints the engine's events through `report/`, and works out the exit [`Status`].
//!
//! Ctrl-C cancels the request's token, as a Stop button would.

mod args;
#[cfg(feature = "manual")]
pub mod manual;
mod question;
mod request;
mod terminal;
mod words;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use self::args::{Cli, Command};
use self::terminal::{print, Status, Terminal};
pub use self::words::parse;
use crate::engine::{self, Cancel};

pub fn execute(cli: Cli) -> ExitCode {
    let status = try_execute(cli).unwrap_or_else(|error| {
        print::error(format!("{error:#}"));
        Status::Fault
    });
    ExitCode::from(status as u8)
}

fn try_execute(cli: Cli) -> Result<Status> {
    if let Some(Command::Completions { shell }) = cli.command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
        print::data(&script)?;
        return Ok(Status::Success);
    }
    let (request, display) = request::from_arguments(cli)?;
    let (terminal, cancel) = (Terminal::new(&request, &display), Cancel::on_signal()?);
    engine::execute(&request, &cancel, &|event| terminal.show(event));
    if cancel.is_cancelled() {
        return Ok(Status::Interrupted);
    }
    print::check().map(|()| terminal.status())
}
