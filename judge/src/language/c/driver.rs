//! The driver for a C function, which passes each array with its sizes.

use super::declarations::{functions, Signature, Slot};
use super::staging::{self, Parts};
use crate::interface::{Call, Plan, Shape, Type};
use crate::language::compiled::{
    fits, fitting_parameter, one_call, plain_constructor, Defined, Steps,
};
use crate::language::{Function, Source, Staging};

const NO_LENGTH: &str = "the function returns an array without its length, which only the site \
    knows; to judge it here, add a last parameter `int* returnSize` and set it (for rows, \
    `int** returnColumnSizes` too)";

pub fn stagings(function: &Function) -> Vec<Staging> {
    let (source, plan) = (function.source, &function.plan);
    let driver = Driver { source, plan, functions: functions(source) };
    let missing = function.shapes().into_iter().filter(|&shape| !staging::defines(source, shape));
    let nodes: String =
        plan.shapes().into_iter().map(|shape| driver.node_functions(shape)).collect();
    let parts = Parts {
        file_name: "solution.c",
        prelude: include_str!("templates/prelude.h"),
        runtime: include_str!("templates/driver.h"),
        supplied: missing.map(definition).collect(),
        main: include_str!("templates/main.c.in")
            .replace("{nodes}", &nodes)
            .replace("{call}", &one_call(plan, &driver)),
    };
    staging::stagings(function, source.text, &parts)
}

/// The field that holds the length of a node's list: `numChildren`.
fn count_field(list: &str) -> String {
    format!("num{}{}", list[..1].to_uppercase(), &list[1..])
}

fn definition(shape: Shape) -> String {
    let class = shape.class();
    let links: String =
        shape.links().iter().map(|link| format!("struct {class}* {link}; ")).collect();
    let list =
        shape.list().map(|list| format!("int {}; struct {class}** {list}; ", count_field(list)));
    format!("struct {class} {{ int val; {links}{}}};\n", list.unwrap_or_default())
}

struct Driver<'a> {
    source: &'a Source<'a>,
    plan: &'a Plan,
    functions: Vec<Defined<Signature>>,
}

impl Driver<'_> {
    fn node_type(&self, shape: Shape) -> String {
        let (class, code) = (shape.class(), &self.source.code);
        let is_untagged = code.has(&["}", class, ";"]);
        format!("{}{class}", if is_untagged { "" } else { "struct " })
    }

    fn node_functions(&self, shape: Shape) -> String {
        let (mut fill, mut describe) = (String::new(), String::new());
        for link in shape.links() {
            fill += &format!("judge_each->{link} = judge_link();\n");
            describe += &format!("judge_put_link(\",\", judge_each->{link});\n");
        }
        if let Some(list) = shape.list() {
            let (count, list) =
                (format!("judge_each->{}", count_field(list)), format!("judge_each->{list}"));
            let each = format!("for (int judge_at = 0; judge_at < {count}; ++judge_at)");
            fill += &format!(
                "{count} = judge_integer(); {list} = malloc({count} * sizeof(void*));\n\
                 {each} {list}[judge_at] = judge_link();"
            );
            describe += &format!(
                "judge_put(\",[\"); {each} judge_put_link(judge_at ? \",\" : \"\", {list}[judge_at]); judge_put(\"]\");"
            );
        }
        include_str!("templates/node.h.in")
            .replace("{fill}", &fill)
            .replace("{describe}", &describe)
            .replace("{class}", shape.class())
            .replace("{type}", &self.node_type(shape))
    }

    fn function(&self, call: &Call) -> Option<&Defined<Signature>> {
        self.functions.get(call.declared?)
    }

    /// Whether the function takes and returns what the problem has. A pointer converts to any
    /// other with a mere warning, so this cannot be left to the compiler.
    fn fits(&self, call: &Call) -> bool {
        self.function(call).is_some_and(|Defined { declared, .. }| {
            let mut pairs = declared.parameters.iter().zip(&call.passes);
            let is_number =
                |kind: &Type| matches!(kind, Type::Int | Type::Long | Type::Double | Type::Bool);
            let returns_number =
                declared.returns.known().is_some_and(is_number) && is_number(&call.returns);
            declared.parameters.len() == call.passes.len()
                && pairs.all(|((_, written), &index)| fits(written, &call.reads[index]))
                && (call.returns == Type::Void
                    || returns_number
                    || fits(&declared.returns, &call.returns))
        })
    }

    fn value_type(&self, call: &Call, index: usize) -> String {
        let kind = &call.reads[index];
        let written = self.function(call).and_then(|function| {
            function.detail.bases.get(fitting_parameter(function, call, index)?)
        });
        let base = match (kind.innermost(), written) {
            (Type::Node(shape, _), _) => self.node_type(*shape) + "*",
            (Type::String, _) => "char*".to_owned(),
            (_, Some(written)) => written.clone(),
            _ => "long long".to_owned(),
        };
        base + &"*".repeat(kind.depth())
    }
}

