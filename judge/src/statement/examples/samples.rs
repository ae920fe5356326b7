//! Samples of a stdin problem: a block of input and a block of output, each under its label.

use std::ops::Range;

use super::ending::Endings;
use super::{Example, Found};
use crate::model::Site;
use crate::statement::page::{self, Line, Mark};
use crate::statement::phrases::Phrase;

/// The samples under labels such as `Sample Input 1`. `text` is the whole page in lower case.
pub fn labelled(lines: &[Line], site: Option<&Site>, text: &str) -> Found {
    let is_label = |line: &Line| matches!(line.mark, Some(Mark::SampleInput | Mark::SampleOutput));
    let Some(first) = lines.iter().find(|line| is_label(line)) else { return Found::default() };
    let labels = (0..lines.len()).filter(|&at| is_label(&lines[at]) && is_like(&lines[at], first));
    let mut found = read(lines, &labels.collect::<Vec<_>>(), site, text);
    // A later sample may have been typed under a shorter label, such as `Input 2`.
    let later = lines.iter().skip(found.first_line.unwrap_or(lines.len()));
    let numbers = later.filter(|line| line.mark == Some(Mark::Input) && line.rest().is_empty());
    let next = found.headed as u32 + 1;
    found.headed += numbers.filter(|line| line.number() == Some(next)).take(1).count();
    found
}

/// `Input` and `Output` head sections too, so only those that come after `Examples`, that have a
/// button, or that both have nothing but numbers under them, head samples.
pub fn under_examples(lines: &[Line], site: Option<&Site>, text: &str) -> Found {
    let has_button = |line: &Line| page::has_button(&line.text);
    let marked: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].mark.is_some_and(|mark| mark != Mark::Break))
        .collect();
    let heads_numbers = |index: usize, mark: Mark| {
        marked.get(index).is_some_and(|&at| {
            let under = lines[at + 1..].iter().find(|line| !line.is_blank());
            let is_numbers = |line: &Line| {
                line.mark.is_none()
                    && line.text.split_whitespace().all(|word| word.parse::<f64>().is_ok())
            };
            lines[at].mark == Some(mark) && under.is_some_and(is_numbers)
        })
    };
    let first = marked.iter().enumerate().position(|(index, &at)| {
        let before = marked[index.saturating_sub(1)];
        let is_headed = matches!(lines[before].mark, Some(Mark::Example | Mark::Table))
            && !is_aside(&lines[before..at]);
        lines[at].mark == Some(Mark::Input) && (has_button(&lines[at]) || is_headed)
    });
    let first = first.or_else(|| {
        (0..marked.len()).find(|&index| {
            heads_numbers(index, Mark::Input) && heads_numbers(index + 1, Mark::Output)
        })
    });
    let Some(first) = first else { return Found::default() };
    // A sample may hold the word `Input`. A label has the first one's letter case, and nothing
    // between a pair of labels with buttons is a label.
    let model = &lines[marked[first]];
    let is_lower = |line: &Line| {
        line.text.chars().find(|each| each.is_alphabetic()).is_some_and(char::is_lowercase)
    };
    let mut labels = marked[first..].to_vec();
    let mut before = None;
    labels.retain(|&at| {
        let follows_input = std::mem::replace(&mut before, lines[at].mark) == Some(Mark::Input);
        (matches!(lines[at].mark, Some(Mark::Input | Mark::Output))
            || (follows_input && lines[at].mark == Some(Mark::Expected)))
            && is_like(&lines[at], model)
            && is_lower(&lines[at]) == is_lower(model)
    });
    let mut sure = labels.clone();
    sure.retain(|&at| {
        has_button(&lines[at]) || lines.get(at + 1).is_some_and(|next| page::is_button(&next.text))
    });
    labels.retain(|at| match sure.binary_search(at) {
        Err(next) if (1..sure.len()).contains(&next) => {
            lines[sure[next - 1]].mark == lines[sure[next]].mark
        }
        _ => true,
    });
    // A last label that has no partner and no gap above it may be a line of the last output.
    while let [.., before, last] = labels[..] {
        let has_partner =
            lines[before].mark == Some(Mark::Input) && lines[last].mark != Some(Mark::Input);
        let is_bare = lines[last].number().is_none() && lines[last].rest().is_empty();
        if has_partner || !is_bare || lines[last - 1].is_blank() || sure.last() == Some(&last) {
            break;
        }
        labels.pop();
    }
    read(lines, &labels, site, text)
}

