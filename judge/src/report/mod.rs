//! Results as text for people and as JSON. Nothing else formats, and nothing else prints.

pub mod advice;
pub mod audit;
pub mod bench;
mod checker_note;
mod curve;
mod debug;
mod diff;
mod difference;
mod doubt;
mod escape;
mod failure;
pub mod generate;
pub mod input;
pub mod json;
mod meter;
mod origin;
pub mod package;
mod page;
pub mod rerun;
pub mod run;
mod score;
pub mod stress;
mod values;
mod words;
pub mod workspace;

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

pub use meter::Meter;
pub use page::Page;

use self::page::{paint, ALARM, CAUTION};

/// Why a result could not be written, if one could not.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Writes a result to stdout. A failure does not hold up the work, and is told by [`check_printed`].
pub fn print(page: &Page) {
    if let Err(error) = write(anstream::stdout().lock(), page.text().as_bytes()) {
        LOST.get_or_init(|| error);
    }
}

pub fn check_printed() -> anyhow::Result<()> {
    LOST.get().map_or(Ok(()), |error| anyhow::bail!("{error}"))
}

/// Writes data to stdout as it is.
pub fn print_data(bytes: &[u8]) -> io::Result<()> {
    write(io::stdout().lock(), bytes)
}

/// A reader that has gone away, like `head`, is no error.
fn write(mut stdout: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn error(message: impl ToString) {
    diagnose(&paint(ALARM, "error: "), &message.to_string());
}

pub fn warning(message: impl ToString) {
    diagnose(&paint(CAUTION, "warning: "), &message.to_string());
}

/// Says what the judge is doing, on stderr.
pub fn status(message: impl ToString) {
    diagnose("", &message.to_string());
}

fn diagnose(label: &str, message: &str) {
    let _ = writeln!(anstream::stderr().lock(), "{label}{}", escape::lines(message.trim_end()));
}

/// Makes room for the next round of `--watch`.
pub fn clear_screen() {
    if io::stdout().is_terminal() {
        let _ = print_data(b"\x1b[2J\x1b[H");
    }
}
