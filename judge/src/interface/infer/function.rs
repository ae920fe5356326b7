//! The interface of one function: what it takes, and what is judged.

use super::{name_of, parameter, require_known_types, types, Evidence, Example};
use crate::interface::answer::prefix;
use crate::interface::arguments::Named;
use crate::interface::declared::same_name;
use crate::interface::lower::fits;
use crate::interface::reader::Reader;
use crate::interface::{
    Answer, Declared, Form, Function, Parameter, Role, Shape, Type, Value, Written,
};

/// The values that the examples give for one parameter.
struct Column<'a> {
    /// `_` where they disagree on it.
    name: Option<&'a str>,
    values: Vec<&'a Value>,
}

pub(super) fn function(evidence: &Evidence, declared: &Declared) -> Result<Function, String> {
    require_known_types(declared)?;
    let needs_arguments =
        |owner: &&str| *owner != "Solution" && evidence.made_with_arguments.contains(owner);
    if let Some(owner) = declared.owner.as_deref().filter(needs_arguments) {
        return Err(format!("the examples do not say which methods of `{owner}` are called"));
    }
    let parameters = parameters(evidence, declared)?;
    let (returns, answer) = answer(evidence, declared, &parameters)?;
    Ok(Function { name: declared.name.clone(), parameters, returns, answer })
}

fn columns<'a>(inputs: &'a [Vec<Named>], declared: &Declared) -> Vec<Column<'a>> {
    // A case may hold several calls: its first name comes again, or its values have no names.
    let width = |input: &Vec<Named>| match input.first().and_then(name_of) {
        Some(first) => {
            let again = input.iter().skip(1).position(|each| name_of(each) == Some(first));
            again.map_or(input.len(), |at| at + 1)
        }
        None if input.len().is_multiple_of(declared.parameters.len()) => declared.parameters.len(),
        None => input.len(),
    };
    let widths: Vec<usize> = inputs.iter().map(width).collect();
    let usual = widths
        .iter()
        .rev()
        .max_by_key(|&width| widths.iter().filter(|&each| each == width).count());
    let Some(&width) = usual.filter(|&&width| width > 0) else { return Vec::new() };
    let calls: Vec<&[Named]> = inputs.iter().flat_map(|input| input.chunks_exact(width)).collect();
    let named =
        calls.iter().find(|call| call.iter().any(|each| each.0.is_some())).or(calls.first());
    let names = named.iter().flat_map(|call| call.iter().map(name_of));
    let mut columns: Vec<Column> = names.map(|name| Column { name, values: Vec::new() }).collect();
    let names: Vec<Option<&str>> = columns.iter().map(|column| column.name).collect();
    for (index, each) in calls.iter().flat_map(|call| call.iter().enumerate()) {
        let by_name = name_of(each).map(|name| names.iter().position(|each| *each == Some(name)));
        if by_name == Some(None) {
            columns[index].name = Some("_");
        }
        columns[by_name.flatten().unwrap_or(index)].values.push(&each.1);
    }
    columns
}

