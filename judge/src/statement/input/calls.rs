//! Reads rules on the calls of a class, or on typed queries. The words may come in any order.

use super::parser::Parser;
use super::phrases;
use super::scope::{Term, Value};
use super::tokens::Class;
use crate::constraints::model::{Cell, Expr, Id, Kind, Range, Rule};

/// A method of a class, or a kind of query.
struct Method {
    /// In lower case, without underscores.
    name: String,
    variant: i64,
    has_parameters: bool,
}

impl Parser<'_> {
    /// The column that says which method each call is to, and the methods.
    fn methods(&self) -> Option<(Id, Vec<Method>)> {
        let layout = self.layout;
        let tag = layout.ids().find(|&id| layout[id].kind == Kind::Variant)?;
        let method = |id: Id| match layout[id].kind {
            Kind::Present { tag: own, variant } if own == tag => Some(Method {
                name: layout[id].name.to_lowercase().replace('_', ""),
                variant,
                has_parameters: layout.columns.iter().any(|column| column.parent() == Some(id)),
            }),
            _ => None,
        };
        Some((tag, layout.ids().filter_map(method).collect()))
    }

    fn take_method(&mut self, methods: &[Method]) -> Option<i64> {
        let name = self.peek()?.lower.replace('_', "");
        methods
            .iter()
            .find(|method| method.name == name)
            .inspect(|_| self.at += 1)
            .map(|method| method.variant)
    }

    /// "At most 10^4 calls will be made to get and put."
    pub fn call_count(&mut self) -> Option<()> {
        let length = self.scope.calls.as_ref().filter(|_| self.mentions("<call>"))?.column()?;
        let (tag, methods) = self.methods()?;
        let (mut named, mut sign, mut count) = (Vec::new(), None, None);
        while !self.is_finished() {
            let is_number =
                self.peek().is_some_and(|next| next.class == Class::Number || next.is("one"));
            if let Some(method) = self.take_method(&methods) {
                named.push(method);
            } else if sign.is_none() && self.say("<at_most_calls>") {
                sign = Some("<=");
            } else if sign.is_none() && self.say("at least") {
                sign = Some(">=");
            } else if sign.is_some() && count.is_none() && is_number {
                count = Some(self.small_number()?);
            } else if self.is_filler(self.at) {
                self.at += 1;
            } else {
                self.need("<call_count_word>")?;
            }
        }
        let (sign, count) = (sign?, count?);
        named.sort_unstable();
        named.dedup();
        if !named.is_empty() && named.len() < methods.len() {
            let times =
                if sign == "<=" { Range::new(0, count) } else { Range::new(count, Range::FAR) };
            self.add(Rule::Count { column: tag, within: length, values: named, times });
            return Some(());
        }
        let calls = Value::Number(Expr::Cell(Cell { column: length, at: Vec::new() }));
        self.require_that(&[calls.into()], sign, &[Term::number(count)])
    }

    /// "There is at least one query of type 2 or 3."
    pub fn query_occurs(&mut self) -> Option<()> {
        self.need("<query_occurs>")?;
        let mut words = Vec::new();
        while words.is_empty() || self.eat("or") {
            words.push(self.peek()?.lower.clone());
            self.at += 1;
        }
        self.require_query(&words)
    }

    /// At least one query starts with one of the words.
    pub fn require_query(&mut self, words: &[String]) -> Option<()> {
        let (tag, methods) = self.methods()?;
        let variant = |word: &String| {
            Some(methods.iter().find(|method| method.name.eq_ignore_ascii_case(word))?.variant)
        };
        let values = words.iter().map(variant).collect::<Option<_>>()?;
        let times = Range::new(1, Range::FAR);
        self.add(Rule::Count { column: tag, within: self.layout[tag].parent()?, values, times });
        Some(())
    }

    /// "pop and top are always called on a non-empty stack."
    pub fn non_empty_calls(&mut self) -> Option<()> {
        let (tag, methods) = self.methods()?;
        let (mut needs, mut is_promised) = (Vec::new(), false);
        while !self.is_finished() {
            if let Some(method) = self.take_method(&methods) {
                needs.push(method);
            } else if !is_promised && self.say("<non_empty_call>") {
                is_promised = true;
            } else if self.is_filler(self.at) {
                self.at += 1;
            } else {
                self.need("<non_empty_call_word>")?;
            }
        }
        let of_kind = |kind: &str| {
            let is_of_kind =
                |method: &&Method| phrases::words(kind).any(|verb| method.name.starts_with(verb));
            methods.iter().filter(is_of_kind).collect::<Vec<_>>()
        };
        let (adds, removes) = (of_kind("<adding_method>"), of_kind("<removing_method>"));
        // What `remove(x)` or `get(index)` needs depends on its argument, so a count cannot tell.
        let is_countable = !removes.iter().any(|method| method.has_parameters)
            && !needs.iter().any(|&variant| methods[variant as usize].has_parameters)
            && of_kind("<clearing_method>").is_empty();
        let [adds, removes] =
            [adds, removes].map(|all| all.iter().map(|method| method.variant).collect::<Vec<_>>());
        (is_promised && is_countable && !adds.is_empty() && !needs.is_empty())
            .then(|| self.add(Rule::NonEmpty { tag, adds, removes, needs }))
    }
}
