//! What a statement's words say about comparing answers: how close, in which letter case, and
//! whether the example's answer is the only right one.

use super::literal;
use super::phrase::Sentence;

/// What LeetCode allows, also where a statement does not repeat it.
pub const USUAL_TOLERANCE: f64 = 1e-5;

const ABOUT_ERROR: &str =
    "error|within|precision|toleran|differ|误差|相差|以内|之内|范围内|誤差|오차";

const ANY_CASE: [&str; 5] = [
    "output|print|answer * in any case|in either case|in any letter case|in any register|in arbitrary case",
    "output|answer|checker|judge ~ case-insensitive|case insensitive|not case-sensitive|not case sensitive",
    "in any case ~ upper|lower",
    "大文字|小文字 * 区別しません|区別されません|どちらでも",
    "출력 * 대소문자 ~ 상관|무관",
];

const SEVERAL: &[&str] = &[
    "return|output|print ~ any of them|any one|any of these|any of the|any such|any valid",
    "return any$|output any$|print any$|returns any$|returning any$|return one of$|returns one of$|return an arbitrary",
    "if|when * multiple|several|many|more than one|not unique * answer|solution|output * any$",
    "any answer|any solution|any of them|any valid|any such|any one|any of the * accepted|considered correct",
    "multiple|several|other|another ~ answer|solution|output * accepted|allowed|also",
    "be multiple|be several|be many|are multiple ~ correct answer|valid answer|correct output",
    "other valid answer|another valid answer|other possible solution|other possible answer|another acceptable",
    "any order that",
    "any$ * satisf|meet * is accepted|be accepted",
    "any of them|any one of them ~ printed|output|returned",
    "find any$ * and return|satisf|fulfil",
    "返回任意|返回任何|返回任一|找出任意一个|返回一个任意",
    "返回 * 的任意|的任一|的任何一",
    "返回|输出 ~ 任意一个|任意一种|任何一个|任何一种|任一|其中任|任意可能|任何满足|任意满足|任意有效|任何有效的|任意的|任意符合|任何符合",
    "多个|多种|多组|不止一|不唯一 * 答案|解|结果 * 任意|任何|任一",
    "答案|解 ~ 不止一|不唯一|多个|多种 * 任意|任何|任一",
    "其他|其它|另一 ~ 答案|解 * 正确|接受|有效",
    "任何|任意 * 答案 ~ 视为正确|被接受",
    "选择|找出并返回 ~ 任意一个作为答案|任一",
    "複数 * どれ|いずれ|どの * 出力|正解",
    "여러 * 아무|어떤|그중 하나|그 중 하나 * 출력|return|반환",
    "아무거나|아무 것이나|아무것이나 ~ 출력|return|반환",
    "in any order * print|output",
];

/// An explanation that offers another answer.
const ALSO_RIGHT: [&str; 5] = [
    "also ~ accepted|acceptable|correct.|correct,|correct answer|correct output|correct solution|judged correct|valid answer|valid output|valid solution|valid permutation|valid arrangement|valid result|considered correct",
    "both accepted|both are accepted|both acceptable|are accepted answers",
    "也|同样 ~ 接受|可通过|符合题|正确的|正确答案|有效答案|有效的答案|可行答案|满足题目要求的答案|合法的输出|视为正确|视作正确",
    "另一个正确答案|另一个有效答案|都是可行的解|都是有效答案|都是正确答案|都可以是答案",
    "도 정답|でも正解|も正解|も正答",
];

const ONE_OF_SEVERAL: &str =
    "one possible|a possible|one valid|one of the possible|one of the valid|一个可能的|一种可能的";

const RANDOM: [&str; 3] = [
    "return|pick|generate|choose|select|shuffle|返回|选|生成|打乱 * random|随机|equally likely",
    "random|随机 * return|pick|generate|choose|select|shuffle|返回|选|生成|打乱",
    "equally likely",
];

const INTERACTIVE: [&str; 3] = [
    "is an interactive|is interactive|interactive problem|interactive task",
    "交互问题|交互式问题|交互题|交互性问题|インタラクティブ",
    "인터랙티브",
];

const HIDDEN_API: [&str; 6] = [
    "given|call|have|has|using|use|through|via|is a$ ~ api$",
    "given|access|using|use|help of * interface$ * you|only|access|:",
    "not|no$|don't|cannot|can't ~ direct access|access * directly|hidden|unknown|api$",
    "custom testing|a helper function|using a given method|callable function|hidden formula|pre-defined api|predefined api",
    "调用|通过|使用|利用|预定义|给定|给你 ~ api|接口",
    "自定义测试：|自定义测试:|给定方法|不能直接访问|不能直接操作",
];

