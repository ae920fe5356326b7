//! The judge's end of a program that stays alive between requests.

use std::io;

use anyhow::Result;

use super::wire::{self, Exchange, Input, Record};
use super::Executor;
use crate::model::limits::Limits;
use crate::process::job::Answers;
use crate::process::{Cancel, Launch};

/// It has a supervisor of its own, which starts the program again after it has ended.
pub struct Resident {
    launch: Launch,
    greeting: &'static [u8],
    executor: Executor,
    is_running: bool,
}

impl Resident {
    pub fn new(launch: Launch, greeting: &'static [u8], cancel: &Cancel) -> Self {
        Self { launch, greeting, executor: Executor::new(cancel), is_running: false }
    }

    pub fn exchange(
        &mut self,
        core: Option<usize>,
        requests: &[&[u8]],
        lines: usize,
        limits: Limits,
    ) -> Result<Answers> {
        let connection = self.executor.connect(core)?;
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
            return Err(self.executor.lose_supervisor());
        };
        let end = end.map_err(anyhow::Error::msg)?;
        Ok(Answers { lines, end: end.map(|record| (record.ending, record.stderr)) })
    }
}
