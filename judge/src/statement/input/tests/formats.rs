//! Each layout and rule that stdin problems need is checked, generated and shrunk.

use std::ops::ControlFlow;

use super::{numbers, understood, values};
use crate::constraints::{Constraints, Shape};

/// Constraints, a sample, an invalid input, and the smallest valid input. `/` ends a line.
const FORMATS: &[[&str; 4]] = &[
    // Test cases, and caps on sums.
    ["1 <= t <= 99/1 <= n <= 5/1 <= a_i <= 9/The sum of n over all test cases is at most 6./Input/t/case_1/:/case_t//n/a_1 ... a_n", "2/1/5/2/6 7", "2/4/1 1 1 1/3/1 1 1", "1/1/1"],
    ["1 <= t <= 99/1 <= n, m <= 50/The sum of n * m over all test cases does not exceed 60./Input/t/case_1/:/case_t//n m", "2/5 6/6 5", "2/5 6/31 1", "1/1 1"],
    ["1 <= t <= 99/1 <= n <= 50/sum(n^2) <= 60/Input/t/case_1/:/case_t//n", "2/5/5", "2/5/6", "1/1"],
    ["1 <= t <= 9/1 <= |s| <= 9/s consists of 'a' and 'b'./sum(|s|) <= 9/Input/t/case_1/:/case_t//s", "2/ab/b", "2/aaaaa/bbbbb", "1/a"],
    ["1 <= t <= 9/1 <= n, m <= 9/c_{i,j} is . or #/There is exactly one '#' in c./sum(n*m) <= 30/Input/t/case_1/:/case_t//n m/c_{1,1}...c_{1,m}/:/c_{n,1}...c_{n,m}", "2/1 2/.#/2 2/../#.", "2/1 2/.#/1 2/..", "1/1 1/#"],
    // Terminators, and the end of the file or line.
    ["1 <= t <= 9/0 <= n, m <= 3/1 <= a_i <= 9/Input/case_1/:/case_t/until \"0 0\"//n m/a_1 ... a_n", "2 1/4 5/1 0/7/0 0", "2 1/4 5", "0 1//0 0"],
    ["1 <= k <= 9/1 <= a_i, b_i <= 9/Input/a_1 b_1/:/a_k b_k/until EOF", "1 2/3 4", "1 2/3", "1 1"],
    ["1 <= k <= 9/0 <= a_i <= 9/Input/a_1 ... a_k until \"0\"", "4 5 0", "4 0 5 0", "1 0"],
    ["1 <= k <= 9/1 <= a_i, x <= 9/Input/a_1 ... a_k until EOL/x", "4 5/6", "4 5 6", "1/1"],
    ["1 <= t <= 9/1 <= |s| <= 3/s consists of 'a' and '.'/Input/case_1/:/case_t/until \".\"//s", "a./.a/.", "a/./a/.", "a/."],
    ["1 <= n <= 9/Input/\"START\" n/\"\"/\"END\"", "START 4//END", "BEGIN 4//END", "START 1//END"],
    // Typed queries.
    ["1 <= q <= 30/1 <= x <= 9/pop is never called on an empty stack./Input/q/query_1/:/query_q//\"push\" x/\"pop\"", "2/push 3/pop", "3/push 3/pop/pop", "1/push 1"],
    ["1 <= t <= 9/1 <= n, q <= 9/1 <= l <= r <= n/1 <= x <= 9/Input/t/case_1/:/case_t//n q/query_1/:/query_q//\"?\" l r/\"+\" x", "2/3 2/? 1 3/+ 4/1 1/+ 2", "2/3 1/? 1 3/2 1/? 1 3", "1/1 1"],
    // Rules that hold in each test case.
    ["1 <= t <= 9/1 <= n <= 9/p is a permutation of 1 to n./q is a permutation of p./Input/t/case_1/:/case_t//n/p_1 ... p_n/q_1 ... q_n", "2/1/1/1/2/2 1/1 2", "2/1/1/2/2/2 1/1 1", "1/1/1/1"],
    ["1 <= t <= 9/2 <= n <= 9/1 <= u_i, v_i <= n/The given edges form a tree./Input/t/case_1/:/case_t//n/u_1 v_1/:/u_{n-1} v_{n-1}", "1/3/1 2/3 2", "1/3/1 2/2 1", "1/2"],
    ["1 <= t <= 9/2 <= n <= 9/p represents a tree./Input/t/case_1/:/case_t//n/p_2 ... p_n", "1/3/3 1", "1/3/3 2", "1/2/1"],
    ["1 <= n <= 9/p represents a tree./Input/n/p_1 ... p_n", "3/2 0 2", "3/0 0 2", "1/0"],
    ["1 <= n <= 9/1 <= x_i, y_i <= 30/All of x_i, y_i are distinct./Input/n/x_1 y_1/:/x_n y_n", "2/1 2/3 4", "2/1 2/2 3", "1"],
    // Reals and formatted strings.
    ["1 <= x <= 9/x has exactly 2 digits after the decimal point./Input/x", "1.50", "1.505", "1.00"],
    ["s is in the format \"YYYY.MM.DD\"./Input/s", "2021.12.31", "2021.13.01", ""],
    ["s is in the format \"HH:MM {0000..9999} {IN|OUT} {a-c:1..3}\"./Input/s", "05:34 0059 IN ab", "05:34 59 IN ab", ""],
];

fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

#[test]
fn each_format_is_checked_generated_and_shrunk() {
    for &[text, sample, invalid, smallest] in FORMATS {
        let constraints = understood("", &lines(text), &[&lines(sample)]);
        assert_eq!(constraints.check(lines(sample).as_bytes()), None, "{text}");
        assert!(constraints.check(lines(invalid).as_bytes()).is_some(), "{text}");
        for (shape, seed) in Shape::ALL.into_iter().zip(0..) {
            let made = constraints.make(seed, 12, shape).unwrap();
            assert_eq!(constraints.check(&made), None, "{text}, {shape}");
        }
        let made = constraints.make(1, 12, Shape::Random).unwrap();
        let shrunk = constraints.shrink(&made, &mut |_| ControlFlow::Continue(true)).input;
        assert_eq!(constraints.check(&shrunk), None, "{text}");
        let shrunk = String::from_utf8(shrunk).unwrap();
        assert!(smallest.is_empty() || shrunk.starts_with(&lines(smallest)), "{text}: {shrunk}");
    }
}

fn arrays_in_tests(most_tests: u32, most_elements: u32) -> Constraints {
    let text = format!("1 <= t <= {most_tests}/1 <= n <= 1000/1 <= k <= 10^9/1 <= a_i <= 10^9/sum(n) <= {most_elements}/Input/t/case_1/:/case_t//n k/a_1 ... a_n");
    understood("", &lines(&text), &[])
}

#[test]
fn many_small_tests_fill_one_input_within_its_caps() {
    for (most_tests, most_elements, fewest_tests) in
        [(10_000, 200_000, 200), (7, 1000, 7), (10_000, 300, 20)]
    {
        let constraints = arrays_in_tests(most_tests, most_elements);
        let input = values(&constraints.make(3, 2000, Shape::ManyTests).unwrap());
        let lengths: Vec<_> = input[1..].chunks(2).map(|test| numbers(&test[1]).len()).collect();
        assert_eq!(numbers(&input[0]), [lengths.len() as i64]);
        assert!((fewest_tests..=most_tests as usize).contains(&lengths.len()), "{}", lengths.len());
        assert!(lengths.iter().sum::<usize>() <= most_elements as usize);
    }
}

#[test]
fn a_bug_that_needs_nine_small_elements_is_found_in_one_batch_and_shrunk_to_its_test() {
    let fails = |input: &[u8]| {
        values(input)[1..].chunks(2).any(|test| {
            let (limit, elements) = (numbers(&test[0])[1], numbers(&test[1]));
            elements.len() >= 9 && elements.iter().all(|&element| element <= limit)
        })
    };
    let constraints = arrays_in_tests(10_000, 200_000);
    let input = constraints.make(1, 2000, Shape::ManyTests).unwrap();
    assert!(fails(&input));
    let shrunk = constraints.shrink(&input, &mut |input| ControlFlow::Continue(fails(input)));
    assert_eq!(String::from_utf8(shrunk.input).unwrap(), lines("1/9 1/1 1 1 1 1 1 1 1 1"));
}
