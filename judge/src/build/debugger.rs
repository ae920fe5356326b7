//! Chooses the debugger of a program that was built for one, and makes its command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use super::job::write;
use super::word::Word;
use super::{BuildRequest, Builder, Program, Style};
use crate::files::shown;
use crate::language::debugger::{first_lines, Debuggee, Debugger, Start, INPUT};
use crate::language::{sanitizer, Commands};
use crate::process::{find_program, Launch, Rights};

/// What a debugger needs to know of a build.
pub struct DebugBuild {
    pub(super) commands: Commands,
    /// The folder that a relative path in `commands` starts from.
    pub(super) root: PathBuf,
    pub(super) source: PathBuf,
    /// Where the user's code may start to run.
    pub(super) lines: Vec<usize>,
    /// The values of the placeholders in the command that runs it.
    pub(super) script: PathBuf,
    pub(super) binary: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) class: String,
}

impl DebugBuild {
    /// For a program that another tool has built from `source`.
    pub(super) fn of_executable(
        builder: &Builder,
        commands: &Commands,
        request: &BuildRequest,
        binary: &Path,
    ) -> Self {
        let source = request.source;
        let lines =
            request.file.and_then(|file| file.source()).map(|read| first_lines(&read, None));
        Self {
            commands: commands.clone(),
            root: builder.root.clone(),
            source: source.into(),
            lines: lines.unwrap_or_default(),
            script: source.into(),
            binary: binary.into(),
            folder: binary.with_file_name(""),
            class: String::new(),
        }
    }
}

/// An installed debugger that may run a program.
pub struct ChosenDebugger<'a> {
    program: &'a Program,
    build: &'a DebugBuild,
    tool: PathBuf,
    /// `None` for the command that `judge.toml` gives.
    known: Option<&'static Debugger>,
}

impl Program {
    /// The same program, which does not stop at the breakpoints that are written in its source.
    pub fn without_breakpoints(mut self) -> Self {
        let entry = self.language.and_then(|language| language.tools().debugging.skips_breakpoints);
        self.environment.extend(entry.map(Into::into));
        self
    }

    pub fn debugger(&self) -> Result<ChosenDebugger<'_>> {
        let build = self.debug_build.as_deref().context(
            "the judge does not know this program's language, so it cannot choose a debugger; name a source file",
        )?;
        if let Rights::Confined(sandbox) = &self.rights {
            bail!(
                "a debugger cannot run in the sandbox, and {} must run there because {}",
                shown(&build.source),
                sandbox.reason()
            );
        }
        let chosen = |tool, known| Ok(ChosenDebugger { program: self, build, tool, known });
        let Commands { name, debugger: own, .. } = &build.commands;
        let mut known = Vec::from_iter(build.commands.tools().debugging.debuggers);
        // A debugger's bare name chooses it among those of the language.
        known.retain(|each| own.is_empty() || own[..] == [each.name]);
        if let (Some(first), []) = (own.first(), &known[..]) {
            let path = if first.contains('/') { build.root.join(first) } else { first.into() };
            let tool = find_program(path.as_os_str()).with_context(|| {
                format!("`{first}` is not installed or not on PATH; install it, or change `debugger` under [languages.{name}] in judge.toml")
            })?;
            return chosen(tool, None);
        }
        let mut ways = Vec::new();
        for debugger in known {
            match (debugger.installation, find_program(debugger.name.as_ref())) {
                (None, _) => return chosen(self.executable.clone().into(), Some(debugger)),
                (_, Some(tool)) => return chosen(tool, Some(debugger)),
                (Some(way), None) => ways.push(format!("\n  {}: {way}", debugger.name)),
            }
        }
        if ways.is_empty() {
            bail!("the judge knows no debugger for {name}; give its command as `debugger` under [languages.{name}] in judge.toml");
        }
        bail!("no debugger for {} is on PATH; install one:{}", shown(&build.source), ways.concat())
    }
}

impl ChosenDebugger<'_> {
    pub fn name(&self) -> &str {
        self.known.map_or_else(|| &self.build.commands.debugger[0][..], |known| known.name)
    }

    /// Its most useful commands, if the judge knows them.
    pub fn commands(&self) -> Option<&'static str> {
        self.known.map(|known| known.commands)
    }

    /// Whether it reads the terminal. Otherwise its stdin is the input, and an editor attaches to it.
    pub fn keeps_terminal(&self) -> bool {
        self.known.is_some()
            || self.build.commands.debugger.iter().any(|word| word.contains("{input}"))
    }

    /// Turns the program's own launch into the debugger's. Both run in `folder`, which has the input.
    pub fn wrap(&self, launch: &mut Launch, folder: &Path) -> Result<()> {
        let (program, build) = (self.program, self.build);
        let start = match self.known {
            Some(known) => (known.start)(&Debuggee {
                tool: &self.tool,
                words: &launch.words,
                environment: &launch.environment,
                script: &build.script,
                class: &build.class,
                build_folder: &build.folder,
                source: &build.source,
                lines: &build.lines,
                is_function: program.style() == Style::Function,
                folder,
            })
            .with_context(|| {
                format!(
                    "the judge cannot start this program under {}; give the whole command as `debugger` under [languages.{}] in judge.toml",
                    known.name, build.commands.name
                )
            })?,
            None => Start { words: self.own_command(launch), ..Start::default() },
        };
        for (name, text) in start.files {
            write(&folder.join(name), text.as_bytes())?;
        }
        launch.words = start.words;
        launch.directory = Some(folder.into());
        launch.environment.extend(start.environment);
        launch.environment.extend(sanitizer::DEBUGGER_OPTIONS.map(Into::into));
        Ok(())
    }

    /// The user's command takes the place of `run`, so the arguments that followed `run` follow it.
    fn own_command(&self, launch: &Launch) -> Vec<OsString> {
        let DebugBuild { commands, script, binary, folder, class, .. } = self.build;
        let fill = |word: &String| match word.as_str() {
            "{binary}" => binary.into(),
            _ => Word::new(&word.replace("{input}", INPUT), script, folder, class)
                .fill(launch.limits.memory),
        };
        let arguments = launch.words[1 + self.program.templates.len()..].iter().cloned();
        let words = commands.debugger[1..].iter().map(fill).chain(arguments);
        [self.tool.clone().into()].into_iter().chain(words).collect()
    }
}
