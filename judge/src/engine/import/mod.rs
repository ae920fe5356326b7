//! Receives problems from the Competitive Companion browser extension.

mod companion;
mod http;
mod identity;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{anyhow, Result};

pub use self::companion::Warning;
use self::http::HttpError;
use crate::engine::new::{self, Draft};
use crate::load::companion::Task;
use crate::load::Workspace;
use crate::process::interrupt;

const MOST_CONNECTIONS: usize = 32;
const TICK: Duration = Duration::from_millis(10);

pub enum Event {
    Created(Box<Created>),
    /// The id of a problem that was here without cases, and that has the samples now.
    Completed(String, Box<Draft>),
    AlreadyThere(String),
    Refused(String),
}

pub struct Created {
    pub draft: Draft,
    pub letter: Option<String>,
    /// The copies of the user's templates.
    pub solutions: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

pub struct Importer {
    pub port: u16,
    listeners: Vec<TcpListener>,
}

impl Importer {
    /// The extension posts to `localhost`, which a browser may take for either loopback address.
    pub fn listen(port: u16) -> Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is in use, perhaps by another tool that listens for Competitive Companion; close that, or pass --port N and add N to the extension's custom ports"
            ),
            _ => anyhow!("cannot listen on port {port}: {error}"),
        })?;
        let port = first.local_addr()?.port();
        let listeners: Vec<_> =
            [first].into_iter().chain(TcpListener::bind((Ipv6Addr::LOCALHOST, port))).collect();
        listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
        Ok(Self { port, listeners })
    }

    /// Returns when a whole batch has arrived: one problem, or a contest.
    pub fn receive(&self, workspace: &Workspace, mut tell: impl FnMut(Event)) -> Result<()> {
        let (sender, arrivals) = mpsc::channel();
        let mut readers: Vec<JoinHandle<()>> = Vec::new();
        let mut batches: HashMap<Option<String>, Vec<String>> = HashMap::new();
        loop {
            interrupt::check()?;
            readers.retain(|reader| !reader.is_finished());
            // Each connection is read by a thread, so that a slow one holds up nobody.
            let waiting = self.listeners.iter().filter_map(|listener| listener.accept().ok());
            for (stream, _) in waiting.take(MOST_CONNECTIONS.saturating_sub(readers.len())) {
                let sender = sender.clone();
                readers.push(thread::spawn(move || drop(sender.send(read_task(stream)))));
            }
            match arrivals.recv_timeout(TICK) {
                Ok(Ok((stream, task))) => {
                    let size = task.batch.as_ref().map_or(1, |batch| batch.size);
                    let ids = batches
                        .entry(task.batch.as_ref().map(|batch| batch.id.clone()))
                        .or_default();
                    tell(create(workspace, task, ids)?);
                    http::respond(stream, None);
                    if ids.len() >= size {
                        return Ok(());
                    }
                }
                Ok(Err(cause)) => tell(Event::Refused(cause)),
                Err(_) => {}
            }
        }
    }
}

fn read_task(mut stream: TcpStream) -> Result<(TcpStream, Task), String> {
    // On macOS a connection inherits its listener's mode.
    let _ = stream.set_nonblocking(false);
    match http::read_body(&mut stream)
        .and_then(|body| companion::parse(&body).map_err(HttpError::bad_request))
    {
        Ok(task) => Ok((stream, task)),
        Err(refusal) => {
            http::respond(stream, Some(&refusal));
            Err(refusal.cause)
        }
    }
}

/// Adds the problem's id to those of its batch.
fn create(workspace: &Workspace, task: Task, batch: &mut Vec<String>) -> Result<Event> {
    let group = task.group.clone().or(task.batch.as_ref().map(|batch| batch.id.clone()));
    let (mut draft, warnings) = companion::draft(task);
    if let Some(known) = identity::known_problem(workspace, &draft, batch)? {
        let id = known.name();
        batch.push(id.clone());
        new::give_letter(workspace, &id, &draft, group.as_deref())?;
        if !known.cases.list.is_empty() || draft.samples.is_empty() {
            return Ok(Event::AlreadyThere(id));
        }
        new::add_samples(workspace, &id, &draft)?;
        return Ok(Event::Completed(id, draft.into()));
    }
    let is_taken = |id: &str| {
        [workspace.problem_folder(id), workspace.case_folder(id), workspace.default_solution(id)]
            .iter()
            .any(|path| path.symlink_metadata().is_ok())
    };
    let (wanted, mut number) = (draft.id.clone(), 1);
    while is_taken(&draft.id) {
        number += 1;
        draft.id = format!("{wanted}-{number}");
    }
    let mut solutions = new::start_problem(workspace, &draft)?;
    solutions.retain(|path| path.file_stem().is_some_and(|stem| stem == "main"));
    batch.push(draft.id.clone());
    let letter = new::give_letter(workspace, &draft.id, &draft, group.as_deref())?;
    Ok(Event::Created(Created { draft, letter, solutions, warnings }.into()))
}
