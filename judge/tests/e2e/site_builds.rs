//! A solution is built and run as its site or its package would do it.

use crate::fixture::{assert_says, has_sanitizers, installed, Fixture};

const ATCODER: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a";
const BAEKJOON: &str = "https://www.acmicpc.net/problem/1";

/// The problem `p` at this address, whose one case gives 1 and 2, and wants 3.
fn on(url: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("problems/p/problem.toml", format!("url = \"{url}\""));
    fixture.pair("testdata/p/1", "1 2\n", "3\n");
    fixture
}

fn leetcode(task: &str, input: &str, output: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("a.txt", format!("{task}\n\nExample 1:\nInput: {input}\nOutput: {output}\n"));
    fixture
}

fn printing_3_if(condition: &str) -> String {
    format!("#include <stdio.h>\nint main() {{\n#if {condition}\nputs(\"3\");\n#endif\n}}")
}

#[test]
fn each_judge_defines_its_own_macro() {
    if !installed(&["gcc"]) {
        return;
    }
    let (atcoder, baekjoon) = (on(ATCODER), on(BAEKJOON));
    atcoder.file("a.c", printing_3_if("ATCODER && !BOJ")).expect(&["p", "a.c"], "AC");
    atcoder.expect(&["p", "a.c", "--debug"], "WA");
    baekjoon.file("a.c", printing_3_if("BOJ && !ATCODER")).expect(&["p", "a.c"], "AC");
    baekjoon.file("cms/task.yaml", "name: cms\nn_input: 1\ninfile: ''\noutfile: ''\n");
    baekjoon.file("cms/input/input0.txt", "").file("cms/output/output0.txt", "3");
    baekjoon.file("b.c", printing_3_if("EVAL")).expect(&["-d", "cms", "b.c"], "AC");
}

#[test]
fn another_standard_builds_what_the_usual_one_refuses_and_is_named() {
    if !installed(&["g++"]) {
        return;
    }
    let fixture = on(BAEKJOON);
    fixture.file(
        "a.cpp",
        "#include <cstdio>\nint main() { int requires = 3; printf(\"%d\", requires); }",
    );
    for _ in ["built", "cached"] {
        let screen = fixture.screen(&["p", "a.cpp"]);
        assert!(screen.contains("built as C++17") && screen.ends_with("[exit 0]"), "{screen}");
    }
    fixture.file("b.cpp", "int main() { int requires = 3;\nreturn requires + missing; }");
    assert_says(&fixture.expect(&["p", "b.cpp"], "CE"), "missing");
    fixture.file("judge.toml", "[languages.cpp]\nflags = ['-std=c++20']");
    fixture.expect(&["p", "a.cpp"], "CE");
}

