//! What the page may touch: the workspace, and the paths that the command line named.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use serde_json::{json, Value};

use crate::engine::edit::cases::is_copy;
use crate::engine::{inspect, Action, Cancel, InputOptions, Request, Subject, Target};
use crate::files::{shown, with_slashes, RealPath};
use crate::load::Workspace;
use crate::model::Case;

pub struct Scope {
    /// The command line's request. The page's requests start from a copy of it.
    pub base: Request,
    pub root: PathBuf,
    /// The solutions and folders of solutions that were named.
    named: Vec<PathBuf>,
    /// The other places that hold the named problem's cases and statement.
    data: Vec<PathBuf>,
    /// The id of the problem that was named.
    first: Option<String>,
}

impl Scope {
    pub fn new(mut base: Request, cancel: &Cancel) -> Result<Self> {
        // A question at the terminal would leave the page waiting with no explanation.
        base.place.ask = None;
        ensure!(base.target.problems.len() <= 1, "--ui opens on one problem; name only one");
        let solutions = match &base.target.subject {
            Subject::File(file) => std::slice::from_ref(file),
            subject => subject.several().unwrap_or_default(),
        };
        let real = |path: &PathBuf| {
            path.real_path().with_context(|| format!("cannot read {}", shown(path)))
        };
        let named: Vec<PathBuf> = solutions.iter().map(real).collect::<Result<_>>()?;
        let mut root = base.place.root()?;
        if let Some(first) = named.first().filter(|_| base.target.finds_problem) {
            let own = base.place.workspace_of(first)?.root;
            if own != root {
                (base.place.named, root) = (Some(own.clone()), own);
            }
        }
        let (root, first) = (real(&root)?, None);
        let mut scope = Self { base, root, named, data: Vec::new(), first };
        let target = &scope.base.target;
        if target.subject.several().is_none() && scope.names_something() {
            // A mistake in the command is reported at once, and a piped statement is read now.
            scope.base.action = no_action();
            let id = inspect::describe(&scope.base, cancel)?.problem.id.clone();
            scope.first = id.filter(|_| !scope.base.target.problems.is_empty());
        }
        let target = &scope.base.target;
        let statement = target.statement.as_ref().map(|statement| statement.path());
        let given = statement.into_iter().chain(&target.directory);
        let files = scope.named.iter().filter(|path| path.is_file());
        scope.data = given.filter_map(|path| path.real_path().ok()).collect();
        scope.data.extend(files.map(|file| file.with_file_name("")));
        Ok(scope)
    }

    fn names_something(&self) -> bool {
        let Target { problems, subject, statement, directory, .. } = &self.base.target;
        !problems.is_empty()
            || *subject != Subject::Reference
            || statement.is_some()
            || directory.is_some()
    }

    /// The choice that the page opens on, and the solutions of its table if several were named.
    pub fn opening(&self) -> Value {
        let target = &self.base.target;
        let has_table = target.subject.several().is_some();
        let file = self.named.first().filter(|_| !has_table).map(|file| self.name(file));
        json!({
            "isNamed": self.names_something() && !has_table,
            "hasTable": has_table,
            "problem": self.first,
            "file": file,
            "debug": self.base.build.debug,
        })
    }

    pub fn workspace(&self) -> Result<Workspace> {
        self.base.place.any_workspace()
    }

    /// How the page names a path.
    pub fn name(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(&self.root).unwrap_or(path).display().to_string())
    }

    /// The file or folder of programs that the page names. Links are followed before the check.
    pub fn program(&self, name: &str) -> Result<PathBuf> {
        let is_allowed = |path: &PathBuf| {
            path.starts_with(&self.root) || self.named.iter().any(|named| path.starts_with(named))
        };
        let path = self.root.join(name).real_path().ok().filter(is_allowed);
        path.with_context(|| format!("there is no {name} in the workspace"))
    }

    /// Fails unless the page may see this file.
    pub fn ensure_visible(&self, path: &Path) -> Result<()> {
        let real = path.real_path().with_context(|| format!("cannot read {}", shown(path)))?;
        let mut places = [&self.root].into_iter().chain(&self.named).chain(&self.data);
        ensure!(
            places.any(|place| real.starts_with(place)) || is_copy(&real),
            "{} leads outside the workspace, so the page does not show it",
            shown(path)
        );
        Ok(())
    }

    pub fn ensure_case_visible(&self, case: &Case) -> Result<()> {
        case.files().try_for_each(|path| self.ensure_visible(path))
    }

    /// The command line's request, with this action.
    pub fn as_given(&self, action: Action) -> Request {
        Request { action, ..self.base.clone() }
    }

    /// The request for the page's `choice` of a problem and a file. Either may be null.
    pub fn request(&self, choice: &Value, action: Action) -> Result<Request> {
        let mut request = self.as_given(action);
        let (target, problem) = (&mut request.target, choice["problem"].as_str());
        if problem != self.first.as_deref() || target.subject.several().is_some() {
            *target =
                Target { problems: Vec::from_iter(problem.map(Into::into)), ..Target::default() };
        }
        match choice["file"].as_str() {
            Some(name) => target.subject = Subject::File(self.program(name)?),
            None if matches!(target.subject, Subject::Command(_)) => {}
            None => target.subject = Subject::Reference,
        }
        target.finds_problem = problem.is_none() && matches!(target.subject, Subject::File(_));
        request.build.debug = choice["debug"].as_bool().unwrap_or(request.build.debug);
        Ok(request)
    }
}

/// For a request that is only described. With this action, a file need not have cases yet.
pub fn no_action() -> Action {
    Action::Input(InputOptions { input: None, save: None, expected: None })
}
