//! Rules of the ICPC format's specification, version 2025-09.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use super::{icpc, scores, SMALL_SUM};
use crate::fixture::{assert_says, column, installed, Fixture, SUM};

fn current(settings: &str) -> Fixture {
    icpc(&format!("problem_format_version: 2025-09\n{settings}"))
}

#[test]
fn files_that_the_format_ignores_are_named_and_not_judged() {
    let fixture = current("");
    for name in ["secret/-old", "secret/1 (copy)", "extra/1", "secret/invalid_moves/1"] {
        fixture.pair(&format!("p/data/{name}"), "1 1", "9");
    }
    let cases = "sample/1 secret/a/1 secret/b/1 secret/invalid_moves/1";
    assert_eq!(column(&fixture.json(&["-d", "p", "sum.sh"]), "case"), cases);
    fixture.judge(&["-d", "p", "sum.sh"]).code(1).stderr(
        contains("and 1 more are not judged").and(contains("p/data/extra/1.in is not judged")),
    );
    fixture.file("p/output_validator/v.sh", "exit 42").file("p/output_validator/-a.sh", "exit 43");
    fixture.expect(&["-d", "p", "sum.sh"], "AC AC AC AC");
}

#[test]
fn a_score_that_the_format_forbids_is_an_error_of_the_package() {
    let fixture = current("type: scoring");
    let write = |text: &str, name: &str| format!("echo {text} > \"$3/{name}.txt\"; ");
    let (score, share) = (|text| write(text, "score"), |text| write(text, "score_multiplier"));
    for (group, validator, words) in [
        ("", score("51") + "exit 42", "worth at most 50"),
        ("", score("-5") + "exit 42", "cannot be negative"),
        ("", score("5") + "exit 43", "that it rejected"),
        ("score_aggregation: pass-fail", share("1") + "exit 42", "pass-fail"),
        ("max_score: unbounded", "exit 42".into(), "no score.txt"),
        ("max_score: unbounded", share("1") + "exit 42", "no score.txt"),
    ] {
        fixture.file("p/data/secret/test_group.yaml", group);
        fixture.file("p/output_validator/v.sh", validator);
        assert_says(&fixture.expect(&["-d", "p/data/secret", "sum.sh"], "JE JE"), words);
    }
    fixture.file("p/output_validator/v.sh", score("70") + "exit 42");
    assert_eq!(scores(&fixture.json(&["-d", "p", "sum.sh"])), "total 140/null");
    fixture.file("p/data/secret/test_group.yaml", "");
    for name in ["a", "b"] {
        let settings = "max_score: 70\nscore_aggregation: min";
        fixture.file(&format!("p/data/secret/{name}/test_group.yaml"), settings);
    }
    fixture.judge(&["-d", "p", "sum.sh"]).code(2).stderr(contains("is 140, but the package"));
}

#[test]
fn each_program_finds_the_files_of_its_working_folder() {
    let fixture = current("constants: {ten: 1_0}\nlicense: cc0\nlicense: cc0");
    fixture.file("p/input_validators/v/bound", "20").file("p/data/secret/b/1.files/n", "21");
    fixture.file("p/input_validators/v/v.sh", "[ $(cat n || echo 0) -le $(cat bound) ] && exit 42");
    fixture.file(
        "p/output_validator/v.sh",
        "[ -f sum.sh ] && [ $(cat) = $(cat $2) ] && exit 42; exit 43",
    );
    fixture.file("p/submissions/accepted/sum.sh", "read a b; echo $((a + b + {{ten}} - 10))");
    fixture.expect(&["p/submissions/accepted/sum.sh"], "AC AC AC");
    let screen = fixture.screen(&["audit", "-d", "p"]);
    assert!(screen.contains("1 of 1 submission as expected"), "{screen}");
    assert_eq!(screen.matches("is invalid").count(), 1, "{screen}");
    assert!(screen.contains("secret/b/1.in is invalid"), "{screen}");
}

