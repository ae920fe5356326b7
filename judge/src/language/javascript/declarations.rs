//! The functions, classes and prototypes of a JavaScript or TypeScript file.

use std::collections::HashSet;

use super::packages;
use super::statements::{self, after_modifiers, returns_value};
use super::types::{self, Documented};
use crate::interface::{Declarations, Declared, Type, Written};
use crate::language::code::{Code, Span};
use crate::language::mentions;
use crate::language::tokens::is_word;

pub fn read(code: &Code) -> Declarations {
    let statements = statements::split(code, code.all());
    let mut functions: Vec<_> =
        statements.iter().flat_map(|span| defined(code, span.clone())).collect();
    let fills_table = |span: &Span| {
        span.clone().any(|index| code.is_at(index, &["]", "="]) && code.text(index + 2) != "=")
            && !mentions::names(code, span.clone()).contains("console")
            && defined(code, span.clone()).is_empty()
    };
    let initialisers = Vec::from_iter(statements.into_iter().filter(fills_table));
    let owners: HashSet<String> =
        functions.iter().filter_map(|each| each.0.owner.clone()).collect();
    for (function, span) in functions.iter_mut().filter(|each| each.0.owner.is_none()) {
        let sets_fields = function.name.trim_start_matches('_').starts_with(char::is_uppercase)
            && span.clone().any(|index| code.is_at(index, &["this", "."]));
        if sets_fields || owners.contains(&function.name) {
            function.owner = Some(function.name.clone());
            function.is_constructor = true;
            function.returns = Type::Void.into();
        }
    }
    Declarations {
        functions: mentions::mark_helpers(code, &functions, &initialisers),
        unimported: packages::unimported(code),
        types_are_hints: true,
    }
    .with_last_definitions()
}

/// The functions that a top-level statement defines, each with its tokens.
pub fn defined(code: &Code, statement: Span) -> Vec<(Declared, Span)> {
    let (start, end) = (after_modifiers(code, statement.start), statement.end);
    let reader = Reader { code, first: statement.start, owner: None };
    match code.text(start) {
        "function" => {
            let name = after_modifiers(code, start + 1);
            let mut found = Vec::from_iter(reader.function(name, name + 1..end));
            found.extend(reader.set_on_this(name, name + 1..end));
            found
        }
        "class" => reader.members(start + 1, start..end),
        "const" | "let" | "var" => {
            let parts = code.split(start + 1..end, ",").into_iter();
            let assigned = |part: Span| reader.assigned(part.start, part);
            parts.flat_map(assigned).collect()
        }
        _ if code.is_at(start + 1, &[".", "prototype", "="]) => reader.members(start, start..end),
        owner if code.is_at(start + 1, &[".", "prototype", "."]) && !is_built_in(owner) => {
            Reader { owner: Some(owner), ..reader }.assigned(start + 4, start + 4..end)
        }
        _ if code.text(start + 1) == "=" => reader.assigned(start, start..end),
        _ => Vec::new(),
    }
}

fn is_built_in(class: &str) -> bool {
    ["Array", "String", "Number", "Object", "Function", "Map", "Set", "Date"].contains(&class)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    code: &'a Code<'a>,
    /// The first token of the declaration, which its comment is before.
    first: usize,
    owner: Option<&'a str>,
}

