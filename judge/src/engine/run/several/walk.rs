//! Finds the files below a folder that may be solutions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::SkipReason;
use crate::files;
use crate::language::LanguageTable;
use crate::load::folder::{is_case_file, natural_key};

/// A folder with such a name, or with such a file, holds what a tool has built or installed.
const TOOL_FOLDERS: &str = "node_modules site-packages cmakefiles";
const TOOL_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
const ARCHIVES: &str = "zip tar gz tgz 7z rar";

/// A file with one of these extensions is a document, data, a header or a build product.
const OTHER_EXTENSIONS: &str = "md html htm css pdf tex png jpg jpeg gif svg webp ico json yaml \
    yml toml xml csv ini cfg lock mod sum log iml h hh hpp hxx inc o obj class pyc exe pdb gch";
const OTHER_NAMES: &str = "license makefile readme cmakelists requirements testcases";

pub struct Found {
    pub path: PathBuf,
    /// Why it cannot be judged, if its name already shows that.
    pub obstacle: Option<SkipReason>,
}

/// Every file below `root` that may be a program, in natural order. It leaves out `excluded`.
pub fn programs(root: &Path, excluded: Option<&Path>, languages: &LanguageTable) -> Vec<Found> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_of_tool = entry.file_type().is_dir()
            && (is_among(TOOL_FOLDERS, entry.file_name())
                || TOOL_MARKS.iter().any(|mark| entry.path().join(mark).exists()));
        !files::is_clutter(entry.path()) && !is_of_tool && Some(entry.path()) != excluded
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted) {
        let (path, obstacle) = match entry {
            Err(error) => (error.path().unwrap_or(root).to_owned(), Some(SkipReason::Unreadable)),
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => {
                let obstacle = match languages.of(entry.path()) {
                    None if !may_be_program(entry.path()) => continue,
                    // A link could lead to another person's solution, or to an expected output.
                    _ if !entry.file_type().is_file() => Some(SkipReason::Link),
                    None if is_among(ARCHIVES, entry.path().extension().unwrap_or_default()) => {
                        Some(SkipReason::Archive)
                    }
                    None => Some(SkipReason::UnknownLanguage),
                    Some(_) => None,
                };
                (entry.into_path(), obstacle)
            }
        };
        found.push(Found { path, obstacle });
    }
    // `a.txt` beside `a.py` is its statement, and `a` is its executable.
    let sources = found.iter().filter(|each| each.obstacle.is_none());
    let stems: HashSet<PathBuf> = sources.map(|each| each.path.with_extension("")).collect();
    found.retain(|Found { path, .. }| {
        path.extension().is_some_and(|ending| ending != "txt")
            || !stems.contains(&path.with_extension(""))
    });
    found.sort_by_cached_key(|each| {
        Vec::from_iter(each.path.iter().map(|part| natural_key(&part.to_string_lossy())))
    });
    found
}

fn may_be_program(path: &Path) -> bool {
    !path.extension().is_some_and(|ending| is_among(OTHER_EXTENSIONS, ending))
        && !path.file_stem().is_some_and(|stem| is_among(OTHER_NAMES, stem))
        && !is_case_file(path)
}

pub fn is_among(words: &str, name: &std::ffi::OsStr) -> bool {
    words.split_whitespace().any(|word| name.eq_ignore_ascii_case(word))
}
