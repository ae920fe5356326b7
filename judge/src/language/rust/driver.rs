//! The driver for a Rust function. It is included at the end of the solution's module, where it
//! sees what is private there and moves none of the user's lines.

use std::ops::Range;

use super::declarations::{functions, Signature};
use crate::interface::{Call, Kind, Plan, Shape, Type};
use crate::language::compiled::{
    edited, fitting_parameter, one_call, plain_constructor, Defined, Steps,
};
use crate::language::staging::blank;
use crate::language::tokens::is_word;
use crate::language::{Code, Function, Staging};

const SITE_TYPES: [&str; 4] = ["Solution", "ListNode", "TreeNode", "Node"];

pub fn staging(function: &Function) -> Staging {
    let (source, plan) = (function.source, &function.plan);
    let code = &source.code;
    let driver = Driver { code, plan, functions: functions(source) };
    let called = plan.calls.iter().find_map(|call| driver.function(call));
    let module_end = called.and_then(|function| function.detail.module_end);
    let at = code.place(module_end.unwrap_or(usize::MAX)).start;
    let separator = if module_end.is_some() { "" } else { "\n" };
    let mut edits = vec![(at..at, format!("{separator}include!(\"judge-driver-call.rs\");"))];
    let demo = code.top_level(&["fn", "main"]);
    edits.extend(demo.map(|demo| (demo.end..demo.end, "_".to_owned())));
    let solution = edited(&blank(source.text, imports_of_site_types(code)), edits);

    let lacks =
        |class: &str| !["struct", "type", "enum"].iter().any(|word| code.has(&[word, class]));
    let missing = function.shapes().into_iter().filter(|shape| lacks(shape.class()));
    let mut supplied: String = missing.map(|shape| driver.definition(shape)).collect();
    if lacks("Solution") {
        supplied += "pub struct Solution;";
    }
    let nodes = if plan.shapes().is_empty() { "" } else { include_str!("templates/nodes.rs") };
    let main = include_str!("templates/main.rs.in")
        .replace("{supplied}", &supplied)
        .replace("{runtime}", &[include_str!("templates/driver.rs"), nodes].concat());
    let call = include_str!("templates/call.rs.in")
        .replace("{nodes}", &plan.shapes().into_iter().map(links).collect::<String>())
        .replace("{call}", &one_call(plan, &driver));
    let files = vec![
        ("solution.rs".to_owned(), solution + "\ninclude!(\"judge-driver.rs\");"),
        ("judge-driver.rs".to_owned(), main),
        ("judge-driver-call.rs".to_owned(), call),
    ];
    Staging { built: Some("solution.rs".to_owned()), ..function.staging(files) }
}

/// A file from someone's own crate imports the types that are supplied here.
fn imports_of_site_types<'a>(code: &'a Code) -> impl Iterator<Item = Range<usize>> + 'a {
    let import = move |start: usize| {
        let end = (start..code.all().end).find(|&index| code.text(index) == ";")?;
        let mut names =
            (start + 2..end).filter(|&at| is_word(code.text(at)) && code.text(at + 1) != ":");
        let is_local = code.has(&["mod", code.text(start + 4)]);
        let first = start - usize::from(code.before(start) == "pub");
        (!is_local && names.all(|index| SITE_TYPES.contains(&code.text(index))))
            .then(|| code.place(first).start..code.place(end).end)
    };
    let starts = code.level(code.all());
    starts
        .filter(|&at| ["crate", "super"].iter().any(|from| code.is_at(at, &["use", from])))
        .filter_map(import)
}

fn links(shape: Shape) -> String {
    let each = |piece: fn(&str, &str) -> String| {
        let single = shape.links().iter().map(|link| piece(link, "link"));
        single.chain(shape.list().map(|list| piece(list, "links"))).collect::<String>()
    };
    include_str!("templates/links.rs.in")
        .replace("{class}", shape.class())
        .replace("{count}", &shape.links().len().to_string())
        .replace("{has_list}", &shape.list().is_some().to_string())
        .replace("{empty}", &each(|field, _| format!("{field}: Default::default(), ")))
        .replace(
            "{fill}",
            &each(|field, method| format!("self.{field} = row.{method}::<Self, _>(); ")),
        )
        .replace("{describe}", &each(|field, method| format!("table.{method}(&self.{field}); ")))
}

struct Driver<'a> {
    code: &'a Code<'a>,
    plan: &'a Plan,
    functions: Vec<Defined<Signature<'a>>>,
}

