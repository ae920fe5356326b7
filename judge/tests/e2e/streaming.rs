//! Results are shown as they come, and problems are judged side by side.

use predicates::str::contains;

use crate::fixture::{column, eventually, Fixture, SUM};

fn with_second_problem(solution: &str) -> Fixture {
    let fixture = Fixture::with_sum();
    fixture.file("problems/two/problem.toml", "").file("problems/two/main.sh", solution);
    fixture.pair("testdata/two/1", "1 1\n", "2\n");
    fixture
}

#[cfg(unix)]
#[test]
fn a_problems_failure_is_shown_while_a_later_problem_still_runs() {
    let fixture = with_second_problem("sleep 40");
    fixture.file("problems/sum/main.sh", "echo 3");
    let mut judge = fixture.start(&["-t", "30"]);
    eventually("the failure is shown", || fixture.read("../stdout").contains("rerun:"));
    judge.signal("INT");
    assert_eq!(judge.status(), Some(130));
    assert!(fixture.read("../stdout").contains("1 of 2 cases passed, 1 WA, 1 not run"));
}

#[test]
fn problems_run_side_by_side_and_are_reported_in_order() {
    if std::thread::available_parallelism().unwrap().get() == 1 {
        return eprintln!("skipping: two programs never run at once on one core");
    }
    let fixture = with_second_problem("");
    let mark = fixture.root.join("second ran").display().to_string();
    std::fs::remove_file(fixture.root.join("testdata/sum/2.in")).unwrap();
    std::fs::remove_file(fixture.root.join("testdata/sum/2.out")).unwrap();
    fixture.file("problems/two/main.sh", format!("touch '{mark}'; {SUM}"));
    fixture
        .file("problems/sum/main.sh", format!("until [ -e '{mark}' ]; do sleep 0.02; done; {SUM}"));
    let document = fixture.json(&["-t", "10"]);
    assert_eq!([column(&document, "problem"), column(&document, "verdict")], ["sum two", "AC AC"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_audit_shows_the_finished_rows() {
    let fixture = Fixture::with_sum();
    let mark = fixture.root.join("started").display().to_string();
    fixture.file("problems/sum/submissions/wrong_answer/zero.sh", "echo 0");
    fixture.file(
        "problems/sum/submissions/time_limit_exceeded/slow.sh",
        format!("touch '{mark}'; sleep 40"),
    );
    let mut judge = fixture.start(&["audit", "-t", "30", "-j", "1"]);
    eventually("the slow submission starts", || fixture.has("started"));
    judge.signal("INT");
    assert_eq!(judge.status(), Some(130));
    let shown = fixture.read("../stdout");
    let expected = ["reference", "wrong_answer/zero.sh", "1 not run (interrupted)"];
    assert!(
        expected.iter().all(|words| shown.contains(words)) && !shown.contains("slow.sh"),
        "{shown}"
    );
}

#[test]
fn a_comparison_for_an_interactive_problem_is_a_warning_and_keeps_its_checker() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/sum/interact.sh", "cat $1; read answer; echo $answer > $2");
    for option in [["--compare", "tokens"], ["--tolerance", "0.1"]] {
        fixture.judge(&option).success().stderr(contains(format!("{} has no effect", option[0])));
    }
    fixture.file("problems/sum/check.sh", "exit 1");
    fixture.expect(&["--compare", "tokens"], "WA WA");
}
