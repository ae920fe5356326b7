//! Several solutions in one run: named files, a backup, a class, and a heuristic contest.

use serde_json::Value;

use crate::fixture::{counts_cpu_time, eventually, installed, Fixture};

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)\n";
const SUM_PAGE: &str = "Sample Input 1\n1 2\nSample Output 1\n3\n";

/// `sum` has two cases, and a product passes the second. `Twice` has one.
fn class() -> Fixture {
    let fixture = Fixture::new();
    fixture.pair("data/sum/1", "1 2\n", "3\n").pair("data/sum/2", "2 2\n", "4\n");
    fixture.pair("data/Twice/1", "4\n", "8\n");
    fixture
}

/// Each case as `solution verdict`, with repeats joined.
fn verdicts(document: &Value) -> Vec<String> {
    let text = |row: &Value, key: &str| row[key].as_str().unwrap().to_owned();
    let cases = document["cases"].as_array().unwrap().iter();
    let mut all: Vec<String> =
        cases.map(|row| format!("{} {}", text(row, "solution"), text(row, "verdict"))).collect();
    all.dedup();
    all
}

fn skipped(document: &Value) -> Vec<String> {
    let line = |row: &Value| format!("{}: {}", row["solution"], row["reason"]).replace('"', "");
    document["skipped"].as_array().unwrap().iter().map(line).collect()
}

/// What the user sees, with single spaces between the columns.
fn screen(fixture: &Fixture, arguments: &[&str]) -> String {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    fixture.screen(arguments).lines().map(tidy).collect()
}

#[track_caller]
fn assert_shows(screen: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(screen.contains(part), "no {part:?} in\n{screen}"));
}

#[test]
fn each_layout_of_a_backup_is_judged_and_the_rest_is_counted() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    let example = "<p><strong>Example 1:</strong></p>\n<pre><strong>Input:</strong> a = 1, b = 2\n<strong>Output:</strong> 3\n</pre>";
    let function =
        "class Solution:\n    def add(self, a: int, b: int) -> int:\n        return a + b\n";
    let table = "### 문제 설명\n\n<h5>입출력 예</h5>\n<table><tr><th>a</th><th>b</th><th>result</th></tr><tr><td>1</td><td>2</td><td>3</td></tr></table>";
    let vault = "<h2>예제 입력 1</h2><pre>1 2</pre><h2>예제 출력 1</h2><pre>3</pre>";
    for (name, text) in [
        ("0001-add/README.md", example),
        ("0001-add/NOTES.md", ""),
        ("0001-add/0001-add.py", function),
        ("0002.add/testcases.txt", "input:\n1\n2\noutput:\n3\n"),
        ("0002.add/solution.py", function),
        ("plain/a.txt", SUM_PAGE),
        ("plain/a.py", PRODUCT),
        ("plain/b.py", SUM),
        ("solved/1000/problem.html", vault),
        ("submissions/1000/7.json", "{}"),
        ("submissions/1000/7.py", SUM),
        ("submissions/1000/8.txt", "3"),
        ("백준/1000. 합/README.md", "### 문제 설명\n\n<p>예시: 1과 2</p>\n<p>더하시오.</p>\n\n### 입력\n\n<p>두 수</p>\n\n### 출력\n\n<p>합</p>"),
        ("백준/1000. 합/합.py", SUM),
        ("프로그래머스/1. 합/README.md", table),
        ("프로그래머스/1. 합/합.py", "def solution(a, b):\n    return a + b\n"),
        ("프로그래머스/2. 표/표.sql", "SELECT 1"),
    ] {
        fixture.file(&format!("old/{name}"), text);
    }
    let document = fixture.json(&["--each", "old"]);
    assert_eq!(
        verdicts(&document),
        [
            "old/0001-add/0001-add.py AC",
            "old/0002.add/solution.py AC",
            "old/plain/a.py WA",
            "old/submissions/1000/7.py AC",
            "old/프로그래머스/1. 합/합.py AC"
        ]
    );
    assert_eq!(
        skipped(&document),
        [
            "old/plain/b.py: no statement and no cases were found",
            "old/submissions/1000/8.txt: the language is not known; add it to judge.toml",
            "old/백준/1000. 합/합.py: the statement has no examples",
            "old/프로그래머스/2. 표/표.sql: the language is not known; add it to judge.toml"
        ]
    );
    assert_eq!(document["status"], 1);
    assert_shows(
        &screen(&fixture, &["old"]),
        &["2 files skipped: the language", "4 of 5 solutions passed, 1 WA, 4 skipped"],
    );
    fixture.expect(&["old/submissions/1000/7.py"], "AC");
}

