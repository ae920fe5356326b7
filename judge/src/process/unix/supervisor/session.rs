//! Keeps one program alive, and carries requests to it and lines back until it ends.

use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::Result;

use super::capture::read_now;
use super::monitor::{Abandoned, Monitor};
use super::Supervisor;
use crate::model::limits::{Limit, Size};
use crate::process::unix::os::{self, Interest};
use crate::process::unix::wire::{self, Captured, Exchange, Record};
use crate::process::{Ending, Launch};

/// Fails only if the judge is gone. Any other fault is the reply to the exchange that met it.
pub fn run(
    supervisor: &mut Supervisor,
    launch: &Launch,
    socket: &mut BufReader<&UnixStream>,
) -> Result<(), Abandoned> {
    let mut monitor = Monitor::new(supervisor);
    let mut pipes = None;
    loop {
        let (exchange, requests) = wire::receive_with::<Exchange>(socket).or(Err(Abandoned))?;
        let mut lines = Vec::new();
        let mut serve = || {
            let pipes = match &mut pipes {
                Some(pipes) => pipes,
                None => pipes.insert(Pipes::start(&mut monitor, launch)?),
            };
            pipes.exchange(&mut monitor, &exchange, &requests, &mut lines)
        };
        let end = serve();
        if end.as_ref().is_err_and(|error| error.is::<Abandoned>()) {
            return Err(Abandoned);
        }
        let end = end.map_err(|error| format!("{error:#}"));
        lines.truncate(memchr::memrchr(b'\n', &lines).map_or(0, |last| last + 1));
        wire::send_with(*socket.get_ref(), &end, &[&lines]).or(Err(Abandoned))?;
        if !matches!(end, Ok(None)) {
            return Ok(());
        }
    }
}

struct Pipes {
    to: PipeWriter,
    from: PipeReader,
    /// The program's ends stay open here, so that neither pipe ever reads as broken.
    _theirs: (PipeReader, PipeWriter),
}

impl Pipes {
    fn start(monitor: &mut Monitor, launch: &Launch) -> Result<Self> {
        let ((stdin, to), (from, output)) = (io::pipe()?, io::pipe()?);
        os::set_nonblocking(&to)?;
        os::set_nonblocking(&from)?;
        monitor.start(launch, [stdin.as_raw_fd(), output.as_raw_fd()], Duration::ZERO)?;
        Ok(Self { to, from, _theirs: (stdin, output) })
    }

    /// The program's record, if it ended before it had written every line.
    fn exchange(
        &mut self,
        monitor: &mut Monitor,
        exchange: &Exchange,
        mut requests: &[u8],
        lines: &mut Vec<u8>,
    ) -> Result<Option<Record>> {
        let mut due = exchange.lines;
        monitor.renew(exchange.limits);
        loop {
            if !requests.is_empty() {
                match self.to.write(requests) {
                    Ok(count) => requests = &requests[count..],
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    Err(error) => return Err(error.into()),
                }
            }
            let fresh = read_now(&self.from, monitor.buffer())?.unwrap_or_default();
            let (answered, is_quiet) =
                (memchr::memchr_iter(b'\n', fresh).count(), fresh.is_empty());
            lines.extend_from_slice(fresh);
            due = due.saturating_sub(answered);
            if due == 0 && requests.is_empty() {
                return Ok(None);
            }
            if answered > 0 {
                monitor.renew(exchange.limits);
            }
            let is_flood = Size(lines.len() as u64) > exchange.limits.output;
            if is_flood {
                monitor.trees[0].stop(Ending::Exceeded(Limit::Output));
            }
            if monitor.trees[0].ending().is_none() {
                let mut interests = vec![Interest::read(self.from.as_fd())];
                interests.extend((!requests.is_empty()).then(|| Interest::write(self.to.as_fd())));
                monitor.wait(interests)?;
            } else if is_quiet || is_flood {
                monitor.sweep();
                return monitor.record(0, Size(0), Captured::Bytes(Vec::new())).map(Some);
            }
        }
    }
}
