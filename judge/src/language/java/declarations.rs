//! The classes and methods of a Java file.

use std::collections::HashSet;

use super::types::written;
use crate::interface::{Declared, Type};
use crate::language::code::{Code, Span};
use crate::language::mentions;
use crate::language::tokens::is_word;

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const MODIFIERS: [&str; 10] = [
    "public",
    "protected",
    "private",
    "static",
    "final",
    "synchronized",
    "abstract",
    "default",
    "native",
    "strictfp",
];

pub struct Class<'a> {
    pub name: &'a str,
    pub outer: Option<&'a str>,
    pub is_public: bool,
    body: Span,
}

impl Class<'_> {
    /// Its name to the JVM.
    pub fn binary_name(&self) -> String {
        Vec::from_iter(self.outer.into_iter().chain([self.name])).join("$")
    }

    pub fn has_main(&self, code: &Code) -> bool {
        code.level(self.body.clone()).any(|index| code.is_at(index, &["void", "main", "("]))
    }
}

/// The top-level types, each followed by those directly in it.
pub fn classes<'a>(code: &Code<'a>) -> Vec<Class<'a>> {
    let with_nested = |class: Class<'a>| {
        let nested = classes_in(code, class.body.clone(), Some(class.name));
        [class].into_iter().chain(nested)
    };
    classes_in(code, code.all(), None).into_iter().flat_map(with_nested).collect()
}

fn classes_in<'a>(code: &Code<'a>, span: Span, outer: Option<&'a str>) -> Vec<Class<'a>> {
    let class = |member: Span| {
        let keyword = code.level(member.clone()).find(|&index| declares_type(code, index))?;
        let body = code.inside(code.find(keyword..member.end, &["{"])?);
        let is_public = code.find(member.start..keyword, &["public"]).is_some();
        Some(Class { name: code.text(keyword + 1), outer, is_public, body })
    };
    members(code, span).into_iter().filter_map(class).collect()
}

fn declares_type(code: &Code, index: usize) -> bool {
    TYPE_KEYWORDS.contains(&code.text(index))
        && code.before(index) != "."
        && is_word(code.text(index + 1))
}

/// The names of the types that the file declares, at any depth.
pub fn type_names<'a>(code: &Code<'a>) -> HashSet<&'a str> {
    code.all().filter(|&at| declares_type(code, at)).map(|at| code.text(at + 1)).collect()
}

/// Each declaration, up to its semicolon or the end of its body.
fn members(code: &Code, span: Span) -> Vec<Span> {
    let mut start = span.start;
    let ends = code.level(span).filter(|&index| matches!(code.text(index), ";" | "{"));
    ends.map(|last| std::mem::replace(&mut start, code.after(last))..code.after(last)).collect()
}

pub fn functions(code: &Code) -> Vec<Declared> {
    let classes = classes(code);
    let methods_of = |class: &Class| -> Vec<(Declared, Span)> {
        let method = |member: Span| Some((method(code, class.name, member.clone())?, member));
        members(code, class.body.clone()).into_iter().filter_map(method).collect()
    };
    // Editors' plugins wrap the site's class in one that has only a `main`.
    let is_wrapper = |class: &&Class| {
        class.outer.is_none() && methods_of(class).iter().all(|(method, _)| method.name == "main")
    };
    let wrappers: HashSet<&str> = classes.iter().filter(is_wrapper).map(|each| each.name).collect();
    let reported = classes.iter().filter(|class| {
        class.name == "Solution" || class.outer.is_none_or(|at| wrappers.contains(at))
    });
    let parts = classes.iter().flat_map(|class| members(code, class.body.clone()));
    let is_initialiser = |member: &Span| {
        let first = code.find(member.clone(), &["(", "=", "{"]).unwrap_or(member.start);
        code.text(first) == "=" || first == after_modifiers(code, member.start)
    };
    let initialisers = Vec::from_iter(parts.filter(is_initialiser));
    mentions::mark_helpers(code, &Vec::from_iter(reported.flat_map(methods_of)), &initialisers)
}

