//! A contest from import to submission: letters, templates and `main.*`.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{json, Value};

use crate::fixture::{installed, Fixture, SUM};
use crate::import::{listen, post, task};

/// What the judge said.
fn import(fixture: &Fixture, tasks: &[Value]) -> String {
    let (mut judge, address) = listen(fixture);
    for task in tasks {
        assert_eq!(post(&address, "chrome-extension://abc", task), "200");
    }
    assert_eq!(judge.status(), Some(0));
    fixture.read("../stdout") + &fixture.read("../stderr")
}

fn whole_round() -> [Value; 3] {
    ["A. Apples", "B. Bananas", "C1. Cabbage"]
        .map(|name| task(name, "https://codeforces.com/contest/118/problems", 3))
}

#[test]
fn a_letter_is_of_the_latest_contest_and_a_code_lasts() {
    let fixture = Fixture::new();
    let problem = |arguments: &[&str]| fixture.expect(arguments, "AC")["problem"].clone();
    import(&fixture, &whole_round());
    fixture.file("a.sh", SUM).file("C1.sh", SUM).file("118B.sh", SUM);
    assert_eq!(problem(&["a.sh"]), "a-apples");
    assert_eq!(problem(&["C1.sh"]), "c1-cabbage");
    assert_eq!(problem(&["B", "a.sh"]), "b-bananas");

    let url = |task| format!("https://atcoder.jp/contests/abc311/tasks/abc311_{task}");
    import(&fixture, &[task("A - First", &url("a"), 1)]);
    import(&fixture, &[task("D - Floor", &url("d"), 1)]);
    assert_eq!(problem(&["a.sh"]), "a-first");
    assert_eq!(problem(&["abc311_d", "a.sh"]), "d-floor");
    assert_eq!(problem(&["118A", "a.sh"]), "a-apples");
    assert_eq!(problem(&["118B.sh"]), "b-bananas");
    fixture.judge(&["new", &url("d")]).code(2).stderr(contains("already here, as d-floor"));
    fixture.judge(&["C1.sh"]).code(2).stderr(contains("found no cases"));

    assert_eq!(import(&fixture, &whole_round()).matches("already here").count(), 3);
    assert_eq!(problem(&["a.sh"]), "a-apples");
}

#[test]
fn problems_that_share_an_address_are_all_made_once() {
    let fixture = Fixture::new();
    let tasks = ["One", "Two", "Three"].map(|name| task(name, "https://example.com/all", 3));
    assert_eq!(import(&fixture, &tasks).matches("created").count(), 3);
    assert_eq!(import(&fixture, &tasks).matches("already here").count(), 3);
}

#[test]
fn a_copy_of_the_template_is_the_solution_once_it_is_edited() {
    let fixture = Fixture::new();
    fixture.file("../config/judge/template.sh", "exit 1\n").file("../config/judge/template.py", "");
    import(&fixture, &whole_round());
    assert_eq!(fixture.read("problems/b-bananas/main.sh"), "exit 1\n");
    fixture.file("../config/judge/template.sh", "exit 2\n").file("problems/a-apples/main.sh", SUM);
    fixture.judge(&[]).success().stdout(contains("not started").count(2));
    fixture.expect(&["a"], "AC");
    fixture.judge(&["b"]).code(2).stderr(contains("is still the template"));

    fixture.file("judge.toml", "template = \"mine/start.py\"").file("mine/start.py", "# mine");
    fixture.judge(&["new", "fresh"]).success().stdout(contains("problems/fresh/main.py"));
    assert_eq!(fixture.read("problems/fresh/main.py"), "# mine");
}

#[test]
fn of_two_solutions_the_one_saved_last_is_taken_and_named() {
    let fixture = Fixture::new();
    fixture
        .pair("testdata/p/1", "1 2", "3")
        .file("problems/p/main.py", "")
        .file("problems/p/main.sh", SUM);
    let older = fs::File::open(fixture.root.join("problems/p/main.py")).unwrap();
    older.set_modified(std::time::UNIX_EPOCH).unwrap();
    fixture.judge(&["p"]).success().stderr(contains("using problems/p/main.sh"));
}

#[test]
fn new_takes_an_address_or_an_id_in_any_case_and_asks_for_no_rust() {
    let fixture = Fixture::new();
    let no_rust = || contains("src/bin").not();
    fixture.judge(&["new", "Two-Sum"]).success().stdout(no_rust());
    assert!(no_rust().eval(&fixture.read("problems/two-sum/problem.toml")));
    fixture.judge(&["TWO-SUM"]).code(2).stderr(contains("problems/two-sum/main.*").and(no_rust()));

    fixture.judge(&["new", "https://codeforces.com/problemset/problem/118/A"]).success();
    let sent = task("A. Apples", "https://codeforces.com/contest/118/problem/A", 1);
    assert!(import(&fixture, &[sent]).contains("added 1 sample to cf-118a"));
    fixture.file("a.sh", SUM).expect(&["a.sh"], "AC");
}

