//! Reads Korean constraints on a function's parameters, as Programmers writes them.
//!
//! Those sentences often use a noun in place of a name, as in `손님은 1명 이상입니다`. The story ties
//! the two together: `손님의 수 n이 주어집니다`. Each level of a parameter is a value of its own.

use super::claims::Claims;
use super::pieces::{is_hangul, run};
use super::role::Role;
use super::sentence::{self, Origin, Sentence};
use super::values::{Place, Value};
use crate::interface::{Parameter, Type};
use crate::statement::input::lines::Source;
use crate::statement::input::picture::Guess;
use crate::statement::input::promises::Promise;
use crate::statement::input::Sections;

const MOST_PARAMETERS: usize = 26;
/// What each level adds to the name. The last level is not divided further.
const SUBSCRIPTS: [&str; 4] = ["[i]", "[j]", "[k]", ""];

/// One source for each Korean line of the constraints and of the description.
pub(in crate::statement::input) fn read(
    sections: &Sections,
    names: &[String],
    parameters: &[Parameter],
) -> Vec<Source> {
    // A name such as `num_list` would pass for a subscripted one.
    let aliases: Vec<_> = ('a'..='z')
        .take(names.len().min(MOST_PARAMETERS))
        .map(|letter| format!("parameter{letter}"))
        .collect();
    let lines =
        [(Origin::Constraints, &sections.constraints), (Origin::Story, &sections.description)];
    let lines: Vec<_> = lines
        .iter()
        .flat_map(|(origin, lines)| lines.iter().map(|line| (*origin, *line)))
        .filter(|(_, line)| line.contains(is_hangul))
        .collect();
    let (mut texts, mut owners) = (Vec::new(), Vec::new());
    for (index, (origin, line)) in lines.iter().enumerate() {
        texts.extend(
            sentence::split(line).iter().map(|text| (*origin, with_aliases(text, names, &aliases))),
        );
        owners.resize(texts.len(), index);
    }
    let (sentences, _) = sentence::tag(texts, &aliases);
    let mut values = Vec::new();
    for ((name, alias), parameter) in names.iter().zip(&aliases).zip(parameters) {
        add_levels(&mut values, name, &parameter.kind, described(alias, &aliases, &sentences));
    }
    let mut sources: Vec<_> = lines
        .iter()
        .map(|(_, line)| Source { text: (*line).to_owned(), promises: Vec::new() })
        .collect();
    for (promises, owner) in Claims::new(&values).read_all(&sentences).into_iter().zip(owners) {
        sources[owner].promises.extend(promises);
    }
    for source in &mut sources {
        source.promises.extend(source.promises.is_empty().then_some(Promise::Nothing));
    }
    sources
}

fn with_aliases(text: &str, names: &[String], aliases: &[String]) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let word;
        (word, rest) = rest.split_at(
            run(rest, |letter| letter.is_ascii_alphanumeric() || letter == '_')
                .max(first.len_utf8()),
        );
        out += names
            .iter()
            .zip(aliases)
            .find(|(name, _)| *name == word)
            .map_or(word, |(_, alias)| alias);
    }
    out
}

/// A value with the words that stand before its name, or after `name은`.
fn described(alias: &str, aliases: &[String], sentences: &[Sentence]) -> Value {
    let mut value = Value { key: alias.to_owned(), stem: alias.to_owned(), ..Value::default() };
    for tags in sentences.iter().map(|sentence| &sentence.tags) {
        let Some(at) = tags.iter().position(|tag| tag.text == alias) else { continue };
        let before =
            tags[..at].iter().rev().take_while(|tag| !aliases.contains(&tag.text) && !tag.is(","));
        let is_explained = tags.iter().any(|tag| tag.role == Role::Explains);
        let after =
            tags[at + 1..].iter().take_while(|tag| is_explained && tag.role != Role::Explains);
        before.take(16).chain(after).for_each(|tag| value.describe(tag));
    }
    value
}

fn add_levels(values: &mut Vec<Value>, name: &str, mut kind: &Type, mut value: Value) {
    value.name = name.to_owned();
    for (depth, subscript) in SUBSCRIPTS.iter().enumerate() {
        let element = match kind {
            Type::Array(element) if !subscript.is_empty() => Some(&**element),
            _ => None,
        };
        let mut leaf = kind;
        while let Type::Array(element) = leaf {
            leaf = element;
        }
        let is_text = matches!(leaf, Type::String | Type::Char);
        values.push(Value {
            kind: Some(if is_text {
                Guess::Word
            } else if *leaf == Type::Double {
                Guess::Real
            } else {
                Guess::Integer
            }),
            is_number: !is_text,
            element: element.map(|_| values.len() + 1),
            group: values.len(),
            place: Place {
                depth: depth + usize::from(element.is_some()),
                run: values.len(),
                ..Place::default()
            },
            ..value.clone()
        });
        let Some(element) = element else { return };
        (kind, value) =
            (element, Value { name: format!("{}{subscript}", value.name), ..Value::default() });
    }
}
