//! A program that stays alive between requests, and answers each with lines.

use std::io;

use anyhow::{anyhow, Result};

use super::wire::{self, Exchange, Input, Record};
use super::{interrupt, Ending, Launch, Runner, Tail};
use crate::model::limits::Limits;

/// It has a supervisor of its own, which starts the program again after it has ended.
pub struct Session {
    launch: Launch,
    /// What a new process reads first.
    greeting: &'static [u8],
    runner: Runner,
    is_running: bool,
}

pub struct Answers {
    /// Whole lines, as many as were asked for unless the program ended.
    pub lines: Vec<u8>,
    pub end: Option<(Ending, Tail)>,
}

impl Session {
    pub fn new(launch: Launch, greeting: &'static [u8]) -> Self {
        Self { launch, greeting, runner: Runner::default(), is_running: false }
    }

    /// Feeds the program `requests`, and waits for these many lines. Each line has `limits` to
    /// itself. The time counts as a run of `host`.
    pub fn exchange(
        &mut self,
        host: &Runner,
        requests: &[&[u8]],
        lines: usize,
        limits: Limits,
    ) -> Result<Answers> {
        let _turn = host.turn(1)?;
        self.runner.core = host.core;
        let connection = self.runner.connect()?;
        let start = || connection.request_for(self.launch.clone(), Input::Session);
        let start = (!self.is_running).then(start).transpose()?;
        let socket = &mut connection.socket;
        let mut parts = requests.to_vec();
        let mut talk = || -> io::Result<_> {
            if let Some(request) = &start {
                wire::send(socket.get_ref(), request)?;
                parts.insert(0, self.greeting);
            }
            wire::send_with(socket.get_ref(), &Exchange { lines, limits }, &parts)?;
            wire::receive_with::<Result<Option<Record>, String>>(socket)
        };
        let reply = talk();
        self.is_running = matches!(reply, Ok((Ok(None), _)));
        let Ok((end, lines)) = reply else {
            self.runner = Runner::default();
            interrupt::check()?;
            return Err(anyhow!("the process that supervised the program was killed"));
        };
        let end = end.map_err(anyhow::Error::msg)?;
        Ok(Answers { lines, end: end.map(|record| (record.ending, record.stderr)) })
    }
}
