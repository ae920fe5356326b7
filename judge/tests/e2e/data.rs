//! `generate` and `audit`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{assert_says, Fixture, SUM};

fn kit() -> Fixture {
    let fixture = Fixture::with_sum();
    fixture.manifest("[generated]\nlarge = \"7 90\"");
    fixture
        .file("problems/sum/generate.sh", "echo $1 $2")
        .file("problems/sum/brute.sh", "read a b; expr $a + $b; true");
    fixture.file(
        "problems/sum/validate.sh",
        "grep -qxE '[0-9]{1,2} [0-9]{1,2}' || { echo 'two numbers below 100' >&2; exit 1; }",
    );
    fixture
}

#[test]
fn generate_writes_listed_cases_and_missing_outputs() {
    let fixture = kit();
    fixture.file("testdata/sum/windows.in", "\u{feff}4 5\r\n").file("testdata/sum/in/9.txt", "6 6");
    fixture.judge(&["generate"]).success().stdout(contains("3 cases written"));
    let written =
        ["generated/large.in", "generated/large.out", "windows.out", "out/9.txt", "windows.in"];
    assert_eq!(
        written.map(|name| fixture.read(&format!("testdata/sum/{name}"))),
        ["7 90\n", "97\n", "9\n", "12\n", "\u{feff}4 5\r\n"]
    );
    fixture.judge(&["generate"]).success().stdout(contains("0 cases written, 1 unchanged"));
}

#[test]
fn generate_leaves_a_persons_cases_alone() {
    let fixture = kit();
    fixture.pair("testdata/sum/large", "1 1", "wrong").pair(
        "testdata/sum/generated/mine",
        "2 2",
        "wrong",
    );
    fixture.pair("testdata/sum/generated/large", "old", "old");
    fixture
        .judge(&["generate"])
        .success()
        .stdout(contains("replaced testdata/sum/generated/large"));
    assert_eq!(
        ["large.out", "generated/mine.out", "generated/large.out"]
            .map(|name| fixture.read(&format!("testdata/sum/{name}"))),
        ["wrong", "wrong", "97\n"]
    );
}

#[test]
fn generate_writes_no_answer_that_is_invalid_disputed_or_unconfirmed() {
    let fixture = kit();
    fixture
        .file("testdata/sum/new.in", "100 1\n")
        .judge(&["generate"])
        .code(2)
        .stderr(contains("two numbers below 100"));
    fixture.file("testdata/sum/new.in", "5 1\n").file("problems/sum/brute.sh", "echo 97");
    fixture.judge(&["generate"]).code(2).stderr(contains("brute.sh disagrees"));
    fixture
        .file("problems/sum/brute.sh", SUM)
        .judge(&["generate"])
        .code(2)
        .stderr(contains("no second, independent solution"));
    assert!(!fixture.has("testdata/sum/new.out"));
}

#[test]
fn audit_names_the_catching_case_and_the_survivors() {
    let fixture = kit();
    fixture.judge(&["generate"]).success();
    let submit =
        |name: &str, text: &str| fixture.file(&format!("problems/sum/submissions/{name}.sh"), text);
    submit("accepted/plain", SUM);
    submit("wrong_answer/small", "read a b; echo $(((a + b) % 50))");
    submit("run_time_error/crash", "exit 1")
        .judge(&["audit"])
        .success()
        .stdout(contains("caught by generated/large").and(contains("2 of 2 wrong")));
    submit("wrong_answer/lucky", SUM).judge(&["audit"]).code(1).stdout(contains("survives"));
    submit("wrong_answer/lucky", "exit 1")
        .judge(&["audit"])
        .code(1)
        .stdout(contains("should get WA"));
    submit("wrong_answer/lucky", "echo");
    submit("accepted/plain", "echo 3")
        .judge(&["audit"])
        .code(1)
        .stdout(contains("should pass, but on"));
}

#[test]
fn audit_finds_drift_invalid_inputs_and_duplicates() {
    let fixture = kit();
    fixture.judge(&["audit"]).code(2).stderr(contains("large.in is missing"));
    fixture
        .pair("testdata/sum/generated/large", "7 91\n", "98")
        .pair("testdata/sum/huge", "100 1\n", "101")
        .pair("testdata/sum/again", "1 2", "3");
    let faults = contains("large.in differs from what its generator")
        .and(contains("huge.in is invalid: two numbers"))
        .and(contains("again.in is a duplicate of testdata/sum/1.in"));
    fixture.judge(&["audit"]).code(2).stderr(faults);
}

#[test]
fn a_failure_on_an_invalid_input_keeps_its_verdict_and_gets_a_note() {
    let fixture = kit();
    fixture.pair("testdata/sum/0", "100 1\n", "7").pair("testdata/sum/3", "1 1\n", "7");
    assert_says(&fixture.expect(&[], "WA AC AC WA"), "the validator rejects this input");
    assert_eq!(fixture.json(&[])["cases"][3]["message"], "line 1: expected \"7\", got \"2\"");
}
