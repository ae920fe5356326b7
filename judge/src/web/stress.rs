//! The job that runs a stress test, and the view of its result.

use std::sync::Arc;

use anyhow::{Error, Result};
use serde_json::{json, Value};

use super::call::{Call, Server};
use super::jobs::execute;
use super::scope::Scope;
use super::session::Work;
use super::view;
use crate::engine::inspect::Described;
use crate::engine::stress::{Curve, Finding, Stress};
use crate::engine::{Action, Event, StressOptions};
use crate::grade::{Judgement, Reason};
use crate::model::limits;
use crate::report::{self, panel};

pub fn job(call: &Call, server: Arc<Server>) -> Result<Work> {
    let program = |key| call.optional(key).map(|name| server.scope.program(name)).transpose();
    let time = limits::seconds(call.arguments["seconds"].as_f64().unwrap_or_default());
    let seed = call.number("seed")?;
    let options = StressOptions {
        reference: program("reference")?,
        time: time.map_err(Error::msg)?,
        seed,
        constraints: Vec::from_iter(call.optional("rule").map(str::to_owned)),
        save: None,
    };
    let mut request = call.request(Action::Stress(options))?;
    request.overrides.generator = program("generator")?;
    let described = call.describe()?;
    Ok(Box::new(move |job| {
        job.update(&mut |state| state.counterexample = None);
        execute(job, &request, &|event| {
            match event {
                Event::CounterexampleFound(found) => {
                    job.send("found", json!({ "size": found.input.len() }))
                }
                Event::StressFinished(_, stress) => {
                    if let Finding::Counterexample(found) = &stress.finding {
                        let kept = || (found.input.clone(), found.failure.expected.clone());
                        job.update(&mut |state| state.counterexample = Some(kept()));
                    }
                    job.send("stressed", result(&server.scope, &described, &stress, seed));
                }
                other => return Some(other),
            }
            None
        });
        Ok(())
    }))
}

fn result(scope: &Scope, described: &Described, stress: &Stress, seed: u64) -> Value {
    let problem = &described.problem;
    let failure = |input: &[u8], judgement: &Judgement| {
        let (input, result) = (view::bytes(input), view::judgement(scope, described, judgement));
        json!({ "call": view::call(problem, &input), "input": input, "result": result })
    };
    let (kind, case) = match &stress.finding {
        Finding::Nothing if stress.is_conclusive() => ("conclusive", Value::Null),
        Finding::Nothing => ("inconclusive", Value::Null),
        Finding::DidNotBuild(error) => {
            ("broken", failure(b"", &Reason::DidNotBuild(error.as_str().into()).into()))
        }
        Finding::Broken(_, input, judgement) => ("broken", failure(input, judgement)),
        Finding::Counterexample(found) => {
            let mut case = failure(&found.input, &found.failure.judgement);
            case["expected"] = found.failure.expected.as_deref().map(view::bytes).into();
            if !problem.checking.judging.is_interactive() && !found.failure.actual.is_empty() {
                case["result"]["output"] = view::bytes(&found.failure.actual);
            }
            case["explanation"] = found.drawing.as_deref().map(String::from_utf8_lossy).into();
            (if found.is_certain() { "counterexample" } else { "disagreement" }, case)
        }
    };
    let (lines, notes) = panel::stress(stress, problem, seed);
    json!({ "kind": kind, "lines": lines, "notes": notes, "case": case, "curve": stress.curve.as_ref().map(curve) })
}

fn curve(curve: &Curve) -> Value {
    let amount = |used| report::curve::amount(curve, used);
    let points = curve.points.iter().map(|point| {
        json!({ "size": point.size, "share": point.used.map(|used| used / curve.most()), "text": point.used.map(amount) })
    });
    json!({
        "resource": report::curve::resource(curve),
        "sizeName": curve.size_name,
        "allowed": curve.allowed,
        "limit": amount(curve.most()),
        "points": Value::from_iter(points),
        "sentence": report::curve::sentence(curve),
    })
}
