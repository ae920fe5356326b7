//! A function's arguments, or a class's calls. `interface::Reader` parses the text. Its values go
//! straight into their columns, since a tree of values would take many times the text's size.

use std::io::Write;

use super::{parse_real, write_real, Format, Misfit};
use crate::constraints::model::{tree, Data, Form, Id, Kind, Layout, Node};
use crate::interface::{ParseError, Reader, Value};

type Result<T> = std::result::Result<T, ParseError>;

pub fn parse(
    layout: &Layout,
    format: &Format,
    text: &str,
) -> std::result::Result<Vec<Data>, Misfit> {
    let parse_all = || {
        let mut parser =
            Parser { layout, reader: Reader::new(text.as_bytes())?, data: Data::new(layout) };
        let mut inputs = Vec::new();
        while inputs.is_empty() || !parser.reader.at_end() {
            parser.input(format)?;
            inputs.push(std::mem::replace(&mut parser.data, Data::new(layout)));
        }
        Ok(inputs)
    };
    parse_all().map_err(|error: ParseError| Misfit { column: None, reason: error.to_string() })
}

struct Parser<'a> {
    layout: &'a Layout,
    reader: Reader<&'a [u8]>,
    data: Data,
}

impl Parser<'_> {
    fn input(&mut self, format: &Format) -> Result<()> {
        match format {
            Format::Arguments(arguments) if !arguments.is_empty() => {
                arguments.iter().try_for_each(|argument| {
                    self.reader.argument_name()?;
                    self.node(argument)?;
                    self.reader.separator()
                })
            }
            Format::Calls { constructor, calls: Node::List { length, item, .. }, .. } => {
                self.calls(constructor, *length, item)
            }
            _ if self.reader.at_end() => Ok(()),
            _ => Err(self.reader.scanner.expected("no arguments")),
        }
    }

    fn calls(&mut self, constructor: &Node, length: Id, call: &Node) -> Result<()> {
        let Node::Choice { tag, variants } = call else {
            return Err(self.reader.scanner.expected("calls"));
        };
        let names = self.list(|parser, position| {
            let (place, name) = (parser.reader.scanner.place, parser.reader.scalar()?);
            if position > 0 {
                let chosen =
                    variants.iter().position(|variant| name.as_text() == Some(&variant.word));
                let chosen = chosen
                    .ok_or_else(|| place.error(format!("there is no method {}", name.brief())))?;
                parser.data.push_choice(*tag, variants, chosen);
            }
            Ok(())
        })?;
        self.data.push(length, names.saturating_sub(1) as i64);
        self.reader.separator()?;
        self.list_of(names.max(1), |parser, position| match position {
            0 => parser.node(constructor),
            _ => parser.node(&variants[parser.data.get(*tag, position - 1) as usize].body),
        })?;
        self.reader.separator()
    }

    fn node(&mut self, node: &Node) -> Result<()> {
        match node {
            Node::Scalar(column) => {
                let kind = self.layout[*column].kind;
                let value = self.scalar(*column, |value| cell(kind, value))?;
                self.data.push(*column, value);
            }
            Node::Text { length, letter, .. } => {
                let text = self.scalar(*length, |value| value.as_text().map(str::to_owned))?;
                self.data.push_text(*length, *letter, &text);
            }
            Node::List { length, item, form: Form::Tree { depth, binary } } => {
                let (column, mut slots, mut values) =
                    (item.column().unwrap_or(*length), Vec::new(), Vec::new());
                let place = self.reader.scanner.place;
                self.list(|parser, _| {
                    let slot = parser.scalar(*length, |value| {
                        value.as_integer().map(Some).or((*value == Value::Null).then_some(None))
                    })?;
                    slots.push(slot.is_some());
                    values.extend(slot);
                    Ok(())
                })?;
                let nodes = tree::from_level_order(&slots, *binary)
                    .ok_or_else(|| place.error("a node of this tree has no parent"))?;
                for (node, level) in nodes {
                    self.data.push(column, values[node as usize]);
                    self.data.push(*depth, level.into());
                }
                self.data.push(*length, values.len() as i64);
            }
            Node::List { length, item, .. } => {
                let count = self.list(|parser, _| parser.node(item))?;
                self.data.push(*length, count as i64);
            }
            Node::Record(members) => {
                self.list_of(members.len(), |parser, position| parser.node(&members[position]))?
            }
            Node::Choice { .. } | Node::Literal(_) | Node::LineEnd => {}
        }
        Ok(())
    }

    fn scalar<T>(&mut self, column: Id, convert: impl Fn(&Value) -> Option<T>) -> Result<T> {
        let (place, value) = (self.reader.scanner.place, self.reader.scalar()?);
        convert(&value).ok_or_else(|| {
            place.error(format!(
                "{} is not a value for {}",
                value.brief(),
                self.layout.whole(column)
            ))
        })
    }

    /// Calls `element` with the position of each element, and returns their number.
    fn list(&mut self, mut element: impl FnMut(&mut Self, usize) -> Result<()>) -> Result<usize> {
        let close = self.reader.open_list()?.ok_or_else(|| self.reader.scanner.expected("'['"))?;
        let mut count = 0;
        while self.reader.scanner.next_if(|letter| letter == close)?.is_none() {
            element(self, count)?;
            self.reader.after_element(close)?;
            count += 1;
        }
        Ok(count)
    }

    fn list_of(
        &mut self,
        count: usize,
        mut element: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let place = self.reader.scanner.place;
        let wrong = || Err(place.error(format!("this list must have {count} elements")));
        let found =
            self.list(
                |parser, position| {
                    if position < count {
                        element(parser, position)
                    } else {
                        wrong()
                    }
                },
            )?;
        if found == count {
            Ok(())
        } else {
            wrong()
        }
    }
}

