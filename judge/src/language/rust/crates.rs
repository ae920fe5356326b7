//! Has Cargo build the crates that a site offers, for a Rust file that is in no package.
//!
//! The crates are built once, in the shared cache. The file itself is still built by `rustc`,
//! with the user's flags, which is quicker than asking Cargo after every edit.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::cargo::{cargo, cargo_failed};
use crate::cache::Shared;
use crate::language::toolchain::{Family, Tool};
use crate::language::{Code, Compilation, Compiled};
use crate::model::Site;
use crate::process::{Ending, Rights, Runner};

const OFFERED: &str = include_str!("crates.toml");
const PACKAGE: &str = "[package]\nname = \"crates\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
    [lib]\npath = \"lib.rs\"\n[workspace]\n[dependencies]\n";

/// What Cargo said that it built, in a folder of the cache.
const MESSAGES: &str = "messages.json";

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
    profile: Profile,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

#[derive(Hash)]
struct Crate {
    /// As code names it.
    name: String,
    version: &'static str,
    line: &'static str,
}

/// Adds to `words` the crates that a stdin program turns out to need.
pub fn compile(
    compilation: &Compilation,
    runner: &mut Runner,
    words: &mut Vec<OsString>,
) -> Result<Compiled> {
    let Compilation { source, compiler, builder, .. } = *compilation;
    let applies = compiler.family == Some(Family::Rustc)
        && !compilation.is_function
        && compilation.site.is_none_or(|site| site.has_crates);
    let crates =
        source.filter(|_| applies).and_then(|source| Crates::used_by(&source.code, compiler));
    let built = crates.as_ref().and_then(Crates::find);
    words.extend(built.iter().flatten().cloned());
    let compiled = builder.execute(runner, words.clone())?;
    let are_needed = |crates: &Crates| {
        built.is_none() && compiled.failed() && crates.are_missed(&compiled.messages)
    };
    let Some(crates) = crates.filter(are_needed) else {
        let is_alone = compilation.is_function || compiler.family != Some(Family::Rustc);
        let missing_package = is_alone.then(|| advice_for_function(&compiled.messages)).flatten();
        return Ok(Compiled { missing_package, ..compiled });
    };
    let (root, rights) = builder.place_for_libraries()?;
    match crates.build(runner, &root, &rights) {
        Ok(flags) => words.extend(flags),
        Err(error) => {
            return Ok(Compiled { missing_package: Some(format!("{error:#}")), ..compiled })
        }
    }
    builder.execute(runner, words.clone())
}

/// What to say if these messages show that a function uses a crate of its site.
fn advice_for_function(messages: &str) -> Option<String> {
    let is_error = |line: &&str| line.starts_with("error[E043") || line.starts_with("error[E0463");
    messages.lines().filter(is_error).find_map(|line| {
        let name = line.split('`').nth(1)?.split("::").next()?;
        let site = Site::with_function_library("rust", name)?.name;
        Some(format!(
            "the solution needs the crate `{name}`, which {site} has; a function is built here \
             with the standard library alone"
        ))
    })
}

/// The offered crates that a file seems to use.
struct Crates<'a> {
    used: Vec<Crate>,
    compiler: &'a Tool,
}

impl<'a> Crates<'a> {
    fn used_by(code: &Code, compiler: &'a Tool) -> Option<Self> {
        let offered = OFFERED.lines().filter_map(|line| {
            let (package, version) = line.split_once(" = ")?;
            let name = package.trim_end_matches("-rs").replace('-', "_");
            Some(Crate {
                name,
                version: version.split(['=', '"']).find(|part| part.contains('.'))?,
                line,
            })
        });
        let is_used = |offered: &Crate| {
            let is_root = |index: usize| match code.before(index) {
                "use" | "crate" => true,
                ":" if index >= 2 && code.text(index - 2) == ":" => false,
                _ => code.is_at(index + 1, &[":", ":"]),
            };
            code.all().any(|index| code.text(index) == offered.name && is_root(index))
                && !code.has(&["mod", &offered.name])
        };
        let used: Vec<Crate> = offered.filter(is_used).collect();
        (!used.is_empty()).then_some(Self { used, compiler })
    }

    /// The flags that give them to `rustc`, if they have been built.
    fn find(&self) -> Option<Vec<OsString>> {
        self.flags(&self.shared().ok()?.find()?.folder).ok()
    }

    /// Whether `rustc` failed for want of one. A name alone may be a module of the library.
    fn are_missed(&self, messages: &str) -> bool {
        let is_missed = |used: &Crate| {
            ["crate", "for", "import"]
                .iter()
                .any(|word| messages.contains(&format!("{word} `{}`", used.name)))
                || messages.contains(&format!("module `{}`", used.name))
        };
        self.used.iter().any(is_missed)
    }

    /// Cargo runs in `root`, so that the user's `.cargo/config.toml` there can name a mirror.
    fn build(&self, runner: &mut Runner, root: &Path, rights: &Rights) -> Result<Vec<OsString>> {
        let make = |folder: &Path| {
            let lines: Vec<&str> = self.used.iter().map(|used| used.line).collect();
            fs::write(folder.join("Cargo.toml"), PACKAGE.to_owned() + &lines.join("\n"))?;
            fs::write(folder.join("lib.rs"), "")?;
            let mut launch = cargo(root, rights)?
                .with_arguments(["build", "--release", "--message-format=json", "--manifest-path"])
                .with_arguments([
                    folder.join("Cargo.toml"),
                    "--target-dir".into(),
                    folder.join("target"),
                ]);
            launch.access.write.push(folder.into());
            let mut compiler = OsString::from("RUSTC=");
            compiler.push(&self.compiler.path);
            launch
                .environment
                .extend([compiler, "CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback".into()]);
            let outcome = runner.run(launch, None)?;
            if outcome.ending != Ending::SUCCESS {
                return Err(cargo_failed(root, &outcome));
            }
            fs::write(folder.join(MESSAGES), outcome.output.into_bytes()?)?;
            Ok(Some(Vec::new()))
        };
        let built = self.shared()?.find_or_make(make);
        let flags = built.and_then(|entry| self.flags(&entry.context("nothing was built")?.folder));
        flags.with_context(|| {
            let names: Vec<&str> = self.used.iter().map(|used| used.name.as_str()).collect();
            format!(
                "cannot build {}, which takes Cargo and, the first time, the network",
                names.join(" and ")
            )
        })
    }

    fn shared(&self) -> Result<Shared> {
        Shared::new(&(&self.used, &self.compiler.identity))
    }

    fn flags(&self, folder: &Path) -> Result<Vec<OsString>> {
        let messages = fs::read_to_string(folder.join(MESSAGES))?;
        let mut artifacts: Vec<Artifact> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        // A crate that a macro uses too is built a second time, without optimisation.
        artifacts.sort_by_cached_key(|artifact| artifact.profile.opt_level == "0");
        let mut flags = Vec::new();
        for used in &self.used {
            let is_it = |artifact: &&Artifact| {
                artifact.target.name.replace('-', "_") == used.name
                    && artifact.target.kind != ["bin"]
                    && artifact.package_id.contains(used.version)
            };
            let file = artifacts.iter().find(is_it).and_then(|artifact| artifact.filenames.first());
            let file = file.with_context(|| format!("Cargo built no library `{}`", used.name))?;
            let mut flag = OsString::from(format!("--extern={}=", used.name));
            flag.push(file);
            flags.push(flag);
        }
        let mut flag = OsString::from("-Ldependency=");
        flag.push(folder.join("target/release/deps"));
        Ok([flags, vec![flag]].concat())
    }
}
