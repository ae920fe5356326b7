//! How close a real number in an answer must be.

use super::{find, legend, Match};
use crate::statement::literal;
use crate::statement::phrases::Phrase;
use crate::statement::sentence::{Section, Sentence};

/// Sites that call a function print a real answer with this many decimals, and allow an error in
/// the last one.
const USUAL_DECIMALS: usize = 5;
const USUAL: Tolerance = Tolerance { size: 1e-5, is_relative: true };
/// For a rounded answer, which may differ only because doubles are binary.
const ROUNDING_ONLY: Tolerance = Tolerance { size: 1e-9, is_relative: false };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub size: f64,
    /// A relative error of this size is allowed as well as an absolute one.
    pub is_relative: bool,
}

pub(super) fn of_program<'a>(
    sentences: &'a [Sentence],
    outputs: &[&str],
) -> Option<(Tolerance, Match<'a>)> {
    stated(sentences).or_else(|| {
        let is_about_output = |each: &Sentence| each.section == Section::Output;
        let found = find(sentences, Phrase::LeastDecimals, &is_about_output)?;
        most_decimals(outputs)?;
        let count =
            numbers(&found.sentence.text).filter(|count| (1..=15).contains(count)).last()?;
        Some((Tolerance { size: format!("1e-{count}").parse().ok()?, is_relative: false }, found))
    })
}

/// `None` unless an answer has a real number.
pub(super) fn of_function<'a>(
    sentences: &'a [Sentence],
    answers: &[&str],
) -> Option<(Tolerance, Option<Match<'a>>)> {
    let is_rounded = most_decimals(answers)? < USUAL_DECIMALS;
    let is_coarse =
        |each: &Sentence| is_rounded && !numbers(&each.text).any(|count| count == USUAL_DECIMALS);
    let rounded =
        || find(legend(sentences), Phrase::Rounded, &is_coarse).map(|found| (ROUNDING_ONLY, found));
    Some(
        stated(sentences)
            .or_else(rounded)
            .map_or((USUAL, None), |(size, found)| (size, Some(found))),
    )
}

fn stated(sentences: &[Sentence]) -> Option<(Tolerance, Match<'_>)> {
    let is_about_answer = |each: &Sentence| {
        each.section != Section::Input
            && error(&each.text).is_some()
            && (each.section == Section::Output || each.says(Phrase::Judged))
            && !each.says(Phrase::AboutData)
    };
    let found = find(sentences, Phrase::AllowedError, &|each| {
        each.section == Section::Output && is_about_answer(each)
    })
    .or_else(|| find(sentences, Phrase::AllowedError, &is_about_answer))?;
    let is_relative =
        found.sentence.says(Phrase::RelativeError) || !found.sentence.says(Phrase::AbsoluteError);
    Some((Tolerance { size: error(&found.sentence.text)?, is_relative }, found))
}

/// A small number such as `10^{-6}`, `5e-6` or `0.001`, or `10-6` from a copy that lost the superscript.
/// It may also be a percentage.
fn error(text: &str) -> Option<f64> {
    let text = text.replace([' ', '^', '{', '(', '\\'], "");
    let percentage = || {
        let (before, _) = text.split_once('%').or_else(|| text.split_once("percent"))?;
        let (head, number) = split_last_number(before.trim_end_matches('$'));
        let is_exponent = head.ends_with('-');
        format!("{number}e-2").parse().ok().filter(|_| !is_exponent)
    };
    let with_factor = ["*10-", "e-", "E-"].into_iter().find_map(|sign| {
        let (before, after) = text.split_once(sign)?;
        let (_, factor) = split_last_number(before);
        let power = after.split(|each: char| !each.is_ascii_digit()).next()?;
        format!("{factor}e-{power}").parse::<f64>().ok()
    });
    let digits_after = |start: &str| {
        let mut places = text.match_indices(start).map(|(at, _)| text.split_at(at));
        let (_, number) = places.find(|(before, _)| {
            !before.ends_with(|last: char| last.is_ascii_digit() || "|+".contains(last))
        })?;
        number[start.len()..].split(|sign: char| !sign.is_ascii_digit()).next()
    };
    let power =
        ["10-", "1e-", "1E-"].into_iter().find_map(digits_after).map(|power| format!("1e-{power}"));
    let is_power = with_factor.is_some() || power.is_some();
    let written = power.or_else(|| digits_after("0.0").map(|digits| format!("0.0{digits}")));
    let percentage = percentage().filter(|_| !is_power);
    percentage
        .or(with_factor)
        .or_else(|| written?.parse().ok())
        .filter(|error| (1e-18..=0.1).contains(error))
}

/// Splits the text before the decimal number that it ends with.
fn split_last_number(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.').len())
}

/// The whole numbers in a text, in digits or in words.
fn numbers(text: &str) -> impl Iterator<Item = usize> + '_ {
    text.split(|sign: char| !sign.is_ascii_alphanumeric()).filter_map(|word| {
        word.parse().ok().or_else(|| Phrase::Numeral.words().position(|numeral| numeral == word))
    })
}

/// The most decimals, without trailing zeros, of any real number in these answers.
fn most_decimals(answers: &[&str]) -> Option<usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let of_answer = |answer: &&str| {
        let points = literal::outside_strings(answer)
            .filter(|&(at, letter)| letter == '.' && answer[..at].ends_with(is_digit));
        let fractions =
            points.filter_map(|(at, _)| answer[at + 1..].split(|sign| !is_digit(sign)).next());
        fractions
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.trim_end_matches('0').len())
            .max()
    };
    answers.iter().filter_map(of_answer).max()
}
