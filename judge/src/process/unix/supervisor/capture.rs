//! Empties a program's pipes, in bounded memory.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::model::limits::Size;
use crate::process::unix::os;
use crate::process::unix::wire::Captured;
use crate::process::Tail;

/// Longer output goes to the judge as a file.
const SHORT_OUTPUT: usize = 1 << 12;

/// Enough for the longest stack trace that Java prints.
const STDERR_KEPT: usize = 1 << 16;

/// What a non-blocking pipe holds now; `None` if that is nothing yet, and empty at its end.
pub fn read_now<'a>(mut pipe: &PipeReader, buffer: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
    match pipe.read(buffer) {
        Ok(count) => Ok(Some(&buffer[..count])),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error),
    }
}

/// All of a program's output.
pub struct Capture {
    pipe: PipeReader,
    size: Size,
    short: Vec<u8>,
    long: Option<NamedTempFile>,
    scratch: PathBuf,
}

impl Capture {
    pub fn new(pipe: PipeReader, scratch: PathBuf) -> io::Result<Self> {
        os::set_nonblocking(&pipe)?;
        Ok(Self { pipe, size: Size(0), short: Vec::new(), long: None, scratch })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Reads once, and says whether more may be waiting.
    pub fn pump(&mut self, buffer: &mut [u8]) -> Result<bool> {
        let room = buffer.len();
        let Some(bytes) = read_now(&self.pipe, buffer)? else { return Ok(false) };
        self.size.0 += bytes.len() as u64;
        self.store(bytes).context("cannot store the program's output")?;
        Ok(bytes.len() == room)
    }

    fn store(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.long {
            Some(file) => file.write_all(bytes),
            None if self.short.len() + bytes.len() <= SHORT_OUTPUT => self.short.write_all(bytes),
            None => {
                os::enlarge_pipe(&self.pipe);
                let file = self.long.insert(NamedTempFile::new_in(&self.scratch)?);
                file.write_all(&self.short)?;
                file.write_all(bytes)
            }
        }
    }

    pub fn finish(self) -> Result<Captured> {
        Ok(match self.long {
            Some(file) => Captured::File(file.keep()?.1.into()),
            None => Captured::Bytes(self.short),
        })
    }
}

impl AsFd for Capture {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }
}

/// The end of a program's stderr.
pub struct Stderr {
    pub pipe: PipeReader,
    /// Stays open here, so that the pipe never reads as ended.
    pub write_end: PipeWriter,
    tail: Tail,
}

impl Stderr {
    pub fn new() -> io::Result<Self> {
        let (pipe, write_end) = io::pipe()?;
        os::set_nonblocking(&pipe)?;
        Ok(Self { pipe, write_end, tail: Tail::default() })
    }

    /// Reads once, and says whether more may be waiting.
    pub fn pump(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let room = buffer.len();
        let bytes = read_now(&self.pipe, buffer)?.unwrap_or_default();
        self.tail.bytes.extend_from_slice(bytes);
        if self.tail.bytes.len() > 2 * STDERR_KEPT {
            self.tail.keep(STDERR_KEPT);
        }
        Ok(bytes.len() == room)
    }

    pub fn finish(&mut self, buffer: &mut [u8]) -> io::Result<Tail> {
        // Bounded, because a process that could not be ended may still be writing.
        for _ in 0..16 {
            if !self.pump(buffer)? {
                break;
            }
        }
        self.tail.keep(STDERR_KEPT);
        Ok(std::mem::take(&mut self.tail))
    }
}
