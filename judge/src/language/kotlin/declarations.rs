//! The functions and classes of a Kotlin file.

use crate::interface::{Declarations, Declared, Type, Written};
use crate::language::code::{Code, Span};
use crate::language::java::{library, types};
use crate::language::mentions;
use crate::language::tokens::is_word;

const KEYWORDS: [&str; 9] =
    ["fun", "class", "object", "interface", "constructor", "init", "val", "var", "typealias"];

/// Names of the JDK's that Kotlin has too, with no import.
const BUILT_IN: [&str; 18] = [
    "AbstractList",
    "AbstractMap",
    "ArrayDeque",
    "ArrayList",
    "Collection",
    "Comparator",
    "Function",
    "HashMap",
    "HashSet",
    "Iterator",
    "LinkedHashMap",
    "LinkedHashSet",
    "List",
    "ListIterator",
    "Map",
    "NoSuchElementException",
    "Pair",
    "Set",
];

pub fn read(code: &Code) -> Declarations {
    let declared = |member: Span| match code.text(member.start) {
        "class" | "object" => class(code, member),
        _ => Vec::from_iter(function(code, None, member)),
    };
    let functions: Vec<_> = members(code, code.all()).into_iter().flat_map(declared).collect();
    Declarations {
        functions: mentions::mark_helpers(code, &functions, &[]),
        unimported: unimported(code),
        ..Declarations::default()
    }
}

/// The classes of the JDK that the file uses without an import.
pub fn unimported(code: &Code) -> Vec<String> {
    let mut names = library::unimported(code);
    let imports_kotlins =
        code.has(&["kotlin", ".", "random"]) || code.has(&["kotlin", ".", "time"]);
    names.retain(|name| {
        !(BUILT_IN.contains(&name.as_str())
            || imports_kotlins && ["Random", "Duration"].contains(&name.as_str()))
    });
    names
}

/// Each declaration, from its keyword to the next one's.
pub fn members(code: &Code, span: Span) -> Vec<Span> {
    let is_keyword = |&at: &usize| {
        let is_primary = code.text(at) == "constructor" && is_in_header(code, at);
        KEYWORDS.contains(&code.text(at))
            && !matches!(code.before(at), "`" | ":" | ".")
            && !is_primary
    };
    let starts: Vec<usize> = code.level(span.clone()).filter(is_keyword).collect();
    let ends = starts.iter().skip(1).copied().chain([span.end]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

fn is_in_header(code: &Code, index: usize) -> bool {
    (2..=3).any(|back| code.text(index.wrapping_sub(back)) == "class")
}

fn class(code: &Code, span: Span) -> Vec<(Declared, Span)> {
    let name = code.text(span.start + 1);
    let mut found = Vec::new();
    let header = code.find(code.after_angles(span.start + 2)..span.end, &["(", ":", "{"]);
    if let Some(open) = header.filter(|&open| code.text(open) == "(") {
        found.push((constructor(code, name, open), code.inside(open)));
    }
    let body = code.find(span, &["{"]).map_or(0..0, |open| code.inside(open));
    for member in members(code, body) {
        if code.is_at(member.start, &["constructor", "("]) {
            found.push((constructor(code, name, member.start + 1), member));
        } else {
            found.extend(function(code, Some(name), member));
        }
    }
    found
}

fn constructor(code: &Code, class: &str, open: usize) -> Declared {
    Declared {
        name: class.to_owned(),
        owner: Some(class.to_owned()),
        is_constructor: true,
        parameters: parameters(code, open),
        returns: Type::Void.into(),
        is_public: true,
        line: code.line(open),
        ..Declared::default()
    }
}

/// An extension function is left out, since no site calls one.
fn function(code: &Code, owner: Option<&str>, span: Span) -> Option<(Declared, Span)> {
    let name = code.after_angles(span.start + 1);
    if code.text(span.start) != "fun" || code.text(name + 1) != "(" {
        return None;
    }
    let after = code.after(name + 1);
    let body = code.find(after..span.end, &["{", "="])?;
    let mut modifiers = (0..span.start)
        .rev()
        .take_while(|&at| is_word(code.text(at)) && code.line(at) == code.line(span.start));
    let declared = Declared {
        name: code.text(name).to_owned(),
        owner: owner.map(str::to_owned),
        is_constructor: false,
        parameters: parameters(code, name + 1),
        returns: match code.text(after) {
            ":" => types::written(code, &code.texts(after + 1..body)),
            "=" => Written::Untyped,
            _ => Type::Void.into(),
        },
        is_public: !modifiers.any(|at| matches!(code.text(at), "private" | "protected")),
        line: code.line(name),
        ..Declared::default()
    };
    Some((declared, name + 1..span.end))
}

fn parameters(code: &Code, open: usize) -> Vec<(String, Written)> {
    let parameter = |span: Span| {
        let colon = code.find(span.clone(), &[":"])?;
        let end = code.find(colon..span.end, &["="]).unwrap_or(span.end);
        let name = (span.start..colon).map(|at| code.text(at)).rfind(|word| is_word(word))?;
        Some((name.to_owned(), types::written(code, &code.texts(colon + 1..end))))
    };
    code.split(code.inside(open), ",").into_iter().filter_map(parameter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::java::summary;
    use crate::language::java::SYNTAX;

    #[test]
    fn constructors_methods_and_free_functions_are_found() {
        let source = "class Tally(private val start: Array<IntArray>, `val`: Char = 'a') : Base(1) {
              val kind = Tally::class; val seen = TreeMap<Int, Pair<Int, Int>>()
              fun add(roots: List<TreeNode?>): MutableList<String> { fun local() {}; return go { it } }
              private fun <T> go(step: (Int) -> Int) = listOf(\"${step(1)}\") }
            fun Int.twice() = this * 2\nfun clear(cells: LongArray) {}\nfun main() { clear() }";
        let declarations = read(&Code::new(source, &SYNTAX));
        let expected = [
            "+Tally.Tally(start: int[][], val: char) void",
            "+Tally.add(roots: TreeNode[]) string[]",
            "*Tally.go(step: !(Int)->Int) ?",
            "+clear(cells: long[]) void",
        ];
        assert_eq!(summary(&declarations.functions), expected);
        assert_eq!(declarations.unimported, ["TreeMap"]);
    }
}
