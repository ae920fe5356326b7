//! Turns a formula of the statement into claims, with the unique names of the values.

use super::Claims;
use crate::constraints::model::Spelling;
use crate::statement::input::promises::{Claim, Measure, Quality, Sign, Ties};
use crate::statement::input::prose::formula::{self, is_constant};
use crate::statement::input::prose::role::Tag;
use crate::statement::input::prose::values::{candidates, rewrite, with_products, Value};

/// The claim that a number, which is held as its digits, is positive.
pub fn never_starts_with_zero(name: &str) -> Claim {
    Claim::of(name, Quality::FirstLetter { letter: "0".to_owned(), is_banned: true })
}

impl Claims<'_> {
    pub fn formula(&mut self, tag: &Tag) {
        if formula::names(&tag.text).iter().all(|name| {
            Some(name.key()) == self.query_key && candidates(self.values, name).is_empty()
        }) {
            return;
        }
        let claims = self.formula_claims(&tag.text);
        self.require(claims);
    }

    pub fn formula_claims(&mut self, text: &str) -> Option<Vec<Claim>> {
        // `1 <= u != v <= n` bounds both.
        if let [low, "<=", one, "!=", other, "<=", high] = text.split(' ').collect::<Vec<_>>()[..] {
            let bounds = self.formula_claims(&format!("{low} <= {one} , {other} <= {high}"))?;
            return Some([bounds, self.formula_claims(&format!("{one} != {other}"))?].concat());
        }
        // `0 = a_1 < … < a_n` fixes one end of a series.
        if let [bound, "=", first, sign, ..] = text.split(' ').collect::<Vec<_>>()[..] {
            if text.contains('…') && sign.starts_with(['<', '>']) {
                let series = text.replacen(" = ", &format!(" {}= ", &sign[..1]), 1);
                let end = self.formula_claims(&format!("{first} = {bound}"))?;
                return Some([self.formula_claims(&series)?, end].concat());
            }
        }
        if let Some((bounds, name, sign)) = formula::ordered_series(text) {
            let sign = Sign::parse(sign).filter(|sign| sign.is_inequality())?;
            let ties = if sign.is_strict() { Ties::Excluded } else { Ties::Allowed };
            let name = &format!("{name}_{{i}}");
            let mut claims =
                if bounds == *name { Vec::new() } else { self.formula_claims(&bounds)? };
            let name = rewrite(self.values, name, self.position)?.pop()?;
            claims.push(Claim::of(&name, Quality::Sorted { descends: !sign.is_upper(), ties }));
            return Some(claims);
        }
        let mut text = with_products(self.values, text);
        // A name that no value has, beside a string, is the length of that string.
        let string = self.topic.iter().map(|&id| &self.values[id]).find(|value| {
            value.is_text() && self.position.is_some_and(|at| at <= value.sentence + 1)
        });
        let mut unknown = formula::names(&text)
            .into_iter()
            .filter(|name| !name.is_index() && candidates(self.values, name).is_empty());
        if let (Some(name), None, Some(string)) = (unknown.next(), unknown.next(), string) {
            let span = name.span.clone();
            text.replace_range(span, "len(@)");
            let all = rewrite(self.values, &text.replace("|len(@)|", "len(@)"), self.position)?;
            return Some(
                all.iter().map(|each| Claim::Formula(each.replace('@', &string.name))).collect(),
            );
        }
        let mut claims = Vec::new();
        for renamed in rewrite(self.values, &text, self.position)? {
            let before_last = renamed.rsplit_once('<').map_or(&renamed[..], |(before, _)| before);
            let words: Vec<_> = before_last.split(|sign: char| !sign.is_alphanumeric()).collect();
            for (value, is_bounded) in self.values.iter().zip(&mut self.is_bounded) {
                *is_bounded |= words.contains(&value.name.as_str());
            }
            match self.as_digits(&renamed) {
                Some(digits) => claims.extend(digits),
                None => claims.push(self.as_length(&renamed).unwrap_or(Claim::Formula(renamed))),
            }
        }
        Some(claims)
    }

    /// In "a row of n (1 <= n <= 9) letters", the string has taken the name of its length.
    fn as_length(&self, text: &str) -> Option<Claim> {
        let [low, "<=", name, "<=", high] = text.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_string = |value: &Value| {
            value.name == name
                && value.is_text()
                && !value.is_number
                && value.place.letters.iter().any(|letter| letter.is_alphabetic())
        };
        (is_constant(low) && self.values.iter().any(is_string))
            .then(|| Claim::measured(name, &[Measure::Length], Quality::between(low, high)))
    }

    /// `1 <= n <= 10^100`, for a number that is held as its digits.
    fn as_digits(&self, text: &str) -> Option<Vec<Claim>> {
        let [low @ ("0" | "1"), sign @ ("<=" | "<"), ref names @ .., "<=" | "<", high] =
            text.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (digits, mut claims) = (high.strip_prefix("10^")?, Vec::new());
        for &name in names.iter().filter(|name| **name != ",") {
            self.values.iter().find(|value| value.name == name && value.is_text())?;
            claims.extend([
                Claim::length(name, Sign::AtMost, digits),
                Claim::of(name, Quality::Letters(('0'..='9').collect())),
                match low == "1" || sign == "<" {
                    true => never_starts_with_zero(name),
                    false => Claim::of(name, Quality::Spelled(Spelling::NoLeadingZero)),
                },
            ]);
        }
        Some(claims)
    }
}
