//! Applies the predicate of a phrase to its subject, and gives the claims that follow.

use super::formulas::never_starts_with_zero;
use super::subject::Subject;
use super::Claims;
use crate::constraints::model::{Property, Spelling};
use crate::statement::input::picture::Guess;
use crate::statement::input::promises::{Bound, Claim, Measure, Quality, Sign};
use crate::statement::input::prose::formula::{self, is_constant};
use crate::statement::input::prose::grammar;
use crate::statement::input::prose::predicate::{Predicate, Things};
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::{candidates, leaf, rewrite, Value};

/// A quality, and what the words of its phrase say of the thing that has it.
struct Phrase {
    quality: Quality,
    /// The predicate itself names a length or a maximum.
    measure: Option<Measure>,
    /// It is as in "at most 9 letters".
    counts_letters: bool,
    /// It has a Korean unit that counts things, as `3명 이상` has.
    has_counter: bool,
}

/// "At least one number" counts things, and bounds no value.
fn counts_things(tags: &[Tag]) -> bool {
    let [Tag { word, .. }, next, ..] = tags else { return false };
    let has_number =
        word.ends_with(char::is_numeric) || word.ends_with("one") || word.ends_with("two");
    has_number
        && match next.role {
            Role::Type => next.text != "char" && next.word != *word,
            Role::Noun | Role::Position | Role::Rule => word.ends_with("one"),
            role => role == Role::Quote,
        }
}

