//! The report of a run: the failures, then a line for each problem, then the total.

use std::collections::HashSet;

use super::page::{badge, paint, Page, ALARM, CAUTION, FAINT, GOOD};
use super::row::Row;
use super::verdicts::Verdicts;
use super::{checker_note, debug, doubt, escape, failure, origin, score, words};
use crate::build::Style;
use crate::engine::run::{CaseResult, Note, ProblemRun, Run};
use crate::files::shown;
use crate::grade::Reason;
use crate::model::{Problem, Score, Verdict};

/// This many failures of one problem are shown in full.
const SHOWN: usize = 3;
/// This many more get one line each.
const LISTED: usize = 20;

/// The options that decide what the report shows.
pub struct View {
    pub verbose: bool,
    pub debug: bool,
    /// Whether to say if the solution ran as a function. It is set for a file that the user named.
    pub says_style: bool,
    /// If set, the rerun command names no problem, because the judge finds it from the file.
    pub finds_problem: bool,
    /// The words that start the judge.
    pub program: Vec<String>,
    /// The options that the rerun command must repeat.
    pub options: Vec<String>,
}

impl View {
    /// The command that judges the same solution on this problem again.
    pub fn rerun(&self, problem: &Problem) -> Vec<String> {
        let id = problem.id.clone().filter(|_| !self.finds_problem);
        let words = self.program.iter().cloned().chain(["run".to_owned()]).chain(id);
        words.chain(self.options.iter().cloned()).collect()
    }
}

/// The part of the report that is printed as soon as a problem is finished.
pub fn page(problem: &ProblemRun, view: &View) -> Page {
    let mut page = Page::default();
    origin::line(&mut page, &problem.problem, &problem.solution.remarks);
    if view.verbose {
        origin::evidence(&mut page, &problem.problem);
    }
    if view.debug {
        problem.program.iter().for_each(|program| debug::warnings(&mut page, program));
        debug::stderr(
            &mut page,
            problem.results.iter().filter(|result| !result.judgement.failed()),
        );
    }
    failures(&mut page, problem, view);
    if let Some(doubt) = problem.results.iter().find_map(|result| result.judgement.doubt) {
        doubt::recipe(&mut page, &problem.problem, doubt);
    }
    if let Some(note) = checker_note::note(problem) {
        page.note(&note);
    }
    if view.verbose {
        every_case(&mut page, problem, view);
    }
    page.gap();
    page
}

/// The end of the report. To save memory, it keeps only a few lines for each problem.
#[derive(Default)]
pub struct Summary {
    rows: Vec<Vec<String>>,
    /// Each problem's name and its scores.
    scores: Vec<(String, Vec<Score>)>,
    verdicts: Verdicts,
}

impl Summary {
    pub fn add(&mut self, problem: &ProblemRun, view: &View) {
        self.rows.extend((!problem.results.is_empty()).then(|| summary_row(problem, view)));
        self.scores.push((label(problem), problem.scores.clone()));
        for result in &problem.results {
            self.verdicts.add(result.judgement.verdict());
        }
    }

    pub fn page(mut self, run: &Run) -> Page {
        let mut page = Page::default();
        let unstarted =
            |id: &String| vec![paint(FAINT, "-"), id.clone(), paint(FAINT, "not started")];
        self.rows.extend(run.not_started.iter().map(unstarted));
        page.table(&self.rows, &[2, 4, 7]);
        for (name, scores) in &self.scores {
            if !scores.is_empty() && self.scores.len() > 1 {
                page.line(format!("{name}:"));
            }
            score::table(&mut page, scores);
        }
        total(&mut page, run, &self.verdicts);
        page
    }
}

fn label(problem: &ProblemRun) -> String {
    escape::line(&problem.problem.name())
}