/// The error that the statement allows, such as `10^{-6}`, `1e-6`, `0.001` or a copied `10-6`.
pub fn tolerance(sentences: &[Sentence]) -> Option<f64> {
    let mut about_error = sentences.iter().filter(|sentence| sentence.has(ABOUT_ERROR));
    about_error.find_map(|sentence| {
        let text =
            sentence.text.replace(['−', '–', '⁻'], "-").replace([' ', '^', '{', '(', '\\'], "");
        let digits = |text: &str| -> String {
            text.chars().map(plain_digit).take_while(char::is_ascii_digit).collect()
        };
        let after = |sign: &str| {
            let mut places = text
                .match_indices(sign)
                .map(|(at, _)| (&text[..at], digits(&text[at + sign.len()..])));
            places
                .find(|(before, _)| {
                    !before.ends_with(|last: char| last.is_ascii_digit() || "|+".contains(last))
                })
                .map(|(_, digits)| digits)
        };
        let is_about_answers =
            sentence.has("accept|correct|absolute|relative|error|within|答案|误差|誤差|오차");
        let power =
            ["10-", "1e-", "1E-"].into_iter().find_map(after).map(|power| format!("1e-{power}"));
        let written = power.or_else(|| after("0.0").map(|digits| format!("0.0{digits}")))?;
        written.parse().ok().filter(|error| is_about_answers && (1e-18..=0.1).contains(error))
    })
}

fn plain_digit(letter: char) -> char {
    "⁰¹²³⁴⁵⁶⁷⁸⁹"
        .chars()
        .zip('0'..='9')
        .find(|&(raised, _)| raised == letter)
        .map_or(letter, |(_, digit)| digit)
}

/// Whether a number in this answer has a fractional part.
pub fn has_fraction(answer: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    literal::outside_strings(answer).any(|(at, letter)| {
        letter == '.' && answer[..at].ends_with(is_digit) && answer[at + 1..].starts_with(is_digit)
    })
}

pub fn allows_any_case(sentences: &[Sentence]) -> bool {
    sentences.iter().any(|sentence| sentence.has_any(&ANY_CASE))
}

pub fn allows_several(sentence: &Sentence) -> bool {
    let has_one_answer = "not need to return|not allowed|error|误差|in any order$|of any valid|in any valid|into any valid|任意顺序|任何顺序|任意两|任意次|任意数量|任何东西|任何值|任何内容";
    sentence.has_any(SEVERAL)
        && (!sentence.has(has_one_answer)
            || sentence.has("any order that|any of them|return any$|任一"))
}

pub fn offers_another(sentence: &Sentence) -> bool {
    sentence.has_any(&ALSO_RIGHT)
}

/// Whether an explanation presents an example's own answer as one of several.
pub fn presents_as_one(sentence: &Sentence, answers: &[&str]) -> bool {
    let is_named = |answer: &&str| {
        sentence.text.replace(' ', "").replace('，', ",").contains(&answer.trim().replace(' ', ""))
    };
    let is_either =
        |answer: &&str| sentence.text.starts_with(&format!("Either {} or ", answer.trim()));
    let is_long = |answer: &&&str| answer.starts_with(['[', '"']) && answer.len() > 4;
    (sentence.has(ONE_OF_SEVERAL) && answers.iter().take(10).filter(is_long).any(is_named))
        || answers.iter().take(10).any(is_either)
}

/// Whether the statement asks for a change in place, and nowhere for a value to be returned.
pub fn is_in_place(legend: &[Sentence]) -> bool {
    let returns = |sentence: &Sentence| {
        sentence.has("return|返回") && !sentence.has("not|n't|不 ~ return|返回")
    };
    legend.iter().any(|sentence| sentence.has("in-place|in place$|原地|就地"))
        && !legend.iter().any(returns)
}

pub fn is_random(sentence: &Sentence) -> bool {
    sentence.has_any(&RANDOM)
}

pub fn is_interactive(sentence: &Sentence) -> bool {
    sentence.has_any(&INTERACTIVE)
}

/// An example prints such a list as it does any other, so only the site's own setup closes it.
pub fn gives_a_ring(sentence: &Sentence) -> bool {
    sentence.has("given|给定|给你 * circular linked list|循环链表")
}

pub fn needs_hidden_api(sentence: &Sentence) -> bool {
    sentence.has_any(&HIDDEN_API) || is_interactive(sentence)
}
