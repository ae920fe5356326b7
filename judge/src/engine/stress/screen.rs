//! Runs the solution and the reference on many inputs in warm processes, and picks out the inputs
//! that seem to fail.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::trial::{symptom, Budget, Symptom, Trial, Trials};
use crate::build::{Job, Reply, Reuse, Warm};
use crate::model::limits::{Limit, Limits};
use crate::model::Verdict;
use crate::process::{Ending, Runner};

pub enum Screened {
    Passed,
    Rejected,
    Suspect(Suspect),
}

#[derive(Default)]
pub struct Suspect {
    /// How the solution seemed to fail, if that is known.
    pub symptom: Option<Symptom>,
    reference: Option<(Reuse, Reply)>,
    solution: Option<(Reuse, Reply)>,
}

impl Trials<'_> {
    /// Whether screening is possible, and faster than a trial.
    pub fn can_screen(&self) -> bool {
        self.rules.uses_only_streams()
            && !self.relies_on_checker()
            && self.programs().all(|warm| warm.program.working_files.is_empty())
            && self.programs().any(|warm| warm.reuse() > Reuse::Fresh)
    }

    /// Moves both programs to the next more isolated way of running.
    pub fn isolate(&self) {
        self.programs().for_each(|warm| warm.give_up(warm.reuse()));
    }

    fn programs(&self) -> impl Iterator<Item = &Warm> {
        self.reference.iter().chain([&self.solution])
    }

    /// Screens the first of `inputs`, and any number of the next. `reuse` says how the solution runs.
    pub fn screen(
        &self,
        runner: &mut Runner,
        inputs: &[&[u8]],
        budget: Budget,
        reuse: Reuse,
    ) -> Result<Vec<Screened>> {
        let unknown = || Ok(vec![Screened::Suspect(Suspect::default())]);
        if !self.can_screen() {
            return unknown();
        }
        let mut inputs = if reuse == Reuse::Fresh { &inputs[..1] } else { inputs };
        let mut expected: Vec<Option<(Reuse, Reply)>> = vec![None; inputs.len()];
        if let Some((reference, limits)) = self.reference.as_ref().zip(budget.reference) {
            let reuse = reference.reuse();
            let replies = self.replies(runner, reference, reuse, inputs, limits)?;
            expected = replies.into_iter().map(|reply| Some((reuse, reply))).collect();
            inputs = &inputs[..expected.len()];
        }
        let is_usable = |expected: &Option<(Reuse, Reply)>| match expected {
            Some((_, reply)) => {
                reply.as_ref().is_ok_and(|answer| self.source.allows_answer(answer))
            }
            None => true,
        };
        let usable: Vec<bool> = expected.iter().map(is_usable).collect();
        let asked: Vec<&[u8]> = inputs
            .iter()
            .zip(&usable)
            .filter(|(_, &usable)| usable)
            .map(|(input, _)| *input)
            .collect();
        let mut actual =
            self.replies(runner, &self.solution, reuse, &asked, budget.solution)?.into_iter();
        let mut screened = Vec::new();
        for ((input, reference), usable) in inputs.iter().zip(expected).zip(usable) {
            screened.push(match &reference {
                Some((_, Err(stop))) if !self.is_rejection(stop.ending, &stop.stderr) => {
                    Screened::Suspect(Suspect { reference, ..Suspect::default() })
                }
                _ if !usable => Screened::Rejected,
                _ => {
                    let Some(actual) = actual.next() else { break };
                    let expected = reference.as_ref().and_then(|(_, reply)| reply.as_deref().ok());
                    expected.into_iter().for_each(|answer| self.answers.add(answer));
                    match self.symptom(runner, input, expected, &actual) {
                        None => Screened::Passed,
                        symptom => Screened::Suspect(Suspect {
                            symptom,
                            reference,
                            solution: Some((reuse, actual)),
                        }),
                    }
                }
            });
        }
        if screened.is_empty() {
            return unknown();
        }
        Ok(screened)
    }

    /// The replies stop before an input that does not fit the function's types.
    fn replies(
        &self,
        runner: &mut Runner,
        warm: &Warm,
        reuse: Reuse,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Result<Vec<Reply>> {
        let inputs = inputs.iter().take(if reuse == Reuse::Fresh { 1 } else { usize::MAX });
        let streams: Vec<Cow<[u8]>> =
            inputs.map_while(|input| self.rules.stdin_of(&warm.program, input).ok()).collect();
        let jobs: Vec<Job> = streams.iter().map(|stdin| Job { arguments: &[], stdin }).collect();
        warm.run(runner, reuse, &jobs, limits)
    }

    fn symptom(
        &self,
        runner: &mut Runner,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &Reply,
    ) -> Option<Symptom> {
        let actual = match actual {
            Ok(actual) => actual,
            Err(stop) => {
                return Some(match stop.ending {
                    Ending::Exceeded(limit) => (limit.into(), None),
                    ending => (Verdict::RuntimeError, Some(ending)),
                })
            }
        };
        let expected =
            expected.filter(|&expected| self.compares_answers() && expected != actual)?;
        let programs = [&self.reference.as_ref()?.program, &self.solution.program];
        match self.rules.compare_outputs(runner, input, programs, [expected, actual]) {
            Ok(judgement) => self.has_failed(&judgement).then(|| symptom(&judgement)),
            Err(_) => Some((Verdict::JudgeError, None)),
        }
    }

    /// Runs a suspect again in new processes. If it passes there, a warm process gave a false
    /// result, and that program runs in a more isolated way from now on.
    pub fn confirm(
        &self,
        runner: &mut Runner,
        input: &[u8],
        budget: Budget,
        suspect: &Suspect,
    ) -> Result<Trial> {
        let trial = self.fresh(runner, input, budget)?;
        if !matches!(trial, Trial::Passed(_)) {
            return Ok(trial);
        }
        let reference =
            self.reference.as_ref().zip(budget.reference).zip(suspect.reference.as_ref());
        let solution = Some((&self.solution, budget.solution)).zip(suspect.solution.as_ref());
        for ((warm, limits), (reuse, reply)) in reference.into_iter().chain(solution) {
            let misled = match reply {
                // Drivers free nothing, so a shared process fills up. It has been started again.
                Err(stop) if stop.ending == Ending::Exceeded(Limit::Memory) => false,
                Err(stop) if stop.ending == Ending::Exceeded(Limit::Cpu) => {
                    warm.timed_out_falsely()
                }
                Err(_) => true,
                Ok(_) => {
                    let fresh = self.replies(runner, warm, Reuse::Fresh, &[input], limits)?;
                    fresh.first().and_then(|fresh| fresh.as_ref().ok()) != reply.as_ref().ok()
                }
            };
            if !misled {
                continue;
            }
            let is_state = warm.is_driven(*reuse) && reply.is_ok();
            self.keeps_state.fetch_or(is_state && std::ptr::eq(warm, &self.solution), Relaxed);
            match reuse {
                // The program fails only sometimes, so only a trial can keep its failure.
                Reuse::Fresh => self.isolate(),
                _ => warm.give_up(*reuse),
            }
        }
        Ok(trial)
    }
}
