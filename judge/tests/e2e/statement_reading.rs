//! `list --statement`, which shows how a statement was read.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::fixture::Fixture;

const SAMPLE: &str = "Sample Input 1\n2\n1 4\n\nSample Output 1\n4\n";
const RULES: &str = "Constraints\n1 ≤ N ≤ 50\n0 ≤ A_i ≤ 9\nThe numbers please the king.\n\nInput\nN\nA_1 ... A_N\n\n";
const LIST: [&str; 3] = ["list", "--statement", "a.txt"];

#[test]
fn the_reading_has_the_examples_and_the_constraints_that_new_keeps() {
    let fixture = Fixture::new();
    fixture.file(
        "a.txt",
        format!("If there are multiple answers, print any of them.\n\n{RULES}{SAMPLE}"),
    );
    let mut document = fixture.json(&LIST);
    let constraints = document["constraints"].take();
    let expected = json!({"version": 1, "site": null, "examples": [{"input": "2\n1 4\n", "output": "4\n"}],
        "doubt": "several-answers", "constraints": null, "unchecked": ["The numbers please the king."],
        "can_generate": true, "status": 0});
    assert_eq!(document, expected);
    fixture.judge(&LIST).success().stdout(contains("read as").and(contains("1 unchecked rule")));
    assert!(!fixture.has("problems"));
    fixture.judge(&["new", "p", "--statement", "a.txt"]).success();
    assert!(fixture.read("problems/p/problem.toml").contains(constraints.as_str().unwrap()));
}

#[test]
fn a_statement_that_gives_no_inputs_is_still_shown() {
    let fixture = Fixture::new();
    for (text, examples) in
        [("Example 1:\nInput: n = 2\nOutput: 4\n", 1), ("Nothing is here.\n", 0)]
    {
        let document = fixture.file("a.txt", text).json(&LIST);
        assert_eq!(document["examples"].as_array().unwrap().len(), examples);
        assert_eq!((&document["can_generate"], &document["status"]), (&false.into(), &0.into()));
        fixture.judge(&LIST).stdout(contains("cannot make inputs"));
    }
    fixture.judge(&["list", "--statement", "missing.txt"]).code(2).stderr(contains("missing.txt"));
}

#[test]
fn a_functions_constraints_are_read_without_a_solution() {
    let fixture = Fixture::new();
    for text in [
        "Example 1:\nInput: nums = [1,2], k = 1\nOutput: 2\n\nConstraints:\n1 <= k <= nums.length <= 9\n0 <= nums[i] <= 9\n",
        "Example 1:\nInput: root = [1,null,2]\nOutput: 2\n\nConstraints:\nThe number of nodes in the tree is in the range [1, 9].\n0 <= Node.val <= 9\n",
        "int add(int x) adds x.\n\nExample 1:\nInput\n[\"Sum\",\"add\"]\n[[],[4]]\nOutput\n[null,4]\n\nConstraints:\n1 <= x <= 100\nAt most 20 calls will be made to add.\n",
        "##### 제한사항\n\n- 1 ≤ n ≤ 200\n\n##### 입출력 예\n\n| n | result |\n|---|---|\n| 6 | 12 |\n",
    ] {
        let document = fixture.file("a.txt", text).json(&LIST);
        assert_eq!((&document["can_generate"], &document["unchecked"]), (&true.into(), &json!([])), "{text}");
    }
}
