//! Reports of failed tests that the user pastes from a site. Each is one more example, whose answer
//! is the expected one.
//!
//! Most are taken out before the page is read, since their lines look like samples or a table's
//! rows. A report with the labels of a function's examples stays, and [`expected_after`] finds its
//! answer among those labels.

use super::Example;
use crate::model::ExampleForm;
use crate::statement::literal;
use crate::statement::page::{self, Mark, BREAK};
use crate::statement::phrases::Phrase;

pub struct Panel {
    pub form: ExampleForm,
    input: String,
    answer: String,
}

impl Panel {
    /// Sites end a long text with dots, and show no answer after a crash.
    pub fn is_whole(&self) -> bool {
        let is_cut = |text: &String| text.ends_with("...") || text.ends_with('…');
        !self.answer.is_empty() && !is_cut(&self.input) && !is_cut(&self.answer)
    }

    pub fn example(&self) -> Example {
        Example { input: format!("{}\n", self.input), output: format!("{}\n", self.answer) }
    }

    /// The example of a function, with the parameters' names that `model` has.
    pub fn call(&self, model: Option<&Example>) -> Example {
        let mut lines = model.into_iter().flat_map(|model| model.input.lines());
        let argument = |value: &str| {
            let named = lines.next().and_then(|line| line.split_once(" = "));
            match named.filter(|(name, _)| !name.contains('"')) {
                Some((name, _)) => format!("{name} = {value}\n"),
                None => format!("{value}\n"),
            }
        };
        let values = literal::split(&self.input, |letter| letter == ',');
        Example { input: values.into_iter().map(argument).collect(), ..self.example() }
    }
}

/// The number of the label of the right answer, if the label `input` starts a report. Between the
/// two come the solution's output and perhaps what it printed. `mark` gives each label's meaning.
pub fn expected_after(input: usize, mark: &dyn Fn(usize) -> Option<Mark>) -> Option<usize> {
    let is_between = |at: usize| matches!(mark(at), Some(Mark::Output | Mark::Heading));
    (input + 1..input + 4)
        .find(|&at| !is_between(at))
        .filter(|&at| mark(at) == Some(Mark::Expected))
}

/// The text without its panels, and the panels.
pub fn take(text: &str) -> (String, Vec<Panel>) {
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut kept, mut panels) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let above = kept.iter().rev().take(3).find(|line: &&&str| !line.trim().is_empty());
        let is_headed = above.is_some_and(|line| is_heading(line));
        let Some((panel, length)) =
            of_program(&lines[at..], is_headed).or_else(|| of_function(&lines[at..]))
        else {
            kept.push(*line);
            at += 1;
            continue;
        };
        drop_headings(&mut kept);
        kept.push(BREAK);
        panels.push(panel);
        at += length;
    }
    (kept.join("\n"), panels)
}

/// The panel whose input's label is the first line, and how many lines it has.
fn of_program(lines: &[&str], is_headed: bool) -> Option<(Panel, usize)> {
    let is = |phrase: Phrase, line: &str| phrase.lists(line.trim());
    is(Phrase::InputLabel, lines[0]).then_some(())?;
    let is_next = |line: &&str| is(Phrase::InputLabel, line) || is_heading(line);
    let lines = &lines[..lines[1..].iter().position(is_next).map_or(lines.len(), |at| at + 1)];
    let find = |phrase| lines.iter().position(|line| is(phrase, line));
    let (output, log) = (find(Phrase::PanelOutput)?, find(Phrase::PanelLog));
    let answer = find(Phrase::PanelAnswer).filter(|&at| at > output);
    if log.is_none() && !(is_headed && answer.is_some()) {
        return None;
    }
    let paragraph_end = |label: usize| {
        let is_blank = |at: &usize| lines[*at].trim().is_empty();
        (label + 1..lines.len()).skip_while(is_blank).find(is_blank).unwrap_or(lines.len())
    };
    let end = paragraph_end(log.max(answer)?);
    let part = |lines: Option<&[&str]>| {
        page::normalize(&lines.unwrap_or_default().join("\n"))
            .trim_end()
            .trim_start_matches('\n')
            .to_owned()
    };
    let panel = Panel {
        form: ExampleForm::UnderExamples,
        input: part(lines.get(1..output)),
        answer: part(answer.and_then(|at| lines.get(at + 1..log.unwrap_or(end)))),
    };
    Some((panel, end.max(output + 1)))
}

/// The same for a panel with one row for the arguments, one for the answer, and one for the result.
fn of_function(lines: &[&str]) -> Option<(Panel, usize)> {
    let mut length = 0;
    let mut row = |label: Phrase| {
        let mut filled = lines
            .iter()
            .enumerate()
            .skip(length)
            .take(4)
            .filter(|(_, line)| !line.trim().is_empty());
        let (mut at, line) = filled.next()?;
        let after = label.words().find_map(|word| line.trim_start().strip_prefix(word))?;
        let mut value = after.trim_start().strip_prefix(['\u{3009}', '\u{232A}', '>'])?;
        if value.trim().is_empty() {
            (at, value) = filled.next().map(|(at, line)| (at, *line))?;
        }
        length = at + 1;
        Some(page::normalize(value).trim().to_owned())
    };
    let (input, answer) = (row(Phrase::PanelArguments)?, row(Phrase::PanelAnswer)?);
    row(Phrase::PanelLog);
    Some((Panel { form: ExampleForm::Table, input, answer }, length))
}

fn is_heading(line: &str) -> bool {
    Phrase::PanelHeading.starts(line.trim_start())
}

/// Removes the lines that name a panel's test from the end of the text above the panel.
fn drop_headings(above: &mut Vec<&str>) {
    let mut last = "";
    while let Some(line) = above.pop_if(|line| line.trim().is_empty() || is_heading(line)) {
        last = line;
    }
    // The test's number may stand alone above them. An output's last number has no gap before it.
    if let [.., before, number] = above[..] {
        if is_heading(last) && before.trim().is_empty() && number.trim().parse::<u32>().is_ok() {
            above.pop();
        }
    }
}
