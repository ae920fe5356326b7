//! Runs a program many times without starting its runtime each time.
//!
//! What comes of a warm run is a hint and never a verdict: an earlier run may have left state
//! behind. Whoever acts on it runs the program again in a fresh process.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::{Program, Style};
use crate::language::LANGUAGES;
use crate::model::limits::Limits;
use crate::model::Allowance;
use crate::process::{lock, Channel, Ending, Launch, Runner, Session, CAN_FORK};

/// Tells a driver to serve calls until its input ends.
const ENDLESS: &[u8] = b"4294967295\n";
/// A driver that serves calls endlessly writes this line in place of an answer, and goes on.
const FAILED_ASSERTION: &[u8] = b"!assertion\n";
/// A shared process that ends within this many runs, time after time, is slower than forks.
const RUNS_WORTH_A_START: u64 = 6;

/// From the most isolated to the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reuse {
    Fresh,
    /// Each run is a fork of an interpreter that has started, but not yet loaded the program.
    Forked,
    /// One process serves many runs: a function's driver, or an interpreter.
    Shared,
}

#[derive(Clone, Copy, Default)]
pub struct Job<'a> {
    pub arguments: &'a [String],
    /// For a function, the driver's stream.
    pub stdin: &'a [u8],
}

/// What the program wrote, or how it failed.
pub type Reply = Result<Vec<u8>, Stop>;

#[derive(Clone, Debug)]
pub struct Stop {
    pub ending: Ending,
    pub stderr: String,
}

pub struct Warm {
    pub program: Program,
    reuse: Mutex<Reuse>,
    can_fork: bool,
    idle: Mutex<Vec<(Reuse, Session)>>,
    shared_runs: AtomicU64,
    shared_ends: AtomicU64,
    false_timeouts: AtomicU64,
}

impl Warm {
    pub fn new(program: Program) -> Self {
        let has_server = server(&program, Reuse::Shared, Limits::HELPER).is_some();
        let can_fork = has_server && CAN_FORK;
        let reuse = match program.style() {
            Style::Function => Reuse::Shared,
            Style::Stdin if has_server => Reuse::Shared,
            Style::Stdin => Reuse::Fresh,
        };
        Self {
            program,
            reuse: reuse.into(),
            can_fork,
            idle: Mutex::default(),
            shared_runs: 0.into(),
            shared_ends: 0.into(),
            false_timeouts: 0.into(),
        }
    }

    /// The fastest way that has not proved unreliable for this program.
    pub fn reuse(&self) -> Reuse {
        *lock(&self.reuse)
    }

    /// The next way to run it that shares less than `reuse` does.
    pub fn below(&self, reuse: Reuse) -> Reuse {
        match reuse {
            Reuse::Shared if self.can_fork => Reuse::Forked,
            _ => Reuse::Fresh,
        }
    }

    pub fn give_up(&self, unreliable: Reuse) {
        let mut reuse = lock(&self.reuse);
        *reuse = self.below(unreliable).min(*reuse);
    }

    /// Notes that a warm run was out of time where a fresh one was not. True once that has happened
    /// too often to be chance.
    pub fn timed_out_falsely(&self) -> bool {
        self.false_timeouts.fetch_add(1, Relaxed) >= 4
    }

    /// The replies to the first of `jobs` and any number of the next. Each job has `limits`.
    pub fn run(
        &self,
        runner: &mut Runner,
        reuse: Reuse,
        jobs: &[Job],
        limits: Limits,
    ) -> Result<Vec<Reply>> {
        match (jobs.first(), reuse) {
            (None, _) => Ok(Vec::new()),
            (Some(job), Reuse::Fresh) => Ok(vec![self.fresh(runner, *job, limits)?]),
            _ if self.is_driven(reuse) => self.by_driver(runner, jobs, limits),
            _ => self.by_server(runner, reuse, jobs, limits),
        }
    }

    fn fresh(&self, runner: &mut Runner, job: Job, limits: Limits) -> Result<Reply> {
        let stdin =
            (!job.stdin.is_empty()).then(|| runner.scratch()?.file(job.stdin)).transpose()?;
        let launch = self.program.launch(limits).with_arguments(job.arguments);
        let outcome = runner.run(launch, stdin.as_deref())?;
        Ok(match outcome.ending {
            Ending::SUCCESS => Ok(outcome.output.into_bytes()?),
            ending => Err(Stop { ending, stderr: outcome.stderr.text() }),
        })
    }

    /// Whether one process of a function's driver serves the runs.
    pub fn is_driven(&self, reuse: Reuse) -> bool {
        reuse == Reuse::Shared && self.program.style() == Style::Function
    }

