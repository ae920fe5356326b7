use super::super::comments;
use super::*;

const SEEDS: [&str; 6] = [LEETCODE, LEETCODE_HTML, ATCODER, BAEKJOON, CODEFORCES, PROGRAMMERS];
const SPLINTERS: &str = "\n \n\n \" ' [ ] \\ ``` ~~~ <pre> </pre> <sup> </sup> <td> <script> <!-- & ** # / /* */ \"\"\" \
    Input: Output: 输出： ： 입 İ 😀 \u{C} \u{3000} \t | 10- 0.0 https:// . “ = also_accepted \
 \u{200B} 𝑛 ≤ <math> </math> <div> ```input1 Expected";

/// Cuts, repeats and splices the statements of these tests. `ROUNDS` asks for a longer search.
#[test]
fn a_damaged_statement_never_panics() {
    let rounds = std::env::var("ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let splinters: Vec<&str> = SPLINTERS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut with_examples = 0;
    for _ in 0..rounds {
        let mut text = random.choice(SEEDS).unwrap().to_owned();
        for _ in 0..random.usize(1..12) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..20));
            let other = random.choice(SEEDS).unwrap();
            match random.u8(..4) {
                0 => text.replace_range(start..end, ""),
                1 => text.insert_str(
                    start,
                    &other[other.floor_char_boundary(random.usize(..other.len()))..],
                ),
                _ => text.insert_str(start, random.choice(&splinters).unwrap()),
            }
        }
        with_examples += usize::from(!Statement::parse(&text).examples.is_empty());
        Statement::parse(&comments::text(&text));
    }
    assert!(2 * with_examples > rounds, "the damage leaves too little to read");
}
