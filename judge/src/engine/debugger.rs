//! Runs one case at the terminal, under the debugger of the solution's language.

use std::fs::File;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};

use super::run::plan::{select, Plan};
use super::{input, resolve, DebuggerOptions, Event, Execution, Input};
use crate::files::text::Preview;
use crate::grade::{Judge, Judgement, Pair, Rules};
use crate::model::{Case, Verdict};
use crate::process::{Ending, TERMINAL};

pub enum DebuggerEvent<'a> {
    /// All of these many cases pass, so no debugger starts.
    NothingFails(usize),
    /// The debugger is about to take over the terminal.
    Starting(Session<'a>),
    /// The debugger has ended. The answer is here if the program returned it, or wrote it to a file.
    Ended { debugger: &'a str, ending: Ending, answer: Option<Preview> },
}

pub struct Session<'a> {
    pub debugger: &'a str,
    /// The debugger's most useful commands, if the judge knows them.
    pub commands: Option<&'a str>,
    pub case: Option<&'a Case>,
    /// How the case failed, if that is why it was chosen.
    pub failure: Option<&'a Judgement>,
    pub input: Option<Preview>,
    pub expected: Option<Preview>,
}

pub(super) fn execute(execution: &Execution, options: &DebuggerOptions) -> Result<()> {
    let (workspace, problem) = resolve::one(execution)?;
    let pair = input::pair(execution, &workspace, &problem)?;
    let mut judge = execution.judge(&workspace);
    let candidates = match options.input {
        Some(_) => Vec::new(),
        None => candidates(&pair, &options.patterns)?,
    };
    execution.send(Event::Building(&pair));
    let readiness = judge.solution_for_debugger(&pair)?;
    execution.send(Event::Built(&pair, &readiness));
    let Ok(program) = readiness.built()? else { return Ok(()) };
    let debugger = program.debugger()?;

    let (case, failure) = match &candidates[..] {
        [] => (None, None),
        [named] if !options.patterns.is_empty() => (Some(named), None),
        _ => match first_failure(&mut judge, &pair, &candidates)? {
            Some((index, judgement)) => (Some(&candidates[index]), Some(judgement)),
            None => {
                execution.send(Event::Debugger(DebuggerEvent::NothingFails(candidates.len())));
                return Ok(());
            }
        },
    };
    let runner = judge.pool.runner();
    let copy =
        options.input.as_ref().map(|given| input::copy(execution, runner, given)).transpose()?;
    let input =
        copy.as_deref().or(case.map(|case| case.input.as_path())).context("there is no input")?;
    let input_guard = options.input.as_ref().and_then(|given| input::guard(execution, given));
    let ready = || {
        execution.send(Event::Debugger(DebuggerEvent::Starting(Session {
            debugger: debugger.name(),
            commands: debugger.commands(),
            case,
            failure: failure.as_ref(),
            input: preview(input),
            expected: case.and_then(|case| preview(case.expected.as_ref()?)),
        })));
    };
    // Once a pipe has delivered the input or the statement, it has no commands to give.
    let statement = execution.request.target.statement.as_ref();
    let is_stdin_used = matches!(options.input, Some(Input::Stdin))
        || statement.is_some_and(|statement| statement.named == Path::new("-"));
    let keyboard = is_stdin_used.then_some(Path::new(TERMINAL));
    let rules = Rules::without_helpers(&pair.problem);
    let (ending, answer) = rules.debug(runner, (&program, &debugger), input, keyboard, &ready)?;
    input_guard.map(|guard| guard.ensure_unchanged()).transpose()?;
    let answer = answer.map(|output| output.into_bytes()).transpose()?;
    let answer = answer.and_then(|bytes| Preview::new(&bytes[..], bytes.len() as u64).ok());
    execution.send(Event::Debugger(DebuggerEvent::Ended {
        debugger: debugger.name(),
        ending,
        answer,
    }));
    Ok(())
}

/// The cases that the patterns allow. There is at least one.
fn candidates(pair: &Pair, patterns: &[String]) -> Result<Vec<Case>> {
    let problem = &pair.problem;
    ensure!(
        !problem.checking.judging.is_interactive(),
        "a case of an interactive problem is for its interactor; write the interactor's replies in a file, and give that with --input"
    );
    let all = &problem.cases.list;
    if all.is_empty() {
        bail!(problem.no_cases());
    }
    let mut plans = vec![Plan::of_all_cases(pair.clone())];
    if let Some(fault) = select(&mut plans, patterns).pop() {
        bail!(fault);
    }
    Ok(plans.iter().flat_map(|plan| &plan.cases).map(|&index| all[index].clone()).collect())
}

/// Judges the usual build, because a failure may depend on its speed. A case that cannot be judged
/// is chosen only if no other fails.
fn first_failure(
    judge: &mut Judge,
    pair: &Pair,
    cases: &[Case],
) -> Result<Option<(usize, Judgement)>> {
    let program = match judge.solution(pair)?.built()? {
        Ok(program) => program.without_breakpoints(),
        Err(error) => {
            bail!("the solution builds for the debugger, but not for a run:\n{error}")
        }
    };
    let rules = judge.rules_for(pair)?;
    judge.progress.begin("looking for a failing case", Some(cases.len()));
    let fails =
        |judgement: &Judgement| judgement.failed() && judgement.verdict() != Verdict::JudgeError;
    let judged = judge.cases(&rules, &program, cases, &fails, &|_, _| ());
    judge.cancel_token().check()?;
    let failures = judged.into_iter().filter(|(_, judgement)| judgement.failed());
    Ok(failures.min_by_key(|(_, judgement)| !fails(judgement)))
}

fn preview(path: &Path) -> Option<Preview> {
    let file = File::open(path).ok()?;
    let size = file.metadata().ok()?.len();
    Preview::new(file, size).ok()
}
