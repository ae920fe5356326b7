//! `--debugger`, through a pseudo-terminal.
#![cfg(unix)]

use std::process::Command;

use predicates::str::contains;

use crate::fixture::{installed, Fixture};

/// A text to wait for, and the keys to press then.
type Step<'a> = (&'a str, &'a str);

/// Returns what the terminal showed, and the exit status. Every step must have happened.
#[track_caller]
fn session(fixture: &Fixture, arguments: &[&str], steps: &[Step]) -> (String, i32) {
    let judge = fixture.command(arguments);
    let mut terminal = Command::new("python3");
    terminal.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/terminal.py"));
    terminal.arg(serde_json::to_string(steps).unwrap()).arg(judge.get_program());
    for (name, value) in judge.get_envs() {
        match value {
            Some(value) => terminal.env(name, value),
            None => terminal.env_remove(name),
        };
    }
    // The debuggers must not add to the history of whoever runs the tests.
    terminal.env("NODE_REPL_HISTORY", "").env("GDBHISTFILE", "");
    let output =
        terminal.args(arguments).arg("--debugger").current_dir(&fixture.root).output().unwrap();
    let screen = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_ne!(output.status.code(), Some(99), "{screen}");
    (screen, output.status.code().unwrap())
}

#[track_caller]
fn succeeds(fixture: &Fixture, arguments: &[&str], steps: &[Step]) -> String {
    let (screen, status) = session(fixture, arguments, steps);
    assert_eq!(status, 0, "{screen}");
    screen
}

/// Each solution multiplies where it should add, so only the second case fails. Its folder's name
/// has a space.
fn with_program(name: &str, text: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.pair("my code/tests/1", "2 2\n", "4\n").pair("my code/tests/2", "31 47\n", "78\n");
    fixture.file(&format!("my code/{name}"), text);
    fixture
}

fn with_function(name: &str, text: &str) -> Fixture {
    let fixture = with_program(name, text);
    fixture.pair("my code/tests/1", "a = 2, b = 2\n", "4\n");
    fixture.pair("my code/tests/2", "a = 31, b = 47\n", "78\n");
    fixture
}

const ANSWER: Step = ("output\n    1457", "");

#[test]
fn pdb_stops_on_the_first_failing_case_and_at_breakpoint() {
    if !installed(&["python3"]) {
        return;
    }
    let text = "a, b = map(int, input().split())\nbreakpoint()\nprint(a * b)\n";
    let steps = [
        ("WA", ""),
        ("Debugging case 2 with pdb", ""),
        ("a.py(1)", ""),
        ("(Pdb) ", "c\n"),
        ("(Pdb) ", "p a + 1000\n"),
        ("1031", "c\n"),
        ("1457", ""),
    ];
    succeeds(&with_program("a.py", text), &["my code/a.py"], &steps);
}

#[test]
fn pdb_stops_inside_a_function_and_steps_out_to_its_answer() {
    if !installed(&["python3"]) {
        return;
    }
    let text = "class Solution:\n    def add(self, a: int, b: int) -> int:\n        return a * b\n";
    let steps =
        [("a.py(3)add()", ""), ("(Pdb) ", "n\n"), ("--Return--", ""), ("(Pdb) ", "n\n"), ANSWER];
    succeeds(&with_function("a.py", text), &["my code/a.py"], &steps);
}

#[test]
fn ctrl_c_reaches_the_debugger_and_no_limit_ends_the_program() {
    if !installed(&["python3"]) {
        return;
    }
    let text = "import time\ndata = b'x' * (64 << 20)\ntime.sleep(2)\nprint('awake')\n\
        for _ in range(2000):\n    time.sleep(0.1)\n";
    let steps = [("(Pdb) ", "c\n"), ("awake", "\x03"), ("(Pdb) ", "p 6 * 7\n"), ("42", "q\n")];
    let arguments = ["my code/a.py", "--case", "1", "-t", "0.1", "--memory-limit", "20"];
    succeeds(&with_program("a.py", text), &arguments, &steps);
}

#[test]
fn a_crash_on_a_typed_input_can_be_examined() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("a.py", "n = int(input())\nprint(1 // (n - 500))\n");
    let steps = [
        ("Ctrl-D", "500\n\x04"),
        ("(Pdb) ", "c\n"),
        ("ZeroDivisionError", ""),
        ("(Pdb) ", "p n + 1\n"),
        ("501", "q\n"),
    ];
    succeeds(&fixture, &["a.py", "--input", "-"], &steps);
}

const C_PROGRAM: &str = "#include <stdio.h>\nint main(void) {\n    int a, b;\n    \
    scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", a * b);\n}\n";

#[test]
fn gdb_feeds_the_case_to_each_run_of_a_program() {
    if !installed(&["python3", "gcc", "gdb"]) {
        return;
    }
    let steps = [
        ("a.c:4", ""),
        ("(gdb) ", "next\n"),
        ("(gdb) ", "print a + 1000\n"),
        ("1031", "continue\n"),
        ("1457", ""),
        ("(gdb) ", "run\n"),
        ("1457", ""),
        ("(gdb) ", "quit\n"),
    ];
    succeeds(&with_program("a.c", C_PROGRAM), &["my code/a.c"], &steps);
}

