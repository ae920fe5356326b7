//! Solutions that come with a problem, and the results that they must get.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Verdict;

#[derive(Clone)]
pub struct Submission {
    pub name: String,
    /// A file or a folder.
    pub source: PathBuf,
    /// All of them must be met. There are none where the package does not say.
    pub expectations: Vec<Expectation>,
    /// Why it is not to be run.
    pub skipped: Option<String>,
    /// The cases on which its time sets a lower bound for a time limit that the package does not
    /// state. `None` stands for all cases.
    pub timed_on: Vec<Option<Scope>>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub scope: Option<Scope>,
    pub demand: Demand,
}

/// A named subset of the cases, such as a group.
#[derive(Clone, Debug)]
pub struct Scope {
    pub name: String,
    pub cases: HashSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// Every case gets one of these.
    Always(Vec<Verdict>),
    /// At least one case gets one of these.
    Once(Vec<Verdict>),
    /// The checker's message contains this text on at least one case.
    Message(String),
    /// The lowest and the highest score that it may get.
    Score(f64, f64),
    /// More than nothing, and less than the full score.
    PartialScore,
}

impl Demand {
    /// Endless recursion can end in either.
    pub const CRASHES: [Verdict; 2] = [Verdict::RuntimeError, Verdict::MemoryLimit];

    pub fn accepted() -> Self {
        Self::Always(vec![Verdict::Accepted])
    }

    pub fn rejected() -> Self {
        let others = [Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::OutputLimit];
        Self::Once([&others[..], &Self::CRASHES].concat())
    }
}

impl From<Demand> for Expectation {
    fn from(demand: Demand) -> Self {
        Self { scope: None, demand }
    }
}

impl Expectation {
    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.cases.contains(case))
    }
}

impl Submission {
    pub fn new(name: String, source: PathBuf, demand: Option<Demand>) -> Self {
        let timed_on = if demand == Some(Demand::accepted()) { vec![None] } else { Vec::new() };
        let expectations = Vec::from_iter(demand.map(Into::into));
        Self { name, source, expectations, skipped: None, timed_on }
    }

    pub fn is_timed_on(&self, case: &str) -> bool {
        let covers = |scope: &Scope| scope.cases.contains(case);
        self.timed_on.iter().any(|scope| scope.as_ref().is_none_or(covers))
    }

    /// The texts that the checker must write about it.
    pub fn wanted_messages(&self) -> impl Iterator<Item = &str> {
        self.expectations.iter().filter_map(|expectation| match &expectation.demand {
            Demand::Message(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn must_pass(&self) -> bool {
        let is_whole = |expectation: &&Expectation| expectation.scope.is_none();
        self.expectations.iter().filter(is_whole).any(|whole| whole.demand == Demand::accepted())
    }

    pub fn must_fail(&self) -> bool {
        self.expectations.iter().any(|expectation| match &expectation.demand {
            Demand::Always(verdicts) | Demand::Once(verdicts) => {
                !verdicts.contains(&Verdict::Accepted)
            }
            demand => *demand == Demand::PartialScore,
        })
    }
}
