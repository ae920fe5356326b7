//! The first difference between an output and the expected output, in one line.

use super::{escape, values};
use crate::grade::check::{Difference, Excerpt};
use crate::model::Comparison;

/// How many bytes are quoted before the difference, and in all.
const LEAD: usize = 24;
const WIDTH: usize = 48;

pub fn summary(difference: &Difference) -> String {
    let hint = hint(difference).map(|hint| format!(" ({hint})")).unwrap_or_default();
    if let Some(values) = &difference.values {
        return values::summary(values) + &hint;
    }
    let Difference { expected, actual, .. } = difference;
    let place = match actual.column {
        column if column > LEAD as u64 && !ends_before(actual, expected) => {
            format!("line {}, column {column}", actual.line)
        }
        _ => format!("line {}", if actual.at_end { expected.line } else { actual.line }),
    };
    let [expected, actual] =
        [(expected, actual), (actual, expected)].map(|(own, other)| side(difference, own, other));
    format!("{place}: expected {expected}, got {actual}{hint}")
}

/// Whether `own` has ended, and the difference is on a later line of `other`.
fn ends_before(own: &Excerpt, other: &Excerpt) -> bool {
    own.at_end && own.total_lines < other.line
}

/// What `own` has at the place of the difference.
fn side(difference: &Difference, own: &Excerpt, other: &Excerpt) -> String {
    let by_tokens = matches!(difference.comparison, Comparison::Tokens(_));
    // If one text ends inside a token of the other, then its last token is what differs.
    let lacks_token = by_tokens && !differs_inside_token(own) && !differs_inside_token(other);
    let has_ended = ends_before(own, other) || (own.at_end && (own.column == 1 || lacks_token));
    let Some(line) = own.focus().filter(|_| !has_ended) else {
        return if own.total_lines == 0 { "no output" } else { "the end of the output" }.to_owned();
    };
    let bytes = match difference.comparison {
        Comparison::Exact => &line.bytes[..],
        _ => line.bytes.trim_ascii_end(),
    };
    let before = &bytes[..line.place.min(bytes.len())];
    let start = if by_tokens {
        before.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1)
    } else {
        before.len().saturating_sub(LEAD)
    };
    let quoted = bytes[start..].iter().take(WIDTH);
    let length = quoted.take_while(|byte| !(by_tokens && byte.is_ascii_whitespace())).count();
    // A cut must not split a UTF-8 character.
    let boundary = |index: usize| {
        index + bytes[index..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
    };
    let (start, end) = (if start > 0 { boundary(start) } else { 0 }, boundary(start + length));
    let dots = |is_cut: bool| if is_cut && !by_tokens { "…" } else { "" };
    format!(
        "\"{}{}{}\"",
        dots(start > 0 || line.cut_before),
        escape::bytes(&bytes[start..end.max(start)]),
        dots(end < bytes.len() || line.cut_after)
    )
}

fn differs_inside_token(excerpt: &Excerpt) -> bool {
    let around =
        excerpt.focus().and_then(|line| line.bytes.get(line.place.checked_sub(1)?..=line.place));
    around.is_some_and(|bytes| !bytes.iter().any(u8::is_ascii_whitespace))
}

/// What kind of difference it is. An option is named only if it would accept this output.
pub fn hint(difference: &Difference) -> Option<String> {
    let Difference { expected, actual, .. } = difference;
    let hint = if difference.passes_unordered {
        "differs only in order; if any order is allowed, use --compare unordered"
    } else if difference.only_order {
        "differs only in order; if this order is allowed, use a checker"
    } else if difference.values.is_some() {
        return None;
    } else if difference.only_letter_case {
        "differs only in letter case; --compare caseless allows that"
    } else if difference.only_precision {
        "the numbers are close; a tolerance such as -e 1e-5 allows that"
    } else if difference.only_spacing {
        "only spacing differs; --compare tokens allows that"
    } else {
        let [one, other] = [letter(expected)?, letter(actual)?];
        return (one.is_ascii() != other.is_ascii())
            .then(|| format!("expected U+{:04X}, got U+{:04X}", u32::from(one), u32::from(other)));
    };
    Some(hint.to_owned())
}

/// The character that differs, which may look like the other one.
fn letter(excerpt: &Excerpt) -> Option<char> {
    let line = excerpt.focus()?;
    line.bytes.get(line.place..)?.utf8_chunks().next()?.valid().chars().next()
}
