//! Compares solutions to a heuristic problem, where no highest score is known.
//!
//! On each case, a solution gets its score as a share of the best one. Its relative score is the
//! mean of those shares, so a case with large numbers counts no more than another.

use std::collections::HashMap;

use super::page::{paint, Page, FAINT, GOOD, STRONG};
use super::{escape, score};
use crate::engine::run::ProblemRun;

/// More cases than this are listed only with `-v`, and more solutions than this never get columns.
const MOST_CASES: usize = 20;
const MOST_COLUMNS: usize = 8;

/// Which way a checker's score is better.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Max,
    Min,
}

impl Goal {
    pub const NAMED: [(&str, Self); 2] = [("max", Self::Max), ("min", Self::Min)];
}

/// The scores of all solutions to one problem.
#[derive(Default)]
pub struct Contest {
    cases: Vec<String>,
    /// Each solution's path, and its score on each case. A failure has none.
    solutions: Vec<(String, Vec<Option<f64>>)>,
}

impl Contest {
    /// Whether the problem could give scores that have no stated maximum.
    pub fn applies_to(run: &ProblemRun) -> bool {
        let checking = &run.problem.checking;
        checking.judging.comparison().is_none()
            && checking.scoring.as_ref().is_none_or(|total| total.max_score.is_none())
    }

    pub fn add(&mut self, solution: String, run: &ProblemRun) {
        let known: HashMap<String, usize> = self.cases.iter().cloned().zip(0..).collect();
        let mut scores = vec![None; self.cases.len()];
        for result in &run.results {
            let rule = run.problem.settings_of(&result.case.input).points;
            let score = result.judgement.score(rule).filter(|_| !result.judgement.failed());
            match known.get(&result.case.name) {
                Some(&index) => scores[index] = score,
                None => {
                    self.cases.push(result.case.name.clone());
                    scores.push(score);
                }
            }
        }
        self.solutions.push((solution, scores));
    }

    pub fn has_scores(&self) -> bool {
        self.solutions.iter().flat_map(|(_, scores)| scores).any(Option::is_some)
    }

    /// For each solution, its share of the best score on each case, from 0 to 1. A score of 0 or
    /// less counts as a failure, because AtCoder's tools give 0 to an invalid output.
    pub fn shares(&self, goal: Goal) -> Vec<Vec<f64>> {
        let at = |scores: &[Option<f64>], case: usize| {
            scores.get(case).copied().flatten().filter(|score| *score > 0.0)
        };
        let better = if goal == Goal::Max { f64::max } else { f64::min };
        let best_on =
            |case| self.solutions.iter().filter_map(|(_, all)| at(all, case)).reduce(better);
        let best: Vec<Option<f64>> = (0..self.cases.len()).map(best_on).collect();
        let share = |scores: &[Option<f64>], case: usize| {
            let pair = at(scores, case).zip(best[case]);
            pair.map_or(0.0, |(own, best)| own.min(best) / own.max(best))
        };
        let of = |scores| (0..best.len()).map(|case| share(scores, case)).collect();
        self.solutions.iter().map(|(_, scores)| of(scores)).collect()
    }

    /// Each solution's relative score, from 0 to 100.
    pub fn percentages(&self, goal: Goal) -> Vec<(&str, f64)> {
        let names = self.solutions.iter().map(|(name, _)| name.as_str());
        names.zip(self.shares(goal).iter().map(|shares| percentage(shares))).collect()
    }

    pub fn show(&self, page: &mut Page, problem: &str, goal: Goal, verbose: bool) {
        let shares = self.shares(goal);
        let best = if goal == Goal::Max { "highest (--goal max)" } else { "lowest (--goal min)" };
        page.gap();
        page.line(escape::line(&format!(
            "Scores on {problem}, relative to the {best} on each case:"
        )));
        if self.solutions.len() <= MOST_COLUMNS && (verbose || self.cases.len() <= MOST_CASES) {
            self.show_cases(page, &shares);
        }
        let mut ranked: Vec<_> = self.solutions.iter().zip(&shares).collect();
        ranked.sort_by(|one, other| percentage(other.1).total_cmp(&percentage(one.1)));
        let mut rows =
            vec![heads(["solution", "total", "relative", "best on", "failed"].map(Into::into))];
        rows.extend(ranked.into_iter().map(|((name, scores), shares)| {
            vec![
                escape::line(name),
                score::rounded(scores.iter().flatten().fold(0.0, |sum, score| sum + score))
                    .to_string(),
                format!("{:.2}%", percentage(shares)),
                shares.iter().filter(|share| **share == 1.0).count().to_string(),
                (self.cases.len() - scores.iter().flatten().count()).to_string(),
            ]
        }));
        page.table(&rows, &[1, 2, 3, 4]);
    }

    fn show_cases(&self, page: &mut Page, shares: &[Vec<f64>]) {
        let names = self.solutions.iter().map(|(name, _)| escape::line(name));
        let mut rows = vec![heads(["case".to_owned()].into_iter().chain(names))];
        for (case, name) in self.cases.iter().enumerate() {
            let cell = |((_, scores), shares): (&(String, Vec<Option<f64>>), &Vec<f64>)| {
                let Some(Some(score)) = scores.get(case) else { return paint(FAINT, "failed") };
                let text = format!("{} {:6.2}%", score::rounded(*score), 100.0 * shares[case]);
                if shares[case] == 1.0 {
                    paint(GOOD, text)
                } else {
                    text
                }
            };
            let cells = self.solutions.iter().zip(shares).map(cell);
            rows.push([escape::line(name)].into_iter().chain(cells).collect());
        }
        page.table(&rows, &Vec::from_iter(1..=self.solutions.len()));
        page.gap();
    }
}

fn percentage(shares: &[f64]) -> f64 {
    100.0 * shares.iter().sum::<f64>() / shares.len().max(1) as f64
}

fn heads(titles: impl IntoIterator<Item = String>) -> Vec<String> {
    titles.into_iter().map(|title| paint(STRONG, title)).collect()
}
