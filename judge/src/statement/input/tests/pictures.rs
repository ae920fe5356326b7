//! Pictures of stdin, in the forms that statements print.

use super::{try_read, understood};
use crate::constraints::Shape;

/// A picture with its constraints, a sample, and an input that does not fit. `;` ends a line.
const PICTURES: &[[&str; 3]] = &[
    ["Input;N;A_1 A_2 … A_{2N}", "1;4 5", "2;4 5"],
    ["Input;N;A1 A2 ... AN;B2 .. BN", "2;4 5;6", "2;4 5;6 7"],
    [r"Input;N M;a_{1,1} \ldots a_{1,M};\vdots;a_{N,1} \ldots a_{N,M}", "2 1;7;8", "2 2;7;8"],
    ["Input;H W;c_{11}c_{12}...c_{1W};:;c_{H1}c_{H2}...c_{HW}", "2 2;#.;.#", "2 2;#.#;.#"],
    ["Input;N;K_1 x_{1,1} ... x_{1,K_1};⋮;K_N x_{N,1} ... x_{N,K_N}", "2;1 5;2 6 7", "2;1 5;1 6 7"],
    ["Input;N;a_{1,1};a_{2,1} a_{2,2};:;a_{N,1} ... a_{N,N}", "3;1;2 3;4 5 6", "2;1 2;3 4"],
    ["S_i is a string of length W consisting of . and #.;Input;H W;S_1;:;S_H", "2 3;..#;#..", "1 3;.#"],
    ["1 ≤ |S| ≤ 5;S consists of 0 and 1.;Input;S", "110", "120"],
    ["1 ≤ x_1 < x_2 < … < x_N ≤ L ≤ 99;Input;N L;x_1 ... x_N", "2 9;3 9", "2 9;3 3"],
    ["A_i ≠ A_j (i ≠ j);1 ≤ A_i ≤ 50 (1 ≤ i ≤ N);All input values are integers.;Input;N;A_1 ... A_N", "2;3 9", "2;3 3"],
    ["S は英小文字からなる長さ N の文字列;Input;N;S", "2;ab", "3;ab"],
    ["1 ≤ l ≤ r ≤ N;1 ≤ x ≤ 9;Input;N Q;query_1;:;query_Q;;Each query is in one of the following formats:;1 x;2 l r", "5 2;2 1 5;1 9", "5 1;2 1 6"],
];

#[test]
fn each_picture_reads_its_sample_and_makes_its_like() {
    for row in PICTURES {
        let [text, sample, misfit] = row.map(|part| part.replace(';', "\n") + "\n");
        let constraints = understood("", &text, &[&sample]);
        assert!(constraints.check(misfit.as_bytes()).is_some(), "{text}");
        let made = constraints.make(1, 4, Shape::Mixed).unwrap();
        assert_eq!(constraints.check(&made), None, "{text}");
    }
}

#[test]
fn the_sample_tells_whether_a_row_has_spaces() {
    let text = "N == 3\nc_i is o.\nInput\nN\nc_1 ... c_N";
    for sample in ["3\nooo\n", "3\no o o\n"] {
        assert_eq!(
            understood("", text, &[sample]).make(1, 3, Shape::Random).unwrap(),
            sample.as_bytes()
        );
    }
}

#[test]
fn a_picture_that_is_missing_or_wrong_gets_an_error_that_says_why() {
    for (text, words) in [
        ("1 <= N <= 9", "add a line `Input`"),
        ("Input\nN\nA_1 ... A_M", "the subscript `M` is not a number that comes earlier"),
        (
            "Input\nN\nA_1 ... A_N\nK",
            "example 1 does not fit the input format: the input ends where K is expected",
        ),
        ("Input\nQ\nquery_1\n:\nquery_Q", "no later block shows the format of one `query`"),
        ("Input\nN\nA_1 ... A_{j}", "the subscript `j` is not a number that comes earlier"),
        ("Input\nN\nX/Y", "cannot read `X/Y`"),
    ] {
        let error = try_read("", text, &["2\n5 6\n"]).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
