//! `stress` from a statement alone, in warm processes, with the worst case and people's generators.

use serde_json::Value;

use crate::fixture::{assert_says, counts_cpu_time, installed, Fixture};

const GAP: &str = "Return the largest difference between two of the numbers.

Example 1:

Input: nums = [4,1,9]
Output: 8

Constraints:

1 <= nums.length <= 300
-1000 <= nums[i] <= 1000
";

const GAP_ON_STDIN: &str = "Print the largest difference between two of the numbers.

Constraints
1 ≤ N ≤ 300
-1000 ≤ A_i ≤ 1000

Input
N
A_1 A_2 ... A_N

Sample Input 1
3
4 1 9

Sample Output 1
8
";

const RIGHT: &str = "return max(nums) - min(nums)";
const READ: &str = "input()\nnums = [int(word) for word in input().split()]\n";

fn function(before: &str, body: &str) -> String {
    let body = body.replace('\n', "\n        ");
    format!(
        "{before}\nclass Solution:\n    def gap(self, nums: list[int]) -> int:\n        {body}\n"
    )
}

fn gap(statement: &str, mine: &str, right: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("mine.txt", statement);
    fixture.file("mine.py", function("", mine)).file("right.py", function("", right));
    fixture
}

/// A search that is to find something has time to spare, which it does not use.
fn found(fixture: &Fixture, options: &[&str]) -> Value {
    let document = fixture.json(&[&["stress", "--seconds", "100"], options].concat());
    assert_eq!(document["status"], 1, "{document:#}");
    document
}

const COMPARED: [&str; 3] = ["mine.py", "--reference", "right.py"];

fn briefly(fixture: &Fixture, options: &[&str]) -> String {
    fixture.screen(&[&["stress", "--seconds", "0.5"], options].concat())
}

fn numbers(document: &Value) -> Vec<i64> {
    serde_json::from_str(document["counterexample"]["input"].as_str().unwrap()).unwrap()
}

#[test]
fn a_statement_is_enough_for_a_tiny_counterexample_that_is_the_same_for_any_jobs() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = gap(GAP, "return max(nums[:5]) - min(nums)", RIGHT);
    let document = found(&fixture, &[&COMPARED[..], &["-j", "1"]].concat());
    let nums = numbers(&document);
    let expected = nums.iter().max().unwrap() - nums.iter().min().unwrap();
    assert_eq!(nums.len(), 6, "{document:#}");
    assert_eq!(document["counterexample"]["expected"], format!("{expected}\n"));
    assert_eq!(document["counterexample"]["shrunk"], true);
    assert_eq!(document, found(&fixture, &[&COMPARED[..], &["-j", "2"]].concat()));
}

#[test]
fn with_no_reference_a_crash_is_found_and_nothing_is_expected() {
    if !installed(&["python3"]) {
        return;
    }
    let document = found(&gap(GAP, "return 1 // (len(nums) - 3)", RIGHT), &["mine.py"]);
    assert_eq!(
        (numbers(&document).len(), &document["counterexample"]["verdict"]),
        (3, &"RE".into())
    );
    assert!(document["counterexample"]["expected"].is_null());
}

#[test]
fn a_line_that_is_not_understood_is_listed_and_an_assertion_stands_in_for_it() {
    if !installed(&["python3"]) {
        return;
    }
    let statement = format!("{GAP}The numbers please the king.\n");
    let fixture = gap(
        &statement,
        "return max(nums) - abs(min(nums))",
        &format!("assert min(nums) >= 0\n{RIGHT}"),
    );
    let document = fixture.json(&[&["stress", "--seconds", "1"], &COMPARED[..]].concat());
    assert_eq!(
        (&document["status"], &document["unchecked"][0]),
        (&0.into(), &"The numbers please the king.".into()),
        "{document:#}"
    );
    fixture.file("right.py", function("", "assert False"));
    let document = fixture.json(&[&["stress", "--seconds", "0.1"], &COMPARED[..]].concat());
    assert_says(&document["errors"][0], "rejected all");
}

#[test]
fn state_left_by_earlier_calls_neither_fakes_a_find_nor_hides_one() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = gap(GAP, RIGHT, RIGHT);
    fixture
        .file("mine.py", function("seen = []", "seen.extend(nums)\nreturn max(seen) - min(seen)"));
    let screen = briefly(&fixture, &[&COMPARED[..], &["-v"]].concat());
    assert!(screen.ends_with("[exit 0]") && screen.contains("read as"), "{screen}");
    // Only a process's first call is wrong, and a warm process makes its first on a short list.
    let first =
        "calls.append(1)\nreturn max(nums) - min(nums) + (len(calls) == 1 and 4 < len(nums) < 30)";
    fixture.file("mine.py", function("calls = []", first));
    assert_eq!(numbers(&found(&fixture, &COMPARED)).len(), 5);
}

#[test]
fn several_right_answers_give_no_counterexample() {
    if !installed(&["python3"]) {
        return;
    }
    let statement = GAP.replace(
        "Return the largest difference between two of the numbers.",
        "Return a difference. If there are multiple answers, return any of them.",
    );
    let screen = briefly(&gap(&statement, "return 0", RIGHT), &COMPARED);
    assert!(
        screen.contains("Inconclusive, little was tested: some answers differ")
            && screen.ends_with("[exit 0]"),
        "{screen}"
    );
    let same = format!("nums.sort()\n{RIGHT}");
    let screen = briefly(&gap(&statement, &same, RIGHT), &COMPARED);
    assert!(screen.contains("No counterexample") && screen.ends_with("[exit 0]"), "{screen}");
}

