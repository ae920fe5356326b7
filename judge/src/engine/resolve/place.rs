//! Finds a request's workspace, and the files and folders that the user named.

use std::path::{self, Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::engine::Place;
use crate::files::{shown, RealPath};
use crate::load::{package, Workspace};
use crate::process::Cancel;

impl Place {
    /// The workspace's root, or else the folder where a new one would be.
    pub fn root(&self) -> Result<PathBuf> {
        if let Some(named) = &self.named {
            return folder(named);
        }
        let here = std::env::current_dir().context("cannot find the current folder")?;
        Ok(Workspace::find_root(&here).unwrap_or(&here).to_owned())
    }

    fn open(&self, root: &Path) -> Result<Workspace> {
        let mut workspace = Workspace::open(root)?;
        let policy = &mut workspace.config.policy;
        policy.sandbox = self.sandbox.or(policy.sandbox);
        policy.ask = self.ask.unwrap_or(policy.ask);
        Ok(workspace)
    }

    /// For a command that also works where there is no workspace yet.
    pub fn any_workspace(&self) -> Result<Workspace> {
        self.open(&self.root()?)
    }

    /// A file may lie in a workspace that the current folder is outside of.
    pub fn workspace_of(&self, source: &Path) -> Result<Workspace> {
        match Workspace::find_root(source).filter(|_| self.named.is_none()) {
            Some(root) => self.open(root),
            None => self.any_workspace(),
        }
    }

    pub fn workspace(&self) -> Result<Workspace> {
        let root = self.root()?;
        ensure!(
            Workspace::find_root(&root) == Some(&root),
            "no workspace {} {}: a workspace is a folder with testdata/, problems/ or judge.toml. Start one with `judge new ID`, or judge a folder of cases with -d DIR and -s FILE",
            if self.named.is_some() { "in" } else { "in or above" },
            root.display()
        );
        self.open(&root)
    }
}

pub fn folder(named: &Path) -> Result<PathBuf> {
    let path =
        named.real_path().with_context(|| format!("cannot open the folder {}", named.display()))?;
    ensure!(path.is_dir(), "{} is not a folder", named.display());
    Ok(path)
}

/// A file that the user named. A link keeps its own name, which may be what tells its language.
pub fn file(named: &Path, cancel: &Cancel) -> Result<PathBuf> {
    let mut path = path::absolute(named).context("a file's name is empty")?;
    if let (Some(parent), Some(name)) = (path.parent(), path.file_name()) {
        // It may lie in a zip, as `problem.zip/data/1.in` does.
        if parent.ancestors().any(Path::is_file) {
            let folder = package::folder_of(parent, cancel);
            path = folder.with_context(|| format!("cannot read {}", shown(&path)))?.join(name);
        }
    }
    let found = path.metadata().with_context(|| format!("cannot read {}", shown(&path)))?;
    ensure!(found.is_file(), "{} is not a file", shown(&path));
    Ok(match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => parent.real_path()?.join(name),
        _ => path,
    })
}
