//! A problem as the Competitive Companion extension describes it. `judge import` receives this
//! JSON, and cph saves it.

use std::collections::HashSet;
use std::time::Duration;

use serde::Deserialize;

use crate::model::limits::{self, Size};
use crate::model::{Comparison, Doubt, Judging, NamedFiles, Problem, Site};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    /// The site and the contest.
    pub group: Option<String>,
    /// In cph, a problem that was made by hand has its file's path here.
    pub url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    pub tests: Vec<Test>,
    pub batch: Option<Batch>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
    /// Added by cph.
    pub custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    #[serde(default)]
    pub output: String,
}

/// The problems that the extension sends for one click.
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

impl Task {
    /// The problem without its cases. A limit that is missing or impossible gets its default.
    pub fn settings(&self) -> Problem {
        let url = self.url.clone().filter(|url| url.starts_with("http"));
        let site = self.site();
        let mut problem = Problem { title: self.name.clone(), url, site, ..Problem::default() };
        let default = Site::default_limits(site);
        problem.running.limits = default.with_cpu(self.time_limit().unwrap_or(default.cpu));
        problem.running.limits.memory = self.memory_limit().unwrap_or(default.memory);
        problem.running.files = self.files().unwrap_or_default();
        if self.is_interactive() {
            problem.checking.doubt = Some(Doubt::Interactive);
        } else if self.answers_in_any_case() {
            problem.checking.judging = Judging::Compare(Comparison::CASELESS);
        } else {
            let outputs: Vec<&str> = self.tests.iter().map(|test| test.output.as_str()).collect();
            problem.checking.judging = Judging::Compare(Site::comparison(site, &outputs));
        }
        problem
    }

    pub fn time_limit(&self) -> Option<Duration> {
        limits::seconds(self.time_limit? / 1000.0).ok()
    }

    pub fn memory_limit(&self) -> Option<Size> {
        Size::limit(self.memory_limit?).ok()
    }

    /// `None` if the problem uses files whose names are not known.
    pub fn files(&self) -> Option<NamedFiles> {
        NamedFiles::new(file_name(&self.input)?, file_name(&self.output)?).ok()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    fn site(&self) -> Option<&'static Site> {
        Site::at(self.url.as_deref()?)
    }

    /// The extension sends no statement. Codeforces usually takes YES and NO in any letter case;
    /// elsewhere only samples that spell one word in two ways show it.
    fn answers_in_any_case(&self) -> bool {
        let tokens = self.tests.iter().flat_map(|test| test.output.split_whitespace());
        let words: HashSet<&str> = tokens.filter(|token| token.parse::<f64>().is_err()).collect();
        let folded: HashSet<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let is_usual = self.site().is_some_and(|site| site.takes_yes_in_any_case);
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
