//! Finds what the description above the examples promises of the input.
//!
//! "You are given a sorted array nums of length n" holds two rules that the list of constraints
//! may not repeat. A statement keeps such sentences as they are, under the heading `Description`.
//! [`Context::promises`] finds the [`Promise`]s in one. Most of them hold a typed [`Claim`], which
//! `apply` turns into rules. `wording` writes a claim as text, for a manifest and for people.

mod apply;
mod claim;
mod qualities;
mod sizes;
mod wording;

pub use self::claim::{Bound, Claim, Distinctness, Measure, Quality, Quantity, Sign, Ties};
use super::phrases::{self, occurs};
use crate::constraints::model::Property;
use crate::interface::Interface;

/// The most sentences of a description that are kept.
const MOST_SENTENCES: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Promise {
    Stated(Claim),
    /// The claim is only suggested, so it is dropped if an example breaks it.
    Likely(Claim),
    /// The task is to find two elements with a given sum.
    PairIsSought,
    /// The statement's names for the parameters of a method, which a solution may rename.
    Parameters {
        method: String,
        names: Vec<String>,
    },
    /// The sentence asks nothing of an input.
    Nothing,
    /// The sentence promises something for which there is no rule.
    Unknown,
    TooLong,
}

impl Promise {
    /// The statement's own words, which are read like any line of its constraints.
    pub fn words(text: &str) -> Self {
        Self::Stated(Claim::Words(text.to_owned()))
    }

    pub fn claim(&self) -> Option<&Claim> {
        let (Self::Stated(claim) | Self::Likely(claim)) = self else { return None };
        Some(claim)
    }
}

pub struct Context {
    /// The constraints in lower case. A promise that they repeat is left out.
    stated: String,
    /// The names of a function's parameters, or `None` for a stdin problem.
    names: Option<Vec<String>>,
}

/// The lines to add to the constraints of a function. `example` is the first input.
pub fn promises(prose: &[String], example: &str, stated: &str) -> Vec<String> {
    Context::new(stated, Some(names_in(example))).section(prose)
}

/// The lines to add to the constraints of a stdin problem.
pub fn of_stdin(prose: &[String], stated: &str) -> Vec<String> {
    Context::new(stated, None).section(prose)
}

/// The statement's names if the example shows them, and otherwise those of the interface.
pub fn parameter_names(example: &str, interface: &Interface) -> Vec<String> {
    match (names_in(example), interface) {
        (names, Interface::Function(function)) if names.is_empty() => {
            function.parameters.iter().map(|each| each.name.clone()).collect()
        }
        (names, _) => names,
    }
}

