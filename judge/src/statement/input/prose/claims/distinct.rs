//! Finds the sequences that a rule on distinct or ordered values is about, and writes its lines.

use super::subject::Subject;
use super::Claims;
use crate::statement::input::prose::formula;
use crate::statement::input::prose::role::{Role, Tag};

impl Subject {
    /// The sequences that a sentence of the story mentions. `at` is the place of its rule.
    pub fn mentioned(claims: &Claims, tags: &[Tag], at: usize) -> Self {
        let (any, near) =
            (tags[at].text == "permutation", &tags[at.saturating_sub(2)..tags.len().min(at + 4)]);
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
        let [run] = runs[..] else { return None };
        let coordinates: Vec<_> = run
            .iter()
            .copied()
            .filter(|&id| ["x", "y", "z"].contains(&values[id].key.to_lowercase().as_str()))
            .collect();
        let values = match coordinates.is_empty() {
            true => Some(run.to_vec())
                .filter(|_| run.len() == 1 || run.len() == 2 && !needs_coordinates)?,
            false => coordinates,
        };
        Some(Self { values, is_tuple: true, ..Self::default() })
    }

    pub fn distinct(&self, claims: &Claims, is_permutation: bool) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        let values = claims.values;
        let are_scalars = self.values.iter().all(|&id| values[id].place.depth == 0);
        for ids in self.values.chunk_by(|&one, &other| {
            are_scalars || values[one].place.run == values[other].place.run
        }) {
            let names: Vec<_> = ids.iter().map(|&id| values[id].name.as_str()).collect();
            let value = &values[ids[0]];
            let count = value.count.as_ref().or(value.place.times.as_ref());
            lines.extend(match (&names[..], count) {
                ([name], Some(count))
                    if is_permutation && !claims.is_bounded[ids[0]] && !value.is_text() =>
                {
                    vec![format!("{name} is a permutation of 1 to {count}")]
                }
                ([_], None) if !value.is_text() && value.place.depth == 0 => return None,
                ([name], _) if value.place.depth == 2 && !self.is_all && value.count.is_some() => {
                    vec![format!("{name} are distinct within each row")]
                }
                ([name], _) => vec![format!("{name} are distinct")],
                _ if self.is_tuple && !are_scalars => {
                    vec![format!("({}) are distinct", names.join(", "))]
                }
                _ if self.is_all && !are_scalars && value.has_letters() => return None,
                _ if self.is_all && !are_scalars => {
                    vec![format!("{} are distinct", names.join(", "))]
                }
                _ => (1..names.len())
                    .flat_map(|at| names[..at].iter().map(move |name| (name, at)))
                    .map(|(name, at)| format!("{name} != {}", names[at]))
                    .collect(),
            });
        }
        Some(lines)
    }
}
