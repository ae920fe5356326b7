//! Evaluates the condition between `[` and `]`.

use std::fs;
use std::path::Path;

use crate::refuse;

/// Returns `None` if an operand is missing, or is not the number that it must be.
pub fn holds(condition: &[&str]) -> Option<bool> {
    Some(match *condition {
        [left, "=", right] => left == right,
        [left, "!=", right] => left != right,
        [left, operator @ ("-lt" | "-le" | "-gt" | "-ge"), right] => {
            let order = left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?);
            match operator {
                "-lt" => order.is_lt(),
                "-le" => order.is_le(),
                "-gt" => order.is_gt(),
                _ => order.is_ge(),
            }
        }
        ["!", ref rest @ ..] => !holds(rest)?,
        ["-z", text] => text.is_empty(),
        ["-e", name] => Path::new(name).exists(),
        ["-f", name] => Path::new(name).is_file(),
        ["-s", name] => fs::metadata(name).is_ok_and(|found| found.len() > 0),
        // A variable that is not quoted has become no word, or several.
        _ if is_comparison(condition) => return None,
        _ => refuse(format!("the condition {condition:?}")),
    })
}

fn is_comparison(words: &[&str]) -> bool {
    let has = |operators: &[&str]| words.iter().any(|word| operators.contains(word));
    words.len() > 1 && has(&["=", "!=", "-lt", "-le", "-gt", "-ge"]) && !has(&["-a", "-o", "("])
}
