//! The constraints and the picture of the input, as the plain text that a manifest keeps.

use std::collections::HashSet;

use super::page::{self, Line, Mark};

/// A note is about a name if that is among its first words, as in "All the values of nums are…".
const SUBJECT_WORDS: usize = 5;
const MOST_NOTES: usize = 10;

/// `with_input` is for a stdin problem. A page in two languages has English last.
pub fn constraints(lines: &[Line], with_input: bool) -> Option<String> {
    let is_section =
        |at: usize, mark| lines[at].mark == Some(mark) && !section(&lines[at..]).is_empty();
    // Older statements list their bounds last, under `Note`.
    let lists_bounds = |&at: &usize| {
        let rules = section(&lines[at..]);
        !with_input && 2 * rules.iter().filter(|rule| rule.contains("<=")).count() > rules.len()
    };
    let heading = (0..lines.len())
        .rfind(|&at| is_section(at, Mark::Constraints))
        .or_else(|| lines.iter().rposition(|line| line.mark.is_some()).filter(lists_bounds))
        .or_else(|| {
            lines.iter().position(|line| !line.is_blank()).filter(|&at| is_bound(&lines[at]))
        });
    let rules = heading.map(|at| {
        let mut rules = section(&lines[at..]);
        rules.retain(|rule| !rule.is_empty());
        rules.extend(notes(&lines[at + 1..], &rules));
        rules.join("\n") + "\n"
    });
    let inputs = |from: usize, to: usize| {
        (from..to)
            .take_while(|&at| lines[at].mark != Some(Mark::Example))
            .find(|&at| is_section(at, Mark::Input))
    };
    let start = heading.unwrap_or(0);
    let input = inputs(start, lines.len()).or_else(|| inputs(0, start));
    // Where the examples are labelled `Input`, that label may head no description.
    let describes =
        |&at: &usize| with_input && !lines[at..].iter().take(2).any(|line| line.is_data);
    match input.filter(describes).map(|at| section(&lines[at..]).join("\n")) {
        Some(format) => {
            Some(format!("Constraints\n{}\nInput\n{format}\n", rules.unwrap_or_default()))
        }
        None => rules,
    }
}

/// Whether the line is like `1 <= n <= 9`. A typed text that starts so needs no heading above its rules.
fn is_bound(line: &Line) -> bool {
    let text = line.prose();
    text.trim_start_matches(['-', '$', ' ']).starts_with(|first: char| first.is_ascii_digit())
        && ["<", "≤", "≦", "\\le"].iter().any(|sign| text.contains(sign))
}

/// The rules in a `Note` right after the constraints: its lines that are about a bounded name.
fn notes(lines: &[Line], rules: &[String]) -> Vec<String> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| word.starts_with(char::is_alphabetic))
    }
    let starts_section = |&at: &usize| {
        lines[at].mark.is_some()
            && (at == 0 || lines[at - 1].is_blank() || lines[at].rest().is_empty())
    };
    let is_note = |&at: &usize| {
        words(&lines[at].text).next().is_some_and(|word| word.eq_ignore_ascii_case("note"))
    };
    let Some(note) = (0..lines.len()).find(starts_section).filter(is_note) else {
        return Vec::new();
    };
    let bounded = rules.iter().filter_map(|rule| rule.split_once(['<', '≤']));
    let names: HashSet<_> = bounded.filter_map(|(_, after)| words(after).next()).collect();
    let is_rule = |line: &String| {
        words(line).take(SUBJECT_WORDS).any(|word| names.contains(word)) && !rules.contains(line)
    };
    section(&lines[note..]).into_iter().take(MOST_NOTES).filter(is_rule).collect()
}

/// The text under the heading that `lines` starts with. Blank lines set a picture apart.
fn section(lines: &[Line]) -> Vec<String> {
    let mut texts = vec![lines[0].prose()];
    for (before, line) in lines.iter().zip(&lines[1..]) {
        let has_started = || texts.iter().any(|text| !text.is_empty());
        if line.is_blank() && texts.last().is_some_and(String::is_empty) {
            continue;
        }
        // `Note: …` among the constraints is one of them, and no heading.
        if lines[0].mark == Some(Mark::Constraints)
            && line.mark == Some(Mark::Heading)
            && !line.rest().is_empty()
            && !before.is_blank()
        {
            texts.push(line.prose());
            continue;
        }
        if line.mark.is_some_and(|mark| mark != Mark::Break || has_started()) {
            break;
        }
        if line.block != before.block {
            texts.push(String::new());
        }
        if line.mark.is_none() && !page::is_button(&line.text) && line.rest() != "---" {
            texts.push(line.prose());
        }
    }
    texts.dedup_by(|one, other| one.is_empty() && other.is_empty());
    let first = texts.iter().position(|text| !text.is_empty()).unwrap_or(texts.len());
    texts.drain(..first);
    texts.pop_if(|text| text.is_empty());
    texts
}
