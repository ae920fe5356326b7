//! Runs one program on one case, and judges the result.

use std::io::{self};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::Arc;

use anyhow::{anyhow, Result};
use tempfile::TempPath;

use super::{CaseGuard, Judgement, Reason};
use crate::build::{HelperProgram, Program, Style};
use crate::files;
use crate::files::text::{Normalized, Preview};
use crate::interface::{self, Interface, ParseError};
use crate::language::sanitizer;
use crate::model::limits::{Limit, Limits, Usage};
use crate::model::{Case, Problem};
use crate::process::{address_space_limit, Ending, Outcome, Output, Runner};

#[derive(Clone)]
pub struct Rules<'a> {
    pub problem: &'a Problem,
    pub limits: Limits,
    /// Other functions of the solution's file that may be the one to call.
    pub rivals: Arc<[Rival]>,
    /// Keeps programs from changing the cases for as long as these rules live.
    pub guard: Arc<CaseGuard>,
    pub checker: Option<HelperProgram>,
    pub interactor: Option<HelperProgram>,
    /// Set if one process has already passed all the cases, which then need no run of their own.
    pub shared_usage: Option<Usage>,
}

/// Another function of a file that could be its solution.
pub struct Rival {
    pub name: String,
    /// The problem with this function's interface, and its program. `None` if it cannot run.
    pub built: Option<(Problem, Program)>,
}

impl Rules<'_> {
    /// The same rules for a program whose answer matters and whose speed does not.
    pub fn patient(&self) -> Self {
        let (own, helper) = (self.limits, Limits::HELPER);
        let limits = Limits {
            cpu: own.cpu.max(helper.cpu),
            wall: own.wall.max(helper.wall),
            memory: own.memory.max(helper.memory),
            output: own.output,
        };
        Self { limits, ..self.clone() }
    }

    /// Fails only if the request is cancelled. Any other fault gives this case the verdict JE.
    pub fn judge(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        expected: Option<&Path>,
    ) -> io::Result<Judgement> {
        self.judge_with_output(runner, program, input, expected).map(|(judgement, _)| judgement)
    }

    /// Judges a stored case. A failure is JE if one of its files is only a Git LFS pointer.
    pub(super) fn judge_case(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> io::Result<Judgement> {
        if let Some(usage) = self.shared_usage {
            let usage = Some((usage, program.limits(self.limits)));
            return Ok(Judgement { usage, ..Reason::Accepted.into() });
        }
        let judgement = self.judge(runner, program, &case.input, case.expected.as_deref())?;
        let mut paths = case.files();
        Ok(match paths.find(|path| judgement.failed() && is_lfs_pointer(path)) {
            Some(path) => Reason::Unjudged(format!(
                "{} only points to a file in Git LFS; clone the repository and run `git lfs pull`",
                files::shown(path)
            ))
            .into(),
            None => judgement,
        })
    }

    pub fn judge_with_output(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        expected: Option<&Path>,
    ) -> io::Result<(Judgement, Option<Output>)> {
        let attempt = program.on_one_version(&mut || {
            let (reason, outcome) =
                repeat_alone_if_slow(runner, program, |runner| match &self.interactor {
                    Some(interactor) => self.interact(runner, program, interactor, input, expected),
                    None => self.batch(runner, program, input, expected),
                })?;
            Ok((self.against_rivals(runner, program, input, expected, reason), outcome))
        });
        let (reason, outcome) = match attempt {
            Ok((reason, outcome)) => (reason, Some(outcome)),
            Err(error) => (Reason::Unjudged(format!("{error:#}")), None),
        };
        if matches!(reason, Reason::Unjudged(_)) {
            runner.cancel_token().check()?;
        }
        Ok(match outcome {
            Some(outcome) => {
                let (judgement, output) = self.conclude(program, reason, outcome);
                (judgement, Some(output))
            }
            None => (reason.into(), None),
        })
    }

    /// Returns the program's output and usage for an input, or the judgement that says why there is none.
    pub fn answer(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
    ) -> Result<Result<(Output, Usage), Judgement>> {
        let mut outcome = program.on_one_version(&mut || self.run(runner, program, input))?;
        Ok(match self.failure_or_flaw(program, &mut outcome)? {
            Some(reason) => Err(self.conclude(program, reason, outcome).0),
            None => Ok((outcome.output, outcome.usage)),
        })
    }

    pub(super) fn conclude(
        &self,
        program: &Program,
        reason: Reason,
        outcome: Outcome,
    ) -> (Judgement, Output) {
        let mut judgement = Judgement {
            usage: Some((outcome.usage, program.limits(self.limits))),
            ..reason.into()
        }
        .doubted(self);
        judgement.keep_stderr(program, outcome.stderr);
        judgement.explain(outcome.refusal.as_ref());
        if judgement.failed() && !matches!(judgement.reason, Reason::Flawed(_)) {
            let size = if self.interactor.is_some() { 0 } else { outcome.usage.output.0 };
            judgement.output =
                outcome.output.open().and_then(|output| Preview::new(output, size)).ok();
        }
        (judgement, outcome.output)
    }

    pub(super) fn run(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
    ) -> Result<Outcome> {
        match self.called_as(program) {
            Some(interface) => self.call(runner, program, interface, input),
            None => self.run_with(runner, program, input, self.problem.settings_of(input)),
        }
    }

    /// Returns why the run failed. If it did not, rewrites the output in the form of a case's answer.
    pub(super) fn failure_or_flaw(
        &self,
        program: &Program,
        outcome: &mut Outcome,
    ) -> Result<Option<Reason>> {
        match failure(program, outcome) {
            None => self.raise(program, &mut outcome.output),
            failure => Ok(failure),
        }
    }

    pub(super) fn batch(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        expected: Option<&Path>,
    ) -> Result<(Reason, Outcome)> {
        let outcome = self.run(runner, program, input)?;
        self.assess(runner, program, input, expected, outcome)
    }

    pub(super) fn assess(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        expected: Option<&Path>,
        mut outcome: Outcome,
    ) -> Result<(Reason, Outcome)> {
        let failure = self.failure_or_flaw(program, &mut outcome)?;
        let reason = match (failure, &self.checker, expected) {
            (_, None, None) => Reason::NoExpectedOutput(outcome.ending),
            (Some(reason), ..) => {
                // A program cannot be blamed for refusing a case that has no meaning.
                if let (Reason::Crashed(_), Style::Stdin, Some(interface)) =
                    (&reason, program.style(), &self.problem.running.interface)
                {
                    token_stream(runner, interface, input)?;
                }
                reason
            }
            (None, Some(checker), _) => {
                let arguments = self.canonical_arguments(runner, input)?;
                let input = arguments.as_deref().unwrap_or(input);
                return self.check(runner, program, checker, input, expected, outcome);
            }
            (None, None, Some(expected)) => {
                self.compare_as_stated(runner, program, [input, expected], &outcome.output)?
            }
        };
        Ok((reason, outcome))
    }

    /// Rewrites a function's case in the one form that checkers and validators receive.
    fn canonical_arguments(&self, runner: &mut Runner, input: &Path) -> Result<Option<TempPath>> {
        let Some(interface) = &self.problem.running.interface else { return Ok(None) };
        let text = Normalized::file(files::open(input)?).into_bytes()?;
        let calls = interface
            .calls(text.as_slice())
            .map_err(|error| anyhow!("the case does not fit {interface}: {error}"))?;
        let text: String = calls.iter().map(|call| interface::canonical(call)).collect();
        runner.scratch()?.file(text.as_bytes()).map(Some)
    }
}

