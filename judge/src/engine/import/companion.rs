//! What Competitive Companion sends, and the problem that it becomes.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::engine::new::{id, Draft};
use crate::model::limits::{self, Limits, Size};
use crate::model::{Checking, Comparison, Doubt, Judging, NamedFiles, Problem, Running, Site};

const MOST_SAMPLES: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    /// The site and the contest.
    pub group: Option<String>,
    url: Option<String>,
    /// In milliseconds and in megabytes.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    pub batch: Option<Batch>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

pub enum Warning {
    Interactive,
    /// It uses files, and their names are not known.
    UnnamedFiles,
    /// The limit of this name was missing or impossible.
    DefaultLimit(&'static str),
    NoSamples,
}

impl Task {
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        let task: Self = serde_json::from_slice(body)
            .map_err(|error| format!("it is not a problem from Competitive Companion: {error}"))?;
        if task.tests.len() > MOST_SAMPLES {
            return Err(format!("it has more than {MOST_SAMPLES} tests"));
        }
        Ok(task)
    }

    /// The draft's id may be taken.
    pub fn into_draft(self) -> (Draft, Vec<Warning>) {
        let cpu =
            self.time_limit.and_then(|milliseconds| limits::seconds(milliseconds / 1000.0).ok());
        let memory = self.memory_limit.and_then(|megabytes| Size::limit(megabytes).ok());
        let names = file_name(&self.input).zip(file_name(&self.output));
        let files = names.and_then(|(input, output)| NamedFiles::new(input, output).ok());
        let is_interactive = self.interactive == Some(true);
        let is_caseless = !is_interactive && self.answers_in_any_case();
        let warnings = [
            (is_interactive, Warning::Interactive),
            (files.is_none(), Warning::UnnamedFiles),
            (cpu.is_none(), Warning::DefaultLimit("time")),
            (memory.is_none(), Warning::DefaultLimit("memory")),
            (self.tests.is_empty(), Warning::NoSamples),
        ];
        let default = Site::default_limits(self.site());
        let comparison = if is_caseless { Comparison::CASELESS } else { Comparison::default() };
        let draft = Draft {
            id: id::from_name(&self.name, self.url.as_deref()),
            title: self.name,
            url: self.url,
            limits: Limits {
                memory: memory.unwrap_or(default.memory),
                ..default.with_cpu(cpu.unwrap_or(default.cpu))
            },
            samples: self.tests.into_iter().map(|test| (test.input, test.output)).collect(),
            stated: Problem {
                checking: Checking {
                    judging: Judging::Compare(comparison),
                    doubt: is_interactive.then_some(Doubt::Interactive),
                    ..Checking::default()
                },
                running: Running { files: files.unwrap_or_default(), ..Running::default() },
                ..Problem::default()
            },
        };
        let applying =
            warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning));
        (draft, applying.collect())
    }

    fn site(&self) -> Option<&'static Site> {
        Site::at(self.url.as_deref()?)
    }

    /// The extension sends no statement. Codeforces usually takes YES and NO in any letter case;
    /// elsewhere only samples that spell one word in two ways show it.
    fn answers_in_any_case(&self) -> bool {
        let tokens = self.tests.iter().flat_map(|test| test.output.split_whitespace());
        let words: BTreeSet<&str> = tokens.filter(|token| token.parse::<f64>().is_err()).collect();
        let folded: BTreeSet<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let is_usual = self.site().is_some_and(|site| site.name == "Codeforces");
        !words.is_empty()
            && folded.iter().all(|word| word == "yes" || word == "no")
            && (is_usual || folded.len() < words.len())
    }
}

/// Empty for a standard stream, and `None` for a file that only a pattern describes.
fn file_name(stream: &Option<Stream>) -> Option<&str> {
    match stream {
        Some(stream) if !stream.kind.starts_with("std") => stream.file_name.as_deref(),
        _ => Some(""),
    }
}
