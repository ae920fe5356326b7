//! Gives the usual labels to samples that Markdown shows in another way: in fences that are tagged
//! `input` and `output`, or in a table with those two columns.
//!
//! A page may describe its format in the same ways, so this is only for one with no other example.

use super::markdown::{self, Fence};
use super::marks::{self, Mark};
use crate::statement::literal;

/// `None` if the text has no such sample.
pub fn with_labels(text: &str) -> Option<String> {
    let mut labelled = String::new();
    let mut counts = [0, 0];
    let mut label = |side: usize| {
        counts[side] += 1;
        format!("Sample {} {}\n", ["Input", "Output"][side], counts[side])
    };
    let mut columns: Option<[usize; 2]> = None;
    for line in text.lines() {
        let cells = cells(line);
        columns = columns.filter(|_| cells.len() > 1);
        let Some([input, output]) = columns else {
            let column = |wanted| cells.iter().position(|cell| side(cell) == Some(wanted));
            columns = column(0).zip(column(1)).map(<[usize; 2]>::from);
            labelled.extend(Fence::at(line).and_then(|fence| side(fence.tag)).map(&mut label));
            labelled.extend([line, "\n"].into_iter().filter(|_| columns.is_none()));
            continue;
        };
        let is_rule = line.contains('-') && line.chars().all(|sign| "|-: ".contains(sign));
        let row = cells.get(input).zip(cells.get(output)).filter(|_| !is_rule);
        labelled += &match row.map(|(input, output)| (data(input), data(output))) {
            Some((input, output)) if literal::starts_call(&input) => {
                format!("Input: {input}\nOutput: {output}\n")
            }
            Some((input, output)) => {
                format!("{}```\n{input}\n```\n{}```\n{output}\n```\n", label(0), label(1))
            }
            None => String::new(),
        };
    }
    (!labelled.lines().eq(text.lines())).then_some(labelled)
}

/// 0 for the label of an input, and 1 for that of an output.
fn side(text: &str) -> Option<usize> {
    match marks::find(text).filter(|&(_, end)| end == text.len())?.0 {
        Mark::Input | Mark::SampleInput => Some(0),
        Mark::Output | Mark::SampleOutput | Mark::Expected => Some(1),
        _ => None,
    }
}

fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "\0");
    let row = line.strip_prefix('|').unwrap_or(&line);
    row.split_terminator('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn data(cell: &str) -> String {
    let cell = cell.replace("<br/>", "<br>").replace("<br />", "<br>");
    let lines = cell.split("<br>").map(|line| markdown::unescape(line.trim().trim_matches('`')));
    lines.collect::<Vec<_>>().join("\n")
}
