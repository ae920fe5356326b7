//! A stdin problem's input: words and lines, in the order of its input format.

use std::io::Write;

use super::{parse_real, write_real, Misfit};
use crate::constraints::model::{Data, Evaluator, Form, Id, Kind, Layout, Node, Range, Until};

pub fn parse(layout: &Layout, root: &Node, text: &str) -> Result<Data, Misfit> {
    let ranges = vec![Range::ANY; layout.columns.len()];
    let mut parser = Parser {
        layout,
        evaluator: Evaluator::new(layout, &ranges),
        rest: text,
        data: Data::new(layout),
        path: Vec::new(),
        due: None,
    };
    match parser.node(root, false) {
        Some(()) if parser.rest.trim().is_empty() => Ok(parser.data),
        Some(()) => Err(misfit(layout, None, text, parser.rest)),
        None => Err(misfit(layout, parser.due, text, parser.rest)),
    }
}

fn misfit(layout: &Layout, column: Option<Id>, text: &str, rest: &str) -> Misfit {
    let rest = rest.trim_start();
    let line =
        1 + text[..text.len() - rest.len()].trim_end_matches(['\n', '\r']).matches('\n').count();
    let line =
        line + usize::from(text[..text.len() - rest.len()].ends_with('\n') && !rest.is_empty());
    let found: String =
        rest.chars().take_while(|letter| !letter.is_whitespace()).take(20).collect();
    let reason = match column {
        Some(id) if found.is_empty() => {
            format!("the input ends where {} is expected", layout.whole(id))
        }
        Some(id) => format!("line {line} has {found:?} where {} is expected", layout.whole(id)),
        None => format!("line {line} has an unexpected {found:?}"),
    };
    Misfit { column, reason }
}

struct Parser<'a> {
    layout: &'a Layout,
    evaluator: Evaluator<'a>,
    rest: &'a str,
    data: Data,
    path: Vec<usize>,
    due: Option<Id>,
}

impl<'a> Parser<'a> {
    /// A glued node follows the one before it with no space between.
    fn node(&mut self, node: &Node, glued: bool) -> Option<()> {
        self.due = node.column();
        match node {
            Node::Scalar(column) if glued => {
                let mut letters = self.rest.chars();
                self.data.push(*column, letters.next().filter(|each| !each.is_control())? as i64);
                self.rest = letters.as_str();
            }
            Node::Scalar(column) => {
                let kind = self.layout[*column].kind;
                let value = self.word(|word| match kind {
                    Kind::Char => word.parse::<char>().ok().map(|letter| letter as i64),
                    Kind::Real => parse_real(word)
                        .filter(|_| word.len() < 2 || word.contains('.') || !word.starts_with('0')),
                    // With a leading zero it is a string of digits.
                    _ => word.parse().ok().filter(|_| word.len() < 2 || !word.starts_with('0')),
                })?;
                self.data.push(*column, value);
            }
            Node::Text { length, letter, whole_line } => {
                let mut text = self.rest.trim_start().lines().next()?;
                if !whole_line {
                    text = text.split_whitespace().next()?;
                }
                self.rest = &self.rest.trim_start()[text.len()..];
                self.data.push_text(*length, *letter, text);
            }
            Node::List { length, item, form: Form::Counted { count, glued } } => {
                self.evaluator.bind(&self.data, &self.layout.every(*length), &self.path);
                let count = self.evaluator.value(&self.data, count)?.single()?;
                // Rows may be empty, so a count can pass the text's length, but not by far.
                let count = usize::try_from(count).ok().filter(|&n| n <= self.rest.len() + 1000)?;
                self.data.push(*length, count as i64);
                if *glued && count > 0 {
                    self.rest = self.rest.trim_start();
                }
                for position in 0..count {
                    self.path.push(position);
                    self.node(item, *glued)?;
                    self.path.pop();
                }
                let is_cut = *glued && self.rest.starts_with(|next: char| !next.is_whitespace());
                (!is_cut || count == 0).then_some(())?;
            }
            Node::List { length, item, form: Form::Open(until) } => {
                // A count inside an item is looked up through this list, so it grows as it is read.
                let mut count = 0;
                self.data.push(*length, 0);
                while !self.is_at(until, count) {
                    let before = self.rest.len();
                    self.data.extend_last(*length, 1);
                    self.path.push(count);
                    self.node(item, false).filter(|()| self.rest.len() < before)?;
                    self.path.pop();
                    count += 1;
                }
            }
            Node::Literal(text) => text
                .split_whitespace()
                .try_for_each(|own| self.word(|word| (word == own).then_some(())))?,
            Node::Record(members) => {
                members.iter().try_for_each(|member| self.node(member, glued))?
            }
            Node::Choice { tag, variants } => {
                let chosen =
                    self.word(|word| variants.iter().position(|variant| variant.word == word))?;
                self.data.push_choice(*tag, variants, chosen);
                self.path.push(0);
                self.node(&variants[chosen].body, false)?;
                self.path.pop();
            }
            Node::List { .. } | Node::LineEnd => {}
        }
        Some(())
    }

