//! Where the judge is asked to work, and the options that override a problem's settings.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

use crate::cli::args::Overrides;
use crate::files::shown;
use crate::load::{package, Workspace};
use crate::model::limits::Size;
use crate::model::{Comparison, Fault, Helper, Judging, MissingHelper, Problem};

pub struct Place {
    /// `-C`.
    pub named: Option<PathBuf>,
    /// `--sandbox` or `--no-sandbox`.
    pub sandbox: Option<bool>,
}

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
        workspace.config.sandbox = self.sandbox.unwrap_or(workspace.config.sandbox);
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
            "no workspace {} {}: one has testdata/, problems/ or judge.toml. Start one with `judge new ID`, or judge a folder of cases with -d DIR and -s FILE",
            if self.named.is_some() { "in" } else { "in or above" },
            root.display()
        );
        self.open(&root)
    }
}

pub fn folder(named: &Path) -> Result<PathBuf> {
    let path = named
        .canonicalize()
        .with_context(|| format!("cannot open the folder {}", named.display()))?;
    ensure!(path.is_dir(), "{} is not a folder", named.display());
    Ok(path)
}

/// A file that the user named. A link keeps its own name, which may be what tells its language.
pub fn file(named: &Path) -> Result<PathBuf> {
    let mut path = path::absolute(named).context("a file's name is empty")?;
    if let (Some(parent), Some(name)) = (path.parent(), path.file_name()) {
        // It may lie in a zip, as `problem.zip/data/1.in` does.
        if parent.ancestors().any(Path::is_file) {
            let folder = package::folder_of(parent);
            path = folder.with_context(|| format!("cannot read {}", shown(&path)))?.join(name);
        }
    }
    let found = path.metadata().with_context(|| format!("cannot read {}", shown(&path)))?;
    ensure!(found.is_file(), "{} is not a file", shown(&path));
    Ok(match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => parent.canonicalize()?.join(name),
        _ => path,
    })
}

pub fn apply_limits(time: Option<Duration>, memory: Option<Size>, problem: &mut Problem) {
    problem.running.exact_time |= time.is_some();
    problem.running.exact_memory |= memory.is_some();
    let limits = &mut problem.running.limits;
    *limits = limits.with_cpu(time.unwrap_or(limits.cpu));
    limits.memory = memory.unwrap_or(limits.memory);
    if let Some(package) = &mut problem.package {
        package.states_time |= time.is_some();
        package.states_memory |= memory.is_some();
    }
}

pub fn apply(judging: &Overrides, problem: &mut Problem) -> Result<()> {
    apply_limits(judging.time_limit, judging.memory_limit, problem);
    problem.running.limits.output = judging.output_limit.unwrap_or(problem.running.limits.output);
    let chosen = |own: Option<Comparison>| {
        let base = judging.compare.or(own).unwrap_or_default();
        judging.tolerance.map(|tolerance| base.with_tolerance(tolerance)).or(judging.compare)
    };
    problem.checking.doubt = problem.checking.doubt.filter(|_| judging.compare.is_none());
    let comparison = chosen(problem.checking.judging.comparison());
    ensure!(
        problem.checking.most_passes.is_none() || comparison.is_none() || problem.checking.judging.is_interactive(),
        "this problem has several passes, and only a checker can start the next; give --checker in place of --compare or -e"
    );
    let missing = problem.package.as_mut().and_then(|package| package.missing_helper.take());
    if let Some(missing) = &missing {
        ensure_replaced(missing, judging)?;
    }
    for settings in problem.running.case_settings.values_mut() {
        settings.comparison = chosen(settings.comparison).or(settings.comparison);
        // A stand-in for the package's own helper takes that one's arguments.
        if missing.is_none() && (judging.checker.is_some() || judging.interactor.is_some()) {
            settings.checker_arguments = None;
        }
    }
    problem.checking.protocol = judging.protocol.unwrap_or(problem.checking.protocol);
    let reprotocolled =
        |own: &Helper| Helper { protocol: judging.protocol.unwrap_or(own.protocol), ..own.clone() };
    let helper = |named: &Option<PathBuf>, own: Option<&Helper>| match named {
        Some(named) => anyhow::Ok(Some(Helper::new(file(named)?, problem.checking.protocol))),
        None => Ok(own.map(reprotocolled)),
    };
    let own = &problem.checking.judging;
    problem.checking.judging = Judging::new(
        comparison.or(own.comparison()).unwrap_or_default(),
        helper(&judging.checker, own.checker().filter(|_| comparison.is_none()))?,
        helper(&judging.interactor, own.interactor())?,
    );
    problem.kit.validators = problem.kit.validators.iter().map(reprotocolled).collect();
    Ok(())
}

fn ensure_replaced(missing: &MissingHelper, judging: &Overrides) -> Result<()> {
    let Overrides { interactor, checker, compare, tolerance, .. } = judging;
    let options = match missing.is_interactor {
        true if interactor.is_none() => "--interactor",
        false if checker.is_none() && compare.is_none() && tolerance.is_none() => {
            "--checker or --compare"
        }
        _ => return Ok(()),
    };
    let message = format!("{}; give {options} to judge it anyway", missing.fault.message);
    bail!(Fault { message, ..missing.fault.clone() })
}
