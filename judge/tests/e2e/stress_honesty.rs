//! What `stress` claims: the examples come first, a doubtful input gets no verdict, and a search
//! that tested little says so.

use serde_json::Value;

use crate::fixture::{assert_says, has_sanitizers, installed, Fixture};

const STATEMENT: &str = "Print the largest number.

Constraints
1 ≤ N ≤ 50
0 ≤ A_i ≤ 1000

Input
N
A_1 A_2 ... A_N

Sample Input 1
3
1 4 9

Sample Output 1
9
";
const UNREAD_RULE: &str = "The numbers please the king.";
const RIGHT: &str = "print(max(a))";
const LAST: &str = "print(a[-1])";

fn program(body: &str) -> String {
    format!("input()\na = [int(word) for word in input().split()]\n{body}\n")
}

fn largest(mine: &str, right: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("a.txt", STATEMENT).file("a.py", program(mine)).file("right.py", program(right));
    fixture
}

fn with_rule(rule: &str) -> String {
    STATEMENT.replace("\n\nInput\n", &format!("\n{rule}\n\nInput\n"))
}

fn arguments<'a>(seconds: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["stress", "a.py", "--reference", "right.py", "--seconds", seconds], more].concat()
}

/// A search that finds something does not use its time.
fn found(fixture: &Fixture, more: &[&str]) -> Value {
    let document = fixture.json(&arguments("100", more));
    assert_eq!(
        (&document["status"], &document["conclusive"]),
        (&1.into(), &true.into()),
        "{document:#}"
    );
    document["counterexample"].clone()
}

fn first_line(screen: &str) -> &str {
    screen.lines().nth(1).unwrap()
}

#[test]
fn a_failed_example_is_the_counterexample_even_with_no_reference_or_constraints() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest("print(max(a) + (a == [1, 4, 9]))", RIGHT);
    assert_eq!(found(&fixture, &[])["input"], "3\n1 4 9\n");
    fixture.file("a.txt", &STATEMENT[STATEMENT.find("Sample Input").unwrap()..]);
    let screen = fixture.screen(&["stress", "a.py"]);
    assert!(
        first_line(&screen).starts_with("WA   example-1") && screen.ends_with("[exit 1]"),
        "{screen}"
    );
}

#[test]
fn a_failed_example_is_shrunk_only_if_every_rule_is_enforced() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest("print(-1)", RIGHT);
    assert_eq!(found(&fixture, &[])["input"], "1\n0\n");
    let found = found(fixture.file("a.txt", with_rule(UNREAD_RULE)), &[]);
    assert_eq!((&found["input"], &found["certain"]), (&"3\n1 4 9\n".into(), &true.into()));
}

#[test]
fn a_reference_that_fails_an_example_is_an_error() {
    if !installed(&["python3"]) {
        return;
    }
    for wrong in ["print(min(a))", "print(a[3])"] {
        let document = largest(RIGHT, wrong).json(&arguments("1", &[]));
        assert!(document["status"] == 2 && document["counterexample"].is_null(), "{document:#}");
        assert_says(&document["errors"][0], "the reference failed on example-1");
    }
}

#[test]
fn an_input_that_may_break_a_rule_gets_no_verdict() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest(LAST, RIGHT);
    assert_eq!(found(&fixture, &[])["certain"], true);
    let without_bound = STATEMENT.replace("0 ≤ A_i ≤ 1000\n", "");
    for (statement, rule) in [(with_rule(UNREAD_RULE), UNREAD_RULE), (without_bound, "A_i")] {
        assert_eq!(found(fixture.file("a.txt", statement), &[])["certain"], false);
        let screen = fixture.screen(&arguments("100", &[]));
        let line = first_line(&screen);
        assert!(line.contains("two programs differ") && line.contains(rule), "{screen}");
        assert!(!screen.contains("WA"), "{screen}");
    }
    fixture.file("a.txt", with_rule(UNREAD_RULE)).file("valid.py", "");
    assert_eq!(found(&fixture, &["--validator", "valid.py"])["certain"], true);
}

#[test]
fn a_crash_of_the_reference_is_an_error_unless_a_rule_is_unchecked() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest("print(max(a[:4]))", "a[1]\nprint(max(a))");
    assert_eq!(fixture.json(&arguments("100", &[]))["status"], 2);
    let found = found(fixture.file("a.txt", with_rule(UNREAD_RULE)), &[]);
    assert!(found["input"].as_str().unwrap().starts_with("5\n"), "{found:#}");
}

