//! A problem's test cases.

use std::path::{Path, PathBuf};

use super::{Fault, Origin};
use crate::files::shown;

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// Where the expected output belongs, if there is none.
    pub unwritten: Option<PathBuf>,
}

impl Case {
    pub fn input_size(&self) -> u64 {
        self.input.metadata().map_or(0, |file| file.len())
    }

    /// Its input, and its expected output if it has one.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.expected)
    }

    /// Whether its name says that it comes from the statement.
    pub fn is_example(&self) -> bool {
        ["example", "sample"].iter().any(|word| self.name.to_lowercase().contains(word))
    }

    /// Where the expected output is, or belongs.
    pub fn expected_path(&self) -> PathBuf {
        let known = self.expected.as_ref().or(self.unwritten.as_ref());
        known.cloned().unwrap_or_else(|| self.input.with_extension("out"))
    }
}

#[derive(Clone, Default)]
pub struct Cases {
    /// Where they were found, and where new ones go.
    pub folder: PathBuf,
    /// In the order in which they are judged.
    pub list: Vec<Case>,
    pub faults: Vec<Fault>,
    /// Expected outputs with no input, which are faults only under `testdata/`.
    pub orphans: Vec<Fault>,
    /// One for each thing that looks like a case and is not in `list`.
    pub warnings: Vec<String>,
    /// Further places that gave cases, after the problem's own origin.
    pub more_origins: Vec<Origin>,
}

/// The name becomes a file's, which must stay in its folder and be found there again.
pub fn check_case_name(name: &str) -> Result<String, String> {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.len() <= 200
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_.+ ".contains(letter));
    if !plain {
        return Err(format!(
            "`{name}` cannot name a case: start with a letter or digit, and use those, - and _"
        ));
    }
    Ok(name.to_owned())
}

impl Cases {
    /// Empties `orphans`. Describes those that `counts` accepts, as "no input for X, nor for 2 more".
    pub fn take_orphans(&mut self, counts: impl Fn(&Path) -> bool) -> Option<String> {
        let paths = self.orphans.drain(..).filter_map(|orphan| orphan.path);
        let mut paths = paths.filter(|path| counts(path));
        let first = shown(&paths.next()?);
        Some(match paths.count() {
            0 => format!("no input for {first}"),
            more => format!("no input for {first}, nor for {more} more"),
        })
    }
}