/// Where the length of an array's `level` is kept. Only the first two levels have a place.
fn length(name: &str, level: usize) -> String {
    match level {
        0 => format!("{name}_length"),
        _ => format!("{name}_rows[judge_at0]"),
    }
}

/// Reads into `place`, which is inside `level` arrays of the variable `name`.
fn read(kind: &Type, name: &str, place: &str, level: usize) -> String {
    let value = match kind {
        Type::Array(element) => {
            let (length, at) = (length(name, level), format!("judge_at{level}"));
            let rows = if level == 0 && kind.depth() > 1 {
                format!("{name}_rows = calloc({length} + 1, sizeof(int));")
            } else {
                String::new()
            };
            // Rows of letters are often used as strings, so they end as strings do.
            let end = u8::from(**element == Type::Char);
            return format!(
                "{length} = judge_integer(); {rows} {place} = calloc({length} + {end}, sizeof *{place});\n\
                 for (int {at} = 0; {at} < {length}; ++{at}) {{ {} }}",
                read(element, name, &format!("{place}[{at}]"), level + 1)
            );
        }
        Type::Node(shape, _) => {
            format!("judge_node(judge_make_{0}, judge_fill_{0})", shape.class())
        }
        Type::Double => "judge_double()".to_owned(),
        Type::Char => "judge_char()".to_owned(),
        Type::String => "judge_string()".to_owned(),
        _ => "judge_integer()".to_owned(),
    };
    format!("{place} = {value};")
}

fn write(kind: &Type, name: &str, place: &str, level: usize) -> String {
    match kind {
        Type::Array(element) => {
            let (length, at) = (length(name, level), format!("judge_at{level}"));
            format!(
                "judge_put(\"[\"); for (int {at} = 0; {at} < {length}; ++{at}) {{ if ({at}) judge_put(\",\"); {} }} judge_put(\"]\");",
                write(element, name, &format!("{place}[{at}]"), level + 1)
            )
        }
        Type::Node(shape, _) => {
            format!("judge_put_node({place}, judge_describe_{});", shape.class())
        }
        Type::Bool => format!("judge_put({place} ? \"true\" : \"false\");"),
        Type::Double => format!("judge_put_double({place});"),
        Type::Char => format!("judge_put_char({place});"),
        Type::String => format!("judge_put_string({place});"),
        _ => format!("judge_put_integer({place});"),
    }
}

