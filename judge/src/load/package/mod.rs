//! What `-d` names: a contest's package or a loose archive, as a folder or a zip.

mod cms;
mod contest;
mod download;
mod foreign;
mod icpc;
mod polygon;
mod programs;
mod yaml;
mod zip;

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{ensure, Context, Result};

pub use self::contest::called;
pub use self::download::download_of;
pub use self::programs::{asks_for_group, headers};
use super::folder::{discover, is_input_file, natural_key};
use crate::files::{self, shown, RealPath};
use crate::language::LanguageTable;
use crate::model::{Case, Cases, Fault, Package, Problem};
use crate::process::Cancel;

/// Each format's test of a folder, and its loader.
type Format = (fn(&Path) -> bool, fn(&Path, &LanguageTable) -> Result<Problem>);
const FORMATS: [Format; 3] =
    [(icpc::is_root, icpc::load), (polygon::is_root, polygon::load), (cms::is_root, cms::load)];

pub enum Found {
    Package(Box<Problem>),
    /// Cases with no settings.
    Cases(Box<Problem>),
    /// The paths of its problems. Each can be opened in turn.
    Contest(Vec<PathBuf>),
}

/// The package that this folder is, or lies in.
pub fn root_above(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| is_root(folder))
}

fn is_root(folder: &Path) -> bool {
    FORMATS.iter().any(|(is_root, _)| is_root(folder))
}

/// `named` may lead into a zip, as `contest.zip/a` does.
pub fn open(named: &Path, languages: &LanguageTable, cancel: &Cancel) -> Result<Found> {
    let folder =
        folder_of(named, cancel).with_context(|| format!("cannot open {}", named.display()))?;
    if let Some(root) = root_above(&folder) {
        let mut problem = load(root, languages)?;
        if root != folder {
            narrow(&mut problem, &folder);
            note_place(&mut problem, root);
        }
        return Ok(Found::Package(problem.into()));
    }
    let mut cases = discover(&folder);
    let is_on_top = |case: &Case| !case.name.contains('/');
    let is_flat = !cases.list.is_empty() && cases.list.iter().all(is_on_top);
    let packages = if is_flat { Vec::new() } else { contest::packages(&folder) };
    cases.list.retain(|case| !packages.iter().any(|root| case.input.starts_with(root)));
    let is_unpacked = files::as_named(&folder) != folder;
    if !cases.list.iter().any(is_on_top) {
        let mut problems = contest::problems(&packages, &cases);
        if let [only] = &problems[..] {
            let mut problem = load(only, languages)?;
            let outside = cases.list.into_iter().map(|case| case.input);
            problem.warnings.extend(not_judged(
                outside,
                &format!("the judge uses only the package {}", shown(only)),
            ));
            return Ok(Found::Package(problem.into()));
        } else if problems.is_empty() && cases.list.is_empty() {
            problems = contest::zips(&folder);
            if is_unpacked {
                zip::check_together(&problems)
                    .with_context(|| format!("cannot unpack the zips in {}", shown(&folder)))?;
            }
        }
        if !problems.is_empty() {
            problems.sort_by_cached_key(|problem| natural_key(&problem.to_string_lossy()));
            return Ok(Found::Contest(problems));
        }
    }
    let mut warnings = foreign::manifests(&cases);
    warnings.append(&mut cases.warnings);
    warnings.extend(
        packages
            .iter()
            .map(|root| format!("the package {0} is left out; judge it with -d {0}", shown(root))),
    );
    let package = is_unpacked.then(|| Package { path: folder, ..Package::new("zip of cases") });
    Ok(Found::Cases(Problem { cases, warnings, package, ..Problem::default() }.into()))
}

/// Opens one problem of a contest. A folder of loose cases counts as a package here, so that the
/// report says which was chosen.
pub fn open_member(member: &Path, languages: &LanguageTable, cancel: &Cancel) -> Result<Found> {
    Ok(match open(member, languages, cancel)? {
        Found::Cases(mut problem) => {
            let folder = Package { path: member.into(), ..Package::new("folder of cases") };
            problem.package.get_or_insert(folder);
            Found::Cases(with_orphans_noted(*problem).into())
        }
        found => found,
    })
}

/// In a loose folder, an answer with no input may be a stray file or a sign of a partial download.
pub fn with_orphans_noted(mut problem: Problem) -> Problem {
    let lack = problem.cases.take_orphans(|_| true);
    problem.warnings.extend(lack.map(|lack| format!("there is {lack}")));
    problem
}

/// For loose cases that are judged by comparison, though a checker may lie near them.
pub fn with_unused_helpers_noted(mut problem: Problem) -> Problem {
    problem.warnings.extend(foreign::unused_helpers(&problem.cases));
    problem
}

