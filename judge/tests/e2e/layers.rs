//! The shape of the judge's own source.

use std::path::Path;

use walkdir::WalkDir;

/// From the top down.
const LAYERS: [&str; 15] = [
    "cli",
    "web",
    "report",
    "engine",
    "grade",
    "load",
    "build",
    "language",
    "cache",
    "statement",
    "constraints",
    "process",
    "model",
    "interface",
    "files",
];

/// Each Rust file of the judge itself: its path below `src/`, its layer's number and its text.
pub fn sources() -> Vec<(String, usize, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.ends_with(".rs") && path != "main.rs" && !path.contains("/templates/") {
            let layer = LAYERS.iter().position(|layer| path.starts_with(&format!("{layer}/")));
            let layer = layer.unwrap_or_else(|| panic!("{path} is in no layer"));
            sources.push((path, layer, std::fs::read_to_string(entry.path()).unwrap()));
        }
    }
    assert!(sources.len() > 100);
    sources
}

/// The layers that a file names from the crate's root, by `crate::` or by enough of `super::`.
fn named_layers(path: &str, text: &str) -> Vec<usize> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let mut named = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for rest in text.split(&root).skip(1) {
            let words = |text| str::split(text, |letter: char| !letter.is_alphanumeric());
            let names: Vec<&str> = match rest.starts_with('{') {
                true => words(rest.split(';').next().unwrap()).collect(),
                false => words(rest).take(1).collect(),
            };
            named.extend((0..LAYERS.len()).filter(|&layer| names.contains(&LAYERS[layer])));
        }
    }
    named
}

#[test]
fn nothing_imports_from_a_layer_above_it() {
    for (path, layer, text) in sources() {
        for named in named_layers(&path, &text) {
            let joins_front_ends = (layer, named) == (0, 1);
            assert!(named >= layer && !joins_front_ends, "{path} imports from {}", LAYERS[named]);
        }
    }
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    assert_eq!(named_layers("model/case.rs", "use crate::cli::report;"), [0]);
    assert_eq!(named_layers("model/case.rs", "use crate::{files, grade::Judge};"), [4, 14]);
    assert_eq!(named_layers("model/case.rs", "super::super::load::f(); super::build()"), [5]);
    assert_eq!(named_layers("model/mod.rs", "use super::engine;"), [3]);
}

#[test]
fn only_process_and_files_know_the_operating_system() {
    for (path, layer, text) in sources() {
        let code = text.split("#[cfg(test)]").next().unwrap();
        let uses = |names: &[&str]| names.iter().any(|name| code.contains(name));
        let is_seam = ["process", "files"].contains(&LAYERS[layer]);
        let types = ["os::unix", "os::fd", "libc::", "os::windows", "windows_sys"];
        assert!(is_seam || !uses(&types), "{path} uses a type of one system");
        assert!(is_seam || !uses(&[".canonicalize()"]), "{path} must use `real_path`, for Windows");
        let has_commands = ["language/table.rs", "language/c/mod.rs"].contains(&&*path);
        let is_test = path.ends_with("tests.rs");
        let asks = uses(&["(windows)", "(unix)", "target_os"]);
        assert!(is_seam || has_commands || is_test || !asks, "{path} asks which system it is on");
    }
}