impl Steps for Driver<'_> {
    fn read(&self, call: &Call) -> String {
        let value = |(index, kind)| {
            let name = format!("judge_{index}");
            let variables = format!(
                "{} {name}; int {name}_length, *{name}_rows;",
                self.value_type(call, index)
            );
            format!("{variables}\n{}\n", read(kind, &name, &name, 0))
        };
        call.reads.iter().enumerate().map(value).collect()
    }

    fn create(&self, constructor: Option<&Call>) -> String {
        match (constructor, plain_constructor(&self.functions, self.plan)) {
            (Some(call), _) => format!("void* judge_object = {};", self.expression(call)),
            (None, Some(own)) => format!("void* judge_object = {}();", own.detail.name),
            (None, None) => String::new(),
        }
    }

    fn invoke(&self, call: &Call) -> String {
        let slots = self.function(call).map_or(&[][..], |function| &function.detail.slots);
        let sized =
            slots.iter().filter(|slot| matches!(slot, Slot::ResultLength | Slot::ResultRowLengths));
        let check = if sized.count() < call.returns.depth() {
            format!("judge_give_up(\"{NO_LENGTH}\");")
        } else {
            String::new()
        };
        let kept = if call.returns == Type::Void { "" } else { "__auto_type judge_result = " };
        let length_type =
            self.function(call).map_or("int", |function| &function.detail.length_type);
        format!(
            "{length_type} judge_result_length = 0; int* judge_result_rows = 0; {check}\n{kept}{};",
            self.expression(call)
        )
    }

    fn write_result(&self, call: &Call) -> String {
        let declared = self.function(call).and_then(|function| function.declared.returns.known());
        write(declared.unwrap_or(&call.returns), "judge_result", "judge_result", 0)
    }

    fn write_argument(&self, call: &Call, index: usize) -> String {
        let name = format!("judge_{index}");
        write(&call.reads[index], &name, &name, 0)
    }

    fn pass_result(&self, _call: &Call) -> String {
        "__auto_type judge_0 = judge_result; int judge_0_length = judge_result_length;".to_owned()
    }

    fn dispatch(&self, blocks: &[(usize, String)]) -> String {
        let is_destructor = |each: &&Defined<Signature>| {
            each.declared.owner == self.plan.owner
                && each.declared.name == "free"
                && each.declared.parameters.is_empty()
        };
        let free = self.functions.iter().find(is_destructor);
        let free = free.map(|function| format!("{}(judge_object);", function.detail.name));
        dispatch(blocks) + &free.unwrap_or_default()
    }

    fn put(&self, text: &str) -> String {
        format!("judge_put(\"{text}\");")
    }
}

impl Driver<'_> {
    fn expression(&self, call: &Call) -> String {
        let Some(function) = self.function(call).filter(|_| self.fits(call)) else {
            return format!(
                "0\n#error the types of {} differ from those of the problem\n",
                call.name
            );
        };
        let argument = |slot: &Slot| match *slot {
            Slot::Object => "judge_object".to_owned(),
            // The cast lets `char**` pass as `const char**`.
            Slot::Value(at) if call.reads[call.passes[at]].depth() > 0 => {
                format!("(void*)judge_{}", call.passes[at])
            }
            Slot::Value(at) => format!("judge_{}", call.passes[at]),
            Slot::Length(at) => format!("judge_{}_length", call.passes[at]),
            Slot::RowLengths(at) => format!("judge_{}_rows", call.passes[at]),
            Slot::Width(at) => format!("judge_{}_rows[0]", call.passes[at]),
            Slot::ResultLength => "&judge_result_length".to_owned(),
            Slot::ResultRowLengths => "&judge_result_rows".to_owned(),
        };
        let arguments: Vec<String> = function.detail.slots.iter().map(argument).collect();
        format!("{}({})", function.detail.name, arguments.join(", "))
    }
}

/// The loop over a class's calls, in C or C++.
pub fn dispatch(blocks: &[(usize, String)]) -> String {
    let cases: String = blocks
        .iter()
        .map(|(number, block)| format!("case {number}: {{\n{block}\nbreak; }}\n"))
        .collect();
    format!("for (long long judge_left = judge_integer(); judge_left > 0; --judge_left) switch (judge_integer()) {{\n{cases}}}\n")
}
