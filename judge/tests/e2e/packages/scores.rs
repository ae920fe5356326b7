//! Groups and their scores.

use predicates::str::contains;

use super::{icpc, scores, SMALL_SUM};
use crate::fixture::{column, Fixture, SUM};

#[test]
fn legacy_groups_are_scored_by_the_default_grader() {
    let fixture = icpc("type: scoring");
    fixture.file("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    fixture.file("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    fixture.file("p/data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min");
    fixture.file("p/data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min");
    let document = fixture.json(&["-d", "p", "small.sh"]);
    assert_eq!(scores(&document), "secret/a 30/30, secret/b 0/70, total 30/100");
    fixture.judge(&["-d", "p", "small.sh"]).code(1).stdout(contains("total     30  of 100"));
    assert_eq!(scores(&fixture.json(&["-d", "p", "small.sh", "--case", "secret/a/1"])), "");
    fixture.file("p/submissions/partially_accepted/small.sh", SMALL_SUM);
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains("scores 30 of 100"));
    fixture
        .file("p/submissions/partially_accepted/whole.sh", SUM)
        .judge(&["audit", "-d", "p"])
        .code(1);
}

#[test]
fn less_than_the_full_score_fails_though_every_case_is_accepted() {
    let fixture = icpc("problem_format_version: 2025-09\ntype: scoring");
    fixture.file("p/data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: min");
    fixture.file(
        "p/data/secret/b/test_group.yaml",
        "max_score: 60\nscore_aggregation: sum\nrequire_pass: sample",
    );
    let validator = "read said; [ $said = 2 ] && exit 42; [ $said = 1 ] && exit 43; echo 0.5 > \"$3/score_multiplier.txt\"; exit 42";
    fixture.file("p/output_validator/check.sh", validator);
    let document = fixture.json(&["-d", "p", "sum.sh"]);
    assert_eq!(
        (column(&document, "verdict").as_str(), &document["status"]),
        ("AC AC AC", &1.into())
    );
    assert_eq!(scores(&document), "secret/a 20/40, secret/b 30/60, total 50/100");
    fixture.file("a.sh", "read a b; echo $b");
    assert_eq!(
        scores(&fixture.json(&["-d", "p", "a.sh"])),
        "secret/a 40/40, secret/b 0/60, total 40/100"
    );
}

#[test]
fn our_own_manifest_declares_groups() {
    let fixture = Fixture::with_sum();
    assert_eq!(scores(&fixture.json(&[])), "");
    fixture.pair("testdata/sum/small/1", "2 2", "4").file("small.sh", SMALL_SUM);
    let groups = "[[groups]]\nname = \"small\"\npoints = 30\n[[groups]]\nname = \"all\"\npoints = 70\ncases = [\"?\"]\n";
    fixture.manifest(groups);
    assert_eq!(scores(&fixture.json(&["sum", "small.sh"])), "small 30/30, all 0/70, total 30/100");
    fixture.manifest(&format!("{groups}score = \"sum\"\nrequires = [\"small\"]"));
    assert_eq!(scores(&fixture.json(&["sum", "small.sh"])), "small 30/30, all 35/70, total 65/100");
    fixture
        .manifest(&groups.replace('?', "none"))
        .judge(&[])
        .code(2)
        .stderr(contains("no case matches `none`"));
}

#[test]
fn a_misspelled_setting_and_a_requirement_that_cannot_hold_are_named() {
    let fixture = icpc("problem_format_version: 2025-09\ntype: scoring\nlimit: {memory: 9}");
    fixture.file("p/data/secret/a/test_group.yaml", "require_pass: secret/b");
    fixture
        .file("p/data/secret/b/test_group.yaml", "score_agregation: sum\ninput_validator_args: []");
    let screen = fixture.screen(&["-d", "p", "sum.sh"]);
    for words in ["`limits`?", "`score_aggregation`?", "secret/a requires secret/b"] {
        assert!(screen.contains(words), "{screen}");
    }
    assert!(!screen.contains("validator_args"), "{screen}");
    assert_eq!(scores(&fixture.json(&["-d", "p", "sum.sh"])), "");
}

#[test]
fn a_validator_is_told_each_group_of_a_case() {
    let fixture = Fixture::with_sum();
    fixture
        .file("problems/sum/validate.sh", "read a b; [ \"$*\" != '--group small' ] || [ $a = 1 ]");
    let group =
        |name, cases| format!("[[groups]]\nname = '{name}'\npoints = 1\ncases = ['{cases}']\n");
    fixture.manifest(&(group("all", "*") + &group("small", "1"))).judge(&["audit"]).success();
    fixture.manifest(&(group("all", "*") + &group("small", "*")));
    fixture.judge(&["audit"]).code(2).stderr(contains("2.in is invalid: for the group small"));
}
