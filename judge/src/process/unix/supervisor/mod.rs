//! The supervisor process: takes requests on stdin, a socket, until the judge is gone.

mod capture;
mod cases;
mod confinement;
mod dialogue;
mod folder;
mod grants;
mod interaction;
mod monitor;
mod quota;
mod session;
mod stdin;
mod tree;

use std::ffi::{CStr, OsString};
use std::io::{self, BufReader, PipeReader};
use std::os::fd::{AsFd, AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use self::capture::Capture;
use self::cases::Cases;
use self::confinement::Confinement;
use self::folder::ScratchFolder;
use self::monitor::Monitor;
use super::os::{self, Backend, Exec, Interest};
use super::wire::{self, Input, Record, Reply, Request, Setup};
use crate::model::limits::Limit;
use crate::process::{Ending, Launch};

/// The judge's executable is a supervisor when it is started under this name. Its argument, if
/// any, is the core to stay on.
pub const NAME: &str = "case-supervisor";
const C_NAME: &CStr = c"case-supervisor";

/// Most programs end within this time, with their output still in the pipe. Not listening until
/// then saves a wake-up for each.
const QUIET_START: Duration = Duration::from_millis(2);

/// The state that is kept between requests.
struct Supervisor {
    exec: Exec,
    backend: Box<dyn Backend>,
    confinement: Confinement,
    cases: Cases,
    /// As in the current request.
    guards_cases: [bool; 2],
    signals: PipeReader,
    scratch: ScratchFolder,
    buffer: Vec<u8>,
}

impl Supervisor {
    fn new((temporary, can_intercept): Setup) -> Result<Self> {
        os::pin(std::env::args().nth(1).and_then(|core| core.parse().ok()));
        let signals = os::catch_signals(true)?;
        let exec = Exec::new()?;
        let backend = os::backend(&exec, C_NAME, can_intercept);
        let scratch =
            ScratchFolder::new(temporary.as_ref()).context("cannot make a temporary folder")?;
        Ok(Self {
            exec,
            backend,
            confinement: Confinement::default(),
            cases: Cases::default(),
            guards_cases: [false; 2],
            signals,
            scratch,
            buffer: vec![0; 1 << 17],
        })
    }
}

pub fn serve() -> ExitCode {
    // SAFETY: the runner made stdin a socket, and nothing else here uses it.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    let mut requests = BufReader::new(&socket);
    let supervisor = wire::receive(&mut requests).map_err(Into::into).and_then(Supervisor::new);
    let greeting: Result<OsString, String> = match &supervisor {
        Ok(supervisor) => Ok(supervisor.scratch.path.clone().into()),
        Err(error) => Err(format!("{error:#}")),
    };
    let (Ok(()), Ok(mut supervisor)) = (wire::send(&socket, &greeting), supervisor) else {
        return ExitCode::FAILURE;
    };
    while let Ok(request) = wire::receive::<Request>(&mut requests) {
        supervisor.guards_cases = request.guards_cases;
        if let Some(paths) = request.cases {
            supervisor.cases = Cases::new(paths);
        }
        let records = match &request.input {
            Input::File(path) => run(&mut supervisor, &request.program, Path::new(path)),
            Input::Typed => dialogue::run(&mut supervisor, &request.program, &mut requests),
            Input::Session => {
                match session::run(&mut supervisor, &request.program, &mut requests) {
                    Ok(()) => continue,
                    Err(monitor::Abandoned) => break,
                }
            }
            Input::Interactor(interactor, accepts) => {
                interaction::run(&mut supervisor, &request.program, interactor, *accepts)
            }
        };
        if records.as_ref().is_err_and(|error| error.is::<monitor::Abandoned>()) {
            break;
        }
        supervisor.confinement.finish_build(&request.program);
        let reply: Reply = records.map_err(|error| format!("{error:#}"));
        if wire::send(&socket, &reply).is_err() {
            break;
        }
    }
    ExitCode::SUCCESS
}

/// Runs one program on a file. Unlike a pipe, a file cannot block the judge if it is not read.
fn run(supervisor: &mut Supervisor, launch: &Launch, input: &Path) -> Result<Vec<Record>> {
    let input = stdin::open(input, &supervisor.scratch.inputs, &mut supervisor.buffer)?;
    // The write end stays open here, so a program that closes its stdout causes no wake-ups.
    let (pipe, stdout) = io::pipe()?;
    let mut output = Capture::new(pipe, supervisor.scratch.path.clone())?;
    let mut monitor = Monitor::new(supervisor);
    monitor.start(launch, [input.as_raw_fd(), stdout.as_raw_fd()], QUIET_START)?;
    while monitor.trees[0].ending().is_none() {
        monitor.wait(vec![Interest::read(output.as_fd())])?;
        output.pump(monitor.buffer())?;
        if output.size() > launch.limits.output {
            monitor.trees[0].stop(Ending::Exceeded(Limit::Output));
        }
    }
    monitor.sweep();
    while output.size() <= launch.limits.output && output.pump(monitor.buffer())? {}
    Ok(vec![monitor.record(0, output.size(), output.finish()?)?])
}
