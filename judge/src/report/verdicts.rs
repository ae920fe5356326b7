//! Counts the verdicts of a run, for its last line.

use super::words;
use crate::engine::run::Run;
use crate::model::Verdict;

/// Each verdict that has occurred, in order, with its count.
#[derive(Default)]
pub struct Verdicts(Vec<(Verdict, usize)>);

impl Verdicts {
    pub fn add(&mut self, verdict: Verdict) {
        match self.0.binary_search_by_key(&verdict, |(known, _)| *known) {
            Ok(index) => self.0[index].1 += 1,
            Err(index) => self.0.insert(index, (verdict, 1)),
        }
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// Such as `3 of 5 cases passed`, `2 WA` and `1 error`. Only the first part is good news.
    pub fn parts(&self, noun: &str, run: &Run) -> Vec<String> {
        let failures = self.0.iter().filter(|(verdict, _)| *verdict != Verdict::Accepted);
        let passed = self.total() - failures.clone().map(|(_, count)| count).sum::<usize>();
        let mut parts = vec![format!("{passed} of {} passed", words::count(self.total(), noun))];
        parts.extend(failures.map(|(verdict, count)| format!("{count} {}", verdict.code())));
        parts.extend((!run.faults.is_empty()).then(|| words::count(run.faults.len(), "error")));
        parts
    }
}
