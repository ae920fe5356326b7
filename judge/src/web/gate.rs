//! Decides who gets in. The server runs programs, so only its own user may.
//!
//! Every URL starts with a random token. The Host header stops DNS rebinding, and the Origin header
//! stops other pages, even one that has learnt the token.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;
use std::thread;

use anyhow::{anyhow, Result};
use serde_json::json;

use super::call::Server;
use super::{api, assets};
use crate::engine::edit::ChangedOnDisk;
use crate::engine::http::{
    self, Body, HeaderValue, Method, Refusal, Request, Response, StatusCode,
};

/// Trusted Types forbid `innerHTML` and its kin, so no text can become markup by accident.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types inert";

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub struct Gate {
    port: u16,
    token: String,
    /// Other users can read a browser's command line, so it gets this in place of the token.
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Gate {
    pub fn new(port: u16) -> Result<Self> {
        Ok(Self { port, token: secret()?, ticket: secret()?, is_ticket_used: false.into() })
    }

    /// The URL with the token, and the one with the ticket.
    pub fn urls(&self) -> [String; 2] {
        [&self.token, &self.ticket].map(|key| format!("http://127.0.0.1:{}/{key}/", self.port))
    }

    pub fn answer(&self, request: &mut Request, server: &Arc<Server>) -> Result<Response, Refusal> {
        self.check_source(request)?;
        let path = request.uri().path().trim_start_matches('/').to_owned();
        let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        let has_token = is_same(key, &self.token);
        if !has_token && (!is_same(key, &self.ticket) || self.is_ticket_used.swap(true, SeqCst)) {
            let cause = "the address lacks the token; open the one that `judge --ui` printed";
            return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
        }
        let mut response = match rest.strip_prefix("/api/") {
            _ if !has_token || rest.is_empty() => self.redirect(request),
            Some(name) => call(server, name, &http::posted_body(request)?)?,
            None => asset(request, &rest[1..])?,
        };
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok(response)
    }

    fn check_source(&self, request: &Request) -> Result<(), Refusal> {
        let own = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let cause = match &http::header_values(request, "host")[..] {
            [host] if own.contains(host) => {
                let origin = format!("http://{host}");
                if http::header_values(request, "origin").iter().all(|each| *each == origin) {
                    return Ok(());
                }
                "it comes from another page"
            }
            _ => "its Host is not this server's address",
        };
        Err(Refusal::new(StatusCode::FORBIDDEN, cause))
    }

    fn redirect(&self, request: &mut Request) -> Response {
        http::close_after(request);
        let mut response = http::response(StatusCode::SEE_OTHER, "text/plain", Body::empty());
        if let Ok(location) = HeaderValue::from_str(&format!("/{}/", self.token)) {
            response.headers_mut().insert("location", location);
        }
        response
    }
}

fn secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Takes as long for a near miss as for a far one.
fn is_same(given: &str, secret: &str) -> bool {
    let differences = given.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    given.len() == secret.len() && differences == 0
}

fn asset(request: &Request, name: &str) -> Result<Response, Refusal> {
    if request.method() != Method::GET || request.body().len() != Some(0) {
        return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "it is not a plain GET"));
    }
    let found = assets::find(name).ok_or(Refusal::new(StatusCode::NOT_FOUND, "no such file"));
    found.map(|(content_type, text)| http::response(StatusCode::OK, content_type, text.into()))
}

fn call(server: &Arc<Server>, name: &str, body: &[u8]) -> Result<Response, Refusal> {
    let arguments = serde_json::from_slice(body)
        .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("not JSON: {error}")))?;
    let result = thread::scope(|scope| {
        let work = || api::answer(server, name, &arguments);
        let worker = super::session::worker().spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|_| Err(anyhow!("the judge failed; see its terminal")))
    });
    let (status, document) = match result {
        Ok(document) => (StatusCode::OK, document),
        Err(error) => {
            let is_conflict = error.is::<ChangedOnDisk>();
            let status = if is_conflict { StatusCode::CONFLICT } else { StatusCode::BAD_REQUEST };
            (status, json!({ "error": format!("{error:#}") }))
        }
    };
    Ok(http::response(status, "application/json", document.to_string().into()))
}
