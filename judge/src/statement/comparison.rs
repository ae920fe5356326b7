//! Decides from a statement's wording how answers are compared, and what a mismatch can prove.

use serde_json::Value;

use super::order::{self, Freedom, Reading};
use super::phrase::Sentence;
use super::{literal, wording, Example};
use crate::model::Doubt;

#[derive(Debug, Default)]
pub struct Comparing {
    pub order: Freedom,
    pub tolerance: Option<f64>,
    pub any_case: bool,
    pub in_place: bool,
    /// With the sentence that raises it.
    pub doubt: Option<(Doubt, String)>,
}

fn raised(
    doubt: Doubt,
    sentences: &[Sentence],
    raises: impl Fn(&Sentence) -> bool,
) -> Option<(Doubt, String)> {
    const LONGEST: usize = 160;
    // A title may match too, but a whole sentence explains more.
    let raising = sentences.iter().filter(|sentence| raises(sentence));
    let text = &raising.min_by_key(|sentence| !sentence.text.ends_with(['.', ':', '。']))?.text;
    let shortened = text.char_indices().nth(LONGEST).map(|(end, _)| format!("{}…", &text[..end]));
    Some((doubt, shortened.unwrap_or_else(|| text.clone())))
}

pub fn for_program(sentences: &[Sentence]) -> Comparing {
    let tolerance = wording::tolerance(sentences);
    // Which lines or words may move is beyond these rules, so any order needs a checker too.
    let is_open = |sentence: &Sentence| {
        wording::allows_several(sentence)
            || (tolerance.is_none() && wording::offers_another(sentence))
            || order::frees_order(sentence)
            || sentence.has("順番は問|順序は問|どの順|任意の順")
            || (tolerance.is_none() && sentence.has("스페셜 저지"))
    };
    Comparing {
        tolerance,
        any_case: wording::allows_any_case(sentences),
        doubt: raised(Doubt::Interactive, sentences, wording::is_interactive)
            .or_else(|| raised(Doubt::SeveralAnswers, sentences, is_open)),
        ..Comparing::default()
    }
}

/// `legend` is the part of `sentences` that comes before the examples.
pub fn for_function(
    legend: &[Sentence],
    sentences: &[Sentence],
    examples: &[Example],
) -> Comparing {
    // In `2, nums = [1,2,_]`, the list is what has an order.
    let value = |example: &Example| {
        let answer =
            example.output.split_once("= [").filter(|_| !literal::starts_call(&example.output));
        let answer = answer
            .map_or(example.output.clone(), |(_, list)| format!("[{}", list.replace('_', "null")));
        serde_json::from_str(&answer.replace('\'', "\""))
            .or_else(|_| serde_json::from_str(&answer))
            .ok()
    };
    let answers: Vec<Value> = examples.iter().filter_map(value).collect();
    let is_class = examples
        .iter()
        .all(|example| example.input.starts_with("[\"") && example.output.starts_with("[null"));
    let is_list = examples.iter().any(|example| example.output.starts_with('['))
        || answers.iter().any(Value::is_array);
    let reading = if is_list { order::read(legend, sentences, &answers) } else { Reading::Kept };
    let mut order = match reading {
        Reading::Free(freedom) if is_class => {
            Freedom { outer: freedom.outer || freedom.inner, inner: false }
        }
        Reading::Free(freedom) => freedom,
        Reading::Implied(freedom) if !is_class => freedom,
        _ => Freedom::default(),
    };
    // An explanation that offers the same groups, turned round, shows that they have no order.
    let is_explained = |freedom| {
        let mut offers = sentences.iter().filter(|sentence| wording::offers_another(sentence));
        offers.all(|sentence| order::explains(sentence, &answers, freedom))
    };
    let with_groups = Freedom { inner: true, ..order };
    if order.outer && !is_explained(order) && is_explained(with_groups) {
        order = with_groups;
    }
    let offers_more = order == Freedom::default() || !is_explained(order);
    let outputs: Vec<&str> = examples.iter().map(|example| example.output.as_str()).collect();
    let is_number = answers.iter().any(Value::is_number);
    let is_text = answers.iter().any(Value::is_string);
    let is_open = |sentence: &Sentence| {
        // The best over any choice is one number.
        (wording::allows_several(sentence) && !(is_number && sentence.has("最大|最小|最少|最多")))
            || (order == Freedom::default() && wording::presents_as_one(sentence, &outputs))
            || (offers_more && wording::offers_another(sentence))
            || (is_text && order::frees_order(sentence))
    };
    let is_truth = !answers.is_empty() && answers.iter().all(Value::is_boolean);
    let has_fractions = examples.iter().any(|example| wording::has_fraction(&example.output));
    let unstated = match reading {
        Reading::Unstated(sentence) => {
            raised(Doubt::Order, std::slice::from_ref(sentence), |_| true)
        }
        _ => None,
    };
    Comparing {
        order,
        tolerance: has_fractions
            .then(|| wording::tolerance(sentences).unwrap_or(wording::USUAL_TOLERANCE)),
        any_case: false,
        in_place: wording::is_in_place(legend),
        doubt: raised(Doubt::HiddenApi, legend, wording::needs_hidden_api)
            .or_else(|| {
                raised(Doubt::Random, legend, |sentence| is_class && wording::is_random(sentence))
            })
            .or_else(|| {
                raised(Doubt::SeveralAnswers, sentences, |sentence| !is_truth && is_open(sentence))
            })
            .or_else(|| raised(Doubt::HiddenApi, legend, wording::gives_a_ring))
            .or(unstated),
    }
}
