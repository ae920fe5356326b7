//! Opens a package, a contest or a folder of cases.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::place;
use crate::engine::Place;
use crate::files::{self, shown};
use crate::load::package::{self, Found};
use crate::load::Workspace;
use crate::model::{Fault, Package, Problem};
use crate::process::Cancel;

/// The package around the current folder, unless a workspace is nearer.
pub fn around(place: &Place) -> Result<Option<PathBuf>> {
    let here = place::folder(place.named.as_deref().unwrap_or(Path::new(".")))?;
    let is_nearest = |root: &&Path| {
        // A `judge.toml` in the package itself only gives it settings.
        let is_beyond = |other| *root != other || !Workspace::has_problems(other);
        Workspace::find_root(&here).is_none_or(|other| root.starts_with(other) && is_beyond(other))
    };
    Ok(package::root_above(&here).filter(is_nearest).map(Path::to_owned))
}

/// All problems at `path`, or those of a contest that `names` picks. An unreadable one is a fault.
pub fn all(
    workspace: &Workspace,
    path: &Path,
    names: &[String],
    cancel: &Cancel,
) -> Result<(Vec<Problem>, Vec<Fault>)> {
    let opened = match package::open(path, &workspace.config.languages, cancel)? {
        Found::Contest(members) => pick(path, members, names)?
            .iter()
            .map(|member| open_member(workspace, member, cancel))
            .collect(),
        found => vec![Ok(found)],
    };
    let (mut problems, mut faults) = (Vec::new(), Vec::new());
    for found in opened {
        match found.and_then(|found| sole(path, found)) {
            Ok(Problem {
                package: Some(Package { missing_helper: Some(missing), .. }), ..
            }) => faults.push(missing.fault),
            Ok(problem) => problems.push(problem),
            Err(error) => faults.push(error.into()),
        }
    }
    Ok((problems, faults))
}

/// Opens `path`. A contest is narrowed to the problem that `names` or the solution's file name
/// picks. Also returns the names that were not used, which may name a workspace's problems.
pub fn open<'a>(
    workspace: &Workspace,
    path: &Path,
    names: &'a [String],
    solution: Option<&Path>,
    cancel: &Cancel,
) -> Result<(Found, &'a [String])> {
    let members = match package::open(path, &workspace.config.languages, cancel)? {
        Found::Contest(members) => pick(path, members, names)?,
        found => return Ok((found, names)),
    };
    let stem = solution.map(files::stem).unwrap_or_default();
    match (&members[..], &package::called(&members, &stem)[..]) {
        ([only], _) | (_, &[only]) => Ok((open_member(workspace, only, cancel)?, &[])),
        _ => Err(several(path, &members)),
    }
}

pub fn open_member(workspace: &Workspace, member: &Path, cancel: &Cancel) -> Result<Found> {
    match package::open_member(member, &workspace.config.languages, cancel)? {
        Found::Contest(members) => Err(several(member, &members)),
        found => Ok(found),
    }
}

pub fn sole(path: &Path, found: Found) -> Result<Problem> {
    match found {
        Found::Package(problem) | Found::Cases(problem) => Ok(*problem),
        Found::Contest(members) => Err(several(path, &members)),
    }
}

fn pick(contest: &Path, members: Vec<PathBuf>, names: &[String]) -> Result<Vec<PathBuf>> {
    let mut wanted = Vec::new();
    for name in names {
        let called = package::called(&members, name);
        ensure!(!called.is_empty(), "there is no problem `{name}`: {}", several(contest, &members));
        wanted.extend(called.into_iter().cloned());
    }
    Ok(members.into_iter().filter(|member| names.is_empty() || wanted.contains(member)).collect())
}

fn several(contest: &Path, members: &[PathBuf]) -> anyhow::Error {
    let choices: String =
        members.iter().take(30).map(|member| format!("\n  -d {}", shown(member))).collect();
    anyhow::anyhow!("{} holds {} problems; name one:{choices}", shown(contest), members.len())
}