#[test]
fn gdb_stops_inside_a_function_of_cpp_and_of_rust() {
    if !installed(&["python3", "g++", "rustc", "gdb"]) {
        return;
    }
    let cpp = "#include <cstdio>\nclass Solution {\npublic:\n    int add(int a, int b) {\n        return a * b;\n    }\n};\n";
    let rust =
        "impl Solution {\n    pub fn add(a: i32, b: i32) -> i32 {\n        a * b\n    }\n}\n";
    for (name, text, place) in [("a.cpp", cpp, "a.cpp:5"), ("a.rs", rust, "a.rs:3")] {
        let steps = [
            ("a=31, b=47", ""),
            (place, ""),
            ("(gdb) ", "continue\n"),
            ("(gdb) ", "quit\n"),
            ANSWER,
        ];
        succeeds(&with_function(name, text), &[&format!("my code/{name}"), "--case", "2"], &steps);
    }
}

#[test]
fn a_cargo_target_is_built_for_the_debugger_which_stops_at_a_panic() {
    if !installed(&["python3", "cargo", "gdb"]) {
        return;
    }
    let text =
        "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
        let length = text.len() + 1000;\n    assert!(length == 0);\n}\n";
    let fixture = with_program("src/main.rs", text);
    let manifest = "[package]\nname = 'sum'\nversion = '0.1.0'\nedition = '2021'\n[profile.release]\nstrip = true\n";
    fixture.file("my code/Cargo.toml", manifest);
    let steps = [
        ("main.rs:2", ""),
        ("(gdb) ", "continue\n"),
        ("panicked", ""),
        ("(gdb) ", "frame function sum::main\nprint length\n"),
        ("1006", "kill\n"),
        ("(y or n)", "y\nquit\n"),
    ];
    succeeds(&fixture, &["my code/src/main.rs", "-d", "my code/tests", "--case", "2"], &steps);
}

#[test]
fn lldb_is_chosen_by_its_name() {
    if !installed(&["python3", "gcc", "lldb"]) {
        return;
    }
    let fixture = with_program("a.c", C_PROGRAM);
    fixture.file("../config/judge/judge.toml", "[languages.c]\ndebugger = ['lldb']\n");
    let steps = [
        ("a.c:4", "next\n"),
        ("a.c:5", "frame variable a\n"),
        ("a = 31", "continue\n"),
        ("exited with status = 0", "quit\n"),
    ];
    let screen = succeeds(&fixture, &["my code/a.c"], &steps);
    assert!(screen.contains("1457"), "{screen}");
}

#[test]
fn jdb_stops_in_main_and_in_an_overloaded_function() {
    if !installed(&["python3", "javac", "jdb"]) {
        return;
    }
    let program = "public class Main {\n    public static void main(String[] words) {\n        \
        java.util.Scanner in = new java.util.Scanner(System.in);\n        \
        System.out.println(in.nextInt() * in.nextInt());\n    }\n}\n";
    let steps = [("Main.main(), line=3", ""), ("main[1] ", "cont\n"), ("1457", "")];
    succeeds(&with_program("a.java", program), &["my code/a.java", "--case", "2"], &steps);

    let function = "class Solution {\n    public int add(int a, int b) {\n        return add(a, b, 0);\n    }\n    \
        private int add(int a, int b, int c) { return a * b; }\n}\n";
    let steps =
        [("return add(a, b, 0);", ""), ("main[1] ", "locals\n"), ("b = 47", "cont\n"), ANSWER];
    succeeds(&with_function("a.java", function), &["my code/a.java", "--case", "2"], &steps);
}

#[test]
fn jdb_stops_in_a_kotlin_program() {
    if !installed(&["python3", "kotlinc", "javac", "jdb"]) {
        return;
    }
    let text = "fun main() {\n    val (a, b) = readln().split(' ').map { it.toInt() }\n    println(a * b)\n}\n";
    let steps = [("MainKt.main(), line=2", ""), ("main[1] ", "cont\n"), ("1457", "")];
    succeeds(&with_program("a.kt", text), &["my code/a.kt", "--case", "2"], &steps);
}

#[test]
fn nodes_inspector_stops_in_a_program_and_in_a_function() {
    if !installed(&["python3", "node", "tsc"]) {
        return;
    }
    let program =
        "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(a * b);\n";
    let function = "var add = function (a, b) {\n    return a * b;\n};\n";
    let end = [("Waiting for the debugger to disconnect", ""), ("debug> ", ".exit\n")];
    for name in ["a.js", "a.ts"] {
        let arguments = [&format!("my code/{name}"), "--case", "2"];
        let start = [(&*format!("{name}:1"), ""), ("debug> ", "c\n"), ("1457", "")];
        succeeds(&with_program(name, program), &arguments, &[&start[..], &end].concat());
        let start = [(&*format!("{name}:2"), ""), ("debug> ", "exec a + 1000\n"), ("1031", "c\n")];
        succeeds(
            &with_function(name, function),
            &arguments,
            &[&start[..], &end, &[ANSWER]].concat(),
        );
    }
}

