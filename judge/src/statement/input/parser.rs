//! A cursor over one sentence, which can back up. A sentence counts as read only when every token
//! of it was taken, so none is ever understood in part.

use super::scope::{Name, Scope};
use super::tokens::{Class, Token};
use crate::constraints::model::{Layout, Rule};
use crate::constraints::rules::Rules;

/// Steps and nesting allowed for one sentence, so that no text can hang the reader.
const FUEL: usize = 20_000;
const DEEPEST: usize = 48;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether `105` may be `10^5`.
    pub lost_superscripts: bool,
    /// Take the other reading of what is ambiguous, since the examples break the first.
    pub second_reading: bool,
    /// Whether the bounds are all read, which a graph's vertices are taken from.
    pub has_bounds: bool,
}

#[derive(Clone, Default)]
pub struct Reading {
    pub rules: Vec<Rule>,
    pub names: Vec<Name>,
    /// Such as `105 as 10^5`.
    pub restored: Vec<String>,
}

pub struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub scope: &'a Scope,
    pub known: &'a Rules,
    pub layout: &'a Layout,
    pub options: Options,
    pub reading: Reading,
    fuel: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], scope: &'a Scope, known: &'a Rules, options: Options) -> Self {
        Self {
            tokens,
            at: 0,
            scope,
            known,
            layout: &known.layout,
            options,
            reading: Reading::default(),
            fuel: FUEL,
            depth: 0,
        }
    }

    /// Undoes all that `read` did if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.depth < DEEPEST)?;
        let Reading { rules, names, restored } = &self.reading;
        let before = (self.at, rules.len(), names.len(), restored.len());
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        if result.is_none() {
            self.at = before.0;
            self.reading.rules.truncate(before.1);
            self.reading.names.truncate(before.2);
            self.reading.restored.truncate(before.3);
        }
        result
    }

    /// Tries `read` here, and then after each filler, since `a` may be an article or an array.
    pub fn past_fillers<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|parser| loop {
            match parser.attempt(&mut read) {
                None if parser.is_filler(parser.at) => parser.at += 1,
                result => return result,
            }
        })
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn take(&mut self, class: Class) -> Option<&'a Token> {
        self.peek().filter(|token| token.class == class).inspect(|_| self.at += 1)
    }

    /// Takes exactly this token, if it is next.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.is(text));
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn is_filler(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return false };
        let joins = || {
            token.is_glued
                && self
                    .tokens
                    .get(at + 1)
                    .is_some_and(|next| next.class == Class::Word && next.is_glued)
        };
        token.is_filler || token.is("-") && joins()
    }

    /// Takes a phrase, with any fillers in it. In the pattern `|` parts the words that may stand
    /// in one place, and `?` ends a place that may be empty. A plural matches too.
    pub fn say(&mut self, pattern: &str) -> bool {
        let mut at = self.at;
        for place in pattern.split(' ') {
            let words = place.strip_suffix('?').unwrap_or(place);
            let matches = |next: usize| {
                let token = &self.tokens[next];
                let singular = token.lower.strip_suffix('s').filter(|_| token.class == Class::Word);
                // `words[i]` and `Node.val` are names, whatever they spell.
                let is_name = || {
                    token.class == Class::Word
                        && self.tokens.get(next + 1).is_some_and(|after| {
                            after.is_glued
                                && (after.is("[") && self.scope.has(&token.text) || after.is("."))
                        })
                };
                words.contains(singular.unwrap_or(&token.lower))
                    && words.split('|').any(|word| token.is(word) || singular == Some(word))
                    && !is_name()
            };
            let stop = (at..self.tokens.len()).find(|&next| !self.is_filler(next) || matches(next));
            match stop.filter(|&next| matches(next)) {
                Some(next) => at = next + 1,
                None if words.len() < place.len() => {}
                None => return false,
            }
        }
        self.at = at;
        true
    }

    pub fn say_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.say(pattern))
    }

    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.say(pattern).then_some(())
    }

    pub fn is_finished(&self) -> bool {
        (self.at..self.tokens.len()).all(|at| self.is_filler(at))
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.tokens.iter().any(|token| {
            words
                .split('|')
                .any(|word| token.is(word) || token.lower.strip_suffix('s') == Some(word))
        })
    }

    pub fn add(&mut self, rule: Rule) {
        if !self.reading.rules.contains(&rule) {
            self.reading.rules.push(rule);
        }
    }
}
