//! Turns a solution, with the library modules or the headers that it needs, into one file to submit.

use std::path::Path;

use anyhow::{ensure, Result};
use same_file::is_same_file;

use crate::build::{BuildRequest, Builder};
use crate::files::{self, shown, RealPath};
pub use crate::language::Caveat;
use crate::language::{Bundle, BundleRequest};
use crate::load::Workspace;
use crate::model::Problem;
use crate::process::Runner;

pub fn bundle(
    runner: &mut Runner,
    workspace: &Workspace,
    problem: &Problem,
    source: &Path,
) -> Result<Bundle> {
    let commands = workspace.config.languages.of(source);
    match commands.and_then(|commands| Some((commands, commands.tools().bundler?))) {
        Some((commands, bundler)) => {
            let (config, root) = (&workspace.config, &workspace.root);
            let builder = Builder::new(
                config.languages.clone(),
                root.clone(),
                config.policy.clone(),
                runner.cancel_token(),
            );
            let rights = builder.rights_to_bundle(&BuildRequest::helper(source), commands)?;
            bundler(runner, &BundleRequest { source, problem, commands, root, rights })
        }
        None => Ok(Bundle {
            text: files::read_text(source)?,
            sources: vec![source.into()],
            caveats: Vec::new(),
        }),
    }
}

/// Writes the bundle to a file, which must not be one of its sources under any name.
pub fn write(bundle: &Bundle, output: &Path) -> Result<()> {
    // A link stays a link, and its target gets the bundle.
    let target = output.real_path().or_else(|_| std::path::absolute(output))?;
    ensure!(
        target.is_file() || !target.exists(),
        "cannot write {}: it is not a regular file",
        shown(output)
    );
    ensure!(
        !bundle.sources.iter().any(|source| is_same_file(source, &target).unwrap_or(false)),
        "{} is a source of this bundle, so it was not overwritten; give --output another name",
        shown(output)
    );
    files::replace(&target, bundle.text.as_bytes())
}
