//! Splits JavaScript and TypeScript into statements and class members, with or without semicolons.

use crate::language::code::{Code, Span};
use crate::language::tokens::is_word;

const MODIFIERS: [&str; 12] = [
    "export",
    "default",
    "declare",
    "abstract",
    "async",
    "public",
    "private",
    "protected",
    "static",
    "readonly",
    "override",
    "*",
];

/// Words that join what is before them to what is after.
const INFIXES: [&str; 11] = [
    "else",
    "catch",
    "finally",
    "in",
    "of",
    "instanceof",
    "as",
    "satisfies",
    "extends",
    "implements",
    "from",
];
const PREFIXES: [&str; 8] = ["const", "let", "var", "new", "do", "export", "default", "function"];

pub fn split(code: &Code, span: Span) -> Vec<Span> {
    let next = |start: usize| (start < span.end).then(|| start..end_of(code, start..span.end));
    std::iter::successors(next(span.start), |statement| next(statement.end)).collect()
}

/// Where the first statement of `span` ends.
pub fn end_of(code: &Code, span: Span) -> usize {
    let last = code.level(span.clone()).find(|&index| ends(code, span.start, index));
    last.map_or(span.end, |last| code.after(last).min(span.end))
}

/// The first token that is not a modifier. A method may itself be called `static`.
pub fn after_modifiers(code: &Code, start: usize) -> usize {
    let is_modifier = |&index: &usize| {
        MODIFIERS.contains(&code.text(index)) && !matches!(code.text(index + 1), "(" | "=" | ":")
    };
    (start..).find(|index| !is_modifier(index)).unwrap_or(start)
}

/// Whether the statement that began at `start` ends with the token or group at `index`.
fn ends(code: &Code, start: usize, index: usize) -> bool {
    let after = code.after(index);
    let (last, next) = (code.text(index), code.text(after));
    let keyword = code.text(after_modifiers(code, start));
    let is_name = matches!(code.text(after + 1), "(" | "=") && !matches!(next, "catch" | "else");
    if (INFIXES.contains(&next) && !is_name) || (keyword == "do" && next == "while") {
        return false;
    }
    let is_header = last == "(" && matches!(code.before(index), "if" | "for" | "while");
    let is_block = || {
        !matches!(code.before(index), ":" | "|" | "&" | "<" | ",")
            && !matches!(keyword, "import" | "const" | "let" | "var")
            && code.find(start..index, &["="]).is_none()
    };
    let is_complete = match last {
        ";" => return true,
        "{" if is_block() && next != ";" => return true,
        "(" => !is_header || keyword == "do",
        "[" | "{" => true,
        "+" | "-" => code.before(index) == last,
        ">" => code.before(index) != "=",
        "!" => is_word(code.before(index)),
        _ if is_word(last) => !INFIXES[..4].contains(&last) && !PREFIXES.contains(&last),
        _ => last.len() > 1,
    };
    let can_start = is_word(next) || next.starts_with(['"', '\'', '#', '@']);
    is_complete && can_start && code.starts_line(after)
}

/// Whether a function's own body, and not only a function within it, returns something. Handing
/// back a parameter before the last statement is only a way to leave early.
pub fn returns_value(code: &Code, function: Span, parameters: &[Span]) -> bool {
    let arrow = code.level(function.clone()).find(|&at| code.is_at(at, &["=", ">"]));
    let body = arrow.map(|arrow| arrow + 2).or_else(|| code.find(function, &["{"]));
    let Some(open) = body.filter(|&open| code.text(open) == "{") else { return true };
    let body = split(code, code.inside(open));
    let last =
        body.iter().rfind(|each| code.text(each.start) != "function").map_or(0, |each| each.start);
    let leaves_early = |index: usize| {
        index < last
            && body.binary_search_by_key(&index, |each| each.start).is_err()
            && parameters.iter().any(|each| code.text(each.start) == code.text(index + 1))
            && (matches!(code.text(index + 2), ";" | "}") || code.starts_line(index + 2))
    };
    let mut blocks = vec![open];
    while let Some(block) = blocks.pop() {
        let mut keyword = "";
        for index in code.level(code.inside(block)) {
            match code.text(index) {
                "return"
                    if !matches!(code.text(index + 1), ";" | "}")
                        && !code.starts_line(index + 1)
                        && !leaves_early(index) =>
                {
                    return true
                }
                "{" if std::mem::take(&mut keyword).is_empty() && code.before(index) != ">" => {
                    blocks.push(index);
                }
                word @ ("function" | "class") => keyword = word,
                _ => {}
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::javascript::SYNTAX;

    #[test]
    fn a_line_break_ends_only_a_whole_statement() {
        let statements = [
            "const a = 'x'",
            "let b = a +\n 1,\n c = [2]\n .map(f)",
            "function f(x): { y: number }\n{ return x }",
            "(() => {})();",
            "if (a)\n b++\nelse { c() }",
            "const g = x =>\n /[(]/.test(x)",
            "do { b-- } while (b)",
            "import { h } from 'h'",
            "g(`\n`)",
        ];
        let source = statements.join("\n");
        let code = Code::new(&source, &SYNTAX);
        let found = split(&code, code.all()).into_iter().map(|span| &source[code.bytes(span)]);
        assert_eq!(Vec::from_iter(found), statements);
    }
}
