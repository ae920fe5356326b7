//! What a statement says about the order of a function's answer.

use serde_json::Value;

use super::answers::Answers;
use super::{find, find_any, legend, Match};
use crate::statement::literal;
use crate::statement::phrases::Phrase;
use crate::statement::sentence::Sentence;

/// Which levels of a list may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Freedom {
    pub outer: bool,
    pub inner: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Reading<'a> {
    Kept,
    Free(Freedom, Match<'a>),
    /// Some other orders are right, such as those that move only equal elements.
    PartlyFree(Match<'a>),
    /// The sentence asks for some things and names no order.
    Unstated(Match<'a>),
}

/// Whether a sentence that has `AnyOrder` speaks of the answer, and not of the input or the moves.
pub fn is_about_answer(sentence: &Sentence) -> bool {
    !sentence.says(Phrase::OtherOrder) || sentence.says(Phrase::AnswerInAnyOrder)
}

pub(super) fn read<'a>(sentences: &'a [Sentence], answers: &Answers) -> Reading<'a> {
    if !answers.are_lists() {
        return Reading::Kept;
    }
    let legend = legend(sentences);
    let freeing = find(sentences, Phrase::AnyOrder, &is_about_answer).or_else(|| {
        find(sentences, Phrase::AlsoRight, &|each| each.says(Phrase::OrderIsIrrelevant))
    });
    let Some(found) = freeing else { return unstated(legend, answers) };
    if answers.are_of_class {
        return Reading::Free(Freedom { outer: true, inner: false }, found);
    }
    let is_unclear =
        |each: &Sentence| each.says(Phrase::OrderInClause) && !each.says(Phrase::AnswerInAnyOrder);
    let is_clear = |each: &Sentence| is_about_answer(each) && !is_unclear(each);
    if is_unclear(found.sentence) && find(sentences, Phrase::AnyOrder, &is_clear).is_none() {
        return Reading::Unstated(found);
    }
    let is_nested = answers.groups().next().is_some();
    let frees_all = |each: &Sentence| is_about_answer(each) && !each.says(Phrase::InnerOrderOnly);
    if is_nested
        && found.sentence.says(Phrase::InnerOrderOnly)
        && find(sentences, Phrase::AnyOrder, &frees_all).is_none()
    {
        return Reading::Free(Freedom { outer: false, inner: true }, found);
    }
    // In a list of lists, it may be the inner lists that are sorted.
    let is_about_ties = find(sentences, Phrase::AnyOrder, &|each| each.says(Phrase::Tie)).is_some();
    let sorts_answer = |each: &Sentence| {
        !is_nested
            || is_about_ties
            || !each.says(Phrase::InnerOrderOnly) && each.says(Phrase::SortedByKey)
    };
    let condition = find(sentences, Phrase::OrderCondition, &|each| each.says(Phrase::AnyOrder));
    if condition.is_some() || find(legend, Phrase::SortedAnswer, &sorts_answer).is_some() {
        return Reading::PartlyFree(condition.unwrap_or(found));
    }
    Reading::Free(free_levels(sentences, answers), found)
}

/// The order of an answer about which no sentence says "in any order".
fn unstated<'a>(legend: &'a [Sentence], answers: &Answers) -> Reading<'a> {
    let sorts = |each: &Sentence| each.says(Phrase::Sorted) && !each.says(Phrase::NeedNot);
    let is_sorted = || find(legend, Phrase::Request, &sorts).is_some();
    let vague = find(legend, Phrase::OrderIsIrrelevant, &is_about_answer);
    if let Some(found) = vague.filter(|_| !is_sorted()) {
        return Reading::Unstated(found);
    }
    let all = find_any(legend, Phrase::AsksForAll);
    let Some(found) = all.or_else(|| find_any(legend, Phrase::AsksForSome)) else {
        return Reading::Kept;
    };
    if found.sentence.says(Phrase::NamesAnOrder)
        || find(legend, Phrase::AboutAnswer, &|each| each.says(Phrase::NamesAnOrder)).is_some()
    {
        return Reading::Kept;
    }
    // A site may want plain numbers ascending without saying so.
    let has_no_natural_order =
        answers.groups().next().is_some() || answers.has(|answer| answer[0].is_string());
    if all.is_none() || !has_no_natural_order || find_any(legend, Phrase::NamesAnOrder).is_some() {
        return Reading::Unstated(found);
    }
    if answers.are_of_class {
        return Reading::Kept;
    }
    Reading::Free(free_levels(legend, answers), found)
}

