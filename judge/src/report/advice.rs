//! Warnings about a whole run, such as why a site may reject a function that passes here.

use std::collections::BTreeMap;
use std::path::Path;

use crate::build::{Program, Style};
use crate::cache;
use crate::engine::run::ProblemRun;
use crate::files::{self, shown};
use crate::model::SITES;

/// What the user should know about how the solution was built and run.
pub fn on_solution(run: &ProblemRun) -> Vec<String> {
    let Some(program) = &run.program else { return Vec::new() };
    let used = program.opened_files.used();
    [
        unimported(run),
        program.other_standard.map(|[failed, used]| format!("the solution does not compile as {failed}, so it was built as {used}; choose that when you submit")),
        refused_node_class(run).map(|(site, class)| format!("the solution defines `{class}`, which {site} supplies; remove that definition before you submit")),
        (!used.is_empty()).then(|| format!("the solution was judged on the files that it opens ({}), because the problem does not say that it uses stdin and stdout", used.join(", "))),
        unserved_files(run, program),
        program.was_edited().then(|| "a file of the solution was saved during the run; the verdicts are for the earlier version".to_owned()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The site's name, and the class of its own that the solution must not define again.
pub fn refused_node_class(run: &ProblemRun) -> Option<(&'static str, &'static str)> {
    let (site, program) = (run.problem.site?, run.program.as_ref()?);
    let is_allowed = site.allows_own_nodes?.contains(&program.language?.name());
    program.own_node_class.filter(|_| !is_allowed).map(|class| (site.name, class))
}

/// For a solution that fails every case, and opens other files than its problem has.
fn unserved_files(run: &ProblemRun, program: &Program) -> Option<String> {
    let files = &run.problem.running.files;
    let names = program.opened_files.unserved();
    let uses = |name: &Option<String>| name.as_ref().is_some_and(|name| names.contains(name));
    let all_fail = run.results.iter().all(|result| result.judgement.failed());
    (all_fail && !names.is_empty() && !uses(&files.input)).then(|| {
        format!(
            "the solution opens {}, but this problem reads {} and writes {}; change or remove the lines that open files",
            names.join(" and "),
            files.input.as_deref().unwrap_or("stdin"),
            files.output.as_deref().unwrap_or("stdout")
        )
    })
}

fn unimported(run: &ProblemRun) -> Option<String> {
    let site = run.problem.site.filter(|site| site.calls_function && !site.preloads_names)?;
    let program = run.program.as_ref().filter(|program| program.style() == Style::Function)?;
    let (names, generous) = (&program.unimported, SITES.iter().find(|site| site.preloads_names)?);
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    (!names.is_empty()).then(|| {
        format!(
            "the solution uses {} without an import; {} imports that for you, but {} does not, so add the import",
            quoted.join(", "),
            generous.name,
            site.name
        )
    })
}

/// For loose cases in several folders, where some folder has no passing case. It may hold another
/// problem's cases, or old drafts.
pub fn several_problems(run: &ProblemRun) -> Option<String> {
    const GROUPS: &str = "sample example secret sub group test pretest small large batch in gen";
    run.program.as_ref().filter(|_| run.problem.folder.is_none())?;
    run.results.iter().find(|result| result.judgement.failed())?;
    let inputs = || run.results.iter().map(|result| &result.case.input);
    let top = inputs().next()?.ancestors().find(|top| inputs().all(|at| at.starts_with(top)))?;
    // For each folder directly below `top`, and for `top` itself: its cases, and its failures.
    let mut counts: BTreeMap<&Path, (usize, usize)> = BTreeMap::new();
    for result in &run.results {
        let mut above = result.case.input.ancestors().skip(1);
        let folder = above.find(|folder| folder.parent() == Some(top)).unwrap_or(top);
        let (cases, failures) = counts.entry(folder).or_default();
        *cases += 1;
        *failures += usize::from(result.judgement.failed());
    }
    let is_group = |folder: &&Path| {
        let name = files::name(folder).to_lowercase();
        *folder == top || GROUPS.split(' ').any(|start| name.starts_with(start))
    };
    if counts.keys().all(is_group) {
        return None;
    }
    if counts.contains_key(top) {
        let failing: Vec<&Path> =
            counts.iter().filter(|(_, (_, failures))| *failures > 0).map(|(at, _)| *at).collect();
        let names: Vec<String> = failing.iter().take(5).map(|folder| shown(folder)).collect();
        return (!failing.is_empty() && !failing.contains(&top)).then(|| {
            format!(
                "only cases in the subfolder{} {}{} fail, and all others pass; if those are drafts or belong to another problem, move them out of {}",
                if failing.len() == 1 { "" } else { "s" },
                names.join(", "),
                if failing.len() > names.len() { ", …" } else { "" },
                shown(top)
            )
        });
    }
    let (best, _) = counts.iter().min_by_key(|(_, (cases, failures))| cases == failures)?;
    counts.values().any(|(cases, failures)| cases == failures).then(|| {
        format!(
            "the cases are in {} folders; if those are different problems, choose one, as in -d {}",
            counts.len(),
            shown(best)
        )
    })
}

/// For the first pass of a file, where the address-sanitized build could not be made.
pub fn sanitize(run: &ProblemRun) -> Option<String> {
    let site = run.problem.site.filter(|site| site.sanitizes)?;
    let program = run.program.as_ref().filter(|program| program.style() == Style::Function)?;
    let passed = !run.results.is_empty() && run.results.iter().all(|each| !each.judgement.failed());
    (passed && is_unchecked(program) && is_first_time(program)).then(|| {
        format!(
            "{} builds with the address sanitizer, so an out-of-range index can pass here and fail there; your compiler could not build with it, and --sanitize shows why",
            site.name
        )
    })
}

fn is_unchecked(program: &Program) -> bool {
    !program.sanitized
        && program.address_checked.is_none()
        && program.language.is_some_and(|each| !each.tools().address_flags.is_empty())
}

fn is_first_time(program: &Program) -> bool {
    let mut is_first = false;
    let marked = cache::shared(&("sanitizer advice", program.sources.first()), |_| {
        is_first = true;
        Ok(Some(Vec::new()))
    });
    is_first || marked.is_err()
}
