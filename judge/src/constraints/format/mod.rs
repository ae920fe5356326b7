//! An input's text: reading it into columns, and writing it back.

mod json;
mod stdin;

use std::io::Write;

use super::model::{Data, Id, Layout, Node, REAL_UNIT};

#[derive(Clone, Debug)]
pub enum Format {
    /// A function's arguments, as JSON.
    Arguments(Vec<Node>),
    /// A class: the names of the calls, then their arguments. `calls` is a list of choices.
    Calls {
        class: String,
        constructor: Node,
        calls: Node,
    },
    Stdin(Node),
}

/// Why a text is not an input, and the column whose value was expected.
#[derive(Debug)]
pub struct Misfit {
    pub column: Option<Id>,
    pub reason: String,
}

impl Format {
    /// A function's case may hold several calls, and each is an input.
    pub fn parse(&self, layout: &Layout, text: &[u8]) -> Result<Vec<Data>, Misfit> {
        let not_text = |_| Misfit { column: None, reason: "it is not UTF-8 text".to_owned() };
        let text = std::str::from_utf8(text).map_err(not_text)?.trim_start_matches('\u{feff}');
        match self {
            Self::Stdin(root) => Ok(vec![stdin::parse(layout, root, text)?]),
            _ => json::parse(layout, self, text),
        }
    }

    pub fn write(&self, layout: &Layout, data: &Data) -> Vec<u8> {
        match self {
            Self::Stdin(root) => stdin::write(layout, root, data),
            _ => json::write(layout, self, data),
        }
    }
}

fn parse_real(word: &str) -> Option<i64> {
    let number = word.parse::<f64>().ok()? * REAL_UNIT as f64;
    (number.abs() < i64::MAX as f64).then_some(number.round() as i64)
}

fn write_real(out: &mut Vec<u8>, value: i64, decimals: usize) {
    let (size, unit) = (value.unsigned_abs(), REAL_UNIT as u64);
    let fraction = format!("{:09}", size % unit);
    let sign = if value < 0 { "-" } else { "" };
    _ = write!(out, "{sign}{}.{:0<decimals$}", size / unit, fraction.trim_end_matches('0'));
}
