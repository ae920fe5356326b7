//! Carries out a request: finds its problems and solutions, and runs them.
//!
//! A front end fills in a [`Request`] and calls [`execute`] with a [`Cancel`] token and a sink. The
//! engine sends an [`Event`] to the sink for each thing that happens, and prints nothing. Several
//! requests may run at once, each on a thread of its own. They share only the queue and the
//! protected cases of `process/`.
//!
//! - `resolve/` turns the request's words and paths into problems, and applies its overrides.
//! - `pairs` is the loop over pairs of a problem and a solution. Run, audit and bench use it.
//! - `inspect` and `edit` serve a front end that shows and changes files. `http` is its server.
//! - Each other module is one [`Action`]. The short actions are in `actions`.

mod actions;
pub mod audit;
pub mod bench;
pub mod bundle;
mod debugger;
pub mod edit;
mod event;
pub mod generate;
pub mod http;
pub mod import;
mod input;
pub mod inspect;
mod last_input;
pub mod new;
mod pairs;
pub mod reading;
mod request;
mod resolve;
pub mod run;
mod stated;
pub mod stress;
#[cfg(test)]
mod tests;
mod watch;

use anyhow::Result;

pub use self::debugger::{DebuggerEvent, Session};
pub use self::event::{Event, Sink};
pub use self::request::{
    Action, DebuggerOptions, Input, InputOptions, Overrides, Place, Request, RunOptions,
    StatementSource, StressOptions, Subject, Target,
};
pub use self::resolve::names_problem;
pub use self::watch::wait_for_save;
pub use crate::build::WarmCompilers;
use crate::grade::Judge;
use crate::load::Workspace;
use crate::model::{Fault, Progress};
pub use crate::process::Cancel;

/// Carries out the request, and returns after [`Event::Finished`]. Once the token is cancelled, the
/// request's programs stop, and the results that are complete are still sent.
pub fn execute(request: &Request, cancel: &Cancel, sink: &Sink) {
    let result = Execution { request, cancel, sink }.perform();
    if crate::process::lacks_cpu_time() {
        let warning = "this system reports no CPU time, so the wall clock was used in its place; a busy machine can then cause TLE";
        sink(Event::Warning(warning.to_owned()));
    }
    sink(Event::Finished(result.err().filter(|_| !cancel.is_cancelled()).map(Into::into)));
}

/// A request that is being carried out.
struct Execution<'a> {
    request: &'a Request,
    cancel: &'a Cancel,
    sink: &'a Sink<'a>,
}

impl<'a> Execution<'a> {
    /// Creates an execution that discards its events.
    fn silent(request: &'a Request, cancel: &'a Cancel) -> Self {
        Self { request, cancel, sink: &|_| () }
    }

    fn perform(&self) -> Result<()> {
        anyhow::ensure!(
            matches!(self.request.action, Action::Run(_))
                || self.request.target.subject.several().is_none(),
            "--watch, --input, --save and --debugger work on one solution; name one file"
        );
        match &self.request.action {
            Action::Run(options) => {
                run::execute(self, options);
                Ok(())
            }
            Action::Input(options) => input::execute(self, options).map(drop),
            Action::Debugger(options) => debugger::execute(self, options),
            Action::Watch(action) => watch::execute(self, action),
            Action::Stress(options) => stress::execute(self, options),
            Action::Audit => audit::execute(self),
            Action::Generate => actions::generate(self),
            Action::Bench(files) => bench::execute(self, files),
            Action::Bundle => actions::bundle(self),
            Action::Import { port } => actions::import(self, *port),
            Action::New(word) => actions::new(self, word),
            Action::List => match &self.request.target.statement {
                Some(statement) => reading::execute(self, statement),
                None => actions::list(self),
            },
        }
    }

    fn send(&self, event: Event) {
        (self.sink)(event);
    }

    fn send_faults(&self, faults: impl IntoIterator<Item = Fault>) {
        faults.into_iter().for_each(|fault| self.send(Event::Fault(fault)));
    }

    fn judge(&self, workspace: &Workspace) -> Judge<'_> {
        let Request { jobs, compilers, overrides, .. } = self.request;
        let mut judge = Judge::new(workspace, *jobs, compilers.clone(), self, self.cancel);
        judge.final_limits = overrides.final_limits();
        judge
    }
}

impl Progress for Execution<'_> {
    fn begin(&self, stage: &str, steps: Option<usize>) {
        self.send(Event::Stage(stage, steps));
    }

    fn step(&self) {
        self.send(Event::Step);
    }
}
