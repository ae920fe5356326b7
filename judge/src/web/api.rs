//! The calls that the page can make. Each takes a JSON object, and returns one.

use std::sync::{Arc, Mutex};

use anyhow::{bail, Context, Result};
use serde_json::{json, Value};

use super::call::{Call, Server};
use super::session::{worker, Job};
use super::{jobs, statement, stress, table, view};
use crate::engine::edit::cases;
use crate::engine::edit::statement::{store, RulesSource};
use crate::engine::import::{self, Importer};
use crate::engine::inspect::{self, Described};
use crate::engine::{self, Action, Event};
use crate::process::lock;
use crate::report;

const MOST_FILES: usize = 2000;

pub fn answer(server: &Arc<Server>, name: &str, arguments: &Value) -> Result<Value> {
    let tab = arguments["tab"].as_str().unwrap_or_default();
    let is_new = !server.sessions.has(tab);
    let call = &Call { server, session: server.sessions.get(tab), arguments };
    let done = |()| json!({});
    match name {
        "events" => {
            let events = call.session.take_events(call.flag("waits") && !is_new);
            Ok(Value::from_iter([("isNew", Value::from(is_new)), ("events", events.into())]))
        }
        "start" => start(call).map(done),
        "stop" => call.text("kind").map(|kind| call.session.stop(kind)).map(done),
        "close" => {
            server.sessions.close(tab);
            Ok(done(()))
        }
        "workspace" => workspace(call),
        "companion" => companion(call),
        "case" => case(call),
        "tableCase" => table_case(call),
        "addCase" => add_case(call),
        "keepCounterexample" => keep_counterexample(call),
        "changeCase" => change_case(call).map(done),
        "deleteCase" => delete_case(call),
        "restoreCase" => restore_case(call).map(done),
        "paste" => paste(call),
        "statement" => statement::view(&server.scope, &call.describe()?.problem),
        "picture" => {
            statement::picture(&server.scope, &call.describe()?.problem, call.text("name")?)
        }
        "formulas" => Ok(statement::formulas(&arguments["sources"])),
        "changeRules" => change_rules(call).map(done),
        "bundle" => bundle(call),
        _ => bail!("there is no call named {name}"),
    }
}

fn start(call: &Call) -> Result<()> {
    let (kind, server) = (call.text("kind")?, call.server.clone());
    let work = match kind {
        "watch" => jobs::watch(call, server),
        "input" => jobs::input(call, server),
        "drawing" => jobs::drawing(call),
        "stress" => stress::job(call, server),
        "table" => table::job(call, server),
        _ => bail!("there is no job named {kind}"),
    };
    // Even a job that cannot start must replace the one before it.
    let work = work.unwrap_or_else(|error| Box::new(|_: &Job| Err(error)));
    call.session.start(kind, call.number("job")?, work, &call.server.sessions)
}

fn workspace(call: &Call) -> Result<Value> {
    let scope = &call.server.scope;
    let workspace = scope.workspace()?;
    let (problems, faults) = workspace.select(&[])?;
    let problems =
        problems.iter().map(|problem| json!({ "id": problem.id, "title": problem.title }));
    let sources = inspect::sources(&workspace);
    Ok(json!({
        "root": scope.root.display().to_string(),
        "opening": scope.opening(),
        "problems": Value::from_iter(problems),
        "files": Value::from_iter(sources.iter().take(MOST_FILES).map(|path| scope.name(path))),
        "faults": Value::from_iter(faults.into_iter().map(|fault| fault.message)),
    }))
}

/// Starts to receive problems from Competitive Companion, for as long as the server runs.
fn companion(call: &Call) -> Result<Value> {
    let mut port = lock(&call.server.companion_port);
    let wanted = call.number("port").ok().map(u16::try_from).transpose()?;
    if port.is_none() || (wanted.is_some() && wanted != *port) {
        let importer = Importer::listen(wanted.unwrap_or(import::USUAL_PORT))?;
        *port = Some(importer.port);
        let server = call.server.clone();
        worker().spawn(move || receive_problems(&server, &importer))?;
    }
    Ok(json!({ "port": *port }))
}

