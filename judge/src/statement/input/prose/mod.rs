//! Reads an input that a statement describes in sentences, in English or Korean.
//!
//! The result is an input format in the notation of `picture`, and typed `Claim`s about its
//! values. The steps are:
//!
//! 1. `sentence` splits the text. `lexer` and `formula` find the words and formulas of a sentence,
//!    and `tagging` gives its phrases their roles, by the `grammar` of both languages.
//! 2. `proposal` proposes the values on each line.
//! 3. `search` finds the `Plan` nearest to that proposal that the examples follow. If there is none,
//!    it infers a plan from the examples alone. `confirm` then describes each value of the plan.
//! 4. `claims` applies the `Predicate` of each remaining phrase to its subject, with the help of
//!    `alphabet`. A sentence that may restrict the input and gave no rule is listed as unchecked.
//! 5. `sources` adds the rules that the layout and the examples imply.
//!
//! `parameters` uses steps 1 and 4 for the Korean constraints of a function.

mod alike;
mod alphabet;
mod claims;
mod confirm;
mod formula;
mod grammar;
mod lexer;
pub(super) mod parameters;
mod pattern;
mod pieces;
mod plan;
mod predicate;
mod proposal;
mod role;
mod search;
mod sentence;
mod sources;
mod tagging;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

use anyhow::{anyhow, Result};

pub(super) use self::pieces::is_hangul;
use self::plan::{Plan, Sample};
use self::proposal::Proposal;
use self::role::Role;
use self::search::Found;
use self::sentence::{Origin, Sentence};
use self::values::Value;
use super::lines::Source;
use super::picture;
use super::{Examples, Outline, Sections};
use crate::constraints::{Constraints, Line};

/// Starts the first line of the reading, which shows the layout.
const LAYOUT_LINE: &str = "the input format";
/// The most sentences of a story that are kept.
const MOST_STORY: usize = 40;
/// The most sentences that are taken for a list of conditions on the answer.
const MOST_CONDITIONS: usize = 4;
/// From this cost on, a step of the search is a guess that the user should check.
const DOUBTFUL: usize = 3;

pub(super) struct Described {
    pub outline: Outline,
    pub sources: Vec<Source>,
    /// The layout, as read or as guessed.
    pub layout: Line,
}

/// The sentences of these paragraphs that may say something of the input. Those of the story count
/// if they have any rule, and `later` ones only if they guarantee something.
pub fn promising(story: &[String], later: &[String], stated: &str) -> Vec<String> {
    let (mut kept, stated) = (Vec::new(), HashSet::<&str>::from_iter(stated.lines()));
    for (paragraphs, is_story) in [(story, true), (later, false)] {
        let mut conditions_left = 0usize;
        for text in texts(
            Origin::Story,
            &Vec::from_iter(
                paragraphs.iter().map(String::as_str).filter(|line| !stated.contains(line)),
            ),
        ) {
            let (tagged, _) = sentence::tag(vec![text], &[]);
            // "No two" restricts the answer in a list of the task's conditions, and in a note.
            let is_of_answer = !is_story || conditions_left > 0;
            conditions_left = match tagged.first() {
                Some(sentence) if sentence.starts_conditions() => MOST_CONDITIONS,
                Some(sentence) if sentence.has(Role::Task) => 0,
                _ => conditions_left.saturating_sub(1),
            };
            let is_promising = |sentence: &Sentence| {
                let says = sentence.setting().iter().any(|tag| match tag.role {
                    Role::Rule => {
                        sentence.has(Role::Setup)
                            || tag.is_distinct()
                                && (sentence.has(Role::All) || claims::is_alone(&sentence.tags))
                            || tag.has_upper_bound()
                    }
                    Role::Letters => sentence.has(Role::Consists),
                    Role::Formula => tag.text.contains('<'),
                    role => role == Role::Graph,
                });
                let is_form =
                    sentence.forms.iter().any(|form| form.len() > 1 || sentence.text.contains(':'));
                let is_denial = is_of_answer
                    && sentence
                        .tags
                        .iter()
                        .all(|tag| tag.role != Role::Guarantee || tag.text == "denial");
                sentence.guarantees() && !is_denial
                    || is_story && !(is_denial && sentence.guarantees()) && (says || is_form)
            };
            let is_wanted = |sentence: &Sentence| {
                is_promising(sentence)
                    && (kept.len() < MOST_STORY || sentence.guarantees())
                    && !kept.contains(&sentence.text)
            };
            let wanted: Vec<_> =
                tagged.into_iter().filter(is_wanted).map(|sentence| sentence.text).collect();
            kept.extend(wanted.into_iter().take((2 * MOST_STORY).saturating_sub(kept.len())));
        }
    }
    if !kept.is_empty() {
        kept.insert(0, "Description".to_owned());
    }
    kept
}

