//! The text of a source file's comments and docstrings, in any language.
//!
//! Only a comment that starts its line counts, which a pasted statement always does. So there is no
//! need to know the language's strings.

use super::page::{self, BREAK};

const BLOCKS: [(&str, &str); 6] = [
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("=begin", "=end"),
    ("{-", "-}"),
    ("(*", "*)"),
];
const LINES: [&str; 5] = ["///", "//!", "//", "#", "--"];

pub fn text(source: &str) -> String {
    let mut comments: Vec<Vec<&str>> = Vec::new();
    let mut rest = source;
    let mut last_sign = None;
    while !rest.is_empty() {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let start = &rest[line.len() - line.trim_start().len()..];
        let sign = LINES.into_iter().find(|sign| start.starts_with(sign));
        rest = after;
        if let Some((body, after)) = block(start) {
            comments.push(undecorated(body));
            rest = after;
        } else if let Some(sign) = sign {
            let text = &line.trim_start()[sign.len()..];
            match comments.last_mut().filter(|_| last_sign == Some(sign)) {
                Some(comment) => comment.push(text),
                None => comments.push(vec![text]),
            }
        }
        last_sign = sign;
    }
    let dedented = |comment: &Vec<&str>| {
        let indent = page::indent(comment.iter().copied());
        comment.iter().map(|line| format!("{}\n", line.get(indent..).unwrap_or(""))).collect()
    };
    comments.iter().map(dedented).collect::<Vec<String>>().join(&format!("{BREAK}\n"))
}

/// The inside of the block comment that `text` starts with, and what follows it.
fn block(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('r').filter(|raw| raw.starts_with(['"', '\''])).unwrap_or(text);
    let (open, close) = BLOCKS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let inside = &text[open.len()..];
    // In C, `(*p)++` and `{-1, 0}` start lines too.
    let is_code = ["{-", "(*"].contains(&open) && !inside.starts_with(char::is_whitespace);
    (!is_code).then(|| inside.split_once(close).unwrap_or((inside, "")))
}

/// Without the star that starts each line of a documentation comment.
fn undecorated(body: &str) -> Vec<&str> {
    let (first, others) = body.split_once('\n').unwrap_or((body, ""));
    let has_stars =
        others.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('*'));
    let mut lines: Vec<&str> = others.lines().collect();
    if has_stars {
        lines.iter_mut().for_each(|line| *line = line.trim_start().get(1..).unwrap_or(""));
    }
    let indent = page::indent(lines.iter().copied());
    let lines = lines.into_iter().map(|line| line.get(indent..).unwrap_or(""));
    [first.trim_start_matches(['*', '!', ' '])].into_iter().chain(lines).collect()
}
