//! Finding, pairing and choosing cases.

use predicates::str::contains;

use crate::fixture::{assert_says, column, Fixture};

#[test]
fn every_layout_is_paired_in_natural_order() {
    let fixture = Fixture::new();
    let pairs = [
        ("10.in", "10.out"),
        ("2.in", "2.ans"),
        ("Loud.IN", "loud.Out"),
        ("a.in", "a.out"),
        ("deep/er/x.in", "deep/er/x.out"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("input3.txt", "output3.txt"),
        ("notepad.in.txt", "notepad.out.txt"),
        ("set/in/k.in", "set/out/k.out"),
        ("v1.2.in", "v1.2.out"),
        ("시험 하나.in", "시험 하나.out"),
    ];
    for (input, expected) in pairs {
        fixture.file(input, input).file(expected, input);
    }
    fixture.file("2.out", ".ans wins over this");
    let document = fixture.json(&["-d", ".", "-c", "cat"]);
    assert_eq!(
        column(&document, "case"),
        "2 10 Loud a deep/er/x in/1 input/input00 input3 notepad set/in/k v1.2 시험 하나"
    );
    assert_eq!(document["status"], 0, "{document:#}");
    assert!(document["cases"][0]["problem"].is_null());
}

#[test]
fn clutter_is_passed_over() {
    let fixture = Fixture::with_sum();
    let clutter = [
        ".x.in",
        ".git/x.in",
        "1.in~",
        "#1.in#",
        "1.in.bak",
        "README.md",
        "notes.txt",
        "a.out",
        "invalid_input/x.in",
        "valid_output/x.out",
        "information.txt",
    ];
    for name in clutter {
        fixture.file(&format!("testdata/sum/{name}"), "\x7fELF");
    }
    let document = fixture.json(&[]);
    assert_eq!(
        (column(&document, "case").as_str(), &document["status"]),
        ("1 2", &0.into()),
        "{document:#}"
    );
}

#[test]
fn an_icpc_data_folder_is_judged() {
    let fixture = Fixture::new();
    for name in ["sample/1", "secret/group1/01"] {
        fixture.file(&format!("data/{name}.in"), "1").file(&format!("data/{name}.ans"), "1");
    }
    fixture
        .file("data/secret/testdata.yaml", "")
        .file("data/invalid_output/1.in", "")
        .file("data/secret/stray.out", "");
    fixture.judge(&["-d", "data", "-c", "cat"]).success().stdout(contains("2 of 2 cases passed"));
}

#[test]
fn strays_are_named_and_the_other_cases_still_run() {
    let fixture = Fixture::with_sum();
    fixture.file("testdata/sum/7.out", "7").file("testdata/sum/2.in.txt", "1 1").pair(
        "testdata/summ/1",
        "",
        "",
    );
    let document = fixture.json(&[]);
    assert_eq!((column(&document, "verdict").as_str(), &document["status"]), ("AC", &2.into()));
    let errors = document["errors"].as_array().unwrap();
    let paths: Vec<&str> = errors.iter().map(|error| error["path"].as_str().unwrap()).collect();
    assert_eq!(paths, ["testdata/summ", "testdata/sum/2.in.txt", "testdata/sum/7.out"]);
    assert_says(&errors[0], "did you mean sum?");
    assert_eq!(errors[2]["problem"], "sum");
}

#[cfg(unix)]
#[test]
fn a_case_that_cannot_be_read_is_a_judge_error() {
    let fixture = Fixture::with_sum();
    fixture.file("testdata/sum/0.out", "1").file("testdata/sum/3.in", "1 1");
    for link in ["0.in", "3.out"] {
        std::os::unix::fs::symlink("nowhere", fixture.root.join("testdata/sum").join(link))
            .unwrap();
    }
    assert_says(&fixture.expect(&[], "JE AC AC JE"), "cannot read");
}

#[test]
fn cases_are_chosen_by_name_or_by_glob() {
    let fixture = Fixture::new();
    for name in ["1", "[1]", "big/1", "sample-1", "sample-2"] {
        fixture.pair(name, "", "");
    }
    for (pattern, chosen) in [
        ("1", "1"),
        ("[1]", "[1]"),
        ("big/*", "big/1"),
        ("sample-?", "sample-1 sample-2"),
        ("sample-2.in", "sample-2"),
    ] {
        assert_eq!(
            column(&fixture.json(&["-d", ".", "-c", "cat", "--case", pattern]), "case"),
            chosen
        );
    }
    fixture
        .judge(&["-d", ".", "-c", "cat", "--case", "x*"])
        .code(2)
        .stderr(contains("no case matches `x*`"));
}

#[test]
fn fail_fast_stops_at_the_same_case_for_any_number_of_jobs() {
    let fixture = Fixture::new();
    for number in 0..30 {
        fixture.pair(&number.to_string(), "a", if number < 3 { "a" } else { "b" });
    }
    for jobs in ["1", "4"] {
        let document = fixture.json(&["-d", ".", "-c", "cat", "--fail-fast", "-j", jobs]);
        assert_eq!(column(&document, "verdict"), "AC AC AC WA");
        assert_eq!((&document["complete"], &document["status"]), (&false.into(), &1.into()));
    }
}

/// On Windows, the judge turns CRLF in the output into LF.
#[cfg(unix)]
#[test]
fn input_reaches_a_program_byte_for_byte() {
    let fixture = Fixture::new();
    let bytes = b"\xEF\xBB\xBF1 \r\n\0\xFF";
    fixture.pair("1", bytes, bytes);
    fixture.expect(&["-d", ".", "-c", "cat", "--compare", "exact"], "AC");
}
