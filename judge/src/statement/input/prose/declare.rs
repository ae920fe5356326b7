//! Finds what the sentences of an Input section say stands on each line.
//!
//! The result is only a proposal. `search` repairs it where the examples disagree.

use std::ops::Range;

use super::formula::{self, is_constant, lone_name, Name};
use super::grammar::{Role, Tag};
use super::pieces::{is_hangul, Lexer};
use super::values::{candidates, count_text, Value};
use super::{Origin, Sentence};
use crate::statement::input::picture::Guess;

const MOST_VALUES: usize = 60;

/// One line of the input, or a run of like lines.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub repeats: bool,
    /// How often it repeats, if the prose says so.
    pub times: Option<String>,
    pub values: Vec<usize>,
    /// No new line was announced, so it may continue the block before it.
    pub may_continue: bool,
    pub is_in_case: bool,
    pub sentence: usize,
}

/// What part a tag plays in its sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Part {
    /// It belongs to the phrase that declares these values.
    Head(Range<usize>),
    /// It says what these values mean.
    Gloss(Range<usize>),
    #[default]
    Claim,
}

#[derive(Default)]
pub struct Proposal {
    pub values: Vec<Value>,
    pub blocks: Vec<Block>,
    /// The kinds of query: the word that starts each, and its values.
    pub queries: Vec<(String, Vec<usize>)>,
    /// The name that the prose has for the word that starts a query.
    pub query_key: Option<String>,
    pub has_terminator: bool,
    pub ends_with_file: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Head,
    Gloss,
    Claim,
}

/// Reads one declaring sentence from left to right.
struct Declarer<'a> {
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

pub fn declare(sentences: &mut [Sentence], bounded: &[String], first_words: &[&str]) -> Proposal {
    let (mut proposal, mut is_in_case) = (Proposal::default(), false);
    for (index, sentence) in
        sentences.iter_mut().enumerate().filter(|(_, each)| each.origin == Origin::Input)
    {
        proposal.has_terminator |= sentence.has(Role::Until);
        proposal.ends_with_file |= sentence.has(Role::EndOfFile);
        is_in_case |= sentence.has(Role::Case) && !sentence.has(Role::Tests);
        if proposal.values.len() > MOST_VALUES
            || proposal.add_queries(sentence, index, first_words)
            || !proposal.is_declaring(sentence)
        {
            continue;
        }
        let repeats_lines = sentence.has(Role::Same) && proposal.has_new_name(&sentence.tags);
        let declarer = Declarer {
            proposal: &mut proposal,
            bounded,
            sentence: index,
            is_in_case,
            repeats_lines,
            mode: Mode::Head,
            has_block: false,
            group: None,
            lists_letters: false,
            has_and: false,
            pending: Value::default(),
        };
        sentence.parts = declarer.read(&mut sentence.tags);
    }
    if proposal.queries.is_empty() {
        for (index, sentence) in
            sentences.iter_mut().enumerate().filter(|(_, each)| each.origin == Origin::Story)
        {
            proposal.add_queries(sentence, index, first_words);
        }
    }
    proposal
}

impl Proposal {
    fn is_new(&self, name: &Name) -> bool {
        let is_same = |&id: &usize| {
            let value = &self.values[id];
            let is_sibling = value.key != name.key() && value.count.is_none() && !value.is_text();
            let is_element = !name.subscript.is_empty()
                && !value.is_indexed
                && value.count.is_none()
                && value.key == name.stem;
            !is_element
                && (!is_sibling || name.subscript.contains(['i', 'j']) && value.stem == name.stem)
        };
        !name.is_index() && !candidates(&self.values, name).iter().any(is_same)
    }

    fn has_new_name(&self, tags: &[Tag]) -> bool {
        let names = tags.iter().filter(|tag| matches!(tag.role, Role::Math | Role::Series));
        names
            .filter_map(|tag| lone_name(tag.text.split(' ').next()?))
            .any(|name| self.is_new(&name))
    }