fn parameters(evidence: &Evidence, declared: &Declared) -> Result<Vec<Parameter>, String> {
    let mut columns = columns(&evidence.inputs, declared);
    if evidence.inputs.is_empty() {
        columns
            .extend(declared.parameters.iter().map(|_| Column { name: None, values: Vec::new() }));
    }
    let position = |column: &Column| {
        let name = column.name?;
        let mut names = declared.parameters.iter().map(|(each, _)| each);
        names
            .clone()
            .position(|each| each == name)
            .or_else(|| names.position(|each| same_name(each, name)))
    };
    if columns.iter().all(|column| position(column).is_some()) {
        columns.sort_by_cached_key(position);
    }
    let roles = roles(evidence, declared, &columns)?;
    let mut taken = declared.parameters.iter();
    let mut parameters: Vec<Parameter> = Vec::new();
    for (column, role) in columns.iter().zip(roles) {
        let earlier = parameters.iter().find_map(|each| each.kind.shape());
        let own = if role == Role::Passed { taken.next() } else { None };
        let name = column.name.or(own.map(|(name, _)| name.as_str())).unwrap_or("_");
        let kind = match own {
            Some((own, written)) => {
                evidence.parameter_type([own, name], written, &column.values, earlier)?
            }
            None if column.values.iter().all(|value| fits(&Type::Int, value)) => Type::Int,
            None => Type::Node(first_shape(evidence, declared).unwrap_or(Shape::List), Form::Whole),
        };
        if let Some((own, Written::Known(declared))) = own.filter(|(own, _)| !same_name(own, name))
        {
            // Under another name and of another kind, it is another thing: the site derives it.
            if declared.depth() == 0 && *declared != Type::Any && kind.depth() > 0 {
                return Err(format!("the examples give `{name}`, from which only the site's hidden code makes `{own}`"));
            }
        }
        parameters.push(Parameter { role, ..parameter(name, kind) });
    }
    Ok(parameters)
}

fn first_shape(evidence: &Evidence, declared: &Declared) -> Option<Shape> {
    match &declared.parameters.first()?.1 {
        Written::Known(Type::Node(shape, _)) => Some(*shape),
        Written::Untyped => evidence.nodes,
        _ => None,
    }
}

/// What each value of the examples is for, where there are more than the function takes.
fn roles(
    evidence: &Evidence,
    declared: &Declared,
    columns: &[Column],
) -> Result<Vec<Role>, String> {
    use Role::{Cycle, Hidden, Join, Passed};
    let count = declared.parameters.len();
    let is_list = |column: &Column| column.values.iter().all(|value| value.as_list().is_some());
    let lists: Vec<bool> = columns.iter().map(is_list).collect();
    // JavaScript needs no default for an argument that is left out, but a node is never left out.
    let mut left_out = declared.parameters[..count - declared.optional].iter().skip(columns.len());
    let has_defaults = evidence.file.types_are_hints
        && left_out.all(|(_, written)| written.known().and_then(Type::shape).is_none());
    let second = columns.get(1).and_then(|column| column.name);
    Ok(match (first_shape(evidence, declared), &lists[..]) {
        // The site never passes `pos`, so a parameter with a default is the solution's own.
        (Some(Shape::List), [true, false])
            if second == Some("pos")
                && count == declared.optional + 1
                && declared.parameters.iter().all(|(name, _)| name != "pos") =>
        {
            vec![Passed, Cycle]
        }
        _ if columns.len() == count => vec![Passed; count],
        _ if columns.len() < count && has_defaults && !columns.is_empty() => {
            vec![Passed; columns.len()]
        }
        // Without names, a function that changes the list is given a node of it.
        (Some(Shape::List), [true, false]) if count == 1 && second.is_none() => {
            let changes = declared.returns == Type::Void.into();
            Vec::from(if changes { [Hidden, Passed] } else { [Passed, Cycle] })
        }
        // Two lists that share their tail: after the lists come the lengths of their own parts, as
        // in `a = [1,7], b = [2,3,7], skipA = 1, skipB = 2`. Only the site reads earlier numbers.
        (Some(Shape::List), [first @ .., true, true, false, false])
            if count == 2 && !first.contains(&true) =>
        {
            [vec![Hidden; first.len()], vec![Passed, Passed, Join, Join]].concat()
        }
        (Some(_), [true, rest @ ..]) if rest.len() == count && !rest.contains(&true) => {
            [Hidden].into_iter().chain(vec![Passed; count]).collect()
        }
        _ => {
            let is_taken =
                |name: &&str| declared.parameters.iter().any(|(each, _)| same_name(each, name));
            let extra =
                columns.iter().rev().filter_map(|column| column.name).find(|name| !is_taken(name));
            let name = &declared.name;
            return Err(match extra.filter(|_| columns.len() > count) {
                Some(extra) => format!("the examples give `{extra}`, which `{name}` does not take: it lacks a parameter, or that value is for the site's hidden code"),
                None => format!("`{name}` takes {count} arguments, but the examples give {}", columns.len()),
            });
        }
    })
}

