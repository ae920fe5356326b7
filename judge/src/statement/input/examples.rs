//! Reads a problem's constraints together with its examples.

use std::fs;

use anyhow::{Context, Result};

use crate::constraints::Constraints;
use crate::files::shown;
use crate::interface::{canonical, Interface};
use crate::model::Problem;

const MOST_EXAMPLES: usize = 20;
const LARGEST_EXAMPLE: u64 = 1 << 16;

/// `None` for a problem that has no constraints.
pub fn constraints_of(
    problem: &Problem,
    interface: Option<&Interface>,
) -> Result<Option<Constraints>> {
    let Some(text) = &problem.constraints else { return Ok(None) };
    super::read(text, interface, &examples(problem, interface)?).map(Some)
}

/// The same with the rules that the user added. For a function, those alone are enough.
pub fn narrowed_constraints_of(problem: &Problem, added: &[String]) -> Result<Option<Constraints>> {
    let interface = problem.running.interface.as_ref();
    if added.is_empty() {
        return constraints_of(problem, interface);
    }
    let text = problem.constraints.as_deref().or(interface.map(|_| "")).context(
        "--constraint needs the names of the input's values; give a statement that describes the input",
    )?;
    super::read_with_added(text, added, interface, &examples(problem, interface)?).map(Some)
}

fn examples(problem: &Problem, interface: Option<&Interface>) -> Result<Vec<Vec<u8>>> {
    // An example can refute a line. If a stored problem's other cases could too, none of them
    // would ever be found invalid.
    let cases = problem.cases.list.iter().filter(|case| case.is_example() || problem.id.is_none());
    let mut examples = Vec::new();
    for case in cases.filter(|case| case.input_size() <= LARGEST_EXAMPLE).take(MOST_EXAMPLES) {
        let input =
            fs::read(&case.input).with_context(|| format!("cannot read {}", shown(&case.input)))?;
        examples.push(match interface.map(|interface| interface.calls(input.as_slice())) {
            Some(Ok(calls)) => {
                with_names(&input, calls.iter().map(|call| canonical(call)).collect())
            }
            _ => input,
        });
    }
    Ok(examples)
}

/// Puts the statement's names back on the arguments of a lone call, since its constraints use them.
fn with_names(written: &[u8], canonical: String) -> Vec<u8> {
    let written = String::from_utf8_lossy(written);
    let unquoted = written
        .split('"')
        .step_by(2)
        .flat_map(|part| part.split('=').rev().skip(1).collect::<Vec<_>>().into_iter().rev());
    let names: Vec<_> = unquoted
        .filter_map(|before| {
            before
                .trim_end()
                .rsplit(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
                .next()
        })
        .collect();
    match names.len() == canonical.lines().count() {
        true => names
            .iter()
            .zip(canonical.lines())
            .flat_map(|(name, value)| [name, " = ", value, "\n"])
            .collect::<String>()
            .into(),
        false => canonical.into(),
    }
}
