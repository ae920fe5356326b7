//! Notices the edits that Cargo overlooks.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::cache::{self, Hashes};
use crate::files;
use crate::language::Executable;

/// What an executable's sources held when the judge last saw it. Cargo goes by modification
/// times, so it overlooks an older file that is moved back into place.
pub struct Record {
    hashes: Hashes,
    saved: SystemTime,
}

impl Record {
    fn path(program: &Executable) -> PathBuf {
        program.path.with_extension("judged")
    }

    pub fn of(program: &Executable) -> Option<Self> {
        let path = Self::path(program);
        Some(Self {
            hashes: serde_json::from_slice(&fs::read(&path).ok()?).ok()?,
            saved: path.metadata().ok()?.modified().ok()?,
        })
    }

    pub fn was_overlooked(&self) -> bool {
        self.hashes.iter().any(|(path, known)| {
            let looks_old = fs::metadata(path)
                .and_then(|file| file.modified())
                .is_ok_and(|time| time <= self.saved);
            looks_old && cache::hash(path.as_ref()) != *known
        })
    }

    pub fn save(program: &Executable) {
        if let Ok(record) = serde_json::to_vec(&cache::hashes(&program.sources)) {
            let _ = files::replace(&Self::path(program), &record);
        }
    }
}
