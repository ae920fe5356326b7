//! A statement relaxes the comparison only for what it speaks of, and loses no example in silence.
//! Every statement here is invented.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{installed, Fixture};

/// A stdin problem, and a solution that prints `printed`.
fn program(output_section: &str, sample: &str, printed: &str) -> Fixture {
    let fixture = Fixture::new();
    let page = format!("Output\n{output_section}\nSample Input 1\n1\nSample Output 1\n{sample}\n");
    fixture.file("a.txt", page).file("a.sh", format!("printf '{printed}\\n'"));
    fixture
}

/// A function problem, and a solution that returns `returned`.
fn function(legend: &str, answer: &str, returned: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("a.txt", format!("{legend}\nExample 1:\nInput: n = 1\nOutput: {answer}\n"));
    fixture
        .file("a.py", format!("class Solution:\n    def f(self, n):\n        return {returned}\n"));
    fixture
}

#[test]
fn a_stated_tolerance_covers_real_numbers_only_also_in_a_kept_problem() {
    let legend = "An absolute or relative error of 10^-6 is accepted.";
    program(legend, "1000000007\n2\n0.5", "1000000007\n2.0000001\n0.5000001")
        .expect(&["a.sh"], "AC");
    let fixture = program(legend, "1000000007\n0.5", "1000000008\n0.5");
    fixture.expect(&["a.sh"], "WA");
    fixture.judge(&["new", "kept", "--statement", "a.txt"]).code(0);
    fixture.file("b.sh", fixture.read("a.sh")).expect(&["kept", "b.sh"], "WA");
    fixture.expect(&["a.sh", "-e", "1e-6"], "AC");
}

#[test]
fn spacing_does_not_count_on_codeforces_also_in_a_kept_problem() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    let page = "A. Table\ntime limit per test2 seconds\nExamples\nInput\n1\nOutput\n1  2\n";
    fixture.file("a.txt", page).file("a.py", "print(1, 2)").expect(&["a.py"], "AC");
    fixture.judge(&["new", "kept", "--statement", "a.txt"]).code(0);
    fixture.file("b.py", "print(1, 2)").expect(&["kept", "b.py"], "AC");
    fixture.file("b.py", "print(12)").expect(&["kept", "b.py"], "WA");
}

#[test]
fn a_rounded_answer_is_exact() {
    if !installed(&["python3"]) {
        return;
    }
    let legend = "Return the mean rounded to 2 decimal places.";
    function(legend, "100000.67", "100000.0").expect(&["a.py"], "WA");
    function(legend, "100000.67", "100000.67").expect(&["a.py"], "AC");
}

#[test]
fn where_only_ties_may_move_another_order_is_not_accepted() {
    if !installed(&["python3"]) {
        return;
    }
    let legend = "Return the values sorted by size. Equal sizes may be returned in any order.";
    function(legend, "[1,-1,2]", "[2,1,-1]").expect(&["a.py"], "JE");
    function(legend, "[1,-1,2]", "[1,1,2]").expect(&["a.py"], "WA");
}

#[test]
fn a_mismatch_at_the_unclear_end_of_a_sample_suggests_the_html() {
    program("Print it.", "1\nGo left", "1")
        .judge(&["a.sh"])
        .stdout(contains("JE").and(contains("HTML")));
    program("Print it.", "1\nGo left", "2").expect(&["a.sh"], "WA");
    let explained = "1\nThe way is to the left.";
    program("Print it.", explained, "1\n2").expect(&["a.sh"], "WA");
}

#[test]
fn a_line_that_is_left_out_of_a_sample_is_named_and_may_be_printed() {
    for (sample, line) in
        [("1\nThe way is 4 steps long.", "The way is 4 steps long."), ("1\nHint\nb", "Hint")]
    {
        let named = contains(format!("left the line \"{line}\" out"));
        program("Print it.", sample, "1").judge(&["a.sh"]).code(0).stderr(named);
        program("Print it.", &format!("{sample}\nSource\nA cup"), sample).expect(&["a.sh"], "AC");
    }
    let two = "1\nThe way is long.\n\nSo is the day.";
    program("Print it.", two, "1\nThe way is long.").expect(&["a.sh"], "JE");
    program("Print it.", "1\nThe way is 4 steps long.", "1\nThe way is 5 steps long.")
        .judge(&["a.sh"])
        .code(1)
        .stdout(contains("expected \"The way is 4 steps long.\""));
}

#[test]
fn a_kept_problem_remembers_that_the_end_of_a_sample_is_unclear() {
    let explained = "1\nThe way is \"4\" steps long.";
    for (sample, printed, verdict) in [
        (explained, "1", "AC"),
        (explained, explained, "JE"),
        (explained, "1\n2", "WA"),
        ("1\nHint\nb\nSource\nA cup", "1\nHint\nb", "JE"),
        ("1\nGo left", "1", "JE"),
    ] {
        let fixture = program("Print it.", sample, printed);
        fixture.judge(&["new", "kept", "--statement", "a.txt"]).code(0);
        fixture.file("b.sh", fixture.read("a.sh")).expect(&["kept", "b.sh"], verdict);
    }
    let clear = program("Print it.", "1\n\nNote\nThe way is long.", "1");
    clear.judge(&["new", "kept", "--statement", "a.txt"]).code(0);
    assert!(!clear.read("problems/kept/problem.toml").contains("unclear_lines"));
}

#[test]
fn only_yes_and_no_may_be_in_any_case_where_the_statement_names_them() {
    let legend = "Print YES and the code, or NO. You may print YES and NO in any case.";
    let fixture = program(legend, "YES\nQRS", "yes\nQRS");
    fixture.expect(&["a.sh"], "AC");
    fixture.expect(&["a.sh", "--compare", "lines"], "WA");
    program(legend, "YES\nQRS", "yes\nqrs").expect(&["a.sh"], "JE");
    program(legend, "YES\nQRS", "yes\nQRT").expect(&["a.sh"], "WA");
}

#[test]
fn a_pasted_test_that_the_site_cut_short_gets_a_warning() {
    let sample = "2\n\nTest: #2\nInput\n5 6...\nOutput\n1\nAnswer\n3\nChecker Log\nwrong answer";
    program("Print it.", sample, "2").judge(&["a.sh"]).code(0).stderr(contains("left out a test"));
}

#[test]
fn another_construction_needs_a_checker_and_verbose_names_the_phrase() {
    let fixture = program("Print two integers such that their sum is 5.", "1 4", "2 3");
    fixture.expect(&["a.sh"], "JE");
    fixture
        .judge(&["a.sh", "-v"])
        .stdout(contains("instead of WA, because the statement says: Print two integers"));
    let unsaid = program("Print the two parts.", "1 4", "2 3");
    unsaid.judge(&["a.sh"]).code(1).stdout(contains("give a checker with --checker"));
}

#[test]
fn an_example_that_is_not_read_gets_a_warning() {
    let fixture = function("Return 1.", "1\nExample 2:\nInput: n = 2\nOuput: 2", "1");
    fixture.judge(&["a.py"]).stderr(contains("has 2 examples, but only 1 was read"));
}

#[test]
fn a_statement_beside_the_file_that_is_too_large_names_the_limit() {
    let fixture = program(&"a".repeat(5 << 20), "1", "1");
    fixture.judge(&["a.sh"]).code(2).stderr(contains("a.txt is larger than 2 MiB"));
}
