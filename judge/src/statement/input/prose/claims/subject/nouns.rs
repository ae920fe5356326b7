//! Finds the values that a subject describes by nouns, when it has no name.

use super::Subject;
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::claims::{has, Claims};
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::Value;

/// The values that these words describe, when they have no name in them.
pub fn by_noun(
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

/// A new noun, as in "each name has at most 9 letters", stands for the only strings of the input.
pub fn only_strings(claims: &Claims, tags: &[Tag]) -> Option<Vec<usize>> {
    let values = claims.values;
    let strings = Vec::from_iter((0..values.len()).filter(|&id| values[id].is_text()));
    let first = &values[*strings.first()?];
    let are_alike = strings.len() == 1
        || strings.iter().all(|&id| values[id].key.is_empty() && values[id].place.depth == 0);
    let has_letters = has(tags, &[Role::Letters]) || tags.iter().any(|tag| tag.text == "char");
    let gives_length = has(tags, &[Role::Rule])
        && (has_letters || has(tags, &[Role::Length]))
        && !has(tags, &[Role::Quote, Role::Sum, Role::Amount])
        && strings.iter().all(|&id| !claims.is_bounded[id]);
    let gives_alphabet = has(tags, &[Role::Consists])
        && has(tags, &[Role::Letters, Role::Quote])
        && !has(tags, &[Role::Rule]);
    let is_after = claims.position.is_some_and(|at| first.sentence <= at);
    (are_alike && is_after && (gives_length || gives_alphabet)).then_some(strings)
}
