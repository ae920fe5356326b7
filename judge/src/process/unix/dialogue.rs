//! A program that talks with a person: it gets input as that is typed, and its output is shown
//! as it is written.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};

use super::wire::{self, Input, Record, Reply};
use super::Executor;
use crate::process::{lock, Cancel, Launch, Outcome, Output, Stream, Tail};

/// Enough of stderr to find the cause of a crash in.
const STDERR_KEPT: usize = 1 << 16;

/// The thread that reads `keyboard` may stay blocked on it afterwards, so the dialogue
/// has a supervisor of its own, which ends with it.
pub fn converse(
    program: Launch,
    mut keyboard: impl Read + Send + 'static,
    mut show: impl FnMut(Stream, &[u8]),
    cancel: &Cancel,
) -> Result<(Outcome, Vec<u8>)> {
    let mut executor = Executor::new(cancel);
    let connection = executor.connect(None)?;
    let request = connection.request_for(program, Input::Typed)?;
    let socket = &mut connection.socket;
    wire::send(socket.get_ref(), &request)?;
    let typed = Arc::new(Mutex::new(Vec::new()));
    let (to, copy) = (socket.get_ref().try_clone()?, Arc::clone(&typed));
    thread::spawn(move || loop {
        let mut buffer = [0; 4096];
        let count = keyboard.read(&mut buffer).unwrap_or(0);
        lock(&copy).extend(&buffer[..count]);
        if wire::send(&to, &&buffer[..count]).is_err() || count == 0 {
            break;
        }
    });
    let (mut output, mut stderr) = (Vec::new(), Tail::default());
    let mut listen = || -> io::Result<Reply> {
        while let Some((stream, bytes)) = wire::receive::<Option<(Stream, Vec<u8>)>>(socket)? {
            show(stream, &bytes);
            match stream {
                Stream::Stdout => output.extend(bytes),
                Stream::Stderr => stderr.bytes.extend(bytes),
            }
            stderr.keep(STDERR_KEPT);
        }
        wire::receive(socket)
    };
    let reply = listen().map_err(|_| executor.lose_supervisor())?;
    cancel.check()?;
    let record =
        reply.map_err(anyhow::Error::msg)?.pop().context("the supervisor's reply is empty")?;
    let typed = lock(&typed).clone();
    let Record { ending, usage, refusal, .. } = record;
    Ok((Outcome { ending, usage, output: Output::Short(output), stderr, refusal }, typed))
}