impl Driver<'_> {
    fn function(&self, call: &Call) -> Option<&Defined<Signature<'_>>> {
        self.functions.get(call.declared?)
    }

    /// LeetCode boxes a list and shares the nodes of anything else, unless the file says otherwise.
    fn link_type(&self, shape: Shape) -> String {
        let class = shape.class();
        let is_in = |pointer| self.code.has(&[pointer, "<", class]);
        if !is_in("RefCell") && (is_in("Box") || shape == Shape::List) {
            format!("Option<Box<{class}>>")
        } else {
            format!("Option<std::rc::Rc<std::cell::RefCell<{class}>>>")
        }
    }

    fn definition(&self, shape: Shape) -> String {
        let link = self.link_type(shape);
        let single = shape.links().iter().map(|name| (*name, link.clone()));
        let fields: Vec<_> =
            single.chain(shape.list().map(|name| (name, format!("Vec<{link}>")))).collect();
        include_str!("templates/node.rs.in")
            .replace("{class}", shape.class())
            .replace(
                "{fields}",
                &fields
                    .iter()
                    .map(|(name, kind)| format!("pub {name}: {kind}, "))
                    .collect::<String>(),
            )
            .replace(
                "{empty}",
                &fields
                    .iter()
                    .map(|(name, _)| format!("{name}: Default::default(), "))
                    .collect::<String>(),
            )
    }

    fn usual_type(&self, kind: &Type) -> String {
        match kind {
            Type::Array(element) => format!("Vec<{}>", self.usual_type(element)),
            Type::Node(shape, _) => self.link_type(*shape),
            Type::Int => "i32".to_owned(),
            Type::Long => "i64".to_owned(),
            Type::Double => "f64".to_owned(),
            Type::Bool | Type::Char => kind.to_string(),
            _ => "String".to_owned(),
        }
    }

    /// The owned type that is read for a parameter. `&mut` of it coerces to any reference.
    fn value_type(&self, call: &Call, index: usize) -> String {
        let written = self.function(call).and_then(|function| {
            Some(&function.detail.parameters[fitting_parameter(function, call, index)?][..])
        });
        match written {
            Some(["&", "mut", words @ ..] | ["&", words @ ..] | words) => match words {
                ["str"] => "String".to_owned(),
                ["[", element @ .., "]"] => format!("Vec<{}>", element.concat()),
                _ => words.concat(),
            },
            None => self.usual_type(&call.reads[index]),
        }
    }

    fn expression(&self, call: &Call) -> String {
        let signature = self.function(call).map(|function| &function.detail);
        let argument = |(position, &index): (usize, &usize)| {
            let words = signature.and_then(|signature| signature.parameters.get(position));
            let (value, kind) = (format!("judge_{index}"), &call.reads[index]);
            if words.is_some_and(|words| words.first() == Some(&"&")) {
                format!("&mut {}", place(&value, kind))
            } else if self.plan.kind == (Kind::Function { after: Some(index) }) {
                format!("{}.clone()", place(&value, kind))
            } else if kind.shape().is_some() {
                format!("std::mem::ManuallyDrop::into_inner({value})")
            } else {
                value
            }
        };
        let arguments: Vec<String> = call.passes.iter().enumerate().map(argument).collect();
        let receiver = match &self.plan.owner {
            Some(_) if signature.is_some_and(|signature| signature.takes_self) => {
                "judge_object.".to_owned()
            }
            Some(owner) => format!("{owner}::"),
            None => "self::".to_owned(),
        };
        format!(
            "{receiver}{}({})",
            signature.map_or("new", |signature| &signature.name),
            arguments.join(", ")
        )
    }
}

/// Nodes are never dropped: that is recursive, and a long list would exhaust the stack.
fn kept(value: &str, kind: &Type) -> String {
    kind.shape().map_or(value.to_owned(), |_| format!("std::mem::ManuallyDrop::new({value})"))
}

/// The value in a variable that [`kept`] filled.
fn place(variable: &str, kind: &Type) -> String {
    kind.shape().map_or(variable.to_owned(), |_| format!("(*{variable})"))
}

impl Steps for Driver<'_> {
    fn read(&self, call: &Call) -> String {
        let value = |(index, kind)| {
            let value = format!("judge_wire.read::<{}>()", self.value_type(call, index));
            format!("let mut judge_{index} = {};\n", kept(&value, kind))
        };
        call.reads.iter().enumerate().map(value).collect()
    }

    fn create(&self, constructor: Option<&Call>) -> String {
        let needs_object = self
            .plan
            .calls
            .iter()
            .any(|call| self.function(call).is_some_and(|each| each.detail.takes_self));
        let object = match (&self.plan.owner, constructor) {
            (_, Some(call)) if call.declared.is_some() => self.expression(call),
            (Some(owner), _) if needs_object => match plain_constructor(&self.functions, self.plan)
            {
                Some(_) => format!("{owner}::new()"),
                None if self.code.has(&["Default"]) => format!("{owner}::default()"),
                None => format!("{owner} {{}}"),
            },
            _ => return String::new(),
        };
        format!("let mut judge_object = {object};")
    }

    fn invoke(&self, call: &Call) -> String {
        format!("let judge_result = {};", kept(&self.expression(call), &call.returns))
    }

    fn write_result(&self, call: &Call) -> String {
        format!("judge_wire.write(&{});", place("judge_result", &call.returns))
    }

    fn write_argument(&self, call: &Call, index: usize) -> String {
        format!("judge_wire.write(&{});", place(&format!("judge_{index}"), &call.reads[index]))
    }

    fn pass_result(&self, _call: &Call) -> String {
        "let mut judge_0 = judge_result;".to_owned()
    }

    fn dispatch(&self, blocks: &[(usize, String)]) -> String {
        let arms: String =
            blocks.iter().map(|(number, block)| format!("{number} => {{\n{block}\n}}\n")).collect();
        format!("for _ in 0..judge_wire.read::<usize>() {{ match judge_wire.read::<usize>() {{\n{arms}_ => {{}} }} }}")
    }

    fn put(&self, text: &str) -> String {
        format!("judge_wire.put(\"{text}\");")
    }
}
