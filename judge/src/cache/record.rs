//! What a build read and wrote, to tell later whether it still holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

use crate::files;
use crate::process::{changed_since, is_executable, Stamp};

const NAME: &str = "record.json";

/// Two writes within one tick of a file system's clock leave the same stamp.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// Where toolchains are installed. Their hundreds of headers are known by their stamps alone.
const SYSTEM_FOLDERS: [&str; 4] = ["/usr", "/opt/homebrew", "/Library", "/Applications"];

/// Files, each with the hash of its content; a missing one has none.
pub type Hashes = Vec<(String, Option<u128>)>;

pub fn hashes(paths: &[PathBuf]) -> Hashes {
    paths.iter().map(|path| (path.to_string_lossy().into_owned(), hash(path))).collect()
}

pub fn hash(path: &Path) -> Option<u128> {
    path.is_file().then(|| fs::read(path).ok().map(|bytes| xxh3_128(&bytes)))?
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    inputs: Vec<(String, Content)>,
    /// By their paths in the build's folder.
    outputs: Vec<(String, Output)>,
}

#[derive(Serialize, Deserialize)]
enum Content {
    Stamped(Stamp),
    Hashed(Option<u128>),
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Output {
    size: u64,
    written: SystemTime,
    is_executable: bool,
}

impl Output {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let written = file.modified().ok()?;
        Some(Self { size: file.len(), written, is_executable: is_executable(path) })
    }
}

impl Record {
    /// `None` if an input has changed since the build `started`, or its name is not text.
    pub fn new(inputs: &[PathBuf], folder: &Path, started: SystemTime) -> Option<Self> {
        let input = |path: &PathBuf| {
            let name = path.to_str().filter(|name| !name.contains(char::REPLACEMENT_CHARACTER))?;
            let is_system = SYSTEM_FOLDERS.iter().any(|system| path.starts_with(system));
            let content = match path.metadata() {
                Ok(file) if is_system && !changed_since(&file, started - COARSEST_CLOCK) => {
                    return Some((name.to_owned(), Content::Stamped(Stamp::of(&file))));
                }
                _ => Content::Hashed(hash(path)),
            };
            let is_edited = path.metadata().is_ok_and(|file| changed_since(&file, started));
            (!is_edited).then(|| (name.to_owned(), content))
        };
        let output = |entry: walkdir::DirEntry| {
            let name = entry.path().strip_prefix(folder).ok()?.to_str()?.to_owned();
            Some((name, Output::of(entry.path())?))
        };
        let written = WalkDir::new(folder).into_iter().flatten();
        Some(Self {
            inputs: inputs.iter().map(input).collect::<Option<_>>()?,
            outputs: written
                .filter(|entry| entry.file_type().is_file())
                .filter_map(output)
                .collect(),
        })
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(NAME)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        files::replace(&folder.join(NAME), &serde_json::to_vec(self)?)
    }

    /// The inputs, unless one of them has changed or one of the outputs is damaged.
    pub fn inputs_if_current(self, folder: &Path) -> Option<Vec<PathBuf>> {
        let is_whole = |(name, known): &(String, Output)| {
            Output::of(&folder.join(name)).as_ref() == Some(known)
        };
        let is_unchanged = |(path, known): &(String, Content)| match known {
            Content::Stamped(stamp) => {
                fs::metadata(path).is_ok_and(|file| Stamp::of(&file) == *stamp)
            }
            Content::Hashed(known) => hash(path.as_ref()) == *known,
        };
        (self.outputs.iter().all(is_whole) && self.inputs.iter().all(is_unchanged))
            .then(|| self.inputs.into_iter().map(|(path, _)| path.into()).collect())
    }
}
