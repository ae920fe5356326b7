//! Solutions that the organisers' grader calls.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{installed, without_wine_warning, Fixture};

#[test]
fn a_grader_is_suggested_and_is_built_with_the_solution() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    let main = r#"int main(void) { int a; scanf("%d", &a); printf("%d\n", twice(a)); }"#;
    fixture.file("task/grader.c", format!("#include <stdio.h>\n#include \"twice.h\"\n{main}"));
    fixture.file("task/twice.h", "int twice(int a);").file("grader.sh", "");
    fixture.pair("task/tests/1", "2\n", "4\n").pair("task/tests/2", "3\n", "6\n");
    fixture.file("a.c", "#include \"twice.h\"\nint twice(int a) { return a * a; }");
    let judge = |more: &[&str]| fixture.judge(&[&["-d", "task/tests", "a.c"], more].concat());
    judge(&[]).stderr(contains("give --grader task/grader.c"));
    judge(&["--grader", "task/grader.c"])
        .code(1)
        .stdout(
            contains("1 of 2 cases passed, 1 WA").and(contains("--grader task/grader.c --case 2")),
        )
        .stderr(predicate::function(|text: &str| without_wine_warning(text).is_empty()));
    judge(&["--grader", "grader.sh"]).code(2).stderr(contains("is not in the language of a.c"));
}

#[test]
fn a_grader_with_any_name_starts_the_program() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("task/run.py", "import twice\nprint(twice.twice(int(input())) + 1)");
    fixture.file("twice.py", "def twice(a): return 2 * a").pair("tests/1", "2\n", "5\n");
    fixture.expect(&["twice.py", "--grader", "task/run.py"], "AC");
}
