//! Counts a search's runs in the order of their numbers, whichever thread finished first.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::grade::input::shrink::cells;

/// Above this many, distinct inputs are estimated from a sample of their hashes.
const MOST_HASHES: usize = 1 << 18;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub runs: u64,
    pub distinct: u64,
    /// One input may hold many test cases. This counts them all.
    pub tests: u64,
    /// Inputs that were rejected as invalid. They do not count as runs.
    pub rejected: u64,
    /// The numbers and letters in the longest input.
    pub most_cells: u64,
}

/// The results of some consecutive runs.
pub struct Batch<T> {
    hashes: Vec<u64>,
    tests: u64,
    pub rejected: u64,
    /// The longest input's length, and its cells.
    longest: (usize, u64),
    /// What ended the search.
    pub end: Option<T>,
}

impl<T> Batch<T> {
    pub fn new() -> Self {
        Self { hashes: Vec::new(), tests: 0, rejected: 0, longest: (0, 0), end: None }
    }

    pub fn count(&mut self, input: &[u8], tests: u64) {
        self.tests += tests;
        self.hashes.push(xxh3_64(input));
        if input.len() > self.longest.0 {
            self.longest = (input.len(), cells(input));
        }
    }
}

pub struct Tally<T> {
    counts: Counts,
    longest: usize,
    /// The hashes that end in `sample_bits` zeros.
    hashes: HashSet<u64>,
    sample_bits: u32,
    next_run: u64,
    waiting: HashMap<u64, (u64, Batch<T>)>,
    pub end: Option<T>,
}

impl<T> Tally<T> {
    pub fn new() -> Self {
        Self {
            counts: Counts::default(),
            longest: 0,
            hashes: HashSet::new(),
            sample_bits: 0,
            next_run: 0,
            waiting: HashMap::new(),
            end: None,
        }
    }

    /// Nothing counts after the first batch that ends the search.
    pub fn add(&mut self, runs: Range<u64>, batch: Batch<T>) {
        self.waiting.insert(runs.start, (runs.end, batch));
        while self.end.is_none() {
            let Some((next_run, batch)) = self.waiting.remove(&self.next_run) else { break };
            self.next_run = next_run;
            self.add_unnumbered(batch);
        }
    }

    pub fn add_unnumbered(&mut self, batch: Batch<T>) {
        self.counts.runs += batch.hashes.len() as u64;
        self.counts.tests += batch.tests;
        self.counts.rejected += batch.rejected;
        if batch.longest.0 > self.longest {
            (self.longest, self.counts.most_cells) = batch.longest;
        }
        for hash in batch.hashes {
            self.hashes.extend(Some(hash).filter(|hash| hash.trailing_zeros() >= self.sample_bits));
            if self.hashes.len() > MOST_HASHES {
                self.sample_bits += 1;
                self.hashes.retain(|hash| hash.trailing_zeros() >= self.sample_bits);
            }
        }
        self.end = batch.end;
    }

    pub fn counts(&self) -> Counts {
        let distinct = (self.hashes.len() as u64) << self.sample_bits;
        Counts { distinct: distinct.min(self.counts.runs), ..self.counts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch(inputs: &[&str], end: Option<u8>) -> Batch<u8> {
        let mut batch = Batch { end, ..Batch::new() };
        inputs.iter().for_each(|input| batch.count(input.as_bytes(), 1));
        batch
    }

    #[test]
    fn the_earliest_run_ends_the_search_whichever_finishes_first() {
        let mut tally = Tally::new();
        tally.add(5..7, batch(&["1 2 3 4", "5"], Some(2)));
        tally.add(3..5, batch(&["7 8"], Some(1)));
        tally.add(0..3, batch(&["1", "2", "1"], None));
        let Counts { runs, distinct, most_cells, .. } = tally.counts();
        assert_eq!((tally.end, runs, distinct, most_cells), (Some(1), 4, 3, 2));
    }
}
