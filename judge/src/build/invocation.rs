//! Runs the compiler on one staged file. The file's language may run it in a quicker way.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, Result};

use super::job::{write, Job};
use super::warm_compiler::Compiler;
use super::{access, diagnostics, Style};
use crate::cache;
use crate::files::shown;
use crate::language::{blame, header, Compilation, Compiled, Invoker, Staging};
use crate::process::{Access, Channel, Ending, Launch, Rights, Runner};

pub struct Invocation<'a> {
    pub job: &'a Job<'a>,
    pub staging: &'a Staging,
    pub folder: &'a Path,
    pub rights: &'a Rights,
}

impl Invocation<'_> {
    /// Fails if the compiler did, for a reason that is not the source.
    pub fn run(&self, runner: &mut Runner) -> Result<Compiled> {
        let mut words = self.plain_words()?;
        if words.is_empty() {
            return Ok(Compiled::new(Ending::SUCCESS, String::new()));
        }
        words.extend(self.archive_flags(runner));
        let warm = self.warm_compiler(runner, &words);
        let warm =
            warm.and_then(|(compiler, words)| compiler.compile(words, runner.cancel_token()));
        let mut compiled = match warm {
            Some(compiled) => compiled,
            None => self.compile(runner, &mut words)?,
        };
        let language = self.job.commands.language;
        let flags =
            self.job.commands.messages().missing_flags(&compiled.messages, self.job.request.site);
        if compiled.failed() && !flags.is_empty() {
            words.extend(flags.iter().map(Into::into));
            compiled = self.execute(runner, words.clone())?;
        }
        let (ending, said) = (compiled.ending, &compiled.messages);
        let text = &self.job.file.text;
        let is_unexplained = compiled.failed() && compiled.missing_package.is_none();
        if is_unexplained && blame::is_toolchains_fault(ending, said, text, language.is_some()) {
            bail!(
                "cannot build {}, through no fault of its own: `{}` {ending}\n{}",
                shown(self.job.request.source),
                Path::new(&words[0]).display(),
                blame::clip(&said.lines().collect::<Vec<_>>())
            );
        }
        if !compiled.failed() {
            self.take_prebuilt(runner)?;
        }
        Ok(compiled)
    }

    /// Starts the warm compiler, if there is to be one, so that it is ready for the next edit.
    pub fn warm_up(&self, runner: &mut Runner) {
        if self.job.builder.compilers.is_some() {
            let words = [self.words(&self.source()), self.archive_flags(runner)].concat();
            self.warm_compiler(runner, &words);
        }
    }

    /// The warm compiler that can stand in for this command, and its arguments. A confined build
    /// gets none, because a process's sandbox cannot change from one build to the next.
    fn warm_compiler(
        &self,
        runner: &mut Runner,
        words: &[OsString],
    ) -> Option<(Arc<Compiler>, Vec<String>)> {
        let Job { builder, commands, command, .. } = self.job;
        let compilers = builder.compilers.as_ref().filter(|_| !self.rights.is_confined())?;
        let (server, tool) = (commands.tools().compiler_server?, command.compiler.as_ref()?);
        let folder = self.find_or_make(runner, &server.program).ok()?;
        let (words, arguments) = (server.split)(words, &folder)?;
        let launch = self.launch(words);
        let key =
            cache::name_for(&(&tool.identity, &launch.words, &launch.environment, &builder.root));
        Some((compilers.find_or_start(key, launch, server)?, arguments))
    }

    fn launch(&self, words: Vec<OsString>) -> Launch {
        Launch {
            environment: [self.job.environment(self.folder), vec!["LANGUAGE=en".into()]].concat(),
            directory: Some(self.job.builder.root.clone().into()),
            access: self.access(&words),
            ..Launch::for_build(words, self.rights.clone())
        }
    }

    fn source(&self) -> PathBuf {
        let staged = self.staging.built.as_ref().map(|name| self.folder.join(name));
        staged.unwrap_or_else(|| self.job.request.source.to_owned())
    }

    fn plain_words(&self) -> Result<Vec<OsString>> {
        let mut words = self.words(&self.source());
        if !self.staging.header.is_empty() && !words.is_empty() {
            let path = self.folder.join(header::FILE);
            write(&path, self.staging.header.as_bytes())?;
            words.extend(["-include".into(), path.into()]);
        }
        Ok(words)
    }

    fn compile(&self, runner: &mut Runner, words: &mut Vec<OsString>) -> Result<Compiled> {
        let Job { builder, commands, command, request, .. } = self.job;
        let Some(compiler) = &command.compiler else { return self.execute(runner, words.clone()) };
        let compilation = Compilation {
            source: self.job.source,
            bytes: &self.job.file.bytes,
            staging: self.staging,
            file: &self.source(),
            folder: self.folder,
            compiler,
            flags: &[&command.templates[1..], &command.folder_flags].concat(),
            is_function: request.choice.style == Style::Function,
            is_retry: self.job.is_retry,
            site: request.site,
            root: &builder.root,
            rights: self.rights,
            headers: &builder.headers,
            builder: self,
        };
        (commands.tools().compile)(&compilation, runner, words)
    }
}

impl Invoker for Invocation<'_> {
    fn words(&self, file: &Path) -> Vec<OsString> {
        self.job.command.words(self.job.request, self.staging, file, self.folder)
    }

    fn access(&self, words: &[OsString]) -> Access {
        access::for_compiler(self.job, words, self.folder)
    }

    /// A library must be downloaded, which the sandbox forbids. So that is done with the user's
    /// rights, and away from the workspace, which may hold a stranger's settings.
    fn place_for_libraries(&self) -> Result<(PathBuf, Rights)> {
        let Job { builder, commands, .. } = self.job;
        let is_own_compiler = !commands.build[0].contains('/') || commands.untrusted_file.is_none();
        Ok(match self.rights.is_confined() && is_own_compiler {
            true => (cache::folder("shared")?, builder.own_rights()?),
            false => (builder.root.clone(), self.rights.clone()),
        })
    }

    fn execute(&self, runner: &mut Runner, words: Vec<OsString>) -> Result<Compiled> {
        // Both streams, whole: the first error may be on either, and far from the end.
        let mut launch = Launch { output: Channel::StdoutAndStderr, ..self.launch(words) };
        launch.set_variable("TMPDIR", runner.scratch()?.path());
        if let Some(variable) = self.job.commands.tools().cache_variable {
            // The user's own cache is likely to be warm, but untrusted commands could poison it.
            let untrusted =
                self.job.commands.untrusted_file.as_ref().filter(|_| self.rights.is_confined());
            let own = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_dir());
            let folder = match untrusted {
                Some(file) => cache::private_to(&(variable, file))?,
                None => own.map_or_else(|| cache::folder(&self.job.commands.name), Ok)?,
            };
            launch.set_variable(variable, &folder);
            launch.access.write.push(folder.into());
        }
        let outcome = runner.run(launch, None)?;
        let mut messages = diagnostics::read(&outcome.output)?;
        if let Ending::Exceeded(_) = outcome.ending {
            let file = shown(self.job.request.source);
            messages += &format!("\nerror: the compiler {} on {file}", outcome.ending);
        }
        let refusal =
            self.rights.explain(messages.as_bytes()).filter(|_| outcome.ending != Ending::SUCCESS);
        messages.extend(refusal.map(|why| format!("\n{}{why}", diagnostics::SANDBOX_NOTE)));
        Ok(Compiled::new(outcome.ending, messages))
    }
}