    /// Whether a list with no count ends here, after `count` items.
    fn is_at(&self, until: &Until, count: usize) -> bool {
        let next = self.rest.trim_start();
        next.is_empty()
            || match until {
                Until::Line(words) => next
                    .lines()
                    .next()
                    .is_some_and(|line| line.split_whitespace().eq(words.split_whitespace())),
                Until::Word(word) => next.split_whitespace().next() == Some(word),
                Until::EndOfLine => {
                    count > 0 && self.rest[..self.rest.len() - next.len()].contains('\n')
                }
                Until::EndOfFile => false,
            }
    }

    fn word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let rest = self.rest.trim_start();
        let word = rest.split_whitespace().next()?;
        let value = read(word)?;
        self.rest = &rest[word.len()..];
        Some(value)
    }
}

pub fn write(layout: &Layout, root: &Node, data: &Data) -> Vec<u8> {
    let mut out = Vec::new();
    write_node(layout, root, data, 0, &mut out);
    out
}

fn write_node(layout: &Layout, node: &Node, data: &Data, index: usize, out: &mut Vec<u8>) {
    let begin_word = |out: &mut Vec<u8>| {
        if out.last().is_some_and(|&last| last != b'\n') {
            out.push(b' ');
        }
    };
    let word = |out: &mut Vec<u8>, text: &str| {
        begin_word(out);
        out.extend(text.as_bytes());
    };
    match node {
        Node::Scalar(column) if layout[*column].kind == Kind::Char => {
            word(out, &data.text(*column, index..index + 1))
        }
        Node::Scalar(column) => {
            begin_word(out);
            match (layout[*column].kind, data.get(*column, index)) {
                (Kind::Real, value) => write_real(out, value, layout[*column].decimals),
                (_, value) => _ = write!(out, "{value}"),
            }
        }
        Node::Text { length, letter, .. } => {
            word(out, &data.text(*letter, data.span(*length, index)))
        }
        Node::List { length, item, form } => match (form, item.column()) {
            (Form::Counted { glued: true, .. }, Some(letter)) => {
                word(out, &data.text(letter, data.span(*length, index)))
            }
            _ => data
                .span(*length, index)
                .for_each(|inner| write_node(layout, item, data, inner, out)),
        },
        Node::Record(members) => {
            members.iter().for_each(|member| write_node(layout, member, data, index, out))
        }
        Node::Choice { tag, variants } => {
            let variant = &variants[data.get(*tag, index) as usize];
            word(out, &variant.word);
            write_node(layout, &variant.body, data, data.span(variant.present, index).start, out);
        }
        Node::Literal(text) => word(out, text),
        Node::LineEnd => out.push(b'\n'),
    }
}
