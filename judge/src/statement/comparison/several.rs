//! Whether a problem has other right answers than those of its examples.

use serde_json::Value;

use super::answers::Answers;
use super::order::{self, Freedom};
use super::{find, find_any, legend, Match};
use crate::statement::phrases::Phrase;
use crate::statement::sentence::{Section, Sentence};

fn offers_choice(sentence: &Sentence) -> bool {
    !sentence.says(Phrase::OneAnswerAfterAll) || sentence.says(Phrase::AnyOfThem)
}

pub(super) fn of_function<'a>(
    sentences: &'a [Sentence],
    answers: &Answers,
    freedom: Freedom,
) -> Option<Match<'a>> {
    if !answers.values.is_empty() && answers.values.iter().all(Value::is_boolean) {
        return None;
    }
    let (is_number, is_text) = (answers.has(Value::is_number), answers.has(Value::is_string));
    // An explanation may show other ways to the same count or optimum.
    let is_single = is_number && find_any(legend(sentences), Phrase::SingleValue).is_some();
    let is_about_answer = |each: &Sentence| {
        let (has_list, has_text) = (each.text.contains('['), each.text.contains('"'));
        let has_other_type =
            (has_list || has_text) && !answers.are_lists() && (is_number || (is_text && !has_text));
        each.section != Section::Notes || !(is_single || has_other_type)
    };
    let is_kept = freedom == Freedom::default();
    let is_choice = |each: &Sentence| {
        offers_choice(each)
            && is_about_answer(each)
            && !(is_number && each.says(Phrase::BestOverChoices))
    };
    let is_new = |each: &Sentence| {
        is_about_answer(each) && (is_kept || !order::only_reorders(each, answers, freedom))
    };
    let texts = || answers.texts.iter().take(10);
    let quotes_answer = |each: &Sentence| {
        let is_long = |answer: &&&str| answer.starts_with(['[', '"']) && answer.len() > 4;
        let text = each.text.replace(' ', "");
        is_kept && texts().filter(is_long).any(|answer| text.contains(&answer.replace(' ', "")))
    };
    let starts_with_answer = |each: &Sentence| {
        let mut words = each.text.split(' ');
        is_kept
            && words.next().is_some_and(|word| Phrase::EitherAnswer.lists(word))
            && words.next().is_some_and(|word| texts().any(|answer| *answer == word))
    };
    find(sentences, Phrase::SeveralAnswers, &is_choice)
        .or_else(|| find(sentences, Phrase::AlsoRight, &is_new))
        .or_else(|| find(sentences, Phrase::OneOfSeveral, &quotes_answer))
        .or_else(|| find(sentences, Phrase::EitherAnswer, &starts_with_answer))
        .or_else(|| {
            find(sentences, Phrase::AnyOrder, &|each| is_text && order::is_about_answer(each))
        })
}

pub(super) fn of_program<'a>(
    sentences: &'a [Sentence],
    outputs: &[&str],
    has_tolerance: bool,
) -> Option<Match<'a>> {
    let is_single = has_one_value(sentences, outputs);
    let is_about_answer = |each: &Sentence| match each.section {
        Section::Input | Section::Constraints => {
            each.says(Phrase::AboutAnswer) || each.says(Phrase::AnyOfThem)
        }
        Section::Notes => !is_single,
        Section::Legend | Section::Output => true,
    };
    let is_reordered = |each: &Sentence| {
        each.section != Section::Input
            && (order::is_about_answer(each) || each.section == Section::Output)
            && outputs.iter().any(|output| output.trim().len() > 1)
            && !is_single
    };
    // Which lines or words may move is beyond these rules, so any order needs a checker too.
    find(sentences, Phrase::SeveralAnswers, &|each| offers_choice(each) && is_about_answer(each))
        .or_else(|| find(sentences, Phrase::AnyOrder, &is_reordered))
        .or_else(|| {
            let is_about_output =
                |each: &Sentence| each.section == Section::Output && is_reordered(each);
            let has_parts = outputs.iter().any(|output| output.trim().contains([' ', '\n']));
            find(sentences, Phrase::OrderIsIrrelevant, &|each| has_parts && is_about_output(each))
        })
        .or_else(|| {
            find(sentences, Phrase::AlsoRight, &|each| !has_tolerance && is_about_answer(each))
        })
        .or_else(|| find(sentences, Phrase::SpecialJudge, &|_| !has_tolerance))
}

/// A request to build something that meets conditions, where no rule picks one such thing.
pub(super) fn construction<'a>(sentences: &'a [Sentence], outputs: &[&str]) -> Option<Match<'a>> {
    let legend = legend(sentences);
    let has_lists =
        outputs.iter().any(|output| output.lines().any(|line| line.trim().contains(' ')));
    // A single value a line is a construction only where a sentence asks for one in so many words.
    let is_asked = |each: &Sentence| has_lists || !each.says(Phrase::MayNotExist);
    if has_one_value(sentences, outputs) || find_any(legend, Phrase::PicksOne).is_some() {
        return None;
    }
    // What a character of the story wants to build is not what the program prints.
    let is_task = |each: &Sentence| match each.section {
        Section::Output => true,
        Section::Legend => {
            let first = each.text.split([' ', ',']).next().unwrap_or_default();
            Phrase::Command.lists(first) || each.says(Phrase::ToTheReader)
        }
        _ => false,
    };
    find(legend, Phrase::Construction, &|each| {
        is_task(each)
            && !each.says(Phrase::Determined)
            && !each.says(Phrase::AnyCase)
            && is_asked(each)
    })
}

/// Whether each line of output is a yes or a no, or a number that the statement asks for as a count
/// or an optimum.
fn has_one_value(sentences: &[Sentence], outputs: &[&str]) -> bool {
    let lines = || outputs.iter().flat_map(|output| output.lines()).map(str::trim);
    let has_section = sentences.iter().any(|each| each.section == Section::Output);
    let describes_output = |each: &Sentence| !has_section || each.section == Section::Output;
    let is_word = |line: &str| line.is_empty() || Phrase::YesOrNo.lists(line);
    lines().all(is_word)
        || (lines().all(|line| is_word(line) || line.parse::<i128>().is_ok())
            && find(legend(sentences), Phrase::SingleValue, &describes_output).is_some())
}
