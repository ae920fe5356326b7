//! What the first release promised: its stored files open, and its command line and JSON work.
//! These tests only ever grow.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use predicates::str::contains;
use serde_json::{json, Value};
use walkdir::WalkDir;

use crate::fixture::{column, Fixture, SUM};

const WRONG: &str = "problems/halve/submissions/wrong_answer/rounds.sh";

/// A copy of the format 1 workspace, and each of its files with its text.
fn format_1() -> (Fixture, Vec<(String, String)>) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1");
    let (fixture, mut files) = (Fixture::new(), Vec::new());
    for entry in WalkDir::new(&stored).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&stored).unwrap().to_str().unwrap().to_owned();
            let text = std::fs::read_to_string(entry.path()).unwrap();
            // On Windows, the name of `{binary}` ends in `.exe`.
            let text = text.replace("{dir}/program", &format!("{{dir}}/program{EXE_SUFFIX}"));
            fixture.file(&name, &text);
            files.push((name, text));
        }
    }
    (fixture, files)
}

#[test]
fn a_format_1_workspace_with_every_key_works_and_is_left_as_it_is() {
    let (fixture, files) = format_1();
    let document = fixture.json(&["run"]);
    assert_eq!(column(&document, "problem"), "bare guess halve halve kinds");
    assert_eq!(column(&document, "case"), "1 1 generated/eight odd input1");
    assert_eq!(
        (column(&document, "verdict").as_str(), &document["status"]),
        ("AC AC AC AC AC", &json!(0))
    );

    fixture.judge(&["list", "halve"]).stdout(contains("1.5 s  2000 MiB  Half of a number"));
    fixture.judge(&["halve"]).stdout(contains("of 3 s"));
    fixture.expect(&["halve", "--case", "odd", "-c", "head -c 1100000 /dev/zero"], "OLE");
    fixture.judge(&["audit", "halve"]).success().stdout(contains("1 of 1 wrong submission caught"));
    fixture
        .judge(&["generate", "halve"])
        .success()
        .stdout(contains("0 cases written, 1 unchanged"));
    fixture.judge(&["stress", "halve", "-s", WRONG]).code(1).stdout(contains("half of 1"));
    fixture.judge(&["bundle", "halve"]).success().stdout(contains("read -r number"));
    for (name, text) in files {
        assert_eq!(fixture.read(&name), text, "{name}");
    }
}

#[test]
fn every_released_flag_is_still_there() {
    let fixture = Fixture::new();
    for line in include_str!("../stored/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = fixture.screen(&[command, "--help"]);
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "judge {command} has lost {flag}");
        }
    }
}

#[test]
fn released_calls_keep_their_exit_statuses() {
    let fixture = Fixture::with_sum();
    fixture.file("right.sh", SUM).file("wrong.sh", "echo 0").file("gen.sh", "echo 1 $2");
    fixture.file("yes.sh", "true").file("kattis.sh", "exit 42");
    for (status, call) in [
        (0, ""),
        (0, "run su -j 1 -v --fail-fast --case 1 --format human"),
        (0, "-C . list -v sum"),
        (0, "-s right.sh"),
        (0, "sum -s right.sh -t 5 --memory-limit 100 --output-limit 1 --compare exact"),
        (0, "-d testdata/sum -s right.sh --compare lines"),
        (0, "--directory testdata/sum --solution right.sh --compare tokens --sanitize"),
        (0, "sum -s wrong.sh -e 1"),
        (0, "sum -s wrong.sh --checker yes.sh --protocol testlib"),
        (0, "sum -s wrong.sh --checker kattis.sh --protocol kattis"),
        (0, "sum -s wrong.sh --interactor yes.sh"),
        (0, "stress -s right.sh --generator gen.sh --reference problems/sum/main.sh --seconds 0.1"),
        (0, "completions bash"),
        (0, "--version"),
        (1, "sum -s wrong.sh"),
        (1, "sum --command false"),
        (1, "bench sum wrong.sh yes.sh"),
        (1, "stress sum -s wrong.sh --generator gen.sh --validator yes.sh --seed 2 --save found"),
        (2, "nothing"),
        (2, "sum -s missing.sh"),
        (2, "sum --case nothing"),
        (2, "--no-such-flag"),
        (2, "new sum"),
        (0, "new fresh"),
        (2, "fresh"),
    ] {
        let words: Vec<&str> = call.split_whitespace().collect();
        let screen = fixture.screen(&words);
        assert!(screen.ends_with(&format!("[exit {status}]")), "{screen}");
    }
}

/// Every key of `released` is in `actual`, with a value of the same kind.
#[track_caller]
fn assert_keeps(actual: &Value, released: &Value) {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => {
            for (key, value) in released {
                assert_keeps(
                    actual.get(key).unwrap_or_else(|| panic!("no {key} in {actual:?}")),
                    value,
                );
            }
        }
        (Value::Array(actual), Value::Array(released)) => {
            assert_eq!(actual.len(), released.len(), "{actual:?}");
            actual.iter().zip(released).for_each(|(one, other)| assert_keeps(one, other));
        }
        (_, Value::String(kind)) if kind == "NUMBER" => assert!(actual.is_number(), "{actual}"),
        (_, Value::String(kind)) if kind == "TEXT" => assert!(actual.is_string(), "{actual}"),
        _ => assert_eq!(actual, released),
    }
}

#[test]
fn the_json_of_run_keeps_its_keys() {
    let fixture = Fixture::with_sum();
    fixture.file("a.sh", "echo 3").file("testdata/sum/7.out", "");
    let case = |name, verdict, message: Value| {
        json!({"problem": "sum", "case": name, "verdict": verdict, "cpu_ms": "NUMBER",
            "wall_ms": "NUMBER", "memory_kib": "NUMBER", "message": message, "ran_as": "stdin"})
    };
    let released = json!({"version": 1, "complete": true, "status": 2,
        "cases": [case("1", "AC", Value::Null), case("2", "WA", "TEXT".into())],
        "errors": [{"problem": "sum", "path": "testdata/sum/7.out", "message": "TEXT"}]});
    assert_keeps(&fixture.json(&["run", "sum", "-s", "a.sh"]), &released);
    let loose =
        json!({"complete": false, "status": 1, "cases": [{"problem": null, "verdict": "RE"}]});
    assert_keeps(&fixture.json(&["-d", "testdata/sum", "-c", "false", "--fail-fast"]), &loose);
}

#[test]
fn the_json_of_stress_keeps_its_keys() {
    let (fixture, _) = format_1();
    let released = json!({"version": 1, "runs": "NUMBER", "compile_error": null, "errors": [], "status": 1,
        "counterexample": {"input": "1\n", "expected": "0.5\n", "actual": "0\n", "verdict": "WA"}});
    assert_keeps(&fixture.json(&["stress", "halve", "-s", WRONG]), &released);
}
