//! Compares the time and memory of several solutions to one problem.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};

use crate::build::{Built, Program};
use crate::files::shown;
use crate::grade::{self, Judge, Judgement, Reason};
use crate::model::limits::Size;
use crate::model::Problem;
use crate::process::interrupt;

/// Rounds go on for this long, within these bounds.
const BUDGET: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 25;

pub struct Bench {
    pub cases: usize,
    pub rounds: usize,
    /// Fastest first.
    pub ranked: Vec<Timing>,
    /// Each with the case that it failed.
    pub unranked: Vec<(PathBuf, String, Judgement)>,
}

pub struct Timing {
    pub source: PathBuf,
    /// CPU time over all cases: the least, the median and the most of the rounds.
    pub total: [Duration; 3],
    /// The median of each round's slowest case.
    pub slowest_case: Duration,
    pub memory: Size,
}

struct Candidate {
    source: PathBuf,
    program: Program,
    /// The CPU time of each case, round by round.
    rounds: Vec<Vec<Duration>>,
    memory: Size,
}

pub fn bench(judge: &mut Judge, problem: &Problem, sources: &[PathBuf]) -> Result<Bench> {
    let mut cases = problem.cases.list.clone();
    cases.retain(|case| problem.can_judge(case));
    ensure!(!cases.is_empty(), problem.no_cases());
    judge.prepare(sources.iter().map(|source| grade::solution(problem, source)))?;
    let rules = judge.rules(problem)?;

    // A first pass finds the wrong solutions, and warms the caches for the others.
    let (mut candidates, mut unranked) = (Vec::new(), Vec::new());
    for source in sources.iter().cloned() {
        match judge.solution(problem, grade::solution(problem, &source))? {
            Built::Failed(error) => {
                unranked.push((source, String::new(), Reason::DidNotBuild(error.into()).into()))
            }
            Built::Ready(program) => {
                judge.progress.begin(&shown(&source), Some(cases.len()));
                match judge
                    .cases(&rules, &program, &cases, Judgement::failed)
                    .pop()
                    .filter(|(_, last)| last.failed())
                {
                    Some((index, judgement)) => {
                        unranked.push((source, cases[index].name.clone(), judgement))
                    }
                    None => candidates.push(Candidate {
                        source,
                        program,
                        rounds: Vec::new(),
                        memory: Size(0),
                    }),
                }
            }
        }
        interrupt::check()?;
    }

    let started = Instant::now();
    let mut rounds = 0;
    while !candidates.is_empty()
        && (rounds < FEWEST_ROUNDS || (rounds < MOST_ROUNDS && started.elapsed() < BUDGET))
    {
        rounds += 1;
        judge.progress.begin(&format!("round {rounds}"), Some(cases.len()));
        // One at a time, case by case, and a different one first each round: whatever else the
        // machine does falls on all of them alike.
        candidates.rotate_left(1);
        candidates.iter_mut().for_each(|candidate| candidate.rounds.push(Vec::new()));
        for case in &cases {
            for mut candidate in std::mem::take(&mut candidates) {
                let judgement = rules.judge(
                    judge.pool.runner(),
                    &candidate.program,
                    &case.input,
                    case.expected.as_deref(),
                )?;
                match judgement.usage.filter(|_| !judgement.failed()) {
                    Some((usage, _)) => {
                        candidate.rounds[rounds - 1].push(usage.cpu);
                        candidate.memory = candidate.memory.max(usage.memory);
                        candidates.push(candidate);
                    }
                    None => unranked.push((candidate.source, case.name.clone(), judgement)),
                }
            }
            judge.progress.step();
        }
    }
    let mut ranked: Vec<Timing> = candidates.into_iter().map(Candidate::timing).collect();
    ranked.sort_by_key(|timing| timing.total[1]);
    Ok(Bench { cases: cases.len(), rounds, ranked, unranked })
}

impl Candidate {
    fn timing(self) -> Timing {
        let spread = |figure: fn(&[Duration]) -> Duration| {
            let mut figures: Vec<Duration> =
                self.rounds.iter().map(|round| figure(round)).collect();
            figures.sort();
            [0, figures.len() / 2, figures.len() - 1].map(|index| figures[index])
        };
        Timing {
            total: spread(|round| round.iter().sum()),
            slowest_case: spread(|round| round.iter().copied().max().unwrap_or_default())[1],
            source: self.source,
            memory: self.memory,
        }
    }
}
