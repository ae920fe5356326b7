//! Commands that write files never mix data, never lose a source, and can be repeated after a kill.

use std::fs::{File, OpenOptions};

use predicates::str::contains;

use crate::fixture::{Fixture, SUM};

#[test]
fn concurrent_saves_each_keep_their_own_input() {
    let fixture = Fixture::with_sum();
    let start = |number: usize, name: &str| {
        let input = format!("input-{number}");
        fixture.file(&input, format!("{number} 100\n"));
        fixture.start(&["sum", "--input", &input, "--save", name])
    };
    let case =
        |name: &str| ["in", "out"].map(|end| fixture.read(&format!("testdata/sum/{name}.{end}")));
    let own = |number: usize| [format!("{number} 100\n"), format!("{}\n", number + 100)];
    let mut calls: Vec<_> = (0..4).map(|number| start(number, &format!("own{number}"))).collect();
    for (number, call) in calls.iter_mut().enumerate() {
        assert_eq!(call.status(), Some(0));
        assert_eq!(case(&format!("own{number}")), own(number));
    }
    let mut calls: Vec<_> = (4..8).map(|number| (number, start(number, "shared"))).collect();
    calls.retain_mut(|(_, call)| call.status() == Some(0));
    assert_eq!(calls.len(), 1);
    assert_eq!(case("shared"), own(calls[0].0));
}

#[test]
fn the_last_input_of_one_problem_is_not_saved_to_another() {
    let fixture = Fixture::with_sum();
    fixture.pair("testdata/other/1", "1 1", "2").file("a.sh", SUM).file("input", "4 5\n");
    fixture.judge(&["sum", "a.sh", "--input", "input"]).success();
    fixture.judge(&["other", "a.sh", "--save", "z"]).code(2).stderr(contains("nothing to save"));
    fixture.judge(&["sum", "a.sh", "--save", "z"]).success();
    assert_eq!(fixture.read("testdata/sum/z.out"), "9\n");
}

#[test]
fn a_save_that_wrote_only_its_input_is_completed_by_the_same_input_only() {
    let fixture = Fixture::with_sum();
    fixture.file("testdata/sum/r.in", "4 5\n").file("same", "4 5\n").file("other", "6 7\n");
    fixture.judge(&["sum", "--input", "other", "--save", "r"]).code(2).stderr(contains("exists"));
    assert!(!fixture.has("testdata/sum/r.out"));
    fixture.judge(&["sum", "--input", "same", "--save", "r"]).success();
    assert_eq!(fixture.read("testdata/sum/r.out"), "9\n");
}

#[test]
fn new_keeps_samples_that_are_there_and_pairs_none_wrongly() {
    let fixture = Fixture::new();
    let example = |number| {
        format!("Sample Input {number}\n{number} 1\nSample Output {number}\n{}\n", number + 1)
    };
    fixture.file("a.txt", [1, 2, 3].map(example).concat());
    fixture.pair("testdata/p/sample-1", "1 1\n", "2\n").file("testdata/p/sample-2.in", "2 1\n");
    fixture.file("testdata/p/sample-3.in", "mine\n");
    fixture.judge(&["new", "p", "--statement", "a.txt"]).success();
    let read = |name| fixture.read(&format!("testdata/p/sample-{name}"));
    assert_eq!(["2.out", "3.in", "4.in", "4.out"].map(read), ["3\n", "mine\n", "3 1\n", "4\n"]);
    assert!(!fixture.has("testdata/p/sample-3.out") && !fixture.has("testdata/p/sample-5.in"));
}

#[test]
fn generate_asks_a_second_solution_only_about_what_it_writes() {
    let fixture = Fixture::with_sum();
    fixture
        .manifest("[generated]\nlarge = \"7 90\"")
        .file("problems/sum/generate.sh", "echo $1 $2");
    fixture.pair("testdata/sum/generated/large", "7 90\n", "97\n");
    fixture.file("problems/sum/brute.sh", "exit 1");
    fixture.judge(&["generate"]).success().stdout(contains("1 unchanged"));
    fixture.file("testdata/sum/generated/large.out", "96\n").judge(&["generate"]).code(2);
}

#[cfg(unix)]
#[test]
fn bundle_never_writes_over_a_source() {
    let fixture = Fixture::new();
    fixture.file("a.c", "#include \"b.h\"\nint main() {}\n").file("b.h", "int b;\n");
    std::os::unix::fs::symlink("a.c", fixture.root.join("link.c")).unwrap();
    for name in ["a.c", "b.h", "link.c"] {
        fixture.judge(&["bundle", "a.c", "--output", name]).code(2).stderr(contains("is a source"));
    }
    let redirected = |stdout: File| {
        let output = fixture.command(&["bundle", "a.c"]).stdout(stdout).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    let appending = OpenOptions::new().append(true).open(fixture.root.join("b.h")).unwrap();
    assert!(redirected(appending).contains("nothing was written"));
    fixture.judge(&["bundle", "a.c", "--output", "all.c"]).success().stdout("");
    assert_eq!(fixture.read("all.c"), "int b;\nint main() {}\n");
    let emptied = File::create(fixture.root.join("a.c")).unwrap();
    assert!(redirected(emptied).contains("the shell emptied a.c"));
}
