//! Asks Cargo which files are the roots of binary targets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{cargo, cargo_failed};
use crate::files::{self, RealPath};
use crate::language::toolchain;
use crate::process::{Ending, Rights, Runner};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    targets: Vec<Target>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

/// A binary target, and its surroundings.
pub struct Binary {
    /// The crate name and root file of its package's library.
    pub library: Option<(String, PathBuf)>,
    pub(super) target: Target,
    pub package: String,
    pub folder: PathBuf,
    pub(super) target_directory: PathBuf,
}

impl Binary {
    /// Cargo lists them beside the executable, but only if every target built.
    pub(super) fn sources(&self, executable: &Path) -> Vec<PathBuf> {
        let files = WalkDir::new(self.folder.join("src"))
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path);
        let mut sources: Vec<PathBuf> =
            files.filter(|path| path.is_file() && !files::is_clutter(path)).collect();
        sources.extend(
            [self.target.src_path.clone()]
                .into_iter()
                .chain(toolchain::listed_in(&executable.with_extension("d"))),
        );
        sources.sort();
        sources.dedup();
        sources
    }
}

/// Asks Cargo about each package once.
#[derive(Default)]
pub struct Packages(HashMap<PathBuf, Result<Metadata, String>>);

impl Packages {
    /// `None` for a file that is not the root of a binary target.
    pub fn binary(
        &mut self,
        runner: &mut Runner,
        source: &Path,
        rights: &Rights,
    ) -> Result<Option<Binary>> {
        let Ok(source) = source.real_path() else { return Ok(None) };
        let Some(folder) = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
        else {
            return Ok(None);
        };
        let metadata = self.0.entry(folder.to_owned()).or_insert_with(|| {
            metadata(runner, folder, rights).map_err(|error| format!("{error:#}"))
        });
        let metadata = match metadata {
            Ok(metadata) => metadata,
            Err(error) if source.starts_with(folder.join("src")) => bail!("{error}"),
            // A broken package does not concern a file that only happens to lie below it.
            Err(_) => return Ok(None),
        };
        let is_it = |target: &&Target| {
            target.kind == ["bin"] && target.src_path.real_path().is_ok_and(|path| path == source)
        };
        Ok(metadata.packages.iter().find_map(|package| {
            let library =
                package.targets.iter().find(|target| target.kind.iter().any(|kind| kind == "lib"));
            Some(Binary {
                target: package.targets.iter().find(is_it)?.clone(),
                library: library
                    .map(|library| (library.name.replace('-', "_"), library.src_path.clone())),
                package: package.name.clone(),
                folder: folder.to_owned(),
                target_directory: metadata.target_directory.clone(),
            })
        }))
    }
}

fn metadata(runner: &mut Runner, folder: &Path, rights: &Rights) -> Result<Metadata> {
    let outcome = runner.run(
        cargo(folder, rights)?.with_arguments(["metadata", "--no-deps", "--format-version=1"]),
        None,
    )?;
    if outcome.ending != Ending::SUCCESS {
        return Err(cargo_failed(folder, &outcome));
    }
    Ok(serde_json::from_slice(&outcome.output.into_bytes()?)?)
}