fn failures(page: &mut Page, problem: &ProblemRun, view: &View) {
    let mut failures: Vec<&CaseResult> =
        problem.results.iter().filter(|result| result.judgement.failed()).collect();
    if let Some(first) = failures.first().filter(|_| problem.program.is_none()) {
        return failure::headline(page, &label(problem), &first.judgement);
    }
    failures.sort_by_cached_key(|result| result.case.input_size());
    // The smallest case of each verdict comes first, so that every kind of failure is shown.
    let mut seen = HashSet::new();
    let is_first = |result: &&CaseResult| seen.insert(result.judgement.verdict().code());
    let (mut ordered, repeats): (Vec<_>, Vec<_>) = failures.into_iter().partition(is_first);
    let in_full = ordered.len().max(SHOWN);
    ordered.extend(repeats);
    let (in_full, rest) = ordered.split_at(in_full.min(ordered.len()));
    for result in in_full {
        details(page, problem, result, view);
        page.gap();
    }
    if view.debug {
        debug::stderr(page, rest.iter().copied());
    }
    if !rest.is_empty() && !view.verbose {
        page.line(format!("{} of {}:", words::count(rest.len(), "more failure"), label(problem)));
        let row = |result: &&CaseResult| {
            vec![
                badge(result.judgement.verdict()),
                escape::line(&result.case.name),
                short_reason(result),
            ]
        };
        page.table(&rest.iter().take(LISTED).map(row).collect::<Vec<_>>(), &[]);
        if rest.len() > LISTED {
            page.line(paint(
                FAINT,
                format!("… and {} more; -v lists every case", rest.len() - LISTED),
            ));
        }
    }
}

fn short_reason(result: &CaseResult) -> String {
    let is_invalid = result.notes.iter().any(|note| matches!(note, Note::Invalid(_)));
    failure::summary(&result.judgement)
        + if is_invalid { " (the validator rejects this input)" } else { "" }
}

fn details(page: &mut Page, problem: &ProblemRun, result: &CaseResult, view: &View) {
    let CaseResult { case, judgement, notes, input } = result;
    let id = problem.problem.id.as_deref().unwrap_or_default();
    let extracted_from = problem
        .problem
        .cases_copied_from()
        .filter(|_| case.input.starts_with(&problem.problem.cases.folder));
    failure::headline(page, escape::line(&format!("{id} {}", case.name)).trim_start(), judgement);
    if let Some(input) = input {
        let file = format!("input ({})", escape::line(&shown(&case.input)));
        page.quote(if extracted_from.is_some() { "input" } else { &file }, input);
    }
    let is_dialogue = problem.problem.checking.judging.is_interactive();
    if view.debug {
        failure::output(page, judgement, is_dialogue);
        failure::last_lines(page, "stderr", &judgement.stderr, debug::STDERR_LINES);
    } else {
        failure::evidence(page, judgement, is_dialogue);
    }
    for note in notes {
        page.line(format!("  {} {}", paint(CAUTION, "note:"), escape::lines(&words::note(note))));
    }
    let command = |words: &[&str]| {
        let words = words.iter().filter(|word| !word.is_empty()).map(|word| (*word).to_owned());
        view.program.iter().cloned().chain(words).collect::<Vec<_>>()
    };
    if matches!(judgement.reason, Reason::NoExpectedOutput(_)) {
        let mut advice = escape::line(&match extracted_from {
            Some(origin) => format!("add the right answer to {}", shown(origin)),
            None => format!("save the right answer as {}", shown(&case.expected_path())),
        });
        if !id.is_empty() && !view.options.iter().any(|word| word == "-d") {
            advice += &format!(
                ", or have the judge write it if two solutions agree: {}",
                escape::command(&command(&["generate", id]))
            );
        }
        page.line(format!("  {} {advice}", paint(CAUTION, "to do:")));
    }
    let earlier = match &result.judgement.reason {
        Reason::Leftover(earlier, _) => earlier.as_slice(),
        _ => &[],
    };
    let option = |name: &String| match name.starts_with('-') {
        true => vec![format!("--case={name}")],
        false => vec!["--case".into(), name.clone()],
    };
    let name = [&case.name].into_iter().chain(earlier).flat_map(option).collect();
    page.line(format!(
        "  {} {}",
        paint(FAINT, "rerun:"),
        escape::command(&[view.rerun(&problem.problem), name].concat())
    ));
}

