//! One case under a checker or an interactor, which may ask for the solution to be run again.

use std::path::Path;

use anyhow::{bail, Result};

use super::check::external::CheckerCall;
use super::check::protocol::{earned, Ruling};
use super::rules::failure;
use super::{Reason, Rules};
use crate::build::{HelperProgram, Program};
use crate::model::limits::Usage;
use crate::model::{CaseSettings, Credit, Protocol};
use crate::process::{Outcome, Runner};

/// For a problem that does not say.
const MOST_PASSES: usize = 16;

impl Rules<'_> {
    /// Asks the checker about `first`, the outcome of a run that ended well.
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        program: &Program,
        checker: &HelperProgram,
        [input, expected]: [&Path; 2],
        first: Outcome,
    ) -> Result<(Reason, Outcome)> {
        let settings = self.problem.settings_of(input);
        let call = CheckerCall::new(runner, self.problem, input, Some(expected))?;
        let mut first = Some(first);
        self.passes(&call, input, |input| {
            let outcome = match first.take() {
                Some(outcome) => outcome,
                None => self.run_with(runner, program, input, settings)?,
            };
            if let Some(reason) = failure(program, &outcome) {
                return Ok((reason, outcome));
            }
            let output = runner.scratch()?.file(outcome.output.open()?)?;
            Ok((self.reason("checker", call.check(runner, checker, &output)?, settings)?, outcome))
        })
    }

    pub(super) fn interact(
        &self,
        runner: &mut Runner,
        program: &Program,
        interactor: &HelperProgram,
        input: &Path,
        expected: Option<&Path>,
    ) -> Result<(Reason, Outcome)> {
        let settings = self.problem.settings_of(input);
        let call = CheckerCall::new(runner, self.problem, input, expected)?;
        let checker = self.checker.as_ref();
        let checker = checker.filter(|_| interactor.helper.protocol == Protocol::Testlib);
        self.passes(&call, input, |_| {
            let mut launch = program.launch(self.limits);
            let _folder = self.prepare_folder(runner, program, &mut launch, None, settings)?;
            let (outcome, ruling) = call.interact(runner, launch, interactor)?;
            let reason = match (ruling, failure(program, &outcome), checker) {
                (
                    Some(ruling @ (Ruling::Rejected(_) | Ruling::Broken(..) | Ruling::Points(..))),
                    ..,
                ) => self.reason("interactor", ruling, settings)?,
                (_, Some(reason), _) => reason,
                (.., Some(checker)) => {
                    let ruling = call.check(runner, checker, &call.interactor_output())?;
                    self.reason("checker", ruling, settings)?
                }
                (ruling, ..) => {
                    self.reason("interactor", ruling.unwrap_or(Ruling::Accepted), settings)?
                }
            };
            Ok((reason, outcome))
        })
    }

    /// The last pass decides. The limits hold for each pass, so the usage is the greatest of any.
    fn passes(
        &self,
        call: &CheckerCall,
        input: &Path,
        mut pass: impl FnMut(&Path) -> Result<(Reason, Outcome)>,
    ) -> Result<(Reason, Outcome)> {
        let most = self.problem.checking.most_passes.unwrap_or(MOST_PASSES);
        let (mut input, mut peak) = (input.to_owned(), Usage::default());
        for _ in 0..most {
            let (reason, mut outcome) = pass(&input)?;
            let usage = outcome.usage;
            peak = Usage {
                cpu: peak.cpu.max(usage.cpu),
                wall: peak.wall.max(usage.wall),
                memory: peak.memory.max(usage.memory),
                output: usage.output,
            };
            outcome.usage = peak;
            match call.next_pass()? {
                Some(next) if reason.is_pass() => input = next,
                _ => return Ok((reason, outcome)),
            }
        }
        bail!("the checker asks for more than the {most} passes that are allowed")
    }

    fn reason(&self, by: &'static str, ruling: Ruling, settings: &CaseSettings) -> Result<Reason> {
        let is_scored = self.problem.checking.scoring.is_some();
        Ok(match ruling {
            Ruling::Accepted => Reason::Accepted,
            Ruling::Scored(credit) if is_scored => Reason::Scored(credit),
            Ruling::Scored(Credit::Share(share)) => {
                self.reason(by, earned(share, String::new()), settings)?
            }
            Ruling::Scored(Credit::Points(points)) if points > 0.0 => Reason::Accepted,
            Ruling::Partial(share, message) => Reason::Partial(by, share, message),
            Ruling::Points(points, message) if is_scored => {
                let share = match settings.full_points.unwrap_or(1.0) {
                    // On a case that is worth nothing, such as a sample, any points are enough.
                    0.0 => f64::from(u8::from(points > 0.0)),
                    full if (0.0..=full).contains(&points) => points / full,
                    full => bail!("the {by} gave {points} points, where the most is {full}"),
                };
                self.reason(by, earned(share, message), settings)?
            }
            Ruling::Points(points, _) | Ruling::Scored(Credit::Points(points)) => bail!(
                "the {by} gave {points} points, but the problem does not say what a case is worth; give it groups with points"
            ),
            Ruling::Rejected(message) => Reason::Rejected(by, message),
            Ruling::Broken(ending, message) => Reason::BrokenHelper(by, ending, message),
        })
    }
}
