//! The words of a case, in the forms in which people write them, read without knowing types.

use std::io::Read;

use super::scanner::{ParseError, Scanner};
use super::Value;

type Result<T> = std::result::Result<T, ParseError>;

/// What the sites print in front of an example's arguments, and in front of its answer.
pub const INPUT_LABELS: [&str; 3] = ["input", "입력값", "输入"];
pub const OUTPUT_LABELS: [&str; 5] = ["output", "expected", "기댓값", "기대값", "输出"];
const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];
const QUOTES: [&[char]; 4] = [&['"'], &['\''], &['“', '”'], &['‘', '’']];
const DEEPEST: usize = 200;

pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}')
}

pub fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A step through nested lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Open,
    Close,
    Scalar(Value),
}

pub struct Reader<R> {
    pub scanner: Scanner<R>,
    /// The brackets that close the lists which [`Self::event`] has opened.
    open: Vec<char>,
}

impl<R: Read> Reader<R> {
    pub fn new(text: R) -> Result<Self> {
        let mut reader = Self { scanner: Scanner::new(text)?, open: Vec::new() };
        reader.scanner.skip_while(is_space).map(|()| reader)
    }

    pub fn at_end(&self) -> bool {
        self.scanner.peek().is_none()
    }

    /// The rest of the line.
    pub fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        while let Some(letter) = self.scanner.next_if(|letter| letter != '\n')? {
            line.push(letter);
        }
        Ok(line)
    }

    /// The word that comes next, and the text after it and any spaces.
    fn word_ahead(&self) -> (&str, &str) {
        let ahead = self.scanner.ahead();
        let end = ahead.find(|letter| !in_word(letter));
        let (word, rest) = ahead.split_at(end.unwrap_or(ahead.len()));
        (word, rest.trim_start_matches(is_space))
    }

    /// Consumes some letters, and the mark after them if there is one.
    pub fn skip_with(&mut self, letters: usize, marks: &[char]) -> Result<()> {
        self.scanner.skip(letters)?;
        self.scanner.skip_while(is_space)?;
        self.scanner.next_if(|letter| marks.contains(&letter))?;
        self.scanner.skip_while(is_space)
    }

    /// Consumes what stands between two arguments.
    pub fn separator(&mut self) -> Result<()> {
        self.skip_with(0, &[',', ';', '，'])
    }

    pub fn label(&mut self, labels: &[&str]) -> Result<()> {
        let (word, rest) = self.word_ahead();
        if labels.iter().any(|label| label.eq_ignore_ascii_case(word)) && !rest.starts_with('=') {
            self.skip_with(word.chars().count(), &[':', '：', '〉', '\u{232A}', '>'])?;
        }
        Ok(())
    }

    /// Consumes what may stand before an argument, and returns its declaration if it has one.
    pub fn argument_name(&mut self) -> Result<Option<String>> {
        self.label(&INPUT_LABELS)?;
        self.declaration()
    }

    /// Consumes `name =`, `name:` or a declaration such as `int[] name =`, without the sign.
    pub fn declaration(&mut self) -> Result<Option<String>> {
        let ahead = self.scanner.ahead();
        if !ahead.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return Ok(None);
        }
        let in_declaration = |letter: char| in_word(letter) || " \t\u{A0}[]<>&:".contains(letter);
        let end = ahead.find(|letter| !in_declaration(letter)).unwrap_or(ahead.len());
        let sign = if ahead[end..].starts_with('=') { Some(end) } else { ahead[..end].find(':') };
        let Some(declaration) = sign.map(|sign| ahead[..sign].to_owned()) else { return Ok(None) };
        self.skip_with(declaration.chars().count(), &['=', ':']).map(|()| Some(declaration))
    }

    /// The length of Rust's `vec!` or Java's `new int[][]`, if one comes next.
    fn constructor(&self) -> usize {
        let ahead = self.scanner.ahead();
        let in_type = |letter: char| letter.is_ascii_alphabetic() || " []".contains(letter);
        match ahead.strip_prefix("new ").map(|rest| rest.trim_start_matches(in_type)) {
            Some(rest) if rest.starts_with('{') => ahead.len() - rest.len(),
            _ => usize::from(ahead.starts_with("vec![")) * "vec!".len(),
        }
    }

    fn quotes(&self) -> Option<&'static [char]> {
        QUOTES.into_iter().find(|marks| self.scanner.ahead().starts_with(*marks))
    }

    /// Whether neither a list nor a string in quotes comes next.
    pub fn at_bare_text(&self) -> bool {
        !BRACKETS.iter().any(|&(open, _)| self.scanner.peek() == Some(open))
            && self.quotes().is_none()
            && self.constructor() == 0
    }

    /// Consumes the start of a list if one comes next, and returns the bracket that ends it.
    pub fn open_list(&mut self) -> Result<Option<char>> {
        self.scanner.skip(self.constructor())?;
        let brackets = BRACKETS.into_iter().find(|&(open, _)| self.scanner.peek() == Some(open));
        brackets.map(|(_, close)| self.skip_with(1, &[]).map(|()| close)).transpose()
    }

    pub fn after_element(&mut self, close: char) -> Result<()> {
        self.scanner.skip_while(is_space)?;
        if self.scanner.next_if(|letter| letter == ',' || letter == '，')?.is_none()
            && self.scanner.peek() != Some(close)
        {
            return Err(self.scanner.expected(format!("',' or '{close}'")));
        }
        self.scanner.skip_while(is_space)
    }

    /// Hands over the letters of a string in quotes.
    pub fn string(&mut self, mut take: impl FnMut(char) -> Result<()>) -> Result<()> {
        let place = self.scanner.place;
        let quotes = self.quotes().ok_or_else(|| self.scanner.expected("a string in quotes"))?;
        self.scanner.next()?;
        loop {
            match self.scanner.next()? {
                None | Some('\n') => return Err(place.error("this string has no closing quote")),
                Some(letter) if quotes.contains(&letter) => return Ok(()),
                Some('\\') => take(self.escape()?)?,
                Some(letter) => take(letter)?,
            }
        }
    }

    /// A JSON escape, after its backslash.
    fn escape(&mut self) -> Result<char> {
        if self.scanner.next_if(|letter| letter == '\'')?.is_some() {
            return Ok('\'');
        }
        // One letter, `uXXXX`, or a surrogate pair.
        for length in [1, 5, 11] {
            let escape = self.scanner.ahead().get(..length).unwrap_or_default();
            if let Ok(letter) = serde_json::from_str(&format!("\"\\{escape}\"")) {
                return self.scanner.skip(length).map(|()| letter);
            }
        }
        Err(self.scanner.expected("an escape such as \\n or \\u00e9"))
    }

    /// A value that is not a list.
    pub fn scalar(&mut self) -> Result<Value> {
        if self.quotes().is_some() {
            let mut text = String::new();
            self.string(|letter| {
                text.push(letter);
                Ok(())
            })?;
            return Ok(Value::Text(text));
        }
        let (place, word) = (self.scanner.place, self.word(usize::MAX)?);
        if word.is_empty() {
            return Err(self.scanner.expected("a value"));
        }
        Value::of_word(&word)
            .ok_or_else(|| place.error(format!("expected a value, found `{word:.40}`")))
    }

    /// Consumes a value that has no quotes and no brackets, or the first `most` bytes of it.
    pub fn word(&mut self, most: usize) -> Result<String> {
        let in_token = |letter| in_word(letter) || matches!(letter, '+' | '-' | '−' | '.' | '#');
        let mut word = String::new();
        while word.len() < most {
            let Some(letter) = self.scanner.next_if(in_token)? else { break };
            word.push(if letter == '−' { '-' } else { letter });
        }
        Ok(word)
    }

    /// The next step through a value. Reading a value so takes no memory for its lists.
    pub fn event(&mut self) -> Result<Event> {
        let event = if self.open.last().is_some_and(|&close| self.scanner.peek() == Some(close)) {
            self.scanner.next()?;
            self.open.pop();
            Event::Close
        } else if let Some(close) = self.open_list()? {
            if self.open.len() == DEEPEST {
                return Err(self.scanner.place.error(format!("lists nest at most {DEEPEST} deep")));
            }
            self.open.push(close);
            return Ok(Event::Open);
        } else {
            Event::Scalar(self.scalar()?)
        };
        match self.open.last() {
            Some(&close) => self.after_element(close)?,
            None => self.separator()?,
        }
        Ok(event)
    }

    /// The next step through a series of answers, each of which may have a label.
    pub fn answer_event(&mut self) -> Result<Option<Event>> {
        if self.open.is_empty() {
            self.label(&OUTPUT_LABELS)?;
            if self.at_end() {
                return Ok(None);
            }
        }
        self.event().map(Some)
    }

    pub fn value(&mut self) -> Result<Value> {
        let mut lists: Vec<Vec<Value>> = Vec::new();
        loop {
            let value = match self.event()? {
                Event::Open => {
                    lists.push(Vec::new());
                    continue;
                }
                Event::Close => Value::List(lists.pop().unwrap_or_default()),
                Event::Scalar(value) => value,
            };
            match lists.last_mut() {
                Some(list) => list.push(value),
                None => return Ok(value),
            }
        }
    }
}
