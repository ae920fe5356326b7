//! A backtracking cursor over the tokens of one sentence. A sentence counts as read only when all
//! its tokens were consumed, so none is ever understood in part.

use std::cell::RefCell;

use super::ambiguity::{Alternatives, Ambiguity};
use super::phrases;
use super::scope::{Name, Scope, Term};
use super::tokens::{tokens, Class, Token};
use crate::constraints::model::{Layout, Rule};
use crate::constraints::rules::Rules;

/// Steps and nesting allowed for one sentence, so that no text can hang the reader.
const FUEL: usize = 20_000;
const DEEPEST: usize = 48;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether `105` may be `10^5`.
    pub lost_superscripts: bool,
    pub alternatives: Alternatives,
    /// Whether all bounds have been read. A graph takes its number of vertices from them.
    pub has_bounds: bool,
}

/// What one sentence says.
#[derive(Clone, Default)]
pub struct Meaning {
    pub rules: Vec<Rule>,
    pub names: Vec<Name>,
    /// Such as `105 as 10^5`.
    pub restored: Vec<String>,
    /// Guesses that the user should check.
    pub notes: Vec<String>,
    pub ambiguities: Vec<Ambiguity>,
}

pub struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub scope: &'a Scope,
    pub known: &'a Rules,
    pub layout: &'a Layout,
    pub options: Options,
    pub meaning: Meaning,
    ambiguities: RefCell<Vec<Ambiguity>>,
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
            meaning: Meaning::default(),
            ambiguities: RefCell::default(),
            fuel: FUEL,
            depth: 0,
        }
    }

    pub fn finish(self) -> Meaning {
        Meaning { ambiguities: self.ambiguities.into_inner(), ..self.meaning }
    }

    /// Records that the sentence has this ambiguity, and returns whether to take its other reading.
    pub fn takes_other(&self, ambiguity: Ambiguity) -> bool {
        let mut met = self.ambiguities.borrow_mut();
        if !met.contains(&ambiguity) {
            met.push(ambiguity);
        }
        [Alternatives::All, Alternatives::One(ambiguity)].contains(&self.options.alternatives)
    }

    /// Undoes all that `read` did if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.depth < DEEPEST)?;
        let Meaning { rules, names, restored, notes, .. } = &self.meaning;
        let (at, rules, names, restored, notes) =
            (self.at, rules.len(), names.len(), restored.len(), notes.len());
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        if result.is_none() {
            self.at = at;
            self.meaning.rules.truncate(rules);
            self.meaning.names.truncate(names);
            self.meaning.restored.truncate(restored);
            self.meaning.notes.truncate(notes);
        }
        result
    }

    /// Reads a name or arithmetic that stands outside any sentence. The `sign` before it decides
    /// whether a number may be a power that has lost its superscript.
    pub fn arithmetic(&mut self, sign: Option<&str>, text: &str) -> Option<Vec<Term>> {
        let tokens = [tokens(sign.unwrap_or_default()), tokens(text)].concat();
        let mut inner = Parser::new(&tokens, self.scope, self.known, self.options);
        inner.at = usize::from(sign.is_some());
        (inner.meaning, inner.ambiguities) =
            (std::mem::take(&mut self.meaning), std::mem::take(&mut self.ambiguities));
        let terms = inner.attempt(|inner| inner.expression().filter(|_| inner.peek().is_none()));
        (self.meaning, self.ambiguities) = (inner.meaning, inner.ambiguities);
        terms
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

    /// Consumes one of the opening `brackets`, and returns the bracket that closes it.
    pub fn open_bracket(&mut self, brackets: &str) -> Option<&'static str> {
        let mut pairs = [("(", ")"), ("[", "]"), ("{", "}")].into_iter();
        pairs.find(|(open, _)| brackets.contains(open) && self.eat(open)).map(|(_, close)| close)
    }

    /// Consumes the first of these phrases that comes next, and returns the value beside it.
    pub fn choose<T: Clone>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options.iter().find(|(phrase, _)| self.say(phrase)).map(|(_, value)| value.clone())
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

    /// Consumes a phrase, with any filler words in it. The argument is a pattern, or the `<name>`
    /// of a list of patterns. `phrases/english.txt` has the lists, and explains the syntax.
    pub fn say(&mut self, phrase: &str) -> bool {
        match phrase.starts_with('<') && phrase.ends_with('>') {
            true => phrases::patterns(phrase).iter().any(|pattern| self.say_pattern(pattern)),
            false => self.say_pattern(phrase),
        }
    }

    fn say_pattern(&mut self, pattern: &str) -> bool {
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

    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.say(pattern).then_some(())
    }

    pub fn is_finished(&self) -> bool {
        (self.at..self.tokens.len()).all(|at| self.is_filler(at))
    }

    /// Whether the sentence has this word anywhere, or a word of the list with this `<name>`.
    pub fn mentions(&self, word: &str) -> bool {
        let has = |word: &str| {
            self.tokens
                .iter()
                .any(|token| token.is(word) || token.lower.strip_suffix('s') == Some(word))
        };
        if word.starts_with('<') {
            phrases::words(word).any(has)
        } else {
            has(word)
        }
    }

    /// Whether the next token is a word of the list with this `<name>`.
    pub fn is_before(&self, name: &str) -> bool {
        self.peek().is_some_and(|next| next.is_in(name))
    }

    pub fn add(&mut self, rule: Rule) {
        if !self.meaning.rules.contains(&rule) {
            self.meaning.rules.push(rule);
        }
    }
}
