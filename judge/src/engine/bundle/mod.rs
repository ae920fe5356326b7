//! Turns a solution, with the library modules or the headers that it needs, into one file to submit.

mod conditions;
mod directives;
mod includes;
mod macros;
mod module;
mod paths;
mod splice;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::includes::{Inliner, LeftIn};
use self::module::Module;
use crate::build::{header_folders, Packages};
use crate::files;
use crate::load::Workspace;
use crate::model::{Problem, Site};
use crate::process::Runner;

pub struct Bundle {
    pub text: String,
    pub caveats: Vec<Caveat>,
}

pub enum Caveat {
    LeftIn(LeftIn),
    /// The site, and the accepted submissions in other languages.
    NoRust(&'static str, Vec<PathBuf>),
    /// The site calls a function of this name, which the solution does not have.
    NoFunction(String),
}

pub fn bundle(runner: &mut Runner, workspace: &Workspace, problem: &Problem) -> Result<Bundle> {
    let source = problem.reference()?;
    let commands = workspace.config.languages.of(source);
    if let Some(commands) = commands.filter(|commands| commands.takes_headers()) {
        let is_for_atcoder = problem.site.is_some_and(|site| site.name == "AtCoder");
        let inliner = Inliner::new(header_folders(commands, &workspace.root), is_for_atcoder);
        let (text, left_in) = inliner.bundle(source)?;
        return Ok(Bundle { text, caveats: left_in.into_iter().map(Caveat::LeftIn).collect() });
    }
    if !is_rust(source) {
        return Ok(Bundle { text: files::read_text(source)?, caveats: Vec::new() });
    }
    // The library becomes a module of the binary, so that both are one tree of paths.
    let library = Packages::default().binary(runner, source)?.and_then(|binary| binary.library);
    let mut root = Module::load_root(
        source,
        library.as_ref().map(|(name, file)| (name.as_str(), file.as_path())),
    )?;

    let mut caveat = None;
    let takes_rust = |site: &&Site| !site.refused_languages.contains(&"rust");
    let site_function = problem
        .site
        .filter(|site| site.calls_function && takes_rust(site))
        .and(problem.interface.as_ref())
        .map(|interface| interface.snake_case_name());
    if let Some(name) = site_function {
        let reached = needed(&root);
        if !root.become_function(&name, &reached) {
            caveat = Some(Caveat::NoFunction(name));
        }
    }
    if let Some(site) = problem.site.filter(|site| !takes_rust(site)) {
        let others = problem.accepted().filter(|path| !is_rust(path)).collect();
        caveat = Some(Caveat::NoRust(site.name, others));
    }
    Ok(Bundle { text: root.render(&needed(&root)), caveats: Vec::from_iter(caveat) })
}

fn is_rust(source: &Path) -> bool {
    source.extension().is_some_and(|ending| ending == "rs")
}

/// The modules that the root refers to, directly or through others.
fn needed(root: &Module) -> BTreeSet<Vec<String>> {
    let mut needed = BTreeSet::from([Vec::new()]);
    let mut pending = vec![root];
    while let Some(module) = pending.pop() {
        for path in module.references() {
            let mut current = root;
            for segment in &path {
                let Some(child) = current.child(segment) else { break };
                if needed.insert(child.path.clone()) {
                    pending.push(child);
                }
                current = child;
            }
        }
    }
    needed
}
