//! Reads what a sentence is about: "the number of nodes in the tree", "all the values of nums".

use super::parser::Parser;
use super::scope::{Place, Term, Value};
use crate::constraints::model::{Cell, Expr, Form, Kind, Node, Total};

const VALUES: &str = "<value_noun>";
const LETTERS: &str = "<letter_noun>";
const STRINGS: &str = "<string_noun>";
const ROWS: &str = "<row_noun>";

fn is_text(node: &Node) -> bool {
    matches!(node, Node::Text { .. })
}

fn is_item(node: &Node) -> bool {
    !matches!(node, Node::List { .. })
}

impl Parser<'_> {
    pub fn subjects(&mut self) -> Option<Vec<Term>> {
        let mut terms = self.subject()?;
        while let Some(more) =
            self.attempt(|parser| parser.say("<list_joint>").then(|| parser.subject())?)
        {
            terms.extend(more);
        }
        Some(terms)
    }

    pub fn subject(&mut self) -> Option<Vec<Term>> {
        let mut terms = self.past_fillers(|parser| {
            let forms = [Self::measure, Self::parts_of, Self::named, Self::nodes, Self::noun];
            forms.into_iter().find_map(|form| parser.attempt(form))
        })?;
        // Chinese, Japanese and Korean put the noun last, and so does `s's length`.
        while let Some(next) = self.attempt(|parser| {
            parser.eat("the");
            let is_last = parser.tokens[parser.at - 1].is("the") || !parser.is_filler(parser.at);
            parser.peek().filter(|next| is_last && !next.is_in("<verb>"))?;
            match parser.noun_kind() {
                // In `s는 알파벳으로 이루어져 있습니다` the letters are what is said of `s`.
                Some(LETTERS) if parser.is_finished() => None,
                Some(noun) => parser.parts(noun, &terms),
                None if parser.say("length") => parser.lengths(&terms),
                None => parser.need("sum").and_then(|()| parser.sum(&terms)),
            }
        }) {
            terms = next;
        }
        Some(terms)
    }

    fn named(&mut self) -> Option<Vec<Term>> {
        // In "a node of the tree", `a` is no name.
        let is_article = self.peek()?.is("a")
            && self.tokens.get(self.at + 1).is_some_and(|next| next.is("node"));
        let terms = self.expression().filter(|_| !is_article)?;
        let is_input = |term: &Term| {
            term.expr().is_none_or(|expr| !expr.columns().is_empty())
                && !matches!(term.value, Value::Text(_) | Value::Real(_))
        };
        _ = self.eat("tree") || self.eat("array") || self.eat("list");
        terms.iter().all(is_input).then_some(terms)
    }

    fn measure(&mut self) -> Option<Vec<Term>> {
        let layout = self.layout;
        let nodes = |parser: &mut Self| {
            parser
                .past_fillers(Self::holders)
                .or_else(|| Some(parser.linked(|_| true)).filter(|all| !all.is_empty()))
        };
        if self.say("total? number node") {
            return nodes(self).and_then(|holders| self.lengths(&holders));
        }
        if let Some(found) = self.attempt(|parser| {
            let holders = nodes(parser)?;
            if parser.say("node count") {
                parser.lengths(&holders)
            } else {
                parser.need("maximum? height").and_then(|()| parser.heights(&holders))
            }
        }) {
            return Some(found);
        }
        if self.say("<height>") {
            let trees = nodes(self)?;
            return self.heights(&trees);
        }
        if self.say("<total_length>") {
            let strings = self.subject().map(|terms| self.texts(&terms))?;
            return self.sum(&self.lengths(&strings)?);
        }
        if self.say("total? sum") {
            let terms = self.subjects()?;
            return self.sum(&terms);
        }
        if self.say("<number_of_letters>") {
            let strings = self.subject().map(|terms| self.texts(&terms))?;
            let lengths = self.lengths(&strings)?;
            return self.sum(&lengths).or(Some(lengths));
        }
        if self.say("<number_of_distinct>") {
            let holders = self.subject()?;
            return self.total(Total::Distinct, &holders);
        }
        if self.say("absolute value") {
            return self
                .subject()?
                .iter()
                .flat_map(|term| term.leaves(layout))
                .map(|term| self.magnitude(&term))
                .collect();
        }
        self.say("<length_of>").then(|| self.subjects().and_then(|terms| self.lengths(&terms)))?
    }

    fn sum(&mut self, terms: &[Term]) -> Option<Vec<Term>> {
        match self.say("<over_tests>") {
            true => self.total_over_tests(terms),
            false => self.total(Total::Sum, terms),
        }
    }

    pub fn total_over_tests(&self, terms: &[Term]) -> Option<Vec<Term>> {
        let mut totals = self.total(Total::Sum, terms)?;
        for term in &mut totals {
            if let Value::Number(Expr::Total(_, cell)) = &mut term.value {
                cell.at.clear();
            }
        }
        Some(totals)
    }

    /// Returns the strings in the subjects. A subject with no string gives its single values.
    pub fn texts(&self, subjects: &[Term]) -> Vec<Term> {
        subjects.iter().flat_map(|term| term.down_to(self.layout, is_text)).collect()
    }

    pub fn lengths(&self, terms: &[Term]) -> Option<Vec<Term>> {
        terms.iter().map(|term| term.length(self.layout)).collect()
    }

    fn heights(&self, trees: &[Term]) -> Option<Vec<Term>> {
        let height = |term: &Term| {
            let Place { node: Node::List { form: Form::Tree { depth, .. }, .. }, at, .. } =
                term.place()?
            else {
                return None;
            };
            Some(term.with(Value::Number(
                Expr::Total(Total::Max, Cell { column: *depth, at: at.clone() }).plus(1),
            )))
        };
        trees.iter().map(height).collect()
    }

    /// "The binary tree", "each linked list", or their names.
    fn holders(&mut self) -> Option<Vec<Term>> {
        let mut all = self.holder()?;
        while let Some(more) = self
            .attempt(|parser| parser.need("and").and_then(|()| parser.past_fillers(Self::holder)))
        {
            all.extend(more);
        }
        Some(all)
    }

    fn holder(&mut self) -> Option<Vec<Term>> {
        let is_linked = |term: &Term| {
            matches!(
                term.place(),
                Some(Place { node: Node::List { form: Form::Linked | Form::Tree { .. }, .. }, .. })
            )
        };
        let by_name =
            |parser: &mut Self| parser.reference().filter(|terms| terms.iter().all(is_linked));
        if let Some(terms) = self.attempt(by_name) {
            _ = self.eat("tree") || self.eat("list");
            return Some(terms);
        }
        self.say("<structure_adjective>");
        let all = match self.say("<tree_noun>") {
            true => self.linked(|form| matches!(form, Form::Tree { .. })),
            false => {
                self.need("<list_noun>").map(|()| self.linked(|form| *form == Form::Linked))?
            }
        };
        self.attempt(by_name).or(Some(all)).filter(|all| !all.is_empty())
    }

    /// A tree or list, or the values of its nodes.
    pub fn nodes(&mut self) -> Option<Vec<Term>> {
        if !self.say("node value?") {
            let holders = self.holders()?;
            return Some(if self.say("node value?") {
                holders.iter().flat_map(|term| term.leaves(self.layout)).collect()
            } else {
                holders
            });
        }
        let holders = self.past_fillers(Self::holders).unwrap_or_else(|| self.linked(|_| true));
        Some(holders.iter().flat_map(|term| term.leaves(self.layout)).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    }

    fn noun_kind(&mut self) -> Option<&'static str> {
        [VALUES, LETTERS, STRINGS, ROWS].into_iter().find(|nouns| self.say(nouns))
    }

    /// "The values of nums", "the pairs (a, b)", "the array nums".
    fn parts_of(&mut self) -> Option<Vec<Term>> {
        let start = self.at;
        let noun = self.noun_kind();
        let has_preposition = self.eat("of") || self.eat("in");
        if noun.is_some() && has_preposition {
            let wholes = self.subjects()?;
            return self.parts(noun?, &wholes);
        }
        if noun.is_none() {
            self.at = start;
            self.need("<whole_noun>")?;
        }
        self.peek().filter(|next| {
            !next.is_glued && !self.is_filler(self.at) || next.is("a") && self.scope.has("a")
        })?;
        self.named()
    }

    fn parts(&self, noun: &str, wholes: &[Term]) -> Option<Vec<Term>> {
        let layout = self.layout;
        let part = |whole: &Term| match (noun, whole.place().map(|place| &place.node)) {
            (LETTERS, _) => Some(whole.leaves(layout)),
            (STRINGS, Some(Node::Text { .. })) => None,
            (VALUES, Some(Node::Text { .. })) if whole.place()?.at.is_empty() => {
                Some(whole.leaves(layout))
            }
            (ROWS, Some(Node::List { .. })) => whole.element(layout, None),
            _ => Some(whole.down_to(layout, is_item)),
        };
        Some(wholes.iter().map(part).collect::<Option<Vec<_>>>()?.concat())
    }

    /// "All strings", "the points": whatever among the inputs is of that kind.
    fn noun(&mut self) -> Option<Vec<Term>> {
        let layout = self.layout;
        let lists = || {
            self.scope
                .inputs
                .iter()
                .filter(|input| input.place().is_some_and(|place| !is_item(&place.node)))
        };
        let noun = self.noun_kind();
        let found: Vec<_> = match noun {
            Some(STRINGS | LETTERS) => {
                let all = self.texts(&self.scope.inputs).into_iter();
                let texts: Vec<_> = all
                    .filter(|term| term.place().is_some_and(|place| is_text(&place.node)))
                    .collect();
                return self
                    .parts(if noun == Some(LETTERS) { LETTERS } else { ROWS }, &texts)
                    .filter(|all| !all.is_empty());
            }
            Some(ROWS) => {
                let rows = lists().filter_map(|list| list.element(layout, None)).flatten();
                rows.filter(|row| row.kind(layout) != Some(Kind::Integer)).collect()
            }
            Some(_) => lists().flat_map(|list| list.down_to(layout, is_item)).collect(),
            None if self.say("<unnamed_array>") => {
                let is_plural = self.tokens[self.at - 1].is("arrays") && self.mentions("both")
                    || self.mentions("each");
                return Some(lists().cloned().collect::<Vec<_>>())
                    .filter(|all| all.len() == 1 || is_plural && all.len() == 2);
            }
            None => return None,
        };
        (found.len() == 1).then_some(found)
    }
}
