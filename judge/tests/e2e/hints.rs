//! What a report says about a wrong answer or a mistyped command is true, and helps.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{assert_says, installed, Fixture};

/// The report on a program that prints `actual`.
fn report(expected: &str, actual: &str, options: &[&str]) -> String {
    let fixture = Fixture::new();
    fixture.pair("1", actual, expected).screen(&[&["-d", ".", "-c", "cat"], options].concat())
}

#[test]
fn a_missing_or_extra_line_is_named_also_without_a_final_line_end() {
    let missing = report("-1\n-1\n", "-1", &[]);
    assert!(missing.contains("line 2: expected \"-1\", got the end of the output"), "{missing}");
    let extra = report("-1", "-1\n-1\n", &[]);
    assert!(extra.contains("line 2: expected the end of the output, got \"-1\""), "{extra}");
    assert!(report("-1 5\n", "-1", &[]).contains("line 1: expected \"-1 5\", got \"-1\""));
}

#[test]
fn outputs_with_as_many_lines_are_compared_line_by_line() {
    for end in ["", "\n", "\n\n"] {
        let shown = report("YES\nYES\nNO\nYES\n", &format!("YES\nNO\nNO\nYES{end}"), &[]);
        assert!(shown.contains("2 - YES\n    2 + NO\n    3   NO\n    4   YES\n"), "{shown}");
    }
}

#[test]
fn an_option_is_suggested_only_if_it_would_accept_the_output() {
    assert!(report("1\n2\n", "2\n1\n", &[]).contains("--compare unordered)"));
    for options in [&[][..], &["--compare", "unordered"]] {
        let shown = report("2\n5000 9\n", "2\n9 5000\n", options);
        assert!(shown.contains("use a checker)") && !shown.contains("use --compare"), "{shown}");
    }
    assert!(!report("Yes 1.0\n", "YES 1.01\n", &["-e", "0.1"]).contains("--compare caseless"));
}

#[test]
fn unordered_numbers_may_be_within_a_tolerance() {
    let options = ["--compare", "unordered", "-e", "0.01"];
    assert!(
        report("10 a\n9.999 b\n2\n", "2.001\n9.9991 b\n10.0 a\n", &options).ends_with("[exit 0]")
    );
    assert!(report("10 a\n9 b\n", "10 b\n9 a\n", &options).ends_with("[exit 1]"));
}

#[test]
fn a_wrong_answer_that_may_be_valid_mentions_a_checker() {
    assert!(report("1 2 4\n", "1 3 9\n", &[]).contains("--checker FILE"));
    for (expected, actual) in [("YES\n", "NO\n"), ("1 2\n", "")] {
        assert!(!report(expected, actual, &[]).contains("checker"));
    }
}

#[test]
fn failures_in_one_subfolder_only_are_pointed_out() {
    let fixture = Fixture::new();
    fixture.pair("cases/1", "1", "1").pair("cases/old/1", "1", "2");
    let run = || fixture.judge(&["-d", "cases", "-c", "cat"]).code(1);
    run().stderr(contains("only cases in the subfolder cases/old fail"));
    fixture.pair("cases/2", "1", "2");
    run().stderr(contains("subfolder").not());
}

#[test]
fn names_are_shown_as_they_are_and_aligned_by_their_width() {
    let fixture = Fixture::new();
    fixture.pair("예제", "1", "1").pair("abcd", "1", "1").pair("a\u{2005}bc", "1", "2");
    let shown = fixture.screen(&["-d", ".", "-c", "cat", "-v"]);
    assert!(shown.contains("--case 'a\u{2005}bc'") && !shown.contains("\\u{"), "{shown}");
    let padding = |name: &str| {
        let row = shown.lines().find_map(|line| line.strip_prefix(&format!("AC   {name}")));
        row.unwrap().find(" CPU").unwrap()
    };
    assert_eq!(padding("예제"), padding("abcd"));
}

#[test]
fn a_mistyped_command_is_suggested_unless_it_names_a_problem() {
    let fixture = Fixture::new();
    fixture.file("a.sh", "cat");
    for arguments in [&["stres", "a.sh"][..], &["stres", "a.sh", "--reference", "a.sh"]] {
        fixture.judge(arguments).code(2).stderr(contains("did you mean `judge stress`?"));
    }
    fixture.pair("testdata/stres/1", "1", "1").judge(&["stres", "a.sh"]).success();
}

#[test]
fn forced_colour_does_not_reach_a_program() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "plain").file("a.sh", "echo plain$FORCE_COLOR");
    assert!(fixture
        .command(&["-d", ".", "a.sh"])
        .env("FORCE_COLOR", "1")
        .output()
        .unwrap()
        .status
        .success());
}

#[test]
fn a_string_answer_is_shown_with_the_usual_escapes() {
    if !installed(&["g++"]) {
        return;
    }
    let fixture = Fixture::new();
    let code = "class Solution { public: string f(int n) { return \"a\\n\\\"\"; } };";
    fixture.file("a.cpp", code).file("a.txt", "Example 1:\nInput: n = 1\nOutput: \"b\"\n");
    assert_says(&fixture.expect(&["a.cpp"], "WA"), r#"got "a\n\"""#);
    fixture.file("input", "1\n").judge(&["a.cpp", "--input", "input"]).stdout("\"a\\n\\\"\"\n");
}

#[test]
fn a_letter_of_an_earlier_contest_is_named() {
    let fixture = Fixture::new();
    for address in ["1/problem/A", "2/problem/F"] {
        fixture.judge(&["new", &format!("https://codeforces.com/contest/{address}")]).success();
    }
    fixture.pair("testdata/cf-1a/1", "1", "1").file("a.sh", "cat").file("b.sh", "cat");
    fixture.judge(&["a.sh"]).code(2).stderr(contains("run `judge cf-1a a.sh`"));
    fixture.judge(&["cf-1a", "a.sh"]).success();
    fixture.judge(&["b.sh"]).code(2).stderr(contains("earlier contest").not());
}

#[test]
fn an_order_in_doubt_suggests_unordered_only_if_that_would_pass() {
    let fixture = Fixture::with_sum();
    fixture.manifest("[check]\ndoubt = \"order\"").pair("testdata/sum/1", "1\n3 2\n", "1\n2 3\n");
    let shown = fixture.screen(&["sum", "-c", "cat", "--case", "1"]);
    assert!(shown.contains("JE") && !shown.contains("--compare unordered"), "{shown}");
}
