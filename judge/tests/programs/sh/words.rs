//! Parses one word, with its quotes and its `$` expansions.

use crate::parser::Parser;
use crate::syntax::{Part, Value, Word};

pub fn ends_word(letter: char) -> bool {
    " \t\n;&|<>()".contains(letter)
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_in_name)
}

impl Parser<'_> {
    pub fn word(&mut self) -> Word {
        let mut parts = Vec::new();
        let quoted = |value| Part { value, is_quoted: true };
        while !self.rest.is_empty() && !self.rest.starts_with(ends_word) {
            if self.take("'") {
                parts.push(quoted(Value::Text(self.take_while(|next| next != '\'').into())));
                self.close("'");
            } else if self.take("\"\"") {
                parts.push(quoted(Value::Text(String::new())));
            } else if self.take("\"") {
                while !self.take("\"") {
                    parts.push(quoted(self.value(|next| next == '"')));
                }
            } else {
                let value = self.value(|next| ends_word(next) || "'\"~".contains(next));
                parts.push(Part { value, is_quoted: false });
            }
        }
        parts
    }

    fn close(&mut self, closer: &str) {
        if !self.take(closer) {
            self.refuse();
        }
    }

    /// One expansion, or the text up to the next one. Backslashes and backquotes are refused.
    fn value(&mut self, ends_text: fn(char) -> bool) -> Value {
        if self.take("$((") {
            let expression = self.parenthesized();
            self.close(")");
            Value::Arithmetic(expression)
        } else if self.take("$(") {
            let commands = self.list();
            self.close(")");
            Value::Output(commands)
        } else if self.take("${") {
            let kind = if self.take("#") { Value::Length } else { Value::Parameter };
            let name = self.parameter();
            self.close("}");
            kind(name)
        } else if self.take("$") {
            Value::Parameter(self.parameter())
        } else {
            match self.take_while(|next| !ends_text(next) && !"$\\`".contains(next)) {
                "" => self.refuse(),
                text => Value::Text(text.into()),
            }
        }
    }

    fn parameter(&mut self) -> String {
        match self.rest.chars().next() {
            Some(sign @ ('0'..='9' | '#' | '*' | '@' | '?' | '$')) => {
                self.rest = &self.rest[1..];
                sign.into()
            }
            Some(first) if is_in_name(first) => self.take_while(is_in_name).into(),
            _ => self.refuse(),
        }
    }

    /// The rest of an arithmetic expression, up to the parenthesis that closes it.
    fn parenthesized(&mut self) -> Word {
        let part = |value| Part { value, is_quoted: true };
        let mut parts = Vec::new();
        while !self.take(")") {
            parts.push(part(if self.take("(") {
                Value::Arithmetic(self.parenthesized())
            } else {
                self.value(|next| next == '(' || next == ')')
            }));
        }
        parts
    }
}
