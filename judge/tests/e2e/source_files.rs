//! The files that a solution reads: its own source, its imports, and those that it opens by name.

use crate::fixture::{assert_says, installed, Fixture};

/// Three cases in `t`, each of which wants its input back.
fn echo() -> Fixture {
    let fixture = Fixture::new();
    for number in ["1", "2", "3"] {
        fixture.pair(&format!("t/{number}"), number, number);
    }
    fixture
}

/// Python that overwrites `name` with `text` during the second case, as an editor might.
fn saving(fixture: &Fixture, name: &str, text: &str) -> String {
    let path = fixture.root.join(name);
    format!("n = int(input())\nif n == 2: open({path:?}, 'w').write({text:?})\n")
}

#[test]
fn a_run_judges_the_version_that_it_began_with() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = echo();
    let source = saving(&fixture, "a.py", "print(3)") + "print(min(n, 2))";
    fixture.file("a.py", &source).expect(&["-d", "t", "-j1", "a.py"], "AC AC WA");
    fixture.file("a.py", &source).expect(&["-d", "t", "-j1", "-c", "python3 a.py"], "AC AC WA");

    let source = saving(&fixture, "tools/cap.py", "MOST = 3");
    fixture.file("b.py", source + "from tools.cap import MOST\nprint(min(n, MOST))");
    fixture.file("tools/cap.py", "MOST = 1").expect(&["-d", "t", "-j1", "b.py"], "AC WA WA");
}

#[test]
fn an_edit_that_no_copy_can_undo_leaves_the_cases_unjudged() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = echo();
    let start =
        format!("import sys\nsys.path.append({:?})\nimport cap\n", fixture.root.join("lib"));
    fixture.file("own/a.py", start + &saving(&fixture, "lib/cap.py", "MOST = 3") + "print(n)");
    fixture.file("lib/cap.py", "MOST = 1").expect(&["-d", "t", "-j1", "own/a.py"], "AC JE JE");
}

#[test]
fn a_solution_is_judged_on_its_own_files_unless_the_problem_says_otherwise() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = echo();
    fixture.file(
        "a.c",
        "#include <stdio.h>\n#define TASK \"echo\"\nint main() { int n = 0;
         freopen(TASK \".in\", \"r\", stdin); freopen(TASK \".out\", \"w\", stdout);
         scanf(\"%d\", &n); printf(\"%d\", n % 3); }",
    );
    fixture.expect(&["-d", "t", "a.c"], "AC AC WA");
    let screen = fixture.screen(&["-d", "t", "a.c"]);
    assert!(screen.contains("judged on the files that it opens"), "{screen}");

    fixture.file("problems/p/problem.toml", "url = 'https://www.acmicpc.net/problem/1'");
    let screen = fixture.pair("testdata/p/1", "1", "1").screen(&["p", "a.c"]);
    assert!(
        screen.contains("opens echo.in and echo.out, but this problem reads stdin"),
        "{screen}"
    );
}

#[test]
fn a_script_may_read_a_named_file_and_keep_a_log() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = echo();
    let source = "n = open('input.txt').read()\nopen('log.txt', 'w').write('x')\nprint(n)";
    fixture.file("a.py", source).expect(&["-d", "t", "a.py"], "AC AC AC");
    let elsewhere = fixture.file("b.py", "open('../absent.txt')");
    assert_says(&elsewhere.expect(&["-d", "t", "b.py"], "RE RE RE"), "absent.txt");
}
