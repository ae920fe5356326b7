//! The messages before and after a run under `--debugger`.

use super::page::{paint, Page, FAINT, STRONG};
use super::{escape, failure, words};
use crate::engine::{DebuggerEvent, Session};
use crate::process::Ending;

pub fn page(event: &DebuggerEvent) -> Page {
    let mut page = Page::default();
    match event {
        DebuggerEvent::NothingFails(count) => page.line(format!(
            "The solution passes {}, so the debugger was not started. Choose one case with --case NAME, or give --input FILE.",
            words::count(*count as u64, "case")
        )),
        DebuggerEvent::Starting(session) => starting(&mut page, session),
        DebuggerEvent::Ended { debugger, ending, answer } => {
            answer.iter().for_each(|answer| page.quote("output", answer));
            if *ending != Ending::SUCCESS {
                page.line(paint(FAINT, format!("`{}` {ending}.", escape::line(debugger))));
            }
        }
    }
    page
}

fn starting(page: &mut Page, session: &Session) {
    let name = session.case.map(|case| format!("case {}", escape::line(&case.name)));
    let name = name.unwrap_or_else(|| "this input".to_owned());
    if let Some(judgement) = session.failure {
        failure::headline(page, &name, judgement);
    }
    session.input.iter().for_each(|input| page.quote("input", input));
    session.expected.iter().for_each(|expected| page.quote("expected", expected));
    let debugger = escape::line(session.debugger);
    page.line(paint(STRONG, format!("Debugging {name} with {debugger}. No limits apply.")));
    session.commands.iter().for_each(|commands| page.line(paint(FAINT, commands)));
}
