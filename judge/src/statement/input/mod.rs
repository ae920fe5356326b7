//! Reads the text of a statement's constraints into the typed model of `constraints/`.
//!
//! [`read`] takes these steps:
//! 1. It splits the text into its sections: `Constraints`, `Description` and `Input`.
//! 2. It builds an `Outline`, the columns of the input and their names: from a function's types
//!    (`signature`), or from the input format of a stdin problem (`picture/`). If the format is
//!    described in sentences, `prose/` first turns them into a picture and typed `Claim`s.
//! 3. `promises/` finds the `Claim`s in the sentences of the description.
//! 4. `lines` turns each line and each claim into rules, and checks them against the examples. A
//!    `Parser` works on one sentence; `sentence` lists its forms, and one file holds each family of
//!    forms. A claim skips the sentence, and calls the methods that build the rules.
//! 5. `assume` infers the missing bounds from the examples.
//!
//! The vocabulary is data, in `phrases/`. `sketch/` guesses a layout from one input alone.

mod alphabet;
mod ambiguity;
mod arithmetic;
mod arrangement;
mod assume;
mod calls;
mod comparison;
mod definition;
mod examples;
mod graph;
mod guard;
mod lines;
mod new_names;
pub mod notation;
mod occurrence;
mod parser;
mod phrases;
mod picture;
mod predicate;
pub(super) mod promises;
pub mod prose;
mod reference;
mod scope;
mod sentence;
mod signature;
mod sketch;
mod spelling;
mod stored;
mod subject;
#[cfg(test)]
mod tests;
mod tokens;

use anyhow::{ensure, Result};

pub use self::examples::{constraints_of, narrowed_constraints_of};
use self::lines::{LineReader, Source};
use self::promises::{Context, Promise};
use self::prose::Described;
use self::scope::Scope;
pub use self::sketch::sketches;
pub use self::stored::for_manifest;
use crate::constraints::format::Format;
use crate::constraints::model::Rule;
use crate::constraints::rules::{Rules, Stated};
use crate::constraints::{Constraints, Line, Reading};
use crate::interface::Interface;

const MOST_LINES: usize = 200;
/// How many sentences of prose may be set aside for contradicting the others.
const MOST_MISREAD: usize = 4;
/// A longer line is listed as unchecked, and is not read.
const LONGEST_LINE: usize = 2000;

/// The inputs of a statement's examples.
type Examples = [Vec<u8>];

/// The layout of an input and the names of its parts, before any constraint is read.
#[derive(Clone)]
struct Outline {
    rules: Rules,
    scope: Scope,
    format: Format,
}

/// The lines under each heading of the text. Lines before any heading are constraints.
#[derive(Default)]
struct Sections<'a> {
    constraints: Vec<&'a str>,
    description: Vec<&'a str>,
    input: Vec<&'a str>,
}

/// Without an interface the input is on stdin, and the text must have its format.
pub fn read(text: &str, interface: Option<&Interface>, examples: &Examples) -> Result<Constraints> {
    read_with_added(text, &[], interface, examples)
}

/// The `added` lines are the user's own. They must be understood, and the examples need not obey them.
fn read_with_added(
    text: &str,
    added: &[String],
    interface: Option<&Interface>,
    examples: &Examples,
) -> Result<Constraints> {
    let sections = Sections::split(text)?;
    let Sections { constraints, description, input } = &sections;
    let first = examples
        .first()
        .map(|example| String::from_utf8_lossy(&example[..example.len().min(10_000)]))
        .unwrap_or_default();
    let context = Context::new(
        &constraints.join("\n"),
        interface.map(|interface| promises::parameter_names(&first, interface)),
    );
    let described = description.iter().map(|&line| Source {
        text: line.to_owned(),
        promises: if is_too_long(line) { vec![Promise::TooLong] } else { context.promises(line) },
    });
    let mut sources: Vec<_> = constraints
        .iter()
        .copied()
        .map(constraint)
        .chain(described.filter(|source| !source.promises.is_empty()))
        .collect();
    let Some(interface) = interface else {
        return match picture::outline(input, constraints, examples) {
            Ok((outline, prose)) => {
                sources.extend(prose.into_iter().map(constraint));
                with_rules(outline, &sources, added, None, examples)
            }
            Err(error) if !prose::is_prose(input) => Err(error),
            Err(_) => {
                let Described { outline, sources, layout } = prose::read(&sections, examples)?;
                without_misread(sources, added, &|sources| {
                    with_rules(outline.clone(), sources, added, Some(layout.clone()), examples)
                })
            }
        };
    };
    let read_with = |sources: &[Source]| {
        with_rules(
            function_outline(interface, &first, sources, examples)?,
            sources,
            added,
            None,
            examples,
        )
    };
    let read = read_with(&sources)?;
    let Interface::Function(function) = interface else { return Ok(read) };
    // The grammar of prose takes the Korean lines that are still unread.
    let names = promises::parameter_names(&first, interface);
    let mut is_changed = false;
    for other in prose::parameters::read(&sections, &names, &function.parameters) {
        match sources.iter().position(|source| source.text == other.text) {
            Some(at) if read.lines().get(at).is_none_or(|line| line.reading.is_ok()) => continue,
            Some(at) => sources[at] = other,
            None if other.promises == [Promise::Nothing] => continue,
            None => sources.push(other),
        }
        is_changed = true;
    }
    if is_changed {
        without_misread(sources, added, &read_with)
    } else {
        Ok(read)
    }
}

