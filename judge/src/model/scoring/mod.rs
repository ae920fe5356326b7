//! Groups of cases, and how their results add up to a score.
//!
//! A scored problem is a tree of [`Group`]s whose leaves are cases. Each judged case gives a
//! [`Mark`], and [`Group::scores`] turns the marks into a [`Score`] for each group.

mod total;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::{Helper, Verdict};

/// Scores that differ by less than this share of the larger are the same.
const ROUNDING: f64 = 1e-9;

/// A set of cases and smaller groups. A scored problem is one group with no name.
#[derive(Clone, Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// `None` where a score has no bound.
    pub max_score: Option<f64>,
    /// A score outside this range is an error of the package.
    pub allowed: Option<RangeInclusive<f64>>,
    /// The package's own program, which replaces `aggregation` and `passing`.
    pub grader: Option<Helper>,
    /// A failed group has the verdict of its first failure, and not that of its worst.
    pub takes_first_failure: bool,
    /// Earlier groups that must pass for this one to score.
    pub requires: Vec<String>,
    pub passing: Passing,
    /// Members after the first that fails do not count.
    pub stops_at_failure: bool,
    /// It scores nothing unless it passes.
    pub must_pass: bool,
    /// It counts for nothing in the group that holds it, as samples often do.
    pub is_ignored: bool,
    /// Its score is not shown, because it would repeat another.
    pub is_unlisted: bool,
}

#[derive(Clone)]
pub enum Member {
    Case { name: String, points: f64, points_on_failure: f64 },
    Group(Group),
}

/// How the members' scores make the group's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
    /// The group's maximum, times the product of the scores.
    Product,
    /// The group's maximum, if it passes.
    PassFail,
}

/// Which members must pass for the group to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Passing {
    #[default]
    All,
    Any,
    Always,
}

/// What a checker gave an output, where it said more than right or wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Credit {
    /// From 0 to 1, of the case's points.
    Share(f64),
    Points(f64),
}

/// What a solution got on one case.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub credit: Option<Credit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// `None` is the total.
    pub group: Option<String>,
    pub score: f64,
    pub max_score: Option<f64>,
    /// The first failing case, or the required group that failed.
    pub lost_to: Option<String>,
    pub forfeit: Option<Forfeit>,
}

/// Why a group has fewer points than its members earned.
#[derive(Clone, Debug, PartialEq)]
pub enum Forfeit {
    /// It must pass as a whole, and this member failed.
    MustPass(String),
    /// Nothing counts after this member, which failed.
    StoppedAt(String),
}

impl Mark {
    pub fn passed(self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl Score {
    /// The total of a problem that has no groups and no highest score.
    pub fn unbounded_total(score: f64) -> Self {
        Self { group: None, score, max_score: None, lost_to: None, forfeit: None }
    }

    pub fn is_below(&self, score: f64) -> bool {
        self.score < score - ROUNDING * score.abs()
    }

    pub fn is_above(&self, score: f64) -> bool {
        self.score > score + ROUNDING * score.abs()
    }

    /// Whether more could have been scored, as far as that is known.
    pub fn falls_short(&self) -> bool {
        self.max_score.is_some_and(|most| self.is_below(most))
    }
}

impl Member {
    pub fn case(name: &str, points: f64) -> Self {
        Self::Case { name: name.to_owned(), points, points_on_failure: 0.0 }
    }

    fn name(&self) -> &str {
        match self {
            Self::Case { name, .. } | Self::Group(Group { name, .. }) => name,
        }
    }
}

impl Group {
    /// A subtask, which scores as its worst case does.
    pub fn subtask<'a>(name: &str, points: f64, cases: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            name: name.to_owned(),
            members: cases.into_iter().map(|case| Member::case(case, points)).collect(),
            aggregation: Aggregation::Min,
            max_score: Some(points),
            ..Self::default()
        }
    }

    /// A group whose cases share its points equally.
    pub fn shared(name: &str, points: f64, cases: &[&str]) -> Self {
        let members = cases.iter().map(|case| Member::case(case, points / cases.len() as f64));
        Self { max_score: Some(points), ..Self::sum(name, members.collect()) }
    }

    /// A group that is worth all of its members together.
    pub fn sum(name: &str, members: Vec<Member>) -> Self {
        let mut group = Self { name: name.to_owned(), members, ..Self::default() };
        group.max_score = group.best_of_members();
        group
    }

    /// The score if every member gets its highest score.
    pub fn best_of_members(&self) -> Option<f64> {
        let best = self.members.iter().filter_map(|member| match member {
            Member::Case { points, .. } => Some(Some(*points)),
            Member::Group(group) => (!group.is_ignored).then_some(group.max_score),
        });
        Some(self.aggregate(&best.collect::<Option<Vec<f64>>>()?, true))
    }

    /// Its own cases, without those of its subgroups.
    pub fn case_names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter_map(|member| match member {
            Member::Case { name, .. } => Some(name.as_str()),
            Member::Group(_) => None,
        })
    }

    /// The cases that have no mark yet and could still change a score.
    pub fn open_cases(&self, marks: &HashMap<&str, Mark>) -> HashSet<&str> {
        let failure = |name: &str| marks.get(name).filter(|mark| !mark.passed());
        let earned_nothing = |member: &Member| match member {
            Member::Case { name, points_on_failure, .. } => {
                let is_zero = |mark: &Mark| mark.credit.is_none_or(|own| own == Credit::Share(0.0));
                *points_on_failure == 0.0 && failure(name).is_some_and(is_zero)
            }
            Member::Group(_) => false,
        };
        let needs_all = matches!(
            self.aggregation,
            Aggregation::Min | Aggregation::Product | Aggregation::PassFail
        );
        let is_lost = needs_all
            && self.passing == Passing::All
            && self.grader.is_none()
            && self.members.iter().any(earned_nothing);
        let mut open = HashSet::new();
        for member in &self.members {
            match member {
                Member::Group(group) => open.extend(group.open_cases(marks)),
                Member::Case { name, .. } if self.stops_at_failure && failure(name).is_some() => {
                    break
                }
                Member::Case { name, .. } if !is_lost && !marks.contains_key(name.as_str()) => {
                    open.insert(name);
                }
                Member::Case { .. } => {}
            }
        }
        open
    }

    /// This group and all the groups below it.
    pub fn groups(&self) -> Vec<&Self> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.groups(),
            Member::Case { .. } => Vec::new(),
        });
        [self].into_iter().chain(below).collect()
    }

    fn aggregate(&self, scores: &[f64], passed: bool) -> f64 {
        let (each, most) = (scores.iter().copied(), self.max_score.unwrap_or(0.0));
        // An empty sum is -0.0, which would be printed with its sign.
        0.0 + match self.aggregation {
            Aggregation::Sum => each.sum(),
            Aggregation::Mean => each.sum::<f64>() / scores.len().max(1) as f64,
            Aggregation::Min => each.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => each.reduce(f64::max).unwrap_or(0.0),
            Aggregation::Product => most * each.product::<f64>(),
            Aggregation::PassFail if passed => most,
            Aggregation::PassFail => 0.0,
        }
    }
}

#[cfg(test)]
mod tests;
