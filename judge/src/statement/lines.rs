//! Splits a statement into lines, and knows what Markdown means by them.

use super::marks::{self, Mark};

/// Stands alone on a line where code lay between two comments. Nothing runs on across it.
pub const BREAK: &str = "\u{C}";

pub struct Line {
    pub text: String,
    /// Which fenced block it lies in.
    pub block: Option<usize>,
    pub mark: Option<Mark>,
    /// Where the text after the mark starts.
    after_mark: usize,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.mark.is_none() && self.text.trim().is_empty()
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
        unescape(&if is_bold { text.replace("**", "") } else { text }).trim().to_owned()
    }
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

pub fn split(text: &str) -> Vec<Line> {
    let text = text.replace(['\u{200B}', '\u{200C}', '\u{2060}', '\u{FEFF}'], "");
    let text = text.replace(['\u{A0}', '\u{2009}', '\u{202F}', '\u{3000}'], " ");
    let mut lines: Vec<Line> = Vec::new();
    let mut open: Option<(&str, usize)> = None;
    for (number, text) in text.split('\n').enumerate() {
        match (open, fence(text)) {
            (None, Some(fence)) => open = Some((fence, number)),
            (Some((opening, start)), Some(fence)) if fence.starts_with(opening) => {
                open = None;
                // An empty block is an empty sample, which must not take the text after it.
                let empty =
                    Line { text: String::new(), block: Some(start), mark: None, after_mark: 0 };
                lines.extend((number == start + 1).then_some(empty));
            }
            _ if text == BREAK => {
                open = None;
                let mark = Some(Mark::Break);
                lines.push(Line { text: String::new(), block: None, mark, after_mark: 0 });
            }
            _ => {
                let block = open.map(|(_, number)| number);
                let starts_paragraph = lines.last().is_none_or(|line| {
                    line.is_blank() || line.block.is_some() || line.mark == Some(Mark::Break)
                });
                for part in marks::separate(text) {
                    let heading = (block.is_none() && starts_paragraph && is_heading(part))
                        .then(|| (Mark::Heading, part.find(' ').unwrap_or(0)));
                    let (mark, after_mark) = marks::find(part).or(heading).unzip();
                    let after_mark = after_mark.unwrap_or(0);
                    lines.push(Line { text: part.to_owned(), block, mark, after_mark });
                }
            }
        }
    }
    lines
}

/// The backticks that open or close a block. Tildes count only with a language's name or as exactly
/// three, because they also draw the sea in a grid.
pub fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let language = line.trim_start_matches(sign);
    let length = line.len() - language.len();
    let is_fence = if sign == '`' { length >= 3 } else { length == 3 };
    let is_name = language.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '+');
    (is_fence && is_name).then(|| &line[..length])
}

/// A row of a grid may start with `# ` too, but has no word in it.
fn is_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    let is_word = |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    title.len() < line.len() && title.starts_with(' ') && title.split(' ').any(is_word)
}

/// How many spaces or tabs all of these lines start with.
pub fn indent<'a>(lines: impl IntoIterator<Item = &'a str>) -> usize {
    let filled = lines.into_iter().filter(|line| !line.trim().is_empty());
    filled.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0)
}
