//! What a contest's own package says of a problem, beyond its cases, limits and checker.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::limits::Limits;
use super::{Comparison, Fault};
use crate::files::shown;

/// The package that a problem came from. The judge never writes to it.
#[derive(Clone, Default)]
pub struct Package {
    /// Such as `Polygon package`.
    pub format: String,
    pub path: PathBuf,
    /// Describes a link or a path that leads out of it. Only a trusted package may have one.
    pub outside_file: Option<String>,
    /// Whether the package states each limit. Otherwise it is assumed.
    pub states_time: bool,
    pub states_memory: bool,
    pub time_rule: Option<TimeRule>,
    /// The macros that its judging system defines for a solution.
    pub defines: &'static [&'static str],
    /// The language standard that it names for a source file, such as `C++17`.
    pub standards: HashMap<PathBuf, String>,
    /// The limits of its checker or interactor, if they are not the usual ones.
    pub checker_limits: Option<Limits>,
    pub missing_helper: Option<MissingHelper>,
}

/// Why a package cannot be judged until the user supplies its checker or interactor.
#[derive(Clone)]
pub struct MissingHelper {
    pub fault: Fault,
    pub is_interactor: bool,
}

impl Package {
    /// Its path, or its folder's name from inside it.
    pub fn name(&self) -> String {
        let is_inside = std::env::current_dir().is_ok_and(|here| here.starts_with(&self.path));
        match self.path.file_name().filter(|_| is_inside) {
            Some(name) => name.display().to_string(),
            None => shown(&self.path),
        }
    }

    pub fn new(format: &str) -> Self {
        Self { format: format.to_owned(), ..Self::default() }
    }
}

/// How the time limit follows from the slowest accepted submission.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub multiplier: f64,
    /// The limit is a whole number of these.
    pub resolution: Duration,
}

impl TimeRule {
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.div_duration_f64(self.resolution) * self.multiplier).ceil();
        self.resolution.mul_f64(steps.max(1.0))
    }
}

/// The settings of one case, which replace those of its problem.
#[derive(Clone, Default)]
pub struct CaseSettings {
    pub comparison: Option<Comparison>,
    /// For the checker, or for a Kattis interactor.
    pub checker_arguments: Option<Vec<String>>,
    /// The arguments of each input validator, by the path of its source.
    pub validator_arguments: HashMap<PathBuf, Vec<String>>,
    pub solution_arguments: Vec<String>,
    /// A folder whose files are copied to the working folder of the solution and the validators.
    pub files: Option<PathBuf>,
    pub points: PointsRule,
    /// The groups that hold the case. A testlib validator checks it once for each.
    pub groups: Vec<String>,
    /// For a copied sample: its output as it would be if it ended further down the page.
    pub longer_outputs: Vec<String>,
}

/// What the points that a checker gives mean on one case.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PointsRule {
    #[default]
    Unstated,
    /// A testlib checker gives these many points to a fully right output.
    OutOf(f64),
    /// A testlib checker's points are the case's score, and have no bound.
    Unbounded,
    /// The rest are the rules of the ICPC format for `score.txt`. On a sample, it is ignored.
    Ignored,
    /// The case's group is pass-fail.
    Forbidden,
    AtMost(f64),
    /// The case's group has no highest score.
    Required,
}

impl CaseSettings {
    /// The arguments of all checkers, validators and solutions.
    pub fn arguments(&self) -> impl Iterator<Item = &String> {
        let for_helpers = self.checker_arguments.iter().chain(self.validator_arguments.values());
        for_helpers.flatten().chain(&self.solution_arguments)
    }
}

/// Files that are built together with a solution, such as a grader and its header.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Included {
    /// An extension of the language that they are for. `None` serves every other language.
    pub extension: Option<String>,
    /// Each file's name beside the solution, and where it is.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// The name that a grader expects the solution's file to have, without its extension.
    pub solution_name: Option<String>,
    /// The file where the program starts, if its name does not show that.
    pub entry: Option<PathBuf>,
}
