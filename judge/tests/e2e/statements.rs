//! A file and a pasted statement are enough. Every statement here is invented.

use std::io::Write;
use std::process::{Output, Stdio};

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::{assert_says, judge_path, Fixture, SUM};

fn sample(legend: &str, output: &str) -> String {
    format!("{legend}\n\n예제 입력 1 복사\n1 2\n예제 출력 1 복사\n{output}\n")
}

fn piped(fixture: &Fixture, arguments: &[&str], text: &str) -> Output {
    let mut command = fixture.command(arguments);
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    judge.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    judge.wait_with_output().unwrap()
}

#[test]
fn a_files_cases_are_the_first_that_exist_and_the_report_says_which() {
    let fixture = Fixture::new();
    let using = |words: &str| {
        fixture.judge(&["src/sum.sh"]).code(0).stdout(contains(words));
    };
    fixture.file("src/sum.sh", SUM);
    let ways =
        contains("src/sum.txt").and(contains(".cph/")).and(contains("judge PROBLEM src/sum.sh"));
    fixture.judge(&["src/sum.sh"]).code(2).stderr(ways);

    fixture.pair("src/tests/1", "1 1\n", "2\n");
    using("the cases in src/tests");
    fixture.file("src/testcases.txt", "input:\n2 2\noutput:\n4\n\ninput:\n2 3\noutput:\n5\n");
    using("leetgo saved in src/testcases.txt");
    let saved = r#"{"name":"A","url":"","timeLimit":3000,"memoryLimit":64,"tests":[{"id":1,"input":"3 3\n","output":"6"}]}"#;
    fixture.file("src/.cph/.sum.sh_0a1b.prob", saved).file("src/.cph/.sum.sh_x.sh_0a.prob", "{");
    using("cph saved in src/.cph/.sum.sh_0a1b.prob");
    using("of 3 s");
    fixture.file("src/sum.sh", format!("# Sample Input 1\n# 4 4\n# Sample Output 1\n# 8\n{SUM}"));
    using("the comments of src/sum.sh");
    fixture.file("src/sum.txt", "5 5\n").file("src/sum.md", sample("", "3"));
    using("the examples in src/sum.md (Baekjoon)");
    fixture.manifest("").pair("testdata/sum/1", "6 6\n", "12\n");
    using("the cases of sum");
}

#[test]
fn a_file_belongs_to_the_problem_whose_folder_it_is_in() {
    let fixture = Fixture::with_sum();
    fixture.file("problems/other/problem.toml", "").pair("testdata/other/1", "1 2\n", "0\n");
    fixture.file("problems/sum/tries/other.sh", SUM).file("mine.sh", SUM);
    fixture.expect(&["problems/sum/tries/other.sh"], "AC AC");
    fixture.expect(&["mine.sh", "other"], "WA");
    fixture.expect(&["-s", "mine.sh"], "WA AC AC");
    fixture.judge(&["bundle", "mine.sh"]).code(0).stdout(contains(SUM));
    fixture.judge(&["mine.sh", "b.sh"]).code(2).stderr(contains("cannot read b.sh"));
    fixture.judge(&["mine.sh", "-c", "true"]).code(2).stderr(contains("give only one"));
}

#[test]
fn the_rerun_of_a_pasted_statement_needs_no_second_paste() {
    let fixture = Fixture::new();
    fixture.file("a.sh", SUM);
    let text = sample("", "3") + "예제 입력 2\n2 2\n예제 출력 2\n5\n";
    let screen = piped(&fixture, &["a.sh", "--statement", "-"], &text).assert().code(1);
    let screen = String::from_utf8_lossy(&screen.get_output().stdout).into_owned();
    let screen = screen.replace(judge_path().to_str().unwrap(), "judge");
    let rerun = screen.lines().find_map(|line| line.trim().strip_prefix("rerun: judge ")).unwrap();
    // In PowerShell a backslash escapes nothing.
    let rerun = if cfg!(windows) { rerun.replace('\\', "/") } else { rerun.into() };
    let words = shlex::split(&rerun).unwrap();
    let case = fixture.expect(&words.iter().map(String::as_str).collect::<Vec<_>>(), "WA");
    assert_eq!(case["case"], "example-2");
    assert_eq!(std::fs::read_dir(&fixture.root).unwrap().count(), 1, "nothing is left beside it");
}