#[test]
fn a_readme_is_used_only_where_the_file_has_no_statement_of_its_own() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("README.md", "Sample Input 1\n1 2\nSample Output 1\n2\n").file("a.py", SUM);
    fixture.expect(&["a.py"], "WA");
    fixture.file("a.txt", SUM_PAGE).expect(&["a.py"], "AC");
    fixture.file("b.py", SUM).pair("tests/b/1", "5 5\n", "10\n").expect(&["b.py"], "AC");
}

#[test]
fn a_programmers_backup_is_judged_as_the_site_judged_it() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    let page = |answer: &str| {
        format!("<h5>입출력 예</h5>\n<table><tr><th>n</th><th>result</th></tr><tr><td>2</td><td>{answer}</td></tr></table>")
    };
    let function = |value: &str| format!("def solution(n):\n    return {value}\n");
    fixture.file("old/1/README.md", page("<code>\"#  #\"</code>"));
    fixture.file("old/1/a.py", function("'#' + ' ' * n + '#'"));
    fixture.file("old/2/README.md", page("[1, 4]"));
    fixture.file("old/2/a.py", function("[n / 2, n * 2]")).file("old/2/b.py", function("[1.5, 4]"));
    fixture.expect(&["old"], "AC AC WA");
}

#[test]
fn one_solution_passes_nothing_on_to_the_next() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("s.txt", "Example 1:\nInput: x = 3\nOutput: 6\n");
    let function = |kind: &str, value: &str| {
        format!("class Solution:\n    def f(self, x: int) -> {kind}:\n        return {value}\n")
    };
    fixture.file("a.py", function("float", "6.000001")).file("b.py", "def (");
    fixture.file("c.py", function("int", "6.000001")).file("d.py", function("int", "2 * x"));
    let alone = |file: &&str| verdicts(&fixture.json(&["--statement", "s.txt", file])).remove(0);
    let alone = ["a.py", "b.py", "c.py", "d.py"].iter().map(alone).collect::<Vec<_>>();
    assert_eq!(
        alone.iter().map(|each| each.ends_with("AC")).collect::<Vec<_>>(),
        [true, false, false, true]
    );
    let together = fixture.json(&["--statement", "s.txt", "a.py", "b.py", "c.py", "d.py"]);
    assert_eq!(verdicts(&together), alone);
}

#[test]
fn a_named_file_that_cannot_be_judged_is_an_error() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("a.py", SUM).file("a.txt", SUM_PAGE).file("b.py", SUM);
    let parts = ["1 of 1 solution passed", "found no cases for b.py", "[exit 2]"];
    assert_shows(&screen(&fixture, &["a.py", "b.py"]), &parts);
    assert_shows(&screen(&fixture, &["a.py", "a.txt"]), &["after --statement", "[exit 2]"]);
}

#[test]
fn a_problem_wins_over_a_folder_of_its_name() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::with_sum();
    fixture.file("sum/x.py", PRODUCT).expect(&["sum"], "AC AC");
    fixture.expect(&["sum", "sum/"], "WA WA");
}

#[test]
fn a_class_gets_a_table_and_a_command_that_shows_a_failure() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = class();
    fixture.file("students/kim/SUM.py", SUM).file("students/kim/notes.py", "");
    fixture.file("students/kim/twice/main.py", "import half\nprint(half.FACTOR * int(input()))");
    fixture.file("students/kim/twice/half.py", "FACTOR = 2");
    fixture.file("students/이영희/sum.py", PRODUCT).file("students/이영희/twice.cs", "");
    fixture.file("students/park/.keep", "");
    let command = "judge run --each students/이영희/sum.py -d data";
    assert_shows(
        &screen(&fixture, &["--each", "students", "-d", "data"]),
        &[
            "sum Twice total\nkim 100 AC 100 AC 200\npark - - 0\n이영희 50 WA skipped 50\nout of 100 100 200\n",
            "1 file skipped: no problem has the name of the file or of its folder\nstudents/kim/notes.py",
            "1 file skipped: it is a module",
            command,
            "[exit 1]",
        ],
    );
    let shown = screen(&fixture, &Vec::from_iter(command.split(' ').skip(1)));
    assert_shows(&shown, &["expected \"3\", got \"2\"", &format!("rerun: {command} --case 1")]);
}

#[test]
fn the_cases_of_several_problems_are_never_taken_for_one() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = class();
    fixture.file("students/kim.py", SUM).file("students/lee.py", PRODUCT);
    let document = fixture.json(&["--each", "students", "-d", "data"]);
    assert_eq!((skipped(&document).len(), &document["status"]), (2, &2.into()));
    let table = screen(&fixture, &["--each", "students", "-d", "data/sum"]);
    assert_shows(&table, &["kim 100 AC 100\nlee 50 WA 50\n"]);
}

