//! Polygon packages.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use super::{scores, SMALL_SUM};
use crate::fixture::{installed, Fixture, SUM};

const POLYGON: &str = r#"<problem><judging input-file="" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>134217728</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests><test group="a" points="10"/><test group="a" points="10"/><test group="b" points="0"/></tests>
  <groups><group name="a" points-policy="each-test"/>
    <group name="b" points="80" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>
  </testset></judging>
  <assets><checker type="testlib"><source path="check.c"/></checker>
    <solutions><solution tag="wrong-answer"><source path="small.sh"/></solution>
      <solution tag="main"><source path="sum.sh"/></solution><solution tag="do-not-run"><source path="sum.sh"/></solution></solutions>
  </assets></problem>"#;

#[test]
fn a_polygon_package_gives_its_checker_points_and_tags() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("problem.xml", POLYGON).file("sum.sh", SUM).file("small.sh", SMALL_SUM);
    fixture.file("files/deep/testlib.h", "#include <stdio.h>\nint get(char *path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }");
    let checker = "#include \"testlib.h\"\nint main(int n, char **v) { if (get(v[2]) == get(v[3])) return 0; fputs(\"points 4 near\", stderr); return 7; }";
    fixture.file("check.c", checker);
    for (name, input, answer) in [("01", "1 2", "3"), ("02", "10 20", "30"), ("03", "2 2", "4")] {
        fixture.file(&format!("tests/{name}"), input).file(&format!("tests/{name}.a"), answer);
    }
    assert_eq!(scores(&fixture.json(&["-d", ".", "small.sh"])), "a 14/20, b 0/80, total 14/100");
    fixture
        .judge(&[])
        .success()
        .stdout(contains("3 cases, 1.5 s, 128 MiB, a testlib checker, 100 points"));
    fixture
        .judge(&["audit"])
        .success()
        .stdout(contains("2 of 2 submissions as expected").and(contains("1 skipped")));
    std::fs::remove_file(fixture.root.join("tests/02")).unwrap();
    fixture.judge(&["sum.sh"]).code(2).stderr(contains("whose input the package lacks: 02;"));
}

#[test]
fn an_interactive_package_lacks_its_answers_only_if_a_standard_checker_needs_them() {
    let fixture = Fixture::new();
    let helpers = r#"check.sh"/></checker><interactor><source path="talk.sh"/></interactor>"#;
    let manifest = POLYGON.replace(r#"check.c"/></checker>"#, helpers);
    fixture.file("problem.xml", &manifest).file("check.sh", "").file("talk.sh", "read said");
    fixture.file("tests/01", "").file("tests/02", "").file("tests/03", "");
    fixture.expect(&["-c", "echo 1"], "AC AC AC");
    fixture.file("problem.xml", manifest.replace("<checker ", r#"<checker name="std::wcmp.cpp" "#));
    fixture
        .judge(&["-c", "echo 1"])
        .code(2)
        .stderr(contains("answer the package lacks: 01, 02, 03"));
}

/// A package whose tests are worth no points of their own.
fn with_checker(text: &str) -> Fixture {
    let fixture = Fixture::new();
    let manifest = POLYGON.replace("check.c", "check.sh").replace(r#""10""#, r#""0""#);
    fixture.file("problem.xml", manifest.replace(r#""80""#, r#""0""#)).file("check.sh", text);
    for name in ["01", "02", "03"] {
        fixture.file(&format!("tests/{name}"), "").file(&format!("tests/{name}.a"), "");
    }
    fixture
}

#[test]
fn a_checkers_points_are_summed_where_the_tests_have_none() {
    let fixture = with_checker("echo points $(cat $2) fair >&2; exit 7");
    assert_eq!(scores(&fixture.json(&["-c", "echo 7.5"])), "total 22.5/null");
    assert_eq!(fixture.expect(&["-c", "echo 7.5"], "AC AC AC")["score"], 7.5);
    fixture.expect(&["-c", "echo 0"], "WA WA WA");
}

#[test]
fn only_a_checker_that_asks_for_its_group_is_given_it() {
    with_checker("[ \"$4 $5 $6 $7\" = '--testset tests --group a' ]")
        .expect(&["-c", "true"], "AC AC WA");
    with_checker("[ $# = 3 ]").expect(&["-c", "true"], "AC AC AC");
}

#[test]
fn a_test_that_the_manifest_does_not_list_is_named() {
    let fixture = with_checker("");
    fixture.file("tests/07", "").judge(&["-c", "true"]).stderr(contains("tests/07 is not judged"));
}