impl Claims<'_> {
    /// The subject of a rule whose phrase says what it is about.
    pub fn implied_subject(&self, tag: &Tag) -> Option<Subject> {
        let ids = 0..self.values.len();
        let strings = Vec::from_iter(ids.clone().filter(|&id| self.values[id].is_text()));
        let values = match tag.predicate.as_ref()? {
            Predicate::Distinct(things @ (Things::Items | Things::Points)) => {
                return Some(Subject::items(self, *things == Things::Points).unwrap_or_default())
            }
            Predicate::Distinct(Things::Values) | Predicate::SomePositive => {
                return Some(Subject::only_sequence(self).unwrap_or_default())
            }
            Predicate::AllSameLength => strings,
            Predicate::Has(Quality::FirstLetter { .. }) if strings.len() == 1 => strings,
            Predicate::Has(Quality::FirstLetter { .. }) => Vec::new(),
            Predicate::Has(
                Quality::Occurs { .. }
                | Quality::Spelled(Spelling::Trimmed | Spelling::SingleSpaces),
            ) => Vec::from_iter(ids.rev().find(|&id| {
                self.values[id].has_letters()
                    && self.position.is_none_or(|at| self.values[id].sentence <= at)
            })),
            _ => return None,
        };
        Some(Subject { values, ..Subject::default() })
    }

    /// Without a list of edges, a tree may be given as the parent of each vertex.
    pub fn graph(&self, tag: &Tag) -> Option<Vec<Claim>> {
        let claims = tag.whole_claims()?;
        if self.has_edges {
            return Some(claims);
        }
        let is_parents = |value: &&Value| {
            let count = value.count.as_ref().or(value.place.times.as_ref());
            value.kind == Some(Guess::Integer)
                && value.place.depth == 1
                && (value.first == Some(2)
                    || count.is_some_and(|count| count.ends_with("-1"))
                    || value.nouns.iter().any(|noun| grammar::is_listed("parent", noun)))
        };
        let is_tree = matches!(claims[..], [Claim::Graph(Property::Tree | Property::Connected)]);
        let parents = self.values.iter().find(is_parents).filter(|_| is_tree)?;
        Some(vec![Claim::of(&parents.name, Quality::Parents)])
    }

    /// The name of the sequence in "a permutation of the array a".
    fn permuted(&self, tags: &[Tag]) -> Option<&str> {
        tags.get(1).filter(|tag| tag.role == Role::Of)?;
        let mut words = tags[2..].iter().take(5);
        let last = words
            .find(|tag| !matches!(tag.role, Role::Type | Role::Of | Role::Given | Role::Letters))?;
        let name = formula::lone_name(&last.text).filter(|_| last.role == Role::Math)?;
        let value = &self.values[*candidates(self.values, &name).first()?];
        (value.place.depth > 0 || value.is_text()).then_some(&value.name)
    }

    /// The claims of the rule that `tags` starts with.
    pub fn rule(&mut self, subject: &Subject, tags: &[Tag]) -> Option<Vec<Claim>> {
        let predicate = tags[0].predicate.as_ref()?;
        if !subject.terms.is_empty() {
            return self.of_terms(subject, predicate);
        }
        let values: Vec<_> = subject.values.iter().map(|&id| &self.values[id]).collect();
        let first = &values.first()?.name;
        let non_empty = |claims: Vec<Claim>| Some(claims).filter(|claims| !claims.is_empty());
        let is_permutation = *predicate == Predicate::Permutation;
        if let Some(other) = self.permuted(tags).filter(|_| is_permutation) {
            let others = values.iter().filter(|value| value.name != other);
            let claim =
                |value: &&Value| Claim::of(&value.name, Quality::Rearranges(other.to_owned()));
            return non_empty(others.map(claim).collect());
        }
        let (quality, measure) = match predicate {
            Predicate::Has(quality) => (quality.clone(), None),
            Predicate::Length(quality) => (quality.clone(), Some(Measure::Length)),
            Predicate::SomePositive => (Quality::bounded(Sign::AtLeast, "1"), Some(Measure::Max)),
            Predicate::SameLength | Predicate::AllSameLength => {
                let own =
                    (values[0].place.depth > 0).then(|| Claim::of(first, Quality::SameLength));
                let other =
                    |value: &&Value| Claim::of_all(&[&value.name, first], Quality::SameLength);
                return non_empty(own.into_iter().chain(values[1..].iter().map(other)).collect());
            }
            Predicate::Distinct(_) | Predicate::Permutation => {
                let is_plain = !subject.is_sum && !subject.is_length;
                return is_plain.then(|| subject.distinct(self, is_permutation))?;
            }
            Predicate::Whole(_) => return None,
        };
        // In "a string of length n (1 <= n <= 9)", the formula gives the length.
        let length = quality.only_limit(Sign::Equal).and_then(formula::lone_name);
        if length.is_some_and(|name| {
            candidates(self.values, &name).is_empty() && self.compared.contains(&name.key())
        }) {
            return values.iter().all(|value| value.is_text()).then(Vec::new);
        }
        if quality.bounds().iter().any(|bound| bound.sign.is_inequality()) && counts_things(tags) {
            return None;
        }
        let noun = tags[1..].iter().find(|tag| tag.role != Role::Rule);
        let phrase = Phrase {
            quality: self.renamed(quality)?,
            measure,
            counts_letters: noun.is_some_and(|tag| {
                tag.role == Role::Letters || tag.text == "char" && tag.role == Role::Type
            }),
            has_counter: grammar::has_counter(&tags[0].word),
        };
        Some(subject.values.iter().flat_map(|&id| self.of_value(subject, id, &phrase)).collect())
    }

    /// The quality with the unique names of the values that its arithmetic mentions.
    fn renamed(&self, mut quality: Quality) -> Option<Quality> {
        if quality.is_arithmetic() {
            for text in quality.mentions_mut() {
                *text = rewrite(self.values, text, self.position)?.pop()?;
            }
        }
        Some(quality)
    }

    /// The claims for a subject that is arithmetic, such as `n*m`.
    fn of_terms(&self, subject: &Subject, predicate: &Predicate) -> Option<Vec<Claim>> {
        let Predicate::Has(quality) = predicate else { return None };
        (quality.is_arithmetic() && subject.values.is_empty()).then_some(())?;
        let (quality, mut claims) = (self.renamed(quality.clone())?, Vec::new());
        let measures = subject.is_sum.then_some(Measure::Sum);
        for term in &subject.terms {
            for term in rewrite(self.values, term, self.position)? {
                claims.push(Claim::measured(&term, measures.as_slice(), quality.clone()));
            }
        }
        Some(claims)
    }

    /// Decides whether the phrase is about the value, its elements or its length.
    fn of_value(&mut self, subject: &Subject, id: usize, phrase: &Phrase) -> Vec<Claim> {
        let Phrase { quality, measure, counts_letters, has_counter } = phrase;
        let is_at_least =
            |limit| measure.is_none() && quality.only_limit(Sign::AtLeast) == Some(limit);
        // In "positive integers n and k (0 <= k <= n)", the formula is right.
        if is_at_least("1") && self.compared.contains(&self.values[id].key) {
            return Vec::new();
        }
        let names_length = *measure == Some(Measure::Length);
        let is_counted = self.values[id].element.is_some() && !counts_letters && *has_counter;
        let is_of_list = !counts_letters
            && (subject.is_length || names_length || is_counted || !quality.is_arithmetic());
        let id = if is_of_list { id } else { leaf(self.values, id) };
        let (value, name) = (&self.values[id], &self.values[id].name);
        let fixed_length = quality.only_limit(Sign::Equal).filter(|_| names_length);
        self.is_bounded[id] |=
            !subject.is_sum && (quality.has_upper_bound() || fixed_length.is_some());

        // The length of an integer is the number of its digits.
        let (is_integer, is_lone) = (value.kind == Some(Guess::Integer), value.place.depth == 0);
        let counts_digits =
            is_integer && !subject.is_sum && if names_length { is_lone } else { *counts_letters };
        if let Some(digits) = quality.only_limit(Sign::AtMost).filter(|_| counts_digits) {
            return vec![Claim::compares(name, Sign::Less, &format!("10^({digits})"))];
        }
        if let Some(digits) =
            fixed_length.filter(|digits| is_integer && is_lone && is_constant(digits))
        {
            let least = Bound::new(Sign::AtLeast, &format!("10^({digits}-1)"));
            let most = Bound::new(Sign::Less, &format!("10^({digits})"));
            return vec![Claim::of(name, Quality::Bounded(vec![least, most]))];
        }
        let is_about_ends =
            matches!(quality, Quality::Spelled(Spelling::NoLeadingZero | Spelling::Trimmed));
        if value.is_text() && value.is_number && is_at_least("1") {
            return vec![never_starts_with_zero(name)];
        }
        if value.is_text() && is_at_least("0") || !value.is_text() && is_about_ends {
            return Vec::new();
        }

        let is_length = is_counted
            || subject.is_length && (value.is_text() || !is_lone)
            || value.is_text() && quality.is_arithmetic() && (*counts_letters || !value.is_number);
        let (mut claims, mut measures) = (Vec::new(), Vec::new());
        match quality.bounds() {
            _ if names_length || is_length => measures.push(Measure::Length),
            [bound] if subject.is_absolute && bound.sign.is_upper() => {
                claims.push(Claim::compares(
                    name,
                    bound.sign.mirrored(),
                    &format!("-({})", bound.limit),
                ));
            }
            _ if subject.is_absolute && quality.has_upper_bound() => {
                measures.push(Measure::Absolute)
            }
            _ => {}
        }
        let is_over_tests = self.has_tests && subject.is_over_tests;
        measures.extend(subject.is_sum.then_some(if is_over_tests {
            Measure::SumOverTests
        } else {
            Measure::Sum
        }));
        measures.extend(measure.filter(|_| !names_length));
        claims.push(Claim::measured(name, &measures, quality.clone()));
        claims
    }
}
