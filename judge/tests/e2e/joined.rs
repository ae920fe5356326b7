//! A workspace's problem and a statement of it, used together.

use predicates::prelude::*;
use predicates::str::contains;

use crate::fixture::Fixture;

const STATEMENT: &str = "Split
Print two positive integers whose sum is N. If there are several answers, print any of them.

Constraints
2 <= N <= 9

Input
N

Sample Input 1
4

Sample Output 1
2 2
";

/// Valid, and not what the example shows.
const OTHER_ANSWER: &str = "read n; echo 1 $((n - 1))";
const CHECKER: &str = "read n < $1; read a b < $2; [ $((a + b)) = $n ]";

/// A problem as `import` leaves it, which answers to the letter A.
fn imported() -> Fixture {
    let fixture = Fixture::new();
    fixture.judge(&["new", "https://atcoder.jp/contests/abc1/tasks/abc1_a"]).success();
    fixture.pair("testdata/abc1_a/sample-1", "4\n", "2 2\n").file("a.sh", OTHER_ANSWER);
    fixture
}

#[test]
fn a_statement_beside_the_file_adds_its_doubt_and_its_constraints() {
    let fixture = imported();
    fixture.expect(&["a.sh"], "WA");
    fixture.file("a.txt", STATEMENT);
    fixture.expect(&["a.sh"], "JE");
    fixture.expect(&["abc1_a", "a.sh"], "JE");
    fixture.judge(&["a.sh"]).stdout(contains("abc1_a").and(contains("a.txt")));
    fixture.file("a.sh", "read n; [ $n != 7 ] && echo 2 2");
    let found = fixture.json(&["stress", "a.sh", "--seconds", "20"]);
    assert_eq!(found["counterexample"]["input"], "7\n", "{found}");
}

#[test]
fn a_given_statement_keeps_the_problems_checker_and_limits() {
    let fixture = imported();
    fixture.file("page.txt", STATEMENT).file("problems/abc1_a/check.sh", CHECKER);
    fixture.file(
        "problems/abc1_a/problem.toml",
        fixture.read("problems/abc1_a/problem.toml").replace("seconds = 2", "seconds = 7"),
    );
    let judged = fixture.judge(&["a.sh", "--statement", "page.txt"]);
    judged.success().stdout(contains("of 7").and(contains("the settings of abc1_a")));
}

#[test]
fn a_statement_left_from_another_contest_is_not_mixed_in() {
    let fixture = imported();
    let other = STATEMENT.replace("\n4\n", "\n8\n").replace("\n2 2\n", "\n4 4\n");
    fixture.file("a.txt", other).file("problems/abc1_a/check.sh", "exit 1");
    fixture.expect(&["a.sh"], "WA");
    fixture.judge(&["a.sh"]).stderr(contains("a.txt is not used"));
    fixture.expect(&["a.sh", "--statement", "a.txt"], "JE");
    fixture
        .judge(&["a.sh", "--statement", "a.txt"])
        .stderr(contains("settings of abc1_a are not used"));
}
