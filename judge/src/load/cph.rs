//! The cases that the editor extension cph saves for a source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::companion::Task;
use super::extracted;
use crate::files::{self, shown};
use crate::model::{Helper, Judging, Origin, OriginKind, Problem, Protocol};

pub fn load(source: &Path) -> Result<Option<Problem>> {
    let Some(path) = saved_file(source) else { return Ok(None) };
    let saved: Task = serde_json::from_str(&files::read_text(&path)?)
        .with_context(|| format!("{} is not in cph's format", shown(&path)))?;
    anyhow::ensure!(
        !saved.is_interactive(),
        "{} is interactive, so its samples cannot judge a solution; give -d DIR and --interactor FILE",
        shown(&path)
    );
    let is_filled = |text: &&str| !text.trim().is_empty();
    let pairs = saved
        .tests
        .iter()
        .map(|test| (test.input.as_str(), Some(test.output.as_str()).filter(is_filled)));
    let pairs: Vec<_> =
        pairs.filter(|(input, output)| is_filled(input) || output.is_some()).collect();
    if pairs.is_empty() {
        return Ok(None);
    }
    let mut problem = saved.settings();
    if let Some(named) = saved.custom_checker_path.as_deref().filter(is_filled) {
        let checker = checker(source, named.trim()).with_context(|| {
            format!(
                "{} names the checker {named}, which does not exist; correct its path in cph",
                shown(&path)
            )
        })?;
        let checker = Helper { is_foreign: true, ..Helper::new(checker, Protocol::Cph) };
        problem.checking.judging = Judging::Checker(checker);
    }
    problem.cases = extracted::cases("test", &pairs)?;
    problem.origin = Some(Origin { kind: OriginKind::Cph, path });
    Ok(Some(problem))
}

/// cph saves an absolute path. If the folder has been moved, the checker is beside the source.
fn checker(source: &Path, named: &str) -> Option<PathBuf> {
    let places = [named, named.rsplit(['/', '\\']).next()?];
    places.into_iter().map(|place| source.with_file_name(place)).find(|path| path.is_file())
}

/// cph names it `NAME_HASH.prob`, with a dot in front in older versions. The hash is of the
/// source's absolute path, so a folder that was moved has a stale file beside the newest.
fn saved_file(source: &Path) -> Option<PathBuf> {
    let prefix = format!("{}_", source.file_name()?.to_str()?);
    let is_saved = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let hash = name
            .trim_start_matches('.')
            .strip_prefix(&prefix)
            .and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.chars().all(|digit| digit.is_ascii_hexdigit()))
    };
    let entries = fs::read_dir(source.with_file_name(".cph")).ok()?.flatten().filter(is_saved);
    entries
        .max_by_key(|entry| entry.metadata().and_then(|file| file.modified()).ok())
        .map(|entry| entry.path())
}
