//! Checkers that need no answer file, and the scores that they print.

use predicates::str::contains;

use crate::fixture::{assert_says, installed, Fixture};

const CHECK: [&str; 6] = ["-d", "t", "--checker", "check.sh", "-c", "cat"];

fn with_inputs(checker: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("t/1.in", "5\n").file("t/2.in", "70\n").file("check.sh", checker);
    fixture
}

#[test]
fn a_checker_that_ignores_the_answer_needs_none() {
    let fixture = with_inputs("[ $(cat $2) -lt 10 ]");
    fixture.expect(&CHECK, "AC WA");
    fixture.file("gen.sh", "echo 70").file("a.sh", "cat");
    let stress = ["stress", "a.sh", "--generator", "gen.sh", "--checker", "check.sh"];
    assert_eq!(fixture.json(&stress)["counterexample"]["verdict"], "WA");
}

#[test]
fn a_checker_that_reads_the_answer_gives_no_verdict_without_one() {
    // One rejects an empty answer, one fails on it, and one accepts everything with it.
    for checker in ["cmp -s $2 $3", "[ -s $3 ] || exit 3", "[ ! -s $3 ] || cmp -s $2 $3"] {
        assert_says(&with_inputs(checker).expect(&CHECK, "JE JE"), "no expected output");
    }
}

#[test]
fn a_printed_score_is_the_cases_score_and_adds_to_the_total() {
    let two_arguments = "[ $# = 2 ] || { echo 'Usage: vis IN OUT' >&2; exit; }; ";
    for start in ["", two_arguments] {
        let fixture = with_inputs(&format!("{start}echo \"Score = $(cat $2)\""));
        let document = fixture.json(&CHECK);
        assert_eq!(document["cases"][1]["score"], 70, "{document:#}");
        assert_eq!((&document["scores"][0]["score"], &document["status"]), (&75.into(), &0.into()));
        fixture.judge(&CHECK).stdout(contains("total  75"));
    }
    let invalid = with_inputs("echo 'Out of range'; echo 'Score = 0'");
    assert_says(&invalid.expect(&CHECK, "WA WA"), "Out of range");
    with_inputs("echo 'Usage: vis' >&2").expect(&CHECK, "JE JE");
    assert!(with_inputs("").expect(&CHECK, "AC AC")["score"].is_null());
}

#[test]
fn an_interactor_that_crashes_by_itself_blames_no_solution() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    let talk = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nassert int(input()) == n";
    fixture.file("talk.py", talk).file("t/1.in", "1 2 3").file("t/2.in", "1");
    for (command, verdicts) in [("head -n 1", "JE AC"), ("echo x", "JE WA"), ("true", "JE WA")] {
        fixture.expect(&["-d", "t", "--interactor", "talk.py", "-c", command], verdicts);
    }
}
