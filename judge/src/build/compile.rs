//! Builds a source file with the commands of the language table, or finds it built.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::command::BuildCommand;
use super::debugger::DebugBuild;
use super::invocation::Invocation;
use super::job::{write, Job};
use super::opened_files::OpenedFiles;
use super::snapshot::Snapshot;
use super::word::{binary, Word};
use super::{diagnostics, BuildRequest, Builder, Program, Readiness, SourceFile, Style};
use crate::cache::{self, Entry, Slot};
use crate::files::shown;
use crate::interface::Unfit;
use crate::language::debugger::first_lines;
use crate::language::flags::{for_debugging, with_defines};
use crate::language::imports::neighbours;
use crate::language::{
    file_names, header, sanitizer, toolchain, Commands, Function, Source, Staging,
};
use crate::process::{reserve_stack, Rights, Runner};

/// In a build's folder: what the compiler said if it failed, and otherwise.
const ERRORS: &str = "judge-errors.txt";
const WARNINGS: &str = "judge-warnings.txt";

pub fn build(
    builder: &Builder,
    runner: &mut Runner,
    commands: &Commands,
    request: &BuildRequest,
    rights: Rights,
) -> Result<Readiness> {
    let file = SourceFile::of(request, commands.language)?;
    let source = file.source();
    let mut stagings = match stagings(request, source.as_ref()) {
        Ok(stagings) => stagings,
        Err(error) => return Ok(Readiness::DidNotBuild(error)),
    };
    for staging in &mut stagings {
        file.stage(staging);
        staging
            .prebuilt
            .extend(commands.tools().debugging.prebuilt.filter(|_| request.for_debugger));
    }
    let compiler = commands.build.first().filter(|name| !name.contains('{'));
    let compiler = compiler
        .map(|name| builder.toolchains.find(runner, name, &builder.root, commands, &rights))
        .transpose()?;
    let command = BuildCommand::new(commands, compiler, request)?;
    let job = |(index, (command, standard))| Job {
        builder,
        commands,
        command,
        standard,
        is_retry: index > 0,
        request,
        file: &file,
        source: source.as_ref(),
        rights: rights.clone(),
    };
    let each = command.in_each_standard(commands.tools().standards, request.standard);
    build_in_any_standard(runner, &Vec::from_iter(each.into_iter().enumerate().map(job)), &stagings)
}

/// Each job has another standard of the language. If none builds the file, the one with the fewest
/// errors is reported.
fn build_in_any_standard(
    runner: &mut Runner,
    jobs: &[Job],
    stagings: &[Staging],
) -> Result<Readiness> {
    let first = &jobs[0];
    let ready = |job: &Job, runner: &mut Runner, staging, entry| {
        let other_standard = job.is_retry.then_some([first.standard, job.standard]);
        Ok(Readiness::Ready(Program { other_standard, ..job.program(runner, staging, entry)? }))
    };
    for job in jobs {
        for staging in stagings {
            if let Some(Ok(entry)) = job.slot(staging)?.find().map(outcome) {
                Invocation { job, staging, folder: &entry.folder, rights: &job.rights }
                    .warm_up(runner);
                return ready(job, runner, staging, entry);
            }
        }
    }
    let (mut reported, mut failure) = (&stagings[0], Failure::default());
    for staging in stagings {
        if staging.mends.is_some_and(|mends| !mends(&failure.messages)) {
            continue;
        }
        match first.attempt(runner, staging)? {
            Ok(entry) => return ready(first, runner, staging, entry),
            Err(_) if staging.mends.is_some() => {}
            Err(latest) => (reported, failure) = (staging, latest),
        }
    }
    if first.commands.messages().may_depend_on_standard(&failure.messages, &failure.inputs) {
        for job in &jobs[1..] {
            match job.attempt(runner, reported) {
                Ok(Ok(entry)) => return ready(job, runner, reported, entry),
                Ok(Err(other)) if other.errors() < failure.errors() => failure = other,
                // An older compiler may not know this standard.
                _ => runner.cancel_token().check()?,
            }
        }
    }
    Ok(first.explain(reported, failure))
}

