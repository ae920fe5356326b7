//! Matches the arguments in a case's text with the parameters of a function or a class.

use std::io::Read;

use super::declared::same_name;
use super::reader::{in_word, Reader, INPUT_LABELS};
use super::{Class, Interface, Parameter, ParseError, Value};

/// A value, and what stands before its `=`.
pub type Named = (Option<String>, Value);

pub fn read(text: impl Read) -> Result<Vec<Named>, ParseError> {
    let mut reader = Reader::new(text)?;
    let mut values = Vec::new();
    while !reader.at_end() {
        values.push((reader.argument_name()?, reader.value()?));
    }
    Ok(values)
}

/// The words of a declaration such as `int[] name`, the likeliest name first.
pub fn names(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.rsplit(|letter| !in_word(letter)).filter(|word| !word.is_empty())
}

/// The parameter that a value is for.
fn position(
    parameters: &[Parameter],
    declaration: Option<&str>,
    first_missing: usize,
) -> Result<usize, String> {
    let Some(declaration) = declaration.filter(|_| parameters[first_missing].name != "_") else {
        return Ok(first_missing);
    };
    let exactly = |word| parameters.iter().position(|each| each.name == word);
    let loosely = |word| parameters.iter().position(|each| same_name(&each.name, word));
    names(declaration)
        .find_map(exactly)
        .or_else(|| names(declaration).find_map(loosely))
        .ok_or_else(|| format!("`{}` is not a parameter", declaration.trim()))
}

/// Reads the arguments of one call, which may be named and in any order. `value` consumes the value
/// of a parameter, and what follows it up to the next argument.
pub fn call<R: Read, T>(
    reader: &mut Reader<R>,
    parameters: &[Parameter],
    mut value: impl FnMut(&mut Reader<R>, &Parameter) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let mut arguments: Vec<Option<T>> = parameters.iter().map(|_| None).collect();
    if parameters.is_empty() && !reader.at_end() {
        return Err(reader.scanner.expected("no arguments"));
    }
    while let Some(first_missing) = arguments.iter().position(Option::is_none) {
        reader.label(&INPUT_LABELS)?;
        let place = reader.scanner.place;
        let index = position(parameters, reader.declaration()?.as_deref(), first_missing)
            .map_err(|cause| place.error(cause))?;
        let parameter @ Parameter { name, kind, .. } = &parameters[index];
        if arguments[index].is_some() {
            return Err(place.error(format!("`{name}` is given twice")));
        }
        if reader.at_end() {
            return Err(reader.scanner.expected(format!("{kind} {name}")));
        }
        arguments[index] = Some(value(reader, parameter)?);
    }
    Ok(arguments.into_iter().flatten().collect())
}

/// The values of each call in a case.
pub fn calls(interface: &Interface, text: impl Read) -> Result<Vec<Vec<Value>>, ParseError> {
    let (mut reader, mut calls) = (Reader::new(text)?, Vec::new());
    while calls.is_empty() || !reader.at_end() {
        let Interface::Class(class) = interface else {
            calls.push(call(&mut reader, interface.parameters(), |reader, _| reader.value())?);
            continue;
        };
        let mut next = || {
            (!reader.at_end())
                .then(|| reader.argument_name().and_then(|_| reader.value()))
                .transpose()
        };
        let call = match (next()?, next()?) {
            (Some(Value::List(names)), Some(Value::List(lists))) => operations(class, names, lists),
            _ => Err("expected a list of names, then a list of argument lists".to_owned()),
        };
        calls.push(call.map_err(ParseError::Unfit)?);
    }
    Ok(calls)
}

fn operations(class: &Class, names: Vec<Value>, lists: Vec<Value>) -> Result<Vec<Value>, String> {
    if names.len() != lists.len() || names.is_empty() {
        return Err(format!("there are {} names and {} argument lists", names.len(), lists.len()));
    }
    let mut tidy = Vec::new();
    for (index, (name, list)) in names.iter().zip(&lists).enumerate() {
        let (_, parameters) = class.callee(index, name)?;
        let takes_list = matches!(parameters, [only] if only.kind.depth() > 0);
        let arguments = spread(list, parameters.len(), takes_list).ok_or_else(|| {
            let (count, list) = (parameters.len(), list.brief());
            format!("call {}: {name} takes {count} arguments, not {list}", index + 1)
        })?;
        tidy.push(Value::List(arguments.to_vec()));
    }
    Ok(vec![Value::List(names), Value::List(tidy)])
}

/// A method's `count` arguments. Statements also write `[null]` for none, and leave out the
/// brackets around a single one.
pub fn spread(list: &Value, count: usize, takes_list: bool) -> Option<&[Value]> {
    let alone = std::slice::from_ref(list);
    match list.as_list().unwrap_or(alone) {
        [Value::Null] if count == 0 => Some(&[]),
        [Value::List(_)] if count == 1 => list.as_list(),
        _ if takes_list => Some(alone),
        values => (values.len() == count).then_some(values),
    }
}

impl Class {
    /// For the call at `index` of a case: the number of its method, from 1, and its parameters.
    pub(super) fn callee(
        &self,
        index: usize,
        name: &Value,
    ) -> Result<(usize, &[Parameter]), String> {
        let is = |other: &str| name.as_text().is_some_and(|name| same_name(name, other));
        match self.methods.iter().position(|method| is(&method.name)) {
            _ if index == 0 && is(&self.name) => Ok((0, &self.constructor)),
            _ if index == 0 => Err(format!("the first call must be \"{}\"", self.name)),
            Some(method) => Ok((method + 1, &self.methods[method].parameters)),
            None => Err(format!("call {}: there is no method {}", index + 1, name.brief())),
        }
    }
}
