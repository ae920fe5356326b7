//! Something runnable, and how it is started under a problem's limits.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::debugger::DebugBuild;
use super::opened_files::OpenedFiles;
use super::snapshot::Snapshot;
use super::word::Word;
use super::{Builder, Style, StyleChoice};
use crate::language::{sanitizer, Language, LANGUAGES};
use crate::model::limits::{FinalLimits, Limits};
use crate::model::{Allowance, Helper, Problem, Site};
use crate::process::{
    find_program, is_executable, program_name, split_command, Access, Channel, Launch, Rights,
};

#[derive(Clone)]
pub struct Program {
    /// `None` where the judge cannot tell.
    pub language: Option<&'static dyn Language>,
    pub choice: StyleChoice,
    pub sanitized: bool,
    /// The compiler's, under `--debug`.
    pub warnings: Vec<String>,
    pub is_debug: bool,
    pub opened_files: OpenedFiles,
    /// The same function built with the address sanitizer, if its site uses that.
    pub address_checked: Option<Arc<Program>>,
    /// The standard that failed and the one that built it, if the first did not.
    pub other_standard: Option<[&'static str; 2]>,
    /// The names that a function uses without an import, and that only some sites supply.
    pub unimported: Vec<String>,
    /// The sites' node class that a function's file defines again.
    pub own_node_class: Option<&'static str>,
    /// Set if it was built for a debugger.
    pub(super) debug_build: Option<Arc<DebugBuild>>,
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) site: Option<&'static Site>,
    /// The files that it was made from, as far as they are known.
    pub sources: Vec<PathBuf>,
    /// Files that it expects in the folder where it runs: each one's name there, and its path.
    pub working_files: Vec<(PathBuf, PathBuf)>,
    /// What its runtime prints on reaching the memory limit that it was told.
    pub out_of_memory: Option<&'static str>,
    /// Set once it has run out of CPU time with no other case running.
    pub proven_slow: Arc<AtomicBool>,
    pub(super) executable: OsString,
    /// May hold `{memory_mib}` and `{stack_mib}`, which are known only with the limits.
    pub(super) templates: Vec<Word>,
    pub(super) arguments: Vec<OsString>,
    pub(super) environment: Vec<OsString>,
    pub(super) directory: Option<PathBuf>,
    pub(super) rights: Rights,
    pub(super) access: Access,
    pub(super) time_factor: f64,
    /// What the problem's site gives its language.
    pub(super) allowance: Allowance,
}

impl Program {
    /// Keeps the present version of its executable for the whole run.
    pub(super) fn with_snapshot(self) -> Self {
        let snapshot =
            Snapshot::take(self.executable.as_ref(), Some(self.executable.clone()), None);
        Self { snapshot: snapshot.into(), ..self }
    }

    pub(super) fn new(executable: PathBuf, rights: Rights) -> Self {
        Self {
            choice: StyleChoice::default(),
            sanitized: false,
            warnings: Vec::new(),
            is_debug: false,
            opened_files: OpenedFiles::default(),
            address_checked: None,
            other_standard: None,
            unimported: Vec::new(),
            own_node_class: None,
            debug_build: None,
            snapshot: Arc::default(),
            site: None,
            sources: vec![executable.clone()],
            working_files: Vec::new(),
            out_of_memory: None,
            proven_slow: Arc::default(),
            executable: executable.into(),
            templates: Vec::new(),
            arguments: Vec::new(),
            environment: Vec::new(),
            directory: None,
            rights,
            access: Access::default(),
            time_factor: 1.0,
            allowance: Allowance::NONE,
            language: None,
        }
    }

    /// One that may be in any language.
    pub(super) fn executable(path: PathBuf, rights: Rights) -> Self {
        Self { environment: super::preload::environment(None), ..Self::new(path, rights) }
    }

    /// A command line, split into words without a shell, to run in the caller's folder.
    pub fn command(line: &str) -> Result<CommandLine> {
        let words = split_command(line)
            .with_context(|| format!("the command `{line}` has an unclosed quote"))?;
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let executable = find_program(name.as_ref()).with_context(|| {
            let advice = match Path::new(name) {
                file if is_executable(file) => format!("; did you mean ./{name}?"),
                file if file.is_file() => "; to judge a source file, use -s".into(),
                _ => String::new(),
            };
            format!("cannot run `{name}`: there is no such program{advice}")
        })?;
        let mut program = Self::executable(executable, Rights::User);
        let tool = program.tool();
        let runs_it = |language: &&dyn Language| {
            language.name() == tool || language.tools().interpreters.contains(&tool.as_str())
        };
        program.language = LANGUAGES.iter().copied().find(runs_it);
        program.sources.extend(
            arguments
                .iter()
                .filter_map(|word| path::absolute(word).ok())
                .filter(|path| path.is_file()),
        );
        program.arguments = arguments.iter().map(Into::into).collect();
        let here = std::env::current_dir()?;
        program.access.read = program.sources.iter().map(Into::into).collect();
        program.access.code.extend(program.language.map(|_| here.clone().into()));
        program.directory = Some(here);
        Ok(CommandLine { program, is_installed: !name.contains('/') })
    }