fn every_case(page: &mut Page, problem: &ProblemRun, view: &View) {
    let row = |result: &CaseResult| {
        let figures = result.judgement.usage.map(|(usage, _)| {
            [
                format!("{} CPU", words::time(usage.cpu)),
                format!("{} wall", words::time(usage.wall)),
                words::size(usage.memory),
                format!("{} out", words::count(usage.output.0, "byte")),
            ]
        });
        let name = escape::line(
            format!("{} {}", problem.problem.id.as_deref().unwrap_or_default(), result.case.name)
                .trim_start(),
        );
        let remarks = if problem.program.is_some() { short_reason(result) } else { String::new() };
        [
            vec![badge(result.judgement.verdict()), name],
            figures.unwrap_or_default().into(),
            vec![remarks],
        ]
        .concat()
    };
    page.gap();
    if let Some(program) = &problem.program {
        let why = words::style_reason(program.choice.reason);
        page.line(paint(
            FAINT,
            format!("{}: {}, because {why}", label(problem), words::style(program.style())),
        ));
    }
    page.table(&problem.results.iter().map(row).collect::<Vec<_>>(), &[2, 3, 4, 5]);
    for result in problem.results.iter().filter(|result| !result.judgement.failed() && !view.debug)
    {
        let title = format!("stderr of {}", escape::line(&result.case.name));
        failure::end_of(page, &title, &result.judgement.stderr);
    }
}

fn summary_row(problem: &ProblemRun, view: &View) -> Vec<String> {
    let Row { verdict, passed, memory, .. } = Row::of(problem);
    let cases = words::count(problem.results.len(), "case");
    let mut row = vec![
        badge(verdict),
        label(problem),
        if verdict == Verdict::Accepted { cases } else { format!("{passed} of {cases}") },
    ];
    let usages = problem.results.iter().filter_map(|result| result.judgement.usage);
    if let Some(((slowest, limits), peak)) = usages.max_by_key(|(usage, _)| usage.cpu).zip(memory) {
        row.extend([
            paint(FAINT, "slowest"),
            words::time(slowest.cpu),
            format!("of {}", words::time(limits.cpu)),
        ]);
        row.extend([
            paint(FAINT, "peak"),
            words::size(peak),
            format!("of {}", words::size(limits.memory)),
        ]);
        let mut remarks = Vec::new();
        if let Some(program) = &problem.program {
            remarks.extend(
                (view.says_style && problem.problem.running.interface.is_some())
                    .then(|| words::style(program.style()).to_owned()),
            );
            remarks.extend(
                (program.choice.is_ambiguous() && program.style() == Style::Function)
                    .then(|| "its code that reads stdin did not run".to_owned()),
            );
            remarks.extend(program.sanitized.then(|| "sanitized".to_owned()));
            remarks.extend(program.other_standard.map(|[_, used]| format!("as {used}")));
            let refused = super::advice::refused_node_class(problem);
            remarks.extend(
                refused
                    .map(|(site, class)| format!("{site} would reject its definition of {class}")),
            );
        }
        let near = problem
            .results
            .iter()
            .filter_map(|result| Some((result.judgement.near_limit()?, &result.case.name)));
        if let Some((limit, case)) = near.max_by(|one, other| one.0 .1.total_cmp(&other.0 .1)) {
            remarks.push(paint(
                CAUTION,
                format!("{} is {}", escape::line(case), words::near_limit(limit)),
            ));
        }
        row.push(remarks.join(", "));
    }
    row
}

fn total(page: &mut Page, run: &Run, verdicts: &Verdicts) {
    let mut parts = verdicts.parts("case", run);
    if run.interrupted || run.left_out > 0 {
        parts.push(format!(
            "{} not run ({})",
            run.left_out,
            if run.interrupted { "interrupted" } else { "--fail-fast" }
        ));
    }
    if verdicts.total() > 0 || run.interrupted {
        page.line(paint(if parts.len() == 1 { GOOD.bold() } else { ALARM }, parts.join(", ")));
    }
}
