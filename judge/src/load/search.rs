//! Finds the cases of a source file that was named with no problem.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, Result};

use super::{beside, cph, join, leetgo, package, statement, Workspace};
use crate::files::{self, shown};
use crate::model::{check_id, Origin, OriginKind, Problem};
use crate::statement::Statement;

const STATEMENT_ENDINGS: [&str; 4] = ["txt", "md", "html", "htm"];

/// What tools that save solutions call the statement in a problem's folder.
const FOLDER_STATEMENTS: [&str; 6] =
    ["README_EN.md", "README.md", "Readme.md", "readme.md", "problem.html", "question.md"];
/// BOJ-vault keeps `submissions/N/ID.py`, and the statement as `KIND/N/problem.html`.
const VAULT_KINDS: [&str; 3] = ["solved", "authored", "reviewed"];

/// The first place that has cases gives the problem, and the later places add their cases to it.
/// If none has cases, the result is the first problem that says anything, such as its constraints.
pub fn problem_of(
    workspace: &Workspace,
    source: &Path,
    listings: &beside::Listings,
) -> Result<Option<Problem>> {
    let languages = &workspace.config.languages;
    if let Some(root) = source.parent().and_then(package::root_above) {
        return package::load(root, languages).map(Some);
    }
    let mut search = Search { source, found: None, caseless: None, warnings: Vec::new() };
    search.add(match owner(workspace, source)? {
        Some(owner) => Ok(Some(with_statement_beside(owner, source))),
        None => first_statement(own_statements(source)),
    })?;
    let comments = Statement::read_comments(source);
    search.add(comments.and_then(|text| text.problem(OriginKind::Comments, source)).map(Some))?;
    search.add(cph::load(source))?;
    search.add(leetgo::load(source))?;
    let files = listings.cases(source, languages);
    // In a folder of several problems, the folder's statement may be for another file.
    let is_for_it = !files.has_other_solutions || (files.own.is_empty() && files.shared.is_empty());
    let has_owner = search.caseless.as_ref().is_some_and(|problem| problem.id.is_some());
    if search.found.is_none() && !has_owner && is_for_it {
        search.add(first_statement(folder_statements(source)))?;
    }
    for own in files.own {
        search.add(Ok(Some(own)))?;
    }
    let has_own_cases = search.found.is_some();
    for shared in files.shared {
        if !has_own_cases {
            search.add(Ok(Some(shared)))?;
        } else if !shared.cases.list.is_empty() {
            search.warnings.push(beside::not_judged(&shared.cases.folder, source));
        }
    }
    Ok(search.finish())
}

struct Search<'a> {
    source: &'a Path,
    /// The first problem that has cases.
    found: Option<Problem>,
    /// The first problem before it that has an id or constraints.
    caseless: Option<Problem>,
    warnings: Vec<String>,
}

