//! What a statement says about the order of a function's answer.

use serde_json::Value;

use super::phrase::Sentence;
use super::{literal, wording};

/// Which levels of a list may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Freedom {
    pub outer: bool,
    pub inner: bool,
}

const ANY_ORDER: [&str; 11] = [
    "return|output|print|answer$|result$ * any order|any arbitrary order|an arbitrary order|arbitrary order|no particular order|whatever order",
    "order of|order that|order in which ~ output|answer|result|return * not matter|n't matter|not important|irrelevant",
    "order of the elements ~ may be changed|can be changed",
    "order ~ not matter|n't matter * accept|answer|return",
    "任意顺序|任何顺序|任意次序|任意的顺序|任何的顺序 ~ 返回|输出|给出",
    "返回|答案|结果|输出|解集 * 任意顺序|任何顺序|任意次序|顺序不限|顺序任意|顺序随意|不限顺序",
    "不考虑|不要求|不必考虑|不用考虑 ~ 顺序",
    "任意顺序|任何顺序 ~ 答案",
    "数组中的元素|列表中的元素 ~ 任意顺序",
    "输出|答案|结果|返回 * 顺序 ~ 不重要|无关紧要|不影响|没有要求|不作要求|不做要求|无所谓",
    "순서는 상관|순서에 상관|순서와 상관|순서 상관|임의의 순서 * return|반환|출력",
];

/// Sentences in which something other than the answer is in any order.
const OTHER_ORDER: [&str; 2] = [
    "concatenat|arrang|rearrang|perform|complet|appl|select|visit|process|remov|correspond|driver * any order|arbitrary order",
    "任意顺序|任何顺序 ~ 连接|执行|完成|重新|拼接|串联|提供",
];

/// Things whose own elements have no order.
const SETS: &str =
    "triplet|quadruplet|combination|subset|power set|connections|三元组|四元组|组合|子集|幂集|连接";
const GROUPS: &str = "group|分组|一组|在一起";
const SORTED: &str = "sort|ascending|descending|increasing|decreasing|lexicograph";
const ORDERED_INSIDE: &str = "sorted|ascending|descending|increasing|decreasing|coordinates|permutation|升序|降序|递增|坐标|顺序排列的";

/// Only the numbers inside the answer's lists may move.
const ONLY_INSIDE: [&str; 4] = [
    "return the indices|return the integers|return the values|return the numbers|return the elements ~ any order",
    "integers|elements|values|numbers|indices ~ in the lists|in each|within each|inside each",
    "each level|each list|each row|每一层|每个列表|列表中的 * order|顺序",
    "任意顺序|任何顺序 ~ 下标",
];

const ASKS_FOR_ALL: [&str; 3] = [
    "return all$|find all$|generate all$|return every$",
    "return ~ list of all$|array of all$|list containing all$|array containing all$",
    "返回|找出|找到|生成|列出 * 所有|全部 ~ 可能|组合|路径|不重复|不同",
];
const ASKS_FOR_SOME: [&str; 4] = [
    "返回|找出|找到 * 所有|全部",
    "return the$|returns the$|return a list of|return an array of|return a 2d list of ~ words|strings|numbers|\
     integers|elements|values|nodes|cells|indices|pairs|names|ids$ ~ that$|which$|who$|whose$",
    "return ~ list of|array of|列表 ~ coordinates|坐标",
    "返回 * 的坐标|网格坐标",
];
const NAMES_AN_ORDER: &str = "order|sort|ascending|descending|increasing|decreasing|lexicograph|alphabetic|left to right|top to bottom|\
    traversal|the head|the root of the|quer|answer[|ans[|res[|result[i] is|output[|ith$|i-th|i^th|after|in place|in-place|for each|for every|\
    顺序|排序|升序|降序|递增|递减|字典序|从左|从上|遍历|查询|之后|原地|排列|有序|操作后|[i]表示|[i]是|对于每|链表";

pub enum Reading<'a> {
    Kept,
    /// The statement frees it.
    Free(Freedom),
    /// It asks for all things of a kind and names no order, and sites then take any.
    Implied(Freedom),
    /// This sentence asks for some things and names no order.
    Unstated(&'a Sentence),
}

pub fn frees_order(sentence: &Sentence) -> bool {
    sentence.has_any(&ANY_ORDER)
        && (!sentence.has_any(&OTHER_ORDER)
            || sentence.has("return ~ any order|any arbitrary order")
            || sentence.has("返回答案|返回结果"))
}

/// `legend` is what comes before the examples.
pub fn read<'a>(legend: &'a [Sentence], all: &[Sentence], answers: &[Value]) -> Reading<'a> {
    let groups =
        || answers.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_array);
    let is_nested = groups().next().is_some();
    let holds_words = groups().flatten().any(Value::is_string);
    let asking = || {
        legend.iter().filter(|sentence| {
            sentence.has("return|find|group|answer|solution|返回|找出|请你|答案|一组|分组")
        })
    };
    let holds_sets = || {
        is_nested
            && asking().any(|sentence| sentence.has(SETS) || (holds_words && sentence.has(GROUPS)))
            && !asking().any(|sentence| sentence.has(ORDERED_INSIDE))
    };
    let mut freeing = all
        .iter()
        .filter(|sentence| {
            frees_order(sentence)
                || (wording::offers_another(sentence) && sentence.has("not matter|不影响"))
        })
        .peekable();
    if freeing.peek().is_some() {
        if is_nested && freeing.all(|sentence| sentence.has_any(&ONLY_INSIDE)) {
            return Reading::Free(Freedom { outer: false, inner: true });
        }
        return Reading::Free(Freedom { outer: true, inner: holds_sets() });
    }
    // This may speak of the answer or of something else.
    let vague = legend.iter().find(|each| each.has("order ~ not matter|n't matter"));
    let is_sorted = asking().any(|sentence| sentence.has(SORTED));
    if let Some(sentence) = vague.filter(|_| !is_sorted) {
        return Reading::Unstated(sentence);
    }
    let request = legend.iter().find(|sentence| sentence.has_any(&ASKS_FOR_ALL));
    let names_order = |sentence: &Sentence| sentence.has(NAMES_AN_ORDER);
    let is_about_answer = |sentence: &&Sentence| {
        sentence.has("return|answer|result|output|sort|返回|答案|结果|输出|排序")
    };
    // A site may want plain numbers ascending without saying so.
    let has_no_natural_order = is_nested || answers.iter().any(|answer| answer[0].is_string());
    match request.or_else(|| legend.iter().find(|sentence| sentence.has_any(&ASKS_FOR_SOME))) {
        None => Reading::Kept,
        Some(sentence)
            if names_order(sentence) || legend.iter().filter(is_about_answer).any(names_order) =>
        {
            Reading::Kept
        }
        Some(_) if request.is_some() && has_no_natural_order && !legend.iter().any(names_order) => {
            Reading::Implied(Freedom { outer: true, inner: holds_sets() })
        }
        Some(sentence) => Reading::Unstated(sentence),
    }
}

/// Whether each list that the sentence offers is one of the answers, reordered as `freedom` allows.
pub fn explains(sentence: &Sentence, answers: &[Value], freedom: Freedom) -> bool {
    let mut rest = sentence.text.as_str();
    while let Some(list) = rest.find('[').and_then(|at| {
        rest = &rest[at..];
        literal::leading(rest)
    }) {
        rest = &rest[list.len()..];
        let is_new = |offered: Value| {
            answers.iter().all(|answer| sorted(answer, freedom) != sorted(&offered, freedom))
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