#[test]
fn the_largest_input_is_tried_though_the_reference_is_too_slow_for_it() {
    if !installed(&["python3"]) || !counts_cpu_time() {
        return;
    }
    let statement = GAP.replace("<= 300", "<= 20000");
    let hangs = |from: u32| format!("while len(nums) >= {from}: pass\n{RIGHT}");
    let fixture = gap(&statement, &hangs(20000), &hangs(19000));
    let options = ["--seconds", "0.01", "-t", "0.3", "-j", "1"];
    let screen = fixture.screen(&[&["stress"], &COMPARED[..], &options].concat());
    assert!(screen.contains("TLE") && screen.contains("allow 20,000"), "{screen}");
}

#[test]
fn a_slow_solution_gets_its_curve() {
    if !installed(&["python3"]) {
        return;
    }
    let statement = GAP.replace("<= 300", "<= 10^5");
    let fixture = gap(&statement, "return max(a - b for a in nums for b in nums)", RIGHT);
    let screen =
        fixture.screen(&["stress", "mine.py", "--seconds", "0.01", "-t", "0.6", "-j", "1"]);
    for words in ["TLE", "█", "Its time grows", "reaches the limit of 600 ms", "allow 100,000"] {
        assert!(screen.contains(words), "no {words:?} in {screen}");
    }
}

#[test]
fn a_stdin_program_is_stressed_however_it_reads_and_writes() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture
        .file("mine.txt", GAP_ON_STDIN)
        .file("mine.py", format!("{READ}print(max(nums[:3]) - min(nums))"));
    fixture.file(
        "right.py",
        "import atexit, io, os, sys, threading
sys.stdout = kept = io.StringIO()
atexit.register(lambda: os.write(1, kept.getvalue().encode()))
def main():
    _, *nums = map(int, open(0).read().split())
    print(max(nums) - min(nums))
threading.Thread(target=main).start()
",
    );
    let document = found(&fixture, &COMPARED);
    assert!(
        document["counterexample"]["input"].as_str().unwrap().starts_with("4\n"),
        "{document:#}"
    );
}

#[test]
fn a_generator_takes_arguments_and_its_output_is_shrunk_by_the_constraints() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture
        .file("mine.txt", GAP_ON_STDIN)
        .file("mine.py", format!("{READ}print(max(nums[:3]) - min(nums))"));
    fixture.file("right.py", format!("{READ}print(max(nums) - min(nums))"));
    // It refuses a seed and a size.
    fixture.file("make.sh", "[ $# = 2 ] && [ \"$2\" = 'a b' ] || exit 1; echo $1; echo $(seq $1)");
    let document =
        found(&fixture, &[&COMPARED[..], &["--generator", "make.sh 200 'a b'"]].concat());
    assert!(
        document["counterexample"]["input"].as_str().unwrap().starts_with("4\n"),
        "{document:#}"
    );
}

#[test]
fn a_generator_that_repeats_itself_is_pointed_out() {
    let fixture = Fixture::new();
    fixture.file("make.sh", "echo 1 2 $(($1 % 2))").file("mine.sh", "cat");
    let options = ["mine.sh", "--reference", "mine.sh", "--generator", "make.sh"];
    let screen = briefly(&fixture, &options);
    assert!(screen.contains("2 distinct inputs, the largest with 3 elements"), "{screen}");
    assert!(screen.contains("repeats itself"), "{screen}");
    assert_eq!(
        fixture.json(&[&["stress", "--seconds", "0.1"], &options[..]].concat())["distinct"],
        2
    );
}

#[test]
fn a_class_is_shrunk_to_a_few_calls() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file(
        "mine.txt",
        "Example 1:\n\nInput\n[\"Peak\", \"add\", \"top\"]\n[[], [3], []]\nOutput\n[null, null, 3]\n\nConstraints:\n\n1 <= x <= 100\nAt most 200 calls will be made to add and top.\n",
    );
    let class = |kept: &str| {
        format!("class Peak:\n    def __init__(self):\n        self.all = [0]\n    def add(self, x: int) -> None:\n        self.all.append(x)\n    def top(self) -> int:\n        return max(self.all{kept})\n")
    };
    fixture.file("mine.py", class("[-2:]")).file("right.py", class(""));
    let document = found(&fixture, &COMPARED);
    let input = document["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("[\"Peak\",\"add\",\"add\",\"add\",\"top\"]\n"), "{input}");
}

#[test]
fn a_java_reference_has_its_assertions_in_force() {
    if !installed(&["javac", "java"]) {
        return;
    }
    // Wrong on a negative number, which the reference rules out, and on five or more.
    let fixture = gap(GAP, "return max(nums[:4]) - abs(min(nums))", RIGHT);
    fixture.file(
        "Solution.java",
        "class Solution { public int gap(int[] nums) { Arrays.sort(nums); assert nums[0] >= 0; return nums[nums.length - 1] - nums[0]; } }",
    );
    let nums = numbers(&found(&fixture, &["mine.py", "--reference", "Solution.java"]));
    assert!(nums.len() == 5 && nums.iter().all(|&number| number >= 0), "{nums:?}");
}

#[test]
fn a_statement_that_describes_its_input_in_prose_needs_no_typed_format() {
    let fixture = Fixture::new();
    let statement = "입력\n첫째 줄에 N이 주어진다. N은 40 이하의 자연수이다.\n\n예제 입력 1\n3\n예제 출력 1\n3\n";
    fixture.file("mine.txt", statement).file("right.sh", "cat");
    fixture.file("mine.sh", "read n; echo $((n % 40))");
    let document = found(&fixture, &["mine.sh", "--reference", "right.sh"]);
    assert_eq!(document["counterexample"]["input"], "40\n");
}
