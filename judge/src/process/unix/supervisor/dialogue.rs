//! Runs a program on input that is still being typed, and passes on its output as it comes.

use std::io::{self, BufReader, ErrorKind, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::Result;

use super::capture::read_now;
use super::monitor::{Abandoned, Monitor};
use super::Supervisor;
use crate::model::limits::{Limit, Size};
use crate::process::unix::os::{self, Interest};
use crate::process::unix::wire::{self, Captured, Record};
use crate::process::{Ending, Launch, Stream};

/// The judge sends pieces of input, and an empty one at its end. It gets `Some` piece of output
/// for each that is written, then `None`, and then the usual reply.
pub fn run(
    supervisor: &mut Supervisor,
    launch: &Launch,
    socket: &mut BufReader<&UnixStream>,
) -> Result<Vec<Record>> {
    let records = relay(supervisor, launch, socket);
    wire::send(*socket.get_ref(), &None::<(Stream, &[u8])>).or(Err(Abandoned))?;
    records
}

fn relay(
    supervisor: &mut Supervisor,
    launch: &Launch,
    socket: &mut BufReader<&UnixStream>,
) -> Result<Vec<Record>> {
    let judge = *socket.get_ref();
    let ((stdin, to), (from, stdout)) = (io::pipe()?, io::pipe()?);
    os::set_nonblocking(&to)?;
    os::set_nonblocking(&from)?;
    let mut monitor = Monitor::new(supervisor);
    monitor.start(launch, [stdin.as_raw_fd(), stdout.as_raw_fd()], Duration::ZERO)?;
    let (mut to, mut typed, mut written) = (Some(to), Vec::new(), Size(0));
    let mut buffer = vec![0; 1 << 16];
    loop {
        let has_ended = monitor.trees[0].ending().is_some();
        if has_ended {
            monitor.sweep();
        }
        let stderr = monitor.trees[0].stderr.finish(&mut buffer)?.bytes;
        let output = read_now(&from, &mut buffer)?.unwrap_or_default();
        for piece in [(Stream::Stderr, &stderr[..]), (Stream::Stdout, output)] {
            if !piece.1.is_empty() {
                wire::send(judge, &Some(piece)).or(Err(Abandoned))?;
            }
        }
        written.0 += output.len() as u64;
        let is_flood = written > launch.limits.output;
        if is_flood {
            monitor.trees[0].stop(Ending::Exceeded(Limit::Output));
        }
        if has_ended && (output.is_empty() || is_flood) {
            return Ok(vec![monitor.record(0, written, Captured::Bytes(Vec::new()))?]);
        }
        let mut interests = vec![Interest::read(from.as_fd())];
        match &mut to {
            Some(pipe) if !typed.is_empty() => match pipe.write(&typed) {
                Ok(count) => drop(typed.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    interests.push(Interest::write(pipe.as_fd()))
                }
                Err(error) => return Err(error.into()),
            },
            Some(_) => {
                let mut waiting = [Interest::read(judge.as_fd())];
                os::poll(&mut waiting, Duration::ZERO);
                if waiting[0].is_ready() || !socket.buffer().is_empty() {
                    typed = wire::receive(socket).or(Err(Abandoned))?;
                    to = to.filter(|_| !typed.is_empty());
                    continue;
                }
                interests.extend(waiting);
            }
            None => {}
        }
        monitor.wait(interests)?;
    }
}
