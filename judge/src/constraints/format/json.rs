//! A function's arguments, or a class's calls. Values go straight into their columns, since a
//! tree of values would take many times the text's size.

use std::io::Write;

use super::{misfit, parse_real, write_real, Format, Misfit};
use crate::constraints::model::{tree, Data, Form, Id, Kind, Layout, Node};

pub fn parse(layout: &Layout, format: &Format, text: &str) -> Result<Vec<Data>, Misfit> {
    let mut parser = Parser { layout, rest: text, data: Data::new(layout), due: None };
    let mut inputs = Vec::new();
    loop {
        let before = parser.rest.len();
        if parser.input(format).is_none() || parser.rest.len() == before && before > 0 {
            return Err(misfit(layout, parser.due, text, parser.rest));
        }
        inputs.push(std::mem::replace(&mut parser.data, Data::new(layout)));
        if parser.rest.trim().is_empty() {
            return Ok(inputs);
        }
    }
}

struct Parser<'a> {
    layout: &'a Layout,
    rest: &'a str,
    data: Data,
    due: Option<Id>,
}

impl<'a> Parser<'a> {
    fn input(&mut self, format: &Format) -> Option<()> {
        match format {
            Format::Arguments(arguments) => arguments.iter().try_for_each(|argument| {
                let before = self.rest;
                if self.word().is_empty() || !self.eat("=") {
                    self.rest = before;
                }
                self.node(argument)?;
                self.eat(",");
                Some(())
            }),
            Format::Calls { constructor, calls: Node::List { length, item, .. }, .. } => {
                let Node::Choice { tag, variants } = &**item else { return None };
                self.due = Some(*length);
                let names = self.list(|parser, position| {
                    let name = parser.string()?;
                    if position > 0 {
                        let chosen = variants.iter().position(|variant| variant.word == name)?;
                        parser.data.push(*tag, chosen as i64);
                        for (index, variant) in variants.iter().enumerate() {
                            parser.data.push(variant.present, (index == chosen).into());
                        }
                    }
                    Some(())
                })?;
                self.data.push(*length, names.checked_sub(1)? as i64);
                self.eat(",");
                let lists = self.list(|parser, position| match position {
                    0 => parser.node(constructor),
                    _ if position < names => {
                        parser.node(&variants[parser.data.get(*tag, position - 1) as usize].body)
                    }
                    _ => None,
                })?;
                (lists == names).then_some(())
            }
            _ => None,
        }
    }

    fn node(&mut self, node: &Node) -> Option<()> {
        self.due = node.column();
        match node {
            Node::Scalar(column) => {
                let value = self.scalar(*column)?;
                self.data.push(*column, value);
            }
            Node::Text { length, letter, .. } => {
                let text = self.string()?;
                self.data.push_text(*length, *letter, &text);
            }
            Node::List { length, item, form: Form::Tree { depth, binary } } => {
                let (column, mut slots, mut values) = (item.column()?, Vec::new(), Vec::new());
                self.list(|parser, _| {
                    slots.push(!parser.eat("null"));
                    if slots.last() == Some(&true) {
                        values.push(parser.scalar(column)?);
                    }
                    Some(())
                })?;
                for (node, level) in tree::from_level_order(&slots, *binary)? {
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
                let count = self.list(|parser, position| parser.node(members.get(position)?))?;
                (count == members.len()).then_some(())?;
            }
            Node::Choice { .. } | Node::Literal(_) | Node::LineEnd => return None,
        }
        Some(())
    }

    fn scalar(&mut self, column: Id) -> Option<i64> {
        let before = self.rest;
        let value = match self.layout[column].kind {
            Kind::Char => {
                self.string().and_then(|text| text.parse::<char>().ok()).map(|each| each as i64)
            }
            Kind::Bool => self.word().parse::<bool>().ok().map(i64::from),
            Kind::Real => parse_real(self.word()),
            _ => self.word().parse().ok(),
        };
        if value.is_none() {
            self.rest = before;
        }
        value
    }

    fn list(&mut self, mut element: impl FnMut(&mut Self, usize) -> Option<()>) -> Option<usize> {
        self.eat("[").then_some(())?;
        let mut count = 0;
        while !self.eat("]") {
            (count == 0 || self.eat(",")).then_some(())?;
            element(self, count)?;
            count += 1;
        }
        Some(count)
    }

    fn string(&mut self) -> Option<String> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text = strings.next()?.ok()?;
        self.rest = &self.rest[strings.byte_offset()..];
        Some(text)
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_ascii_start();
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_+-.".contains(byte);
        let word;
        (word, self.rest) = rest.split_at(rest.bytes().take_while(is_part).count());
        word
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.trim_ascii_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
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
