//! From a source file to something runnable.

mod access;
mod cargo;
mod command;
mod compile;
mod debug_files;
mod diagnostics;
mod encoding;
mod folder;
mod invocation;
mod job;
mod neighbours;
mod prebuilt;
mod preload;
mod program;
mod style;
mod trust;
mod warm;
mod word;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::OnceLock;

use anyhow::{bail, ensure, Result};

pub use program::{CommandLine, HelperProgram, Program};
pub use style::{Style, StyleChoice, StyleReason};
pub use trust::{Author, Policy};
pub use warm::{Job, Reply, Reuse, Warm};

use self::debug_files::DebugFiles;
pub(crate) use crate::cache;
use crate::files::{self, shown};
use crate::interface::Interface;
use crate::language::{toolchain, LanguageTable, Source};
use crate::model::limits::{Limits, Size};
use crate::model::{Included, Progress};
use crate::process::{is_executable, Pool, Runner, Sandbox};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is one for each program")]
pub enum Built {
    Ready(Program),
    /// The compiler's first error.
    Failed(String),
}

impl Built {
    /// For a program whose failure to build is a fault of the workspace, not a verdict.
    pub fn or_fail(self, source: &Path) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program),
            Self::Failed(error) => bail!("{} does not build:\n{error}", shown(source)),
        }
    }
}

/// A solution needs something that the site has and this machine has not. It says what to do.
#[derive(Clone, Debug)]
pub struct MissingPackage(pub String);

impl std::fmt::Display for MissingPackage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for MissingPackage {}

/// One program to build.
#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    /// A file, or a folder of them.
    pub source: &'a Path,
    /// Decides whether it is confined.
    pub author: Author,
    /// What the problem adds to a solution.
    pub included: &'a [Included],
    /// The function that the file may define in place of reading stdin.
    pub interface: Option<&'a Interface>,
    /// `None` leaves it to the file's text.
    pub style: Option<Style>,
    pub sanitize: bool,
    /// `LOCAL` in place of `ONLINE_JUDGE`, and warnings.
    pub debug: bool,
    /// A lone Rust file may use the crates that AtCoder offers.
    pub has_crates: bool,
    /// The limit to tell a compiler that asks for `{memory_mib}`.
    pub memory: Size,
}

impl<'a> BuildRequest<'a> {
    /// Whether Cargo may build it, which is much quicker for many files in one call.
    pub fn may_be_cargo_target(&self) -> bool {
        self.source.extension().is_some_and(|ending| ending == "rs")
    }

    pub fn helper(source: &'a Path) -> Self {
        Self {
            source,
            author: Author::Unknown,
            included: &[],
            interface: None,
            style: None,
            sanitize: false,
            debug: false,
            has_crates: true,
            memory: Limits::HELPER.memory,
        }
    }
}

pub struct Builder {
    languages: LanguageTable,
    /// Where compilers run, so that relative paths in `judge.toml` mean what they seem to.
    root: PathBuf,
    toolchains: toolchain::Toolchains,
    has_ordered_header: AtomicBool,
    pub policy: Policy,
    /// Made when the first program is confined.
    sandbox: OnceLock<Sandbox>,
    declined: trust::Declined,
}

impl Builder {
    pub fn new(languages: LanguageTable, root: PathBuf, policy: Policy) -> Self {
        Self {
            languages,
            root,
            toolchains: Default::default(),
            has_ordered_header: false.into(),
            policy,
            sandbox: OnceLock::new(),
            declined: Default::default(),
        }
    }

    pub fn languages(&self) -> &LanguageTable {
        &self.languages
    }

    /// The request's memory limit, if the build depends on it.
    pub fn memory_told(&self, request: &BuildRequest) -> Option<u64> {
        let commands = self.languages.of(request.source)?;
        let mut words = commands
            .build
            .iter()
            .chain(&commands.flags)
            .chain(&commands.debug_flags)
            .chain(commands.run.first());
        words.any(|word| word::names_memory(word)).then_some(request.memory.0)
    }

    /// How the file will run, as far as its text tells.
    pub fn choose_style(&self, request: &BuildRequest) -> Result<StyleChoice> {
        let language = self.languages.of(request.source).and_then(|commands| commands.language);
        let Some(language) = language.filter(|_| request.interface.is_some()) else {
            return Ok(style::choose(request, None));
        };
        let text = encoding::SourceFile::of(request)?.text;
        Ok(style::choose(request, Some(&Source::new(request.source, &text, language))))
    }

    /// Builds every request: Cargo's targets in one call, and the others in parallel.
    pub fn build(
        &self,
        pool: &mut Pool,
        progress: &dyn Progress,
        requests: &[BuildRequest],
    ) -> Result<Vec<Result<Built>>> {
        if requests.is_empty() {
            return Ok(Vec::new());
        }
        progress.begin("building", Some(requests.len()));
        let by_cargo = cargo::build(self, pool.runner(), requests);
        let left: Vec<&BuildRequest> = requests
            .iter()
            .zip(&by_cargo)
            .filter(|(_, built)| built.is_none())
            .map(|(request, _)| request)
            .collect();
        (left.len()..requests.len()).for_each(|_| progress.step());
        let by_table = pool.map(&left, |runner, request| {
            let built = self.build_one(runner, request);
            progress.step();
            built
        })?;
        let mut by_table = by_table.into_iter();
        let results = by_cargo.into_iter().filter_map(|built| built.or_else(|| by_table.next()));
        let finish = |(mut built, request): (Result<Built>, &BuildRequest)| {
            if let (Ok(Built::Ready(program)), true) = (&mut built, request.debug) {
                program.debug_files = Some(DebugFiles::of(&files::read_text(request.source)?));
            }
            built
        };
        Ok(results.zip(requests).map(finish).collect())
    }

    fn build_one(&self, runner: &mut Runner, request: &BuildRequest) -> Result<Built> {
        let source = request.source;
        if source.is_dir() || (source.is_file() && self.takes_included(request)) {
            return self.build_folder(runner, request);
        }
        ensure!(source.is_file(), "cannot read {}: there is no such file", shown(source));
        match self.languages.of(source) {
            Some(commands) => {
                compile::build(self, runner, commands, request, self.rights(request, Some(commands))?)
            }
            None if is_executable(source) => Ok(Built::Ready(Program::executable(source.to_owned(), self.rights(request, None)?))),
            None => bail!(
                "{} is in no known language (.{}); add its language to judge.toml, or make the file executable",
                shown(source),
                self.languages.extensions().join(", .")
            ),
        }
    }
}
