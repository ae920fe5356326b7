//! Finds the sequences that a rule on distinct or ordered values is about, and makes its claims.

use super::subject::Subject;
use super::{is_alone, Claims};
use crate::statement::input::promises::{Claim, Distinctness, Quality, Sign};
use crate::statement::input::prose::formula;
use crate::statement::input::prose::predicate::Predicate;
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::Value;

fn coordinates(claims: &Claims, ids: &[usize]) -> Vec<usize> {
    let is_coordinate =
        |&id: &usize| ["x", "y", "z"].contains(&claims.values[id].key.to_lowercase().as_str());
    ids.iter().copied().filter(is_coordinate).collect()
}

impl Subject {
    /// The sequences that a sentence of the story mentions. `at` is the place of its rule.
    pub fn mentioned(claims: &Claims, tags: &[Tag], at: usize) -> Self {
        let (any, near) = (
            tags[at].predicate == Some(Predicate::Permutation),
            &tags[at.saturating_sub(2)..tags.len().min(at + 4)],
        );
        let values = claims.values;
        let sequences = || {
            (0..values.len())
                .filter(|&id| values[id].place.depth > 0 && !values[id].place.is_in_query)
        };
        let names: Vec<_> = tags
            .iter()
            .filter(|tag| matches!(tag.role, Role::Math | Role::Series))
            .flat_map(|tag| formula::names(&tag.text))
            .collect();
        let mut found: Vec<_> = sequences()
            .filter(|&id| names.iter().any(|name| name.stem == values[id].stem))
            .collect();
        if found.is_empty() {
            let is_described = |id: usize| {
                near.iter().any(|tag| {
                    matches!(tag.role, Role::Noun | Role::Type | Role::Pair)
                        && values[id].has_noun(&tag.word)
                })
            };
            found = sequences()
                .filter(|&id| any && values[id].count.is_some() || is_described(id))
                .collect();
        }
        // "All of them are different" is about the only sequence.
        let is_general =
            names.is_empty() && (tags.iter().any(|tag| tag.role == Role::All) || is_alone(tags));
        // "n distinct numbers" is also about the only sequence, if n is its length.
        let is_counted =
            |id: usize| near.iter().any(|tag| values[id].count.as_ref() == Some(&tag.text));
        let is_general = is_general || sequences().all(is_counted);
        if found.is_empty() && is_general && sequences().count() == 1 {
            found.extend(sequences());
        }
        Self { values: found, is_tuple: true, ..Self::default() }
    }

    /// What "no two points coincide" is about: `x` and `y`, or else a whole line of a list.
    pub fn items(claims: &Claims, needs_coordinates: bool) -> Option<Self> {
        let values = claims.values;
        let listed = (0..values.len()).filter(|&id| {
            values[id].place.depth == 1
                && !values[id].place.is_in_query
                && claims.position.is_none_or(|at| values[id].sentence <= at)
        });
        let listed: Vec<_> = listed.collect();
        let runs: Vec<_> = listed
            .chunk_by(|&one, &other| values[one].place.run == values[other].place.run)
            .collect();
        let with_points =
            Vec::from_iter(runs.iter().copied().filter(|run| !coordinates(claims, run).is_empty()));
        let [run] = (if runs.len() > 1 && needs_coordinates { with_points } else { runs })[..]
        else {
            return None;
        };
        let coordinates = coordinates(claims, run);
        let values = match coordinates.is_empty() {
            true => Some(run.to_vec())
                .filter(|_| run.len() == 1 || run.len() == 2 && !needs_coordinates)?,
            false => coordinates,
        };
        Some(Self { values, is_tuple: true, ..Self::default() })
    }

    /// The only sequence of the input, which "no two balls have the same weight" is about.
    pub fn only_sequence(claims: &Claims) -> Option<Self> {
        let all = 0..claims.values.len();
        let values = Vec::from_iter(all.filter(|&id| claims.values[id].place.depth > 0));
        (values.len() == 1).then(|| Self { values, ..Self::default() })
    }

    /// The same numbers as the parts of one thing, if a noun stands for several on a repeated line.
    pub fn as_tuples(&self, claims: &Claims) -> Option<Self> {
        let [first, _, ..] = self.values[..] else { return None };
        let is_part = |&id: &usize| {
            let value = &claims.values[id];
            value.place.run == claims.values[first].place.run
                && value.place.times.is_some()
                && value.count.is_none()
                && !value.has_letters()
        };
        let points = coordinates(claims, &self.values);
        let values = if points.len() > 1 { points } else { self.values.clone() };
        let is_plain = self.is_unnamed && !self.is_tuple && !self.is_sum && !self.is_length;
        (is_plain && self.values.iter().all(is_part)).then(|| Self {
            values,
            is_tuple: true,
            ..Self::default()
        })
    }

    pub fn distinct(&self, claims: &Claims, is_permutation: bool) -> Option<Vec<Claim>> {
        let mut found = Vec::new();
        let values = claims.values;
        let line_width = |value: &Value| {
            values.iter().filter(|other| other.place.run == value.place.run).count()
        };
        let are_scalars = self.values.iter().all(|&id| values[id].place.depth == 0);
        for ids in self.values.chunk_by(|&one, &other| {
            are_scalars || values[one].place.run == values[other].place.run
        }) {
            let names: Vec<_> = ids.iter().map(|&id| values[id].name.as_str()).collect();
            let value = &values[ids[0]];
            let count = value.count.as_ref().or(value.place.times.as_ref());
            let distinct = |kind| Claim::of_all(&names, Quality::Distinct(kind));
            found.extend(match (&names[..], count) {
                ([name], Some(count))
                    if is_permutation && !claims.is_bounded[ids[0]] && !value.is_text() =>
                {
                    vec![Claim::of(name, Quality::Permutation(count.clone()))]
                }
                // "The pairs" cannot be only one value of their line.
                ([_], _)
                    if self.is_tuple
                        && self.is_unnamed
                        && value.count.is_none()
                        && line_width(value) > 1 =>
                {
                    return None
                }
                // A string with each letter once is as long as its alphabet.
                ([name], _) if is_permutation && value.is_text() => {
                    let length = value.place.permuted_letters()?.to_string();
                    vec![
                        distinct(Distinctness::Elements),
                        Claim::length(name, Sign::Equal, &length),
                    ]
                }
                ([_], None) if !value.is_text() && value.place.depth == 0 => return None,
                ([_], _) if value.place.depth == 2 && !self.is_all && value.count.is_some() => {
                    vec![distinct(Distinctness::InRow)]
                }
                ([_], _) => vec![distinct(Distinctness::Elements)],
                _ if self.is_tuple && !are_scalars => {
                    vec![distinct(Distinctness::Tuples)]
                }
                _ if self.is_all && !are_scalars && value.has_letters() => return None,
                _ if self.is_all && !are_scalars => {
                    vec![distinct(Distinctness::Elements)]
                }
                _ => (1..names.len())
                    .flat_map(|at| names[..at].iter().map(move |name| (name, at)))
                    .map(|(name, at)| Claim::compares(name, Sign::Differs, names[at]))
                    .collect(),
            });
        }
        Some(found)
    }
}
