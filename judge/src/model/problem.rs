//! A problem, in the one form that every source of cases is loaded into.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};

use super::limits::{FinalLimits, Limits};
use super::{
    Allowance, Case, CaseSettings, Cases, Comparison, Doubt, Fault, Group, Helper, Included,
    Judging, NamedFiles, Origin, OriginKind, Package, Protocol, Site, Submission, TimeRule,
};
use crate::files::shown;
use crate::interface::Interface;

/// The sites print a double with five decimals, and allow this error.
const TOLERANCE_OF_DOUBLES: f64 = 1e-5;

/// A problem: where it came from, its cases, and three groups of settings.
#[derive(Clone, Default)]
pub struct Problem {
    /// `None` unless it is one of a workspace's problems.
    pub id: Option<String>,
    pub title: String,
    pub url: Option<String>,
    pub site: Option<&'static Site>,
    /// The folder of its settings and programs, if it has any.
    pub folder: Option<PathBuf>,
    pub origin: Option<Origin>,
    /// A statement that added to the problem's own settings.
    pub statement: Option<PathBuf>,
    pub package: Option<Package>,
    /// Settings that could change a verdict, and that the judge does not obey.
    pub warnings: Vec<String>,
    pub cases: Cases,
    /// Which inputs are valid, in a statement's words.
    pub constraints: Option<String>,
    pub running: Running,
    pub checking: Checking,
    pub kit: Kit,
}

/// How a solution is built and run.
#[derive(Clone, Default)]
pub struct Running {
    pub limits: Limits,
    /// The site's allowance for slow languages does not apply to this problem's time limit.
    pub no_extra_time: bool,
    pub files: NamedFiles,
    pub included: Vec<Included>,
    /// Settings of single cases, by the path of the case's input.
    pub case_settings: HashMap<PathBuf, CaseSettings>,
    /// The function or class that a solution may define in place of reading stdin.
    pub interface: Option<Interface>,
    /// The interface comes from a solution file, and not from a manifest.
    pub is_inferred: bool,
    /// The statement asks the function to change its argument, and to return nothing.
    pub is_in_place: bool,
    /// The statement asks the function to return a linked list or a tree.
    pub returns_nodes: bool,
}

/// How an output gets its verdict and its score.
#[derive(Clone, Default)]
pub struct Checking {
    pub judging: Judging,
    pub doubt: Option<Doubt>,
    /// The statement's sentence that raises the doubt.
    pub doubted_by: Option<String>,
    /// A sentence for each phrase of the statement that changed the comparison.
    pub evidence: Vec<String>,
    /// Lines at the end of a copied sample that may be either its output or an explanation.
    pub unclear_lines: Vec<String>,
    /// The start of each unclear line that was left out of a sample on a guess.
    pub left_out_lines: Vec<String>,
    /// The words that may be in any letter case, where the rest of the output may not.
    pub caseless_words: Vec<String>,
    /// How many times a checker may have the solution run on one case.
    pub most_passes: Option<usize>,
    /// How a checker, an interactor or a validator that the user names is called.
    pub protocol: Protocol,
    pub scoring: Option<Group>,
}

/// The author's programs: the solutions, and the programs that make and validate inputs.
#[derive(Clone, Default)]
pub struct Kit {
    /// The path of the reference solution. The file may not exist yet.
    pub solution: Option<PathBuf>,
    /// What to do about a missing solution, where the problem names no file for it.
    pub solution_advice: Option<String>,
    /// Files that could be the solution too, but were saved earlier.
    pub older_solutions: Vec<PathBuf>,
    /// Arguments that make the reference draw its answer.
    pub explain: Option<Vec<String>>,
    /// Arguments that make the reference print an SVG picture of its answer.
    pub picture: Option<Vec<String>>,
    pub brute: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// Each generated case's name, and the generator's arguments.
    pub generated: Vec<(String, Vec<String>)>,
    /// An input is valid if all of them accept it.
    pub validators: Vec<Helper>,
    pub submissions: Vec<Submission>,
    /// What is wrong among the submissions, which matters only to an audit.
    pub submission_faults: Vec<Fault>,
}

impl Problem {
    /// The same problem with an interface that a solution implies, and the tolerance that its
    /// answers need.
    pub fn with_interface(mut self, interface: Interface) -> Self {
        if let Judging::Compare(comparison) = &mut self.checking.judging {
            let is_open = comparison.tolerance().is_none() && *comparison != Comparison::Exact;
            if is_open && interface.answers_doubles() {
                *comparison = comparison.with_tolerance(TOLERANCE_OF_DOUBLES);
            }
        }
        (self.running.interface, self.running.is_inferred) = (Some(interface), true);
        self
    }

    /// Whether a solution's text may decide which function is called. A manifest's interface is
    /// final, a dialogue calls no function, and a contest's package says how its solutions run.
    pub fn lets_solution_choose_interface(&self) -> bool {
        (self.running.interface.is_none() || self.running.is_inferred)
            && !self.checking.judging.is_interactive()
            && self.running.included.is_empty()
            && !(self.package.is_some() && self.folder.is_some())
    }

    /// The function that a solution may define. A function cannot hold a dialogue.
    pub fn callable_interface(&self) -> Option<&Interface> {
        self.running.interface.as_ref().filter(|_| !self.checking.judging.is_interactive())
    }

    /// Whether it says where a solution reads and writes, so that a solution may open no other file.
    pub fn has_known_streams(&self) -> bool {
        self.site.is_some() || self.package.is_some() || self.running.files != NamedFiles::default()
    }

