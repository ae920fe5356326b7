//! Reads the input format of a stdin problem, drawn as AtCoder does: a picture of variables and dots.
//!
//! `items` splits its lines, `fold` turns the dots into [`Part`]s, and `build` turns those into
//! columns. [`fit`] uses the samples to tell which variables are numbers, strings or characters.

mod build;
mod fold;
mod items;

use std::collections::{HashMap, VecDeque};

use anyhow::{anyhow, bail, ensure, Result};

pub use self::build::Guess;
use self::build::{is_placeholder, Builder};
use self::fold::Part;
use self::items::Item;
use super::scope::{Conventions, Scope};
use super::tokens::{tokens, Class};
use super::{is_too_long, notation, phrases, Examples, Outline};
use crate::constraints::rules::Rules;

/// The most sets of guesses that are tried against the samples.
const MOST_GUESSES: usize = 200;
const MOST_ITEMS: usize = 100;
const ADVICE: &str =
    "see docs/constraints.md for the notation, or name a generator with --generator FILE";

/// The items on each line of one picture.
type Block = Vec<Vec<Item>>;
type Guesses = HashMap<String, Guess>;

/// Also gives the lines of prose, which may hold constraints.
pub fn outline<'a>(
    input: &[&'a str],
    constraints: &[&str],
    examples: &Examples,
) -> Result<(Outline, Vec<&'a str>)> {
    let (blocks, prose) = blocks(input)?;
    let hints = hints(constraints.iter().chain(&prose).copied());
    Ok((fit(&fold_all(blocks)?, &hints, examples)?, prose))
}

/// The outline of a picture that was written from prose, which also gave the kinds of its variables.
pub fn described(lines: &[String], kinds: &Guesses, examples: &Examples) -> Result<Outline> {
    let (blocks, _) = blocks(&lines.iter().map(String::as_str).collect::<Vec<_>>())?;
    fit(&fold_all(blocks)?, kinds, examples)
}

/// Whether no line is part of a picture.
pub fn is_absent(input: &[&str]) -> bool {
    blocks(input).is_ok_and(|(blocks, _)| blocks.is_empty())
}

/// Whether the notation gives this word a meaning, so that no variable can have it as its name.
pub fn is_reserved(word: &str) -> bool {
    is_placeholder(word) || word == "until"
}

fn fold_all(blocks: Vec<Block>) -> Result<Vec<Vec<Part>>> {
    let fold = |mut block: Block| {
        items::restore_subscripts(&mut block);
        fold::fold(&block).ok_or_else(|| {
            anyhow!("cannot tell what the dots in the input format repeat; {ADVICE}")
        })
    };
    blocks.into_iter().map(fold).collect()
}

/// Builds the columns with the first kinds of variables under which every example parses. The first
/// picture is the whole input, and the others are one test case or one kind of query each.
pub fn fit(pictures: &[Vec<Part>], hints: &Guesses, examples: &Examples) -> Result<Outline> {
    let Some((main, later)) = pictures.split_first() else {
        bail!("the constraints have no input format: add a line `Input`, and under it lines such as `N` and `A_1 ... A_N`; {ADVICE}");
    };
    let (mut waiting, mut seen) = (VecDeque::from([Guesses::new()]), Vec::new());
    let mut first_failure = None;
    while let Some(guesses) = waiting.pop_front().filter(|_| seen.len() < MOST_GUESSES) {
        let guess = |name: &str, is_glued: bool| {
            let pictured = if is_glued { Some(Guess::Glued) } else { None };
            guesses
                .get(name)
                .copied()
                .or(pictured)
                .or(hints.get(name).copied())
                .unwrap_or(Guess::Integer)
        };
        let scope = Scope::new(Conventions::STDIN);
        let builder = Builder {
            later,
            guess: &guess,
            rules: Rules::default(),
            scope,
            sources: Vec::new(),
            picks: Vec::new(),
        };
        let (outline, sources) = match builder.outline(main) {
            Ok(built) => built,
            Err(reason) => {
                first_failure.get_or_insert(format!("cannot read the input format: {reason}"));
                continue;
            }
        };
        let misfit = examples.iter().enumerate().find_map(|(n, text)| {
            Some((n, outline.format.parse(&outline.rules.layout, text).err()?))
        });
        let Some((number, misfit)) = misfit else { return Ok(outline) };
        first_failure.get_or_insert(format!(
            "example {} does not fit the input format: {}",
            number + 1,
            misfit.reason
        ));
        // The variable that did not parse is the likeliest to be misjudged, then those before it.
        let due = sources
            .iter()
            .rposition(|&(first, _)| misfit.column.is_none_or(|column| first <= column))
            .unwrap_or(0);
        for (distance, (column, name)) in sources.iter().take(due + 1).rev().take(4).enumerate() {
            let layout = &outline.rules.layout;
            let is_in_row = is_row(pictures, name);
            let options: &[Guess] = match (is_in_row, distance == 0 && misfit.column.is_some()) {
                (true, true) => {
                    &[Guess::Integer, Guess::Real, Guess::Glued, Guess::Char, Guess::Word]
                }
                (true, false) => &[Guess::Integer, Guess::Glued],
                (false, true) => &[Guess::Real, Guess::Word],
                (false, false) if layout[*column].is_sequence() && is_alone(pictures, name) => {
                    &[Guess::Line]
                }
                (false, false) => &[],
            };
            for &option in options {
                let mut next = guesses.clone();
                next.insert(name.clone(), option);
                if !seen.contains(&next) {
                    seen.push(next.clone());
                    waiting.push_back(next);
                }
            }
        }
    }
    bail!("{}; {ADVICE}", first_failure.unwrap_or_default())
}