/// Whether the first line, such as `Example: abc`, is a part of the prose that goes on below it.
fn is_aside(lines: &[Line]) -> bool {
    let Some((label, below)) = lines.split_first() else { return false };
    label.text.split_once(':').is_some_and(|(_, rest)| rest.chars().any(char::is_alphanumeric))
        && below.iter().any(|line| !line.text.trim().is_empty())
}

/// A whole example may be fenced with its labels. Otherwise a label in a fence is data.
fn is_like(label: &Line, first: &Line) -> bool {
    first.block.is_some() || label.block.is_none()
}

/// The lines under one label.
struct Block {
    label: usize,
    is_input: bool,
    /// From the first line of data to the last.
    data: Range<usize>,
    /// The numbers of blank lines before and after the data.
    blanks: [usize; 2],
    /// A fence shows where the data starts and ends.
    is_fenced: bool,
    /// The later lines at which an output may end instead.
    other_ends: Vec<usize>,
}

fn read(lines: &[Line], labels: &[usize], site: Option<&Site>, text: &str) -> Found {
    let ends = labels.iter().skip(1).copied().chain([lines.len()]);
    let mut blocks: Vec<Block> =
        labels.iter().zip(ends).map(|(&label, end)| Block::new(&lines[..end], label)).collect();
    let mut found = Found::default();
    let sure = blocks.iter().flat_map(|block| {
        lines[block.data.clone()].iter().take(if block.is_input { usize::MAX } else { 1 })
    });
    let legend = &lines[..labels.first().copied().unwrap_or(0)];
    let is_open = |block: &Block| !block.is_input && !block.is_fenced;
    let outputs =
        blocks.iter().filter(|block| is_open(block)).map(|block| &lines[block.data.clone()]);
    let endings = Endings::new(site, legend, sure, outputs);
    for block in blocks.iter_mut().filter(|block| is_open(block)) {
        let output = &lines[block.data.clone()];
        let length = endings.output_length(output, &mut found.unclear);
        block.other_ends =
            endings.other_lengths(output, length).map(|length| block.data.start + length).collect();
        block.data.end = block.data.start + length;
        block.trim_end(lines);
    }
    restore_blank_lines(&mut blocks, site, text);

    let mut waiting: Vec<&Block> = Vec::new();
    let mut labels_read = [0, 0];
    for block in &blocks {
        labels_read[usize::from(block.is_input)] += 1;
        if block.is_input {
            waiting.push(block);
            continue;
        }
        // All inputs may come before all outputs.
        let number = lines[block.label].number();
        let same = |input: &&Block| number.is_some() && lines[input.label].number() == number;
        let at = waiting.iter().take(100).position(same).or(waiting.len().checked_sub(1));
        let input = at.map(|at| waiting.remove(at));
        // A problem with no input may show only its output.
        if input.is_none() && (blocks.len() > 1 || site.is_none()) {
            continue;
        }
        let given = input.map_or(Vec::new(), |input| input.texts(lines));
        let (input, mut expected) = (input.unwrap_or(block), block.texts(lines));
        let input_label = &lines[input.label];
        // A copy of a table has both labels first, and does not show where the input ends.
        if site.is_none() && input_label.mark == Some(Mark::Input) && given.is_empty() {
            continue;
        }
        // After `Input 2`, the 2 of `Output 2` is no value.
        let inline = lines[block.label].rest().parse().ok();
        if number.is_none()
            && inline.is_some()
            && inline == input_label.number()
            && expected.len() > 1
        {
            expected.remove(0);
        }
        // Only the input shows how far both were indented, since an output may be a picture.
        let indent = |texts: &[String]| page::indent(texts.iter().map(String::as_str));
        let indent = indent(&given).min(indent(&expected));
        let text = |texts: &[String]| -> String {
            texts.iter().map(|line| format!("{}\n", line.get(indent..).unwrap_or(""))).collect()
        };
        for &end in &block.other_ends {
            let more = lines[block.data.end..end].iter().map(|line| line.text.clone());
            let longer = text(&expected) + &text(&more.collect::<Vec<_>>());
            found.unclear.longer_samples.push([text(&given), longer]);
        }
        if !given.is_empty() || !expected.is_empty() {
            found.add(input.label, Example { input: text(&given), output: text(&expected) });
            found.data.extend([input.data.clone(), block.data.clone()]);
        }
    }
    // A format that the user typed below the statement has an `Input` and no `Output`.
    let last_is_format =
        blocks.last().is_some_and(|last| lines[last.label].mark == Some(Mark::Input));
    Found { headed: labels_read[0].max(labels_read[1] - usize::from(last_is_format)), ..found }
}

