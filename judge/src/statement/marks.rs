//! The labels and headings by which sites divide a statement.

use super::literal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// An example's input, or the section that describes the input.
    Input,
    Output,
    /// A label that is only ever used for a sample of a stdin problem.
    SampleInput,
    SampleOutput,
    Example,
    /// Programmers' table of examples.
    Table,
    Explanation,
    Constraints,
    /// What follows is not the problem: a harder variant, or someone's solution.
    Appendix,
    /// Any other heading.
    Heading,
    Break,
}

/// In lower case and without spaces. A label comes before any that is a prefix of it.
const LABELS: [(Mark, &str); 10] = [
    (
        Mark::SampleInput,
        "sampleinput exampleinput 入力例 예제입력 입력예제 입력예시 样例输入 输入样例",
    ),
    (
        Mark::SampleOutput,
        "sampleoutput exampleoutput 出力例 예제출력 출력예제 출력예시 样例输出 输出样例",
    ),
    (Mark::Explanation, "explanation 解释 解釋 입출력예설명 입출력예에대한설명 입출력설명"),
    (Mark::Table, "입출력예제 입출력예시 입출력예 예제입출력"),
    (Mark::Input, "inputformat input 输入格式 输入 輸入 入力 입력"),
    (Mark::Output, "outputformat output 输出格式 输出 輸出 出力 출력"),
    (Mark::Example, "examples example samples sample 输入输出样例 示例 样例 예시"),
    (
        Mark::Constraints,
        "constraints constraint 提示 限制 约束条件 约束 数据范围 制約 제한사항 제한조건 제한",
    ),
    (
        Mark::Appendix,
        "follow-upexample follow-up followup 进阶 solutions editorial 解法 题解 풀이 \
         seenthisquestioninarealinterviewbefore?",
    ),
    (
        Mark::Heading,
        "notes note hints hint scoring interaction problemstatement description 注意 说明 問題文 \
         部分点 문제설명 문제 힌트 노트 출처 알고리즘분류 서브태스크 채점및기타정보 비슷한문제",
    ),
];

/// The text of the button that sites put beside a sample.
const BUTTONS: [&str; 4] = ["copy", "복사", "复制", "コピー"];

pub fn is_button(line: &str) -> bool {
    BUTTONS.iter().any(|button| line.trim().eq_ignore_ascii_case(button))
}

/// The mark that a line starts with, and where the text after it starts. A label counts if it is
/// alone on its line or a colon follows it, since a sentence may start with the same word.
pub fn find(line: &str) -> Option<(Mark, usize)> {
    let text =
        line.trim_start_matches(|sign: char| sign.is_whitespace() || "#*_>-[【`".contains(sign));
    let first = text.chars().next().filter(|first| first.is_alphabetic())?.to_ascii_lowercase();
    let is_bold = line[..line.len() - text.len()].contains(['*', '_']);
    let labels = LABELS.iter().flat_map(|(mark, labels)| labels.split(' ').map(move |l| (mark, l)));
    labels.filter(|(_, label)| label.starts_with(first)).find_map(|(&mark, label)| {
        let after = after_label(text, label)?;
        let is_closing = |sign: char| sign.is_whitespace() || "*_]】".contains(sign);
        let is_number = |sign: char| sign.is_numeric() || sign == '#' || is_closing(sign);
        let mut rest = after.trim_start_matches(is_number);
        rest = BUTTONS.iter().find_map(|button| after_label(rest, button)).unwrap_or(rest);
        let rest = match rest.trim_start_matches(is_closing).strip_prefix([':', '：']) {
            Some(rest) if is_bold => rest.trim_start().trim_start_matches(['*', '_']),
            Some(rest) => rest,
            None if rest.trim_start_matches(is_closing).is_empty() => {
                // `Output 5` has its value on the line, and `Output #5` is numbered.
                let value = after.trim_start_matches(is_closing);
                let is_value = mark == Mark::Output && value.starts_with(char::is_numeric);
                if is_value {
                    value
                } else {
                    ""
                }
            }
            None => {
                let value = after.trim_start_matches([' ', '\t', '*']);
                let has_value = matches!(mark, Mark::Input | Mark::Output) && starts_value(value);
                let is_whole = mark == Mark::Appendix && label.starts_with("follow");
                (has_value || is_whole).then_some(value)?
            }
        };
        Some((mark, line.len() - rest.len()))
    })
}

fn starts_value(text: &str) -> bool {
    literal::starts_call(text)
        || ["true", "false", "null"].contains(&text.trim())
        || text.trim().parse::<f64>().is_ok()
}

/// The text after `label`, whatever its letter case and spacing.
fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    label.chars().try_fold(text, |text, wanted| {
        text.trim_start_matches(' ')
            .strip_prefix(|letter: char| letter.to_ascii_lowercase() == wanted)
    })
}

/// Cuts a line that holds several parts of an example, as when its line ends were lost.
pub fn separate(line: &str) -> Vec<&str> {
    let is_part = |text: &str| {
        let is_part =
            |mark| matches!(mark, Mark::Example | Mark::Input | Mark::Output | Mark::Explanation);
        find(text).filter(|&(mark, end)| is_part(mark) && text[..end].contains([':', '：']))
    };
    let mut parts = Vec::new();
    let mut rest = line;
    while let Some((_, start)) = is_part(rest).filter(|(mark, _)| *mark != Mark::Explanation) {
        let tail = &rest[start..];
        let could_start = |&(at, letter): &(usize, char)| {
            matches!(letter, '输' | '解')
                || (matches!(letter, 'I' | 'O' | 'E') && !tail[..at].ends_with(char::is_alphabetic))
        };
        let next = literal::outside_strings(tail)
            .filter(could_start)
            .find(|&(at, _)| is_part(&tail[at..]).is_some());
        let Some((at, _)) = next else { break };
        let cut = start + tail[..at].trim_end_matches('*').len();
        // A label that is repeated, as in `Output: Output: 1`, is one label.
        if !rest[start..cut].trim().is_empty()
            || is_part(rest).map(|(mark, _)| mark) == Some(Mark::Example)
        {
            parts.push(&rest[..cut]);
        }
        rest = &rest[cut..];
    }
    parts.push(rest);
    parts
}
