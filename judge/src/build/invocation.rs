//! Runs the compiler on one staged file: the quick way first, and the plain way if that fails.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{bail, Result};

use super::cache::{self, Entry};
use super::job::{write, Job};
use super::{access, diagnostics, MissingPackage, Style};
use crate::files::shown;
use crate::language::header::{self, Header, Opening};
use crate::language::toolchain::Family;
use crate::language::{blame, Crates, Staging};
use crate::process::{Channel, Ending, Launch, Rights, Runner};

/// The copy of a file that lacks its precompiled opening.
const REST: &str = "judge-rest.cpp";

/// A header takes as long as three builds, so it is not made for an opening that is rare.
const MISSES_WORTH_A_HEADER: usize = 3;

pub struct Compiled {
    pub ending: Ending,
    pub messages: String,
    /// What a precompiled header was made from, which the compiler does not list again.
    pub inputs: Vec<PathBuf>,
}

impl Compiled {
    pub fn failed(&self) -> bool {
        self.ending != Ending::SUCCESS
    }

    pub fn failed_to_link(&self) -> bool {
        let signs = ["ld returned", "linker command failed", "collect2:", "-fuse-ld"];
        self.failed() && signs.iter().any(|sign| self.messages.contains(sign))
    }
}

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
            return Ok(Compiled { ending: Ending::SUCCESS, messages: "".into(), inputs: vec![] });
        }
        words.extend(self.archive_flags(runner));
        let mut compiled = match self.with_precompiled_header(runner)? {
            Some(compiled) => compiled,
            None => self.with_crates(runner, &mut words)?,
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
        if compiled.failed() && blame::is_toolchains_fault(ending, said, text, language.is_some()) {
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

    fn source(&self) -> PathBuf {
        let staged = self.staging.built.as_ref().map(|name| self.folder.join(name));
        staged.unwrap_or_else(|| self.job.request.source.to_owned())
    }

    fn words(&self, source: &Path) -> Vec<OsString> {
        self.job.command.words(self.job.request, self.staging, source, self.folder)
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

    /// `None` if there is no such header yet, or the compiler will not take it.
    fn with_precompiled_header(&self, runner: &mut Runner) -> Result<Option<Compiled>> {
        let Job { builder, commands, command, .. } = self.job;
        let applies = commands.tools().precompiles_includes
            && !self.job.is_retry
            && command.family() == Some(Family::Gcc)
            && self.staging.also_built.is_empty();
        let Some(compiler) = command.compiler.as_ref().filter(|_| applies) else { return Ok(None) };
        let source = self.source();
        let bytes = match &self.staging.built {
            Some(_) => fs::read(&source)?,
            None => self.job.file.bytes.clone(),
        };
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        // After the whole library, a file's own includes would only make headers differ.
        let has_library = self.staging.header.contains("<bits/stdc++.h>");
        let opening = if has_library { Opening::default() } else { Opening::of(bytes) };
        let flags = [&command.templates[1..], &command.folder_flags].concat();
        let header = Header::new(&self.staging.header, &opening, compiler, &flags, &builder.root);
        let Some(header) = header else { return Ok(None) };
        let Some(entry) = header.find().or_else(|| self.provide(&header, &source)) else {
            return Ok(None);
        };
        let rest = self.folder.join(REST);
        write(&rest, &opening.rest(bytes, &source))?;
        let mut words = self.words(&rest);
        words.extend(["-include".into(), entry.folder.join(header::FILE).into()]);
        let mut compiled = self.link_quickly(runner, words)?;
        let is_gone = || !entry.folder.exists();
        if compiled.failed() && (is_gone() || header.is_refused(&compiled.messages)) {
            return Ok(None);
        }
        compiled.messages = compiled
            .messages
            .replace(&*entry.folder.join("").to_string_lossy(), "")
            .replace(REST, &source.file_name().unwrap_or_default().to_string_lossy());
        compiled.inputs = entry.inputs;
        Ok(Some(compiled))
    }

    /// Has a missing header made: now if many builds need it, and otherwise for a later run.
    fn provide(&self, header: &Header, source: &Path) -> Option<Entry> {
        let builder = self.job.builder;
        let access = || access::for_compiler(self.job, &self.words(source), self.folder);
        if let Some(misses) = builder.header_misses.get() {
            let mut misses = misses.lock().ok()?;
            let count = misses.entry(cache::name_for(header)).or_default();
            *count += 1;
            let is_worth_it = *count == MISSES_WORTH_A_HEADER;
            drop(misses);
            return is_worth_it.then(|| header.make(self.rights, &access()))?;
        }
        // An audit of fifty programs should not start fifty headers.
        if !builder.has_ordered_header.swap(true, Relaxed) {
            header.order(self.rights, &access());
        }
        None
    }

    /// Adds to `words` the crates that the file turns out to need.
    fn with_crates(&self, runner: &mut Runner, words: &mut Vec<OsString>) -> Result<Compiled> {
        let Job { builder, command, source, choice, .. } = self.job;
        let applies = command.family() == Some(Family::Rustc)
            && choice.style == Style::Stdin
            && self.job.has_crates();
        let crates = (source.zip(command.compiler.as_ref()).filter(|_| applies))
            .and_then(|(source, compiler)| Crates::used_by(&source.code, compiler));
        let built = crates.as_ref().and_then(Crates::find);
        words.extend(built.iter().flatten().cloned());
        let compiled = self.link_quickly(runner, words.clone())?;
        match crates {
            Some(crates)
                if built.is_none()
                    && compiled.failed()
                    && crates.are_missed(&compiled.messages) =>
            {
                // The crates are the judge's own choice, and Cargo must download them. But the
                // workspace of a confined program may hold a stranger's settings for Cargo.
                let is_own_compiler = !self.job.commands.build[0].contains('/')
                    || self.job.commands.untrusted_file.is_none();
                let flags = match self.rights.is_confined() && is_own_compiler {
                    true => crates.build(
                        runner,
                        &crate::cache::folder("shared")?,
                        &builder.own_rights()?,
                    ),
                    false => crates.build(runner, &builder.root, self.rights),
                };
                words.extend(flags.map_err(|error| MissingPackage(format!("{error:#}")))?);
                self.execute(runner, words.clone())
            }
            _ => Ok(compiled),
        }
    }

    /// The default linker has the last word on a program that the quick one cannot link, unless
    /// a definition is missing.
    fn link_quickly(&self, runner: &mut Runner, words: Vec<OsString>) -> Result<Compiled> {
        if let Some(flag) = self.job.command.quick_linker() {
            let compiled = self.execute(runner, [&words[..], &[flag.into()]].concat())?;
            if !compiled.failed_to_link() || compiled.messages.contains("undefined reference") {
                return Ok(compiled);
            }
        }
        self.execute(runner, words)
    }

    pub(super) fn execute(&self, runner: &mut Runner, words: Vec<OsString>) -> Result<Compiled> {
        let mut temporary = OsString::from("TMPDIR=");
        temporary.push(runner.scratch()?.path());
        let english = ["LANGUAGE=en".into(), temporary];
        let mut launch = Launch {
            environment: [self.job.environment(self.folder), english.into()].concat(),
            directory: Some(self.job.builder.root.clone().into()),
            // Both streams, whole: the first error may be on either, and far from the end.
            output: Channel::StdoutAndStderr,
            access: access::for_compiler(self.job, &words, self.folder),
            ..Launch::for_build(words, self.rights.clone())
        };
        if let Some(variable) = self.job.commands.tools().cache_variable {
            // The user's own cache is likely to be warm, but untrusted commands could poison it.
            let untrusted =
                self.job.commands.untrusted_file.as_ref().filter(|_| self.rights.is_confined());
            let own = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_dir());
            let folder = match untrusted {
                Some(file) => crate::cache::private_to(&(variable, file))?,
                None => own.map_or_else(|| crate::cache::folder(&self.job.commands.name), Ok)?,
            };
            launch
                .environment
                .push([variable.as_ref(), "=".as_ref(), folder.as_os_str()].into_iter().collect());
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
        Ok(Compiled { ending: outcome.ending, messages, inputs: Vec::new() })
    }
}
