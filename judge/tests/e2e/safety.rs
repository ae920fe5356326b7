//! A user's files stay whole, and no result is lost in silence.

use crate::fixture::{Fixture, SUM};

#[cfg(unix)]
#[test]
fn writing_to_stdin_does_not_reach_the_case() {
    let fixture = Fixture::new();
    // One is copied in memory, and one to the disk.
    let large = "1 2\n".repeat(5 << 20);
    fixture.pair("t/1", "1 2\n", "3\n").pair("t/2", &large, "3\n");
    fixture.file("a.sh", format!("{SUM}; echo lost > /dev/stdin; true"));
    fixture.expect(&["-d", "t", "-s", "a.sh"], "AC AC");
    assert!(fixture.read("t/1.in") == "1 2\n" && fixture.read("t/2.in") == large);
}

#[cfg(unix)]
#[test]
fn stdin_is_a_file_that_can_be_measured() {
    let fixture = Fixture::new();
    fixture.pair("1", "1 2\n", "ok").file("a.sh", "[ -f /dev/stdin ] && echo ok");
    fixture.expect(&["-d", ".", "-s", "a.sh"], "AC");
}

fn with_generator() -> Fixture {
    let fixture = Fixture::with_sum();
    fixture.manifest("[generated]\nc = \"5 6\"").file("problems/sum/generate.sh", "echo $1 $2");
    fixture.file("problems/sum/brute.sh", "read a b; expr $a + $b");
    fixture
}

#[test]
fn generate_leaves_the_old_pair_when_it_cannot_write_both_files() {
    let fixture = with_generator();
    fixture.file("testdata/sum/generated/c.out", "2\n").file("testdata/sum/generated/c.in/x", "");
    fixture.judge(&["generate"]).code(2);
    assert_eq!(fixture.read("testdata/sum/generated/c.out"), "2\n");
}

#[test]
fn generate_refuses_beside_a_file_that_would_be_paired_instead() {
    for stale in ["c.ans", "C.ANS", "c.out.txt"] {
        let fixture = with_generator();
        fixture.file(&format!("testdata/sum/generated/{stale}"), "2\n");
        fixture.judge(&["generate"]).code(2).stderr(predicates::str::contains(stale));
        assert!(!fixture.has("testdata/sum/generated/c.in"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_written_is_a_fault() {
    let fixture = with_generator();
    for command in ["", "--format json", "list", "generate", "audit", "bundle sum", "new other"] {
        let output = fixture.wrapped("", &format!("{command} > /dev/full"));
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("stdout"), "{command}: {said}");
    }
}

#[test]
fn the_stderr_of_a_passing_case_can_be_seen() {
    let fixture = Fixture::with_sum();
    fixture.file("a.sh", format!("{SUM}; [ $a = 10 ] || echo traced >&2"));
    let document = fixture.json(&["sum", "-s", "a.sh"]);
    assert_eq!(document["cases"][0]["stderr"], "traced\n");
    assert!(document["cases"][1].get("stderr").unwrap().is_null());
    assert!(fixture.screen(&["sum", "-s", "a.sh", "-v"]).contains("stderr of 1\n    traced"));
    assert!(!fixture.screen(&["sum", "-s", "a.sh"]).contains("traced"));
}
