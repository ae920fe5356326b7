//! The judge's end of one supervisor.

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{anyhow, Context, Result};
use tempfile::TempPath;

use super::queue::{Turn, QUEUE};
use super::wire::{self, Captured, Input, Record, Reply, Request};
use super::{environment, interrupt, os, protected, supervisor, Launch, Outcome, Output, Scratch};

/// Runs programs, one at a time. Its supervisor starts on first use.
#[derive(Default)]
pub struct Runner {
    /// The core that its thread and its supervisor stay on.
    pub(super) core: Option<usize>,
    /// It holds every core, so its programs need not wait in the queue.
    is_alone: bool,
    /// Another program ran at the same time as its last one.
    was_shared: bool,
    connection: Option<Connection>,
}

impl Runner {
    /// Runs `program` with the file `input`, or nothing, as its stdin.
    pub fn run(&mut self, program: Launch, input: Option<&Path>) -> Result<Outcome> {
        let input = Input::File(input.unwrap_or(Path::new("/dev/null")).into());
        let [outcome] = self.request(program, input)?;
        Ok(outcome)
    }

    /// Runs `program` against an interactor that accepts with the exit status `accepts`.
    pub fn interact(
        &mut self,
        program: Launch,
        interactor: Launch,
        accepts: i32,
    ) -> Result<[Outcome; 2]> {
        self.request(program, Input::Interactor(interactor.into(), accepts))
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
        interrupt::check()?;
        (!self.is_alone).then(|| QUEUE.wait_for(cores)).transpose()
    }

    pub fn scratch(&mut self) -> Result<Scratch> {
        Ok(Scratch(self.connect()?.scratch.as_path().into()))
    }

    pub(super) fn connect(&mut self) -> Result<&mut Connection> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => Connection::open(self.core).context("cannot start a supervisor process")?,
        };
        Ok(self.connection.insert(connection))
    }

    fn request<const N: usize>(&mut self, program: Launch, input: Input) -> Result<[Outcome; N]> {
        let turn = self.turn(1)?;
        let connection = self.connect()?;
        let request = connection.request_for(program, input)?;
        let socket = &mut connection.socket;
        let reply = wire::send(socket.get_ref(), &request).and_then(|()| wire::receive(socket));
        self.was_shared = turn.is_some_and(|turn| turn.was_shared());
        let Ok(reply): io::Result<Reply> = reply else {
            self.connection = None;
            interrupt::check()?;
            return Err(anyhow!("the process that supervised the program was killed"));
        };
        let records = reply.map_err(anyhow::Error::msg)?;
        let outcomes = records.into_iter().map(outcome).collect::<io::Result<Vec<_>>>()?;
        outcomes.try_into().map_err(|_| anyhow!("the supervisor's reply does not fit the request"))
    }
}

fn outcome(record: Record) -> io::Result<Outcome> {
    let output = match record.output {
        Captured::Bytes(bytes) => Output::Short(bytes),
        Captured::File(path) => Output::Long(TempPath::try_from_path(path)?),
    };
    Ok(Outcome {
        ending: record.ending,
        usage: record.usage,
        output,
        stderr: record.stderr,
        refusal: record.refusal,
    })
}

pub(super) struct Connection {
    supervisor: Child,
    pub socket: BufReader<UnixStream>,
    scratch: PathBuf,
    /// The version of the protected cases that the supervisor has.
    known_cases: u64,
}

impl Connection {
    /// Every request is made here, so that every program is kept from the test cases.
    pub fn request_for(&mut self, program: Launch, input: Input) -> Result<Request> {
        let guards_interactor = match &input {
            Input::Interactor(interactor, _) => protected::prepare_for(interactor)?,
            _ => false,
        };
        let guards_cases = [protected::prepare_for(&program)?, guards_interactor];
        let cases = protected::paths_since(&mut self.known_cases);
        Ok(Request { program, input, guards_cases, cases })
    }

    fn open(core: Option<usize>) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // The supervisor must see every core, to hand them on to its programs.
        os::pin(None);
        let supervisor = Command::new(os::own_executable()?)
            .arg0(supervisor::NAME)
            .args(core.map(|core| core.to_string()))
            .env_clear()
            .envs(environment::for_programs())
            .stdin(OwnedFd::from(theirs))
            .stdout(interrupt::lifeline()?)
            .spawn()?;
        os::pin(core);
        let mut connection = Self {
            supervisor,
            socket: BufReader::new(ours),
            scratch: PathBuf::new(),
            known_cases: 0,
        };
        wire::send(
            connection.socket.get_ref(),
            &(std::env::temp_dir().into_os_string(), os::can_intercept()),
        )?;
        let greeting: Result<OsString, String> = wire::receive(&mut connection.socket)?;
        connection.scratch = greeting.map_err(anyhow::Error::msg)?.into();
        Ok(connection)
    }
}

impl Drop for Connection {
    /// Returns once the supervisor has cleaned up.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let clean = self.supervisor.wait().is_ok_and(|status| status.success());
        if !clean {
            let _ = std::fs::remove_dir_all(&self.scratch);
        }
    }
}
