//! `import`, against the judge's own listener on loopback.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{json, Value};

use crate::fixture::{eventually, Fixture, Running};

pub fn listen(fixture: &Fixture) -> (Running, String) {
    let judge = fixture.start(&["import", "--port", "0"]);
    eventually("it listens", || fixture.read("../stderr").ends_with('\n'));
    let address = fixture
        .read("../stderr")
        .split_whitespace()
        .nth(2)
        .unwrap()
        .trim_end_matches('.')
        .to_owned();
    (judge, address)
}

/// The status of the answer.
fn send(address: &str, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer.split(' ').nth(1).unwrap().to_owned()
}

pub fn post(address: &str, origin: &str, body: &Value) -> String {
    let body = body.to_string();
    send(address, &format!("POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: {origin}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
}

pub fn task(name: &str, url: &str, batch_size: usize) -> Value {
    json!({"name": name, "url": url, "timeLimit": 1500, "memoryLimit": 128,
        "tests": [{"input": "1 2\n", "output": "3\n"}], "batch": {"id": "b", "size": batch_size}})
}

#[test]
fn a_batch_becomes_problems_that_leave_the_run_green() {
    let fixture = Fixture::with_sum();
    let (mut judge, address) = listen(&fixture);
    let mut interactive = task("얼음 미로", "https://example.com/problem/7", 5);
    interactive["interactive"] = true.into();
    interactive["input"] = json!({"type": "file", "fileName": "a.in"});
    let tasks = [
        task("A. Two \"Sums\"\n[limits] {url}\u{1b}[2J", "https://example.com/a", 5),
        interactive,
        task("../../Sum", "https://example.com/c", 5),
        task("Build", "https://example.com/d", 5),
        task("Build", "https://example.com/d/", 5),
    ];
    for task in tasks {
        assert_eq!(post(&address, "chrome-extension://abc", &task), "200");
    }
    assert_eq!(judge.status(), Some(0));
    let said = fixture.read("../stdout") + &fixture.read("../stderr");
    assert!(
        ["is interactive", "named file", "already here"].iter().all(|words| said.contains(words))
            && !said.contains('\x1b'),
        "{said}"
    );
    let ids = contains("a-two-sums-limits-url-2j")
        .and(contains("problem-7"))
        .and(contains("sum-2"))
        .and(contains("problem-build"));
    fixture
        .judge(&["list"])
        .success()
        .stdout(ids.and(contains("1.5 s  128 MiB  A. Two \"Sums\" [limits] {url}")));
    fixture.judge(&[]).success().stdout(contains("2 of 2 cases passed"));
    fixture.expect(&["sum-2", "-s", "problems/sum/main.sh"], "AC");
}

#[test]
fn web_pages_and_oversized_or_stalled_requests_are_refused() {
    let fixture = Fixture::new();
    let (mut judge, address) = listen(&fixture);
    let task = task("Fine", "https://example.com/a", 1);
    for origin in
        ["https://example.com", "http://localhost:8000", "null", "HTTPS://x-extension://y"]
    {
        assert_eq!(post(&address, origin, &task), "403");
    }
    assert_eq!(post(&address, "moz-extension://abc", &json!({"name": 7})), "400");
    assert_eq!(send(&address, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"), "405");
    assert_eq!(
        send(&address, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n"),
        "413"
    );
    assert_eq!(
        send(&address, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"),
        "408"
    );
    assert!(!fixture.has("problems"));
    assert_eq!(post(&address, "moz-extension://abc", &task), "200");
    assert_eq!(judge.status(), Some(0));
    assert_eq!(fixture.read("testdata/fine/sample-1.out"), "3\n");
}

#[test]
fn a_port_in_use_is_explained() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    Fixture::new()
        .judge(&["import", "--port", &port])
        .code(2)
        .stderr(contains("is in use, perhaps by another tool"));
}