fn cell(kind: Kind, value: &Value) -> Option<i64> {
    match (kind, value) {
        (Kind::Char, Value::Text(text)) => text.parse::<char>().ok().map(|letter| letter as i64),
        (Kind::Bool, Value::Bool(truth)) => Some((*truth).into()),
        (Kind::Real, Value::Integer(_) | Value::Double(_)) => parse_real(&value.to_string()),
        (Kind::Integer, Value::Integer(number)) => Some(*number),
        _ => None,
    }
}

pub fn write(layout: &Layout, format: &Format, data: &Data) -> Vec<u8> {
    let mut writer = Writer { layout, data, out: Vec::new() };
    match format {
        Format::Arguments(arguments) => {
            for argument in arguments {
                writer.node(argument, 0);
                writer.out.push(b'\n');
            }
        }
        Format::Calls { class, constructor, calls: Node::List { item, .. } } => {
            if let Node::Choice { tag, variants } = &**item {
                let calls = || data.all(*tag).map(|chosen| &variants[chosen as usize]);
                writer
                    .list([class].into_iter().chain(calls().map(|call| &call.word)), |w, name| {
                        w.string(name)
                    });
                writer.out.push(b'\n');
                let lists = calls()
                    .enumerate()
                    .map(|(n, call)| (&call.body, data.span(call.present, n).start));
                writer.list([(constructor, 0)].into_iter().chain(lists), |w, (node, n)| {
                    w.node(node, n)
                });
                writer.out.push(b'\n');
            }
        }
        _ => {}
    }
    writer.out
}

struct Writer<'a> {
    layout: &'a Layout,
    data: &'a Data,
    out: Vec<u8>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, index: usize) {
        let data = self.data;
        match node {
            Node::Scalar(column) => match (self.layout[*column].kind, data.get(*column, index)) {
                (Kind::Char, _) => self.string(&data.text(*column, index..index + 1)),
                (Kind::Bool, value) => _ = write!(self.out, "{}", value != 0),
                (Kind::Real, value) => {
                    write_real(&mut self.out, value, self.layout[*column].decimals)
                }
                (_, value) => _ = write!(self.out, "{value}"),
            },
            Node::Text { length, letter, .. } => {
                self.string(&data.text(*letter, data.span(*length, index)))
            }
            Node::List { length, item, form: Form::Tree { depth, binary } } => {
                let span = data.span(*length, index);
                let depths: Vec<_> =
                    data.values(*depth, span.clone()).map(|level| level as u32).collect();
                self.list(tree::level_order(&depths, *binary), |writer, slot| match slot {
                    Some(position) => writer.node(item, span.start + position),
                    None => writer.out.extend(b"null"),
                });
            }
            Node::List { length, item, .. } => {
                self.list(data.span(*length, index), |w, n| w.node(item, n))
            }
            Node::Record(members) => self.list(members.iter(), |w, member| w.node(member, index)),
            Node::Choice { .. } | Node::Literal(_) | Node::LineEnd => {}
        }
    }

    fn list<T>(&mut self, items: impl Iterator<Item = T>, mut element: impl FnMut(&mut Self, T)) {
        self.out.push(b'[');
        for (position, item) in items.enumerate() {
            if position > 0 {
                self.out.push(b',');
            }
            element(self, item);
        }
        self.out.push(b']');
    }

    fn string(&mut self, text: &str) {
        _ = serde_json::to_writer(&mut self.out, text);
    }
}