    fn is_declaring(&self, sentence: &Sentence) -> bool {
        let tags = &sentence.tags;
        let first = |roles: &[Role]| tags.iter().position(|tag| roles.contains(&tag.role));
        let Some(start) = first(&[
            Role::Line,
            Role::Lines,
            Role::Same,
            Role::Given,
            Role::Case,
            Role::Then,
            Role::Consists,
        ]) else {
            // A first sentence may be a bare "Two integers a and b."
            return self.blocks.is_empty()
                && first(&[Role::Type]).is_some_and(|at| at < 3)
                && first(&[Role::Remark, Role::Guarantee]).is_none();
        };
        let is_end = first(&[Role::Until, Role::EndOfFile]).is_some()
            && (first(&[Role::Given]).is_none()
                || self.values.iter().any(|value| value.kind.is_some() || !value.key.is_empty()));
        if is_end || first(&[Role::Guarantee, Role::If, Role::Remark]).is_some_and(|at| at < start)
        {
            return false;
        }
        let has_new_name = self.has_new_name(tags);
        let has_verb = first(&[Role::Given, Role::Consists]).is_some();
        let is_waiting = self.blocks.last().is_none_or(|block| {
            block
                .values
                .iter()
                .all(|&id| self.values[id].key.is_empty() && self.values[id].kind.is_none())
        });
        // `이름은 소문자로 이루어져 있다` goes on about a value that the last sentence declared.
        let is_known = |tag: &Tag| {
            tag.role == Role::Noun
                && !tag.word.is_ascii()
                && self.values.iter().any(|value| value.has_noun(&tag.word))
        };
        let is_waiting = is_waiting
            && !(tags.iter().take(2).any(is_known)
                && first(&[Role::Rule, Role::Letters]).is_some()
                && !has_new_name);
        let has_value = has_new_name || first(&[Role::Type, Role::Count, Role::Letters]).is_some();
        let is_about_lines = first(&[Role::Same, Role::Case, Role::Then]).is_some();
        first(&[Role::Line, Role::Lines]).is_some()
            || has_verb && is_waiting && (has_value || is_about_lines || self.blocks.is_empty())
            || has_verb
                && has_new_name
                && (is_about_lines
                    || first(&[Role::Given]).is_some() && first(&[Role::Explains]).is_none())
            || has_verb
                && first(&[Role::Then, Role::Case]).is_some_and(|at| at < 2)
                && first(&[Role::Cue]).is_none()
    }

    /// The form in "if t = 1, two integers x and y follow".
    fn conditional_form(&mut self, tags: &[Tag]) -> Option<Vec<String>> {
        let condition = &tags[tags.iter().take(2).position(|tag| tag.role == Role::If)?..];
        let (name, word) = condition.iter().take(6).find_map(|tag| match tag.role {
            Role::Formula => tag.text.split_once(" = "),
            Role::Math if tag.text.len() == 1 => Some(("", &tag.text))
                .filter(|_| is_constant(&tag.text))
                .map(|(name, word)| (name, word.as_str())),
            _ => None,
        })?;
        let start =
            condition.iter().position(|tag| tag.role == Role::Type && tag.text == "integer")?;
        let listed = condition[start + 1..].iter().take_while(|tag| {
            matches!(tag.role, Role::Math | Role::And | Role::Noun)
                || tag.is(",")
                || tag.word == ":"
        });
        let names: Vec<_> = listed
            .filter(|tag| lone_name(&tag.text).is_some() && tag.role == Role::Math)
            .map(|tag| tag.text.clone())
            .collect();
        names.first()?;
        self.query_key = lone_name(name).map(|name| name.key()).or(self.query_key.take());
        Some([vec![word.to_owned()], names].concat())
    }

    /// Finds forms such as `1 l r` and `"push x"`, whose first word starts a line of an example.
    fn add_queries(&mut self, sentence: &mut Sentence, index: usize, first_words: &[&str]) -> bool {
        let before = self.queries.len();
        for form in sentence
            .forms
            .iter()
            .cloned()
            .chain(self.conditional_form(&sentence.tags))
            .collect::<Vec<_>>()
        {
            let Some((word, names)) = form.split_first() else { continue };
            let is_known = first_words.contains(&word.as_str())
                || !self.queries.is_empty()
                    && (word.len() == 1
                        || word.is_ascii()
                            && sentence.text.starts_with(word)
                            && sentence.text.contains(':')
                            && !word.starts_with(char::is_uppercase));
            let is_new = self.queries.iter().all(|(other, _)| other != word)
                && self.values.iter().all(|value| value.key != *word);
            if !is_known
                || !is_new
                || !self.blocks.iter().any(|block| block.repeats)
                || self.values.len() > MOST_VALUES
            {
                continue;
            }
            let start = self.values.len();
            for name in names.iter().filter_map(|name| lone_name(name)) {
                let mut value = Value { sentence: index, group: start, ..Value::default() };
                value.take_name(&name, &self.values);
                self.values.push(value);
            }
            self.queries.push((word.clone(), (start..self.values.len()).collect()));
        }
        let is_form = self.queries.len() > before;
        if is_form && sentence.origin == Origin::Input {
            sentence.parts = vec![Part::Gloss(0..0); sentence.tags.len()];
        }
        is_form && !sentence.has(Role::Lines)
    }
}

