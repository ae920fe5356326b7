//! One run of a compiler, for a language that has more to do than to run its command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::toolchain::{Family, Tool};
use super::{HeaderOrders, Source, Staging};
use crate::model::Site;
use crate::process::{Access, Ending, Rights, Runner};

/// Compiles the file. `words` is the plain command, and gets any flags that a second try needs.
pub type Compile = fn(&Compilation, &mut Runner, words: &mut Vec<OsString>) -> Result<Compiled>;

pub struct Compilation<'a> {
    pub source: Option<&'a Source<'a>>,
    /// The user's file as it is saved.
    pub bytes: &'a [u8],
    pub staging: &'a Staging,
    /// The file that the command names: the user's own, or a copy in `folder`.
    pub file: &'a Path,
    pub folder: &'a Path,
    pub compiler: &'a Tool,
    /// The command after the compiler's name, with its placeholders.
    pub flags: &'a [String],
    pub is_function: bool,
    /// Another standard of the language has been tried.
    pub is_retry: bool,
    pub site: Option<&'static Site>,
    /// Where the compiler runs.
    pub root: &'a Path,
    pub rights: &'a Rights,
    pub headers: &'a HeaderOrders,
    pub builder: &'a dyn Invoker,
}

/// What `build/` does for a compilation.
pub trait Invoker {
    /// The command that builds this file.
    fn words(&self, file: &Path) -> Vec<OsString>;

    /// What this command needs in the sandbox.
    fn access(&self, words: &[OsString]) -> Access;

    fn execute(&self, runner: &mut Runner, words: Vec<OsString>) -> Result<Compiled>;

    /// The folder and the rights with which to build a library that the judge has chosen.
    fn place_for_libraries(&self) -> Result<(PathBuf, Rights)>;
}

pub struct Compiled {
    pub ending: Ending,
    pub messages: String,
    /// The files that were read, and that the compiler does not list.
    pub inputs: Vec<PathBuf>,
    /// What to do, if it failed for lack of something that the site has.
    pub missing_package: Option<String>,
}

impl Compiled {
    pub fn new(ending: Ending, messages: String) -> Self {
        Self { ending, messages, inputs: Vec::new(), missing_package: None }
    }

    /// Whether it would fail in the same way until one of the files that it read changes.
    pub fn is_settled(&self, family: Option<Family>) -> bool {
        family == Some(Family::Gcc)
            && self.ending == Ending::Exited(1)
            && !self.failed_to_link()
            && !self.messages.contains("fatal error")
    }

    pub fn failed(&self) -> bool {
        self.ending != Ending::SUCCESS
    }

    pub fn failed_to_link(&self) -> bool {
        let signs = ["ld returned", "linker command failed", "collect2:", "-fuse-ld"];
        self.failed() && signs.iter().any(|sign| self.messages.contains(sign))
    }
}

/// A build tool such as Cargo, which builds many files of one project in one call. Its result for
/// a file is `None` if the file belongs to no project.
pub type ProjectTool = fn(&mut Runner, &[ProjectFile]) -> Vec<Option<Result<ProjectBuild>>>;

/// An executable, or the compiler's first error.
pub type ProjectBuild = Result<Executable, String>;

pub struct ProjectFile<'a> {
    pub source: &'a Path,
    /// It has the problem's function and reads no stdin, so it may need a driver.
    pub defines_function: bool,
    pub sanitize: bool,
    pub for_debugger: bool,
    pub rights: Rights,
}

#[derive(Clone)]
pub struct Executable {
    pub path: PathBuf,
    pub sources: Vec<PathBuf>,
}
