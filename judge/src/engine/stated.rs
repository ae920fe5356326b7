//! The parts of a new manifest that a statement supplies.

use crate::interface::Order;
use crate::model::{Comparison, Doubt, NamedFiles, Problem, Tokens};

/// Top-level keys, each on a line of its own after a line end.
pub fn keys(problem: &Problem) -> String {
    let site = problem.site.map(|site| format!("\nsite = \"{}\"", site.name));
    let constraints =
        problem.constraints.as_deref().map(|text| format!("\nconstraints = {}", block(text)));
    site.into_iter().chain(constraints).collect()
}

/// The `[check]` table, unless it would say nothing.
pub fn check(problem: &Problem) -> Option<String> {
    let comparison = problem.checking.judging.comparison();
    let tokens = match comparison {
        Some(Comparison::Tokens(tokens)) => tokens,
        _ => Tokens::PLAIN,
    };
    let unclear = Vec::from_iter(problem.checking.unclear_lines.iter().map(|line| quoted(line)));
    let lines = [
        (comparison == Some(Comparison::TOKENS)).then(|| "compare = \"tokens\"".to_owned()),
        comparison
            .is_some_and(Comparison::ignores_case)
            .then(|| "compare = \"caseless\"".to_owned()),
        comparison
            .and_then(Comparison::tolerance)
            .map(|tolerance| format!("tolerance = {tolerance:e}")),
        (tokens.absolute.is_some() && tokens.relative.is_none())
            .then(|| "absolute_only = true".to_owned()),
        tokens.exact_integers.then(|| "exact_integers = true".to_owned()),
        comparison
            .map(Comparison::order)
            .filter(|&order| order != Order::Kept)
            .map(|order| format!("order = \"{}\"", order.name())),
        problem.checking.doubt.map(|doubt| {
            let effect = match doubt {
                Doubt::Interactive => "Every case is JE until an interact.*",
                _ => "A mismatch is JE, not WA, until a check.*",
            };
            format!("# {effect} lies beside this file.\ndoubt = \"{}\"", doubt.name())
        }),
        (!unclear.is_empty()).then(|| {
            format!(
                "# The statement did not show whether these lines are output. Correct the samples, \
                 and delete this key.\nunclear_lines = [{}]",
                unclear.join(", ")
            )
        }),
    ];
    let lines: Vec<String> = lines.into_iter().flatten().collect();
    (!lines.is_empty()).then(|| format!("[check]\n{}", lines.join("\n")))
}

/// The `[files]` table and a blank line, or nothing.
pub fn files(files: &NamedFiles) -> String {
    let key = |(key, name): (&str, &Option<String>)| {
        Some(format!("{key} = {}\n", quoted(name.as_ref()?)))
    };
    let keys: String =
        [("input", &files.input), ("output", &files.output)].into_iter().filter_map(key).collect();
    if keys.is_empty() {
        keys
    } else {
        format!("[files]\n{keys}\n")
    }
}

/// A string of one line. A JSON string is a TOML string, if it has no control character but tabs.
pub fn quoted(text: &str) -> String {
    let is_dropped = |letter: char| letter.is_control() && letter != '\t';
    serde_json::Value::from(text.replace(is_dropped, "")).to_string()
}

/// A string of several lines, in which TeX's backslashes stay as they are wherever TOML allows.
pub fn block(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    if text.contains("'''") {
        return format!("\"\"\"\n{}\"\"\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    }
    format!("'''\n{text}'''")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn constraints_stay_text_whatever_they_hold() {
        for text in ["1 \\leq N\ns is 'a' or \"b\"\n", "'''\n[limits]\n\"\"\" \\\n"] {
            let read: BTreeMap<String, String> =
                toml::from_str(&format!("key = {}", block(text))).unwrap();
            assert_eq!(read["key"], text);
        }
    }
}
