//! Something runnable, and how it is started under a problem's limits.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::debug_files::DebugFiles;
use super::word::Word;
use super::{Builder, Style, StyleChoice};
use crate::language::{Language, Source, LANGUAGES};
use crate::model::limits::{Limits, Size};
use crate::model::{Allowance, Helper, Problem};
use crate::process::{find_program, is_executable, Access, Channel, Launch, Rights};

/// How much more time and memory a sanitized build gets.
const SANITIZER_FACTOR: u32 = 5;
const SANITIZER_QUARANTINE: Size = Size::from_mib(512);

#[derive(Clone)]
pub struct Program {
    /// `None` where the judge cannot tell.
    pub language: Option<&'static dyn Language>,
    pub choice: StyleChoice,
    pub sanitized: bool,
    /// The compiler's, under `--debug`.
    pub warnings: Vec<String>,
    /// Set under `--debug`.
    pub debug_files: Option<DebugFiles>,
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
    pub(super) fn new(executable: PathBuf, rights: Rights) -> Self {
        Self {
            choice: StyleChoice::default(),
            sanitized: false,
            warnings: Vec::new(),
            debug_files: None,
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
        let words = shlex::split(line)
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
        let tool = executable.file_name().unwrap_or_default().to_string_lossy();
        let tool = tool.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let runs_it = |language: &&dyn Language| {
            language.name() == tool || language.real_path_query(tool).is_some()
        };
        let language = LANGUAGES.iter().copied().find(runs_it);
        let mut program = Self { language, ..Self::executable(executable, Rights::User) };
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
        Ok(CommandLine(program))
    }

    /// The same program as it runs on one problem: with the site's allowance, and not yet known to
    /// be slow.
    pub fn for_problem(mut self, problem: &Problem) -> Self {
        // For a driver, whose build is the same on every site.
        let coerces = problem.site.is_some_and(|site| site.coerces_answers);
        self.environment.extend(coerces.then(|| "JUDGE_COERCES=1".into()));
        let allowance =
            self.language.map_or(Allowance::NONE, |language| problem.allowance(language.name()));
        Self { allowance, proven_slow: Arc::default(), ..self }
    }

    /// What its language suggests when it runs out of time.
    pub fn advice_when_slow(&self) -> Option<&'static str> {
        self.language?.advice_when_slow(&Path::new(&self.executable).file_name()?.to_string_lossy())
    }

    /// The names that it uses without an import, and that only LeetCode supplies.
    pub fn unimported(&self) -> Vec<String> {
        let names = || {
            let (language, path) = (self.language?, self.sources.first()?);
            let text = crate::files::read_text(path).ok()?;
            Some(language.declarations(&Source::new(path, &text, language)).unimported)
        };
        names().unwrap_or_default()
    }

    pub fn style(&self) -> Style {
        self.choice.style
    }

    /// Whether it runs by itself, and not under an interpreter or a virtual machine.
    pub fn is_native(&self) -> bool {
        self.templates.is_empty()
    }

    /// A driver ends with a line of advice when the solution needs a package that the site has
    /// installed and this machine has not. This is that advice.
    pub fn missing_package<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let last = stderr.lines().next_back().filter(|_| self.style() == Style::Function)?;
        last.strip_prefix("judge-driver: ")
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
            limits = limits.with_cpu(limits.cpu * SANITIZER_FACTOR);
            limits.memory.0 =
                limits.memory.0 * u64::from(SANITIZER_FACTOR) + SANITIZER_QUARANTINE.0;
        }
        limits
    }

    pub fn launch(&self, limits: Limits) -> Launch {
        let limits = self.limits(limits);
        let mut words = vec![self.executable.clone()];
        words.extend(self.templates.iter().map(|word| word.fill(limits.memory)));
        words.extend(self.arguments.iter().cloned());
        Launch {
            words,
            environment: self.environment.clone(),
            directory: self.directory.clone().map(Into::into),
            limits,
            stack: Some(limits.memory),
            rights: self.rights.clone(),
            is_build: false,
            access: self.access.clone(),
            output: if self.style() == Style::Function { Channel::Aside } else { Channel::Stdout },
        }
    }
}

/// A command that the user gave. It can run only after a [`Builder`] has given it its rights.
#[derive(Clone)]
pub struct CommandLine(Program);

impl CommandLine {
    /// The executable, and the files that its arguments name.
    pub fn sources(&self) -> &[PathBuf] {
        &self.0.sources
    }
}

impl Builder {
    pub fn command(&self, line: &CommandLine) -> Result<Program> {
        Ok(Program { rights: self.own_rights()?, ..line.0.clone() })
    }
}

/// A checker, an interactor or a validator, built.
#[derive(Clone)]
pub struct HelperProgram {
    pub helper: Helper,
    pub program: Program,
}
