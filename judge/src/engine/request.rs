//! What a front end asks the engine to do. Paths are as the user wrote them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use crate::build::WarmCompilers;
use crate::grade::BuildOptions;
use crate::model::limits::Size;
use crate::model::{Comparison, Protocol};
use crate::process::Cancel;

#[derive(Clone, Default)]
pub struct Request {
    pub action: Action,
    pub place: Place,
    pub target: Target,
    pub overrides: Overrides,
    pub build: BuildOptions,
    /// Run at most this many programs at once. The default is the number of cores.
    pub jobs: Option<NonZeroUsize>,
    /// Keeps compilers running between builds. Requests that have clones of one value share them.
    pub compilers: Option<WarmCompilers>,
}

impl Request {
    /// The action itself or, for `Watch`, the action that it repeats.
    pub fn inner_action(&self) -> &Action {
        match &self.action {
            Action::Watch(action) => action,
            action => action,
        }
    }
}

#[derive(Clone, Default)]
pub enum Action {
    /// Judge the solution on the cases.
    Run(RunOptions),
    /// Run the solution once on an input, and judge nothing.
    Input(InputOptions),
    /// Run one case under a debugger, which takes over the terminal.
    Debugger(DebuggerOptions),
    /// Do a `Run` or an `Input` again whenever a file that it depends on is saved.
    Watch(Box<Action>),
    Stress(StressOptions),
    Audit,
    Generate,
    /// Compare these solutions. With none, compare the reference and the accepted submissions.
    Bench(Vec<PathBuf>),
    Bundle,
    /// Receive problems from Competitive Companion.
    Import {
        port: u16,
    },
    /// Start the problem with this id or URL.
    New(String),
    /// List the problems. With a statement in the target, show how that was read instead.
    #[default]
    List,
}

#[derive(Clone, Default)]
pub struct RunOptions {
    /// Judge only the cases that match one of these. With none, judge all.
    pub patterns: Vec<String>,
    pub fail_fast: bool,
}

#[derive(Clone)]
pub struct InputOptions {
    /// With none, the solution does not run, and `save` keeps the last input.
    pub input: Option<Input>,
    /// Keep the input and its output as a case of this name.
    pub save: Option<String>,
    /// The file with the answer to keep, in place of the solution's output.
    pub expected: Option<PathBuf>,
}

#[derive(Clone)]
pub struct DebuggerOptions {
    /// Choose among the cases that match one of these. With none, choose among all.
    pub patterns: Vec<String>,
    /// Use this input, and no case.
    pub input: Option<Input>,
}

#[derive(Clone)]
pub enum Input {
    /// A file, or a pipe such as `<(gen)`.
    File(PathBuf),
    /// The judge's stdin, where it is a file or a pipe.
    Stdin,
    /// The judge's stdin, where a person types at a terminal.
    Keyboard,
}

#[derive(Clone)]
pub struct StressOptions {
    /// The solution to trust, in place of the problem's.
    pub reference: Option<PathBuf>,
    pub time: Duration,
    pub seed: u64,
    /// Lines that add rules to the constraints. The examples need not obey them.
    pub constraints: Vec<String>,
    /// Keep the counterexample as a case of this name.
    pub save: Option<String>,
}

/// Which workspace to use.
#[derive(Clone, Default)]
pub struct Place {
    /// The workspace's folder. The default is the workspace around the current folder.
    pub named: Option<PathBuf>,
    /// Whether to confine programs, in place of the workspace's own setting.
    pub sandbox: Option<bool>,
    /// Asks the user whether a download may run where there is no sandbox. `None` means no.
    pub ask: Option<fn(&str, &Cancel) -> bool>,
}

/// Which problems and which solution to use.
#[derive(Clone, Default)]
pub struct Target {
    /// Ids, or parts of ids. None means all.
    pub problems: Vec<String>,
    pub subject: Subject,
    /// No problem was named, so the engine searches for the problem of the subject's file.
    pub finds_problem: bool,
    pub statement: Option<StatementSource>,
    /// A package, a contest or a folder of cases. It may be a zip.
    pub directory: Option<PathBuf>,
}

/// The solution to run.
#[derive(Clone, Default, PartialEq)]
pub enum Subject {
    /// Each problem's own solution.
    #[default]
    Reference,
    File(PathBuf),
    /// Several files of the user's own. Only `Run` takes them.
    Files(Vec<PathBuf>),
    /// Every solution below these folders or zips, confined by default. Only `Run` takes them. A
    /// path may also be one file, which is then judged as if it had been found.
    Each(Vec<PathBuf>),
    /// A command line, which is split into words with no shell.
    Command(String),
}

impl Subject {
    /// The paths that were named, if it stands for several solutions.
    pub fn several(&self) -> Option<&[PathBuf]> {
        match self {
            Self::Files(paths) | Self::Each(paths) => Some(paths),
            _ => None,
        }
    }
}

/// A statement's file, a pipe, or `-` for stdin.
#[derive(Clone)]
pub struct StatementSource {
    pub(super) named: PathBuf,
    /// A pipe can be read only once, so its text is kept in this file.
    pub(super) copy: OnceLock<PathBuf>,
}

impl StatementSource {
    pub fn new(named: PathBuf) -> Self {
        Self { named, copy: OnceLock::new() }
    }

    /// A path that gives the same statement again.
    pub fn path(&self) -> &PathBuf {
        self.copy.get().unwrap_or(&self.named)
    }
}

/// Settings that replace a problem's own.
#[derive(Clone, Default)]
pub struct Overrides {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub compare: Option<Comparison>,
    pub tolerance: Option<f64>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    /// Files to build together with the solution.
    pub graders: Vec<PathBuf>,
    /// A generator's file, which its own arguments may follow.
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
}
