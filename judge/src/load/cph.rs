//! The cases that the editor extension cph saves for a source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::extracted;
use crate::files::{self, shown};
use crate::model::limits::{self, Size};
use crate::model::{Origin, OriginKind, Problem, Site};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    #[serde(default)]
    name: String,
    /// A problem that was made by hand has its file's path here.
    #[serde(default)]
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    #[serde(default)]
    output: String,
}

pub fn load(source: &Path) -> Result<Option<Problem>> {
    let Some(path) = saved_file(source) else { return Ok(None) };
    let saved: Saved = serde_json::from_str(&files::read_text(&path)?)
        .with_context(|| format!("{} is not a problem as cph saves one", shown(&path)))?;
    anyhow::ensure!(
        !saved.interactive,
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
    let mut problem = Problem {
        cases: extracted::cases("test", &pairs)?,
        origin: Some(Origin { kind: OriginKind::Cph, path }),
        title: saved.name,
        site: Site::at(&saved.url),
        url: Some(saved.url).filter(|url| url.starts_with("http")),
        ..Problem::default()
    };
    if let Some(cpu) = saved.time_limit.and_then(|time| limits::seconds(time / 1000.0).ok()) {
        problem.running.limits = problem.running.limits.with_cpu(cpu);
    }
    if let Some(memory) = saved.memory_limit.and_then(|mib| Size::limit(mib).ok()) {
        problem.running.limits.memory = memory;
    }
    Ok(Some(problem))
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
