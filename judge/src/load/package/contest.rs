//! Finds the problems of a contest, and selects one by its name or letter.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::yaml::Node;
use super::{foreign, is_root, zip};
use crate::files::{self, stem};
use crate::model::Cases;

/// How far below a contest's folder its problems are looked for.
const DEPTH: usize = 4;

/// A folder with one of these subfolders is a problem, and not only a group of cases.
const PARTS_OF_A_PROBLEM: [&str; 9] = [
    "data/secret",
    "problem_statement",
    "prog",
    "sol",
    "solution",
    "solutions",
    "statement",
    "statements",
    "submissions",
];

/// The outermost entries below `folder` that are `wanted`.
fn below(folder: &Path, wanted: impl Fn(&walkdir::DirEntry) -> bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(folder).min_depth(1).max_depth(DEPTH).into_iter();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let is_clutter = files::is_clutter(entry.path());
        if is_clutter || wanted(&entry) {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            found.extend((!is_clutter).then(|| entry.into_path()));
        }
    }
    found
}

pub fn packages(folder: &Path) -> Vec<PathBuf> {
    below(folder, |entry| entry.file_type().is_dir() && is_root(entry.path()))
}

/// Office documents and JAR files are zips too, so the extension must also fit.
pub fn zips(folder: &Path) -> Vec<PathBuf> {
    below(folder, |entry| {
        let ending = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
        (ending == "zip" || ending == "kpp") && zip::is_zip(entry.path())
    })
}

/// The packages, and the folders of `loose` cases that are clearly separate problems.
/// If there are several of those, every folder of cases beside them counts as a problem too.
pub fn problems(packages: &[PathBuf], loose: &Cases) -> Vec<PathBuf> {
    let parents: BTreeSet<&Path> =
        loose.list.iter().filter_map(|case| case.input.parent()).collect();
    let innermost = |wanted: &dyn Fn(&Path) -> bool| {
        let of_cases = parents.iter().filter_map(|parent| {
            let mut above = parent.ancestors().take_while(|above| *above != loose.folder);
            above.find(|above| wanted(above))
        });
        of_cases.map(Path::to_owned).collect::<Vec<_>>()
    };
    let holds_one = |folder: &Path, problems: &BTreeSet<PathBuf>| {
        problems.iter().any(|problem| problem.starts_with(folder))
    };
    let mut problems = BTreeSet::from_iter(packages.iter().cloned());
    problems.extend(innermost(&|folder| {
        let has_part = PARTS_OF_A_PROBLEM.iter().any(|part| folder.join(part).is_dir());
        let has_helper = || foreign::helpers_in(folder).next().is_some();
        (has_part || has_helper()) && !holds_one(folder, &problems)
    }));
    if problems.len() < 2 {
        return packages.to_vec();
    }
    problems.extend(innermost(&|folder| {
        problems.iter().any(|problem| problem.parent() == folder.parent())
            && !holds_one(folder, &problems)
    }));
    problems.into_iter().collect()
}

/// The problems of this name, or else of this letter in the contest, or else whose name starts
/// with this word, as `b-sum` does.
pub fn called<'a>(problems: &'a [PathBuf], name: &str) -> Vec<&'a PathBuf> {
    let names = |problem: &Path| {
        let own = files::name(problem);
        let start = own.split(['-', '_', '.', ' ']).next().map(str::to_owned);
        [Some(own), Some(stem(problem)), letter(problem), start]
    };
    let named: Vec<_> = problems.iter().map(|problem| (problem, names(problem))).collect();
    let by_kind = (0..4).map(|kind| {
        let fits = |own: &String| own.eq_ignore_ascii_case(name);
        let found = named.iter().filter(|(_, names)| names[kind].as_ref().is_some_and(fits));
        found.map(|(problem, _)| *problem).collect::<Vec<_>>()
    });
    by_kind.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// A contest's own file lies beside its problems, or beside the folder that holds them.
fn file_above(problem: &Path, name: &str) -> Option<PathBuf> {
    problem.ancestors().skip(1).take(2).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// What an ICPC contest's `problems.yaml` says of one problem.
pub fn listing(problem: &Path) -> Option<Node> {
    let listed = Node::read_list(&file_above(problem, "problems.yaml")?).ok()?;
    listed.into_iter().find(|entry| entry.get("id").text() == Some(stem(problem)))
}

/// From `problems.yaml`, or from Polygon's `contest.xml`.
fn letter(problem: &Path) -> Option<String> {
    if let Some(listing) = listing(problem) {
        return listing.get("label").text();
    }
    let text = files::read_text(&file_above(problem, "contest.xml")?).ok()?;
    let (contest, ending) =
        (roxmltree::Document::parse(&text).ok()?, format!("/{}", stem(problem)));
    let mut nodes = contest.descendants();
    let own = nodes.find(|node| node.attribute("url").is_some_and(|url| url.ends_with(&ending)))?;
    own.attribute("index").map(Into::into)
}
