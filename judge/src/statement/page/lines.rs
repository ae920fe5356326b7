//! Splits a page into lines, and finds its Markdown fences, headings and labels.

use super::markdown::{self, Fence};
use super::marks::{self, Mark};

/// Stands alone on a line where code lay between two comments. Nothing runs on across it.
pub const BREAK: &str = "\u{C}";

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// The fenced block that it lies in, as the number of the line that opens the block.
    pub block: Option<usize>,
    pub mark: Option<Mark>,
    /// It is a sample's data, and so has no mark whatever it looks like.
    pub is_data: bool,
    /// It was cut from the line before it, which held several labels.
    pub is_continuation: bool,
    /// Where the text after the mark starts.
    after_mark: usize,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.mark.is_none() && self.text.trim().is_empty()
    }

    /// The number in the line's label, as in `Example 2`.
    pub fn number(&self) -> Option<u32> {
        let mut numbers = self.text[..self.after_mark].split(|sign: char| !sign.is_ascii_digit());
        numbers.find_map(|digits| digits.parse().ok())
    }

    /// Gives the line another mark, or none. All of its text then follows the mark.
    pub fn set_mark(&mut self, mark: Option<Mark>) {
        (self.mark, self.after_mark) = (mark, 0);
    }

    /// The text after the mark, or all of it.
    pub fn rest(&self) -> &str {
        self.text[self.after_mark..].trim()
    }

    /// The text after the mark as a reader sees it: no bullet, emphasis or maths signs.
    pub fn prose(&self) -> String {
        if self.block.is_some() {
            return self.rest().to_owned();
        }
        let text = self.rest().trim_start_matches("> ");
        let bullets = ["- ", "* ", "+ ", "• ", "· "];
        let text = bullets.iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
        let text = super::html::scripts(text).replace(['`', '$'], "");
        // `10**5` is a power, and `**5**` is emphasis.
        let is_bold = text.matches("**").count().is_multiple_of(2)
            && (text.starts_with("**") || text.contains(" **") || !text.is_ascii());
        markdown::unescape(&if is_bold { text.replace("**", "") } else { text }).trim().to_owned()
    }
}

pub fn split(text: &str) -> Vec<Line> {
    let has_tilde_fences = has_tilde_fences(text);
    let mut lines: Vec<Line> = Vec::new();
    let mut open: Option<(&str, usize)> = None;
    for (number, text) in stacked(text).into_iter().enumerate() {
        let fence = Fence::at(text).filter(|fence| has_tilde_fences || !fence.is_tildes());
        match (open, fence) {
            (None, Some(fence)) => {
                open = Some((fence.signs, number));
                lines.extend(fence.sample_mark().map(|mark| Line {
                    text: fence.tag.to_owned(),
                    mark: Some(mark),
                    after_mark: fence.tag.len(),
                    ..Line::default()
                }));
            }
            (Some((opening, start)), Some(fence)) if fence.signs.starts_with(opening) => {
                open = None;
                // An empty block is an empty sample, which must not take the text after it.
                let empty = Line { block: Some(start), ..Line::default() };
                lines.extend((number == start + 1).then_some(empty));
            }
            _ if text == BREAK => {
                open = None;
                lines.push(Line { mark: Some(Mark::Break), ..Line::default() });
            }
            _ => {
                let block = open.map(|(_, number)| number);
                let starts_paragraph = lines.last().is_none_or(|line| {
                    line.is_blank() || line.block.is_some() || line.mark == Some(Mark::Break)
                });
                for (index, part) in marks::separate(text).into_iter().enumerate() {
                    let is_heading =
                        block.is_none() && starts_paragraph && markdown::is_heading(part);
                    let heading = is_heading.then(|| (Mark::Heading, part.find(' ').unwrap_or(0)));
                    let (mark, after_mark) = marks::find(part).or(heading).unzip();
                    lines.push(Line {
                        text: part.to_owned(),
                        block,
                        mark,
                        is_data: false,
                        is_continuation: index > 0,
                        after_mark: after_mark.unwrap_or(0),
                    });
                }
            }
        }
    }
    lines
}

/// The lines of a page. Where a table has two labels above two blocks of code, each label is moved
/// above its own block.
fn stacked(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.split('\n');
    // The output's label, and how many lines of the input's fence are still to come.
    let mut waiting: Option<(&str, usize)> = None;
    while let Some(line) = rest.next() {
        let is_fenced = |_: &(&str, &str)| {
            rest.clone().find(|next| !next.trim().is_empty()).and_then(Fence::at).is_some()
        };
        if let Some((input, output)) = marks::side_by_side(line).filter(is_fenced) {
            lines.push(input);
            waiting = Some((output, 2));
            continue;
        }
        lines.push(line);
        waiting =
            waiting.map(|(label, left)| (label, left - usize::from(Fence::at(line).is_some())));
        lines.extend(waiting.take_if(|(_, left)| *left == 0).map(|(label, _)| label));
    }
    lines
}

/// Tildes also draw the sea in a grid. They are fences only on a page that puts them around a whole
/// example, or around both an input and an output.
fn has_tilde_fences(text: &str) -> bool {
    let filled = || text.lines().filter(|line| !line.trim().is_empty());
    let mut fenced = Vec::new();
    for (before, line) in filled().zip(filled().skip(1)) {
        if let Some(fence) = Fence::at(line).filter(Fence::is_tildes) {
            let label = marks::find(before).filter(|(_, end)| before[*end..].trim().is_empty());
            let is_markdown = before.starts_with(['#', '*']);
            let mark = fence.sample_mark().or(label.map(|(mark, _)| mark));
            fenced.extend(mark.map(|mark| if is_markdown { Mark::Example } else { mark }));
        }
    }
    let has = |marks: &[Mark]| fenced.iter().any(|mark| marks.contains(mark));
    has(&[Mark::Example])
        || (has(&[Mark::Input, Mark::SampleInput]) && has(&[Mark::Output, Mark::SampleOutput]))
}

/// How many spaces or tabs all of these lines start with.
pub fn indent<'a>(lines: impl IntoIterator<Item = &'a str>) -> usize {
    let filled = lines.into_iter().filter(|line| !line.trim().is_empty());
    filled.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0)
}
