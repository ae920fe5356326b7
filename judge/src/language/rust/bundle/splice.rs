//! Edits source text in place, so that comments and layout survive.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

pub type Replacement = (Range<usize>, String);

/// Applies the replacements. One that lies within an earlier one has nothing left to replace.
pub fn apply(text: &str, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let (mut edited, mut copied) = (String::new(), 0);
    for (range, replacement) in replacements {
        if range.end <= copied && range.start < copied {
            continue;
        }
        edited += &text[copied..range.start.max(copied)];
        edited += &replacement;
        copied = range.end;
        // A removed paragraph takes one of the blank lines around it along.
        let ends_paragraph =
            edited.is_empty() || edited.ends_with("\n\n") || edited.ends_with("{\n");
        if replacement.is_empty() && ends_paragraph && text[copied..].starts_with('\n') {
            copied += 1;
        }
    }
    (edited + &text[copied..]).trim().to_owned()
}

/// Removes a piece of code with its comma, the lines that it has to itself, and the comment above.
pub fn removal(text: &str, range: Range<usize>) -> Replacement {
    let end = range.end + usize::from(text[range.end..].starts_with(','));
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[end..].find('\n').map_or(text.len(), |newline| end + newline + 1);
    let mut start = line_start(range.start);
    if !text[start..range.start].trim().is_empty() || !text[end..line_end].trim().is_empty() {
        return (range.start..end, String::new());
    }
    while start > 0 && text[line_start(start - 1)..start].trim_start().starts_with("// ") {
        start = line_start(start - 1);
    }
    (start..line_end, String::new())
}

/// Indents every line that does not start inside a string.
pub fn indent(text: &str) -> String {
    let mut strings = Vec::new();
    literals(text.parse().unwrap_or_default(), &mut strings);
    let mut offset = 0;
    let mut indented = String::new();
    for line in text.split_inclusive('\n') {
        let in_string = strings.iter().any(|string| string.start < offset && offset < string.end);
        indented += if in_string || line == "\n" { "" } else { "    " };
        indented += line;
        offset += line.len();
    }
    indented
}

fn literals(tokens: TokenStream, ranges: &mut Vec<Range<usize>>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => literals(group.stream(), ranges),
            TokenTree::Literal(literal) => ranges.push(literal.span().byte_range()),
            _ => {}
        }
    }
}
