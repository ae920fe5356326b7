//! The messages around a run on one input (`--input` and `--save`).

use std::path::PathBuf;

use super::page::{paint, Page, FAINT, GOOD};
use super::{debug, escape, failure, words};
use crate::build::Program;
use crate::files::shown;
use crate::grade::{Judgement, Reason};
use crate::process::END_OF_INPUT;

fn faint(text: &str) -> Page {
    let mut page = Page::default();
    page.line(paint(FAINT, text));
    page
}

pub fn did_not_build(error: String) -> Page {
    let mut page = Page::default();
    failure::headline(&mut page, "the solution", &Reason::DidNotBuild(error.into()).into());
    page
}

/// The compiler's warnings.
pub fn warnings(program: &Program) -> Page {
    let mut page = Page::default();
    debug::warnings(&mut page, program);
    page
}

pub fn prompt(is_dialogue: bool) -> Page {
    faint(&if is_dialogue {
        format!("The program is running. Type its input, and press {END_OF_INPUT} at the end.")
    } else {
        format!("Type the input, then press {END_OF_INPUT} to start the program.")
    })
}

/// Says how much of the start of stderr was not kept. The page is empty if all of it was.
pub fn dropped_stderr(bytes: u64) -> Page {
    match bytes {
        0 => Page::default(),
        _ => faint(&format!("… the first {} of stderr left out", words::count(bytes, "byte"))),
    }
}

/// The failure, if there is one, and the time and memory that the run used.
pub fn figures(judgement: &Judgement) -> Page {
    let mut page = Page::default();
    if judgement.failed() {
        failure::headline(&mut page, "this input", judgement);
    }
    if let Some((usage, limits)) = judgement.usage {
        let [cpu, most_cpu] = [usage.cpu, limits.cpu].map(words::time);
        let [memory, most_memory] = [usage.memory, limits.memory].map(words::size);
        page.line(paint(FAINT, format!("{cpu} of {most_cpu}, {memory} of {most_memory}")));
    }
    page
}

pub fn how_to_save() -> Page {
    faint("If this output is correct, use --save NAME instead of --input to keep it as a case.")
}

pub fn saved(files: &[PathBuf]) -> Page {
    let names: Vec<String> = files.iter().map(|path| escape::line(&shown(path))).collect();
    let mut page = Page::default();
    page.line(format!("{} {}", paint(GOOD, "saved"), names.join(" and ")));
    page
}