/// The ways to build a file, to be tried in order; or a compile error that needs no compiler.
fn stagings(request: &BuildRequest, source: Option<&Source>) -> Result<Vec<Staging>, String> {
    let Some(source) = source else { return Ok(vec![Staging::default()]) };
    let Some(interface) = request.interface.filter(|_| request.choice.style == Style::Function)
    else {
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

#[derive(Default)]
struct Failure {
    messages: String,
    /// The folder that the compiler worked in.
    folder: PathBuf,
    /// The files that it read, if it listed them.
    inputs: Vec<PathBuf>,
    missing_package: Option<String>,
}

impl Failure {
    fn errors(&self) -> usize {
        self.messages
            .lines()
            .filter(|line| line.contains("error:") || line.contains("error["))
            .count()
    }
}

impl Job<'_> {
    /// Compiles the staging, unless the cache has the result.
    fn attempt(&self, runner: &mut Runner, staging: &Staging) -> Result<Result<Entry, Failure>> {
        let slot = self.slot(staging)?;
        slot.find().map(outcome).map_or_else(|| self.compile(runner, staging, &slot), Ok)
    }

    fn explain(
        &self,
        staging: &Staging,
        Failure { messages: said, folder, missing_package, .. }: Failure,
    ) -> Readiness {
        let by_messages = || self.commands.messages().missing_package(&said, self.request.site);
        if let Some(advice) = missing_package.or_else(by_messages) {
            return Readiness::MissingPackage(advice);
        }
        let (said, note) =
            said.split_at(said.rfind(diagnostics::SANDBOX_NOTE).unwrap_or(said.len()));
        let error = diagnostics::first_error(
            &self.commands.messages().tidy(said),
            self.request,
            staging,
            &folder,
        );
        Readiness::DidNotBuild(format!("{error}\n{note}").trim_end().to_owned())
    }

    /// The builds that had this compiler, these words and these files.
    fn slot(&self, staging: &Staging) -> Result<Slot> {
        let (request, is_confined) = (self.request, self.rights.is_confined());
        let source = staging.built.as_ref().map_or(request.source, Path::new);
        let has_crates = request.site.is_none_or(|site| site.has_crates);
        Slot::new(&(
            self.command.words(request, staging, source, Path::new("")),
            self.command.compiler.as_ref().map(|tool| &tool.identity),
            (&self.builder.root, request.source, has_crates, request.debug, is_confined),
            (&self.file.bytes, &staging.header, &staging.files, request.for_debugger),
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
            if listed.is_empty() || !compiled.is_settled(self.command.family()) {
                return Ok(Err(Failure {
                    messages: compiled.messages,
                    folder: folder.to_owned(),
                    inputs: listed,
                    missing_package: compiled.missing_package,
                }));
            }
            write(&folder.join(ERRORS), compiled.messages.as_bytes())?;
        } else if self.request.debug {
            write(&folder.join(WARNINGS), compiled.messages.as_bytes())?;
        }
        if !self.commands.tools().grows_own_stack {
            reserve_stack(&binary(folder)).context("cannot write to the build cache")?;
        }
        let source = self.request.source;
        let mut inputs = [compiled.inputs, staging.inputs.clone()].concat();
        if self.commands.tools().reads_neighbours {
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
        let class = staging.class(self.request.source);
        let word = |word: &String| Word::new(word, &source, folder, &class);
        let run = &with_defines(&self.commands.run, self.request.defines);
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
        let sanitized = (self.request.sanitize || self.request.checks_addresses)
            && !self.commands.tools().sanitizer_flags.is_empty();
        let mut environment = self.environment(folder);
        environment.extend(super::preload::environment(language));
        environment.extend(sanitized.then(|| sanitizer::OPTIONS.into()));
        let said = fs::read_to_string(folder.join(WARNINGS)).unwrap_or_default();
        let path = self.request.source;
        let arguments = self.file.arguments(path, staging, folder);
        // An interpreter reads the script and its imports again for each case.
        let snapshot = if run.iter().any(|word| word == "{source}") {
            let is_named = staging.run.is_none() || arguments.iter().any(|word| word == path);
            Snapshot::take(path, is_named.then(|| path.into()), Some(&self.file.bytes))
        } else {
            Snapshot::default()
        };
        let function = self.source.filter(|_| self.request.choice.style == Style::Function);
        let names = function.is_none().then(|| file_names(&self.file.text, language));
        let debug_build = self.request.for_debugger.then(|| {
            let called = function.zip(self.request.interface);
            let called =
                called.and_then(|(source, interface)| Function::find(source, interface).ok());
            Arc::new(DebugBuild {
                commands: self.commands.clone(),
                root: self.builder.root.clone(),
                source: path.to_owned(),
                lines: self
                    .source
                    .map(|source| first_lines(source, called.as_ref()))
                    .unwrap_or_default(),
                script: source.clone(),
                binary: binary(folder),
                folder: folder.clone(),
                class: class.clone(),
            })
        });
        Ok(Program {
            debug_build,
            snapshot: snapshot.into(),
            is_debug: self.request.debug,
            opened_files: OpenedFiles::new(names.unwrap_or_default(), self.request.debug),
            unimported: function
                .map(|each| each.declarations().unimported.clone())
                .unwrap_or_default(),
            own_node_class: function.and_then(Source::own_node_class),
            choice: self.request.choice,
            sanitized,
            warnings: diagnostics::warnings(
                &self.commands.messages().tidy(&said),
                self.request,
                staging,
                folder,
            ),
            out_of_memory: self.commands.tools().out_of_memory,
            templates: run[1..].iter().map(word).collect(),
            arguments,
            environment,
            access: super::access::for_program(self.request, folder, run.len() > 1),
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
        Ok(messages) => Err(Failure {
            messages,
            folder: entry.folder,
            inputs: entry.inputs,
            missing_package: None,
        }),
        Err(_) => Ok(entry),
    }
}
