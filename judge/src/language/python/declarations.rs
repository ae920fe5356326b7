//! The functions that a Python file declares, found by indentation.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::annotation::{documented, Annotations};
use crate::interface::{Declarations, Declared, Type, Written};
use crate::language::mentions::mark_helpers;
use crate::language::tokens::is_word;
use crate::language::{Code, Source};

/// The modules that LeetCode imports, and the names from them that solutions use.
const PRELOADED: &str = include_str!("preloaded.txt");

/// A `def` or a `class` whose end has not been reached.
struct Scope<'a> {
    indent: usize,
    class: Option<&'a str>,
    /// Its place among the declared functions.
    function: Option<usize>,
}

pub fn declarations(source: &Source) -> Declarations {
    let code = &source.code;
    let mut functions: Vec<Declared> = Vec::new();
    let mut bodies: Vec<Range<usize>> = Vec::new();
    // For each function, its returns of a value: the token, if the value is only a parameter.
    let mut returning: Vec<Vec<Option<usize>>> = Vec::new();
    let (annotations, mut last_class_lines) = (Annotations::new(code), HashMap::new());
    let mut scopes: Vec<Scope> = Vec::new();
    for index in code.level(code.all()) {
        let word = code.text(index);
        if let Some(indent) = indent(code, index) {
            scopes.retain(|scope| scope.indent < indent);
            let owner = match &scopes[..] {
                [] if indent == 0 => Some(None),
                [Scope { class: Some(class), .. }] => Some(Some(*class)),
                _ => None,
            };
            let is_lambda = code.is_at(index + 1, &["=", "lambda"]);
            let declared = owner.and_then(|owner| match word {
                "def" => Some(definition(code, &annotations, index + 1, owner)),
                _ => is_lambda.then(|| lambda(code, index, owner)),
            });
            let declared = declared.filter(|each| each.name != "main");
            let function = declared.is_some().then_some(functions.len());
            returning.extend(function.map(|_| Vec::from_iter(is_lambda.then_some(None))));
            bodies.extend(function.map(|_| index + 2..index + 2));
            functions.extend(declared);
            if function.is_some() || ["def", "class"].contains(&word) {
                let class = (word == "class").then(|| code.text(index + 1));
                last_class_lines
                    .extend(class.filter(|_| indent == 0).map(|name| (name, code.line(index))));
                scopes.push(Scope { indent, class, function });
            }
        }
        if let Some(function) = scopes.iter().find_map(|scope| scope.function) {
            bodies[function].end = code.closing(index) + 1;
        }
        let value = (word == "return").then(|| value(&source.text[code.place(index).end..]));
        let own = scopes.last().and_then(|scope| scope.function);
        if let (Some(own), true) = (own, word == "yield" || value.flatten().is_some()) {
            let is_parameter =
                functions[own].parameters.iter().any(|(name, _)| Some(&**name) == value.flatten());
            returning[own].push(is_parameter.then_some(index));
        }
    }
    for ((function, body), returns) in functions.iter_mut().zip(&bodies).zip(&returning) {
        if function.returns == Written::Untyped && only_leaves_early(code, body.clone(), returns) {
            function.returns = Type::Void.into();
        }
    }
    let mut functions = mark_helpers(code, &Vec::from_iter(functions.into_iter().zip(bodies)), &[]);
    // A class that is defined again loses the methods that it had.
    functions.retain(|each| {
        let class_line = each.owner.as_deref().and_then(|class| last_class_lines.get(class));
        class_line.is_none_or(|&line| line <= each.line)
    });
    Declarations { functions, unimported: unimported(code), types_are_hints: true }
        .with_last_definitions()
}

/// For the first token of a line.
fn indent(code: &Code, index: usize) -> Option<usize> {
    let before = code.line_to(index);
    (before.trim_start().is_empty() && code.before(index) != "\\").then_some(before.len())
}

fn value(after_return: &str) -> Option<&str> {
    let value = after_return.split(['\n', '#', ';']).next().unwrap_or_default().trim();
    Some(value).filter(|value| !["", "None"].contains(value))
}

/// Whether each of these `return`s gives back a parameter, under a condition, and with more of the
/// body after it. That is only a way to leave early.
fn only_leaves_early(code: &Code, body: Range<usize>, returns: &[Option<usize>]) -> bool {
    let starts: Vec<_> = code.level(body).filter_map(|at| Some((at, indent(code, at)?))).collect();
    let is_statement = |&&(at, indent): &&(usize, usize)| {
        indent == starts[0].1 && !["else", "elif", "except", "finally"].contains(&code.text(at))
    };
    let statements: Vec<usize> = starts.iter().filter(is_statement).map(|&(at, _)| at).collect();
    let is_early = |at| statements.binary_search(&at).is_err_and(|next| next < statements.len());
    returns.iter().all(|at| at.is_some_and(is_early))
}

fn named(code: &Code, name: usize, owner: Option<&str>) -> Declared {
    let text = code.text(name);
    let class = owner.filter(|_| text == "__init__");
    Declared {
        name: class.unwrap_or(text).to_owned(),
        owner: owner.map(str::to_owned),
        is_constructor: class.is_some(),
        is_public: class.is_some() || !text.starts_with('_'),
        line: code.line(name),
        ..Declared::default()
    }
}

