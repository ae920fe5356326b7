//! The functions of a Rust file, and what their types mean.

use std::ops::Range;

use crate::interface::{Declared, Type, Written};
use crate::language::compiled::{publish_unmarked, Defined};
use crate::language::{Code, Source};

pub struct Signature<'a> {
    /// As a call spells it: a constructor is `new`.
    pub name: String,
    pub takes_self: bool,
    /// The type of each parameter, without lifetimes.
    pub parameters: Vec<Vec<&'a str>>,
    /// The brace that closes its module.
    pub module_end: Option<usize>,
}

pub fn functions<'a>(source: &Source<'a>) -> Vec<Defined<Signature<'a>>> {
    let mut found = Vec::new();
    items(source, source.code.all(), None, None, &mut found);
    publish_unmarked(&mut found);
    found
}

fn items<'a>(
    source: &Source<'a>,
    range: Range<usize>,
    module_end: Option<usize>,
    owner: Option<&str>,
    found: &mut Vec<Defined<Signature<'a>>>,
) {
    let code = &source.code;
    let mut start = range.start;
    for end in code.level(range).filter(|&index| ["{", ";"].contains(&code.text(index))) {
        let inside = end + 1..code.closing(end);
        let header = std::mem::replace(&mut start, inside.end + 1)..end;
        let is_for_tests = header.clone().any(|index| {
            code.is_at(index, &["cfg", "(", "test"]) || code.is_at(index, &["#", "[", "test"])
        });
        let mut words = code.level(header.clone());
        let keyword = words.find(|&index| ["fn", "impl", "mod"].contains(&code.text(index)));
        // The limit keeps a file of nothing but open modules from exhausting the stack.
        let is_read = code.text(end) == "{" && !is_for_tests && code.depth(end) <= 16;
        let Some(keyword) = keyword.filter(|_| is_read) else { continue };
        match code.text(keyword) {
            "mod" => items(source, inside.clone(), Some(inside.end), None, found),
            "impl" => {
                items(source, inside, module_end, Some(implemented(code, keyword..end)), found)
            }
            _ if owner.is_none() && code.text(keyword + 1) == "main" => {}
            _ => {
                found.extend(function(source, header, keyword, owner).map(|(declared, detail)| {
                    Defined { declared, body: inside, detail: Signature { module_end, ..detail } }
                }))
            }
        }
    }
}

/// The type in `impl<T> Trait for path::Type<T> where …`.
fn implemented<'a>(code: &Code<'a>, header: Range<usize>) -> &'a str {
    let words = outside_angles(code, header).map(|index| code.text(index));
    words.take_while(|word| *word != "where").last().unwrap_or_default()
}

fn outside_angles<'b>(code: &'b Code, range: Range<usize>) -> impl Iterator<Item = usize> + 'b {
    let mut angles = 0;
    code.level(range).filter(move |&index| {
        let closes = code.text(index) == ">" && code.before(index) != "-";
        angles += i32::from(code.text(index) == "<") - i32::from(closes);
        angles == 0 && !closes
    })
}

