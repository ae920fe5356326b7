//! Receives problems from the Competitive Companion browser extension.

mod companion;
pub(super) mod identity;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{anyhow, Result};

pub use self::companion::Warning;
use crate::engine::http::{self, Body, Refusal, Request, Response, StatusCode};
use crate::engine::new::{self, Draft};
use crate::load::companion::Task;
use crate::load::Workspace;
use crate::process::Cancel;

/// One of the ports that the extension posts to without being set up.
pub const USUAL_PORT: u16 = 10043;
/// How long a client may be silent.
const TIMEOUT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(20);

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

/// A problem and the way to answer its client, or else why a request was refused.
type Arrival = Result<(Task, Sender<Receipt>), String>;

/// Goes with a response. The server drops it after sending that, which closes its channel.
type Receipt = Sender<()>;

pub struct Importer {
    pub port: u16,
    arrivals: Receiver<Arrival>,
}

impl Importer {
    /// The extension posts to `localhost`, which a browser may take for either loopback address.
    pub fn listen(port: u16) -> Result<Self> {
        let (sender, arrivals) = mpsc::channel();
        let listen = |address: IpAddr, port| {
            let sender = sender.clone();
            http::listen(address, port, TIMEOUT, Box::new(move |request| answer(request, &sender)))
        };
        let bound = http::free_port(port)
            .and_then(|port| listen(Ipv4Addr::LOCALHOST.into(), port).map(|()| port));
        let port = bound.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is in use, perhaps by another tool that listens for Competitive Companion; close that, or pass --port N and add N to the extension's custom ports"
            ),
            _ => anyhow!(error).context(format!("cannot listen on port {port}")),
        })?;
        // A machine may have no IPv6.
        let _ = listen(Ipv6Addr::LOCALHOST.into(), port);
        Ok(Self { port, arrivals })
    }

    /// Returns when a whole batch has arrived: one problem, or a contest.
    pub fn receive(
        &self,
        workspace: &dyn Fn() -> Result<Workspace>,
        tell: &dyn Fn(Event),
        cancel: &Cancel,
    ) -> Result<()> {
        let mut batches: HashMap<Option<String>, Vec<String>> = HashMap::new();
        loop {
            cancel.check()?;
            match self.arrivals.recv_timeout(TICK) {
                Ok(Ok((task, client))) => {
                    let size = task.batch.as_ref().map_or(1, |batch| batch.size);
                    let ids = batches
                        .entry(task.batch.as_ref().map(|batch| batch.id.clone()))
                        .or_default();
                    tell(create(&workspace()?, task, ids)?);
                    confirm(&client);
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

/// Passes a request's problem to [`Importer::receive`], and waits until it is stored.
fn answer(request: &mut Request, arrivals: &Sender<Arrival>) -> Result<Response, Refusal> {
    let task = read_task(request);
    let task = task.inspect_err(|refusal| drop(arrivals.send(Err(refusal.cause.clone()))))?;
    http::close_after(request);
    let (client, stored) = mpsc::channel();
    let _ = arrivals.send(Ok((task, client)));
    let not_stored = Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "it could not be stored");
    let mut response = http::response(StatusCode::OK, "text/plain", Body::empty());
    response.extensions_mut().insert(stored.recv().or(Err(not_stored))?);
    Ok(response)
}

fn read_task(request: &mut Request) -> Result<Task, Refusal> {
    // Any web page can post to localhost, but none can hide where it comes from.
    let is_extension = |origin: &String| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if !http::header_values(request, "origin").iter().all(is_extension) {
        let cause = "it comes from a web page, not from a browser extension";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    companion::parse(&http::posted_body(request)?)
        .map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, cause))
}

/// Answers the client, and waits until the answer is sent, because the judge may end next.
fn confirm(client: &Sender<Receipt>) {
    let (receipt, sent) = mpsc::channel();
    drop(client.send(receipt));
    let _ = sent.recv_timeout(TIMEOUT);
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
    let (wanted, mut number) = (draft.id.clone(), 1);
    while new::is_taken(workspace, &draft.id) {
        number += 1;
        draft.id = format!("{wanted}-{number}");
    }
    let mut solutions = new::start_problem(workspace, &draft)?;
    solutions.retain(|path| path.file_stem().is_some_and(|stem| stem == "main"));
    batch.push(draft.id.clone());
    let letter = new::give_letter(workspace, &draft.id, &draft, group.as_deref())?;
    Ok(Event::Created(Created { draft, letter, solutions, warnings }.into()))
}
