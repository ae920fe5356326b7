//! Reads how the elements of a sequence relate: sorted, distinct, a permutation, or from another.

use super::ambiguity::Ambiguity;
use super::parser::Parser;
use super::promises::Ties;
use super::scope::{Place, Term, Value};
use crate::constraints::model::{Condition, Expr, Form, Id, Kind, Node, Op, Rule};

impl Parser<'_> {
    pub fn order(&mut self, subjects: &[Term]) -> Option<()> {
        if subjects.iter().all(Term::is_binary_tree) {
            if self.say("<search_tree>") {
                return self.search_trees(subjects);
            }
            let is_perfect = self.say("perfect");
            (is_perfect || self.say("complete")).then(|| self.say("binary? tree"))?;
            return self.complete_trees(subjects, is_perfect);
        }
        self.say("form?");
        let is_sorted = self.say("<sorted>");
        let key = self.attempt(|parser| {
            parser.need("by").and_then(|()| parser.past_fillers(Self::reference))
        });
        let is_strict = self.say("strictly");
        let is_reversed = self.say("non");
        let directions = ["ascending", "increasing", "descending", "decreasing"];
        let direction = directions
            .into_iter()
            .position(|word| self.say(word))
            .or((is_sorted && !is_reversed).then_some(0))?;
        self.say("order? sorted?");
        let ties = match () {
            () if is_strict => Ties::Excluded,
            () if direction % 2 == 1 && !is_reversed => Ties::IfShown,
            () => Ties::Allowed,
        };
        let key = key.or_else(|| {
            self.attempt(|parser| {
                parser.need("<sort_key>").and_then(|()| parser.past_fillers(Self::reference))
            })
        });
        let keys = key.unwrap_or_else(|| subjects.to_vec());
        self.all_sorted(&keys, (direction >= 2) != is_reversed, ties)
    }

    pub fn all_sorted(&mut self, terms: &[Term], descends: bool, ties: Ties) -> Option<()> {
        // "Increasing" is taken strictly, which is safe, until an example has a tie.
        let is_strict =
            ties == Ties::Excluded || ties == Ties::IfShown && !self.takes_other(Ambiguity::Ties);
        terms.iter().try_for_each(|term| self.sorted(term, descends, is_strict))
    }

    pub fn search_trees(&mut self, trees: &[Term]) -> Option<()> {
        self.all_sorted(trees, false, Ties::IfShown)
    }

    pub fn complete_trees(&mut self, trees: &[Term], is_perfect: bool) -> Option<()> {
        for tree in trees {
            let Node::List { form: Form::Tree { depth, binary: true }, .. } = tree.place()?.node
            else {
                return None;
            };
            self.add(Rule::Complete { depth });
            if is_perfect {
                self.one_of(
                    &[tree.length(self.layout)?],
                    (0..31).map(|power| (1 << power) - 1).collect(),
                )?;
            }
        }
        Some(())
    }

    pub fn sorted(&mut self, term: &Term, descends: bool, is_strict: bool) -> Option<()> {
        let [leaf] = &term.leaves(self.layout)[..] else { return None };
        let cell = leaf.expr()?.as_cell()?.clone();
        let is_own_row = term.place()?.at.len() + 1 >= cell.at.len();
        let mut next = cell.clone();
        let last = next.at.pop().filter(|last| {
            last.as_index().is_some()
                && is_own_row
                && self.layout[self.layout[cell.column].ancestors[next.at.len()]].kind
                    == Kind::Length
        })?;
        next.at.push(last.plus(1));
        let (low, high) = if descends { (next, cell) } else { (cell, next) };
        let expr =
            Expr::Cell(low).apply(if is_strict { Op::Less } else { Op::AtMost }, Expr::Cell(high));
        self.add(Rule::Holds(Condition::new(expr)?));
        Some(())
    }

    pub fn uniqueness(&mut self, subjects: &[Term]) -> Option<()> {
        self.need("<distinct>")?;
        self.say("<from_each_other>");
        match self.say("within row") {
            true => self.distinct_in_rows(subjects),
            false => self.all_distinct(subjects, self.mentions("<contains>")),
        }
    }

    pub fn distinct_in_rows(&mut self, subjects: &[Term]) -> Option<()> {
        for term in subjects {
            let item = term.place()?.node.clone();
            let within = self.layout[item.column()?].parent()?;
            self.add(Rule::Distinct { item, within, unordered: false });
        }
        Some(())
    }

    /// Requires what `distinct_elements` does. Several subjects must also differ from each other.
    pub fn all_distinct(&mut self, subjects: &[Term], is_content: bool) -> Option<()> {
        // Lone numbers differ from each other, and the elements of arrays among themselves.
        if subjects.len() > 1
            && subjects.iter().all(|term| term.place().is_some_and(|place| is_lone(self, place)))
            && !is_content
        {
            return (1..subjects.len())
                .try_for_each(|n| self.require_that(&subjects[..n], "!=", &subjects[n..=n]));
        }
        let columns: Option<Vec<_>> =
            subjects.iter().map(|term| self.subscripted_column(term)).collect();
        match columns.filter(|columns| columns.len() > 1 && !is_content) {
            Some(columns)
                if self.mentions("<pairwise>")
                    || !self.takes_other(Ambiguity::DistinctTogether) =>
            {
                for (count, &column) in columns.iter().enumerate() {
                    let earlier = columns[..count].iter().filter(|&&from| from != column);
                    earlier.for_each(|&from| self.add(Rule::Disjoint { column, from }));
                }
            }
            None if self.mentions("<pairwise>") => {
                let column = |term: &Term| term.place()?.node.column();
                subjects.iter().all(|term| column(term) == column(&subjects[0])).then_some(())?;
            }
            _ => {}
        }
        self.distinct_elements(subjects, is_content)
    }

    /// The column of a term such as `x_i`: any integer of one flat sequence.
    fn subscripted_column(&self, term: &Term) -> Option<Id> {
        let column = term.expr()?.as_cell().filter(|cell| cell.is_general())?.column;
        let list = self.layout[column].parent()?;
        let is_flat = self.layout[list].base.is_some()
            && self.layout.is_lone(list)
            && self.scope.calls.is_none();
        (is_flat && self.layout[column].kind == Kind::Integer && term.place()?.within.is_none())
            .then_some(column)
    }

    /// With `is_content`, the subjects are said to contain distinct things, and not to be distinct.
    pub fn distinct_elements(&mut self, subjects: &[Term], is_content: bool) -> Option<()> {
        for term in subjects {
            let place = term.place();
            let is_holder = place.is_some_and(|place| {
                place.within.is_none() && (is_lone(self, place) || is_content)
            });
            let items = match place.map(|place| &place.node) {
                Some(Node::List { item, .. })
                    if is_holder && matches!(**item, Node::List { .. }) && is_content =>
                {
                    term.leaves(self.layout)
                }
                Some(Node::List { .. } | Node::Text { .. }) if is_holder => {
                    term.element(self.layout, None)?
                }
                _ => vec![term.clone()],
            };
            items.iter().try_for_each(|item| self.distinct(item, false))?;
        }
        Some(())
    }

    pub fn distinct(&mut self, term: &Term, unordered: bool) -> Option<()> {
        let places = match &term.value {
            Value::Tuple(members) => members
                .iter()
                .map(|each| if let Value::Place(place) = each { Some(place) } else { None })
                .collect::<Option<_>>()?,
            _ => vec![term.place()?],
        };
        let first = *places.first()?;
        let column = first.node.column()?;
        places
            .iter()
            .all(|place| {
                place.at.iter().all(|each| each.as_index().is_some())
                    && place
                        .node
                        .column()
                        .is_some_and(|id| self.layout[id].parent() == self.layout[column].parent())
            })
            .then_some(())?;
        let levels = &self.layout[column].ancestors;
        let outermost = levels
            .get(self.layout.unnamed_levels(column))
            .or(levels.first().filter(|_| self.scope.calls.is_some()));
        let item = if places.len() > 1 {
            Node::Record(places.iter().map(|place| place.node.clone()).collect())
        } else {
            first.node.clone()
        };
        self.add(Rule::Distinct { item, within: first.within.or(outermost.copied())?, unordered });
        Some(())
    }

    pub fn permutation(&mut self, subjects: &[Term]) -> Option<()> {
        let leaves = self.all_leaves(subjects);
        self.say("<forms>");
        let is_announced = self.say("<permutation>");
        if let Some(source) = self.past_fillers(|parser| {
            parser
                .reference()
                .filter(|terms| terms.iter().all(|term| term.length(parser.layout).is_some()))
        }) {
            return is_announced.then(|| self.rearranges(&leaves, &source))?;
        }
        self.say("<numbers_from>");
        let ends = self.past_fillers(Self::first_and_last);
        (is_announced || ends.is_some() && self.say("permutation")).then_some(())?;
        self.permutes_range(&leaves, ends)
    }

    pub fn rearranges(&mut self, leaves: &[Term], source: &[Term]) -> Option<()> {
        let ([leaf], [source]) = (leaves, &self.all_leaves(source)[..]) else { return None };
        let (column, of) = (leaf.place()?.node.column()?, source.place()?.node.column()?);
        (column != of
            && self.layout.is_lone(self.layout[column].parent()?)
            && self.layout[column].ancestors.len() == self.layout[of].ancestors.len())
        .then(|| self.add(Rule::Rearranged { column, of }))?;
        self.require_that(&[leaf.length(self.layout)?], "==", &[source.length(self.layout)?])
    }

    /// Without `ends`, the values are as many as the sequence is long, and start at 0 or 1.
    pub fn permutes_range(&mut self, leaves: &[Term], ends: Option<(Expr, Expr)>) -> Option<()> {
        for leaf in leaves {
            let (length, first) =
                (leaf.length(self.layout)?, i128::from(!self.takes_other(Ambiguity::FirstNumber)));
            let (low, high) =
                ends.clone().unwrap_or((Expr::Number(first), length.expr()?.plus(first - 1)));
            let [count, low, high] =
                [high.clone().apply(Op::Subtract, low.clone()).plus(1), low, high]
                    .map(|expr| [Value::Number(expr).into()]);
            let leaf = std::slice::from_ref(leaf);
            self.require_that(&low, "<=", leaf)?;
            self.require_that(leaf, "<=", &high)?;
            self.require_that(&[length], "==", &count)?;
            let place = leaf[0].place()?;
            self.distinct(
                &Value::Place(Place {
                    within: self.layout[place.node.column()?].parent(),
                    ..place.clone()
                })
                .into(),
                false,
            )?;
        }
        Some(())
    }

    /// `1 to n`, `[0, n - 1]`, `(1, 2, ..., N)`.
    fn first_and_last(&mut self) -> Option<(Expr, Expr)> {
        let close = self.open_bracket("[({");
        let first = self.single().filter(|first| first.as_number().is_some())?;
        let mut last = None;
        while [",", "…", "to", "through", "and", "~"].into_iter().any(|sign| self.eat(sign)) {
            last = self.single().or(last);
        }
        close.is_none_or(|close| self.eat(close)).then_some((first, last?))
    }

    pub fn membership(&mut self, subjects: &[Term]) -> Option<()> {
        self.say("<member_of>");
        self.say("at least once");
        let is_inside = self.tokens[self.at..]
            .iter()
            .take_while(|token| !self.scope.has(&token.text) || token.is("a"))
            .any(|token| token.is("in") || token.is("of"));
        (is_inside || self.tokens[self.at - 1].is("from")).then_some(())?;
        let source = self
            .subjects()
            .filter(|all| all.iter().all(|term| term.length(self.layout).is_some()))?;
        let [source] = &self.all_leaves(&source)[..] else { return None };
        let of = source.place()?.node.column().filter(|&id| self.layout.unnamed_levels(id) == 0)?;
        for leaf in self.texts(subjects) {
            let column = leaf
                .expr()?
                .as_cell()
                .filter(|cell| cell.is_general() && cell.column != of)?
                .column;
            (self.layout[column].kind == self.layout[of].kind)
                .then(|| self.add(Rule::Member { column, of }))?;
        }
        Some(())
    }
}

fn is_lone(parser: &Parser, place: &Place) -> bool {
    place.node.column().is_some_and(|id| parser.layout.unnamed_levels(id) == place.at.len())
}
