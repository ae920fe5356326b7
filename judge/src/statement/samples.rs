//! Samples of a stdin problem: a block of input and a block of output, each under its heading.

use super::lines::{self, Line};
use super::marks::{self, Mark};
use super::Example;

/// Those under headings that say "sample", as on AtCoder and Baekjoon.
pub fn labelled(lines: &[Line]) -> Vec<Example> {
    pairs(lines, Mark::SampleInput, Mark::SampleOutput)
}

/// Codeforces uses `Input` and `Output` for its sections too, so only those that come after
/// `Examples`, or have a button, are samples.
pub fn under_examples(lines: &[Line]) -> Vec<Example> {
    let starts_samples = |line: &Line| match line.mark {
        Some(Mark::Input) => line.text.to_lowercase().contains("copy"),
        mark => matches!(mark, Some(Mark::Example | Mark::Table)),
    };
    let follows = |at: usize| {
        lines[at..]
            .iter()
            .filter(|line| line.mark.is_some_and(|mark| mark != Mark::Break))
            .take(2)
            .any(|line| line.mark == Some(Mark::Input))
    };
    let start = (0..lines.len()).find(|&at| starts_samples(&lines[at]) && follows(at));
    start.map_or(Vec::new(), |start| pairs(&lines[start..], Mark::Input, Mark::Output))
}

fn pairs(lines: &[Line], input: Mark, output: Mark) -> Vec<Example> {
    // A whole example may be fenced with its labels. Otherwise a label in a fence is data.
    let is_fenced =
        lines.iter().find(|line| line.mark == Some(input)).is_some_and(|line| line.block.is_some());
    let is_label = |line: &Line| {
        (is_fenced || line.block.is_none())
            && (line.mark == Some(input) || line.mark == Some(output))
    };
    let labels: Vec<usize> =
        (0..lines.len()).filter(|&at| is_label(&lines[at])).chain([lines.len()]).collect();
    let example = |at: &[usize]| {
        if (lines[at[0]].mark, lines[at[1]].mark) != (Some(input), Some(output)) {
            return None;
        }
        let given = block(&lines[at[0]..at[1]], |_, _| false);
        let stops_at_blank = is_atcoder(&lines[at[1]]);
        let expected =
            block(&lines[at[1]..at[2]], |before, line| ends_output(before, line, stops_at_blank));
        // Only the input shows how far both were indented, since an output may be a picture.
        let indent =
            lines::indent(given.iter().copied()).min(lines::indent(expected.iter().copied()));
        let text = |block: &[&str]| {
            block.iter().map(|line| format!("{}\n", line.get(indent..).unwrap_or(""))).collect()
        };
        (!given.is_empty() || !expected.is_empty())
            .then(|| Example { input: text(&given), output: text(&expected) })
    };
    labels.windows(3).filter_map(example).collect()
}

/// The data under the label that `lines` starts with.
fn block(lines: &[Line], ends: impl Fn(&[&str], &Line) -> bool) -> Vec<&str> {
    let label = &lines[0];
    let mut block = Vec::from_iter(Some(label.rest()).filter(|rest| !rest.is_empty()));
    let is_filler = |line: &&Line| {
        let is_underline = line.text.len() > 2
            && label.text.len() == line.text.len()
            && line.text.chars().all(|sign| "-=".contains(sign));
        line.mark == Some(Mark::Break)
            || (line.block == label.block
                && (line.is_blank() || marks::is_button(&line.text) || is_underline))
    };
    let mut body = lines[1..].iter().skip_while(is_filler).peekable();
    let fence = body.peek().and_then(|line| line.block);
    let is_verbatim = fence.is_some() && fence != label.block;
    for line in body {
        if line.block != fence || (!is_verbatim && ends(&block, line)) {
            break;
        }
        block.push(&line.text);
    }
    while block
        .last()
        .is_some_and(|last| last.trim().is_empty() || (!is_verbatim && marks::is_button(last)))
    {
        block.pop();
    }
    block
}

pub fn is_atcoder(label: &Line) -> bool {
    let text = label.text.to_lowercase();
    text.contains("力例") || (text.contains("sample") && text.contains(char::is_numeric))
}

/// Plain text does not show where an output ends and its explanation starts. On AtCoder a blank
/// line does. Elsewhere an output may have blank lines, so the next line must read as prose.
fn ends_output(before: &[&str], line: &Line, stops_at_blank: bool) -> bool {
    let is_sentence = |text: &str| {
        let words = text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        words >= 4 && text.trim_end().ends_with(['.', ':'])
    };
    let Some(last) = before.last() else {
        let explains_empty_output =
            is_sentence(&line.text) && (line.text.contains("empty") || line.text.contains(" may "));
        return explains_empty_output || (line.mark.is_some() && line.rest().is_empty());
    };
    let after_blank = last.trim().is_empty();
    let is_asian =
        |text: &str| text.contains(|letter: char| letter.is_alphabetic() && letter >= '\u{3040}');
    let is_new = |is_prose: &dyn Fn(&str) -> bool| {
        is_prose(&line.text) && !before.iter().take(50).any(|text| is_prose(text))
    };
    (line.mark.is_some()
        && (after_blank || line.rest().is_empty() || line.mark == Some(Mark::Explanation)))
        || line.text.starts_with("Codeforces (c)")
        || is_new(&is_asian)
        || (after_blank && (stops_at_blank || is_new(&is_sentence)))
}
