//! The server of `--ui`, on its own port of loopback. The tests of the page are in `tests/browser/`.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use predicates::str::contains;
use serde_json::{json, Value};

use crate::fixture::{eventually, Fixture, Running};

struct Server {
    judge: Running,
    host: String,
    token: String,
}

impl Server {
    fn start(fixture: &Fixture, arguments: &[&str]) -> Self {
        let judge = fixture.start(&[&["--ui", "--no-open"], arguments].concat());
        eventually("it prints its URL", || fixture.read("../stdout").ends_with('\n'));
        let url = fixture.read("../stdout");
        let (host, token) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { judge, host: host.into(), token: token.trim().trim_end_matches('/').into() }
    }

    /// Returns the status and the whole response.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        // A refusal leaves the request unread, so the connection may end with a reset.
        let mut answer = Vec::new();
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer.split(' ').nth(1).unwrap().parse().unwrap(), answer)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.host), "")
    }

    fn post(&self, path: &str, headers: &str, body: &Value) -> (u16, String) {
        let body = body.to_string();
        self.send(
            &format!("POST {path}"),
            &format!("{headers}Content-Length: {}\r\n", body.len()),
            &body,
        )
    }

    /// Makes a call about the problem `sum`, unless the arguments have another choice.
    fn call(&self, name: &str, mut arguments: Value) -> (u16, Value) {
        if arguments["choice"].is_null() {
            arguments["choice"] = json!({"problem": "sum"});
        }
        let path = format!("/{}/api/{name}", self.token);
        let (status, answer) = self.post(&path, &format!("Host: {}\r\n", self.host), &arguments);
        (status, serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    /// Starts a job, and returns its events up to the first of the type `last`.
    fn job(&self, arguments: Value, last: &str) -> Vec<Value> {
        assert_eq!(self.call("start", arguments).0, 200);
        let mut events: Vec<Value> = Vec::new();
        eventually(last, || {
            events.extend(self.call("events", json!({})).1["events"].as_array().unwrap().clone());
            events.iter().any(|event| event["type"] == last)
        });
        events
    }
}

#[test]
fn only_a_request_with_the_token_the_host_and_the_origin_gets_in() {
    let fixture = Fixture::with_sum();
    let server = Server::start(&fixture, &[]);
    let Server { host, token, .. } = &server;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    let case = json!({"choice": {"problem": "sum"}, "name": "new", "input": "1 1\n"});
    let (own, path) = (format!("Host: {host}\r\n"), format!("/{token}/api/addCase"));
    for key in ["", &token[..31], &format!("{token}0"), &"0".repeat(32)] {
        assert_eq!(server.get(&format!("/{key}/")).0, 403);
        assert_eq!(server.post(&format!("/{key}/api/addCase"), &own, &case).0, 403);
    }
    for headers in [
        format!("Host: {}\r\n", host.replace("127.0.0.1", "rebound.test")),
        "Host: 127.0.0.1\r\n".to_owned(),
        format!("{own}Origin: https://other.test\r\n"),
        format!("{own}Origin: http://127.0.0.1\r\n"),
        format!("{own}Origin: null\r\n"),
    ] {
        assert_eq!(server.post(&path, &headers, &case).0, 403, "{headers}");
    }
    assert_eq!(server.get(&path).0, 405);
    assert!(!fixture.has("testdata/sum/new.in"));
    assert_eq!(server.post(&path, &format!("{own}Origin: http://{host}\r\n"), &case).0, 200);
    assert_eq!(fixture.read("testdata/sum/new.in"), "1 1\n");
    assert_ne!(Server::start(&fixture, &[]).token, *token);
}

#[test]
fn an_oversized_or_broken_request_is_refused() {
    let fixture = Fixture::with_sum();
    let server = Server::start(&fixture, &[]);
    let line = format!("POST /{}/api/paste", server.token);
    let send = |headers: &str, body| {
        server.send(&line, &format!("Host: {}\r\n{headers}\r\n", server.host), body)
    };
    let (status, answer) = send(&format!("Content-Length: {}", (16 << 20) + 1), "");
    assert!(status == 413 && answer.contains("16 MiB"), "{answer}");
    assert_eq!(send("Transfer-Encoding: chunked", "").0, 411);
    assert_eq!(send(&format!("Padding: {}", "a".repeat(9000)), "").0, 400);
    for body in ["{", "7"] {
        assert_eq!(send("Content-Length: 1", body).0, 400);
    }
    assert_eq!(server.call("workspace", json!({})).1["problems"][0]["id"], "sum");
}

#[test]
fn the_page_comes_from_the_binary_under_a_strict_policy() {
    let fixture = Fixture::with_sum();
    let server = Server::start(&fixture, &[]);
    let (status, page) = server.get(&format!("/{}/", server.token));
    assert!(status == 200 && page.contains("content-security-policy: default-src 'none'"));
    assert!(!page.contains("unsafe-"));
    for name in ["testdata/sum/1.in", "../work/testdata/sum/1.in", "%2e%2e/stdout", "./main.js"] {
        assert_eq!(server.get(&format!("/{}/{name}", server.token)).0, 404, "{name}");
    }
}

#[test]
#[cfg(unix)]
fn no_file_outside_the_workspace_is_shown_run_or_written() {
    let fixture = Fixture::with_sum();
    fixture.file("../private.sh", "echo hidden-words").file("../private.svg", "hidden-words");
    let outside = fixture.root.with_file_name("private.sh");
    for name in ["link.sh", "testdata/sum/3.out", "problems/sum/README.md"] {
        std::os::unix::fs::symlink(&outside, fixture.root.join(name)).unwrap();
    }
    fixture.file("testdata/sum/3.in", "1 1\n");
    let server = Server::start(&fixture, &[]);
    let events = server.job(json!({"kind": "watch", "job": 1}), "watching");
    assert!(events.iter().any(|event| event["name"] == "3" && event["verdict"] == "WA"));
    assert!(!Value::from(events).to_string().contains("hidden-words"));
    let mut calls = vec![
        ("case", json!({"name": "3"})),
        ("case", json!({"name": "../../../private.sh"})),
        ("statement", json!({})),
        ("picture", json!({"name": "../../../private.svg"})),
        ("addCase", json!({"name": "../../../escaped", "input": "1"})),
    ];
    for file in ["../private.sh", "link.sh", outside.to_str().unwrap()] {
        calls.push(("bundle", json!({"choice": {"problem": "sum", "file": file}})));
    }
    for (name, arguments) in calls {
        let (status, answer) = server.call(name, arguments.clone());
        assert!(
            status == 400 && !answer.to_string().contains("hidden-words"),
            "{arguments}: {answer}"
        );
    }
    let events = server.job(json!({"kind": "table", "job": 2, "folder": ".."}), "ended");
    assert_eq!(events[0]["message"], "there is no .. in the workspace");

    let server = Server::start(&fixture, &["sum", "../private.sh"]);
    let bundle = server.call("bundle", json!({"choice": {"problem": "sum", "file": outside}}));
    assert_eq!(bundle.1["text"], "echo hidden-words");
}

#[test]
fn a_case_that_changed_on_disk_is_neither_overwritten_nor_deleted() {
    let fixture = Fixture::with_sum();
    let server = Server::start(&fixture, &[]);
    server.job(json!({"kind": "watch", "job": 1}), "watching");
    let version = || server.call("case", json!({"name": "1"})).1["version"].clone();
    let change = json!({"name": "1", "version": version(), "input": "5 5\n"});
    fixture.file("testdata/sum/1.out", "4\r\n");
    for name in ["changeCase", "deleteCase"] {
        assert_eq!(server.call(name, change.clone()).0, 409);
    }
    assert_eq!(server.call("addCase", change).0, 400);
    let case = || ["in", "out"].map(|ending| fixture.read(&format!("testdata/sum/1.{ending}")));
    assert_eq!(case(), ["1 2\n", "4\r\n"]);

    let deleted = server.call("deleteCase", json!({"name": "1", "version": version()})).1;
    assert!(!fixture.has("testdata/sum/1.in") && !fixture.has("testdata/sum/1.out"));
    assert_eq!(server.call("restoreCase", deleted.clone()).0, 200);
    assert_eq!(case(), ["1 2\n", "4\r\n"]);
    fixture.file("testdata/sum/1.in", "9 9\n");
    assert_eq!(server.call("restoreCase", deleted).0, 400);
    assert_eq!(case()[0], "9 9\n");
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_server_while_it_watches() {
    let fixture = Fixture::with_sum();
    let mut server = Server::start(&fixture, &[]);
    server.job(json!({"kind": "watch", "job": 1}), "watching");
    server.judge.signal("INT");
    assert_eq!(server.judge.status(), Some(130));
}

#[test]
#[cfg(unix)]
fn the_browser_gets_an_address_that_works_only_once() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::with_sum();
    fixture.file("../browser", "#!/bin/sh\necho \"$1\" > ../opened").file("../opened", "");
    let browser = fixture.root.with_file_name("browser");
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = fixture.command(&["--ui"]);
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let stdout = std::fs::File::create(fixture.root.with_file_name("stdout")).unwrap();
    let judge = Running(command.env("BROWSER", browser).stdout(stdout).spawn().unwrap());
    eventually("the browser starts", || fixture.read("../opened").ends_with('\n'));
    let (printed, opened) = (fixture.read("../stdout"), fixture.read("../opened"));
    let part = |url: &str, index| url.split('/').nth(index).unwrap().to_owned();
    let server = Server { judge, host: part(&printed, 2), token: part(&printed, 3) };
    assert!(!opened.contains(&server.token));
    let path = format!("/{}/", part(&opened, 3));
    let (status, answer) = server.get(&path);
    assert!(status == 303 && answer.contains(&server.token));
    assert_eq!(server.get(&path).0, 403);
}

#[test]
fn a_mistake_in_the_command_is_reported_before_the_page_starts() {
    let (fixture, holder) = (Fixture::with_sum(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = holder.local_addr().unwrap().port().to_string();
    fixture.judge(&["--ui", "--no-open", "--port", &port]).code(2).stderr(contains("is in use"));
    fixture.judge(&["--ui", "--no-open", "gone.py"]).code(2).stderr(contains("gone.py"));
    fixture.judge(&["--ui", "--no-open", "nothing"]).code(2).stderr(contains("no problem matches"));
    fixture.judge(&["--no-open"]).code(2).stderr(contains("--ui"));
}
