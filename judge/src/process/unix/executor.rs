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

use super::wire::{self, Captured, Input, Record, Reply, Request};
use super::{os, supervisor, Lifeline};
use crate::process::{environment, protected, Cancel, Launch, Outcome, Output};

/// Its supervisor starts on first use, and stays on the `core` of that call.
pub struct Executor {
    cancel: Cancel,
    connection: Option<Connection>,
}

impl Executor {
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), connection: None }
    }

    pub fn run(
        &mut self,
        core: Option<usize>,
        program: Launch,
        input: Option<&Path>,
    ) -> Result<Outcome> {
        let input = Input::File(input.unwrap_or(Path::new("/dev/null")).into());
        let [outcome] = self.request(core, program, input)?;
        Ok(outcome)
    }

    pub fn interact(
        &mut self,
        core: Option<usize>,
        program: Launch,
        interactor: Launch,
        accepts: i32,
    ) -> Result<[Outcome; 2]> {
        self.request(core, program, Input::Interactor(interactor.into(), accepts))
    }

    pub fn scratch(&mut self, core: Option<usize>) -> Result<&Path> {
        Ok(&self.connect(core)?.scratch)
    }

    /// Tells the supervisor to clean up and end, and does not wait for it.
    pub fn start_cleanup(&self) {
        self.connection.iter().for_each(Connection::close);
    }

    pub(super) fn connect(&mut self, core: Option<usize>) -> Result<&mut Connection> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => Connection::open(core, self.cancel.lifeline())
                .context("cannot start a supervisor process")?,
        };
        Ok(self.connection.insert(connection))
    }

    /// Says why the supervisor no longer answers. The next program gets a new one.
    pub(super) fn lose_supervisor(&mut self) -> anyhow::Error {
        self.connection = None;
        match self.cancel.check() {
            Ok(()) => anyhow!("the process that supervised the program was killed"),
            Err(cancelled) => cancelled.into(),
        }
    }

    fn request<const N: usize>(
        &mut self,
        core: Option<usize>,
        program: Launch,
        input: Input,
    ) -> Result<[Outcome; N]> {
        let connection = self.connect(core)?;
        let request = connection.request_for(program, input)?;
        let socket = &mut connection.socket;
        let reply = wire::send(socket.get_ref(), &request).and_then(|()| wire::receive(socket));
        let Ok(reply): io::Result<Reply> = reply else {
            return Err(self.lose_supervisor());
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

    fn close(&self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
    }

    fn open(core: Option<usize>, lifeline: &Lifeline) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // The supervisor must see every core, to hand them on to its programs.
        os::pin(None);
        let supervisor = Command::new(os::own_executable()?)
            .arg0(supervisor::NAME)
            .args(core.map(|core| core.to_string()))
            .env_clear()
            .envs(environment::for_programs())
            .stdin(OwnedFd::from(theirs))
            .stdout(lifeline.read_end()?)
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
        self.close();
        let clean = self.supervisor.wait().is_ok_and(|status| status.success());
        if !clean {
            let _ = std::fs::remove_dir_all(&self.scratch);
        }
    }
}
