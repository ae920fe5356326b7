//! The constraints as their callers meet them: text in, inputs out.

mod claims;
mod damage;
mod formats;
mod pictures;
mod promises;
mod properties;
mod shrinking;
mod wordings;

use serde_json::Value;

use crate::constraints::Constraints;
use crate::interface::Interface;

/// From parameters such as `nums: int[], k: int`, and after each `|` a method of a class.
fn interface(declaration: &str) -> Interface {
    let mut parts = declaration.split('|').map(str::trim);
    let parameters: Vec<_> =
        parts.next().unwrap().split(", ").filter(|each| !each.is_empty()).collect();
    let rest = match &parts.collect::<Vec<_>>()[..] {
        [] => "returns = 'int'".to_owned(),
        methods => format!("methods = {methods:?}"),
    };
    toml::from_str(&format!("name = 'Box'\nparameters = {parameters:?}\n{rest}")).unwrap()
}

/// An empty declaration is stdin.
fn try_read(declaration: &str, text: &str, examples: &[&str]) -> anyhow::Result<Constraints> {
    let examples: Vec<_> = examples.iter().map(|example| example.as_bytes().to_vec()).collect();
    super::read(text, (!declaration.is_empty()).then(|| interface(declaration)).as_ref(), &examples)
}

#[track_caller]
fn understood(declaration: &str, text: &str, examples: &[&str]) -> Constraints {
    let constraints = try_read(declaration, text, examples).unwrap();
    assert!(constraints.unchecked().is_empty(), "{:?}", constraints.unchecked());
    constraints
}

/// One JSON value a line. A line of stdin is a list of its words.
fn values(input: &[u8]) -> Vec<Value> {
    let word = |word: &str| serde_json::from_str(word).unwrap_or(Value::from(word));
    let line = |line: &str| {
        serde_json::from_str(line).unwrap_or_else(|_| line.split_whitespace().map(word).collect())
    };
    std::str::from_utf8(input).unwrap().lines().map(line).collect()
}

fn numbers(value: &Value) -> Vec<i64> {
    match value {
        Value::Array(all) => all.iter().flat_map(numbers).collect(),
        _ => value.as_i64().into_iter().collect(),
    }
}

fn is_tree(vertices: std::ops::RangeInclusive<i64>, edges: &[Vec<i64>]) -> bool {
    let mut reached = vec![*vertices.start()];
    while let Some(edge) =
        edges.iter().find(|edge| reached.contains(&edge[0]) != reached.contains(&edge[1]))
    {
        reached.push(edge[usize::from(reached.contains(&edge[0]))]);
    }
    reached.sort_unstable();
    edges.len() + 1 == reached.len() && reached.into_iter().eq(vertices)
}

const TREES_IN_CASES: &str = r"Constraints
1 ≤ T ≤ 10^4
2 ≤ N ≤ 2×10^5
0 ≤ A_i ≤ 10^9
1 ≤ u_i, v_i ≤ N
The given graph is a tree.
The sum of N over all test cases is at most 2×10^5.

Input
T
case_1
:
case_T

Each case is given in the following format:
N
A_1 A_2 \ldots A_N
u_1 v_1
:
u_{N-1} v_{N-1}
";
