//! Reads the rules in a sentence that declares values.

use super::subject::Subject;
use super::{has, is_equation, Claims};
use crate::constraints::model::Spelling;
use crate::statement::input::promises::{Claim, Quality};
use crate::statement::input::prose::predicate::Predicate;
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::sentence::Part;

impl Claims<'_> {
    pub(super) fn declaration(&mut self, tags: &[Tag], parts: &[Part]) {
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
        let lists_letters = self.alphabets.add(self.values, &subject.values, tags);
        for (at, tag) in tags.iter().enumerate() {
            let is_length = matches!(tag.predicate, Some(Predicate::Length(_)));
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
                        digits
                            .map(|value| Claim::of(&value.name, Quality::between("0", "9")))
                            .collect(),
                    ));
                }
                Role::Graph if is_gloss => self.suppose(self.graph(tag)),
                Role::Graph => self.require(self.graph(tag)),
                Role::Rule if self.is_span(tags, at) => {}
                // In "(…), p is prime", the rule is about one value of the phrase.
                Role::Rule
                    if at > 2
                        && tags[at - 3].is(",")
                        && !is_gloss
                        && tags[at - 2].role == Role::Math
                        && tags[at - 1].word == "is" =>
                {
                    self.clauses(&tags[at - 2..=at], true)
                }
                // In "n — the number of distinct colors", the adjective is about something else.
                Role::Rule
                    if is_gloss
                        && !tag.has_upper_bound()
                        && (are_scalars
                            || !tag.is_arrangement()
                                && tag.quality()
                                    != Some(&Quality::Spelled(Spelling::Balanced))
                                && !is_length) => {}
                Role::Rule if is_gloss => {
                    let claims = self.rule(&subject, &tags[at..]);
                    if tag.is_arrangement() || is_length {
                        self.suppose(claims)
                    } else {
                        self.require(claims)
                    }
                }
                Role::Rule => {
                    let claims = self.rule(&subject, &tags[at..]);
                    self.require(claims);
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
                Role::Cue if tag.text == "relation" && lists_letters => {}
                Role::If if lists_letters => {}
                Role::Guarantee
                    if tags[at + 1..].iter().map(|tag| tag.role).eq([Role::Topic, Role::Rule]) => {}
                Role::States => self.require(tag.whole_claims()),
                Role::Cue | Role::Guarantee => self.unknown(),
                Role::If if !is_gloss && !has(tags, &[Role::Quote, Role::Explains]) => {
                    self.unknown()
                }
                _ => {}
            }
        }
    }
}
