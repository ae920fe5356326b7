//! The labels and headings by which sites divide a statement.

use std::sync::LazyLock;

use crate::statement::literal;
use crate::statement::phrases::{lower, Phrase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// An example's input, or the section that describes the input.
    Input,
    Output,
    /// A label that is only ever used for a sample of a stdin problem.
    SampleInput,
    SampleOutput,
    /// The right answer, in a site's report of a failed test.
    Expected,
    Example,
    /// A table of examples.
    Table,
    Explanation,
    Constraints,
    /// What follows is not the problem: a harder variant, or someone's solution.
    Appendix,
    /// What follows belongs to the site: sources, tags, comments and links.
    Footer,
    /// Any other heading.
    Heading,
    /// Code lay here, between two comments.
    Break,
}

const LABELLED: [(Phrase, Mark); 13] = [
    (Phrase::SampleInputLabel, Mark::SampleInput),
    (Phrase::SampleOutputLabel, Mark::SampleOutput),
    (Phrase::InputLabel, Mark::Input),
    (Phrase::OutputLabel, Mark::Output),
    (Phrase::ExpectedLabel, Mark::Expected),
    (Phrase::ExampleLabel, Mark::Example),
    (Phrase::TableLabel, Mark::Table),
    (Phrase::ExplanationLabel, Mark::Explanation),
    (Phrase::ConstraintsLabel, Mark::Constraints),
    (Phrase::HeadingLabel, Mark::Heading),
    (Phrase::AppendixLabel, Mark::Appendix),
    (Phrase::FollowUpLabel, Mark::Appendix),
    (Phrase::FooterLabel, Mark::Footer),
];

struct Label {
    text: &'static str,
    first: char,
    phrase: Phrase,
    mark: Mark,
}

/// The longest come first, so that a label wins over one that is its prefix.
static LABELS: LazyLock<Vec<Label>> = LazyLock::new(|| {
    let mut labels = Vec::new();
    for (phrase, mark) in LABELLED {
        for text in phrase.words() {
            let at = labels.partition_point(|other: &Label| other.text.len() >= text.len());
            let first = text.chars().next().unwrap_or_default();
            labels.insert(at, Label { text, first, phrase, mark });
        }
    }
    labels
});

/// Whether the line is the text of a button that sites put beside an example.
pub fn is_button(line: &str) -> bool {
    line.starts_with(|first: char| !first.is_ascii_digit()) && Phrase::Button.lists(line.trim())
}

/// Whether the line ends with such a button.
pub fn has_button(line: &str) -> bool {
    let line = line.trim_end().to_lowercase();
    Phrase::Button.words().any(|button| line.ends_with(button))
}

/// The mark that a line starts with, and where the text after it starts. A label counts if it is
/// alone on its line or a colon follows it, since a sentence may start with the same word.
pub fn find(line: &str) -> Option<(Mark, usize)> {
    let text =
        line.trim_start_matches(|sign: char| sign.is_whitespace() || "#*_>-[【`".contains(sign));
    let first = lower(text.chars().next().filter(|first| first.is_alphabetic())?);
    let is_bold = line[..line.len() - text.len()].contains(['*', '_']);
    LABELS.iter().filter(|label| label.first == first).find_map(|label| {
        let (mark, after) = (label.mark, after_label(text, label.text)?);
        // USACO says in brackets where the input comes from.
        let aside = after.trim().strip_prefix('(').and_then(|inner| inner.strip_suffix("):"));
        let after =
            aside.filter(|_| label.text.contains(' ')).map_or(after, |_| &after[after.len()..]);
        let is_closing = |sign: char| sign.is_whitespace() || "*_]】".contains(sign);
        let is_number = |sign: char| sign.is_numeric() || sign == '#' || is_closing(sign);
        let mut rest = after.trim_start_matches(is_number);
        if matches!(mark, Mark::SampleInput | Mark::SampleOutput) {
            rest = without_remark(rest);
        }
        rest = Phrase::Button.words().find_map(|button| after_label(rest, button)).unwrap_or(rest);
        let rest = match rest.trim_start_matches(is_closing).strip_prefix([':', '：']) {
            Some(rest) if is_bold => rest.trim_start().trim_start_matches(['*', '_']),
            Some(rest) => rest,
            None if rest.trim_start_matches(is_closing).is_empty() => {
                // `Output 5` has its value on the line, and `Output #5` is numbered.
                let value = after.trim_start_matches(is_closing);
                let is_value = matches!(mark, Mark::Output | Mark::Expected)
                    && value.starts_with(char::is_numeric);
                if is_value {
                    value
                } else {
                    ""
                }
            }
            None => {
                let value = after.trim_start_matches([' ', '\t', '*']);
                let has_value = matches!(mark, Mark::Input | Mark::Output | Mark::Expected)
                    && starts_value(value);
                let is_whole = label.phrase == Phrase::FollowUpLabel;
                (has_value || is_whole).then_some(value)?
            }
        };
        Some((mark, line.len() - rest.len()))
    })
}

/// What is left of a sample's label after a remark in brackets or a final full stop.
fn without_remark(rest: &str) -> &str {
    let remark = rest.strip_prefix('(').and_then(|inside| inside.split_once(')'));
    let rest = remark.map_or(rest, |(_, after)| after);
    rest.trim_end().strip_prefix('.').filter(|after| after.is_empty()).map_or(rest, |_| "")
}

/// The two labels of a table that has a sample's input and output side by side.
pub fn side_by_side(line: &str) -> Option<(&str, &str)> {
    let (left, right) = line.trim().split_once('\t')?;
    let alone = |cell: &str| find(cell).filter(|&(_, end)| end == cell.len()).map(|(mark, _)| mark);
    matches!(
        (alone(left)?, alone(right)?),
        (Mark::SampleInput, Mark::SampleOutput) | (Mark::Input, Mark::Output)
    )
    .then_some((left, right))
}

fn starts_value(text: &str) -> bool {
    literal::starts_call(text)
        || ["true", "false", "null"].contains(&text.trim())
        || text.trim().parse::<f64>().is_ok()
}

/// The text after `label`, whatever its letter case and the spaces between its words.
fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut may_space = true;
    label.chars().try_fold(text, |text, wanted| {
        let text =
            if may_space || !wanted.is_ascii() { text.trim_start_matches(' ') } else { text };
        may_space = wanted == ' ';
        if may_space {
            return Some(text);
        }
        text.strip_prefix(|letter: char| lower(letter) == wanted)
    })
}

/// Cuts a line that holds several parts of an example, as when its line ends were lost.
pub fn separate(line: &str) -> Vec<&str> {
    let is_part = |text: &str| {
        let is_part = |mark| {
            matches!(
                mark,
                Mark::Example | Mark::Input | Mark::Output | Mark::Expected | Mark::Explanation
            )
        };
        find(text).filter(|&(mark, end)| is_part(mark) && text[..end].contains([':', '：']))
    };
    let mut parts = Vec::new();
    let mut rest = line;
    while let Some((_, start)) = is_part(rest).filter(|(mark, _)| *mark != Mark::Explanation) {
        let tail = &rest[start..];
        let could_start = |&(at, letter): &(usize, char)| {
            let starts_word = !tail[..at].ends_with(|last: char| last.is_ascii_alphabetic());
            (letter.is_alphabetic() && !letter.is_ascii())
                || (letter.is_ascii_uppercase() && starts_word)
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
