//! Finds the download that a file belongs to, and checks that it does not lead to the user's files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{bail, Result};
use walkdir::WalkDir;

use super::root_above;
use crate::cache;
use crate::files::{self, shown, RealPath};
use crate::language::imports::is_header;
use crate::model::{Case, Problem};

/// Beside a copy of a package's program in the cache: the path of the original.
const ORIGIN: &str = "origin";

/// The package or the unpacked zip that holds this path.
pub fn download_of(path: &Path) -> Option<PathBuf> {
    match cache::entry_holding("programs", path) {
        Some(copy) => origin_of(path).and_then(|original| holder(&original)).or(Some(copy)),
        None => holder(path),
    }
}

fn origin_of(copy: &Path) -> Option<PathBuf> {
    let bytes = fs::read(cache::entry_holding("programs", copy)?.join(ORIGIN)).ok()?;
    postcard::from_bytes::<OsString>(&bytes).ok().map(PathBuf::from)
}

fn holder(path: &Path) -> Option<PathBuf> {
    root_above(path).map(Path::to_owned).or_else(|| {
        let zip = cache::entry_holding(files::UNPACKED_ZIPS, path)?;
        let is_unpacked = |folder: &&Path| files::as_named(folder) != *folder;
        Some(path.ancestors().take_while(is_unpacked).last().map_or(zip, Path::to_owned))
    })
}

/// Records which file a copy in the cache was made from, so that both get the same rights.
/// Without this record, the copy is always confined.
pub fn note_origin(copy: &Path, original: &Path) {
    let bytes = postcard::to_allocvec(original.as_os_str()).unwrap_or_default();
    let _ = cache::entry_holding("programs", copy)
        .map(|entry| files::replace(&entry.join(ORIGIN), &bytes));
}

/// Fails if a manifest names a program outside the package. It would count as the user's own.
pub fn check_programs(problem: &Problem, root: &Path) -> Result<()> {
    let is_outside = |path: &&Path| !path.starts_with(root) && download_of(path).is_none();
    match programs(problem).into_iter().find(is_outside) {
        Some(path) => bail!(
            "{} names the program {}, which is outside the package",
            shown(root),
            path.display()
        ),
        None => Ok(()),
    }
}

/// Describes a file that the package's programs would get, and that lies outside the download.
/// A link, or a path in a manifest, could name any of the user's files.
pub fn outside_file(problem: &Problem, root: &Path) -> Option<String> {
    let is_repository = |folder: &&Path| folder.join(".git").exists();
    let holds_home =
        |folder: &Path| std::env::home_dir().is_some_and(|home| home.starts_with(folder));
    let repository = root.ancestors().find(is_repository).filter(|top| !holds_home(top));
    // The problems of one contest often share files. Hidden ones, such as `.env`, are private.
    let is_shared = |real: &Path| {
        let below = repository.and_then(|top| real.strip_prefix(top).ok());
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        below.is_some_and(|below| !below.iter().any(is_hidden))
            || is_header(real)
            || download_of(real).is_some()
    };
    let check = |path: &Path| {
        let real =
            path.real_path().ok().filter(|real| !real.starts_with(root) && !is_shared(real))?;
        Some(format!("{} leads to {}, which is outside the package", shown(path), real.display()))
    };
    let mut used = used_paths(problem);
    let originals = Vec::from_iter(used.iter().filter_map(|path| origin_of(path)));
    used.extend(originals.iter().map(PathBuf::as_path));
    // A link counts if it is a header, leads to a used path, or lies inside a program's folder.
    let is_used = |link: &Path| {
        is_header(link)
            || used.range(link..).next().is_some_and(|next| next.starts_with(link))
            || link.ancestors().any(|folder| used.contains(folder))
    };
    let mut links = WalkDir::new(root).follow_links(true).into_iter();
    while let Some(entry) = links.next() {
        let Some(link) = entry.ok().filter(|entry| entry.path_is_symlink()) else { continue };
        if is_used(link.path()) {
            if let Some(found) = check(link.path()) {
                return Some(found);
            }
        } else if link.file_type().is_dir() {
            links.skip_current_dir();
        }
    }
    let is_plain = |path: &&Path| {
        path.starts_with(root) && !path.components().any(|part| part == Component::ParentDir)
    };
    used.iter().copied().filter(|path| !is_plain(path)).find_map(check)
}

/// The package's files that programs are built from or are given.
fn used_paths(problem: &Problem) -> BTreeSet<&Path> {
    let cases = problem.cases.list.iter();
    let cases = cases.flat_map(Case::files);
    let included = problem.running.included.iter().flat_map(|included| &included.files);
    let given = problem.running.case_settings.values().flat_map(|settings| &settings.files);
    let data = cases.chain(included.map(|(_, path)| path)).chain(given);
    data.map(PathBuf::as_path).chain(programs(problem)).collect()
}

fn programs(problem: &Problem) -> Vec<&Path> {
    let groups = problem.checking.scoring.iter().flat_map(|total| total.groups());
    let helpers = problem.checking.judging.helpers().chain(&problem.kit.validators);
    let helpers = helpers.chain(groups.filter_map(|group| group.grader.as_ref()));
    let submissions = problem.kit.submissions.iter().map(|submission| &submission.source);
    let all = submissions.chain(&problem.kit.generator).chain(helpers.map(|helper| &helper.source));
    all.map(PathBuf::as_path).collect()
}
