//! Outputs that differ from a sample's expected one, and that the statement still shows to be right.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::Result;

use super::check::{self, Difference, Excerpt};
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
        let free_words = &self.problem.checking.caseless_words;
        let mut found =
            match self.compare(program, input, expected, output, runner.cancel_token())? {
                Reason::Differs(found) => found,
                reason => return Ok(reason),
            };
        if found.only_letter_case && is_case_free(free_words, expected, output)? {
            return Ok(Reason::Accepted);
        }
        let cut = found.expected.last_filled_line;
        for longer in &self.problem.settings_of(input).longer_outputs {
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

/// Whether the two lines that differ have the same first word. A program that prints the start of a
/// line shows that the line is output.
fn starts_alike(Difference { expected, actual, .. }: &Difference) -> bool {
    fn first_word(text: &Excerpt) -> Option<&[u8]> {
        check::tokens(&text.focus()?.bytes).next()
    }
    first_word(expected).is_some_and(|word| first_word(actual) == Some(word))
}

/// Whether each word that differs in its letter case is one of `free`.
fn is_case_free(free: &[String], expected: &Path, output: &Output) -> Result<bool> {
    if free.is_empty() {
        return Ok(false);
    }
    let (mut wanted, mut given) =
        (BufReader::new(files::open(expected)?), BufReader::new(output.open()?));
    while let (Some(wanted), Some(given)) = (next_word(&mut wanted)?, next_word(&mut given)?) {
        let is_free = || free.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(&given));
        if wanted != given && wanted.eq_ignore_ascii_case(&given) && !is_free() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn next_word(text: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let is_space = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
    let letters = text.bytes().skip_while(is_space).take_while(|byte| !is_space(byte));
    Ok(Some(letters.collect::<io::Result<Vec<u8>>>()?).filter(|word| !word.is_empty()))
}
