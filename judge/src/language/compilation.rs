//! One run of a compiler, for a language that has more to do than to run its command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::toolchain::Tool;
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
}

impl Compiled {
    pub fn failed(&self) -> bool {
        self.ending != Ending::SUCCESS
    }

    pub fn failed_to_link(&self) -> bool {
        let signs = ["ld returned", "linker command failed", "collect2:", "-fuse-ld"];
        self.failed() && signs.iter().any(|sign| self.messages.contains(sign))
    }
}

/// A solution needs something that the site has and this machine lacks. The text says what to do.
#[derive(Clone, Debug)]
pub struct MissingPackage(pub String);

impl std::fmt::Display for MissingPackage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for MissingPackage {}
