//! Damaged constraints, pictures and inputs get an answer or an error, never a panic or a hang.

use super::{try_read, TREES_IN_CASES};
use crate::constraints::Shape;

const FUNCTION: &str = "root: TreeNode, edges: int[][], s: string, x: double";
const LINES: &str = "edges[i] = [ai, bi]\n0 <= ai, bi < n == s.length <= 2 * 104\nThe graph is connected.\ns consists of 'a' to 'f'.\n|x| <= 2.5";

fn damaged(rng: &mut fastrand::Rng, text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..letters.len());
        let new = "()[]{}_^|'\"\\.,-9 \n…é树".chars().nth(rng.usize(..24));
        letters.splice(at..at + rng.usize(..2), new);
    }
    letters.into_iter().collect()
}

#[test]
fn damaged_text_makes_valid_inputs_or_none() {
    let (mut rng, mut made) = (fastrand::Rng::with_seed(7), 0);
    for (declaration, text) in [(FUNCTION, LINES), ("", TREES_IN_CASES)].repeat(30) {
        let Ok(constraints) = try_read(declaration, &damaged(&mut rng, text), &[]) else {
            continue;
        };
        let Ok(input) = constraints.make(1, 5, Shape::Small) else { continue };
        assert_eq!(constraints.check(&input), None);
        constraints.check(damaged(&mut rng, &String::from_utf8(input).unwrap()).as_bytes());
        made += 1;
    }
    assert!(made > 30, "{made}");
}

#[test]
fn extreme_lines_are_listed_or_read() {
    let nested = format!("{}n{} <= 5", "(".repeat(90), ")".repeat(90));
    for line in [
        &nested,
        "n <= 9^9^9^9",
        "n <= 1e999999",
        "n % 0 == 1",
        "n <= 1 / 0",
        "'",
        "n_{",
        "a[a[a[a[i]]]] < a[10^30]",
    ] {
        let constraints = try_read("n: int, a: int[]", line, &[]).unwrap();
        assert_eq!(constraints.lines().len(), 1);
        assert!(constraints.check(b"1\n[").is_some());
    }
}

#[test]
fn a_huge_count_in_an_input_is_an_objection() {
    let constraints = try_read("", TREES_IN_CASES, &[]).unwrap();
    for input in ["9223372036854775807\n", "1\n-5\n", "1\n4000000000\n1 2\n"] {
        assert!(constraints.check(input.as_bytes()).is_some());
    }
}

#[test]
fn a_very_long_line_is_listed_without_being_read() {
    let choices = (0..20_000).map(|number| number.to_string()).collect::<Vec<_>>().join(", ");
    for line in [format!("n is {choices}"), "(".repeat(50_000), "'".repeat(50_001)] {
        for (declaration, text) in [
            ("n: int", line.clone()),
            ("n: int", format!("Description\n{line}")),
            ("", format!("{line}\nInput\nn")),
            ("", format!("Input\nn\n{line}")),
        ] {
            let constraints = try_read(declaration, &text, &[]).unwrap();
            assert!(constraints.lines()[0]
                .reading
                .as_ref()
                .unwrap_err()
                .contains("2000 characters"));
        }
    }
}
