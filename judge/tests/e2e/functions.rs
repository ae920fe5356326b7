//! Function-style solutions, as people write them for the sites.

use crate::fixture::{assert_says, installed, Fixture};

const TOOLS: [&str; 5] = ["g++", "python3", "javac", "java", "node"];

fn problem(name: &str, parameters: &str, returns: &str) -> Fixture {
    let fixture = Fixture::new();
    let manifest = format!("[limits]\nseconds = 10\n[function]\nname = \"{name}\"\nparameters = [{parameters}]\nreturns = \"{returns}\"");
    fixture.file("problems/p/problem.toml", manifest);
    fixture
}

/// `cellAt(grid, place)` returns one cell.
fn cell_at() -> Fixture {
    let fixture = problem("cellAt", "\"grid: int[][]\", \"place: int[]\"", "int");
    fixture.pair("testdata/p/1", "[[1,2],[3,4]]\n[1,0]\n", "3\n");
    fixture
}

/// Each source must pass, in this style.
#[track_caller]
fn all_pass(fixture: &Fixture, ending: &str, style: &str, sources: &[&str]) {
    // Windows allows no `"` in a name.
    let quote = if cfg!(windows) { '\'' } else { '"' };
    let name = format!("my {quote}first{quote} 풀이.{ending}");
    for source in sources {
        let case = fixture.file(&name, source).expect(&["p", "-s", &name], "AC");
        assert_eq!(case["ran_as"], style, "{source}");
    }
}