/// The Korean sentences of a function's story that give the nouns for its parameters, or that
/// guarantee something.
pub fn about_parameters(story: &[String], stated: &str) -> Vec<String> {
    let is_wanted = |text: &String| {
        let (tagged, _) = sentence::tag(vec![(Origin::Story, text.clone())], &[]);
        let has_name = tagged[0]
            .tags
            .iter()
            .any(|tag| tag.role == Role::Math && formula::lone_name(&tag.text).is_some());
        tagged[0].guarantees()
            || has_name && (tagged[0].has(Role::Setup) || tagged[0].has(Role::Given))
    };
    let korean = story.iter().filter(|paragraph| paragraph.contains(is_hangul));
    let stated = HashSet::<&str>::from_iter(stated.lines());
    let korean = korean.filter(|paragraph| !stated.contains(paragraph.as_str()));
    let sentences = korean
        .flat_map(|paragraph| sentence::split(paragraph))
        .filter(|text| !stated.contains(text.as_str()));
    let mut kept: Vec<_> = sentences.filter(is_wanted).take(MOST_STORY).collect();
    if !kept.is_empty() && !stated.contains("Description") {
        kept.insert(0, "Description".to_owned());
    }
    kept
}

/// Whether the lines of an Input section describe the input in sentences.
pub fn is_prose(input: &[&str]) -> bool {
    let is_sentence =
        |line: &&str| line.is_empty() || line.split(' ').count() > 6 && !line.contains('_');
    let has_text = input.iter().any(|line| !line.is_empty());
    has_text && (picture::is_absent(input) || input.iter().all(is_sentence)) || {
        let (mut sentences, bounded) = sentence::tag(texts(Origin::Input, input).collect(), &[]);
        let proposal = proposal::propose(&mut sentences, &bounded, &[]);
        proposal.blocks.first().is_some_and(|block| !block.may_continue)
            && proposal.values.iter().any(|value| !value.key.is_empty())
    }
}

fn texts<'a>(origin: Origin, lines: &'a [&str]) -> impl Iterator<Item = (Origin, String)> + 'a {
    // A comment or a TeX file wraps its sentences.
    let mut paragraphs: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in lines {
        let goes_on = line.starts_with(char::is_lowercase) && line.split(' ').count() > 1
            || line.starts_with('(');
        match paragraphs.last_mut().filter(|last| {
            is_open
                && (goes_on
                    || last.len() > 60
                        && last.ends_with(|end: char| end.is_ascii_lowercase() || end == ',')
                        && origin == Origin::Input)
        }) {
            Some(last)
                if origin != Origin::Constraints && !line.is_empty() && last.len() < 1000 =>
            {
                last.extend([" ", line])
            }
            _ => paragraphs.push((*line).to_owned()),
        }
        is_open = !line.is_empty() && !line.ends_with(['.', ':', ';']);
    }
    paragraphs
        .into_iter()
        .flat_map(|paragraph| sentence::split(&paragraph))
        .map(move |text| (origin, text))
}