fn answer(
    evidence: &Evidence,
    declared: &Declared,
    parameters: &[Parameter],
) -> Result<(Type, Answer), String> {
    let readers = || evidence.examples.iter().filter_map(Example::answer);
    let outputs: Vec<&Value> = evidence.outputs.iter().collect();
    let holds = |kind: &Type| outputs.iter().all(|output| fits(kind, output));
    let mut known = declared.returns.known().filter(|kind| **kind != Type::Any);
    let earlier = parameters.iter().find_map(|each| each.kind.shape());

    let has_prefix = |mut reader: Reader<_>| {
        prefix(&mut reader)
            .is_ok_and(|pair| matches!(pair.as_list(), Some([Value::Integer(_), Value::List(_)])))
    };
    let array = parameters.iter().position(|each| each.kind.depth() > 0);
    if let (None | Some(Type::Int | Type::Long), Some(index), true) =
        (known, array, readers().any(has_prefix))
    {
        return Ok((Type::Int, Answer::Prefix(index)));
    }
    if known == Some(&Type::Void) || (known.is_none() && evidence.in_place) {
        let changeable =
            |each: &Parameter| matches!(each.kind, Type::Array(_) | Type::Node(_, Form::Whole));
        match parameters.iter().position(|each| changeable(each) && holds(&each.kind)) {
            Some(index) => return Ok((Type::Void, Answer::Argument(index))),
            // A forgotten `return` is the solution's fault.
            None if evidence.file.types_are_hints || known.is_none() => known = None,
            None => {
                return Err(format!(
                    "`{}` returns nothing, and the examples' answers are none of its arguments",
                    declared.name
                ))
            }
        }
    }

    let names_a_node = parameters
        .iter()
        .any(|each| matches!(each.kind, Type::Node(_, Form::Value)) || each.role != Role::Passed);
    let node = match known {
        Some(Type::Node(shape, _)) => Some(*shape),
        None if names_a_node
            && outputs
                .iter()
                .all(|output| fits(&Type::Long, output) || **output == Value::Null) =>
        {
            earlier
        }
        _ => None,
    };
    let is_whole =
        readers().next().is_none() || outputs.iter().any(|output| output.as_list().is_some());
    if let Some(shape) = node.filter(|_| !is_whole) {
        let has_cycle = parameters.iter().any(|each| each.role == Role::Cycle);
        return Ok((
            Type::Node(shape, if has_cycle { Form::Index } else { Form::Value }),
            Answer::Returned,
        ));
    }
    // The examples write nodes as an array, so only the statement shows that an array is wrong.
    let is_open = known.is_none_or(|kind| evidence.file.types_are_hints && kind.is_plain());
    let stated = evidence.nodes.filter(|shape| matches!(shape, Shape::List | Shape::Tree));
    let stated = stated.map(|shape| Type::Node(shape, Form::Whole));
    let stated = stated.filter(|kind| evidence.returns_nodes && is_open && is_whole && holds(kind));
    let returns = match stated.as_ref().or(known) {
        Some(kind) if kind.shape().is_some() => kind.clone(),
        Some(kind) => evidence.nearest_type(kind, None, &outputs).unwrap_or_else(|| kind.clone()),
        // Only a run can tell a list of numbers from a tree.
        None if evidence.nodes.is_some() && is_whole => Type::Any,
        None => types::of_values(&outputs),
    };
    let name = declared.name.to_lowercase();
    let copies = earlier.is_some() && (name.contains("copy") || name.contains("clone"));
    Ok((returns, if copies { Answer::Copy } else { Answer::Returned }))
}
