//! `--grader`: the organisers' files that call an olympiad solution, and are built with it.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::file;
use crate::engine::Execution;
use crate::files::{self, shown};
use crate::language::{imports, LanguageTable};
use crate::load::package::headers;
use crate::model::{Included, Problem};

/// What organisers call the file that has `main`.
const USUAL_NAMES: [&str; 4] = ["grader", "stub", "sample_grader", "lgrader"];

/// Adds the request's graders to the problem. With none, warns of one that seems to be forgotten.
pub fn apply(
    execution: &Execution,
    languages: &LanguageTable,
    mut problem: Problem,
    source: &Path,
) -> Result<Problem> {
    let language = |path: &Path| languages.of(path).map(|commands| &commands.name);
    let fits = |path: &Path| language(path).is_some() && language(path) == language(source);
    let named =
        execution.request.overrides.graders.iter().map(|named| file(named, execution.cancel));
    let named = named.collect::<Result<Vec<_>>>()?;
    if named.is_empty() {
        let forgotten = forgotten(&problem, source, &fits).map(|grader| shown(&grader));
        problem.warnings.extend(forgotten.map(|grader| {
            format!("{grader} is not used; if it calls this solution, give --grader {grader}")
        }));
        return Ok(problem);
    }
    let programs: Vec<&PathBuf> = named.iter().filter(|path| fits(path)).collect();
    if let Some(other) = named.iter().find(|path| language(path).is_some()) {
        ensure!(
            !programs.is_empty(),
            "the grader {} is not in the language of {}; give the grader for that language",
            shown(other),
            shown(source)
        );
    }
    let mut files = Vec::new();
    for path in &named {
        let name = PathBuf::from(path.file_name().unwrap_or_default());
        ensure!(
            !source.ends_with(&name),
            "the grader {} has the same name as the solution; rename one of them",
            shown(path)
        );
        files.extend((fits(path) || language(path).is_none()).then(|| (name, path.clone())));
    }
    for folder in programs.iter().filter_map(|path| path.parent()) {
        let mut found = headers(folder)?;
        found.retain(|(name, _)| files.iter().all(|(known, _)| known != name));
        files.append(&mut found);
    }
    let entry = programs.iter().find(|path| has_main(path)).or(programs.first());
    let entry = entry.and_then(|path| path.file_name()).map(PathBuf::from);
    problem.running.included = vec![Included { files, entry, ..Included::default() }];
    problem.running.interface = None;
    Ok(problem)
}

/// A grader beside the solution or its cases, where the solution has no `main` of its own.
fn forgotten(problem: &Problem, source: &Path, fits: &dyn Fn(&Path) -> bool) -> Option<PathBuf> {
    let cases = problem.cases.folder.as_path();
    let folders = [source.parent(), Some(cases), cases.parent()].into_iter().flatten();
    let extension = source.extension()?;
    let mut places = folders
        .filter(|folder| folder.is_absolute())
        .flat_map(|folder| USUAL_NAMES.map(|name| folder.join(name).with_extension(extension)));
    let grader = places.find(|path| path != source && fits(path) && path.is_file())?;
    (problem.running.included.is_empty() && !has_main(source)).then_some(grader)
}

fn has_main(source: &Path) -> bool {
    imports::has_main(&files::read_text(source).unwrap_or_default())
}
