//! Reads a sentence that declares no value, one clause at a time.

use super::subject::Subject;
use super::{has, is_equation, Claims};
use crate::statement::input::promises::{Quality, Sign};
use crate::statement::input::prose::formula::is_constant;
use crate::statement::input::prose::grammar;
use crate::statement::input::prose::pieces::is_hangul;
use crate::statement::input::prose::predicate::Predicate;
use crate::statement::input::prose::role::{Role, Tag};

/// Whether the tag at `at` is the count in "consists of n letters".
fn counts_letters(tags: &[Tag], at: usize) -> bool {
    matches!(&tags[at..], [count, next, ..] if count.role == Role::Count && (next.role == Role::Letters || next.text == "char"))
        && has(tags, &[Role::Consists, Role::Given])
}

/// Whether the clause is as short as "v is a leaf" or "d is a divisor of n", which restrict a value.
fn gives_kind(tags: &[Tag]) -> bool {
    let [_, verb, rest @ ..] = tags else { return false };
    let roles = Vec::from_iter(rest.iter().map(|tag| tag.role).filter(|&role| role != Role::Sign));
    verb.word == "is"
        && matches!(
            roles[..],
            [Role::Noun] | [Role::Noun, Role::Type] | [Role::Noun, Role::Of, Role::Math]
        )
}

/// Whether an English sentence only tells what someone does, as "Ann starts in city u" does.
fn is_narrative(sentence: &[Tag]) -> bool {
    // "The i-th fruit has taste a_i" says what a value means.
    let has_element = sentence.iter().any(|tag| tag.text.ends_with("_{i}"));
    sentence.iter().all(|tag| match tag.role {
        Role::Given | Role::Setup | Role::Type => has_element,
        Role::Noun => tag.word.is_ascii(),
        Role::Math => !is_constant(&tag.text),
        role => matches!(role, Role::Of | Role::And | Role::Sign | Role::Then | Role::Position),
    })
}

impl Claims<'_> {
    /// Splits after a rule, wherever another subject with a rule of its own starts.
    pub(super) fn clauses(&mut self, tags: &[Tag], is_aside: bool) {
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
                Role::Rule if self.is_span(tags, at) => continue,
                Role::Formula if is_equation(tag) && is_allowed(at) => continue,
                Role::Cue if tag.word == "exactly" && counts_letters(tags, at + 1) => continue,
                // In "these branches form a tree", the nouns are the edges.
                Role::Noun
                    if !has(&tags[..at], &[Role::Graph])
                        && tags[at..].iter().take(3).any(|tag| tag.role == Role::Graph) =>
                {
                    continue
                }
                Role::Cue if tag.text == "relation" && lists_letters => continue,
                // As in "'*' denotes a non-empty cell".
                Role::Rule
                    if explains
                        && lists_letters
                        && tag.predicate
                            == Some(Predicate::Length(Quality::bounded(Sign::AtLeast, "1")))
                        && has(&tags[..at], &[Role::Quote]) =>
                {
                    continue
                }
                Role::Formula
                    if explains
                        && (is_equation(tag) || at > 0 && tags[at - 1].role == Role::If) =>
                {
                    continue
                }
                Role::Rule
                    if explains
                        && is_conditional
                        && !tag.has_upper_bound()
                        && !tag.is_arrangement() =>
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
                    if (explains || is_aside && !is_guarantee)
                        && tag.is_arrangement()
                        && has(&tags[..at], &[Role::Amount]) =>
                {
                    continue
                }
                Role::States if !is_conditional => self.require(tag.whole_claims()),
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
                Role::Noun
                    if has(tags, &[Role::Formula])
                        && grammar::is_listed("of_formula", &tag.word) =>
                {
                    continue
                }
                Role::Noun if lists_letters && has(&tags[at..], &[Role::Consists]) => continue,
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
                Role::Graph => self.require(self.graph(tag)),
                Role::Rule => {
                    let is_text = subject.as_ref().is_some_and(|subject| {
                        subject.values.iter().all(|&id| self.values[id].has_letters())
                    });
                    let own = self.implied_subject(tag).filter(|_| {
                        !is_text
                            || matches!(
                                tag.predicate,
                                Some(Predicate::Distinct(_) | Predicate::AllSameLength)
                            )
                    });
                    let claims = own
                        .as_ref()
                        .or(subject.as_ref())
                        .and_then(|subject| self.rule(subject, &tags[at..]));
                    // "The segments are distinct" may mean the lines, or the values of each line.
                    let tuples = subject
                        .as_ref()
                        .filter(|_| tag.is_distinct() && !has(&tags[at..], &[Role::Noun]))
                        .and_then(|subject| subject.as_tuples(self));
                    match tuples {
                        Some(tuples) => {
                            self.suppose(claims);
                            self.require(tuples.distinct(self, false));
                        }
                        None => self.require(claims),
                    }
                }
                Role::Count if counts_letters(tags, at) => {
                    let length = [tag.as_length()];
                    let claims = subject.as_ref().and_then(|subject| self.rule(subject, &length));
                    self.require(claims);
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
            && !tags.iter().any(|tag| tag.role == Role::Math && is_constant(&tag.text))
            && !gives_kind(tags)
            || is_narrative(sentence);
        if !is_read && (has_content || is_guarantee && !has(tags, &[Role::Type])) && !is_gloss {
            self.unknown();
        }
        if let Some(subject) = subject {
            self.topic = subject.values;
        }
    }
}
