//! Reads a folder of solutions from its names: whose each file is, and which files only help.

use std::collections::HashMap;
use std::path::Path;

use super::walk::is_among;
use crate::engine::resolve::catalog::fold;
use crate::files::{self, name, stem};
use crate::language::{imports, Tools};

/// A program of several files starts in the one with such a name, with a name that its language
/// uses for that, or with its problem's name.
const ENTRY_NAMES: &str = "solution sol index";
/// A file with such a name belongs to the problem, and does not solve it.
const TOOL_NAMES: &str = "check checker gen generator interactor validate validator grader stub \
    template";

pub struct Layout<'a> {
    roots: &'a [&'a Path],
    /// The source files of each folder.
    sources: HashMap<&'a Path, Vec<&'a Path>>,
    /// The file with an entry's name, for each folder that has one.
    entries: HashMap<&'a Path, &'a Path>,
}

impl<'a> Layout<'a> {
    /// `roots` are the folders that were searched.
    pub fn new(roots: &'a [&'a Path], all: impl Iterator<Item = &'a Path>) -> Self {
        let (mut sources, mut entries) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for source in all {
            sources.entry(parent(source)).or_default().push(source);
            let is_entry = is_among(ENTRY_NAMES, source.file_stem().unwrap_or_default())
                || imports::ENTRY_NAMES
                    .iter()
                    .any(|known| stem(source).eq_ignore_ascii_case(known))
                || fold(&stem(source)) == fold(&name(parent(source)));
            entries.extend(is_entry.then_some((parent(source), source)));
        }
        Self { roots, sources, entries }
    }

    fn root_of(&self, source: &Path) -> Option<&Path> {
        self.roots.iter().copied().find(|root| source.starts_with(root))
    }

    /// Whether the file lies directly in a searched folder, which may hold other people's files.
    pub fn is_on_top(&self, source: &Path) -> bool {
        let folder = parent(source);
        let is_below = |other: &&Path| other.starts_with(folder) && *other != folder;
        self.roots.contains(&folder) && (self.roots.len() == 1 || self.sources.keys().any(is_below))
    }

    /// Whether the file's folder is one person's, as `kim/` is. `class/` with `kim.py` and `lee.py`
    /// is not. `is_problem` says whether a name is that of the file's problem.
    pub fn has_own_folder(&self, source: &Path, is_problem: &dyn Fn(&str) -> bool) -> bool {
        let folder = parent(source);
        let root = self.root_of(source);
        if is_problem(&stem(source)) {
            return true;
        }
        let is_folder_of_problem = folder.parent() == root && is_problem(&name(folder));
        Some(folder) != root
            && !is_folder_of_problem
            && (self.entries.contains_key(folder)
                || self.sources.get(folder).is_some_and(|all| all.len() == 1))
    }

    /// The file's path from the searched folder, without the parts that name its problem.
    pub fn owner(&self, source: &Path, is_problem: &dyn Fn(&str) -> bool) -> Option<String> {
        let root = self.root_of(source)?;
        // With several searched folders, as in `judge students/*`, each may be one person's.
        let top = if self.roots.len() > 1 { parent(root) } else { root };
        let mut parts: Vec<String> =
            parent(source).strip_prefix(top).ok()?.iter().map(|part| name(part.as_ref())).collect();
        if self.has_own_folder(source, is_problem) {
            parts.pop_if(|last| last == "src");
        } else {
            parts.push(stem(source));
        }
        if let Some(position) = parts.iter().rposition(|part| is_problem(part)) {
            parts.remove(position);
        }
        Some(parts.join("/")).filter(|owner| !owner.is_empty())
    }

    /// Whether it is a tool of the problem, or a module of the program beside it.
    pub fn is_helper(&self, source: &Path, tools: &Tools) -> bool {
        let is_module_of = |entry: &&Path| {
            *entry != source
                && entry.extension() == source.extension()
                && imports::uses(&files::read_text(entry).unwrap_or_default(), tools, &stem(source))
        };
        match self.entries.get(parent(source)) {
            Some(entry) if *entry == source => false,
            entry => {
                is_among(TOOL_NAMES, source.file_stem().unwrap_or_default())
                    || entry.is_some_and(is_module_of)
            }
        }
    }
}

/// The names that may be those of the file's problem, the likeliest first.
pub fn problem_names(source: &Path) -> [String; 2] {
    let folder = parent(source);
    [stem(source), name(if folder.ends_with("src") { parent(folder) } else { folder })]
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
