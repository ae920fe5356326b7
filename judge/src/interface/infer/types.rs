//! The type of one parameter or answer, from what the file says and the values that it has.

use std::collections::HashSet;

use super::{name_of, Evidence};
use crate::interface::arguments::Named;
use crate::interface::lower::fits;
use crate::interface::{Declarations, Declared, Form, Shape, Type, Value, Written};

/// How the sites' names for a whole tree or list start, and their names for one node.
const STRUCTURES: [&str; 8] = ["root", "head", "list", "tree", "subroot", "l1", "l2", "node"];
const NODES: [&str; 4] = ["p", "q", "node", "leaf"];

impl Evidence<'_> {
    /// The file calls it `name`, and the examples `given`. `earlier` is the shape of an earlier
    /// argument, whose nodes a number may name.
    pub(super) fn parameter_type(
        &self,
        [name, given]: [&str; 2],
        written: &Written,
        values: &[&Value],
        earlier: Option<Shape>,
    ) -> Result<Type, String> {
        let declared = written.known().filter(|kind| **kind != Type::Any);
        let Some(declared) = declared else {
            let is_node = self.nodes.is_some_and(|shape| self.has_fields(name, shape))
                && values.iter().any(|value| value.as_list().is_some());
            return match self.node_type([name, given], values, earlier) {
                None if is_node => {
                    Err(format!("`{name}` is a kind of node that only the site can build"))
                }
                node => Ok(node.unwrap_or_else(|| of_values(values))),
            };
        };
        let by_value = declared.shape().filter(|_| earlier.is_some());
        let by_value =
            by_value.map(|shape| Type::Node(shape, Form::Value).nested(declared.depth()));
        self.nearest_type(declared, by_value, values).ok_or_else(|| {
            let misfit = values.iter().find(|value| !fits(declared, value));
            let shown = misfit.map_or(String::new(), |value| value.brief());
            format!("`{name}` is declared as {declared}, but an example gives it {shown}")
        })
    }

    /// The declared type, or the nearest one that holds the values. Where none holds them all, the
    /// declared type stands if it holds some: the others are misprints.
    pub(super) fn nearest_type(
        &self,
        declared: &Type,
        other: Option<Type>,
        values: &[&Value],
    ) -> Option<Type> {
        let is_hint = self.file.types_are_hints;
        let widened: &[Type] = match declared.innermost() {
            Type::Int | Type::Long if is_hint => &[Type::Long, Type::Double],
            Type::Int => &[Type::Long],
            Type::Char if is_hint => &[Type::String],
            _ => &[],
        };
        let widened = widened.iter().map(|kind| kind.clone().nested(declared.depth()));
        // Digits where a string is declared have lost their quotes.
        let is_text = |kind: &Type| *kind.innermost() == Type::String;
        let seen = (is_hint && declared.shape().is_none()).then(|| of_values(values));
        let seen = seen.filter(|seen| !(is_text(declared) && *seen == Type::Long));
        let mut candidates = [declared.clone()].into_iter().chain(other).chain(widened).chain(seen);
        candidates
            .find(|kind| values.iter().all(|value| fits(kind, value)))
            .or_else(|| values.iter().any(|value| fits(declared, value)).then(|| declared.clone()))
    }

    fn has_fields(&self, name: &str, shape: Shape) -> bool {
        let mut fields = shape.links().iter().copied().chain(shape.list()).chain(["val"]);
        fields.any(|field| self.fields.contains(&(name, field)))
    }

    /// In a file without types, a node shows in the examples' name for it, or in the fields
    /// that are taken of it.
    fn node_type(
        &self,
        [name, given]: [&str; 2],
        values: &[&Value],
        earlier: Option<Shape>,
    ) -> Option<Type> {
        let shape = self.nodes?;
        let lower = given.to_lowercase();
        let is_node = self.has_fields(name, shape) || NODES.contains(&given);
        let is_structure = is_node
            || ["root", "head", "node"].contains(&name)
            || STRUCTURES.iter().any(|start| lower.starts_with(start));
        // A file that turns a list into a tree has both.
        let whole =
            if shape == Shape::NextTree && lower.starts_with("head") { Shape::List } else { shape };
        let candidates = [
            is_structure.then_some(Type::Node(whole, Form::Whole)),
            is_structure.then(|| Type::array(Type::Node(whole, Form::Whole))),
            earlier.filter(|_| is_node).map(|shape| Type::Node(shape, Form::Value)),
        ];
        candidates.into_iter().flatten().find(|kind| values.iter().all(|value| fits(kind, value)))
    }
}

