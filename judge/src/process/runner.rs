//! Runs one program at a time, each in its turn for a core.

use std::io::{self};
use std::path::Path;

use anyhow::Result;

use super::queue::{Turn, QUEUE};
use super::system::{self, Executor};
use super::{Cancel, Launch, Outcome, Scratch, Stream};

/// Runs programs, one at a time.
pub struct Runner {
    cancel: Cancel,
    /// The core that its thread and its supervisor stay on.
    pub(super) core: Option<usize>,
    /// It holds every core, so its programs need not wait in the queue.
    is_alone: bool,
    /// Another program ran at the same time as its last one.
    was_shared: bool,
    executor: Executor,
}

impl Runner {
    /// Its programs stop when `cancel` is cancelled.
    pub fn new(cancel: &Cancel) -> Self {
        let (cancel, executor) = (cancel.clone(), Executor::new(cancel));
        Self { cancel, core: None, is_alone: false, was_shared: false, executor }
    }

    /// The token of the request that it works for.
    pub fn cancel_token(&self) -> &Cancel {
        &self.cancel
    }

    /// Runs `program` with the file `input`, or nothing, as its stdin.
    pub fn run(&mut self, program: Launch, input: Option<&Path>) -> Result<Outcome> {
        self.in_turn(|executor, core| executor.run(core, program, input))
    }

    /// Runs `program` against an interactor that accepts with the exit status `accepts`.
    pub fn interact(
        &mut self,
        program: Launch,
        interactor: Launch,
        accepts: i32,
    ) -> Result<[Outcome; 2]> {
        self.in_turn(|executor, core| executor.interact(core, program, interactor, accepts))
    }

    /// Runs a program that talks with a person: it gets input as that is typed, and its output is
    /// shown as it is written. Returns the outcome and what was typed. The thread that reads
    /// stdin may stay blocked on it afterwards.
    pub fn converse(
        &self,
        program: Launch,
        show: impl FnMut(Stream, &[u8]),
    ) -> Result<(Outcome, Vec<u8>)> {
        system::converse(program, self.cancel.stdin(), show, &self.cancel)
    }

    /// Whether another program, of any request, ran at the same time as this runner's last one.
    pub fn was_shared(&self) -> bool {
        self.was_shared
    }

    /// Does `work` while the programs of all other runners wait.
    pub fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> io::Result<T> {
        let _turn = self.turn(QUEUE.cores)?;
        let was_alone = std::mem::replace(&mut self.is_alone, true);
        let result = work(self);
        self.is_alone = was_alone;
        Ok(result)
    }

    /// Waits in the queue for this many cores, unless it holds them all already.
    pub(super) fn turn(&self, cores: usize) -> io::Result<Option<Turn<'static>>> {
        self.cancel.check()?;
        (!self.is_alone).then(|| QUEUE.wait_for(cores, &self.cancel)).transpose()
    }

    /// Starts its clean-up, and does not wait for it. The runner can run nothing afterwards.
    pub(super) fn start_cleanup(&self) {
        self.executor.start_cleanup();
    }

    pub fn scratch(&mut self) -> Result<Scratch> {
        Ok(Scratch(self.executor.scratch(self.core)?.into()))
    }

    fn in_turn<T>(
        &mut self,
        work: impl FnOnce(&mut Executor, Option<usize>) -> Result<T>,
    ) -> Result<T> {
        let turn = self.turn(1)?;
        let result = work(&mut self.executor, self.core);
        self.was_shared = turn.is_some_and(|turn| turn.was_shared());
        result
    }
}
