//! Examples of a function as LeetCode prints them: `Input:`, the arguments, `Output:`, the answer.

use super::lines::{self, Line};
use super::literal::{self, Nesting};
use super::marks::{self, Mark};
use super::{phrase, Example};

pub fn read(lines: &[Line]) -> Vec<Example> {
    let marked: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].mark.is_some_and(|mark| mark != Mark::Break))
        .collect();
    let mut examples = Vec::new();
    for (index, &at) in marked.iter().enumerate() {
        let next = |count: usize| marked.get(index + count).copied().unwrap_or(lines.len());
        match (lines[at].mark, lines.get(next(1)).and_then(|line| line.mark)) {
            (Some(Mark::Appendix), _) if !examples.is_empty() => break,
            (Some(Mark::Input), Some(Mark::Output)) => {
                let found = example(&lines[at..next(1)], &lines[next(1)..next(2)]);
                let explanation = &lines[next(1)..next(3)];
                examples.extend(found.map(|example| with_prefix(example, explanation)));
            }
            // Statements have been seen to label their arguments as an output.
            (Some(Mark::Output), Some(Mark::Output)) if lines[at].rest().contains(" = ") => {
                examples.extend(example(&lines[at..next(1)], &lines[next(1)..next(2)]));
            }
            _ => {}
        }
    }
    examples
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
    let prefix = phrase::sentences(explanation).iter().find_map(|sentence| {
        let list = literal::leading(&sentence.text[sentence.text.rfind('[')?..])?;
        let elements = literal::split(list.get(1..list.len() - 1)?, |letter| letter == ',');
        let is_demanded =
            sentence.has("first|前|第一个 * should be|must be|应为|应该是|应该为 ~ [");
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
    for line in
        lines.iter().filter(|line| !line.rest().is_empty() && !marks::is_button(line.rest()))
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
            None => lines::unescape(line.rest().trim_start_matches("> ").trim_end_matches('\\')),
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