pub(super) fn read(sections: &Sections, examples: &Examples) -> Result<Described> {
    let all = texts(Origin::Input, &sections.input)
        .chain(texts(Origin::Constraints, &sections.constraints))
        .chain(texts(Origin::Story, &sections.description));
    let (mut sentences, bounded) = sentence::tag(all.collect(), &[]);
    let texts: Vec<_> = examples.iter().map(|example| String::from_utf8_lossy(example)).collect();
    let words = |line| str::split_whitespace(line).collect::<Vec<_>>();
    let samples: Vec<Sample> = texts
        .iter()
        .map(|text| text.lines().map(words).filter(|line| !line.is_empty()).collect())
        .collect();
    let first_words: Vec<_> = samples
        .iter()
        .flat_map(|sample| sample.iter().skip(1).take(200))
        .map(|line| line[0])
        .collect();
    let mut proposal = proposal::propose(&mut sentences, &bounded, &first_words);

    let (Found { plan, doubt, rival }, obstacle) = match search::search(&proposal, &samples) {
        Ok(found) => (
            found,
            proposal
                .blocks
                .is_empty()
                .then(|| "no sentence describes a line of the input".to_owned()),
        ),
        Err(reached) => {
            let block = proposal.blocks.get(reached).or(proposal.blocks.last());
            let obstacle =
                block.map_or("no sentence describes a line of the input".to_owned(), |block| {
                    format!(
                        "the examples do not fit the sentence `{}`",
                        sentences[block.sentence].text
                    )
                });
            let draft = draft(&search::as_stated(&proposal), &proposal.values, &sentences);
            proposal = Proposal {
                has_terminator: proposal.has_terminator,
                ends_with_file: proposal.ends_with_file,
                ..Proposal::default()
            };
            sentences.iter_mut().for_each(|sentence| sentence.parts.clear());
            let found = search::search(&proposal, &samples).ok().filter(|_| !samples.is_empty());
            (found.ok_or_else(|| failure(&obstacle, &draft))?, Some(obstacle))
        }
    };
    let query_key = proposal.query_key.clone().or_else(|| replaced_by_queries(&plan, &proposal));
    let values = confirm::values(&plan, &proposal.values, &samples, &sentences);
    let picture = plan.picture();
    let kinds = values.iter().filter_map(|value| Some((value.name.clone(), value.kind?))).collect();
    let mut outline = picture::described(&picture, &kinds, examples)
        .map_err(|error| failure(&error.to_string(), &draft(&plan, &values, &sentences)))?;
    let edges = confirm::edges(&values, &sentences);
    outline.scope.edges = edges.iter().map(|ends| ends.map(|id| values[id].name.clone())).collect();

    let shown = |plan: &Plan| plan.picture().join(" / ").replace("/  /", "//");
    let reading = match (obstacle, rival) {
        (Some(obstacle), _) => Err(format!("inferred from the examples alone, since {obstacle}")),
        (None, Some(rival)) => Err(format!("the examples also fit `{}`", shown(&rival))),
        (None, None) if doubt >= DOUBTFUL => Err("partly inferred from the examples".to_owned()),
        (None, None) => Ok("the sentences describe it, and the examples agree".to_owned()),
    };
    let layout = Line { text: format!("{LAYOUT_LINE} `{}`", shown(&plan)), reading };
    Ok(Described {
        outline,
        sources: sources::sources(&plan, &values, &edges, &sentences, query_key),
        layout,
    })
}

/// The name of the only value that the plan leaves out, if it has queries. That is their type.
fn replaced_by_queries(plan: &Plan, proposal: &Proposal) -> Option<String> {
    plan.runs.iter().find(|run| !run.query_words.is_empty())?;
    let mut left_out = proposal.values.iter().filter(|value| {
        !value.key.is_empty() && plan.fields().all(|field| field.name != value.name)
    });
    left_out.next().filter(|_| left_out.next().is_none()).map(|value| value.key.clone())
}

/// Whether the examples, and not the statement, decided part of the input format.
pub fn is_layout_guessed(constraints: &Constraints) -> bool {
    constraints
        .lines()
        .first()
        .is_some_and(|line| line.text.starts_with(LAYOUT_LINE) && line.reading.is_err())
}

/// What a user would type in place of the prose: its formulas, and its layout as a picture.
fn draft(plan: &Plan, values: &[Value], sentences: &[Sentence]) -> String {
    let mut lines = vec!["Constraints".to_owned()];
    for (index, sentence) in
        sentences.iter().enumerate().filter(|(_, each)| each.origin != Origin::Story)
    {
        let formulas = sentence.tags.iter().filter(|tag| tag.role == Role::Formula);
        lines.extend(
            formulas.filter_map(|tag| values::rewrite(values, &tag.text, Some(index))).flatten(),
        );
    }
    let picture =
        if plan.runs.is_empty() { "n\na_1 ... a_n".to_owned() } else { plan.picture().join("\n") };
    format!("{}\nInput\n{picture}", lines.join("\n"))
}

fn failure(obstacle: &str, draft: &str) -> anyhow::Error {
    anyhow!("cannot read the input format: {obstacle}\nCorrect this draft and put it above the statement (see docs/constraints.md), or name a generator with --generator FILE:\n\n{draft}")
}
