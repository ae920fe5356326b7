//! Examples of a function under labels: `Input:`, the arguments, `Output:`, the answer.

use super::{panel, Example, Found};
use crate::statement::literal::{self, Nesting};
use crate::statement::page::{self, Line, Mark};
use crate::statement::phrases::Phrase;
use crate::statement::sentence;

pub fn read(lines: &[Line]) -> Found {
    let marked: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].mark.is_some_and(|mark| mark != Mark::Break))
        .collect();
    let start = |index: usize| marked.get(index).copied().unwrap_or(lines.len());
    let mark = |index: usize| lines.get(start(index)).and_then(|line| line.mark);
    let part = |index: usize| &lines[start(index)..start(index + 1)];
    let mut found = Found::default();
    let (mut headings, mut inputs, mut is_past_problem) = (0, 0, false);
    for index in 0..marked.len() {
        let label = &lines[start(index)];
        let expected = panel::expected_after(index, &mark);
        let answer = match (label.mark, mark(index + 1)) {
            (Some(Mark::Input), _) if expected.is_some() => expected,
            _ if is_past_problem => None,
            (Some(Mark::Input), Some(Mark::Output)) => Some(index + 1),
            // Some statements label the arguments as an output by mistake.
            (Some(Mark::Output), Some(Mark::Output)) if label.rest().contains(" = ") => {
                Some(index + 1)
            }
            _ => None,
        };
        if let Some((at, example)) =
            answer.and_then(|at| Some((at, example(part(index), part(at))?)))
        {
            found.add(start(index), with_prefix(example, &lines[start(at)..start(at + 2)]));
            headings += usize::from(
                expected.is_some() && mark(index.saturating_sub(1)) != Some(Mark::Example),
            );
        }
        match label.mark {
            // The user may add the next example at the end of the page.
            Some(Mark::Example)
                if is_past_problem && label.number() == Some(headings as u32 + 1) =>
            {
                (headings, is_past_problem) = (headings + 1, false);
            }
            _ if is_past_problem => {}
            Some(Mark::Appendix) => is_past_problem = !found.examples.is_empty(),
            Some(Mark::Example) => headings += usize::from(label.number().is_some()),
            Some(Mark::Input) => inputs += usize::from(literal::starts_call(label.rest())),
            _ => {}
        }
    }
    Found { headed: headings.max(inputs), ..found }
}

fn example(input: &[Line], output: &[Line]) -> Option<Example> {
    let mut arguments = join(input, false);
    // A full stop after the last list ends the statement's sentence.
    arguments.truncate(arguments.len() - usize::from(arguments.ends_with("].")));
    // `Input: 121` names no parameter, but a program's stdin would start on a line of its own.
    let is_inline =
        !input[0].rest().is_empty() && !arguments.contains('\n') && is_values(&arguments);
    let answer = join(output, true);
    let answer = without_remark(&answer);
    ((literal::starts_call(&arguments) || is_inline) && !answer.is_empty())
        .then(|| Example { input: format!("{arguments}\n"), output: format!("{answer}\n") })
}

/// An answer that is a length takes the prefix that its explanation demands, as in "the first 2
/// elements should be [1,2]". The length alone would pass a solution that changes nothing.
fn with_prefix(example: Example, explanation: &[Line]) -> Example {
    let Ok(length) = example.output.trim().parse::<usize>() else { return example };
    let Some((name, _)) = example.input.split_once(" = [") else { return example };
    let prefix = sentence::sentences(explanation, 0).iter().find_map(|sentence| {
        let list = literal::leading(&sentence.text[sentence.text.rfind('[')?..])?;
        let elements = literal::split(list.get(1..list.len() - 1)?, |letter| letter == ',');
        let is_demanded = sentence.says(Phrase::DemandedPrefix);
        (is_demanded && elements.len() == length).then(|| list.to_owned())
    });
    let name = name.rsplit(' ').next().unwrap_or(name);
    let output = prefix.map_or(example.output, |list| format!("{length}, {name} = {list}\n"));
    Example { output, ..example }
}

fn is_values(text: &str) -> bool {
    let is_value = |piece: &&str| {
        literal::starts_call(piece)
            || piece.parse::<f64>().is_ok()
            || ["true", "false"].contains(piece)
    };
    literal::split(text, |letter| letter == ',').iter().all(is_value)
}

/// The text of these lines, or of as many as one value needs.
fn join(lines: &[Line], one_value: bool) -> String {
    let mut text = String::new();
    let mut nesting = Nesting::default();
    for line in lines.iter().filter(|line| !line.rest().is_empty() && !page::is_button(line.rest()))
    {
        if !text.is_empty() {
            if one_value && !nesting.is_open() && !text.ends_with([',', '=']) {
                break;
            }
            // Tools wrap a statement at spaces when they make a comment of it.
            text.push(if nesting.in_string() { ' ' } else { '\n' });
        }
        let piece = match line.block {
            Some(_) => line.rest().to_owned(),
            None => page::unescape(line.rest().trim_start_matches("> ").trim_end_matches('\\')),
        };
        for (at, letter) in piece.char_indices() {
            match (nesting.feed(letter), letter) {
                (true, '/') if piece[at..].starts_with("//") => break,
                (true, '`' | '*' | '。') => {}
                (true, '，') => text.push(','),
                _ => text.push(letter),
            }
        }
        text.truncate(text.trim_end().len());
    }
    text.trim().to_owned()
}

/// Drops what follows the answer on its line, as in `3 (two ones and a two)`.
fn without_remark(answer: &str) -> &str {
    let scalar = || {
        let value = answer.split([' ', '(', '（']).next()?.trim_end_matches('.');
        (is_values(value) && !value.ends_with(',') && !answer.contains('=')).then_some(value)
    };
    literal::leading(answer).or_else(scalar).unwrap_or(answer)
}
