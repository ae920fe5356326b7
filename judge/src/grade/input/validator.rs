//! Says whether an input is valid.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{bail, Result};

use crate::build::HelperProgram;
use crate::constraints::Constraints;
use crate::files::text::Normalized;
use crate::files::{self, shown};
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
        Ok(vec![Normalized::file(input).with_final_line_end().into_bytes()?])
    }

    /// Like [`Self::normalize`], for a file. A stdin problem's input is streamed.
    pub fn open_normalized(&self, input: &Path) -> Result<Box<dyn Read>> {
        Ok(match self.problem.running.interface {
            Some(_) => Box::new(Cursor::new(self.normalize(&files::read(input)?)?.concat())),
            None => Box::new(Normalized::file(files::open(input)?).with_final_line_end()),
        })
    }

    /// Like [`Self::objection`], for a file. It is read into memory only if it must be parsed here.
    pub fn objection_to_file(&self, runner: &mut Runner, input: &Path) -> Result<Option<String>> {
        if self.problem.running.interface.is_some() || matches!(self.constraints, Ok(Some(_))) {
            return self.objection(runner, &files::read(input)?);
        }
        for validator in &self.programs {
            if let Some(reason) = objection(runner, validator, &mut self.open_normalized(input)?)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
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
                if let Some(reason) = objection(runner, validator, &mut text.as_slice())? {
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
    text: &mut dyn Read,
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
