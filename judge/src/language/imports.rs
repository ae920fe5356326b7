//! Guesses from a source's text which other files it uses, and which file starts a program.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Tools, LANGUAGES};
use crate::files::{self, RealPath};

/// A script's imports are followed up to this many folders deep.
const DEEPEST_PACKAGE: usize = 4;

/// The stems of the files where a program of several files starts, the likeliest first.
pub const ENTRY_NAMES: [&str; 2] = ["__main__", "main"];

pub fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["h", "hpp", "hh"].iter().any(|known| ending == *known))
}

pub fn has_main(text: &str) -> bool {
    [" main(", " main (", "__main__"].iter().any(|sign| text.contains(sign))
}

/// Whether an interpreted program loads this module.
pub fn loads(text: &str, module: &str) -> bool {
    lines_with(text, &["import", "require"]).flat_map(words).any(|word| word == module)
}

/// Whether a program in any language uses the module or the class of this name.
pub fn uses(text: &str, tools: &Tools, module: &str) -> bool {
    let signs: &[&str] =
        if tools.needs_no_imports { &[""] } else { &["import", "include", "require", "mod "] };
    lines_with(text, signs).flat_map(words).any(|word| word == module)
}

fn lines_with<'a>(text: &'a str, signs: &'a [&str]) -> impl Iterator<Item = &'a str> {
    text.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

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
            let words: HashSet<String> = words(&text).map(str::to_lowercase).collect();
            named.extend(files::entries(folder).unwrap_or_default().into_iter().filter(|path| {
                path.extension() == source.extension()
                    && words.contains(&files::stem(path).to_lowercase())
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

/// The source files that a word or a quoted path of `text` may name. Too many do no harm.
pub fn of_script(main: &Path, file: &Path, text: &str) -> Vec<PathBuf> {
    let (Some(folder), Some(ending)) = (file.parent(), main.extension()) else { return Vec::new() };
    let tools = || LANGUAGES.iter().map(|language| language.tools());
    let family = tools()
        .map(|tools| tools.module_extensions)
        .find(|all| all.iter().any(|known| ending == *known));
    let endings: Vec<&OsStr> =
        family.map_or(vec![ending], |all| all.iter().map(AsRef::as_ref).collect());
    let lines = || lines_with(text, &["import", "require", "path", "source", "load"]);
    let words: HashSet<&str> = lines().flat_map(words).collect();
    let quoted = lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let quoted: Vec<PathBuf> =
        quoted.filter(|name| name.len() > 1).map(|name| folder.join(name)).collect();
    let mut folders: Vec<PathBuf> = quoted
        .iter()
        .cloned()
        .chain([folder.into()])
        .chain(main.parent().map(Into::into))
        .collect();
    let mut stems = quoted;
    for _ in 0..DEEPEST_PACKAGE {
        folders.retain(|folder| folder.is_dir());
        for name in tools().filter_map(|tools| tools.folder_module) {
            stems.extend(folders.iter().map(|folder| folder.join(name)));
        }
        folders = folders
            .iter()
            .flat_map(|folder| words.iter().map(move |word| folder.join(word)))
            .collect();
        stems.extend(folders.iter().cloned());
    }
    let paths =
        stems.iter().flat_map(|stem| endings.iter().map(move |ending| stem.with_extension(ending)));
    paths.filter(|path| path.is_file()).filter_map(|path| path.real_path().ok()).collect()
}