/// The outer list is free. So are the inner lists, if they are sets or an explanation turns them round.
fn free_levels(sentences: &[Sentence], answers: &Answers) -> Freedom {
    let offers: Vec<&Sentence> =
        sentences.iter().filter(|each| each.says(Phrase::AlsoRight)).collect();
    let explains = |inner| {
        offers.iter().all(|offer| only_reorders(offer, answers, Freedom { outer: true, inner }))
    };
    let holds_sets = sets(legend(sentences), answers).is_some()
        && possible_sets(legend(sentences), answers).is_none();
    let inner = holds_sets || (!explains(false) && explains(true));
    Freedom { outer: true, inner }
}

/// A sentence that calls the groups combinations or subsets, where the examples suggest that each
/// place has a meaning: all groups are pairs, or they have one size and some are not sorted.
pub(super) fn possible_sets<'a>(legend: &'a [Sentence], answers: &Answers) -> Option<Match<'a>> {
    let found =
        sets(legend, answers).filter(|found| found.sentence.says(Phrase::UnorderedGroup))?;
    let size = answers.groups().next()?.len();
    let is_sorted = |group: &Vec<Value>| group.is_sorted_by_key(Value::as_f64);
    let are_records = answers.groups().all(|group| group.len() == size)
        && (size == 2 || !answers.groups().all(is_sorted));
    are_records.then_some(found)
}

/// The sentence that makes the groups of the answer sets.
fn sets<'a>(legend: &'a [Sentence], answers: &Answers) -> Option<Match<'a>> {
    let holds_words = answers.groups().flatten().any(Value::is_string);
    let holds_edges = answers.groups().all(|group| group.len() == 2)
        && find_any(legend, Phrase::Undirected).is_some();
    let names_sets = |each: &Sentence| {
        each.says(Phrase::UnorderedGroup)
            || (holds_words && each.says(Phrase::WordGroup))
            || (holds_edges && each.says(Phrase::Edge))
    };
    let has_order = |each: &Sentence| {
        each.says(Phrase::UnorderedGroup)
            && (each.says(Phrase::OrderedInside)
                || names_places(&each.text)
                || names_fields(&each.text))
    };
    answers.groups().next()?;
    find(legend, Phrase::Request, &names_sets).filter(|_| {
        find(legend, Phrase::Request, &|each| each.says(Phrase::OrderedInside)).is_none()
            && !legend.iter().any(has_order)
    })
}

/// Whether each place in a group has a meaning of its own, as in `[i, j, k]` or `a < b < c`.
fn names_places(text: &str) -> bool {
    let text = text.replace(' ', "").replace("<=", "<");
    text.as_bytes().windows(5).any(|window| match *window {
        [b'[' | b'(', one, b',', other, b','] | [one, b'<', other, b'<', b'a'..=b'z'] => {
            one.is_ascii_lowercase() && other.is_ascii_lowercase()
        }
        _ => false,
    })
}

/// Whether a group's elements have names, as in `triplets [start, end, cost]` or `as [coin, count]`.
fn names_fields(text: &str) -> bool {
    text.match_indices(['[', '(']).any(|(at, _)| {
        let group = text[..at].trim_end().rsplit(' ').next().unwrap_or_default();
        let fields = text[at + 1..].split([']', ')']).next().unwrap_or_default();
        let is_name = |field: &str| {
            field.trim().chars().all(|each| each.is_ascii_alphabetic() || each == '_')
        };
        (Phrase::UnorderedGroup.lists(group.trim_end_matches('s'))
            || Phrase::BeforeFields.lists(group))
            && fields.contains(',')
            && fields.split(',').all(is_name)
    })
}

/// Whether each list that the sentence offers is one of the answers, reordered as `freedom` allows.
pub fn only_reorders(sentence: &Sentence, answers: &Answers, freedom: Freedom) -> bool {
    let mut rest = sentence.text.as_str();
    while let Some(list) = rest.find('[').and_then(|at| {
        rest = &rest[at..];
        literal::leading(rest)
    }) {
        rest = &rest[list.len()..];
        let is_new = |offered: Value| {
            let offered = sorted(&offered, freedom);
            answers.values.iter().take(10).all(|answer| sorted(answer, freedom) != offered)
        };
        if serde_json::from_str(list).is_ok_and(is_new) {
            return false;
        }
    }
    true
}

fn sorted(value: &Value, freedom: Freedom) -> String {
    let Some(elements) = value.as_array() else { return value.to_string() };
    let below = Freedom { outer: freedom.inner, inner: false };
    let mut texts: Vec<String> = elements.iter().map(|element| sorted(element, below)).collect();
    if freedom.outer {
        texts.sort();
    }
    format!("[{}]", texts.join(","))
}
