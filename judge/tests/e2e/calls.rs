//! Every kind of call, with the interface taken from the file and the cases.

use serde_json::Value;

use crate::fixture::{assert_says, installed, Fixture};

/// A folder `t` of these cases, and `a.py`.
pub fn with(source: &str, cases: &[(&str, &str)]) -> Fixture {
    let fixture = Fixture::new();
    fixture.file("a.py", source);
    for (number, (input, output)) in (1..).zip(cases) {
        fixture.file(&format!("t/{number}.in"), input).file(&format!("t/{number}.out"), output);
    }
    fixture
}

pub fn method(text: &str) -> String {
    format!("class Solution:\n    def {}\n", text.replace('\n', "\n    "))
}

pub fn expect(source: &str, cases: &[(&str, &str)], verdicts: &str) -> Value {
    with(source, cases).expect(&["-d", "t", "a.py"], verdicts)
}

const MIRROR: &str = "flip(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
    if root: root.left, root.right = self.flip(root.right), self.flip(root.left)
    return root";

#[test]
fn trees_go_in_and_come_back_with_or_without_types() {
    if !installed(&["python3"]) {
        return;
    }
    let cases = [
        ("root = [1,2,null,3]", "[1,null,2,null,3]"),
        ("root = []", "[]"),
        ("root = [1,2]", "[1,2]"),
    ];
    expect(&method(MIRROR), &cases, "AC AC WA");
    let untyped = MIRROR.replace(": Optional[TreeNode]) -> Optional[TreeNode]", ")");
    let screen = with(&method(&untyped), &cases).screen(&["-d", "t", "a.py"]);
    assert!(
        screen.contains("2 of 3") && screen.contains("expected [1,2], got [1,null,2]"),
        "{screen}"
    );
    let screen = with(&method(MIRROR), &cases[2..]).screen(&["-d", "t", "a.py"]);
    assert!(screen.contains("┌─1") && screen.contains("1─┐"), "{screen}");
}

#[test]
fn an_untyped_parameter_is_a_tree_if_the_examples_name_it_so() {
    if !installed(&["python3"]) {
        return;
    }
    let source = method("lefts(self, r): return [node.left.val for node in [r]]");
    expect(&source, &[("root = [1,2]", "[2]")], "AC");
}

#[test]
fn a_very_deep_tree_crosses_the_wire_both_ways() {
    if !installed(&["python3"]) {
        return;
    }
    let tree = format!("[1{}]", ",null,2".repeat(100_000));
    let same = method("same(self, root: TreeNode) -> TreeNode: return root");
    with(&same, &[(&tree, &tree)])
        .manifest(
            "[function]\nname = 'same'\nparameters = ['root: TreeNode']\nreturns = 'TreeNode'",
        )
        .expect(&["sum", "-d", "t", "a.py", "-t", "20"], "AC");
}

#[test]
fn nodes_are_named_by_value_and_by_position() {
    if !installed(&["python3"]) {
        return;
    }
    let child = method("child(self, root: 'TreeNode', p: 'TreeNode') -> 'TreeNode': return p.left");
    expect(
        &child,
        &[
            ("root = [5,3,8,1], p = 3", "1"),
            ("root = [5,3], p = 3", "null"),
            ("root = [5,3], p = 5", "5"),
        ],
        "AC AC WA",
    );
    let third = method("third(self, head: ListNode) -> ListNode: return head.next.next");
    let cases = [
        ("head = [7,7], pos = 1", "tail connects to node index 1"),
        ("head = [7,7], pos = -1", "no cycle"),
        ("head = [7,7], pos = 0", "tail connects to node index 1"),
    ];
    expect(&third, &cases, "AC AC WA");
}

#[test]
fn a_parameter_with_a_default_is_the_solutions_own() {
    if !installed(&["python3"]) {
        return;
    }
    let source =
        method("last(self, head: ListNode, tail: ListNode = None) -> int: return head.val");
    expect(&source, &[("head = [4]", "4")], "AC");
    let source = method("loops(self, head, seen=()): return bool(head) and (head in seen or self.loops(head.next, (*seen, head)))");
    expect(
        &source,
        &[("head = [1,2], pos = 0", "true"), ("head = [1], pos = -1", "false")],
        "AC AC",
    );
}

#[test]
fn of_two_definitions_the_later_one_is_called() {
    if !installed(&["python3"]) {
        return;
    }
    let source =
        method("half(self, n: int) -> int: return 0") + &method("twice(self, n): return 2 * n");
    expect(&source, &[("n = 2", "4")], "AC");
}

