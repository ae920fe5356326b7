//! Values as cases write them, printed as compact JSON. A tree is its level order.

use std::fmt;

use super::{Parameter, Type};
use crate::files::text::shortened;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Integer(i64),
    /// As it was written, so that a validator can count its decimals.
    Double(String),
    Bool(bool),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    /// The number, the truth value or the null that a word stands for.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        Some(match word {
            "true" | "True" => Self::Bool(true),
            "false" | "False" => Self::Bool(false),
            // `#` ends a level of a tree, and `_` stands for what does not matter.
            "null" | "None" | "nil" | "NULL" | "#" | "_" => Self::Null,
            _ => match word.parse() {
                Ok(number) => Self::Integer(number),
                Err(_) => word.parse::<f64>().ok().map(|_| Self::Double(word.to_owned()))?,
            },
        })
    }

    /// The driver's token for a number or a truth value, if this value is a `kind`.
    pub(super) fn token(&self, kind: &Type) -> Option<String> {
        Some(match (kind, self) {
            (Type::Int, Self::Integer(number)) => i32::try_from(*number).ok()?.to_string(),
            (Type::Long | Type::Double, Self::Integer(number)) => number.to_string(),
            (Type::Double, Self::Double(digits)) => digits.clone(),
            (Type::Bool, Self::Bool(truth)) => u8::from(*truth).to_string(),
            _ => return None,
        })
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(elements) => Some(elements),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Its text, cut to fit in a message.
    pub fn brief(&self) -> String {
        shortened(&self.to_string(), 60)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => formatter.write_str("null"),
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::Double(digits) => formatter.write_str(digits),
            Self::Bool(truth) => write!(formatter, "{truth}"),
            Self::Text(text) => write!(formatter, "{}", serde_json::Value::from(text.as_str())),
            Self::List(elements) => {
                formatter.write_str("[")?;
                for (index, element) in elements.iter().enumerate() {
                    write!(formatter, "{}{element}", if index > 0 { "," } else { "" })?;
                }
                formatter.write_str("]")
            }
        }
    }
}

/// The calls in a token stream of plain types.
pub fn decode(parameters: &[Parameter], stream: &str) -> Option<Vec<Vec<Value>>> {
    let mut stream = Stream(stream);
    (0..stream.length()?)
        .map(|_| parameters.iter().map(|each| stream.value(&each.kind)).collect())
        .collect()
}

struct Stream<'a>(&'a str);

impl<'a> Stream<'a> {
    fn line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.0.split_once('\n')?;
        self.0 = rest;
        Some(line.trim_start())
    }

    fn length(&mut self) -> Option<usize> {
        self.line()?.parse().ok()
    }

    fn value(&mut self, kind: &Type) -> Option<Value> {
        Some(match kind {
            Type::Array(element) => Value::List(
                (0..self.length()?).map(|_| self.value(element)).collect::<Option<_>>()?,
            ),
            Type::Int | Type::Long => Value::Integer(self.line()?.parse().ok()?),
            Type::Double => Value::Double(self.line()?.to_owned()),
            Type::Bool => Value::Bool(self.line()? == "1"),
            Type::Node(..) | Type::Void | Type::Any => return None,
            Type::Char | Type::String => {
                let length = self.length()?;
                let (text, rest) = self.0.split_at_checked(length)?;
                self.0 = rest.strip_prefix('\n')?;
                Value::Text(text.to_owned())
            }
        })
    }
}
