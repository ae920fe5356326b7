//! Prints a run on one input: the program's output alone on stdout, and all else on stderr.

use std::io::{self, IsTerminal, Read, Write};

use super::print;
use crate::grade::Judgement;
use crate::process::{Outcome, Stream};
use crate::report;

/// Passes on a piece of what the program wrote.
pub fn relay(stream: Stream, bytes: &[u8]) {
    let _ = match stream {
        Stream::Stdout => print::data(bytes),
        Stream::Stderr => io::stderr().write_all(bytes),
    };
}

/// Passes on everything that the program wrote.
pub fn streams(outcome: &Outcome) -> io::Result<()> {
    print::to_stderr(&report::input::dropped_stderr(outcome.stderr.dropped));
    relay(Stream::Stderr, &outcome.stderr.bytes);
    let (mut output, mut buffer) = (outcome.output.open()?, vec![0; 1 << 16]);
    loop {
        match output.read(&mut buffer)? {
            0 => return Ok(()),
            count => print::data(&buffer[..count])?,
        }
    }
}

/// Prints the verdict, the time and the memory, starting on a new line.
pub fn figures(judgement: &Judgement, outcome: &Outcome) -> io::Result<()> {
    let mut last = outcome.stderr.bytes.last().copied();
    if io::stdout().is_terminal() {
        last = io::BufReader::new(outcome.output.open()?).bytes().last().transpose()?.or(last);
    }
    if last.is_some_and(|byte| byte != b'\n') {
        relay(Stream::Stderr, b"\n");
    }
    print::to_stderr(&report::input::figures(judgement));
    Ok(())
}
