//! A diff of the few lines around the first difference.

use similar::{capture_diff_slices, Algorithm, ChangeTag};

use super::page::{paint, Page, BAD, FAINT, GOOD};
use super::{escape, words};
use crate::grade::check::{Difference, Excerpt, Line};
use crate::model::Comparison;

pub fn show(page: &mut Page, difference: &Difference) {
    let Difference { expected, actual, comparison, only_spacing, .. } = difference;
    page.heading("diff (- expected, + actual)");
    // Lines that the comparison takes for equal must not show as changed.
    let significant = |line: &Line| match comparison {
        Comparison::Exact => line.bytes.clone(),
        Comparison::Lines => line.bytes.trim_ascii_end().to_vec(),
        Comparison::Tokens(_) => line
            .bytes
            .split(u8::is_ascii_whitespace)
            .filter(|token| !token.is_empty())
            .collect::<Vec<_>>()
            .join(&b' '),
    };
    let [old, new] =
        [expected, actual].map(|excerpt| excerpt.lines.iter().map(significant).collect::<Vec<_>>());
    let mut changes = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        changes.extend(operation.iter_changes(&old, &new).map(|change| match change.tag() {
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
            "… other lines left out: {} expected, {} written",
            words::count(expected.total_lines, "line"),
            actual.total_lines
        ));
    }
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
