//! The driver for a Go function: a second file of the solution's package.

use super::declarations::{functions, Signature};
use super::imports;
use crate::interface::{Call, Plan, Shape, Type};
use crate::language::compiled::{
    edited, fitting_parameter, one_call, plain_constructor, Defined, Steps,
};
use crate::language::{Function, Source, Staging};

pub fn staging(function: &Function) -> Staging {
    let (source, plan) = (function.source, &function.plan);
    let code = &source.code;
    let mut edits = imports::silenced(source);
    if code.text(0) == "package" {
        let last = if code.text(2) == ";" { 2 } else { 1 };
        edits.extend(
            (0..=last)
                .map(|index| code.place(index))
                .map(|span| (span.clone(), " ".repeat(span.len()))),
        );
    }
    edits.extend(
        code.top_level(&["func", "main", "("])
            .map(|demo| (demo.end - 1..demo.end - 1, "_".to_owned())),
    );
    let (mut header, mut mentions) = ("package main\n".to_owned(), String::new());
    for package in imports::added(source) {
        header += &format!("import \"{}\"\n", package.path);
        mentions.extend(
            package.function.map(|function| format!("var _ = {}.{function}\n", package.name)),
        );
    }
    let solution = format!("{header}{}\n{mentions}", located(source, &edited(source.text, edits)));

    let missing =
        function.shapes().into_iter().filter(|shape| !imports::declares(code, shape.class()));
    let nodes: String =
        missing.map(definition).chain(plan.shapes().into_iter().map(links)).collect();
    let call = one_call(plan, &Driver { plan, functions: functions(source) });
    let driver = format!(
        "{}\n{nodes}\nfunc judgeCall() {{\n{call}\n}}\n",
        include_str!("templates/driver.go")
    );
    Staging {
        built: Some("solution.go".to_owned()),
        also_built: vec!["judge-driver.go".to_owned()],
        ..function.staging(vec![
            ("solution.go".to_owned(), solution),
            ("judge-driver.go".to_owned(), driver),
        ])
    }
}

/// A copy of the user's text, in which errors and panics name the user's own file.
pub fn located(source: &Source, text: &str) -> String {
    format!("//line {}:1:1\n{text}", source.path.to_string_lossy().replace(['\n', '\r'], " "))
}

fn exported(field: &str) -> String {
    field[..1].to_uppercase() + &field[1..]
}

fn definition(shape: Shape) -> String {
    let class = shape.class();
    let links: String =
        shape.links().iter().map(|link| format!("{} *{class}; ", exported(link))).collect();
    let list = shape.list().map(|list| format!("{} []*{class}", exported(list)));
    format!("type {class} struct {{ Val int; {links}{} }}\n", list.unwrap_or_default())
}

fn links(shape: Shape) -> String {
    let (mut fill, mut describe) = (String::new(), String::new());
    for link in shape.links().iter().map(|link| exported(link)) {
        fill += &format!("node.{link} = judgeLink[{{class}}]()\n");
        describe += &format!("judgePutLink(\",\", node.{link})\n");
    }
    if let Some(list) = shape.list().map(exported) {
        fill += &format!("node.{list} = judgeLinks[{{class}}]()");
        describe += &format!("judgePutLinks(node.{list})");
    }
    include_str!("templates/node.go.in")
        .replace("{fill}", &fill)
        .replace("{describe}", &describe)
        .replace("{class}", shape.class())
}

/// Statements that read into `place`. `leaf` is the type inside all the slices.
fn read(kind: &Type, leaf: &str, place: &str) -> String {
    let value = match kind {
        Type::Array(element) => {
            let (at, slices) = (format!("judgeAt{}", kind.depth()), "[]".repeat(kind.depth()));
            let each = read(element, leaf, &format!("{place}[{at}]"));
            return format!("{place} = make({slices}{leaf}, judgeInteger())\nfor {at} := range {place} {{\n{each}\n}}");
        }
        Type::Node(shape, _) => format!("judgeNode(judgeFill{})", shape.class()),
        Type::Int | Type::Long => format!("{leaf}(judgeInteger())"),
        Type::Double => format!("{leaf}(judgeDouble())"),
        Type::Bool => "judgeInteger() != 0".to_owned(),
        Type::Char => format!("{leaf}(judgeChar())"),
        _ => "judgeString()".to_owned(),
    };
    format!("{place} = {value}")
}