fn any_parts(
    pictures: &[Vec<Part>],
    test: &dyn Fn(&[Part], Option<&fold::Repeat>) -> bool,
) -> bool {
    let mut waiting: Vec<_> = pictures.iter().map(|parts| (&parts[..], None)).collect();
    while let Some((parts, repeat)) = waiting.pop() {
        if test(parts, repeat) {
            return true;
        }
        waiting.extend(parts.iter().filter_map(|part| {
            if let Part::Repeat(inner) = part {
                Some((&inner.body[..], Some(inner)))
            } else {
                None
            }
        }));
    }
    false
}

fn named<'a>(part: &'a Part, name: &str) -> Option<&'a Item> {
    let Part::Item(item) = part else { return None };
    (item.name == name).then_some(item)
}

/// Whether the variable makes up a row of its own.
fn is_row(pictures: &[Vec<Part>], name: &str) -> bool {
    any_parts(pictures, &|parts, repeat| {
        let mut own = parts.iter().filter_map(|part| named(part, name));
        let is_whole_row = parts.len() == 1 && repeat.is_some_and(|each| each.is_along);
        own.any(|item| item.is_glued || is_whole_row)
    })
}

/// Whether the variable has a line to itself.
fn is_alone(pictures: &[Vec<Part>], name: &str) -> bool {
    any_parts(pictures, &|parts, _| {
        let mut lines = parts.split(|part| matches!(part, Part::LineEnd));
        lines.any(|line| matches!(line, [part] if named(part, name).is_some()))
    })
}

/// The pictures, and the prose that says more than that a picture follows.
fn blocks<'a>(input: &[&'a str]) -> Result<(Vec<Block>, Vec<&'a str>)> {
    let (mut blocks, mut prose) = (vec![Block::new()], Vec::new());
    for &line in input {
        if is_too_long(line) {
            prose.push(line);
            continue;
        }
        let plain = notation::plain(line);
        let is_word = |word: &&str| {
            phrases::has("<prose_word>", word.to_lowercase().trim_end_matches([':', ',', '.']))
        };
        let is_prose = plain.split(' ').any(|word| is_word(&word) && plain.contains(' '))
            || plain.contains(|letter| {
                ('ぁ'..='ん').contains(&letter) || ('가'..='힣').contains(&letter)
            });
        let names = || blocks.iter().flatten().flatten().map(|item| &item.name);
        let has_placeholder = names().any(|name| is_placeholder(name));
        let has_queries =
            names().any(|name| phrases::occurs("<query_placeholder>", &name.to_lowercase()));
        let items = items::items(&plain).filter(|items| !is_prose && items.len() <= MOST_ITEMS);
        // A line of the picture that cannot be read must not pass for prose.
        ensure!(
            items.is_some()
                || is_prose
                || plain.split(' ').count() > 3
                || plain.ends_with([':', '.']),
            "cannot read `{line}` in the input format; {ADVICE}"
        );
        let starts_anew = items.as_ref().and_then(|items| items.first()).is_none_or(|item| {
            item.literal().is_some() && (has_queries || item.quoted().is_none())
        });
        if starts_anew && has_placeholder {
            blocks.push(Vec::new());
        }
        match items {
            Some(items) if items.is_empty() => {}
            Some(items) => {
                blocks.last_mut().into_iter().for_each(|block| block.push(items.clone()))
            }
            None if phrases::occurs("<format_follows>", &plain.to_lowercase()) => {}
            None => prose.push(line),
        }
    }
    blocks.retain(|block| !block.is_empty());
    Ok((blocks, prose))
}

/// The variables that the constraints speak of as strings. `0110` could pass for a number.
fn hints<'a>(lines: impl Iterator<Item = &'a str>) -> Guesses {
    let mut hints = Guesses::new();
    for line in lines.filter(|line| !is_too_long(line)) {
        let words = tokens(&phrases::english(&notation::plain(line)));
        let stem = |at: usize| {
            words
                .get(at)
                .filter(|word| word.class == Class::Word)
                .and_then(|word| word.text.split('_').next())
        };
        let verb = words.iter().position(|word| word.is_in("<after_subject>"));
        let is_text = words.iter().any(|word| word.is_in("<text_noun>"))
            && !words.iter().any(|word| word.is("point"));
        let subjects = (0..verb.filter(|_| is_text).unwrap_or(0)).filter_map(stem);
        let measured = (0..words.len())
            .filter(|&at| at > 0 && words[at - 1].is("|"))
            .filter_map(stem)
            .filter(|name| ["S", "T", "s", "t"].contains(name));
        for name in subjects.chain(measured) {
            hints.insert(name.to_owned(), Guess::Word);
            hints.insert(name.trim_end_matches('i').to_owned(), Guess::Word);
        }
    }
    hints
}
