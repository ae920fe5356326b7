//! Keeps a run on one version of the files that a program reads each time that it starts.
//!
//! The program runs in place until one of them is saved. From then on it runs from a copy of the
//! earlier text, in which every other file is a link to the real one.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{bail, Result};
use tempfile::TempDir;

use super::job::write;
use crate::cache;
use crate::files::{shown, RealPath};
use crate::language::imports;
use crate::process::{make_executable, make_link, Launch, Stamp};

/// A script's imports are followed up to this many files.
const MOST_FILES: usize = 500;

#[derive(Default)]
pub struct Snapshot {
    /// The word of the command that names the main file, and that file's real path.
    main: Option<(OsString, PathBuf)>,
    files: HashMap<PathBuf, (Option<Stamp>, Vec<u8>)>,
    /// Set at the first edit. It holds `None` if the copy could not be written.
    copy: OnceLock<Option<TempDir>>,
}

impl Snapshot {
    /// Keeps the script or executable at `path`, and what a script seems to import. `word` names it
    /// in the command; without one, the program already holds the file's text.
    pub fn take(path: &Path, word: Option<OsString>, content: Option<&[u8]>) -> Self {
        let Ok(main) = path.real_path() else { return Self::default() };
        let (mut files, mut pending) = (HashMap::new(), vec![main.clone()]);
        while let Some(path) = pending.pop().filter(|_| files.len() < MOST_FILES) {
            if files.contains_key(&path) {
                continue;
            }
            let stamp = stamp(&path);
            let Ok(bytes) = fs::read(&path) else { continue };
            if !bytes.contains(&0) {
                pending.extend(imports::of_script(&main, &path, &String::from_utf8_lossy(&bytes)));
            }
            // The file may have been saved since the build read it.
            let earlier = content.filter(|content| path == main && *content != bytes);
            files.insert(path, earlier.map_or((stamp, bytes), |content| (None, content.to_vec())));
        }
        files.retain(|path, _| word.is_some() || *path != main);
        Self { main: word.map(|word| (word, main)), files, copy: OnceLock::new() }
    }

    /// Whether an edit has been seen so far.
    pub fn was_edited(&self) -> bool {
        self.copy.get().is_some()
    }

    /// Looks for an edit, and makes the copy if there is one.
    pub fn is_edited(&self) -> bool {
        if !self.was_edited() && self.files.iter().any(|(path, (known, _))| stamp(path) != *known) {
            self.copy.get_or_init(|| self.make_copy().ok());
        }
        self.was_edited()
    }

    /// Fails if a file has changed for which the copy cannot stand in. A script may reach a file
    /// outside its own folder by an absolute path.
    pub fn check(&self) -> Result<()> {
        let Some(copy) = self.copy.get() else { return Ok(()) };
        let folder =
            self.main.as_ref().and_then(|(_, main)| main.parent()).filter(|_| copy.is_some());
        for (path, (_, bytes)) in &self.files {
            let is_covered = folder.is_some_and(|folder| path.starts_with(folder));
            if !is_covered && fs::read(path).ok().as_ref() != Some(bytes) {
                bail!("{} was changed during this run; run the judge again", shown(path));
            }
        }
        Ok(())
    }

    /// Makes `launch` run the copy, if a file has been edited.
    pub fn redirect(&self, launch: &mut Launch) {
        let copy = self.is_edited().then(|| self.copy.get()?.as_ref()).flatten();
        let (Some(copy), Some((word, main))) = (copy, &self.main) else { return };
        if let Some(word) = launch.words.iter_mut().find(|each| *each == word) {
            *word = inside(copy.path(), main).into();
        }
        launch.access.read.push(copy.path().into());
    }

    fn make_copy(&self) -> Result<TempDir> {
        let copy = TempDir::with_prefix_in("earlier-", cache::folder("builds")?)?;
        for (path, (_, bytes)) in &self.files {
            write(&inside(copy.path(), path), bytes)?;
            make_executable(&inside(copy.path(), path))?;
        }
        let folders: HashSet<&Path> =
            self.files.keys().flat_map(|path| path.ancestors().skip(1)).collect();
        for entry in
            folders.into_iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten()
        {
            // This fails where the copy has its own file or folder.
            let _ = make_link(&entry.path(), &inside(copy.path(), &entry.path()));
        }
        Ok(copy)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| Stamp::of(&file))
}

fn inside(copy: &Path, path: &Path) -> PathBuf {
    copy.join(PathBuf::from_iter(
        path.components().filter(|part| matches!(part, Component::Normal(_))),
    ))
}
