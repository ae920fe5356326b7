//! Turns a Rust file and the library modules that it needs into one file.

mod conditions;
mod macros;
mod module;
mod paths;
mod splice;

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use self::module::Module;
use super::cargo::Packages;
use crate::language::{Bundle, BundleRequest, Caveat};
use crate::model::Site;
use crate::process::Runner;

pub fn bundle(runner: &mut Runner, request: &BundleRequest) -> Result<Bundle> {
    let BundleRequest { source, problem, .. } = *request;
    // The library becomes a module of the binary, so that both are one tree of paths.
    let library = Packages::default()
        .binary(runner, source, &request.rights)?
        .and_then(|binary| binary.library);
    let mut root = Module::load_root(
        source,
        library.as_ref().map(|(name, file)| (name.as_str(), file.as_path())),
    )?;

    let mut caveat = None;
    let takes_rust = |site: &&Site| !site.refused_languages.contains(&"rust");
    let site_function = problem
        .site
        .filter(|site| site.calls_function && takes_rust(site))
        .and(problem.running.interface.as_ref())
        .map(|interface| interface.snake_case_name());
    if let Some(name) = site_function {
        let reached = needed(&root);
        if !root.become_function(&name, &reached) {
            caveat = Some(Caveat::NoFunction(name));
        }
    }
    if let Some(site) = problem.site.filter(|site| !takes_rust(site)) {
        let others = problem.accepted().filter(|path| !is_rust(path)).collect();
        caveat = Some(Caveat::RefusedLanguage { site: site.name, language: "Rust", others });
    }
    Ok(Bundle {
        text: root.render(&needed(&root)),
        sources: root.files(),
        caveats: Vec::from_iter(caveat),
    })
}

fn is_rust(source: &Path) -> bool {
    source.extension().is_some_and(|ending| ending == "rs")
}

/// The modules that the root refers to, directly or through others.
fn needed(root: &Module) -> HashSet<Vec<String>> {
    let mut needed = HashSet::from([Vec::new()]);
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
