//! Runs a program once, on an input that has no expected output.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::{CaseGuard, Judgement, Reason, Rules};
use crate::build::{Program, Style};
use crate::model::{NamedFiles, Problem};
use crate::process::{Outcome, Refusal, Runner, Stream};

/// A program waits this long for a person.
const WAIT_FOR_TYPING: Duration = Duration::from_secs(24 * 60 * 60);

impl<'a> Rules<'a> {
    /// No checker or interactor has to build for a run that judges nothing.
    pub fn without_helpers(problem: &'a Problem) -> Self {
        Self {
            shared_usage: None,
            problem,
            limits: problem.running.limits,
            rivals: Default::default(),
            guard: CaseGuard::of(problem),
            checker: None,
            interactor: None,
        }
    }

    /// The judgement is a pass unless the program crashed or broke a limit.
    pub fn run_once(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
    ) -> Result<(Judgement, Outcome)> {
        let outcome = self.run(runner, program, input)?;
        self.unjudged(program, outcome)
    }

    /// Whether the program can start before all of its input is known.
    pub fn can_converse(&self, program: &Program) -> bool {
        program.style() == Style::Stdin
            && self.problem.running.files == NamedFiles::default()
            && program.working_files.is_empty()
            && !program.opened_files.needs_input_file()
    }

    /// The same as a dialogue on the judge's stdin. It also returns what was typed.
    pub fn converse(
        &self,
        runner: &Runner,
        program: &Program,
        show: impl FnMut(Stream, &[u8]),
    ) -> Result<((Judgement, Outcome), Vec<u8>)> {
        let mut launch = program.launch(self.limits);
        launch.limits.wall = WAIT_FOR_TYPING;
        let (outcome, typed) = runner.converse(launch, show)?;
        Ok((self.unjudged(program, outcome)?, typed))
    }

    fn unjudged(&self, program: &Program, mut outcome: Outcome) -> Result<(Judgement, Outcome)> {
        let reason = self.failure_or_flaw(program, &mut outcome)?.unwrap_or(Reason::Accepted);
        let usage = Some((outcome.usage, program.limits(self.limits)));
        let mut judgement = Judgement { usage, ..reason.into() };
        judgement.keep_stderr(program, outcome.stderr.clone());
        judgement.explain(outcome.refusal.as_ref());
        // With no answer to compare, nothing else would show that the output went astray.
        if let Some(refusal @ Refusal::Case(_)) = &outcome.refusal {
            judgement.reason = Reason::Unjudged(refusal.to_string());
        }
        if let Err(change) = self.guard.ensure_unchanged() {
            judgement.reason = Reason::Unjudged(change.to_string());
        }
        Ok((judgement, outcome))
    }
}
