//! Turns the engine's results into words, diffs, drawings and JSON. It prints nothing, so that
//! every front end can use it.
//!
//! - A [`Page`] is styled text. Each command has a module that builds its pages: [`run`],
//!   [`stress`], [`audit`], [`generate`], [`mod@bench`], [`input`], [`reading`] and [`workspace`].
//! - [`several`] reports many solutions, with the table of a [`class`] and their [`relative`]
//!   scores. A [`row`] is the result of one of them.
//! - [`json`] and [`csv`] build the documents for scripts. Their keys are a contract; the wording is not.
//! - `words` says why a case got its verdict. `difference`, `diff` and `values` show how an output
//!   differs, and `failure` puts these together for one case.
//! - [`panel`] has the same wording as plain text, for the browser front end.
//! - [`escape`] makes a user's text safe to show. Every name and output must pass through it.

pub mod advice;
pub mod audit;
pub mod bench;
mod checker_note;
pub mod class;
mod counterexample;
pub mod csv;
pub mod curve;
mod debug;
pub mod debugger;
mod diff;
mod difference;
mod doubt;
pub mod escape;
mod failure;
pub mod generate;
pub mod input;
pub mod json;
mod origin;
pub mod package;
mod page;
pub mod panel;
pub mod reading;
pub mod relative;
pub mod rerun;
pub mod row;
pub mod run;
mod score;
pub mod several;
pub mod stress;
mod values;
mod verdicts;
pub mod words;
pub mod workspace;

pub use self::page::Page;
use self::page::{paint, ALARM, CAUTION};

pub fn error(message: &str) -> Page {
    labelled(&paint(ALARM, "error: "), message)
}

pub fn warning(message: &str) -> Page {
    labelled(&paint(CAUTION, "warning: "), message)
}

/// A message about what the judge is doing.
pub fn status(message: &str) -> Page {
    labelled("", message)
}

fn labelled(label: &str, message: &str) -> Page {
    let mut page = Page::default();
    page.line(format!("{label}{}", escape::lines(message.trim_end())));
    page
}
