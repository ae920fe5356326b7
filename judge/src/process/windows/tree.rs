//! Measures one program and all that it starts, and enforces its limits.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::job_object::{idle_time, JobObject};
use super::scratch::OutputFolder;
use crate::model::limits::{Limit, Limits, Size, Usage};
use crate::process::{Ending, Outcome, Output, Tail};

/// How many times its wall-clock limit a program may wait for a CPU.
const STARVATION_FACTOR: u32 = 5;

/// Enough for the longest stack trace that Java prints.
const STDERR_KEPT: usize = 1 << 16;

static LACKS_CPU_TIME: AtomicBool = AtomicBool::new(false);

/// Whether the wall clock has had to stand in for a program's CPU time.
pub fn lacks_cpu_time() -> bool {
    LACKS_CPU_TIME.load(Relaxed)
}

pub struct ProcessTree {
    job: JobObject,
    /// Of the pipe for `Channel::Aside`, until the program has ended.
    pub pipe_name: Option<String>,
    /// How many of its pipes have not been read to their end.
    pub open_pipes: usize,
    /// Its CPU time as the system counts it, or zero.
    pub counted_cpu: Duration,
    output_folder: Option<OutputFolder>,
    stderr: Tail,
    limits: Limits,
    usage: Usage,
    ending: Option<Ending>,
    since: Baseline,
}

/// The clocks at the moment from which its limits count.
struct Baseline {
    moment: Instant,
    cpu: Duration,
    idle: Duration,
}

impl Baseline {
    fn now(cpu: Duration) -> Self {
        Self { moment: Instant::now(), cpu, idle: idle_time() }
    }
}

impl ProcessTree {
    /// `own_folder` is one that the judge made for this program to write its output in.
    pub fn new(job: JobObject, limits: Limits, own_folder: Option<PathBuf>) -> Self {
        Self {
            job,
            pipe_name: None,
            open_pipes: 2,
            counted_cpu: Duration::ZERO,
            output_folder: own_folder.map(OutputFolder::new),
            stderr: Tail::default(),
            limits,
            usage: Usage::default(),
            ending: None,
            since: Baseline::now(Duration::ZERO),
        }
    }

    pub fn job(&mut self) -> &mut JobObject {
        &mut self.job
    }

    /// `None` while it runs. A limit counts as broken even if the program ended before a sample
    /// could show it.
    pub fn ending(&self) -> Option<Ending> {
        self.ending.map(|ending| match (ending, self.broken_limit()) {
            (Ending::Exited(_) | Ending::Signaled(_), Some(limit)) => Ending::Exceeded(limit),
            _ => ending,
        })
    }

    /// Restarts its limits from now.
    pub fn renew(&mut self, limits: Limits) {
        self.since = Baseline::now(self.job.cpu().unwrap_or_default());
        (self.limits, self.usage.cpu) = (limits, Duration::ZERO);
    }

    /// Starts the count of its output again.
    pub fn forget_output(&mut self) {
        self.usage.output = Size(0);
    }

    /// Counts its output. Returns false if that is over the limit.
    pub fn wrote(&mut self, bytes: &[u8]) -> bool {
        self.usage.output.0 += bytes.len() as u64;
        let is_allowed = self.usage.output <= self.limits.output;
        if !is_allowed {
            self.stop(Ending::Exceeded(Limit::Output));
        }
        is_allowed
    }

    pub fn note_stderr(&mut self, bytes: &[u8]) {
        self.stderr.bytes.extend_from_slice(bytes);
        if self.stderr.bytes.len() > 2 * STDERR_KEPT {
            self.stderr.keep(STDERR_KEPT);
        }
    }

    /// Ends the program and all that it has started, unless it has ended.
    pub fn stop(&mut self, ending: Ending) {
        if self.ending.is_some() {
            return;
        }
        self.measure();
        self.ending = Some(ending);
        self.job.end();
        self.pipe_name.take().iter().for_each(|name| super::pipes::release(name));
        if ending != Ending::Stopped && self.job.cpu().is_none() {
            LACKS_CPU_TIME.store(true, Relaxed);
        }
    }

    /// Takes a sample. The program may have waited for `excused` through no fault of its own.
    pub fn enforce(&mut self, excused: Duration) {
        if self.ending.is_some() {
            return;
        }
        self.measure();
        // A program that wants a CPU gets any that is idle. So it has been blocked for no longer
        // than cores have been idle, and a busy machine causes no timeout.
        let idle = idle_time().saturating_sub(self.since.idle);
        let elapsed = self.usage.wall.saturating_sub(excused);
        let is_overdue = elapsed.min(self.usage.cpu + idle) > self.limits.wall
            || elapsed > self.limits.wall * STARVATION_FACTOR;
        let fills_disk =
            || self.output_folder.as_ref().is_some_and(|folder| folder.exceeds(self.limits.output));
        let broken = (self.broken_limit().or(is_overdue.then_some(Limit::Wall)))
            .or_else(|| fills_disk().then_some(Limit::Output));
        if let Some(limit) = broken {
            self.stop(Ending::Exceeded(limit));
        }
    }

    pub fn outcome(&mut self, output: Output) -> Outcome {
        self.stderr.keep(STDERR_KEPT);
        Outcome {
            ending: self.ending().unwrap_or(Ending::Stopped),
            usage: self.usage,
            output,
            stderr: std::mem::take(&mut self.stderr),
            refusal: None,
        }
    }

    fn measure(&mut self) {
        self.usage.wall = self.since.moment.elapsed();
        let counted = self.job.cpu().map(|cpu| cpu.saturating_sub(self.since.cpu));
        self.counted_cpu = counted.unwrap_or_default();
        // Zero would let any slow program pass.
        self.usage.cpu = counted.unwrap_or(self.usage.wall);
        self.usage.memory = self.usage.memory.max(self.job.memory());
    }

    fn broken_limit(&self) -> Option<Limit> {
        let (limit, share) = self.usage.tightest(&self.limits);
        (share > 1.0).then_some(limit)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.stop(Ending::Stopped);
    }
}
