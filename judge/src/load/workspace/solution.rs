//! Finds a problem's own solution, and the templates that a solution starts from.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::Workspace;
use crate::files::{self, shown};
use crate::load::config;

/// In a problem's folder: the fingerprints of the templates as they were copied.
const COPIED: &str = ".templates";

pub struct Solution {
    /// Where it is, or belongs.
    pub path: PathBuf,
    /// What to do while it is not there.
    pub advice: Option<String>,
    /// Other `main.*` files, which were saved earlier.
    pub passed_over: Vec<PathBuf>,
}

impl Workspace {
    /// The file that the manifest names, the Cargo target, or the `main.*` that was saved last.
    pub(super) fn solution(&self, id: &str, named: Option<&str>, files: &[PathBuf]) -> Solution {
        let (folder, target) = (self.problem_folder(id), self.default_solution(id));
        let plain = |path| Solution { path, advice: None, passed_over: Vec::new() };
        match named {
            Some(name) => return plain(folder.join(name)),
            None if target.is_file() => return plain(target),
            None => {}
        }
        let copied = files::read_text(&folder.join(COPIED)).unwrap_or_default();
        let is_untouched = |path: &PathBuf| {
            let is_copy = |text: String| copied.contains(&fingerprint(text.as_bytes()));
            !copied.is_empty() && files::read_text(path).is_ok_and(is_copy)
        };
        let (untouched, mut started): (Vec<PathBuf>, Vec<PathBuf>) =
            self.sources_named("main", files).into_iter().partition(is_untouched);
        started.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        if !started.is_empty() {
            return Solution { path: started.remove(0), advice: None, passed_over: started };
        }
        let advice = match untouched.first() {
            Some(copy) => format!("{} is still the template", shown(copy)),
            None => format!("write {} in any language", shown(&folder.join("main.*"))),
        };
        Solution {
            advice: Some(format!("{advice}; `judge {id} FILE` judges any other file")),
            ..plain(target)
        }
    }

    /// The files that start a problem's solution, by their names in its folder: a copy of each of
    /// the user's templates, and what tells later that a copy is untouched.
    pub fn starting_files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut templates = self.config.templates.clone();
        for folder in [Some(self.root.clone()), config::user_folder()].into_iter().flatten() {
            if templates.is_empty() {
                templates = self.sources_named("template", &files::entries(&folder)?);
            }
        }
        let (mut copies, mut fingerprints) = (Vec::new(), String::new());
        for template in templates {
            self.config.check_template(&self.root, &template)?;
            fingerprints += &(fingerprint(files::read_text(&template)?.as_bytes()) + "\n");
            let name = Path::new("main").with_extension(template.extension().unwrap_or_default());
            copies.push((name.display().to_string(), std::fs::read(&template)?));
        }
        if !copies.is_empty() {
            copies.insert(0, (COPIED.to_owned(), fingerprints.into_bytes()));
        }
        Ok(copies)
    }

    fn sources_named(&self, stem: &str, files: &[PathBuf]) -> Vec<PathBuf> {
        let is_it = |path: &&PathBuf| {
            path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case(stem))
                && self.config.languages.of(path).is_some()
                && path.is_file()
        };
        files.iter().filter(is_it).cloned().collect()
    }
}

/// An editor may add or drop a last line end on opening and saving a file.
fn fingerprint(text: &[u8]) -> String {
    format!("{:016x}", xxh3_64(text.trim_ascii_end()))
}