/// Each `name.field` in a text.
pub(super) fn fields_used(source: &str) -> HashSet<(&str, &str)> {
    let access = |(dot, _): (usize, &str)| {
        let name = source[..dot].rsplit(|at: char| !at.is_alphanumeric() && at != '_').next()?;
        Some((name, source[dot + 1..].split(|letter: char| !letter.is_alphabetic()).next()?))
    };
    source.match_indices('.').filter_map(access).collect()
}

/// The nodes that an example's first value stands for. A `head` is a list and a `root` is a tree.
/// Rows of numbers that a function takes as one node are a graph's adjacency lists.
pub(super) fn shape_shown(file: &Declarations, first: &Named) -> Option<Shape> {
    let takes_one_node = |function: &Declared| {
        function.parameters.first().is_some_and(|(name, written)| match written {
            Written::Known(kind) => *kind == Type::Node(Shape::Unknown, Form::Whole),
            _ => name == "node",
        })
    };
    let shapes: &[Shape] = match name_of(first)? {
        "head" => &[Shape::List, Shape::RandomList],
        "root" => &[Shape::Tree],
        _ if file.functions.iter().any(takes_one_node) => &[Shape::Graph],
        _ => &[],
    };
    let holds = |shape: &Shape| fits(&Type::Node(*shape, Form::Whole), &first.1);
    shapes
        .iter()
        .copied()
        .find(holds)
        .filter(|_| first.1.as_list().is_some_and(|all| !all.is_empty()))
}

/// The file, with a `Node` that it tells nothing of taken to be of this shape.
pub(super) fn with_shape(file: &Declarations, shape: Option<Shape>) -> Declarations {
    let mut file = file.clone();
    let Some(shape) = shape.filter(|shape| shape.class() == "Node") else { return file };
    for function in &mut file.functions {
        let parameters = function.parameters.iter_mut().map(|(_, written)| written);
        for written in parameters.chain([&mut function.returns]) {
            if written.known() == Some(&Type::Node(Shape::Unknown, Form::Whole)) {
                *written = Type::Node(shape, Form::Whole).into();
            }
        }
    }
    file
}

/// The narrowest type that holds them all. Examples are small, so a whole number is a long.
pub(super) fn of_values(values: &[&Value]) -> Type {
    let all = |kind: &Type| values.iter().all(|value| fits(kind, value));
    let lists: Option<Vec<&[Value]>> = values.iter().map(|value| value.as_list()).collect();
    match lists {
        _ if values.is_empty() => Type::Any,
        Some(lists) => {
            let element = of_values(&lists.into_iter().flatten().collect::<Vec<_>>());
            if element.depth() < Type::DEEPEST {
                Type::array(element)
            } else {
                Type::Any
            }
        }
        // Digits alone that are no long would lose their last places as a double.
        None if values.iter().any(|value| is_huge(value)) => Type::Any,
        None => [Type::Long, Type::Double, Type::Bool, Type::String]
            .into_iter()
            .find(all)
            .unwrap_or(Type::Any),
    }
}

fn is_huge(value: &Value) -> bool {
    matches!(value, Value::Double(digits) if !digits.contains(|letter: char| letter == '.' || letter.is_alphabetic()))
}