#[test]
fn a_search_that_tested_little_says_so_in_its_first_line() {
    if !installed(&["python3"]) {
        return;
    }
    let sorted = "print(sorted(a)[-1])";
    let without_bound = STATEMENT.replace("1 ≤ N ≤ 50", "1 ≤ N");
    let without_example = &STATEMENT[..STATEMENT.find("Sample Input").unwrap()];
    let endless = "while a != [1, 4, 9]: pass\nprint(9)";
    for (statement, mine, right, reason) in [
        (STATEMENT, RIGHT, RIGHT, "the same program"),
        (STATEMENT, RIGHT, endless, "the reference was too slow"),
        (without_example, "pass", "a.sort()", "printed nothing"),
        (STATEMENT, "print(9)", "print(3 * 3)", "the same answer"),
        (&without_bound, RIGHT, sorted, "<= 3` was taken from the examples"),
    ] {
        let screen = largest(mine, right).file("a.txt", statement).screen(&arguments("1", &[]));
        let line = first_line(&screen);
        assert!(line.starts_with("Inconclusive") && screen.contains(reason), "{screen}");
        assert!(screen.ends_with("[exit 0]"), "{screen}");
    }
    let fixture = largest(RIGHT, sorted);
    assert_eq!(fixture.json(&arguments("4", &[]))["conclusive"], true);
    assert_eq!(fixture.json(&["stress", "a.py", "--seconds", "0.1"])["conclusive"], false);
    fixture.file("gen.py", "print(1, 5, sep='\\n')");
    assert_eq!(fixture.json(&arguments("0.1", &["--generator", "gen.py"]))["conclusive"], false);
}

#[test]
fn a_search_that_tried_every_input_is_conclusive() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest(RIGHT, "print(a[0])");
    fixture.file("a.txt", "Constraints\n1 ≤ N ≤ 1\n0 ≤ A_i ≤ 2\nInput\nN\nA_1 ... A_N\n");
    let document = fixture.json(&arguments("4", &[]));
    assert_eq!((&document["distinct"], &document["conclusive"]), (&3.into(), &true.into()));
}

#[test]
fn an_added_constraint_holds_for_new_inputs_and_not_for_the_examples() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest(LAST, RIGHT);
    // 105 is a number here, and no power that lost its superscript.
    let added = ["--constraint", "N >= 4", "--constraint", "105 <= A_i"];
    let input = found(&fixture, &added)["input"].clone();
    let numbers = input.as_str().unwrap().split_whitespace().map(|word| word.parse().unwrap());
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    assert_eq!(numbers, [4, 105, 105, 105, 106]);
    let sorted = ["--constraint", "A is sorted in non-decreasing order"];
    assert_eq!(fixture.json(&arguments("0.3", &sorted))["status"], 0);
    fixture.file("gen.py", "import sys\nprint(2)\nprint(int(sys.argv[1]) % 9, 4)");
    let generated = [&sorted[..], &["--generator", "gen.py"]].concat();
    assert_eq!(fixture.json(&arguments("0.3", &generated))["status"], 0);
    for (line, words) in [(UNREAD_RULE, "cannot read --constraint"), ("N >= 51", "N >= 51")] {
        assert_says(&fixture.json(&arguments("1", &["--constraint", line]))["errors"][0], words);
    }
}

#[test]
fn a_saved_counterexample_is_judged_beside_the_examples() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest(LAST, RIGHT);
    found(&fixture, &["--save", "order"]);
    assert_eq!(fixture.read("tests/a/order.in"), "2\n1 0\n");
    fixture.expect(&["a.py"], "AC WA");
    fixture.expect(&["a.py", "--statement", "a.txt"], "AC WA");
    assert_says(
        &fixture.json(&arguments("1", &["--save", "order"]))["errors"][0],
        "already exists",
    );
}

#[test]
fn a_given_statements_examples_run_for_a_problem_of_the_workspace() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = largest("print(max(a) + (a == [1, 4, 9]))", RIGHT);
    fixture.file("problems/top/problem.toml", "").pair("testdata/top/sample-1", "1\n5\n", "5\n");
    fixture.file("page.txt", STATEMENT).file("a.txt", "");
    let found = found(&fixture, &["top", "--statement", "page.txt", "--save", "own"]);
    assert_eq!(found["input"], fixture.read("testdata/top/own.in"));
    assert_eq!(found["input"], "3\n1 4 9\n");
}