fn lambda(code: &Code, name: usize, owner: Option<&str>) -> Declared {
    let rest = code.level(name + 3..code.all().end);
    let head = rest.take_while(|&index| code.text(index) != ":");
    let names = head.filter(|&index| ["lambda", ","].contains(&code.before(index)));
    let parameters = names.map(|index| (code.text(index).to_owned(), Written::Untyped));
    Declared {
        parameters: parameters.skip(usize::from(owner.is_some())).collect(),
        ..named(code, name, owner)
    }
}

fn definition(
    code: &Code,
    annotations: &Annotations,
    name: usize,
    owner: Option<&str>,
) -> Declared {
    // An annotation may be in quotes, which are no tokens.
    let between = |after: usize, before: usize| {
        code.source.get(code.place(after).end..code.place(before).start).unwrap_or_default()
    };
    let open = code.level(name..code.all().end).find(|&at| code.text(at) == "(");
    let open = open.unwrap_or(name);
    let close = code.closing(open);
    let colon = code.level(close + 1..code.all().end).find(|&at| code.text(at) == ":");
    let docstring = colon.map_or("", |colon| between(colon, colon + 1));
    let (mut parameters, mut optional) = (Vec::new(), 0);
    let parts = code.split(open + 1..close, ",").into_iter();
    for part in parts.filter(|part| is_word(code.text(part.start))) {
        let name = code.text(part.start);
        let end = code.level(part.clone()).find(|&at| code.text(at) == "=");
        optional += usize::from(end.is_some());
        let annotation = match code.text(part.start + 1) {
            ":" => between(part.start + 1, end.unwrap_or(part.end)),
            _ => documented(docstring, &format!(":type {name}:")),
        };
        parameters.push((name.to_owned(), annotations.read(annotation)));
    }
    let takes_self = owner.is_some() && code.text(name.wrapping_sub(2)) != "staticmethod";
    parameters.drain(..usize::from(takes_self).min(parameters.len()));
    let optional = optional.min(parameters.len());
    let returns = match colon.filter(|_| code.is_at(close + 1, &["-", ">"])) {
        Some(colon) => between(close + 2, colon),
        None => documented(docstring, ":rtype:"),
    };
    Declared {
        parameters,
        optional,
        returns: annotations.read(returns),
        ..named(code, name, owner)
    }
}

/// The preloaded names that are used, and that nothing in the file seems to define.
fn unimported(code: &Code) -> Vec<String> {
    if code.has(&["import", "*"]) {
        return Vec::new();
    }
    let preloaded: HashSet<&str> = PRELOADED.split_whitespace().collect();
    let is_target = |index: usize| {
        let in_list = |&at: &usize| is_word(code.text(at)) || code.text(at) == ",";
        let end = (index + 1..code.all().end).find(|at| !in_list(at) || code.text(*at) == "in");
        end.is_some_and(|at| match code.text(at) {
            "=" => code.text(at + 1) != "=",
            word => word == "in" && code.line_to(index).contains("for "),
        })
    };
    let (mut used, mut bound, mut import_end) = (HashSet::new(), HashSet::new(), 0);
    for index in code.all() {
        let (name, before) = (code.text(index), code.before(index));
        if name == "import" {
            let line_end = (index + 1..code.all().end).find(|&at| code.starts_line(at));
            import_end = line_end.unwrap_or(code.all().end).max(code.after(index + 1));
        }
        if !preloaded.contains(name) || [".", "from"].contains(&before) {
            continue;
        }
        used.insert(name);
        if index < import_end
            || ["def", "class", "as", "lambda"].contains(&before)
            || (["(", ","].contains(&before)
                && code.line_to(index).trim_start().starts_with("def "))
            || is_target(index)
        {
            bound.insert(name);
        }
    }
    let is_unimported = |name: &&str| used.contains(name) && !bound.contains(name);
    PRELOADED.split_whitespace().filter(is_unimported).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::language::python::Python;

    fn declared(text: &str) -> Declarations {
        declarations(&Source::new(Path::new("a.py"), text, &Python))
    }

    #[test]
    fn methods_are_found_and_nested_functions_are_not() {
        let file = declared(
            "class Solution:\n    def help(self, a): return a\n    def run(\n        self, root: 'TreeNode', k: int = 2\n    ):\n        def inner(x):\n            return x\n        self.help(k)\n",
        );
        let [help, run] = &file.functions[..] else { panic!("{file:?}") };
        assert_eq!((help.is_called, &help.returns), (true, &Written::Untyped));
        assert_eq!((run.is_called, run.line, &run.returns), (false, 3, &Type::Void.into()));
        let types: Vec<_> =
            run.parameters.iter().map(|each| each.1.known().unwrap().to_string()).collect();
        assert_eq!(types, ["TreeNode", "long"]);
    }

    #[test]
    fn only_names_that_nothing_binds_are_unimported() {
        let file = declared(
            "from collections import (\n  deque,\n)\nimport re\ndef solution(log):\n    count, n = 0, inf\n    for comb in log: heapq.heappush(deque(), re.sub, collections.Counter)\n",
        );
        assert_eq!(file.unimported, ["collections", "heapq", "inf"]);
    }
}
