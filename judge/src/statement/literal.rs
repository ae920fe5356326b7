//! Finds where a written value starts and ends, without knowing its type.

/// Follows quotes and brackets through a text that arrives piece by piece.
#[derive(Default)]
pub struct Nesting {
    depth: usize,
    quote: Option<char>,
    escaped: bool,
}

impl Nesting {
    /// Whether this letter is outside every string. A string's quotes are part of it.
    pub fn feed(&mut self, letter: char) -> bool {
        let Some(quote) = self.quote else {
            match letter {
                '"' | '\'' => self.quote = Some(letter),
                '“' => self.quote = Some('”'),
                '[' | '{' => self.depth += 1,
                ']' | '}' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            return self.quote.is_none();
        };
        if !self.escaped && (letter == quote || (quote, letter) == ('”', '"')) {
            self.quote = None;
        }
        self.escaped = !self.escaped && letter == '\\';
        false
    }

    pub fn in_string(&self) -> bool {
        self.quote.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.depth > 0 || self.in_string()
    }
}

pub fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    let mut nesting = Nesting::default();
    text.char_indices().filter(move |&(_, letter)| nesting.feed(letter))
}

/// Whether the text starts as a function's arguments do, and as no program's stdin does.
pub fn starts_call(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('`');
    let after_name = text.trim_start_matches(|letter: char| {
        letter.is_ascii_alphanumeric() || "_\\".contains(letter)
    });
    let is_named = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && after_name.trim_start_matches(' ').starts_with('=');
    is_named || text.starts_with(['[', '"', '“']) || text.starts_with("\\[")
}

/// The list or string that the text starts with.
pub fn leading(text: &str) -> Option<&str> {
    let mut nesting = Nesting::default();
    let mut letters = text.char_indices().filter(|_| text.starts_with(['[', '"', '“']));
    let (at, last) = letters.find(|&(_, letter)| {
        nesting.feed(letter);
        !nesting.is_open()
    })?;
    Some(&text[..at + last.len_utf8()])
}

/// Cuts at each separator that is outside all strings and lists, and drops empty pieces.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut nesting = Nesting::default();
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, letter) in text.char_indices() {
        if nesting.feed(letter) && !nesting.is_open() && is_separator(letter) {
            pieces.push(text[start..at].trim());
            start = at + letter.len_utf8();
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
