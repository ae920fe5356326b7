//! Compares a program's output where its lines, or the tokens of each line, may come in any order.
//!
//! Without a tolerance, the texts are equal if their order-independent hashes are. That takes one
//! pass, and memory for one line. With a tolerance, both texts must be sorted.

use std::io::{self, BufRead};
use std::path::Path;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_128;

use super::sort::{sorted, tokens};
use super::{compare, Difference};
use crate::files;
use crate::files::text::Normalized;
use crate::interface::Order;
use crate::model::{Comparison, Spacing, Tokens};
use crate::process::{Cancel, Output};

/// A hint about the order costs several more passes, so longer outputs get none.
const LONGEST_WITH_HINT: usize = 1 << 16;

/// How many lines or tokens are hashed between two checks for a cancellation.
const CHECK_INTERVAL: usize = 1 << 12;

pub fn compare_in_order(
    comparison: Comparison,
    expected: &Path,
    actual: &Output,
    cancel: &Cancel,
) -> Result<Option<Difference>> {
    let Some(mut difference) = compare(comparison, expected, actual)? else { return Ok(None) };
    let rules = if let Comparison::Tokens(tokens) = comparison { tokens } else { Tokens::PLAIN };
    let is_same = |rules, order| is_same(Tokens { order, ..rules }, expected, actual, cancel);
    if rules.order != Order::Kept && is_same(rules, rules.order)? {
        return Ok(None);
    }
    let is_short = matches!(actual, Output::Short(bytes) if bytes.len() <= LONGEST_WITH_HINT)
        && expected.metadata().is_ok_and(|file| file.len() <= LONGEST_WITH_HINT as u64);
    if is_short && !difference.only_spacing {
        difference.only_order = is_same(rules, Order::AnyWithin)? && !is_same(rules, Order::Kept)?;
        difference.passes_unordered = difference.only_order && is_same(Tokens::PLAIN, Order::Any)?;
    }
    Ok(Some(difference))
}

fn is_same(rules: Tokens, expected: &Path, actual: &Output, cancel: &Cancel) -> Result<bool> {
    let open_expected = || files::open(expected).map(Normalized::file);
    let open_actual = || actual.open().map(Normalized::output);
    if hash(&mut open_expected()?, rules, cancel)? == hash(&mut open_actual()?, rules, cancel)? {
        return Ok(true);
    }
    if Comparison::Tokens(rules).tolerance().is_none() {
        return Ok(false);
    }
    let prepare = |mut text: Vec<u8>| {
        if rules.ignores_case {
            text.make_ascii_lowercase();
        }
        sorted(text, rules.order, cancel)
    };
    let expected = prepare(open_expected()?.into_bytes()?)?;
    let actual = prepare(open_actual()?.into_bytes()?)?;
    let by_line = Comparison::Tokens(Tokens { spacing: Spacing::WithinLines, ..rules });
    Ok(compare::first_mismatch(by_line, &expected[..], &actual[..])?.is_none())
}

/// A 128-bit hash that ignores spacing, blank lines and whatever order the rules leave free.
/// A text of one line is a list of tokens, so "any order" then applies to the tokens.
fn hash(text: &mut dyn BufRead, rules: Tokens, cancel: &Cancel) -> io::Result<u128> {
    let [among, within] = rules.order.levels();
    let (mut total, mut lines, mut line) = (0_u128, 0_usize, Vec::new());
    let mut first_line_in_any_order = 0;
    while text.read_until(b'\n', &mut line)? > 0 {
        if rules.ignores_case {
            line.make_ascii_lowercase();
        }
        if tokens(&line).next().is_some() {
            if lines % CHECK_INTERVAL == 0 {
                cancel.check()?;
            }
            if lines == 0 && among {
                first_line_in_any_order = hash_line(&line, true, cancel)?;
            }
            // Hashing the line's sum again keeps a token from moving to another line unnoticed.
            let of_line = placed(hash_line(&line, within, cancel)?, if among { 0 } else { lines });
            total = total.wrapping_add(of_line);
            lines += 1;
        }
        line.clear();
    }
    Ok(if among && lines == 1 { first_line_in_any_order } else { total })
}

/// The sum of the tokens' hashes. Where order counts, each hash includes its token's position.
fn hash_line(line: &[u8], in_any_order: bool, cancel: &Cancel) -> io::Result<u128> {
    let mut sum = 0_u128;
    for (position, token) in tokens(line).enumerate() {
        if position % CHECK_INTERVAL == CHECK_INTERVAL - 1 {
            cancel.check()?;
        }
        let of_token = xxh3_128(token);
        sum = sum.wrapping_add(if in_any_order { of_token } else { placed(of_token, position) });
    }
    Ok(sum)
}

/// A new hash that depends on a position too.
fn placed(hash: u128, position: usize) -> u128 {
    xxh3_128(&hash.wrapping_add(position as u128).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_and_sorted_texts_agree_with_a_plain_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = || -> String {
            (0..random.usize(..7))
                .map(|_| ["1 ", "2 ", "1\n", "2\n", "\n"][random.usize(..5)])
                .collect()
        };
        let mut equal = 0;
        for order in [Order::Kept, Order::Any, Order::Within, Order::AnyWithin].repeat(3000) {
            let [among, within] = order.levels();
            let texts = [text(), text()];
            let [one, other] = texts.each_ref().map(|text| {
                let mut lines: Vec<Vec<&str>> =
                    text.lines().map(|line| line.split_whitespace().collect()).collect();
                lines.retain(|line| !line.is_empty());
                if within || (among && lines.len() == 1) {
                    lines.iter_mut().for_each(|line| line.sort_unstable());
                }
                if among {
                    lines.sort();
                }
                lines
            });
            let rules = Tokens { order, ..Tokens::PLAIN };
            let cancel = &Cancel::new().unwrap();
            let hashes =
                texts.each_ref().map(|text| hash(&mut text.as_bytes(), rules, cancel).unwrap());
            let sorted =
                texts.clone().map(|text| sorted(text.into_bytes(), order, cancel).unwrap());
            assert_eq!(hashes[0] == hashes[1], one == other, "{texts:?} {order:?}");
            assert_eq!(sorted[0] == sorted[1], one == other, "{texts:?} {order:?}");
            equal += usize::from(one == other && texts[0] != texts[1]);
        }
        assert!(equal > 100);
    }
}
