//! Repeats a run whenever a file that it depends on is saved.
//!
//! It looks at the files again and again. Unlike the system's notifications, that outlasts a
//! folder that is removed and made again, and works on mounted and network folders.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use anyhow::{bail, Result};
use walkdir::WalkDir;

use super::resolve::{self, Resolved};
use super::{input, run, Action, Cancel, Event, Execution, Input, InputOptions, Request};
use crate::files::{self, is_clutter};
use crate::grade::Entry;
use crate::language::imports::is_header;
use crate::load::Workspace;
use crate::model::{Case, Problem};
use crate::process::{changed_since, is_executable, Stamp};

/// The pause between two looks. It is longer where looking takes over a twentieth of the time.
const PAUSE: Duration = Duration::from_millis(30);
/// A save is over once the files have stayed the same for this long.
const SETTLING: Duration = Duration::from_millis(10);

/// Goes on until the request is cancelled.
pub(super) fn execute(execution: &Execution, action: &Action) -> Result<()> {
    let input_file = match action {
        Action::Input(InputOptions { input: Some(Input::File(file)), .. }) if file.is_file() => {
            Some(file)
        }
        Action::Input(_) => bail!("--watch reads the input again, so --input must name a file"),
        _ => None,
    };
    let mut changes = changes(execution, input_file)?;
    loop {
        execution.send(Event::RoundStarted);
        let sources = match action {
            Action::Run(options) => Ok(run::execute(execution, options)),
            Action::Input(options) => input::execute(execution, options),
            _ => bail!("only a run can be watched"),
        };
        execution.cancel.check()?;
        match sources {
            Ok(sources) => changes.add_sources(&sources),
            Err(error) => execution.send(Event::Fault(error.into())),
        }
        execution.send(Event::Watching);
        changes.wait(execution.cancel)?;
    }
}

/// Returns when a file that the request's run depends on is saved. It runs nothing.
pub fn wait_for_save(request: &Request, cancel: &Cancel) -> Result<()> {
    changes(&Execution::silent(request, cancel), None)?.wait(cancel)
}

fn changes<'a>(
    execution: &'a Execution,
    input_file: Option<&'a PathBuf>,
) -> Result<Changes<impl Fn() -> Result<Watched> + 'a>> {
    let here = env::current_dir()?;
    Changes::new(move || {
        // The current folder may have been removed and made again.
        env::set_current_dir(&here)?;
        let Resolved { workspace, problems, .. } = resolve::resolve(execution)?;
        let entry = execution.entry()?;
        let mut watched = Watched::new(&workspace, &problems, entry);
        watched.data.extend(input_file.cloned());
        Ok(watched)
    })
}

/// What a run depends on.
#[derive(Default)]
struct Watched {
    /// Sources, which only people write.
    code: BTreeSet<PathBuf>,
    /// Cases and settings, which the judged program might write too.
    data: BTreeSet<PathBuf>,
    /// A change to one of these may add or remove files of either kind.
    folders: BTreeSet<PathBuf>,
}

impl Watched {
    fn new(workspace: &Workspace, problems: &[Arc<Problem>], entry: Option<Entry>) -> Self {
        let mut watched = Self::default();
        let mut sources = match entry {
            Some(entry) => entry.sources().to_vec(),
            None => problems.iter().filter_map(|problem| problem.kit.solution.clone()).collect(),
        };
        let helpers = problems.iter().flat_map(|problem| problem.checking.judging.helpers());
        sources.extend(helpers.map(|helper| helper.source.clone()));
        let included = problems.iter().flat_map(|problem| &problem.running.included);
        sources.extend(included.flat_map(|each| &each.files).map(|(_, path)| path.clone()));
        let is_source =
            |path: &Path| workspace.config.languages.of(path).is_some() || is_header(path);
        let library = workspace.root.join("solutions/src");
        let uses_library = sources.iter().any(|source| source.starts_with(&library));
        let trees = problems.iter().filter_map(|problem| problem.folder.clone());
        for tree in trees.chain(uses_library.then_some(library)) {
            let (code, data): (Vec<_>, Vec<_>) =
                watched.add_tree(&tree).into_iter().partition(|path| is_source(path));
            watched.code.extend(code);
            watched.data.extend(data);
        }
        for source in sources {
            // A header or a module beside the solution matters even while the build fails.
            let is_companion = |path: &PathBuf| {
                is_source(path)
                    && (path.extension() == source.extension()
                        || workspace.config.languages.of(path).is_none())
            };
            let folder = source.with_file_name("");
            watched.data.extend(
                files::entries(&folder).unwrap_or_default().into_iter().filter(is_companion),
            );
            watched.folders.insert(folder);
            let is_code = is_source(&source) || is_executable(&source);
            if is_code { &mut watched.code } else { &mut watched.data }.insert(source);
        }
        problems.iter().for_each(|problem| watched.add_cases(problem));
        watched.data.insert(workspace.root.join("judge.toml"));
        watched
    }

