//! Everything made or shrunk obeys its constraints, as judged by code that shares nothing with them.

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde_json::Value;

use super::{is_tree, numbers, understood, values, TREES_IN_CASES};
use crate::constraints::Shape;

fn holds(declaration: &str, text: &str, is_valid: impl Fn(&[Value]) -> bool) {
    let constraints = understood(declaration, text, &[]);
    let assert_valid =
        |input: &[u8]| assert!(is_valid(&values(input)), "{}", String::from_utf8_lossy(input));
    let mut distinct = HashSet::new();
    for seed in 0..72 {
        let shape = if seed % 3 == 0 { Shape::ALL[seed as usize / 3 % 12] } else { Shape::Mixed };
        let input = constraints.make(seed, 1 + seed % 23, shape).unwrap();
        assert_valid(&input);
        assert_eq!(constraints.check(&input), None);
        if seed % 24 == 13 {
            let mut rng = fastrand::Rng::with_seed(seed);
            constraints.shrink(&input, &mut |candidate| {
                assert_valid(candidate);
                ControlFlow::Continue(rng.u8(..3) == 0)
            });
        }
        distinct.insert(input);
    }
    assert!(distinct.len() > 36, "only {} different inputs", distinct.len());
}

fn rows(value: &Value) -> Vec<Vec<i64>> {
    value.as_array().unwrap().iter().map(numbers).collect()
}

#[test]
fn sorted_distinct_arrays_keep_their_order_and_their_index() {
    let text = "1 <= k <= nums.length <= 50\n-20 <= nums[i] <= 40\nnums is sorted in ascending order.\nAll values of nums are unique.\nnums.length is even.";
    holds("nums: int[], k: int", text, |input| {
        let (nums, k) = (numbers(&input[0]), numbers(&input[1])[0]);
        nums.is_sorted_by(|a, b| a < b)
            && nums.iter().all(|each| (-20..=40).contains(each))
            && nums.len() % 2 == 0
            && (1..=nums.len() as i64).contains(&k)
    });
}

#[test]
fn grids_stay_rectangular_and_within_their_area() {
    let text = "m == grid.length\nn == grid[i].length\n1 <= m, n <= 9\n2 <= m * n <= 12\ngrid[i][j] is 0, 1, or 5.\ngrid[0][0] == 0\nThere is exactly one 5 in grid.";
    holds("grid: int[][]", text, |input| {
        let (grid, cells) = (rows(&input[0]), numbers(&input[0]));
        grid.iter().all(|row| row.len() == grid[0].len())
            && (2..=12).contains(&cells.len())
            && cells[0] == 0
            && cells.iter().filter(|&&cell| cell > 1).eq(&[5])
    });
}

#[test]
fn queries_point_into_a_permutation() {
    let text = "n == order.length\n2 <= n <= 99\norder is a permutation of [1, n].\n1 <= queries.length <= 99\nqueries[i] = [li, ri]\n0 <= li < ri < n\nAll the pairs (li, ri) are distinct.";
    holds("order: int[], queries: int[][]", text, |input| {
        let (mut order, queries) = (numbers(&input[0]), rows(&input[1]));
        order.sort_unstable();
        let n = order.len() as i64;
        order.into_iter().eq(1..=n)
            && queries.iter().all(|query| matches!(query[..], [l, r] if 0 <= l && l < r && r < n))
            && queries.iter().collect::<HashSet<_>>().len() == queries.len()
    });
}

#[test]
fn edges_form_a_tree_on_the_vertices_that_have_costs() {
    let text = "1 <= n <= 1000\ncost.length == n\n1 <= cost[i] <= 9\nedges[i] = [ai, bi]\n0 <= ai < bi < n\nedges represents a valid tree.";
    holds("n: int, edges: int[][], cost: int[]", text, |input| {
        let (n, edges) = (numbers(&input[0])[0], rows(&input[1]));
        is_tree(0..=n - 1, &edges)
            && edges.iter().all(|edge| edge[0] < edge[1])
            && numbers(&input[2]).len() as i64 == n
    });
}

#[test]
fn a_search_tree_holds_the_node_that_is_named() {
    let text = "The number of nodes in the tree is in the range [1, 100].\n-50 <= Node.val <= 50\nroot is a valid binary search tree.";
    holds("root: TreeNode, p: TreeNode by value", text, |input| {
        let mut slots = std::collections::VecDeque::from([(-51, 51)]);
        let fits = input[0].as_array().unwrap().iter().all(|node| {
            let (low, high) = slots.pop_front().unwrap();
            slots.extend(node.as_i64().into_iter().flat_map(|value| [(low, value), (value, high)]));
            node.as_i64().is_none_or(|value| low < value && value < high)
        });
        fits && numbers(&input[0]).contains(&numbers(&input[1])[0])
    });
}