#[test]
fn rust_in_every_habit() {
    let functions = [
        "use crate::Solution;\nimpl Solution { pub fn cell_at(grid: Vec<Vec<i32>>, place: Vec<i32>) -> i32 {
            let _: VecDeque<Reverse<u8>> = VecDeque::new(); println!(\"debug\"); grid[place[0] as usize][place[1] as usize] } }",
        "//! Notes.\n#![allow(dead_code)]\nuse std::collections::HashMap;\nuse std::cmp::Ordering;\npub struct Solution;
            impl Solution { fn cell_at(&self, grid: &[Vec<i32>], place: &Vec<usize>) -> i32 { grid[place[0]][place[1]] } }
            fn main() { println!(\"demo\"); }",
        "// struct Solution; fn main() {}\nfn cell_at<'a>(mut grid: Vec<Vec<i64>>, place: &'a mut [usize]) -> i64 {
            if let Some(row) = grid.get_mut(place[0]) && let Some(cell) = row.get(place[1]) { *cell } else { 0 } }",
    ];
    all_pass(&cell_at(), "rs", "function", &functions);
    let program = "fn cell_at(text: &str) -> char { text.chars().nth(8).unwrap() }
        fn main() { println!(\"{}\", cell_at(&std::io::read_to_string(std::io::stdin()).unwrap())); }";
    all_pass(&cell_at(), "rs", "stdin", &[program]);
}

#[test]
fn cpp_in_every_habit() {
    if !installed(&TOOLS) {
        return;
    }
    let functions = [
        "static int fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); cout << \"early\" << endl; return 0; }();
        class Solution { int big[3'000'000]; int cellAt(int x) { return x; } public:
            int cellAt(vector<vector<int>>& grid, const vector<int>& place) {
                map<int, int> unused; printf(\"debug\"); return cellAt(grid[place[0]][place[1]]); } };
        int main() { cout << \"demo\"; }",
        "#include <vector>\nusing namespace std;\nint visit[9], y1;\n
        int cellAt(vector<vector<int>> g, vector<int> p) { return g[p[0]][p[1]] + visit[y1]; }\n#define int long long\nsigned main() {}",
        "#define next after\nint cellAt(vector<vector<int>> g, vector<int> p) { return g[p[0]][p[1]]; }\n#ifdef LOCAL\nint main() { int n; cin >> n; }\n#endif",
        "#include <cstdio>\nstruct Solution { int cellAt(vector<vector<int>> grid, vector<int> place) { return grid[place[0]][place[1]]; } };
        int main() { int rows; scanf(\"%d\", &rows); }",
    ];
    all_pass(&cell_at(), "cpp", "function", &functions);
    let program = "#include <cstdio>\nint cellAt(char* grid, int place) { return grid[place]; }
        int main() { char text[99]; scanf(\"%s\", text); putchar(cellAt(text, 8)); }";
    all_pass(&cell_at(), "cpp", "stdin", &[program]);
}

#[test]
fn python_in_every_habit() {
    if !installed(&TOOLS) {
        return;
    }
    let functions = [
        "class Solution:\n    def cellAt(self, grid: List[List[int]], place: Optional[List[int]]) -> int:
        print('debug', deque(), heappush, collections.Counter(), bisect.insort, bisect_left, inf, pow(2, 2, 3))
        deep = lambda n: n and deep(n - 1)
        return grid[place[0]][place[1]] + deep(5000)\n",
        "def cellAt(row, column):\n    return column\nFIRST = cellAt(9, 0)\nclass Solution:\n    def cellAt(self, g, p):\n        return g[p[FIRST]][p[1]]\nexit()",
        "from __future__ import annotations\nimport sys\ninput = sys.stdin.readline\ncalls = []\nprint('early')
def cellAt(g, p):\n    calls.append(1)\n    return g[p[0]][p[1]] * len(calls)
def test():\n    assert cellAt([[1]], [0, 0]) == 2
answer = cellAt([[5]], [0, 0])\nprint(answer)\ntest()\nif __name__ == '__main__':\n    print(input())\n",
        "cellAt = lambda g, p: cellAt(g[p[0]], p[1:]) if p else g\nprint(cellAt([], [0]))",
        "class Solution:\n    cellAt = lambda self, g, p: g[p[0]][p[1]]",
    ];
    all_pass(&cell_at(), "py", "function", &functions);
    let programs = [
        "def cellAt():\n    return input()[8]\nprint(cellAt())",
        "text = input()\ndef cellAt(grid, place):\n    return text[place]\nprint(cellAt(0, 8))", "def cellAt(grid, place):\n    return grid[place]\nif __name__ == '__main__':\n    print(cellAt(input(), 8))",
    ];
    all_pass(&cell_at(), "py", "stdin", &programs);
}

#[test]
fn java_and_javascript_in_every_habit() {
    if !installed(&TOOLS) {
        return;
    }
    let functions = [
        "class Solution { public int cellAt(int[][] grid, int[] place) {
            Queue<Pair<Integer, Integer>> queue = new ArrayDeque<>(); queue.add(new Pair<>(place[0], place[1]));
            System.out.println(\"debug\"); return grid[queue.peek().getKey()][queue.peek().getValue()]; } }",
        "package leetcode.easy;\nimport java.util.List;\nclass Pair { int row; }
        public class Problem1 { private static int cellAt(List<List<Integer>> grid, int[] place) { return grid.get(place[0]).get(place[1]) + new Pair().row; }
            public static void main(String[] a) { System.out.println(\"demo\"); } }",
        "public class Demo { static class Solution { int cellAt(int[] g[], int... p) throws IOException { return g[p[0]][p[1]]; } }
            public static void main(String[] a) {} }",
        "import javafx.util.*;\nimport javafx.util.Pair;\npublic class Solution { Pair<Integer, Integer> unused; int cellAt(int[][] g, int[] p) { return g[p[0]][p[1]]; } }",
    ];
    all_pass(&cell_at(), "java", "function", &functions);
    let program = "public class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next().charAt(8)); } }";
    all_pass(&cell_at(), "java", "stdin", &[program]);
    let functions = ["var cellAt = function(g, p) { console.log('debug'); return g[p[0]][p[1]]; };\nconsole.log(cellAt([[1]], [0, 0])) // end", "const odd = /[{']/, file = __filename;\nfunction cellAt(g, [r, c]) { return g[r][c] }"];
    all_pass(&cell_at(), "js", "function", &functions);
}

#[test]
fn every_type_goes_in_and_comes_back() {
    if !installed(&TOOLS) {
        return;
    }
    let types = [
        (
            "long[][]",
            "[[9007199254740993, -9223372036854775808], []]",
            "[[9007199254740993,-9223372036854775808],[]]",
            ["Vec<Vec<i64>>", "vector<vector<long long>>", "long[][]"],
        ),
        (
            "string[]",
            r#"["", " a \"b\"\n\\", '답', "\ud83d\ude00"]"#,
            r#"["", " a \"b\"\n\\", "답", "😀"]"#,
            ["Vec<String>", "vector<string>", "String[]"],
        ),
        (
            "double[]",
            "[0.1, -2, 1e300]",
            "[0.10000,-2.00000,1e300]",
            ["Vec<f64>", "vector<double>", "double[]"],
        ),
        ("bool[]", "[true, False]", "[true,false]", ["Vec<bool>", "vector<bool>", "boolean[]"]),
    ];
    for (kind, input, expected, [rust, cpp, java]) in types {
        let fixture = problem("same", &format!("\"value: {kind}\""), kind);
        fixture.pair("testdata/p/1", input, expected).pair("testdata/p/2", input, "[]").pair(
            "testdata/p/3",
            "[]\n[]",
            "[]\n[]",
        );
        let sources = [
            ("a.rs", format!("fn same(value: {rust}) -> {rust} {{ value }}")),
            ("a.cpp", format!("#include <vector>\nusing namespace std;\n{cpp} same({cpp} value) {{ return value; }}")),
            ("a.java", format!("class Solution {{ {java} same({java} value) {{ return value; }} }}")),
            ("a.py", "def same(value): return value".to_owned()),
        ];
        for (name, text) in sources {
            fixture.file(name, text).expect(&["p", "-s", name], "AC WA AC");
        }
    }
}

#[test]
fn a_malformed_case_is_a_judge_error_and_a_crash_is_the_solutions() {
    let fixture = cell_at();
    fixture.pair("testdata/p/0", "[[1,2],\n [3,x]]\n[0,0]", "1").pair(
        "testdata/p/2",
        "place = [5,5], grid = [[1]]",
        "1",
    );
    fixture.file("a.rs", "fn cell_at(g: Vec<Vec<i32>>, p: Vec<usize>) -> i32 {\n g[p[0]][p[1]] }");
    let document = fixture.json(&["p", "-s", "a.rs"]);
    assert_eq!(crate::fixture::column(&document, "verdict"), "JE AC RE");
    assert_says(&document["cases"][0], "line 2, column 5: expected int");
    assert_says(&document["cases"][2], "a.rs:2");
}

#[test]
fn an_argument_larger_than_the_judges_buffers_arrives_whole() {
    let fixture = problem("total", "\"rows: long[][]\", \"extra: long\"", "long");
    let row = format!("{:?}", Vec::from_iter(1..=200_000));
    fixture.pair(
        "testdata/p/1",
        format!("extra = 5, rows = [{row},{row}]"),
        (200_000_u64 * 200_001 + 5).to_string(),
    );
    all_pass(&fixture, "rs", "function", &["fn total(rows: Vec<Vec<i64>>, extra: i64) -> i64 { rows.concat().iter().sum::<i64>() + extra }"]);
}

#[test]
fn a_function_that_does_not_build_is_explained_at_its_own_line() {
    if !installed(&TOOLS) {
        return;
    }
    let sources = [
        ("a.rs", "impl Solution {\n fn cell_at(g: Vec<Vec<i32>>, p: Vec<i32>) -> i32 {\n oops } }", "a.rs:3"),
        ("b.rs", "impl Solution {\n fn cell_at(g: Vec<Vec<i32>>) -> i32 { 0 } }", "b.rs:2: error: this function cannot be called as cellAt("),
        ("a.cpp", "class Solution { public:\n int cellAt(vector<vector<int>> g, vector<int> p) {\n return oops; } };", "a.cpp:3"),
        ("b.cpp", "class Solution { public:\n int cellAt(string g, vector<int> p) { return 0; } };", "b.cpp:2: error: this function cannot be called"),
        ("a.java", "package p;\nclass Solution { int cellAt(int[][] g, int[] p) {\n return oops; } }", "a.java:3"),
        ("b.java", "class Solution {\n int cellAt(char[][] g, int[] p) { return 0; } }", "b.java:2: error: this function cannot be called"),
        ("a.c", "int cellAt(int *g, int *p) { return 0; }", "a.c:1: error: this function cannot be called"),
        ("a.py", "class Solution:\n    def celAt(self, g, p): pass", "there is no function `cellAt`"),
    ];
    let fixture = cell_at();
    for (name, text, message) in sources {
        assert_says(&fixture.file(name, text).expect(&["p", "-s", name], "CE"), message);
    }
}

#[test]
fn a_function_may_be_the_reference_in_a_cargo_package() {
    let fixture = cell_at();
    fixture.file(
        "solutions/Cargo.toml",
        "[package]\nname = \"solutions\"\nversion = \"0.1.0\"\n[workspace]",
    );
    fixture.file(
        "solutions/src/bin/p.rs",
        "fn cell_at(g: Vec<Vec<i32>>, p: Vec<usize>) -> i32 { g[p[0]][p[1]] }\nfn main() {}",
    );
    assert_eq!(fixture.expect(&[], "AC")["ran_as"], "function");
}

#[test]
fn answers_are_compared_by_value_whatever_their_size() {
    let fixture = problem("words", "\"count: int\"", "string[]");
    fixture.pair("testdata/p/1", "300000", format!("{:?}", vec!["a  b"; 300_000])).pair(
        "testdata/p/2",
        "1",
        "[\"a b\"]",
    );
    fixture.file("a.rs", "fn words(count: usize) -> Vec<&'static str> { vec![\"a  b\"; count] }");
    fixture.expect(&["p", "-s", "a.rs", "--compare", "tokens"], "AC WA");
}

#[test]
fn a_program_that_no_site_would_load_is_not_passed_as_a_function() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "def cellAt(grid, place):\n    return grid[place[0]][place[1]]\nprint(cellAt(eval(input()), eval(input())) + 1)";
    assert_eq!(
        cell_at().file("a.py", source).expect(&["p", "-s", "a.py"], "WA")["ran_as"],
        "stdin"
    );
}

#[test]
fn a_package_that_the_site_preloads_is_loaded_or_named_as_missing() {
    if !installed(&["node", "python3"]) {
        return;
    }
    let fixture = cell_at();
    fixture.file("a.js", "const cellAt = (g, p) => g[p[0]][p[1]] + new Queue().size");
    let package = "node_modules/@datastructures-js/queue/index.js";
    assert_says(
        &fixture.expect(&["p", "-s", "a.js"], "JE"),
        "npm install @datastructures-js/queue",
    );
    fixture.file(package, "exports.Queue = class { size = 0 }").expect(&["p", "-s", "a.js"], "AC");

    // This stands in front of a package that is really installed.
    fixture.file("sortedcontainers.py", "raise ImportError");
    fixture.file("a.py", "def cellAt(g, p):\n    return SortedList(g[1])[0]");
    let output =
        fixture.command(&["p", "-s", "a.py"]).env("PYTHONPATH", &fixture.root).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("pip install sortedcontainers"));
}
