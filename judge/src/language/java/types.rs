//! Types as Java and Kotlin write them. No name means one thing in one and another in the other.

use crate::interface::{Type, Written};
use crate::language::tokens::is_word;
use crate::language::Code;

/// Each holds its one type argument.
const SEQUENCES: [&str; 7] =
    ["List", "ArrayList", "LinkedList", "Collection", "Iterable", "MutableList", "Array"];

/// A Kotlin alias may name another one, or even itself.
const DEEPEST_ALIAS: usize = 8;

pub fn written<'a>(code: &Code<'a>, words: &[&'a str]) -> Written {
    let mut expanded = words.to_vec();
    for _ in 0..DEEPEST_ALIAS {
        let Some(at) = expanded.iter().position(|word| code.alias(word).is_some()) else { break };
        let start = code.alias(expanded[at]).unwrap_or_default();
        let line = (start..code.all().end)
            .take_while(|&index| code.line(index) == code.line(start) && code.text(index) != ";");
        expanded.splice(at..=at, line.map(|index| code.text(index)));
    }
    known(code, &expanded).map_or_else(|| Written::Foreign(words.concat()), Written::Known)
}

fn known(code: &Code, words: &[&str]) -> Option<Type> {
    let mut depth = usize::from(words.ends_with(&["."; 3]));
    let mut found = None;
    for (at, &word) in words.iter().enumerate() {
        let next = |step: usize| words.get(at + step).copied().unwrap_or_default();
        let is_package = next(1) == "." && next(2) != ".";
        match word {
            "[" => depth += 1,
            "(" => return None,
            _ if !is_word(word) || is_package || word == "extends" || word == "out" => {}
            _ if next(1) == "<" && SEQUENCES.contains(&word) => depth += 1,
            _ if found.is_some() => return None,
            _ => {
                depth += usize::from(word.ends_with("Array"));
                found = Some(named(code, word.trim_end_matches("Array"))?);
            }
        }
    }
    found.map(|found| (0..depth).fold(found, |kind, _| Type::array(kind)))
}

fn named(code: &Code, name: &str) -> Option<Type> {
    Some(match name {
        "int" | "Integer" | "Int" => Type::Int,
        "long" | "Long" => Type::Long,
        "double" | "Double" | "float" | "Float" => Type::Double,
        "boolean" | "Boolean" => Type::Bool,
        "char" | "Character" | "Char" => Type::Char,
        "String" => Type::String,
        "void" | "Unit" => Type::Void,
        _ => return code.node_type(name),
    })
}