#[test]
fn a_polygon_solution_is_built_in_the_standard_that_its_type_names() {
    if !installed(&["g++"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file(
        "pack/problem.xml",
        "<problem short-name='p'><judging><testset name='tests'><time-limit>9000</time-limit>\
         <memory-limit>268435456</memory-limit><test-count>1</test-count>\
         <input-path-pattern>tests/%d</input-path-pattern>\
         <answer-path-pattern>tests/%d.a</answer-path-pattern></testset></judging><assets><solutions>\
         <solution tag='main'><source path='a.cpp' type='cpp.g++14'/></solution></solutions></assets></problem>",
    );
    fixture.file("pack/tests/1", "").file("pack/tests/1.a", "3");
    fixture.file("pack/a.cpp", printing_3_if("__cplusplus == 201402L"));
    fixture.expect(&["-d", "pack", "pack/a.cpp"], "AC");
}

#[test]
fn a_library_that_the_site_has_is_named_when_it_is_not_installed() {
    if !installed(&["g++", "python3"]) {
        return;
    }
    for (url, verdicts) in [(ATCODER, ["JE", "JE"]), (BAEKJOON, ["CE", "RE"])] {
        let fixture = on(url);
        fixture.file("judge.toml", "[languages.python]\nrun = ['python3', '-S', '{source}']");
        fixture.file("a.cpp", "#include <atcoder/absent>").file("a.py", "import numpy");
        assert_says(&fixture.expect(&["p", "a.cpp"], verdicts[0]), "atcoder/absent");
        assert_says(&fixture.expect(&["p", "a.py"], verdicts[1]), "numpy");
        fixture.file("b.py", "import nunpy").expect(&["p", "b.py"], "RE");
    }
}

#[cfg(unix)]
#[test]
fn baekjoon_gives_pypy_more_memory_than_cpython() {
    let fixture = on(BAEKJOON);
    fixture.file("pypy3", "#!/bin/sh\necho 3").file("a.py", "");
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(fixture.root.join("pypy3"), mode).unwrap();
    let screen = fixture.screen(&["p", "-c", "./pypy3 a.py"]);
    assert!(screen.contains("of 640 MiB"), "{screen}");
}

#[test]
fn a_read_past_the_end_fails_on_leetcode_and_pairs_are_arrays() {
    if !installed(&["g++"]) || !has_sanitizers() {
        return;
    }
    let fixture = leetcode("Swap each pair.", "pairs = [[1,2]], extra = 0", "[[2,1]]");
    let source = "#include <vector>\nusing namespace std;
        vector<pair<int, int>> swapped(vector<pair<int, int>>& pairs, int extra) {
            volatile int last = pairs[pairs.size() - 1 + extra].first;
            return {{pairs[0].second, pairs[0].first}}; }";
    fixture.file("a.cpp", source);
    fixture.expect(&["a.cpp"], "AC");
    fixture.file("a.txt", fixture.read("a.txt").replace("extra = 0", "extra = 1"));
    let case = fixture.expect(&["a.cpp"], "RE");
    assert_says(&case, "a.cpp:4");
    let stderr = case["stderr"].as_str().unwrap();
    assert!(stderr.contains("SUMMARY: ") && !stderr.contains("Shadow bytes"), "{stderr}");
}

#[test]
fn leetcode_wants_its_own_nodes_where_the_statement_asks_for_nodes() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = leetcode("Double each value, and return the new head.", "head = [1]", "[2]");
    let nodes = "def double(head): return ListNode(head.val * 2)";
    fixture.file("a.py", nodes).expect(&["a.py"], "AC");
    let array = "def double(head): return [head.val * 2]";
    assert_says(&fixture.file("a.py", array).expect(&["a.py"], "WA"), "ListNode");
    let own = "class ListNode:\n def __init__(self, val): self.val, self.next = val, None\n";
    let case = fixture.file("a.py", format!("{own}{nodes}")).expect(&["a.py"], "RE");
    assert_says(&case, "LeetCode would reject");
    let values = leetcode("Return an array of the list's doubled values.", "head = [1]", "[2]");
    values.file("a.py", array).expect(&["a.py"], "AC");
}

#[cfg(unix)]
#[test]
fn a_placeholder_for_javac_counts_as_not_installed() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/sum/submissions/accepted/Main.java", "class Main {}");
    fixture.file("bin/javac", "#!/bin/sh\necho 'There is no Java runtime.' >&2; exit 1");
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(fixture.root.join("bin/javac"), mode).unwrap();
    let path = format!("{}/bin:{}", fixture.root.display(), std::env::var("PATH").unwrap());
    let output = fixture.command(&["audit", "sum"]).env("PATH", path).output().unwrap();
    let screen = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(screen.contains("`javac` is not installed"), "{screen}");
}

#[test]
#[cfg(target_os = "linux")]
fn node_keeps_within_a_hard_limit_on_the_stack_and_checks_a_module() {
    if !installed(&["node"]) {
        return;
    }
    let fixture = on(BAEKJOON);
    fixture.file("a.js", "function f() { f(); }\ntry { f(); } catch { console.log(3); }");
    let output = fixture.wrapped("ulimit -Ss 8000; ulimit -Hs 16000;", "p a.js");
    assert!(output.status.success(), "{output:?}");
    fixture.file("b.js", "import fs from 'fs';\nconsole.log(3;");
    assert_says(&fixture.expect(&["p", "b.js"], "CE"), "b.js:2");
}