#[test]
fn words_keep_their_alphabet_and_their_total_length() {
    let text = "1 <= words.length <= 30\n1 <= words[i].length <= 30\nsum(words[i].length) <= 16\nwords[i] consists of lowercase English letters and '?'.\nAll the strings of words are unique.";
    holds("words: string[]", text, |input| {
        let words: Vec<_> =
            input[0].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        words.concat().len() <= 16
            && words.concat().chars().all(|letter| letter.is_ascii_lowercase() || letter == '?')
            && !words.contains(&"")
            && words.iter().collect::<HashSet<_>>().len() == words.len()
    });
}

#[test]
fn calls_of_a_class_keep_each_methods_bounds() {
    let text = "1 <= size <= 9\n0 <= left <= right < size\n-5 <= by <= 5\nAt most 15 calls will be made to add and total.";
    holds(
        "size: int | add(left: int, right: int, by: int) -> void | total() -> int",
        text,
        |input| {
            let (names, arguments) = (input[0].as_array().unwrap(), rows(&input[1]));
            let fits = |(name, call): (&Value, &Vec<i64>)| match (name.as_str().unwrap(), &call[..])
            {
                ("add", &[left, right, by]) => {
                    0 <= left && left <= right && right < arguments[0][0] && by.abs() <= 5
                }
                (name, rest) => name == "total" && rest.is_empty(),
            };
            names[0] == "Box"
                && names.len() == arguments.len()
                && names.len() <= 16
                && names.iter().zip(&arguments).skip(1).all(fits)
        },
    );
}

#[test]
fn each_test_case_on_stdin_is_a_tree() {
    holds("", TREES_IN_CASES, |input| {
        let mut lines = input.iter().map(numbers);
        let cases = lines.next().unwrap()[0];
        let is_case = |_| {
            let n = lines.next().unwrap()[0];
            let has_values = lines.next().unwrap().len() as i64 == n;
            n >= 2
                && has_values
                && is_tree(1..=n, &lines.by_ref().take(n as usize - 1).collect::<Vec<_>>())
        };
        (0..cases).all(is_case) && lines.next().is_none()
    });
}

#[test]
fn a_simple_connected_graph_has_no_loop_and_no_edge_twice() {
    let text = "2 ≤ N ≤ 100\nN-1 ≤ M ≤ N(N-1)/2\n1 ≤ u_i, v_i ≤ N\nThe given graph is simple and connected.\nInput\nN M\nu_1 v_1\n⋮\nu_M v_M";
    holds("", text, |input| {
        let (size, edges) =
            (numbers(&input[0]), input[1..].iter().map(numbers).collect::<Vec<_>>());
        let pairs: HashSet<_> = edges
            .iter()
            .filter(|e| e[0] != e[1])
            .map(|e| (e[0].min(e[1]), e[0].max(e[1])))
            .collect();
        let mut reached = HashSet::from([1]);
        while let Some(&(a, b)) =
            pairs.iter().find(|(a, b)| reached.contains(a) != reached.contains(b))
        {
            reached.extend([a, b]);
        }
        pairs.len() == edges.len()
            && edges.len() as i64 == size[1]
            && reached == (1..=size[0]).collect()
    });
}

#[test]
fn tiny_inputs_reach_both_ends_of_a_range_and_have_ties() {
    let constraints =
        understood("nums: int[]", "0 <= nums.length <= 10^5\n-10^9 <= nums[i] <= 10^9", &[]);
    let all: Vec<_> = (0..400)
        .map(|seed| numbers(&values(&constraints.make(seed, 6, Shape::Mixed).unwrap())[0]))
        .collect();
    let has = |test: &dyn Fn(&[i64]) -> bool| all.iter().any(|nums| test(nums));
    assert!(
        has(&<[i64]>::is_empty)
            && has(&|nums| nums.contains(&-1_000_000_000))
            && has(&|nums| nums.contains(&0))
    );
    assert!(has(&|nums| nums.iter().sum::<i64>() > i64::from(i32::MAX)));
    assert!(has(&|nums| nums.len() > 4 && nums.iter().all(|&each| each == nums[0])));
    assert!(has(&|nums| nums.len() > 4 && nums.is_sorted_by(|a, b| a > b)));
}

