//! Python's annotations, and the `:type` lines of LeetCode's older docstrings, as types.

use std::collections::HashMap;

use crate::interface::{Type, Written};
use crate::language::Code;

const SEQUENCES: [&str; 5] = ["List", "list", "Sequence", "Iterable", "MutableSequence"];
/// Annotations that leave it to the examples.
const VAGUE: &str =
    "Any AnyStr Collection Counter Deque Dict FrozenSet Generator Mapping Number Set T Tuple Union";
/// An alias may name another one, or even itself.
const DEEPEST_ALIAS: usize = 8;

/// The type that follows `tag` in a docstring, or nothing.
pub fn documented<'a>(docstring: &'a str, tag: &str) -> &'a str {
    let line = docstring.split_once(tag).and_then(|(_, rest)| rest.lines().next());
    line.and_then(|line| line.split_whitespace().next()).unwrap_or_default()
}

/// Reads the annotations of one file.
pub struct Annotations<'a> {
    code: &'a Code<'a>,
    /// The text that is assigned to each name with a capital, as in `Row = List[int]`.
    aliases: HashMap<&'a str, &'a str>,
}

impl<'a> Annotations<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        let alias = |at: usize| {
            let name = Some(code.text(at)).filter(|name| name.starts_with(char::is_uppercase))?;
            let equals = at + if code.is_at(at + 1, &[":", "TypeAlias"]) { 3 } else { 1 };
            let is_statement = code.starts_line(at) || code.before(at) == "type";
            if code.text(equals) != "=" || !is_statement || code.node_type(name).is_some() {
                return None;
            }
            let value = code.source[code.place(equals).end..].split(['\n', '#', ';']).next()?;
            // `TypeVar("T")` and the like leave the type to the examples.
            Some((name, if value.contains('(') || value.len() > 200 { "Any" } else { value }))
        };
        Self { code, aliases: code.level(code.all()).filter_map(alias).collect() }
    }

    pub fn read(&self, annotation: &str) -> Written {
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let mut text = annotation.to_owned();
        for _ in 0..DEEPEST_ALIAS {
            let expand = |piece| {
                let word = str::trim_end_matches(piece, is_separator);
                [self.aliases.get(word).copied().unwrap_or(word), &piece[word.len()..]]
            };
            let expanded = String::from_iter(text.split_inclusive(is_separator).flat_map(expand));
            if expanded == text || expanded.len() > 1000 {
                break;
            }
            text = expanded;
        }
        written(&text, self.code)
    }
}

fn written(annotation: &str, code: &Code) -> Written {
    let mut compact =
        annotation.replace(|letter: char| letter.is_whitespace() || "'\"".contains(letter), "");
    compact = compact.replace("typing.", "").replace("|None", "").replace("None|", "");
    let (mut inner, mut depth) = (compact.as_str(), 0);
    while let Some((outer, element)) = inner.strip_suffix(']').and_then(|rest| rest.split_once('['))
    {
        match outer {
            "Optional" => {}
            _ if (outer.is_empty() || SEQUENCES.contains(&outer)) && depth < Type::DEEPEST => {
                depth += 1
            }
            _ => return Written::Untyped,
        }
        inner = element;
    }
    let is_class =
        inner.starts_with(char::is_uppercase) && inner.chars().all(char::is_alphanumeric);
    let kind = match inner {
        "int" => Type::Long,
        "float" => Type::Double,
        "bool" => Type::Bool,
        "str" => Type::String,
        // LeetCode writes this for a class of its own that the template does not name.
        "object" => return Written::Foreign(inner.to_owned()),
        "None" | "void" if depth == 0 => Type::Void,
        _ if !is_class
            || inner == "None"
            || VAGUE.split(' ').any(|vague| vague == inner)
            || SEQUENCES.contains(&inner) =>
        {
            return Written::Untyped
        }
        _ => match code.node_type(inner) {
            Some(node) => node,
            None => return Written::Foreign(inner.to_owned()),
        },
    };
    kind.nested(depth).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::python::Python;
    use crate::language::Language;

    #[test]
    fn annotations_are_read_in_each_spelling_and_through_aliases() {
        let source = "Row = List[int] # one\nGrid: TypeAlias = list[Row]\ntype Word = str\n\
            Item = TypeVar('Item')\nLoop = List[Loop]";
        let code = Code::new(source, Python.syntax());
        let annotations = Annotations::new(&code);
        for (text, kind) in [
            ("List[Optional['ListNode']]", "ListNode[]"),
            (" list[list[str]] | None", "string[][]"),
            ("'Grid'", "long[][]"),
            ("List[Word]", "string[]"),
        ] {
            assert_eq!(annotations.read(text).known().unwrap().to_string(), kind);
        }
        assert_eq!(annotations.read("tuple[int, int]"), Written::Untyped);
        assert_eq!(annotations.read("List[Item]"), Written::Untyped);
        assert_eq!(annotations.read("Loop").known(), None);
        assert_eq!(annotations.read("'Reader'"), Written::Foreign("Reader".into()));
    }
}