    /// The statement's own file, if the problem was read from one.
    pub fn stated_in(&self) -> Option<PathBuf> {
        let origin = self.origin.as_ref().filter(|origin| origin.kind == OriginKind::Statement);
        self.statement.clone().or(origin.map(|origin| origin.path.clone()))
    }

    /// Whether its cases were saved for this one file, and not for all files of a folder.
    pub fn belongs_only_to(&self, source: &Path) -> bool {
        self.origin.as_ref().is_some_and(|origin| {
            origin.kind == OriginKind::Cph || origin.path.file_stem() == source.file_stem()
        })
    }

    /// The file to build for `source`. A package's own submission may have to be built from a copy,
    /// with its constants filled in.
    pub fn as_submitted(&self, source: PathBuf) -> PathBuf {
        let folder = self.package.as_ref().map(|package| package.path.join("submissions"));
        let name = folder.as_ref().and_then(|folder| source.strip_prefix(folder).ok());
        let known = self.kit.submissions.iter().find(|each| Some(Path::new(&each.name)) == name);
        known.map_or(source, |submission| submission.source.clone())
    }

    /// The macros that its judge defines for a solution.
    pub fn defines(&self) -> &'static [&'static str] {
        let by_package = self.package.as_ref().map(|package| package.defines);
        by_package.or(self.site.map(|site| site.defines)).unwrap_or_default()
    }

    /// The language standard that it names for this file, such as `C++17`.
    pub fn standard_for(&self, source: &Path) -> Option<&str> {
        self.package.as_ref()?.standards.get(source).map(String::as_str)
    }

    /// Whether it is a contest's own material. The judge never writes to such a problem, and
    /// trusts its inputs unless it is asked to audit them.
    pub fn is_published(&self) -> bool {
        self.package.is_some()
    }

    /// Whether the time limit is the judge's assumption, because the problem's source has none.
    pub fn assumes_time_limit(&self) -> bool {
        self.package.as_ref().is_some_and(|package| !package.states_time)
    }

    /// The rule that gives the time limit, if the problem states a rule in place of a limit.
    pub fn time_rule(&self) -> Option<TimeRule> {
        self.package.as_ref().filter(|package| !package.states_time)?.time_rule
    }

    /// The limits of its checker and its interactor, if it states any.
    pub fn checker_limits(&self) -> Option<Limits> {
        self.package.as_ref()?.checker_limits
    }

    /// The file that the cases were copied out of, if editing their own files would have no effect.
    pub fn cases_copied_from(&self) -> Option<&Path> {
        let origin = self.origin.as_ref().filter(|origin| origin.is_extracted());
        origin.map(|origin| origin.path.as_path())
    }

    /// What to call it in a message.
    pub fn name(&self) -> String {
        let package = || self.package.as_ref().map(Package::name);
        self.id.clone().or_else(package).unwrap_or_else(|| match &self.origin {
            Some(origin) if origin.kind == OriginKind::Pasted => "the pasted statement".to_owned(),
            Some(origin) if origin.kind == OriginKind::Cph => ".cph".to_owned(),
            Some(origin) => shown(&origin.path),
            None => shown(&self.cases.folder),
        })
    }

    /// What its site adds to its limits for a program in this language.
    pub fn allowance(&self, language: &str, is_final: FinalLimits) -> Allowance {
        let none = Allowance::NONE;
        let site = self.site.map_or(none, |site| site.allowance(language));
        Allowance {
            time: if self.running.no_extra_time || is_final.time { none.time } else { site.time },
            memory: if is_final.memory { none.memory } else { site.memory },
        }
    }

    /// The reference solution, if it has been written.
    pub fn written_solution(&self) -> Option<&Path> {
        self.kit
            .solution
            .as_deref()
            .filter(|path| path.is_file() || (self.package.is_some() && path.is_dir()))
    }

    /// The reference solution, or an error that says where it belongs.
    pub fn reference(&self) -> Result<&Path> {
        let name = self.name();
        let path =
            self.kit.solution.as_deref().with_context(|| {
                format!("{name} has no solution of its own; name a source file")
            })?;
        self.written_solution().ok_or_else(|| {
            let advice = self.kit.solution_advice.clone().unwrap_or_else(|| {
                format!("write {}, or set `solution` in its problem.toml", shown(path))
            });
            let place = self.folder.as_deref().filter(|_| self.kit.solution_advice.is_some());
            Fault::at(place.unwrap_or(path), format!("{name} has no solution yet: {advice}")).into()
        })
    }

    /// The submissions that must pass.
    pub fn accepted(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let accepted = self.kit.submissions.iter().filter(|submission| submission.must_pass());
        accepted.map(|submission| submission.source.clone())
    }

    pub fn settings_of(&self, input: &Path) -> &CaseSettings {
        static NONE: LazyLock<CaseSettings> = LazyLock::new(CaseSettings::default);
        self.running.case_settings.get(input).unwrap_or(&NONE)
    }

    /// Whether the case has an expected output, or needs none.
    pub fn can_judge(&self, case: &Case) -> bool {
        case.expected.is_some() || self.checking.judging.is_interactive()
    }

    /// What to say when it has no cases.
    pub fn no_cases(&self) -> Fault {
        if let Some(package) = &self.package {
            return Fault::at(&package.path, format!("no cases in {}", shown(&package.path)));
        }
        let folder = &self.cases.folder;
        Fault::at(folder, format!("no cases in {}; add NAME.in and NAME.out there", shown(folder)))
    }

    /// Where a file of its own with this name would be, for a message.
    pub fn shown_file(&self, name: &str) -> String {
        shown(&self.folder.clone().unwrap_or_default().join(name))
    }
}
