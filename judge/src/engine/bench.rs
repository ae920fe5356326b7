//! Compares the time and memory of several solutions to one problem.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};

use super::{pairs, resolve, Event, Execution};
use crate::build::Program;
use crate::files::shown;
use crate::grade::{self, Entry, Judge, Judgement, Pair, Reason, Rules};
use crate::model::limits::Size;
use crate::model::{Case, Problem};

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

struct Candidate<'a> {
    rules: Rules<'a>,
    source: PathBuf,
    program: Program,
    /// The CPU time of each case, round by round.
    rounds: Vec<Vec<Duration>>,
    memory: Size,
}

pub(super) fn execute(execution: &Execution, files: &[PathBuf]) -> Result<()> {
    let (workspace, problem) = resolve::one(execution)?;
    execution.send(Event::Resolved(&problem));
    let mut judge = execution.judge(&workspace);
    let mut sources = sources(execution, &problem, files)?;
    sources.retain(|source| {
        let Some(lack) = judge.builder.lack(source).filter(|_| files.is_empty()) else {
            return true;
        };
        execution.send(Event::Warning(format!("{} is skipped: {lack}", shown(source))));
        false
    });
    ensure!(!sources.is_empty(), "no solution of {} can run on this computer", problem.name());
    let (cases, unanswered): (Vec<Case>, _) =
        problem.cases.list.iter().cloned().partition(|case| {
            problem.can_judge(case) || problem.checking.judging.checker().is_some()
        });
    for case in unanswered {
        let name = shown(&case.input);
        execution
            .send(Event::Warning(format!("{name} is skipped, because it has no expected output")));
    }
    ensure!(!cases.is_empty(), problem.no_cases());
    let pair = |source: &PathBuf| {
        Pair::new(&workspace, &problem, Entry::Source(source.clone()), execution.request.build)
    };
    let pairs: Vec<Pair> = sources.iter().map(pair).collect();
    let requests = pairs.iter().filter_map(Pair::project_request);
    judge.prepare(requests.chain(grade::judging_helpers(&problem)))?;

    // A first pass finds the wrong solutions, and warms the caches for the others.
    let first_pass = |judge: &mut Judge, index: usize| {
        let (pair, source) = (&pairs[index], sources[index].clone());
        let rules = judge.rules_for(pair)?;
        let program = match execution.build(judge, pair, [])?.built()? {
            Ok(program) => program,
            Err(error) => {
                return Ok(Err((source, String::new(), Reason::DidNotBuild(error.into()).into())))
            }
        };
        judge.progress.begin(&shown(&source), Some(cases.len()));
        let mut judged =
            execution.cases(judge, (pair, &rules, &program), &cases, &Judgement::failed);
        anyhow::Ok(match judged.pop().filter(|(_, last)| last.failed()) {
            Some((index, judgement)) => Err((source, cases[index].name.clone(), judgement)),
            None => Ok(Candidate { rules, source, program, rounds: Vec::new(), memory: Size(0) }),
        })
    };
    let mut results = Vec::new();
    let work = |judge: &mut Judge, index| Some(first_pass(judge, index));
    pairs::each(&mut judge, "judging", pairs.len(), &work, &mut |result| results.push(result));
    execution.cancel.check()?;
    let (mut candidates, mut unranked) = (Vec::new(), Vec::new());
    for result in results {
        match result? {
            Ok(candidate) => candidates.push(candidate),
            Err(failure) => unranked.push(failure),
        }
    }
    execution.send(Event::Benched(&problem, measure(&mut judge, &cases, candidates, unranked)?));
    Ok(())
}

/// The solutions to compare.
fn sources(execution: &Execution, problem: &Problem, files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut sources: Vec<PathBuf> = match files {
        [] => problem.accepted().collect(),
        files => {
            files.iter().map(|file| resolve::file(file, execution.cancel)).collect::<Result<_>>()?
        }
    };
    // A single file needs something to be compared with.
    let is_wanted =
        |reference: &&Path| files.len() <= 1 && !sources.iter().any(|source| source == reference);
    if let Some(reference) = problem.written_solution().filter(is_wanted) {
        sources.insert(0, reference.to_owned());
    }
    let name = problem.name();
    ensure!(!sources.is_empty(), "{name} has no solution yet; name the files to compare");
    Ok(sources)
}

/// Times the candidates in rounds. One that fails a case joins `unranked`.
fn measure(
    judge: &mut Judge,
    cases: &[Case],
    mut candidates: Vec<Candidate>,
    mut unranked: Vec<(PathBuf, String, Judgement)>,
) -> Result<Bench> {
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
        for case in cases {
            for mut candidate in std::mem::take(&mut candidates) {
                let judgement = candidate.rules.judge(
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

impl Candidate<'_> {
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