/// Blank lines that every block has are the page's layout. Any more are data, on a site's own page
/// or where the statement speaks of blank lines.
fn restore_blank_lines(blocks: &mut [Block], site: Option<&Site>, text: &str) {
    let are_mentioned = Phrase::BlankLines.words().any(|words| text.contains(words));
    let is_whole_page =
        site.is_some() && Phrase::TimeLimit.words().any(|label| text.contains(label));
    let filled = || blocks.iter().filter(|block| !block.data.is_empty());
    let layout = [0, 1].map(|side| filled().map(|block| block.blanks[side]).min().unwrap_or(0));
    for block in blocks.iter_mut().filter(|block| !block.data.is_empty()) {
        if are_mentioned || is_whole_page {
            block.data.start -= block.blanks[0] - layout[0];
        }
        if are_mentioned && is_whole_page && block.is_input {
            block.data.end += block.blanks[1] - layout[1];
        }
    }
}

impl Block {
    /// The block from the label to the end of `lines`, or to the end of its fence.
    fn new(lines: &[Line], at: usize) -> Self {
        let label = &lines[at];
        let is_filler = |line: &Line| {
            let is_underline = line.text.len() > 2
                && label.text.len() == line.text.len()
                && label.text.is_ascii()
                && ['-', '='].iter().any(|&sign| line.text.chars().all(|each| each == sign));
            line.mark == Some(Mark::Break)
                || (line.block == label.block
                    && (line.is_blank() || page::is_button(&line.text) || is_underline))
        };
        let start = at + 1 + lines[at + 1..].iter().take_while(|line| is_filler(line)).count();
        let fence = lines.get(start).and_then(|line| line.block);
        let length = lines[start..].iter().take_while(|line| line.block == fence).count();
        let is_fenced = fence.is_some() && fence != label.block;
        let blanks = lines[at + 1..start].iter().rev().take_while(|line| line.is_blank()).count();
        let mut block = Self {
            label: at,
            is_input: matches!(label.mark, Some(Mark::Input | Mark::SampleInput)),
            data: start..start + length,
            blanks: [if is_fenced || !label.rest().is_empty() { 0 } else { blanks }, 0],
            is_fenced,
            other_ends: Vec::new(),
        };
        block.trim_end(lines);
        block
    }

    fn trim_end(&mut self, lines: &[Line]) {
        let is_filler = |line: &&Line| {
            line.text.trim().is_empty() || (!self.is_fenced && page::is_button(&line.text))
        };
        let filler = lines[self.data.clone()].iter().rev().take_while(is_filler).count();
        let after = &lines[self.data.end - filler..self.data.end];
        self.blanks[1] = after.iter().take_while(|line| line.is_blank()).count();
        self.data.end -= filler;
    }

    /// The data may start on the label's own line.
    fn texts(&self, lines: &[Line]) -> Vec<String> {
        let inline = Some(lines[self.label].rest()).filter(|rest| !rest.is_empty());
        let mut texts = Vec::from_iter(inline.map(str::to_owned));
        for line in &lines[self.data.clone()] {
            match texts.last_mut().filter(|_| line.is_continuation) {
                Some(last) => last.push_str(&line.text),
                None => texts.push(line.text.clone()),
            }
        }
        texts
    }
}