fn function<'a>(
    source: &Source<'a>,
    header: Range<usize>,
    keyword: usize,
    owner: Option<&str>,
) -> Option<(Declared, Signature<'a>)> {
    let code = &source.code;
    let is_raw = code.is_at(keyword + 1, &["r", "#"]);
    let name = code.text(keyword + if is_raw { 3 } else { 1 });
    let open = outside_angles(code, keyword..header.end).find(|&index| code.text(index) == "(")?;
    let close = code.closing(open);
    let mut parts = code.split(open + 1..close, ",");
    let takes_self = parts.first().is_some_and(|first| code.texts(first.clone()).contains(&"self"));
    parts.drain(..usize::from(takes_self));
    let parameter = |part: Range<usize>| {
        let colon = code.level(part.clone()).find(|&index| code.text(index) == ":");
        let colon = colon.unwrap_or(part.start);
        (code.before(colon), spelled(code, colon + 1..part.end))
    };
    let (names, types): (Vec<&str>, Vec<Vec<&str>>) = parts.into_iter().map(parameter).unzip();
    let result_end = (close..header.end).find(|&index| code.text(index) == "where");
    let result = spelled(code, close + 3..result_end.unwrap_or(header.end));
    let is_constructor = name == "new" && owner.is_some() && !takes_self;
    let written = |words: &[&str]| {
        kind(source, words, 0).map_or_else(|| Written::Foreign(words.concat()), Written::from)
    };
    let declared = Declared {
        name: owner.filter(|_| is_constructor).unwrap_or(name).to_owned(),
        owner: owner.map(str::to_owned),
        is_constructor,
        parameters: names
            .iter()
            .zip(&types)
            .map(|(name, words)| ((*name).to_owned(), written(words)))
            .collect(),
        returns: if is_constructor { Type::Void.into() } else { written(&result) },
        is_public: code.texts(header.start..keyword).contains(&"pub"),
        line: code.line(keyword),
        ..Declared::default()
    };
    let name = format!("{}{name}", if is_raw { "r#" } else { "" });
    Some((declared, Signature { name, takes_self, parameters: types, module_end: None }))
}

fn spelled<'a>(code: &Code<'a>, range: Range<usize>) -> Vec<&'a str> {
    let is_lifetime = |index: usize| code.text(index) == "'" || code.before(index) == "'";
    range.filter(|&index| !is_lifetime(index)).map(|index| code.text(index)).collect()
}

fn kind(source: &Source, words: &[&str], nesting: usize) -> Option<Type> {
    let inner = |words: &[&str]| (nesting < 32).then(|| kind(source, words, nesting + 1))?;
    Some(match words {
        [] | ["(", ")"] => Type::Void,
        ["&", "mut", rest @ ..] | ["&", rest @ ..] | [_, ":", ":", rest @ ..] => inner(rest)?,
        ["i8" | "i16" | "i32" | "u8" | "u16"] => Type::Int,
        ["u32" | "i64" | "u64" | "isize" | "usize" | "i128" | "u128"] => Type::Long,
        ["f32" | "f64"] => Type::Double,
        ["bool"] => Type::Bool,
        ["char"] => Type::Char,
        ["String" | "str"] => Type::String,
        ["Vec", "<", element @ .., ">"] | ["[", element @ .., "]"] => Type::array(inner(element)?),
        ["Option" | "Box" | "Rc" | "RefCell", "<", node @ .., ">"] => {
            inner(node).filter(|kind| matches!(kind, Type::Node(..)))?
        }
        [name] => source.code.node_type(name).or_else(|| inner(&alias(&source.code, name)?))?,
        _ => return None,
    })
}

fn alias<'a>(code: &Code<'a>, name: &str) -> Option<Vec<&'a str>> {
    let start = code.alias(name)?;
    let end = code.level(start..code.all().end).find(|&index| code.text(index) == ";")?;
    Some(spelled(code, start..end))
}

#[cfg(test)]
mod tests {
    use crate::language::compiled::listed;
    use crate::language::rust::Rust;

    #[test]
    fn functions_are_found_in_modules_but_not_in_tests_or_other_functions() {
        let text = r##"type Row = Vec<u8>; const S: &str = r#"fn no() {"#; /* /* */ fn no() {} */
            mod m { impl super::Solution {
                fn helper<F: Fn(u8) -> u8>(f: F) where F: Copy {}
                pub fn walk<'a>(mut rows: &'a [Row], t: Option<std::rc::Rc<RefCell<TreeNode>>>) -> usize {
                    fn nested() {} Self::helper(|x| x) } } }
            impl<T> Heap<T> { fn new(k: i32) -> Self {} fn r#move(&mut self, c: char) {} }
            #[cfg(test)] mod tests { fn check(k: u8) { walk() } } fn main() { walk() }"##;
        assert_eq!(
            listed(&Rust, text),
            [
                "Solution.helper(f: ?) void private called",
                "Solution.walk(rows: int[][], t: TreeNode) long",
                "Heap.Heap(k: int) void",
                "Heap.move(c: char) void",
            ]
        );
    }
}
