//! Adds blocks, values and names to the proposal. The values of one phrase form a group.

use super::{Declarer, Mode};
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::formula::{self, is_constant, lone_name, Name};
use crate::statement::input::prose::lexer::Lexer;
use crate::statement::input::prose::proposal::{Block, Proposal};
use crate::statement::input::prose::values::{count_text, Value};

impl Declarer<'_> {
    pub(super) fn block(&mut self) -> &mut Block {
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

    pub(super) fn open_block(&mut self, repeats: bool, times: &str) {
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
            (block.repeats, block.times) = (true, block.times.take().or(times));
        }
    }

    pub(super) fn close_block(&mut self) {
        if self.block().values.is_empty() {
            self.start_group(None);
        }
        let pending = std::mem::take(&mut self.pending);
        self.last().into_iter().for_each(|value| value.absorb(pending.clone()));
        self.close_group();
    }

    pub(super) fn last(&mut self) -> Option<&mut Value> {
        self.proposal.values.last_mut().filter(|_| self.group.is_some())
    }

    pub(super) fn is_unnamed(&self) -> bool {
        self.group.is_some()
            && self.proposal.values.last().is_some_and(|value| value.key.is_empty())
    }

    /// Whether the phrase announced more values than have been named.
    pub(super) fn lacks_names(&self) -> bool {
        let Some((first, count)) = &self.group else { return false };
        let announced = count.as_ref().and_then(|count| count.parse().ok()).unwrap_or(1);
        self.is_unnamed() || self.proposal.values.len() - first < announced
    }

    pub(super) fn start_group(&mut self, kind: Option<Guess>) {
        self.close_group();
        self.block();
        self.lists_letters = false;
        self.group = Some((self.proposal.values.len(), self.pending.count.take()));
        self.add(kind);
    }

    /// Adds a value that has only nouns, as in `두 마을의 번호와 길이`.
    pub(super) fn add_described(&mut self) {
        if self.pending.nouns.is_empty() {
            return;
        }
        let has_names =
            self.last().is_some_and(|value| value.kind.is_some() || !value.key.is_empty());
        if !has_names || self.has_and || self.pending.count.is_some() {
            self.start_group(None);
        }
    }

    pub(super) fn add(&mut self, kind: Option<Guess>) {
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
    pub(super) fn close_group(&mut self) {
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

    pub(super) fn name(&mut self, name: &Name, is_doubtful: bool) {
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
    pub(super) fn name_each(&mut self, text: &str) {
        let pieces = Lexer { long_names: self.bounded, is_korean: false }.pieces(text);
        let names = pieces
            .iter()
            .map(|piece| lone_name(&piece.text).filter(|name| self.bounded.contains(&name.key())));
        for name in names.collect::<Option<Vec<_>>>().unwrap_or_default() {
            self.name(&name, false);
        }
    }

    pub(super) fn series(&mut self, text: &str) {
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
    pub(super) fn name_from_formula(&mut self, text: &str) {
        if let Some((_, stem, _)) = formula::ordered_series(text).filter(|_| self.is_unnamed()) {
            let own = text
                .split(' ')
                .filter(|word| lone_name(word).is_some_and(|name| name.stem == stem));
            if let [first, .., last] = own.collect::<Vec<_>>()[..] {
                return self.series(&format!("{first} {last}"));
            }
        }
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
}
