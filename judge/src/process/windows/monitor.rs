//! Starts programs, samples them while they run, and hands on what they write.

use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use windows_sys::Win32::System::Threading::{GetExitCodeProcess, INFINITE};

use super::job_object::{has_ended, JobObject};
use super::scratch::ScratchFolder;
use super::spawn::{flags_for_judged, Spawn};
use super::tree::ProcessTree;
use super::{exceptions, pipes};
use crate::process::{protected, Cancel, Channel, Ending, Launch, Stream};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

/// A process outside the job may have inherited a pipe. So after a program has ended, a pipe that
/// stays silent for this many samples counts as closed.
const PATIENCE: u32 = 500;

/// A program that writes faster than the judge reads waits when this many pieces are queued.
const QUEUED_PIECES: usize = 64;

/// The numbers are indices into [`Monitor::trees`].
pub enum Event {
    /// `Stream::Stdout` stands for the launch's `Channel`. An empty piece is the stream's end.
    Wrote(usize, Stream, Vec<u8>),
    Exited(usize, Ending),
    Sampled,
}

pub struct Monitor {
    /// The program, then its interactor if it has one.
    pub trees: Vec<ProcessTree>,
    cancel: Cancel,
    sender: SyncSender<Event>,
    events: Receiver<Event>,
    next_sample: Instant,
    silent_samples: u32,
}

impl Monitor {
    pub fn new(cancel: &Cancel) -> Self {
        let (sender, events) = mpsc::sync_channel(QUEUED_PIECES);
        Self {
            trees: Vec::new(),
            cancel: cancel.clone(),
            sender,
            events,
            next_sample: Instant::now(),
            silent_samples: 0,
        }
    }

    pub fn start(
        &mut self,
        launch: &Launch,
        stdin: BorrowedHandle,
        scratch: &mut ScratchFolder,
    ) -> Result<()> {
        ensure!(!launch.rights.is_confined(), "there is no sandbox on Windows");
        protected::prepare_for(launch)?;
        if launch.directory.is_none() && self.trees.is_empty() {
            scratch.clear_run_folder().context("cannot make a folder for the program to run in")?;
        }
        let program = Path::new(&launch.words[0]);
        self.spawn(launch, stdin, scratch)
            .with_context(|| format!("cannot start {}", program.display()))
    }

    fn spawn(
        &mut self,
        launch: &Launch,
        stdin: BorrowedHandle,
        scratch: &ScratchFolder,
    ) -> Result<()> {
        let directory = launch.directory.as_ref().map(PathBuf::from);
        let own_folder = directory
            .clone()
            .filter(|folder| !launch.is_build && folder.starts_with(&scratch.path));
        let mut tree = ProcessTree::new(JobObject::new()?, launch.limits, own_folder);
        let (side, mut environment) = (self.trees.len(), launch.environment.clone());
        let (errors, mut stderr) = pipes::pipe()?;
        let (output, stdout) = match launch.output {
            Channel::Stdout | Channel::StdoutAndStderr => pipes::pipe()?,
            Channel::Aside => {
                let (pipe, name) = pipes::named()?;
                environment.push(format!("JUDGE_ANSWERS={name}").into());
                tree.pipe_name = Some(name);
                (pipe, stderr.try_clone()?)
            }
        };
        if matches!(launch.output, Channel::StdoutAndStderr) {
            stderr = stdout.try_clone()?;
        }
        for (pipe, stream, is_named) in
            [(output, Stream::Stdout, tree.pipe_name.is_some()), (errors, Stream::Stderr, false)]
        {
            let sender = self.sender.clone();
            let send = move |piece| sender.send(Event::Wrote(side, stream, piece)).is_ok();
            pipes::drain(pipe, is_named, send)?;
        }
        let spawn = Spawn {
            program: launch.words[0].as_ref(),
            words: &launch.words,
            environment: &environment,
            directory: directory.as_ref().unwrap_or(&scratch.run_folder),
            streams: [stdin, stdout.as_handle(), stderr.as_handle()],
            job: Some(JobObject::as_handle(tree.job())),
            flags: flags_for_judged(),
        };
        let (id, process) = spawn.start()?;
        // A virus scanner may have held up the start for long, which is not the program's time.
        tree.renew(launch.limits);
        tree.job().follow(id, process.try_clone()?);
        let sender = self.sender.clone();
        thread::Builder::new()
            .spawn(move || sender.send(Event::Exited(side, wait(&process))).is_ok())?;
        self.trees.push(tree);
        Ok(())
    }

    /// Waits for the next event. Fails if the request is cancelled.
    pub fn next(&mut self) -> Result<Event> {
        self.cancel.check()?;
        let timeout = self.next_sample.checked_duration_since(Instant::now());
        let Some(event) = timeout.and_then(|time| self.events.recv_timeout(time).ok()) else {
            self.sample();
            return Ok(Event::Sampled);
        };
        self.silent_samples = 0;
        match &event {
            Event::Wrote(side, _, piece) if piece.is_empty() => self.trees[*side].open_pipes -= 1,
            Event::Wrote(side, Stream::Stderr, piece) => self.trees[*side].note_stderr(piece),
            Event::Wrote(side, Stream::Stdout, piece) => {
                if !self.trees[*side].wrote(piece) {
                    // What is over the limit is counted, and not kept.
                    return Ok(Event::Sampled);
                }
            }
            Event::Exited(side, ending) => self.trees[*side].stop(*ending),
            Event::Sampled => {}
        }
        Ok(event)
    }

    /// Whether every program has ended, and all that they wrote has been handed on.
    pub fn is_finished(&self) -> bool {
        let is_read = |tree: &ProcessTree| tree.open_pipes == 0 || self.silent_samples > PATIENCE;
        self.trees.iter().all(|tree| tree.ending().is_some() && is_read(tree))
    }

    fn sample(&mut self) {
        let interactor_cpu = self.trees.get(1).map_or(Duration::ZERO, |tree| tree.counted_cpu);
        let mut excused = [interactor_cpu, self.trees[0].counted_cpu].into_iter();
        self.trees.iter_mut().for_each(|tree| tree.enforce(excused.next().unwrap_or_default()));
        let is_over = self.trees.iter().all(|tree| tree.ending().is_some());
        self.silent_samples += u32::from(is_over);
        self.next_sample = Instant::now() + SAMPLE_INTERVAL;
    }
}

fn wait(process: &OwnedHandle) -> Ending {
    let mut code = 1;
    has_ended(process, INFINITE);
    // SAFETY: the handle is open, and the pointer is to a live local.
    unsafe { GetExitCodeProcess(process.as_raw_handle(), &mut code) };
    exceptions::ending(code)
}
