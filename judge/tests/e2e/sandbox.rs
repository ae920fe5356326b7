//! `--sandbox`, tried on files, listeners and processes that the tests make.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;

use predicates::str::contains;

use crate::fixture::{assert_says, column, fault, installed, Fixture, Running, SUM};

/// Whether this kernel can confine. In CI one that cannot fails the test.
pub fn can_confine() -> bool {
    let screen = Fixture::with_sum().screen(&["--sandbox"]);
    let is_refused = screen.contains("the sandbox cannot be used here");
    if is_refused {
        assert!(std::env::var_os("CI").is_none(), "{screen}");
        std::io::Write::write_all(&mut std::io::stderr(), b"skipping: no sandbox here\n").unwrap();
    }
    !is_refused
}

fn with_reach() -> Fixture {
    let fixture = Fixture::new();
    fixture.file("reach.c", include_str!("../programs/reach.c"));
    fixture
}

#[test]
fn what_works_outside_the_sandbox_is_refused_inside() {
    if !can_confine() || !installed(&["gcc"]) {
        return;
    }
    let fixture = with_reach();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _local = UnixListener::bind(fixture.root.join("socket")).unwrap();
    let bystander = Running(Command::new("sleep").arg("60").spawn().unwrap());
    let file = |name: &str| fixture.file(name, "mine").root.join(name).display().to_string();
    let acts = [
        format!("read {}", file("notes.txt")),
        format!("read {}", file("../home/.ssh/key")),
        format!("read {}", fixture.root.join("t/0.out").display()),
        format!("write {}", file("written")),
        format!("write {}", fixture.root.join("new").display()),
        format!("write {}", fixture.temporary_folder().join("new").display()),
        format!("truncate {}", file("truncated")),
        format!("empty {}", file("emptied")),
        format!("remove {}", file("removed")),
        format!("link {}", file("linked")),
        format!("chmod {}", file("changed")),
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("local {}", fixture.root.join("socket").display()),
        format!("signal {}", bystander.0.id()),
        format!("renice {}", bystander.0.id()),
        "variable XDG_CONFIG_HOME".to_owned(),
    ];
    // Seccomp must make up for what each older version of Landlock lacks.
    let confined = ["1", "2", "3", "5", "6"].map(|version| ("--sandbox", version, "refused"));
    for (option, version, result) in confined.into_iter().chain([("--no-sandbox", "6", "done")]) {
        for (number, act) in acts.iter().enumerate() {
            fixture.pair(&format!("t/{number}"), act, result);
        }
        assert_eq!(
            verdicts_under(&fixture, version, option),
            vec!["AC"; acts.len()].join(" "),
            "{version}"
        );
    }
}

fn verdicts_under(fixture: &Fixture, landlock: &str, option: &str) -> String {
    let mut judge = fixture.command(&["-d", "t", "-s", "reach.c", "--format", "json", option]);
    let output = judge.env("JUDGE_LANDLOCK_ABI", landlock).output().unwrap();
    column(&serde_json::from_slice(&output.stdout).unwrap(), "verdict")
}

#[test]
fn a_program_keeps_its_scratch_folder_its_input_and_its_own_tree() {
    if !can_confine() || !installed(&["gcc"]) {
        return;
    }
    let fixture = with_reach();
    let acts = ["write here", "write /dev/null", "read /dev/stdin", "signal-self -", "processes 8"];
    for (number, act) in acts.iter().enumerate() {
        fixture.pair(&format!("t/{number}"), act, "done");
    }
    fixture.pair("t/large", format!("read /dev/stdin\n{}", " ".repeat(17 << 20)), "done");
    for version in ["1", "6"] {
        assert_eq!(verdicts_under(&fixture, version, "--sandbox"), "AC AC AC AC AC AC");
    }
}

#[test]
fn processes_are_capped_and_their_memory_is_summed() {
    if !can_confine() || !installed(&["gcc"]) {
        return;
    }
    let fixture = with_reach();
    fixture.pair("t/1", "processes 100", "done").pair("t/2", "memory 30", "done");
    let arguments = ["-d", "t", "-s", "reach.c", "--memory-limit", "80", "-t", "5", "--sandbox"];
    assert_says(&fixture.expect(&arguments, "RE MLE"), "more processes");
    fixture.expect(&arguments[..8], "AC AC");
}

#[test]
fn a_build_reads_the_headers_beside_it_and_not_the_cases() {
    if !can_confine() || !installed(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    let including = |name| {
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{name}\"\n); }}")
    };
    fixture.pair("t/1", "1 2\n", "3\n").file("lib/three.h", "3");
    fixture.file("fair.c", including("lib/three.h")).file("peek.c", including("t/1.out"));
    fixture.expect(&["-d", "t", "-s", "fair.c", "--sandbox"], "AC");
    // What was built outside the sandbox does not stand in for a confined build.
    fixture.expect(&["-d", "t", "-s", "peek.c"], "AC");
    assert_says(
        &fixture.expect(&["-d", "t", "-s", "peek.c", "--sandbox"], "CE"),
        "Permission denied",
    );
}

