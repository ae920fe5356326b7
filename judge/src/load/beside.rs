//! The case files that lie beside a source file: in `tests/`, or under names such as `a_input1.txt`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::folder;
use crate::files::{self, shown};
use crate::language::LanguageTable;
use crate::model::{Case, Cases, Origin, OriginKind, Problem};

/// A file with such a name helps to solve a problem. It is not the solution of another one.
const HELPER_NAMES: &str = "brute slow naive ref right good gen check interact valid stress \
    template grader test";

/// A folder beside a source file holds its cases if it has one of these names, in any letter case.
const CASE_FOLDERS: [&str; 4] = ["test", "tests", "samples", "testcases"];

#[derive(Default)]
pub struct Beside {
    /// Cases that are certainly the source's.
    pub own: Vec<Problem>,
    /// Cases that could also belong to another source file in the same folder.
    pub shared: Vec<Problem>,
    pub has_other_solutions: bool,
}

/// The folder of cases that belongs to this source file alone.
pub fn own_folder(source: &Path) -> PathBuf {
    source.with_file_name("tests").join(source.file_stem().unwrap_or_default())
}

/// The cases in [`own_folder`], where `--save` puts them.
pub fn saved_cases(source: &Path) -> Option<Problem> {
    let folder = Some(own_folder(source)).filter(|folder| folder.is_dir())?;
    problems(vec![folder::discover(&folder)]).pop()
}

pub fn cases(source: &Path, languages: &LanguageTable) -> Beside {
    let (Some(home), Some(stem)) = (source.parent(), source.file_stem()) else {
        return Beside::default();
    };
    let entries = std::fs::read_dir(home).into_iter().flatten().flatten();
    let neighbours: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    let others = other_solutions(&neighbours, stem, languages);
    let (mut own, mut shared) = (Vec::new(), Vec::new());
    let folders = CASE_FOLDERS.iter().flat_map(|name| {
        let is_named = move |path: &&PathBuf| {
            path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        neighbours.iter().filter(is_named).filter(|path| path.is_dir())
    });
    for folder in folders {
        // Where several solutions share the folder, each has a subfolder of its own name in it.
        let mut rest = folder::discover(folder);
        let is_named_for = |path: &Path, stem: &OsStr| path.starts_with(folder.join(stem));
        retain(&mut rest, |path| {
            !is_named_for(path, stem) && !others.iter().any(|other| is_named_for(path, other))
        });
        if folder.join(stem).is_dir() {
            let mut cases = folder::discover(&folder.join(stem));
            let is_on_top = |path: &Path| path.parent() == Some(folder);
            let unclaimed = rest.list.iter().find(|case| !is_on_top(&case.input));
            let unclaimed = unclaimed.and_then(|case| case.input.parent());
            cases.warnings.extend(unclaimed.map(|other| not_judged(other, source)));
            own.push(cases);
            retain(&mut rest, is_on_top);
            rest.warnings.clear();
        }
        shared.push(rest);
    }
    if neighbours.iter().any(|path| is_numbered_for(path, stem)) {
        let mut named = folder::discover_flat(home);
        retain(&mut named, |path| is_numbered_for(path, stem));
        named.warnings.clear();
        own.push(named);
    }
    if others.is_empty() {
        own.append(&mut shared);
    }
    Beside { own: problems(own), shared: problems(shared), has_other_solutions: !others.is_empty() }
}

/// The warning for a folder whose cases may or may not be the source's.
pub fn not_judged(folder: &Path, source: &Path) -> String {
    let home = source.parent().unwrap_or(source);
    let tests = folder.ancestors().find(|above| above.parent() == Some(home)).unwrap_or(folder);
    format!(
        "the cases in {0} are not judged, because they may belong to another file; move them to {1}, or give -d {0}",
        shown(folder),
        shown(&tests.join(source.file_stem().unwrap_or_default()))
    )
}

fn other_solutions<'a>(
    neighbours: &'a [PathBuf],
    stem: &OsStr,
    languages: &LanguageTable,
) -> Vec<&'a OsStr> {
    let is_helper = |name: &OsStr| {
        let name = name.to_string_lossy().to_lowercase();
        HELPER_NAMES.split_whitespace().any(|start| name.starts_with(start))
    };
    let sources =
        neighbours.iter().filter(|path| languages.of(path).is_some() && !files::is_clutter(path));
    let stems = sources.filter_map(|path| path.file_stem());
    stems.filter(|other| *other != stem && !is_helper(other)).collect()
}

/// CompetiTest writes `a_input0.txt` for `a.py`, and CP Editor `a_1.in`. The number is required,
/// because a plain `a.out` is often what the solution itself wrote.
fn is_numbered_for(path: &Path, stem: &OsStr) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let rest = name.strip_prefix(&*stem.to_string_lossy());
    let Some(rest) = rest.and_then(|rest| rest.strip_prefix(['_', '-', '.'])) else { return false };
    let word = rest.trim_end_matches(|last: char| last.is_ascii_digit());
    word.len() < rest.len()
        && ["", "in", "input", "out", "output", "ans", "answer"].contains(&word)
        && path.extension().is_some()
        && folder::is_case_file(path)
}

fn retain(cases: &mut Cases, keeps: impl Fn(&Path) -> bool) {
    cases.list.retain(|Case { input, .. }| keeps(input));
    for faults in [&mut cases.faults, &mut cases.orphans] {
        faults.retain(|fault| fault.path.as_deref().is_none_or(&keeps));
    }
}

fn problems(found: Vec<Cases>) -> Vec<Problem> {
    let problem = |mut cases: Cases| {
        let mut warnings = std::mem::take(&mut cases.warnings);
        warnings.extend(cases.take_orphans(|_| true).map(|lack| format!("there is {lack}")));
        let is_empty = cases.list.is_empty() && cases.faults.is_empty() && warnings.is_empty();
        let origin = Some(Origin { kind: OriginKind::Folder, path: cases.folder.clone() });
        (!is_empty).then(|| Problem { cases, origin, warnings, ..Problem::default() })
    };
    found.into_iter().filter_map(problem).collect()
}
