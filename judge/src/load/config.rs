//! `judge.toml`: settings for every problem.
//!
//! The file in the user's config folder is the user's own. A workspace's file may have come with a
//! download, so its commands are confined unless the user's own file trusts that folder.

use std::collections::BTreeMap;
use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use serde::de::IgnoredAny;
use serde::Deserialize;

use super::{package, settings};
use crate::build::Policy;
use crate::files::{shown, RealPath};
use crate::language::{Entry, LanguageTable};
use crate::model::Fault;

pub struct Config {
    pub languages: LanguageTable,
    pub policy: Policy,
    /// What new solutions start from, if the file names anything.
    pub templates: Vec<PathBuf>,
    /// Whether the languages and the template come from a file that the user trusts.
    is_trusted: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    sandbox: bool,
    /// It counts only in the user's own file.
    trusted: Vec<PathBuf>,
    template: Option<PathBuf>,
    languages: BTreeMap<String, Entry>,
}

const FILE: &str = "judge.toml";

/// Languages and the template come from the workspace's file or, without one, from the user's own.
/// An error in either file fails, so that it cannot turn a protection off.
pub fn load(root: &Path) -> Result<Config> {
    let own_file = user_folder().map(|folder| folder.join(FILE));
    let own = own_file.as_deref().map(read).transpose()?.flatten();
    let own_file = own_file.unwrap_or_else(|| Path::new("~/.config/judge").join(FILE));
    let workspace_file = root.join(FILE);
    let workspace = read(&workspace_file)?;

    let named = own.iter().flat_map(|own| &own.trusted).map(|folder| beside(&own_file, folder));
    let (trees, folders): (Vec<_>, Vec<_>) = named.partition(|folder| folder.ends_with("*"));
    let trees = trees.iter().map(|tree| tree.with_file_name("")).chain(user_folder());
    let policy = Policy {
        sandbox: own.iter().chain(&workspace).any(|file| file.sandbox).then_some(true),
        trusted: folders.iter().filter_map(|folder| folder.real_path().ok()).collect(),
        trusted_trees: trees.filter_map(|folder| folder.real_path().ok()).collect(),
        own_file: own_file.clone(),
        download_of: package::download_of,
        ask: |_, _| false,
    };
    let (path, stored, is_trusted) = match workspace {
        Some(stored) => (workspace_file, stored, policy.trusts(root)),
        None => (own_file, own.unwrap_or_default(), true),
    };
    let mut languages = LanguageTable::built_in()?;
    for (name, mut entry) in stored.languages {
        entry.include.iter_mut().flatten().for_each(|folder| *folder = beside(&path, folder));
        entry.untrusted_file = (!is_trusted).then(|| path.clone());
        let place = format!("{}, [languages.{name}]", shown(&path));
        let located = |cause| Fault::at(&path, format!("{place}: {cause}"));
        languages.merge(name, entry).map_err(located)?;
    }
    let templates = Vec::from_iter(stored.template.map(|named| beside(&path, &named)));
    Ok(Config { languages, policy, templates, is_trusted })
}

/// `None` only if there is no such file. One that cannot be read, such as a broken link, is an error.
fn read(path: &Path) -> Result<Option<Stored>> {
    match path.symlink_metadata().map_err(|error| error.kind()) {
        Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        _ => settings::read(path).map(Some),
    }
}

impl Config {
    /// Fails if an untrusted workspace at `root` would have one of the user's other files copied.
    pub fn check_template(&self, root: &Path, template: &Path) -> Result<()> {
        let is_the_workspaces = match self.templates.is_empty() {
            true => template.parent() == Some(root) && !self.policy.trusts(root),
            false => !self.is_trusted,
        };
        let Ok(real) = template.real_path() else { return Ok(()) };
        ensure!(
            !is_the_workspaces || real.starts_with(root),
            "the workspace's template is {}, which is outside the workspace {}; {}",
            real.display(),
            root.display(),
            self.policy.how_to_trust(root)
        );
        Ok(())
    }
}

/// Resolves a path in a settings file: from that file's folder, or with `~` from the home folder.
fn beside(settings: &Path, named: &Path) -> PathBuf {
    match (named.strip_prefix("~"), env::home_dir()) {
        (Ok(below), Some(home)) => home.join(below),
        _ => settings.with_file_name("").join(named),
    }
}

pub fn user_folder() -> Option<PathBuf> {
    Some(crate::files::settings_home()?.join("judge"))
}
