//! From the text of the constraints to rules. This is the only part that knows any wording.

mod alphabet;
mod arithmetic;
mod arrangement;
mod assume;
mod comparison;
mod definition;
mod examples;
mod graph;
mod guard;
mod lines;
mod notation;
mod occurrence;
mod parser;
mod picture;
mod predicate;
pub(super) mod promises;
mod reference;
mod scope;
mod sentence;
mod signature;
mod subject;
#[cfg(test)]
mod tests;
mod tokens;
mod translate;

use anyhow::{ensure, Result};

pub use self::examples::constraints_of;
use self::lines::Reader;
use self::scope::Scope;
use crate::constraints::format::Format;
use crate::constraints::model::{Data, Kind, Rule};
use crate::constraints::rules::Rules;
use crate::constraints::{Constraints, Line, Reading};
use crate::interface::Interface;

const MOST_LINES: usize = 200;

/// The layout of an input, before any constraint is read.
struct Outline {
    rules: Rules,
    scope: Scope,
    format: Format,
}

pub fn read(
    text: &str,
    interface: Option<&Interface>,
    examples: &[Vec<u8>],
) -> Result<Constraints> {
    let (mut lines, input) = sections(text);
    ensure!(
        lines.len() + input.len() <= MOST_LINES,
        "the constraints have more than {MOST_LINES} lines; keep only those that bound the input"
    );
    let outline = match interface {
        None => {
            let (outline, prose) = picture::outline(&input, &lines, examples)?;
            lines.extend(prose);
            outline
        }
        Some(interface) => {
            // Which arrays are records shows only once the lines are read, so they are read twice.
            let first = examples
                .first()
                .map(|example| String::from_utf8_lossy(&example[..example.len().min(10_000)]))
                .unwrap_or_default();
            let Outline { rules, scope, format } = signature::outline(interface, &first, &[])?;
            let parse = |rules: &Rules| parsed(&format, rules, examples);
            let mut reader = Reader {
                rules,
                scope,
                examples: &parse,
                refuted: Vec::new(),
                restored: Vec::new(),
            };
            let given = reader.scope.names.len();
            reader.read(&lines);
            let named: Vec<_> = reader.scope.names[given..]
                .iter()
                .filter_map(|name| name.term.place()?.node.column())
                .collect();
            let data: Vec<_> = parse(&reader.rules).into_iter().map(|each| each.1).collect();
            signature::outline(interface, &first, &assume::records(&reader.rules, &named, &data))?
        }
    };
    let Outline { rules, scope, format } = outline;
    let parse = |rules: &Rules| parsed(&format, rules, examples);
    let mut reader =
        Reader { rules, scope, examples: &parse, refuted: Vec::new(), restored: Vec::new() };
    let lines = reader.read(&lines);
    let Reader { rules: stated, refuted, mut restored, .. } = reader;
    check_consistent(&stated, &refuted)?;

    let data: Vec<_> = parse(&stated).into_iter().map(|each| each.1).collect();
    let mut complete = stated.clone();
    let (ranges, mut notes) = assume::complete(&mut complete, &data)?;
    restored.retain(|each| each.contains('^'));
    restored.sort();
    restored.dedup();
    if !restored.is_empty() {
        notes.insert(0, format!("superscripts seem lost: read {}", restored.join(", ")));
    }
    for (index, example) in examples.iter().enumerate() {
        if let Err(misfit) = format.parse(&stated.layout, example) {
            notes.push(format!(
                "example {} was not held against the constraints: {}",
                index + 1,
                misfit.reason
            ));
        }
    }
    Ok(Constraints::new(Reading { format, stated, complete, ranges, lines, notes }))
}

/// Bounds that contradict each other are an error, even though the examples break one of them. A
/// bound on elements is held only against its own line, since another may make an exception to it.
fn check_consistent(stated: &Rules, refuted: &[(Rule, String)]) -> Result<()> {
    let bounds = refuted.iter().filter_map(|stated| match &stated.0 {
        Rule::Holds(bound) if bound.expr.inequalities().len() == 1 => Some((bound, stated)),
        _ => None,
    });
    for (bound, (_, line)) in bounds.clone() {
        let mut rules = stated.clone();
        rules
            .stated
            .extend(bounds.clone().map(|each| each.1.clone()).filter(|each| each.1 == *line));
        rules.stated.retain(|other| bound.anchor.is_none() || other.1 == *line);
        rules.bounds(rules.open_ranges())?;
    }
    Ok(())
}

/// Each example that fits the format, with its number.
fn parsed(format: &Format, rules: &Rules, examples: &[Vec<u8>]) -> Vec<(usize, Data)> {
    let each = examples.iter().enumerate().flat_map(|(index, text)| {
        format.parse(&rules.layout, text).into_iter().flatten().map(move |mut data| {
            rules.settle(&mut data, |kind| kind == Kind::Implied);
            (index, data)
        })
    });
    each.collect()
}

/// The lines of the constraints, and those under an `Input` heading.
fn sections(text: &str) -> (Vec<String>, Vec<String>) {
    let (mut constraints, mut input, mut is_input) = (Vec::new(), Vec::new(), false);
    for line in text.lines().map(str::trim) {
        match line.trim_matches(['#', ' ', ':', '*']).to_lowercase().as_str() {
            "constraints" | "制約" => is_input = false,
            "input" | "入力" => is_input = true,
            _ if is_input => input.push(line.to_owned()),
            _ if notation::plain(line).is_empty() => {}
            _ => constraints.push(line.to_owned()),
        }
    }
    (constraints, input)
}
