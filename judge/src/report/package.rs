//! The line that says what was recognised in a package.

use super::page::{paint, Page, FAINT};
use super::{escape, score, words};
use crate::model::limits::FinalLimits;
use crate::model::{Comparison, Judging, Problem, Spacing};

/// `time_is_derived` is set by an audit, which calculates a time limit that the package does not state.
pub fn recognised(problem: &Problem, is_final: FinalLimits, time_is_derived: bool) -> Page {
    let mut page = Page::default();
    let Some(package) = &problem.package else { return page };
    let (time, memory) =
        (words::time(problem.running.limits.cpu), words::size(problem.running.limits.memory));
    let mut parts = vec![words::count(problem.cases.list.len(), "case")];
    parts.push(match package.time_rule {
        _ if package.states_time || is_final.time => time,
        Some(_) if time_is_derived => "no stated time limit".to_owned(),
        _ => format!("{time} (assumed, because it states no time limit; -t sets one)"),
    });
    let is_stated = package.states_memory || is_final.memory;
    parts.push(if is_stated { memory } else { format!("{memory} (assumed)") });
    parts.extend(problem.running.files.input.iter().map(|name| format!("reads {name}")));
    parts.extend(problem.running.files.output.iter().map(|name| format!("writes {name}")));
    parts.push(judging(problem));
    parts.extend(problem.checking.most_passes.map(|most| format!("up to {most} passes")));
    parts.extend(
        (!problem.running.included.is_empty())
            .then(|| "the package's files are built with the solution".into()),
    );
    parts.extend(problem.checking.scoring.as_ref().map(|total| match total.max_score {
        Some(most) => format!("{} points", score::rounded(most)),
        None => "scored".to_owned(),
    }));
    let line = format!("Using the {} {}: {}", package.format, package.name(), parts.join(", "));
    page.line(paint(FAINT, escape::line(&line)));
    page
}

fn judging(problem: &Problem) -> String {
    let rules = match &problem.checking.judging {
        Judging::Checker(checker) => return format!("a {} checker", checker.protocol),
        Judging::Interactive { interactor, .. } => {
            return format!("a {} interactor", interactor.protocol)
        }
        Judging::Compare(Comparison::Tokens(rules)) => rules,
        Judging::Compare(Comparison::Exact) => return "compared exactly".to_owned(),
        Judging::Compare(_) => return "compared by lines".to_owned(),
    };
    let tolerance = match (rules.absolute, rules.relative) {
        (Some(absolute), None) => format!(" within {absolute:e} (absolute)"),
        (None, Some(relative)) => format!(" within {relative:e} (relative)"),
        (Some(absolute), Some(relative)) if absolute != relative => {
            format!(" within {absolute:e} (absolute) or {relative:e} (relative)")
        }
        (both, _) => both.map(|both| format!(" within {both:e}")).unwrap_or_default(),
    };
    let spacing = match rules.spacing {
        Spacing::Any => "",
        Spacing::WithinLines => " line by line",
        Spacing::Same => " and spacing",
    };
    let case = if rules.ignores_case { "caseless " } else { "" };
    format!("compared by {case}tokens{spacing}{tolerance}")
}
