//! The reports of `list`, `new`, `import` and `bundle`.

use std::path::PathBuf;

use super::page::{paint, Page, FAINT, GOOD, STRONG};
use super::{escape, origin, words};
use crate::engine::bundle::Caveat;
use crate::engine::import::{Created, Event, Warning};
use crate::engine::new::Draft;
use crate::files::shown;
use crate::load::Workspace;
use crate::model::{Comparison, Problem};

pub fn list(problems: &[&Problem], with_cases: bool) -> Page {
    let mut page = Page::default();
    let row = |problem: &Problem| {
        let cases = &problem.cases.list;
        let state = match (
            problem.written_solution().is_some() || problem.id.is_none(),
            cases.is_empty(),
        ) {
            (false, _) => " (not started: no solution)",
            (true, true) => " (not started: no cases)",
            (true, false) => "",
        };
        let title = escape::line(&problem.title) + &paint(FAINT, state);
        vec![
            paint(STRONG, problem.name()),
            words::count(cases.len(), "case"),
            words::time(problem.running.limits.cpu),
            words::size(problem.running.limits.memory),
            title,
        ]
    };
    if !with_cases {
        page.table(&problems.iter().copied().map(row).collect::<Vec<_>>(), &[1, 2, 3]);
        return page;
    }
    for entry in problems {
        page.table(&[row(entry)], &[]);
        entry
            .cases
            .list
            .iter()
            .for_each(|case| page.line(format!("  {}", escape::line(&case.name))));
    }
    page
}

pub fn created(paths: &[PathBuf]) -> Page {
    let mut page = Page::default();
    paths.iter().for_each(|path| {
        page.line(format!("{} {}", paint(GOOD, "created"), escape::line(&shown(path))))
    });
    page
}

pub fn next_steps(workspace: &Workspace, id: &str) -> Page {
    let path = |path: PathBuf| escape::line(&shown(&path));
    let mut page = Page::default();
    page.line("");
    page.line("To fill in:");
    page.line(format!(
        "  1. {}: the limits, and the signature if the solution is a function",
        path(workspace.problem_folder(id).join("problem.toml"))
    ));
    page.line(format!("  2. {}: cases, as NAME.in and NAME.out", path(workspace.case_folder(id))));
    let solution = workspace.problem_folder(id).join("main.*");
    page.line(format!("  3. {}: a solution, in any language", path(solution)));
    page.line(format!(
        "Then run `judge {id}` to judge it, or `judge {id} FILE` to judge another solution."
    ));
    page
}

/// What was read from a statement.
pub fn kept(draft: &Draft) -> Page {
    let rules = draft.stated.constraints.iter().map(|_| "its constraints".to_owned());
    let limits = [words::time(draft.limits.cpu), words::size(draft.limits.memory)].join(" and ");
    let parts = [words::count(draft.samples.len(), "example"), limits]
        .into_iter()
        .chain(rules)
        .chain(origin::comparison(&draft.stated));
    let mut page = Page::default();
    page.line(format!("{}: {}", escape::line(&draft.title), parts.collect::<Vec<_>>().join("; ")));
    page.line(format!("Run `judge {} FILE` to judge a solution.", draft.id));
    page
}

/// What an import did, and the warnings about it.
pub fn imported(event: &Event) -> (Page, Vec<String>) {
    let (mut page, mut messages) = (Page::default(), Vec::new());
    match event {
        Event::Refused(cause) => messages.push(format!("refused a request: {cause}")),
        Event::AlreadyThere(id) => {
            page.line(format!("{id} is already here, so nothing was changed"))
        }
        Event::Completed(id, draft) => page.line(format!(
            "{} {} to {id}; its problem.toml was not changed; the site's limits are {} and {}",
            paint(GOOD, "added"),
            words::count(draft.samples.len(), "sample"),
            words::time(draft.limits.cpu),
            words::size(draft.limits.memory),
        )),
        Event::Created(created) => {
            let Created { draft, letter, solutions, warnings } = &**created;
            let (id, stated) = (&draft.id, &draft.stated);
            let mut figures = vec![
                words::count(draft.samples.len(), "sample"),
                words::time(draft.limits.cpu),
                words::size(draft.limits.memory),
            ];
            let is_caseless =
                stated.checking.judging.comparison().is_some_and(Comparison::ignores_case);
            figures.extend(is_caseless.then(|| "YES and NO in any letter case".to_owned()));
            let names =
                [&stated.running.files.input, &stated.running.files.output].into_iter().flatten();
            figures.extend(names.map(|name| format!("the named file {}", escape::line(name))));
            let step = match (solutions.first(), letter) {
                (Some(file), letter) => format!(
                    "edit {}, then `judge {}`",
                    escape::line(&shown(file)),
                    letter.as_ref().unwrap_or(id)
                ),
                (None, Some(letter)) => {
                    format!("judge it with `judge {letter}.cpp`, in any language")
                }
                (None, None) => format!("judge it with `judge {id} FILE`"),
            };
            page.line(format!(
                "{} {id}: {} ({}); {step}",
                paint(GOOD, "created"),
                escape::line(&draft.title),
                figures.join(", ")
            ));
            for warning in warnings {
                messages.push(match warning {
                    Warning::Interactive => format!("{id} is interactive: its cases get JE until you add an interactor as problems/{id}/interact.*; to type the replies yourself, use `--input -`"),
                    Warning::UnnamedFiles => format!("{id} reads or writes files on its site, but the import did not include their names; set [files] in its problem.toml, or use stdin and stdout"),
                    Warning::DefaultLimit(name) => format!("{id} came with no usable {name} limit, so the default is used"),
                    Warning::NoSamples => format!("{id} came with no samples"),
                });
            }
        }
    }
    (page, messages)
}

pub fn caveat(caveat: &Caveat) -> String {
    match caveat {
        Caveat::LeftIn(left) => format!(
            "{}: `{}` cannot be inlined, and the site will not have its file{}; if it is your own header, add its folder to `include` in judge.toml",
            left.place,
            left.directive,
            if left.is_conditional { ", which is harmless if the site skips that branch" } else { "" }
        ),
        Caveat::NoFunction(name) => format!("the site calls `{name}`, but this solution has no such function, so the bundle is a stdin program"),
        Caveat::RefusedLanguage { site, language, others } if others.is_empty() => format!("{site} does not accept {language}"),
        Caveat::RefusedLanguage { site, language, others } => {
            let others = Vec::from_iter(others.iter().map(|path| shown(path)));
            format!("{site} does not accept {language}; submit {} there", others.join(" or "))
        }
    }
}

/// Says which `main.*` was taken, where there are several.
pub fn older_solutions(problem: &Problem) -> Option<String> {
    Some(format!(
        "using {}, because it was saved after {}; to choose another, name the file, or set `solution` in problem.toml",
        shown(problem.kit.solution.as_ref()?),
        shown(problem.kit.older_solutions.first()?)
    ))
}
