//! The parts of Markdown that statements use: fences, headings and escapes.

use super::marks::Mark;

/// A line that opens or closes a block of code.
#[derive(Clone, Copy)]
pub struct Fence<'a> {
    /// The backticks or tildes.
    pub signs: &'a str,
    /// The word after them, such as `text` or `input1`.
    pub tag: &'a str,
}

impl<'a> Fence<'a> {
    pub fn at(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
        let after = line.trim_start_matches(sign);
        let signs = &line[..line.len() - after.len()];
        // The lines to highlight may follow the tag, as in `input1|2,4`.
        let tag = after.split('|').next()?.trim();
        let is_fence = if sign == '`' { signs.len() >= 3 } else { signs.len() == 3 };
        let is_word = tag.chars().all(|letter| letter.is_alphanumeric() || letter == '+');
        (is_fence && is_word).then_some(Self { signs, tag })
    }

    pub fn is_tildes(&self) -> bool {
        self.signs.starts_with('~')
    }

    /// The label that a tag such as `input1` or `output1` stands for.
    pub fn sample_mark(&self) -> Option<Mark> {
        match self.tag.trim_end_matches(|digit: char| digit.is_ascii_digit()) {
            word if word == self.tag => None,
            "input" => Some(Mark::SampleInput),
            "output" => Some(Mark::SampleOutput),
            _ => None,
        }
    }
}

/// A row of a grid may start with `# ` too, but has no word in it.
pub fn is_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    let is_word = |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    title.len() < line.len() && title.starts_with(' ') && title.split(' ').any(is_word)
}

/// Removes the backslashes that Markdown puts before its own signs. None of these is an escape of
/// JSON, so a string keeps its meaning.
pub fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()).flatten() {
            Some(sign) if "[]_*#<>-.|+!`=~".contains(sign) => plain.push(sign),
            escaped => plain.extend([letter].into_iter().chain(escaped)),
        }
    }
    plain
}