#[test]
fn an_import_that_is_killed_leaves_all_of_the_problem_or_none() {
    let fixture = Fixture::new();
    let mut large = task("Large", "https://example.com/large", 1);
    large["tests"] = vec![json!({"input": "1 2\n", "output": "3\n"}); 1000].into();
    let (mut judge, address) = listen(&fixture);
    let body = large.to_string();
    let mut stream = std::net::TcpStream::connect(address).unwrap();
    let request = format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    std::io::Write::write_all(&mut stream, request.as_bytes()).unwrap();
    crate::fixture::eventually("it writes", || fixture.has("testdata"));
    judge.0.kill().unwrap();
    judge.status();
    let files = || fs::read_dir(fixture.root.join("testdata/large")).map_or(0, Iterator::count);
    assert!([0, 2000].contains(&files()));
    import(&fixture, &[large]);
    assert_eq!(files(), 2000);
    assert_eq!(fs::read_dir(fixture.root.join("testdata")).unwrap().count(), 1);
}

#[test]
fn a_problem_is_judged_as_it_was_imported() {
    let fixture = Fixture::new();
    let [mut words, mut files, mut dialogue] = whole_round();
    words["tests"][0]["output"] = "YES\n2\n".into();
    files["input"] = json!({"type": "file", "fileName": "in.txt"});
    files["output"] = json!({"type": "file", "fileName": "out.txt"});
    dialogue["interactive"] = true.into();
    let mut strict = task("Strict", "https://atcoder.jp/contests/x/tasks/x_a", 1);
    strict["tests"] = words["tests"].clone();
    import(&fixture, &[strict]);
    import(&fixture, &[words, files, dialogue]);
    fixture.file("a.sh", "echo yes; echo 2").expect(&["a.sh"], "AC");
    fixture.expect(&["strict", "a.sh"], "WA");
    fixture.file("b.sh", format!("exec <in.txt >out.txt; {SUM}")).expect(&["b.sh"], "AC");
    for text in [SUM, "echo 0"] {
        fixture.file("c1.sh", text).expect(&["c1.sh"], "JE");
    }
}

#[test]
fn headers_are_inlined_once_each_and_what_cannot_be_is_named() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("judge.toml", "[languages.c]\ninclude = [\"lib\"]");
    fixture.file("lib/base.h", "#pragma once\nstatic int base = 1;");
    fixture.file(
        "lib/deep/two.h",
        "#ifndef TWO\n#define TWO\n#include \"../base.h\"\nstatic int two = 2;\n#endif\n",
    );
    fixture.file("lib/late.h", "#pragma once\nstatic int late = 4;\n").file("again.h", "+ 8\n");
    fixture
        .file("lib/atcoder/all", "#include \"atcoder/dsu.hpp\"\n")
        .file("lib/atcoder/dsu.hpp", "static int dsu = 32;\n");
    let source = "#include <stdio.h>\n#include <deep/two.h>\n#include \"base.h\"\n#include <deep/two.h>\n\
        #ifdef LOCAL\n#include \"late.h\"\n#include \"absent.h\"\n#endif\n#include \"late.h\"\n\
        /*\n#include \"commented.h\"\n*/\n#include <atcoder/all>\n\
        int main() { printf(\"%d\", base + two + late + dsu\n#include \"again.h\"\n#include \"again.h\"\n); }";
    let bundled = fixture.file("d.c", source).judge(&["bundle", "d.c"]).success();
    let bundled = bundled
        .stderr(contains("d.c:7: `#include \"absent.h\"`").and(contains("warning").count(1)));
    let text = String::from_utf8(bundled.get_output().stdout.clone()).unwrap();
    assert_eq!([text.matches("int base").count(), text.matches("int two").count()], [1, 1]);
    Fixture::new().pair("1", "", "55").file("alone.c", text).expect(&["-d", ".", "alone.c"], "AC");

    fixture.judge(&["new", "https://atcoder.jp/contests/abc311/tasks/abc311_d"]).success();
    let kept = contains("#include <atcoder/all>").and(contains("int dsu").not());
    fixture.judge(&["bundle", "d.c"]).success().stdout(kept);
}