#[test]
fn an_input_validator_sees_the_bytes_of_the_file_and_must_exit_with_42() {
    let fixture = current("");
    fixture.file("p/data/sample/1.in", "1 1\r\n");
    fixture.file("p/input_validators/v.sh", "grep -q '[0-9]$' && exit 42; exit 43");
    fixture.judge(&["audit", "-d", "p"]).code(2).stderr(contains("sample/1.in is invalid"));
    fixture.file("p/input_validators/v.sh", "exit 0");
    fixture.judge(&["audit", "-d", "p"]).code(2).stderr(contains("only 42 means valid"));
}

#[test]
fn submissions_yaml_gives_a_language_and_a_message_anywhere_in_the_feedback() {
    let fixture = current("");
    let validator = "printf 'x%2000s needle' x > $3/judgemessage.txt; [ $(cat) = $(cat $2) ] && exit 42; exit 43";
    fixture.file("p/output_validator/v.sh", validator);
    fixture.file("p/submissions/accepted/sum.script", SUM);
    fixture.file("p/submissions/wrong_answer/small.sh", SMALL_SUM);
    let rules = "accepted/*: {language: bash}\n'*/*': {message: needle}";
    fixture.file("p/submissions/submissions.yaml", rules);
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("2 of 2 submissions"));
    fixture.file("p/submissions/submissions.yaml", rules.replace("needle", "thread"));
    fixture.judge(&["audit", "-d", "p"]).code(1).stdout(contains("0 of 2 submissions"));
}

#[test]
fn an_entry_point_may_be_a_java_class() {
    if !installed(&["javac"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("p/problem.yaml", "limits: {time_limit: 20}").pair("p/data/secret/1", "", "B");
    for name in ["A", "B"] {
        let main =
            format!("public static void main(String[] a) {{ System.out.println(\"{name}\"); }}");
        let path = format!("p/submissions/accepted/j/{name}.java");
        fixture.file(&path, format!("public class {name} {{ {main} }}"));
    }
    fixture.file("p/submissions/submissions.yaml", "accepted/j: {entrypoint: B}");
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("1 of 1 submission"));
}

#[test]
fn a_wrong_answer_submission_may_not_crash_and_bounds_the_time_limit() {
    let fixture = current("");
    fixture.file("p/submissions/wrong_answer/small.sh", SMALL_SUM);
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("by the package's rule"));
    fixture.file("p/submissions/submissions.yaml", "wrong_answer: {use_for_time_limit: false}");
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("by the package's rule").not());
    fixture.file("p/submissions/wrong_answer/small.sh", "read a b; echo 0; [ $a = 1 ]");
    fixture.judge(&["audit", "-d", "p"]).code(1).stdout(contains("should get only AC or WA"));
}

#[test]
fn included_files_are_found_by_any_code_of_the_language() {
    let fixture = current("");
    fixture.file("p/include/bash/main.sh", SUM).file("empty.sh", "");
    fixture.expect(&["-d", "p", "empty.sh"], "AC AC AC");
}

#[test]
fn the_default_validator_reads_only_decimal_numbers() {
    let fixture = current("");
    fixture.file("p/data/sample/test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]");
    fixture.file("p/data/sample/1.ans", "Infinity");
    for (command, verdict) in [("echo inf", "WA"), ("echo infinity", "AC")] {
        fixture.expect(&["-d", "p/data/sample", "-c", command], verdict);
    }
}

#[test]
fn a_score_in_submissions_yaml_holds_for_each_group_that_its_pattern_matches() {
    let fixture = current("type: scoring");
    for name in ["a", "b"] {
        fixture.file(&format!("p/data/secret/{name}/test_group.yaml"), "max_score: 50");
    }
    fixture.file("p/submissions/submissions.yaml", "mixed: {'secret/{a,b}': {score: 50}}");
    fixture.file("p/submissions/mixed/a.sh", SUM).judge(&["audit", "-d", "p"]).success();
    fixture.file("p/submissions/mixed/a.sh", SMALL_SUM);
    fixture.judge(&["audit", "-d", "p"]).code(1).stdout(contains("should score 50 in secret/b"));
}
