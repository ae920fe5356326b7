//! How a request's programs are stopped, and how a wait for stdin is.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::os;
use crate::process::{interrupt, lock, Cancel};

/// A pipe whose read end every supervisor of a request watches. Cancelling closes the write end,
/// and so does the judge's death, so both stop the programs.
pub struct Lifeline {
    read_end: PipeReader,
    write_end: Mutex<Option<PipeWriter>>,
}

impl Lifeline {
    pub fn new() -> io::Result<Self> {
        let (read_end, write_end) = io::pipe()?;
        Ok(Self { read_end, write_end: Mutex::new(Some(write_end)) })
    }

    pub fn cut(&self) {
        lock(&self.write_end).take();
    }

    pub(super) fn read_end(&self) -> io::Result<PipeReader> {
        self.read_end.try_clone()
    }
}

/// Calls `react` on another thread after SIGINT, SIGTERM or SIGHUP.
pub fn on_signal(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let signals = os::catch_signals(false)?;
    let wait = move || {
        while !os::asked_to_end() {
            os::poll(&mut [os::Interest::read(signals.as_fd())], Duration::from_secs(60));
        }
        react();
        // A later signal writes to the pipe again.
        std::mem::forget(signals);
    };
    thread::Builder::new().spawn(wait).map(drop)
}

pub fn read_stdin(buffer: &mut [u8], cancel: &Cancel) -> io::Result<usize> {
    let mut stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut waiting = [os::Interest::read(stdin.as_fd())];
    while !waiting[0].is_ready() {
        os::poll(&mut waiting, interrupt::POLL_INTERVAL);
        cancel.check()?;
    }
    stdin.read(buffer)
}
