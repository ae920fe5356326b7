//! Lays out a function's arguments, or a class's calls, as columns.

use anyhow::{bail, Result};

use super::scope::{Conventions, Scope, Term};
use super::tokens::tokens;
use super::Outline;
use crate::constraints::format::Format;
use crate::constraints::model::{
    Condition, Expr, Form, Id, Kind, Layout, Node, Op, Range, Rule, Variant,
};
use crate::constraints::rules::Rules;
use crate::interface::{self, Interface, Parameter, Role, Shape, Type};

/// Deeper arrays than this have more subscripts than a statement could name.
const DEEPEST: usize = 4;
const UNMADE: &str = "cannot be generated from constraints; name a generator with --generator FILE";

struct Builder<'a> {
    rules: Rules,
    scope: Scope,
    records: &'a [(String, usize)],
}

/// `records` names the lengths that are fixed, so that each member gets a column of its own.
pub fn outline(
    interface: &Interface,
    example: &str,
    records: &[(String, usize)],
) -> Result<Outline> {
    let mut builder =
        Builder { rules: Rules::default(), scope: Scope::new(Conventions::FUNCTION), records };
    let arguments = builder.parameters(interface.parameters(), "", None, Term::number(0))?;
    let format = match interface {
        Interface::Class(class) => {
            let layout = &mut builder.rules.layout;
            let length = layout.add("calls.length".to_owned(), Kind::Length, None);
            layout.columns[length].base = None;
            let tag = layout.add_tag("the method", class.methods.len(), Some(length));
            let mut variants = Vec::new();
            for (variant, method) in class.methods.iter().enumerate() {
                let layout = &mut builder.rules.layout;
                let present = layout.add(
                    method.name.clone(),
                    Kind::Present { tag, variant: variant as i64 },
                    Some(length),
                );
                let picked =
                    Term { picks: vec![(layout.variable(present), variant)], ..Term::number(0) };
                let members = builder.parameters(
                    &method.parameters,
                    &format!("{}.", method.name),
                    Some(present),
                    picked,
                )?;
                variants.push(Variant {
                    word: method.name.clone(),
                    present,
                    body: Node::Record(members),
                });
            }
            let calls = Node::List {
                length,
                item: Node::Choice { tag, variants }.into(),
                form: Form::Array,
            };
            builder.scope.calls = Some(calls.clone());
            Format::Calls { class: class.name.clone(), constructor: Node::Record(arguments), calls }
        }
        _ => {
            // The constraints use the statement's names, which a solution is free to change.
            let words = tokens(example);
            let names: Vec<_> = words
                .windows(2)
                .filter(|pair| pair[1].is("=="))
                .map(|pair| &pair[0].text)
                .collect();
            if names.len() == arguments.len()
                && !names
                    .iter()
                    .all(|name| builder.scope.names.iter().any(|own| own.word == **name))
            {
                builder.scope.names.retain(|own| !names.contains(&&own.word));
                names.iter().zip(&arguments).for_each(|(name, node)| {
                    builder.scope.add(name, Vec::new(), Term::of(node.clone(), Vec::new()))
                });
            }
            Format::Arguments(arguments)
        }
    };
    Ok(Outline { rules: builder.rules, scope: builder.scope, format })
}

