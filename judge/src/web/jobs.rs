//! The requests that take a while. Each turns the engine's events into the page's events.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{json, Value};
use tempfile::NamedTempFile;

use super::call::{Call, Server};
use super::scope::no_action;
use super::session::{Job, Work};
use super::view;
use crate::engine::inspect::{self, Described};
use crate::engine::{self, Action, Event, Input, InputOptions, Request, RunOptions};
use crate::grade::{Judgement, Readiness, Reason};
use crate::process::lock;

/// This many failures can be opened before their round ends.
const EARLY_FAILURES: usize = 100;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Carries out a request. `own` sees each event first, and returns those that it leaves to this.
pub fn execute(job: &Job, request: &Request, own: &(dyn Fn(Event) -> Option<Event> + Sync)) {
    let progress = Mutex::new((0_u64, Instant::now()));
    engine::execute(request, &job.cancel, &|event| match own(event) {
        Some(Event::Stage(name, steps)) => {
            lock(&progress).0 = 0;
            job.send("stage", json!({ "name": name, "steps": steps }));
        }
        Some(Event::Step) => {
            let (done, last_sent) = &mut *lock(&progress);
            *done += 1;
            if last_sent.elapsed() >= PROGRESS_INTERVAL {
                *last_sent = Instant::now();
                job.send("progress", json!({ "done": *done }));
            }
        }
        Some(Event::Building(_)) => job.send("building", Value::Null),
        Some(Event::Built(..)) => job.send("built", Value::Null),
        Some(Event::Warning(message)) => job.say("warning", message),
        Some(Event::Fault(fault) | Event::Finished(Some(fault))) => job.say("fault", fault.message),
        Some(Event::RunFinished(run)) => {
            run.faults.into_iter().for_each(|fault| job.say("fault", fault.message))
        }
        _ => {}
    });
}

/// Judges the solution now, or after the next save if `afterSave` is set, and then on every save.
pub fn watch(call: &Call, server: Arc<Server>) -> Result<Work> {
    let request = call.request(Action::Watch(Action::Run(RunOptions::default()).into()))?;
    let (plain, waits) = (call.request(no_action())?, call.flag("afterSave"));
    Ok(Box::new(move |job| {
        let scope = &server.scope;
        let show = |described: Described| {
            let view = view::problem(scope, &described);
            job.update(&mut |state| state.described = Some(described.clone()));
            job.send("problem", view);
        };
        if waits {
            engine::wait_for_save(&request, &job.cancel)?;
        }
        let (has_begun, latest) = (Mutex::new(false), Mutex::new(None));
        execute(job, &request, &|event| {
            match event {
                Event::RoundStarted => {
                    *lock(&has_begun) = true;
                    job.update(&mut |state| (state.run, state.early_failures) = Default::default());
                    job.send("round", Value::Null);
                }
                Event::Resolved(problem) => *lock(&latest) = Some(problem.clone()),
                Event::Building(pair) => {
                    lock(&latest).take();
                    show(Described::of(&pair.problem, &pair.solution));
                    return Some(event);
                }
                Event::CaseFinished(pair, case, judgement) => {
                    job.update(&mut |state| {
                        if judgement.failed() && state.early_failures.len() < EARLY_FAILURES {
                            let view = view::judgement(
                                scope,
                                &Described::of(&pair.problem, &pair.solution),
                                judgement,
                            );
                            state.early_failures.insert(case.name.clone(), view);
                        }
                    });
                    job.send("case", view::row(scope, case, judgement));
                }
                Event::PairFinished(run) => {
                    let (view, run) = (view::run(scope, &run), Arc::new(run));
                    job.update(&mut |state| state.run = Some(run.clone()));
                    job.send("judged", view);
                }
                Event::Watching => {
                    // The problem had no solution or no cases, so nothing was built.
                    if let Some(problem) = lock(&latest).take() {
                        let bare = |_| Described::without_solution(problem.into());
                        show(inspect::describe(&plain, &job.cancel).unwrap_or_else(bare));
                    }
                    job.send("watching", Value::Null);
                }
                Event::Stage(..) | Event::Step => {}
                other => return Some(other),
            }
            None
        });
        // A file that has no cases cannot be watched, but it can be given some.
        if !*lock(&has_begun) {
            inspect::describe(&plain, &job.cancel).into_iter().for_each(show);
        }
        Ok(())
    }))
}

/// Runs the solution on the page's text, or on the input of the case `name`.
pub fn input(call: &Call, server: Arc<Server>) -> Result<Work> {
    let (described, mut typed) = (call.describe()?, NamedTempFile::new()?);
    let path = match call.optional("input") {
        Some(text) => typed.write_all(text.as_bytes()).map(|()| typed.path().to_owned())?,
        None => call.case(&described.problem)?.input.clone(),
    };
    let options = InputOptions { input: Some(Input::File(path)), save: None, expected: None };
    let request = call.request(Action::Input(options))?;
    Ok(Box::new(move |job| {
        let result = |judgement: &Judgement| view::judgement(&server.scope, &described, judgement);
        execute(job, &request, &|event| {
            match event {
                Event::Built(_, Readiness::DidNotBuild(error)) => {
                    let judgement = Reason::DidNotBuild(error.as_str().into()).into();
                    job.send("ran", json!({ "result": result(&judgement) }));
                }
                Event::InputFinished { judgement, outcome, .. } => {
                    let mut result = result(judgement);
                    result["stderr"] = view::tail(&outcome.stderr);
                    let output = outcome
                        .output
                        .open()
                        .and_then(|output| view::text(output, outcome.usage.output.0));
                    job.send("ran", json!({ "result": result, "output": output.ok() }));
                }
                other => return Some(other),
            }
            None
        });
        Ok(typed.close()?)
    }))
}

/// The reference's own explanation and picture of a case.
pub fn drawing(call: &Call) -> Result<Work> {
    let input = call.case(&call.describe()?.problem)?.input.clone();
    let request = call.request(no_action())?;
    Ok(Box::new(move |job| {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let [explanation, picture] =
            inspect::drawings(&request, &input, &job.cancel)?.map(|each| each.map(text));
        job.send("drawn", json!({ "explanation": explanation, "picture": picture }));
        Ok(())
    }))
}