fn write(kind: &Type, value: &str) -> String {
    match kind {
        Type::Array(element) => {
            let each = write(element, "judgeEach");
            format!("judgePut(\"[\")\nfor judgeAt, judgeEach := range {value} {{\njudgeComma(judgeAt)\n{each}\n}}\njudgePut(\"]\")")
        }
        Type::Node(shape, _) => format!("judgePutNode({value}, judgeDescribe{})", shape.class()),
        Type::Int | Type::Long => format!("judgePutInteger({value})"),
        Type::Double => format!("judgePutDouble(float64({value}))"),
        Type::Bool => format!("judgePutBool({value})"),
        Type::Char => format!("judgePutString(string(rune({value})))"),
        _ => format!("judgePutString({value})"),
    }
}

struct Driver<'a> {
    plan: &'a Plan,
    functions: Vec<Defined<Signature<'a>>>,
}

impl Driver<'_> {
    fn function(&self, call: &Call) -> Option<&Defined<Signature<'_>>> {
        self.functions.get(call.declared?)
    }

    fn leaf(&self, call: &Call, index: usize) -> String {
        let written = self.function(call).and_then(|function| {
            function.detail.parameters[fitting_parameter(function, call, index)?].last().copied()
        });
        match (call.reads[index].innermost(), written) {
            (Type::Node(shape, _), _) => format!("*{}", shape.class()),
            (_, Some(written)) => written.to_owned(),
            (Type::Int | Type::Long, _) => "int".to_owned(),
            (Type::Double, _) => "float64".to_owned(),
            (Type::Bool, _) => "bool".to_owned(),
            (Type::Char, _) => "byte".to_owned(),
            _ => "string".to_owned(),
        }
    }

    fn expression(&self, call: &Call) -> String {
        let arguments: Vec<String> =
            call.passes.iter().map(|index| format!("judge_{index}")).collect();
        let name = self.function(call).map_or("Constructor", |function| function.detail.name);
        format!("{name}({})", arguments.join(", "))
    }
}

impl Steps for Driver<'_> {
    fn read(&self, call: &Call) -> String {
        let value = |(index, kind): (usize, &Type)| {
            let (name, leaf) = (format!("judge_{index}"), self.leaf(call, index));
            format!(
                "var {name} {}{leaf}\n{}\n_ = {name}\n",
                "[]".repeat(kind.depth()),
                read(kind, &leaf, &name)
            )
        };
        call.reads.iter().enumerate().map(value).collect()
    }

    fn create(&self, constructor: Option<&Call>) -> String {
        let Some(owner) = &self.plan.owner else { return String::new() };
        let object = match (constructor, plain_constructor(&self.functions, self.plan)) {
            (Some(call), _) if call.declared.is_some() || !call.passes.is_empty() => {
                self.expression(call)
            }
            (_, Some(plain)) => format!("{}()", plain.detail.name),
            (_, None) => format!("new({owner})"),
        };
        format!("judge_object := {object}\n_ = &judge_object")
    }

    fn invoke(&self, call: &Call) -> String {
        let kept = if call.returns == Type::Void { "" } else { "judge_result := " };
        let receiver = if self.plan.owner.is_some() { "judge_object." } else { "" };
        format!("{kept}{receiver}{}", self.expression(call))
    }

    fn write_result(&self, call: &Call) -> String {
        let declared = self.function(call).and_then(|function| function.declared.returns.known());
        write(
            declared.filter(|kind| kind.shape().is_none()).unwrap_or(&call.returns),
            "judge_result",
        )
    }

    fn write_argument(&self, call: &Call, index: usize) -> String {
        write(&call.reads[index], &format!("judge_{index}"))
    }

    fn pass_result(&self, _call: &Call) -> String {
        "judge_0 := judge_result".to_owned()
    }

    fn dispatch(&self, blocks: &[(usize, String)]) -> String {
        let cases: String =
            blocks.iter().map(|(number, block)| format!("case {number}:\n{block}\n")).collect();
        format!("for judge_left := judgeInteger(); judge_left > 0; judge_left-- {{\nswitch judgeInteger() {{\n{cases}}}\n}}")
    }

    fn put(&self, text: &str) -> String {
        format!("judgePut(\"{text}\")")
    }
}
