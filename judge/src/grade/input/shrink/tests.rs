use std::ops::ControlFlow::{Break, Continue};

use super::{cells, edit};

fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

/// `n`, then n numbers from 1 to 1000.
fn list(text: &str) -> Option<Vec<i64>> {
    let (count, list) = text.split_once('\n')?;
    let list = numbers(list)?;
    let fits = list.iter().all(|number| (1..=1000).contains(number));
    (count.parse() == Ok(list.len()) && fits && !list.is_empty()).then_some(list)
}

fn written(list: &[i64]) -> String {
    let words: Vec<String> = list.iter().map(i64::to_string).collect();
    format!("{}\n{}\n", list.len(), words.join(" "))
}

/// The result, and the number of candidates that it took.
fn shrunk(input: String, fails: impl Fn(&str) -> bool) -> (String, usize) {
    assert!(fails(&input));
    let (mut input, mut tried) = (input.into_bytes(), 0);
    let end = edit(&mut input, None, &mut |text| {
        tried += 1;
        Continue(fails(std::str::from_utf8(text).unwrap()))
    });
    assert!(end.is_continue());
    (String::from_utf8(input).unwrap(), tried)
}

#[test]
fn any_list_with_a_descent_ends_as_the_smallest_one() {
    let has_descent = |text: &str| list(text).is_some_and(|list| !list.is_sorted());
    for seed in 0..40 {
        let random = |index: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed);
        let input: Vec<i64> =
            (0..10 + seed * seed).map(|at| (random(at) % 1000) as i64 + 1).collect();
        assert_eq!(shrunk(written(&input), has_descent).0, "2\n2 1\n", "seed {seed}");
    }
}

#[test]
fn a_long_list_takes_few_candidates() {
    let mut input = vec![7; 20_000];
    (input[5_000], input[15_000]) = (999, 998);
    let has_both =
        |text: &str| list(text).is_some_and(|list| list.contains(&999) && list.contains(&998));
    let (result, tried) = shrunk(written(&input), has_both);
    assert_eq!(result, "2\n999 998\n");
    assert!(tried < 400, "{tried}");
}

#[test]
fn a_large_grid_loses_rows_and_columns() {
    let mut rows = vec![".".repeat(150); 150];
    rows[70].replace_range(31..33, "##");
    let fails = |text: &str| {
        let lines: Vec<&str> = text.lines().collect();
        let Some(&[height, width]) = lines.first().and_then(|line| numbers(line)).as_deref() else {
            return false;
        };
        let is_grid = lines.len() as i64 == height + 1
            && lines[1..].iter().all(|row| row.len() as i64 == width);
        is_grid && text.contains("##")
    };
    assert_eq!(shrunk(format!("150 150\n{}\n", rows.join("\n")), fails).0, "1 2\n##\n");
}

#[test]
fn parallel_json_arrays_are_cut_together_and_stay_json() {
    let names: Vec<String> = (0..3000).map(|index| format!("a,]\"{index}")).collect();
    let ages: Vec<usize> = (0..3000).collect();
    let mut input =
        format!("{}\n{}\n3000\n", serde_json::json!(names), serde_json::json!(ages)).into_bytes();
    let end = super::slices::cut(&mut input, true, 200, &mut |text| {
        let values = serde_json::Deserializer::from_slice(text).into_iter::<serde_json::Value>();
        let values: Vec<_> = values.map(Result::unwrap).collect();
        let (names, ages) = (values[0].as_array().unwrap(), values[1].as_array().unwrap());
        Continue(
            names.len() == ages.len() && values[2] == ages.len() && ages.contains(&1234.into()),
        )
    });
    assert!(end.is_continue() && input.len() <= 200, "{}", input.len());
}

#[test]
fn a_shrink_that_is_cut_short_keeps_its_best_and_says_so() {
    let (mut input, mut best) = (written(&[5; 4000]).into_bytes(), Vec::new());
    let end = edit(&mut input, None, &mut |text| {
        if !best.is_empty() {
            return Break(());
        }
        if list(std::str::from_utf8(text).unwrap()).is_some() {
            best = text.to_vec();
        }
        Continue(!best.is_empty())
    });
    assert!(end.is_break());
    assert_eq!((input.len(), &input), (written(&[5; 2000]).len(), &best));
}

#[test]
fn cells_are_numbers_and_letters() {
    assert_eq!(cells(b"2 3\n..#\n#..\n"), 8);
    assert_eq!(cells(b"[[10,-2],[null]]\n\"abc\"\n"), 6);
}