#[test]
fn a_statement_is_read_however_it_was_saved() {
    let fixture = Fixture::new();
    let text = sample("", "3").replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::EUC_KR.encode(&text).0.into_owned()] {
        fixture.file("a.sh", SUM).file("a.txt", bytes).expect(&["a.sh"], "AC");
    }
}

#[cfg(unix)]
#[test]
fn text_without_examples_or_of_no_statements_size_is_refused() {
    let fixture = Fixture::new();
    fixture
        .file("a.sh", SUM)
        .file("s.txt", "Add two numbers.")
        .file("big.txt", "a".repeat(3 << 20));
    let looked_for = contains("s.txt has no example").and(contains("`Sample Input 1`"));
    fixture.judge(&["a.sh", "--statement", "s.txt"]).code(2).stderr(looked_for);
    for endless in ["big.txt", "/dev/zero"] {
        fixture
            .judge(&["a.sh", "--statement", endless])
            .code(2)
            .stderr(contains("larger than 2 MiB"));
    }
    fixture.judge(&["new", "a", "--statement", "s.txt"]).code(2);
    assert!(!fixture.has("problems"));
}

#[test]
fn the_statement_says_how_to_compare_and_a_flag_overrides_it() {
    let fixture = Fixture::new();
    fixture.file("a.sh", "echo yes 0.3334");
    let legend = "Print the word in any case. An absolute error of 10^-3 is accepted.";
    fixture.file("a.txt", sample(legend, "YES 0.3333"));
    fixture.judge(&["a.sh"]).code(0).stdout(contains("numbers within 1e-3; in any letter case"));
    fixture.expect(&["a.sh", "--compare", "lines"], "WA");
    fixture.file("a.txt", sample(legend, "YES 0.34")).expect(&["a.sh"], "WA");
}

#[test]
fn another_of_several_answers_is_neither_wrong_nor_passed_without_a_checker() {
    let fixture = Fixture::new();
    fixture.file("a.txt", sample("If there are several, print any of them.", "1"));
    fixture.file("a.sh", "echo 1").expect(&["a.sh"], "AC");
    fixture.file("a.sh", "exit 3").expect(&["a.sh"], "RE");
    assert_says(&fixture.file("a.sh", "echo 2").expect(&["a.sh"], "JE"), "several answers");
    fixture
        .judge(&["a.sh"])
        .code(2)
        .stdout(contains("print any of them").and(contains("sys.exit(")));
    fixture.file("check.sh", "grep -qx '[12]' \"$2\"");
    fixture.expect(&["a.sh", "--checker", "check.sh"], "AC");
    fixture.file("a.sh", "echo 3").expect(&["a.sh", "--checker", "check.sh"], "WA");

    fixture.file("a.txt", sample("This is an interactive problem.", "3")).expect(&["a.sh"], "JE");
}

#[test]
fn new_keeps_what_a_statement_says_and_not_its_text() {
    let fixture = Fixture::new();
    let legend = "시간 제한\t메모리 제한\n3 초 (추가 시간 없음)\t64 MB\nThe goose counts. Print any of them, in any case.\n제한\n1 \\le A \\le 9";
    piped(&fixture, &["new", "goose", "--statement", "-"], &sample(legend, "YES")).assert().code(0);
    let manifest = fixture.read("problems/goose/problem.toml");
    for line in ["site = \"Baekjoon\"", "1 \\le A \\le 9", "seconds = 3.0", "extra_time = false"] {
        assert!(manifest.lines().any(|kept| kept == line), "no {line} in {manifest}");
    }
    assert!(!(manifest + &fixture.read("problems/goose/README.md")).contains("goose counts"));
    assert_eq!(fixture.read("testdata/goose/sample-1.in"), "1 2\n");
    fixture.file("goose.sh", "echo yes").expect(&["goose.sh"], "AC");
    fixture.file("goose.sh", "echo no").expect(&["goose.sh"], "JE");
}
