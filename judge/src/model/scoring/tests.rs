//! Each way in which results add up.

use super::*;

/// Cases `a`, `b` and `c` earn these shares, and pass with a whole one.
fn scores(group: &Group, shares: [f64; 3]) -> Vec<f64> {
    let verdict = |share| if share == 1.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    let mark = |share| Mark { verdict: verdict(share), credit: Some(Credit::Share(share)) };
    let marks = ["a", "b", "c"].into_iter().zip(shares.map(mark)).collect();
    group
        .scores(&marks, &mut |_, _| unreachable!())
        .unwrap()
        .iter()
        .map(|score| score.score)
        .collect()
}

#[test]
fn each_aggregation_combines_partial_credit_in_its_own_way() {
    for (aggregation, points, expected) in [
        (Aggregation::Sum, 12.0, 21.0),
        (Aggregation::Mean, 12.0, 7.0),
        (Aggregation::Min, 12.0, 3.0),
        (Aggregation::Max, 12.0, 12.0),
        (Aggregation::Product, 1.0, 5.0),
        (Aggregation::PassFail, 12.0, 0.0),
    ] {
        let subtask = Group::subtask("", points, ["a", "b", "c"]);
        let group = Group { aggregation, max_score: Some(40.0), ..subtask };
        assert_eq!(scores(&group, [1.0, 0.5, 0.25]), [expected], "{aggregation:?}");
    }
}

#[test]
fn a_failed_requirement_costs_every_group_that_depends_on_it() {
    let needing = |name, points, required: &[&str]| {
        let requires = required.iter().map(|&name| name.to_owned()).collect();
        Member::Group(Group { requires, ..Group::subtask(name, points, [name]) })
    };
    let chain = [needing("a", 20.0, &[]), needing("b", 30.0, &["a"]), needing("c", 50.0, &["b"])];
    let total = Group::sum("", chain.to_vec());
    assert_eq!(total.max_score, Some(100.0));
    assert_eq!(scores(&total, [0.0, 1.0, 1.0]), [0.0; 4]);
    assert_eq!(scores(&total, [1.0, 1.0, 0.0]), [20.0, 30.0, 0.0, 50.0]);
}

#[test]
fn cases_after_a_failure_count_only_where_the_group_goes_on() {
    let each = Group::sum("", ["a", "b", "c"].map(|name| Member::case(name, 1.0)).to_vec());
    let stopping = Group { stops_at_failure: true, ..each.clone() };
    let strict = Group { must_pass: true, ..each.clone() };
    let lenient = Group { passing: Passing::Any, ..strict.clone() };
    for (group, expected) in [(each, 2.0), (stopping, 1.0), (strict, 0.0), (lenient, 2.0)] {
        assert_eq!(scores(&group, [1.0, 0.0, 1.0]), [expected]);
    }
}

#[test]
fn a_case_that_was_not_judged_leaves_no_score() {
    let scores = Group::subtask("", 1.0, ["a"]).scores(&HashMap::new(), &mut |_, _| unreachable!());
    assert_eq!(scores.unwrap(), []);
}
