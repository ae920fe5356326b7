//! External checkers.

use predicates::str::contains;

use crate::fixture::{assert_says, installed, Fixture};

#[test]
fn a_testlib_checker_gets_three_files_and_answers_by_status() {
    let fixture = Fixture::new();
    for status in [0, 1, 2, 3, 4, 7, 8] {
        fixture.pair(&status.to_string(), status.to_string(), "\u{feff}answer");
    }
    fixture.file("check.sh", "echo \"$(cat \"$2\") for $(cat \"$3\")\" >&2; exit $(cat \"$1\")");
    let arguments = ["-d", ".", "-c", "echo output", "--checker", "check.sh"];
    fixture.expect(&arguments, "AC WA WA JE WA JE WA");
    assert_says(&fixture.json(&arguments)["cases"][1], "output for answer");
}

#[test]
fn a_kattis_checker_is_found_in_the_problems_folder() {
    let fixture = Fixture::with_sum();
    fixture
        .manifest("[check]\nprotocol = \"kattis\"")
        .pair("testdata/sum/0", "0 43", "x")
        .pair("testdata/sum/1", "0 42", "x")
        .pair("testdata/sum/2", "0 0", "x");
    fixture.file("problems/sum/check.sh", "read status; echo \"$(cat \"$1\") is not $(cat \"$2\")\" > \"$3\"judgemessage.txt; exit $status");
    assert_says(&fixture.expect(&[], "WA AC JE"), "0 43 is not x");
}

#[test]
fn a_checkers_time_is_not_the_solutions() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/sum/check.sh", "sleep 1.5");
    fixture.expect(&["-t", "0.1"], "AC AC");
}

#[cfg(unix)]
#[test]
fn a_broken_checker_is_never_the_solutions_fault() {
    let fixture = Fixture::with_sum();
    fixture
        .file("crash.sh", "kill -ABRT $$")
        .file("hang.sh", "sleep 40")
        .file("bad.rs", "fn main() { oops }");
    assert_says(&fixture.expect(&["--checker", "crash.sh"], "JE JE"), "SIGABRT");
    assert_says(&fixture.expect(&["--checker", "hang.sh", "--case", "1"], "JE"), "ran out of time");
    fixture.judge(&["--checker", "bad.rs"]).code(2).stderr(contains("bad.rs does not build"));
    fixture
        .file("problems/sum/check.cobol", "")
        .judge(&[])
        .code(2)
        .stderr(contains("no known language"));
}

#[test]
fn a_python_checkers_own_bug_is_no_rejection() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "\u{feff}3", "3");
    let reads = "import sys\nassert int(open(sys.argv[1]).read()) == int(open(sys.argv[2]).read())";
    let one_too_far = "import sys\nopen(sys.argv[4])";
    for (checker, solution, verdict) in [
        (reads, "echo 3", "AC"),
        (reads, "echo 4", "WA"),
        (reads, "echo junk", "WA"),
        ("oops", "echo 3", "JE"),
        (one_too_far, "echo 3", "JE"),
    ] {
        fixture
            .file("check.py", checker)
            .expect(&["-d", ".", "-c", solution, "--checker", "check.py"], verdict);
    }
}
