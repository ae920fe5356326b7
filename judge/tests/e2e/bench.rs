//! `bench`.

use crate::fixture::{fault, Fixture, SUM};

#[cfg(unix)]
#[test]
fn right_solutions_are_ranked_by_cpu_time_and_wrong_ones_are_not() {
    let fixture = Fixture::with_sum();
    fixture.file(
        "problems/sum/submissions/accepted/a-slow.sh",
        format!("{} >&2; {SUM}", fault("burn 0.1")),
    );
    fixture.file("problems/sum/submissions/accepted/wrong.sh", "echo 3");
    let screen = fixture.screen(&["bench", "sum"]);
    let lines: Vec<&str> = screen.lines().collect();
    assert!(lines[3].starts_with("reference") && lines[3].contains("1.00x"), "{screen}");
    assert!(
        lines[4].starts_with("accepted/a-slow.sh") && lines[4].ends_with(&"█".repeat(24)),
        "{screen}"
    );
    assert!(
        lines[5].contains("accepted/wrong.sh is not ranked, because it fails 2")
            && screen.ends_with("[exit 1]"),
        "{screen}"
    );
}

#[test]
fn what_cannot_be_measured_is_named() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/sum/submissions/accepted/a.absent", "").file("testdata/sum/3.in", "1 1");
    fixture.trust().file(
        "judge.toml",
        "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\n\
        [languages.absent]\nextensions = ['absent']\nrun = ['no-such-interpreter', '{source}']",
    );
    let screen = fixture.screen(&["bench", "sum"]);
    for words in ["a.absent is skipped", "3.in is skipped", "for 2 cases", "[exit 0]"] {
        assert!(screen.contains(words), "{screen}");
    }
}
