//! Outputs that differ from a sample's expected one, and that the statement still shows to be right.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::check::{Difference, Excerpt};
use super::{Reason, Rules};
use crate::build::Program;
use crate::files;
use crate::process::{Output, Runner};

impl Rules<'_> {
    /// The built-in comparison, which also tries each other place where a copied sample may end.
    pub(super) fn compare_as_stated(
        &self,
        runner: &mut Runner,
        program: &Program,
        [input, expected]: [&Path; 2],
        output: &Output,
    ) -> Result<Reason> {
        let checking = &self.problem.checking;
        let mut found =
            match self.compare(program, input, expected, output, runner.cancel_token())? {
                Reason::Differs(found) => found,
                reason => return Ok(reason),
            };
        if found.only_letter_case && is_case_free(&checking.caseless_words, expected, output)? {
            return Ok(Reason::Accepted);
        }
        let cut = found.expected.last_filled_line;
        for [_, longer] in checking.longer_samples.iter().filter(|[given, _]| holds(input, given)) {
            let longer = runner.scratch()?.file(longer.as_bytes())?;
            match self.compare(program, input, &longer, output, runner.cancel_token())? {
                Reason::Differs(other) if other.expected.line > cut && starts_alike(&other) => {
                    found = other
                }
                Reason::Differs(_) => {}
                reason => return Ok(reason),
            }
        }
        Ok(Reason::Differs(found))
    }
}

fn holds(path: &Path, text: &str) -> bool {
    path.metadata().is_ok_and(|file| file.len() == text.len() as u64)
        && std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Whether the two lines that differ have the same first word. A program that prints the start of a
/// line shows that the line is output.
fn starts_alike(Difference { expected, actual, .. }: &Difference) -> bool {
    fn first_word(text: &Excerpt) -> Option<&[u8]> {
        text.focus()?.bytes.split(u8::is_ascii_whitespace).find(|word| !word.is_empty())
    }
    first_word(expected).is_some_and(|word| first_word(actual) == Some(word))
}

/// Whether each word that differs in its letter case is one of `free`.
fn is_case_free(free: &[String], expected: &Path, output: &Output) -> Result<bool> {
    if free.is_empty() {
        return Ok(false);
    }
    let (mut wanted, mut given) = (Vec::new(), Vec::new());
    files::open(expected)?.read_to_end(&mut wanted)?;
    output.open()?.read_to_end(&mut given)?;
    let [wanted, given] = [&wanted, &given]
        .map(|text| text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()));
    Ok(wanted.zip(given).all(|(wanted, given)| {
        wanted == given
            || !wanted.eq_ignore_ascii_case(given)
            || free.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(given))
    }))
}
