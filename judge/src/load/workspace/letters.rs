//! Finds a problem by its letter in the latest imported contest, or by its code on its site.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::Workspace;
use crate::files;
use crate::load::settings;
use crate::model::Label;

#[derive(Default, Serialize, Deserialize)]
struct Latest {
    contest: String,
    /// Each letter's id.
    letters: BTreeMap<String, String>,
}

impl Workspace {
    /// The one of `ids` that answers to this letter or code, in any letter case.
    pub fn labelled(&self, name: &str, ids: &[String]) -> Option<String> {
        let name = name.to_lowercase();
        if let Some(id) = self.latest().letters.remove(&name).filter(|id| ids.contains(id)) {
            return Some(id);
        }
        let plain = |code: &str| code.replace(['-', '_'], "");
        let has_code = |id: &&String| {
            let manifest =
                settings::read::<Manifest>(&self.problem_folder(id).join("problem.toml"));
            manifest.is_ok_and(|Manifest { url, title, .. }| {
                let code = Label::of(url.as_deref(), &title.unwrap_or_default()).code;
                code.is_some_and(|code| plain(&code) == plain(&name))
            })
        };
        // Every code has a letter and a digit, so other names cost no reading.
        let could_be_code = name.contains(char::is_alphabetic) && name.contains(char::is_numeric);
        ids.iter().filter(|_| could_be_code).find(has_code).cloned()
    }

    /// The problem that had this letter in an earlier contest. Of several, the newest one.
    pub fn earlier_with_letter(&self, letter: &str) -> Option<String> {
        let letter = letter.to_lowercase();
        let dated = |id: String| {
            let path = self.problem_folder(&id).join("problem.toml");
            let Manifest { url, title, .. } = settings::read(&path).ok()?;
            Label::of(url.as_deref(), &title?).letter.filter(|own| *own == letter)?;
            Some((path.metadata().ok()?.modified().ok()?, id))
        };
        self.survey().ok()?.0.into_iter().filter_map(dated).max().map(|(_, id)| id)
    }

    /// Makes `contest` the latest one, and gives the problem its letter there.
    pub fn give_letter(&self, contest: &str, letter: &str, id: &str) -> Result<()> {
        let _lock = files::lock_folder(&self.root);
        let mut latest = self.latest();
        if latest.contest != contest {
            latest = Latest { contest: contest.to_owned(), ..Latest::default() };
        }
        latest.letters.insert(letter.to_owned(), id.to_owned());
        files::replace(&self.letters_file(), &serde_json::to_vec_pretty(&latest)?)
    }

    fn latest(&self) -> Latest {
        let stored = fs::read(self.letters_file()).unwrap_or_default();
        serde_json::from_slice(&stored).unwrap_or_default()
    }

    fn letters_file(&self) -> PathBuf {
        self.root.join("problems/.letters.json")
    }
}
