//! A diff of the few lines around the first difference.

use similar::algorithms::{myers, Capture, Compact, Replace};
use similar::ChangeTag;

use super::page::{paint, Page, BAD, FAINT, GOOD};
use super::{escape, words};
use crate::grade::check::{tokens, Difference, Excerpt, Line};
use crate::model::Comparison;

pub fn show(page: &mut Page, difference: &Difference) {
    let Difference { expected, actual, comparison, only_spacing, .. } = difference;
    page.heading("diff (- expected, + actual)");
    // Lines that the comparison takes for equal must not show as changed.
    let significant = |line: &Line| match comparison {
        Comparison::Exact => line.bytes.clone(),
        Comparison::Lines => line.bytes.trim_ascii_end().to_vec(),
        Comparison::Tokens(_) => tokens(&line.bytes).collect::<Vec<_>>().join(&b' '),
    };
    let [old, new] =
        [expected, actual].map(|excerpt| excerpt.lines.iter().map(significant).collect::<Vec<_>>());
    let is_aligned =
        expected.last_filled_line == actual.last_filled_line && expected.line == actual.line;
    let changes = if is_aligned {
        line_by_line([expected, actual], [&old, &new])
    } else {
        shortest_edit([expected, actual], [&old, &new])
    };
    let width = changes.iter().map(|(_, line)| line.number.to_string().len()).max().unwrap_or(1);
    for (tag, line) in &changes {
        let (sign, style) = match tag {
            ChangeTag::Equal => (' ', anstyle::Style::new()),
            ChangeTag::Delete => ('-', GOOD),
            ChangeTag::Insert => ('+', BAD),
        };
        let text = visible(line, *comparison, *only_spacing && *tag != ChangeTag::Equal);
        page.line(format!(
            "    {} {}",
            paint(FAINT, format!("{:>width$}", line.number)),
            paint(style, format!("{sign} {text}").trim_end())
        ));
    }
    if [expected, actual].iter().any(|excerpt| (excerpt.lines.len() as u64) < excerpt.total_lines) {
        page.aside(format!(
            "… other lines left out: {} expected, {} printed",
            words::count(expected.total_lines, "line"),
            actual.total_lines
        ));
    }
}

type Changes<'a> = Vec<(ChangeTag, &'a Line)>;

/// For texts with the same number of lines. Each line is usually the answer to its own query, so
/// a line must not be matched with an equal one further down.
fn line_by_line<'a>(
    [expected, actual]: [&'a Excerpt; 2],
    [old, new]: [&[Vec<u8>]; 2],
) -> Changes<'a> {
    let mut changes = Vec::new();
    for (line, text) in expected.lines.iter().zip(old) {
        match actual.lines.iter().zip(new).find(|(other, _)| other.number == line.number) {
            Some((_, other_text)) if text == other_text => changes.push((ChangeTag::Equal, line)),
            Some((other, _)) => {
                changes.extend([(ChangeTag::Delete, line), (ChangeTag::Insert, other)])
            }
            None if line.number > actual.total_lines => changes.push((ChangeTag::Delete, line)),
            None => {}
        }
    }
    let extra = actual.lines.iter().filter(|line| line.number > expected.total_lines);
    changes.extend(extra.map(|line| (ChangeTag::Insert, line)));
    changes
}

/// For texts of which one has lines that the other lacks.
fn shortest_edit<'a>(
    [expected, actual]: [&'a Excerpt; 2],
    [old, new]: [&[Vec<u8>]; 2],
) -> Changes<'a> {
    // `capture_diff_slices` would compile all six of the crate's algorithms.
    let mut edits = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut edits, old, 0..old.len(), new, 0..new.len());
    let mut changes = Vec::new();
    for operation in edits.into_inner().into_inner().into_ops() {
        changes.extend(operation.iter_changes(old, new).map(|change| match change.tag() {
            ChangeTag::Insert => (change.tag(), &actual.lines[change.new_index().unwrap_or(0)]),
            tag => (tag, &expected.lines[change.old_index().unwrap_or(0)]),
        }));
    }
    // Where both texts go on, a line left over at the window's edge is no real difference.
    if goes_on(expected) && goes_on(actual) {
        let last_match = changes
            .iter()
            .rposition(|(tag, line)| *tag == ChangeTag::Equal && line.number >= expected.line);
        changes.truncate(last_match.map_or(changes.len(), |last| last + 1));
    }
    changes
}

fn goes_on(excerpt: &Excerpt) -> bool {
    excerpt.lines.last().is_some_and(|line| line.number < excerpt.total_lines)
}

fn visible(line: &Line, comparison: Comparison, show_spaces: bool) -> String {
    let content = line.bytes.strip_suffix(b"\n");
    let mut text = escape::bytes(content.unwrap_or(&line.bytes));
    if show_spaces {
        text = text.replace(' ', "·");
    }
    let after = match content {
        None if line.cut_after => "…",
        None if comparison == Comparison::Exact => " (no line end)",
        Some([]) => "(blank line)",
        _ => "",
    };
    format!("{}{text}{after}", if line.cut_before { "…" } else { "" })
}
