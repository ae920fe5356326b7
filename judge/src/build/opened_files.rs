//! The files that a solution opens in place of stdin and stdout, as in `freopen("a.in", "r", stdin)`.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::sync::{Arc, Mutex};

use crate::language::FileNames;
use crate::process::lock;

#[derive(Clone, Default)]
pub struct OpenedFiles {
    found: FileNames,
    /// The judge puts each input in these files, and takes the output from them.
    is_served: bool,
    is_debug: bool,
    used: Arc<Mutex<BTreeSet<String>>>,
}

impl OpenedFiles {
    pub fn new(found: FileNames, is_debug: bool) -> Self {
        Self { found, is_served: is_debug, is_debug, used: Arc::default() }
    }

    /// The same for one problem. If that says which streams to use, the solution must obey.
    pub fn for_problem(&self, has_known_streams: bool) -> Self {
        let is_served = self.is_debug || !(has_known_streams || self.found.tests_existence);
        Self { is_served, used: Arc::default(), ..self.clone() }
    }

    /// The names that the judge serves. Under `--debug` a header may hide the usual ones.
    pub fn served(&self) -> impl Iterator<Item = &str> {
        let usual = ["input.txt", "output.txt"].into_iter().filter(|_| self.is_debug);
        let stays_inside = |name: &&str| {
            Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        let names = self.found.names.iter().map(String::as_str).chain(usual);
        names.filter(|_| self.is_served).filter(stays_inside)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.served().filter(|name| !Self::is_output(name))
    }

    pub fn is_output(name: &str) -> bool {
        let name = name.to_lowercase();
        [".out", ".ou", ".ans", ".sol", "out.txt"].iter().any(|ending| name.ends_with(ending))
            || (name.ends_with(".txt")
                && ["output", "answer", "result"].iter().any(|word| name.contains(word)))
    }

    /// Whether the program needs its whole input in a file before it starts.
    pub fn needs_input_file(&self) -> bool {
        let opens = self.found.is_unconditional || (self.is_debug && !self.found.names.is_empty());
        opens && self.inputs().next().is_some()
    }

    pub fn mark_used(&self, name: &str) {
        lock(&self.used).insert(name.to_owned());
    }

    /// The files that the program has read or written so far. `--debug` always allows them.
    pub fn used(&self) -> Vec<String> {
        let used = lock(&self.used);
        used.iter().filter(|_| !self.is_debug).cloned().collect()
    }

    /// The files that the source always opens, if the judge serves none of them.
    pub fn unserved(&self) -> &[String] {
        let is_unserved = self.found.is_unconditional && self.served().next().is_none();
        if is_unserved {
            &self.found.names
        } else {
            &[]
        }
    }
}