fn method(code: &Code, owner: &str, member: Span) -> Option<Declared> {
    let start = after_modifiers(code, member.start);
    let open = code.find(start..member.end, &["(", "=", "{"])?;
    let name = code.before(open);
    let has_body = code.text(member.end - 1) != ";";
    if code.text(open) != "(" || open == start || !has_body || declares_type(code, start) {
        return None;
    }
    let is_constructor = open - 1 == start;
    let parameters = code.split(code.inside(open), ",").into_iter().map(|span| {
        let mut words = code.texts(after_modifiers(code, span.start)..span.end);
        let name = words.iter().rposition(|word| is_word(word)).map(|at| words.remove(at));
        (name.unwrap_or_default().to_owned(), written(code, &words))
    });
    (!is_constructor || name == owner).then(|| Declared {
        name: name.to_owned(),
        owner: Some(owner.to_owned()),
        is_constructor,
        parameters: parameters.collect(),
        returns: match is_constructor {
            true => Type::Void.into(),
            false => written(code, &code.texts(start..open - 1)),
        },
        is_public: code.find(member.start..start, &["public"]).is_some(),
        line: code.line(open - 1),
        ..Declared::default()
    })
}

/// Also passes annotations and type parameters.
fn after_modifiers(code: &Code, mut index: usize) -> usize {
    loop {
        index = match code.text(index) {
            "@" if code.text(index + 2) == "(" => code.after(index + 2),
            "@" => index + 2,
            "<" if code.after_angles(index) > index => code.after_angles(index),
            word if MODIFIERS.contains(&word) => index + 1,
            _ => return index,
        };
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::interface::Written;
    use crate::language::java::SYNTAX;

    /// One line a function: `+` is public, and `*` is called by another.
    pub fn summary(functions: &[Declared]) -> Vec<String> {
        let name = |written: &Written| match written {
            Written::Known(kind) => kind.to_string(),
            Written::Untyped => "?".to_owned(),
            Written::Foreign(name) => format!("!{name}"),
        };
        let line = |function: &Declared| {
            let parameters = function.parameters.iter();
            format!(
                "{}{}{}{}({}) {}",
                if function.is_public { "+" } else { "" },
                if function.is_called { "*" } else { "" },
                function.owner.as_ref().map_or(String::new(), |owner| format!("{owner}.")),
                function.name,
                Vec::from_iter(parameters.map(|(word, kind)| format!("{word}: {}", name(kind))))
                    .join(", "),
                name(&function.returns)
            )
        };
        functions.iter().map(line).collect()
    }

    fn declared(source: &str) -> Vec<String> {
        summary(&functions(&Code::new(source, &SYNTAX)))
    }

    #[test]
    fn methods_are_told_from_fields_initialisers_and_nested_classes() {
        let source = r#"class Solution extends Base<int[]> {
            static final int[][] STEPS = {{0, 1}}; Map<A, B> memo = new HashMap<>() {{ put(1, 2); }};
            static { fill(); } record Cell(int row) { int twice() { return 0; } }
            @SuppressWarnings("all") public java.util.List<List<Integer>> walk(final char[][] grid, int ends[], TreeNode... roots) throws E { return go(null); }
            private <T extends List<T>> void go(Map<String, Integer> seen) { int walk = 0; }
            public static void main(String[] words) { new Solution().walk(); } }"#;
        let expected = [
            "+Solution.walk(grid: char[][], ends: int[], roots: TreeNode[]) int[][]",
            "*Solution.go(seen: !Map<String,Integer>) void",
        ];
        assert_eq!(declared(source), expected);
    }

    #[test]
    fn a_class_inside_a_wrapper_is_reported() {
        let source = "public class P7 { public static void main(String[] a) {}
            class Tally { public Tally(long start) {} public boolean add(Double by) {} } }";
        assert_eq!(
            declared(source),
            ["+Tally.Tally(start: long) void", "+Tally.add(by: double) bool"]
        );
    }
}