#[test]
fn an_answer_takes_the_type_that_is_due_on_leetcode_alone() {
    if !installed(&["python3"]) {
        return;
    }
    for (text, right, wrong) in [
        ("odd(self, n: int) -> List[int]: return None", "[]", "[[]]"),
        ("any(self, n: int) -> bool: return [TreeNode(n)]", "true", "false"),
        ("rows(self, n: int) -> List[List[str]]: return ['ab']", r#"[["a","b"]]"#, r#"[["ab"]]"#),
        ("leaf(self, n: int) -> TreeNode: return TreeNode(str(-n))", "[-1]", "[1]"),
    ] {
        let fixture = with(&method(text), &[("n = 1", right), ("n = 1", wrong)]);
        fixture.manifest("site = 'Programmers'").expect(&["sum", "-d", "t", "a.py"], "WA WA");
        fixture.manifest("site = 'LeetCode'").expect(&["sum", "-d", "t", "a.py"], "AC WA");
    }
}

#[test]
fn a_cycle_or_a_shared_node_in_a_copy_is_wrong() {
    if !installed(&["python3"]) {
        return;
    }
    let ring = method(
        "ring(self, head: ListNode) -> ListNode:\n    head.next.next = head\n    return head",
    );
    assert_says(
        &expect(&ring, &[("head = [1,2]", "[1,2]")], "WA"),
        "the node 2 links back to the node 1",
    );
    let graph = [("adjList = [[2],[1]]", "[[2],[1]]")];
    let lazy =
        method("cloneIt(self, node: 'Node') -> 'Node': return Node(node.val, node.neighbors)");
    assert_says(&expect(&lazy, &graph, "WA"), "not a copy");
    expect(
        &method("cloneIt(self, node: 'Node') -> 'Node': return node.neighbors and deepcopy(node)"),
        &graph,
        "AC",
    );
}

#[test]
fn an_argument_or_its_prefix_is_the_answer_in_place() {
    if !installed(&["python3"]) {
        return;
    }
    let turn = method("turn(self, k: int, s: List[str]) -> None: s.reverse()");
    expect(&turn, &[("k = 1, s = [\"a\",\"b\"]", "[\"b\",\"a\"]")], "AC");
    let keep = method("keep(self, nums):\n    nums.sort()\n    return 2");
    expect(
        &keep,
        &[("nums = [3,1,2]", "2, nums = [1,2,_]"), ("nums = [3,1,2]", "2, nums = [1,3,_]")],
        "AC WA",
    );
}

#[test]
fn a_class_shows_the_first_call_that_differs() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "class Tally:\n    def __init__(self, start): self.sum = start\n    def add(self, n): self.sum += n\n    def read(self): return self.sum\nprint(Tally(1).nothing())\n";
    let calls = "[\"Tally\",\"add\",\"read\",\"read\"]\n[[1],[2],[],[]]";
    let fixture =
        with(source, &[(calls, "[null,null,3,3]"), (calls, "Output\n[null, null, 3, 4]")]);
    let screen = fixture.screen(&["-d", "t", "a.py"]);
    for words in ["1 of 2", "call 4, read(): expected 4, got 3", "add(2)", "read() -> 3"] {
        assert!(screen.contains(words), "{screen}");
    }
}

#[test]
fn a_codec_must_keep_the_tree_in_its_text() {
    if !installed(&["python3"]) {
        return;
    }
    let codec = |write: &str, read: &str| {
        format!("class Codec:\n    def serialize(self, root: TreeNode, depth=0) -> str: return {write}\n    def deserialize(self, data: str) -> TreeNode: return {read}\nkept = []\n")
    };
    let cases = [("root = [4]", "[4]")];
    expect(&codec("str(root.val)", "TreeNode(int(data))"), &cases, "AC");
    expect(&codec("str(kept.append(root))", "kept[0]"), &cases, "WA");
}

#[test]
fn what_only_the_site_can_supply_is_no_verdict() {
    let source = method(
        "first(self, n: int) -> int: return self.scan(n)\ndef scan(self, n, bad): return bad",
    );
    assert_says(&expect(&source, &[("n = 5, bad = 4", "4")], "JE"), "the examples give `bad`");
    let source = method("find(self, reader: 'Reader') -> int: return reader.get(0)");
    assert_says(&expect(&source, &[("secret = [1]", "1")], "JE"), "`Reader`");
}

