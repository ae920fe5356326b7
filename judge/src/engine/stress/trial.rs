//! The solution and the reference on one input, in fresh processes. Only this gives a verdict.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::build::{Program, Warm};
use crate::grade::input::InputSource;
use crate::grade::{Judgement, Reason, Rules};
use crate::model::limits::{Limits, Usage};
use crate::model::{Doubt, Problem, Verdict};
use crate::process::{Ending, Output, Runner};

pub struct Trials<'a> {
    pub rules: Rules<'a>,
    pub source: &'a InputSource<'a>,
    pub solution: Warm,
    pub reference: Option<Warm>,
    pub(super) keeps_state: AtomicBool,
    checker_needs_answers: AtomicBool,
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
    /// By the reference, as an input that the problem does not allow.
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

/// What must stay the same while a failure is shrunk: the verdict, and how a crash ended.
pub type Symptom = (Verdict, Option<Ending>);

pub fn symptom(judgement: &Judgement) -> Symptom {
    match judgement.reason {
        Reason::Crashed(ending) => (judgement.verdict(), Some(ending)),
        _ => (judgement.verdict(), None),
    }
}

/// Why no mismatch would prove anything, unless a checker or an interactor settles it.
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
            keeps_state: AtomicBool::new(false),
            checker_needs_answers: AtomicBool::new(false),
        }
    }

    /// The problem's limits for the solution, and this much time or plenty for the reference.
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

    /// Whether a checker judges the outputs with no reference to give it an answer.
    pub(super) fn relies_on_checker(&self) -> bool {
        self.reference.is_none()
            && self.rules.checker.is_some()
            && !self.checker_needs_answers.load(Relaxed)
    }

    pub fn keeps_state(&self) -> bool {
        self.keeps_state.load(Relaxed)
    }

    /// Constraints can miss a rule of the problem, which the reference then states as an assertion.
    pub(super) fn is_rejection(&self, ending: Ending, stderr: &str) -> bool {
        self.source.generator().is_none()
            && !matches!(ending, Ending::Exceeded(_))
            && crate::language::crash::is_failed_assertion(stderr)
    }

    pub fn fresh(&self, runner: &mut Runner, input: &[u8], budget: Budget) -> Result<Trial> {
        let input = runner.scratch()?.file(input)?;
        let (mut expected, mut cost) = (None, Cost::default());
        if let Some((reference, limits)) = self.reference.as_ref().zip(budget.reference) {
            let rules = Rules { limits, ..self.rules.clone() };
            let (answer, usage) = match rules.timed_answer(runner, &reference.program, &input)? {
                Ok(answer) => answer,
                Err(Judgement { reason: Reason::Crashed(ending), stderr, headline, .. })
                    if self.is_rejection(
                        ending,
                        &(stderr.text() + headline.as_deref().unwrap_or("")),
                    ) =>
                {
                    return Ok(Trial::Rejected)
                }
                Err(judgement) => return Ok(Trial::ReferenceFailed(judgement)),
            };
            let answer = answer.into_bytes()?;
            if !self.source.allows_answer(&answer) {
                return Ok(Trial::Rejected);
            }
            (expected, cost.reference) = (Some(answer), Some(usage.cpu));
        }
        let (rules, program) =
            (Rules { limits: budget.solution, ..self.rules.clone() }, &self.solution.program);
        let is_judged = rules.interactor.is_some()
            || self.relies_on_checker()
            || (expected.is_some() && self.checks_answers());
        let (judgement, actual) = if is_judged {
            let file = expected.as_deref().map(|text| runner.scratch()?.file(text)).transpose()?;
            rules.judge_with_output(runner, program, &input, file.as_deref())?
        } else {
            (rules.judge_ending(runner, program, &input)?, None)
        };
        let lacks_answer = matches!(judgement.reason, Reason::NoExpectedOutput(_));
        self.checker_needs_answers.fetch_or(lacks_answer, Relaxed);
        if lacks_answer || !is_fault(&judgement) {
            cost.solution = judgement.usage.unwrap_or_default().0;
            return Ok(Trial::Passed(cost));
        }
        // A flood of output is no answer worth showing whole.
        let actual = actual.filter(|_| judgement.verdict() != Verdict::OutputLimit);
        let actual = actual.map(Output::into_bytes).transpose()?.unwrap_or_default();
        Ok(Trial::Failed(Failure { expected, actual, judgement }))
    }
}
