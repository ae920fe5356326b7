//! Turns a folded picture into columns, for one guess at what kind each variable is.

use super::fold::{Part, Repeat, COLUMN, ROW};
use super::items::Item;
use crate::constraints::format::Format;
use crate::constraints::model::{Condition, Expr, Form, Id, Kind, Node, Op, Rule, Variable};
use crate::constraints::rules::Rules;
use crate::statement::input::parser::{Options, Parser};
use crate::statement::input::scope::{Picks, Scope, Term};
use crate::statement::input::tokens::tokens;
use crate::statement::input::Outline;

/// What a variable's text turns out to be, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    Integer,
    Real,
    /// One character. In a row, with none between them.
    Glued,
    Char,
    Word,
    Line,
}

const MOST_COLUMNS: usize = 150;

pub struct Builder<'a> {
    /// The pictures that follow the first: one test case, or each kind of query.
    pub later: &'a [Vec<Part>],
    pub guess: &'a dyn Fn(&str, bool) -> Guess,
    pub rules: Rules,
    pub scope: Scope,
    /// The variable that each column comes from.
    pub sources: Vec<(Id, String)>,
    pub picks: Picks,
}

/// Stands for a picture that is given later.
pub fn is_placeholder(name: &str) -> bool {
    ["case", "test", "query", "event", "operation", "クエリ", "ケース"]
        .iter()
        .any(|word| name.to_lowercase().contains(word))
}

