//! Shrinks a failing input when a validator, and not the constraints, says what is valid.
//!
//! The edits are those of `constraints/shrink`. They need a layout, so they run on each guess at
//! one in turn, and the validator rejects what a wrong guess produces.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::constraints::Constraints;
use crate::interface::Interface;
use crate::statement::input::sketches;

/// On a longer input, a guess is given up after some candidates in a row that do not fail. That
/// number grows only when no guess makes progress.
const SHORT_INPUT: usize = 256;
const LEAST_PATIENCE: usize = 32;
const MOST_PATIENCE: usize = 2048;

/// Whether a candidate is valid and still fails. It breaks to end the shrinking.
pub type Test<'a> = dyn FnMut(&[u8]) -> ControlFlow<(), bool> + 'a;

/// Leaves in `input` the last candidate that passed the test. It breaks if it was cut short. The
/// problem's `constraints` are the first guess.
pub fn edit(
    input: &mut Vec<u8>,
    interface: Option<&Interface>,
    constraints: Option<&Constraints>,
    test: &mut Test,
) -> ControlFlow<()> {
    // Different guesses often give the same candidate, and each test starts a process or more.
    let mut tried = HashSet::from([xxhash_rust::xxh3::xxh3_64(input)]);
    let mut patience = LEAST_PATIENCE;
    'smaller: loop {
        let mut is_exhausted = true;
        for guess in constraints.into_iter().chain(&sketches(input, interface)) {
            let (mut is_stopped, mut misses) = (false, 0);
            let shrunk = guess.shrink(input, &mut |candidate| {
                let is_new = candidate.len() <= input.len()
                    && tried.insert(xxhash_rust::xxh3::xxh3_64(candidate));
                let result = if is_new { test(candidate) } else { Continue(false) };
                is_stopped = result.is_break();
                misses = if result == Continue(true) { 0 } else { misses + 1 };
                if misses > patience && candidate.len() > SHORT_INPUT {
                    Break(())
                } else {
                    result
                }
            });
            let is_smaller = shrunk.input != *input;
            *input = shrunk.input;
            if is_stopped {
                return Break(());
            } else if is_smaller {
                continue 'smaller;
            }
            is_exhausted &= shrunk.finished;
        }
        if is_exhausted {
            return Continue(());
        } else if patience >= MOST_PATIENCE {
            return Break(());
        }
        patience *= 4;
    }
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
