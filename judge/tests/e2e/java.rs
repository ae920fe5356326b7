//! Java's other files, its toolchain, and the shapes that editors give a solution.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use crate::fixture::{assert_says, installed, native, Fixture};

const TOOLS: [&str; 2] = ["javac", "java"];

#[test]
fn files_beside_a_program_are_built_with_it_and_again_when_they_change() {
    if !installed(&TOOLS) {
        return;
    }
    let fixture = Fixture::new();
    let main = "package app; import java.util.*; import tools.*;
        public class Main { public static void main(String[] a) {
            int[] B = {new Stack<Integer>().size()}; System.out.println(Sum.of(One.VALUE) + B[0]); } }";
    let sum = |added| {
        format!("package tools; public class Sum {{\n public static int of(int x) {{ return x + {added}; }} }}")
    };
    fixture
        .pair("t/1", "", "3\n")
        .file("src/app/Main.java", main)
        .file("src/tools/Sum.java", sum("2"));
    fixture.file("src/app/One.java", "package app; class One { static final int VALUE = 1; }");
    // Other problems' files, which the program seems to name and does not need.
    fixture
        .file("src/app/Stack.java", "package app; class Stack {}")
        .file("src/app/B.java", "package app; class B { oops }");
    let arguments = ["-d", "t", "-s", "src/app/Main.java", "-t", "20"];
    fixture.expect(&arguments, "AC");
    fixture.file("src/tools/Sum.java", sum("3")).expect(&arguments, "WA");
    assert_says(
        &fixture.file("src/tools/Sum.java", sum("oops")).expect(&arguments, "CE"),
        &native("tools/Sum.java:2"),
    );
}

#[test]
fn an_inner_solution_gets_the_users_own_nodes_and_serves_many_calls() {
    if !installed(&TOOLS) {
        return;
    }
    let fixture = Fixture::new();
    let source = "import shapes.ListNode;
        public class P12 { public static void main(String[] a) {}
            class Solution { int calls; public int second(ListNode head) { return head.second() + calls++; } } }";
    let node = "package shapes; public class ListNode { private int val; ListNode next;
        public ListNode(int[] all) { val = all[0]; } ListNode(int val, ListNode next) {} public int second() { return next.val; } }";
    fixture.file("P12.java", source).file("shapes/ListNode.java", node);
    let manifest = "[function]\nname = 'second'\nparameters = ['head: ListNode']\nreturns = 'int'";
    fixture.file("problems/p/problem.toml", manifest).pair(
        "testdata/p/1",
        "[4,5]\n[1,9,2]",
        "5\n9",
    );
    fixture.expect(&["p", "-s", "P12.java", "-t", "20"], "AC");
}

#[cfg(unix)]
#[test]
fn a_javac_with_no_jdk_behind_it_is_no_compile_error() {
    if !installed(&["java"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("bin/javac", "#!/bin/sh\necho 'Unable to locate a Java Runtime.' >&2; exit 1\n");
    fs::set_permissions(fixture.root.join("bin/javac"), fs::Permissions::from_mode(0o755)).unwrap();
    fixture
        .pair("t/1", "", "")
        .file("Main.java", "class Main { public static void main(String[] a) {} }");
    fixture.file(
        "problems/p/problem.toml",
        "[function]\nname = 'f'\nparameters = ['x: int']\nreturns = 'int'",
    );
    fixture
        .pair("testdata/p/1", "1", "1")
        .file("a.java", "class Solution { int f(int x) { return x; } }");
    let path = format!("{}:{}", fixture.root.join("bin").display(), std::env::var("PATH").unwrap());
    for arguments in [&["-d", "t", "-s", "Main.java"][..], &["p", "-s", "a.java"]] {
        let output = fixture.command(arguments).env("PATH", &path).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(2), "{said}");
        assert!(said.contains("Unable to locate a Java Runtime"), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn an_edit_compiles_only_the_solution_and_a_changed_javac_gets_its_own_archive() {
    if !installed(&TOOLS) {
        return;
    }
    let fixture = Fixture::new();
    let wrapper = |comment: &str| {
        let script =
            format!("#!/bin/sh\n# {comment}\necho \"$*\" >> \"$0.log\"\nexec javac \"$@\"\n");
        fixture.file("bin/javac", script);
        fs::set_permissions(fixture.root.join("bin/javac"), fs::Permissions::from_mode(0o755))
            .unwrap();
    };
    fixture.trust().file("judge.toml", "[languages.java]\nbuild = ['bin/javac', '-J-XX:TieredStopAtLevel=1', '-cp', '{dir}', '-d', '{dir}', '{source}']");
    fixture.file(
        "problems/p/problem.toml",
        "[limits]\nseconds = 20\n[function]\nname = 'f'\nparameters = ['x: int']\nreturns = 'int'",
    );
    fixture.pair("testdata/p/1", "1", "1");
    // These archives are of no use to the other tests.
    fs::remove_file(fixture.root.join("../cache/judge/shared")).unwrap();
    let edit = |body: &str, verdict| {
        fixture.file("a.java", format!("class Solution {{ int f(int x) {{ return {body}; }} }}"));
        fixture.file("bin/javac.log", "").expect(&["p", "-s", "a.java"], verdict);
        let log = fixture.read("bin/javac.log");
        let archive = log
            .split("SharedArchiveFile=")
            .nth(1)
            .map(|rest| rest.lines().next().unwrap().to_owned());
        (log.contains("JudgeDriver.java"), archive.unwrap_or_else(|| panic!("no archive in {log}")))
    };
    wrapper("old");
    let (first, second) = (edit("x", "AC"), edit("-x", "WA"));
    assert_eq!((first.0, second.0, &first.1), (true, false, &second.1));
    wrapper("a newer one");
    assert_ne!(edit("-x", "WA").1, first.1);
}
