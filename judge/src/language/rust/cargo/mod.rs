//! Builds the source files that are Cargo's binary targets.

mod packages;
mod record;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use serde::Deserialize;

pub use self::packages::Packages;
use self::packages::{Binary, Target};
use self::record::Record;
use crate::files::{self, shown};
use crate::language::{blame, Executable, ProjectBuild, ProjectFile};
use crate::process::{find_program, reserve_stack, Access, Launch, Outcome, Rights, Runner};

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

pub fn cargo(folder: &Path, rights: &Rights) -> Result<Launch> {
    let cargo = std::env::var_os("CARGO")
        .and_then(|path| find_program(&path))
        .or_else(|| find_program("cargo".as_ref()));
    let cargo =
        cargo.context("`cargo` is not installed or not on PATH, and this solution needs it")?;
    Ok(Launch {
        directory: Some(folder.into()),
        access: access(folder),
        ..Launch::for_build(vec![cargo.into(), "--color=never".into()], rights.clone())
    })
}

/// What Cargo needs in the sandbox. It reads the settings of every folder above `folder`.
fn access(folder: &Path) -> Access {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let mut read = Vec::from(
        ["registry", "git", "config", "config.toml", ".package-cache"].map(|name| home.join(name)),
    );
    let settings = [".cargo/config", ".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"];
    read.extend(folder.ancestors().flat_map(|above| settings.map(|name| above.join(name))));
    let workspace = folder.ancestors().filter(|above| above.join("Cargo.toml").is_file()).last();
    Access {
        read: read.into_iter().map(Into::into).collect(),
        code: Vec::from_iter(workspace.map(Into::into)),
        write: Vec::new(),
    }
}

pub fn cargo_failed(folder: &Path, outcome: &Outcome) -> anyhow::Error {
    let said = outcome.stderr.text();
    let lines: Vec<&str> = said.lines().skip_while(|line| line.starts_with(' ')).collect();
    let refusal = outcome.refusal.as_ref().map(|why| format!("\n{why}")).unwrap_or_default();
    anyhow!("cargo failed in {}:\n{}{refusal}", shown(folder), blame::clip(&lines))
}

/// Builds the files that are binary targets, with one call for each package.
pub fn build(runner: &mut Runner, files: &[ProjectFile]) -> Vec<Option<Result<ProjectBuild>>> {
    let (mut packages, mut batches) = (Packages::default(), Vec::<Batch>::new());
    let mut results: Vec<_> = files.iter().map(|_| None).collect();
    for (index, file) in files.iter().enumerate() {
        match packages.binary(runner, file.source, &file.rights) {
            Ok(Some(binary)) if !needs_driver(file, &binary) => {
                match batches.iter_mut().find(|batch| batch.takes(file, &binary)) {
                    Some(batch) => {
                        batch.binaries.push(binary);
                        batch.indices.push(index);
                    }
                    None => batches.push(Batch {
                        first: file,
                        binaries: vec![binary],
                        indices: vec![index],
                    }),
                }
            }
            Ok(_) => {}
            Err(error) => results[index] = Some(Err(error)),
        }
    }
    for batch in batches {
        let built = batch.build(runner);
        for (position, index) in batch.indices.into_iter().enumerate() {
            let own = built.as_ref().map(|built| built[position].clone());
            results[index] = Some(own.map_err(|error| anyhow!("{error:#}")));
        }
    }
    results
}

/// Whether the file is site code that only happens to be a Cargo target.
fn needs_driver(file: &ProjectFile, binary: &Binary) -> bool {
    let uses_library = || {
        let text = files::read_text(file.source).unwrap_or_default();
        binary.library.as_ref().is_some_and(|(name, _)| text.contains(&format!("{name}::")))
    };
    file.defines_function && !uses_library()
}

/// Binaries of one package, which all have the options of the first.
struct Batch<'a> {
    first: &'a ProjectFile<'a>,
    binaries: Vec<Binary>,
    /// The position of each binary's file among all files.
    indices: Vec<usize>,
}

