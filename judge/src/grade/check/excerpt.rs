//! The few lines around one place in a text of any size.

use std::io::{self, BufRead};

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 3;
/// How much of a line is kept, and how much of that comes before the place.
const WIDTH: usize = 96;
const LEAD: usize = 48;
/// Lines further from the place than this many bytes are not kept.
const REACH: u64 = 1 << 13;

#[derive(Debug)]
pub struct Excerpt {
    pub lines: Vec<Line>,
    /// The line and the byte in it, both from 1. At the end of the text, the line may not exist.
    pub line: u64,
    pub column: u64,
    /// The place is the end of the text.
    pub at_end: bool,
    pub total_lines: u64,
    /// The number of the last line that is not blank.
    pub last_filled_line: u64,
}

#[derive(Debug)]
pub struct Line {
    pub number: u64,
    /// With its line end, if it has one and is not cut short.
    pub bytes: Vec<u8>,
    /// Where the place is in `bytes`, if it is in this line.
    pub place: usize,
    pub cut_before: bool,
    pub cut_after: bool,
}

impl Excerpt {
    pub(super) fn around(mut text: impl BufRead, place: u64) -> io::Result<Self> {
        let (from, to) = (place.saturating_sub(REACH), place + REACH);
        let mut window = Vec::new();
        let (mut offset, mut line, mut line_start, mut total_lines) = (0, 1, 0, 0);
        let (mut ends_mid_line, mut last_filled_line) = (false, 0);
        loop {
            let chunk = text.fill_buf()?;
            let Some(&last) = chunk.last() else { break };
            let index =
                |position: u64| position.saturating_sub(offset).min(chunk.len() as u64) as usize;
            let (before, after) = chunk.split_at(index(place));
            let earlier_lines = count_lines(before);
            line += earlier_lines;
            total_lines += earlier_lines + count_lines(after);
            let filled = chunk.trim_ascii_end().len();
            if filled > 0 {
                last_filled_line = total_lines - count_lines(&chunk[filled..]) + 1;
            }
            line_start =
                memchr::memrchr(b'\n', before).map_or(line_start, |end| offset + end as u64 + 1);
            window.extend_from_slice(&chunk[index(from)..index(to)]);
            ends_mid_line = last != b'\n';
            let length = chunk.len();
            offset += length as u64;
            text.consume(length);
        }
        let first = line - count_lines(&window[..window.len().min((place - from) as usize)]);
        let column = place - line_start;
        let mut lines = Vec::new();
        for (number, bytes) in (first..).zip(window.split_inclusive(|&byte| byte == b'\n')) {
            let is_partial = number == first && from > 0;
            let near = number + LINES_BEFORE as u64 >= line && number <= line + LINES_AFTER as u64;
            if number == line {
                let lost = from.saturating_sub(line_start);
                lines.push(Line::clip(number, bytes, (column - lost) as usize));
            } else if near && !is_partial {
                lines.push(Line::clip(number, bytes, 0));
            }
        }
        let total_lines = total_lines + u64::from(ends_mid_line);
        Ok(Self {
            lines,
            line,
            column: column + 1,
            at_end: place >= offset,
            total_lines,
            last_filled_line,
        })
    }

    /// The line that holds the place.
    pub fn focus(&self) -> Option<&Line> {
        self.lines.iter().find(|line| line.number == self.line)
    }
}

impl Line {
    fn clip(number: u64, bytes: &[u8], place: usize) -> Self {
        // Moves past the rest of a UTF-8 character, so that no cut splits one.
        let boundary = |index: usize| {
            let index = index.min(bytes.len());
            index + bytes[index..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
        };
        let start = if place + LEAD / 2 < WIDTH { 0 } else { boundary(place - LEAD) };
        let end = boundary(start + WIDTH);
        Self {
            number,
            bytes: bytes[start..end].to_vec(),
            place: place.saturating_sub(start),
            cut_before: start > 0,
            cut_after: end < bytes.len(),
        }
    }
}

fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
