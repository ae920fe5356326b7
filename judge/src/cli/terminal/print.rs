//! Writes results to stdout, and errors, warnings and status lines to stderr.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use crate::process::printable;
use crate::report::{self, Page};

/// The first error in writing a result.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Writes a result to stdout. A failure does not stop the work, and is reported by [`check`].
pub fn page(page: &Page) {
    if let Err(error) = write(anstream::stdout().lock(), page.text().as_bytes()) {
        LOST.get_or_init(|| error);
    }
}

/// Fails if any page could not be written.
pub fn check() -> anyhow::Result<()> {
    LOST.get().map_or(Ok(()), |error| anyhow::bail!("{error}"))
}

/// Writes data to stdout as it is.
pub fn data(bytes: &[u8]) -> io::Result<()> {
    write(io::stdout().lock(), &printable(bytes))
}

/// It is not an error if the reader has exited, as `head` does.
fn write(mut stdout: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn error(message: impl ToString) {
    to_stderr(&report::error(&message.to_string()));
}

pub fn warning(message: impl ToString) {
    to_stderr(&report::warning(&message.to_string()));
}

/// Says what the judge is doing, on stderr.
pub fn status(message: impl ToString) {
    to_stderr(&report::status(&message.to_string()));
}

pub fn to_stderr(page: &Page) {
    let _ = anstream::stderr().lock().write_all(page.text().as_bytes());
}

/// Clears the terminal for the next round of `--watch`.
pub fn clear_screen() {
    if io::stdout().is_terminal() {
        let _ = data(b"\x1b[2J\x1b[H");
    }
}
