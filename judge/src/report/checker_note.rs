//! Suggests a checker after a wrong answer that may be another valid answer.

use super::difference;
use crate::engine::run::ProblemRun;
use crate::grade::check::Excerpt;
use crate::grade::{Judgement, Reason};
use crate::model::Problem;

/// A package or a problem with its own validator or generator would already have a checker, if it
/// needed one. Any other problem may accept several answers without the judge knowing it.
pub fn note(run: &ProblemRun) -> Option<String> {
    run.results.iter().find_map(|result| for_failure(&run.problem, &result.judgement))
}

pub fn for_failure(problem: &Problem, judgement: &Judgement) -> Option<String> {
    let kit = &problem.kit;
    let is_authored = problem.is_published()
        || kit.generator.is_some()
        || !kit.validators.is_empty()
        || !kit.submissions.is_empty();
    (!is_authored && may_be_valid(judgement)).then(|| {
        let way = match problem.id {
            Some(_) => format!("add a checker as {}", problem.shown_file("check.py")),
            None => "give a checker with --checker FILE".to_owned(),
        };
        format!("if this problem accepts more than one answer, this output may be valid too; {way} to judge it")
    })
}

fn may_be_valid(judgement: &Judgement) -> bool {
    let Reason::Differs(found) = &judgement.reason else { return false };
    judgement.doubt.is_none()
        && found.actual.last_filled_line > 0
        && difference::hint(found).is_none()
        && !is_decision(&found.expected)
        && !is_decision(&found.actual)
}

/// Whether the line only says if an answer exists. Two valid answers cannot disagree on that.
fn is_decision(excerpt: &Excerpt) -> bool {
    const WORDS: [&str; 6] = ["yes", "no", "true", "false", "impossible", "possible"];
    excerpt.focus().is_some_and(|line| {
        WORDS.iter().any(|word| line.bytes.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
    })
}