#[test]
fn a_checker_and_an_interactor_work_and_are_confined() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::with_sum();
    let stray = format!("echo x > '{}'", fixture.root.join("stray").display());
    fixture.file(
        "check.sh",
        format!("{stray}; echo fine > \"$3/judgemessage.txt\" && cmp - \"$2\" && exit 42"),
    );
    fixture.file(
        "interact.sh",
        format!("{stray}; cat \"$1\"; read sum; echo $sum > \"$2\"; cmp \"$2\" \"$3\""),
    );
    fixture.expect(&["--sandbox", "--checker", "check.sh", "--protocol", "kattis"], "AC AC");
    fixture.expect(&["--sandbox", "--interactor", "interact.sh"], "AC AC");
    fixture.file("a.sh", SUM).expect(&["--sandbox", "-c", "sh a.sh"], "AC AC");
    assert!(!fixture.has("stray"));
}

#[test]
fn a_package_cannot_name_a_users_file_for_its_programs_to_read() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::new();
    let arguments =
        format!("args: ['{}']", fixture.file("diary", "mine").root.join("diary").display());
    fixture.file("p/problem.yaml", "").file("p/data/secret/1.yaml", arguments);
    fixture.pair("p/data/secret/1", "", "mine");
    fixture.expect(&["-d", "p", "-c", "cat", "--no-sandbox"], "AC");
    fixture.judge(&["-d", "p", "-c", "cat"]).code(2).stderr(contains("diary"));
}

#[test]
fn the_users_own_default_holds_in_a_workspace_that_has_other_settings() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::with_sum();
    let shell = fixture.read("../config/judge/judge.toml");
    fixture
        .file("../config/judge/judge.toml", "sandbox = true")
        .file("judge.toml", format!("sandbox = false\n{shell}"));
    fixture.file("a.sh", format!("echo x > '{}'; {SUM}", fixture.root.join("stray").display()));
    fixture.expect(&["-s", "a.sh"], "AC AC");
    assert!(!fixture.has("stray"));
    fixture.expect(&["-s", "a.sh", "--no-sandbox"], "AC AC");
    assert!(fixture.has("stray"));
}

#[test]
fn a_toolchain_under_the_home_folder_is_readable_and_the_rest_of_it_is_not() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::new();
    let home = fixture.root.with_file_name("home");
    fixture.file(
        "../home/.local/bin/toy",
        "#!/bin/sh\ncat ~/.local/lib/toy; cat ~/.local/share/diary; true",
    );
    Command::new("chmod").arg("+x").arg(home.join(".local/bin/toy")).status().unwrap();
    fixture
        .file("../home/.local/lib/toy", "library")
        .file("../home/.local/share/diary", " and diary");
    fixture
        .file("judge.toml", "[languages.toy]\nextensions = [\"toy\"]\nrun = [\"toy\"]")
        .file("a.toy", "");
    fixture.pair("t/1", "", "library");
    let before = format!("HOME='{}'; PATH=$HOME/.local/bin:$PATH", home.display());
    let output = fixture.wrapped(&before, "-d t -s a.toy --sandbox --format json");
    assert_eq!(column(&serde_json::from_slice(&output.stdout).unwrap(), "verdict"), "AC");
}

#[test]
fn a_kernel_without_landlock_runs_nothing() {
    let fixture = Fixture::with_sum();
    fixture.file("a.sh", format!("echo x > '{}'", fixture.root.join("ran").display()));
    let output = fixture.wrapped(&fault("without-landlock"), "-s a.sh --sandbox");
    assert_cmd::assert::Assert::new(output).code(2).stderr(contains("nothing was run"));
    assert!(!fixture.has("ran"));
}

fn works_confined(tools: &[&str], name: &str, source: &str) {
    if can_confine() && installed(tools) {
        let fixture = Fixture::new();
        fixture.pair("t/1", "1 2\n", "3\n").file(name, source);
        fixture.expect(&["-d", "t", "-s", name, "--sandbox", "-t", "10"], "AC");
    }
}

#[test]
fn cpp_works_confined() {
    let source =
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }";
    works_confined(&["g++"], "a.cpp", source);
}

#[test]
fn rust_works_confined() {
    works_confined(
        &["rustc"],
        "a.rs",
        "fn main() { std::thread::spawn(|| println!(\"3\")).join().unwrap() }",
    );
}

#[test]
fn python_works_confined() {
    works_confined(
        &["python3"],
        "a.py",
        "import tempfile\ntempfile.TemporaryFile()\nprint(sum(map(int, input().split())))",
    );
}

#[test]
fn java_works_confined() {
    let source =
        "class Main { public static void main(String[] words) { System.out.println(3); } }";
    works_confined(&["javac"], "a.java", source);
}

#[test]
fn javascript_works_confined() {
    works_confined(
        &["node"],
        "a.js",
        "console.log(require('fs').readFileSync('/dev/stdin').length - 1)",
    );
}

#[test]
fn typescript_works_confined() {
    works_confined(&["node", "tsc"], "a.ts", "const sum: number = 3;\nconsole.log(sum);");
}

#[test]
fn go_works_confined() {
    works_confined(
        &["go"],
        "a.go",
        "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"3\") }",
    );
}

#[test]
fn kotlin_works_confined() {
    works_confined(&["kotlinc"], "a.kt", "fun main() = println(3)");
}
