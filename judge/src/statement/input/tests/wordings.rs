//! Each wording accepts what it allows and objects to what it does not.

use super::{numbers, try_read, understood, values};
use crate::constraints::Shape;

/// Parameters, constraints, a valid input and an invalid one. `;` ends a line.
const WORDINGS: &[[&str; 4]] = &[
    ["n: int", "1 <= n <= 2 * 104", "20000", "20001"],
    ["n: int", "100 <= n <= 1000", "1000", "99"],
    ["n: int", "0 <= n <= 255", "255", "256"],
    ["n: long", "-231 <= n <= 231 - 1", "-2147483648", "2147483648"],
    ["n: int, k: int", "1 <= n <= 105;1 <= k <= 10^3", "105;1000", "106;1"],
    ["n: int", r"$1 \leq n \leq 2 \times 10^{5}$", "200000", "200001"],
    ["n: int", "1 ≦ n ≦ 200,000", "200000", "200001"],
    ["n: long", "|n| ≤ 1e9", "-1000000000", "-1000000001"],
    ["n: int", "1 ≤ n ≤ 10⁵", "100000", "100001"],
    ["x: double", "0.5 < x <= 2", "0.75", "0.5"],
    ["n: int, k: int", "1 <= n <= 9, 0 <= k <= min(7, n * (n - 1) / 2)", "3;3", "3;4"],
    ["n: int, k: int", "1 <= k <= 5;n is a multiple of k.", "6;3", "7;3"],
    ["n: int", "n is a prime number.", "1000000007", "561"],
    ["a: int[]", "a.length == 2 * n;1 <= n <= 2", "[1,1,1,1]", "[1,1,1]"],
    ["a: int[]", "a[0] == -1;0 <= a[i] < i for all i >= 1", "[-1,0,1]", "[-1,0,2]"],
    ["a: int[]", "a[i] < a[j] for 0 <= i < j < a.length", "[1,3,4]", "[1,3,3]"],
    ["a: int[]", "a is sorted in non-increasing order.", "[3,3,1]", "[3,4,1]"],
    ["a: int[], b: int[]", "b is a permutation of a.", "[1,1,2];[1,2,1]", "[1,1,2];[1,2,2]"],
    ["a: int[], x: int", "x is an element of a.", "[4,6];6", "[4,6];5"],
    ["parent: int[]", "parent represents a valid tree.", "[-1,2,0]", "[-1,2,1]"],
    [
        "grid: int[][]",
        "All the rows and columns of grid are sorted in ascending order.",
        "[[1,2],[1,3]]",
        "[[1,4],[2,3]]",
    ],
    [
        "e: int[][]",
        "e[i] = [ui, vi];There are no repeated edges.",
        "[[0,1],[1,2]]",
        "[[0,1],[1,0]]",
    ],
    [
        "n: int, e: int[][]",
        "e[i] = [ui, vi];0 <= ui, vi < n;The graph is a DAG.",
        "3;[[0,1],[2,1]]",
        "3;[[0,1],[1,2],[2,0]]",
    ],
    ["p: int[][]", "0 <= xi == p[i][0] <= 5;p[i].length == 2", "[[5,9]]", "[[6,0]]"],
    ["s: string", "s consists of digits from '1' to '4', '+', and spaces.", r#""1 +4""#, r#""5""#],
    ["s: string", "s consists of only digits.;s does not have leading zeros.", r#""0""#, r#""07""#],
    ["s: string", "The words in s are separated by a single space.", r#""a b""#, r#""a  b""#],
    ["s: string, t: string", "s != t", r#""ab";"ba""#, r#""ab";"ab""#],
    ["ops: string[]", r#"ops[i] is either "up" or "down"."#, r#"["up","down"]"#, r#"["pu"]"#],
    ["head: ListNode", "The number of nodes in the list is in the range [0, 2].", "[]", "[1,2,3]"],
    ["root: TreeNode", "All Node.val are unique.", "[1,null,2]", "[1,null,1]"],
    ["root: TreeNode", "The tree is complete.", "[1,2,3,4]", "[1,2,3,null,4]"],
    ["root: TreeNode", "The depth of the tree is at most 2.", "[1,2,3]", "[1,null,2,3]"],
    ["s: string", "s 仅由小写英文字母和 '?' 组成", r#""a?""#, r#""A""#],
    ["root: TreeNode", "树中节点数目在范围 [1, 2] 内", "[1,2]", "[]"],
    ["nums: int[]", "nums 中的所有整数 互不相同", "[1,2]", "[2,2]"],
    ["n: int", "n은 1 이상 100,000 이하인 자연수입니다.", "100000", "100001"],
    ["scores: int[]", "scores의 길이는 2 이상 3 이하입니다.", "[1,2]", "[1]"],
    ["scores: int[]", "scores의 원소는 0 이상 50 미만인 정수입니다.", "[0,49]", "[50]"],
    ["s: string", "s는 알파벳 소문자로만 이루어져 있습니다.", r#""az""#, r#""a1""#],
    ["s: string", "1 ≤ s의 길이 ≤ 2", r#""ab""#, r#""abc""#],
    ["a: int[]", "0 ≤ a의 각 원소 ≤ 1,000", "[0,1000]", "[1001]"],
    ["a: int[]", "배열 a의 원소의 크기 : 2 이하의 자연수", "[2,2,2]", "[3]"],
    ["a: int[]", "a에는 중복된 숫자가 들어있지 않습니다.", "[1,2]", "[2,2]"],
    ["n: int", "n은 9보다 작거나 같은 자연수이다.", "9", "10"],
    ["a: int[], k: int", "k는 1 이상 a의 길이 이하입니다.", "[5,5];2", "[5,5];3"],
    ["s: string", "문자열 s는 알파벳으로만 이루어져 있습니다.", r#""aZ""#, r#""a1""#],
    ["a: int[], b: int[]", "a[i] and b[i] are pairwise distinct.", "[1,2];[3]", "[1,2];[2]"],
    ["s: string", r#"s is in the range ["A", "CV"]."#, r#""Z""#, r#""VA""#],
    ["maps: string[]", "시작점 S는 한 개만 존재합니다.", r#"["OO","SO"]"#, r#"["OS","SO"]"#],
    ["a: int[]", "1 <= the length of a <= 2", "[5,5]", "[1,1,1]"],
    ["s: string", r#"$s$ consists of characters from "$%" and "$&"."#, r#""$&""#, r#""a""#],
];

#[test]
fn each_wording_tells_a_valid_input_from_an_invalid_one() {
    let wrong = |row: &[&str; 4]| {
        let [declaration, text, valid, invalid] = row.map(|part| part.replace(';', "\n"));
        let constraints = try_read(&declaration, &text, &[]).unwrap();
        let objections = [valid, invalid].map(|input| constraints.check(input.as_bytes()));
        let is_right = matches!(&objections, [None, Some(reason)] if reason.contains("breaks"))
            && constraints.unchecked().is_empty();
        (!is_right).then(|| format!("{:?} {objections:?}", constraints.lines()))
    };
    assert_eq!(WORDINGS.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_line_that_is_understood_in_part_is_listed() {
    for line in [
        "1 <= n <= 9 unless nums is empty",
        "nums is sorted and then shuffled.",
        "nums is not sorted.",
        "All values of nums are unique except for one.",
        "n is even. The answer is unique.",
        "nums may contain duplicates only at its ends.",
        "nums[i] != nums[j] + 1",
        "nums contains at most 3 distinct values.",
        "nums contains at least 2 values.",
    ] {
        let constraints = try_read("nums: int[], n: int", line, &[]).unwrap();
        assert_eq!(constraints.unchecked()[0].text, line);
    }
}

#[test]
fn a_line_that_an_example_breaks_is_listed_and_not_enforced() {
    let constraints = try_read("n: int", "2 <= n <= 50", &["7", "1"]).unwrap();
    assert_eq!(constraints.lines()[0].reading, Err("example 2 breaks it".to_owned()));
    assert_eq!(constraints.check(b"1"), None);
    assert_eq!(constraints.check(b"51").unwrap(), "n is 51, which breaks `2 <= n <= 50`");
}

#[test]
fn examples_decide_whether_a_superscript_was_lost() {
    assert_eq!(understood("n: int", "1 <= n <= 220", &["200"]).largest(), 220);
    let power = understood("n: int", "1 <= n <= 220", &["5000"]);
    assert_eq!(
        (power.largest(), power.notes()),
        (
            1 << 20,
            &["powers seem to be lost in copying, so the judge read 220 as 2^20".to_owned()][..]
        )
    );
    assert_eq!(understood("n: int", "1 <= n <= 102", &["101"]).largest(), 102);
}

#[test]
fn bounds_that_cannot_be_met_are_named() {
    let error = try_read("n: int, k: int", "1 <= n <= 5\nn is odd.\n7 <= k <= n", &["5\n3"])
        .err()
        .unwrap()
        .to_string();
    assert!(error.contains("`1 <= n <= 5` and `7 <= k <= n`"), "{error}");
    let error = try_read("a: int[]", "5 <= a[i] <= 3", &["[4]"]).err().unwrap().to_string();
    assert!(error.contains("no value of a[i] satisfies `5 <= a[i] <= 3`"), "{error}");
    let crowded = understood(
        "a: int[]",
        "5 <= a.length <= 9\n1 <= a[i] <= 3\nAll elements of a are distinct.",
        &[],
    );
    let error = crowded.make(1, 5, Shape::Mixed).unwrap_err().to_string();
    assert!(error.contains("`1 <= a[i] <= 3` and `All elements of a are distinct.`"), "{error}");
}

#[test]
fn what_is_left_open_follows_the_examples_and_is_said() {
    let constraints = understood("k: int", "", &["3", "8"]);
    assert_eq!(
        constraints.notes(),
        ["the constraints do not fully bound k; assuming 3 <= k <= 8, as in the examples"]
    );
    assert_eq!(constraints.check(b"9"), None);
}

#[test]
fn unbounded_vertices_and_spaces_stay_as_the_examples_have_them() {
    let text = "2 <= n <= 50\n1 <= stops.length, s.length <= 9";
    let constraints = understood("n: int, stops: int[], s: string", text, &["9\n[0,8]\n\"a b\""]);
    for seed in 0..40 {
        let input = values(&constraints.make(seed, 6, Shape::Mixed).unwrap());
        let words: Vec<_> = input[2].as_str().unwrap().split(' ').collect();
        assert!(numbers(&input[1]).iter().all(|stop| *stop < numbers(&input[0])[0]), "{input:?}");
        assert!(!words.contains(&""), "{input:?}");
    }
}

#[test]
fn a_bound_with_an_exception_on_another_line_is_no_contradiction() {
    let text = "1 <= a.length <= 9\n0 <= k < a.length\n0 <= a[i] <= 9\na[k] == -1";
    let constraints = try_read("a: int[], k: int", text, &["[-1]\n0"]).unwrap();
    assert_eq!(constraints.unchecked()[0].text, "0 <= a[i] <= 9");
}

#[test]
fn constraints_use_the_statements_names_when_the_solution_has_its_own() {
    let constraints = understood("xs: int[]", "1 <= nums[i] <= 9", &["nums = [1]"]);
    assert_eq!(
        constraints.check(b"[4,0]").unwrap(),
        "xs[1] is 0, which breaks `1 <= nums[i] <= 9`"
    );
}

#[test]
fn a_promise_about_the_answer_is_held_against_the_reference() {
    let constraints =
        understood("n: int", "The answer is guaranteed to fit in a 32-bit integer.", &[]);
    assert!(
        constraints.allows_answer(b"[-2147483648]\n")
            && !constraints.allows_answer(b"2147483648\n")
    );
}

#[test]
fn a_vast_bound_is_met_as_far_as_numbers_go() {
    let constraints = try_read("n: long", "1 <= n <= 10^100", &["12"]).unwrap();
    let made = constraints.make(1, constraints.largest(), Shape::Extremes).unwrap();
    assert!(made.len() > 18, "{}", String::from_utf8_lossy(&made));
    assert!(constraints.notes()[0].starts_with("n is generated only up to"));
}
