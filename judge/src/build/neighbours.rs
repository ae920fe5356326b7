//! Finds the files near a source that its build may read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, RealPath};

/// Files near `source` that it seems to name. They stand in for the list of a compiler that
/// gives none (`guess`). With a list, they add an included name that is not yet beside the
/// source, where a new file would win over the one that the compiler found elsewhere.
pub fn neighbours(source: &Path, text: &str, guess: bool) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = Vec::new();
    let mut pending = vec![(source.to_owned(), text.to_owned())];
    while let Some((file, text)) = pending.pop() {
        let folder = file.parent().unwrap_or(&file);
        let includes =
            text.lines().filter(|line| guess || line.trim_start().starts_with("#include"));
        let quoted = includes
            .flat_map(|line| line.split('"').skip(1).step_by(2))
            .map(|name| folder.join(name));
        let mut named: Vec<PathBuf> =
            quoted.filter(|path| !guess || (path.is_file() && !path.starts_with("/dev"))).collect();
        if guess {
            let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let words: std::collections::HashSet<String> = words.map(str::to_lowercase).collect();
            named.extend(files::entries(folder).unwrap_or_default().into_iter().filter(|path| {
                path.extension() == source.extension()
                    && words.contains(
                        &path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase(),
                    )
            }));
        }
        for path in named {
            let path = if guess { path.real_path().unwrap_or(path) } else { path };
            if !found.contains(&path) {
                if guess {
                    pending.extend(fs::read_to_string(&path).ok().map(|text| (path.clone(), text)));
                }
                found.push(path);
            }
        }
    }
    found
}
