//! What the engine tells a front end, as it happens.

use std::path::PathBuf;

use super::audit::Audit;
use super::bench::Bench;
use super::debugger::DebuggerEvent;
use super::generate::Generated;
use super::import;
use super::new::Draft;
use super::reading::Reading;
use super::run::{ProblemRun, Roster, Run};
use super::stress::{Counterexample, Counts, Stress};
use crate::grade::{Judgement, Pair, Readiness};
use crate::language::Bundle;
use crate::load::Workspace;
use crate::model::{Case, Fault, Problem};
use crate::process::{Outcome, Stream};

/// Receives a request's events, from any of the request's threads. The work waits until it returns.
pub type Sink<'a> = dyn Fn(Event) + Sync + 'a;

#[allow(clippy::large_enum_variant, reason = "an event is passed once, and never stored")]
#[allow(dead_code, reason = "a front end need not show all that it is told")]
pub enum Event<'a> {
    // Any action sends these.
    /// The engine is about to read a statement from stdin.
    ReadingStatement,
    /// Work on this problem begins. The request's overrides have been applied to it.
    Resolved(&'a Problem),
    /// The problem's reference is used, because the request names no solution.
    UsingReference(&'a Problem),
    /// A new stage of the work, with its number of steps if that is known.
    Stage(&'a str, Option<usize>),
    /// One step of the stage is done. In a stress test, a step is one run.
    Step,
    Warning(String),
    /// These files were written for the user.
    Created(&'a [PathBuf]),
    /// Something is wrong with the request or the workspace. Other work may go on.
    Fault(Fault),
    /// The last event of every request, with the fault that ended it early, if any.
    Finished(Option<Fault>),

    // Every action that runs a solution sends these. Events of different pairs may be mixed.
    Building(&'a Pair),
    Built(&'a Pair, &'a Readiness),
    /// A case has its first judgement. `PairFinished` has the final one, with its notes.
    CaseFinished(&'a Pair, &'a Case, &'a Judgement),

    /// A run of several solutions has found its files. This comes before their results.
    Planned(Roster),
    /// One solution's results on one problem. These come in the order of the problems.
    PairFinished(ProblemRun),
    /// The end of a run, even one that failed or was cancelled.
    RunFinished(Run),

    /// A run on one input waits for typing. A dialogue has started; any other run has not.
    ReadingInput {
        is_dialogue: bool,
    },
    /// The program of a dialogue wrote this.
    Output(Stream, &'a [u8]),
    /// The end of a run on one input. A dialogue's output has already been sent.
    InputFinished {
        judgement: &'a Judgement,
        outcome: &'a Outcome,
        was_dialogue: bool,
    },
    /// The input that has just run could be kept as a case.
    InputCanBeSaved,

    Debugger(DebuggerEvent<'a>),

    /// A round of watching begins.
    RoundStarted,
    /// The round is over, and the engine waits for a file to be saved.
    Watching,

    /// The totals of a stress test so far. They are sent after each batch of runs.
    Searched(Counts),
    /// The first failing input of a stress test, before it is shrunk. `StressFinished` decides: a
    /// sanitizer's error is dropped if the answer turns out to be right.
    CounterexampleFound(&'a Counterexample),
    StressFinished(&'a Problem, Box<Stress>),

    Audited(Audit),
    Generated(Generated),
    Benched(&'a Problem, Bench),
    Bundled(Bundle),
    Listed(&'a [&'a Problem]),
    StatementRead(&'a Reading),
    /// The importer listens on this port.
    Listening(u16),
    Imported(import::Event),
    ProblemStarted(&'a Workspace, &'a Draft),
}
