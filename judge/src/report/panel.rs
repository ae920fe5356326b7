//! The terminal's wording as plain text, for a front end that does its own layout.

use super::page::Page;
use super::{
    advice, checker_note, counterexample, debug, doubt, failure, origin, package, score, workspace,
};
use crate::engine::run::ProblemRun;
use crate::engine::stress::{Finding, Stress};
use crate::grade::{Judgement, Reason};
use crate::interface::Remarks;
use crate::model::limits::FinalLimits;
use crate::model::Problem;

/// Where the cases come from, and how the solution is called and its output compared.
pub fn preface(problem: &Problem, remarks: &Remarks, is_final: FinalLimits) -> String {
    let mut page = package::recognised(problem, is_final, false);
    origin::line(&mut page, problem, remarks);
    page.plain().trim().to_owned()
}

/// The reason for a verdict, in one line.
pub fn summary(judgement: &Judgement) -> String {
    match judgement.reason {
        Reason::DidNotBuild(_) => "did not build".to_owned(),
        _ => failure::summary(judgement),
    }
}

/// The total, such as `30 of 100`.
pub fn score(run: &ProblemRun) -> Option<String> {
    run.scores.last().map(score::words)
}

/// What there is to say about a run besides its cases. A note may have several lines.
pub fn notes(run: &ProblemRun) -> Vec<String> {
    let [mut warnings, mut recipe, mut scores] = <[Page; 3]>::default();
    run.program.iter().for_each(|program| debug::warnings(&mut warnings, program));
    if let Some(doubt) = run.results.iter().find_map(|result| result.judgement.doubt) {
        doubt::recipe(&mut recipe, &run.problem, doubt);
    }
    if run.scores.len() > 1 {
        score::table(&mut scores, &run.scores);
    }
    let mut notes = advice::on_solution(run);
    notes.extend(checker_note::note(run));
    let is_reference = run.solution.entry.sources().first() == run.problem.kit.solution.as_ref();
    notes.extend(workspace::older_solutions(&run.problem).filter(|_| is_reference));
    notes.extend([warnings, recipe, scores].map(|page| page.plain().trim_end().to_owned()));
    notes.retain(|note| !note.is_empty());
    notes
}

/// The result of a stress test in a few lines, with the headline first, and the notes on it.
pub fn stress(stress: &Stress, problem: &Problem, seed: u64) -> (Vec<String>, Vec<String>) {
    let mut page = Page::default();
    let mut notes = super::stress::notes(stress, problem).split_off(stress.gaps.len().min(1));
    match &stress.finding {
        Finding::DidNotBuild(_) => page.line("The solution did not build"),
        Finding::Broken(what, ..) => page.line(what),
        Finding::Counterexample(found) if found.is_certain() => page.line("Counterexample"),
        Finding::Counterexample(found) => {
            counterexample::headline(&mut page, found);
            notes.extend(
                found.rules_to_check.iter().skip(1).map(|rule| format!("also check “{rule}”")),
            );
        }
        Finding::Nothing => {
            let unchecked =
                stress.constraints.iter().flat_map(|constraints| constraints.unchecked());
            notes.extend(
                unchecked.map(|line| format!("this rule was not enforced: “{}”", line.text)),
            );
        }
    }
    if matches!(stress.finding, Finding::Nothing | Finding::Counterexample(_)) {
        super::stress::summary(&mut page, stress, problem, seed);
    }
    (page.plain().lines().map(|line| line.trim().to_owned()).collect(), notes)
}
