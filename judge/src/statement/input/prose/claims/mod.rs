//! Turns what the sentences say of the values into typed claims.
//!
//! A clause counts as read only if its subject is a known value and no restricting word is left
//! over. Every other clause that may restrict the input becomes `Promise::Unknown`.

mod clause;
mod declaration;
mod distinct;
mod formulas;
mod rules;
mod story;
mod subject;

use std::collections::HashSet;

use super::alphabet::Alphabets;
use super::formula;
use super::role::{Role, Tag};
use super::values::Value;
use super::{Origin, Sentence};
use crate::statement::input::promises::{Claim, Promise, Quality, Sign};

#[derive(Default)]
pub struct Claims<'a> {
    pub values: &'a [Value],
    pub has_tests: bool,
    pub has_edges: bool,
    /// The name for the word that starts a query. The layout already obeys its bounds.
    pub query_key: Option<String>,
    /// Whether the layout has a terminator line, or runs to the end of the file.
    pub is_open: bool,
    pub alphabets: Alphabets,
    /// For each value, whether a bound on it, or on its length, has been read.
    pub is_bounded: Vec<bool>,
    /// What the previous clause was about.
    pub topic: Vec<usize>,
    /// The sentence being read, if it is part of the Input section.
    pub position: Option<usize>,
    /// The names that a formula of this sentence bounds on both sides.
    pub compared: Vec<String>,
    pub promises: Vec<Promise>,
}

fn has(tags: &[Tag], roles: &[Role]) -> bool {
    tags.iter().any(|tag| roles.contains(&tag.role))
}

fn is_equation(tag: &Tag) -> bool {
    tag.role == Role::Formula && !tag.text.contains(['<', '>', '!'])
}

/// The formula in "the cows are sorted by age, that is, a_1 <= … <= a_n", which says it all.
fn restated(tags: &[Tag]) -> Option<&[Tag]> {
    let at = tags.iter().rposition(|tag| tag.text == "restates" || tag.word == "thatis")?;
    let (before, after) = (&tags[..at], &tags[at + 1..]);
    let is_formula =
        after.iter().all(|tag| matches!(tag.role, Role::Formula | Role::And | Role::Sign));
    let is_one_claim = !has(before, &[Role::If, Role::And, Role::Formula]);
    (is_formula
        && is_one_claim
        && after.iter().any(|tag| tag.role == Role::Formula && !is_equation(tag)))
    .then_some(after)
}

impl<'a> Claims<'a> {
    pub fn new(values: &'a [Value]) -> Self {
        Self { values, is_bounded: vec![false; values.len()], ..Self::default() }
    }

    /// The promises of each sentence.
    pub fn read_all(&mut self, sentences: &[Sentence]) -> Vec<Vec<Promise>> {
        let mut all: Vec<_> = sentences
            .iter()
            .enumerate()
            .map(|(index, sentence)| self.read(index, sentence))
            .collect();
        for (index, rule) in self.alphabets.rules(self.values) {
            all[index].push(rule);
        }
        // The story often repeats a rule.
        let mut seen = HashSet::new();
        for promises in &mut all {
            promises.retain(|promise| match promise {
                Promise::Stated(claim) => seen.insert(claim.to_string()) | true,
                Promise::Likely(claim) => seen.insert(claim.to_string()),
                _ => true,
            });
        }
        all
    }

    fn read(&mut self, index: usize, sentence: &Sentence) -> Vec<Promise> {
        self.position = (sentence.origin == Origin::Input).then_some(index);
        self.alphabets.sentence = index;
        let tags = &sentence.tags[..];
        let chains = tags
            .iter()
            .filter(|tag| tag.role == Role::Formula && tag.text.matches('<').count() > 1);
        self.compared =
            chains.flat_map(|tag| formula::names(&tag.text)).map(|name| name.key()).collect();
        let is_end = has(tags, &[Role::Until, Role::EndOfFile]) && sentence.parts.is_empty();
        let has_rule = tags.iter().any(Tag::has_upper_bound);
        let restricts = tags.iter().any(|tag| tag.is_arrangement() || tag.role == Role::Guarantee);
        let is_remark =
            tags.iter().filter(|tag| tag.role == Role::Remark).any(|tag| match tag.text.as_str() {
                "scoring" | "example" => true,
                "theorem" => !has(tags, &[Role::Rule, Role::Formula, Role::Graph, Role::And]),
                _ => !has_rule && !restricts,
            });
        match sentence.origin {
            _ if is_remark && sentence.parts.is_empty() => {}
            Origin::Story if !sentence.guarantees() => self.story(sentence.setting()),
            _ if is_end && self.is_open && !has(tags, &[Role::Rule]) => {}
            _ if is_end && !self.is_open => self.unknown(),
            _ if sentence.parts.is_empty() => self.clauses(restated(tags).unwrap_or(tags), false),
            _ => self.declaration(tags, &sentence.parts),
        }
        self.promises.dedup();
        std::mem::take(&mut self.promises)
    }

    /// Whether the rule at `at` is as in "a road between u and v", and so bounds no value.
    fn is_span(&self, tags: &[Tag], at: usize) -> bool {
        let is_bounded =
            |&id: &usize| self.is_bounded[id] || self.compared.contains(&self.values[id].key);
        let starts_at_name = matches!(
            tags[at].quality().map(Quality::bounds),
            Some([low, high]) if high.sign == Sign::AtMost && formula::lone_name(&low.limit).is_some()
        );
        starts_at_name
            && tags[at].word.is_ascii()
            && at > 0
            && matches!(tags[at - 1].role, Role::Noun | Role::Graph)
            && self.topic.iter().all(is_bounded)
    }

    fn unknown(&mut self) {
        self.promises.push(Promise::Unknown);
    }

    pub fn require(&mut self, claims: Option<Vec<Claim>>) {
        match claims {
            Some(claims) => self.promises.extend(claims.into_iter().map(Promise::Stated)),
            None => self.unknown(),
        }
    }

    fn suppose(&mut self, claims: Option<Vec<Claim>>) {
        self.promises.extend(claims.into_iter().flatten().map(Promise::Likely));
    }
}

/// Whether one phrase is the whole sentence, as in "no number occurs twice".
pub fn is_alone(tags: &[Tag]) -> bool {
    tags.iter().filter(|tag| !tag.is(".")).count() == 1
}
