//! Takes one small POST from a local client, and answers it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 1 << 14;
const LARGEST_BODY: usize = 1 << 24;
/// For the whole request, however slowly it trickles in.
const TIME_ALLOWED: Duration = Duration::from_secs(5);

pub struct HttpError {
    pub status: &'static str,
    pub cause: String,
}

impl HttpError {
    pub fn bad_request(cause: impl ToString) -> Self {
        Self { status: "400 Bad Request", cause: cause.to_string() }
    }
}

fn refuse<T>(status: &'static str, cause: &str) -> Result<T, HttpError> {
    Err(HttpError { status, cause: cause.to_owned() })
}

pub fn read_body(stream: &mut TcpStream) -> Result<Vec<u8>, HttpError> {
    let deadline = Instant::now() + TIME_ALLOWED;
    let mut received = Vec::new();
    let (head, length) = loop {
        if let Some(sizes) = read_head(&received)? {
            break sizes;
        }
        if received.len() > LARGEST_HEAD {
            return refuse("431 Request Header Fields Too Large", "its headers are too long");
        }
        receive(stream, &mut received, deadline)?;
    };
    while received.len() < head + length {
        receive(stream, &mut received, deadline)?;
    }
    Ok(received[head..head + length].to_vec())
}

fn receive(
    stream: &mut TcpStream,
    received: &mut Vec<u8>,
    deadline: Instant,
) -> Result<(), HttpError> {
    let mut buffer = [0; 1 << 14];
    // A timeout of zero is refused, which is the deadline passing.
    let left = deadline.saturating_duration_since(Instant::now());
    match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut buffer)) {
        Ok(0) => return Err(HttpError::bad_request("it ended early")),
        Ok(count) => received.extend_from_slice(&buffer[..count]),
        Err(_) => return refuse("408 Request Timeout", "it took too long"),
    }
    Ok(())
}

/// The sizes of the head and the body, once the head is complete.
fn read_head(received: &[u8]) -> Result<Option<(usize, usize)>, HttpError> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(head) =
        request.parse(received).map_err(HttpError::bad_request)?
    else {
        return Ok(None);
    };
    let values = |name: &'static str| {
        let named =
            request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    // Any web page can post to localhost, but none can hide where it comes from.
    if !values("Origin").all(|origin| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    }) {
        return refuse("403 Forbidden", "it comes from a web page, not from a browser extension");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    match values("Content-Length").next().and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length <= LARGEST_BODY as u64 => Ok(Some((head, length as usize))),
        Some(_) => refuse("413 Content Too Large", "it is larger than 16 MiB"),
        None => refuse("411 Length Required", "it does not state its length"),
    }
}

/// A client that has gone needs no answer.
pub fn respond(mut stream: TcpStream, refusal: Option<&HttpError>) {
    let (status, body) = refusal.map_or(("200 OK", String::new()), |refusal| {
        (refusal.status, format!("refused: {}\n", refusal.cause))
    });
    let head = format!("HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    let _ = stream.write_all((head + &body).as_bytes());
    // Closing with unread data would reset the connection before the client has read the answer.
    let _ = stream.shutdown(std::net::Shutdown::Write);
    let deadline = Instant::now() + Duration::from_millis(200);
    while refusal.is_some() && receive(&mut stream, &mut Vec::new(), deadline).is_ok() {}
}