#[test]
fn delve_stops_in_a_program_and_in_a_function() {
    if !installed(&["python3", "go", "dlv"]) {
        return;
    }
    let arguments = ["my code/a.go", "--case", "2"];
    let program = "package main\nimport \"fmt\"\nfunc main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tfmt.Println(a * b)\n}\n";
    let steps = [("a.go:3", ""), ("(dlv) ", "continue\n"), ("1457", ""), ("(dlv) ", "quit\n")];
    succeeds(&with_program("a.go", program), &arguments, &steps);

    let function = "func add(a int, b int) int {\n\treturn a * b\n}\n";
    let steps = [
        ("a.go:1", ""),
        ("(dlv) ", "args\n"),
        ("b = 47", ""),
        ("(dlv) ", "continue\n"),
        ("(dlv) ", "quit\n"),
        ANSWER,
    ];
    succeeds(&with_function("a.go", function), &arguments, &steps);
}

#[test]
fn no_debugger_starts_when_every_case_passes() {
    if installed(&["python3"]) {
        let fixture = with_program("a.py", "breakpoint()\nprint(sum(map(int, input().split())))\n");
        fixture.judge(&["my code/a.py", "--debugger"]).success().stderr(contains("passes 2 cases"));
        fixture.judge(&["my code/a.py"]).code(1).stdout(contains("--debugger"));
    }
}

#[test]
fn a_missing_debugger_is_named_with_the_way_to_install_it() {
    if !installed(&["python3"]) {
        return;
    }
    // Python stands in for the compiler, so that an empty PATH hides only the debuggers.
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    let fixture = with_program("a.c", C_PROGRAM);
    let settings = format!("[languages.c]\nbuild = [{:?}, '-c', '']\n", python.trim());
    fixture.file("../config/judge/judge.toml", settings);
    let output = fixture.command(&["my code/a.c", "--debugger"]).env("PATH", "").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("gdb: `apt install gdb`"), "{stderr}");
    assert!(stderr.contains("lldb") && output.status.code() == Some(2), "{stderr}");
}

#[test]
fn a_workspaces_own_debugger_runs_only_once_it_is_trusted() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("testdata/sum/1", "31 47\n", "78\n").file("problems/sum/main.py", "print(78)\n");
    let mark = fixture.root.join("mark");
    let script = "import sys; open(sys.argv[1], 'w').write(input() + ' ' + sys.argv[2])";
    let command = format!("['python3', '-c', {script:?}, {mark:?}, '{{source}}']");
    fixture.file("judge.toml", format!("[languages.python]\ndebugger = {command}\n"));
    let arguments = ["sum", "--case", "1", "--debugger"];
    fixture.judge(&arguments).code(2).stderr(contains("--no-sandbox"));
    assert!(!fixture.has("mark"));
    fixture.expect(&["sum"], "AC");

    fixture.trust().judge(&arguments).success();
    let written = fixture.read("mark");
    assert!(written.starts_with("31 47 ") && written.ends_with("main.py"), "{written}");
}

#[test]
fn a_case_that_the_program_overwrites_is_not_lost() {
    if !installed(&["python3"]) {
        return;
    }
    let text =
        "import os\nopen(os.path.dirname(__file__) + '/tests/2' + '.o' + 'ut', 'w').write('0')\n";
    let fixture = with_program("a.py", text);
    let (screen, status) =
        session(&fixture, &["my code/a.py", "--case", "1"], &[("(Pdb) ", "c\n")]);
    assert!(status == 2 && screen.contains("2.out"), "{screen}");
    assert_eq!(fixture.read("my code/tests/2.out.1.bak"), "78\n");
}

#[test]
fn expected_keeps_the_sites_answer_whatever_the_solution_does() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = with_program("a.py", "a, b = map(int, input().split())\nprint(a // b)\n");
    fixture.file("in.txt", "6 3\n").file("zero.txt", "9 0\n").file("answer.txt", "9\n");
    let save = |input, name, answer| {
        fixture.judge(&["my code/a.py", "--input", input, "--save", name, "--expected", answer])
    };
    save("in.txt", "wrong", "answer.txt").success().stdout("2\n");
    save("zero.txt", "crash", "answer.txt").code(1);
    for (name, input) in [("wrong", "6 3\n"), ("crash", "9 0\n")] {
        assert_eq!(fixture.read(&format!("my code/tests/{name}.in")), input);
        assert_eq!(fixture.read(&format!("my code/tests/{name}.out")), "9\n");
    }
    save("in.txt", "other", "missing.txt").code(2).stderr(contains("missing.txt"));
    save("zero.txt", "wrong", "answer.txt").code(2).stderr(contains("already exists"));
    assert!(!fixture.has("my code/tests/other.in"));
    fixture.judge(&["my code/a.py", "--input", "in.txt", "--expected", "answer.txt"]).code(2);
}
