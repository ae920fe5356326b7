//! What `--debug` adds to a report: the compiler's warnings, and every case's stderr.

use super::page::Page;
use super::{escape, failure, words};
use crate::build::Program;
use crate::engine::run::CaseResult;

const MOST_WARNINGS: usize = 10;
pub const STDERR_LINES: usize = 200;

pub fn warnings(page: &mut Page, program: &Program) {
    let warnings = &program.warnings;
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| page.line(escape::lines(warning)));
    if warnings.len() > MOST_WARNINGS {
        page.aside(format!(
            "… and {}",
            words::count(warnings.len() - MOST_WARNINGS, "more warning")
        ));
    }
    page.gap();
}

pub fn stderr<'a>(page: &mut Page, results: impl IntoIterator<Item = &'a CaseResult>) {
    for result in results {
        let title = format!("stderr of {}", escape::line(&result.case.name));
        failure::last_lines(page, &title, &result.judgement.stderr, STDERR_LINES);
    }
    page.gap();
}