    fn add_cases(&mut self, problem: &Problem) {
        self.data.extend(problem.statement.clone());
        if let Some(origin) = problem.cases_copied_from() {
            let files = self.add_tree(origin);
            return self.data.extend(files);
        }
        self.add_tree(&problem.cases.folder);
        let cases = problem.cases.list.iter();
        self.data.extend(cases.flat_map(Case::files).cloned());
    }

    /// Adds the folders, and returns the files.
    fn add_tree(&mut self, root: &Path) -> Vec<PathBuf> {
        let walk = WalkDir::new(root).into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()));
        let paths = entries.flatten().map(walkdir::DirEntry::into_path);
        let (folders, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        self.folders.extend(folders.into_iter().chain([root.to_owned()]));
        files
    }
}

/// Only the paths that exist.
type Stamps = HashMap<PathBuf, Stamp>;

fn stamps<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Stamps {
    let stamped = |path: &PathBuf| Some((path.clone(), Stamp::of(&path.metadata().ok()?)));
    paths.into_iter().filter_map(stamped).collect()
}

struct Changes<F> {
    survey: F,
    watched: Watched,
    /// The files that the builds went on to read.
    read: BTreeSet<PathBuf>,
    folders: Stamps,
    /// As they were when the round began.
    files: Stamps,
    began: SystemTime,
    /// The round began because data changed during the one before it.
    is_repeat: bool,
}

impl<F: Fn() -> Result<Watched>> Changes<F> {
    fn new(survey: F) -> Result<Self> {
        let (read, folders, files) = Default::default();
        let (watched, began) = (survey()?, SystemTime::now());
        let mut changes = Self { survey, watched, read, folders, files, began, is_repeat: false };
        changes.files = changes.look();
        Ok(changes)
    }

    /// Adds files that the round's builds read.
    fn add_sources<'a>(&mut self, sources: impl IntoIterator<Item = &'a PathBuf>) {
        // A build also reads hundreds of the system's headers, which nobody is editing.
        for source in sources.into_iter().filter(|source| !source.starts_with("/usr")) {
            let is_known = self.watched.data.contains(source) || self.watched.code.contains(source);
            if !is_known && self.read.insert(source.clone()) {
                let file = source.metadata().ok().filter(|file| !changed_since(file, self.began));
                self.files.extend(file.map(|file| (source.clone(), Stamp::of(&file))));
            }
        }
    }

    /// Returns once a save is over, and fails if the request is cancelled.
    fn wait(&mut self, cancel: &Cancel) -> Result<()> {
        let mut latest = self.look();
        let differs = |path: &PathBuf| latest.get(path) != self.files.get(path);
        let code_changed = self.watched.code.iter().chain(&self.read).any(differs);
        // Data that changes in two rounds running is the program's own doing.
        if self.is_repeat && !code_changed {
            self.files = latest.clone();
        }
        self.is_repeat = !code_changed && latest != self.files;
        let mut pause = PAUSE;
        loop {
            thread::sleep(pause);
            cancel.check()?;
            let started = Instant::now();
            let earlier = std::mem::replace(&mut latest, self.look());
            let shortest = if latest == earlier { PAUSE } else { SETTLING };
            pause = (20 * started.elapsed()).clamp(shortest, 20 * PAUSE);
            if latest == earlier && latest != self.files {
                // A saved manifest may name other files, which are no further change.
                self.resurvey();
                (self.files, self.began) = (self.look(), SystemTime::now());
                return Ok(());
            }
        }
    }

    fn look(&mut self) -> Stamps {
        let folders = stamps(&self.watched.folders);
        if folders != self.folders {
            self.folders = folders;
            self.resurvey();
        }
        stamps(self.watched.code.iter().chain(&self.watched.data).chain(&self.read))
    }

    /// A file may be missing for now. The run will say so.
    fn resurvey(&mut self) {
        if let Ok(watched) = (self.survey)() {
            self.watched = watched;
        }
    }
}
