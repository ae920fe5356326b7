//! How a function-style solution is called: types, values, and their text and wire forms.
//!
//! The judge alone knows the sites' notation. A driver reads tokens and writes JSON.
//!
//! # To a driver
//! One token a line, where a number may have spaces in front. First comes the number of calls; a
//! driver stops after that many, or at the end of its input.
//!
//! | type | tokens |
//! |---|---|
//! | number, bool | the number; 0 or 1 |
//! | string, char | its length in bytes, then those bytes |
//! | any | a string that holds JSON |
//! | array | its length, then its elements |
//! | node | how many nodes are new; for each its `val`, its [`Shape::links`], and its [`Shape::list`] as an array; then the node that is meant |
//!
//! A node is referred to by its index among all the nodes of the call, and -1 is null. A call of
//! a class is the constructor's arguments, the number of methods called, and for each its index
//! in [`Plan::calls`] and its arguments.
//!
//! # From a driver
//! One line of JSON for each call, flushed to descriptor 3: the returned value; `[returned,
//! argument]` for a function that works in place; or a list of results for a class. A node is
//! `{"nodes": [[origin, val, link, ..., [list]], ...]}`, with a row for each node that it leads
//! to and its own row first. Links are row numbers, and `origin` is the index that the node had
//! among the arguments, or -1.

mod answer;
mod arguments;
mod compare;
mod declared;
mod implied;
mod infer;
mod kind;
mod lower;
mod manifest;
mod parse;
mod plan;
mod raise;
mod reader;
mod scanner;
mod shape;
mod tape;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;

pub use compare::{Leniency, Mismatch, Order};
pub use declared::{Declarations, Declared, Written};
pub use infer::{infer, Example, Remarks, Stated};
pub use kind::{Form, Type};
pub use plan::{Call, Kind, Plan, Unfit};
pub use reader::Reader;
pub use scanner::ParseError;
pub use shape::Shape;
pub use value::Value;

use crate::files::text::Normalized;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "manifest::Table")]
pub enum Interface {
    Function(Function),
    Class(Class),
    Codec(Codec),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    pub answer: Answer,
}

/// What is judged after a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Returned,
    /// What is returned, which must share no node with the arguments.
    Copy,
    /// This parameter.
    Argument(usize),
    /// The returned length, and that much of this parameter.
    Prefix(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// A case may give any name to a parameter that is called `_`.
    pub name: String,
    pub kind: Type,
    pub role: Role,
}

/// Cases hold values that the function does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Passed,
    /// Such as the tree whose nodes are passed.
    Hidden,
    /// The position that the tail of the list before it links back to, or -1.
    Cycle,
    /// One of two: how many nodes each of two lists has before they become one.
    Join,
}

/// A case constructs one object and calls its methods.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: String,
    pub constructor: Vec<Parameter>,
    pub methods: Vec<Function>,
}

/// The answer is `decode(encode(argument))`.
#[derive(Clone, Debug, PartialEq)]
pub struct Codec {
    pub encode: String,
    pub decode: String,
    pub parameter: Parameter,
}

impl Parameter {
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.to_owned(), kind, role: Role::Passed }
    }
}

impl Function {
    /// The type of what is judged.
    fn answers(&self) -> &Type {
        match self.answer {
            Answer::Argument(index) | Answer::Prefix(index) => &self.parameters[index].kind,
            Answer::Returned | Answer::Copy => &self.returns,
        }
    }
}

impl Interface {
    pub fn name(&self) -> &str {
        match self {
            Self::Function(function) => &function.name,
            Self::Class(class) => &class.name,
            Self::Codec(codec) => &codec.encode,
        }
    }

    /// The name as Rust spells it: `shortestDistance` is `shortest_distance`.
    pub fn snake_case_name(&self) -> String {
        declared::snake_case(self.name())
    }

    /// For a class, its constructor's.
    pub fn parameters(&self) -> &[Parameter] {
        match self {
            Self::Function(function) => &function.parameters,
            Self::Class(class) => &class.constructor,
            Self::Codec(codec) => std::slice::from_ref(&codec.parameter),
        }
    }

    /// The type of what is judged: one for each method of a class.
    pub fn answers(&self) -> Vec<&Type> {
        match self {
            Self::Function(function) => vec![function.answers()],
            Self::Class(class) => class.methods.iter().map(Function::answers).collect(),
            Self::Codec(codec) => vec![&codec.parameter.kind],
        }
    }

    pub fn answers_doubles(&self) -> bool {
        self.answers().iter().any(|kind| *kind.innermost() == Type::Double)
    }

    /// Whether a case becomes tokens as it is read, in bounded memory.
    fn streams(&self) -> bool {
        !matches!(self, Self::Class(_)) && self.parameters().iter().all(|each| each.kind.is_plain())
    }

    /// A case's token stream. What does not fit a small buffer waits in the folder `scratch`.
    pub fn encode(
        &self,
        text: impl Read,
        scratch: Option<&Path>,
    ) -> Result<Box<dyn Read>, ParseError> {
        if self.streams() {
            return parse::encode(self.parameters(), Normalized::file(text), scratch);
        }
        lower::encode(self, &self.calls(text)?, scratch)
    }

    /// The arguments of each call in a case. A class has two: the names, and the argument lists.
    pub fn calls(&self, text: impl Read) -> Result<Vec<Vec<Value>>, ParseError> {
        if !self.streams() {
            return arguments::calls(self, Normalized::file(text));
        }
        let stream = io::read_to_string(self.encode(text, None)?)?;
        let calls = value::decode(self.parameters(), &stream);
        Ok(calls.ok_or_else(|| io::Error::other("broken token stream"))?)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}({}) -> {}", self.name, listed(&self.parameters), self.returns)
    }
}

impl fmt::Display for Interface {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Function(function) => {
                write!(formatter, "{function}")?;
                let name = |index: usize| &function.parameters[index].name;
                match function.answer {
                    Answer::Returned => Ok(()),
                    Answer::Copy => write!(formatter, ", a deep copy"),
                    Answer::Argument(index) => write!(formatter, ", changing {}", name(index)),
                    Answer::Prefix(index) => write!(formatter, ", a prefix of {}", name(index)),
                }
            }
            Self::Class(Class { name, constructor, methods }) => {
                let methods: Vec<String> = methods.iter().map(Function::to_string).collect();
                write!(
                    formatter,
                    "class {name}({}) {{ {} }}",
                    listed(constructor),
                    methods.join("; ")
                )
            }
            Self::Codec(Codec { encode, decode, parameter }) => {
                write!(formatter, "{decode}({encode}({parameter}))")
            }
        }
    }
}

fn listed(parameters: &[Parameter]) -> String {
    parameters.iter().map(Parameter::to_string).collect::<Vec<_>>().join(", ")
}

/// The form that validators and checkers see: one compact JSON value a line.
pub fn canonical(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| format!("{argument}\n")).collect()
}
