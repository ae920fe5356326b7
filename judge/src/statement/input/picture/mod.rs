//! Reads AtCoder's picture of an input. The picture gives the order of things, and the samples
//! and the constraints tell which are numbers, strings or rows of characters.

mod build;
mod fold;
mod items;

use std::collections::{HashMap, VecDeque};

use anyhow::{anyhow, bail, ensure, Result};

use self::build::{is_placeholder, Builder, Guess};
use self::items::Item;
use super::scope::Scope;
use super::tokens::{tokens, Class};
use super::{notation, translate, Outline};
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
pub fn outline(
    input: &[String],
    constraints: &[String],
    examples: &[Vec<u8>],
) -> Result<(Outline, Vec<String>)> {
    let (blocks, prose) = blocks(input)?;
    let fold = |mut block: Block| {
        items::restore_subscripts(&mut block);
        fold::fold(&block).ok_or_else(|| {
            anyhow!("cannot tell what the dots in the picture of the input repeat; {ADVICE}")
        })
    };
    let pictures = blocks.into_iter().map(fold).collect::<Result<Vec<_>>>()?;
    let Some((main, later)) = pictures.split_first() else {
        bail!("the constraints have no picture of the input: add a line `Input`, and under it lines such as `N` and `A_1 ... A_N`; {ADVICE}");
    };
    let hints = hints(constraints.iter().chain(&prose));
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
        let scope = Scope { is_stdin: true, ..Scope::default() };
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
                first_failure
                    .get_or_insert(format!("cannot read the picture of the input: {reason}"));
                continue;
            }
        };
        let misfit = examples.iter().enumerate().find_map(|(n, text)| {
            Some((n, outline.format.parse(&outline.rules.layout, text).err()?))
        });
        let Some((number, misfit)) = misfit else { return Ok((outline, prose)) };
        first_failure.get_or_insert(format!(
            "example {} does not fit the picture of the input: {}",
            number + 1,
            misfit.reason
        ));
        // The variable that did not parse is the likeliest to be misjudged, then those before it.
        let due = sources
            .iter()
            .rposition(|source| misfit.column.is_none_or(|column| source.0 <= column))
            .unwrap_or(0);
        for (distance, (column, name)) in sources.iter().take(due + 1).rev().take(4).enumerate() {
            let layout = &outline.rules.layout;
            let is_in_row = is_row(&pictures, name);
            let options: &[Guess] = match (is_in_row, distance == 0 && misfit.column.is_some()) {
                (true, true) => {
                    &[Guess::Integer, Guess::Real, Guess::Glued, Guess::Char, Guess::Word]
                }
                (true, false) => &[Guess::Integer, Guess::Glued],
                (false, true) => &[Guess::Real, Guess::Word],
                (false, false) if layout[*column].is_sequence() && is_alone(&pictures, name) => {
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
    pictures: &[Vec<fold::Part>],
    test: &dyn Fn(&[fold::Part], Option<&fold::Repeat>) -> bool,
) -> bool {
    let mut waiting: Vec<_> = pictures.iter().map(|parts| (&parts[..], None)).collect();
    while let Some((parts, repeat)) = waiting.pop() {
        if test(parts, repeat) {
            return true;
        }
        waiting.extend(parts.iter().filter_map(|part| {
            if let fold::Part::Repeat(inner) = part {
                Some((&inner.body[..], Some(inner)))
            } else {
                None
            }
        }));
    }
    false
}

fn named<'a>(part: &'a fold::Part, name: &str) -> Option<&'a Item> {
    let fold::Part::Item(item) = part else { return None };
    (item.name == name).then_some(item)
}

/// Whether the variable makes up a row of its own.
fn is_row(pictures: &[Vec<fold::Part>], name: &str) -> bool {
    any_parts(pictures, &|parts, repeat| {
        let mut own = parts.iter().filter_map(|part| named(part, name));
        let is_whole_row = parts.len() == 1 && repeat.is_some_and(|each| each.is_along);
        own.any(|item| item.is_glued || is_whole_row)
    })
}

/// Whether the variable has a line to itself.
fn is_alone(pictures: &[Vec<fold::Part>], name: &str) -> bool {
    any_parts(pictures, &|parts, _| {
        let mut lines = parts.split(|part| matches!(part, fold::Part::LineEnd));
        lines.any(|line| matches!(line, [part] if named(part, name).is_some()))
    })
}

/// The pictures, and the prose that says more than that a picture follows.
fn blocks(input: &[String]) -> Result<(Vec<Block>, Vec<String>)> {
    let (mut blocks, mut prose) = (vec![Block::new()], Vec::new());
    for line in input {
        let plain = notation::plain(line);
        let is_word = |word: &&str| {
            ["is", "are", "the", "of", "in", "and", "or", "each", "follows"]
                .contains(&word.to_lowercase().trim_end_matches([':', ',', '.']))
        };
        let is_prose = plain.split(' ').any(|word| is_word(&word) && plain.contains(' '))
            || plain.contains(|letter| {
                ('ぁ'..='ん').contains(&letter) || ('가'..='힣').contains(&letter)
            });
        let has_placeholder =
            blocks.iter().flatten().flatten().any(|item| is_placeholder(&item.name));
        let items = items::items(&plain).filter(|items| !is_prose && items.len() <= MOST_ITEMS);
        // A line of the picture that cannot be read must not pass for prose.
        ensure!(
            items.is_some()
                || is_prose
                || plain.split(' ').count() > 3
                || plain.ends_with([':', '.']),
            "cannot read `{line}` in the picture of the input; {ADVICE}"
        );
        let starts_anew =
            items.as_ref().and_then(|items| items.first()).is_none_or(Item::is_literal);
        if starts_anew && has_placeholder {
            blocks.push(Vec::new());
        }
        match items {
            Some(items) if items.is_empty() => {}
            Some(items) => {
                blocks.last_mut().into_iter().for_each(|block| block.push(items.clone()))
            }
            None if ["format", "form:", "follows", "形式", "standard input"]
                .iter()
                .any(|word| plain.to_lowercase().contains(word)) => {}
            None => prose.push(line.clone()),
        }
    }
    blocks.retain(|block| !block.is_empty());
    Ok((blocks, prose))
}

/// The variables that the constraints speak of as strings. `0110` could pass for a number.
fn hints<'a>(lines: impl Iterator<Item = &'a String>) -> Guesses {
    let mut hints = Guesses::new();
    for line in lines {
        let words = tokens(&translate::english(&notation::plain(line)));
        let stem = |at: usize| {
            words
                .get(at)
                .filter(|word| word.class == Class::Word)
                .and_then(|word| word.text.split('_').next())
        };
        let has =
            |wanted: &[&str]| words.iter().any(|word| wanted.iter().any(|each| word.is(each)));
        let verb = words.iter().position(|word| {
            ["is", "are", "consist", "consists", "contains", "the"].iter().any(|each| word.is(each))
        });
        let is_text = has(&["string", "strings", "letters", "digits", "characters"]);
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
