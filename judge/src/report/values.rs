//! How a function's answer differs from the expected one.

use super::escape;
use super::page::Page;
use crate::grade::check::ValueDifference;
use crate::interface::{Mismatch, Value};

/// Larger trees are not drawn.
const MOST_NODES: usize = 20;
/// Answers up to this long stand whole in the summary.
const SHORT: usize = 32;

pub fn summary(difference: &ValueDifference) -> String {
    let ValueDifference { mismatch: Mismatch { path, expected, actual }, answers, calls, .. } =
        difference;
    let side = |value: &Option<Value>| match value {
        Some(Value::List(_)) => "a list".to_owned(),
        Some(value) => value.brief(),
        None if path.len() == 1 => "no answer".to_owned(),
        None => "the end of the list".to_owned(),
    };
    let mut places = Vec::new();
    let mut indices = &path[1..];
    places.extend((path[0] > 0).then(|| format!("answer {}", path[0] + 1)));
    if let (Some(call), [number, rest @ ..]) = (calls.last(), indices) {
        places.push(format!("call {}, {call}", number + 1));
        indices = rest;
    }
    let whole = answers.as_ref().filter(|pair| calls.is_empty() && are_short(pair));
    let [expected, actual] = match (whole, expected, actual) {
        (Some(pair), ..) => pair.each_ref().map(Value::to_string),
        (_, Some(Value::Text(one)), Some(Value::Text(other))) => {
            places.extend(place(indices, difference.is_sorted));
            texts(one, other, &mut places)
        }
        _ => {
            places.extend(place(indices, difference.is_sorted));
            [expected, actual].map(side)
        }
    };
    let place = if places.is_empty() { String::new() } else { places.join(", ") + ": " };
    // The values are data, in which an unusual space must be visible.
    escape::bytes(format!("{place}expected {expected}, got {actual}").as_bytes())
}

fn are_short(answers: &[Value; 2]) -> bool {
    answers.iter().all(|answer| answer.to_string().len() <= SHORT)
}

fn place(indices: &[usize], is_sorted: bool) -> Option<String> {
    let path: String = indices.iter().map(|index| format!("[{index}]")).collect();
    let when = if is_sorted { " after sorting both answers" } else { "" };
    (!indices.is_empty()).then(|| format!("at {path}{when}"))
}

/// Two strings from shortly before their first difference.
fn texts(one: &str, other: &str, places: &mut Vec<String>) -> [String; 2] {
    let same = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if same < 40 { 0 } else { same - 12 };
    places.extend((skipped > 0).then(|| format!("character {}", same + 1)));
    [one, other].map(|text| {
        let dots = (skipped > 0).then_some('…');
        Value::Text(dots.into_iter().chain(text.chars().skip(skipped).take(64)).collect()).brief()
    })
}

pub fn show(page: &mut Page, difference: &ValueDifference) {
    let ValueDifference { mismatch, answers, calls, .. } = difference;
    if let (Some((last, earlier)), Some(&number)) = (calls.split_last(), mismatch.path.get(1)) {
        page.heading("calls");
        let first = number + 1 - earlier.len();
        if first > 1 {
            page.aside(format!("… the first {} left out", first - 1));
        }
        for (number, call) in (first..).zip(earlier) {
            page.quoted_line(format!("{number:>3}  {call}").as_bytes());
        }
        page.quoted_line(format!("{:>3}  {last}  <- differs", number + 1).as_bytes());
        return;
    }
    let Some(answers) = answers.as_ref().filter(|pair| difference.is_tree || !are_short(pair))
    else {
        return;
    };
    for (title, answer) in ["expected", "got"].into_iter().zip(answers) {
        page.heading(title);
        match answer.as_list().filter(|_| difference.is_tree).and_then(draw) {
            Some(lines) => lines.iter().for_each(|line| page.quoted_line(line.as_bytes())),
            None => page.quoted_line(answer.to_string().as_bytes()),
        }
    }
}

/// A tree in level order, with each node in a column of its own.
fn draw(cells: &[Value]) -> Option<Vec<String>> {
    let nodes: Vec<(usize, &Value)> =
        cells.iter().enumerate().filter(|(_, cell)| **cell != Value::Null).collect();
    if nodes.len() > MOST_NODES
        || nodes.first()?.0 != 0
        || nodes.iter().any(|node| node.1.as_integer().is_none())
    {
        return None;
    }
    let mut lines = Vec::new();
    place_node(&nodes, 0, 0, &mut 0, &mut lines);
    Some(lines.iter().map(|line| line.iter().collect()).collect())
}

/// Draws a subtree from the column `free` on, and returns the column of its root.
fn place_node(
    nodes: &[(usize, &Value)],
    node: usize,
    depth: usize,
    free: &mut usize,
    lines: &mut Vec<Vec<char>>,
) -> usize {
    let child = |side: usize| {
        nodes.iter().position(|&(cell, _)| cell == 2 * node + side).filter(|&child| child > node)
    };
    let left = child(1).map(|child| place_node(nodes, child, depth + 1, free, lines));
    let label = nodes[node].1.to_string();
    let (start, end) = (*free, *free + label.len());
    *free = end + 1;
    let right = child(2).map(|child| place_node(nodes, child, depth + 1, free, lines));
    lines.resize(lines.len().max(depth + 1), Vec::new());
    let line = &mut lines[depth];
    line.resize(left.unwrap_or(start), ' ');
    line.extend(left.map(|_| '┌'));
    line.resize(start, '─');
    line.extend(label.chars());
    line.resize(right.unwrap_or(end), '─');
    line.extend(right.map(|_| '┐'));
    start + (label.len() - 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_is_drawn_with_each_child_under_its_branch() {
        let cells =
            [4, 2, 7, 0, 3].map(|val| if val == 0 { Value::Null } else { Value::Integer(val) });
        assert_eq!(draw(&cells).unwrap(), ["┌───4─┐", "2─┐   7", "  3"]);
    }
}
