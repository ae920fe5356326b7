//! The functions of a Go file, and what their types mean.

use std::ops::Range;

use crate::interface::{Declared, Type, Written};
use crate::language::compiled::{publish_unmarked, Defined};
use crate::language::tokens::is_word;
use crate::language::{Code, Source};

pub struct Signature<'a> {
    /// As a call spells it: a constructor is `Constructor`.
    pub name: &'a str,
    /// The type of each parameter, without aliases.
    pub parameters: Vec<Vec<&'a str>>,
}

pub fn functions<'a>(source: &Source<'a>) -> Vec<Defined<Signature<'a>>> {
    let code = &source.code;
    let starts = code.level(code.all()).filter(|&index| {
        let starts_line = code.line_to(index).trim().is_empty() || code.before(index) == ";";
        code.text(index) == "func" && starts_line
    });
    let mut found: Vec<_> = starts.filter_map(|index| function(source, index)).collect();
    publish_unmarked(&mut found);
    found
}

fn function<'a>(source: &Source<'a>, keyword: usize) -> Option<Defined<Signature<'a>>> {
    let code = &source.code;
    let (mut name, mut owner) = (keyword + 1, None);
    if code.text(name) == "(" {
        let close = code.closing(name);
        owner =
            code.level(name + 1..close).map(|at| code.text(at)).filter(|word| is_word(word)).last();
        name = close + 1;
    }
    let rest = || code.level(name + 1..code.all().end);
    let open =
        rest().find(|&index| code.text(index) != "[").filter(|&index| code.text(index) == "(")?;
    let is_body =
        |&at: &usize| code.text(at) == "{" && !["interface", "struct"].contains(&code.before(at));
    let (close, body) = (code.closing(open), rest().find(is_body)?);
    let name_text = code.text(name);
    if owner.is_none() && ["main", "init"].contains(&name_text) {
        return None;
    }
    let (names, types): (Vec<&str>, Vec<Vec<&str>>) =
        fields(code, open + 1..close).into_iter().unzip();
    let result = match code.text(close + 1) {
        "(" => fields(code, close + 2..body - 1)
            .into_iter()
            .map(|each| each.1)
            .collect::<Vec<_>>()
            .join(&","),
        _ => spelled(code, close + 1..body, 0),
    };
    let made = match result[..] {
        [class] | ["*", class] if owner.is_none() && Type::node(class, "").is_none() => Some(class),
        _ => None,
    };
    let made = made.filter(|&class| {
        name_text == "Constructor" || name_text.strip_prefix("New") == Some(class)
    });
    let written = |words: &[&str]| {
        kind(words, code).map_or_else(|| Written::Foreign(words.concat()), Written::from)
    };
    let declared = Declared {
        name: made.unwrap_or(name_text).to_owned(),
        owner: made.or(owner).map(str::to_owned),
        is_constructor: made.is_some(),
        parameters: names
            .iter()
            .zip(&types)
            .map(|(name, words)| ((*name).to_owned(), written(words)))
            .collect(),
        returns: if made.is_some() { Type::Void.into() } else { written(&result) },
        is_public: owner.is_none() || name_text.starts_with(char::is_uppercase),
        line: code.line(name),
        ..Declared::default()
    };
    let detail = Signature { name: name_text, parameters: types };
    Some(Defined { declared, body: body + 1..code.closing(body), detail })
}

/// The names and types of a list such as `a, b int, s string`, or `int, string`.
fn fields<'a>(code: &Code<'a>, range: Range<usize>) -> Vec<(&'a str, Vec<&'a str>)> {
    let parts = code.split(range, ",");
    let is_named = |part: &Range<usize>| {
        let first = code.text(part.start);
        part.len() > 1
            && is_word(first)
            && !["map", "func"].contains(&first)
            && (code.text(part.start + 1) != "." || code.text(part.start + 2) == ".")
    };
    let field = |(index, part): (usize, &Range<usize>)| match parts[index..]
        .iter()
        .find(|part| is_named(part))
    {
        Some(typed) => (code.text(part.start), spelled(code, typed.start + 1..typed.end, 0)),
        None => ("", spelled(code, part.clone(), 0)),
    };
    parts.iter().enumerate().map(field).collect()
}

/// A type, with the name at its end replaced if that is an alias.
fn spelled<'a>(code: &Code<'a>, range: Range<usize>, nesting: usize) -> Vec<&'a str> {
    let mut words = code.texts(range);
    let name = words.last().copied().unwrap_or_default();
    if let Some(start) = code.alias(name).filter(|_| nesting < 8) {
        let end = (start..code.all().end).find(|&index| is_word(code.text(index)));
        words.pop();
        words.extend(spelled(code, start..end.map_or(start, |end| end + 1), nesting + 1));
    }
    words
}

fn kind(words: &[&str], code: &Code) -> Option<Type> {
    Some(match words {
        [] => Type::Void,
        ["[", "]", element @ ..] if words.len() < 34 => Type::array(kind(element, code)?),
        ["*", class] => code.node_type(class)?,
        ["int8" | "int16" | "int32" | "uint16"] => Type::Int,
        ["int" | "int64" | "uint" | "uint32" | "uint64"] => Type::Long,
        ["float32" | "float64"] => Type::Double,
        ["bool"] => Type::Bool,
        ["byte" | "uint8" | "rune"] => Type::Char,
        ["string"] => Type::String,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::language::compiled::listed;
    use crate::language::go::Go;

    #[test]
    fn parameters_share_a_type_and_a_constructor_names_its_class() {
        let text = "type F func(a int) int\nvar f = func(a int) {}
            func walk(a, b []byte, t *TreeNode) (ans [][]string) { most(1) }
            func most[T any](xs ...T) interface{} { return `}` }
            func Constructor(k int32) (_ Heap) {}
            func (h *Heap) Push(x float64) { h.up() }
            func (Heap) up() (int, bool) {}\nfunc main() { walk() }";
        assert_eq!(
            listed(&Go, text),
            [
                "walk(a: char[], b: char[], t: TreeNode) string[][]",
                "most(xs: ?) ? called",
                "Heap.Heap(k: int) void",
                "Heap.Push(x: double) void",
                "Heap.up() ? private called",
            ]
        );
    }
}
