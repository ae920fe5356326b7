//! A solution, together with the problem as that solution meets it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::{Author, BuildRequest, CommandLine, SourceFile, Style, StyleChoice};
use crate::interface::Remarks;
use crate::language::LanguageTable;
use crate::load::interface::Calling;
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
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(_) => None,
        }
    }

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
    /// Whether it runs as a function, as far as its text tells.
    pub choice: StyleChoice,
}

impl Pair {
    pub fn new(
        workspace: &Workspace,
        problem: &Arc<Problem>,
        entry: Entry,
        options: BuildOptions,
    ) -> Self {
        let entry = match entry {
            Entry::Source(source) => Entry::Source(problem.as_submitted(source)),
            command => command,
        };
        let languages = &workspace.config.languages;
        let file = entry.source().and_then(|source| SourceFile::of_solution(source, languages));
        let Calling { inferred, uncallable, choice } =
            Calling::of(problem, file.as_deref(), options.style);
        let (problem, remarks) = match inferred {
            Some((interface, remarks)) => {
                (Arc::new(Problem::clone(problem).with_interface(interface)), remarks)
            }
            None => (problem.clone(), Remarks::default()),
        };
        Self {
            problem,
            solution: Solution { entry, options, author: None, remarks, uncallable },
            file,
            choice,
        }
    }

    /// For a solution that gives the answers, such as the reference. It is called through the
    /// problem's own interface, so that it reads the same inputs as the solution under test.
    pub(super) fn trusted(
        languages: &LanguageTable,
        problem: &Arc<Problem>,
        source: &Path,
    ) -> Self {
        let file = SourceFile::of_solution(source, languages);
        let Calling { inferred, uncallable, mut choice } =
            Calling::of(problem, file.as_deref(), None);
        if inferred.is_some() {
            choice = StyleChoice::new(None, problem.callable_interface(), file.as_deref());
        }
        let (entry, (options, remarks)) = (Entry::Source(source.to_owned()), Default::default());
        let solution = Solution { entry, options, author: None, remarks, uncallable };
        Self { problem: problem.clone(), solution, file, choice }
    }

    /// What to build for it. A command needs no build.
    pub fn build_request(&self) -> Option<BuildRequest<'_>> {
        let (problem, source) = (&*self.problem, self.solution.entry.source()?);
        let BuildOptions { sanitize, debug, .. } = self.solution.options;
        // `--debug` builds as on the author's machine, but a macro may be what opens the problem's files.
        let is_local = debug && problem.running.files == Default::default();
        // Any file but the problem's own solutions is one that the user named.
        let kit = &problem.kit;
        let submitted = kit.submissions.iter().map(|submission| &submission.source);
        let is_own = submitted.chain(&kit.solution).chain(&kit.brute).any(|own| own == source);
        let author = if is_own { Author::Unknown } else { Author::User };
        Some(BuildRequest {
            file: self.file.as_ref(),
            author: self.solution.author.unwrap_or(author),
            included: &problem.running.included,
            interface: problem.callable_interface(),
            choice: self.choice,
            sanitize: sanitize || debug,
            debug,
            site: problem.site,
            defines: if is_local { &[] } else { problem.defines() },
            standard: problem.standard_for(source),
            memory: problem.running.limits.memory,
            ..BuildRequest::helper(source)
        })
    }

    /// The same, if it is quicker to build it together with the other files of its project.
    pub fn project_request(&self) -> Option<BuildRequest<'_>> {
        self.build_request()
            .filter(|_| self.file.as_ref().is_some_and(|file| file.may_be_in_project()))
    }
}