    fn by_driver(&self, runner: &Runner, jobs: &[Job], limits: Limits) -> Result<Vec<Reply>> {
        let streams = jobs.iter().map(|job| without_count(job.stdin));
        let (counts, calls): (Vec<usize>, Vec<&[u8]>) =
            streams.collect::<Option<_>>().context("a driver's stream has no count")?;
        let (text, stop) =
            self.exchange(runner, Reuse::Shared, &calls, counts.iter().sum(), limits)?;
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let answer = |&count: &usize| {
            let answer: Vec<&[u8]> = lines.by_ref().take(count).collect();
            (answer.len() == count).then(|| match answer.contains(&FAILED_ASSERTION) {
                true => Err(Stop { ending: Ending::Exited(1), stderr: "assertion failed".into() }),
                false => Ok(answer.concat()),
            })
        };
        let mut replies: Vec<Reply> = counts.iter().map_while(answer).collect();
        let runs = self.shared_runs.fetch_add(replies.len() as u64, Relaxed);
        if let Some(stop) = stop.filter(|_| replies.len() < jobs.len()) {
            replies.push(Err(stop));
            let ends = self.shared_ends.fetch_add(1, Relaxed);
            if self.can_fork && ends > 16 && runs < ends * RUNS_WORTH_A_START {
                self.give_up(Reuse::Shared);
            }
        }
        Ok(replies)
    }

    fn by_server(
        &self,
        runner: &Runner,
        reuse: Reuse,
        jobs: &[Job],
        limits: Limits,
    ) -> Result<Vec<Reply>> {
        let header = |job: &Job| {
            let words: String = job.arguments.iter().map(|word| hexadecimal(word)).collect();
            format!("{}{words}\n", job.stdin.len())
        };
        let headers: Vec<String> = jobs.iter().map(header).collect();
        let requests: Vec<&[u8]> =
            headers.iter().zip(jobs).flat_map(|(line, job)| [line.as_bytes(), job.stdin]).collect();
        let (text, stop) = self.exchange(runner, reuse, &requests, jobs.len(), limits)?;
        let lines = text.split_inclusive(|&byte| byte == b'\n').take(jobs.len());
        let mut replies: Vec<Reply> = lines
            .map(server_reply)
            .collect::<Option<_>>()
            .context("a server's reply is garbled")?;
        replies.extend(stop.filter(|_| replies.len() < jobs.len()).map(Err));
        Ok(replies)
    }

    fn exchange(
        &self,
        runner: &Runner,
        reuse: Reuse,
        requests: &[&[u8]],
        lines: usize,
        limits: Limits,
    ) -> Result<(Vec<u8>, Option<Stop>)> {
        let idle = {
            let mut idle = lock(&self.idle);
            idle.iter().position(|(kind, _)| *kind == reuse).map(|index| idle.remove(index).1)
        };
        let mut session = match idle {
            Some(session) => session,
            None if self.is_driven(reuse) => {
                Session::new(self.program.launch(limits), ENDLESS, runner.cancel_token())
            }
            None => {
                let server = server(&self.program, reuse, limits);
                Session::new(
                    server.context("its language has no server")?,
                    b"",
                    runner.cancel_token(),
                )
            }
        };
        let answers = session.exchange(runner, requests, lines, self.program.limits(limits))?;
        lock(&self.idle).push((reuse, session));
        let stop = answers.end.map(|(ending, stderr)| Stop { ending, stderr: stderr.text() });
        Ok((answers.lines, stop))
    }
}

impl Program {
    /// The same program as a reference, whose limits no site sets. With `asserts`, its `assert`
    /// statements are in force even where they are off by default.
    pub fn into_reference(mut self, asserts: bool) -> Self {
        // Every language is asked, since one runtime may serve several.
        let variables =
            LANGUAGES.iter().filter_map(|language| language.tools().assertions_variable);
        self.environment.extend(variables.filter(|_| asserts).map(Into::into));
        Self { allowance: Allowance::NONE, address_checked: None, ..self }
    }
}

fn server(program: &Program, reuse: Reuse, limits: Limits) -> Option<Launch> {
    let launch = program.launch(limits);
    let descriptor = if matches!(launch.output, Channel::Aside) { 3 } else { 1 };
    let words =
        program.language?.tools().server?(&launch.words, reuse == Reuse::Forked, descriptor)?;
    Some(Launch { words, output: Channel::Aside, ..launch })
}

/// The number of calls in a driver's stream, and the calls.
fn without_count(stream: &[u8]) -> Option<(usize, &[u8])> {
    let (count, calls) = stream.split_at(memchr::memchr(b'\n', stream)? + 1);
    Some((std::str::from_utf8(count).ok()?.trim().parse().ok()?, calls))
}

fn hexadecimal(word: &str) -> String {
    word.bytes().fold(" x".to_owned(), |text, byte| text + &format!("{byte:02x}"))
}

fn server_reply(line: &[u8]) -> Option<Reply> {
    let mut words = std::str::from_utf8(line).ok()?.trim_end().split(" x");
    let status: i32 = words.next()?.parse().ok()?;
    let mut text = || -> Option<Vec<u8>> {
        let digit = |digit: u8| char::from(digit).to_digit(16);
        let pairs = words.next()?.as_bytes().chunks_exact(2);
        pairs.map(|pair| Some((digit(pair[0])? * 16 + digit(pair[1])?) as u8)).collect()
    };
    let (output, stderr) = (text()?, text()?);
    let ending = match status {
        0 => return Some(Ok(output)),
        1.. => Ending::Exited(status),
        _ => Ending::Signaled(status.checked_neg()?),
    };
    Some(Err(Stop { ending, stderr: String::from_utf8_lossy(&stderr).into_owned() }))
}
