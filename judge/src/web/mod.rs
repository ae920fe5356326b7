//! The browser front end, `judge --ui`. It decides nothing about judging.
//!
//! - `gate` lets in only the page of this server's own user, and serves the files of `page/`.
//! - `api` answers the page's calls. `scope` turns the page's choice of a problem and a file into
//!   the engine's `Request`, and keeps every path inside the workspace and the named paths.
//! - A `Session` is one browser tab. Its long requests are `jobs`, each on a thread of its own. The
//!   page fetches their events by long polling. `stress` and `table` are the two larger jobs.
//! - `view` and `statement` turn the engine's values into the JSON that the page shows.

mod api;
mod assets;
mod call;
mod gate;
mod jobs;
mod sanitize;
mod scope;
mod session;
mod statement;
mod stress;
mod table;
mod view;

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{anyhow, Result};

use self::call::Server;
use self::gate::Gate;
use crate::engine::{http, Cancel, Request};
use crate::report::relative::Goal;

/// Longer than a browser keeps an unused connection, so that the browser is the one to close it.
const IDLE_TIMEOUT: Duration = Duration::from_secs(600);
const TICK: Duration = Duration::from_millis(50);

/// Serves the page until `cancel` is cancelled. The page opens on the target of `request`, and
/// all its runs use that request's options. `announce` gets the page's URL, and a URL that leads
/// to it only once.
pub fn serve(
    request: Request,
    goal: Goal,
    port: u16,
    cancel: &Cancel,
    announce: &dyn Fn(&str, &str),
) -> Result<()> {
    let server = Arc::new(Server::new(request, goal, cancel)?);
    let explain = |error: std::io::Error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; leave out --port to get a free one")
        }
        _ => anyhow!("cannot listen on port {port}: {error}"),
    };
    let port = http::free_port(port).map_err(explain)?;
    let (gate, shared) = (Gate::new(port)?, server.clone());
    let [url, single_use_url] = gate.urls();
    let handler = Box::new(move |request: &mut _| gate.answer(request, &shared));
    http::listen(Ipv4Addr::LOCALHOST.into(), port, IDLE_TIMEOUT, handler).map_err(explain)?;
    announce(&url, &single_use_url);
    while !cancel.is_cancelled() {
        thread::sleep(TICK);
        server.sessions.close_abandoned();
    }
    server.sessions.close_all();
    Ok(())
}
