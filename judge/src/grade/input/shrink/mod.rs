//! Makes a failing input small, knowing nothing of its problem.
//!
//! Most candidates break the problem's rules, so the test must turn away what is not valid.

mod document;
mod edits;
mod slices;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::HashSet;
use std::ops::ControlFlow;

use self::document::Document;
use crate::interface::Interface;

/// A tree of values and its edits take a hundred times the memory of their text, so a longer input
/// is first cut down as text.
const LONGEST_DOCUMENT: usize = 1 << 13;

/// Whether a candidate is valid and still fails. It breaks to end the shrinking.
pub type Test<'a> = dyn FnMut(&[u8]) -> ControlFlow<(), bool> + 'a;

/// Leaves in `input` the last candidate that passed the test. It breaks if it was cut short.
pub fn edit(
    input: &mut Vec<u8>,
    interface: Option<&Interface>,
    test: &mut Test,
) -> ControlFlow<()> {
    slices::cut(input, interface.is_some(), LONGEST_DOCUMENT / 8, test)?;
    if input.len() > LONGEST_DOCUMENT {
        return ControlFlow::Break(());
    }
    // Different edits often give the same text, and each test starts a process or more.
    let mut tried = HashSet::new();
    let mut test = |text: &[u8]| match tried.insert(xxhash_rust::xxh3::xxh3_64(text)) {
        true => test(text),
        false => ControlFlow::Continue(false),
    };
    // After a success it goes on from the same place in the list of edits, rather than trying
    // again all that has just failed.
    let mut resume = 0;
    'smaller: while let Some(document) = Document::parse(input, interface) {
        let edits = edits::edits(&document.root);
        for position in (0..edits.len()).map(|index| (resume + index) % edits.len()) {
            for root in edits[position].apply(&document.root) {
                let text = document.render(&root).into_bytes();
                if test(&text)? {
                    (*input, resume) = (text, edits[position].resume_at(position));
                    continue 'smaller;
                }
            }
        }
        for text in document.without_runs_of_lines() {
            if test(text.as_bytes())? {
                (*input, resume) = (text.into_bytes(), 0);
                continue 'smaller;
            }
        }
        break;
    }
    ControlFlow::Continue(())
}

/// The numbers and letters in an input. A word that is no number counts letter by letter.
pub fn cells(input: &[u8]) -> u64 {
    let words = input.split(|byte| byte.is_ascii_whitespace() || b"[],".contains(byte));
    let cells = |word: &[u8]| match word {
        [b'"', letters @ .., b'"'] => letters.len(),
        b"null" | b"true" | b"false" => 1,
        [b'-', b'0'..=b'9', ..] | [b'0'..=b'9', ..] if word.len() <= 24 => 1,
        letters => letters.len(),
    };
    words.map(cells).sum::<usize>() as u64
}
