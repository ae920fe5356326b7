//! Finds the cases of a source file that was named with no problem.

use std::path::Path;

use anyhow::{anyhow, Result};

use super::package::{self, Found};
use super::statement;
use super::{cph, folder, leetgo, Workspace};
use crate::files::shown;
use crate::model::{Origin, OriginKind, Problem};
use crate::statement::Statement;

const STATEMENT_ENDINGS: [&str; 4] = ["txt", "md", "html", "htm"];

/// The first of the ways that gives cases. Failing that, the first that says anything of the
/// problem, such as its constraints.
pub fn problem_of(workspace: &Workspace, source: &Path) -> Result<Option<Problem>> {
    if let Some(root) = source.parent().and_then(package::root_above) {
        if let Found::Package(problem) = package::open(root, &workspace.config.languages)? {
            return Ok(Some(*problem));
        }
    }
    let ways: [&dyn Fn() -> Result<Option<Problem>>; 6] = [
        &|| owner(workspace, source),
        &|| statement_beside(source),
        &|| Statement::read_comments(source)?.problem(OriginKind::Comments, source).map(Some),
        &|| cph::load(source),
        &|| leetgo::load(source),
        &|| Ok(test_folder(source)),
    ];
    let mut caseless: Option<Problem> = None;
    for way in ways {
        match way()? {
            Some(mut problem) if !problem.cases.list.is_empty() => {
                problem.constraints =
                    problem.constraints.or(caseless.and_then(|earlier| earlier.constraints));
                return Ok(Some(problem));
            }
            found => {
                caseless = caseless
                    .or(found
                        .filter(|problem| problem.id.is_some() || problem.constraints.is_some()))
            }
        }
    }
    Ok(caseless)
}

/// The error for a file that has no cases, which lists the ways to give it some.
pub fn nothing_found(source: &Path) -> anyhow::Error {
    let (file, text) = (shown(source), shown(&source.with_extension("txt")));
    let beside = STATEMENT_ENDINGS
        .iter()
        .map(|ending| source.with_extension(ending))
        .find(|path| path.is_file());
    let unread = beside.map(|path| format!("\n{}", statement::no_examples(&shown(&path))));
    anyhow!(
        "found no cases for {file}. Give it some in one of these ways:\n  \
         - name its problem (`judge PROBLEM {file}`), or keep it in that problem's folder, or name it for the problem's id or contest letter\n  \
         - paste the statement into {text} or into the file's own comments, or give --statement FILE (- for stdin)\n  \
         - keep cph's .cph/, leetgo's testcases.txt, or a test/ or tests/ folder of NAME.in and NAME.out beside it, or give -d DIR{}",
        unread.unwrap_or_default()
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
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let named = || {
        ids.iter()
            .find(|id| **id == stem)
            .or_else(|| ids.iter().find(|id| plain(id) == plain(&stem)))
    };
    let id = ids.iter().find(holds).or_else(named).cloned();
    let Some(id) = id.or_else(|| workspace.labelled(&stem, &ids)) else { return Ok(None) };
    let problem = workspace.load(&id)?;
    let origin = Origin { kind: OriginKind::Problem, path: problem.cases.folder.clone() };
    Ok(Some(Problem { origin: Some(origin), ..problem }))
}

fn statement_beside(source: &Path) -> Result<Option<Problem>> {
    let mut found = None;
    for path in STATEMENT_ENDINGS.map(|ending| source.with_extension(ending)) {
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

/// Where several solutions share the folder, each has a folder of its own name in it.
fn test_folder(source: &Path) -> Option<Problem> {
    let stem = source.file_stem()?;
    let folders = ["test", "tests"].map(|name| source.with_file_name(name));
    let candidates = folders.iter().flat_map(|folder| [folder.join(stem), folder.clone()]);
    let mut found = candidates.filter(|folder| folder.is_dir()).map(|path| folder::discover(&path));
    let mut cases = found.find(|cases| !cases.list.is_empty())?;
    cases.orphans.clear();
    let origin = Origin { kind: OriginKind::Folder, path: cases.folder.clone() };
    Some(Problem { cases, origin: Some(origin), ..Problem::default() })
}
