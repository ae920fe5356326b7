//! Shows the input on which a stress test made the solution fail. If that input may be invalid,
//! the report gives no verdict, and names the rules to check.

use super::page::{paint, Page, CAUTION};
use super::reading::preview;
use super::{escape, failure, words};
use crate::engine::stress::{Counterexample, FoundIn};
use crate::files::text::shortened;
use crate::grade::Reason;
use crate::model::{Problem, Verdict};

const MOST_LINES: usize = 80;
/// A longer input is of no use on a screen, so only its start is shown.
const LONGEST_WHOLE_INPUT: usize = 2000;
/// The first line quotes at most this many characters of a rule.
const LONGEST_QUOTED_RULE: usize = 120;

pub fn show(page: &mut Page, found: &Counterexample, problem: &Problem) {
    let (failure, input) = (&found.failure, preview(&found.input));
    let judgement = &failure.judgement;
    headline(page, found);
    if found.input.len() > LONGEST_WHOLE_INPUT {
        page.quote_within("input", &input, 6, 100);
    } else {
        // Lines are left whole, so that the input can be copied.
        page.quote_within("input", &input, MOST_LINES, usize::MAX);
    }
    let lines = input.head.split_inclusive(|&byte| byte == b'\n').count();
    if lines > MOST_LINES || found.input.len() > LONGEST_WHOLE_INPUT.min(input.head.len()) {
        page.aside("use --save NAME or --format json to get the whole input");
    }
    if problem.checking.judging.is_interactive() {
        failure::evidence(page, judgement, true);
    } else {
        let [of_reference, of_solution] = if found.is_certain() {
            ["expected", "actual"]
        } else {
            ["the reference's answer", "the solution's answer"]
        };
        let is_compared = matches!(judgement.reason, Reason::Differs(_));
        let actual = judgement
            .output
            .clone()
            .filter(|_| !is_compared)
            .unwrap_or_else(|| preview(&failure.actual));
        failure.expected.iter().for_each(|expected| page.quote(of_reference, &preview(expected)));
        if failure.expected.is_some() || actual.size > 0 {
            page.quote(of_solution, &actual);
        }
        failure::end_of(page, "stderr", &judgement.stderr);
    }
    if let Some(drawing) = &found.drawing {
        page.heading("the reference explains");
        let lines: Vec<&[u8]> = drawing.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        lines.iter().take(MOST_LINES).for_each(|line| page.quoted_line(line));
        if lines.len() > MOST_LINES {
            page.aside(format!(
                "… {} left out",
                words::count(lines.len() - MOST_LINES, "more line")
            ));
        }
    }
}

pub(super) fn headline(page: &mut Page, found: &Counterexample) {
    let judgement = &found.failure.judgement;
    let Some(rule) = found.rules_to_check.first() else {
        let subject = match &found.found_in {
            FoundIn::Case(name) if !found.is_edited => escape::line(name),
            FoundIn::Case(name) => format!("counterexample, shrunk from {}", escape::line(name)),
            _ if found.needs_sanitizer => "counterexample, with sanitizers".to_owned(),
            _ => "counterexample".to_owned(),
        };
        return failure::headline(page, &subject, judgement);
    };
    let event = match (&judgement.reason, judgement.verdict()) {
        (Reason::Differs(_), _) => "The two programs differ",
        (_, Verdict::WrongAnswer) => "The solution's answer was rejected",
        (_, Verdict::RuntimeError) if found.failure.expected.is_some() => {
            "The two programs differ: the solution crashed"
        }
        (_, Verdict::RuntimeError) => "The solution crashed",
        _ => "The solution exceeded a limit",
    };
    let rule = shortened(rule, LONGEST_QUOTED_RULE);
    let others = match found.rules_to_check.len() - 1 {
        0 => String::new(),
        count => format!(" (and {} below)", words::count(count, "more rule")),
    };
    page.line(format!(
        "{} Check this rule: “{}”{others}",
        paint(CAUTION, format!("{event}, but the input may be invalid.")),
        escape::line(&rule)
    ));
    if !matches!(judgement.reason, Reason::Differs(_)) {
        page.paragraph(&words::reason(judgement));
    }
}
