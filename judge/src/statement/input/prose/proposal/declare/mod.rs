//! Reads one sentence that declares values, from left to right.

mod groups;

use super::Proposal;
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::formula::{is_constant, lone_name};
use crate::statement::input::prose::pieces::is_hangul;
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::sentence::Part;
use crate::statement::input::prose::values::Value;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Head,
    Gloss,
    Claim,
}

/// Reads one declaring sentence from left to right.
pub struct Declarer<'a> {
    proposal: &'a mut Proposal,
    /// The names that some formula compares.
    bounded: &'a [String],
    sentence: usize,
    is_in_case: bool,
    /// Whether the sentence is about "each of these lines", and names their values.
    repeats_lines: bool,
    mode: Mode,
    /// Whether this sentence has chosen the block to which it adds.
    has_block: bool,
    /// The first value of the latest phrase, and how many values that phrase announced.
    group: Option<(usize, Option<String>)>,
    /// Whether the words now list the characters of a string, which are no names.
    lists_letters: bool,
    /// Whether "and" has come since the last value.
    has_and: bool,
    /// The words read since the last value, for the next one.
    pending: Value,
}

impl<'a> Declarer<'a> {
    pub fn new(
        proposal: &'a mut Proposal,
        bounded: &'a [String],
        sentence: usize,
        is_in_case: bool,
        repeats_lines: bool,
    ) -> Self {
        let (mode, pending) = (Mode::Head, Value::default());
        Self {
            proposal,
            bounded,
            sentence,
            is_in_case,
            repeats_lines,
            mode,
            has_block: false,
            group: None,
            lists_letters: false,
            has_and: false,
            pending,
        }
    }

    pub fn read(mut self, tags: &mut [Tag]) -> Vec<Part> {
        let (mut modes, mut depth, mut is_tuple, mut aside) = (Vec::new(), 0, false, Mode::Claim);
        for at in 0..tags.len() {
            depth += usize::from(tags[at].is("("));
            if tags[at].is("(") {
                let mut inner = tags[at + 1..].iter().take_while(|tag| !tag.is(")"));
                is_tuple = self.mode == Mode::Head
                    && (self.is_unnamed() || self.group.is_none())
                    && inner.clone().all(|tag| tag.role == Role::Math || tag.is(","));
                let explains =
                    self.mode == Mode::Gloss || at > 0 && tags[at - 1].role == Role::Quote;
                let has_rule = inner.any(|tag| {
                    matches!(tag.role, Role::Formula | Role::Rule | Role::Graph | Role::Guarantee)
                });
                aside = if explains && !has_rule { Mode::Gloss } else { Mode::Claim };
            }
            match depth {
                0 => self.take(tags, at),
                _ if tags[at].role == Role::Formula => self.name_from_formula(&tags[at].text),
                // As in "a pair (u, v)".
                1 if tags[at].role == Role::Math && is_tuple => self.name_each(&tags[at].text),
                _ if tags[at].role == Role::Series && self.is_unnamed() => {
                    self.series(&tags[at].text)
                }
                _ => {}
            }
            let group = self.group.as_ref().map(|(first, _)| *first);
            modes.push((if depth > 0 { aside } else { self.mode }, group));
            depth = depth.saturating_sub(usize::from(tags[at].is(")")));
        }
        self.close_block();
        let values = &self.proposal.values;
        let members = |first: usize| {
            first..first + values[first..].iter().take_while(|value| value.group == first).count()
        };
        let own = (0..values.len()).filter(|&id| values[id].sentence == self.sentence);
        let part = |at: usize| {
            // An adjective belongs to the noun after it.
            let noun = (at..tags.len()).find(|&next| {
                !matches!(
                    tags[next].role,
                    Role::Rule | Role::Letters | Role::Noun | Role::Consists | Role::Count
                )
            });
            let is_before_noun = noun
                .filter(|&next| matches!(tags[next].role, Role::Type | Role::Math | Role::Series));
            let group = is_before_noun
                .and_then(|next| modes[next].1)
                .or(modes[at].1)
                .or_else(|| modes[at..].iter().find_map(|(_, group)| *group));
            let group = group.or(own.clone().next_back()).map_or(0..0, members);
            match modes[at].0 {
                Mode::Head => Part::Head(group),
                Mode::Gloss => Part::Gloss(group),
                Mode::Claim => Part::Claim,
            }
        };
        let parts: Vec<_> = (0..tags.len()).map(part).collect();
        self.spread_glosses(tags, &parts);
        parts
    }

