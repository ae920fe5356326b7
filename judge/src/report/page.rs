//! [`Page`], the styled text of a report, and the layouts that all reports share.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape;
use crate::files::text::Preview;
use crate::model::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ALARM: Style = BAD.bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

const QUOTED_LINES: usize = 14;
const QUOTED_WIDTH: usize = 160;

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The verdict's code, three columns wide.
pub fn badge(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD.bold(),
        Verdict::JudgeError => CAUTION,
        _ => ALARM,
    };
    paint(style, format!("{:3}", verdict.code()))
}

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }

    /// Takes text that is already escaped.
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.0 += text.as_ref().trim_end_matches(' ');
        self.0.push('\n');
    }

    /// A remark on what is above it. Takes text that is not yet escaped.
    pub fn note(&mut self, text: &str) {
        self.line(format!("{} {}", paint(CAUTION, "note:"), escape::line(text)));
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    /// A blank line, unless there is one or the page is empty.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Aligns the cells in columns. The columns whose indices are in `figures` are aligned on the right.
    pub fn table(&mut self, rows: &[Vec<String>], figures: &[usize]) {
        let width = |cell: &String| {
            anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum::<usize>()
        };
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns)
            .map(|column| {
                rows.iter().filter_map(|row| row.get(column)).map(width).max().unwrap_or(0)
            })
            .collect();
        for row in rows {
            let cells = row.iter().enumerate().filter(|(column, _)| widths[*column] > 0).map(
                |(column, cell)| {
                    let padding = " ".repeat(widths[column] - width(cell));
                    if figures.contains(&column) {
                        padding + cell
                    } else {
                        cell.clone() + &padding
                    }
                },
            );
            self.line(cells.collect::<Vec<_>>().join("  "));
        }
    }

    pub fn heading(&mut self, title: &str) {
        self.line(format!("  {}", paint(STRONG, title)));
    }

    pub fn quoted_line(&mut self, text: &[u8]) {
        self.clipped_line(text, QUOTED_WIDTH);
    }

    fn clipped_line(&mut self, text: &[u8], width: usize) {
        let shown = escape::bytes(text);
        let cut = shown
            .char_indices()
            .nth(width)
            .map(|(end, _)| format!("{}{}", &shown[..end], paint(FAINT, "… (cut short)")));
        self.line(format!("    {}", cut.unwrap_or(shown)));
    }

    pub fn aside(&mut self, text: impl std::fmt::Display) {
        self.line(format!("    {}", paint(FAINT, text)));
    }

    /// Quotes the start of an input or an output, and says how much is left out.
    pub fn quote(&mut self, title: &str, preview: &Preview) {
        self.quote_within(title, preview, QUOTED_LINES, QUOTED_WIDTH);
    }

    pub fn quote_within(&mut self, title: &str, preview: &Preview, most: usize, width: usize) {
        self.heading(title);
        let lines: Vec<&[u8]> =
            preview.head.split_inclusive(|&byte| byte == b'\n').take(most).collect();
        let mut shown = 0;
        for line in lines {
            let text = line.strip_suffix(b"\n").unwrap_or(line);
            self.clipped_line(text, width);
            shown += if text.len() > width { width } else { line.len() } as u64;
        }
        if preview.size == 0 {
            self.aside("(empty)");
        } else if shown < preview.size {
            self.aside(format!("… {} of {} bytes left out", preview.size - shown, preview.size));
        }
    }

    /// Indents a message from the judge or a compiler. The caller has limited its length.
    pub fn paragraph(&mut self, text: &str) {
        escape::lines(text).lines().for_each(|line| self.line(format!("    {line}")));
    }
}
