//! Measures, walks and changes a tree of values.

use std::ops::Range;

use crate::interface::Value;

/// The way from the root to a value.
pub type Path = Vec<usize>;

/// The number of cells, and then how far their values are from the simplest. Every edit lowers it.
pub fn weight(value: &Value) -> (usize, u128) {
    match value {
        Value::List(elements) => {
            elements.iter().map(weight).fold((0, 1), |sum, next| (sum.0 + next.0, sum.1 + next.1))
        }
        Value::Text(text) => (text.chars().count(), text.chars().map(u128::from).sum()),
        // Where it occurs at all, -1 tends to mean "nothing here".
        Value::Integer(-1) => (1, 0),
        Value::Integer(number) => {
            (1, 1 + 2 * u128::from(number.unsigned_abs()) + u128::from(*number < 0))
        }
        Value::Double(digits) => (1, digits.bytes().map(u128::from).sum()),
        Value::Null => (1, 0),
        Value::Bool(truth) => (1, u128::from(*truth)),
    }
}

pub fn elements(value: &Value) -> &[Value] {
    match value {
        Value::List(elements) => elements,
        _ => &[],
    }
}

pub fn length(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.chars().count(),
        other => elements(other).len(),
    }
}

pub fn visit(value: &Value, path: &mut Path, visitor: &mut impl FnMut(&Path, &Value)) {
    visitor(path, value);
    for (index, element) in elements(value).iter().enumerate() {
        path.push(index);
        visit(element, path, visitor);
        path.pop();
    }
}

pub fn integers(root: &Value) -> Vec<(Path, i64)> {
    let mut integers = Vec::new();
    visit(root, &mut Vec::new(), &mut |path, value| {
        if let Value::Integer(number) = value {
            integers.push((path.clone(), *number));
        }
    });
    integers
}

pub fn integers_outside(root: &Value, excluded: &Path) -> Vec<(Path, i64)> {
    integers(root).into_iter().filter(|(path, _)| !path.starts_with(excluded)).collect()
}

pub fn at<'a>(value: &'a mut Value, path: &[usize]) -> &'a mut Value {
    match (value, path) {
        (Value::List(elements), [index, rest @ ..]) => at(&mut elements[*index], rest),
        (value, _) => value,
    }
}

/// Replaces each element in `range` by `with`, or by nothing.
pub fn splice(value: &mut Value, range: &Range<usize>, with: Option<&Value>) {
    match (value, with) {
        (Value::List(elements), _) => {
            drop(elements.splice(range.clone(), range.clone().filter_map(|_| with.cloned())))
        }
        (Value::Text(text), with) => {
            let with = with.and_then(|with| {
                if let Value::Text(letter) = with {
                    letter.chars().next()
                } else {
                    None
                }
            });
            *text = text
                .chars()
                .enumerate()
                .filter_map(
                    |(index, letter)| if range.contains(&index) { with } else { Some(letter) },
                )
                .collect();
        }
        _ => {}
    }
}

/// Lowers every integer above `most`, and says whether there was one.
pub fn clamp(value: &mut Value, most: i64) -> bool {
    match value {
        Value::List(elements) => {
            elements
                .iter_mut()
                .map(|element| clamp(element, most))
                .filter(|&changed| changed)
                .count()
                > 0
        }
        Value::Integer(number) => std::mem::replace(number, most.min(*number)) > most,
        _ => false,
    }
}
