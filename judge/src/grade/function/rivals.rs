//! Runs the other functions of a file that could also be its solution. A case has a verdict only
//! if it does not matter which of them the site calls.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use crate::build::{BuildRequest, Program, StyleChoice};
use crate::grade::rules::Rival;
use crate::grade::{Judge, Judgement, Pair, Readiness, Reason, Rules};
use crate::interface::Interface;
use crate::model::{Problem, Verdict};
use crate::process::Runner;

/// Only this many are built and run.
const MOST_RIVALS: usize = 8;

impl Judge<'_> {
    pub(in crate::grade) fn rivals(&mut self, pair: &Pair) -> Result<Vec<Rival>> {
        let Some(request) = pair.build_request() else { return Ok(Vec::new()) };
        let mut rivals = Vec::new();
        for function in pair.solution.remarks.rivals.iter().take(MOST_RIVALS + 1) {
            let interface = Interface::Function(function.clone());
            let choice =
                StyleChoice::new(request.choice.if_asked(), Some(&interface), pair.file.as_deref());
            let problem = Problem::clone(&pair.problem).with_interface(interface);
            let request =
                BuildRequest { interface: problem.running.interface.as_ref(), choice, ..request };
            let build = (rivals.len() < MOST_RIVALS).then(|| self.build_for(&problem, request));
            let built = match build.transpose()? {
                Some(Readiness::Ready(program)) => Some((problem, program)),
                _ => None,
            };
            rivals.push(Rival { name: function.name.clone(), built });
        }
        Ok(rivals)
    }
}

impl Rules<'_> {
    /// The chosen function's `reason`, unless a rival would get the opposite verdict.
    pub(in crate::grade) fn against_rivals(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        expected: Option<&Path>,
        reason: Reason,
    ) -> Reason {
        let (Some(Interface::Function(chosen)), false) =
            (self.called_as(program), self.rivals.is_empty())
        else {
            return reason;
        };
        let own = Judgement::from(reason);
        let Some(own_passes) = passes(&own) else { return own.reason };
        for Rival { name, built } in self.rivals.iter() {
            let runnable = built.as_ref().filter(|(_, program)| !program.proven_slow.load(Relaxed));
            let rival_passes = runnable.and_then(|(problem, program)| {
                let rules = Rules { problem, ..self.clone() };
                let mut attempt = || rules.batch(runner, program, input, expected);
                let (reason, _) = program.on_one_version(&mut attempt).ok()?;
                program.proven_slow.fetch_or(matches!(reason, Reason::Exceeded(_)), Relaxed);
                passes(&reason.into())
            });
            let outcomes = match (own_passes, rival_passes) {
                (true, Some(false)) => format!("passes this case, but `{name}` fails it"),
                (false, Some(true)) => format!("fails this case, but `{name}` passes it"),
                (false, None) => format!("fails this case, and `{name}` could not be judged"),
                _ => continue,
            };
            return Reason::Unjudged(format!(
                "`{}` {outcomes}. The site may call another function than the judge chose, so remove the one that is not your solution, or make it private",
                chosen.name
            ));
        }
        own.reason
    }
}

/// `None` if the judgement says nothing about the function's answer.
fn passes(judgement: &Judgement) -> Option<bool> {
    match judgement.verdict() {
        Verdict::Accepted => Some(true),
        Verdict::WrongAnswer | Verdict::RuntimeError => Some(false),
        _ => None,
    }
}