impl Builder<'_> {
    fn parameters(
        &mut self,
        parameters: &[Parameter],
        prefix: &str,
        parent: Option<Id>,
        picked: Term,
    ) -> Result<Vec<Node>> {
        let mut nodes: Vec<Node> = Vec::new();
        for parameter in parameters {
            if parameter.role == Role::Join || parameter.kind.depth() > DEEPEST {
                bail!("inputs with `{}` {UNMADE}", parameter.name);
            }
            let node = self.node(&parameter.kind, format!("{prefix}{}", parameter.name), parent)?;
            let layout = &self.rules.layout;
            let at = node.column().map(|id| layout.every(id).at).unwrap_or_default();
            let term = picked.with(Term::of(node.clone(), at).value);
            self.scope.add(&parameter.name, Vec::new(), term.clone());
            self.scope.inputs.push(term);
            let holder = nodes.iter().find(|node| {
                matches!(node, Node::List { form: Form::Linked | Form::Tree { .. }, .. })
            });
            if let (Some(Node::List { length, item, .. }), Some(column)) =
                (holder, innermost(&node))
            {
                let cell = |id| Expr::Cell(layout.every(id));
                let from = |least| {
                    [
                        Expr::Number(least).apply(Op::AtMost, cell(column)),
                        cell(column).apply(Op::Less, cell(*length)),
                    ]
                    .map(Condition::new)
                };
                let implied: Vec<_> =
                    match (parameter.role, parameter.kind.innermost(), item.column()) {
                        (Role::Cycle, ..) => {
                            from(-1).into_iter().flatten().map(Rule::Holds).collect()
                        }
                        (_, Type::Node(_, interface::Form::Index), _) => {
                            from(0).into_iter().flatten().map(Rule::Holds).collect()
                        }
                        (_, Type::Node(_, interface::Form::Value), Some(of)) => {
                            vec![
                                Rule::Member { column, of },
                                Rule::Distinct {
                                    item: Node::Scalar(of),
                                    within: *length,
                                    unordered: false,
                                },
                            ]
                        }
                        _ => Vec::new(),
                    };
                let line =
                    format!("{} names one node of {}", parameter.name, layout.whole(*length));
                self.rules.add(implied, &line);
            }
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn node(&mut self, kind: &Type, name: String, parent: Option<Id>) -> Result<Node> {
        let length_name = format!("{name}.length");
        let layout = &mut self.rules.layout;
        let scalar = |layout: &mut Layout, kind, name| Node::Scalar(layout.add(name, kind, parent));
        Ok(match kind {
            Type::Int | Type::Node(_, interface::Form::Value | interface::Form::Index) => {
                int(layout, name, parent)
            }
            Type::Long => scalar(layout, Kind::Integer, name),
            Type::Double => scalar(layout, Kind::Real, name),
            Type::Bool => scalar(layout, Kind::Bool, name),
            Type::Char => scalar(layout, Kind::Char, name),
            Type::String => {
                let length = layout.add(length_name, Kind::Length, parent);
                Node::Text {
                    length,
                    letter: layout.add(format!("{name}[#]"), Kind::Char, Some(length)),
                    whole_line: false,
                }
            }
            Type::Array(element) => {
                match self.records.iter().find(|(name, _)| *name == length_name) {
                    Some(&(_, width)) => Node::Record(
                        (0..width)
                            .map(|n| self.node(element, format!("{name}[{n}]"), parent))
                            .collect::<Result<_>>()?,
                    ),
                    None => {
                        let length = layout.add(length_name, Kind::Length, parent);
                        Node::List {
                            length,
                            item: self.node(element, format!("{name}[#]"), Some(length))?.into(),
                            form: Form::Array,
                        }
                    }
                }
            }
            Type::Node(
                Shape::List | Shape::SinglyList | Shape::DoublyList | Shape::CircularList,
                _,
            ) => {
                let length = layout.add(length_name, Kind::Length, parent);
                Node::List {
                    length,
                    item: int(layout, format!("{name}[#]"), Some(length)).into(),
                    form: Form::Linked,
                }
            }
            Type::Node(
                shape @ (Shape::Tree | Shape::NextTree | Shape::ParentTree | Shape::NaryTree),
                _,
            ) => {
                let (length, binary) =
                    (layout.add(length_name, Kind::Length, parent), *shape != Shape::NaryTree);
                let depth =
                    layout.add(format!("{name}.depth[#]"), Kind::Depth { binary }, Some(length));
                let item = int(
                    layout,
                    format!("{name}.{}[#]", if binary { "inorder" } else { "preorder" }),
                    Some(length),
                );
                Node::List { length, item: item.into(), form: Form::Tree { depth, binary } }
            }
            _ => bail!("`{name}` is of type {kind}, which {UNMADE}"),
        })
    }
}

fn int(layout: &mut Layout, name: String, parent: Option<Id>) -> Node {
    let id = layout.add(name, Kind::Integer, parent);
    layout.columns[id].limits = Range::INT;
    Node::Scalar(id)
}

fn innermost(node: &Node) -> Option<Id> {
    match node {
        Node::List { item, .. } => innermost(item),
        _ => node.column(),
    }
}
