//! A typed claim gives the right rules, and the line that a manifest stores for it gives the same.

use crate::constraints::model::{Property, Range, Rule, Spelling};
use crate::statement::input::promises::{
    Bound, Claim, Distinctness, Measure, Promise, Quality, Sign, Ties,
};
use crate::statement::input::{constraint, picture, with_rules, LineReader, Source};

const FORMAT: [&str; 7] = ["n k", "a_1 ... a_n", "b_1 ... b_n", "s", "u_1 v_1", ":", "u_k v_k"];
const EXAMPLE: &str = "2 1\n1 2\n2 1\nab\n1 2\n";
const BOUNDS: [&str; 3] = ["1 <= n <= 9", "0 <= k <= 9", "1 <= u_i, v_i <= n"];

/// Whether each input obeys the promise. The example only shows the kinds of the values.
fn accepts(promise: Promise, inputs: [&str; 2]) -> [bool; 2] {
    let (outline, _) = picture::outline(&FORMAT, &BOUNDS, &[EXAMPLE.into()]).unwrap();
    let mut sources = Vec::from(BOUNDS.map(constraint));
    sources.push(Source { text: format!("{promise:?}"), promises: vec![promise] });
    let inputs = inputs.map(|input| (input.replace('/', "\n") + "\n").into_bytes());
    let constraints = with_rules(outline, &sources, &[], None, &inputs[..1]).unwrap();
    assert!(constraints.unchecked().is_empty(), "{:?}", constraints.lines());
    inputs.map(|input| constraints.check(&input).is_none())
}

#[test]
fn each_claim_and_its_wording_accept_the_same_inputs() {
    let sorted = |descends, ties| Claim::of("a", Quality::Sorted { descends, ties });
    let distinct = |names, kind| Claim::of_all(names, Quality::Distinct(kind));
    let of_a = |measure, quality| Claim::measured("a", &[measure], quality);
    let of_s = |quality| Claim::of("s", quality);
    let owned = |words: [&str; 2]| words.map(str::to_owned).into();
    let numbers = [
        (Claim::of("a", Quality::between("2", "n+1")), "2 3/1 1", "2 4/1 1"),
        (Claim::Formula("a_{i} < b_{i}".to_owned()), "1 2/2 3", "1 2/2 2"),
        (of_a(Measure::Sum, Quality::bounded(Sign::Less, "5")), "2 2/1 1", "2 3/1 1"),
        (of_a(Measure::Max, Quality::bounded(Sign::AtLeast, "1")), "0 1/1 1", "0 0/1 1"),
        (of_a(Measure::Absolute, Quality::bounded(Sign::AtMost, "2")), "-2 2/1 1", "-3 0/1 1"),
        (Claim::of("a", Quality::parity(1)), "1 3/1 1", "1 2/1 1"),
        (Claim::of("a", Quality::OneOf(owned(["7", "n"]))), "7 2/1 1", "7 3/1 1"),
        (Claim::of("a", Quality::Prime), "2 7/1 1", "2 9/1 1"),
        (Claim::of("a", Quality::PowerOfTwo), "1 8/1 1", "1 6/1 1"),
        (Claim::of("a", Quality::Binary), "0 1/1 1", "0 2/1 1"),
        (Claim::of("a", Quality::Twice), "3 3/1 1", "3 4/1 1"),
        (Claim::of("a", Quality::Permutation("n".to_owned())), "2 1/1 1", "2 2/1 1"),
        (Claim::of("a", Quality::Rearranges("b".to_owned())), "4 5/5 4", "4 4/5 4"),
        (Claim::of("a", Quality::Parents), "-1 1/1 1", "2 1/1 1"),
        (sorted(false, Ties::Allowed), "1 1/1 1", "2 1/1 1"),
        (sorted(true, Ties::Excluded), "2 1/1 1", "1 1/1 1"),
        (sorted(false, Ties::IfShown), "1 2/1 1", "1 1/1 1"),
        (distinct(&["a"], Distinctness::Contents), "1 2/1 1", "2 2/1 2"),
        (distinct(&["a", "b"], Distinctness::Elements), "1 2/3 4", "1 2/2 3"),
    ];
    let strings = [
        (Claim::length("s", Sign::Equal, "n"), "ab", "abc"),
        (of_s(Quality::Letters(vec!['a', 'c'])), "aca", "ab"),
        (of_s(Quality::Word(owned(["up", "down"]))), "up", "pu"),
        (of_s(Quality::FirstLetter { letter: "x".to_owned(), is_banned: true }), "ax", "xa"),
        (
            of_s(Quality::Occurs { letter: "x".to_owned(), times: Bound::new(Sign::AtMost, "1") }),
            "ax",
            "xx",
        ),
        (of_s(Quality::Spelled(Spelling::Palindrome)), "aba", "ab"),
        (of_s(Quality::Spelled(Spelling::Balanced)), "()", ")("),
        (of_s(Quality::Format("HH:MM".to_owned())), "23:59", "24:00"),
    ];
    let edges = [
        (Claim::Graph(Property::Tree), "1 2/2 3", "1 2/2 1"),
        (Claim::Graph(Property::Connected), "1 2/2 3", "1 2/2 1"),
        (Claim::Graph(Property::Acyclic), "1 2/1 2", "1 2/2 1"),
        (Claim::NoLoops, "1 2/2 1", "1 2/3 3"),
        (Claim::NoRepeatedEdges, "1 2/3 3", "1 2/2 1"),
        (distinct(&["u", "v"], Distinctness::Tuples), "1 2/2 1", "1 2/1 2"),
    ];
    let tables: [(&[_], _); 3] = [
        (&numbers, "2 1/@/ab/1 2"),
        (&strings, "2 1/1 1/1 1/@/1 2"),
        (&edges, "3 2/1 1 1/1 1 1/ab/@"),
    ];
    for (table, frame) in tables {
        for (claim, valid, invalid) in table {
            let inputs = [valid, invalid].map(|part| frame.replace('@', part));
            for promise in [Promise::Stated(claim.clone()), Promise::words(&claim.to_string())] {
                assert_eq!(accepts(promise, [&inputs[0], &inputs[1]]), [true, false], "{claim}");
            }
        }
    }
}

#[test]
fn a_claim_on_the_answer_gives_its_range() {
    for (claim, range) in [
        (Claim::Answer(Bound::new(Sign::Less, "10^3")), Range::new(-Range::FAR, 999)),
        (Claim::AnswerFits(Range::INT), Range::INT),
    ] {
        for promise in [Promise::Stated(claim.clone()), Promise::words(&claim.to_string())] {
            let examples = [EXAMPLE.into()];
            let (outline, _) = picture::outline(&FORMAT, &BOUNDS, &examples).unwrap();
            let mut reader = LineReader::new(outline, &examples);
            reader.read(&[Source { text: String::new(), promises: vec![promise] }]);
            let last = reader.rules.stated.last().map(|stated| &stated.rule);
            assert_eq!(last, Some(&Rule::Answer(range)), "{claim}");
        }
    }
}
