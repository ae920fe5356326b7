//! The loopback HTTP server that `import` and the page share: its limits and its refusals.

use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::time::Duration;

use oxhttp::model::header::{CONNECTION, CONTENT_TYPE};
pub use oxhttp::model::{Body, HeaderValue, Method, StatusCode};

pub type Request = oxhttp::model::Request<Body>;
pub type Response = oxhttp::model::Response<Body>;

const LARGEST_BODY_MIB: u64 = 16;
const MOST_CONNECTIONS: usize = 128;

/// Why a request is not carried out.
pub struct Refusal {
    pub status: StatusCode,
    pub cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }
}

/// Returns `port` if it is free on 127.0.0.1. For 0, it returns any free port.
pub fn free_port(port: u16) -> io::Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?.port())
}

pub type Handler = Box<dyn Fn(&mut Request) -> Result<Response, Refusal> + Send + Sync>;

/// Answers requests until the process ends, with one thread for each connection. A connection is
/// closed after a refusal, and when it has been silent for `timeout`.
pub fn listen(address: IpAddr, port: u16, timeout: Duration, handler: Handler) -> io::Result<()> {
    let answer = move |request: &mut Request| {
        handler(request).unwrap_or_else(|Refusal { status, cause }| {
            close_after(request);
            response(status, "text/plain; charset=utf-8", format!("refused: {cause}\n").into())
        })
    };
    let server = oxhttp::Server::new(answer).bind((address, port)).with_global_timeout(timeout);
    server.with_max_concurrent_connections(MOST_CONNECTIONS).spawn().map(drop)
}

/// Ends the connection after the response, without reading the rest of the request.
pub fn close_after(request: &mut Request) {
    *request.body_mut() = Body::empty();
    request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
}

pub fn response(status: StatusCode, content_type: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

/// Every value of a header, in lower case.
pub fn header_values(request: &Request, name: &str) -> Vec<String> {
    let values = request.headers().get_all(name).iter();
    values.map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase()).collect()
}

/// The body of a POST. One that is too large is refused before any of it is read.
pub fn posted_body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    if request.method() != Method::POST {
        return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "it is not a POST"));
    }
    let Some(length) = request.body().len() else {
        return Err(Refusal::new(StatusCode::LENGTH_REQUIRED, "it does not state its length"));
    };
    if length > LARGEST_BODY_MIB << 20 {
        let cause = format!("it is larger than {LARGEST_BODY_MIB} MiB");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    let mut body = Vec::new();
    match request.body_mut().read_to_end(&mut body).map_err(|error| error.kind()) {
        Ok(_) => Ok(body),
        Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "it took too long"))
        }
        Err(_) => Err(Refusal::new(StatusCode::BAD_REQUEST, "it ended early")),
    }
}
