//! Contests' own packages, judged as they are.

mod cms;
mod contests;
mod graders;
mod polygon;
mod scores;
mod specification;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::Value;

use crate::fixture::{assert_says, column, fault, installed, Fixture, SUM};

/// Right only where the first number is below 10.
const SMALL_SUM: &str = "read a b; echo $((a % 10 + b))";

fn icpc(manifest: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("p/problem.yaml", manifest).file("sum.sh", SUM).file("small.sh", SMALL_SUM);
    for (name, input, answer) in
        [("sample/1", "1 1", "2"), ("secret/a/1", "1 2", "3"), ("secret/b/1", "10 20", "30")]
    {
        fixture.file(&format!("p/data/{name}.in"), format!("{input}\n"));
        fixture.file(&format!("p/data/{name}.ans"), format!("{answer}\n"));
    }
    fixture
}

/// Such as `small 30/30, total 30/100`.
fn scores(document: &Value) -> String {
    let row = |row: &Value| {
        format!(
            "{} {}/{}",
            row["group"].as_str().unwrap_or("total"),
            row["score"],
            row["max_score"]
        )
    };
    document["scores"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_package_is_recognised_from_outside_and_from_inside() {
    let fixture = icpc("limits:\n  memory: 100");
    fixture
        .file("p/data/bad/1.in", "x")
        .file("p/data/invalid_input/1.in", "x")
        .file("p/mine.sh", SUM);
    assert_eq!(
        column(&fixture.json(&["-d", "p", "sum.sh"]), "case"),
        "sample/1 secret/a/1 secret/b/1"
    );
    let line = "Using the ICPC package (legacy) p: 3 cases, 2 s (assumed, because it states no time limit; -t sets one), 100 MiB,";
    fixture.judge(&["-d", "p", "sum.sh"]).success().stdout(contains(line));
    fixture.expect(&["p/mine.sh"], "AC AC AC");
    fixture.expect(&["-C", "p/data", "-c", "echo 2"], "AC WA WA");
    fixture.expect(&["-d", "p/data/secret", "small.sh"], "AC WA");
    fixture.judge(&["list", "-C", "p"]).success().stdout(contains("3 cases"));
    fixture.file("p/judge.toml", "").expect(&["-C", "p", "-c", "echo 2"], "AC WA WA");
    fixture.file("p/domjudge-problem.ini", "timelimit='7'\n");
    fixture.judge(&["list", "-d", "p"]).stdout(contains("7 s"));
    fixture
        .file("p/.timelimit", "1.5\n")
        .judge(&["-d", "p", "sum.sh"])
        .stdout(contains("3 cases, 1.5 s,"));
    fixture.judge(&["-d", "p", "sum.sh", "-t", "3"]).stdout(contains("3 cases, 3 s,"));
}

#[test]
fn the_default_validator_obeys_each_groups_flags() {
    let fixture = icpc("");
    let flags = [
        "",
        "case_sensitive",
        "space_change_sensitive",
        "float_absolute_tolerance 0.5",
        "float_relative_tolerance 0.5",
    ];
    for (index, flags) in flags.iter().enumerate() {
        let group = format!("p/data/secret/c/{index}");
        fixture.file(&format!("{group}/testdata.yaml"), format!("output_validator_flags: {flags}"));
        fixture.file(&format!("{group}/1.in"), "").file(&format!("{group}/1.ans"), "Yes 0.1 100\n");
    }
    for (output, verdicts) in [
        ("echo yes 0.1 100", "AC WA AC AC AC"),
        ("echo 'Yes  0.1 100'", "AC AC WA AC AC"),
        // On Windows, CRLF in an output is a plain line end.
        (
            "printf 'Yes 0.1 100\\r\\n'",
            if cfg!(windows) { "AC AC AC AC AC" } else { "AC AC WA AC AC" },
        ),
        ("echo Yes 0.4 1e2", "WA WA WA AC WA"),
        ("echo Yes .1 140", "WA WA WA WA AC"),
    ] {
        fixture.expect(&["-d", "p/data/secret/c", "-c", output], verdicts);
    }
    fixture.expect(
        &["-d", "p/data/secret/c", "-c", "echo yes 0.1 100", "--compare", "tokens"],
        "WA WA WA WA WA",
    );
}

#[test]
fn an_interactive_package_with_empty_answers_passes_nothing_idle() {
    let fixture = icpc("validation: custom interactive\nvalidator_flags: secret");
    fixture.file("p/data/sample/1.ans", "");
    fixture.judge(&["-d", "p", "-c", "true"]).code(2).stderr(contains("needs an output validator"));
    fixture.file("p/output_validators/v/build", "cp talk run");
    fixture.file(
        "p/output_validators/v/talk",
        "echo $4; read said; [ \"$said\" = secret ] && exit 42; exit 43",
    );
    fixture.expect(&["-d", "p", "-c", "true"], "WA WA WA");
    fixture.expect(&["-d", "p", "-c", "head -n 1"], "AC AC AC");
    assert!(!fixture.has("p/output_validators/v/run"));
}

#[test]
fn an_option_stands_in_for_a_validator_that_the_package_lacks() {
    let fixture = icpc("validation: custom\nvalidator_flags: 3");
    fixture.file("v.sh", "[ $(cat) = $4 ] && exit 42; exit 43");
    fixture.judge(&["-d", "p", "sum.sh"]).code(2).stderr(contains("give --checker or --compare"));
    fixture.judge(&["audit", "-d", "p"]).code(2).stderr(contains("needs an output validator"));
    fixture.expect(&["-d", "p", "sum.sh", "--checker", "v.sh"], "WA AC WA");
    fixture.expect(&["-d", "p", "sum.sh", "-e", "0.1"], "AC AC AC");
    fixture.file("p/problem.yaml", "validation: custom interactive");
    fixture.judge(&["-d", "p", "sum.sh", "-e", "0.1"]).code(2).stderr(contains("--interactor"));
}

#[cfg(unix)]
#[test]
fn a_validator_gets_the_memory_that_its_package_asks_for() {
    // A helper's stack is as large as its memory limit.
    let fixture = icpc("validation: custom\nlimits: {validation_memory: 3000}");
    let validator = "[ $(ulimit -s) = 3072000 ] || [ $(ulimit -s) = $(ulimit -Hs) ] && exit 42";
    fixture.file("p/output_validators/v.sh", validator).file("p/output_validators/v", "built");
    fixture.expect(&["-d", "p", "sum.sh"], "AC AC AC");
}

#[cfg(unix)]
#[test]
fn running_out_of_an_assumed_time_limit_says_that_it_is_assumed() {
    let fixture = icpc("");
    let arguments = ["-d", "p/data/sample", "-c", &fault("burn 30")];
    assert_says(&fixture.expect(&arguments, "TLE"), "this time limit is assumed");
}

#[test]
fn data_that_a_download_lacks_is_named_and_fails_no_solution() {
    let fixture = icpc("");
    fixture.file("p/data/secret/a/1.ans", "version https://git-lfs.github.com/spec/v1\n");
    assert_says(&fixture.expect(&["-d", "p/data/secret/a", "sum.sh"], "JE"), "git lfs pull");
    std::fs::remove_dir_all(fixture.root.join("p/data/secret")).unwrap();
    fixture.file("p/data/secret/7.ans", "").judge(&["-d", "p", "sum.sh"]).success().stderr(
        contains("no input for p/data/secret/7.ans")
            .and(contains("at most the samples are judged")),
    );
}

#[test]
fn a_case_gets_its_arguments_its_files_and_what_is_included() {
    let fixture =
        icpc("problem_format_version: 2025-09\nconstants:\n  tail: {value: 1, word: three}");
    fixture
        .file("p/data/secret/a/1.yaml", "args: [one]")
        .file("p/data/secret/a/1.files/own.in", "two\n");
    fixture
        .file("p/include/default/shared", "{{tail.word}}\n")
        .file("p/data/secret/a/1.ans", "one two three");
    fixture
        .file("a.sh", "echo $1; cat own.in shared")
        .expect(&["-d", "p/data/secret/a", "a.sh"], "AC");
}

#[test]
fn a_groups_flags_may_be_only_in_the_plan_of_its_generators() {
    let fixture = icpc("");
    let plan =
        "data:\n  secret:\n    test_group.yaml: {output_validator_args: [float_tolerance, 1]}";
    fixture.file("p/generators/generators.yaml", plan);
    fixture.expect(&["-d", "p", "-c", "echo 2.5"], "WA AC AC");
}

#[test]
fn what_is_not_implemented_is_named() {
    icpc("type: submit-answer")
        .judge(&["-d", "p", "sum.sh"])
        .code(2)
        .stderr(contains("submit-answer"));
    icpc("limits: {memory: lots}")
        .judge(&["-d", "p", "sum.sh"])
        .code(2)
        .stderr(contains("`limits.memory`"));
    icpc("timelimit: 5\nlimits: {time: 5, memory: 100}").judge(&["-d", "p", "sum.sh"]).stderr(
        contains("`timelimit`").and(contains("`limits.time`")).and(contains("memory").not()),
    );
    let fixture = icpc("type: scoring");
    fixture.file("p/data/testdata.yaml", "grading: custom");
    fixture.judge(&["-d", "p", "sum.sh"]).stderr(contains("custom grader"));
    fixture.pair("s/data/secret/1", "1 2", "3").file("s/.timelimit", "1");
    fixture.judge(&["-d", "s", "sum.sh"]).success().stderr(contains("there is no s/problem.yaml"));
    fixture.file("q/config.yml", "").file("q/prog/abcchk.cpp", "").pair("q/abc1", "1 2", "3");
    fixture.judge(&["-d", "q", "sum.sh"]).stderr(contains("SIO2").and(contains("--protocol sio2")));
    fixture
        .file("r/task.yaml", "n_input: 1")
        .file("r/input/input0.txt", "")
        .file("r/check/manager.cpp", "");
    fixture.judge(&["-d", "r", "sum.sh"]).code(2).stderr(contains("Communication"));
}

#[test]
fn an_audit_gives_each_submission_its_verdict_and_counts_what_it_skips() {
    let fixture = icpc("");
    for (name, text) in [
        ("accepted/folder/main.sh", SUM),
        ("accepted/old.disabled/main.sh", "exit 1"),
        ("accepted/other.cobol", ""),
        ("accepted/old.py", "#!/usr/bin/python2"),
        ("wrong_answer/small.sh", SMALL_SUM),
        ("rejected/crash.sh", "exit 1"),
        ("mixed/small.sh", SMALL_SUM),
    ] {
        fixture.file(&format!("p/submissions/{name}"), text);
    }
    fixture
        .file("p/input_validators/any.sh", "[ $1 = b ] || exit 42")
        .file("p/input_validators/v.ctd", "");
    let rules = "mixed/*.{sh,py}:\n  secret/a: {permitted: [AC]}\n  secret/b: {required: [WA]}\n";
    fixture
        .file("p/submissions/submissions.yaml", rules)
        .file("p/data/testdata.yaml", "input_validator_flags: a");
    let total = "4 of 4 submissions as expected, 3 of 3 wrong submissions caught, 2 skipped";
    fixture
        .judge(&["audit", "-d", "p"])
        .success()
        .stdout(contains(total).and(contains("time limit 1 s")));
    fixture.file("p/submissions/mixed/small.sh", "echo 0");
    fixture.judge(&["audit", "-C", "p"]).code(1).stdout(contains("should pass in secret/a"));
    fixture.file("p/data/secret/b/testdata.yaml", "input_validator_flags: b");
    fixture.judge(&["audit", "-d", "p"]).code(2).stderr(contains("secret/b/1.in is invalid"));
}

#[test]
fn an_audit_takes_domjudges_names_py3_and_a_folder_of_modules() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = icpc("");
    fixture.file("p/submissions/correct/sum.py3", "print(sum(map(int, input().split())))");
    fixture.file("p/submissions/correct/two/add.py", "def add(a, b): return int(a) + int(b)");
    fixture.file(
        "p/submissions/correct/two/go.py",
        "from add import add\nprint(add(*input().split()))",
    );
    fixture
        .file("p/submissions/no_output/silent.sh", "")
        .file("p/submissions/no_output/silent", "");
    fixture.file("p/submissions/crash.sh", "exit 1 # @EXPECTED_RESULTS@: RUN-ERROR");
    let total = "4 of 4 submissions as expected, 2 of 2 wrong submissions caught\n";
    fixture.judge(&["audit", "-d", "p"]).success().stdout(contains(total));
}

#[test]
fn stress_takes_a_packages_reference_and_saves_nothing_in_it() {
    let fixture = icpc("");
    fixture.file("p/submissions/accepted/sum.sh", SUM).file("gen.sh", "echo 12 1");
    let arguments = ["stress", "-d", "p", "small.sh", "--generator", "gen.sh", "--seconds", "5"];
    assert_eq!(fixture.json(&arguments)["counterexample"]["verdict"], "WA");
    fixture.judge(&[&arguments[..], &["--save", "x"]].concat()).code(2);
}

#[test]
fn a_comparison_cannot_stand_in_for_the_validator_of_several_passes() {
    let fixture = icpc("problem_format_version: 2025-09\ntype: multi-pass");
    fixture.file("p/output_validator/check.sh", "exit 42");
    fixture.judge(&["-d", "p", "sum.sh", "-e", "0.1"]).code(2).stderr(contains("several passes"));
}

#[test]
fn an_answer_without_its_input_in_a_loose_folder_gets_a_warning() {
    let fixture = Fixture::new();
    fixture.pair("t/1", "a", "a").file("t/2.ans", "b");
    fixture.judge(&["-d", "t", "-c", "cat"]).success().stderr(contains("no input for t/2.ans"));
}