impl Batch<'_> {
    fn takes(&self, file: &ProjectFile, binary: &Binary) -> bool {
        let options =
            |file: &ProjectFile| (file.rights.is_confined(), file.sanitize, file.for_debugger);
        let own = &self.binaries[0];
        (&own.package, &own.folder) == (&binary.package, &binary.folder)
            && options(self.first) == options(file)
    }

    fn build(&self, runner: &mut Runner) -> Result<Vec<ProjectBuild>> {
        let mut built = self.compile(runner)?;
        let is_stale = |program: &Executable| {
            Record::of(program).is_some_and(|record| record.was_overlooked())
                || fs::metadata(&program.path).is_ok_and(|file| file.len() == 0)
        };
        if built.iter().flatten().any(is_stale) {
            runner.run(self.command("clean")?, None)?;
            built = self.compile(runner)?;
        }
        for Executable { path, .. } in built.iter().flatten() {
            reserve_stack(path).with_context(|| format!("cannot write {}", shown(path)))?;
        }
        built.iter().flatten().for_each(Record::save);
        Ok(built)
    }

    fn command(&self, verb: &str) -> Result<Launch> {
        let first = &self.binaries[0];
        let mut launch = cargo(&first.folder, &self.first.rights)?.with_arguments([
            verb,
            "--release",
            "--package",
            &first.package,
        ]);
        if self.first.sanitize {
            let checks = ["OVERFLOW_CHECKS", "DEBUG_ASSERTIONS"];
            launch
                .environment
                .extend(checks.map(|check| format!("CARGO_PROFILE_RELEASE_{check}=true").into()));
        }
        if self.first.for_debugger {
            let settings = ["DEBUG=true", "OPT_LEVEL=0", "STRIP=none", "LTO=off"];
            launch
                .environment
                .extend(settings.map(|each| format!("CARGO_PROFILE_RELEASE_{each}").into()));
        }
        // A confined build must not write where an unconfined one would look, or where the
        // package's own settings point.
        let mut target = match self.first.rights {
            Rights::User => first.target_directory.clone(),
            Rights::Confined(_) => crate::cache::private_to(&("cargo", &first.folder))?,
        };
        target.extend(self.first.sanitize.then_some("sanitize"));
        target.extend(self.first.for_debugger.then_some("debugger"));
        if target != first.target_directory {
            fs::create_dir_all(&target)
                .with_context(|| format!("cannot create {}", shown(&target)))?;
            launch.words.extend(["--target-dir".into(), target.clone().into()]);
            launch.access.write.push(target.into());
        }
        Ok(launch)
    }

    fn compile(&self, runner: &mut Runner) -> Result<Vec<ProjectBuild>> {
        let launch = self
            .command("build")?
            .with_arguments(["--keep-going", "--message-format=json"])
            .with_arguments(
                self.binaries.iter().map(|binary| format!("--bin={}", binary.target.name)),
            );
        let outcome = runner.run(launch, None)?;
        let lines = BufReader::new(outcome.output.open()?).lines().map_while(Result::ok);
        let messages: Vec<Message> =
            lines.filter_map(|line| serde_json::from_str(&line).ok()).collect();
        let result = |binary: &Binary| {
            let is_own = |message: &Message| message.target.src_path == binary.target.src_path;
            if let Some(executable) = messages
                .iter()
                .filter(|message| is_own(message))
                .find_map(|message| message.executable.clone())
            {
                let sources = binary.sources(&executable);
                return Ok(Ok(Executable { path: executable, sources }));
            }
            let concerns_it =
                messages.iter().filter(|message| is_own(message) || message.target.kind != ["bin"]);
            let mut errors = concerns_it
                .filter_map(|message| message.message.as_ref())
                .filter(|said| said.level == "error");
            let error = errors
                .find_map(|error| error.rendered.as_ref())
                .ok_or_else(|| cargo_failed(&binary.folder, &outcome))?;
            if blame::is_toolchains_fault(outcome.ending, error, "", false) {
                bail!("cargo failed in {}:\n{error}", shown(&binary.folder));
            }
            Ok(Err(blame::clip(&error.lines().collect::<Vec<_>>())))
        };
        self.binaries.iter().map(result).collect()
    }
}
