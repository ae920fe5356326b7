//! Turns what the sentences say of the values into lines that the reader of constraints knows.
//!
//! A clause counts as read only if its subject is a known value and no restricting word is left
//! over. Every other clause that may restrict the input becomes `Promise::Unknown`.

mod rules;
mod subject;

use std::collections::HashSet;

use self::subject::Subject;
use super::alphabet::Alphabets;
use super::formula::{self, is_constant};
use super::grammar::{self, Role, Tag};
use super::pieces::is_hangul;
use super::sentence::Part;
use super::values::{candidates, Value};
use super::{Origin, Sentence};
use crate::statement::input::promises::Promise;

/// The rules that say how the elements of a sequence relate.
const ARRANGEMENTS: [&str; 3] = ["distinct", "permutation", "sorted"];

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

fn is_arrangement(tag: &Tag) -> bool {
    tag.role == Role::Rule && ARRANGEMENTS.iter().any(|word| tag.text.contains(word))
}

fn is_equation(tag: &Tag) -> bool {
    tag.role == Role::Formula && !tag.text.contains(['<', '>', '!'])
}

/// The formula in "the cows are sorted by age, that is, a_1 <= … <= a_n", which says it all.
fn restated(tags: &[Tag]) -> Option<&[Tag]> {
    let at = tags.iter().rposition(|tag| tag.role == Role::Break && tag.text == "restates")?;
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
                Promise::Constraint(text) => seen.insert(text.clone()) | true,
                Promise::Likely(text) => seen.insert(text.clone()),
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
        let has_rule = tags.iter().any(|tag| {
            tag.role == Role::Guarantee || tag.role == Role::Rule && tag.text.contains('<')
        });
        let is_remark =
            tags.iter().any(|tag| tag.role == Role::Remark && (!has_rule || tag.text == "scoring"));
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

    fn unknown(&mut self) {
        self.promises.push(Promise::Unknown);
    }

    pub fn require(&mut self, lines: Option<Vec<String>>) {
        match lines {
            Some(lines) => self.promises.extend(lines.into_iter().map(Promise::Constraint)),
            None => self.unknown(),
        }
    }

    fn suppose(&mut self, lines: Option<Vec<String>>) {
        self.promises.extend(lines.into_iter().flatten().map(Promise::Likely));
    }

    fn declaration(&mut self, tags: &[Tag], parts: &[Part]) {
        let mut start = 0;
        for run in parts.chunk_by(|one, other| one == other) {
            let own = &tags[start..start + run.len()];
            start += run.len();
            let (Part::Head(group) | Part::Gloss(group)) = &run[0] else {
                self.clauses(own, true);
                continue;
            };
            let members: Vec<_> = (0..self.values.len())
                .filter(|&id| group.contains(&self.values[id].group))
                .collect();
            if !members.is_empty() {
                self.topic = members;
            }
            let is_gloss = matches!(run[0], Part::Gloss(_));
            // A later clause with a rule has a subject of its own.
            let ends = |at: &usize| {
                is_gloss
                    && own[*at].is(",")
                    && has(
                        own[at + 1..].split(|tag| tag.is(",")).next().unwrap_or_default(),
                        &[Role::Rule],
                    )
            };
            let (own, later) = own.split_at((0..own.len()).find(ends).unwrap_or(own.len()));
            self.phrase(own, is_gloss);
            if !later.is_empty() {
                self.clauses(later, true);
            }
        }
    }

    /// Reads the words that declare the topic, or that say what it means.
    fn phrase(&mut self, tags: &[Tag], is_gloss: bool) {
        let subject = Subject {
            values: self.topic.clone(),
            is_absolute: has(tags, &[Role::Absolute]),
            ..Subject::default()
        };
        let are_scalars = subject
            .values
            .iter()
            .all(|&id| self.values[id].place.depth == 0 && !self.values[id].is_text());
        self.alphabets.add(self.values, &subject.values, tags);
        for (at, tag) in tags.iter().enumerate() {
            match tag.role {
                Role::Formula if is_gloss && is_equation(tag) => {}
                Role::Formula => self.formula(tag),
                Role::Letters if tag.text == "0-9" && !is_gloss => {
                    let digits = subject
                        .values
                        .iter()
                        .map(|&id| &self.values[id])
                        .filter(|value| !value.has_letters() && value.place.depth > 0);
                    self.suppose(Some(
                        digits.map(|value| format!("0 <= {} <= 9", value.name)).collect(),
                    ));
                }
                Role::Graph if is_gloss => self.suppose(self.graph(&tag.text)),
                Role::Graph => self.require(self.graph(&tag.text)),
                // In "n — the number of distinct colors", the adjective is about something else.
                Role::Rule
                    if is_gloss
                        && !tag.text.contains('<')
                        && (are_scalars
                            || !is_arrangement(tag)
                                && !tag.text.contains("bracket")
                                && !tag.text.starts_with("len")) => {}
                Role::Rule if is_gloss => {
                    let lines = self.rule(&subject, &tags[at..]);
                    if is_arrangement(tag) || tag.text.starts_with("len") {
                        self.suppose(lines)
                    } else {
                        self.require(lines)
                    }
                }
                Role::Rule => {
                    let lines = self.rule(&subject, &tags[at..]);
                    self.require(lines);
                }
                Role::Cue
                    if is_gloss && (are_scalars || !tag.text.is_empty())
                        || tag.text == "weak"
                        || tag.text == "soft" => {}
                Role::Cue
                    if tag.text == "negation"
                        && !tag.word.is_ascii()
                        && tags.get(at + 1).is_some_and(|next| next.role == Role::Noun) => {}
                Role::Cue
                    if tag.text == "negation"
                        && subject.values.iter().all(|&id| {
                            self.values[id].key.is_empty() && !self.values[id].is_number
                        })
                        && !has(tags, &[Role::Type]) => {}
                Role::States => self.require(Some(vec![tag.text.clone()])),
                Role::Cue | Role::Guarantee => self.unknown(),
                Role::If if !is_gloss && !has(tags, &[Role::Quote, Role::Explains]) => {
                    self.unknown()
                }
                _ => {}
            }
        }
    }

    /// A story tells of much besides the input, so a rule from it holds only if the examples agree.
    fn story(&mut self, tags: &[Tag]) {
        let is_setup = has(tags, &[Role::Setup]);
        for (at, tag) in tags.iter().enumerate() {
            match tag.role {
                Role::Graph if !has(tags, &[Role::Liberty]) => self.suppose(self.graph(&tag.text)),
                Role::Formula
                    if !is_equation(tag)
                        && tag.text.rsplit(' ').next().is_some_and(is_constant)
                        || at > 0 && tags[at - 1].is("(") && tag.role == Role::Formula =>
                {
                    let named = formula::names(&tag.text)
                        .iter()
                        .flat_map(|name| candidates(self.values, name))
                        .collect::<Vec<_>>();
                    if named.iter().any(|&id| !self.is_bounded[id]) {
                        let lines = self.formula_lines(&tag.text);
                        self.suppose(lines);
                    }
                }
                Role::Rule if is_arrangement(tag) && is_setup => {
                    let subject = Subject::mentioned(self, tags, at);
                    let lines = self.rule(&subject, &tags[at..]);
                    self.suppose(lines);
                }
                _ => {}
            }
        }
        // A bound in words counts only for a value that has no other.
        if has(tags, &[Role::Rule, Role::Letters]) {
            let (found, was_bounded) =
                (std::mem::take(&mut self.promises), self.is_bounded.clone());
            self.topic.clear();
            self.alphabets.is_in_story = true;
            self.clauses(tags, false);
            self.alphabets.is_in_story = false;
            let read = std::mem::replace(&mut self.promises, found);
            if read.contains(&Promise::Unknown) || self.is_bounded == was_bounded {
                self.is_bounded = was_bounded;
                return;
            }
            self.promises.extend(read.into_iter().map(|promise| match promise {
                Promise::Constraint(text) => Promise::Likely(text),
                other => other,
            }));
        }
    }

    /// Splits after a rule, wherever another subject with a rule of its own starts.
    fn clauses(&mut self, tags: &[Tag], is_aside: bool) {
        let says = |tags: &[Tag]| {
            has(tags, &[Role::Rule, Role::Formula, Role::Graph])
                || has(tags, &[Role::Letters])
                    && tags.iter().skip(2).any(|tag| {
                        matches!(tag.role, Role::Topic | Role::Consists | Role::Particle)
                    })
        };
        let mut start = 0;
        for at in 1..=tags.len() {
            let starts_subject = |tag: &Tag| match tag.role {
                Role::Math
                | Role::Noun
                | Role::Length
                | Role::Sum
                | Role::Amount
                | Role::Position
                | Role::Absolute
                | Role::All
                | Role::Type => {
                    let is_joined = matches!(tags[at - 1].role, Role::And | Role::Break)
                        || tags[at - 1].is(",")
                        || tags[at - 1].is(";");
                    let is_topic = tags.get(at + 1).is_some_and(|next| next.role == Role::Topic);
                    let is_letter =
                        tag.role == Role::Math && !has(&tags[at..], &[Role::Rule, Role::Formula]);
                    (is_joined && !is_letter || is_topic && tags[at - 1].role != Role::Rule)
                        && says(&tags[start..at])
                        && says(&tags[at..])
                }
                _ => false,
            };
            // A clause with no rule may still have a subject of its own.
            let has_topic = |tags: &[Tag]| has(tags, &[Role::Topic]);
            let follows_clause = tags[at - 1].is(",")
                && at > 1
                && tags[at - 2].role != Role::Math
                && (says(&tags[start..at]) || has_topic(&tags[start..at]));
            let is_other = follows_clause
                && (has_topic(&tags[at..])
                    || has(&tags[at..], &[Role::Liberty, Role::Particle])
                        && has(&tags[at..], &[Role::Noun])
                        && !says(&tags[at..]))
                && !has(&tags[start..], &[Role::Quote, Role::Consists]);
            if is_other && at < tags.len() || tags.get(at).is_none_or(starts_subject) {
                self.clause(&tags[start..at], tags, is_aside);
                start = at;
            }
        }
    }

    fn clause(&mut self, tags: &[Tag], sentence: &[Tag], is_aside: bool) {
        let is_guarantee = has(sentence, &[Role::Guarantee]);
        let is_conditional = has(sentence, &[Role::If]);
        let is_liberty = has(tags, &[Role::Liberty]) && !is_guarantee;
        let is_allowed = |at: usize| {
            let start = tags[..at].iter().rposition(|tag| tag.is(",")).map_or(0, |comma| comma + 1);
            let segment = tags[start..].split(|tag| tag.is(",")).next().unwrap_or_default();
            is_liberty && (has(segment, &[Role::Liberty]) || has(&tags[..at], &[Role::Liberty]))
        };
        let explains =
            !is_guarantee && (is_conditional || has(sentence, &[Role::Explains, Role::Gloss]));
        let subject = Subject::of(self, tags, sentence);
        let topic = subject.as_ref().map_or(&self.topic, |subject| &subject.values);
        let lists_letters = (subject.is_some()
            || explains
            || !is_guarantee && has(tags, &[Role::Quote]) && !has(tags, &[Role::Rule]))
            && self.alphabets.add(self.values, topic, tags);
        let has_graph = has(tags, &[Role::Graph, Role::States]);
        let mut is_read = lists_letters
            || is_liberty
            || tags.last().is_some_and(|tag| tag.word == ":") && !has(tags, &[Role::Cue])
            || (explains || is_aside) && !is_guarantee;
        for (at, tag) in tags.iter().enumerate() {
            match tag.role {
                Role::Formula
                    if explains
                        && (is_equation(tag) || at > 0 && tags[at - 1].role == Role::If) =>
                {
                    continue
                }
                Role::Rule
                    if explains
                        && is_conditional
                        && !tag.text.contains('<')
                        && !is_arrangement(tag) =>
                {
                    continue
                }
                Role::Cue
                    if tag.text == "formula"
                        && tags.iter().any(|tag| tag.word.contains(is_hangul)) =>
                {
                    continue
                }
                Role::Cue
                    if ["weak", "negation", "relation"].contains(&tag.text.as_str())
                        && (explains || has_graph || is_aside && tag.text == "weak") =>
                {
                    continue
                }
                Role::Rule
                    if explains && is_arrangement(tag) && has(&tags[..at], &[Role::Amount]) =>
                {
                    continue
                }
                Role::States if !is_conditional => self.require(Some(vec![tag.text.clone()])),
                Role::Rule | Role::Graph
                    if is_allowed(at) && !tag.word.contains(char::is_numeric) =>
                {
                    continue
                }
                Role::Cue
                    if tag.text == "soft"
                        && !explains
                        && (lists_letters
                            || has(
                                tags,
                                &[Role::Rule, Role::Formula, Role::Graph, Role::States, Role::Type],
                            )) =>
                {
                    continue
                }
                Role::Cue if tag.text == "soft" => self.unknown(),
                // In "has no loops and is a cactus", the last noun promises more.
                Role::Noun
                    if is_guarantee
                        && !has(tags, &[Role::Rule])
                        && !grammar::is_of_graph(&tag.word)
                        && !self.values.iter().any(|value| value.has_noun(&tag.word)) =>
                {
                    self.unknown()
                }
                Role::Formula if !is_conditional || at > 0 && tags[at - 1].is("(") => {
                    self.formula(tag)
                }
                Role::Formula | Role::Rule | Role::Graph if is_conditional => self.unknown(),
                Role::Graph => self.require(self.graph(&tag.text)),
                Role::Rule => {
                    let is_text = subject.as_ref().is_some_and(|subject| {
                        subject.values.iter().all(|&id| self.values[id].has_letters())
                    });
                    let own = self
                        .implied_subject(&tag.text)
                        .filter(|_| !is_text || tag.text.starts_with("distinct"));
                    let lines = own
                        .as_ref()
                        .or(subject.as_ref())
                        .and_then(|subject| self.rule(subject, &tags[at..]));
                    self.require(lines);
                }
                Role::Count
                    if tags
                        .get(at + 1)
                        .is_some_and(|next| next.role == Role::Letters || next.text == "char")
                        && has(tags, &[Role::Consists, Role::Given]) =>
                {
                    let length = [Tag { text: format!("len(@) = {}", tag.text), ..tag.clone() }];
                    let lines = subject.as_ref().and_then(|subject| self.rule(subject, &length));
                    self.require(lines);
                }
                Role::Cue if !is_liberty => self.unknown(),
                Role::Consists
                    if is_aside
                        && !lists_letters
                        && tags[at..]
                            .iter()
                            .take(2)
                            .any(|tag| tag.role == Role::Math && is_constant(&tag.text)) =>
                {
                    self.unknown()
                }
                _ => continue,
            }
            is_read = true;
        }
        // "All numbers are integers" says nothing new, and "the numbers form a polygon" does.
        let is_new = |tag: &Tag| {
            tag.role == Role::Noun
                && (is_guarantee || !self.values.iter().any(|value| value.has_noun(&tag.word)))
        };
        let has_content = tags.iter().any(is_new)
            || has(
                tags,
                &[Role::Quote, Role::Letters, Role::Sum, Role::Length, Role::Amount, Role::Math],
            );
        let is_gloss = subject.is_some()
            && !is_guarantee
            && tags.first().is_some_and(|tag| tag.role == Role::Math)
            && !has(tags, &[Role::Quote, Role::Consists])
            && !tags.iter().any(|tag| tag.role == Role::Math && is_constant(&tag.text));
        if !is_read && (has_content || is_guarantee && !has(tags, &[Role::Type])) && !is_gloss {
            self.unknown();
        }
        if let Some(subject) = subject {
            self.topic = subject.values;
        }
    }
}
