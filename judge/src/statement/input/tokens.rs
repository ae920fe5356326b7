//! Splits a line of plain notation into words, numbers, quotations and signs.

use super::phrases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    Quoted,
    Sign,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub class: Class,
    pub text: String,
    pub lower: String,
    /// Whether it touches the token before it.
    pub is_glued: bool,
    pub is_filler: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.class != Class::Quoted && self.lower == text
    }

    /// Whether it is a word of the list with this `<name>`.
    pub fn is_in(&self, name: &str) -> bool {
        self.class != Class::Quoted && phrases::has(name, &self.lower)
    }
}

pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut brackets) = (line, 0);
    loop {
        let is_glued = !rest.starts_with(' ') && !tokens.is_empty();
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return tokens };
        let after = tokens.last().filter(|_| is_glued);
        // The ending of `node's`, `1's` and `'0's` says nothing.
        let ending = match after.map(|token| (token.class, token.is("]"))) {
            Some((Class::Quoted, _)) => rest.strip_prefix('s'),
            Some((Class::Word | Class::Number, _) | (_, true)) => rest.strip_prefix("'s"),
            _ => None,
        };
        if let Some(past) = ending
            .filter(|past| !past.starts_with(|next: char| next.is_alphanumeric() || next == '\''))
        {
            rest = past;
            continue;
        }
        let run =
            |is_part: fn(char) -> bool| rest.find(|letter| !is_part(letter)).unwrap_or(rest.len());
        let (class, length) = match first {
            '0'..='9' => (Class::Number, number_length(rest, brackets > 0)),
            'a'..='z' | 'A'..='Z' => {
                (Class::Word, run(|letter| letter.is_ascii_alphanumeric() || letter == '_'))
            }
            '\'' | '"' => quotation_length(rest, first)
                .map_or((Class::Sign, 1), |length| (Class::Quoted, length)),
            '.' if rest.starts_with("..") => (Class::Sign, run(|letter| letter == '.')),
            _ if ["<=", ">=", "==", "!=", "&&"].iter().any(|sign| rest.starts_with(sign)) => {
                (Class::Sign, 2)
            }
            _ => (Class::Sign, first.len_utf8()),
        };
        let text = match (class, &rest[..length]) {
            (Class::Quoted, quoted) => quoted[1..length - 1].to_owned(),
            (Class::Number, number) => number.replace(',', ""),
            (_, "=") => "==".to_owned(),
            (_, "&&") => "and".to_owned(),
            (_, "·") => "*".to_owned(),
            (_, dots) if dots.starts_with("..") => "…".to_owned(),
            (_, text) => text.to_owned(),
        };
        brackets += i32::from(first == '[') - i32::from(first == ']');
        rest = &rest[length..];
        let lower = text.to_lowercase();
        let is_filler = class == Class::Word && phrases::has("<filler>", &lower);
        tokens.push(Token { class, text, lower, is_glued, is_filler });
    }
}

fn quotation_length(text: &str, mark: char) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    let first = letters.next().map(|(_, letter)| letter)?;
    // `''` is empty, but `'''` is the mark itself.
    match first == mark && !text[2..].starts_with(mark) {
        true => Some(2),
        false => letters.find(|&(_, letter)| letter == mark).map(|(at, _)| at + 1),
    }
}

/// Takes in `200,000`, `0.5` and `1e9`. In brackets, `[1,100]` is two numbers.
fn number_length(text: &str, is_bracketed: bool) -> usize {
    let digits = |from: usize| text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    let may_group = end <= 3 && !text.starts_with('0');
    while may_group
        && text[end..].starts_with(if is_bracketed { ",0" } else { "," })
        && digits(end + 1) == 3
    {
        end += 4;
    }
    for mark in ['.', 'e'] {
        if text[end..].starts_with(mark) && digits(end + 1) > 0 {
            end += 1 + digits(end + 1);
        }
    }
    end
}
