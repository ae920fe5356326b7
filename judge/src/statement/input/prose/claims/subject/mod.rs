//! Finds the values that a clause is about: by name, by noun, or as those last spoken of.

mod nouns;

use self::nouns::{by_noun, only_strings};
use super::Claims;
use crate::statement::input::prose::formula::{self, is_constant, lone_name};
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::{candidates, leaf};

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
    /// The clause has nouns for the values, and no name.
    pub is_unnamed: bool,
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
            let is_topic = tags.iter().any(|tag| tag.role == Role::All && tag.text == "these")
                && claims.position.is_some()
                && nouns.is_empty()
                && !claims.topic.is_empty();
            let found = if is_topic {
                Some(claims.topic.clone())
            } else {
                by_noun(claims, words, &subject, is_korean)
            };
            // In "all skills are distinct", a new noun stands for the only sequence.
            let is_distinct = subject.is_all
                && !is_korean
                && words.len() < 3
                && tags.last().is_some_and(Tag::is_distinct);
            let found = found.or_else(|| {
                Self::only_sequence(claims).filter(|_| is_distinct).map(|only| only.values)
            });
            subject.values = found.or_else(|| only_strings(claims, tags))?;
            subject.is_unnamed = true;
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
        // In "the sum of a does not exceed 9 coins", it is a unit.
        let has_unit = !subject.is_unnamed
            && matches!(&tags[end..], [rule, _] if rule.role == Role::Rule && rule.word.contains("exceed"));
        (has_unit || later.all(is_known)).then_some(())?;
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
}