    fn take(&mut self, tags: &mut [Tag], at: usize) {
        let (before, next) =
            (at.checked_sub(1).map(|at| tags[at].clone()), tags.get(at + 1).cloned());
        let follows = |roles: &[Role]| before.as_ref().is_some_and(|tag| roles.contains(&tag.role));
        let is_joined = follows(&[Role::And, Role::Then, Role::Break])
            || before.as_ref().is_some_and(|tag| tag.is(","));
        let is_modifier = next.as_ref().is_some_and(|tag| {
            matches!(tag.role, Role::Of | Role::Amount | Role::Length) && !tag.word.is_ascii()
                || tag.role == Role::Math && tag.text.starts_with("len(")
        });
        let has_values = self.group.is_some();
        let is_head = self.mode == Mode::Head;
        let has_verb_ahead = tags[at + 1..].iter().any(|tag| tag.role == Role::Given);
        let names_next =
            tags[at + 1..].iter().take(3).take_while(|tag| tag.role != Role::Of).any(|tag| {
                tag.role == Role::Series
                    || tag.role == Role::Math
                        && lone_name(&tag.text).is_some_and(|name| {
                            self.proposal.is_new(&name) && self.bounded.contains(&name.key())
                        })
            });
        let names_later = tags[at + 1..].iter().any(|tag| tag.role == Role::Formula);
        let Tag { role, text, word, .. } = tags[at].clone();
        self.lists_letters |= (role == Role::Consists || role == Role::Type && text == "char")
            && self.last().is_some_and(|value| {
                value.has_letters() && (value.is_text() || value.key.is_empty())
            });
        match role {
            Role::Line | Role::Lines if is_head || is_joined || self.mode == Mode::Claim => {
                if self.has_block && (is_joined || follows(&[Role::Particle])) && !word.is_ascii() {
                    self.add_described();
                }
                self.open_block(role == Role::Lines, &text);
            }
            Role::Same
                if self.proposal.blocks.is_empty() && !self.is_in_case && text.is_empty() =>
            {
                self.open_block(true, "")
            }
            Role::Case if has_values && is_joined && !word.is_ascii() => {
                self.is_in_case = true;
                self.open_block(false, "");
            }
            Role::Same if is_head && self.has_block && !has_values => self.block().repeats = true,
            Role::Then if has_values => self.mode = Mode::Head,
            Role::Gloss if has_values && (word != ":" || !self.is_unnamed()) => {
                self.mode = Mode::Gloss
            }
            // As in "an integer n (1 <= n <= 9), time in minutes".
            Role::Noun | Role::Amount | Role::Length
                if word.is_ascii()
                    && (role == Role::Noun || !names_later)
                    && is_head
                    && at > 1
                    && tags[at - 1].is(",")
                    && tags[at - 2].is(")")
                    && has_values
                    && !self.lacks_names()
                    && !has_verb_ahead =>
            {
                self.mode = Mode::Gloss
            }
            // As in "an integer n (1 <= n <= 9) is the length of the array a".
            Role::Topic | Role::Explains
                if is_head
                    && word.starts_with("is")
                    && before.as_ref().is_some_and(|tag| tag.is(")"))
                    && next
                        .as_ref()
                        .is_some_and(|tag| matches!(tag.role, Role::Length | Role::Amount))
                    && has_values
                    && !names_later =>
            {
                self.mode = Mode::Gloss
            }
            Role::Break if has_values => self.mode = Mode::Claim,
            Role::Given if !word.is_ascii() && !has_verb_ahead => {
                self.add_described();
                self.mode = Mode::Claim;
            }
            Role::And
                if is_head
                    && !word.is_ascii()
                    && follows(&[Role::Noun, Role::Length, Role::Amount, Role::Position])
                    && !tags[at..]
                        .iter()
                        .any(|tag| tag.role == Role::Math && !tag.word.contains(is_hangul)) =>
            {
                self.add_described();
                self.has_and = true;
            }
            Role::Count if is_head || is_joined && names_next => {
                let counted = tags[at + 1..]
                    .iter()
                    .find(|tag| matches!(tag.role, Role::Type | Role::Letters));
                let counts_letters =
                    counted.is_some_and(|tag| tag.role == Role::Letters || tag.text == "char");
                if counts_letters && self.last().is_some_and(|value| value.is_text()) && !is_joined
                {
                    tags[at] = tags[at].as_length();
                } else if self.is_unnamed() && next.is_some_and(|tag| tag.role == Role::Given)
                    // As in "an array a of n integers".
                    || follows(&[Role::Of, Role::Consists, Role::Given]) && self.last().is_some_and(|value| value.kind.is_none()) && word.is_ascii()
                {
                    self.group.iter_mut().for_each(|(_, count)| *count = Some(text.clone()));
                } else {
                    (self.mode, self.pending.count) = (Mode::Head, Some(text));
                }
            }
            Role::Type | Role::Letters if is_head && !is_modifier || is_joined && names_next => {
                let kind = kind_of(&tags[at]);
                let is_open_row = self.is_unnamed()
                    && self.group.as_ref().is_some_and(|(_, count)| {
                        count.as_ref().is_some_and(|count| !is_constant(count))
                    });
                let is_fresh = self.pending.count.is_some()
                    || is_joined
                        && !is_open_row
                        && role == Role::Type
                        && (kind.is_some_and(|kind| kind != Guess::Char) || names_next);
                let describes_last = has_values
                    && !is_fresh
                    && (self.is_unnamed() || !names_next || follows(&[Role::Count]));
                if !describes_last {
                    self.mode = Mode::Head;
                    self.start_group(kind);
                }
                let nouns = std::mem::take(&mut self.pending.nouns);
                if let Some(value) = self.last() {
                    let is_vague = value.kind.is_none()
                        || value.key.is_empty()
                            && role == Role::Type
                            && matches!(kind, Some(Guess::Real | Guess::Word));
                    value.kind = if is_vague { kind } else { value.kind };
                    value.is_number |= matches!(value.kind, Some(Guess::Integer | Guess::Real));
                    value.nouns.extend(nouns.into_iter().chain([word]));
                }
            }
            Role::Series if is_head || self.is_unnamed() => self.series(&text),
            Role::Formula if is_head => self.name_from_formula(&text),
            Role::Quote if is_head && text.contains(' ') => self.name_each(&text),
            Role::Math if !is_modifier => {
                let Some(name) = lone_name(text.trim_matches('|')).filter(|name| !name.is_index())
                else {
                    self.pending.count = self.pending.count.take().or(Some(text).filter(|text| {
                        is_head
                            && !word.is_ascii()
                            && is_constant(text)
                            && next.is_some_and(|tag| tag.role == Role::Noun)
                    }));
                    return;
                };
                let is_listed = follows(&[
                    Role::Type,
                    Role::Math,
                    Role::Given,
                    Role::Topic,
                    Role::Line,
                    Role::Lines,
                    Role::Letters,
                ]) || next.as_ref().is_some_and(|tag| tag.role == Role::Particle)
                    && tags.get(at + 2).is_some_and(|tag| tag.role == Role::Given)
                    || is_joined
                        && at > 1
                        && has_values
                        && (tags[at - 2].role == Role::Math
                            || tags[at - 2].is(")")
                            || tags[at - 2].is(","));
                let is_bounded = self.bounded.contains(&name.key());
                let is_own = self
                    .proposal
                    .values
                    .iter()
                    .any(|value| value.sentence == self.sentence && value.key == name.key());
                let is_new = self.proposal.is_new(&name);
                let is_declared = match is_head {
                    true => {
                        is_new && (is_bounded || !follows(&[Role::Of]))
                            || is_listed && !is_own && self.lacks_names()
                    }
                    false => {
                        is_new
                            && (is_bounded
                                && !follows(&[Role::Of])
                                && next.as_ref().is_some_and(|tag| tag.is("("))
                                || self.lacks_names()
                                    && (is_listed
                                        || is_joined && is_bounded
                                        || follows(&[Role::Gloss])))
                    }
                };
                let is_word =
                    name.stem.len() > 2 && !is_bounded && !follows(&[Role::Type]) && !is_joined;
                let mut ahead = tags[at..]
                    .iter()
                    .take_while(|tag| !matches!(tag.role, Role::Given | Role::Type));
                let is_letter = !is_bounded
                    && name.subscript.is_empty()
                    && (self.lists_letters
                        || ahead.any(|tag| tag.role == Role::Consists && !tag.word.is_ascii()));
                if self.last().is_some_and(|value| value.key == name.key()) {
                    self.last().into_iter().for_each(|value| {
                        value.is_indexed |= !name.subscript.is_empty() && name.stem == value.key
                    });
                } else if is_declared && !is_word && !is_letter && !text.starts_with('|') {
                    self.name(&name, !(is_head && (is_listed || is_bounded)));
                }
            }
            Role::And if is_head && !word.is_ascii() && has_values => self.has_and = true,
            _ if is_head => self.pending.describe(&tags[at]),
            _ => {}
        }
    }

