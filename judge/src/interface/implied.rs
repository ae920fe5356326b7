//! The declarations that a statement's examples imply, for use when there is no solution to read.

use std::collections::HashSet;

use super::{arguments, Declarations, Declared, Example, Value, Written};

impl Declarations {
    /// An untyped function or class that takes the examples' arguments.
    pub fn implied_by(examples: &[Example]) -> Self {
        let inputs = examples.iter().filter_map(|each| arguments::read(each.input.as_bytes()).ok());
        let inputs = Vec::from_iter(inputs);
        let mut seen = HashSet::new();
        let mut functions =
            Vec::from_iter(inputs.iter().filter_map(|input| methods(input)).flatten());
        functions.retain(|method| seen.insert(method.name.clone()));
        if let Some(first) = inputs.first().filter(|_| functions.is_empty()) {
            let name = |(index, (declaration, _)): (usize, &arguments::Named)| {
                let given = declaration.as_deref().and_then(|text| arguments::names(text).next());
                given.map_or_else(|| numbered(index), str::to_owned)
            };
            functions.push(untyped("solution", first.iter().enumerate().map(name).collect()));
        }
        Self { functions, types_are_hints: true, ..Self::default() }
    }
}

/// The constructor and the methods, if the input is a list of names and a list of arguments.
fn methods(input: &[arguments::Named]) -> Option<Vec<Declared>> {
    let [(None, Value::List(names)), (None, Value::List(lists))] = input else { return None };
    let class = names.first()?.as_text()?;
    let method = |(name, list): (&Value, &Value)| {
        let (name, count) = (name.as_text()?, list.as_list()?.len());
        Some(Declared {
            owner: Some(class.to_owned()),
            is_constructor: name == class,
            ..untyped(name, (0..count).map(numbered).collect())
        })
    };
    names.iter().zip(lists).map(method).collect()
}

fn numbered(index: usize) -> String {
    format!("argument{}", index + 1)
}

fn untyped(name: &str, parameters: Vec<String>) -> Declared {
    Declared {
        name: name.to_owned(),
        parameters: parameters.into_iter().map(|name| (name, Written::Untyped)).collect(),
        is_public: true,
        ..Declared::default()
    }
}
