//! Runs a solution against an interactor, and finds out which of them failed first.
//!
//! The clock cannot tell: an interactor that has sent its rejection may take longer to exit than
//! the solution takes to crash on it. So the supervisor carries every byte between the two, and
//! keeps a crash from the interactor. If that still rejects, the crash was not the cause.
//! Neither side ever writes to a closed pipe.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::capture::read_now;
use super::monitor::Monitor;
use super::Supervisor;
use crate::model::limits::{Limit, Size};
use crate::process::transcript::{Transcript, INTERACTOR, SOLUTION};
use crate::process::unix::os::{self, Interest};
use crate::process::unix::wire::{Captured, Record};
use crate::process::{Ending, Launch};

/// The supervisor acts on a state only after it has lasted for this many samples.
const STABLE_SAMPLES: u32 = 10;

pub fn run(
    supervisor: &mut Supervisor,
    solution: &Launch,
    interactor: &Launch,
    accepts: i32,
) -> Result<Vec<Record>> {
    let (mut replies, solution_out, interactor_in) = Link::new()?;
    let (mut prompts, interactor_out, solution_in) = Link::new()?;
    let mut monitor = Monitor::new(supervisor);
    monitor.start(solution, [solution_in.as_raw_fd(), solution_out.as_raw_fd()], Duration::ZERO)?;
    monitor.start(
        interactor,
        [interactor_in.as_raw_fd(), interactor_out.as_raw_fd()],
        Duration::ZERO,
    )?;
    drop((solution_out, solution_in, interactor_out, interactor_in));

    let mut transcript = Transcript::default();
    let mut quiet_samples = 0;
    let started = Instant::now();
    loop {
        let sampled =
            monitor.wait([&replies, &prompts].into_iter().filter_map(Link::interest).collect())?;
        for (side, link, success) in
            [(SOLUTION, &mut replies, 0), (INTERACTOR, &mut prompts, accepts)]
        {
            let ending = monitor.trees[side].ending();
            transcript.note(side, link.pump(monitor.buffer(), ending.is_some())?);
            // Under Kattis's protocol, which alone accepts with another status than 0, a solution
            // that closes its stdout has not ended: it may yet crash or run out of time.
            let is_held = side == SOLUTION && accepts != 0;
            let succeeded = ending.map(|ending| ending == Ending::Exited(success));
            link.pass_on_end(succeeded.or(is_held.then_some(false)), sampled);
        }
        if replies.carried > solution.limits.output {
            monitor.trees[SOLUTION].stop(Ending::Exceeded(Limit::Output));
        }
        let interactor_cpu = monitor.trees[INTERACTOR].usage().cpu;
        if sampled && transcript.is_endless(started, solution.limits.wall, interactor_cpu) {
            monitor.trees[SOLUTION].stop(Ending::Exceeded(Limit::Dialogue));
        }
        match (monitor.trees[SOLUTION].ending(), monitor.trees[INTERACTOR].ending()) {
            (Some(_), Some(_)) | (Some(Ending::Exceeded(_)), None) => break,
            (None, Some(ending)) if ending != Ending::Exited(accepts) => break,
            (Some(ending), None) if ending != Ending::SUCCESS && sampled => {
                let waits = !monitor.trees[INTERACTOR].runnable;
                quiet_samples = if waits { quiet_samples + 1 } else { 0 };
                if quiet_samples >= STABLE_SAMPLES {
                    break;
                }
            }
            _ => {}
        }
    }
    monitor.sweep();
    let was_talking = transcript.was_talking(solution.limits.wall);
    let mut record =
        monitor.record(SOLUTION, replies.carried, Captured::Bytes(transcript.finish()))?;
    // Short waits that add up to the wall-clock limit are no deadlock.
    if was_talking && record.ending == Ending::Exceeded(Limit::Wall) {
        record.ending = Ending::Exceeded(Limit::Dialogue);
    }
    Ok(vec![record, monitor.record(INTERACTOR, Size(0), Captured::Bytes(Vec::new()))?])
}

/// Carries one side's stdout to the other's stdin.
struct Link {
    /// `None` once the writer has no more to say.
    from: Option<PipeReader>,
    /// `None` once the reader has been told so, or has gone.
    to: Option<PipeWriter>,
    pending: Vec<u8>,
    carried: Size,
    samples_since_end: u32,
}

impl Link {
    /// The link, the writer's stdout and the reader's stdin.
    fn new() -> io::Result<(Self, PipeWriter, PipeReader)> {
        let ((from, stdout), (stdin, to)) = (io::pipe()?, io::pipe()?);
        os::set_nonblocking(&from)?;
        os::set_nonblocking(&to)?;
        os::enlarge_pipe(&to);
        let link = Self {
            from: Some(from),
            to: Some(to),
            pending: Vec::new(),
            carried: Size(0),
            samples_since_end: 0,
        };
        Ok((link, stdout, stdin))
    }

    fn interest(&self) -> Option<Interest> {
        if self.pending.is_empty() {
            self.from.as_ref().map(|pipe| Interest::read(pipe.as_fd()))
        } else {
            self.to.as_ref().map(|pipe| Interest::write(pipe.as_fd()))
        }
    }

    /// Moves what can be moved without blocking, and returns what it read.
    fn pump<'a>(&mut self, buffer: &'a mut [u8], writer_ended: bool) -> io::Result<&'a [u8]> {
        let mut fresh: &[u8] = &[];
        if let Some(from) = self.from.as_ref().filter(|_| self.pending.is_empty()) {
            match read_now(from, buffer)? {
                None if !writer_ended => {}
                // A child of the writer may hold the pipe open after the writer has ended.
                None | Some([]) => self.from = None,
                Some(bytes) => fresh = bytes,
            }
            self.pending.extend_from_slice(fresh);
            self.carried.0 += fresh.len() as u64;
        }
        if !self.pending.is_empty() {
            match self.to.as_mut().map(|to| to.write(&self.pending)) {
                Some(Ok(count)) => drop(self.pending.drain(..count)),
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
                Some(Err(_)) | None => {
                    self.to = None;
                    self.pending.clear();
                }
            }
        }
        Ok(fresh)
    }

    /// Tells the reader that the writer has no more to say, unless that is because it failed.
    /// A dying process closes its pipes first, so a writer that still runs gets time to end.
    fn pass_on_end(&mut self, writer_succeeded: Option<bool>, sampled: bool) {
        if self.from.is_none() && self.pending.is_empty() {
            self.samples_since_end += u32::from(sampled);
            if writer_succeeded.unwrap_or(self.samples_since_end >= STABLE_SAMPLES) {
                self.to = None;
            }
        }
    }
}
