//! Keeps a compiler running between builds, for a front end that builds after every save.
//!
//! A warm compiler only saves time. Whenever it does not give a plain result, the caller runs the
//! usual command. It belongs to no request, and ends when its owner or the judge does.

use std::collections::HashMap;
use std::fs;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::language::{Compiled, CompilerServer};
use crate::model::limits::Limits;
use crate::process::{lock, Cancel, Ending, Launch, Runner, Session};

/// A new compiler builds its exercise this many times while it is idle, so that its runtime has
/// optimised it by the first edit.
const EXERCISES: usize = 12;
/// A build that is cancelled gets this long to end. After that, its compiler is stopped.
const PATIENCE: Duration = Duration::from_millis(200);
const MOST_COMPILERS: usize = 2;

/// The running compilers. Clones share them.
#[derive(Clone, Default)]
pub struct WarmCompilers(Arc<Mutex<HashMap<String, Arc<Compiler>>>>);

/// A thread that owns one compiler's process.
pub(super) struct Compiler {
    builds: Sender<Build>,
    cancel: Cancel,
}

struct Build {
    arguments: Vec<String>,
    reply: Sender<Option<Compiled>>,
}

impl WarmCompilers {
    /// The compiler that has this key. If there is none, `launch` starts it.
    pub(super) fn find_or_start(
        &self,
        key: String,
        launch: Launch,
        server: &'static CompilerServer,
    ) -> Option<Arc<Compiler>> {
        let mut running = lock(&self.0);
        running.retain(|_, compiler| !compiler.cancel.is_cancelled());
        if let Some(compiler) = running.get(&key) {
            return Some(compiler.clone());
        }
        if running.len() >= MOST_COMPILERS {
            running.clear();
        }
        let (cancel, (builds, queue)) = (Cancel::new().ok()?, mpsc::channel());
        let token = cancel.clone();
        thread::Builder::new().spawn(move || serve(launch, server, &queue, &token)).ok()?;
        Some(running.entry(key).or_insert(Arc::new(Compiler { builds, cancel })).clone())
    }
}

impl Compiler {
    /// `request` is the token of the request that waits for this build.
    pub fn compile(&self, arguments: Vec<String>, request: &Cancel) -> Option<Compiled> {
        let (reply, replies) = mpsc::channel();
        self.builds.send(Build { arguments, reply }).ok()?;
        loop {
            match replies.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if request.is_cancelled() => self.cancel.cancel(),
                Err(RecvTimeoutError::Timeout) => {}
                reply => return reply.ok().flatten(),
            }
        }
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// Returns when the [`Compiler`] is dropped.
fn serve(launch: Launch, server: &CompilerServer, builds: &Receiver<Build>, cancel: &Cancel) {
    let (mut session, mut runner) = (Session::new(launch, b"", cancel), Runner::new(cancel));
    let exercise = runner.scratch().ok().and_then(|scratch| {
        let path = scratch.path().join(server.exercise.0);
        fs::write(&path, server.exercise.1).ok()?;
        let words = server.exercise_flags.iter().copied().chain([path.to_str()?]);
        Some(Vec::from_iter(words.map(str::to_owned)))
    });
    let mut exercises = exercise.iter().cycle().take(EXERCISES);
    loop {
        let build = match builds.try_recv() {
            Err(TryRecvError::Empty) => match exercises.next() {
                Some(exercise) => {
                    if exchange(&mut session, &runner, exercise).is_none() {
                        exercises.by_ref().for_each(drop);
                    }
                    continue;
                }
                None => builds.recv().ok(),
            },
            build => build.ok(),
        };
        let Some(Build { arguments, reply }) = build else { return };
        let _ = reply.send(exchange(&mut session, &runner, &arguments));
    }
}

/// `None` unless the compiler accepted the source or rejected it.
fn exchange(session: &mut Session, runner: &Runner, arguments: &[String]) -> Option<Compiled> {
    let request = Some(arguments.join("\0")).filter(|line| !line.contains(['\n', '\r']))? + "\n";
    let answers = session.exchange(runner, &[request.as_bytes()], 1, Limits::BUILD).ok()?;
    let reply = String::from_utf8_lossy(&answers.lines);
    let (status, messages) = reply.strip_suffix('\n')?.split_once(' ')?;
    let ending = Ending::Exited(status.parse().ok().filter(|status| matches!(status, 0 | 1))?);
    Some(Compiled::new(ending, messages.replace('\0', "\n")))
}
