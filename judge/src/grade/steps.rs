//! The steps of judging one by one, for a caller that runs programs itself or has no answer.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::rules::repeat_alone_if_slow;
use super::{Judgement, Reason, Rules};
use crate::build::Program;
use crate::process::{Outcome, Output, Runner};

impl Rules<'_> {
    /// Whether a run is nothing but bytes in and bytes out.
    pub fn uses_only_streams(&self) -> bool {
        let files = &self.problem.running.files;
        self.interactor.is_none() && files.input.is_none() && files.output.is_none()
    }

    /// What the program reads, for this input.
    pub fn stdin_of<'a>(&self, program: &Program, input: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        let Some(interface) = self.called_as(program) else { return Ok(input.into()) };
        let mut stream = Vec::new();
        interface.encode(input, None)?.read_to_end(&mut stream)?;
        Ok(stream.into())
    }

    /// The verdict on what a program wrote, given what the reference wrote.
    pub fn compare_outputs(
        &self,
        runner: &mut Runner,
        input: &[u8],
        [reference, program]: [&Program; 2],
        [expected, actual]: [&[u8]; 2],
    ) -> Result<Judgement> {
        let mut expected = Output::Short(expected.to_vec());
        if let Some(flaw) = self.raise(reference, &mut expected)? {
            return Ok(flaw.into());
        }
        let scratch = runner.scratch()?;
        let (input, expected) = (scratch.file(input)?, scratch.file_of(expected)?);
        let (reason, _) = self.assess(
            runner,
            program,
            &input,
            Some(&expected),
            Outcome::of_output(actual.to_vec()),
        )?;
        Ok(Judgement::from(reason).doubted(self))
    }

    /// Runs a program whose answer cannot be checked. It is accepted if it ends within its limits.
    pub fn judge_ending(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
    ) -> Result<Judgement> {
        let (reason, outcome) = repeat_alone_if_slow(runner, program, |runner| {
            let mut outcome = self.run(runner, program, input)?;
            Ok((self.failure_or_flaw(program, &mut outcome)?.unwrap_or(Reason::Accepted), outcome))
        })?;
        Ok(self.conclude(program, reason, outcome).0)
    }
}
