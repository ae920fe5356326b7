//! Limits, crashes and process trees, with a program that needs no shell and no Unix. On Windows,
//! these are the tests of what a job object counts.

use std::fs::File;

use serde_json::Value;

use crate::fixture::{assert_says, counts_cpu_time, eventually, Fixture};

const RUN: [&str; 4] = ["-d", "t", "-s", "stand_in.rs"];

fn stand_in() -> Fixture {
    let fixture = Fixture::new();
    fixture.file("stand_in.rs", include_str!("../programs/stand_in.rs"));
    fixture
}

#[track_caller]
fn act(fixture: &Fixture, act: &str, options: &[&str], verdict: &str) -> Value {
    fixture.pair("t/1", act, "ok").expect(&[&RUN, options].concat(), verdict)
}

#[test]
fn the_time_limit_is_on_the_cpu_time_of_every_process() {
    if !counts_cpu_time() {
        return;
    }
    let fixture = stand_in();
    act(&fixture, "nap", &["-t", "0.6"], "AC");
    for busy in ["spin", "spin-in-child"] {
        assert_says(&act(&fixture, busy, &["-t", "0.3"], "TLE"), "over the time limit");
    }
    assert_says(&act(&fixture, "sleep", &["-t", "0.3"], "TLE"), "still blocked");
}

#[test]
fn memory_counts_once_it_is_used_and_the_stack_may_use_it() {
    let fixture = stand_in();
    let options = ["-t", "20", "--memory-limit", "100"];
    for (name, verdict) in [("hog", "MLE"), ("reserve", "AC"), ("deep", "AC")] {
        act(&fixture, name, &options, verdict);
    }
}

#[test]
fn a_flood_a_crash_and_a_status_are_told_apart() {
    let fixture = stand_in();
    act(&fixture, "flood", &["-t", "20", "--output-limit", "1"], "OLE");
    assert_says(&act(&fixture, "abort", &[], "RE"), "abort");
    assert_says(&act(&fixture, "exit", &[], "RE"), "status 7");
}

#[test]
fn a_child_ends_with_its_case_and_with_a_killed_judge() {
    let fixture = stand_in();
    let is_free = |name| File::open(fixture.root.join(name)).unwrap().try_lock().is_ok();
    act(&fixture, &format!("leave {}", fixture.root.join("a").display()), &["-t", "20"], "AC");
    eventually("the child ends with its case", || is_free("a"));

    fixture.file("t/1.in", format!("leave-and-sleep {}", fixture.root.join("b").display()));
    let mut judge = fixture.start(&[&RUN[..], &["-t", "20"]].concat());
    eventually("the child starts", || fixture.has("b.held"));
    assert!(!is_free("b"));
    judge.0.kill().unwrap();
    eventually("the child ends with the judge", || is_free("b"));
}
