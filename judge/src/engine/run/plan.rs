//! Which cases of which problems a run judges.

use std::sync::Arc;

use anyhow::Result;

use super::Run;
use crate::engine::{Execution, Request, RunOptions};
use crate::files;
use crate::grade::{Entry, Pair};
use crate::load::Workspace;
use crate::model::{Fault, Problem};

pub struct Plan {
    pub pair: Pair,
    /// The positions, among the problem's cases, of those to judge.
    pub cases: Vec<usize>,
}

impl Plan {
    pub fn of_all_cases(pair: Pair) -> Self {
        Self { cases: (0..pair.problem.cases.list.len()).collect(), pair }
    }
}

/// A plan for each problem that has a solution and cases. The other problems are noted in `run`.
pub fn plan(
    execution: &Execution,
    workspace: &Workspace,
    problems: &[Arc<Problem>],
    options: &RunOptions,
    run: &mut Run,
) -> Result<Vec<Plan>> {
    let Request { target, build, .. } = execution.request;
    let named_entry = execution.entry()?;
    let mut plans = Vec::new();
    for problem in problems {
        let found = &problem.cases;
        // Outside `testdata/`, an expected output with no input is no fault.
        let is_loose = target.directory.is_some() || problem.is_published();
        let faults = found.faults.iter().chain(found.orphans.iter().filter(|_| !is_loose));
        run.faults.extend(faults.map(|fault| fault.clone().of(problem.id.as_deref())));
        let reference = || problem.reference().map(|source| Entry::Source(source.to_owned()));
        let lack = match named_entry.clone().map_or_else(reference, Ok) {
            Err(error) => Fault::from(error),
            Ok(_) if found.list.is_empty() => problem.no_cases(),
            Ok(entry) => {
                plans.push(Plan::of_all_cases(Pair::new(workspace, problem, entry, *build)));
                continue;
            }
        };
        let exists = problem.folder.as_ref().is_some_and(|folder| folder.is_dir())
            || problem.written_solution().is_some();
        if !target.problems.is_empty() || target.finds_problem || is_loose || !exists {
            run.faults.push(lack.of(problem.id.as_deref()));
        } else {
            run.not_started.push(problem.name());
        }
    }
    if !plans.is_empty() {
        run.faults.extend(select(&mut plans, &options.patterns));
    } else if run.faults.is_empty() {
        run.faults.push(
            anyhow::anyhow!(
                "no cases to judge: no problem has both a solution and a case; see `judge list`"
            )
            .into(),
        );
    }
    Ok(plans)
}

/// Keeps the cases that a pattern names, and returns a fault for each pattern that names none.
/// A case's whole name stands for that case alone, whatever characters it holds.
pub fn select(plans: &mut Vec<Plan>, patterns: &[String]) -> Vec<Fault> {
    if patterns.is_empty() {
        return Vec::new();
    }
    let mut used = vec![false; patterns.len()];
    for Plan { pair, cases } in plans.iter_mut() {
        let all = &pair.problem.cases.list;
        let globs: Vec<Option<glob::Pattern>> = patterns
            .iter()
            .map(|pattern| {
                glob::Pattern::new(pattern)
                    .ok()
                    .filter(|_| !all.iter().any(|case| case.name == *pattern))
            })
            .collect();
        cases.retain(|&index| {
            let case = &all[index];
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
    plans.retain(|plan| !plan.cases.is_empty());
    let unused = patterns.iter().zip(used).filter(|(_, used)| !used);
    unused
        .map(|(pattern, _)| {
            anyhow::anyhow!("no case matches `{pattern}`; -v without --case names them all").into()
        })
        .collect()
}
