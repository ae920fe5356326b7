//! `stress`, on a problem that the judge has never heard of: the largest number in a list.

use predicates::str::contains;

use crate::fixture::{assert_says, Fixture};

const LARGEST: &str = "read n; tr ' ' '\\n' | sort -n | tail -n 1";
/// Sorts as text, so it is wrong when a one-digit number beats a longer one.
const AS_TEXT: &str = "read n; tr ' ' '\\n' | sort | tail -n 1";

fn largest() -> Fixture {
    let fixture = Fixture::new();
    fixture.file("problems/largest/problem.toml", "solution = \"main.sh\"\nexplain = [\"why\"]");
    fixture
        .file(
            "problems/largest/main.sh",
            format!("[ -z \"$1\" ] || echo \"here is $1\"; {LARGEST}"),
        )
        .file("mine.sh", AS_TEXT);
    fixture.file("problems/largest/generate.sh", "n=$(($2 + 7)); echo $n; echo $(for i in $(seq $n); do echo $((($1 + i * i * 37) % 120 + 1)); done)");
    fixture.file("problems/largest/validate.sh", "read n; read list; set -- $list; [ $# = \"$n\" ] && [ $n -ge 1 ] || exit 1; for x in $list; do [ $x -ge 1 ] || exit 1; done");
    fixture
}

#[test]
fn a_counterexample_is_shrunk_with_its_count_kept_right() {
    let document = largest().json(&["stress", "largest", "-s", "mine.sh"]);
    let found = &document["counterexample"];
    let numbers: Vec<u32> = found["input"]
        .as_str()
        .unwrap()
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let [2, one, other] = numbers[..] else { panic!("{document:#}") };
    assert_eq!(found["expected"], format!("{}\n", one.max(other)));
    assert_eq!(found["actual"], format!("{}\n", one.min(other)));
    assert_eq!((&found["verdict"], &document["status"]), (&"WA".into(), &1.into()));
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let fixture = largest();
    fixture.file("mine.sh", "read n; [ $n -lt 5 ] || exit 3; echo wrong");
    let found = &fixture.json(&["stress", "largest", "-s", "mine.sh"])["counterexample"];
    assert_eq!((&found["verdict"], &found["input"]), (&"RE".into(), &"5\n1 1 1 1 1\n".into()));
}

#[test]
fn without_a_validator_the_input_is_one_that_the_generator_made() {
    let fixture = Fixture::new();
    fixture
        .file("generate.sh", "echo $(($2 * 100))")
        .file("right.sh", "cat")
        .file("mine.sh", "read n; echo $((n % 256))");
    let document = fixture.json(&[
        "stress",
        "-s",
        "mine.sh",
        "--generator",
        "generate.sh",
        "--reference",
        "right.sh",
    ]);
    assert_eq!(document["counterexample"]["input"], "300\n");
}

#[test]
fn a_seed_gives_the_same_search_for_any_number_of_jobs() {
    let fixture = Fixture::new();
    fixture
        .file("generate.sh", "echo $1")
        .file("right.sh", "echo 1")
        .file("mine.sh", "read n; echo $((n % 20 != 0))");
    let search = |seed, jobs| {
        let document = fixture.json(&[
            "stress",
            "-s",
            "mine.sh",
            "--generator",
            "generate.sh",
            "--reference",
            "right.sh",
            "--seed",
            seed,
            "-j",
            jobs,
            "--seconds",
            "100",
        ]);
        assert_eq!(document["status"], 1);
        document
    };
    assert_eq!(search("5", "1"), search("5", "2"));
    assert_ne!(search("5", "1"), search("6", "1"));
}

#[test]
fn a_right_solution_gets_no_counterexample() {
    let document = largest().file("mine.sh", LARGEST).json(&[
        "stress",
        "largest",
        "-s",
        "mine.sh",
        "--seconds",
        "0.3",
    ]);
    assert!(
        document["counterexample"].is_null()
            && document["runs"].as_u64() > Some(0)
            && document["status"] == 0,
        "{document}"
    );
}

#[test]
fn slow_programs_still_meet_large_inputs() {
    let fixture = largest();
    fixture.file("slow.sh", "sleep 0.1; echo 1; echo $2");
    fixture.file("mine.sh", "read n; read x; echo $((x % 10))");
    let arguments = ["stress", "-s", "mine.sh", "--generator", "slow.sh", "--seconds", "0.3"];
    assert_eq!(fixture.json(&arguments)["counterexample"]["input"], "1\n10\n");
}

#[test]
fn json_never_shows_a_search_that_could_not_run_as_a_clean_one() {
    let fixture = largest();
    fixture.file("bad.rs", "fn main() { oops }").file("crash.sh", "exit 7");
    let document = fixture.json(&["stress", "-s", "bad.rs"]);
    assert!(document["compile_error"].as_str().unwrap().contains("oops"), "{document}");
    let document = fixture.json(&["stress", "-s", "mine.sh", "--reference", "crash.sh"]);
    assert_says(&document["errors"][0], "the reference failed: exited with status 7");
}

