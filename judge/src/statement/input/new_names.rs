//! Reads the sentences that use a name which is no parameter, such as `n` for a length.

use super::lines::LineReader;
use super::parser::{Meaning, Options, Parser};
use super::promises::Promise;
use super::scope::Term;
use super::tokens::{Class, Token};
use crate::constraints::model::{Expr, Kind, Node, Rule};

impl LineReader<'_> {
    /// Reads `1 <= k <= n` where nothing defines `n`, if the input has just one flat sequence.
    pub fn with_guessed_length(
        &mut self,
        promise: &Promise,
        tokens: &[Token],
        options: Options,
    ) -> Option<Meaning> {
        let layout = &self.rules.layout;
        let mut lengths = layout.ids().filter(|&id| layout[id].is_sequence());
        let length = lengths.next().filter(|_| lengths.next().is_none() && !self.scope.has("n"))?;
        let is_flat = layout
            .columns
            .iter()
            .filter(|column| column.parent().is_some() && column.is_value())
            .count()
            == 1;
        (is_flat
            && self.scope.conventions.introduces_names
            && tokens.iter().any(|token| token.is("n")))
        .then_some(())?;
        let mut scope = self.scope.clone();
        scope.add("n", Vec::new(), Term::of(Node::Scalar(length), Vec::new()));
        let mut meaning = promise.meaning(Parser::new(tokens, &scope, &self.rules, options))?;
        meaning.notes.push(format!(
            "the constraints do not define n; assuming that it is {}",
            layout.name(length)
        ));
        Some(meaning)
    }

    /// Reads a sentence that brings in a name: `n == nums.length`, or `0 <= u_i == edges[i][0] < n`.
    pub fn with_new_names(
        &mut self,
        promise: &Promise,
        tokens: &[Token],
        options: Options,
    ) -> Option<Meaning> {
        if !self.scope.conventions.introduces_names
            || !tokens.iter().any(|token| token.is_in("<introduces_name>"))
        {
            return None;
        }
        let (scope, layout) = (self.scope.clone(), self.rules.layout.clone());
        for at in 0..tokens.len() {
            let mut parser = Parser::new(tokens, &self.scope, &self.rules, options);
            parser.at = at;
            let is_known = parser.attempt(Parser::reference).is_some()
                || at > 0 && (tokens[at - 1].is(".") || tokens[at - 1].is("["));
            parser.at = at;
            let member = parser.attempt(|parser| {
                let word = parser.new_name().filter(|_| !is_known && parser.eat("=="))?;
                let [term] = &parser.reference()?[..] else { return None };
                parser.define(&word, term.clone())
            });
            let (names, word) = (parser.meaning.names, &tokens[at].text);
            let is_short = word.len() == 1
                && (word != "a"
                    || tokens.get(at + 1).is_some_and(|next| next.class == Class::Sign))
                && word != "x";
            let is_equated = [at.wrapping_sub(1), at + 1]
                .iter()
                .any(|&near| tokens.get(near).is_some_and(|token| token.is("==")));
            if member.is_some() {
                names
                    .into_iter()
                    .for_each(|name| self.scope.add(&name.word, name.subscripts, name.term));
            } else if !is_known
                && tokens[at].class == Class::Word
                && (is_short || is_equated || tokens[at].is_in("<size_name>"))
                && self.rules.layout.columns.len() < 200
            {
                let id = self.rules.layout.add(word.clone(), Kind::Implied, None);
                self.scope.add(word, Vec::new(), Term::of(Node::Scalar(id), Vec::new()));
            }
        }
        let is_tied = |meaning: &Meaning, id| {
            let ties = |expr: &Expr| self.rules.is_tie(expr) && expr.columns().contains(&id);
            meaning
                .rules
                .iter()
                .any(|rule| matches!(rule, Rule::Holds(condition) if ties(&condition.expr)))
        };
        let is_new = self.scope.names.len() > scope.names.len();
        let meaning = is_new
            .then(|| promise.meaning(Parser::new(tokens, &self.scope, &self.rules, options)))
            .flatten();
        let meaning = meaning.filter(|meaning| {
            self.rules.layout.ids().skip(layout.columns.len()).all(|id| is_tied(meaning, id))
        });
        if meaning.is_none() {
            (self.scope, self.rules.layout) = (scope, layout);
        }
        meaning
    }
}
