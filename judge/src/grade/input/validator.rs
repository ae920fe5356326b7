//! Says whether an input is valid.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{bail, Result};

use crate::build::HelperProgram;
use crate::constraints::Constraints;
use crate::files::text::Normalized;
use crate::files::{self, shown};
use crate::grade::working_folder;
use crate::interface::{self, Interface, ParseError};
use crate::language::crash;
use crate::model::limits::Limits;
use crate::model::{Case, CaseSettings, Fault, Problem, Protocol};
use crate::process::{Ending, Runner};

pub struct Validator<'a> {
    pub problem: &'a Problem,
    pub programs: Vec<HelperProgram>,
    /// Used in place of the programs if there are none.
    pub constraints: Result<Option<Constraints>>,
}

/// How many of a problem's rules are checked.
pub enum Coverage {
    Whole,
    /// All but these lines of the constraints.
    Except(Vec<String>),
    /// With the reason why the constraints cannot be used, if there are any.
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

    /// The input in a form that does not depend on how it was saved: one text for each call in it.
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

    /// Like [`Self::objection`], for a file, which may be a case with its own arguments, groups and
    /// files. It is read into memory only if it must be parsed here.
    pub fn objection_to_file(&self, runner: &mut Runner, input: &Path) -> Result<Option<String>> {
        let (problem, settings) = (self.problem, self.problem.settings_of(input));
        if problem.running.interface.is_some() || matches!(self.constraints, Ok(Some(_))) {
            return self.check(runner, &files::read(input)?, settings);
        }
        // The ICPC format prescribes the encoding and the line ends, so its validators check them.
        let is_icpc = problem.is_published() && problem.checking.protocol == Protocol::Kattis;
        if is_icpc || self.programs.is_empty() {
            return self.ask_programs(runner, input, settings);
        }
        let normalized = runner.scratch()?.file(self.open_normalized(input)?)?;
        self.ask_programs(runner, &normalized, settings)
    }

    /// The fault of a stored case whose input is not valid.
    pub fn fault_of(
        &self,
        runner: &mut Runner,
        Case { input, .. }: &Case,
    ) -> Result<Option<Fault>> {
        let fault = |reason| Fault::at(input, format!("{} is invalid: {reason}", shown(input)));
        Ok(self.objection_to_file(runner, input)?.map(fault))
    }

    /// Why the input is not valid, if it is not.
    pub fn objection(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        self.check(runner, input, &CaseSettings::default())
    }

    fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        settings: &CaseSettings,
    ) -> Result<Option<String>> {
        let texts = match self.normalize(input) {
            Ok(texts) => texts,
            Err(error) => return Ok(Some(error.to_string())),
        };
        if let Ok(Some(constraints)) = &self.constraints {
            return Ok(texts.iter().find_map(|text| constraints.check(text)));
        }
        for text in texts.iter().filter(|_| !self.programs.is_empty()) {
            let file = runner.scratch()?.file(text.as_slice())?;
            if let Some(reason) = self.ask_programs(runner, &file, settings)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    fn ask_programs(
        &self,
        runner: &mut Runner,
        input: &Path,
        settings: &CaseSettings,
    ) -> Result<Option<String>> {
        let groups = settings.groups.iter().map(Some);
        for group in groups.chain(settings.groups.is_empty().then_some(None)) {
            for validator in &self.programs {
                if let Some(reason) = ask(runner, validator, input, settings, group)? {
                    let place = group.map(|name| format!("for the group {name}, "));
                    return Ok(Some(place.unwrap_or_default() + &reason));
                }
            }
        }
        Ok(None)
    }
}

fn ask(
    runner: &mut Runner,
    validator: &HelperProgram,
    input: &Path,
    settings: &CaseSettings,
    group: Option<&String>,
) -> Result<Option<String>> {
    let HelperProgram { helper, program } = validator;
    let arguments = settings.validator_arguments.get(&helper.source).unwrap_or(&helper.arguments);
    let launch = program.launch(Limits::HELPER).with_arguments(arguments);
    let mut launch = launch.with_arguments(group.into_iter().flat_map(|name| ["--group", name]));
    // It runs among the files of its own folder and those of the case.
    let mut copies = Vec::new();
    for folder in settings.files.iter().chain([&helper.source]).filter(|path| path.is_dir()) {
        copies.extend(files::tree(folder)?);
    }
    let folder = (!copies.is_empty()).then(|| working_folder::with_copies(runner, &copies));
    let folder = folder.transpose()?;
    launch.directory = folder.as_ref().map(|folder| folder.path().into()).or(launch.directory);
    let outcome = runner.run(launch, Some(input))?;
    if outcome.ending == Ending::Exited(helper.protocol.accepts()) {
        return Ok(None);
    }
    let (name, said) = (shown(&helper.source), crash::said(&outcome));
    match outcome.ending {
        Ending::Exited(_) if crash::programming_error(&outcome.stderr.text()).is_some() => {
            bail!("the validator {name} died of its own error: {said}")
        }
        Ending::Exited(status @ (42 | 126 | 127)) => bail!(
            "the validator {name} exited with status {status}, which has no meaning under the {} \
             protocol\n{said}",
            helper.protocol
        ),
        Ending::SUCCESS => Ok(Some(format!(
            "the validator {name} exited with status 0, but under the {} protocol only {} means valid",
            helper.protocol,
            helper.protocol.accepts()
        ))),
        ending @ (Ending::Exited(_) | Ending::Signaled(_)) if said.is_empty() => {
            Ok(Some(format!("the validator {ending}, and gives no reason")))
        }
        Ending::Exited(_) | Ending::Signaled(_) => Ok(Some(said)),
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
