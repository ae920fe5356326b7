//! Finds the download that a file belongs to, and checks that it does not lead to the user's files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{bail, Result};
use walkdir::WalkDir;

use super::package;
use crate::build::Policy;
use crate::cache;
use crate::files::{self, shown};
use crate::model::Problem;

/// Beside a copy of a package's program in the cache: the path of the original.
const ORIGIN: &str = "origin";

/// The package or the unpacked zip that holds this path.
pub fn download_of(path: &Path) -> Option<PathBuf> {
    match cache_entry("programs", path) {
        Some(copy) => origin_of(path).and_then(|original| holder(&original)).or(Some(copy)),
        None => holder(path),
    }
}

fn origin_of(copy: &Path) -> Option<PathBuf> {
    let bytes = fs::read(cache_entry("programs", copy)?.join(ORIGIN)).ok()?;
    postcard::from_bytes::<OsString>(&bytes).ok().map(PathBuf::from)
}

fn holder(path: &Path) -> Option<PathBuf> {
    package::root_above(path).map(Path::to_owned).or_else(|| {
        let zip = cache_entry("packages", path)?;
        let is_unpacked = |folder: &&Path| files::as_named(folder) != *folder;
        Some(path.ancestors().take_while(is_unpacked).last().map_or(zip, Path::to_owned))
    })
}

/// Records which file a copy in the cache was made from, so that both get the same rights.
/// Without this record, the copy is always confined.
pub fn note_origin(copy: &Path, original: &Path) {
    let bytes = postcard::to_allocvec(original.as_os_str()).unwrap_or_default();
    let _ = cache_entry("programs", copy).map(|entry| files::replace(&entry.join(ORIGIN), &bytes));
}

/// The entry of this part of the cache that holds `path`.
fn cache_entry(part: &str, path: &Path) -> Option<PathBuf> {
    // Most paths are ruled out with no system call.
    path.to_string_lossy().find(part)?;
    let store = cache::folder(part).ok()?.canonicalize().ok()?;
    Some(store.iter().chain(path.strip_prefix(&store).ok()?.iter().take(2)).collect())
}

/// Fails if a file that the judge would hand to a package's programs lies outside the download.
/// A link, or a path in a manifest, could otherwise name any file of the user's.
pub fn check_paths(problem: &Problem, root: &Path, policy: &Policy) -> Result<()> {
    // The problems of one repository often share files.
    let is_repository = |folder: &&Path| folder.join(".git").exists();
    let holds_home =
        |folder: &Path| std::env::home_dir().is_some_and(|home| home.starts_with(folder));
    let whole = root.ancestors().find(is_repository).filter(|top| !holds_home(top)).unwrap_or(root);
    let is_header = |path: &Path| {
        path.extension().is_some_and(|own| ["h", "hh", "hpp"].iter().any(|ending| own == *ending))
    };
    let check = |path: &Path| {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let is_shared = is_header(&real) || policy.untrusted_download(&real).is_some();
        if !real.starts_with(whole) && !is_shared {
            bail!(
                "{} leads to {}, which is outside the package; {}",
                shown(path),
                real.display(),
                policy.how_to_trust(root)
            );
        }
        Ok(())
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
            check(link.path())?;
        } else if link.file_type().is_dir() {
            links.skip_current_dir();
        }
    }
    let is_plain = |path: &&Path| {
        path.starts_with(root) && !path.components().any(|part| part == Component::ParentDir)
    };
    used.iter().filter(|path| !is_plain(path)).try_for_each(|path| check(path))
}

/// The package's files that programs are built from or are given.
fn used_paths(problem: &Problem) -> BTreeSet<&Path> {
    let cases = problem.cases.list.iter();
    let cases = cases.flat_map(|case| [&case.input].into_iter().chain(&case.expected));
    let included = problem.running.included.iter().flat_map(|included| &included.files);
    let given = problem.running.case_settings.values().flat_map(|settings| &settings.files);
    let submissions = problem.kit.submissions.iter().map(|submission| &submission.source);
    let helpers = problem.checking.judging.helpers().chain(&problem.kit.validators);
    let groups = problem.checking.scoring.iter().flat_map(|total| total.groups());
    let helpers = helpers.chain(groups.filter_map(|group| group.grader.as_ref()));
    let programs = submissions.chain(helpers.map(|helper| &helper.source));
    let all = cases.chain(included.map(|(_, path)| path)).chain(given).chain(programs);
    all.map(PathBuf::as_path).collect()
}
