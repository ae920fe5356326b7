//! Reads the names that a statement gives to the members of a row.

use super::parser::Parser;
use super::scope::{combined, Name, Term};
use super::tokens::Class;
use crate::constraints::model::{Expr, Variable};

impl Parser<'_> {
    /// Names the members of a row, as `edges[i] = [u_i, v_i]` and `u_i == edges[i][0]` do.
    pub fn definition(&mut self) -> Option<()> {
        let rows = self.past_fillers(Self::reference)?;
        self.expect("==").or_else(|| self.need("<row_format>"))?;
        let close = self.open_bracket("[({")?;
        let mut words = Vec::new();
        while words.is_empty() || self.eat(",") {
            words.push(self.new_name()?);
        }
        self.expect(close)?;
        self.name_members(&rows, &words)
    }

    pub fn name_members(&mut self, rows: &[Term], words: &[String]) -> Option<()> {
        for row in rows {
            let length = row.length(self.layout)?;
            self.require_that(&[length], "==", &[Term::number(words.len() as i128)])?;
            for (position, word) in words.iter().enumerate() {
                let mut member =
                    row.element(self.layout, Some(&Expr::Number(position as i128)))?.pop()?;
                // Two arrays may both call their members `u` and `v`.
                member.picks = combined(
                    &member.picks,
                    &vec![(Variable::unnamed(Variable::COUNT), row.place()?.node.column()?)],
                )
                .filter(|_| !row.place().is_some_and(|p| p.at.is_empty()))
                .unwrap_or(member.picks);
                self.define(word, member)?;
            }
        }
        Some(())
    }

    /// A word with its subscript, however that is written.
    pub fn new_name(&mut self) -> Option<String> {
        let mut word = self.take(Class::Word)?.text.clone();
        if word.ends_with('_') && self.eat("{") {
            word += &self.take(Class::Word)?.text;
            self.expect("}")?;
        }
        Some(word)
    }

    pub fn define(&mut self, word: &str, term: Term) -> Option<()> {
        let named =
            term.place()?.at.iter().filter_map(Expr::as_index).map(|(variable, _)| variable);
        let variables: Vec<_> = named.filter(|variable| variable.letter().is_some()).collect();
        let letters: String = variables.iter().filter_map(|each| each.letter()).collect();
        let stem = word
            .strip_suffix(&letters)
            .map(|stem| stem.trim_end_matches('_'))
            .filter(|stem| !stem.is_empty());
        // `taxi` may be a whole word, so the subscript is allowed but not demanded.
        let subscripts = variables.into_iter().map(Expr::Index).collect();
        self.meaning.names.push(Name { word: stem.unwrap_or(word).to_owned(), subscripts, term });
        Some(())
    }
}
