//! Says whether an input is valid.

use anyhow::{bail, Result};

use crate::build::HelperProgram;
use crate::constraints::Constraints;
use crate::files::shown;
use crate::files::text::Normalized;
use crate::interface::{self, Interface, ParseError};
use crate::language::crash;
use crate::model::limits::Limits;
use crate::model::Problem;
use crate::process::{Ending, Runner};

pub struct Validator<'a> {
    pub problem: &'a Problem,
    pub programs: Vec<HelperProgram>,
    /// What stands in for the programs where there are none.
    pub constraints: Result<Option<Constraints>>,
}

/// How much of a problem's rules its inputs are held to.
pub enum Coverage {
    Whole,
    /// All but these lines of the constraints.
    Except(Vec<String>),
    /// With why the constraints are of no use, if there are any.
    Nothing(Option<String>),
}

impl Validator<'_> {
    pub fn coverage(&self) -> Coverage {
        match &self.constraints {
            Err(error) => Coverage::Nothing(Some(format!("{error:#}"))),
            Ok(None) if self.programs.is_empty() => Coverage::Nothing(None),
            Ok(Some(constraints)) if !constraints.unchecked().is_empty() => Coverage::Except(
                constraints.unchecked().iter().map(|line| line.text.clone()).collect(),
            ),
            Ok(_) => Coverage::Whole,
        }
    }

    /// The input without the accidents of how it was saved: one text for each call that it holds.
    pub fn normalize(&self, input: &[u8]) -> Result<Vec<Vec<u8>>, ParseError> {
        if let Some(interface) = &self.problem.running.interface {
            if is_long_and_numeric(input, interface) {
                // Values would take many times the memory of their text.
                interface.encode(input, None)?;
                return Ok(vec![input.iter().copied().filter(|&byte| byte != b' ').collect()]);
            }
            return Ok(interface
                .calls(input)?
                .iter()
                .map(|call| interface::canonical(call).into_bytes())
                .collect());
        }
        let mut text = Normalized::file(input).into_bytes()?;
        text.extend(text.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
        Ok(vec![text])
    }

    /// Why the input is not valid, if it is not.
    pub fn objection(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        let texts = match self.normalize(input) {
            Ok(texts) => texts,
            Err(error) => return Ok(Some(error.to_string())),
        };
        if let Ok(Some(constraints)) = &self.constraints {
            return Ok(texts.iter().find_map(|text| constraints.check(text)));
        }
        for validator in &self.programs {
            for text in &texts {
                if let Some(reason) = objection(runner, validator, text)? {
                    return Ok(Some(reason));
                }
            }
        }
        Ok(None)
    }
}

fn objection(
    runner: &mut Runner,
    validator: &HelperProgram,
    text: &[u8],
) -> Result<Option<String>> {
    let HelperProgram { helper, program } = validator;
    let text = runner.scratch()?.file(text)?;
    let launch = program.launch(Limits::HELPER).with_arguments(&helper.arguments);
    let outcome = runner.run(launch, Some(&text))?;
    if outcome.ending == Ending::Exited(helper.protocol.accepts()) {
        return Ok(None);
    }
    let (name, said) = (shown(&helper.source), crash::said(&outcome));
    match outcome.ending {
        Ending::Exited(_) if crash::programming_error(&outcome.stderr.text()).is_some() => {
            bail!("the validator {name} died of its own error: {said}")
        }
        Ending::Exited(status @ (42 | 126 | 127)) => bail!(
            "the validator {name} exited with status {status}, which is no verdict under the {} \
             protocol\n{said}",
            helper.protocol
        ),
        Ending::Exited(_) | Ending::Signaled(_) => {
            Ok(Some(if said.is_empty() { "the validator gives no reason".into() } else { said }))
        }
        ending => bail!("the validator {ending}\n{said}"),
    }
}

/// Whether this is one long call that is canonical but for spaces: integers in arrays, with an
/// argument a line.
fn is_long_and_numeric(input: &[u8], interface: &Interface) -> bool {
    let is_json = |line: &[u8]| serde_json::from_slice::<serde::de::IgnoredAny>(line).is_ok();
    let lines = || input.split_inclusive(|&byte| byte == b'\n');
    input.len() > 1 << 16
        && input.ends_with(b"\n")
        && input.iter().all(|byte| byte.is_ascii_digit() || b"-,[] \n".contains(byte))
        && lines().count() == interface.parameters().len()
        && lines().all(is_json)
}
