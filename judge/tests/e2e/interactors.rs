//! Interactive problems: the side that fails first decides.

use serde_json::Value;

use crate::fixture::{assert_says, counts_cpu_time, fault, installed, Fixture};

/// Asks for the double of the input. Its rejection reaches the solution before it exits.
const DOUBLE: &str = "read n < \"$1\"; echo $n; read reply
    [ \"$reply\" = $((2 * n)) ] || { echo -1; echo \"got $reply\" >&2; exit 1; }
    echo done; echo $reply > \"$2\"";
const RIGHT: &str = "read n; echo $((2 * n)); read done";

#[track_caller]
fn interact(interactor: &str, solution: &str, options: &[&str], verdict: &str) -> Value {
    let fixture = Fixture::new();
    fixture.file("1.in", "21\n").file("interact.sh", interactor).file("a.sh", solution);
    fixture.file("check.sh", "[ $(cat \"$2\") = 42 ] && exit 1");
    let limit: &[&str] = if options.contains(&"-t") { &[] } else { &["-t", "0.5"] };
    let arguments = ["-d", ".", "-s", "a.sh", "--interactor", "interact.sh"];
    fixture.expect(&[&arguments, limit, options].concat(), verdict)
}

#[test]
fn a_right_dialogue_needs_no_expected_file() {
    interact(DOUBLE, RIGHT, &[], "AC");
}

#[test]
fn what_a_testlib_interactor_writes_goes_to_the_checker() {
    interact(DOUBLE, RIGHT, &["--checker", "check.sh"], "WA");
}

#[test]
fn a_kattis_interactor_has_its_own_statuses() {
    let interactor = "read reply; echo \"saw $reply\" > \"$3/judgemessage.txt\"; exit $reply";
    interact(interactor, "echo 42", &["--protocol", "kattis"], "AC");
    assert_says(&interact(interactor, "echo 43", &["--protocol", "kattis"], "WA"), "saw 43");
    interact(interactor, "echo 0", &["--protocol", "kattis"], "JE");
}

#[cfg(unix)]
#[test]
fn a_rejection_wins_over_the_crash_or_hang_that_follows_it() {
    for afterwards in ["kill -SEGV $$", "sleep 30", "exit 3"] {
        assert_says(
            &interact(DOUBLE, &format!("read n; echo 5; read verdict; {afterwards}"), &[], "WA"),
            "got 5",
        );
    }
    // The solution is dead long before this one exits.
    let slow_exit = format!("read reply; echo -1; {} >&2; exit 1", fault("burn 0.5"));
    interact(&slow_exit, "echo 5; read verdict; exit 3", &[], "WA");
}

#[cfg(unix)]
#[test]
fn a_crash_wins_over_the_rejection_that_it_causes() {
    interact(DOUBLE, "read n; kill -SEGV $$", &[], "RE");
    interact(DOUBLE, &format!("{RIGHT}; exit 3"), &[], "RE");
    interact(DOUBLE, &fault("burn 30"), &[], "TLE");
}

#[test]
fn an_early_exit_does_not_kill_the_interactor() {
    let talkative = "sleep 0.2; head -c 5000000 /dev/zero || exit 3; echo more; read reply || { echo ended >&2; exit 1; }";
    assert_says(&interact(talkative, "true", &[], "WA"), "ended");
}

#[test]
fn a_closed_stdout_reaches_the_other_side() {
    interact("echo 1; exec >&-; [ \"$(cat)\" = 1 ]", "cat", &[], "AC");
}

#[cfg(unix)]
#[test]
fn a_deadlock_or_a_flood_ends() {
    assert_says(&interact("read reply", "read prompt", &["-t", "0.1"], "TLE"), "blocked");
    interact("cat > /dev/null", &fault("flood 100"), &["--output-limit", "1"], "OLE");
    assert_says(&interact("kill -ABRT $$", "read prompt", &[], "JE"), "SIGABRT");
}

#[cfg(unix)]
#[test]
fn the_interactors_work_is_not_charged_to_the_solution() {
    let case =
        interact(&format!("{} >&2; {DOUBLE}", fault("burn 1.3")), RIGHT, &["-t", "0.1"], "AC");
    assert!(case["cpu_ms"].as_f64().unwrap() < 80.0, "{case}");
}

#[test]
fn a_missing_flush_is_not_hidden_by_the_environment() {
    if !installed(&["python3"]) || !counts_cpu_time() {
        return;
    }
    let fixture = Fixture::new();
    fixture
        .file("1.in", "21\n")
        .file("interact.sh", DOUBLE)
        .file("a.py", "import os\nos.read(0, 9)\nprint(42)\nos.read(0, 9)");
    let mut judge =
        fixture.command(&["-d", ".", "-s", "a.py", "--interactor", "interact.sh", "-t", "0.5"]);
    let screen =
        String::from_utf8(judge.env("PYTHONUNBUFFERED", "1").output().unwrap().stdout).unwrap();
    assert!(screen.contains("1 TLE") && screen.contains("does the solution flush"), "{screen}");
}

#[test]
fn a_solution_that_asks_for_ever_is_stopped_though_it_uses_no_time() {
    let unhurried = "while read question; do sleep 0.01; echo no; done";
    let case = interact(unhurried, "while echo guess; do read reply; done", &["-t", "0.2"], "TLE");
    assert!(!case["message"].as_str().unwrap().contains("flush"), "{case}");
}
