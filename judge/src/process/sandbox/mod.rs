//! What a confined program may reach. Only Linux can enforce it.
//!
//! Every launch states its [`Rights`], and there is no default, so a new kind of launch cannot
//! forget them. A confined program may read the system and the toolchains, and write its scratch
//! folder. All else that it needs is in its [`Access`].

mod toolchains;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use serde::{Deserialize, Serialize};

use super::system;
use crate::files::{shown, RealPath};

/// Variables that toolchains need, by the start of their names. The others may hold secrets.
const KEPT_VARIABLES: &str = "PATH HOME LANG LC_ TZ LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH \
    CPLUS_INCLUDE_PATH RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME JAVA_HOME KOTLIN_HOME GOROOT NODE_PATH \
    PYTHONPATH PYTHONHOME PYENV_ VIRTUAL_ENV CONDA_PREFIX";

/// How programs report that the sandbox refused something, in lower case.
const COMPLAINTS: [&str; 6] =
    ["permission denied", "not permitted", "eacces", "eperm", "accessdenied", "permissionerror"];

/// What a program may do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Rights {
    /// All that the user may do, except to change a test case.
    User,
    Confined(Sandbox),
}

impl Rights {
    pub fn is_confined(&self) -> bool {
        matches!(self, Self::Confined(_))
    }

    /// If a confined program's messages show that something was refused, explains why.
    pub fn explain(&self, messages: &[u8]) -> Option<String> {
        let Self::Confined(sandbox) = self else { return None };
        let text = String::from_utf8_lossy(messages).to_lowercase();
        let was_refused = COMPLAINTS.iter().any(|complaint| text.contains(complaint));
        was_refused.then(|| {
            format!(
                "it ran in the sandbox, with no access to your files or the network, because {}",
                sandbox.reason
            )
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sandbox {
    /// Why the program is confined and how to change that. It follows the word "because".
    reason: String,
    /// The system's files and the toolchains.
    pub(super) readable: Vec<OsString>,
    /// The extensions of source code.
    pub(super) extensions: Vec<String>,
}

/// What one program needs, besides the files that its command line names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    /// Files and folders to read.
    pub read: Vec<OsString>,
    /// Files and folders of which only the source code is read.
    pub code: Vec<OsString>,
    /// Folders to build in.
    pub write: Vec<OsString>,
}

impl Sandbox {
    /// `tools` are the compilers and interpreters, and `more` other folders that they read. None of
    /// them opens up a folder that holds `workspace`, the current folder or the home folder.
    pub fn new(
        tools: &[PathBuf],
        more: Vec<PathBuf>,
        extensions: Vec<String>,
        workspace: &Path,
    ) -> Self {
        let users =
            [Some(workspace.to_owned()), std::env::current_dir().ok(), std::env::home_dir()];
        let private: Vec<PathBuf> =
            users.into_iter().flatten().filter_map(|path| path.real_path().ok()).collect();
        let readable =
            toolchains::readable(tools, more, &private).into_iter().map(Into::into).collect();
        Self { reason: String::new(), readable, extensions }
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The same sandbox with this reason.
    pub fn because(&self, reason: String) -> Self {
        Self { reason, ..self.clone() }
    }

    /// Whether every confined program may read this real path.
    pub fn shows(&self, real: &Path) -> bool {
        self.readable.iter().any(|root| real.starts_with(root))
    }

    /// What this system lacks, if it cannot confine a program.
    pub fn lack() -> Option<&'static str> {
        system::check_confinement().err()
    }

    /// Fails if confined programs could read the folder `cases`.
    pub fn check(&self, cases: &Path) -> Result<()> {
        let real = cases.real_path().unwrap_or_default();
        ensure!(
            !self.shows(&real),
            "{} is among a toolchain's files, which the sandbox lets every program read; move it",
            shown(cases)
        );
        Ok(())
    }

    /// A program may read the files that its command line names, so a package must not choose them.
    pub fn check_arguments<'a>(mut words: impl Iterator<Item = &'a String>) -> Result<()> {
        match words.find(|word| word.starts_with('/') && Path::new(word).is_file()) {
            Some(word) => bail!(
                "the package names {word} as an argument, and a confined program may not read it"
            ),
            None => Ok(()),
        }
    }

    #[cfg_attr(windows, allow(dead_code))]
    pub(super) fn keeps_variable(name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        KEPT_VARIABLES
            .split(' ')
            .any(|kept| name == kept || (kept.ends_with('_') && name.starts_with(kept)))
    }
}
