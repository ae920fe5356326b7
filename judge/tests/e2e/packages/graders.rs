//! The graders of the legacy ICPC format, and the verdicts that a submission declares.

use predicates::str::contains;

use super::{icpc, scores, SMALL_SUM};
use crate::fixture::Fixture;

#[test]
fn a_failed_group_passes_its_score_on_and_a_failed_solution_has_none() {
    let fixture = icpc("type: scoring");
    fixture.file("p/data/secret/testdata.yaml", "accept_score: 50\ngrader_flags: sum");
    fixture.file("p/data/testdata.yaml", "grader_flags: always_accept ignore_sample");
    assert!(scores(&fixture.json(&["-d", "p", "small.sh"])).ends_with("total 50/100"));
    fixture.file("p/data/testdata.yaml", "grader_flags: ignore_sample");
    assert!(scores(&fixture.json(&["-d", "p", "small.sh"])).ends_with("total 0/100"));
    fixture.judge(&["-d", "p", "small.sh"]).stdout(contains("lack accept_if_any_accepted"));
    fixture.file("p/data/testdata.yaml", "grader_flags: always_accept ignore_sample");
    fixture
        .judge(&["-d", "p", "-c", "echo 30"])
        .stdout(contains("fails secret/a, and the package"));
}

/// The validator gives the output as the score, and the grader of `secret/b` multiplies that.
fn with_custom_grader() -> Fixture {
    let fixture = icpc("type: scoring\nvalidation: custom score");
    fixture.file("p/output_validators/v.sh", "cat > $3/score.txt; exit 42");
    fixture.file("p/data/sample/testdata.yaml", "range: 0 0");
    fixture.file("p/data/secret/a/testdata.yaml", "range: 0 3");
    fixture.file("p/data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 2\nrange: 0 60");
    fixture.file(
        "p/graders/g.sh",
        "tr . ' ' | { read verdict score fraction; echo $verdict $((score * $1)); }",
    );
    fixture
}

#[test]
fn a_custom_grader_decides_its_groups_score() {
    let fixture = with_custom_grader();
    fixture.judge(&["-d", "p", "sum.sh"]).success();
    let document = fixture.json(&["-d", "p", "small.sh"]);
    assert_eq!(scores(&document), "secret/a 3/3, secret/b 40/60, total 43/63");
    assert_eq!((&document["cases"][2]["score"], &document["status"]), (&20.into(), &1.into()));
    fixture.file("p/submissions/partially_accepted/small.sh", SMALL_SUM);
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("scores 43 of 63"));
}

#[test]
fn a_grader_that_fails_leaves_no_score() {
    let fixture = with_custom_grader();
    for (grader, words) in [
        ("exit 3", "exited with status 3"),
        ("echo 60", "printed `60`"),
        ("echo AC 61", "only 0 to 60"),
    ] {
        fixture.file("p/graders/g.sh", grader);
        fixture.judge(&["-d", "p", "sum.sh"]).code(2).stderr(contains(words));
    }
}

#[test]
fn an_audit_checks_the_expected_grades() {
    let fixture = icpc("type: scoring");
    fixture.file("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept");
    let audit = |grades: &str| {
        let text = format!("# @EXPECTED_GRADES@ {grades}\n{SMALL_SUM}");
        fixture.file("p/submissions/partially_accepted/small.sh", text);
        fixture.judge(&["audit", "-d", "p"])
    };
    audit("AC WA").success();
    audit("AC AC").code(1).stdout(contains("should pass in secret/b"));
    audit("AC TLE").code(1).stdout(contains("should get TLE in secret/b"));
    audit("AC").success().stderr(contains("is not checked"));
}
