//! The case files that lie beside a source file: in `tests/`, or under names such as `a_input1.txt`.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::folder;
use crate::files::{self, shown};
use crate::language::LanguageTable;
use crate::model::{Case, Cases, Origin, OriginKind, Problem};
use crate::process::lock;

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

/// Keeps what the last folder holds, so that its many solutions need only one listing.
#[derive(Default)]
pub struct Listings(Mutex<Option<Arc<Listing>>>);

/// The solutions and the cases in one folder.
struct Listing {
    home: PathBuf,
    /// The names of the solutions, without their extensions.
    solutions: HashSet<OsString>,
    /// Each case folder, with the cases that are in no solution's subfolder.
    folders: Vec<Cases>,
    /// The case files of `home` itself, by the solution that they are named for.
    named: HashMap<OsString, Cases>,
    /// The case files of `home` that have a general name, such as `2.in`.
    general: Cases,
}

impl Listings {
    pub fn cases(&self, source: &Path, languages: &LanguageTable) -> Beside {
        let (Some(home), Some(stem)) = (source.parent(), source.file_stem()) else {
            return Beside::default();
        };
        let listing = {
            let mut last = lock(&self.0);
            last.take_if(|listing| listing.home != home);
            Arc::clone(last.get_or_insert_with(|| Arc::new(Listing::read(home, languages))))
        };
        listing.cases(source, stem)
    }
}

impl Listing {
    fn read(home: &Path, languages: &LanguageTable) -> Self {
        let entries = std::fs::read_dir(home).into_iter().flatten().flatten();
        let entries: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        let is_helper = |name: &OsStr| {
            let name = name.to_string_lossy().to_lowercase();
            HELPER_NAMES.split_whitespace().any(|start| name.starts_with(start))
        };
        let sources =
            entries.iter().filter(|path| languages.of(path).is_some() && !files::is_clutter(path));
        let stems = sources.filter_map(|path| path.file_stem());
        let solutions: HashSet<OsString> =
            stems.filter(|stem| !is_helper(stem)).map(Into::into).collect();
        let mut folders = Vec::new();
        for name in CASE_FOLDERS {
            let is_named = |path: &&PathBuf| {
                path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)) && path.is_dir()
            };
            for folder in entries.iter().filter(is_named) {
                let mut rest = folder::discover(folder);
                retain(&mut rest, |path| {
                    let first = path.strip_prefix(folder).ok().and_then(|path| path.iter().next());
                    !first.is_some_and(|first| solutions.contains(first))
                });
                folders.push(rest);
            }
        }
        let general = Cases { folder: home.to_owned(), ..Cases::default() };
        let mut listing =
            Self { home: home.to_owned(), solutions, folders, named: HashMap::new(), general };
        if entries.iter().any(|path| path.extension().is_some() && folder::is_case_file(path)) {
            listing.add_loose(folder::discover_flat(home));
        }
        listing
    }

    /// Sorts the cases that are directly in the folder into `named` and `general`.
    fn add_loose(&mut self, flat: Cases) {
        let Self { solutions, named, general, .. } = self;
        let empty = Cases { folder: flat.folder, ..Cases::default() };
        for case in flat.list {
            let is_sure =
                case.expected.as_ref().is_some_and(|path| !may_be_output(path, solutions));
            if is_sure && has_general_name(&case.input) {
                general.list.push(case.clone());
            }
            let stem = case.input.file_stem().filter(|_| is_sure);
            for owner in numbered_for(&case.input).into_iter().chain(stem) {
                let cases = named.entry(owner.into()).or_insert_with(|| empty.clone());
                cases.list.push(case.clone());
            }
        }
        for (faults, are_orphans) in [(flat.faults, false), (flat.orphans, true)] {
            for fault in faults {
                let Some(owner) = fault.path.as_deref().and_then(numbered_for) else {
                    continue;
                };
                let cases = named.entry(owner.into()).or_insert_with(|| empty.clone());
                if are_orphans { &mut cases.orphans } else { &mut cases.faults }.push(fault);
            }
        }
        // `1.in` beside `1.py` is that file's alone.
        retain(general, |path| {
            let mut owners = numbered_for(path).into_iter().chain(path.file_stem());
            !owners.any(|owner| solutions.contains(owner))
        });
    }

    fn cases(&self, source: &Path, stem: &OsStr) -> Beside {
        let (mut own, mut shared) = (Vec::new(), Vec::new());
        for rest in &self.folders {
            // Where several solutions share the folder, each has a subfolder of its own name in it.
            let (folder, subfolder, mut rest) =
                (&rest.folder, rest.folder.join(stem), rest.clone());
            retain(&mut rest, |path| !path.starts_with(&subfolder));
            if subfolder.is_dir() {
                let mut cases = folder::discover(&subfolder);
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
        own.extend(self.named.get(stem).cloned());
        let has_other_solutions = self.solutions.iter().any(|other| other != stem);
        if !has_other_solutions {
            own.append(&mut shared);
        }
        // Loose files may be left from an earlier problem, so they are never certain.
        let mut general = self.general.clone();
        retain(&mut general, |path| numbered_for(path).or(path.file_stem()) != Some(stem));
        shared.push(general);
        Beside { own: problems(own), shared: problems(shared), has_other_solutions }
    }
}

/// The warning for a folder whose cases may or may not be the source's.
pub fn not_judged(folder: &Path, source: &Path) -> String {
    let home = source.parent().unwrap_or(source);
    let tests = folder.ancestors().find(|above| above.parent() == Some(home));
    let own = tests.map(|tests| tests.join(source.file_stem().unwrap_or_default()));
    format!(
        "the cases in {0} are not judged, because they may belong to another file; move them to {1}, or give -d {0}",
        shown(folder),
        shown(&own.unwrap_or_else(|| own_folder(source)))
    )
}

/// Says why a pair of files beside the source is no case, if there is such a pair.
pub fn why_unused(source: &Path) -> Option<String> {
    let pairs = [
        (source.with_extension("in"), source.with_extension("out"), source.with_extension("ans")),
        ["input.txt", "output.txt", "expected.txt"].map(|name| source.with_file_name(name)).into(),
    ];
    let (_, output, answer) =
        pairs.iter().find(|(input, out, _)| input.exists() && out.exists())?;
    Some(format!(
        "{} is not used, because the solution itself may have written it; if it holds the right answer, rename it to {}",
        shown(output),
        shown(answer)
    ))
}

/// A file such as `a.out` or `output.txt` is often what the solution itself wrote.
fn may_be_output(path: &Path, solutions: &HashSet<OsString>) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    let name = files::name(path).to_lowercase();
    let is_listed = name.contains(|letter: char| letter.is_ascii_digit())
        || ["sample", "example"].iter().any(|word| name.starts_with(word));
    (name.contains(".out") || name.starts_with("out")) && (!is_listed || solutions.contains(stem))
}

/// Whether the name, such as `2.in` or `sample-1.in`, is not that of any one problem.
fn has_general_name(path: &Path) -> bool {
    let name = files::stem(path).to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.all(|word| ["", "in", "input", "sample", "example", "test", "case"].contains(&word))
}

/// The solution that a case file is for. CompetiTest writes `a_input0.txt` for `a.py`, and
/// CP Editor writes `a_1.in`.
fn numbered_for(path: &Path) -> Option<&OsStr> {
    let name = path.extension().and(path.file_stem())?.to_str()?;
    let (stem, rest) = name.rsplit_once(['_', '-', '.'])?;
    let word = rest.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_known = ["", "in", "input", "out", "output", "ans", "answer"].contains(&word);
    (word.len() < rest.len() && is_known).then_some(stem.as_ref())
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