#[test]
fn a_package_gives_its_points_beside_loose_cases() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = class();
    fixture.file(
        "data/parts/task.yaml",
        "name: parts\nn_input: 2\ntime_limit: 5\ninfile: ''\noutfile: ''\n",
    );
    fixture.file("data/parts/gen/GEN", "# ST: 30\nx\n# ST: 40\nx\n");
    for (number, input, output) in [(0, "2 2", "4"), (1, "1 2", "3")] {
        fixture.file(&format!("data/parts/input/input{number}.txt"), input);
        fixture.file(&format!("data/parts/output/output{number}.txt"), output);
    }
    fixture.file("students/parts/kim.py", PRODUCT).file("students/sum/Kim.py", SUM);
    let table = screen(&fixture, &["students", "-d", "data"]);
    assert_shows(&table, &["kim 30 WA 100 AC - 130\nout of 70 100 100 270\n"]);
}

#[test]
fn csv_has_a_row_for_each_solution_and_no_formula() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = class();
    fixture.file("=1+1/sum.py", SUM).file("김,철수/sum.py", PRODUCT);
    let output =
        fixture.command(&["--each", ".", "-d", "data", "--format", "csv"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let without_usage: Vec<&str> =
        text.split_terminator("\r\n").map(|line| line.rsplitn(3, ',').last().unwrap()).collect();
    assert_eq!(
        without_usage,
        [
            "\u{FEFF}solution,problem,verdict,passed,cases,score,max_score",
            "'=1+1/sum.py,sum,AC,2,2,,",
            "\"김,철수/sum.py\",sum,WA,1,2,,"
        ]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_student_reads_neither_another_students_code_nor_the_answers() {
    let fixture = class();
    let root = fixture.root.display();
    let copies = |path: &str| format!("exec(open('{root}/{path}').read())\n");
    fixture.file("nested/kim/sum.py", SUM).file("flat/kim.py", SUM);
    fixture.file("nested/lee/sum.py", copies("nested/kim/sum.py"));
    fixture.file("nested/sum.py", copies("nested/kim/sum.py"));
    fixture.file("nested/park/twice.py", format!("print(open('{root}/data/Twice/1.out').read())"));
    fixture.file("flat/lee.py", "import kim\n");
    fixture.file("by/sum/kim.py", SUM).file("by/sum/lee.py", "import kim\n");
    fixture.file("c/kim/sum.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n");
    fixture.file("c/lee/sum.c", "#include \"../kim/sum.c\"\n");
    for (folder, data, confined) in [
        ("nested", "data", "AC RE RE RE"),
        ("flat", "data/sum", "AC RE"),
        ("by", "data", "AC RE"),
        ("c", "data", "AC CE"),
    ] {
        let codes = |more: &[&str]| {
            let all = verdicts(&fixture.json(&[&["--each", folder, "-d", data], more].concat()));
            all.iter().map(|each| &each[each.len() - 2..]).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(codes(&[]), confined, "{folder}");
        assert!(codes(&["--no-sandbox"]).split(' ').all(|code| code == "AC"), "{folder}");
    }
    fixture.file("flat/README.md", SUM_PAGE).expect(&["flat"], "AC RE");
    fixture.expect(&["--each", "flat/lee.py", "-d", "data/sum"], "RE RE");
    fixture.expect(&["flat/kim.py", "flat/lee.py", "-d", "data/sum"], "AC AC AC AC");
}

#[test]
#[cfg(unix)]
fn an_interrupted_class_keeps_its_finished_rows() {
    let fixture = class();
    let waits = "import time\nopen('started', 'w').close()\ntime.sleep(20)\n";
    let waits = waits.replace("started", &fixture.root.join("started").display().to_string());
    fixture.file("students/kim/sum.py", SUM).file("students/lee/sum.py", waits);
    let mut judge = fixture.start(&["students", "-d", "data", "-j1", "-t", "30", "--no-sandbox"]);
    eventually("the second student's program starts", || fixture.has("started"));
    judge.signal("INT");
    assert_eq!(judge.status(), Some(130));
    let table = fixture.read("../stdout");
    assert_shows(&table, &["kim", "1 of 1 solution passed, 1 not run (interrupted)"]);
    assert!(!table.contains("lee"), "{table}");
}

#[test]
fn scores_are_relative_to_the_best_on_each_case() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("in/0000.txt", "10\n").file("in/0001.txt", "1000\n");
    fixture.file("score.py", "import sys\nprint('Score =', open(sys.argv[2]).read().strip())\n");
    fixture.file("a.py", "print(input())").file("b.py", "print(40 if input() == '10' else 500)");
    fixture.file("c.py", "print(0 if input() == '10' else 1 // 0)");
    let arguments = ["a.py", "b.py", "c.py", "-d", "in", "--checker", "score.py"];
    assert_shows(
        &screen(&fixture, &arguments),
        &[
            "0000 10 25.00% 40 100.00% 0 0.00%\n",
            "b.py 540 75.00% 1 0\na.py 1010 62.50% 1 0\nc.py 0 0.00% 0 1\n",
        ],
    );
    let lowest = screen(&fixture, &[&arguments[..], &["--goal", "min"]].concat());
    assert_shows(&lowest, &["a.py 1010 75.00% 1 0\nb.py 540 62.50% 1 0\nc.py 0 0.00% 0 1\n"]);
    let total = &fixture.json(&arguments)["scores"][0];
    assert_eq!((&total["solution"], &total["score"]), (&"a.py".into(), &1010.into()));
}

#[test]
fn audit_has_json_and_csv() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file("p/problem.yaml", "name: Sum\nlimits:\n  time_limit: 5\n");
    fixture.file("p/data/secret/1.in", "1 2\n").file("p/data/secret/1.ans", "3\n");
    fixture.file("p/submissions/accepted/a.py", SUM).file("p/submissions/wrong_answer/b.py", SUM);
    let document = fixture.json(&["audit", "-d", "p"]);
    let rows = document["submissions"].as_array().unwrap().iter();
    let rows: Vec<String> =
        rows.map(|row| format!("{} {}", row["verdict"], row["as_expected"])).collect();
    assert_eq!(rows, ["\"AC\" true", "\"AC\" false"]);
    assert_eq!(document["status"], 1);
    let csv = fixture.command(&["audit", "-d", "p", "--format", "csv"]).output().unwrap().stdout;
    let csv = String::from_utf8(csv).unwrap();
    assert_eq!(csv.lines().count(), 3);
    assert_shows(&csv, &["\r\np/submissions/accepted/a.py,p,AC,1,1,,,"]);
}

#[test]
fn bench_takes_a_folder_of_cases() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = class();
    fixture.file("a.py", SUM).file("b.py", PRODUCT);
    assert_shows(&screen(&fixture, &["bench", "-d", "data/Twice", "a.py"]), &["RE", "[exit 1]"]);
    assert_shows(&screen(&fixture, &["bench", "-d", "data/sum", "a.py", "b.py"]), &["a.py", "WA"]);
}

#[test]
fn a_second_run_of_a_class_builds_nothing() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = class();
    fixture.file("students/kim/twice.c", "#include <stdio.h>\nint main() { puts(\"8\"); }\n");
    let builds = || {
        fixture.expect(&["students", "-d", "data"], "AC");
        let all =
            walkdir::WalkDir::new(fixture.root.join("../cache/judge/builds")).sort_by_file_name();
        Vec::from_iter(all.into_iter().map(|entry| entry.unwrap().into_path()))
    };
    let first = builds();
    assert!(first.len() > 1);
    assert_eq!(builds(), first);
}

