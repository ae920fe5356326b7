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
use crate::engine::{self, Cancel, Request};
use crate::process::open_in_browser;
use crate::report::relative::Goal;

/// The other front end, which `--ui` starts on a port. It announces its URL and one for a browser.
pub type Serve = fn(Request, Goal, u16, &Cancel, &dyn Fn(&str, &str)) -> Result<()>;

pub fn execute(cli: Cli, serve: Serve) -> ExitCode {
    let status = try_execute(cli, serve).unwrap_or_else(|error| {
        print::error(format!("{error:#}"));
        Status::Fault
    });
    ExitCode::from(status as u8)
}

fn try_execute(cli: Cli, serve: Serve) -> Result<Status> {
    if let Some(Command::Completions { shell }) = cli.command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
        print::data(&script)?;
        return Ok(Status::Success);
    }
    let run = match &cli.command {
        Some(Command::Run(run)) => run,
        _ => &cli.run,
    };
    let (has_page, port, opens) = (run.ui, run.port.unwrap_or(0), !run.no_open);
    let (request, display) = request::from_arguments(cli)?;
    let cancel = Cancel::on_signal()?;
    if has_page {
        let announce =
            |url: &str, for_browser: &str| announce_page(url, opens.then_some(for_browser));
        serve(request, display.goal, port, &cancel, &announce)?;
        return Ok(Status::Interrupted);
    }
    let terminal = Terminal::new(&request, &display, &cancel);
    engine::execute(&request, &cancel, &|event| terminal.show(event));
    if cancel.is_cancelled() {
        return Ok(Status::Interrupted);
    }
    print::check().map(|()| terminal.status())
}

fn announce_page(url: &str, to_open: Option<&str>) {
    let _ = print::data(format!("{url}\n").as_bytes());
    print::status(
        "The page is at this address. Keep the address to yourself; press Ctrl-C to stop.",
    );
    if let Some(Err(error)) = to_open.map(open_in_browser) {
        print::warning(format!("cannot start a browser ({error}); open the address yourself"));
    }
}
