//! Keeps one program alive, and carries requests to it and lines back until it ends.

use std::os::windows::io::AsHandle;
use std::sync::mpsc::Sender;

use anyhow::Result;

use super::monitor::{Event, Monitor};
use super::{pipes, Executor};
use crate::model::limits::Limits;
use crate::process::job::Answers;
use crate::process::{Cancel, Launch, Output, Stream};

pub struct Resident {
    launch: Launch,
    greeting: &'static [u8],
    /// The program and its stdin. It comes before `executor`, so it ends before its folder is removed.
    running: Option<(Monitor, Sender<Vec<u8>>)>,
    executor: Executor,
}

impl Resident {
    pub fn new(launch: Launch, greeting: &'static [u8], cancel: &Cancel) -> Self {
        Self { launch, greeting, running: None, executor: Executor::new(cancel) }
    }

    pub fn exchange(
        &mut self,
        _core: Option<usize>,
        requests: &[&[u8]],
        mut due: usize,
        limits: Limits,
    ) -> Result<Answers> {
        let (mut monitor, to) = self.running.take().map_or_else(|| self.start(), Ok)?;
        monitor.trees[0].renew(limits);
        monitor.trees[0].forget_output();
        // If the program has ended, the events below say so.
        let _ = to.send(requests.concat());
        let mut lines = Vec::new();
        while due > 0 && !monitor.is_finished() {
            if let Event::Wrote(_, Stream::Stdout, piece) = monitor.next()? {
                let answered = memchr::memchr_iter(b'\n', &piece).count();
                lines.extend(piece);
                due = due.saturating_sub(answered);
                if answered > 0 && monitor.trees[0].ending().is_none() {
                    monitor.trees[0].renew(limits);
                }
            }
        }
        lines.truncate(memchr::memrchr(b'\n', &lines).map_or(0, |last| last + 1));
        if due > 0 {
            let outcome = monitor.trees[0].outcome(Output::Short(Vec::new()));
            return Ok(Answers { lines, end: Some((outcome.ending, outcome.stderr)) });
        }
        self.running =
            Some((monitor, to)).filter(|(monitor, _)| monitor.trees[0].ending().is_none());
        Ok(Answers { lines, end: None })
    }

    fn start(&mut self) -> Result<(Monitor, Sender<Vec<u8>>)> {
        let (mut monitor, (stdin, to)) = (Monitor::new(&self.executor.cancel), pipes::feed()?);
        monitor.start(&self.launch, stdin.as_handle(), self.executor.folder()?)?;
        let _ = to.send(self.greeting.to_vec());
        Ok((monitor, to))
    }
}
