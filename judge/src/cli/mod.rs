//! One short file for each command: from arguments to a workflow, and from its result to a report.

mod archive;
mod args;
mod audit;
mod bench;
mod bundle;
mod generate;
mod import;
mod input;
mod list;
#[cfg(feature = "manual")]
pub mod manual;
mod new;
mod place;
mod run;
mod statement;
mod stress;
mod watch;
mod words;

use std::process::ExitCode;

use anyhow::{ensure, Result};
use clap::CommandFactory;

use self::place::Place;
pub use self::words::parse;
use crate::cli::args::{Cli, Command, Selection};
use crate::grade::Judge;
use crate::model::{Fault, Problem, Verdict};
use crate::process::interrupt;
use crate::report::{self, Meter};

/// The exit statuses. A later one wins over an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    SolutionFailed = 1,
    Fault = 2,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Success,
            Verdict::JudgeError => Self::Fault,
            _ => Self::SolutionFailed,
        }
    }
}

pub fn execute(cli: Cli) -> Status {
    let cancel = match interrupt::Cancel::on_signal() {
        Ok(cancel) => cancel,
        Err(error) => return complain(&[anyhow::Error::from(error).into()]),
    };
    let result = cancel.scope(|| dispatch(cli));
    if cancel.is_cancelled() {
        return Status::Interrupted;
    }
    result
        .and_then(|status| report::check_printed().map(|()| status))
        .unwrap_or_else(|error| complain(&[error.into()]))
}

fn dispatch(cli: Cli) -> Result<Status> {
    let place = Place {
        named: cli.workspace,
        sandbox: (cli.sandbox || cli.no_sandbox).then_some(cli.sandbox),
    };
    match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(arguments) if arguments.watch => watch::execute(&place, &arguments),
        Command::Run(arguments) if arguments.judges_nothing() => {
            Ok(input::execute(&place, &arguments)?.0)
        }
        Command::Run(arguments) => Ok(run::execute(&place, &arguments)?.0),
        Command::List { verbose, problems, directory } => {
            list::execute(&place, directory.as_deref(), &problems, verbose)
        }
        Command::New { id, statement } => new::execute(&place, &id, statement.as_deref()),
        Command::Import { port } => import::execute(&place, port),
        Command::Generate(selection) => generate::execute(&place, &selection),
        Command::Audit(arguments) => audit::execute(&place, &arguments),
        Command::Stress(arguments) => stress::execute(&place, &arguments),
        Command::Bench { problem, files } => bench::execute(&place, &problem, &files),
        Command::Bundle { words, file, output } => {
            bundle::execute(&place, words.first(), file.as_deref(), output.as_deref())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            report::print_data(&script)?;
            Ok(Status::Success)
        }
    }
}

/// Reports each fault once, and returns the status that they amount to.
fn complain(faults: &[Fault]) -> Status {
    for (index, fault) in faults.iter().enumerate() {
        if index == 0 || faults[index - 1].message != fault.message {
            report::error(fault);
        }
    }
    if faults.is_empty() {
        Status::Success
    } else {
        Status::Fault
    }
}

/// Runs a workflow on the named problems, or on all that are started, and shows each result as
/// it comes. One problem's fault does not hold up the others.
fn each_started<T>(
    place: &Place,
    selection: &Selection,
    workflow: impl Fn(&mut Judge, &Problem) -> Result<T>,
    show: impl Fn(T) -> Status,
) -> Result<Status> {
    let workspace = place.workspace()?;
    let (mut problems, faults) = workspace.select(&selection.problems)?;
    if selection.problems.is_empty() {
        let has_cases =
            |problem: &Problem| !problem.kit.generated.is_empty() || !problem.cases.list.is_empty();
        problems.retain(|problem| problem.written_solution().is_some() && has_cases(problem));
    }
    ensure!(
        !problems.is_empty() || !faults.is_empty(),
        "no problem has both a solution and a case; see `judge list`"
    );
    let mut status = complain(&faults);
    for problem in &problems {
        let result = workflow(&mut Judge::new(&workspace, selection.jobs, &Meter::new()), problem);
        interrupt::check()?;
        status = status.max(result.map_or_else(|error| complain(&[error.into()]), &show));
    }
    Ok(status)
}