fn receive_problems(server: &Server, importer: &Importer) {
    let tell = |id: Option<String>, message: String, warnings: Vec<String>| {
        let event =
            json!({ "type": "imported", "id": id, "message": message, "warnings": warnings });
        server.sessions.tell_all(&event);
    };
    let announce = |event: import::Event| {
        let warnings = report::workspace::imported(&event).1;
        match event {
            import::Event::Created(created) => {
                tell(Some(created.draft.id), format!("Received {}", created.draft.title), warnings)
            }
            import::Event::Completed(id, _) | import::Event::AlreadyThere(id) => {
                tell(Some(id.clone()), format!("Opened {id}, which was already here"), warnings)
            }
            import::Event::Refused(_) => tell(None, String::new(), warnings),
        }
    };
    while !server.cancel.is_cancelled() {
        if let Err(error) =
            importer.receive(&|| server.scope.workspace(), &announce, &server.cancel)
        {
            tell(None, String::new(), vec![format!("{error:#}")]);
        }
    }
}

/// A case of the latest round. Loading the problem again would be slow for thousands of cases.
fn case(call: &Call) -> Result<Value> {
    let (scope, name) = (&call.server.scope, call.text("name")?);
    let (described, run, early) = {
        let state = call.session.state();
        (state.described.clone(), state.run.clone(), state.early_failures.get(name).cloned())
    };
    let described = described.context("no problem is open")?;
    let mut view = view::case(scope, &described.problem, call.case(&described.problem)?)?;
    let result =
        run.as_ref().and_then(|run| run.results.iter().find(|each| each.case.name == name));
    view["result"] = result.map(|result| view::result(scope, &described, result)).or(early).into();
    Ok(view)
}

fn table_case(call: &Call) -> Result<Value> {
    let run = call.session.state().table.get(call.number("row")? as usize).cloned();
    let run = run.context("the table has changed; judge the solutions again")?;
    let result = run.results.get(call.number("failure")? as usize).context("no such failure")?;
    let scope = &call.server.scope;
    scope.ensure_case_visible(&result.case)?;
    let mut view = view::case(scope, &run.problem, &result.case)?;
    view["result"] = view::result(scope, &Described::of(&run.problem, &run.solution), result);
    Ok(view)
}

fn add_case(call: &Call) -> Result<Value> {
    let (name, expected) = (call.optional("name"), call.optional("expected").map(str::as_bytes));
    let input = call.text("input")?.as_bytes();
    Ok(json!({ "name": cases::add(&call.describe()?, (name, "mine"), input, expected)? }))
}

fn keep_counterexample(call: &Call) -> Result<Value> {
    let found = call.session.state().counterexample.clone();
    let (input, expected) = found.context("there is no counterexample to keep")?;
    let name = cases::add(&call.describe()?, (None, "stress"), &input, expected.as_deref())?;
    Ok(json!({ "name": name }))
}

fn change_case(call: &Call) -> Result<()> {
    let problem = call.describe()?.problem;
    let texts = ["input", "expected"].map(|key| call.optional(key));
    cases::change(&problem, call.case(&problem)?, call.text("version")?, texts)
}

fn delete_case(call: &Call) -> Result<Value> {
    let problem = call.describe()?.problem;
    let deleted = cases::delete(&problem, call.case(&problem)?, call.text("version")?)?;
    let all = &mut call.session.state().deleted;
    all.push(deleted.into());
    Ok(json!({ "number": all.len() - 1 }))
}

fn restore_case(call: &Call) -> Result<()> {
    let deleted = call.session.state().deleted.get(call.number("number")? as usize).cloned();
    deleted.context("this tab has deleted no such case")?.restore()
}

fn paste(call: &Call) -> Result<Value> {
    let forms = ["html", "text"].map(|key| call.optional(key).unwrap_or_default());
    Ok(json!({ "id": store(&call.server.scope.workspace()?, forms, call.optional("owner"))? }))
}

fn change_rules(call: &Call) -> Result<()> {
    let source = RulesSource::of(&call.describe()?.problem)?;
    let source = source.context("these rules are not in a file that the judge changes")?;
    if source.path.exists() {
        call.server.scope.ensure_visible(&source.path)?;
    }
    source.replace(call.text("text")?, call.text("version")?)
}

fn bundle(call: &Call) -> Result<Value> {
    let source = call.describe()?.source.context("there is no solution to copy; choose a file")?;
    call.server.scope.ensure_visible(&source)?;
    let result = Mutex::new(Ok(Value::Null));
    engine::execute(&call.request(Action::Bundle)?, &call.server.cancel, &|event| match event {
        Event::Bundled(bundle) => {
            let caveats = Value::from_iter(bundle.caveats.iter().map(report::workspace::caveat));
            *lock(&result) = Ok(json!({ "text": bundle.text, "caveats": caveats }));
        }
        Event::Finished(Some(fault)) => *lock(&result) = Err(fault.into()),
        _ => {}
    });
    result.into_inner().ok().context("the bundle could not be made")?
}