impl Search<'_> {
    /// A place that cannot be read is an error only while no cases have been found.
    fn add(&mut self, next: Result<Option<Problem>>) -> Result<()> {
        match (&mut self.found, next) {
            (_, Ok(None)) => {}
            (None, Err(error)) => return Err(error),
            (Some(_), Err(error)) => self.warnings.push(format!("{error:#}")),
            (Some(found), Ok(Some(next))) => {
                // Files such as `a.py` are reused, and their old cases may still be there.
                let may_differ = found.id.is_some() || next.url.is_some();
                if may_differ && !join::is_same_problem(found, &next, self.source) {
                    self.warnings.push(format!(
                        "the cases in {} are not judged, because they seem to be for another problem than {}",
                        next.name(),
                        found.name()
                    ));
                } else {
                    join::cases(found, next);
                }
            }
            (None, Ok(Some(next))) if !next.cases.list.is_empty() => self.found = Some(next),
            (None, Ok(Some(next))) => {
                if next.id.is_none() {
                    self.warnings.extend(next.warnings.iter().cloned());
                    if let Some(fault) = next.cases.faults.first() {
                        return Err(fault.clone().into());
                    }
                }
                if next.id.is_some() || next.constraints.is_some() {
                    self.caseless.get_or_insert(next);
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Option<Problem> {
        let Some(mut problem) = self.found else { return self.caseless };
        let earlier = self.caseless.and_then(|earlier| earlier.constraints);
        problem.constraints = problem.constraints.or(earlier);
        problem.warnings.extend(self.warnings);
        Some(problem)
    }
}

/// The error for a file that has no cases, which lists the ways to give it some.
pub fn nothing_found(source: &Path) -> anyhow::Error {
    let (file, text) = (shown(source), shown(&source.with_extension("txt")));
    let beside = statements(source).find(|path| path.is_file());
    let reasons = [beside.map(|path| statement::why_unread(&path)), beside::why_unused(source)];
    let reasons = String::from_iter(reasons.iter().flatten().map(|reason| format!("\n{reason}")));
    anyhow!(
        "found no cases for {file}. Give it some in one of these ways:\n  \
         - name its problem (`judge PROBLEM {file}`), or keep it in that problem's folder, or name it for the problem's id or contest letter\n  \
         - paste the statement into {text} or into the file's own comments, or give --statement FILE (- for stdin)\n  \
         - keep cph's .cph/, leetgo's testcases.txt, or a tests/ or samples/ folder of NAME.in and NAME.out beside it, or give -d DIR{reasons}"
    )
}

/// The workspace's problem that the file lies in or is named for.
fn owner(workspace: &Workspace, source: &Path) -> Result<Option<Problem>> {
    let (ids, _) = workspace.survey()?;
    let holds = |id: &&String| {
        source.starts_with(workspace.problem_folder(id))
            || source.starts_with(workspace.case_folder(id))
    };
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    let stem = files::stem(source);
    let named = || {
        ids.iter()
            .find(|id| **id == stem)
            .or_else(|| ids.iter().find(|id| plain(id) == plain(&stem)))
    };
    let id = ids.iter().find(holds).or_else(named).cloned();
    // A folder of `testdata/` is not a listed problem until it has a solution.
    let has_cases = |id: &String| check_id(id).is_ok() && workspace.case_folder(id).is_dir();
    let unlisted = || [stem.clone(), plain(&stem)].into_iter().find(has_cases);
    let id = id.or_else(unlisted).or_else(|| workspace.labelled(&stem, &ids));
    let Some(id) = id else { return Ok(None) };
    let problem = workspace.load(&id)?;
    let origin = Origin { kind: OriginKind::Problem, path: problem.cases.folder.clone() };
    Ok(Some(Problem { origin: Some(origin), ..problem }))
}

/// A statement that the user gave, with the settings of the workspace's problem that the solution
/// is for. `keeps_cases` is as for [`join::given_statement`].
pub fn with_owner(
    workspace: &Workspace,
    mut stated: Problem,
    source: &Path,
    keeps_cases: bool,
) -> Result<Problem> {
    match owner(workspace, source)? {
        Some(owner) if join::is_same_problem(&owner, &stated, source) => {
            return Ok(join::given_statement(owner, stated, keeps_cases))
        }
        Some(owner) => stated.warnings.push(format!(
            "the settings of {0} are not used, because the statement has none of its examples; to use both, name {0} before the file",
            owner.name()
        )),
        None => {}
    }
    beside::saved_cases(source).into_iter().for_each(|saved| join::cases(&mut stated, saved));
    Ok(stated)
}

/// A workspace's problem, together with the statement beside the solution if that describes it.
pub fn with_statement_beside(mut problem: Problem, source: &Path) -> Problem {
    match first_statement(own_statements(source)) {
        Ok(Some(stated)) if stated.cases.list.is_empty() && stated.constraints.is_none() => {}
        Ok(Some(stated)) if join::is_same_problem(&problem, &stated, source) => {
            problem = join::settings(problem, &stated);
            // An interactive problem's example is a transcript, and no input for the interactor.
            if !problem.checking.judging.is_interactive() {
                join::cases(&mut problem, stated);
            }
        }
        Ok(Some(stated)) => problem.warnings.push(format!(
            "{0} is not used, because it has none of the examples of {1}; to use both, name {1} and give --statement {0}",
            stated.name(),
            problem.name()
        )),
        Ok(None) => {}
        Err(error) => problem.warnings.push(format!("{error:#}")),
    }
    problem
}

/// Whether a file lies where the source's statement would.
pub fn has_statement(source: &Path) -> bool {
    statements(source).any(|path| path.is_file())
}

fn statements(source: &Path) -> impl Iterator<Item = PathBuf> {
    own_statements(source).into_iter().chain(folder_statements(source))
}

fn own_statements(source: &Path) -> Vec<PathBuf> {
    STATEMENT_ENDINGS.map(|ending| source.with_extension(ending)).into()
}

fn folder_statements(source: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from(FOLDER_STATEMENTS.map(|name| source.with_file_name(name)));
    let mut above = source.ancestors().skip(1);
    if let (Some(number), Some(all)) = (above.next().and_then(Path::file_name), above.next()) {
        let kinds = VAULT_KINDS.iter().filter(|_| all.ends_with("submissions"));
        paths.extend(kinds.map(|kind| all.with_file_name(kind).join(number).join("problem.html")));
    }
    paths
}

/// The first of these files that has examples, or else the first that exists.
fn first_statement(paths: Vec<PathBuf>) -> Result<Option<Problem>> {
    let mut found = None;
    for path in paths {
        // A large `a.txt` is someone's test input.
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() <= statement::LARGEST.0) {
            let problem = Statement::read(&path)?.problem(OriginKind::Statement, &path)?;
            if !problem.cases.list.is_empty() {
                return Ok(Some(problem));
            }
            found = found.or(Some(problem));
        }
    }
    Ok(found)
}
