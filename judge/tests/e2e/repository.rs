//! The judge on this repository's own problems.

use std::fs;

use predicates::str::contains;

use crate::fixture::{column, repository, Fixture};

const PROBLEMS: [&str; 4] = ["boj-20926", "leetcode-505", "leetcode-909", "programmers-169199"];

fn root() -> &'static str {
    repository().to_str().unwrap()
}

#[test]
fn every_reference_solution_passes_every_case() {
    let document = Fixture::new().json(&["-C", root()]);
    assert_eq!(document["status"], 0, "{document:#}");
    for id in PROBLEMS {
        assert!(column(&document, "problem").matches(id).count() >= 30, "{id}");
    }
}

#[test]
fn every_bundle_passes_every_case() {
    let fixture = Fixture::new();
    for id in PROBLEMS {
        let output = fixture.judge(&["-C", root(), "bundle", id]).success().get_output().clone();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(!text.contains("#[test]") && !text.contains("mod draw"), "{id}");
        assert_eq!(text.contains("fn main"), !id.starts_with("leetcode"), "{id}");
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("does not accept Rust; submit"),
            id.starts_with("programmers"),
            "{id}"
        );
        fixture.file("bundle.rs", text).judge(&["-C", root(), id, "-s", "bundle.rs"]).success();
    }
}

#[test]
fn stress_needs_no_set_up_and_draws_its_counterexample() {
    let wrong = repository().join("problems/boj-20926/submissions/wrong_answer/stops-at-edge.rs");
    let arguments =
        ["-C", root(), "stress", "20926", "-s", wrong.to_str().unwrap(), "--seconds", "100"];
    Fixture::new().judge(&arguments).code(1).stdout(contains("the reference explains"));
}

fn unescape(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, length) = match escape.as_bytes()[0] {
            b'n' => (b'\n', 1),
            b'r' => (b'\r', 1),
            b't' => (b'\t', 1),
            b'x' => (u8::from_str_radix(&escape[1..3], 16).unwrap(), 3),
            other => (other, 1),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escape[length..];
    }
    [&bytes, rest.as_bytes()].concat()
}

/// The same table tests the parser in `solutions`.
#[test]
fn every_input_form_reaches_a_function_or_is_refused() {
    let table = fs::read_to_string(repository().join("solutions/tests/input-forms.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    for id in &PROBLEMS[1..] {
        let fixture = Fixture::new();
        let forms: Vec<_> = rows.iter().filter(|row| row[0] == *id).collect();
        for (index, form) in forms.iter().enumerate() {
            // Any value will do where the input has no answer.
            let answers = form[3].replace("meaningless", "0").replace(' ', "\n");
            fixture.pair(&index.to_string(), unescape(form[2]), answers);
        }
        let solution = repository().join(format!("problems/{id}/submissions/accepted/textbook.rs"));
        let document =
            fixture.json(&["-C", root(), id, "-d", ".", "-s", solution.to_str().unwrap()]);
        assert!(forms.len() > 20 && document["cases"].as_array().unwrap().len() == forms.len());
        for (form, case) in forms.iter().zip(document["cases"].as_array().unwrap()) {
            match form[3] {
                "malformed" => assert_eq!(case["verdict"], "JE", "{form:?}"),
                "meaningless" => assert_ne!(case["verdict"], "JE", "{form:?}: {case}"),
                _ => assert_eq!(case["verdict"], "AC", "{form:?}: {case}"),
            }
        }
    }
}
