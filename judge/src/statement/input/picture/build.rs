//! Turns a folded picture into columns, for one guess at what kind each variable is.

use super::fold::{Part, Repeat, COLUMN, ROW};
use super::items::Item;
use crate::constraints::format::Format;
use crate::constraints::model::{
    Condition, Expr, Form, Id, Kind, Node, Op, Rule, Spelling, Until, Variable, Variant, REAL_UNIT,
};
use crate::constraints::rules::Rules;
use crate::statement::input::parser::{Options, Parser};
use crate::statement::input::scope::{Picks, Scope, Term};
use crate::statement::input::tokens::tokens;
use crate::statement::input::{phrases, Outline};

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
    let name = name.to_lowercase();
    !name.starts_with('"')
        && (phrases::occurs("<test_placeholder>", &name)
            || phrases::occurs("<query_placeholder>", &name))
}

impl Builder<'_> {
    pub fn outline(mut self, parts: &[Part]) -> Result<(Outline, Vec<(Id, String)>), String> {
        let root = self.record(parts, None, false)?;
        if !self.later.is_empty() {
            return Err("it has several blocks, but the first has no `case_1` or `query_1` that refers to the others".to_owned());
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
                            until: None,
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
            Some(Part::Item(item)) => item.literal().map(str::to_owned),
            _ => None,
        };
        let words: Vec<_> = later.iter().map_while(word).collect();
        self.later = &later[words.len().max(1)..];
        if words.is_empty() {
            return self.record(&later[0], parent, false);
        }
        let tag = self.rules.layout.add_tag("the kind of query", words.len(), parent);
        let mut variants = Vec::new();
        for (variant, word) in words.into_iter().enumerate() {
            let present = self.rules.layout.add(
                word.clone(),
                Kind::Present { tag, variant: variant as i64 },
                parent,
            );
            self.picks = vec![(self.rules.layout.variable(present), variant)];
            let body = self.record(&later[variant][1..], Some(present), false)?;
            variants.push(Variant { word, present, body });
        }
        self.picks.clear();
        Ok(Node::Choice { tag, variants })
    }

    fn repeat(&mut self, repeat: &Repeat, parent: Option<Id>) -> Result<Node, String> {
        let from = self.subscript(&repeat.from, parent)?;
        let count = match repeat.until {
            None => {
                Some(self.subscript(&repeat.to, parent)?.apply(Op::Subtract, from.clone()).plus(1))
            }
            Some(_) => None,
        };
        let mut first = &repeat.body[..];
        while let [Part::Repeat(inner), ..] = first {
            first = &inner.body;
        }
        let [Part::Item(item), ..] = first else {
            return Err("its dots do not follow a variable".to_owned());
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
        let Some(count) = count else { return self.open_list(repeat, length) };
        let condition =
            Condition::new(Expr::Cell(layout.every(length)).apply(Op::Equal, count.clone()));
        let line = format!("{0}_{{{1}}} ... {0}_{{{2}}}", item.name, repeat.from, repeat.to)
            .replace(ROW, "i");
        self.rules.add(condition.map(Rule::Holds), &line);
        let is_row = repeat.is_along && repeat.body.len() == 1;
        let glued = is_row && (self.guess)(&item.name, repeat.is_glued) == Guess::Glued;
        let item = self.record(&repeat.body, Some(length), glued)?.into();
        Ok(Node::List { length, item, form: Form::Counted { count, glued } })
    }

    /// A list with no count, and the terminator after it. Its last subscript names its length.
    fn open_list(&mut self, repeat: &Repeat, length: Id) -> Result<Node, String> {
        let until = repeat.until.clone().unwrap_or(Until::EndOfFile);
        let layout = &mut self.rules.layout;
        layout.columns[length].limits.low = (until == Until::EndOfLine).into();
        let (name, at) = (repeat.to.split('_').next().unwrap_or_default(), layout.every(length).at);
        let subscripts = at
            .iter()
            .filter_map(Expr::as_index)
            .filter(|(variable, _)| variable.letter().is_some());
        let subscripts = subscripts.map(|(variable, _)| Expr::Index(variable)).collect();
        self.scope.add(name, subscripts, Term::of(Node::Scalar(length), at));
        let item = self.record(&repeat.body, Some(length), false)?;
        let end = match &until {
            Until::Line(words) => vec![Node::Literal(words.clone()), Node::LineEnd],
            Until::Word(word) => vec![Node::Literal(word.clone())],
            Until::EndOfLine | Until::EndOfFile => Vec::new(),
        };
        if let Some(Node::Literal(words)) = end.first() {
            self.rules.add(self.differs_from(&item, words), &format!("until {words:?}"));
        }
        let list = Node::List { length, item: item.into(), form: Form::Open(until) };
        Ok(Node::Record([vec![list], end].concat()))
    }

    /// The rule that keeps an item from looking like the terminator.
    fn differs_from(&self, item: &Node, terminator: &str) -> Option<Rule> {
        let layout = &self.rules.layout;
        let members = match item {
            Node::Record(members) => &members[..],
            _ => std::slice::from_ref(item),
        };
        if let [Node::Text { length, letter, whole_line }, ..] = *members {
            let text =
                if whole_line { terminator } else { terminator.split_whitespace().next()? };
            return Some(Rule::Spelled {
                length,
                letter,
                spelling: Spelling::Except(text.to_owned()),
            });
        }
        let differs =
            members.iter().zip(terminator.split_whitespace()).map_while(|(member, word)| {
                let Node::Scalar(column) = *member else { return None };
                let value = match layout[column].kind {
                    Kind::Char => word.parse::<char>().ok()? as i128,
                    Kind::Real => (word.parse::<f64>().ok()? * REAL_UNIT as f64).round() as i128,
                    _ => word.parse::<i64>().ok()?.into(),
                };
                Some(Expr::Cell(layout.every(column)).apply(Op::Differs, Expr::Number(value)))
            });
        Condition::new(differs.reduce(|any, next| any.apply(Op::Or, next))?).map(Rule::Holds)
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
            format!(
                "the subscript `{}` is not a number that comes earlier in the input",
                text.replace(ROW, "i")
            )
        })
    }

    fn variable(
        &mut self,
        item: &Item,
        parent: Option<Id>,
        is_glued: bool,
    ) -> Result<Node, String> {
        if let Some(text) = item.quoted() {
            return Ok(Node::Literal(text.to_owned()));
        }
        if item.literal().is_some() {
            return Err(format!(
                "`{0}` is not a variable; write \"{0}\" in quotes if it is fixed text",
                item.name
            ));
        }
        if is_placeholder(&item.name) && parent.is_some() {
            return Err(format!("no later block shows the format of one `{}`", item.name));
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
                .find(|(mark, _)| mark == subscript);
            match (level.and_then(|(_, variable)| variable), subscript.parse::<u32>()) {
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
