//! What the judge makes of files that say little, or that could mean two things.

use crate::calls::{expect, method, with};
use crate::fixture::{assert_says, installed};

const LIST: [(&str, &str); 1] = [("head = [1,2]", "[2,1]")];
const TURN: &str = "def turn(head):
    new = None
    while head: head.next, new, head = new, head, head.next
    return new
";

#[test]
fn an_unused_helper_is_not_taken_for_the_solution() {
    if !installed(&["python3"]) {
        return;
    }
    expect(&format!("def print_all(head): print(head.val)\n{TURN}"), &LIST, "AC");
    let sizes = "def label(n) -> str: return 'a'\ndef twice(n) -> int: return 2 * n\n";
    expect(sizes, &[("n = 1", "2"), ("n = 2", "5")], "AC WA");
    let tries = "def go(n): return step(n)\ndef step(n): return go(n)\ndef go(n): return 2 * n\n";
    expect(tries, &[("n = 1", "2"), ("n = 2", "5")], "AC WA");
}

#[test]
fn a_failure_is_no_verdict_while_another_function_could_be_the_solution() {
    if !installed(&["python3"]) {
        return;
    }
    let source = format!("def rest(head): return head.next\n{TURN}");
    let fixture = with(&source, &LIST);
    assert_says(&fixture.expect(&["-d", "t", "a.py"], "JE"), "another function");
    assert!(fixture.screen(&["-d", "t", "a.py"]).contains("could also be `turn`"));
    let named = fixture.file("turn-it.py", source).expect(&["-d", "t", "turn-it.py"], "JE");
    assert_says(&named, "`turn` passes this case, but `rest` fails it");
}

#[test]
fn functions_that_could_each_be_the_solution_give_a_verdict_where_they_agree() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "def add(n): return n + n\ndef square(n): return n * n\n";
    expect(source, &[("n = 2", "4"), ("n = 3", "6"), ("n = 4", "5")], "AC JE WA");
}

#[test]
fn names_in_another_order_are_passed_by_name_and_remarked_on() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = with(&method("less(self, b, a): return a - b"), &[("a = 3, b = 1", "2")]);
    let screen = fixture.screen(&["-d", "t", "a.py"]);
    assert!(screen.contains("1 of 1") && screen.contains("by position"), "{screen}");
}

#[test]
fn a_function_without_types_may_build_nodes() {
    if !installed(&["python3"]) {
        return;
    }
    let source = method("pair(self, p): return ListNode(p[0], ListNode(0))");
    expect(&source, &[("nums = [1]", "[1,0]")], "AC");
}

#[test]
fn leaving_early_with_a_parameter_is_still_a_change_in_place() {
    if !installed(&["python3"]) {
        return;
    }
    let cases = [("nums = [2,1]", "[1,2]"), ("nums = [1]", "[1]")];
    let fixture = with(
        &method("tidy(self, nums):\n    if len(nums) < 2: return nums\n    nums.sort()"),
        &cases,
    );
    fixture.expect(&["-d", "t", "a.py"], "AC AC");
    expect(&method("tidy(self, nums):\n    nums = sorted(nums)\n    return nums"), &cases, "AC AC");
    if installed(&["node"]) {
        fixture
            .file("a.js", "function tidy(nums) { if (nums.length < 2) return nums; nums.sort() }");
        fixture.expect(&["-d", "t", "a.js"], "AC AC");
    }
}

#[test]
fn a_users_own_node_is_a_list_that_ends_and_needs_the_sites_fields() {
    if !installed(&["python3"]) {
        return;
    }
    let class = |name: &str, field: &str| {
        format!(
            "class {name}:\n    def __init__(self, x): self.{field}, self.next = x, None\n{TURN}"
        )
    };
    expect(&class("Node", "val"), &LIST, "AC");
    assert_says(&expect(&class("ListNode", "data"), &LIST, "JE"), "no field `val`");
}

#[test]
fn an_answer_of_another_kind_is_wrong_though_it_prints_alike() {
    if !installed(&["python3"]) {
        return;
    }
    expect(&method("digits(self, n: int) -> str: return n"), &[("n = 12", "\"12\"")], "WA");
    let array = method("turn(self, head: ListNode) -> ListNode: return [2, 1]");
    assert_says(&expect(&array, &LIST, "WA"), "where a ListNode is due");
}

#[test]
fn the_examples_show_the_nodes_of_a_file_that_touches_none() {
    if !installed(&["python3"]) {
        return;
    }
    for parameter in ["node", "node: 'Node'"] {
        let idle = method(&format!("cloneIt(self, {parameter}): return node"));
        assert_says(&expect(&idle, &[("adjList = [[2],[1]]", "[[2],[1]]")], "WA"), "not a copy");
    }
}

#[test]
fn only_a_function_that_has_the_whole_title_for_its_name_has_no_rival() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = crate::fixture::Fixture::new();
    let statement =
        "7. Join Words\nJoin them.\n\nExample 1:\n\nInput: a = \"x\", b = \"y\"\nOutput: \"xy\"\n";
    fixture.file("a.txt", statement);
    for (name, value, other, verdict) in [
        ("joinWords", "a + b", "a", "AC"),
        ("joinWords", "a", "a + b", "WA"),
        ("join", "a + b", "a", "JE"),
    ] {
        let define =
            |name, value| format!("    def {name}(self, a: str, b: str) -> str: return {value}\n");
        let text =
            format!("class Solution:\n{}{}", define("pickWords", other), define(name, value));
        fixture.file("a.py", text).expect(&["a.py"], verdict);
    }
    let translated = statement.replace("Join Words", "连接\nhttps://leetcode.cn/problems/join/");
    fixture.file("a.txt", translated).expect(&["a.py"], "AC");
}
