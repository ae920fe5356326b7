//! One run on an input: the program's output alone on stdout, and all else on stderr.

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use super::page::{paint, Page, FAINT, GOOD};
use super::{debug, escape, failure, words};
use crate::build::Program;
use crate::files::shown;
use crate::grade::{Judgement, Reason};
use crate::process::{Outcome, Stream};

fn tell(page: &Page) {
    let _ = anstream::stderr().lock().write_all(page.text().as_bytes());
}

fn aside(text: &str) {
    let mut page = Page::default();
    page.line(paint(FAINT, text));
    tell(&page);
}

pub fn did_not_build(error: String) {
    let mut page = Page::default();
    failure::headline(&mut page, "the solution", &Reason::DidNotBuild(error.into()).into());
    tell(&page);
}

pub fn warnings(program: &Program) {
    let mut page = Page::default();
    debug::warnings(&mut page, program);
    tell(&page);
}

pub fn prompt(is_dialogue: bool) {
    aside(if is_dialogue {
        "The program is running. Type its input; Ctrl-D ends that."
    } else {
        "Type the input; Ctrl-D starts the program."
    });
}

/// Passes on a piece of a dialogue.
pub fn relay(stream: Stream, bytes: &[u8]) {
    let _ = match stream {
        Stream::Stdout => super::print_data(bytes),
        Stream::Stderr => io::stderr().write_all(bytes),
    };
}

/// Passes on all that a program wrote.
pub fn streams(outcome: &Outcome) -> io::Result<()> {
    let stderr = &outcome.stderr;
    if stderr.dropped > 0 {
        aside(&format!("… the first {} of stderr left out", words::count(stderr.dropped, "byte")));
    }
    relay(Stream::Stderr, &stderr.bytes);
    let (mut output, mut buffer) = (outcome.output.open()?, vec![0; 1 << 16]);
    loop {
        match output.read(&mut buffer)? {
            0 => return Ok(()),
            count => super::print_data(&buffer[..count])?,
        }
    }
}

pub fn figures(judgement: &Judgement, outcome: &Outcome) -> io::Result<()> {
    let mut page = Page::default();
    let mut last = outcome.stderr.bytes.last().copied();
    if io::stdout().is_terminal() {
        last = io::BufReader::new(outcome.output.open()?).bytes().last().transpose()?.or(last);
    }
    if last.is_some_and(|byte| byte != b'\n') {
        page.line("");
    }
    if judgement.failed() {
        failure::headline(&mut page, "this input", judgement);
    }
    if let Some((usage, limits)) = judgement.usage {
        let [cpu, most_cpu] = [usage.cpu, limits.cpu].map(words::time);
        let [memory, most_memory] = [usage.memory, limits.memory].map(words::size);
        page.line(paint(FAINT, format!("{cpu} of {most_cpu}, {memory} of {most_memory}")));
    }
    tell(&page);
    Ok(())
}

pub fn how_to_save() {
    aside("If that is right, --save NAME in place of --input keeps it as a case.");
}

pub fn saved(files: &[PathBuf]) {
    let names: Vec<String> = files.iter().map(|path| escape::line(&shown(path))).collect();
    let mut page = Page::default();
    page.line(format!("{} {}", paint(GOOD, "saved"), names.join(" and ")));
    tell(&page);
}
