//! Which cases of which problems a run judges.

use super::{Run, RunOptions, Solution};
use crate::files;
use crate::model::{Case, Fault, Problem};

/// The cases to judge for each problem that has any.
pub fn plan(
    problems: Vec<Problem>,
    options: &RunOptions,
    run: &mut Run,
) -> Vec<(Problem, Vec<Case>)> {
    let mut plans = Vec::new();
    for problem in problems {
        let found = &problem.cases;
        let faults = found.faults.iter().chain(found.orphans.iter().filter(|_| !options.loose));
        run.faults.extend(faults.map(|fault| fault.clone().of(problem.id.as_deref())));
        let lack = match problem.reference() {
            Err(error) if matches!(options.solution, Solution::Reference) => Fault::from(error),
            _ if found.list.is_empty() => problem.no_cases(),
            _ => {
                let cases = found.list.clone();
                plans.push((problem, cases));
                continue;
            }
        };
        let exists = problem.folder.as_ref().is_some_and(|folder| folder.is_dir())
            || problem.written_solution().is_some();
        if options.named || options.loose || !exists {
            run.faults.push(lack.of(problem.id.as_deref()));
        } else {
            run.not_started.push(problem.name());
        }
    }
    if !options.patterns.is_empty() && !plans.is_empty() {
        run.faults.extend(select(&mut plans, &options.patterns));
    } else if plans.is_empty() && run.faults.is_empty() {
        run.faults.push(
            anyhow::anyhow!(
                "no cases to judge: no problem has both a solution and a case; see `judge list`"
            )
            .into(),
        );
    }
    plans
}

/// Keeps the cases that a pattern names, and returns a fault for each pattern that names none.
/// A case's whole name stands for that case alone, whatever characters it holds.
fn select(plans: &mut Vec<(Problem, Vec<Case>)>, patterns: &[String]) -> Vec<Fault> {
    let mut used = vec![false; patterns.len()];
    for (_, cases) in plans.iter_mut() {
        let globs: Vec<Option<glob::Pattern>> = patterns
            .iter()
            .map(|pattern| {
                glob::Pattern::new(pattern)
                    .ok()
                    .filter(|_| !cases.iter().any(|case| case.name == *pattern))
            })
            .collect();
        cases.retain(|case| {
            let names = [&case.name, case.name.rsplit('/').next().unwrap_or_default()];
            let mut wanted = false;
            for ((pattern, glob), used) in patterns.iter().zip(&globs).zip(&mut used) {
                let matches = case.name == *pattern
                    || files::as_named(&case.input).ends_with(pattern)
                    || glob
                        .as_ref()
                        .is_some_and(|glob| names.iter().any(|name| glob.matches(name)));
                *used |= matches;
                wanted |= matches;
            }
            wanted
        });
    }
    plans.retain(|(_, cases)| !cases.is_empty());
    let unused = patterns.iter().zip(used).filter(|(_, used)| !used);
    unused
        .map(|(pattern, _)| {
            anyhow::anyhow!("no case matches `{pattern}`; -v without --case names them all").into()
        })
        .collect()
}
