//! Makes a submission ready to build, as `submissions.yaml` and the package's constants require.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{names, Manifest};
use crate::files;
use crate::load::package::programs;

/// The file or folder to build. It is a copy in the cache if the submission uses constants, or if
/// its file names do not show its language or its entry point.
pub fn prepared(
    manifest: &Manifest,
    source: &Path,
    language: Option<String>,
    entrypoint: Option<String>,
) -> Result<PathBuf> {
    let original = files::tree_or_file(source)?;
    let mut own = original.clone();
    own.retain(|(_, path)| !manifest.ignores(path));
    if let (Some(code), [(name, _)]) = (&language, &mut own[..]) {
        name.set_extension(names::extension_of(code));
    }
    let entrypoint = entrypoint.unwrap_or_default();
    // In Java it is a class, and in Kotlin the class that is made for a file.
    let class = entrypoint.rsplit('.').next().unwrap_or_default();
    let kotlin_file = class.strip_suffix("Kt").map(|stem| format!("{stem}.kt").to_lowercase());
    let is_kotlin_entry = |name: &Path| Some(name.to_string_lossy().to_lowercase()) == kotlin_file;
    if own.len() > 1 && own.iter().all(|(name, _)| !name.ends_with("Main.kt")) {
        let entry = own.iter_mut().filter(|(name, _)| is_kotlin_entry(name));
        entry.for_each(|(name, _)| *name = "Main.kt".into());
    }
    let uses_constants = |(_, path): &(PathBuf, PathBuf)| {
        let uses = |text: String| manifest.constants.iter().any(|(name, _)| text.contains(name));
        !manifest.constants.is_empty() && files::read_text(path).is_ok_and(uses)
    };
    let folder = match (own != original || own.iter().any(uses_constants), source.is_dir()) {
        (true, _) => programs::filled(source, &own, &manifest.constants)?,
        (false, true) => source.to_owned(),
        (false, false) => return Ok(source.to_owned()),
    };
    // An interpreter and javac find the other files from the one that they are given.
    let is_entry = |name: &&PathBuf| {
        let is_script = [".py", ".js"].iter().any(|ending| entrypoint.ends_with(ending));
        !source.is_dir()
            || (is_script && **name == Path::new(&entrypoint))
            || name.ends_with(format!("{class}.java"))
    };
    let entry = own.iter().map(|(name, _)| name).find(is_entry);
    Ok(entry.map_or(folder.clone(), |name| folder.join(name)))
}