impl Reader<'_> {
    /// `name = value`, where the value may be a function or a class.
    fn assigned(self, name: usize, span: Span) -> Vec<(Declared, Span)> {
        let code = self.code;
        let assigns = |&at: &usize| code.text(at) == "=" && code.text(at + 1) != ">";
        let Some(equals) = code.level(span.clone()).find(assigns) else { return Vec::new() };
        self.value(name, equals + 1..span.end)
    }

    fn value(self, name: usize, span: Span) -> Vec<(Declared, Span)> {
        let code = self.code;
        let start = span.start + usize::from(code.text(span.start) == "async");
        let is_arrow = |at: usize| code.is_at(at, &["=", ">"]);
        let open = code.after_angles(start);
        let function = match code.text(start) {
            "class" => return self.members(name, start..span.end),
            "function" => {
                let Some(open) = code.find(start..span.end, &["("]) else { return Vec::new() };
                // Called at once, it is only a way to compute a value.
                if code.find(code.after(open)..span.end, &["("]).is_some() {
                    return Vec::new();
                }
                let mut found = Vec::from_iter(self.function(name, open..span.end));
                found.extend(self.set_on_this(name, open..span.end));
                return found;
            }
            word if is_word(word) && is_arrow(start + 1) => {
                Some(self.declared(name, vec![Span { start, end: start + 1 }], None, span))
            }
            _ if is_arrow(code.after(open)) || code.text(code.after(open)) == ":" => {
                self.function(name, start..span.end)
            }
            _ => None,
        };
        Vec::from_iter(function)
    }

    /// The methods in the first braces of `span`: a class's, or those of a prototype's literal.
    fn members(self, name: usize, span: Span) -> Vec<(Declared, Span)> {
        let code = self.code;
        let Some(open) = code.find(span.clone(), &["{"]) else { return Vec::new() };
        let members = match code.text(span.start) {
            "class" => statements::split(code, code.inside(open)),
            _ => code.split(code.inside(open), ","),
        };
        let is_class = code.text(span.start) == "class";
        let member = |member: Span| {
            let reader = Reader { code, first: member.start, owner: Some(code.text(name)) };
            let start = after_modifiers(code, member.start);
            let name = start + usize::from(code.text(start) == "#");
            match code.text(name + 1) {
                "(" | "<" => Vec::from_iter(reader.function(name, name + 1..member.end)),
                ":" if !is_class => reader.value(name, name + 2..member.end),
                "=" | ":" => reader.assigned(name, name..member.end),
                _ => Vec::new(),
            }
        };
        members.into_iter().flat_map(member).collect()
    }

    /// The methods that a constructor function makes, as in `this.get = function () {}`.
    fn set_on_this(self, name: usize, span: Span) -> Vec<(Declared, Span)> {
        let code = self.code;
        let is_constructor =
            self.owner.is_none() && code.text(name).starts_with(char::is_uppercase);
        let body = code.find(span, &["{"]).filter(|_| is_constructor);
        let statements = body.map_or(Vec::new(), |open| statements::split(code, code.inside(open)));
        let method = |span: Span| {
            let reader = Reader { code, first: span.start, owner: Some(code.text(name)) };
            reader.assigned(span.start + 2, span)
        };
        let sets = |span: &Span| {
            code.is_at(span.start, &["this", "."]) && code.text(span.start + 3) == "="
        };
        statements.into_iter().filter(sets).flat_map(method).collect()
    }

    /// `span` starts at the type parameters or the parameters. A mere signature is no function.
    fn function(self, name: usize, span: Span) -> Option<(Declared, Span)> {
        let code = self.code;
        let open = Some(code.after_angles(span.start)).filter(|&open| code.text(open) == "(")?;
        let after = code.after(open);
        let body = code.level(after..span.end).find(|&at| {
            let is_type = matches!(code.before(at), ":" | "|" | "&" | "<" | ",");
            code.is_at(at, &["=", ">"]) || (code.text(at) == "{" && !is_type)
        })?;
        let returns = (code.text(after) == ":").then_some(after + 1..body);
        Some(self.declared(name, code.split(code.inside(open), ","), returns, span))
    }

    fn declared(
        self,
        name: usize,
        parameters: Vec<Span>,
        returns: Option<Span>,
        span: Span,
    ) -> (Declared, Span) {
        let code = self.code;
        let comment = Documented::before(code, self.first);
        let assigns = |&at: &usize| code.text(at) == "=" && code.text(at + 1) != ">";
        // A parameter with a default is how a recursive solution carries its state.
        let is_optional =
            |span: &Span| code.level(span.clone()).any(|at| assigns(&at) || code.text(at) == "?");
        let parameter = |(place, span): (usize, &Span)| {
            let end = code.level(span.clone()).find(assigns).unwrap_or(span.end);
            let name = Some(code.text(after_modifiers(code, span.start)))
                .filter(|name| is_word(name))
                .unwrap_or_default();
            let written = match code.find(span.start..end, &[":"]) {
                Some(colon) => types::read(code, code, colon + 1..end),
                None => comment.parameter(name, place, parameters.len()),
            };
            let is_plain = written.known().is_some_and(Type::is_plain);
            (
                name.to_owned(),
                if is_optional(span) && !is_plain { Written::Untyped } else { written },
            )
        };
        let is_constructor = self.owner.is_some() && code.text(name) == "constructor";
        let is_hidden = code.find(self.first..name, &["private", "protected", "#"]).is_some();
        let declared = Declared {
            name: self.owner.filter(|_| is_constructor).unwrap_or(code.text(name)).to_owned(),
            owner: self.owner.map(str::to_owned),
            is_constructor,
            parameters: parameters.iter().enumerate().map(parameter).collect(),
            optional: parameters.iter().filter(|span| is_optional(span)).count(),
            returns: match returns {
                _ if is_constructor => Written::Known(Type::Void),
                Some(span) => types::read(code, code, span),
                None => match comment.returns() {
                    Written::Untyped if !returns_value(code, span.clone(), &parameters) => {
                        Type::Void.into()
                    }
                    written => written,
                },
            },
            is_public: !is_hidden,
            is_called: false,
            line: code.line(name),
        };
        (declared, span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::java::summary;
    use crate::language::javascript::SYNTAX;

    fn declared(source: &str) -> Vec<String> {
        summary(&read(&Code::new(source, &SYNTAX)).functions)
    }

    #[test]
    fn every_way_to_write_a_function_is_found() {
        let source = "const twice = x => x * 2, LIMIT = (1 + 2) * 3\nconst table = (function () {})()
            /**\n * @param {character[][]} grid\n * @param {ListNode | null} head\n * @return {Array<string>}\n */
            export default async function walk(board, head) { return `${twice(1)}` }
            var Tally = function (start) { this.reset = () => 0 };
            Tally.prototype.add = function ([a, b]) { function f() { return 1 } if (a) return; };
            Array.prototype.last = function () {}";
        let expected = [
            "+*twice(x: ?) ?",
            "+walk(board: char[][], head: ListNode) string[]",
            "+Tally.Tally(start: ?) void",
            "+Tally.reset() ?",
            "+Tally.add(: ?) void",
        ];
        assert_eq!(declared(source), expected);
    }

    #[test]
    fn annotations_are_read_through_aliases_unions_and_tuples() {
        let source = "type Edge = [number, number];\ntype Loop = Loop[]
            class Graph<T> extends Base {\n private seen: Map<string, number> = new Map()\n size = 0
              constructor(private readonly edges: Edge[], loop: Loop) {}
              get(roots: Array<TreeNode | null>): (number | null)[] { return this.#find() }
              #find = (test: (x: number) => boolean, reader: Reader): void => {} }
            function pick(a: string): string;\nfunction pick<T>(a: T): { a: T } {}";
        let expected = [
            "+Graph.Graph(edges: long[][], loop: ?) void",
            "+Graph.get(roots: TreeNode[]) long[]",
            "*Graph.find(test: !Function, reader: !Reader) void",
            "+pick(a: ?) ?",
        ];
        assert_eq!(declared(source), expected);
    }
}