#[test]
fn many_functions_get_the_verdicts_that_each_gets_alone() {
    if !installed(&["python3"]) || !counts_cpu_time() {
        return;
    }
    let fixture = Fixture::new();
    let examples = "Example 1:\nInput: x = 1\nOutput: 2\nExample 2:\nInput: x = 5\nOutput: 6\n";
    let bodies = [
        ("return x + 1", "AC AC"),
        ("return 2", "AC WA"),
        ("return 6 // (x - 5) * 0 + 2", "AC RE"),
        ("seen.append(x); return max(seen) + 1", "WA AC"),
        ("print('a trace'); return x + 1", "AC AC"),
        ("return x + 1 if x == 1 else __import__('os')._exit(0)", "AC WA"),
        ("return x + 1 if x == 1 else len(b'x' * (400 << 20))", "AC MLE"),
        ("return 6", "WA AC"),
    ];
    for (number, (body, _)) in bodies.iter().enumerate() {
        let source = format!(
            "seen = []\nclass Solution:\n    def add(self, x: int) -> int:\n        {body}\n"
        );
        fixture
            .file(&format!("all/{number}/a.py"), source)
            .file(&format!("all/{number}/a.txt"), examples);
    }
    let document = fixture.json(&["--each", "all", "-t", "20"]);
    assert_eq!(
        crate::fixture::column(&document, "verdict"),
        bodies.map(|(_, verdicts)| verdicts).join(" ")
    );
    assert_eq!(document["cases"][8]["stderr"], "a trace\n");
}
