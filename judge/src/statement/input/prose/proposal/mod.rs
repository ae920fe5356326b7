//! Finds which sentences of an Input section declare values, and collects the lines that they propose.
//!
//! The result is only a proposal. `search` repairs it where the examples disagree.

mod declare;

use self::declare::Declarer;
use super::formula::{is_constant, lone_name, Name};
use super::role::{Role, Tag};
use super::sentence::Part;
use super::values::{candidates, Value};
use super::{Origin, Sentence};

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

pub fn propose(sentences: &mut [Sentence], bounded: &[String], first_words: &[&str]) -> Proposal {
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
        let repeats_lines = sentence.has(Role::Same)
            && (sentence.has(Role::Series) || proposal.has_new_name(&sentence.tags));
        sentence.parts = Declarer::new(&mut proposal, bounded, index, is_in_case, repeats_lines)
            .read(&mut sentence.tags);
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
    pub fn is_new(&self, name: &Name) -> bool {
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
