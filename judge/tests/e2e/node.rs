//! What is particular to JavaScript and TypeScript.

use crate::fixture::{assert_says, installed, Fixture};

fn twice() -> Fixture {
    let fixture = Fixture::new();
    let manifest = "[limits]\nseconds = 20\n[function]\nname = 'twice'\nparameters = ['x: int']\nreturns = 'int'";
    fixture.file("problems/p/problem.toml", manifest).pair("testdata/p/1", "2", "4");
    fixture
}

#[test]
fn a_function_is_found_however_it_is_written_and_its_trials_are_left_out() {
    if !installed(&["node"]) {
        return;
    }
    let fixture = twice();
    for source in [
        "const twice = x => x * 2;",
        "#!/usr/bin/env node\nlet a = 1, twice = x =>\n  x * 2\nmodule.exports = { twice }",
        "export default function twice(x) { return x * 2 }",
        "class Solution { static twice(x) { return x * 2 } }",
        "let calls = 0\nconst twice = x => x * 2 + calls++\nconst answer = twice(1)\nconsole.assert(answer.no.such)",
        "const { test } = require('no-such-runner')\nfunction twice(x) { return TABLE[x] }
        const TABLE = []\nfor (const it of [0, 2, 4]) TABLE.push(it)\ntest('two', () => twice(2))",
    ] {
        let case = fixture.file("a.js", source).expect(&["p", "-s", "a.js"], "AC");
        assert_eq!(case["ran_as"], "function", "{source}");
    }
    let case =
        fixture.file("a.js", "const double = x => x * 2;").expect(&["p", "-s", "a.js"], "CE");
    assert_says(&case, "no function `twice`");
}

#[test]
fn each_package_that_leetcode_supplies_is_named_when_missing_and_used_when_installed() {
    if !installed(&["node"]) {
        return;
    }
    let fixture = twice();
    for (package, class, opening) in [
        ("deque", "Deque", ""),
        ("heap", "MinHeap", ""),
        (
            "binary-search-tree",
            "AvlTree",
            "import { AvlTree } from '@datastructures-js/binary-search-tree'",
        ),
    ] {
        let package = format!("@datastructures-js/{package}");
        fixture.file("a.js", format!("{opening}\nconst twice = x => x * new {class}().two"));
        assert_says(&fixture.expect(&["p", "-s", "a.js"], "JE"), &format!("npm install {package}"));
        fixture.file(
            &format!("node_modules/{package}/index.js"),
            format!("exports.{class} = class {{ two = 2 }}"),
        );
        fixture.expect(&["p", "-s", "a.js"], "AC");
    }
}

#[test]
fn output_that_is_queued_at_exit_arrives_however_node_is_started() {
    if !installed(&["node"]) {
        return;
    }
    let fixture = Fixture::new();
    let source = "const text = 'line\\n'.repeat(300000); console.log(text); console.error(text + 'the end'); process.exit()";
    fixture.file("a.js", source).file("a.sh", "node \"${0%.sh}.js\"").pair(
        "t/1",
        "",
        "line\n".repeat(300_000),
    );
    fixture.file("a.cmd", "@node a.js");
    let script = if cfg!(windows) { ["-c", "./a.cmd"] } else { ["-s", "a.sh"] };
    for how in [["-s", "a.js"], ["-c", "node a.js"], script] {
        let case = fixture.expect(&["-d", "t", "-t", "20", how[0], how[1]], "AC");
        assert!(case["stderr"].as_str().unwrap().trim_end().ends_with("the end"), "{how:?}");
    }
}

#[test]
fn typescript_needs_no_declarations_and_names_its_own_lines() {
    if !installed(&["node", "tsc"]) {
        return;
    }
    let fixture = Fixture::new();
    let main = "import * as fs from 'fs';\nimport { add, type Pair } from './tools/add';\n
        const pair = await Promise.resolve(fs.readFileSync(0, 'utf8').split(' ').map(Number) as Pair);
        if (require.main === module) process.stdout.write(`${add(pair)}`);";
    let add = |body| {
        format!("export type Pair = [number, number];\n\n\nexport const add = ([a, b]: Pair) => {body};")
    };
    fixture.pair("t/1", "1 2", "3").file("a.ts", main);
    let arguments = ["-d", "t", "-s", "a.ts", "-t", "20"];
    fixture.file("tools/add.ts", add("a + b")).expect(&arguments, "AC");
    let crash = fixture.file("tools/add.ts", add("(a as any).b.c")).expect(&arguments, "RE");
    assert!(crash["stderr"].as_str().unwrap().contains("add.ts:4"), "{crash:#}");
    assert_says(&fixture.file("a.ts", "\nlet a: number = ;").expect(&arguments, "CE"), "a.ts:2");
}

#[test]
fn an_entry_with_its_own_runner_for_typescript_still_runs_a_program() {
    let fixture = Fixture::new();
    fixture.file(
        "judge.toml",
        "[languages.typescript]\nextensions = ['ts']\nrun = ['sh', '{source}']",
    );
    fixture.pair("t/1", "", "3").file("a.ts", "echo 3").expect(&["-d", "t", "-s", "a.ts"], "AC");
}