pub fn names_in(example: &str) -> Vec<String> {
    let befores = example.rsplit_once('=').into_iter().flat_map(|(all, _)| all.split('='));
    befores
        .filter_map(|before| words(before).pop())
        .map(str::to_owned)
        .take(MOST_SENTENCES)
        .collect()
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-+*".contains(letter))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Where the first phrase of the list with this `<name>` starts.
fn earliest(name: &str, lower: &str) -> Option<usize> {
    phrases::words(name).filter_map(|phrase| lower.find(phrase)).min()
}

impl Context {
    pub fn new(stated: &str, names: Option<Vec<String>>) -> Self {
        let lines = stated.lines().filter(|line| !super::is_too_long(line));
        Self { stated: lines.map(|line| line.to_lowercase() + "\n").collect(), names }
    }

    /// The sentences that promise something, under their heading.
    fn section(&self, prose: &[String]) -> Vec<String> {
        let sentences = prose
            .iter()
            .flat_map(|line| line.split_inclusive(". "))
            .flat_map(|part| part.split_inclusive('。'))
            .map(str::trim);
        let promising = sentences.filter(|sentence| {
            !super::is_too_long(sentence) && !self.promises(sentence).is_empty()
        });
        let mut lines =
            super::without_repeats(promising.take(MOST_SENTENCES).map(str::to_owned).collect());
        if !lines.is_empty() {
            lines.insert(0, "Description".to_owned());
        }
        lines
    }

    pub fn promises(&self, sentence: &str) -> Vec<Promise> {
        let lower = sentence.to_ascii_lowercase();
        let mut found = match &self.names {
            Some(names) => self.about_function(
                sentence,
                &lower,
                &names.iter().map(String::as_str).collect::<Vec<_>>(),
            ),
            None => self.about_stdin(sentence, &lower),
        };
        let bare =
            |text: &str| text.to_lowercase().replace("==", "=").replace([' ', '.', '\u{200b}'], "");
        let is_listed = |claim: &Claim| {
            let text = bare(&claim.to_string());
            self.stated.lines().any(|line| bare(line) == text)
        };
        found.retain(|promise| !promise.claim().is_some_and(is_listed));
        found.dedup();
        found
    }

    fn is_stated(&self, name: &str) -> bool {
        occurs(name, &self.stated)
    }

    fn about_function(&self, sentence: &str, lower: &str, names: &[&str]) -> Vec<Promise> {
        let mut found: Vec<_> =
            sizes::definitions(sentence, names).into_iter().map(Promise::Stated).collect();
        let whole = || Promise::words(sentence);
        found.extend(self.method(sentence).filter(|_| names.is_empty()));
        if occurs("<guarantee>", lower) {
            let is_about_outside = lower.contains("assume") && occurs("<outside>", lower);
            found.extend((!is_about_outside && !occurs("<about_the_story>", lower)).then(whole));
            return found;
        }
        if occurs("<two_numbers>", lower) && occurs("<add_up_to>", lower) && names.len() == 2 {
            found.push(Promise::PairIsSought);
        }
        let mut end = earliest("<task>", lower).unwrap_or(lower.len());
        if let Some(start) =
            earliest("<each_element_occurs>", &lower[..end]).filter(|_| lower.contains("except"))
        {
            found.push(Promise::words(&sentence[start..end]));
            end = start;
        }
        found.extend(tells_origin(&lower[..end], names).then(whole));
        if occurs("<forms_tree>", lower) {
            found.extend(self.graph(lower, names));
        }
        if let Some(start) = phrases::words("<given>").find_map(|phrase| lower.find(phrase)) {
            let given = sentence.get(start..end).unwrap_or_default();
            found.extend(
                sizes::lengths(&words(given), names, &self.stated).into_iter().map(Promise::Stated),
            );
            found.extend(self.graph(&given.to_ascii_lowercase(), names));
            if lower[start..].starts_with("given") && start < 24 {
                found.extend(self.qualities(given, names));
            }
        } else if !sentence.is_ascii() {
            found.extend(self.qualities_before_names(sentence, names));
        }
        found
    }

    /// The constraints of a stdin problem mostly repeat its description, so less is looked for.
    fn about_stdin(&self, sentence: &str, lower: &str) -> Vec<Promise> {
        let starts_with = |name| phrases::words(name).any(|phrase| lower.starts_with(phrase));
        let is_given = starts_with("<given_at_start>");
        let given = words(&lower[..earliest("<task>", lower).unwrap_or(lower.len())]);
        let is_new = |word: &str| is_given && given.contains(&word) && !self.stated.contains(word);
        let is_graph = lower.contains("graph");
        let is_guarantee = starts_with("<guarantee_at_start>") && !self.stated.contains(lower);
        let is_distinct = (is_new("permutation") || is_new("distinct"))
            && !self.is_stated("<states_distinct_on_stdin>");
        let all = [
            (is_new("tree"), Claim::Graph(Property::Tree)),
            (is_graph && is_new("simple"), Claim::NoLoops),
            (is_graph && is_new("simple"), Claim::NoRepeatedEdges),
            (is_graph && is_new("connected"), Claim::Graph(Property::Connected)),
            (is_guarantee || is_distinct, Claim::Words(sentence.to_owned())),
        ];
        let found = all.into_iter().filter(|&(is_found, _)| is_found);
        found.map(|(_, claim)| Promise::Stated(claim)).collect()
    }

    fn graph(&self, given: &str, names: &[&str]) -> Option<Promise> {
        let has = |word| words(given).contains(&word);
        let kinds = [
            (has("tree"), Property::Tree, "<states_tree>"),
            (
                has("acyclic") && has("directed") || has("dag"),
                Property::Acyclic,
                "<states_acyclic>",
            ),
            (has("connected") && has("graph"), Property::Connected, "<states_connected>"),
        ];
        let (_, property, stated) = kinds.into_iter().find(|&(is_said, ..)| is_said)?;
        let has_edges = names.iter().any(|name| phrases::has("<edge_parameter>", name));
        (has_edges && !self.is_stated(stated)).then_some(Promise::Stated(Claim::Graph(property)))
    }

    /// A declaration such as `int add(int val)`, if the constraints use one of its names.
    fn method(&self, sentence: &str) -> Option<Promise> {
        let (head, rest) = sentence.split_once('(')?;
        let (head, (parameters, _)) = (words(head), rest.split_once(')')?);
        let name = |parameter| words(parameter).pop().map(str::to_owned);
        let names: Vec<_> = parameters.split(',').filter_map(name).collect();
        let stated = words(&self.stated);
        let is_used = names.iter().any(|name| stated.contains(&name.to_lowercase().as_str()));
        let method = head.last().filter(|_| is_used && head.len() <= 3)?;
        Some(Promise::Parameters { method: (*method).to_owned(), names })
    }
}

/// Whether the text tells how the input came about, outside the definition of a term.
fn tells_origin(text: &str, names: &[&str]) -> bool {
    let words = words(text);
    let is_definition = words.iter().any(|word| phrases::has("<definition>", word));
    // A list of properties is as often that of something which the statement defines.
    let lists_properties =
        text.ends_with("properties:") && words.iter().any(|word| names.contains(word));
    (lists_properties || occurs("<origin>", text)) && !is_definition
}