impl Builder<'_> {
    pub fn outline(mut self, parts: &[Part]) -> Result<(Outline, Vec<(Id, String)>), String> {
        let root = self.record(parts, None, false)?;
        if !self.later.is_empty() {
            return Err("nothing in the first picture, such as `case_1` or `query_1`, stands for the later ones".to_owned());
        }
        Ok((
            Outline { rules: self.rules, scope: self.scope, format: Format::Stdin(root) },
            self.sources,
        ))
    }

    fn record(
        &mut self,
        parts: &[Part],
        parent: Option<Id>,
        is_glued: bool,
    ) -> Result<Node, String> {
        let mut members = Vec::new();
        let mut rest = parts;
        while let [part, after @ ..] = rest {
            if self.rules.layout.columns.len() > MOST_COLUMNS {
                return Err("it has too many variables".to_owned());
            }
            let is_fellow = |next: &&Part| match (part, next) {
                (Part::Item(a), Part::Item(b)) => b.is_glued && a.name == b.name,
                _ => false,
            };
            let fellows = after.iter().take_while(is_fellow).count();
            rest = &after[fellows..];
            members.push(match part {
                Part::LineEnd => Node::LineEnd,
                Part::Repeat(repeat) => self.repeat(repeat, parent)?,
                // `c_1c_2c_3` needs no dots to be a row.
                Part::Item(item) if fellows > 0 => {
                    let mut item = item.clone();
                    let from = item.subscripts.pop().unwrap_or_default();
                    item.subscripts.push(COLUMN.to_owned());
                    let to = format!("{from}+{fellows}");
                    self.repeat(
                        &Repeat {
                            from,
                            to,
                            body: vec![Part::Item(item)],
                            is_along: true,
                            is_glued: true,
                        },
                        parent,
                    )?
                }
                Part::Item(item)
                    if is_placeholder(&item.name) && parent.is_some() && !self.later.is_empty() =>
                {
                    rest = &[];
                    self.later_pictures(parent)?
                }
                Part::Item(item) => self.variable(item, parent, is_glued)?,
            });
        }
        Ok(if members.len() == 1 { members.remove(0) } else { Node::Record(members) })
    }

    fn later_pictures(&mut self, parent: Option<Id>) -> Result<Node, String> {
        let later = self.later;
        let word = |parts: &Vec<Part>| match parts.first() {
            Some(Part::Item(item)) if item.is_literal() => Some(item.name.clone()),
            _ => None,
        };
        let words: Vec<_> = later.iter().map_while(word).collect();
        self.later = &later[words.len().max(1)..];
        if words.is_empty() {
            return self.record(&later[0], parent, false);
        }
        let tag = self.rules.layout.add("the kind of query".to_owned(), Kind::Variant, parent);
        self.rules.layout.columns[tag].limits.high = words.len() as i128 - 1;
        let mut variants = Vec::new();
        for (variant, word) in words.into_iter().enumerate() {
            let present = self.rules.layout.add(
                word.clone(),
                Kind::Present { tag, variant: variant as i64 },
                parent,
            );
            self.picks = vec![(self.rules.layout.variable(present), variant)];
            variants.push((
                word,
                present,
                self.record(&later[variant][1..], Some(present), false)?,
            ));
        }
        self.picks.clear();
        Ok(Node::Choice { tag, variants })
    }

    fn repeat(&mut self, repeat: &Repeat, parent: Option<Id>) -> Result<Node, String> {
        let (from, to) =
            (self.subscript(&repeat.from, parent)?, self.subscript(&repeat.to, parent)?);
        let count = to.apply(Op::Subtract, from.clone()).plus(1);
        let mut first = &repeat.body[..];
        while let [Part::Repeat(inner), ..] = first {
            first = &inner.body;
        }
        let [Part::Item(item), ..] = first else {
            return Err("its dots repeat nothing".to_owned());
        };
        let is_cases = is_placeholder(&item.name) && !self.later.is_empty();
        let layout = &mut self.rules.layout;
        let is_row = parent.is_some_and(|id| layout[id].base.is_some());
        let name = if is_cases {
            format!("{}s.length", item.name.replace("query", "querie"))
        } else {
            format!("{}{}.length", item.name, if is_row { "_#" } else { "" })
        };
        let length = layout.add(name, Kind::Length, parent);
        layout.columns[length].base =
            (!is_cases).then(|| from.as_number().map_or(1, |base| base.clamp(0, 1000) as i64));
        let condition =
            Condition::new(Expr::Cell(layout.every(length)).apply(Op::Equal, count.clone()));
        let line = format!("{0}_{{{1}}} ... {0}_{{{2}}}", item.name, repeat.from, repeat.to)
            .replace(ROW, "i");
        self.rules.stated.extend(condition.map(|condition| (Rule::Holds(condition), line)));
        let is_row = repeat.is_along && repeat.body.len() == 1;
        let glued = is_row && (self.guess)(&item.name, repeat.is_glued) == Guess::Glued;
        let item = self.record(&repeat.body, Some(length), glued)?.into();
        Ok(Node::List { length, item, form: Form::Counted { count, glued } })
    }

    fn subscript(&self, text: &str, parent: Option<Id>) -> Result<Expr, String> {
        let row = parent.and_then(|id| self.rules.layout.variable(id).letter()).unwrap_or('i');
        let words = tokens(&text.replace(ROW, &format!("({row})")));
        let mut parser = Parser::new(&words, &self.scope, &self.rules, Options::default());
        let fits = |expr: &Expr| {
            let levels = |id: Id| &self.rules.layout[id].ancestors;
            let is_outer = |id: &Id| {
                levels(*id).last().is_none_or(|outer| {
                    parent.is_some_and(|own| own == *outer || levels(own).contains(outer))
                })
            };
            let around =
                parent.into_iter().flat_map(|own| levels(own).iter().copied().chain([own]));
            let counters: Vec<_> = around.map(|id| self.rules.layout.variable(id)).collect();
            expr.variables().iter().all(|each| counters.contains(each))
                && expr.cells().iter().all(|cell| !cell.is_general() || is_outer(&cell.column))
        };
        let expr = parser.single().filter(|expr| parser.at == words.len() && fits(expr));
        expr.ok_or_else(|| {
            format!("the subscript `{}` is no number that comes before it", text.replace(ROW, "i"))
        })
    }

    fn variable(
        &mut self,
        item: &Item,
        parent: Option<Id>,
        is_glued: bool,
    ) -> Result<Node, String> {
        if item.is_literal() {
            return Err(format!("`{}` is no variable", item.name));
        }
        if is_placeholder(&item.name) && parent.is_some() {
            return Err(format!("no picture after it shows what one `{}` is", item.name));
        }
        let layout = &mut self.rules.layout;
        let around = parent.map_or(Vec::new(), |id| [&layout[id].ancestors[..], &[id]].concat());
        let levels: Vec<Variable> = around
            .into_iter()
            .filter(|&id| layout[id].base.is_some())
            .map(|id| layout.variable(id))
            .collect();
        let (mut word, mut subscripts, mut shown) = (item.name.clone(), Vec::new(), Vec::new());
        for subscript in &item.subscripts {
            let level = [(ROW, levels.first()), (COLUMN, levels.last())]
                .into_iter()
                .find(|each| each.0 == subscript);
            match (level.and_then(|each| each.1), subscript.parse::<u32>()) {
                (Some(variable), _) => {
                    subscripts.push(Expr::Index(*variable));
                    shown.push("#");
                }
                (_, Ok(number)) => {
                    subscripts.push(Expr::Number(number.into()));
                    shown.push(subscript);
                }
                _ => word = format!("{word}_{subscript}"),
            }
        }
        let name = match &shown[..] {
            [] => word.clone(),
            [one] => format!("{word}_{one}"),
            _ => format!("{word}_{{{}}}", shown.join(",")),
        };
        let first = layout.columns.len();
        let node = match (self.guess)(&item.name, is_glued) {
            Guess::Integer => Node::Scalar(layout.add(name, Kind::Integer, parent)),
            Guess::Real => Node::Scalar(layout.add(name, Kind::Real, parent)),
            Guess::Glued | Guess::Char => Node::Scalar(layout.add(name, Kind::Char, parent)),
            guess => {
                let length = layout.add(format!("{name}.length"), Kind::Length, parent);
                // An empty word could not be read back.
                (layout.columns[length].base, layout.columns[length].limits.low) = (Some(1), 1);
                Node::Text {
                    length,
                    letter: layout.add(format!("{name}[#]"), Kind::Char, Some(length)),
                    whole_line: guess == Guess::Line,
                }
            }
        };
        self.sources.push((first, item.name.clone()));
        let term =
            Term { picks: self.picks.clone(), ..Term::of(node.clone(), layout.every(first).at) };
        self.scope.add(&word, subscripts, term.clone());
        self.scope.inputs.push(term);
        Ok(node)
    }
}
