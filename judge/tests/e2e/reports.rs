//! What users see, for every verdict.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{fault, Fixture};

macro_rules! assert_screen {
    ($screen:expr $(, $name:expr)?) => {
        let filters = vec![
            (r"/[^'\n]*/faults ", "faults "),
            (r"slowest +[\d.]+ m?s +", "slowest [time] "),
            (r"peak +[\d.]+ [KM]iB +", "peak [memory] "),
            (r"(CPU time|after|only) [\d.]+ m?s", "$1 [time]"),
            (r"reached [\d.]+ MiB", "reached [memory]"),
            (r" +[\d.]+ ms CPU +[\d.]+ m?s wall +[\d.]+ [KM]iB", " [figures]"),
            (r"(?s)  output\n\s+ok.*? left out\n", "  [the start of the output]\n"),
        ];
        insta::with_settings!({ filters => filters, omit_expression => true }, { insta::assert_snapshot!($($name,)? $screen) });
    };
}

/// The name of a snapshot that differs on Windows.
fn for_this_system(name: &str) -> String {
    format!("{name}{}", if cfg!(windows) { "_on_windows" } else { "" })
}

#[test]
fn accepted() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/later/problem.toml", "title = \"Not yet\"");
    assert_screen!(
        [fixture.screen(&[]), fixture.screen(&["-v"]), fixture.screen(&["list"])].join("\n\n")
    );
}

#[test]
fn wrong_answer() {
    let fixture = Fixture::new();
    let lines: String = (1..=40).map(|number| format!("{number}\n")).collect();
    fixture.pair("1", lines.replace("\n20\n", "\n"), &lines).file("echo.sh", "seq 30 >&2; cat");
    assert_screen!(fixture.screen(&["-d", ".", "-s", "echo.sh"]));
}

#[test]
fn invisible_differences() {
    let fixture = Fixture::new();
    fixture
        .pair("a/spacing", "1  2\t3\n", "1 2 3\n")
        .pair("a/control", b"\x1b[2J\xff\xc2\xa0\n", "ok\n")
        .pair("a/look-alike", "−1\n", "-1\n");
    let wide = "word ".repeat(5000);
    fixture
        .pair("c/wide", format!("{wide}1 {wide}"), format!("{wide}2 {wide}"))
        .pair("c/short", "1\n", "1\n2\n")
        .pair("c/long", "1\n2\n", "1\n");
    assert_screen!(["a", "c"]
        .map(|cases| fixture.screen(&["-d", cases, "-c", "cat"]))
        .join("\n\n"));
}

#[test]
fn line_ends() {
    let fixture = Fixture::new();
    fixture.pair("b/saved on windows", "\u{feff}1\r\n2", "1\n2\n");
    let screen = fixture.screen(&["-d", "b", "--compare", "exact", "-c", "cat"]);
    assert_screen!(screen, for_this_system("line_ends"));
}

#[test]
fn many_failures() {
    let fixture = Fixture::new();
    for number in 1..=30 {
        fixture.pair(
            &number.to_string(),
            "x".repeat(31 - number),
            if number == 1 { "x".repeat(30) } else { "y".into() },
        );
    }
    assert_screen!(fixture.screen(&["-d", ".", "-c", "cat"]));
}

#[cfg(unix)]
#[test]
fn broken_limits() {
    let fixture = Fixture::new();
    fixture.pair("1", "input\n", "ok\n");
    let runs = [
        ("burn 30", "-t", "0.1"),
        ("sleep 30", "-t", "0.1"),
        ("hold 100", "--memory-limit", "32"),
        ("flood 100", "--output-limit", "1"),
    ];
    assert_screen!(runs
        .map(|(behaviour, flag, limit)| fixture.screen(&[
            "-d",
            ".",
            "-c",
            &fault(behaviour),
            flag,
            limit
        ]))
        .join("\n\n"));
}

#[test]
fn runtime_error() {
    let fixture = Fixture::with_sum();
    fixture.file("crash.sh", "echo 3; echo 'index out of range' >&2; kill -SEGV $$");
    assert_screen!(
        fixture.screen(&["sum", "-s", "crash.sh", "--case", "1"]),
        for_this_system("runtime_error")
    );
}

#[test]
fn compile_error() {
    let fixture = Fixture::with_sum();
    fixture.file(
        "judge.toml",
        "[languages.toy]\nextensions = [\"toy\"]\nbuild = [\"sh\", \"compiler.sh\", \"{source}\"]",
    );
    fixture.file("compiler.sh", "echo \"$1:1: warning: unused\"; echo \"$1:2: error: first\"; echo '  detail'; echo \"$1:3: error: second\"; exit 1");
    fixture.file("mine.toy", "").trust();
    assert_screen!([
        fixture.screen(&["sum", "-s", "mine.toy"]),
        fixture.screen(&["sum", "-s", "mine.toy", "--format", "json"])
    ]
    .join("\n\n"));
}

#[test]
fn judge_error() {
    let fixture = Fixture::with_sum();
    fixture.file("testdata/sum/new.in", "20 22\n");
    assert_screen!(fixture.screen(&[]));
}

#[cfg(unix)]
#[test]
fn the_rerun_command_reruns_that_case_alone() {
    let fixture = Fixture::new();
    fixture.pair("my cases/it's $(x) [1]*", "a", "b").pair("my cases/other", "a", "a");
    let screen = fixture.screen(&["-d", "my cases", "-c", "sh -c 'cat -'", "-t", "1.5"]);
    let rerun = screen.lines().find_map(|line| line.strip_prefix("  rerun: ")).unwrap();
    let script = format!("judge() {{ {:?} \"$@\"; }}; {rerun}", env!("CARGO_BIN_EXE_judge"));
    assert_cmd::Command::new("sh")
        .args(["-c", &script])
        .current_dir(&fixture.root)
        .assert()
        .code(1)
        .stdout(contains("0 of 1 case passed").and(contains("of 1.5 s")));
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let fixture = Fixture::with_sum();
    let is_coloured = |variables: &[(&str, &str)]| {
        fixture
            .command(&[])
            .envs(variables.iter().copied())
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
