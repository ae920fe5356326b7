//! The `[[groups]]` of `problem.toml`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use glob::Pattern;
use serde::Deserialize;

use crate::files::shown;
use crate::load::package::asks_for_group;
use crate::model::{Cases, Fault, Group, Member, Problem, Protocol};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    name: String,
    points: f64,
    /// Patterns of case names. By default, the cases in a folder of the group's name.
    cases: Option<Vec<String>>,
    #[serde(default)]
    requires: Vec<String>,
    #[serde(default)]
    score: Rule,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    /// As its worst case does.
    #[default]
    Min,
    /// Its cases share the points equally.
    Sum,
}

/// A pattern that matches no case is added to the faults of `cases`, and leaves no scoring.
pub fn scoring(manifest: &Path, tables: &[GroupTable], cases: &mut Cases) -> Result<Option<Group>> {
    let mut members = Vec::new();
    let mut unmatched = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let GroupTable { name, points, requires, .. } = table;
        let fault = |cause: &str| {
            Fault::at(manifest, format!("{}, group `{name}`: {cause}", shown(manifest)))
        };
        let is_earlier = |name: &String| tables[..index].iter().any(|other| other.name == *name);
        if name.is_empty() || is_earlier(name) {
            return Err(fault("each group needs a name of its own").into());
        }
        if !(0.0..=1e15).contains(points) {
            return Err(fault("`points` is a number that is not negative").into());
        }
        if let Some(unknown) = requires.iter().find(|required| !is_earlier(required)) {
            return Err(
                fault(&format!("it requires `{unknown}`, which is no group above it")).into()
            );
        }
        let mut patterns = Vec::new();
        for text in table.cases.clone().unwrap_or_else(|| vec![Pattern::escape(name) + "/*"]) {
            let pattern = Pattern::new(&text).map_err(|error| fault(error.msg))?;
            if !cases.list.iter().any(|case| pattern.matches(&case.name)) {
                unmatched.push(fault(&format!("no case matches `{text}`; see `judge list -v`")));
            }
            patterns.push(pattern);
        }
        if patterns.is_empty() {
            return Err(fault("`cases` is empty").into());
        }
        let mut names: Vec<&str> = cases.list.iter().map(|case| case.name.as_str()).collect();
        names.retain(|name| patterns.iter().any(|pattern| pattern.matches(name)));
        let group = match table.score {
            Rule::Min => Group::subtask(name, *points, names),
            Rule::Sum => Group::shared(name, *points, &names),
        };
        members.push(Member::Group(Group { requires: requires.clone(), ..group }));
    }
    let is_scored = !members.is_empty() && unmatched.is_empty();
    if !cases.list.is_empty() {
        cases.orphans.extend(unmatched);
    }
    Ok(is_scored.then(|| Group::sum("", members)))
}

/// Records each case's groups, so that a testlib validator or checker is given `--group NAME`.
pub fn tell_helpers(problem: &mut Problem) {
    let checking = &problem.checking;
    let Some(total) = checking.scoring.as_ref().filter(|_| checking.protocol == Protocol::Testlib)
    else {
        return;
    };
    let checker_asks = checking.judging.checker().is_some_and(|own| asks_for_group(&own.source));
    for group in total.groups() {
        let names: HashSet<&str> = group.case_names().collect();
        for case in problem.cases.list.iter().filter(|case| names.contains(case.name.as_str())) {
            let settings = problem.running.case_settings.entry(case.input.clone()).or_default();
            settings.groups.push(group.name.clone());
            if checker_asks {
                let arguments = vec!["--group".into(), group.name.clone()];
                settings.checker_arguments.get_or_insert(arguments);
            }
        }
    }
}