impl Declarer<'_> {
    fn read(mut self, tags: &mut [Tag]) -> Vec<Part> {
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
        let Tag { role, text, word } = tags[at].clone();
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
            Role::Noun
                if word.is_ascii()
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
                    (tags[at].role, tags[at].text) = (Role::Rule, format!("len(@) = {text}"));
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
                                || self.lacks_names() && (is_listed || follows(&[Role::Gloss])))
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

    fn block(&mut self) -> &mut Block {
        let Proposal { blocks, values, .. } = &mut *self.proposal;
        if !std::mem::replace(&mut self.has_block, true) {
            // "The next n lines describe the roads. Each has two integers" is one block.
            let is_vague = |block: &Block| {
                let mut own = block.values.iter().map(|&id| &values[id]);
                own.all(|value| {
                    value.key.is_empty() && (value.kind.is_none() || self.repeats_lines)
                        || value.kind.is_none() && self.repeats_lines && value.is_doubtful
                })
            };
            match blocks.last_mut().filter(|block| {
                is_vague(block) && (block.repeats || block.is_in_case == self.is_in_case)
            }) {
                Some(block) => {
                    for id in block.values.drain(..) {
                        let vague = std::mem::take(&mut values[id]);
                        values[id].group = vague.group;
                        self.pending.nouns.extend(vague.nouns);
                    }
                }
                None => blocks.push(Block {
                    may_continue: true,
                    is_in_case: self.is_in_case,
                    sentence: self.sentence,
                    ..Block::default()
                }),
            }
        }
        blocks.last_mut().expect("a block was just added")
    }

    fn open_block(&mut self, repeats: bool, times: &str) {
        let has_values = self.group.is_some();
        // Korean may name the lines after their values.
        let is_same =
            self.has_block && (!has_values || self.block().may_continue && self.mode == Mode::Head);
        if !is_same {
            if self.has_block {
                self.close_block();
            }
            self.proposal.blocks.push(Block {
                is_in_case: self.is_in_case,
                sentence: self.sentence,
                ..Block::default()
            });
        }
        (self.has_block, self.mode) = (true, Mode::Head);
        let times = count_text(&self.proposal.values, times).filter(|times| !times.is_empty());
        let block = self.block();
        block.may_continue = false;
        if repeats && times.as_deref() != Some("1") {
            (block.repeats, block.times) = (true, times.or(block.times.take()));
        }
    }

    fn close_block(&mut self) {
        if self.block().values.is_empty() {
            self.start_group(None);
        }
        let pending = std::mem::take(&mut self.pending);
        self.last().into_iter().for_each(|value| value.absorb(pending.clone()));
        self.close_group();
    }

    fn last(&mut self) -> Option<&mut Value> {
        self.proposal.values.last_mut().filter(|_| self.group.is_some())
    }

    fn is_unnamed(&self) -> bool {
        self.group.is_some()
            && self.proposal.values.last().is_some_and(|value| value.key.is_empty())
    }

    /// Whether the phrase announced more values than have been named.
    fn lacks_names(&self) -> bool {
        let Some((first, count)) = &self.group else { return false };
        let announced = count.as_ref().and_then(|count| count.parse().ok()).unwrap_or(1);
        self.is_unnamed() || self.proposal.values.len() - first < announced
    }

    fn start_group(&mut self, kind: Option<Guess>) {
        self.close_group();
        self.block();
        self.lists_letters = false;
        self.group = Some((self.proposal.values.len(), self.pending.count.take()));
        self.add(kind);
    }

    /// Adds a value that has only nouns, as in `두 마을의 번호와 길이`.
    fn add_described(&mut self) {
        if self.pending.nouns.is_empty() {
            return;
        }
        let has_names =
            self.last().is_some_and(|value| value.kind.is_some() || !value.key.is_empty());
        if !has_names || self.has_and || self.pending.count.is_some() {
            self.start_group(None);
        }
    }

    fn add(&mut self, kind: Option<Guess>) {
        let (id, group) =
            (self.proposal.values.len(), self.group.as_ref().map_or(0, |(first, _)| *first));
        let is_number = matches!(kind, Some(Guess::Integer | Guess::Real));
        self.block().values.push(id);
        self.has_and = false;
        if self.pending.nouns.is_empty() && id > group {
            self.pending.nouns = self.proposal.values[group].nouns.clone();
        }
        self.proposal.values.push(Value {
            kind,
            is_number,
            group,
            sentence: self.sentence,
            count: None,
            ..std::mem::take(&mut self.pending)
        });
    }

    /// A count that was announced for a single name makes that value a row.
    fn close_group(&mut self) {
        let Some((first, Some(count))) = self.group.take() else { return };
        let count = count_text(&self.proposal.values[..first], &count);
        match &mut self.proposal.values[first..] {
            [value] if count.as_deref() != Some("1") => {
                value.is_indexed = true;
                value.count = count.or(value.count.take());
            }
            [] | [_] => {}
            _ => {
                let block = self.block();
                if let Some(count) = count.filter(|count| !is_constant(count) && !block.repeats) {
                    (block.repeats, block.times) = (true, Some(count));
                }
            }
        }
    }

    fn name(&mut self, name: &Name, is_doubtful: bool) {
        if self.group.is_none()
            || self.pending.count.is_some()
            || self.last().is_some_and(|value| value.count.is_some())
        {
            self.start_group(None);
        } else if !self.is_unnamed() {
            let is_alike = self.lacks_names() || self.pending.nouns.is_empty();
            let is_row = self
                .group
                .as_ref()
                .is_some_and(|(_, count)| count.as_ref().is_some_and(|count| !is_constant(count)));
            match self.last().map(|value| value.kind) {
                _ if is_row && is_doubtful => return,
                Some(kind) if is_alike => self.add(kind),
                _ => self.start_group(None),
            }
        }
        if let Some((value, others)) = self.proposal.values.split_last_mut() {
            value.take_name(name, others);
            value.is_doubtful = is_doubtful;
            value.absorb(std::mem::take(&mut self.pending));
        }
    }

    /// Declares the names in a quotation such as `"x_i y_i"`.
    fn name_each(&mut self, text: &str) {
        let pieces = Lexer { long_names: self.bounded, is_korean: false }.pieces(text);
        let names = pieces
            .iter()
            .map(|piece| lone_name(&piece.text).filter(|name| self.bounded.contains(&name.key())));
        for name in names.collect::<Option<Vec<_>>>().unwrap_or_default() {
            self.name(&name, false);
        }
    }

    fn series(&mut self, text: &str) {
        let (first, last) = text.split_once(' ').unwrap_or_default();
        let Some(first) = lone_name(first) else { return };
        let name = Name { subscript: "", ..first.clone() };
        // "An array a of n integers a_1, ..., a_n" names one value twice.
        if self.last().is_none_or(|value| value.key != name.stem) {
            self.name(&name, false);
        }
        let end = last[first.stem.len().min(last.len())..].trim_start_matches('_');
        let end = end.strip_prefix('{').map_or(end.to_owned(), |inner| inner.replacen('}', "", 1));
        let tail = |subscript: &str| {
            subscript
                .rsplit(',')
                .next()
                .unwrap_or_default()
                .trim_start_matches('i')
                .replace("_i", "")
        };
        let from = tail(first.subscript).parse::<i64>().ok().filter(|from| [0, 2].contains(from));
        let count = match (from, tail(&end)) {
            (Some(0), end) => end.strip_suffix("-1").map_or(format!("{end}+1"), str::to_owned),
            (Some(_), end) => format!("{end}-1"),
            (None, end) => end,
        };
        let count = count_text(&self.proposal.values, &count);
        if let Some(value) = self
            .last()
            .filter(|value| !value.is_text() || value.nouns.iter().any(|noun| noun.ends_with('s')))
        {
            (value.count, value.first, value.is_indexed) = (count, from, true);
        }
    }

    /// In "an integer 1 <= n <= 9", only the formula has the name.
    fn name_from_formula(&mut self, text: &str) {
        for operand in text.split(' ') {
            let name =
                lone_name(operand.trim_matches('|')).filter(|name| self.proposal.is_new(name));
            if let Some(name) = name
                .filter(|_| self.lacks_names() || self.group.is_none() && self.mode == Mode::Head)
            {
                let is_length =
                    !operand.starts_with('|') && self.last().is_some_and(|value| value.is_text());
                if !is_length && formula::names(operand).len() == 1 {
                    self.name(&name, false);
                }
            }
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

impl Value {
    pub fn describe(&mut self, tag: &Tag) {
        self.is_amount |= matches!(tag.role, Role::Amount | Role::Tests);
        self.counts_tests |= tag.role == Role::Tests;
        self.is_position |= tag.role == Role::Position;
        if matches!(
            tag.role,
            Role::Noun
                | Role::Type
                | Role::Length
                | Role::Position
                | Role::Pair
                | Role::Amount
                | Role::Tests
        ) {
            self.nouns.push(tag.word.clone());
        }
    }

    fn absorb(&mut self, words: Value) {
        self.is_amount |= words.is_amount;
        self.counts_tests |= words.counts_tests;
        self.is_position |= words.is_position;
        self.nouns.extend(words.nouns);
    }
}