#[test]
fn the_largest_inputs_are_as_large_as_allowed_in_every_shape() {
    for (declaration, text, largest) in [
        ("nums: int[]", "1 <= nums.length <= 900\n1 <= nums[i] <= 900\nnums contains distinct integers.", 900),
        ("grid: int[][]", "m == grid.length\nn == grid[i].length\n1 <= m, n <= 900\nm * n <= 900\n0 <= grid[i][j] <= 1", 900),
        ("n: int", "1 <= n <= 10^9", 1_000_000_000),
        ("", &TREES_IN_CASES.replace("2×10^5", "900").replace("10^4", "9"), 900),
    ] {
        let constraints = understood(declaration, text, &[]);
        assert_eq!(constraints.largest(), largest);
        for shape in constraints.shapes() {
            let size = constraints.size(&constraints.make(1, largest, shape).unwrap());
            assert_eq!(size, Some(largest), "{shape} for {text}");
        }
    }
}

#[test]
fn paths_and_stars_are_what_they_say() {
    let constraints = understood("", TREES_IN_CASES, &[]);
    let busiest = |shape| {
        let ends: Vec<_> = values(&constraints.make(1, 30, shape).unwrap())[3..]
            .iter()
            .flat_map(numbers)
            .collect();
        (1..=30).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max()
    };
    assert_eq!((busiest(Shape::Path), busiest(Shape::Star)), (Some(2), Some(29)));
}

#[test]
fn the_largest_input_of_several_tests_puts_all_in_one() {
    let constraints = understood("", &TREES_IN_CASES.replace("2×10^5", "900"), &[]);
    assert!(constraints.make(1, 900, Shape::Random).unwrap().starts_with(b"1\n900\n"));
}

#[test]
fn a_shape_keeps_its_proportions_at_every_size() {
    let constraints =
        understood("a: int[], k: int", "1 <= k <= a.length <= 999\n0 <= a[i] <= 9", &[]);
    for seed in 0..8 {
        let k =
            |size| numbers(&values(&constraints.make(seed, size, Shape::Random).unwrap())[1])[0];
        assert!((k(800) - 8 * k(100)).abs() <= 8, "{} and {}", k(100), k(800));
    }
}

#[test]
fn a_rule_on_one_chosen_cell_leaves_small_grids_small() {
    let text = "m == grid.length\nn == grid[i].length\n1 <= m, n <= 50\n0 <= r < m\n0 <= c < n\n\
        grid[i][j] is 'a', 'b' or 'c'.\ngrid[r][c] is either 'a' or 'b'.";
    let constraints = understood("grid: string[][], r: int, c: int", text, &[]);
    for seed in 0..20 {
        let size = constraints.size(&constraints.make(seed, 6, Shape::Mixed).unwrap()).unwrap();
        assert!(size <= 12, "{size} cells");
    }
}

#[test]
fn a_plain_list_of_edges_is_tried_as_a_long_heavy_path() {
    let text = "2 <= n <= 500\n1 <= edges.length <= 520\nedges[i] = [u, v, w]\n0 <= u, v < n\n1 <= w <= 99\nThere are no repeated edges.";
    let constraints = understood("n: int, edges: int[][]", text, &[]);
    assert!(constraints.shapes().contains(&Shape::HeavyPath));
    let input = values(&constraints.make(1, constraints.largest(), Shape::HeavyPath).unwrap());
    let edges = numbers(&input[1]);
    assert_eq!((numbers(&input[0]), edges.len()), (vec![500], 3 * 520));
    assert!(edges.chunks(3).all(|edge| edge[0].abs_diff(edge[1]) <= 2 && edge[2] == 99));
}

#[test]
fn boundaries_pair_a_real_next_to_one_with_the_least_integer() {
    let constraints = understood("x: double, n: int", "-100 < x < 100\n-2^31 <= n < 2^31", &[]);
    let mut inputs =
        (0..300).map(|seed| values(&constraints.make(seed, 5, Shape::Boundaries).unwrap()));
    assert!(inputs.any(|input| input[0] == 1.000000001 && input[1] == i32::MIN));
}

#[test]
fn inputs_near_an_example_keep_most_of_it() {
    let example = [20, 70, 60, 90, 50, 10, 40, 30, 80];
    let constraints =
        understood("a: int[]", "1 <= a.length <= 99\n0 <= a[i] <= 99", &[&format!("{example:?}")]);
    let near: HashSet<_> = (0..300)
        .map(|seed| numbers(&values(&constraints.make(seed, 5, Shape::NearExample).unwrap())[0]))
        .collect();
    assert!(
        near.len() > 150
            && near
                .iter()
                .all(|input| input.iter().filter(|each| example.contains(each)).count() >= 4)
    );
    let is_swap = |input: &Vec<i64>| {
        input.len() == 9 && input.iter().sum::<i64>() == 450 && input[..] != example
    };
    assert!(near.iter().any(is_swap));
}
