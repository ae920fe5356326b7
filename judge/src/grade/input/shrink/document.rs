//! An input as a tree of values, so that one set of edits serves every problem.
//!
//! A function's case is the list of its arguments. Any other input is a list of blocks: runs of
//! lines with one shape, each line a list of tokens or, in a grid of characters, a text.

use super::tree::elements;
use crate::interface::{self, Interface, Value};

/// In lines, for the search for where one test of several starts and ends.
const LONGEST_TEST: usize = 24;

pub struct Document {
    pub root: Value,
    is_call: bool,
}

impl Document {
    /// `None` for an input that cannot be edited: one that is not text, or holds several calls.
    pub fn parse(input: &[u8], interface: Option<&Interface>) -> Option<Self> {
        let Some(interface) = interface else {
            return Some(Self { root: blocks(std::str::from_utf8(input).ok()?), is_call: false });
        };
        let [arguments] = interface.calls(input).ok()?.try_into().ok()?;
        Some(Self { root: Value::List(arguments), is_call: true })
    }

    /// The text of an edited `root`.
    pub fn render(&self, root: &Value) -> String {
        if self.is_call {
            return interface::canonical(elements(root));
        }
        let word = |token: &Value| match token {
            Value::Text(text) => text.clone(),
            number => number.to_string(),
        };
        let line = |line: &Value| match line {
            Value::List(tokens) => tokens.iter().map(word).collect::<Vec<_>>().join(" ") + "\n",
            row => word(row) + "\n",
        };
        elements(root).iter().flat_map(elements).map(line).collect()
    }

    /// The text less each run of lines, longest first, with its first number lowered by one.
    /// That drops one test from an input that holds several, which no block corresponds to.
    pub fn without_runs_of_lines(&self) -> Vec<String> {
        let text = self.render(&self.root);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let tests = lines
            .first()
            .and_then(|line| line.trim().parse::<u64>().ok())
            .filter(|&tests| tests > 1 && !self.is_call);
        let Some(tests) = tests else { return Vec::new() };
        let lengths = (1..lines.len().min(LONGEST_TEST)).rev();
        let runs = lengths.flat_map(|length| {
            (1..=(lines.len() - length).min(LONGEST_TEST)).map(move |start| (start, length))
        });
        runs.map(|(start, length)| {
            format!(
                "{}\n{}{}",
                tests - 1,
                lines[1..start].concat(),
                lines[start + length..].concat()
            )
        })
        .collect()
    }
}

fn blocks(text: &str) -> Value {
    let lines: Vec<Vec<&str>> =
        text.lines().map(|line| line.split_whitespace().collect()).collect();
    let mut blocks = Vec::new();
    // Digits alone on a line are a string if a line before them gives their length, or if nothing else is.
    let is_digit_string = |word: &str| {
        word.len() > 1
            && (lines.len() == 1
                || lines
                    .iter()
                    .take(2)
                    .take_while(|line| **line != [word])
                    .flatten()
                    .any(|other| other.parse() == Ok(word.len())))
    };
    // The first line is most likely a header, even where the lines after it look the same.
    let (header, body) = lines.split_at(lines.len().min(1));
    for run in [header, body]
        .into_iter()
        .flat_map(|lines| lines.chunk_by(|one, other| one.len() == other.len()))
    {
        let width = |line: &Vec<&str>| line.concat().chars().count();
        let is_grid = run.len() > 1
            && run[0].len() == 1
            && width(&run[0]) > 1
            && run.iter().all(|line| width(line) == width(&run[0]));
        let line = |line: &Vec<&str>| match is_grid {
            true => Value::Text(line.concat()),
            false if line.len() == 1 && is_digit_string(line[0]) => {
                Value::List(vec![Value::Text(line.concat())])
            }
            false => Value::List(line.iter().map(|word| token(word)).collect()),
        };
        blocks.push(Value::List(run.iter().map(line).collect()));
    }
    Value::List(blocks)
}

fn token(word: &str) -> Value {
    let number = word.parse::<i64>().ok().filter(|number| number.to_string() == word);
    number.map_or_else(|| Value::Text(word.to_owned()), Value::Integer)
}
