//! Turns a solution, with the library modules or the headers that it needs, into one file to submit.

use anyhow::Result;

use crate::files;
pub use crate::language::Caveat;
use crate::language::{Bundle, BundleRequest};
use crate::load::Workspace;
use crate::model::Problem;
use crate::process::Runner;

pub fn bundle(runner: &mut Runner, workspace: &Workspace, problem: &Problem) -> Result<Bundle> {
    let source = problem.reference()?;
    let commands = workspace.config.languages.of(source);
    match commands.and_then(|commands| Some((commands, commands.language?.bundler()?))) {
        Some((commands, bundler)) => {
            bundler(runner, &BundleRequest { source, problem, commands, root: &workspace.root })
        }
        None => Ok(Bundle { text: files::read_text(source)?, caveats: Vec::new() }),
    }
}
