//! Turns what Competitive Companion sends into the draft of a new problem.

use crate::engine::new::{id, Draft};
use crate::load::companion::Task;

const MOST_SAMPLES: usize = 1000;

pub enum Warning {
    Interactive,
    /// It uses files, and their names are not known.
    UnnamedFiles,
    /// The limit of this name was missing or impossible.
    DefaultLimit(&'static str),
    NoSamples,
}

pub fn parse(body: &[u8]) -> Result<Task, String> {
    let task: Task = serde_json::from_slice(body)
        .map_err(|error| format!("it is not a problem from Competitive Companion: {error}"))?;
    if task.tests.len() > MOST_SAMPLES {
        return Err(format!("it has more than {MOST_SAMPLES} tests"));
    }
    Ok(task)
}

/// Another problem may already have the draft's id.
pub fn draft(task: Task) -> (Draft, Vec<Warning>) {
    let warnings = [
        (task.is_interactive(), Warning::Interactive),
        (task.files().is_none(), Warning::UnnamedFiles),
        (task.time_limit().is_none(), Warning::DefaultLimit("time")),
        (task.memory_limit().is_none(), Warning::DefaultLimit("memory")),
        (task.tests.is_empty(), Warning::NoSamples),
    ];
    // The manifest needs no `site`, because its `url` implies that.
    let mut stated = task.settings();
    stated.site = None;
    let draft = Draft {
        id: id::from_name(&task.name, task.url.as_deref()),
        title: task.name,
        url: task.url,
        limits: stated.running.limits,
        samples: task.tests.into_iter().map(|test| (test.input, test.output)).collect(),
        stated,
    };
    let applying = warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning));
    (draft, applying.collect())
}
