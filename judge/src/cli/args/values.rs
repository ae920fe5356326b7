//! The values that options take.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::model;
use crate::model::limits::{self, Size};

/// Takes the name of one of these values.
pub fn one_of<T: Copy + Send + Sync>(
    named: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|(name, _)| *name)).try_map(move |word| {
        named.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or("unknown value")
    })
}

fn number(text: &str) -> Result<f64, String> {
    text.parse().map_err(|_| "expected a number".to_owned())
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, at least 1")
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    limits::seconds(number(text)?)
}

pub fn mib(text: &str) -> Result<Size, String> {
    Size::limit(number(text)?)
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    model::tolerance(number(text)?)
}

pub fn case_name(text: &str) -> Result<String, String> {
    model::check_case_name(text.strip_suffix(".in").unwrap_or(text))
}
