//! Changes a problem's files for a front end that has an editor.
//!
//! An editor shows a file together with its [`version`], and passes that back with the change. If
//! the file has changed in between, nothing is written, and the error is [`ChangedOnDisk`].

pub mod cases;
pub mod statement;

use std::fmt;
use std::path::Path;

use anyhow::Result;

use crate::cache;
use crate::files::shown;

/// A larger file is not edited, and its version comes from its size and time.
pub const LARGEST_EDITED: u64 = 1 << 18;

#[derive(Debug)]
pub struct ChangedOnDisk(String);

impl fmt::Display for ChangedOnDisk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} changed on disk after it was shown, so it was left as it is", self.0)
    }
}

impl std::error::Error for ChangedOnDisk {}

/// Stands for the present content of these files. Take it before you read them.
pub fn version(paths: &[&Path]) -> String {
    let of_file = |path: &&Path| {
        let file = path.metadata().ok()?;
        Some(match file.len() {
            0..=LARGEST_EDITED => cache::name_for(&std::fs::read(path).ok()),
            length => cache::name_for(&(length, file.modified().ok())),
        })
    };
    cache::name_for(&paths.iter().map(of_file).collect::<Vec<_>>())
}

fn ensure_unchanged(paths: &[&Path], seen: &str) -> Result<()> {
    let names: Vec<String> = paths.iter().map(|path| shown(path)).collect();
    anyhow::ensure!(version(paths) == seen, ChangedOnDisk(names.join(" or ")));
    Ok(())
}
