//! Uses a workspace's problem and a statement of it together.
//!
//! An imported problem has samples and limits, and perhaps a checker that the user wrote. Only the
//! statement has the constraints, and says how answers are compared. The problem's own settings
//! win, and the statement fills in the rest.

use std::path::Path;

use crate::files;
use crate::model::{Case, Comparison, Judging, Problem, Site};

/// No example in a statement is larger than this many bytes.
const LARGEST_EXAMPLE: u64 = 1 << 16;

/// Whether the statement describes the problem. A file such as `a.txt` may be left from an earlier
/// contest, and a contest's letter is only a guess at the problem, so there must be evidence.
pub fn is_same_problem(problem: &Problem, stated: &Problem, source: &Path) -> bool {
    let is_inside = problem.folder.as_ref().is_some_and(|folder| source.starts_with(folder));
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = problem.id.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(&stem));
    let known = small_inputs(problem);
    is_inside
        || is_named
        || known.is_empty()
        || (stated.url.is_some() && stated.url == problem.url)
        || stated.title.eq_ignore_ascii_case(&problem.title)
        || small_inputs(stated).iter().any(|input| known.contains(input))
}

/// The problem, with the statement's settings where it has none of its own.
pub fn settings(mut problem: Problem, stated: &Problem) -> Problem {
    problem.statement = stated.origin.as_ref().map(|origin| origin.path.clone());
    if problem.running.limits == Site::default_limits(problem.site) {
        problem.running.limits = stated.running.limits;
    }
    problem.site = problem.site.or(stated.site);
    problem.constraints = problem.constraints.or_else(|| stated.constraints.clone());
    problem.running.is_in_place |= stated.running.is_in_place;
    problem.running.no_extra_time |= stated.running.no_extra_time;
    let (checking, told) = (&mut problem.checking, &stated.checking);
    // Importing sets only these two. Any other comparison is the user's choice.
    if let (Judging::Compare(own @ (Comparison::Lines | Comparison::CASELESS)), Some(comparison)) =
        (&mut checking.judging, told.judging.comparison())
    {
        *own = match comparison {
            Comparison::Lines => *own,
            Comparison::Tokens(mut tokens) => {
                tokens.ignores_case |= own.ignores_case();
                Comparison::Tokens(tokens)
            }
            other => other,
        };
        if checking.doubt.is_none() {
            (checking.doubt, checking.doubted_by) = (told.doubt, told.doubted_by.clone());
        }
    }
    problem
}

/// The problem, with those of the statement's examples that are not among its cases.
pub fn examples(mut problem: Problem, stated: Problem) -> Problem {
    // The example of an interactive problem is a transcript, which is no input for the interactor.
    if !problem.checking.judging.is_interactive() {
        let known = small_inputs(&problem);
        let is_new = |case: &Case| tokens(case).is_some_and(|input| !known.contains(&input));
        for mut case in stated.cases.list.into_iter().filter(is_new) {
            if problem.cases.list.iter().any(|own| own.name == case.name) {
                case.name.insert_str(0, "statement/");
            }
            problem.cases.list.push(case);
        }
    }
    problem
}

fn small_inputs(problem: &Problem) -> Vec<String> {
    problem.cases.list.iter().filter_map(tokens).collect()
}

/// A small case's input, with its spacing made uniform.
fn tokens(case: &Case) -> Option<String> {
    let text = (case.input_size() <= LARGEST_EXAMPLE).then(|| files::read_text(&case.input))?;
    Some(text.ok()?.split_whitespace().collect::<Vec<_>>().join(" "))
}
