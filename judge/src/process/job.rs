//! What to run, and the result.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use super::system::describe_signal;
use super::{Access, Rights};
use crate::model::limits::{Limit, Limits, Size, Usage};

/// One of a program's two output streams.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What a session's program wrote in one exchange.
pub struct Answers {
    /// Whole lines, as many as were asked for unless the program ended.
    pub lines: Vec<u8>,
    pub end: Option<(Ending, Tail)>,
}

/// A command and the conditions that it runs under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The program's absolute path, then its arguments.
    pub words: Vec<OsString>,
    /// `NAME=value` entries that add to, or replace, those of the judge.
    pub environment: Vec<OsString>,
    /// Where it runs. `None` means a scratch folder.
    pub directory: Option<OsString>,
    pub limits: Limits,
    /// `None` leaves the stack limit as the judge has it.
    pub stack: Option<Size>,
    pub output: Channel,
    pub rights: Rights,
    /// A compiler or a build script, which gets more processes and disk space in the sandbox.
    pub is_build: bool,
    /// What it needs in the sandbox.
    pub access: Access,
}

/// Which of a program's descriptors are its output. The others count as its stderr.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Channel {
    Stdout,
    StdoutAndStderr,
    /// A channel that no debug print can reach: the file that `JUDGE_ANSWERS` names or, without
    /// that variable, descriptor 3.
    Aside,
}

impl Launch {
    /// For a compiler, a build script or another tool. `Program::launch` is for what they make.
    pub fn for_build(words: Vec<OsString>, rights: Rights) -> Self {
        Self {
            words,
            environment: Vec::new(),
            directory: None,
            limits: Limits::BUILD,
            rights,
            is_build: true,
            stack: None,
            output: Channel::Stdout,
            access: Access::default(),
        }
    }

    pub fn set_variable(&mut self, name: &str, path: &Path) {
        self.environment
            .push([name.as_ref(), "=".as_ref(), path.as_os_str()].into_iter().collect());
    }

    pub fn with_arguments(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By a signal or, on Windows, by an exception with this code.
    Signaled(i32),
    /// It broke a limit. This is reported even if it then exited or crashed.
    Exceeded(Limit),
    /// Ended by the supervisor, because the other side of an interaction failed first.
    Stopped,
}

impl Ending {
    pub const SUCCESS: Self = Self::Exited(0);
}

/// Completes "the program …".
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(formatter, "exited with status {status}"),
            Self::Signaled(signal) => {
                write!(formatter, "was killed by {}", describe_signal(signal))
            }
            Self::Exceeded(Limit::Cpu | Limit::Wall | Limit::Dialogue) => {
                formatter.write_str("ran out of time")
            }
            Self::Exceeded(Limit::Memory) => formatter.write_str("ran out of memory"),
            Self::Exceeded(Limit::Output) => formatter.write_str("wrote too much"),
            Self::Exceeded(Limit::Processes) => formatter.write_str("started too many processes"),
            Self::Stopped => formatter.write_str("was stopped"),
        }
    }
}

/// The end of a stream that may be too long to keep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tail {
    pub bytes: Vec<u8>,
    /// How much came before `bytes`.
    pub dropped: u64,
}

impl Tail {
    /// Drops all but the last `count` bytes.
    pub fn keep(&mut self, count: usize) {
        let excess = self.bytes.len().saturating_sub(count);
        self.bytes.drain(..excess);
        self.dropped += excess as u64;
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).trim().to_owned()
    }
}

/// What a program wrote: in memory while it is short, otherwise in a scratch file.
#[derive(Debug)]
pub enum Output {
    Short(Vec<u8>),
    Long(TempPath),
}

impl Output {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Short(bytes) => Box::new(bytes.as_slice()),
            Self::Long(path) => Box::new(File::open(path)?),
        })
    }

    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Short(bytes) => Ok(bytes),
            Self::Long(path) => fs::read(path),
        }
    }
}

/// Something that the judge did not let a program do. It may be why the program failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Refusal {
    /// It tried to change this file of a test case.
    Case(OsString),
    /// It is confined, and complained about a permission. The text explains that to the user.
    Sandbox(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Case(path) => write!(
                formatter,
                "the program tried to change {}, which is a test case, and the judge refused; \
                 print the answer to stdout, or write to another file",
                crate::files::shown(path.as_ref())
            ),
            Self::Sandbox(explanation) => formatter.write_str(explanation),
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    /// After an interaction, the end of the dialogue.
    pub output: Output,
    pub stderr: Tail,
    pub refusal: Option<Refusal>,
}

impl Outcome {
    /// As if a program had ended normally, and had written only this output.
    pub fn of_output(output: Vec<u8>) -> Self {
        let (usage, stderr, refusal) = Default::default();
        Self { ending: Ending::SUCCESS, usage, output: Output::Short(output), stderr, refusal }
    }
}
