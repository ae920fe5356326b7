//! The environment variables of programs.

use std::env;
use std::ffi::OsString;
use std::path::Path;

const LIBRARY_PATHS: [&str; 2] = ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"];
const CARGO_PREFIXES: [&str; 3] = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_"];

/// Unbuffered, Python prints several times slower, and hides a missing flush. The others force
/// colour codes into tracebacks and compiler errors, and Node puts them into its output too.
const REMOVED: [&str; 5] =
    ["PYTHONUNBUFFERED", "FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "CARGO_TERM_COLOR"];

/// Whether this is `cargo run -p judge`.
pub fn started_by_cargo() -> bool {
    env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"))
}

/// The judge's variables, without those that `cargo run` added. Its library path would cost every
/// program dozens of failed look-ups at start, charged as the program's own time.
pub(super) fn for_programs() -> Vec<(OsString, OsString)> {
    let variables = env::vars_os().filter(|(name, _)| !REMOVED.iter().any(|each| name == each));
    if !started_by_cargo() {
        return variables.collect();
    }
    let users_own = |(name, value): (OsString, OsString)| {
        let text = name.to_string_lossy();
        if text == "CARGO" || CARGO_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            None
        } else if LIBRARY_PATHS.contains(&&*text) {
            let folders = env::split_paths(&value).filter(|folder| !added_by_cargo(folder));
            let value = env::join_paths(folders).ok().filter(|value| !value.is_empty())?;
            Some((name, value))
        } else {
            Some((name, value))
        }
    };
    variables.filter_map(users_own).collect()
}

fn added_by_cargo(folder: &Path) -> bool {
    let build_folder = env::current_exe().ok().and_then(|judge| Some(judge.parent()?.to_owned()));
    build_folder.is_some_and(|build_folder| folder.starts_with(build_folder))
        || folder.iter().any(|part| part == "rustlib")
        || env::var_os("RUSTUP_HOME").is_some_and(|rustup| folder.starts_with(rustup))
}
