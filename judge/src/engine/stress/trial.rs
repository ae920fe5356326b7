//! Runs the solution and the reference on one input, in new processes. Only a trial gives a verdict.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::answers::Answers;
use crate::build::{Program, Warm};
use crate::grade::input::{Draw, InputSource};
use crate::grade::{Judgement, Reason, Rules};
use crate::language::crash;
use crate::model::limits::{Limits, Usage};
use crate::model::{Doubt, Problem, Verdict};
use crate::process::{Ending, Output, Runner};

/// After this many crashes of the reference in new processes, its warm crashes are believed too.
const CRASHES_TO_CONFIRM: u32 = 3;

/// The programs of a stress test, and what has been learned about them.
pub struct Trials<'a> {
    pub rules: Rules<'a>,
    pub source: &'a InputSource<'a>,
    pub solution: Warm,
    pub reference: Option<Warm>,
    pub answers: Answers,
    /// Whether an input may break a rule that was not enforced.
    may_be_invalid: bool,
    reference_crashes: AtomicU32,
    pub(super) keeps_state: AtomicBool,
    checker_needs_answers: AtomicBool,
    /// Whether the two programs gave different answers where several may be right.
    answers_differ: AtomicBool,
}

/// The limits of one trial.
#[derive(Clone, Copy)]
pub struct Budget {
    pub solution: Limits,
    /// `None` leaves the reference out.
    pub reference: Option<Limits>,
}

pub enum Trial {
    Passed(Cost),
    /// The reference showed that the problem does not allow the input.
    Rejected,
    Failed(Failure),
    ReferenceFailed(Judgement),
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub solution: Usage,
    /// `None` if the reference did not run.
    pub reference: Option<Duration>,
}

pub struct Failure {
    /// `None` if no reference answered.
    pub expected: Option<Vec<u8>>,
    pub actual: Vec<u8>,
    pub judgement: Judgement,
}

impl Failure {
    pub(super) fn new(
        expected: Option<Vec<u8>>,
        output: Option<Output>,
        judgement: Judgement,
    ) -> Result<Self> {
        // Output that exceeded its limit is too large to keep.
        let output = output.filter(|_| judgement.verdict() != Verdict::OutputLimit);
        let actual = output.map(Output::into_bytes).transpose()?.unwrap_or_default();
        Ok(Self { expected, actual, judgement })
    }
}

/// An input, with its trial.
pub struct Find {
    pub draw: Draw,
    pub input: Vec<u8>,
    pub trial: Trial,
    pub budget: Budget,
}

impl Find {
    /// A validator is slow, so it checks an input from the constraints only after a failure.
    pub fn is_rejected(&self, runner: &mut Runner, trials: &Trials) -> Result<bool> {
        let source = trials.source;
        Ok(matches!(self.trial, Trial::Rejected)
            || source.breaks_added_rule(&self.input)
            || (source.generator().is_none() && source.objection(runner, &self.input)?.is_some()))
    }
}

/// What must stay the same while a failure is shrunk: the verdict, and how a crash ended.
pub type Symptom = (Verdict, Option<Ending>);

pub fn symptom(judgement: &Judgement) -> Symptom {
    match judgement.reason {
        Reason::Crashed(ending) => (judgement.verdict(), Some(ending)),
        _ => (judgement.verdict(), None),
    }
}

/// Why two different answers would prove nothing. A checker or an interactor removes the doubt.
pub fn doubt(problem: &Problem) -> Option<Doubt> {
    problem
        .checking
        .doubt
        .filter(|&doubt| !doubt.is_narrow() && problem.checking.judging.comparison().is_some())
}

/// An answer that differs only in an order that may not matter is no fault.
pub fn is_fault(judgement: &Judgement) -> bool {
    judgement.failed() && !judgement.doubt.is_some_and(Doubt::is_narrow)
}

pub fn broke_limit(judgement: &Judgement) -> bool {
    matches!(judgement.reason, Reason::Exceeded(_) | Reason::HeapFull)
}

pub fn failed_assertion(judgement: &Judgement) -> bool {
    crash::is_failed_assertion(&judgement.stderr.text())
        || judgement.headline.as_deref().is_some_and(crash::is_failed_assertion)
}

impl<'a> Trials<'a> {
    pub fn new(
        rules: Rules<'a>,
        source: &'a InputSource<'a>,
        solution: Program,
        reference: Option<Program>,
    ) -> Self {
        let can_reject = source.generator().is_none();
        Self {
            rules,
            source,
            solution: Warm::new(solution),
            reference: reference.map(|program| Warm::new(program.into_reference(can_reject))),
            answers: Answers::default(),
            may_be_invalid: can_reject && !source.unenforced_rules().is_empty(),
            reference_crashes: AtomicU32::new(0),
            keeps_state: AtomicBool::new(false),
            checker_needs_answers: AtomicBool::new(false),
            answers_differ: AtomicBool::new(false),
        }
    }

