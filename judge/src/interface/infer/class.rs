//! The interface of a design problem, whose examples are a list of names and a list of arguments.

use std::collections::{HashMap, HashSet};

use super::{parameter, require_known_types, types, Evidence};
use crate::interface::arguments::spread;
use crate::interface::declared::{folded, same_name};
use crate::interface::manifest::is_name;
use crate::interface::reader::{Reader, OUTPUT_LABELS};
use crate::interface::{
    arguments, Answer, Class, Declared, Function, Interface, Type, Value, Written,
};

/// One call of an example.
struct Operation {
    name: String,
    arguments: Value,
    result: Option<Value>,
}

/// `None` if the examples are not a class's.
pub(super) fn infer(evidence: &Evidence) -> Option<Result<Interface, String>> {
    let runs: Vec<Vec<Operation>> =
        evidence.examples.iter().filter_map(|each| operations(each.input, each.output)).collect();
    let first = runs.first()?;
    let name = &first.first()?.name;
    let functions = &evidence.file.functions;
    let is_member =
        |each: &&Declared| each.owner.as_ref().is_some_and(|owner| same_name(owner, name));
    let members: Vec<&Declared> = functions.iter().filter(is_member).collect();
    if members.is_empty() {
        let is_plainly_a_class = first[0].result == Some(Value::Null);
        return is_plainly_a_class
            .then(|| Err(format!("the examples call a class `{name}`, which the file lacks")));
    }
    Some(class(evidence, name, &members, &runs).map(Interface::Class))
}

fn operations(input: &str, output: &str) -> Option<Vec<Operation>> {
    let values = arguments::read(input.as_bytes()).ok()?;
    let [(_, Value::List(names)), (_, Value::List(lists)), ..] = &values[..] else { return None };
    let mut reader = Reader::new(output.as_bytes()).ok()?;
    let results = reader.label(&OUTPUT_LABELS).and_then(|()| reader.value()).unwrap_or(Value::Null);
    let results = results.as_list().filter(|results| results.len() == names.len());
    let operation = |(index, (name, list)): (usize, (&Value, &Value))| {
        Some(Operation {
            name: name.as_text().filter(|name| is_name(name))?.to_owned(),
            arguments: list.clone(),
            result: results.map(|results| results[index].clone()),
        })
    };
    names.iter().zip(lists).enumerate().map(operation).collect()
}

fn class(
    evidence: &Evidence,
    name: &str,
    members: &[&Declared],
    runs: &[Vec<Operation>],
) -> Result<Class, String> {
    let constructions: Vec<&Operation> = runs.iter().filter_map(|run| run.first()).collect();
    let default = Declared { name: name.to_owned(), ..Declared::default() };
    let constructor = likeliest(members, |each| each.is_constructor, &constructions);
    let constructor =
        method(evidence, name, constructor.unwrap_or(&default), &constructions)?.parameters;

    let calls: Vec<&Operation> = runs.iter().flat_map(|run| run.iter().skip(1)).collect();
    let mut methods: Vec<Function> = Vec::new();
    let mut calls_of: HashMap<String, Vec<&Operation>> = HashMap::new();
    calls.iter().for_each(|call| calls_of.entry(folded(&call.name)).or_default().push(call));
    let mut overloads: HashMap<String, Vec<&Declared>> = HashMap::new();
    members.iter().for_each(|each| overloads.entry(folded(&each.name)).or_default().push(each));
    let mut known = HashSet::new();
    for Operation { name: called, .. } in &calls {
        if known.insert(folded(called)) {
            let own = &calls_of[&folded(called)];
            let declared = (overloads.get(&folded(called)))
                .and_then(|overloads| likeliest(overloads, |each| !each.is_constructor, own))
                .ok_or_else(|| format!("the examples call `{called}`, which `{name}` lacks"))?;
            methods.push(method(evidence, called, declared, own)?);
        }
    }
    // Later cases may call what the examples happen not to.
    for declared in
        members.iter().filter(|each| each.is_public && !each.is_called && !each.is_constructor)
    {
        if is_name(&declared.name)
            && declared.returns.known().is_some()
            && !known.contains(&folded(&declared.name))
        {
            if let Ok(found) = method(evidence, &declared.name, declared, &[]) {
                known.insert(folded(&declared.name));
                methods.push(found);
            }
        }
    }
    Ok(Class { name: name.to_owned(), constructor, methods })
}

/// Of several overloads, the public one that takes as many arguments as the calls give.
fn likeliest<'a>(
    members: &[&'a Declared],
    admits: impl Fn(&Declared) -> bool,
    calls: &[&Operation],
) -> Option<&'a Declared> {
    let given = calls.first().and_then(|call| call.arguments.as_list()).map(<[Value]>::len);
    let candidates = members.iter().copied().filter(|each| admits(each));
    candidates.min_by_key(|each| (Some(each.parameters.len()) != given, !each.is_public))
}

fn method(
    evidence: &Evidence,
    name: &str,
    declared: &Declared,
    calls: &[&Operation],
) -> Result<Function, String> {
    require_known_types(declared)?;
    let mut count = declared.parameters.len();
    if evidence.file.types_are_hints {
        // The parameters after those that are given have defaults.
        let given =
            calls.iter().filter_map(|call| call.arguments.as_list()).map(<[Value]>::len).max();
        count = count.min(given.unwrap_or(count));
    }
    let takes_list = matches!(&declared.parameters[..], [(_, Written::Known(kind))] if kind.depth() > 0)
        && count == 1;
    let lists: Vec<&[Value]> =
        calls.iter().filter_map(|call| spread(&call.arguments, count, takes_list)).collect();
    let mut parameters = Vec::new();
    for (index, (name, written)) in declared.parameters.iter().enumerate().take(count) {
        let values: Vec<&Value> = lists.iter().map(|list| &list[index]).collect();
        parameters
            .push(parameter(name, evidence.parameter_type([name, name], written, &values, None)?));
    }
    let results: Vec<&Value> = calls.iter().filter_map(|call| call.result.as_ref()).collect();
    let is_silent = !results.is_empty() && results.iter().all(|result| **result == Value::Null);
    let are_truths = types::of_values(&results) == Type::Bool;
    let returns = match declared.returns.known() {
        Some(Type::Void) if is_silent || results.is_empty() || !evidence.file.types_are_hints => {
            Type::Void
        }
        None if is_silent => Type::Void,
        Some(Type::Void) | None if evidence.nodes.is_some() && !are_truths => Type::Any,
        Some(Type::Void) | None => types::of_values(&results),
        Some(kind) => evidence.nearest_type(kind, None, &results).unwrap_or_else(|| kind.clone()),
    };
    Ok(Function { name: name.to_owned(), parameters, returns, answer: Answer::Returned })
}
