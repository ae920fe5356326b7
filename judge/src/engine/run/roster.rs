//! What a run of several solutions says about its files, besides their results.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::model::Problem;

/// What is known before the first solution is judged.
#[derive(Default)]
pub struct Roster {
    /// How many files will be judged or skipped.
    pub files: usize,
    /// The problems that the solutions share, by name. One that could not be loaded is `None`.
    /// The list is empty if each solution has a problem of its own.
    pub problems: Vec<(String, Option<Arc<Problem>>)>,
    /// The people who wrote the solutions, if the folder shows that.
    pub owners: Vec<String>,
}

/// The column and the row of a solution in the table of a class.
#[derive(Clone)]
pub struct Placing {
    pub problem: String,
    pub owner: Option<String>,
}

/// A file that was not judged.
pub struct Skipped {
    pub solution: PathBuf,
    pub placing: Option<Placing>,
    pub reason: SkipReason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkipReason {
    UnknownLanguage,
    NotInstalled,
    NoCases,
    NoExamples,
    NoSuchProblem,
    BrokenProblem,
    NoMatchingCase,
    Helper,
    Archive,
    Link,
    Unreadable,
    /// The run's faults have the cause.
    Error,
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::UnknownLanguage => "the language is not known; add it to judge.toml",
            Self::NotInstalled => "the compiler or interpreter is not installed",
            Self::NoCases => "no statement and no cases were found",
            Self::NoExamples => "the statement has no examples",
            Self::NoSuchProblem => "no problem has the name of the file or of its folder",
            Self::BrokenProblem => "the problem could not be loaded",
            Self::NoMatchingCase => "no case matches --case",
            Self::Helper => "it is a module of another file, or a tool such as a checker",
            Self::Archive => "it is an archive; unpack it first",
            Self::Link => "it is a link or a special file",
            Self::Unreadable => "it cannot be read",
            Self::Error => "an error stopped the judge; see the errors",
        })
    }
}
