//! Every case that lies near a solution is judged, or is named in a warning.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::fixture::{column, installed, Fixture, SUM};

fn with_statement() -> Fixture {
    let fixture = Fixture::new();
    fixture.file("a.sh", SUM).file("a.txt", "Sample Input 1\n1 2\nSample Output 1\n3\n");
    fixture
}

fn cph(settings: &str, output: &str) -> String {
    format!(r#"{{"name":"A",{settings}"tests":[{{"input":"1 2\n","output":"{output}"}}]}}"#)
}

#[test]
fn a_statement_hides_no_other_cases() {
    let fixture = with_statement();
    fixture.file(".cph/.a.sh_0a.prob", cph("", "3")).expect(&["a.sh"], "AC");
    fixture.pair("tests/a/1", "2 2", "5").pair("test/1", "2 3", "5");
    fixture.file("a_input0.txt", "0 0").file("a_output0.txt", "0");
    fixture.file("testcases.txt", "input:\n7 7\noutput:\n14\n");
    assert_eq!(column(&fixture.json(&["a.sh"]), "case"), "example-1 case-1 1 a_input0 test/1");
    fixture
        .judge(&["a.sh"])
        .code(1)
        .stdout(contains("tests/a/1.in").and(contains("and the cases in")));
}

#[test]
fn cases_that_may_be_another_files_are_named_and_not_judged() {
    let fixture = with_statement();
    fixture.file("b.sh", "").pair("tests/1", "1 1", "9").pair("tests/b/1", "1 1", "9");
    fixture.pair("b_1", "1 1", "9").pair("a", "1 1", "9");
    fixture.judge(&["a.sh"]).success().stderr(contains("move them to tests/a"));
}

#[test]
fn loose_pairs_beside_the_file_are_judged_or_named() {
    let fixture = Fixture::new();
    fixture.file("a.sh", SUM).pair("2", "1 1", "2").pair("sample", "1 1", "9");
    fixture.pair("other", "1 1", "9").pair("b_1", "1 1", "9");
    fixture.expect(&["a.sh"], "AC WA");
    fixture.file("a.in", "2 2").file("a.ans", "4").expect(&["a.sh"], "AC");
    fixture.judge(&["a.sh"]).success().stderr(contains("move them to tests/a"));
}

#[test]
fn what_the_solution_may_have_written_is_no_expected_output() {
    for (source, input, output, advice) in [
        ("a.sh", "a.in", "a.out", "rename it to a.ans"),
        ("1.sh", "1.in", "1.out", "rename it to 1.ans"),
        ("a.sh", "input.txt", "output.txt", "rename it to expected.txt"),
    ] {
        let fixture = Fixture::new();
        fixture.file(source, SUM).file(input, "1 1").file(output, "2");
        fixture.judge(&[source]).code(2).stderr(contains(advice));
        fixture.file(advice.rsplit(' ').next().unwrap(), "3").expect(&[source], "WA");
    }
}

#[test]
fn a_folder_of_testdata_with_the_files_name_holds_its_cases() {
    let fixture = Fixture::new();
    fixture.file("sum.sh", SUM).pair("testdata/sum/1", "1 2", "3").expect(&["sum.sh"], "AC");
}

#[test]
fn what_looks_like_a_case_and_is_skipped_is_named() {
    for (names, words) in [
        ("old.bak/1.in", "the cases in t/old.bak are skipped"),
        ("invalid_input/1.in", "the cases in t/invalid_input are skipped"),
        (".2.in .2.out", "t/.2.in is skipped"),
        ("2.in.gz", "t/2.in.gz is not opened"),
        ("more.zip", "t/more.zip is not opened"),
        ("1.input 1.output", "t/1.input is skipped"),
    ] {
        let fixture = Fixture::new();
        fixture.pair("t/1", "a", "a");
        for name in names.split(' ') {
            fixture.file(&format!("t/{name}"), "b");
        }
        fixture.judge(&["-d", "t", "-c", "cat"]).success().stderr(contains(words));
    }
}

#[test]
fn cph_gives_its_checker_its_files_and_its_sites_comparison() {
    let fixture = Fixture::new();
    let save =
        |settings: &str, output: &str| fixture.file(".cph/.a.sh_0a.prob", cph(settings, output));
    fixture.file("a.sh", "echo Yes").file("check.sh", "[ $# = 2 ] && grep -q Yes $2");
    save("", "YES").expect(&["a.sh"], "WA");
    save(r#""url":"https://codeforc.es/contest/1/problem/A","#, "YES").expect(&["a.sh"], "AC");
    save(r#""customCheckerPath":"/moved/check.sh","#, "other").expect(&["a.sh"], "AC");
    save(r#""customCheckerPath":"/lost.sh","#, "Yes").judge(&["a.sh"]).code(2);
    save(r#""output":{"type":"file","fileName":"sum.out"},"#, "3");
    fixture.file("a.sh", "echo 3 > sum.out").expect(&["a.sh"], "AC");
}

#[test]
fn the_transcript_of_an_imported_problem_is_not_given_to_its_interactor() {
    let fixture = Fixture::new();
    fixture.manifest("[check]\ndoubt = 'interactive'").file("problems/sum/main.sh", "head -n 1");
    fixture.pair("testdata/sum/sample-1", "<\n=\n", "5\n3\n").file("testdata/sum/1.in", "3\n");
    fixture.file("talk.sh", "cat $1; read said; [ \"$said\" = \"$(cat $1)\" ]");
    let warning = || contains("not judged: sample-1");
    fixture.judge(&["sum", "--interactor", "talk.sh"]).success().stderr(warning());
    fixture.file("problems/sum/interact.sh", fixture.read("talk.sh"));
    fixture.judge(&["sum"]).success().stdout(contains("1 of 1 case")).stderr(warning());
}

#[test]
fn stress_tests_a_problems_own_solution_if_no_file_is_named() {
    let fixture = Fixture::with_sum();
    fixture
        .file("problems/sum/generate.sh", "echo 7 7")
        .file("other.sh", "read a b; echo $(((a % 7 != 0) * (a + b)))");
    let document = fixture.json(&["stress", "sum", "--reference", "other.sh"]);
    assert_eq!(document["counterexample"]["actual"], "14\n", "{document:#}");
}

#[test]
fn tests_that_cph_saved_for_an_earlier_problem_are_named_and_not_judged() {
    let fixture = with_statement();
    let saved = cph(r#""url":"https://codeforces.com/contest/1/problem/A","#, "9");
    fixture.file(".cph/.a.sh_0a.prob", saved.replace("1 2", "4 4"));
    fixture.judge(&["a.sh"]).success().stderr(contains("for another problem"));
}

#[test]
fn a_folder_of_cases_beside_the_file_may_have_other_usual_names() {
    if !installed(&["python3"]) {
        return;
    }
    for folder in ["Tests", "samples", "testcases"] {
        let fixture = Fixture::new();
        fixture
            .file("a.py", "print(1)")
            .pair(&format!("{folder}/1"), "1", "2")
            .expect(&["a.py"], "WA");
    }
}