#[test]
fn a_counterexample_is_shown_with_whole_lines_but_not_too_many() {
    let fixture = Fixture::new();
    fixture.file("right.sh", "echo 1").file("mine.sh", "echo 2");
    let arguments =
        ["stress", "-s", "mine.sh", "--generator", "generate.sh", "--reference", "right.sh"];
    let line = "x".repeat(300);
    fixture.file("generate.sh", format!("echo {line}"));
    fixture.judge(&arguments).code(1).stdout(contains(line));
    let screen = fixture.file("generate.sh", "seq 300").screen(&arguments);
    assert!(screen.lines().count() < 100 && screen.contains("to get the whole input"), "{screen}");
}

#[test]
fn a_saved_counterexample_is_judged_next_time_and_never_overwritten() {
    let fixture = largest();
    let arguments = ["stress", "largest", "-s", "mine.sh", "--save", "text-order"];
    fixture.judge(&arguments).code(1).stdout(contains("here is why"));
    fixture.expect(&["largest"], "AC");
    fixture.expect(&["largest", "-s", "mine.sh"], "WA");
    fixture.judge(&arguments).code(2).stderr(contains("already exists"));
    fixture
        .judge(&["stress", "largest", "-s", "mine.sh", "--save", "again.in"])
        .code(1)
        .stderr(contains("text-order.in has the same input"));
    assert!(fixture.has("testdata/largest/again.out"));
    fixture
        .judge(&["stress", "largest", "-s", "mine.sh", "--save", "../x"])
        .code(2)
        .stderr(contains("cannot name a case"));
}

#[test]
fn a_broken_generator_or_reference_is_a_fault_not_a_counterexample() {
    let fixture = largest();
    fixture.file("crash.sh", "exit 7").file("invalid.sh", "echo 5; echo 9 10");
    let stress =
        |option, file| fixture.judge(&["stress", "largest", "-s", "mine.sh", option, file]).code(2);
    stress("--generator", "crash.sh").stderr(contains("the generator exited with status 7"));
    stress("--generator", "invalid.sh").stderr(contains("make an invalid input"));
    stress("--reference", "crash.sh").stdout(contains("the reference failed"));
}

/// What `input` shrinks to, where `valid` and `fails` are scripts that exit 0 to say yes.
fn shrunk(input: &str, valid: &str, fails: &str) -> serde_json::Value {
    let fixture = Fixture::new();
    fixture.file("generate.sh", format!("printf '{input}'")).file("right.sh", "echo 0");
    fixture
        .file("validate.sh", valid)
        .file("mine.sh", format!("{{ {fails}; }} && echo 1 || echo 0"));
    let files = [
        "-s",
        "mine.sh",
        "--generator",
        "generate.sh",
        "--reference",
        "right.sh",
        "--validator",
        "validate.sh",
    ];
    fixture.json(&[&["stress"], &files[..]].concat())["counterexample"]["input"].clone()
}

#[test]
fn one_test_of_several_is_singled_out() {
    let valid = "read t; while read n; do
        read list; set -- $list; [ \"$n\" -ge 2 ] && [ $# = $n ] || exit 1; t=$((t - 1))
    done; [ $t = 0 ]";
    assert_eq!(shrunk("3\n2\n1 2\n3\n4 -7 5\n2\n3 3\n", valid, "grep -q '[-]7'"), "1\n2\n-7 0\n");
}

#[test]
fn a_string_of_digits_loses_digits() {
    let valid = "read n; read bits; [ ${#bits} = \"$n\" ] && echo $bits | grep -qxE '[01]+'";
    assert_eq!(shrunk("9\n110010110\n", valid, "grep -q 1011"), "4\n1011\n");
}

#[test]
fn a_graph_loses_its_unused_vertices() {
    let valid = "read n m; while read a b; do
        [ \"$a\" -ge 1 ] && [ $a -lt \"$b\" ] && [ $b -le $n ] || exit 1; m=$((m - 1))
    done; [ $m = 0 ]";
    let has_twin_edges = "read n m; sort | { while read edge; do
        [ \"$edge\" = \"$last\" ] && exit 0; last=$edge
    done; exit 1; }";
    assert_eq!(shrunk("30 3\n17 29\n3 4\n17 29\n", valid, has_twin_edges), "2 2\n1 2\n1 2\n");
}

#[test]
fn a_grid_loses_rows_and_columns_and_its_header_follows() {
    let valid = "read w h; [ \"$h\" -ge 1 ] || exit 1; while read row; do
        [ ${#row} = $w ] || exit 1; h=$((h - 1))
    done; [ $h = 0 ]";
    assert_eq!(shrunk("6 4\n......\n..#...\n...##.\n.#..#.\n", valid, "grep -q '##'"), "2 1\n##\n");
}

#[test]
fn the_first_runs_may_take_three_times_the_time_given() {
    let fixture = Fixture::new();
    // Each run takes over half of the time, so a third starts only in overtime, and a seventh
    // never. The 8 largest inputs come on top, and none of them has a size below 10.
    fixture.file("generate.sh", "echo $2").file("right.sh", "echo 1");
    fixture.file("mine.sh", "read size; [ $size -ge 10 ] || sleep 0.55; echo 1");
    let files = ["mine.sh", "--generator", "generate.sh", "--reference", "right.sh"];
    let document = fixture.json(&[&["stress", "--seconds", "1", "-j", "1"], &files[..]].concat());
    assert!((3..=6).contains(&(document["runs"].as_u64().unwrap() - 8)), "{document}");
}
