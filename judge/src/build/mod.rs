//! Turns a source file into a [`Program`] that can be started.
//!
//! A solution is read once, as a [`SourceFile`], and `style` decides once between a function and a
//! stdin program. Its [`BuildRequest`]s pass both along to a [`Builder`]. For each request, the
//! language stages its files, `command` puts the compiler's words together, and `compile` runs them
//! or finds the result in the cache. The files of a Cargo package go through `project`, and programs
//! of several files through `folder`. `trust` decides which of them are confined.
//!
//! A [`Program`] runs one version of its source (`snapshot`). [`Warm`] runs it many times quickly.
//! `debugger` starts it under a debugger.
//! [`WarmCompilers`] keeps a compiler running between the builds of a long-lived front end.

mod access;
mod command;
mod compile;
mod debugger;
mod diagnostics;
mod folder;
mod invocation;
mod job;
mod opened_files;
mod prebuilt;
mod preload;
mod program;
mod project;
mod snapshot;
mod source_file;
mod style;
mod trust;
mod warm;
mod warm_compiler;
mod word;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{bail, ensure, Result};

pub use debugger::ChosenDebugger;
pub use opened_files::OpenedFiles;
pub use program::{CommandLine, HelperProgram, Program};
pub use source_file::SourceFile;
pub use style::{Style, StyleChoice, StyleReason};
pub use trust::{Author, Policy, Reach};
pub use warm::{Job, Reply, Reuse, Warm};
pub use warm_compiler::WarmCompilers;

use crate::cache;
use crate::files::shown;
use crate::interface::Interface;
use crate::language::{toolchain, HeaderOrders, LanguageTable};
use crate::model::limits::{Limits, Size};
use crate::model::{Included, Progress, Site};
use crate::process::{is_executable, Cancel, Pool, Runner, Sandbox};

/// Whether a program can run.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is one for each program")]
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
    /// The program or its compile error, for an action that cannot go on without one of the two.
    pub fn built(self) -> Result<Result<Program, String>> {
        match self {
            Self::Ready(program) => Ok(Ok(program)),
            Self::DidNotBuild(error) => Ok(Err(error)),
            Self::Uncallable(message) | Self::MissingPackage(message) => bail!(message),
        }
    }

    /// For a program whose failure to build is a fault of the workspace, not a verdict.
    pub fn or_fail(self, source: &Path) -> Result<Program> {
        self.built()?.or_else(|error| bail!("{} does not build:\n{error}", shown(source)))
    }
}

/// One program to build.
#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    /// A file, or a folder of them.
    pub source: &'a Path,
    /// That file, if it has been read already.
    pub file: Option<&'a Arc<SourceFile>>,
    /// Decides whether it is confined.
    pub author: Author,
    /// What the problem adds to a solution.
    pub included: &'a [Included],
    /// The function that the file may define in place of reading stdin.
    pub interface: Option<&'a Interface>,
    /// Whether it is built as that function.
    pub choice: StyleChoice,
    pub sanitize: bool,
    /// `LOCAL` in place of `ONLINE_JUDGE`, and warnings.
    pub debug: bool,
    /// With debug information, and without optimisation.
    pub for_debugger: bool,
    /// The site whose flags and libraries apply.
    pub site: Option<&'static Site>,
    /// Macros to define beside `ONLINE_JUDGE`.
    pub defines: &'static [&'static str],
    /// The language standard to try first, such as `C++17`.
    pub standard: Option<&'a str>,
    /// Build with the address sanitizer alone. The builder asks for this itself.
    pub checks_addresses: bool,
    /// The limit to tell a compiler that asks for `{memory_mib}`.
    pub memory: Size,
}

impl<'a> BuildRequest<'a> {
    pub fn helper(source: &'a Path) -> Self {
        Self {
            source,
            file: None,
            author: Author::Unknown,
            included: &[],
            interface: None,
            choice: StyleChoice::default(),
            sanitize: false,
            debug: false,
            for_debugger: false,
            site: None,
            defines: &[],
            standard: None,
            checks_addresses: false,
            memory: Limits::HELPER.memory,
        }
    }
}

