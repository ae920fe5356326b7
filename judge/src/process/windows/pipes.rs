//! The pipes to and from a program. Each has a thread, so the monitor never blocks on one.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Sender};
use std::thread;

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, CreatePipe, PeekNamedPipe, PIPE_REJECT_REMOTE_CLIENTS,
};

use super::{checked, owned, wide};

/// The default of 4 KiB would make a program wait for the judge after each few lines.
const CAPACITY: u32 = 1 << 16;

/// The end to read from, and the end to write to.
pub fn pipe() -> io::Result<(OwnedHandle, OwnedHandle)> {
    let (mut read, mut write) = (null_mut(), null_mut());
    // SAFETY: the pointers are to live locals, and the two handles are new.
    unsafe {
        checked(CreatePipe(&mut read, &mut write, null(), CAPACITY))?;
        Ok((owned(read)?, owned(write)?))
    }
}

/// A program's stdin, and a sender of its content. Dropping the sender ends the input. What is
/// sent after the program has closed its end is lost.
pub fn feed() -> io::Result<(OwnedHandle, Sender<Vec<u8>>)> {
    let ((stdin, to), (sender, pieces)) = (pipe()?, mpsc::channel::<Vec<u8>>());
    let mut to = File::from(to);
    let write = move || pieces.iter().try_for_each(|piece| to.write_all(&piece));
    thread::Builder::new().spawn(write)?;
    Ok((stdin, sender))
}

/// Gives `send` each piece that arrives, and then an empty one. It stops if `send` returns false.
pub fn drain(
    pipe: OwnedHandle,
    is_named: bool,
    send: impl Fn(Vec<u8>) -> bool + Send + 'static,
) -> io::Result<()> {
    let read = move || {
        if is_named {
            // SAFETY: the handle is open, and not overlapped. The call fails if the program has
            // connected already, and the pipe can then be read all the same.
            unsafe { ConnectNamedPipe(pipe.as_raw_handle(), null_mut()) };
        }
        let (mut pipe, mut buffer) = (File::from(pipe), vec![0; CAPACITY as usize]);
        let mut line_ends = LineEnds::default();
        // `File` would report a write of no bytes, which some runtimes make, as the pipe's end.
        while let Some(count) = read_piece(&mut pipe, &mut buffer) {
            let piece = line_ends.convert(&buffer[..count]);
            if !piece.is_empty() && !send(piece) {
                return;
            }
        }
        if line_ends.holds_return {
            send(vec![b'\r']);
        }
        send(Vec::new());
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// `None` at the pipe's end.
fn read_piece(pipe: &mut File, buffer: &mut [u8]) -> Option<usize> {
    let count = pipe.read(buffer).ok()?;
    // SAFETY: the handle is open, and all the pointers may be null.
    let is_open = || unsafe {
        let (handle, none) = (pipe.as_raw_handle(), null_mut());
        PeekNamedPipe(handle, null_mut(), 0, none, none, none)
    };
    (count > 0 || is_open() != 0).then_some(count)
}

/// A pipe that a program opens by its name, as every language can. Only this user can write to it.
pub fn named() -> io::Result<(OwnedHandle, String)> {
    let random = RandomState::new().hash_one(());
    let name = format!(r"\\.\pipe\judge-{}-{random:x}", std::process::id());
    let (path, mode) = (wide(&name)?, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE);
    // SAFETY: the name ends in a zero, and the handle is new.
    let pipe = unsafe {
        let local = PIPE_REJECT_REMOTE_CLIENTS;
        owned(CreateNamedPipeW(path.as_ptr(), mode, local, 1, 0, CAPACITY, 0, null()))?
    };
    Ok((pipe, name))
}

/// Ends the wait for a program that never opened the pipe of this name.
pub fn release(name: &str) {
    let _ = File::options().write(true).open(name);
}

/// Turns CRLF into LF. That undoes what the C runtime's text mode does, so that checkers,
/// validators and stored cases get the same bytes on every system.
#[derive(Default)]
pub struct LineEnds {
    /// The last piece ended in CR.
    holds_return: bool,
}

impl LineEnds {
    pub fn convert(&mut self, piece: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(piece.len() + 1);
        let mut rest = piece;
        while let Some(&first) = rest.first() {
            if std::mem::take(&mut self.holds_return) && first != b'\n' {
                text.push(b'\r');
            }
            let end = memchr::memchr(b'\r', rest);
            text.extend_from_slice(&rest[..end.unwrap_or(rest.len())]);
            self.holds_return = end.is_some();
            rest = end.map_or(&[], |end| &rest[end + 1..]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_are_converted_wherever_the_stream_is_cut() {
        let stream = b"a\r\nb\rc\r\r\n\n";
        for cut in 0..=stream.len() {
            let (mut line_ends, (start, end)) = (LineEnds::default(), stream.split_at(cut));
            let text = [line_ends.convert(start), line_ends.convert(end)].concat();
            assert_eq!(text, b"a\nb\rc\r\n\n", "{cut}");
        }
    }
}
