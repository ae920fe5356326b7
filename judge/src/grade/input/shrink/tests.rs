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
    let end = edit(&mut input, None, None, &mut |text| {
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
    let mut input = vec![7; 8_000];
    (input[2_000], input[6_000]) = (999, 998);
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
    let interface = toml::from_str(
        "name = 'f'\nparameters = ['a: string[]', 'b: int[]', 'n: int']\nreturns = 'int'",
    )
    .unwrap();
    let end = edit(&mut input, Some(&interface), None, &mut |text| {
        let values = serde_json::Deserializer::from_slice(text).into_iter::<serde_json::Value>();
        let values: Vec<_> = values.map(Result::unwrap).collect();
        let (names, ages) = (values[0].as_array().unwrap(), values[1].as_array().unwrap());
        Continue(
            names.len() == ages.len() && values[2] == ages.len() && ages.contains(&1234.into()),
        )
    });
    assert!(end.is_continue() && input == b"[\"\"]\n[1234]\n1\n");
}

#[test]
fn a_shrink_that_is_cut_short_keeps_its_best_and_says_so() {
    let (mut input, mut best) = (written(&[5; 4000]).into_bytes(), Vec::new());
    let end = edit(&mut input, None, None, &mut |text| {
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

#[test]
fn tests_of_varying_height_end_as_one_test_with_one_row() {
    // A count of tests, and for each its number of rows and that many pairs.
    let has_seven = |text: &str| {
        let mut lines = text.lines().map(|line| numbers(line).unwrap_or_default());
        let Some(&[tests]) = lines.next().as_deref() else { return false };
        let mut is_test = |_| match lines.next().as_deref() {
            Some(&[rows @ 1..=99]) => {
                (0..rows).all(|_| lines.next().is_some_and(|row| row.len() == 2))
            }
            _ => false,
        };
        (0..tests).all(&mut is_test) && lines.next().is_none() && text.contains("77")
    };
    let input = "3\n1\n4 5\n3\n1 2\n8 77\n6 6\n2\n9 9\n3 1\n";
    assert_eq!(shrunk(input.to_owned(), has_seven).0, "1\n1\n0 77\n");
}

#[test]
fn a_tree_loses_vertices_and_stays_a_tree() {
    let has_fork = |text: &str| {
        let all = numbers(text).unwrap_or_default();
        let [count, ends @ ..] = &all[..] else { return false };
        let mut reached = vec![1];
        while let Some(edge) =
            ends.chunks(2).find(|edge| edge.iter().filter(|end| reached.contains(end)).count() == 1)
        {
            reached.push(edge[usize::from(reached.contains(&edge[0]))]);
        }
        reached.sort_unstable();
        let is_tree = ends.len() as i64 == 2 * (count - 1) && reached.into_iter().eq(1..=*count);
        is_tree && ends.iter().any(|end| ends.iter().filter(|each| *each == end).count() > 2)
    };
    let edges: String = (2..=40).map(|child| format!("{} {child}\n", child / 2)).collect();
    assert!(shrunk(format!("40\n{edges}"), has_fork).0.starts_with("4\n"));
}

#[test]
fn queries_of_several_kinds_go_as_whole_lines() {
    let has_late_pop = |text: &str| {
        let lines: Vec<_> = text.lines().collect();
        let is_query = |line: &&str| {
            *line == "pop"
                || line.strip_prefix("push ").is_some_and(|value| value.parse::<u8>().is_ok())
        };
        lines[0].parse() == Ok(lines.len() - 1)
            && lines[1..].iter().all(is_query)
            && text.contains("7\npop")
    };
    let input = "6\npush 3\npop\npush 4\npush 17\npop\npush 5\n";
    assert_eq!(shrunk(input.to_owned(), has_late_pop).0, "2\npush 7\npop\n");
}

#[test]
fn a_graph_with_as_many_edges_as_vertices_loses_both() {
    let has_parallel_edges = |text: &str| {
        let all = numbers(text).unwrap_or_default();
        let [vertices, count, ends @ ..] = &all[..] else { return false };
        let edges: Vec<_> = ends.chunks(2).collect();
        let is_edge =
            |edge: &&[i64]| matches!(edge, [from, to] if 1 <= *from && from < to && to <= vertices);
        edges.len() as i64 == *count
            && edges.iter().all(is_edge)
            && (1..edges.len()).any(|at| edges[..at].contains(&edges[at]))
    };
    assert_eq!(shrunk("3 3\n2 3\n1 2\n2 3\n".to_owned(), has_parallel_edges).0, "2 2\n1 2\n1 2\n");
}
