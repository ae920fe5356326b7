//! Reads a problem's statement as people paste it: text from a browser, Markdown or HTML, alone or
//! in a source file's comments.

mod calls;
pub mod comments;
mod comparison;
mod header;
mod html;
pub mod input;
mod lines;
mod literal;
mod marks;
mod order;
mod phrase;
mod samples;
mod sections;
mod table;
mod wording;

use self::comparison::Comparing;
use self::header::Header;
use self::input::promises;
use self::lines::Line;
use self::marks::Mark;

/// The labels of examples that are recognized, for an error message.
pub const MARKS: &str = include_str!("marks.txt");

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub output: String,
}

/// Whose marks the examples have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    LeetCode,
    Programmers,
    AtCoder,
    Baekjoon,
    Codeforces,
    Other,
}

#[derive(Debug)]
pub struct Statement {
    pub examples: Vec<Example>,
    pub constraints: Option<String>,
    pub header: Header,
    pub layout: Layout,
    pub comparing: Comparing,
}

impl Statement {
    pub fn parse(text: &str) -> Self {
        let lines = lines::split(&if html::is_html(text) {
            html::to_markdown(text)
        } else {
            text.to_owned()
        });
        let (layout, found) = examples(&lines);
        // A page in two languages has each sample twice.
        let mut seen = std::collections::HashSet::new();
        let examples: Vec<Example> =
            found.into_iter().filter(|example| seen.insert(example.input.clone())).collect();

        let starts_examples = |line: &Line| match line.mark {
            Some(Mark::Input) => layout == Layout::LeetCode,
            mark => matches!(mark, Some(Mark::SampleInput | Mark::Table | Mark::Output)),
        };
        let first = lines.iter().position(starts_examples).unwrap_or(lines.len());
        let end = (first..lines.len()).find(|&at| lines[at].mark == Some(Mark::Appendix));
        let lines = &lines[..end.unwrap_or(lines.len())];
        let mut sentences = phrase::sentences(&lines[..first]);
        let legend = sentences.len();
        sentences.extend(phrase::sentences(&lines[first..]));

        let is_function = matches!(layout, Layout::LeetCode | Layout::Programmers);
        let mut constraints = sections::constraints(lines, !is_function);
        if let (Some(text), Some(example), Layout::LeetCode) =
            (&mut constraints, examples.first(), layout)
        {
            let prose: Vec<_> = lines[..first].iter().map(Line::prose).collect();
            text.extend(
                promises::promises(&prose, &example.input, text)
                    .into_iter()
                    .map(|line| line + "\n"),
            );
        }
        if let (Some(text), false) = (&mut constraints, is_function) {
            let legend = lines.iter().take_while(|line| line.mark != Some(Mark::Constraints));
            let prose: Vec<_> = legend.take(first).map(Line::prose).collect();
            let promised = promises::of_stdin(&prose, text).into_iter().map(|line| line + "\n");
            text.insert_str(
                text.find("\nInput\n").unwrap_or(text.len()),
                &String::from_iter(promised),
            );
        }
        Self {
            constraints,
            header: header::read(lines),
            comparing: if is_function {
                comparison::for_function(&sentences[..legend], &sentences, &examples)
            } else {
                comparison::for_program(&sentences)
            },
            layout,
            examples,
        }
    }
}

fn examples(lines: &[Line]) -> (Layout, Vec<Example>) {
    let has = |text: &str| lines.iter().any(|line| line.text.to_lowercase().contains(text));
    let labelled = samples::labelled(lines);
    if let Some(label) = lines
        .iter()
        .find(|line| line.mark == Some(Mark::SampleInput))
        .filter(|_| !labelled.is_empty())
    {
        let layout = match () {
            () if label.text.contains("예제") => Layout::Baekjoon,
            () if samples::is_atcoder(label)
                && (has("standard input in the following") || has("入力例")) =>
            {
                Layout::AtCoder
            }
            () => Layout::Other,
        };
        return (layout, labelled);
    }
    let is_codeforces = has("limit per test") || has("inputcopy");
    type Reader = fn(&[Line]) -> Vec<Example>;
    let readers: [(Layout, Reader); 3] = [
        (Layout::Programmers, table::read),
        (Layout::LeetCode, calls::read),
        (if is_codeforces { Layout::Codeforces } else { Layout::Other }, samples::under_examples),
    ];
    let readers =
        readers.into_iter().filter(|(layout, _)| !is_codeforces || *layout == Layout::Codeforces);
    let mut found = readers.map(|(layout, read)| (layout, read(lines)));
    found.find(|(_, examples)| !examples.is_empty()).unwrap_or((Layout::Other, Vec::new()))
}

#[cfg(test)]
mod tests;
