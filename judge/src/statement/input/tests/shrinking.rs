//! Ordinary mistakes end small.

use std::ops::ControlFlow;

use serde_json::Value;

use super::{numbers, understood, values, TREES_IN_CASES};
use crate::constraints::{Constraints, Shape};

/// The first failing input of about this size, shrunk, and how many candidates that took.
fn shrunk(
    constraints: &Constraints,
    size: u64,
    shape: Shape,
    fails: impl Fn(&[Value]) -> bool,
) -> (String, usize) {
    let mut inputs = (0..50).map(|seed| constraints.make(seed, size, shape).unwrap());
    let (input, mut tries) = (inputs.find(|input| fails(&values(input))).unwrap(), 0);
    let result = constraints.shrink(&input, &mut |candidate| {
        tries += 1;
        ControlFlow::Continue(fails(&values(candidate)))
    });
    assert!(result.finished);
    (String::from_utf8(result.input).unwrap(), tries)
}

#[test]
fn a_long_array_ends_at_the_two_elements_that_matter_in_few_tries() {
    let constraints = understood(
        "nums: int[], k: int",
        "1 <= k <= nums.length <= 10^5\n1 <= nums[i] <= 10^9",
        &[],
    );
    let (input, tries) =
        shrunk(&constraints, 20_000, Shape::Random, |input| !numbers(&input[0]).is_sorted());
    assert_eq!(input, "[2,1]\n1\n");
    assert!(tries < 100, "{tries} tries");
}

#[test]
fn many_tests_end_at_one_with_the_smallest_tree_that_fails() {
    let has_fork = |input: &[Value]| {
        let lines: Vec<_> = input.iter().map(numbers).collect();
        lines.split(|line| line.len() != 2).any(|edges| {
            let ends = edges.concat();
            edges.len() > 2
                && ends.iter().any(|end| ends.iter().filter(|each| *each == end).count() > 2)
        })
    };
    let (input, _) = shrunk(&understood("", TREES_IN_CASES, &[]), 200, Shape::Mixed, has_fork);
    assert!(input.starts_with("1\n4\n0 0 0 0\n") && input.lines().count() == 6, "{input}");
}

#[test]
fn rows_columns_and_calls_go_whole() {
    let grid = understood(
        "grid: int[][]",
        "1 <= grid.length == grid[i].length <= 99\n0 <= grid[i][j] <= 9",
        &[],
    );
    assert_eq!(
        shrunk(&grid, 100, Shape::Random, |input| numbers(&input[0]).contains(&7)).0,
        "[[7]]\n"
    );
    let class = understood(
        "| put(key: int) -> void | get(key: int) -> int",
        "1 <= key <= 99\nAt most 500 calls in total.",
        &[],
    );
    let gets_after_put = |input: &[Value]| input[0].to_string().contains(r#""put","get""#);
    assert_eq!(
        shrunk(&class, 200, Shape::Random, gets_after_put).0,
        "[\"Box\",\"put\",\"get\"]\n[[],[1],[1]]\n"
    );
}

#[test]
fn a_permutation_stays_one() {
    let constraints = understood(
        "",
        "1 <= N <= 500\nP is a permutation of (1, 2, ..., N).\nInput\nN\nP_1 ... P_N",
        &[],
    );
    let has_peak = |input: &[Value]| {
        numbers(&input[1]).windows(3).any(|run| run[0] < run[2] && run[2] < run[1])
    };
    assert_eq!(shrunk(&constraints, 300, Shape::Random, has_peak).0, "3\n1 3 2\n");
}

#[test]
fn another_generators_text_is_shrunk_and_an_invalid_one_is_left_alone() {
    let constraints = understood(
        "nums: int[], s: string",
        "1 <= nums.length <= 9\n1 <= nums[i] <= 9\n0 <= s.length <= 9\ns consists of digits.",
        &[],
    );
    let mut has_five = |input: &[u8]| ControlFlow::Continue(input.contains(&b'5'));
    let input = b"nums = [3, 9], s = \"12\"\r\nnums = [4, 5, 6], s = \"77\"\r\n";
    assert_eq!(constraints.shrink(input, &mut has_five).input, b"[5]\n\"\"\n");
    assert_eq!(constraints.shrink(b"[0,5]\n\"\"", &mut has_five).input, b"[0,5]\n\"\"");
}

#[test]
fn a_shrink_that_is_cut_short_says_so_and_keeps_its_best() {
    let constraints = understood("nums: int[]", "3 <= nums.length <= 9\n1 <= nums[i] <= 9", &[]);
    let mut first = None;
    let result = constraints.shrink(b"[1,2,3,4,5,6]", &mut |candidate| match first {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(first.replace(candidate.to_vec()).is_none()),
    });
    assert_eq!((Some(result.input), result.finished), (first, false));
}

#[test]
fn a_failure_that_needs_a_long_input_is_given_up_in_few_tries() {
    let constraints = understood("s: string", "1 <= s.length <= 10^5\ns consists of 'a'.", &[]);
    let mut tries = 0;
    let result = constraints.shrink(format!("{:?}", "a".repeat(6000)).as_bytes(), &mut |text| {
        tries += 1;
        ControlFlow::Continue(text.len() > 5000)
    });
    assert!(!result.finished && result.input.len() < 5100 && tries < 500, "{tries} tries");
}

#[test]
fn two_trees_that_must_stay_equally_large_shrink_together() {
    let text = "The number of nodes in both trees is in the range [0, 100].\n0 <= Node.val <= 9";
    let differ_in_shape = |input: &[Value]| {
        let nulls =
            |tree: &Value| tree.as_array().unwrap().iter().map(Value::is_null).collect::<Vec<_>>();
        numbers(&input[0]).len() == numbers(&input[1]).len() && nulls(&input[0]) != nulls(&input[1])
    };
    let (input, _) = shrunk(
        &understood("p: TreeNode, q: TreeNode", text, &[]),
        100,
        Shape::Random,
        differ_in_shape,
    );
    assert_eq!(input.matches('0').count(), 4, "{input}");
}