#[test]
fn many_tests_in_one_run_are_shrunk_to_the_one_that_fails() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    let each = |answer: &str| {
        format!("for _ in range(int(input())):\n    n, k = map(int, input().split())\n    a = [int(word) for word in input().split()]\n    print({answer})\n")
    };
    fixture.file("a.txt", "Constraints\n1 <= t <= 10^4\n1 <= n <= 10^5\n1 <= k <= 10^9\n1 <= a_i <= 10^9\nThe sum of n over all test cases is at most 2*10^5\nInput\nt\ncase_1\n:\ncase_t\n\nn k\na_1 ... a_n\n");
    fixture
        .file("right.py", each("sum(a)"))
        .file("a.py", each("sum(a) + (n == 9 and max(a) <= k)"));
    assert_eq!(found(&fixture, &[])["input"], "1\n9 1\n1 1 1 1 1 1 1 1 1\n");
}

#[test]
fn a_class_that_fails_an_assertion_goes_on_with_the_next_input() {
    let statement = "Example 1:\n\nInput\n[\"Sum\", \"add\"]\n[[], [4]]\nOutput\n[null, 4]\n\nConstraints:\n\n1 <= x <= 100\nAt most 20 calls will be made to add.\n";
    // The solution is wrong on odd numbers, which the reference rejects, and on a third call.
    let fixture = Fixture::new();
    fixture.file("a.txt", statement).file("a.py", "class Sum:\n    def __init__(self):\n        self.all = []\n    def add(self, x: int) -> int:\n        self.all.append(x - x % 2)\n        return sum(self.all[-2:])\n");
    for (tool, name, text) in [
        ("python3", "right.py", "class Sum:\n    def __init__(self):\n        self.sum = 0\n    def add(self, x: int) -> int:\n        assert x % 2 == 0\n        self.sum += x\n        return self.sum\n"),
        ("node", "right.js", "const assert = require('assert');\nclass Sum { sum = 0; add(x) { assert(x % 2 === 0); return this.sum += x; } }"),
        ("javac", "Sum.java", "class Sum { int sum; public int add(int x) { assert x % 2 == 0; return sum += x; } }"),
    ] {
        if installed(&[tool]) {
            let document = fixture.file(name, text).json(&["stress", "a.py", "--reference", name, "--seconds", "100"]);
            let input = "[\"Sum\",\"add\",\"add\",\"add\"]\n[[],[2],[2],[2]]\n";
            assert_eq!(document["counterexample"]["input"], input, "{name}: {document:#}");
        }
    }
}

#[test]
fn sanitizers_run_where_the_reference_cannot_answer() {
    if !installed(&["gcc"]) || !has_sanitizers() {
        return;
    }
    let fixture = Fixture::new();
    let square = |body: &str| {
        format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); {body} }}")
    };
    fixture.file("a.txt", "Constraints\n1 <= N <= 10^6\nInput\nN\n");
    fixture.file("right.py", "n = int(input())\nwhile n > 20000: pass\nprint(n * n)");
    let arguments = ["stress", "a.c", "--reference", "right.py", "--seconds", "0.2", "-t", "0.5"];
    let screen = fixture.file("a.c", square("printf(\"%d\\n\", n * n);")).screen(&arguments);
    assert!(
        first_line(&screen).starts_with("RE") && screen.contains("signed integer overflow"),
        "{screen}"
    );
    // This overflow also happens where the answer is right.
    let harmless = "volatile int hash = 2147483647; hash += n; printf(\"%lld\\n\", 1LL * n * n);";
    let screen = fixture.file("a.c", square(harmless)).screen(&arguments);
    assert!(
        screen.contains("where the answer is right") && screen.ends_with("[exit 0]"),
        "{screen}"
    );
}

#[cfg(all(target_os = "linux", not(feature = "portable")))]
#[test]
fn a_confined_python_program_still_runs_in_a_warm_process() {
    if !crate::sandbox::can_confine() {
        return;
    }
    // The reference rejects every input but the first of a process, so a rejection shows reuse.
    let marks = "import os\nassert not hasattr(os, 'mark')\nos.mark = 1\nprint(max(a))";
    let screen = largest(RIGHT, marks).screen(&arguments("1", &["--sandbox", "-j", "1"]));
    assert!(screen.contains("did not count"), "{screen}");
}
