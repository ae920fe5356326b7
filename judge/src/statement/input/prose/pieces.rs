//! The pieces of a sentence: words, arithmetic, quotations and signs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Word,
    /// A number, a name, or arithmetic on them.
    Math,
    /// A chain of comparisons.
    Formula,
    /// Comparisons that only give the range of a subscript, such as `1 <= i <= n`.
    IndexRange,
    /// Such as `a_1, ..., a_n`. Its text is the first and the last element, with a space between.
    Series,
    Quote,
    Relation,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub class: Class,
    pub text: String,
    /// As written, in lower case. Patterns match this.
    pub word: String,
    /// Whether it is a syllable that continues a word.
    pub is_inner: bool,
}

impl Piece {
    pub fn new(class: Class, text: &str) -> Self {
        Self { class, text: text.to_owned(), word: text.to_lowercase(), is_inner: false }
    }

    pub fn is(&self, sign: &str) -> bool {
        self.class != Class::Quote && self.word == sign
    }
}

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// The length of the run of such characters that `text` starts with.
pub fn run(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !is_part(letter)).unwrap_or(text.len())
}

/// The length of the bracketed text that `text` starts with.
pub fn bracketed(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from("{([".contains(letter)) - i32::from("})]".contains(letter));
        depth <= 0
    })?;
    (end > 0).then_some(end + 1)
}
