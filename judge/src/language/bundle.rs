//! What `judge bundle` asks of a language, and what it gets back.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Commands;
use crate::model::Problem;
use crate::process::Runner;

pub type Bundler = fn(&mut Runner, &BundleRequest) -> Result<Bundle>;

pub struct BundleRequest<'a> {
    pub source: &'a Path,
    pub problem: &'a Problem,
    pub commands: &'a Commands,
    /// The folder that relative paths in `commands` start from.
    pub root: &'a Path,
    /// For any tool that bundling asks about the source.
    pub rights: crate::process::Rights,
}

/// One file to submit.
pub struct Bundle {
    pub text: String,
    /// The files that were read to make it.
    pub sources: Vec<PathBuf>,
    pub caveats: Vec<Caveat>,
}

/// A reason why the site may refuse a bundle.
pub enum Caveat {
    LeftIn(LeftIn),
    /// The site does not take the language. `others` are the accepted submissions in other languages.
    RefusedLanguage {
        site: &'static str,
        language: &'static str,
        others: Vec<PathBuf>,
    },
    /// The site calls a function of this name, which the solution does not have.
    NoFunction(String),
}

/// An include that stays in the bundle, though the site may not have its file.
pub struct LeftIn {
    /// `file:line`
    pub place: String,
    pub directive: String,
    pub is_conditional: bool,
}
