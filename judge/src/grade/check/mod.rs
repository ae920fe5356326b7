//! Decides whether an output is right, by a built-in comparison or by an external checker.

mod compare;
mod excerpt;
pub mod external;
pub mod protocol;
mod sort;
mod tolerance;
mod unordered;
mod values;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};

pub use excerpt::{Excerpt, Line};
pub use sort::tokens;
pub use unordered::compare_in_order;
pub use values::{compare_values, ValueDifference};

use crate::files;
use crate::files::text::Normalized;
use crate::model::{Comparison, Spacing, Tokens};
use crate::process::Output;

/// Where an output first differs from the expected one.
#[derive(Debug)]
pub struct Difference {
    pub expected: Excerpt,
    pub actual: Excerpt,
    pub comparison: Comparison,
    pub only_spacing: bool,
    /// `--compare caseless` would accept the output.
    pub only_letter_case: bool,
    /// The output has the right elements, in another order at some level.
    pub only_order: bool,
    /// `--compare unordered` would accept the output.
    pub passes_unordered: bool,
    /// There is no tolerance, and `-e 1e-5` would accept the output.
    pub only_precision: bool,
    /// For a function's answer that is a value.
    pub values: Option<ValueDifference>,
}

/// Decides in one pass and in constant memory, and reads again only to describe a difference.
fn compare(comparison: Comparison, expected: &Path, actual: &Output) -> Result<Option<Difference>> {
    let texts = Texts { expected, actual };
    let find = || -> io::Result<_> {
        if texts.short_and_identical()? {
            return Ok(None);
        }
        // Lowering the case is a second pass over every byte, which most right outputs can do without.
        if comparison.ignores_case() && texts.mismatch(Comparison::Exact)?.is_none() {
            return Ok(None);
        }
        let Some(mismatch) = texts.mismatch(comparison)? else { return Ok(None) };
        let any_spacing = match comparison {
            Comparison::Tokens(tokens) => {
                Comparison::Tokens(Tokens { spacing: Spacing::Any, ..tokens })
            }
            _ => Comparison::TOKENS,
        };
        let only_spacing = mismatch.at_spacing
            && any_spacing != comparison
            && texts.mismatch(any_spacing)?.is_none();
        let only_letter_case = mismatch.at_letter_case && {
            let [expected, actual] = texts.open(comparison)?.map(lower_case);
            compare::first_mismatch(comparison, expected, actual)?.is_none()
                && texts.mismatch(Comparison::CASELESS)?.is_none()
        };
        let [expected, actual] = texts.open(comparison)?;
        let expected = Excerpt::around(expected, mismatch.expected)?;
        let only_precision = !only_spacing
            && comparison.tolerance().is_none()
            && expected.focus().is_some_and(|line| line.bytes.contains(&b'.'))
            && texts.mismatch(comparison.with_tolerance(1e-5))?.is_none();
        Ok(Some(Difference {
            expected,
            actual: Excerpt::around(actual, mismatch.actual)?,
            comparison,
            only_spacing,
            only_letter_case,
            only_order: false,
            passes_unordered: false,
            only_precision,
            values: None,
        }))
    };
    find().with_context(|| format!("cannot read {}", files::shown(expected)))
}

struct Texts<'a> {
    expected: &'a Path,
    actual: &'a Output,
}

impl Texts<'_> {
    fn short_and_identical(&self) -> io::Result<bool> {
        let Output::Short(actual) = self.actual else { return Ok(false) };
        let mut expected = Vec::with_capacity(actual.len() + 1);
        std::fs::File::open(self.expected)?
            .take(actual.len() as u64 + 1)
            .read_to_end(&mut expected)?;
        Ok(expected == *actual)
    }

    fn open(&self, comparison: Comparison) -> io::Result<[Box<dyn BufRead + '_>; 2]> {
        let (expected, actual) = (std::fs::File::open(self.expected)?, self.actual.open()?);
        Ok(match comparison {
            Comparison::Exact | Comparison::Tokens(Tokens { spacing: Spacing::Same, .. }) => [
                Box::new(BufReader::with_capacity(1 << 16, expected)),
                Box::new(BufReader::with_capacity(1 << 16, actual)),
            ],
            _ => [Box::new(Normalized::file(expected)), Box::new(Normalized::output(actual))],
        })
    }

    fn mismatch(&self, comparison: Comparison) -> io::Result<Option<compare::Mismatch>> {
        let texts = self.open(comparison)?;
        let [expected, actual] =
            if comparison.ignores_case() { texts.map(lower_case) } else { texts };
        compare::first_mismatch(comparison, expected, actual)
    }
}

fn lower_case<'a>(text: Box<dyn BufRead + 'a>) -> Box<dyn BufRead + 'a> {
    struct LowerCase<R>(R);

    impl<R: Read> Read for LowerCase<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.0.read(buffer)?;
            buffer[..count].make_ascii_lowercase();
            Ok(count)
        }
    }

    Box::new(BufReader::with_capacity(1 << 16, LowerCase(text)))
}
