//! Scripts that a runtime loads before any program, named in its environment.
//!
//! A command or an executable may start any runtime, through any number of wrappers, so a program
//! whose language is unknown gets them all.

use std::ffi::OsString;

use super::job::write;
use crate::cache;
use crate::language::{Language, Preload, LANGUAGES};

/// `NAME=value` entries. One whose script cannot be written is left out, since most programs
/// never need it.
pub fn environment(language: Option<&'static dyn Language>) -> Vec<OsString> {
    let languages = language.as_ref().map_or(LANGUAGES, std::slice::from_ref);
    let mut preloads =
        Vec::from_iter(languages.iter().filter_map(|language| language.tools().preload));
    preloads.dedup_by_key(|preload| preload.variable);
    preloads.iter().filter_map(entry).collect()
}

/// The user's own options are kept.
fn entry(preload: &Preload) -> Option<OsString> {
    let Preload { variable, flag, name, text } = preload;
    let saved = cache::shared(&(name, text), |folder| {
        write(&folder.join(name), text.as_bytes()).map(|()| Some(Vec::new()))
    });
    let path = saved.ok()??.folder.join(name);
    let quoted = path.to_str()?.replace('\\', "\\\\").replace('"', "\\\"");
    let mut entry = OsString::from(format!("{variable}={flag} \"{quoted}\" "));
    entry.push(std::env::var_os(variable).unwrap_or_default());
    Some(entry)
}