    /// The same program as it runs on one problem: with the site's allowance, and not yet known to
    /// be slow.
    pub fn for_problem(mut self, problem: &Problem, is_final: FinalLimits) -> Self {
        // For a driver, whose build is the same on every site.
        let coerces = problem.site.is_some_and(|site| site.coerces_answers);
        self.environment.extend(coerces.then(|| "JUDGE_COERCES=1".into()));
        let variables =
            problem.site.filter(|_| !self.is_debug).map_or(&[][..], |site| site.variables);
        self.environment.extend(variables.iter().map(Into::into));
        // An interpreter such as PyPy may have an allowance of its own.
        let names = [Some(self.tool()), self.language.map(|language| language.name().to_owned())];
        let mut allowances = names.iter().flatten().map(|name| problem.allowance(name, is_final));
        let allowance = allowances.find(|each| *each != Allowance::NONE).unwrap_or(Allowance::NONE);
        let opened_files = self.opened_files.for_problem(problem.has_known_streams());
        Self { allowance, opened_files, site: problem.site, proven_slow: Arc::default(), ..self }
    }

    /// The name of its executable, without a version: `pypy` for `pypy3.10`.
    fn tool(&self) -> String {
        let name = program_name(self.executable.as_ref());
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.').to_owned()
    }

    /// What its language suggests when it runs out of time.
    pub fn advice_when_slow(&self) -> Option<&'static str> {
        let (tool, advice) = self.language?.tools().advice_when_slow?;
        (self.tool() == tool).then_some(advice)
    }

    pub fn style(&self) -> Style {
        self.choice.style
    }

    /// Whether it runs by itself, and not under an interpreter or a virtual machine.
    pub fn is_native(&self) -> bool {
        self.templates.is_empty()
    }

    /// What to install, if the program failed for lack of a package that its site has. A driver
    /// gives that advice in its last line.
    pub fn missing_package(&self, stderr: &str) -> Option<String> {
        let last = stderr.lines().next_back().filter(|_| self.style() == Style::Function);
        let by_driver = last.and_then(|line| line.strip_prefix("judge-driver: "));
        let language = self.language.filter(|_| !self.is_native());
        by_driver
            .map(str::to_owned)
            .or_else(|| language?.messages().missing_package(stderr, self.site))
    }

    /// Runs `attempt`, and again if a file of the program was saved meanwhile.
    pub fn on_one_version<T>(&self, attempt: &mut dyn FnMut() -> Result<T>) -> Result<T> {
        let used_copy = self.snapshot.was_edited();
        let mut result = attempt();
        if !used_copy && self.snapshot.is_edited() {
            result = attempt();
        }
        self.snapshot.check().and(result)
    }

    /// Whether one of its files was saved after the run began.
    pub fn was_edited(&self) -> bool {
        self.snapshot.was_edited()
    }

    /// The limits that this program gets, where a problem has `limits`.
    pub fn limits(&self, mut limits: Limits) -> Limits {
        // The user's own factor and the site's allowance make up for the same thing.
        let by_factor = limits.cpu.mul_f64(self.time_factor);
        let by_site = self.allowance.apply(limits);
        limits =
            if self.time_factor != 1.0 && (by_factor > by_site.cpu || by_site.cpu == limits.cpu) {
                Limits { cpu: by_factor, wall: limits.wall.mul_f64(self.time_factor), ..by_site }
            } else {
                by_site
            };
        if self.sanitized {
            limits = sanitizer::raised(limits);
        }
        limits
    }

    pub fn launch(&self, limits: Limits) -> Launch {
        let limits = self.limits(limits);
        let mut words = vec![self.executable.clone()];
        words.extend(self.templates.iter().map(|word| word.fill(limits.memory)));
        words.extend(self.arguments.iter().cloned());
        let mut launch = Launch {
            words,
            environment: self.environment.clone(),
            directory: self.directory.clone().map(Into::into),
            limits,
            stack: Some(limits.memory),
            rights: self.rights.clone(),
            is_build: false,
            access: self.access.clone(),
            output: if self.style() == Style::Function { Channel::Aside } else { Channel::Stdout },
        };
        self.snapshot.redirect(&mut launch);
        launch
    }
}

/// A command that the user gave. It can run only after a [`Builder`] has given it its rights.
#[derive(Clone)]
pub struct CommandLine {
    program: Program,
    /// Its executable was found on `PATH`, so it is not the user's own work.
    is_installed: bool,
}

impl CommandLine {
    /// The executable, and the files that its arguments name.
    pub fn sources(&self) -> &[PathBuf] {
        &self.program.sources
    }
}

impl Builder {
    pub fn command(&self, line: &CommandLine) -> Result<Program> {
        let program = &line.program;
        let is_script = |word: &&OsString| {
            self.languages.of(word.as_ref()).is_some() && Path::new(word).is_file()
        };
        let word = program.arguments.iter().find(is_script).unwrap_or(&program.executable);
        let snapshot = match word == &program.executable && line.is_installed {
            true => Snapshot::default(),
            false => Snapshot::take(word.as_ref(), Some(word.clone()), None),
        };
        Ok(Program { rights: self.own_rights()?, snapshot: snapshot.into(), ..program.clone() })
    }
}

/// A checker, an interactor or a validator, built.
#[derive(Clone)]
pub struct HelperProgram {
    pub helper: Helper,
    pub program: Program,
}
