//! `--input`, `--save` and `--debug`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{assert_says, has_sanitizers, installed, Fixture, SUM};

fn piped(fixture: &Fixture, arguments: &[&str], input: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::from_std(fixture.command(arguments)).write_stdin(input).assert()
}

#[test]
fn an_input_gives_the_programs_output_alone_and_its_failure_as_the_status() {
    let fixture = Fixture::new();
    fixture.file("a.sh", format!("echo thinking >&2; {SUM}")).file("saved", "3 4\n");
    let figures = contains("thinking\n").and(contains("of 256 MiB"));
    fixture.judge(&["a.sh", "--input", "saved"]).success().stdout("7\n").stderr(figures);
    piped(&fixture, &["-c", "sh a.sh", "--input", "-"], "1 1\n").success().stdout("2\n");
    fixture.judge(&["a.sh", "--input", "absent"]).code(2).stderr(contains("cannot read absent"));

    fixture.file("b.sh", "echo so far; exit 3").file("c.rs", "fn main( {");
    fixture.judge(&["b.sh", "--input", "saved"]).code(1).stdout("so far\n").stderr(contains("RE"));
    fixture.judge(&["c.rs", "--input", "saved"]).code(1).stdout("").stderr(contains("c.rs:1"));
    fixture.file("d.sh", "while :; do :; done");
    fixture.judge(&["d.sh", "--input", "saved", "-t", "0.05"]).code(1).stderr(contains("TLE"));
}

#[test]
fn a_functions_answer_to_an_input_is_json() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::with_sum();
    fixture.manifest(
        "[function]\nname = \"pair\"\nparameters = [\"s: string\"]\nreturns = \"string[]\"",
    );
    fixture.file("a.py", "def pair(s):\n    print('noise')\n    return [s, s]");
    piped(&fixture, &["sum", "a.py", "--input", "-"], "s = \"x\"")
        .success()
        .stdout("[\"x\",\"x\"]\n");
}

#[test]
fn one_further_step_keeps_the_last_good_input_as_a_case() {
    let fixture = Fixture::with_sum();
    fixture.judge(&["sum", "--save", "mine"]).code(2).stderr(contains("nothing to save"));
    piped(&fixture, &["sum", "--input", "-"], "5 6\n").success();
    fixture.judge(&["sum", "--save", "1"]).code(2).stderr(contains("1.in already exists"));
    fixture.judge(&["sum", "--save", "mine"]).success();
    assert_eq!(
        fixture.read("testdata/sum/mine.in") + &fixture.read("testdata/sum/mine.out"),
        "5 6\n11\n"
    );
    piped(&fixture, &["sum", "--input", "-", "--save", "bad"], "1/0 1\n").code(1);
    fixture.judge(&["sum", "--save", "bad"]).code(2);

    piped(fixture.file("lone.sh", SUM), &["lone.sh", "--input", "-", "--save", "x"], "2 2")
        .success();
    fixture.expect(&["lone.sh"], "AC");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_each_line_is_answered_before_the_next_is_typed() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("a.sh", "echo ready >&2; while read n; do echo =$((n * 2)); done; echo bye");
    let person = include_str!("../programs/typist.py");
    let script = "ready\t4\n\t=8\t21\n\t=42\t\u{4}\tbye\t";
    fixture.file("typist.py", person).file("script", script);
    let arguments = ["a.sh", "--input", "-", "--save", "typed", "-t", "0.1"];
    let judge = fixture.command(&arguments);
    let mut command = std::process::Command::new("python3");
    command.args(["typist.py", "script"]).arg(judge.get_program()).args(arguments);
    command.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    assert_cmd::Command::from_std(command).current_dir(&fixture.root).assert().success();
    assert_eq!(fixture.read("tests/a/typed.in"), "4\n21\n");
    assert_eq!(fixture.read("tests/a/typed.out"), "=8\n=42\nbye\n");
}

#[test]
fn a_debug_build_is_local_warns_and_works_with_reopened_files() {
    if !installed(&["gcc"]) || !has_sanitizers() {
        return;
    }
    let fixture = Fixture::new();
    let source = r#"#include <stdio.h>
int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
    freopen("output.txt", "w", stdout);
#endif
    int n, unused, a[3] = {5, 6, 7};
    scanf("%d", &n);
#if defined LOCAL && EXTRA == 2
    for (int i = 0; i < 40; i++) fprintf(stderr, "n is %d, step %d\n", n, i);
#endif
    printf("%d\n", a[n] * (n < 3));
}"#;
    fixture.file("a.c", source).file("input.txt", "mine").file("output.txt", "mine too");
    fixture.file(
        "judge.toml",
        "[languages.c]\nflags = [\"-DEXTRA=BASE+1\"]\ndebug_flags = [\"-DBASE=1\"]",
    );
    fixture.pair("tests/1", "0", "5").pair("tests/2", "1", "6").pair("tests/3", "3", "0");
    assert_eq!(fixture.expect(&["a.c"], "AC AC AC")["stderr"], serde_json::Value::Null);
    let shown =
        ["a.c:7", "unused", "n is 0, step 0\n", "n is 1, step 39", "n is 3, step 0\n", "--debug"];
    let screen = fixture.screen(&["a.c", "--debug"]);
    assert!(shown.iter().all(|words| screen.contains(words)), "{screen}");
    fixture.expect(&["a.c", "--debug"], "AC AC RE");
    assert_says(&fixture.expect(&["a.c", "--debug", "--case", "3"], "RE"), "a.c:12");
    piped(&fixture, &["a.c", "--debug", "--input", "-"], "2").success().stdout("7\n");
    assert_eq!(fixture.read("input.txt") + &fixture.read("output.txt"), "minemine too");
}
