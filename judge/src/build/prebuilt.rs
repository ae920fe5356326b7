//! Makes what a language builds only once, and hands it to each build.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Result};

use super::command::BuildCommand;
use super::invocation::Invocation;
use super::job::write;
use super::{Author, BuildRequest};
use crate::cache::Shared;
use crate::files::{self, shown};
use crate::language::toolchain::Tool;
use crate::language::{blame, Archive, Invoker, Prebuilt, Staging};
use crate::process::{Rights, Runner};

const ARCHIVE: &str = "compiler.archive";

impl Invocation<'_> {
    /// Flags that make the compiler start sooner. A build can do without them.
    pub(super) fn archive_flags(&self, runner: &mut Runner) -> Vec<OsString> {
        let flag = |prebuilt: &Prebuilt| {
            let archive = archive_for(prebuilt, self.job.command.compiler.as_ref())?;
            let folder = self.find_or_make(runner, &Prebuilt { taken: None, ..*prebuilt }).ok()?;
            folder.join(ARCHIVE).is_file().then(|| with_path(archive.loading, &folder))
        };
        self.staging.prebuilt.iter().filter_map(flag).collect()
    }

    /// Links the prebuilt files into the build's folder. The compiler must be done with it, or a
    /// class of the same name would be written through the link into every other build.
    pub(super) fn take_prebuilt(&self, runner: &mut Runner) -> Result<()> {
        for prebuilt in &self.staging.prebuilt {
            if let Some(start) = prebuilt.taken {
                let folder = self.find_or_make(runner, prebuilt)?;
                link(&folder, start, self.folder).context("cannot write to the build cache")?;
            }
        }
        Ok(())
    }

    pub(super) fn find_or_make(&self, runner: &mut Runner, prebuilt: &Prebuilt) -> Result<PathBuf> {
        let builder = self.job.builder;
        let first = Path::new(prebuilt.files[0].0);
        let commands = builder.languages.of(first).filter(|commands| !commands.build.is_empty());
        let commands = commands.with_context(|| format!("nothing builds {}", first.display()))?;
        // These commands may be another language's, with rights of their own.
        let request = BuildRequest { author: Author::User, ..BuildRequest::helper(first) };
        let rights = match self.rights {
            Rights::User => &builder.rights(&request, Some(commands))?,
            confined => confined,
        };
        let compiler =
            builder.toolchains.find(runner, &commands.build[0], &builder.root, commands, rights)?;
        let command = BuildCommand::new(commands, Some(compiler.clone()), &request)?;
        // What a confined compiler made is never used by an unconfined one.
        let maker = rights.is_confined().then_some(&commands.untrusted_file);
        let shared = Shared::new(&(
            &compiler.identity,
            &command.templates,
            prebuilt.files,
            prebuilt.flags,
            maker,
        ))?;
        anyhow::ensure!(prebuilt.taken.is_some() || !shared.failed_lately(), "it failed lately");

        let others = prebuilt.files[1..].iter().map(|(name, _)| (*name).to_owned());
        let staging = Staging { also_built: others.collect(), ..Staging::default() };
        let mut said = String::new();
        let entry = shared.find_or_make(|folder| {
            for (name, text) in prebuilt.files {
                write(&folder.join(name), text.as_bytes())?;
            }
            let mut words = command.words(&request, &staging, &folder.join(first), folder);
            words.extend(prebuilt.flags.iter().map(Into::into));
            let saving = archive_for(prebuilt, Some(&compiler));
            // An old or trimmed compiler may be unable to save an archive.
            let attempts = saving.map(|archive| vec![with_path(archive.saving, folder)]);
            for flags in attempts.into_iter().chain([Vec::new()]) {
                let _ = fs::remove_file(folder.join(ARCHIVE));
                let compiled = Invocation { folder, rights, ..*self }
                    .execute(runner, [words.clone(), flags].concat())?;
                if !compiled.failed() {
                    prebuilt
                        .files
                        .iter()
                        .try_for_each(|(name, _)| fs::remove_file(folder.join(name)))?;
                    return Ok(Some(Vec::new()));
                }
                said = format!("{}\n{}", compiled.ending, compiled.messages);
            }
            Ok(None)
        })?;
        entry.map(|entry| entry.folder).ok_or_else(|| {
            anyhow!(
                "cannot build {}, through no fault of its own: on the judge's own {}, `{}` {}",
                shown(self.job.request.source),
                first.display(),
                compiler.path.display(),
                blame::clip(&Vec::from_iter(said.lines()))
            )
        })
    }
}

fn archive_for(prebuilt: &Prebuilt, compiler: Option<&Tool>) -> Option<Archive> {
    prebuilt
        .archive
        .filter(|archive| compiler.is_some_and(|tool| tool.path.ends_with(archive.tool)))
}

fn with_path(flag: &str, folder: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), folder.join(ARCHIVE).as_os_str()])
}

/// A link takes no room, and outlives the removal of the shared file.
fn link(from: &Path, start: &str, to: &Path) -> Result<()> {
    for path in files::entries(from)? {
        let name = path.file_name().unwrap_or_default();
        if name.to_string_lossy().starts_with(start) && fs::hard_link(&path, to.join(name)).is_err()
        {
            fs::copy(&path, to.join(name))?;
        }
    }
    Ok(())
}