    /// In "n and m — the number of cities and of roads", each value gets its own words.
    fn spread_glosses(&mut self, tags: &[Tag], parts: &[Part]) {
        let mut groups: Vec<_> = parts
            .iter()
            .filter_map(|part| if let Part::Gloss(group) = part { Some(group) } else { None })
            .collect();
        groups.dedup();
        for group in groups {
            let own: Vec<_> = tags
                .iter()
                .zip(parts)
                .filter(|(_, part)| **part == Part::Gloss(group.clone()))
                .map(|(tag, _)| tag)
                .collect();
            let phrases: Vec<_> = own
                .split(|tag| tag.role == Role::And || tag.is(","))
                .filter(|phrase| phrase.iter().any(|tag| tag.role != Role::Sign))
                .collect();
            for (position, id) in group.clone().enumerate() {
                let words = if phrases.len() == group.len() { phrases[position] } else { &own[..] };
                words.iter().for_each(|tag| self.proposal.values[id].describe(tag));
            }
        }
    }
}

fn kind_of(tag: &Tag) -> Option<Guess> {
    Some(match (tag.role, tag.text.as_str()) {
        (Role::Type, "any") => return None,
        (Role::Type, "integer" | "number") => Guess::Integer,
        (Role::Type, "real") => Guess::Real,
        (Role::Type, "text") => Guess::Word,
        _ => Guess::Char,
    })
}
