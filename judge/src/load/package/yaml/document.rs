//! Builds a YAML document as PyYAML does, since problemtools and CMS read packages with that.
//!
//! Unlike in YAML 1.2, a repeated key replaces the earlier one, `<<` merges maps, and a number may
//! contain underscores.

use std::collections::HashMap;

use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::yaml::Hash;
use yaml_rust2::{Event, Yaml};

/// Aliases of aliases can expand to more values than fit in memory.
const MOST_VALUES: usize = 1_000_000;
const MOST_DEPTH: usize = 100;

/// A list or a map whose end has not been read yet.
struct Open {
    /// A map's keys and values alternate.
    items: Vec<Yaml>,
    is_map: bool,
    anchor: usize,
    values_before: usize,
}

/// The text's first document.
pub fn parse(text: &str) -> Result<Yaml, String> {
    let mut parser = Parser::new_from_str(text);
    let mut anchored: HashMap<usize, (Yaml, usize)> = HashMap::new();
    let (mut open, mut values) = (Vec::<Open>::new(), 0);
    loop {
        let (event, _) = parser.next_token().map_err(|error| error.to_string())?;
        let is_map = matches!(event, Event::MappingStart(..));
        let is_key = open.last().is_some_and(|last| last.is_map && last.items.len() % 2 == 0);
        let (value, anchor, size) = match event {
            Event::StreamEnd => return Ok(Yaml::Null),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == MOST_DEPTH {
                    return Err(format!("it is nested more than {MOST_DEPTH} levels deep"));
                }
                open.push(Open { items: Vec::new(), is_map, anchor, values_before: values });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { items, is_map, anchor, values_before }) = open.pop() else {
                    continue;
                };
                let size = 1 + values - values_before;
                values = values_before;
                (if is_map { map(items) } else { Yaml::Array(items) }, anchor, size)
            }
            Event::Scalar(text, TScalarStyle::Plain, anchor, _) if !is_key => {
                (plain(&text), anchor, 1)
            }
            Event::Scalar(text, _, anchor, _) => (Yaml::String(text), anchor, 1),
            Event::Alias(anchor) => {
                let (value, size) = anchored.get(&anchor).cloned().unwrap_or((Yaml::Null, 1));
                (value, 0, size)
            }
            _ => continue,
        };
        values += size;
        if values > MOST_VALUES {
            return Err("its aliases repeat too much; write the values out".into());
        }
        if anchor > 0 {
            anchored.insert(anchor, (value.clone(), size));
        }
        match open.last_mut() {
            Some(parent) => parent.items.push(value),
            None => return Ok(value),
        }
    }
}

/// A scalar without quotes.
fn plain(text: &str) -> Yaml {
    let is_grouped_number = text.trim_start_matches(['+', '-']).starts_with(char::is_numeric)
        && text.chars().all(|letter| letter.is_ascii_digit() || "+-._".contains(letter));
    match Yaml::from_str(&text.replace('_', "")) {
        number @ (Yaml::Integer(_) | Yaml::Real(_)) if is_grouped_number => number,
        _ if matches!(text, "Null" | "NULL") => Yaml::Null,
        _ => Yaml::from_str(text),
    }
}

fn map(items: Vec<Yaml>) -> Yaml {
    let (mut items, mut map, mut merged) = (items.into_iter(), Hash::new(), Vec::new());
    while let Some((key, value)) = items.next().zip(items.next()) {
        match (key.as_str(), value) {
            (Some("<<"), Yaml::Array(maps)) => merged.extend(maps),
            (Some("<<"), other) => merged.push(other),
            (_, value) => drop(map.insert(key, value)),
        }
    }
    for (key, value) in merged.into_iter().filter_map(Yaml::into_hash).flatten() {
        if !map.contains_key(&key) {
            map.insert(key, value);
        }
    }
    Yaml::Hash(map)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_keys_merges_and_underscores_are_read_as_pyyaml_reads_them() {
        for (text, same) in [
            ("{a: 1, a: 2}", "{a: 2}"),
            ("[1_024, -1_0.5, '1_0', 1_a, _1]", "[1024, -10.5, \"1_0\", '1_a', '_1']"),
            ("[&x {a: 1, b: 2}, {b: 3, <<: *x}]", "[{a: 1, b: 2}, {b: 3, a: 1}]"),
            ("{<<: [{a: 1}, {a: 2, b: 3}]}", "{a: 1, b: 3}"),
        ] {
            let expected = yaml_rust2::YamlLoader::load_from_str(same).unwrap().remove(0);
            assert_eq!(parse(text).unwrap(), expected, "{text}");
        }
    }
}