pub struct Builder {
    languages: LanguageTable,
    /// Where compilers run, so that relative paths in `judge.toml` mean what they seem to.
    root: PathBuf,
    toolchains: toolchain::Toolchains,
    headers: HeaderOrders,
    /// Whether each probed tool works, by its path.
    probed: Mutex<HashMap<PathBuf, bool>>,
    pub policy: Policy,
    cancel: Cancel,
    pub compilers: Option<WarmCompilers>,
    /// Made when the first program is confined.
    sandbox: OnceLock<Sandbox>,
    declined: trust::Declined,
}

impl Builder {
    pub fn new(languages: LanguageTable, root: PathBuf, policy: Policy, cancel: &Cancel) -> Self {
        Self {
            languages,
            root,
            toolchains: Default::default(),
            headers: HeaderOrders::default(),
            probed: Mutex::default(),
            policy,
            cancel: cancel.clone(),
            compilers: None,
            sandbox: OnceLock::new(),
            declined: Default::default(),
        }
    }

    /// From now on, a precompiled header that several builds lack is made before they go on.
    pub fn expect_many(&self) {
        self.headers.expect_many();
    }

    pub fn languages(&self) -> &LanguageTable {
        &self.languages
    }

    /// A text that is the same for two requests only if they give the same program.
    pub fn key(&self, request: &BuildRequest) -> String {
        let BuildRequest {
            source,
            author,
            included,
            choice,
            sanitize,
            debug,
            defines,
            standard,
            ..
        } = request;
        let problem =
            (request.interface.map(ToString::to_string), request.site.map(|site| site.name));
        let options = (choice, sanitize, debug, defines, standard, self.memory_told(request));
        cache::name_for(&(source, author, included, problem, options, request.for_debugger))
    }

    /// The request's memory limit, if the build depends on it.
    fn memory_told(&self, request: &BuildRequest) -> Option<u64> {
        let commands = self.languages.of(request.source)?;
        let mut words = commands
            .build
            .iter()
            .chain(&commands.flags)
            .chain(&commands.debug_flags)
            .chain(commands.run.first());
        words.any(|word| word::names_memory(word)).then_some(request.memory.0)
    }

    /// Builds every request: the files of one project in one call, and the others in parallel.
    pub fn build(
        &self,
        pool: &mut Pool,
        progress: &dyn Progress,
        requests: &[BuildRequest],
    ) -> Result<Vec<Result<Readiness>>> {
        if requests.is_empty() {
            return Ok(Vec::new());
        }
        progress.begin("building", Some(requests.len()));
        let mut results = self.build_projects(pool.runner(), requests);
        let mut left = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            if results[index].is_some() {
                progress.step();
                continue;
            }
            left.push((index, *request));
            if self.needs_address_check(request) {
                left.push((index, BuildRequest { checks_addresses: true, ..*request }));
            }
        }
        let built = pool.map(&left, |runner, (_, request)| {
            let built = self.build_one(runner, request);
            if !request.checks_addresses {
                progress.step();
            }
            built
        })?;
        for ((index, _), built) in left.iter().zip(built) {
            match (&mut results[*index], built) {
                (result @ None, built) => *result = Some(built),
                (Some(Ok(Readiness::Ready(plain))), Ok(Readiness::Ready(checked))) => {
                    plain.address_checked = Some(checked.into());
                }
                // Where the sanitizer is not installed, the report says that nothing was checked.
                _ => {}
            }
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Whether the site would run this function under the address sanitizer.
    fn needs_address_check(&self, request: &BuildRequest) -> bool {
        let commands = self.languages.of(request.source);
        request.site.is_some_and(|site| site.sanitizes)
            && !(request.sanitize || request.for_debugger)
            && commands.is_some_and(|commands| !commands.tools().address_flags.is_empty())
            && request.choice.style == Style::Function
    }

    fn build_one(&self, runner: &mut Runner, request: &BuildRequest) -> Result<Readiness> {
        let source = request.source;
        if source.is_dir() || (source.is_file() && self.takes_included(request)) {
            return self.build_folder(runner, request);
        }
        ensure!(source.is_file(), "cannot read {}: there is no such file", shown(source));
        match self.languages.of(source) {
            Some(commands) => {
                compile::build(self, runner, commands, request, self.rights(request, Some(commands))?)
            }
            None if is_executable(source) => Ok(Readiness::Ready(Program::executable(source.to_owned(), self.rights(request, None)?).with_snapshot())),
            None => bail!(
                "{} is in no known language (.{}); add its language to judge.toml, or make the file executable",
                shown(source),
                self.languages.extensions().join(", .")
            ),
        }
    }
}
