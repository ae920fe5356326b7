//! An interface matched to one file: all that a language needs to write a driver.

use std::collections::HashMap;

use serde_json::json;

use super::declared::{folded, same_name};
use super::{Answer, Declarations, Declared, Interface, Parameter, Role, Shape, Type, Written};

#[derive(Clone, Debug)]
pub struct Plan {
    pub kind: Kind,
    /// The class whose methods the calls are.
    pub owner: Option<String>,
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One call. The argument at `after` is reported with what the call returns.
    Function { after: Option<usize> },
    /// The constructor, then the methods.
    Class,
    /// The encoder, then the decoder.
    Codec { same_object: bool },
}

#[derive(Clone, Debug)]
pub struct Call {
    /// As the file spells it.
    pub name: String,
    /// Its place among the file's declarations; a default constructor has none.
    pub declared: Option<usize>,
    pub line: usize,
    /// The values on the wire, in the file's own types where those are read the same way.
    pub reads: Vec<Type>,
    /// Which of them are the arguments.
    pub passes: Vec<usize>,
    pub returns: Type,
}

/// What a file lacks, such as "function `twoSum`".
#[derive(Clone, Debug)]
pub struct Unfit(pub String);

impl Interface {
    pub fn plan(&self, file: &Declarations) -> Result<Plan, Unfit> {
        let lacks = |what: &str, name: &str| Unfit(format!("{what} `{name}`"));
        let owner_of = |call: &Call| file.functions[call.declared?].owner.clone();
        let mut names = ByName::new();
        for (index, each) in file.functions.iter().enumerate() {
            names.entry(folded(&each.name)).or_default().push((index, each));
        }
        match self {
            Self::Function(function) => {
                let (name, parameters) = (&function.name, &function.parameters);
                let call =
                    find(&names, name, parameters, &function.returns, |each| !each.is_constructor)
                        .ok_or_else(|| lacks("function", name))?;
                let after = match function.answer {
                    Answer::Argument(index) | Answer::Prefix(index) => Some(index),
                    Answer::Returned | Answer::Copy => None,
                };
                Ok(Plan {
                    kind: Kind::Function { after },
                    owner: owner_of(&call),
                    calls: vec![call],
                })
            }
            Self::Class(class) => {
                let owners = file.functions.iter().filter_map(|each| each.owner.as_ref());
                let owner = owners
                    .filter(|owner| same_name(owner, &class.name))
                    .min_by_key(|owner| **owner != class.name)
                    .ok_or_else(|| lacks("class", &class.name))?;
                let member = |is_constructor| {
                    move |each: &Declared| {
                        each.owner.as_ref() == Some(owner) && each.is_constructor == is_constructor
                    }
                };
                let constructor =
                    find(&names, owner, &class.constructor, &Type::Void, member(true));
                let mut calls = vec![constructor
                    .unwrap_or_else(|| call(owner, None, &class.constructor, &Type::Void))];
                for method in &class.methods {
                    let found = find(
                        &names,
                        &method.name,
                        &method.parameters,
                        &method.returns,
                        member(false),
                    );
                    calls.push(found.ok_or_else(|| lacks("method", &method.name))?);
                }
                Ok(Plan { kind: Kind::Class, owner: Some(owner.clone()), calls })
            }
            Self::Codec(codec) => {
                let half = |name: &str, parameter: Parameter, returns: &Type| {
                    find(&names, name, &[parameter], returns, |each| !each.is_constructor)
                        .ok_or_else(|| lacks("function", name))
                };
                let kind = &codec.parameter.kind;
                let encode = half(&codec.encode, codec.parameter.clone(), &Type::Any)?;
                let decode = half(&codec.decode, Parameter::new("", encode.returns.clone()), kind)?;
                // A string is shortened by remembering it. Anything else must be in the encoding.
                let kind = Kind::Codec { same_object: *kind == Type::String };
                Ok(Plan { kind, owner: owner_of(&encode), calls: vec![encode, decode] })
            }
        }
    }
}

/// A file's declarations with their indices, by their folded names.
type ByName<'a> = HashMap<String, Vec<(usize, &'a Declared)>>;

