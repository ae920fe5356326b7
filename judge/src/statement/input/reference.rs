//! Reads a mention of the input: `nums[i]`, `A_{i,j}`, `ui`, `grid[0].length`, `Node.val`.

use super::ambiguity::Ambiguity;
use super::parser::Parser;
use super::scope::{Term, Value};
use super::tokens::Class;
use crate::constraints::model::{Expr, Form, Node, Op, Total, Variable};

impl Parser<'_> {
    pub fn reference(&mut self) -> Option<Vec<Term>> {
        let terms = self.attempt(Self::mention)?;
        Some(self.attempt(|parser| parser.series(&terms)).unwrap_or(terms))
    }

    fn mention(&mut self) -> Option<Vec<Term>> {
        let mut terms = self.attempt(Self::name).or_else(|| self.attempt(Self::unknown_name))?;
        while let Some(next) = self.attempt(|parser| parser.suffix(&terms)) {
            terms = next;
        }
        Some(terms)
    }

    fn suffix(&mut self, terms: &[Term]) -> Option<Vec<Term>> {
        let layout = self.layout;
        self.peek().filter(|token| token.is_glued)?;
        if self.eat("[") {
            let mut subscript = self.subscript(terms.first()?.place()?.at.len())?;
            self.expect("]")?;
            // The width of the first row stands for that of all.
            let is_width = self.tokens[self.at..]
                .first_chunk()
                .is_some_and(|[dot, word]| dot.is(".") && word.is("length"));
            if is_width
                && subscript == Expr::Number(0)
                && terms[0].place()?.at.is_empty()
                && !self.takes_other(Ambiguity::FirstRow)
            {
                subscript = Expr::Index(Variable::nth(0));
            }
            let elements: Vec<_> = terms
                .iter()
                .filter_map(|term| term.element(layout, Some(&subscript)))
                .flatten()
                .collect();
            return (!elements.is_empty()).then_some(elements);
        }
        self.expect(".")?;
        match self.take(Class::Word)?.lower.as_str() {
            "length" | "size" | "len" => {
                self.attempt(|parser| parser.expect("(").and_then(|()| parser.expect(")")));
                terms.iter().map(|term| term.length(layout)).collect()
            }
            "val" | "value" => Some(terms.iter().flat_map(|term| term.leaves(layout)).collect()),
            _ => None,
        }
    }

    /// A letter that names nothing is a variable, and so is a word such as `row`.
    fn subscript(&mut self, level: usize) -> Option<Expr> {
        let word = self.peek().filter(|token| {
            token.class == Class::Word
                && !self.scope.names.iter().any(|name| name.word == token.text)
        });
        let is_alone = self
            .tokens
            .get(self.at + 1)
            .is_some_and(|next| ["]", "}", ","].iter().any(|end| next.is(end)));
        match word.filter(|_| is_alone) {
            Some(word) if word.text.len() == 1 || word.is_in("<subscript_word>") => {
                self.at += 1;
                self.short_subscript(&word.text).or(Some(Expr::Index(Variable::nth(level))))
            }
            _ => self.single(),
        }
    }

    /// One that is written without brackets: a number, a variable or a name.
    fn short_subscript(&self, text: &str) -> Option<Expr> {
        let named = || match &self.scope.find(self.layout, text, &[])?[..] {
            [term]
                if !["i", "j"].contains(&text)
                    && self.scope.names.iter().any(|name| name.word == text) =>
            {
                term.expr()
            }
            _ => None,
        };
        let variable = || Variable::named(text.parse().ok()?).map(Expr::Index);
        text.parse::<u32>()
            .ok()
            .map(|number| Expr::Number(number.into()))
            .or_else(named)
            .or_else(variable)
    }

    fn name(&mut self) -> Option<Vec<Term>> {
        let (scope, layout) = (self.scope, self.layout);
        let word = self.take(Class::Word)?.text.as_str();
        let is_exact = scope.names.iter().any(|name| name.word == word);
        if is_exact || scope.has(word) && !["i", "j"].contains(&word) && !word.contains('_') {
            return scope.find(layout, word, &[]);
        }
        if let Some(stem) = word.strip_suffix('_') {
            let close = self.open_bracket("{(")?;
            let mut subscripts = Vec::new();
            while subscripts.is_empty() || self.eat(",") {
                match self.eat("ij") {
                    true => subscripts.extend(self.letters("ij")?),
                    false => subscripts.push(self.subscript(subscripts.len())?),
                }
            }
            self.expect(close)?;
            return scope.find(layout, stem, &subscripts);
        }
        if let Some((stem, tail)) = word.rsplit_once('_').filter(|(stem, _)| scope.has(stem)) {
            if let Some(terms) =
                self.letters(tail).and_then(|subscripts| scope.find(layout, stem, &subscripts))
            {
                return Some(terms);
            }
        }
        if scope.has(word) && word.contains('_') {
            return scope.find(layout, word, &[]);
        }
        // Copying turns `a_i` into `ai`.
        let mut splits =
            (1..word.len()).rev().map(|at| word.split_at(at)).filter(|(stem, _)| scope.has(stem));
        let (stem, mut subscripts) = splits.find_map(|(stem, tail)| {
            let is_index = tail.chars().all(|letter| "ijk".contains(letter));
            Some((
                stem,
                self.letters(tail).filter(|_| is_index || scope.most_subscripts(stem) > 0)?,
            ))
        })?;
        let glued = |parser: &Self, count: usize| {
            parser
                .tokens
                .get(parser.at..parser.at + count)
                .filter(|next| next.iter().all(|token| token.is_glued))
        };
        match glued(self, 2) {
            Some([comma, next])
                if comma.is(",")
                    && (scope.most_subscripts(stem) > subscripts.len() || next.is("j")) =>
            {
                subscripts.push(self.short_subscript(&next.text)?);
                self.at += 2;
            }
            Some([sign, one]) if one.is("1") && (sign.is("+") || sign.is("-")) => {
                let last = subscripts.pop()?;
                subscripts.push(last.plus(if sign.is("+") { 1 } else { -1 }));
                self.at += 2;
            }
            _ => {}
        }
        let terms = scope.find(layout, stem, &subscripts)?;
        self.meaning.restored.push(format!("{word} as {stem}_{}", &word[stem.len()..]));
        Some(terms)
    }

    fn letters(&self, tail: &str) -> Option<Vec<Expr>> {
        let each = || {
            tail.chars()
                .map(|letter| {
                    Variable::named(letter).filter(|_| "ijk".contains(letter)).map(Expr::Index)
                })
                .collect()
        };
        self.short_subscript(tail)
            .map(|subscript| vec![subscript])
            .or_else(each)
            .filter(|all: &Vec<_>| !all.is_empty())
    }

    /// A variable, any node, `n2` for `n^2`, or `NM` for a product.
    fn unknown_name(&mut self) -> Option<Vec<Term>> {
        let token = self.take(Class::Word)?;
        let word = token.text.as_str();
        if ["i", "j"].contains(&word) {
            return Some(vec![
                Value::Number(Expr::Index(Variable::named(word.parse().ok()?)?)).into()
            ]);
        }
        if token.lower.ends_with("node") && self.peek()?.is(".") {
            return Some(self.linked(|_| true)).filter(|all| !all.is_empty());
        }
        // Statements slip between `num[i]` and `nums[i]`.
        let other = word.strip_suffix('s').map_or(format!("{word}s"), str::to_owned);
        if self.peek().is_some_and(|next| next.is_glued && (next.is("[") || next.is(".")))
            && self.scope.has(&other)
            && word.len() > 2
        {
            self.meaning.restored.push(format!("{word} as {other}"));
            return self.scope.find(self.layout, &other, &[]);
        }
        let (first, second) = word.split_at_checked(1).filter(|_| word.len() == 2)?;
        let left = self.scope.find(self.layout, first, &[])?;
        if second == "2" && self.options.lost_superscripts {
            self.meaning.restored.push(format!("{word} as {first}^2"));
            return self.combine(&left, Op::Multiply, &left);
        }
        let is_name = |part: &str| self.scope.names.iter().any(|name| name.word == part);
        let right = self.scope.find(self.layout, second, &[]).filter(|_| {
            is_name(first) && is_name(second) && self.scope.conventions.omits_times_sign
        })?;
        self.combine(&left, Op::Multiply, &right)
    }

    /// The trees and linked lists among the inputs.
    pub fn linked(&self, wanted: fn(&Form) -> bool) -> Vec<Term> {
        let is_linked =
            |node: &Node| matches!(node, Node::List { form: Form::Linked | Form::Tree { .. }, .. });
        let all = self.scope.inputs.iter().flat_map(|input| input.down_to(self.layout, is_linked));
        let is_wanted = |node: &Node| matches!(node, Node::List { form, .. } if wanted(form));
        all.filter(|term| term.place().is_some_and(|place| is_wanted(&place.node))).collect()
    }

    /// The rest of `A_1, A_2, ..., A_N`, of such a sum, or of such a chain of comparisons.
    fn series(&mut self, first: &[Term]) -> Option<Vec<Term>> {
        let [first] = first else { return None };
        let mut place = first
            .place()
            .filter(|place| place.at.last().is_some_and(|last| last.as_number().is_some()))?
            .clone();
        let sign = self.take(Class::Sign)?.text.as_str();
        let is_fellow = |terms: Vec<Term>| {
            terms.first()?.place().filter(|next| next.node == place.node).map(|_| ())
        };
        while !self.eat("…") {
            self.mention().and_then(is_fellow)?;
            self.expect(sign)?;
        }
        self.eat(sign);
        self.mention().and_then(is_fellow)?;
        self.attempt(|parser| {
            parser.expect(sign).and_then(|()| parser.mention()).and_then(is_fellow)
        });
        *place.at.last_mut()? =
            self.layout.any_position(self.layout[place.node.column()?].parent()?);
        let any = first.with(Value::Place(place));
        match sign {
            "," => {}
            "+" => return self.total(Total::Sum, &[any]),
            "<" | "<=" | ">" | ">=" => {
                self.sorted(&any, sign.starts_with('>'), !sign.ends_with('='))?
            }
            _ => return None,
        }
        Some(vec![any])
    }
}
