//! Builds a source file with the commands of the language table, or finds it built.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use super::cache::{self, Entry, Slot};
use super::command::{for_debugging, BuildCommand};
use super::encoding::SourceFile;
use super::invocation::Invocation;
use super::job::{write, Job};
use super::neighbours::neighbours;
use super::word::Word;
use super::{diagnostics, style, BuildRequest, Builder, Built, MissingPackage, Program, Style};
use crate::files::shown;
use crate::interface::Unfit;
use crate::language::toolchain::{self, Family};
use crate::language::{header, Commands, Function, Source, Staging};
use crate::process::{Ending, Rights, Runner};

/// A harmless leak is no fault in a contest, and the legend only pushes the error out of sight.
/// Handling an abort gives a failed assertion a trace.
const SANITIZER_OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:print_legend=0:handle_abort=1";

/// In a build's folder: what the compiler said if it failed, and otherwise.
const ERRORS: &str = "judge-errors.txt";
const WARNINGS: &str = "judge-warnings.txt";

pub fn build(
    builder: &Builder,
    runner: &mut Runner,
    commands: &Commands,
    request: &BuildRequest,
    rights: Rights,
) -> Result<Built> {
    let file = SourceFile::of(request)?;
    let source =
        commands.language.map(|language| Source::new(request.source, &file.text, language));
    let choice = style::choose(request, source.as_ref());
    let mut stagings = match stagings(request, source.as_ref(), choice.style) {
        Ok(stagings) => stagings,
        Err(error) => return Ok(Built::Failed(error)),
    };
    stagings.iter_mut().for_each(|staging| file.stage(request.source, commands.language, staging));
    let compiler = commands.build.first().filter(|name| !name.contains('{'));
    let compiler = compiler
        .map(|name| builder.toolchains.find(runner, name, &builder.root, commands, &rights))
        .transpose()?;
    let command = BuildCommand::new(commands, compiler, request)?;
    let job = Job {
        builder,
        commands,
        command,
        request,
        choice,
        file: &file,
        source: source.as_ref(),
        rights,
    };
    job.build(runner, &stagings)
}

/// The ways to build a file, to be tried in order; or a compile error that needs no compiler.
fn stagings(
    request: &BuildRequest,
    source: Option<&Source>,
    style: Style,
) -> Result<Vec<Staging>, String> {
    let Some(source) = source else { return Ok(vec![Staging::unchanged(request.source)]) };
    let Some(interface) = request.interface.filter(|_| style == Style::Function) else {
        return Ok(vec![source.language.program(source)]);
    };
    let function = Function::find(source, interface).map_err(|Unfit(lacking)| {
        format!(
            "{}: error: there is no {lacking}{}; the problem calls {interface}",
            shown(source.path),
            if source.reads_stdin() { "" } else { ", and nothing reads stdin" }
        )
    })?;
    source.language.function(&function)
}

/// What the compiler said, and the folder that it worked in.
struct Failure(String, std::path::PathBuf);

