//! Shows one failure: its verdict and reason, the output or a diff, and the end of stderr.

use super::page::{badge, paint, Page, STRONG};
use super::{diff, escape, values, words};
use crate::grade::{Judgement, Reason};
use crate::process::Tail;

const STDERR_LINES: usize = 12;

/// The first line of the reason, for a list.
pub fn summary(judgement: &Judgement) -> String {
    escape::line(words::reason(judgement).lines().next().unwrap_or_default())
}

/// The verdict, the subject and the reason. The caller must escape `subject`.
pub fn headline(page: &mut Page, subject: &str, judgement: &Judgement) {
    let reason = words::reason(judgement);
    let (first, rest) = match judgement.reason {
        Reason::DidNotBuild(_) => ("did not build", reason.as_str()),
        _ => reason.split_once('\n').unwrap_or((&reason, "")),
    };
    page.line(format!(
        "{}  {}: {}",
        badge(judgement.verdict()),
        paint(STRONG, subject),
        escape::line(first)
    ));
    page.paragraph(rest);
}

/// The program's output or its diff, and the end of its stderr.
pub fn evidence(page: &mut Page, judgement: &Judgement, is_dialogue: bool) {
    output(page, judgement, is_dialogue);
    end_of(page, "stderr", &judgement.stderr);
}

pub fn output(page: &mut Page, judgement: &Judgement, is_dialogue: bool) {
    match (&judgement.reason, &judgement.output) {
        (Reason::Differs(difference), _) => match &difference.values {
            Some(found) => values::show(page, found),
            None => diff::show(page, difference),
        },
        (_, Some(dialogue)) if is_dialogue => {
            end_of(
                page,
                "dialogue (< read, > written by the solution)",
                &Tail { bytes: dialogue.head.clone(), dropped: 0 },
            );
        }
        (
            Reason::NoExpectedOutput(_) | Reason::Rejected(..) | Reason::Partial(..),
            Some(output),
        ) => page.quote("output", output),
        (_, Some(output)) if output.size > 0 => page.quote("output", output),
        _ => {}
    }
}

pub fn end_of(page: &mut Page, title: &str, tail: &Tail) {
    last_lines(page, title, tail, STDERR_LINES);
}

pub fn last_lines(page: &mut Page, title: &str, tail: &Tail, most: usize) {
    let text = tail.bytes.trim_ascii_end();
    if text.is_empty() {
        return;
    }
    page.heading(title);
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    let starts_mid_line = tail.dropped > 0 && lines.len() > 1;
    let (hidden, shown) =
        lines.split_at(lines.len().saturating_sub(most).max(usize::from(starts_mid_line)));
    let left_out = tail.dropped + hidden.iter().map(|line| line.len() as u64 + 1).sum::<u64>();
    if left_out > 0 {
        page.aside(format!("… the first {} left out", words::count(left_out, "byte")));
    }
    for line in shown {
        // A stack trace is indented with tabs, which hide nothing there.
        let tabs = line.iter().take_while(|&&byte| byte == b'\t').count();
        page.quoted_line(&[&b"    ".repeat(tabs), &line[tabs..]].concat());
    }
}
