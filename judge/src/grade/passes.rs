//! One case under a checker or an interactor, which may ask for the solution to be run again.

use std::path::Path;

use anyhow::{bail, ensure, Result};

use super::check::external::CheckerCall;
use super::check::protocol::{earned, Ruling};
use super::rules::failure;
use super::{Reason, Rules};
use crate::build::{HelperProgram, Program};
use crate::model::limits::Usage;
use crate::model::{CaseSettings, Credit, PointsRule, Protocol};
use crate::process::{Outcome, Runner};

/// The limit on passes, for a problem that states none.
const MOST_PASSES: usize = 16;

/// An answer that no right output is likely to match.
const DECOY_ANSWER: &[u8] = b"987654321\n";

impl Rules<'_> {
    /// Asks the checker about `first`, the outcome of a run that ended well.
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        program: &Program,
        checker: &HelperProgram,
        input: &Path,
        expected: Option<&Path>,
        first: Outcome,
    ) -> Result<(Reason, Outcome)> {
        let settings = self.problem.settings_of(input);
        let call = CheckerCall::new(runner, self.problem, program, input, expected)?;
        let mut first = Some(first);
        self.passes(&call, input, |input| {
            let lacks_answer = expected.is_none() && first.is_some();
            let outcome = match first.take() {
                Some(outcome) => outcome,
                None => self.run_with(runner, program, input, settings)?,
            };
            if let Some(reason) = failure(program, &outcome) {
                return Ok((reason, outcome));
            }
            let output = runner.scratch()?.file(outcome.output.open()?)?;
            let ruling = call.check(runner, checker, &output)?;
            if lacks_answer {
                // The checker had an empty answer file. If another answer changes its ruling, then
                // it needs the real one.
                let decoy = runner.scratch()?.file(DECOY_ANSWER)?;
                let other = if ruling.accepts() { &decoy } else { &output };
                let probe = CheckerCall::new(runner, self.problem, program, input, Some(other))?;
                if !probe.check_once(runner, checker, &output)?.0.is_like(&ruling) {
                    return Ok((Reason::NoExpectedOutput(outcome.ending), outcome));
                }
            }
            Ok((self.reason("checker", ruling, settings)?, outcome))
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
        let call = CheckerCall::new(runner, self.problem, program, input, expected)?;
        let checker = self.checker.as_ref();
        let checker = checker.filter(|_| interactor.helper.protocol == Protocol::Testlib);
        self.passes(&call, input, |_| {
            let mut launch = program.launch(self.limits);
            let _folder = self.prepare_folder(runner, program, &mut launch, None, settings)?;
            let (outcome, ruling) = call.interact(runner, launch, interactor)?;
            let reason = match (ruling, failure(program, &outcome), checker) {
                (
                    Some(
                        ruling @ (Ruling::Rejected(_)
                        | Ruling::Broken(..)
                        | Ruling::Points(..)
                        | Ruling::Partial(..)),
                    ),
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
        let rule = self.problem.settings_of(input).points;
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
                Some(_) if matches!(reason, Reason::Rejected(..)) => {
                    bail!("the checker rejected the output, but also wrote nextpass.in")
                }
                _ => {
                    check_score(rule, &reason, call)?;
                    return Ok((self.with_wanted_messages(reason, call), outcome));
                }
            }
        }
        bail!("the checker asks for more than the {most} passes that are allowed")
    }

    /// A reason holds only the start of the checker's message. This adds the texts that an audit
    /// looks for, wherever in the message they are.
    fn with_wanted_messages(&self, mut reason: Reason, call: &CheckerCall) -> Reason {
        let submissions = self.problem.kit.submissions.iter();
        let mut wanted: Vec<&str> = submissions.flat_map(|each| each.wanted_messages()).collect();
        if !wanted.is_empty() {
            let whole = call.judge_message();
            wanted.retain(|text| whole.contains(text));
        }
        if !wanted.is_empty() && matches!(reason, Reason::Accepted) {
            reason = Reason::Approved(None, String::new());
        }
        if let Reason::Approved(_, said) | Reason::Rejected(_, said) = &mut reason {
            wanted.retain(|text| !said.contains(text));
            said.extend(wanted.iter().flat_map(|text| ["\n… ", text]));
        }
        reason
    }

    fn reason(&self, by: &'static str, ruling: Ruling, settings: &CaseSettings) -> Result<Reason> {
        let has_groups = self.problem.checking.scoring.is_some();
        let approved = |credit| Reason::Approved(Some(credit), String::new());
        Ok(match ruling {
            Ruling::Accepted => Reason::Accepted,
            Ruling::Scored(_) if settings.points == PointsRule::Ignored => Reason::Accepted,
            Ruling::Scored(Credit::Share(share)) if !has_groups && share < 1.0 => {
                Reason::Partial(by, share, String::new())
            }
            Ruling::Scored(Credit::Points(points)) if !has_groups && points <= 0.0 => bail!(
                "the {by} accepted the output but gave it {points} points, and the problem has no groups that say what this means"
            ),
            Ruling::Scored(credit) => approved(credit),
            Ruling::Measured(score) => approved(Credit::Points(score)),
            Ruling::Partial(share, message) => Reason::Partial(by, share, message),
            Ruling::Points(points, message) => {
                let full = match settings.points {
                    PointsRule::Unbounded if points > 0.0 => {
                        return Ok(approved(Credit::Points(points)))
                    }
                    // On a case that is worth nothing, such as a sample, any points are enough.
                    PointsRule::OutOf(0.0) if points > 0.0 => return Ok(Reason::Accepted),
                    PointsRule::Unbounded | PointsRule::OutOf(0.0) => 1.0,
                    PointsRule::OutOf(full) => full,
                    _ if has_groups => 1.0,
                    _ => bail!(
                        "the {by} gave {points} points, but the problem does not say what a case is worth; give it groups with points, or make the {by} print `Score = {points}` and exit with 0"
                    ),
                };
                ensure!(
                    (0.0..=full).contains(&points),
                    "the {by} gave {points} points, where the most is {full}"
                );
                self.reason(by, earned(points / full, message), settings)?
            }
            Ruling::Rejected(message) => Reason::Rejected(by, message),
            Ruling::Broken(ending, message) => Reason::BrokenHelper(by, ending, message),
        })
    }
}

/// Fails if an output validator broke the ICPC format's rules for scores.
fn check_score(rule: PointsRule, reason: &Reason, call: &CheckerCall) -> Result<()> {
    use PointsRule::{AtMost, Forbidden, Required};
    /// A validator prints few decimals, so a full score may be rounded up by this share.
    const PRINTING_ERROR: f64 = 1e-6;

    let error = match (rule, reason) {
        (Forbidden | AtMost(_) | Required, Reason::Rejected(_, said)) if call.has_score_file() => {
            format!("wrote a score for an output that it rejected: {said}")
        }
        (Forbidden, Reason::Approved(Some(_), _)) => {
            "wrote a score, but the case's group is pass-fail".into()
        }
        (AtMost(_) | Required, Reason::Approved(Some(Credit::Points(points)), _))
            if *points < 0.0 =>
        {
            format!("wrote {points} to score.txt, but a score cannot be negative")
        }
        (AtMost(most), Reason::Approved(Some(Credit::Points(points)), _))
            if *points > most * (1.0 + PRINTING_ERROR) =>
        {
            format!("wrote {points} to score.txt, but the case is worth at most {most}")
        }
        (Required, Reason::Accepted | Reason::Approved(Some(Credit::Share(_)), _)) => {
            "wrote no score.txt, which a group with `max_score: unbounded` needs".into()
        }
        _ => return Ok(()),
    };
    bail!("the output validator {error}")
}