/// Sets aside the sentences of prose whose rules contradict the others, since those were misread.
/// A contradiction with a line that the user `added` stays an error.
fn without_misread(
    mut sources: Vec<Source>,
    added: &[String],
    read: &dyn Fn(&[Source]) -> Result<Constraints>,
) -> Result<Constraints> {
    for _ in 0..MOST_MISREAD {
        let error = match read(&sources) {
            Err(error) => error,
            constraints => return constraints,
        };
        let message = error.to_string();
        let cites = |line: &String| message.contains(&format!("`{line}`"));
        let is_blamed = |source: &&mut Source| {
            source.promises != [Promise::Unknown] && cites(&source.text) && !added.iter().any(cites)
        };
        sources.iter_mut().rfind(is_blamed).ok_or(error)?.promises = vec![Promise::Unknown];
    }
    read(&sources)
}

/// `layout` says how the outline was read from prose.
fn with_rules(
    outline: Outline,
    sources: &[Source],
    added: &[String],
    layout: Option<Line>,
    examples: &Examples,
) -> Result<Constraints> {
    let mut reader = LineReader::new(outline, examples);
    let is_prose = layout.is_some();
    let mut lines = Vec::from_iter(layout.into_iter().chain(reader.read(sources)));
    if !added.is_empty() {
        lines
            .extend(reader.read_added(&Vec::from_iter(added.iter().map(|line| constraint(line))))?);
    }
    let data = reader.example_data();
    let LineReader { rules: stated, format, refuted, mut restored, notes, .. } = reader;
    check_consistent(&stated, &refuted)?;

    let mut complete = stated.clone();
    let (ranges, assumptions) = assume::complete(&mut complete, &data, is_prose)?;
    restored.sort();
    restored.dedup();
    let powers = (!restored.is_empty()).then(|| {
        format!("powers seem to be lost in copying, so the judge read {}", restored.join(", "))
    });
    let misfits = examples.iter().zip(1..).filter_map(|(example, number)| {
        let misfit = format.parse(&stated.layout, example).err()?;
        Some(format!("example {number} was not checked against the constraints: {}", misfit.reason))
    });
    let notes = powers
        .into_iter()
        .chain(without_repeats(notes))
        .chain(assumptions)
        .chain(misfits)
        .collect();
    Ok(Constraints::new(Reading { format, stated, complete, ranges, examples: data, lines, notes }))
}

fn is_too_long(line: &str) -> bool {
    line.chars().nth(LONGEST_LINE).is_some()
}

fn constraint(line: &str) -> Source {
    let promise = if is_too_long(line) { Promise::TooLong } else { Promise::words(line) };
    Source { text: line.to_owned(), promises: vec![promise] }
}

/// Only the constraints show which arrays are records, such as edges, so this reads them once.
fn function_outline(
    interface: &Interface,
    first_example: &str,
    sources: &[Source],
    examples: &Examples,
) -> Result<Outline> {
    let mut reader = LineReader::new(signature::outline(interface, first_example, &[])?, examples);
    let given = reader.scope.names.len();
    reader.read(sources);
    let members =
        reader.scope.names[given..].iter().filter(|name| !reader.scope.inputs.contains(&name.term));
    let named: Vec<_> = members.filter_map(|name| name.term.place()?.node.column()).collect();
    signature::outline(
        interface,
        first_example,
        &assume::records(&reader.rules, &named, &reader.example_data()),
    )
}

/// Bounds that contradict each other are an error, even though the examples break one of them. A
/// bound on elements is checked only against its own line, since another may make an exception.
fn check_consistent(stated: &Rules, refuted: &[Stated]) -> Result<()> {
    let bounds = refuted.iter().filter_map(|each| match &each.rule {
        Rule::Holds(bound) if bound.expr.inequalities().len() == 1 => Some((bound, each)),
        _ => None,
    });
    for (bound, Stated { line, .. }) in bounds.clone() {
        let mut rules = stated.clone();
        rules
            .stated
            .extend(bounds.clone().map(|(_, each)| each.clone()).filter(|each| each.line == *line));
        rules.stated.retain(|other| bound.anchor.is_none() || other.line == *line);
        rules.bounds(rules.open_ranges())?;
    }
    Ok(())
}

impl<'a> Sections<'a> {
    fn split(text: &'a str) -> Result<Self> {
        let mut sections = Self::default();
        let mut current = &mut sections.constraints;
        for line in text.lines().map(str::trim) {
            match line.trim_matches(['#', ' ', ':', '*']).to_lowercase().as_str() {
                "constraints" | "制約" => current = &mut sections.constraints,
                "description" => current = &mut sections.description,
                "input" | "入力" => current = &mut sections.input,
                _ => current.push(line),
            }
        }
        sections.constraints.retain(|line| is_too_long(line) || !notation::plain(line).is_empty());
        ensure!(
            sections.constraints.len() + sections.description.len() + sections.input.len() <= MOST_LINES,
            "the constraints have more than {MOST_LINES} lines; keep only those that bound the input"
        );
        Ok(sections)
    }
}

fn without_repeats(texts: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    texts.into_iter().for_each(|text| kept.extend((!kept.contains(&text)).then_some(text)));
    kept
}