impl Job<'_> {
    /// The first of the stagings that builds.
    fn build(&self, runner: &mut Runner, stagings: &[Staging]) -> Result<Built> {
        let mut attempts = Vec::new();
        for staging in stagings {
            let slot = self.slot(staging, self.rights.is_confined())?;
            match slot.find().map(outcome) {
                Some(Ok(entry)) => return self.program(runner, staging, entry).map(Built::Ready),
                known => attempts.push((staging, slot, known)),
            }
        }
        let (mut built, mut said) = (Ok(Built::Failed(String::new())), String::new());
        for (staging, slot, known) in attempts {
            if staging.mends.is_some_and(|mends| !mends(&said)) {
                continue;
            }
            match known.map_or_else(|| self.compile(runner, staging, &slot), Ok)? {
                Ok(entry) => return self.program(runner, staging, entry).map(Built::Ready),
                Err(_) if staging.mends.is_some() => {}
                Err(failure) => (said, built) = (failure.0.clone(), self.explain(staging, failure)),
            }
        }
        built
    }

    fn explain(&self, staging: &Staging, Failure(said, folder): Failure) -> Result<Built> {
        // A Rust program has had the crates of its site, so one that it still lacks is its own error.
        let had_crates =
            self.command.family() == Some(Family::Rustc) && self.choice.style == Style::Stdin;
        let language = self.commands.language.filter(|_| !had_crates);
        if let Some(advice) = language.and_then(|known| known.missing_package(&said)) {
            return Err(MissingPackage(advice).into());
        }
        let (said, note) =
            said.split_at(said.rfind(diagnostics::SANDBOX_NOTE).unwrap_or(said.len()));
        let error =
            diagnostics::first_error(&self.tidy(said.to_owned()), self.request, staging, &folder);
        Ok(Built::Failed(format!("{error}\n{note}").trim_end().to_owned()))
    }

    fn tidy(&self, said: String) -> String {
        self.commands.language.map(|language| language.tidy_messages(&said)).unwrap_or(said)
    }

    /// The builds that had this compiler, these words and these files.
    fn slot(&self, staging: &Staging, is_confined: bool) -> Result<Slot> {
        let request = self.request;
        let source = staging.built.as_ref().map_or(request.source, Path::new);
        Slot::new(&(
            self.command.words(request, staging, source, Path::new("")),
            self.command.compiler.as_ref().map(|tool| &tool.identity),
            (&self.builder.root, request.source, request.has_crates, request.debug, is_confined),
            (&self.file.bytes, &staging.header, &staging.files),
        ))
    }

    fn compile(
        &self,
        runner: &mut Runner,
        staging: &Staging,
        slot: &Slot,
    ) -> Result<Result<Entry, Failure>> {
        let started = SystemTime::now();
        let draft = slot.draft()?;
        let folder = draft.path();
        for (name, content) in &staging.files {
            write(&folder.join(name), content.as_bytes())?;
        }
        let compiled =
            Invocation { job: self, staging, folder, rights: &self.rights }.run(runner)?;
        let listed = toolchain::dependencies(folder);
        if compiled.failed() {
            // A failure is kept only when the list of files tells what would have to change.
            let is_settled = self.command.family() == Some(Family::Gcc)
                && compiled.ending == Ending::Exited(1)
                && !listed.is_empty()
                && !compiled.failed_to_link()
                && !compiled.messages.contains("fatal error");
            if !is_settled {
                return Ok(Err(Failure(compiled.messages, folder.to_owned())));
            }
            write(&folder.join(ERRORS), compiled.messages.as_bytes())?;
        } else if self.request.debug {
            write(&folder.join(WARNINGS), compiled.messages.as_bytes())?;
        }
        let source = self.request.source;
        let mut inputs = [compiled.inputs, staging.inputs.clone()].concat();
        if self.commands.language.is_none_or(|language| language.reads_neighbours()) {
            let must_guess = self.command.family().is_none() || !self.file.is_utf8();
            inputs.extend(neighbours(source, &self.file.text, must_guess));
        }
        inputs.extend(listed.into_iter().map(|path| self.builder.root.join(path)));
        inputs.retain(|path| !path.starts_with(folder) && !header::is_precompiled(path));
        let source_is_unchanged = fs::read(source).is_ok_and(|bytes| bytes == self.file.bytes);
        cache::commit(draft, inputs, started, source_is_unchanged).map(outcome)
    }

    fn program(&self, runner: &mut Runner, staging: &Staging, entry: Entry) -> Result<Program> {
        let folder = &entry.folder;
        let source =
            staging.run.as_ref().map_or(self.request.source.to_owned(), |name| folder.join(name));
        let word = |word: &String| Word::new(word, &source, folder, &staging.class);
        let run = &self.commands.run;
        let run = if self.request.debug { &for_debugging(run) } else { run };
        let first = &self.commands.run[0];
        let executable = if first.contains('{') {
            word(first).fill(self.request.memory).into()
        } else {
            self.builder
                .toolchains
                .find(runner, first, &self.builder.root, self.commands, &self.rights)?
                .path
        };
        let language = self.commands.language;
        let sanitized = self.request.sanitize
            && language.is_some_and(|language| !language.sanitizer_flags().is_empty());
        let mut environment = self.environment(folder);
        environment.extend(super::preload::environment(language));
        environment.extend(sanitized.then(|| SANITIZER_OPTIONS.into()));
        let said = fs::read_to_string(folder.join(WARNINGS)).unwrap_or_default();
        Ok(Program {
            choice: self.choice,
            sanitized,
            warnings: diagnostics::warnings(&self.tidy(said), self.request, staging, folder),
            out_of_memory: language.and_then(|language| language.out_of_memory()),
            templates: run[1..].iter().map(word).collect(),
            arguments: self.file.arguments(self.request.source, staging, folder),
            environment,
            access: super::access::for_program(self.request.source, folder, run.len() > 1),
            time_factor: self.commands.time_factor,
            language,
            sources: [vec![self.request.source.to_owned()], entry.inputs].concat(),
            ..Program::new(executable, self.rights.clone())
        })
    }
}

/// A kept build, or a kept failure.
fn outcome(entry: Entry) -> Result<Entry, Failure> {
    match fs::read_to_string(entry.folder.join(ERRORS)) {
        Ok(said) => Err(Failure(said, entry.folder)),
        Err(_) => Ok(entry),
    }
}
