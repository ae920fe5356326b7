//! The sites' own rules on limits.

use crate::fixture::{assert_says, fault, installed, Fixture};

const BAEKJOON: &str = "url = \"https://www.acmicpc.net/problem/1\"\n[limits]\nseconds = 0.2\n";

/// Takes twice the limit above.
const SLOW: &str = "import time\nwhile time.process_time() < 0.4: pass\nprint(3)";

fn one_case(manifest: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.manifest(manifest).pair("testdata/sum/1", "1 2\n", "3\n").file("a.py", SLOW);
    fixture
}

#[cfg(unix)]
#[test]
fn baekjoon_gives_python_more_time_and_memory_unless_the_user_sets_them() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = one_case(BAEKJOON);
    for solution in [["-s", "a.py"], ["-c", "python3 a.py"]] {
        let screen = fixture.screen(&[&["sum"][..], &solution].concat());
        assert!(
            ["AC ", "of 2.6 s", "of 544 MiB"].iter().all(|part| screen.contains(part)),
            "{screen}"
        );
    }
    let screen = fixture.screen(&["sum", "-s", "a.py", "-t", "0.2", "--memory-limit", "100"]);
    assert!(
        ["TLE", "of 200 ms", "of 100 MiB"].iter().all(|part| screen.contains(part)),
        "{screen}"
    );
    fixture.expect(&["sum", "-c", &fault("burn 0.4")], "TLE");
}

#[test]
fn a_problem_that_refuses_extra_time_says_so_and_suggests_pypy() {
    if !installed(&["python3"]) {
        return;
    }
    let case =
        one_case(&format!("{BAEKJOON}extra_time = false")).expect(&["sum", "-s", "a.py"], "TLE");
    assert_says(&case, "but not on this problem");
    assert_says(&case, "PyPy");
}

#[test]
fn programmers_allows_ten_seconds() {
    let fixture = one_case("url = \"https://school.programmers.co.kr/learn/courses/30/lessons/1\"");
    assert!(fixture.screen(&["list"]).contains("10 s"));
    let root = crate::fixture::repository().to_str().unwrap();
    assert!(fixture.screen(&["list", "169199", "-C", root]).contains("10 s"));
}

#[cfg(unix)]
#[test]
fn a_time_limit_on_leetcode_is_said_to_be_ours() {
    let fixture = one_case("url = \"https://leetcode.com/problems/x/\"\n[limits]\nseconds = 0.1");
    let case = fixture.expect(&["sum", "-c", &fault("burn 30")], "TLE");
    assert_says(&case, "LeetCode publishes no time limit");
}

#[cfg(unix)]
#[test]
fn a_command_that_is_slow_on_one_problem_gets_its_second_run_on_the_next() {
    if std::thread::available_parallelism().unwrap().get() < 2 {
        return;
    }
    let fixture = Fixture::new();
    for id in ["a", "b"] {
        fixture.file(&format!("problems/{id}/problem.toml"), "[limits]\nseconds = 0.2");
        fixture.pair(&format!("testdata/{id}/1"), id, "ok").pair(
            &format!("testdata/{id}/2"),
            "",
            "ok",
        );
    }
    // Always slow on `a`, and on `b` only the first time.
    let script =
        format!("case $(cat) in a) {0};; b) mkdir once && {0};; esac; echo ok", fault("burn 30"));
    fixture.file("run.sh", script).expect(&["-c", "sh run.sh"], "TLE AC AC AC");
}
