//! Warns of the settings and programs beside loose cases that the judge does not use.

use std::path::{Path, PathBuf};

use crate::files::{self, shown};
use crate::model::Cases;

const MANIFESTS: [(&str, &str); 17] = [
    ("config.yml", "SIO2"),
    ("config.yaml", "Hydro"),
    ("config.json", "another judge"),
    ("config.ini", "another judge"),
    ("data.yml", "LibreOJ"),
    ("grader.properties", "another judge"),
    ("info.toml", "Library Checker"),
    ("init.yml", "DMOJ"),
    ("problem.cfg", "ejudge"),
    ("problem.conf", "UOJ"),
    ("problem.json", "TPS"),
    ("problem.rbx.yml", "rbx"),
    ("problem.toml", "one of this judge's workspaces"),
    ("problem.xml", "another judge"),
    ("problem.yaml", "another judge"),
    ("task.cfg", "another judge"),
    ("task.yaml", "another judge"),
];

const HELPER_NAMES: [&str; 9] = [
    "check",
    "checker",
    "output_validator",
    "spj",
    "scorer",
    "interact",
    "interactor",
    "grader",
    "manager",
];

/// The cases may be one folder of a package, and a package may be one folder of an archive.
fn folders_around(cases: &Cases) -> Vec<&Path> {
    let top = cases.folder.as_path();
    let mut inner: Vec<&Path> = cases.list.iter().filter_map(|case| case.input.parent()).collect();
    inner.dedup();
    let above =
        inner.iter().flat_map(|inner| inner.ancestors().take_while(|at| at.starts_with(top)));
    let mut folders: Vec<&Path> = above.chain([top]).collect();
    let is_part = ["in", "tests", "testdata", "data"].iter().any(|name| top.ends_with(name));
    folders.extend(top.parent().filter(|_| is_part));
    folders.sort_unstable();
    folders.dedup();
    folders
}

pub fn manifests(cases: &Cases) -> Vec<String> {
    let mut warnings = Vec::new();
    for folder in folders_around(cases) {
        for (name, system) in MANIFESTS.iter().filter(|(name, _)| folder.join(name).is_file()) {
            warnings.push(format!(
                "{} looks like a manifest of {system}, and is not read here; give its limits and checker as options",
                shown(&folder.join(name))
            ));
        }
    }
    warnings
}

/// A warning for each checker or interactor near cases that are judged by comparison.
pub fn unused_helpers(cases: &Cases) -> Vec<String> {
    let warning = |path: PathBuf| {
        let protocol = if stem(&path).ends_with("chk") { " --protocol sio2" } else { "" };
        let option = match stem(&path).as_str() {
            "manager" => return format!("{} is not used here", shown(&path)),
            "interact" | "interactor" => "--interactor",
            _ => "--checker",
        };
        format!("{0} is not used unless you give {option} {0}{protocol}", shown(&path))
    };
    folders_around(cases)
        .into_iter()
        .flat_map(helpers)
        .filter(|path| stem(path) != "grader")
        .map(warning)
        .collect()
}

fn stem(path: &Path) -> String {
    files::stem(path).to_lowercase()
}

/// SIO2 keeps its checker in `prog/`.
fn helpers(folder: &Path) -> Vec<PathBuf> {
    let places = ["", "prog", "check", "checker"].map(|name| folder.join(name));
    let mut paths: Vec<PathBuf> = places.iter().flat_map(|place| helpers_in(place)).collect();
    paths.sort();
    paths
}

/// The source files whose names are typical of a checker, an interactor or a grader.
pub fn helpers_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_helper = |name: &Path| {
        let endings = ["c", "cc", "cpp", "py", "java", "pas", "dpr", "rs"];
        name.extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
            && !files::is_clutter(name)
            && (HELPER_NAMES.contains(&&*stem(name)) || stem(name).ends_with("chk"))
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(move |entry| is_helper(entry.file_name().as_ref())).map(|entry| entry.path())
}
