//! The driver for a C++ function or class.

use super::arrays;
use super::declarations::{functions, without_reference, CONTAINERS, TUPLES};
use super::lambdas::with_self_passed;
use super::standard::captures_variable_array;
use crate::interface::{Call, Kind, Plan, Shape, Type};
use crate::language::c::{self, Parts, Prototype};
use crate::language::compiled::{edited, fitting_parameter, one_call, Defined, Steps};
use crate::language::{Function, Staging};

pub fn stagings(function: &Function) -> Vec<Staging> {
    let (source, plan) = (function.source, &function.plan);
    let functions = functions(source);
    let called = plan.calls.iter().find_map(|call| functions.get(call.declared?));
    let namespaces = called.map_or(&[][..], |function| &function.detail.scope);
    let scope = namespaces.iter().fold("::".to_owned(), |scope, name| scope + name + "::");
    // This finds a node class whether it is beside the solution or at the top level.
    let mut nodes = String::new();
    if !namespaces.is_empty() {
        nodes = format!("using namespace {};\n", namespaces.join("::"));
    }
    nodes.extend(plan.shapes().into_iter().map(links));
    let missing = function.shapes().into_iter().filter(|&shape| !c::defines(source, shape));
    let parts = Parts {
        file_name: "solution.cpp",
        prelude: include_str!("templates/prelude.hpp"),
        runtime: include_str!("templates/driver.hpp"),
        supplied: missing.map(definition).collect(),
        main: include_str!("templates/main.cpp.in")
            .replace("{nodes}", &nodes)
            .replace("{call}", &one_call(plan, &Driver { plan, functions: &functions, scope })),
    };
    let lambdas = with_self_passed(source);
    let views = arrays::as_views(&source.code, functions.iter().map(|each| each.body.clone()));
    let staged = |edits| c::stagings(function, &edited(source.text, edits), &parts);
    let mut stagings = staged(lambdas.clone());
    if !views.is_empty() {
        let mends = Some(captures_variable_array as fn(&str) -> bool);
        let with_views = staged([lambdas, views].concat()).into_iter();
        stagings.extend(with_views.map(|staging| Staging { mends, ..staging }));
    }
    stagings
}

/// The class as LeetCode has it: a constructor takes any first few of the fields.
fn definition(shape: Shape) -> String {
    let class = shape.class();
    let links = shape.links().iter().map(|link| (format!("{class}*"), *link));
    let list = shape.list().map(|list| (format!("std::vector<{class}*>"), list));
    let fields: Vec<_> = [("int".to_owned(), "val")].into_iter().chain(links).chain(list).collect();
    let each = |piece: fn(&str, &str) -> String, separator: &str| {
        fields.iter().map(|(kind, name)| piece(kind, name)).collect::<Vec<_>>().join(separator)
    };
    format!(
        "struct {class} {{ {} {class}({}) : {} {{}} }};\n",
        each(|kind, name| format!("{kind} {name};"), " "),
        each(|kind, name| format!("{kind} {name} = {{}}"), ", "),
        each(|_, name| format!("{name}({name})"), ", "),
    )
}

fn links(shape: Shape) -> String {
    let (mut fill, mut describe) = (String::new(), String::new());
    for link in shape.links() {
        fill += &format!("node->{link} = static_cast<{{class}}*>(judge_link());\n");
        describe += &format!("judge_put_link(\",\", node->{link});\n");
    }
    if let Some(list) = shape.list() {
        fill += &format!("judge_driver::read_links(node->{list});");
        describe += &format!("judge_driver::write_links(node->{list});");
    }
    include_str!("templates/node.hpp.in")
        .replace("{fill}", &fill)
        .replace("{describe}", &describe)
        .replace("{class}", shape.class())
}

fn usual_type(kind: &Type) -> String {
    match kind {
        Type::Array(element) => format!("std::vector<{}>", usual_type(element)),
        Type::Node(shape, _) => format!("{}*", shape.class()),
        Type::Long => "long long".to_owned(),
        Type::String | Type::Any => "std::string".to_owned(),
        _ => kind.to_string(),
    }
}

struct Driver<'a> {
    plan: &'a Plan,
    functions: &'a [Defined<Prototype<'a>>],
    /// The namespace of the solution, with `::` at both ends.
    scope: String,
}

impl Driver<'_> {
    /// The type of the parameter that takes the value at `index`, if that value fits it.
    fn parameter(&self, call: &Call, index: usize) -> Option<&[&str]> {
        let function = self.functions.get(call.declared?)?;
        Some(&function.detail.parameters[fitting_parameter(function, call, index)?].words)
    }

    fn value_type(&self, call: &Call, index: usize) -> String {
        let Some(words) = self.parameter(call, index) else {
            return usual_type(&call.reads[index]);
        };
        let qualified = |word: &&str| {
            let is_standard =
                CONTAINERS.contains(word) || TUPLES.contains(word) || word.starts_with("string");
            format!("{}{word} ", if is_standard { "std::" } else { "" })
        };
        without_reference(words).iter().map(qualified).collect()
    }

    /// A parameter that is not a reference gets the value itself rather than a copy.
    fn arguments(&self, call: &Call) -> String {
        let argument = |&index: &usize| {
            let references = self
                .parameter(call, index)
                .map(|words| words.len() - without_reference(words).len());
            let is_shown = self.plan.kind == Kind::Function { after: Some(index) };
            match references {
                Some(0) if is_shown => format!("judge_{index}"),
                Some(0 | 2) => format!("static_cast<decltype(judge_{index})&&>(judge_{index})"),
                _ => format!("judge_{index}"),
            }
        };
        call.passes.iter().map(argument).collect::<Vec<_>>().join(", ")
    }
}

impl Steps for Driver<'_> {
    fn read(&self, call: &Call) -> String {
        let value = |index| {
            format!(
                "auto judge_{index} = judge_driver::read<{}>();\n",
                self.value_type(call, index)
            )
        };
        (0..call.reads.len()).map(value).collect()
    }

    fn create(&self, constructor: Option<&Call>) -> String {
        let Some(owner) = &self.plan.owner else { return String::new() };
        let arguments = constructor.map(|call| self.arguments(call)).unwrap_or_default();
        // `struct` finds the class even where a function or a variable has its name.
        let class = format!("struct {}{owner}", self.scope);
        format!("judge_driver::Owned<{class}> judge_object{{new {class}({arguments})}};")
    }

    fn invoke(&self, call: &Call) -> String {
        let kept = if call.returns == Type::Void { "" } else { "auto&& judge_result = " };
        let receiver =
            if self.plan.owner.is_some() { "judge_object.object->" } else { &self.scope };
        format!("{kept}{receiver}{}({});", call.name, self.arguments(call))
    }

    fn write_result(&self, _call: &Call) -> String {
        "judge_driver::write(judge_result);".to_owned()
    }

    fn write_argument(&self, _call: &Call, index: usize) -> String {
        format!("judge_driver::write(judge_{index});")
    }

    fn pass_result(&self, _call: &Call) -> String {
        "auto judge_0 = judge_result;".to_owned()
    }

    fn dispatch(&self, blocks: &[(usize, String)]) -> String {
        c::dispatch(blocks)
    }

    fn put(&self, text: &str) -> String {
        format!("judge_put(\"{text}\");")
    }
}
