//! Answers a front end's questions about a workspace or a problem, and judges nothing.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::{resolve, Cancel, Execution, Request};
use crate::files::{self, is_clutter};
use crate::grade::{Entry, Pair, Solution};
use crate::interface::Remarks;
use crate::load::Workspace;
use crate::model::Problem;

/// The names under which a pasted statement is kept in its problem's folder.
pub(super) const STATEMENT_FILES: [&str; 2] = ["statement.html", "statement.txt"];
/// The search for sources is bounded, because the workspace may be a home folder.
const MOST_ENTRIES: usize = 20_000;
const DEEPEST: usize = 5;
const FOLDERS_WITHOUT_SOLUTIONS: [&str; 4] = ["target", "node_modules", "testdata", "venv"];

/// A request's one problem, as its solution meets it.
#[derive(Clone)]
pub struct Described {
    pub problem: Arc<Problem>,
    /// The solution's file, if there is one yet.
    pub source: Option<PathBuf>,
    pub remarks: Remarks,
}

impl Described {
    pub fn of(problem: &Arc<Problem>, solution: &Solution) -> Self {
        let source = solution.entry.source().map(Path::to_owned);
        Self { problem: problem.clone(), source, remarks: solution.remarks.clone() }
    }

    pub fn without_solution(problem: Arc<Problem>) -> Self {
        Self { problem, source: None, remarks: Remarks::default() }
    }
}

pub fn describe(request: &Request, cancel: &Cancel) -> Result<Described> {
    let execution = Execution::silent(request, cancel);
    let (workspace, problem) = resolve::one(&execution)?;
    let reference = problem.written_solution().map(|path| Entry::Source(path.to_owned()));
    Ok(match execution.entry()?.or(reference) {
        Some(entry) => {
            let pair = Pair::new(&workspace, &problem, entry, request.build);
            Described::of(&pair.problem, &pair.solution)
        }
        None => Described::without_solution(problem),
    })
}

/// The workspace's source files, with the one that was saved last in front.
pub fn sources(workspace: &Workspace) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let is_skipped = FOLDERS_WITHOUT_SOLUTIONS.iter().any(|name| entry.file_name() == *name);
        entry.depth() == 0 || !(is_skipped || is_clutter(entry.path()))
    };
    // The root is read first, so that a large subfolder cannot hide the files in it.
    let mut paths = files::entries(&workspace.root).unwrap_or_default();
    let walk = WalkDir::new(&workspace.root).max_depth(DEEPEST).into_iter().filter_entry(is_wanted);
    let below = walk.flatten().take(MOST_ENTRIES).filter(|entry| entry.depth() > 1);
    paths.extend(below.map(DirEntry::into_path));
    paths.retain(|path| workspace.config.languages.of(path).is_some() && files::is_plain(path));
    let saved = |path: &PathBuf| Reverse(path.metadata().and_then(|file| file.modified()).ok());
    paths.sort_by_cached_key(saved);
    paths
}

/// The file in which a person can read the problem.
pub fn statement_file(problem: &Problem) -> Option<PathBuf> {
    // A new problem's README has only headings.
    let has_prose = |path: &PathBuf| {
        let is_prose = |line: &str| !line.is_empty() && !line.starts_with('#');
        path.is_file() && files::read_text(path).is_ok_and(|text| text.lines().any(is_prose))
    };
    let names = STATEMENT_FILES.into_iter().chain(["README.md"]);
    let mut own = names.filter_map(|name| Some(problem.folder.as_ref()?.join(name)));
    problem.stated_in().or_else(|| own.find(has_prose))
}

/// What the reference prints for an input with the manifest's `explain` and `picture` arguments.
pub fn drawings(request: &Request, input: &Path, cancel: &Cancel) -> Result<[Option<Vec<u8>>; 2]> {
    let execution = Execution::silent(request, cancel);
    let (workspace, problem) = resolve::one(&execution)?;
    let mut judge = execution.judge(&workspace);
    let mut draw = |arguments: &Option<Vec<String>>| {
        let draw = |arguments| judge.drawing(&problem, arguments, &mut files::open(input)?);
        arguments.as_deref().map(draw).transpose()
    };
    Ok([draw(&problem.kit.explain)?, draw(&problem.kit.picture)?])
}
