//! Sorts the lines or tokens of a text, with numbers in order of value.
//!
//! An index of all items could be many times larger than the text. So batches are sorted into
//! runs of plain text, which are then merged. A cancellation is noticed between batches.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::io;

use crate::interface::Order;
use crate::process::Cancel;

const BATCH: usize = 1 << 15;

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

/// The text without blank lines, sorted wherever `order` is free.
/// In a text of one line, "any order" applies to the tokens.
pub fn sorted(text: Vec<u8>, order: Order, cancel: &Cancel) -> io::Result<Vec<u8>> {
    let [among, within] = order.levels();
    let within = within || (among && lines(&text).nth(1).is_none());
    let mut tidy = Vec::with_capacity(text.len() + 1);
    for line in lines(&text) {
        if within {
            merge(&runs(&mut tokens(line), cancel)?, b' ', &mut tidy, cancel)?;
        } else {
            tokens(line).for_each(|token| append(&mut tidy, token, b' '));
        }
        tidy.pop();
        tidy.push(b'\n');
    }
    drop(text);
    if among {
        let runs = runs(&mut lines(&tidy), cancel)?;
        tidy.clear();
        merge(&runs, b'\n', &mut tidy, cancel)?;
    }
    Ok(tidy)
}

fn append(text: &mut Vec<u8>, item: &[u8], separator: u8) {
    text.extend_from_slice(item);
    text.push(separator);
}

/// Sorted batches of the items, each as a text with one item a line.
fn runs(items: &mut dyn Iterator<Item = &[u8]>, cancel: &Cancel) -> io::Result<Vec<Vec<u8>>> {
    let mut runs = Vec::new();
    loop {
        let mut batch: Vec<Item> = items.take(BATCH).map(Item::new).collect();
        if batch.is_empty() {
            return Ok(runs);
        }
        cancel.check()?;
        batch.sort_unstable();
        let mut run = Vec::with_capacity(batch.iter().map(|item| item.text.len() + 1).sum());
        batch.iter().for_each(|item| append(&mut run, item.text, b'\n'));
        runs.push(run);
    }
}

fn merge(runs: &[Vec<u8>], separator: u8, merged: &mut Vec<u8>, cancel: &Cancel) -> io::Result<()> {
    let mut rests: Vec<_> = runs.iter().map(|run| lines(run)).collect();
    let mut next = |run: usize| rests[run].next().map(|text| Reverse((Item::new(text), run)));
    let mut heads: BinaryHeap<_> = (0..runs.len()).filter_map(&mut next).collect();
    while let Some(Reverse((item, run))) = heads.pop() {
        cancel.check()?;
        append(merged, item.text, separator);
        heads.extend(next(run));
    }
    Ok(())
}

/// A token, or a line of tokens.
struct Item<'a> {
    /// The value of the first token, which decides most comparisons.
    first: f64,
    text: &'a [u8],
}

impl<'a> Item<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { first: value(tokens(text).next().unwrap_or_default()), text }
    }
}

/// NaN for a word. Adding zero turns `-0.0` into `0.0`.
fn value(token: &[u8]) -> f64 {
    let number = str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
    number.filter(|number| !number.is_nan()).map_or(f64::NAN, |number| number + 0.0)
}

/// Numbers by value, so that close ones end up at the same position in both texts. Words follow.
fn compare_tokens(one: &[u8], other: &[u8]) -> Ordering {
    match (value(one), value(other)) {
        (left, right) if left.is_nan() && right.is_nan() => one.cmp(other),
        (left, right) => left.total_cmp(&right),
    }
}

impl Ord for Item<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.first.total_cmp(&other.first).then_with(|| {
            if self.text == other.text {
                return Ordering::Equal;
            }
            let pairs = tokens(self.text).zip(tokens(other.text));
            let unequal = pairs.map(|(one, other)| compare_tokens(one, other)).find(|o| o.is_ne());
            unequal.unwrap_or_else(|| tokens(self.text).count().cmp(&tokens(other.text).count()))
        })
    }
}

impl PartialOrd for Item<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Item<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn several_batches_are_merged_in_order_of_value() {
        let mut numbers: Vec<String> = (0..2 * BATCH + 5).map(|each| each.to_string()).collect();
        let ascending = numbers.clone();
        fastrand::Rng::with_seed(1).shuffle(&mut numbers);
        for separator in ["\n", " "] {
            let text =
                sorted(numbers.join(separator).into_bytes(), Order::Any, &Cancel::new().unwrap())
                    .unwrap();
            assert!(text == (ascending.join(separator) + "\n").as_bytes());
        }
    }
}
