//! Values to tokens. Each of the sites' notations for nodes becomes the same kind of table.

mod structure;

use std::io::{self, Read};
use std::path::Path;

use super::tape::Tape;
use super::{Form, Interface, Parameter, ParseError, Role, Shape, Type, Value};

type Result<T> = std::result::Result<T, String>;

pub fn encode(
    interface: &Interface,
    calls: &[Vec<Value>],
    scratch: Option<&Path>,
) -> std::result::Result<Box<dyn Read>, ParseError> {
    let mut tape = Tape::new(scratch);
    tape.line(&calls.len().to_string())?;
    for call in calls {
        let mut lowered = Lowered::default();
        lowered.call(interface, call).map_err(ParseError::Unfit)?;
        lowered.write(&mut tape)?;
    }
    Ok(tape.into_reader()?)
}

/// Whether a case could hold `value` as a `kind`.
pub fn fits(kind: &Type, value: &Value) -> bool {
    Lowered::default().value(kind, value).is_ok()
}

struct Node {
    shape: Shape,
    val: i64,
    links: [Option<usize>; 3],
    list: Vec<usize>,
}

enum Token {
    Line(String),
    /// The nodes up to this index that are not written yet, and the one that is meant.
    Nodes(usize, Option<usize>),
}

/// One call. It is written at the end, since a later argument may change the links of an earlier.
#[derive(Default)]
struct Lowered {
    tokens: Vec<Token>,
    nodes: Vec<Node>,
    /// For each whole structure so far: its place in `tokens`, its first node and its size.
    structures: Vec<(usize, usize, usize)>,
}

impl Lowered {
    fn line(&mut self, token: impl ToString) {
        self.tokens.push(Token::Line(token.to_string()));
    }

    fn string(&mut self, text: &str) {
        self.line(format!("{}\n{text}", text.len()));
    }

    fn call(&mut self, interface: &Interface, call: &[Value]) -> Result<()> {
        let (Interface::Class(class), [Value::List(names), Value::List(lists)]) = (interface, call)
        else {
            return self.arguments(interface.parameters(), call);
        };
        for (index, (name, list)) in names.iter().zip(lists).enumerate() {
            let (method, parameters) = class.callee(index, name)?;
            if index > 0 {
                self.line(method);
            }
            self.arguments(parameters, list.as_list().unwrap_or_default())
                .map_err(|cause| format!("call {}, {name}: {cause}", index + 1))?;
            if index == 0 {
                self.line(names.len() - 1);
            }
        }
        Ok(())
    }

    fn arguments(&mut self, parameters: &[Parameter], values: &[Value]) -> Result<()> {
        let mut skips = Vec::new();
        for (parameter, value) in parameters.iter().zip(values) {
            let blame = |cause| format!("`{}`: {cause}", parameter.name);
            self.value(&parameter.kind, value).map_err(blame)?;
            let position = value.as_integer().and_then(|number| usize::try_from(number).ok());
            match (parameter.role, position, &skips[..]) {
                (Role::Cycle, Some(position), _) => self.close_cycle(position).map_err(blame)?,
                (Role::Join, Some(skip), &[first]) => self.join(first, skip).map_err(blame)?,
                (Role::Join, Some(skip), _) => skips.push(skip),
                _ => {}
            }
        }
        Ok(())
    }

    fn close_cycle(&mut self, position: usize) -> Result<()> {
        let (_, first, size) = self.structures.last().copied().unwrap_or_default();
        if position >= size {
            return Err(format!("the list has no node at index {position}"));
        }
        self.nodes[first + size - 1].links[0] = Some(first + position);
        Ok(())
    }

    /// The second list goes on in the first.
    fn join(&mut self, skip: usize, other_skip: usize) -> Result<()> {
        let [.., (_, first, size), (token, other, other_size)] = self.structures[..] else {
            return Err("there are no two lists to join".to_owned());
        };
        match (size.checked_sub(skip), other_size.checked_sub(other_skip)) {
            (Some(0), _) | (_, Some(0)) => {}
            (Some(shared), Some(other_shared)) if shared == other_shared => match other_skip {
                0 => self.tokens[token] = Token::Nodes(other + other_size, Some(first + skip)),
                _ => self.nodes[other + other_skip - 1].links[0] = Some(first + skip),
            },
            _ => return Err("the two lists do not end alike".to_owned()),
        }
        Ok(())
    }

    fn value(&mut self, kind: &Type, value: &Value) -> Result<()> {
        match (kind, value) {
            (Type::Char, Value::Text(text)) if text.chars().count() == 1 => self.string(text),
            (Type::String, Value::Text(text)) => self.string(text),
            (Type::Any, _) => self.string(&value.to_string()),
            (Type::Array(element), Value::List(elements)) => {
                self.line(elements.len());
                elements.iter().try_for_each(|each| self.value(element, each))?;
            }
            (Type::Node(..), Value::Null) => self.tokens.push(Token::Nodes(self.nodes.len(), None)),
            (Type::Node(shape, Form::Whole), Value::List(cells)) => {
                let first = self.nodes.len();
                self.structure(*shape, cells)?;
                let size = self.nodes.len() - first;
                self.structures.push((self.tokens.len(), first, size));
                self.tokens.push(Token::Nodes(first + size, (size > 0).then_some(first)));
            }
            (Type::Node(shape, Form::Value), Value::Integer(val)) => {
                // A value that no node has stands for a node outside the tree.
                let found =
                    self.nodes.iter().position(|node| node.shape == *shape && node.val == *val);
                let index = found.map_or_else(|| self.node(*shape, value), Ok)?;
                self.tokens.push(Token::Nodes(self.nodes.len(), Some(index)));
            }
            (Type::Node(shape, Form::Index), Value::Integer(index)) => {
                let is_there =
                    |&at: &usize| self.nodes.get(at).is_some_and(|node| node.shape == *shape);
                let index = usize::try_from(*index).ok().filter(is_there);
                self.tokens.push(Token::Nodes(self.nodes.len(), index));
            }
            _ => {
                let unfit = || format!("{} does not fit {kind}", value.brief());
                self.tokens.push(Token::Line(value.token(kind).ok_or_else(unfit)?));
            }
        }
        Ok(())
    }

    fn write(&self, tape: &mut Tape) -> io::Result<()> {
        let index = |node: Option<usize>| node.map_or("-1".to_owned(), |node| node.to_string());
        let mut written = 0;
        for token in &self.tokens {
            match *token {
                Token::Line(ref line) => tape.line(line)?,
                Token::Nodes(end, meant) => {
                    tape.line(&(end - written).to_string())?;
                    for node in &self.nodes[std::mem::replace(&mut written, end)..end] {
                        tape.line(&node.val.to_string())?;
                        let links = &node.links[..node.shape.links().len()];
                        links.iter().try_for_each(|&link| tape.line(&index(link)))?;
                        if node.shape.list().is_some() {
                            tape.line(&node.list.len().to_string())?;
                            node.list.iter().try_for_each(|each| tape.line(&each.to_string()))?;
                        }
                    }
                    tape.line(&index(meant))?;
                }
            }
        }
        Ok(())
    }
}