    /// The solution gets the problem's limits. The reference gets this time, or else a helper's.
    pub fn budget(&self, reference_time: Option<Duration>) -> Budget {
        let patient = self.rules.patient().limits;
        let reference = reference_time.map_or(patient, |time| patient.with_cpu(time));
        Budget {
            solution: self.rules.limits,
            reference: self.reference.as_ref().map(|_| reference),
        }
    }

    pub fn checks_answers(&self) -> bool {
        let problem = self.rules.problem;
        problem.checking.judging.is_interactive()
            || (self.reference.is_some() && doubt(problem).is_none())
            || self.relies_on_checker()
    }

    pub(super) fn answers_differ(&self) -> bool {
        self.answers_differ.load(Relaxed)
    }

    /// Even if several answers are right, the reference's own is one of them. So the answers are
    /// compared until they first differ.
    pub(super) fn compares_answers(&self) -> bool {
        self.checks_answers() || !self.answers_differ()
    }

    /// Whether the solution failed. Records an answer that differs and may still be right.
    pub(super) fn has_failed(&self, judgement: &Judgement) -> bool {
        let may_be_right = !self.checks_answers() && matches!(judgement.reason, Reason::Differs(_));
        self.answers_differ.fetch_or(may_be_right, Relaxed);
        !may_be_right && is_fault(judgement)
    }

    /// Whether a checker judges the outputs with no reference to give it an answer.
    pub(super) fn relies_on_checker(&self) -> bool {
        self.reference.is_none()
            && self.rules.checker.is_some()
            && !self.checker_needs_answers.load(Relaxed)
    }

    pub fn keeps_state(&self) -> bool {
        self.keeps_state.load(Relaxed)
    }

    /// Whether the reference's crash in a warm process shows that the input is invalid.
    pub(super) fn is_rejection(&self, ending: Ending, stderr: &str) -> bool {
        let is_believed = self.reference_crashes.load(Relaxed) >= CRASHES_TO_CONFIRM;
        !matches!(ending, Ending::Exceeded(_))
            && self.source.generator().is_none()
            && (is_believed || crash::is_failed_assertion(stderr))
    }

    /// The reference can state a missing rule as an assertion. If a rule is known to be missing,
    /// then any other crash probably has that cause too.
    fn is_confirmed_rejection(&self, judgement: &Judgement) -> bool {
        if !matches!(judgement.reason, Reason::Crashed(_)) || self.source.generator().is_some() {
            return false;
        }
        let is_asserted = failed_assertion(judgement);
        self.reference_crashes.fetch_add((self.may_be_invalid && !is_asserted).into(), Relaxed);
        is_asserted || self.may_be_invalid
    }

    pub fn fresh(&self, runner: &mut Runner, input: &[u8], budget: Budget) -> Result<Trial> {
        let input = runner.scratch()?.file(input)?;
        let (mut expected, mut cost) = (None, Cost::default());
        if let Some((reference, limits)) = self.reference.as_ref().zip(budget.reference) {
            let rules = Rules { limits, ..self.rules.clone() };
            let (answer, usage) = match rules.answer(runner, &reference.program, &input)? {
                Ok(answer) => answer,
                Err(judgement) if self.is_confirmed_rejection(&judgement) => {
                    return Ok(Trial::Rejected)
                }
                Err(judgement) => return Ok(Trial::ReferenceFailed(judgement)),
            };
            let answer = answer.into_bytes()?;
            if !self.source.allows_answer(&answer) {
                return Ok(Trial::Rejected);
            }
            self.answers.add(&answer);
            (expected, cost.reference) = (Some(answer), Some(usage.cpu));
        }
        let (rules, program) =
            (Rules { limits: budget.solution, ..self.rules.clone() }, &self.solution.program);
        let is_judged = rules.interactor.is_some()
            || self.relies_on_checker()
            || (expected.is_some() && self.compares_answers());
        let (judgement, actual) = if is_judged {
            let file = expected.as_deref().map(|text| runner.scratch()?.file(text)).transpose()?;
            rules.judge_with_output(runner, program, &input, file.as_deref())?
        } else {
            (rules.judge_ending(runner, program, &input)?, None)
        };
        let lacks_answer = matches!(judgement.reason, Reason::NoExpectedOutput(_));
        self.checker_needs_answers.fetch_or(lacks_answer, Relaxed);
        if lacks_answer || !self.has_failed(&judgement) {
            cost.solution = judgement.usage.unwrap_or_default().0;
            return Ok(Trial::Passed(cost));
        }
        Failure::new(expected, actual, judgement).map(Trial::Failed)
    }
}
