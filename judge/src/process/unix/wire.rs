//! The messages between a runner and its supervisor.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::limits::{Limits, Usage};
use crate::process::{Ending, Launch, Refusal, Tail};

/// The first message: where temporary files go, and whether system calls can be intercepted.
pub type Setup = (OsString, bool);

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub program: Launch,
    pub input: Input,
    /// Whether to refuse the writes of the program, and of the interactor, to the test cases.
    pub guards_cases: [bool; 2],
    /// The paths of all test cases, if they have changed since the last request.
    pub cases: Option<Vec<OsString>>,
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    File(OsString),
    /// A second program, with the exit status by which it accepts.
    Interactor(Box<Launch>, i32),
    /// The input comes in [`Exchange`] messages, until the program ends.
    Session,
    /// Pieces that follow as a person types them.
    Typed,
}

/// The header of a session's next input. The reply holds the program's output lines and, if the
/// program has ended, its record.
#[derive(Serialize, Deserialize)]
pub struct Exchange {
    pub lines: usize,
    /// The limits for each line of output.
    pub limits: Limits,
}

/// The program's record and then the interactor's, or why nothing could be run.
pub type Reply = Result<Vec<Record>, String>;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Captured,
    pub stderr: Tail,
    pub refusal: Option<Refusal>,
}

#[derive(Serialize, Deserialize)]
pub enum Captured {
    Bytes(Vec<u8>),
    File(OsString),
}

/// Sends the length and the message in one write, so that the reader wakes once.
pub fn send(mut to: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = Vec::with_capacity(512);
    frame.extend([0; 4]);
    let mut frame = postcard::to_extend(message, frame).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).map_err(io::Error::other)?;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut frame = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}

/// Sends a message and then bytes, which may be too many to copy into it.
pub fn send_with(to: impl Write, message: &impl Serialize, parts: &[&[u8]]) -> io::Result<()> {
    let mut to = io::BufWriter::with_capacity(1 << 15, to);
    send(&mut to, &(message, parts.iter().map(|part| part.len()).sum::<usize>()))?;
    parts.iter().try_for_each(|part| to.write_all(part))?;
    to.flush()
}

pub fn receive_with<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<(T, Vec<u8>)> {
    let (message, length): (T, usize) = receive(from)?;
    let mut bytes = vec![0; length];
    from.read_exact(&mut bytes)?;
    Ok((message, bytes))
}
