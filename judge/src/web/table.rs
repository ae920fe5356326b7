//! The job that judges many solutions, and the rows of their table.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde_json::{json, Value};

use super::call::{Call, Server};
use super::jobs::execute;
use super::scope::Scope;
use super::session::{Job, Work};
use super::view;
use crate::engine::run::{ProblemRun, Roster, Run};
use crate::engine::{Action, Event, RunOptions, Subject};
use crate::process::lock;
use crate::report::class::Table;
use crate::report::csv::Csv;
use crate::report::relative::Contest;
use crate::report::row::Row;
use crate::report::words;

/// Only this many failures of a solution are kept, so that thousands of solutions fit in memory.
const KEPT_FAILURES: usize = 30;

/// Judges every solution below `folder` or, with none, those that the command line named.
pub fn job(call: &Call, server: Arc<Server>) -> Result<Work> {
    let mut request = server.scope.as_given(Action::Run(RunOptions::default()));
    if let Some(folder) = call.optional("folder") {
        let problems = Vec::from_iter(call.optional("problem").map(str::to_owned));
        let target = &mut request.target;
        target.subject = Subject::Each(vec![server.scope.program(folder)?]);
        (target.finds_problem, target.problems) = (problems.is_empty(), problems);
    }
    Ok(Box::new(move |job| {
        let results = Mutex::new(Results::default());
        job.update(&mut |state| state.table.clear());
        execute(job, &request, &|event| {
            match event {
                Event::Planned(roster) => {
                    job.send("planned", json!({ "files": roster.files }));
                    lock(&results).roster = roster;
                }
                Event::PairFinished(run) => lock(&results).add(job, &server.scope, run),
                Event::RunFinished(ref run) => {
                    job.send("tabled", lock(&results).ending(&server, run));
                    return Some(event);
                }
                Event::Fault(_) | Event::Warning(_) | Event::Finished(_) => return Some(event),
                _ => {}
            }
            None
        });
        Ok(())
    }))
}

#[derive(Default)]
struct Results {
    roster: Roster,
    /// Each row with its solution's owner.
    rows: Vec<(Option<String>, Row)>,
    contests: BTreeMap<String, Contest>,
}

impl Results {
    fn add(&mut self, job: &Job, scope: &Scope, mut run: ProblemRun) {
        let row = Row::of(&run);
        if Contest::applies_to(&run) {
            self.contests.entry(row.problem.clone()).or_default().add(row.solution.clone(), &run);
        }
        run.results.retain(|result| result.judgement.failed());
        // The smallest case that has the row's own verdict comes first.
        run.results.sort_by_cached_key(|result| {
            (result.judgement.verdict() != row.verdict, result.case.input_size())
        });
        run.results.truncate(if run.program.take().is_some() { KEPT_FAILURES } else { 1 });
        let failures = run.results.iter().map(|each| view::row(scope, &each.case, &each.judgement));
        let event = json!({
            "solution": row.solution,
            "problem": row.problem,
            "verdict": row.verdict.code(),
            "passed": row.passed,
            "cases": row.cases,
            "score": row.score,
            "time": row.cpu.map(|cpu| json!([cpu.as_secs_f64(), words::time(cpu)])),
            "memory": row.memory.map(|memory| json!([memory.kib(), words::size(memory)])),
            "failures": Value::from_iter(failures),
        });
        self.rows.push((run.placing.take().and_then(|placing| placing.owner), row));
        let run = Arc::new(run);
        job.update(&mut |state| state.table.push(run.clone()));
        job.send("row", event);
    }

    fn ending(&self, server: &Server, run: &Run) -> Value {
        let mut csv = Csv::default();
        self.rows.iter().for_each(|(_, row)| csv.add(row));
        let skipped = run.skipped.iter().map(|file| {
            let (solution, reason) = (server.scope.name(&file.solution), file.reason.to_string());
            json!({ "solution": solution, "reason": reason })
        });
        let table = Table::new(&self.roster, &self.rows, &self.contests, server.goal, run);
        let people = table.people.iter().map(|person| {
            let cells = person.cells.iter().map(|cell| {
                json!({ "row": cell.row, "points": cell.points, "isSkipped": cell.has_skipped_file })
            });
            json!({ "name": person.name, "total": person.total(), "cells": Value::from_iter(cells) })
        });
        json!({
            "csv": String::from_utf8_lossy(csv.bytes()),
            "skipped": Value::from_iter(skipped),
            "problems": Value::from_iter(table.problems.iter().map(|(name, _)| name.as_str())),
            "people": Value::from_iter(people),
        })
    }
}
