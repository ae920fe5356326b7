//! CMS tasks.

use predicates::str::contains;

use super::{scores, SMALL_SUM};
use crate::fixture::{assert_says, installed, Fixture, SUM};

fn cms(settings: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("t/task.yaml", format!("name: add\ntime_limit: 1\nn_input: 3\n{settings}"));
    for (number, (input, output)) in
        [("1 2", "3"), ("2 2", "4"), ("10 20", "30")].iter().enumerate()
    {
        fixture
            .file(&format!("t/input/input{number}.txt"), input)
            .file(&format!("t/output/output{number}.txt"), output);
    }
    fixture
}

#[test]
fn a_cms_task_has_subtasks_files_and_a_checker() {
    let fixture = cms("");
    fixture.file("t/gen/GEN", "# ST: 25\n1 # one\n#COPY: x\n# a remark\n\n#ST: 75\n3\n");
    fixture.file("a.sh", "read a b < input.txt; echo ' ' $((a % 10 + b)) > output.txt");
    assert_eq!(
        scores(&fixture.json(&["-d", "t", "a.sh"])),
        "subtask1 25/25, subtask2 0/75, total 25/100"
    );
    // With no extension and no permission to run, as a zip leaves it.
    fixture.file("t/check/checker", "[ $(cat \"$2\") = $(cat \"$3\") ] && echo 1 || echo 0.2");
    assert_eq!(
        scores(&fixture.json(&["-d", "t", "a.sh"])),
        "subtask1 25/25, subtask2 15/75, total 40/100"
    );
    let stated = cms("infile: ''\noutfile: ''\nscore_type: GroupMin\nscore_type_parameters: [[10, '00[01]'], [90, '.*']]");
    stated.file("a.sh", SMALL_SUM);
    assert_eq!(
        scores(&stated.json(&["-d", "t", "a.sh"])),
        "subtask1 10/10, subtask2 0/90, total 10/100"
    );
}

#[test]
fn a_cms_grader_is_built_with_the_solution() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = cms("infile: ''\noutfile: ''");
    let grader = "#include <stdio.h>\n#include \"add.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    fixture
        .file("t/sol/grader.c", grader)
        .file("t/sol/add.h", "int add(int, int);")
        .file("a.sh", SUM);
    fixture.file("mine.c", "#include \"add.h\"\nint add(int a, int b) { return a + b; }");
    fixture.expect(&["-d", "t", "mine.c"], "AC AC AC");
    assert_says(
        &fixture.file("mine.c", "oops").expect(&["-d", "t", "mine.c"], "CE CE CE"),
        "mine.c:1",
    );
    fixture.judge(&["-d", "t", "a.sh"]).code(2).stderr(contains("no grader for a.sh"));
}

#[test]
fn cases_that_a_cms_task_counts_wrongly_are_named() {
    let judge = ["-d", "t", "-c", "true"];
    let subtasks = |counts| cms(&format!("score_type: GroupMin\nscore_type_parameters: {counts}"));
    cms("").file("t/gen/GEN", "1\n2\n").judge(&judge).code(2).stderr(contains("lists 2 cases"));
    cms("")
        .file("t/input/input3.txt", "")
        .judge(&judge)
        .stderr(contains("input3.txt is not judged"));
    subtasks("[[40, 1], [60, 9]]").judge(&judge).code(2).stderr(contains("subtask2 counts more"));
    subtasks("[[40, 1], [60, 1]]").judge(&judge).stderr(contains("002 is in no subtask"));
}
