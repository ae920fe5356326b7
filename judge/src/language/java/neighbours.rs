//! Finds the user's other source files that a Java file may need.
//!
//! They are staged for `javac` to load only if it needs them. It is not shown the folder itself,
//! where an unrelated `Stack.java` would take the place of the JDK's class.

use std::path::{Path, PathBuf};

use super::declarations::{classes, type_names};
use super::{library, SYNTAX};
use crate::files;
use crate::language::mentions;
use crate::language::tokens::is_word;
use crate::language::Code;

pub struct Neighbour {
    pub path: PathBuf,
    /// Its place below the root of the packages, such as `tools/Reader.java`.
    pub name: String,
    pub text: String,
}

pub fn package<'a>(code: &Code<'a>) -> Vec<&'a str> {
    code.find(code.all(), &["package"]).map_or(Vec::new(), |at| library::dotted(code, at + 1))
}

/// What the file names, what those files name, and so on.
pub fn find(source: &Path, code: &Code) -> Vec<Neighbour> {
    let Some(folder) = source.parent() else { return Vec::new() };
    let own = package(code);
    let is_in_its_package = folder.ends_with(own.join("/"));
    let root = folder.ancestors().nth(if is_in_its_package { own.len() } else { 0 });
    let root = root.unwrap_or(folder);
    let mut found: Vec<Neighbour> = Vec::new();
    let mut pending = candidates(root, code);
    while let Some(name) = pending.pop() {
        let path = root.join(&name);
        let class = files::stem(&path);
        if path == source || !path.is_file() || found.iter().any(|known| known.name == name) {
            continue;
        }
        let Ok(text) = files::read_text(&path) else { continue };
        let code = Code::new(&text, &SYNTAX);
        if classes(&code).iter().any(|each| each.binary_name() == class)
            && file_name(&package(&code), &class) == name
        {
            pending.extend(candidates(root, &code));
            found.push(Neighbour { path, name, text });
        }
    }
    found
}

/// Where each class that the file mentions would be.
fn candidates(root: &Path, code: &Code) -> Vec<String> {
    let own = package(code);
    let mut packages = vec![own.clone()];
    let mut names = Vec::new();
    let starts = code.all().filter(|&at| is_word(code.text(at)) && code.before(at) != ".");
    for mut parts in starts.map(|index| library::dotted(code, index)) {
        names.extend((1..parts.len()).map(|end| file_name(&parts[..end], parts[end])));
        if parts.pop() == Some("*") && root.join(parts.join("/")).is_dir() {
            packages.push(parts);
        }
    }
    let declared = type_names(code);
    for word in mentions::names(code, code.all()) {
        if word.starts_with(char::is_uppercase) && !declared.contains(word) {
            let skipped = usize::from(library::package_of(word).is_some());
            names.extend(packages[skipped..].iter().map(|package| file_name(package, word)));
        }
    }
    names.sort();
    names.dedup();
    names
}

pub fn file_name(package: &[&str], class: &str) -> String {
    format!("{}.java", [package, &[class]].concat().join("/"))
}
