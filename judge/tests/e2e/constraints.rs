//! A manifest's constraints, in the place of a generator and a validator.

use predicates::str::contains;

use crate::fixture::Fixture;

const CONSTRAINTS: &str =
    "constraints = '''\n1 ≤ A ≤ B ≤ 50\nA and B are friends.\nInput\nA B\n'''\n";

fn fixture(more: &str) -> Fixture {
    let fixture = Fixture::with_sum();
    fixture.manifest(&format!("{CONSTRAINTS}{more}"));
    fixture.file("problems/sum/brute.sh", "read a b; expr $a + $b\n");
    fixture
}

#[test]
fn generate_makes_cases_from_constraints_and_audit_sees_them_drift() {
    let fixture = fixture("[generated]\nlargest = '1 max extremes'\n");
    fixture
        .judge(&["generate", "sum"])
        .success()
        .stdout(contains("not checked against `A and B are friends.`"));
    let pair =
        ["in", "out"].map(|end| fixture.read(&format!("testdata/sum/generated/largest.{end}")));
    assert_eq!(pair, ["50 50\n", "100\n"]);
    fixture.judge(&["audit", "sum"]).success();
    fixture.pair("testdata/sum/generated/largest", "49 50\n", "99\n");
    fixture.judge(&["audit", "sum"]).failure().stderr(contains("differs from what its generator"));
}

#[test]
fn arguments_that_constraints_cannot_take_are_explained() {
    let fixture = fixture("[generated]\nodd = '--many'\n");
    fixture.judge(&["generate", "sum"]).failure().stderr(contains("write a seed, a size or `max`"));
}

#[test]
fn run_and_audit_name_the_line_that_a_case_breaks_unless_a_validator_wins() {
    let fixture = fixture("");
    fixture.pair("testdata/sum/3", "7 51\n", "0\n");
    let objection = "B is 51, which breaks `1 ≤ A ≤ B ≤ 50`";
    fixture.judge(&["sum"]).code(1).stdout(contains(objection));
    fixture.judge(&["audit", "sum"]).failure().stderr(contains(objection));
    fixture.pair("testdata/sum/3", "7 51\n", "58\n").file("problems/sum/validate.sh", "exit 0\n");
    fixture.judge(&["audit", "sum"]).success().stdout(contains("all valid"));
}

#[test]
fn promises_in_the_prose_are_kept_with_the_constraints() {
    let fixture = Fixture::new();
    let statement = "Count the Gaps\n\nYou are given a sorted array stops of length n, and a list trips, where \
        trips[i] = [fromi, toi]. It is guaranteed that some bus is late. Return the distinct gaps.\n\n\
        Example 1:\nInput: stops = [1,4], trips = [[0,1]]\nOutput: 1\n\nConstraints:\n1 <= n <= 50\n";
    fixture.file("s.txt", statement).judge(&["new", "gaps", "--statement", "s.txt"]).success();
    let kept = "1 <= n <= 50\ntrips[i] = [fromi, toi]\nstops.length == n\nstops is sorted in ascending order\n\
        It is guaranteed that some bus is late.\n'''";
    let manifest = fixture.read("problems/gaps/problem.toml");
    assert!(manifest.contains(kept), "{manifest}");
}
