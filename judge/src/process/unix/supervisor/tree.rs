//! Measures one program and all that it starts, and enforces its limits.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::capture::Stderr;
use super::quota::Quota;
use crate::model::limits::{Limit, Limits, Size, Usage};
use crate::process::unix::os::{self, Pid, Reaped, Sample};
use crate::process::{Ending, Launch, Refusal, Rights};

/// The caps on processes in the sandbox. A build may run a compiler on every core.
const PROCESSES_OF_A_PROGRAM: usize = 64;
const PROCESSES_OF_A_BUILD: usize = 512;
/// How many threads count as one process, for the cap on those.
const THREADS_A_PROCESS: usize = 16;

pub struct ProcessTree {
    /// The first process, which leads a process group of the same number.
    pub pid: Pid,
    pub stderr: Stderr,
    /// Whether any of its threads could run at the last sample.
    pub runnable: bool,
    pub reaped: bool,
    pub rights: Rights,
    /// The first write to a test case that was refused.
    pub refusal: Option<Refusal>,
    /// Set in the sandbox.
    pub quota: Option<Quota>,
    /// Whether the judge has limited the size of its files.
    pub has_file_limit: bool,
    limits: Limits,
    /// Set in the sandbox, where the memory of all its processes is summed, too.
    most_processes: Option<usize>,
    started: Instant,
    ending: Option<Ending>,
    usage: Usage,
    reaped_cpu: Duration,
    /// The last time seen of each process. A child whose parent ignores SIGCHLD leaves no other
    /// trace of it.
    seen_cpu: HashMap<Pid, Duration>,
    blocked: Duration,
}

impl ProcessTree {
    pub fn new(pid: Pid, started: Instant, launch: &Launch, stderr: Stderr) -> Self {
        let most = if launch.is_build { PROCESSES_OF_A_BUILD } else { PROCESSES_OF_A_PROGRAM };
        Self {
            pid,
            stderr,
            runnable: true,
            reaped: false,
            rights: launch.rights.clone(),
            refusal: None,
            quota: None,
            has_file_limit: false,
            limits: launch.limits,
            most_processes: launch.rights.is_confined().then_some(most),
            started,
            ending: None,
            usage: Usage::default(),
            reaped_cpu: Duration::ZERO,
            seen_cpu: HashMap::new(),
            blocked: Duration::ZERO,
        }
    }

    /// `None` while it runs. A limit counts as broken even if the program ended before a sample
    /// could show it.
    pub fn ending(&self) -> Option<Ending> {
        self.ending.map(|ending| match (ending, self.broken_limit()) {
            (Ending::Exited(_) | Ending::Signaled(_), Some(limit)) => Ending::Exceeded(limit),
            (Ending::Signaled(libc::SIGXFSZ), _) if self.has_file_limit => {
                Ending::Exceeded(Limit::Output)
            }
            _ => ending,
        })
    }

    pub fn usage(&self) -> Usage {
        self.usage
    }

    pub fn wrote(&mut self, output: Size) {
        self.usage.output = output;
    }

    /// Restarts its time limits from now.
    pub fn renew(&mut self, limits: Limits) {
        let used = self.usage.cpu;
        self.limits = Limits { cpu: used + limits.cpu, wall: used + limits.wall, ..limits };
        (self.started, self.blocked) = (Instant::now(), Duration::ZERO);
    }

    /// Ends the program, unless it has ended.
    pub fn stop(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.end(ending);
            os::kill(self.pid);
        }
    }

    pub fn collect(&mut self, process: &Reaped) {
        self.reaped_cpu += process.cpu;
        self.usage.cpu = self.usage.cpu.max(self.reaped_cpu);
        self.usage.memory = self.usage.memory.max(process.memory);
        if process.pid == self.pid {
            self.reaped = true;
            if self.ending.is_none() {
                self.end(process.ending);
            }
        }
    }

    pub fn observe<'a>(&mut self, processes: impl Iterator<Item = &'a Sample>) {
        let mut cpu = self.reaped_cpu;
        self.runnable = false;
        let (mut pids, mut threads, mut resident) = (Vec::new(), 0, Size(0));
        for process in processes {
            pids.push(process.pid);
            threads += process.threads;
            resident.0 += process.resident.0;
            cpu += process.cpu + process.children_cpu;
            self.seen_cpu.insert(process.pid, process.cpu);
            self.usage.memory = self.usage.memory.max(process.resident);
            self.runnable |= process.runnable;
        }
        self.usage.cpu = self.usage.cpu.max(cpu).max(self.seen_cpu.values().sum());
        if let Some(most) = self.most_processes {
            self.usage.memory = self.usage.memory.max(resident);
            if pids.len() > most || threads > most * THREADS_A_PROCESS {
                self.stop(Ending::Exceeded(Limit::Processes));
            }
        }
        if self.quota.as_mut().is_some_and(|quota| quota.is_exceeded(&pids)) {
            self.stop(Ending::Exceeded(Limit::Output));
        }
    }

    /// Adds the time that the program spent asleep or waiting for input, and enforces the limits. It may
    /// wait for a CPU for `starvation_factor` times its wall-clock limit.
    pub fn enforce(&mut self, blocked: Duration, starvation_factor: u32) {
        self.blocked += blocked;
        let overdue = self.blocked + self.usage.cpu > self.limits.wall
            || self.started.elapsed() > self.limits.wall * starvation_factor;
        if let Some(limit) = self.broken_limit().or(overdue.then_some(Limit::Wall)) {
            self.stop(Ending::Exceeded(limit));
        }
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.usage.wall = self.started.elapsed();
    }

    fn broken_limit(&self) -> Option<Limit> {
        let (limit, share) = self.usage.tightest(&self.limits);
        (share > 1.0).then_some(limit)
    }
}
