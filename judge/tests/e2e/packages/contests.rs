//! Whole contests, as they are downloaded.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::fixture::{Fixture, SUM};

#[test]
fn a_contest_gives_its_problems_letters_and_time_limits() {
    let fixture = Fixture::new();
    for (name, answer) in [("add", "3"), ("multiply", "2"), ("c-divide", "0")] {
        fixture.file(&format!("c/{name}/problem.yaml"), "");
        fixture.pair(&format!("c/{name}/data/secret/1"), "1 2", answer);
    }
    fixture.file(
        "c/problems.yaml",
        "- {id: multiply, label: A}\n- {id: add, label: B, time_limit: 7}",
    );
    fixture.file("b.sh", SUM).file("c.sh", SUM);
    fixture.judge(&["-d", "c", "b.sh"]).success().stdout(contains("c/add: 1 case, 7 s,"));
    fixture.judge(&["-d", "c", "c.sh"]).code(1).stdout(contains("c/c-divide: 1 case"));
    std::fs::remove_file(fixture.root.join("c/problems.yaml")).unwrap();
    fixture.file("c/contest.xml", r#"<contest><problem index="D" url="p/add"/></contest>"#);
    fixture.judge(&["-d", "c", "d", "c.sh"]).success().stdout(contains("c/add: 1 case"));
}

#[test]
fn a_template_of_domjudges_file_does_not_make_a_contest_one_problem() {
    let fixture = Fixture::new();
    for folder in ["c", "c/a", "c/b"] {
        fixture.file(&format!("{folder}/domjudge-problem.ini"), "timelimit = 3");
    }
    fixture.pair("c/a/1", "1 2", "3").pair("c/b/1", "1 2", "2").file("c/a/check.py", "");
    fixture.file("a.sh", SUM).expect(&["-d", "c", "a.sh"], "AC");
    fixture.judge(&["-d", "c/a", "a.sh"]).stderr(contains("--checker c/a/check.py"));
}

#[test]
fn problems_without_manifests_are_not_judged_as_one() {
    let fixture = Fixture::new();
    fixture.pair("c/add/tests/1", "1 2", "3").pair("c/multiply/tests/1", "1 2", "2");
    fixture.pair("c/divide/1", "1 2", "0").file("mine.sh", SUM).file("add.sh", SUM);
    fixture.judge(&["-d", "c", "mine.sh"]).code(1).stderr(contains("choose one, as in -d c/add"));
    fixture.file("c/add/solutions/a.sh", "").file("c/multiply/check.cpp", "");
    fixture.judge(&["-d", "c", "mine.sh"]).code(2).stderr(contains("holds 3 problems"));
    fixture.judge(&["-d", "c", "add.sh"]).success().stdout(contains("cases c/add: 1 case"));
}

#[test]
fn groups_of_cases_are_not_taken_for_problems() {
    let fixture = Fixture::new();
    fixture.pair("t/subtask1/1", "1 2", "3").pair("t/subtask2/1", "1 2", "2").file("a.sh", SUM);
    fixture.judge(&["-d", "t", "a.sh"]).code(1).stderr(contains("problems").not());
}
