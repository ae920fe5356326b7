//! Starts programs, samples them while they run, and leaves nothing of them behind.

use std::fmt;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::capture::Stderr;
use super::quota::{self, Quota};
use super::tree::ProcessTree;
use super::Supervisor;
use crate::model::limits::{Limits, Size};
use crate::process::unix::os::{self, Filtering, Interest, Pid, Wait};
use crate::process::unix::wire::{Captured, Record};
use crate::process::{Ending, Launch, Refusal};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

/// The judge was interrupted or is dead.
#[derive(Debug)]
pub struct Abandoned;

impl fmt::Display for Abandoned {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the judge is gone")
    }
}

impl std::error::Error for Abandoned {}

pub struct Monitor<'a> {
    /// The program, then its interactor if it has one.
    pub trees: Vec<ProcessTree>,
    supervisor: &'a mut Supervisor,
    last_sample: Instant,
    next_sample: Instant,
    swept: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(supervisor: &'a mut Supervisor) -> Self {
        let now = Instant::now();
        let next_sample = now + SAMPLE_INTERVAL;
        Self { trees: Vec::new(), supervisor, last_sample: now, next_sample, swept: false }
    }

    pub fn buffer(&mut self) -> &mut [u8] {
        &mut self.supervisor.buffer
    }

    /// Starts a program, and sleeps until a process ends or `quiet` has passed.
    pub fn start(
        &mut self,
        launch: &Launch,
        [stdin, stdout]: [RawFd; 2],
        quiet: Duration,
    ) -> Result<()> {
        let stderr = Stderr::new()?;
        let stdio = [stdin, stdout, stderr.write_end.as_raw_fd()];
        let Supervisor { exec, backend, confinement, guards_cases, scratch, signals, .. } =
            &mut *self.supervisor;
        let is_confined = launch.rights.is_confined();
        if (launch.directory.is_none() || is_confined) && self.trees.is_empty() {
            scratch.clear_run_folder().context("cannot make a folder for the program to run in")?;
        }
        let ruleset = confinement.ruleset(launch, scratch).context("cannot set up the sandbox")?;
        let filtering = match (is_confined, guards_cases[self.trees.len()]) {
            (true, _) => Filtering::Sandbox,
            (false, true) => Filtering::CaseWrites,
            (false, false) => Filtering::None,
        };
        let mut wakers = backend.paused_calls();
        wakers.push(Interest::read(signals.as_fd()));
        let sleep = || os::poll(&mut wakers.clone(), quiet);
        let largest_file = quota::largest_file(launch, scratch);
        let started = Instant::now();
        let pid = exec
            .prepare(launch, &scratch.run_folder, stdio, ruleset, largest_file)
            .and_then(|()| backend.start(exec, filtering, &sleep))
            .with_context(|| {
                let place = if is_confined { " in the sandbox" } else { "" };
                format!("cannot start {}{place}", Path::new(&launch.words[0]).display())
            })?;
        let mut tree = ProcessTree::new(pid, started, launch, stderr);
        tree.quota = is_confined.then(|| Quota::new(launch, scratch));
        tree.has_file_limit = largest_file.is_some();
        self.trees.push(tree);
        Ok(())
    }

    /// Gives a program that serves many requests these limits anew, for the next one.
    pub fn renew(&mut self, limits: Limits) {
        self.last_sample = Instant::now();
        self.trees[0].renew(limits);
    }

    /// Sleeps until there is something to do, and says whether that was taking a sample.
    pub fn wait(&mut self, mut interests: Vec<Interest>) -> Result<bool> {
        let relayed = interests.len();
        interests.extend(self.trees.iter().map(|tree| Interest::read(tree.stderr.pipe.as_fd())));
        let timeout = self.next_sample.saturating_duration_since(Instant::now());
        self.sleep(&mut interests, timeout)?;
        for (tree, stderr) in self.trees.iter_mut().zip(&interests[relayed..]) {
            if stderr.is_ready() {
                tree.stderr.pump(&mut self.supervisor.buffer)?;
            }
        }
        let due = Instant::now() >= self.next_sample;
        if due {
            self.sample(&interests[..relayed]);
        }
        Ok(due)
    }

    fn sleep(&mut self, interests: &mut Vec<Interest>, timeout: Duration) -> Result<()> {
        let lifeline = interests.len();
        interests.push(Interest::read(io::stdout().as_fd()));
        interests.push(Interest::read(self.supervisor.signals.as_fd()));
        interests.extend(self.supervisor.backend.paused_calls());
        os::poll(interests, timeout);
        if interests[lifeline].is_ready() || os::asked_to_end() {
            return Err(Abandoned.into());
        }
        if interests[lifeline + 2..].iter().any(Interest::is_ready) {
            self.answer_calls();
        }
        if self.supervisor.signals.read(&mut [0; 1024]).is_ok() {
            self.reap();
        }
        Ok(())
    }

    /// Refuses the paused calls that would change a test case, and resumes the others.
    fn answer_calls(&mut self) {
        let (Supervisor { backend, cases, .. }, trees) = (&*self.supervisor, &mut self.trees);
        backend.answer_calls(&mut |change| {
            let Some(case) = cases.hit_by(change) else { return false };
            let owner = trees.iter().position(|tree| tree.pid == change.group).unwrap_or(0);
            trees[owner].refusal.get_or_insert(Refusal::Case(case.into()));
            true
        });
    }

    fn sample(&mut self, pipes: &[Interest]) {
        let now = Instant::now();
        let interactor = self.trees.get(1).map(|interactor| interactor.pid);
        let groups: Vec<Pid> = self.trees.iter().map(|tree| tree.pid).collect();
        let samples = self.supervisor.backend.sample(&groups);
        for tree in &mut self.trees {
            let is_interactor = Some(tree.pid) == interactor;
            tree.observe(
                samples
                    .iter()
                    .filter(|sample| (Some(sample.family) == interactor) == is_interactor),
            );
        }
        // Time counts as blocked only if no thread can run and the supervisor has no work waiting.
        let mut work = [pipes, &self.supervisor.backend.paused_calls()].concat();
        os::poll(&mut work, Duration::ZERO);
        let busy = work.iter().any(Interest::is_ready) || self.trees.iter().any(|p| p.runnable);
        let blocked = if busy { Duration::ZERO } else { now - self.last_sample };
        let naps =
            |sample: &os::Sample| Some(sample.family) == interactor && os::is_napping(sample.pid);
        let excused = !busy && samples.iter().any(naps);
        for (index, tree) in self.trees.iter_mut().enumerate() {
            tree.enforce(
                if index == 0 && excused { Duration::ZERO } else { blocked },
                self.supervisor.backend.starvation_factor(),
            );
        }
        self.last_sample = now;
        // Sampling takes at most a tenth of a core, however large the tree is.
        self.next_sample = now + (now.elapsed() * 10).clamp(SAMPLE_INTERVAL, 20 * SAMPLE_INTERVAL);
    }

    /// Collects every process that has ended. One outside the interactor's group is the program's.
    fn reap(&mut self) {
        for index in (0..self.trees.len()).rev() {
            let which = if index == 0 { -1 } else { -self.trees[index].pid };
            loop {
                match os::reap(which, false) {
                    Wait::Reaped(process) => self.collect(index, &process),
                    Wait::NoChild if index == 0 => {
                        self.swept = self.supervisor.backend.adopts_orphans();
                        break;
                    }
                    Wait::NoChild | Wait::Running => break,
                }
            }
        }
    }

    fn collect(&mut self, owner: usize, process: &os::Reaped) {
        let leader = self.trees.iter().position(|tree| tree.pid == process.pid);
        self.trees[leader.unwrap_or(owner)].collect(process);
    }

    /// Ends and collects every process that is left. Each round orphans the next generation,
    /// which the supervisor then adopts.
    pub fn sweep(&mut self) {
        if self.swept || self.trees.is_empty() {
            return;
        }
        for tree in self.trees.iter_mut().rev() {
            tree.stop(Ending::Stopped);
            os::kill_group(tree.pid);
            if !tree.reaped && os::kill(tree.pid) {
                if let Wait::Reaped(process) = os::reap(tree.pid, true) {
                    tree.collect(&process);
                }
            }
        }
        // A listing can miss a process that is being adopted, so only "no child" ends the sweep,
        // or a run of rounds in which nothing could be killed.
        let mut fruitless_rounds = 0;
        while self.supervisor.backend.adopts_orphans() && !self.swept && fruitless_rounds < 100 {
            let killed = self
                .supervisor
                .backend
                .leftovers()
                .into_iter()
                .filter(|&pid| os::kill(pid))
                .count();
            fruitless_rounds = if killed == 0 { fruitless_rounds + 1 } else { 0 };
            self.reap();
            if !self.swept {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        self.swept = true;
    }

    pub fn record(&mut self, index: usize, written: Size, output: Captured) -> Result<Record> {
        let tree = &mut self.trees[index];
        tree.wrote(written);
        let stderr = tree.stderr.finish(&mut self.supervisor.buffer)?;
        let complaint = || tree.rights.explain(&stderr.bytes).map(Refusal::Sandbox);
        Ok(Record {
            ending: tree.ending().unwrap_or(Ending::Stopped),
            usage: tree.usage(),
            output,
            refusal: tree.refusal.clone().or_else(complaint),
            stderr,
        })
    }
}

impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.sweep();
    }
}
