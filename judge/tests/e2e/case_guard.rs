//! No program can cost the user a test case, and the judge never undoes the user's own edit.

use std::process::{Command, Output};

use serde_json::Value;

use crate::fixture::{assert_says, column, eventually, fault, Fixture, Running};

/// Whether the judge can refuse a write here. Otherwise it keeps copies.
const REFUSES: bool = cfg!(all(target_os = "linux", not(feature = "portable")));

/// The judge on a system that cannot refuse writes.
#[cfg(unix)]
fn copying(fixture: &Fixture, arguments: &[&str]) -> Command {
    let judge = fixture.command(arguments);
    if !REFUSES {
        return judge;
    }
    let wrapper = shlex::split(&fault("without-listener")).unwrap();
    let mut command = Command::new(&wrapper[0]);
    command.arg(&wrapper[1]).arg(judge.get_program()).args(arguments).current_dir(&fixture.root);
    command.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command
}

fn document(output: Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

const WAITS: &str = "touch started; for i in $(seq 400); do [ -e go ] || sleep 0.05; done";

#[cfg(unix)]
#[test]
fn every_way_to_change_a_case_is_refused() {
    if !REFUSES {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("t/1", "1 2\n", "3\n").file("other", "4\n");
    std::os::unix::fs::symlink("t/1.out", fixture.root.join("soft")).unwrap();
    std::fs::hard_link(fixture.root.join("t/1.out"), fixture.root.join("hard")).unwrap();
    for act in [
        "echo 4 > t/1.out",
        "echo 4 >> t/1.in",
        "cd t; echo 4 > ../t/./1.out",
        "echo 4 > soft",
        "echo 4 > hard",
        "exec 5< t/1.out; echo 4 > /dev/fd/5",
        "rm -f t/1.in",
        "rm -rf t",
        "mv other t/1.out",
        "mv t/1.out moved",
        "mv t moved",
    ] {
        let case = fixture.file("a.sh", act).expect(&["-d", "t", "-c", "sh a.sh"], "JE");
        assert_says(&case, "which is a test case, and the judge refused");
        assert_eq!([fixture.read("t/1.in"), fixture.read("t/1.out")], ["1 2\n", "3\n"], "{act}");
    }
}

#[test]
fn a_command_keeps_its_other_rights_in_the_folder_of_the_cases() {
    let fixture = Fixture::new();
    let script = "echo a > log && echo b >> log && mv log notes && mkdir d && rmdir d && cat";
    fixture.pair("1", "x", "x").pair("2", "y", "y").file("a.sh", script);
    fixture.expect(&["-d", ".", "-c", "sh a.sh", "-j", "1"], "AC AC");
    assert_eq!(fixture.read("notes"), "a\nb\n");
}

#[cfg(unix)]
#[test]
fn many_cases_and_large_answers_survive() {
    let answer = |number| format!("{number}\n").repeat(if number == 140 { 400_000 } else { 1 });
    for is_copying in [!REFUSES, true] {
        let fixture = Fixture::new();
        for number in 1..=140 {
            fixture.pair(&number.to_string(), format!("{number}\n"), answer(number));
        }
        fixture.file("a.sh", "read n; echo bad > $n.out; echo bad");
        let arguments = ["-d", ".", "-c", "sh a.sh", "--format", "json"];
        let mut judge =
            if is_copying { copying(&fixture, &arguments) } else { fixture.command(&arguments) };
        assert_eq!(column(&document(judge.output().unwrap()), "verdict"), ["JE"; 140].join(" "));
        let ending = if is_copying { "out.1.bak" } else { "out" };
        assert!((1..=140).all(|n| fixture.read(&format!("{n}.{ending}")) == answer(n)));
    }
}

#[cfg(unix)]
#[test]
fn a_run_on_one_input_guards_the_cases_too() {
    let fixture = Fixture::new();
    fixture.file("input.txt", "1\n").file("output.txt", "precious\n");
    let arguments = ["-d", ".", "-c", "sh -c 'echo 2 > output.txt; true'", "--input", "input.txt"];
    if REFUSES {
        fixture.judge(&arguments).code(2);
        assert_eq!(fixture.read("output.txt"), "precious\n");
    }
    assert_eq!(copying(&fixture, &arguments).output().unwrap().status.code(), Some(2));
    assert_eq!(fixture.read("output.txt.1.bak"), "precious\n");
}

#[test]
fn the_cases_of_the_workspaces_other_problems_are_guarded() {
    if REFUSES {
        let fixture = Fixture::with_sum();
        fixture.pair("testdata/other/1", "", "kept");
        fixture.expect(&["sum", "-c", "rm testdata/other/1.out"], "JE JE");
        assert_eq!(fixture.read("testdata/other/1.out"), "kept");
    }
}

#[cfg(unix)]
#[test]
fn the_users_own_edit_stays() {
    for is_copying in [!REFUSES, true] {
        let fixture = Fixture::new();
        fixture.pair("t/1", "", "old").file("a.sh", format!("{WAITS}; echo newer # t/1.out"));
        let arguments = ["-d", "t", "-c", "sh a.sh", "-t", "10"];
        let mut command =
            if is_copying { copying(&fixture, &arguments) } else { fixture.command(&arguments) };
        let mut judge = Running(command.stdout(std::process::Stdio::null()).spawn().unwrap());
        eventually("the case starts", || fixture.has("started"));
        fixture.file("t/1.out", "newer").file("go", "");
        assert_eq!(judge.status(), Some(if is_copying { 2 } else { 0 }));
        assert_eq!(fixture.read("t/1.out"), "newer");
        assert_eq!(fixture.has("t/1.out.1.bak"), is_copying);
    }
}

#[cfg(unix)]
#[test]
fn the_copy_of_a_killed_judge_is_found_by_the_next_run() {
    let fixture = Fixture::new();
    fixture.pair("t/1", "", "precious").file("a.sh", format!("echo bad > t/1.out; {WAITS}"));
    let judge =
        Running(copying(&fixture, &["-d", "t", "-c", "sh a.sh", "-t", "10"]).spawn().unwrap());
    eventually("the case starts", || fixture.has("started"));
    drop(judge);
    let next = || {
        document(
            copying(&fixture, &["-d", "t", "-c", "echo bad", "--format", "json"]).output().unwrap(),
        )
    };
    assert_says(&next()["cases"][0], "its old text is in t/1.out.1.bak");
    assert_eq!(fixture.read("t/1.out.1.bak"), "precious");
    assert_eq!(column(&next(), "verdict"), "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_runs_when_the_copy_does_not_fit_on_the_disk() {
    let fixture = Fixture::new();
    fixture.pair("t/1", "", "precious\n".repeat(20_000));
    // A limit on the size of files makes writing fail as a full disk does.
    let before = format!("trap '' XFSZ; ulimit -f 64; {}", fault("without-listener"));
    let output = fixture.wrapped(&before, "-d t -c 'rm t/1.out' --format json");
    assert_says(&document(output)["cases"][0], "the program was not run");
    assert!(fixture.has("t/1.out"));
}

#[test]
fn an_output_file_that_grows_without_end_is_stopped() {
    let fixture = Fixture::with_sum();
    fixture.manifest("[files]\noutput = \"output.txt\"");
    let write = "head -c 1000000 /dev/zero >> output.txt || exit 1; sleep 0.1";
    fixture.file("a.sh", format!("for i in $(seq 100); do {write}; done; echo survived >&2"));
    let case = fixture.expect(&["sum", "-s", "a.sh", "--output-limit", "1", "-t", "20"], "OLE OLE");
    assert!(!case["stderr"].to_string().contains("survived"), "{case}");
}

/// Only Unix has a limit on the size of a process's files.
#[cfg(unix)]
#[test]
fn an_output_file_is_stopped_near_the_limit() {
    let fixture = Fixture::with_sum();
    fixture.manifest("[files]\noutput = \"output.txt\"");
    fixture.file("a.sh", "head -c 30000000 /dev/zero > output.txt; wc -c < output.txt >&2");
    let case = fixture.expect(&["sum", "-s", "a.sh", "--output-limit", "1"], "OLE OLE");
    let written = case["stderr"].as_str().unwrap().lines().last().unwrap().trim();
    assert!(written.parse::<u64>().unwrap() <= 2 << 20, "{case}");
}
