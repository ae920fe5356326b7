//! A solution, together with the problem as that solution meets it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, Result};

use crate::build::{Author, BuildRequest, Built, CommandLine, Program, SourceFile, Style};
use crate::interface::Remarks;
use crate::load::interface::{self, Call};
use crate::load::Workspace;
use crate::model::Problem;

/// What to run.
#[derive(Clone)]
pub enum Entry {
    /// A source file, or a folder of them.
    Source(PathBuf),
    Command(Box<CommandLine>),
}

impl Entry {
    /// The files that it is known to consist of before it is built.
    pub fn sources(&self) -> &[PathBuf] {
        match self {
            Self::Source(source) => std::slice::from_ref(source),
            Self::Command(program) => program.sources(),
        }
    }
}

/// How the user wants a solution built.
#[derive(Clone, Copy, Default)]
pub struct BuildOptions {
    /// `None` leaves the choice to the file's text.
    pub style: Option<Style>,
    pub sanitize: bool,
    /// Define `LOCAL`, turn warnings on, and sanitize.
    pub debug: bool,
}

/// One solution, and what its text says about calling it.
#[derive(Clone)]
pub struct Solution {
    pub entry: Entry,
    pub options: BuildOptions,
    /// Set for a file that the user did not name.
    pub author: Option<Author>,
    /// What is uncertain about the function that was inferred from it.
    pub remarks: Remarks,
    /// Why the cases cannot call it, if it is meant to be called.
    pub(super) uncallable: Option<String>,
}

#[derive(Clone)]
pub struct Pair {
    /// The shared problem itself. If the solution implies an interface, it is a copy with that
    /// interface, so that one solution never affects another.
    pub problem: Arc<Problem>,
    pub solution: Solution,
    /// The solution's file as it was read, if the judge knows its language.
    pub file: Option<Arc<SourceFile>>,
}

impl Pair {
    pub fn new(
        workspace: &Workspace,
        problem: &Arc<Problem>,
        entry: Entry,
        options: BuildOptions,
    ) -> Self {
        let entry = match entry {
            Entry::Source(source) => Entry::Source(as_submitted(problem, source)),
            command => command,
        };
        let file = match &entry {
            Entry::Source(source) => SourceFile::of_solution(source, &workspace.config.languages),
            Entry::Command(_) => None,
        };
        let call = file.as_ref().and_then(|file| interface::infer(problem, file, options.style));
        let (problem, remarks, uncallable) = match call {
            Some(Call::Inferred(interface, remarks)) => {
                (Arc::new(Problem::clone(problem).with_interface(interface)), remarks, None)
            }
            Some(Call::Impossible(reason)) => (problem.clone(), Remarks::default(), Some(reason)),
            None => (problem.clone(), Remarks::default(), None),
        };
        Self {
            problem,
            solution: Solution { entry, options, author: None, remarks, uncallable },
            file,
        }
    }

    /// What to build for it. A command needs no build.
    pub fn build_request(&self) -> Option<BuildRequest<'_>> {
        let Entry::Source(source) = &self.solution.entry else { return None };
        Some(self.request(source))
    }

    pub(super) fn request<'a>(&'a self, source: &'a Path) -> BuildRequest<'a> {
        let BuildOptions { style, sanitize, debug } = self.solution.options;
        let request = solution(&self.problem, source);
        // `--debug` builds as on the author's machine, but a macro may be what opens the problem's files.
        let is_local = debug && self.problem.running.files == Default::default();
        BuildRequest {
            defines: if is_local { &[] } else { request.defines },
            file: self.file.as_ref(),
            style,
            author: self.solution.author.unwrap_or(request.author),
            sanitize: sanitize || debug,
            debug,
            ..request
        }
    }
}

/// A package's own submission may have to be built from a copy, with its constants filled in.
fn as_submitted(problem: &Problem, source: PathBuf) -> PathBuf {
    let folder = problem.package.as_ref().map(|package| package.path.join("submissions"));
    let name = folder.as_ref().and_then(|folder| source.strip_prefix(folder).ok());
    let known = problem.kit.submissions.iter().find(|each| Some(Path::new(&each.name)) == name);
    known.map_or(source, |submission| submission.source.clone())
}

/// What to build for a solution of `problem`, with no options.
pub fn solution<'a>(problem: &'a Problem, source: &'a Path) -> BuildRequest<'a> {
    // A function cannot hold a dialogue.
    let interface =
        problem.running.interface.as_ref().filter(|_| !problem.checking.judging.is_interactive());
    let package = problem.package.as_ref();
    let by_site = problem.site.map_or(&[][..], |site| site.defines);
    // Any file but the problem's own solutions is one that the user named.
    let kit = &problem.kit;
    let submitted = kit.submissions.iter().map(|submission| &submission.source);
    let is_problems_own = submitted.chain(&kit.solution).chain(&kit.brute).any(|own| own == source);
    BuildRequest {
        author: if is_problems_own { Author::Unknown } else { Author::User },
        interface,
        site: problem.site,
        defines: package.map_or(by_site, |package| package.defines),
        standard: package.and_then(|package| package.standards.get(source)).map(String::as_str),
        included: &problem.running.included,
        memory: problem.running.limits.memory,
        ..BuildRequest::helper(source)
    }
}

/// Whether a solution can run.
#[allow(clippy::large_enum_variant, reason = "there is one for each solution")]
pub enum Readiness {
    Ready(Program),
    /// The compiler's first error.
    DidNotBuild(String),
    /// It is a function that the cases cannot call. The text gives the cause and the way out.
    Uncallable(String),
    /// It needs a package that its site has and this machine lacks. The text says how to get it.
    MissingPackage(String),
}

impl Readiness {
    pub(super) fn uncallable(reason: &str) -> Self {
        Self::Uncallable(format!("{reason}\nif the file and the examples are right, wrap it in a function that takes the examples' values, and name that under [function] in a problem.toml"))
    }

    /// For an action that cannot go on with a solution that cannot be judged.
    pub fn built(self) -> Result<Built> {
        match self {
            Self::Ready(program) => Ok(Built::Ready(program)),
            Self::DidNotBuild(error) => Ok(Built::Failed(error)),
            Self::Uncallable(message) | Self::MissingPackage(message) => bail!(message),
        }
    }
}