#[test]
fn a_node_of_an_unknown_kind_is_no_verdict_without_types_either() {
    let source = method("word(self, root): return root.left.val");
    assert_says(
        &expect(&source, &[("root = [2,\"ab\"]", "\"ab\"")], "JE"),
        "only the site can build",
    );
}

#[test]
fn a_problem_made_from_a_solutions_comments_keeps_its_interface() {
    if !installed(&["python3"]) {
        return;
    }
    let comments = "# Example 1:\n# Input: root = [1,2]\n# Output: [1,null,2]\n";
    let fixture = with(&format!("{comments}{}", method(MIRROR)), &[]);
    fixture.judge(&["new", "flip", "--statement", "a.py"]).success();
    assert!(fixture.read("problems/flip/problem.toml").contains("\nreturns = \"TreeNode\""));
    fixture.expect(&["flip", "a.py"], "AC");
}

#[test]
fn order_is_free_only_where_it_is_said_to_be() {
    if !installed(&["python3"]) {
        return;
    }
    let cases = [("n = 1", "[[3],[1,2]]"), ("n = 2", "[[3],[2,1]]"), ("n = 3", "[[3],[1,2],[3]]")];
    let fixture = with(&method("groups(self, n): return [[1, 2], [3]]"), &cases);
    assert_says(&fixture.expect(&["-d", "t", "a.py"], "WA WA WA"), "only in order");
    fixture.expect(&["-d", "t", "a.py", "--compare", "unordered"], "AC WA WA");
    fixture.manifest("[check]\norder = \"any-within\"");
    fixture.expect(&["sum", "-d", "t", "a.py"], "AC AC WA");

    let fixture = with("", &[("", "3\n1 2\n"), ("", "3\n2 1\n")]);
    fixture.expect(&["-d", "t", "-c", "printf '1 2\\n3\\n'", "--compare", "unordered"], "AC WA");
}

#[test]
fn values_differ_at_a_named_place_and_labels_are_read() {
    if !installed(&["python3"]) {
        return;
    }
    let long: Vec<String> = (0..100).map(|number| number.max(98).to_string()).collect();
    let cases = [("x = 1", &*format!("[{}]", long.join(", ")))];
    assert_says(
        &expect("def solution(x): return [98] * 100", &cases, "WA"),
        "at [99]: expected 99, got 98",
    );
    let cases = [("x = 1", "\"r\""), ("x = 1", "Output: \"lul\""), ("x = 1", "기댓값 〉 \"lul\"")];
    assert_says(
        &expect("def solution(x): return 'lul'", &cases, "WA AC AC"),
        "expected \"r\", got \"lul\"",
    );
    expect("def solution(x): return 1 / x", &[("x = 3", "0.33333"), ("x = 3", "0.33340")], "AC WA");
}

#[test]
fn state_left_by_an_earlier_case_is_wrong_on_leetcode_alone() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "class Solution:\n    best = [0]\n    def most(self, n):\n        self.best[0] = max(self.best[0], n)\n        return self.best[0]\n";
    let fixture = with(source, &[("n = 1", "1"), ("n = 2", "2")]);
    fixture.expect(&["-d", "t", "a.py"], "AC AC");
    fixture.manifest("site = \"LeetCode\"");
    let first = &fixture.expect(&["sum", "-d", "t", "a.py"], "WA AC");
    assert_says(first, "after 2 in one process");
    assert!(fixture.screen(&["sum", "-d", "t", "a.py"]).contains("--case 1 --case 2"));
}

#[test]
fn leetcodes_names_are_supplied_and_programmers_is_warned_of_them() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "def solution(x):\n    day = datetime.date(2020, 1, 2).day\n    return day + mode([1, 1]) + loads('1') + len(io.StringIO('a').read()) + pow(2, 2, 3)\n";
    let fixture = with(source, &[("x = 1", "6")]);
    fixture.manifest("site = \"Programmers\"");
    let screen = fixture.screen(&["sum", "-d", "t", "a.py"]);
    assert!(
        screen.contains("1 of 1")
            && screen.contains("`datetime`, `io`, `loads`, `mode` without an import"),
        "{screen}"
    );
}

#[test]
fn python_2_and_a_missing_tolerance_get_hints() {
    if !installed(&["python3"]) {
        return;
    }
    for (source, hint) in
        [("print 'a'", "Python 3"), ("print(xrange(1))", "Python 3"), ("print(1 / 3)", "-e 1e-5")]
    {
        let screen = with(source, &[("1", "0.333333333333")]).screen(&["-d", "t", "a.py"]);
        assert!(screen.contains(hint), "{screen}");
    }
}