/// The declaration that is most like the site's.
fn find(
    names: &ByName,
    name: &str,
    parameters: &[Parameter],
    returns: &Type,
    admits: impl Fn(&Declared) -> bool,
) -> Option<Call> {
    let passed = || parameters.iter().filter(|each| each.role == Role::Passed);
    let candidates = names.get(&folded(name))?.iter().copied();
    let found = candidates.filter(|(_, each)| admits(each)).min_by_key(|(_, each)| {
        let misfits = passed().zip(&each.parameters).filter(|(wanted, (_, written))| {
            written.known().is_some_and(|kind| *kind != as_declared(&wanted.kind, written))
        });
        (
            each.parameters.len() != passed().count(),
            each.owner.as_deref() != Some("Solution"),
            !each.is_public,
            each.name != name,
            misfits.count(),
        )
    })?;
    Some(call(&found.1.name, Some(found), parameters, returns))
}

fn call(
    name: &str,
    declared: Option<(usize, &Declared)>,
    parameters: &[Parameter],
    returns: &Type,
) -> Call {
    let mut call = Call {
        name: name.to_owned(),
        declared: declared.map(|(index, _)| index),
        line: declared.map_or(1, |(_, declared)| declared.line),
        reads: parameters.iter().map(|each| each.kind.clone()).collect(),
        passes: (0..parameters.len()).filter(|&at| parameters[at].role == Role::Passed).collect(),
        returns: returns.clone(),
    };
    let Some((_, declared)) = declared else { return call };
    for (&index, (_, written)) in call.passes.iter().zip(&declared.parameters) {
        call.reads[index] = as_declared(&call.reads[index], written);
    }
    call.returns = match (returns, declared.returns.known()) {
        (Type::Any, Some(kind)) => kind.clone(),
        _ => as_declared(returns, &declared.returns),
    };
    call
}

/// The file's type, if the wire spells it as it does `kind`.
fn as_declared(kind: &Type, written: &Written) -> Type {
    let is_alike = |declared: &&Type| {
        declared.depth() == kind.depth()
            && matches!(
                (kind.innermost(), declared.innermost()),
                (Type::Int | Type::Long, Type::Int | Type::Long | Type::Double)
                    | (Type::Char | Type::String, Type::Char | Type::String)
            )
    };
    written.known().filter(is_alike).unwrap_or(kind).clone()
}

impl Plan {
    /// The node classes that the driver reads or writes.
    pub fn shapes(&self) -> Vec<Shape> {
        let kinds = self.calls.iter().flat_map(|call| call.reads.iter().chain([&call.returns]));
        let mut shapes: Vec<Shape> = kinds.filter_map(Type::shape).collect();
        shapes.sort_by_cached_key(|shape| shape.class());
        shapes.dedup_by_key(|shape| shape.class());
        shapes
    }

    /// For a driver that finds its functions at run time.
    pub fn to_json(&self) -> String {
        let name = |kind: &Type| match kind.shape() {
            Some(shape) => format!("{}{}", shape.class(), "[]".repeat(kind.depth())),
            None => kind.to_string(),
        };
        let calls = self.calls.iter().map(|call| {
            let reads: Vec<String> = call.reads.iter().map(name).collect();
            json!({"name": call.name, "reads": reads, "passes": call.passes, "returns": name(&call.returns)})
        });
        // A function without types may return either of the usual nodes.
        let nodes = [Shape::List, Shape::Tree].into_iter().chain(self.shapes()).map(|shape| {
            (shape.class().to_owned(), json!({"links": shape.links(), "list": shape.list()}))
        });
        let (kind, after, same_object) = match self.kind {
            Kind::Function { after } => ("function", after, false),
            Kind::Class => ("class", None, false),
            Kind::Codec { same_object } => ("codec", None, same_object),
        };
        json!({
            "kind": kind,
            "owner": self.owner,
            "after": after,
            "same_object": same_object,
            "calls": calls.collect::<Vec<_>>(),
            "nodes": nodes.collect::<serde_json::Map<_, _>>(),
        })
        .to_string()
    }
}