/// The folder itself, or the place in the cache where a zip's content is.
pub fn folder_of(named: &Path, cancel: &Cancel) -> Result<PathBuf> {
    let mut folder = PathBuf::new();
    // A zip's only folder stands for the zip, and may be named or not.
    let mut entered: VecDeque<OsString> = VecDeque::new();
    for part in &named.real_path().or_else(|_| path::absolute(named))? {
        if entered.pop_front().is_some_and(|name| name == part) && !folder.join(part).exists() {
            continue;
        }
        entered.clear();
        folder.push(part);
        if zip::is_zip(&folder) {
            let zip = folder.real_path()?;
            folder = zip::unpack(&zip, cancel)?;
            while let [only] = &files::entries(&folder)?[..] {
                if !only.is_dir() || is_root(&folder) {
                    break;
                }
                entered.extend(only.file_name().map(OsString::from));
                folder = only.clone();
            }
            files::note_unpacked(&folder, &zip)?;
        }
    }
    ensure!(
        folder.metadata()?.is_dir(),
        "it is not a folder or a zip; unpack any other kind of archive first"
    );
    Ok(folder.real_path()?)
}

/// The package whose own folder is `root`.
pub fn load(root: &Path, languages: &LanguageTable) -> Result<Problem> {
    let format = FORMATS.iter().find(|(is_root, _)| is_root(root));
    let (_, load) = format.with_context(|| format!("{} is not a package", shown(root)))?;
    let mut problem = load(root, languages)?;
    download::check_programs(&problem, root)?;
    note_place(&mut problem, root);
    problem.kit.solution = programs::reference(&problem.kit.submissions, languages);
    problem.folder = Some(root.to_owned());
    problem.warnings.append(&mut problem.cases.warnings);
    Ok(problem)
}

fn note_place(problem: &mut Problem, root: &Path) {
    let outside_file = download::outside_file(problem, root);
    if let Some(package) = &mut problem.package {
        (package.path, package.outside_file) = (root.to_owned(), outside_file);
    }
}

/// Keeps the package's cases that lie in `folder`, or takes that folder's own.
fn narrow(problem: &mut Problem, folder: &Path) {
    let cases = &mut problem.cases;
    let count = cases.list.len();
    cases.list.retain(|case| case.input.starts_with(folder));
    if cases.list.is_empty() {
        *cases = discover(folder);
        problem.warnings.append(&mut cases.warnings);
        problem.checking.scoring = None;
    } else if cases.list.len() < count {
        cases.faults.retain(|fault| fault.path.as_ref().is_some_and(|at| at.starts_with(folder)));
    }
}

/// One warning for all these inputs, if there are any.
fn not_judged(mut inputs: impl Iterator<Item = PathBuf>, reason: &str) -> Option<String> {
    let first = shown(&inputs.next()?);
    Some(match inputs.count() {
        0 => format!("{first} is not judged: {reason}"),
        more => format!("{first} and {more} more are not judged: {reason}"),
    })
}

/// Takes the cases that a manifest lists. Those whose files are missing become errors, and other
/// inputs in the same folders get a warning.
fn listed_cases(manifest: &Path, list: Vec<Case>, advice: &str) -> Cases {
    const NAMED: usize = 200;
    let listed: HashSet<&Path> = list.iter().map(|case| case.input.as_path()).collect();
    let folders: BTreeSet<&Path> = listed.iter().filter_map(|input| input.parent()).collect();
    let present = folders.iter().flat_map(|folder| files::entries(folder).unwrap_or_default());
    let unlisted = present.filter(|path| is_input_file(path) && !listed.contains(path.as_path()));
    let reason = format!("{} lists fewer tests", shown(manifest));
    let warnings = Vec::from_iter(not_judged(unlisted, &reason));
    let is_there =
        |case: &Case| case.input.is_file() && case.expected.as_deref().is_none_or(Path::is_file);
    let (list, lacking): (Vec<_>, Vec<_>) = list.into_iter().partition(is_there);
    let (no_answer, no_input): (Vec<_>, Vec<_>) =
        lacking.iter().partition(|case| case.input.is_file());
    let mut faults = Vec::new();
    for (part, cases) in [("input", no_input), ("answer", no_answer)] {
        let mut names: Vec<&str> =
            cases.iter().take(NAMED).map(|case| case.name.as_str()).collect();
        names.extend((cases.len() > NAMED).then_some("…"));
        if !names.is_empty() {
            let (manifest_name, names) = (shown(manifest), names.join(", "));
            let message = format!(
                "{manifest_name} lists tests whose {part} the package lacks: {names}; {advice}"
            );
            faults.push(Fault::at(manifest, message));
        }
    }
    let folder = manifest.parent().unwrap_or(manifest).to_owned();
    Cases { folder, list, faults, warnings, ..Cases::default() }
}

/// The error for a package that needs a feature which the judge lacks.
fn unsupported(manifest: &Path, what: &str) -> anyhow::Error {
    Fault::at(manifest, format!("{}: {what}, which this judge cannot run", shown(manifest))).into()
}
