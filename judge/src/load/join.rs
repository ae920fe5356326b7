//! Combines what several places say of one problem, such as an imported problem and its statement.
//!
//! An imported problem has samples and limits, and perhaps a checker that the user wrote. Only the
//! statement has the constraints, and says how answers are compared. The problem's own settings
//! win, and the statement fills in the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::files::{self, shown};
use crate::model::{Case, Checking, Comparison, Judging, Kit, OriginKind, Problem, Site};

/// No example in a statement is larger than this many bytes.
const LARGEST_EXAMPLE: u64 = 1 << 16;

/// Whether the statement describes the problem. A file such as `a.txt` may be left from an earlier
/// contest, and a contest's letter is only a guess at the problem, so they must agree
/// in something, unless one of them has no cases to compare.
pub fn is_same_problem(problem: &Problem, stated: &Problem, source: &Path) -> bool {
    let is_inside = problem.folder.as_ref().is_some_and(|folder| source.starts_with(folder));
    let stem = files::stem(source);
    let is_named = problem.id.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(&stem));
    let inputs = |problem: &Problem| -> HashSet<u128> {
        problem.cases.list.iter().filter_map(|case| fingerprint([&case.input])).collect()
    };
    is_inside
        || is_named
        || problem.cases.list.is_empty()
        || stated.cases.list.is_empty()
        || (stated.url.is_some() && stated.url == problem.url)
        || stated.title.eq_ignore_ascii_case(&problem.title)
        || !inputs(stated).is_disjoint(&inputs(problem))
}

/// The problem, with the statement's settings where it has none of its own.
pub fn settings(mut problem: Problem, stated: &Problem) -> Problem {
    problem.statement = stated.origin.as_ref().map(|origin| origin.path.clone());
    if problem.running.limits == Site::default_limits(problem.site) {
        problem.running.limits = stated.running.limits;
    }
    problem.site = problem.site.or(stated.site);
    problem.warnings.extend_from_slice(&stated.warnings);
    problem.constraints = problem.constraints.or_else(|| stated.constraints.clone());
    problem.running.is_in_place |= stated.running.is_in_place;
    problem.running.returns_nodes |= stated.running.returns_nodes;
    problem.running.no_extra_time |= stated.running.no_extra_time;
    for (sample, settings) in &stated.running.case_settings {
        // The problem may have stored the same sample, cut at the same unclear place.
        let inputs = problem.cases.list.iter().map(|case| &case.input);
        for input in inputs.filter(|input| files::same_content(input, sample)).chain([sample]) {
            let own = problem.running.case_settings.entry(input.clone()).or_default();
            own.longer_outputs.clone_from(&settings.longer_outputs);
        }
    }

    let (checking, told) = (&mut problem.checking, &stated.checking);
    checking.unclear_lines.extend_from_slice(&told.unclear_lines);
    // Importing sets only these three. Any other comparison is the user's choice.
    if let (
        Judging::Compare(own @ (Comparison::Lines | Comparison::TOKENS | Comparison::CASELESS)),
        Some(comparison),
    ) = (&mut checking.judging, told.judging.comparison())
    {
        *own = match comparison {
            Comparison::Lines => *own,
            Comparison::Tokens(mut tokens) => {
                tokens.ignores_case |= own.ignores_case();
                Comparison::Tokens(tokens)
            }
            other => other,
        };
        checking.evidence.clone_from(&told.evidence);
        checking.caseless_words.clone_from(&told.caseless_words);
        if checking.doubt.is_none() {
            (checking.doubt, checking.doubted_by) = (told.doubt, told.doubted_by.clone());
        }
    }
    problem
}

/// The problem with a statement that the user gave, which decides the constraints and the cases.
/// With `keeps_cases`, the statement's examples are added to the problem's own cases.
pub fn given_statement(problem: Problem, stated: Problem, keeps_cases: bool) -> Problem {
    let mut problem = settings(problem, &stated);
    problem.constraints = stated.constraints.clone().or(problem.constraints);
    if !keeps_cases {
        (problem.cases, problem.origin) = (stated.cases, stated.origin);
    } else if !problem.checking.judging.is_interactive() {
        cases(&mut problem, Problem { warnings: Vec::new(), ..stated });
    }
    problem
}

/// A workspace's problem on the cases that `-d` names. A package brings all its settings, and loose
/// cases take the problem's.
pub fn other_cases(own: Problem, found: Problem, is_package: bool) -> Problem {
    if is_package {
        return Problem {
            id: own.id,
            kit: Kit { solution: own.kit.solution, ..found.kit },
            ..found
        };
    }
    let Problem { cases, warnings, .. } = found;
    Problem { cases, warnings, checking: Checking { scoring: None, ..own.checking }, ..own }
}

/// Adds the cases that `problem` does not have yet, and a checker if it has none.
pub fn cases(problem: &mut Problem, mut other: Problem) {
    let Some(origin) = other.origin else { return };
    if let (Judging::Compare(_), Judging::Checker(_)) =
        (&problem.checking.judging, &other.checking.judging)
    {
        problem.checking.judging = other.checking.judging;
    }
    problem.warnings.append(&mut other.warnings);
    let (cases, mut new) = (&mut problem.cases, other.cases.list);
    cases.faults.append(&mut other.cases.faults);
    if origin.is_extracted() && !new.is_empty() {
        let of_case = |case: &Case| fingerprint(case.files());
        let known: HashSet<u128> = cases.list.iter().filter_map(of_case).collect();
        new.retain(|case| of_case(case).is_none_or(|own| !known.contains(&own)));
    }
    if new.is_empty() {
        return;
    }
    // Ordinary comments can look like an example, so they count only where nothing else does.
    if origin.kind == OriginKind::Comments {
        return problem.warnings.push(format!(
            "the examples in the comments of {} are not judged, because it has other cases",
            shown(&origin.path)
        ));
    }
    let taken: HashSet<String> = cases.list.iter().map(|case| case.name.clone()).collect();
    if new.iter().any(|case| taken.contains(&case.name)) {
        let place = shown(&origin.path);
        new.iter_mut().for_each(|case| case.name = format!("{place}/{}", case.name));
    }
    cases.list.append(&mut new);
    cases.more_origins.push(origin);
}

/// Equal for small files that differ only in spacing.
fn fingerprint<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Option<u128> {
    let mut text = String::new();
    for path in paths {
        path.metadata().ok().filter(|file| file.len() <= LARGEST_EXAMPLE)?;
        text.extend(files::read_text(path).ok()?.split_whitespace().flat_map(|word| [word, " "]));
        text.push('\0');
    }
    Some(xxh3_128(text.as_bytes()))
}
