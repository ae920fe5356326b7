//! The first lines of a report. They say which cases, function and comparison the judge chose.

use super::page::{paint, Page, FAINT};
use super::{doubt, escape};
use crate::files::shown;
use crate::interface::{Interface, Order, Remarks};
use crate::model::{Origin, OriginKind, Problem};

/// Says where the cases were found, and which function is called.
pub fn line(page: &mut Page, problem: &Problem, on_solution: &Remarks) {
    cases(page, problem);
    if let Some(interface) =
        problem.running.interface.as_ref().filter(|_| problem.running.is_inferred)
    {
        let call = match interface {
            Interface::Class(class) => format!("the class {}", class.name),
            _ => interface.to_string(),
        };
        let rules = comparison(problem).into_iter().filter(|_| problem.origin.is_none());
        let parts: Vec<String> = [format!("Calling {call}")].into_iter().chain(rules).collect();
        page.line(paint(FAINT, parts.join("; ")));
        remarks(page, on_solution);
    }
}

/// For `-v`: the phrases of the statement that changed the comparison.
pub fn evidence(page: &mut Page, problem: &Problem) {
    for sentence in &problem.checking.evidence {
        page.line(paint(FAINT, escape::line(sentence)));
    }
}

fn remarks(page: &mut Page, Remarks { rivals, is_reordered }: &Remarks) {
    if !rivals.is_empty() {
        let names: Vec<&str> = rivals.iter().take(5).map(|rival| rival.name.as_str()).collect();
        let more = if rivals.len() > names.len() { ", or others" } else { "" };
        page.note(&format!("the function to call could also be `{}`{more}", names.join("` or `")));
    }
    if *is_reordered {
        page.note(
            "the examples list these parameters in another order. The judge passes them by \
             name, but a site passes them by position, so check the order against the site's template");
    }
}

fn cases(page: &mut Page, problem: &Problem) {
    let own_cases = |_| Origin { kind: OriginKind::Problem, path: problem.cases.folder.clone() };
    let origin = problem.origin.clone().or(problem.statement.as_ref().map(own_cases));
    let Some(origin) = &origin else { return };
    let describe = |origin: &Origin| {
        let path = shown(&origin.path);
        match origin.kind {
            OriginKind::Problem => format!("the cases of {}, in {path}", problem.name()),
            OriginKind::Statement => format!("the examples in {path}"),
            OriginKind::Pasted => "the examples in the pasted statement".to_owned(),
            OriginKind::Comments => format!("the examples in the comments of {path}"),
            OriginKind::Cph => format!("the tests that cph saved in {path}"),
            OriginKind::Leetgo => format!("the cases that leetgo saved in {path}"),
            OriginKind::Folder => format!("the cases in {path}"),
        }
    };
    let source = describe(origin);
    let more = problem.cases.more_origins.iter().map(|other| format!(", and {}", describe(other)));
    let mut more: String = more.collect();
    let is_described = |path: &std::path::PathBuf| {
        problem.cases.more_origins.iter().any(|other| other.path == *path)
    };
    match &problem.statement {
        Some(path) if *path == origin.path => {
            more += &format!(", and the settings of {}", problem.name())
        }
        Some(path) if !is_described(path) => {
            more += &format!(", and the statement in {}", shown(path))
        }
        _ => {}
    }
    let site = problem.site.map(|site| format!(" ({})", site.name)).unwrap_or_default();
    let parts = [vec![format!("Using {source}{site}{more}")], comparison(problem)].concat();
    page.line(paint(FAINT, escape::line(&parts.join("; "))));
}

/// The ways in which the comparison differs from the default.
pub fn comparison(problem: &Problem) -> Vec<String> {
    let Some(comparison) = problem.checking.judging.comparison() else { return Vec::new() };
    let order = match comparison.order() {
        Order::Kept => None,
        Order::Any => Some("in any order"),
        Order::Within => Some("in any order within each group"),
        Order::AnyWithin => Some("in any order, also within groups"),
    };
    let parts = [
        order.map(str::to_owned),
        comparison.tolerance().map(|tolerance| format!("numbers within {tolerance:e}")),
        comparison.ignores_case().then(|| "in any letter case".to_owned()),
        problem.checking.doubt.map(|doubt| doubt::cause(doubt).to_owned()),
    ];
    parts.into_iter().flatten().collect()
}
