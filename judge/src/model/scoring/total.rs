//! Adds up the marks of a problem's cases, group by group.

use std::collections::HashMap;

use anyhow::{ensure, Result};

use super::{Credit, Forfeit, Group, Mark, Member, Passing, Score};
use crate::model::{Helper, Verdict};

/// Runs a package's grader on the verdicts and scores of a group's members, and returns the group's.
pub type RunGrader<'a> = dyn FnMut(&Helper, &[(Verdict, f64)]) -> Result<(Verdict, f64)> + 'a;

/// A checker prints a score with few decimals, so a sum may pass its bound by this share.
const PRINTING_ERROR: f64 = 1e-6;

/// The ICPC format's order of verdicts, the worst first.
const WORST_FIRST: [Verdict; 4] =
    [Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::TimeLimit, Verdict::OutputLimit];

/// What a case or a group contributes to the group above it.
struct Part<'a> {
    name: &'a str,
    verdict: Verdict,
    score: f64,
    lost_to: Option<String>,
    /// Passed on only by a group that is not listed, and so cannot show it.
    forfeit: Option<Forfeit>,
}

impl Part<'_> {
    fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

struct Total<'a, 'g> {
    marks: &'a HashMap<&'a str, Mark>,
    run_grader: &'a mut RunGrader<'g>,
    has_passed: HashMap<&'a str, bool>,
    scores: Vec<Score>,
}

impl Group {
    /// Each group's score after those of its subgroups, so that the total is last.
    /// Empty if a case has no mark. Fails if a grader fails, or if a score is out of its range.
    pub fn scores(
        &self,
        marks: &HashMap<&str, Mark>,
        run_grader: &mut RunGrader,
    ) -> Result<Vec<Score>> {
        let mut cases = self.groups().into_iter().flat_map(Self::case_names);
        if !cases.all(|case| marks.contains_key(case)) {
            return Ok(Vec::new());
        }
        let mut total = Total { marks, run_grader, has_passed: HashMap::new(), scores: Vec::new() };
        total.group(self)?;
        Ok(total.scores)
    }

    /// The verdict and the score that the built-in rules give.
    fn grade(&self, parts: &[Part]) -> (Verdict, f64) {
        let failures = || parts.iter().filter(|part| !part.passed()).map(|part| part.verdict);
        let worst = WORST_FIRST.into_iter().find(|worst| failures().any(|own| own == *worst));
        let failure = worst.filter(|_| !self.takes_first_failure).or(failures().next());
        let is_forgiven = match self.passing {
            Passing::All => false,
            Passing::Any => parts.iter().any(Part::passed),
            Passing::Always => true,
        };
        let verdict = failure.filter(|_| !is_forgiven).unwrap_or(Verdict::Accepted);
        let scores: Vec<f64> = parts.iter().map(|part| part.score).collect();
        (verdict, self.aggregate(&scores, verdict == Verdict::Accepted))
    }

    fn check_range(&self, score: f64) -> Result<()> {
        let Some(range) = &self.allowed else { return Ok(()) };
        let error = PRINTING_ERROR * score.abs();
        ensure!(
            score + error >= *range.start() && score - error <= *range.end(),
            "the score of {} is {score}, but the package allows only {} to {}; its validator or its group settings are wrong",
            if self.name.is_empty() { "the solution" } else { &self.name },
            range.start(),
            range.end()
        );
        Ok(())
    }
}

impl<'a> Total<'a, '_> {
    fn group(&mut self, group: &'a Group) -> Result<Part<'a>> {
        let mut parts = Vec::new();
        for member in &group.members {
            match member {
                Member::Case { points, points_on_failure, .. } => {
                    parts.push(self.case(member.name(), *points, *points_on_failure));
                }
                Member::Group(inner) => {
                    let part = self.group(inner)?;
                    parts.extend((!inner.is_ignored).then_some(part));
                }
            }
        }
        let mut result = self.combine(group, parts)?;
        let has_failed = |name: &&String| self.has_passed.get(name.as_str()) == Some(&false);
        if let Some(required) = group.requires.iter().find(has_failed) {
            result.lost_to.get_or_insert_with(|| format!("group {required}"));
            (result.verdict, result.score) = (Verdict::WrongAnswer, 0.0);
        }
        // Many validators score the samples too, in a group that is declared to be worth nothing.
        if group.allowed == Some(0.0..=0.0) {
            result.score = 0.0;
        } else if result.passed() && !group.is_ignored {
            group.check_range(result.score)?;
        }
        self.has_passed.insert(&group.name, result.passed());
        if !group.is_unlisted {
            self.scores.push(Score {
                group: (!group.name.is_empty()).then(|| group.name.clone()),
                score: result.score,
                max_score: group.max_score,
                lost_to: result.lost_to.clone(),
                forfeit: result.forfeit.take(),
            });
        }
        Ok(result)
    }

    fn case(&self, name: &'a str, points: f64, points_on_failure: f64) -> Part<'a> {
        let mark = self.marks[name];
        let score = match mark.credit {
            Some(Credit::Share(share)) => share * points,
            Some(Credit::Points(given)) => given,
            None if mark.passed() => points,
            None => points_on_failure,
        };
        let lost_to = (!mark.passed()).then(|| name.to_owned());
        Part { name, verdict: mark.verdict, score, lost_to, forfeit: None }
    }

    fn combine(&mut self, group: &'a Group, mut parts: Vec<Part>) -> Result<Part<'a>> {
        let mut forfeit = parts.iter().find_map(|part| part.forfeit.clone());
        let first_failure = parts.iter().position(|part| !part.passed());
        let lost_to = parts.iter().find_map(|part| part.lost_to.clone());
        let culprit = first_failure.map(|index| parts[index].name.to_owned());
        let (_, earned) = group.grade(&parts);
        if let Some(index) = first_failure.filter(|_| group.stops_at_failure) {
            parts.truncate(index + 1);
        }
        let (verdict, mut score) = match &group.grader {
            Some(grader) if !parts.is_empty() => {
                let results: Vec<_> = parts.iter().map(|part| (part.verdict, part.score)).collect();
                (self.run_grader)(grader, &results)?
            }
            _ => group.grade(&parts),
        };
        if group.grader.is_none() && score < earned {
            forfeit = culprit.clone().map(Forfeit::StoppedAt);
        }
        if group.must_pass && verdict != Verdict::Accepted {
            if score > 0.0 || forfeit.is_some() {
                forfeit = culprit.map(Forfeit::MustPass);
            }
            score = 0.0;
        }
        Ok(Part { name: &group.name, verdict, score, lost_to, forfeit })
    }
}
