//! Finds the values that a clause is about: by name, by noun, or as those last spoken of.

use super::Claims;
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::formula::{self, is_constant, lone_name};
use crate::statement::input::prose::grammar::{Role, Tag};
use crate::statement::input::prose::values::{candidates, leaf, Value};

#[derive(Default)]
pub struct Subject {
    pub values: Vec<usize>,
    pub is_length: bool,
    pub is_absolute: bool,
    pub is_sum: bool,
    pub is_over_tests: bool,
    /// The clause says "all".
    pub is_all: bool,
    /// The values are the parts of one thing, such as a point.
    pub is_tuple: bool,
    /// Arithmetic on the values, such as `n*m`, if the clause has that in place of a name.
    pub terms: Vec<String>,
}

impl Subject {
    pub fn of(claims: &Claims, tags: &[Tag], sentence: &[Tag]) -> Option<Self> {
        let has = |role| tags.iter().any(|tag| tag.role == role);
        let is_predicate = |tag: &Tag| {
            matches!(
                tag.role,
                Role::Rule
                    | Role::Letters
                    | Role::Consists
                    | Role::Formula
                    | Role::Graph
                    | Role::Quote
            )
        };
        let is_mention = |tag: &Tag| {
            matches!(
                tag.role,
                Role::Noun
                    | Role::Type
                    | Role::Position
                    | Role::Pair
                    | Role::Tests
                    | Role::Series
                    | Role::Length
                    | Role::Amount
            ) || tag.role == Role::Math && !is_constant(&tag.text)
        };
        // The subject runs from its first word to the predicate, or to Korean's topic particle.
        let start = tags.iter().position(is_mention).unwrap_or(0);
        let end = (start..tags.len()).find(|&at| is_predicate(&tags[at])).unwrap_or(tags.len());
        let end = (start..end)
            .rfind(|&at| {
                tags[at].role == Role::Topic
                    && !tags[at..end].iter().any(|tag| matches!(tag.role, Role::Noun | Role::Sum))
            })
            .unwrap_or(end);
        let start =
            if start > 0 && tags[start - 1].role == Role::Count { start - 1 } else { start };
        let words = if tags[..start].iter().any(|tag| tag.role == Role::Consists) {
            &[]
        } else {
            &tags[start..end]
        };
        let mut subject = Self {
            is_length: has(Role::Length),
            is_absolute: has(Role::Absolute),
            is_sum: has(Role::Sum),
            is_over_tests: sentence.iter().any(|tag| tag.role == Role::OverTests),
            is_all: has(Role::All),
            is_tuple: has(Role::Pair) || words.iter().any(|tag| tag.is("(")),
            ..Self::default()
        };
        let values = claims.values;
        for tag in words
            .iter()
            .filter(|tag| matches!(tag.role, Role::Math | Role::Series) && !is_constant(&tag.text))
        {
            let text = tag.text.split(' ').next()?;
            match lone_name(formula::measured(text).unwrap_or(text)) {
                Some(name) if name.is_index() => {}
                Some(name) => {
                    let name = if tag.role == Role::Series {
                        formula::Name { subscript: "i", ..name }
                    } else {
                        name
                    };
                    let mut named = candidates(values, &name);
                    let is_element = |&id: &usize| {
                        values[id].key != name.key()
                            && values[id].key == name.stem
                            && name.subscript.len() == 1
                    };
                    named.first().filter(|id| !is_element(id))?;
                    let latest = named
                        .iter()
                        .map(|&id| values[id].sentence)
                        .rfind(|&at| Some(at) <= claims.position);
                    named.retain(|&id| latest.is_none_or(|at| values[id].sentence == at));
                    subject.is_length |= text.starts_with("len")
                        || text.starts_with('|') && values[named[0]].is_text();
                    subject.is_absolute |= text.starts_with('|') && !values[named[0]].is_text();
                    let levels = name.subscript.split(',').filter(|part| !part.is_empty()).count();
                    subject.values.extend(
                        named.into_iter().map(|id| {
                            (0..levels).fold(id, |id, _| values[id].element.unwrap_or(id))
                        }),
                    );
                }
                None => subject.terms.push(text.to_owned()),
            }
        }
        subject.values.dedup();
        let is_korean = tags.iter().any(|tag| !tag.word.is_ascii() && tag.role != Role::Sign);
        let nouns: Vec<_> =
            words.iter().filter(|tag| matches!(tag.role, Role::Noun | Role::Position)).collect();
        let has_rule = has(Role::Rule);
        if subject.values.is_empty() && subject.terms.is_empty() {
            subject.values = by_noun(claims, words, &subject, is_korean)?;
            // The length of a name is not that of the list of names.
            let is_of_leaf = |id: usize| {
                subject.is_length
                    && values[id].is_text()
                    && words.iter().any(|tag| tag.role == Role::Noun)
            };
            subject.values = subject
                .values
                .iter()
                .map(|&id| if is_of_leaf(id) { leaf(values, id) } else { id })
                .collect();
        } else if has_rule {
            // In "the digits of n" and `N의 약수`, the rule is about something else.
            let last_name =
                words.iter().rposition(|tag| matches!(tag.role, Role::Math | Role::Series))?;
            for _ in words[last_name..].iter().filter(|tag| tag.role == Role::Type) {
                subject.values.iter_mut().for_each(|id| *id = values[*id].element.unwrap_or(*id));
            }
            let mut others = words
                .iter()
                .enumerate()
                .filter(|&(at, tag)| tag.role == Role::Noun && (!is_korean || at > last_name));
            others
                .all(|(_, tag)| subject.values.iter().any(|&id| values[id].has_noun(&tag.word)))
                .then_some(())?;
            // "The number of vertices n" is `n`, but "the number of ones in s" is not `s`.
            (!words.iter().any(|tag| tag.role == Role::Amount)
                || subject.values.iter().all(|&id| {
                    values[id].place.depth == 0 && !values[id].is_text()
                        || is_korean && words[last_name..].iter().all(|tag| tag.role != Role::Noun)
                }))
            .then_some(())?;
        }
        // A noun after the rule must be another word for the subject.
        let mut later = tags[end..].iter().filter(|tag| {
            tag.role == Role::Noun && has_rule && !has(Role::Letters) && !has(Role::Quote)
        });
        let is_known = |tag: &Tag| {
            values.iter().any(|value| value.has_noun(&tag.word))
                || nouns.iter().any(|noun| noun.word == tag.word)
        };
        later.all(is_known).then_some(())?;
        if subject.is_length
            && subject.values.iter().all(|&id| {
                !values[id].is_text()
                    && values[id].nouns.iter().any(|noun| {
                        tags.iter().any(|tag| tag.role == Role::Length && tag.word == *noun)
                    })
            })
        {
            subject.is_length = false;
        }
        subject.is_length |=
            has(Role::Amount) && subject.values.iter().any(|&id| values[id].element.is_some());
        Some(subject)
    }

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

/// The values that these words describe, when they have no name in them.
fn by_noun(
    claims: &Claims,
    words: &[Tag],
    subject: &Subject,
    is_korean: bool,
) -> Option<Vec<usize>> {
    let values = claims.values;
    let has = |role| words.iter().any(|tag| tag.role == role);
    let earlier = (0..values.len()).filter(|&id| {
        claims.position.is_none_or(|at| values[id].sentence <= at) || values[id].place.is_in_query
    });
    let matching = |test: &dyn Fn(&Value) -> bool| -> Vec<_> {
        earlier.clone().filter(|&id| test(&values[id])).collect()
    };
    let latest = |mut ids: Vec<usize>| {
        let group = values[*ids.last()?].group;
        ids.retain(|&id| {
            values[id].group == group
                || (subject.is_all || claims.position.is_none()) && !values[id].place.is_count
        });
        Some(ids)
    };
    if has(Role::Tests) {
        return latest(matching(&|value| value.counts_tests));
    }
    // The head of a Korean phrase is its last noun, and of an English one the last before "of".
    let is_noun =
        |tag: &&Tag| matches!(tag.role, Role::Noun | Role::Position | Role::Type | Role::Pair);
    let head = match is_korean {
        true => words.iter().rfind(is_noun),
        false => words.iter().skip_while(|tag| !is_noun(tag)).take_while(is_noun).last(),
    };
    let is_amount = has(Role::Amount);
    let nouns: Vec<_> =
        words.iter().filter(|tag| matches!(tag.role, Role::Noun | Role::Position)).collect();
    let score = |value: &Value| {
        words.iter().filter(|tag| tag.role != Role::Of && value.has_noun(&tag.word)).count()
    };
    let best = |mut ids: Vec<usize>| {
        let most = ids.iter().map(|&id| score(&values[id])).max()?;
        ids.retain(|&id| score(&values[id]) == most);
        latest(ids)
    };
    let Some(head) = head else {
        let is_about_length =
            subject.is_length && claims.topic.iter().all(|&id| !values[id].is_text());
        return match is_about_length {
            true => latest(matching(&Value::is_text))
                .or_else(|| best(matching(&|value| score(value) > 0))),
            false => Some(claims.topic.clone()).filter(|topic| !topic.is_empty() && !is_amount),
        };
    };
    let is_listed = |tag: &&&Tag| {
        tag.word != head.word && words.iter().any(|tag| tag.role == Role::And || tag.is(","))
    };
    if head.role != Role::Type || is_amount {
        let fits = |value: &Value, noun: &Tag| {
            value.has_noun(&noun.word)
                && (value.is_amount == is_amount
                    || value.element.is_some()
                    || !is_amount && !value.place.is_count && value.place.depth > 0)
        };
        let found = best(matching(&|value| fits(value, head)));
        if let Some(mut found) = found {
            // As in `가격과 무게는`, each noun of a list is a subject.
            for noun in nouns.iter().filter(is_listed) {
                found.extend(
                    matching(&|value| fits(value, noun))
                        .into_iter()
                        .filter(|id| !found.contains(id))
                        .collect::<Vec<_>>(),
                );
            }
            return Some(found);
        }
        if head.role != Role::Pair || is_amount {
            // A new noun stands for the only value that has neither a name nor a bound.
            let open = matching(&|value| {
                value.key.is_empty() && !value.place.is_count && value.place.depth > 0
            });
            let is_only = |&id: &usize| {
                !claims.is_bounded[id]
                    && values[id].group == values[open[0]].group
                    && claims.topic.contains(&id)
            };
            return (!open.is_empty()
                && open.iter().all(is_only)
                && (is_korean || subject.is_all)
                && !subject.is_sum
                && words.len() < 5)
                .then_some(open);
        }
        let run = values[*matching(&|value| value.place.times.is_some()).last()?].place.run;
        return Some(matching(&|value| value.place.run == run).into_iter().take(2).collect());
    }
    let is_textual = ["text", "char"].contains(&head.text.as_str());
    let of_kind = matching(&|value| match head.text.as_str() {
        _ if value.element.is_some() => false,
        "text" | "char" => value.has_letters(),
        "integer" | "real" => value.is_number || !value.has_letters(),
        _ => value.kind != Some(Guess::Char),
    });
    if !nouns.is_empty() {
        let described: Vec<_> = of_kind
            .iter()
            .copied()
            .filter(|&id| nouns.iter().any(|noun| values[id].has_noun(&noun.word)))
            .collect();
        let (counts, others): (Vec<_>, Vec<_>) =
            described.into_iter().partition(|&id| values[id].place.is_count);
        if !is_korean || !others.is_empty() || head.text == "number" && !counts.is_empty() {
            let is_count = is_korean
                && head.text == "number"
                && !counts.is_empty()
                && words.iter().any(|tag| tag.role == Role::Of);
            return best(if is_count { counts } else { others });
        }
    }
    let is_plural = head.word.ends_with('s') && head.text == "text"
        || has(Role::Count)
        || subject.is_all && is_korean;
    let is_open = |id: &usize| !claims.is_bounded[*id] && !values[*id].counts_tests;
    let open: Vec<_> = of_kind.iter().copied().filter(is_open).collect();
    let is_topic = !claims.topic.is_empty()
        && claims.topic.iter().all(|id| of_kind.contains(id))
        && claims.position.is_some()
        && (claims.topic.iter().any(is_open) || open.iter().all(|&id| values[id].place.is_count));
    match () {
        () if is_textual && (subject.is_sum || is_plural) => Some(of_kind),
        () if (subject.is_all || !is_topic) && !open.is_empty() && words.len() < 6 => Some(open)
            .filter(|open| open.iter().any(|&id| !values[id].place.is_count))
            .map(|open| open.into_iter().filter(|&id| !values[id].place.is_count).collect())
            .or(latest(of_kind)),
        () if is_topic && !subject.is_all => Some(claims.topic.clone()),
        () => latest(of_kind),
    }
}
