//! Remarks on a whole run, such as what a site would hold against a function that passes here.

use std::collections::BTreeMap;
use std::path::Path;

use crate::build::{cache, Program, Style};
use crate::engine::run::ProblemRun;
use crate::files::shown;

pub fn unimported(run: &ProblemRun) -> Option<String> {
    let site = run.problem.site.filter(|site| site.calls_function && !site.preloads_names)?;
    let program = run.program.as_ref().filter(|program| program.style() == Style::Function)?;
    let names = program.unimported();
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    (!names.is_empty()).then(|| {
        format!(
            "the solution uses {} without an import; LeetCode supplies that, but {} does not, so add it",
            quoted.join(", "),
            site.name
        )
    })
}

/// For loose cases in folders that are not named as groups are, of which some fail throughout.
pub fn several_problems(run: &ProblemRun) -> Option<String> {
    const GROUPS: &str = "sample example secret sub group test pretest small large batch in gen";
    run.program.as_ref().filter(|_| run.problem.folder.is_none())?;
    let inputs = || run.results.iter().map(|result| &result.case.input);
    let top = inputs().next()?.ancestors().find(|top| inputs().all(|at| at.starts_with(top)))?;
    let mut has_pass: BTreeMap<&Path, bool> = BTreeMap::new();
    for result in &run.results {
        let mut above = result.case.input.ancestors().skip(1);
        let folder = above.find(|folder| folder.parent() == Some(top))?;
        *has_pass.entry(folder).or_default() |= !result.judgement.failed();
    }
    let is_group = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        GROUPS.split(' ').any(|start| name.starts_with(start))
    };
    let (best, _) = has_pass.iter().min_by_key(|(_, has_pass)| !**has_pass)?;
    (!has_pass.keys().all(is_group) && has_pass.values().any(|has_pass| !has_pass)).then(|| {
        format!(
            "the cases lie in {} folders; if those are different problems, name one, as in -d {}",
            has_pass.len(),
            shown(best)
        )
    })
}

/// For the first pass of each file.
pub fn sanitize(run: &ProblemRun) -> Option<String> {
    let site = run.problem.site.filter(|site| site.sanitizes)?;
    let program = run.program.as_ref().filter(|program| program.style() == Style::Function)?;
    let passed = !run.results.is_empty() && run.results.iter().all(|each| !each.judgement.failed());
    (passed && is_unchecked(program) && is_first_time(program)).then(|| {
        format!(
            "{} builds with the address sanitizer, which fails a bad index that passes here; try --sanitize before you submit",
            site.name
        )
    })
}

fn is_unchecked(program: &Program) -> bool {
    !program.sanitized && program.language.is_some_and(|each| ["c", "cpp"].contains(&each.name()))
}

fn is_first_time(program: &Program) -> bool {
    let mut is_first = false;
    let marked = cache::shared(&("sanitizer advice", program.sources.first()), |_| {
        is_first = true;
        Ok(Some(Vec::new()))
    });
    is_first || marked.is_err()
}
