//! Compares what a function returned, as values.
//!
//! The driver spells the answer, so the solution cannot be blamed where the expected file has
//! `[1, 2]` or `2.00000` for the driver's `[1,2]` or `2.0`.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{anyhow, Result};

use super::{compare, tolerance, Difference};
use crate::files::text::Normalized;
use crate::files::{self, shown};
use crate::interface::{Interface, Leniency, Mismatch, Order, Value};
use crate::model::{Comparison, Site, Tokens};
use crate::process::Output;

/// Longer texts are compared as they are read, where their order and their type allow it.
const LONGEST_HELD: u64 = 1 << 19;
/// Longer answers are not kept for the report.
const LONGEST_KEPT: usize = 2000;

/// How a function's answer differs from the expected one.
#[derive(Debug)]
pub struct ValueDifference {
    pub mismatch: Mismatch,
    /// The expected and the actual answer of the call that differs, if both are short.
    pub answers: Option<[Value; 2]>,
    /// Whether the mismatch is a place in the answers after sorting them.
    pub is_sorted: bool,
    pub is_tree: bool,
    /// For a class: the call that differs, after the few before it and what those returned.
    pub calls: Vec<String>,
}

pub fn compare_values(
    interface: &Interface,
    comparison: Comparison,
    site: Option<&Site>,
    expected: &Path,
    actual: &Output,
) -> Result<Option<Difference>> {
    let order = comparison.order();
    let rules = match comparison {
        Comparison::Exact => return compare(comparison, expected, actual),
        Comparison::Tokens(tokens) => tokens,
        _ => Tokens::PLAIN,
    };
    let Some(mut difference) = compare(Comparison::Lines, expected, actual)? else {
        return Ok(None);
    };
    difference.only_spacing = false;
    let rules = Tokens { absolute: rules.absolute.or(Some(0.0)), ..rules };
    let same_number =
        |one: &str, other: &str| tolerance::same_number(one.as_bytes(), other.as_bytes(), rules);
    let leniency = Leniency {
        order,
        ignores_case: rules.ignores_case,
        null_is_empty: site.is_some_and(|site| site.coerces_answers),
        same_number: &same_number,
    };
    let open = || -> Result<[Box<dyn Read>; 2]> {
        Ok([Box::new(Normalized::file(files::open(expected)?)), Box::new(actual.open()?)])
    };
    let is_long = |text: Box<dyn Read>| {
        io::copy(&mut text.take(LONGEST_HELD), &mut io::sink())
            .is_ok_and(|size| size == LONGEST_HELD)
    };
    let described = |mismatch, answers| ValueDifference {
        mismatch,
        answers,
        is_sorted: order != Order::Kept,
        is_tree: interface.answers_a_tree(),
        calls: Vec::new(),
    };
    let streams = interface.answers_plainly() || interface.answers_anything();
    if order == Order::Kept && streams && open()?.into_iter().any(is_long) {
        let [expected, actual] = open()?;
        match interface.compare_texts(leniency, expected, actual) {
            Ok(None) => return Ok(None),
            Ok(Some(mismatch)) => difference.values = Some(described(mismatch, None)),
            Err(_) => {}
        }
        return Ok(Some(difference));
    }

    let read = |mut text: Box<dyn Read>| {
        let mut bytes = Vec::new();
        text.read_to_end(&mut bytes).map(|_| String::from_utf8_lossy(&bytes).into_owned())
    };
    let [wanted, given] = open()?.map(read);
    let wanted = (interface.read_expected(&wanted?))
        .map_err(|error| anyhow!("{} holds no answer: {error}", shown(expected)))?;
    let Ok(given) = interface.read_answers(&given?) else { return Ok(Some(difference)) };
    let Some(mismatch) = interface.compare(leniency, &wanted, &given) else { return Ok(None) };
    let in_any_order = Leniency { order: Order::AnyWithin, ..leniency };
    difference.only_order = interface.compare(in_any_order, &wanted, &given).is_none();
    // That option replaces the whole comparison, so it drops any tolerance.
    let is_equal = |one: &str, other: &str| {
        tolerance::same_number(
            one.as_bytes(),
            other.as_bytes(),
            Tokens { absolute: Some(0.0), ..Tokens::PLAIN },
        )
    };
    let unordered =
        Leniency { order: Order::Any, ignores_case: false, same_number: &is_equal, ..leniency };
    difference.passes_unordered =
        difference.only_order && interface.compare(unordered, &wanted, &given).is_none();
    let short = |answers: &[Value]| {
        answers.get(mismatch.path[0]).filter(|each| each.to_string().len() <= LONGEST_KEPT).cloned()
    };
    let answers = short(&wanted).zip(short(&given)).map(Into::into);
    difference.values = Some(described(mismatch, answers));
    Ok(Some(difference))
}