/// Writes a function's case in the form that its driver reads.
pub(super) fn token_stream(
    runner: &mut Runner,
    interface: &Interface,
    input: &Path,
) -> Result<TempPath> {
    let scratch = runner.scratch()?;
    let tokens =
        interface.encode(files::open(input)?, Some(scratch.path())).map_err(
            |error| match error {
                ParseError::Unreadable(error) => {
                    anyhow!("cannot read {}: {error}", files::shown(input))
                }
                error => anyhow!("the case does not fit {interface}: {error}"),
            },
        )?;
    runner.scratch()?.file(tokens)
}

/// Whether the file is the short text that a Git download holds in place of a large file.
fn is_lfs_pointer(path: &Path) -> bool {
    const START: &[u8] = b"version https://git-lfs.github.com/spec/";
    files::head_of(path, START.len() as u64) == START
}

/// Two programs that share a physical core can each take twice their CPU time. So a case that
/// exceeds its CPU limit beside another program runs again alone. Once a case has been too slow
/// alone, the program's other cases get no second run.
pub(super) fn repeat_alone_if_slow(
    runner: &mut Runner,
    program: &Program,
    attempt: impl Fn(&mut Runner) -> Result<(Reason, Outcome)>,
) -> Result<(Reason, Outcome)> {
    let is_slow = |result: &Result<_>| matches!(result, Ok((Reason::Exceeded(Limit::Cpu), _)));
    let is_proven = || program.proven_slow.load(Relaxed);
    let first = attempt(runner);
    if !is_slow(&first) || is_proven() {
        return first;
    }
    if !runner.was_shared() {
        program.proven_slow.store(true, Relaxed);
        return first;
    }
    let second = runner.alone(|runner| {
        // Another case may have proved it while this one waited for its turn.
        let second = (!is_proven()).then(|| attempt(runner))?;
        program.proven_slow.store(is_slow(&second), Relaxed);
        Some(second)
    });
    second?.unwrap_or(first)
}

/// Why a run failed, if it crashed or exceeded a limit. The output is not looked at.
pub(super) fn failure(program: &Program, outcome: &Outcome) -> Option<Reason> {
    let heap_is_full =
        || program.out_of_memory.is_some_and(|sign| outcome.stderr.text().contains(sign));
    let could_not_start =
        outcome.ending != Ending::SUCCESS && sanitizer::could_not_start(&outcome.stderr.text());
    if let Some(limit) = could_not_start.then(address_space_limit).flatten() {
        return Some(Reason::Unjudged(format!(
            "the address sanitizer cannot start, because `ulimit -v` limits virtual memory to {} KiB; \
             run the judge in a shell without that limit, or without --debug and --sanitize",
            limit.kib()
        )));
    }
    match outcome.ending {
        Ending::SUCCESS => None,
        Ending::Exceeded(limit) => Some(Reason::Exceeded(limit)),
        _ if heap_is_full() => Some(Reason::HeapFull),
        ending => Some(
            program
                .missing_package(&outcome.stderr.text())
                .map_or(Reason::Crashed(ending), Reason::Unjudged),
        ),
    }
}
