//! Lists the files of a folder that may belong to cases, and warns of cases that it skips.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{self, CaseFile};
use crate::files::{self, shown};
use crate::model::{Cases, Fault};

/// In the ICPC format, these folders hold tests of the validators. So does `bad/` beside `secret/`.
const VALIDATOR_TESTS: &str = "invalid_input invalid_inputs invalid_output invalid_outputs \
    invalid_answer invalid_answers valid_output valid_outputs";

const COMPRESSED: [&str; 5] = ["gz", "xz", "bz2", "zst", "7z"];

/// The files up to `depth` levels below `found.folder` whose names fit a case.
/// Errors and warnings are added to `found`, and `.txt` files that may be in no case to `texts`.
pub fn case_files(
    found: &mut Cases,
    depth: usize,
    texts: &mut Vec<PathBuf>,
) -> Vec<(CaseFile, PathBuf)> {
    let folder = found.folder.clone();
    let mut parts = Vec::new();
    let mut walk =
        WalkDir::new(&folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let path = entry.path();
                let is_reserved = has_reserved_name(path, &folder);
                let is_in_package = || path.with_file_name("secret").is_dir();
                if (is_reserved || path.ends_with("bad")) && is_in_package() {
                    walk.skip_current_dir();
                } else if is_reserved {
                    found.warnings.extend(skipped_folder(path, "named for tests of a validator"));
                    walk.skip_current_dir();
                } else if files::is_clutter(path) {
                    found.warnings.extend(skipped_folder(path, "hidden or named like a backup"));
                    walk.skip_current_dir();
                }
                continue;
            }
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            Err(error) => match error.path() {
                Some(path) if path == folder && !folder.exists() => continue,
                Some(path) if files::is_clutter(path) && path != folder => continue,
                // A broken link is a file that cannot be read, so its case gets JE.
                Some(path) if path.is_symlink() && !path.exists() => path.to_owned(),
                path => {
                    let path = path.unwrap_or(&folder);
                    let cause = error
                        .io_error()
                        .map_or("it links back to a folder above it".into(), ToString::to_string);
                    let message = format!("cannot read {}: {cause}", shown(path));
                    found.faults.push(Fault::at(path, message));
                    continue;
                }
            },
        };
        let file = path.strip_prefix(&folder).ok().and_then(layout::classify);
        let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_text
            && file.as_ref().is_none_or(|file| file.guess.is_some())
            && !files::is_clutter(&path)
        {
            texts.push(path.clone());
        }
        match file.filter(|_| !files::is_clutter(&path)) {
            Some(file) => parts.push((file, path)),
            None => found.warnings.extend(skipped_file(&path)),
        }
    }
    // A folder of compressed cases would otherwise give a warning for each.
    found.warnings.sort();
    if found.warnings.len() > 4 {
        let more = found.warnings.drain(3..).count();
        found.warnings.push(format!("{more} more files in {} are skipped too", shown(&folder)));
    }
    parts
}

/// Below `secret/` and `sample/`, a group may have any name.
fn has_reserved_name(folder: &Path, top: &Path) -> bool {
    let is_of_cases = |above: &Path| above.ends_with("secret") || above.ends_with("sample");
    VALIDATOR_TESTS.split_whitespace().any(|name| folder.ends_with(name))
        && !folder.ancestors().take_while(|above| above.starts_with(top)).any(is_of_cases)
}

/// Whether the name can only be an input's. macOS writes a file `._NAME` beside each real one.
fn is_plainly_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    !name.as_encoded_bytes().starts_with(b"._")
        && layout::classify(name.as_ref())
            .is_some_and(|file| file.role == layout::Role::Input && file.guess.is_none())
}

fn skipped_folder(folder: &Path, reason: &str) -> Option<String> {
    let mut entries = std::fs::read_dir(folder).ok()?.flatten();
    entries.any(|entry| is_plainly_input(&entry.path())).then(|| {
        format!(
            "the cases in {} are skipped, because the folder is {reason}; rename it to judge them",
            shown(folder)
        )
    })
}

fn skipped_file(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_ascii_lowercase();
    let unpacked = path.with_extension("");
    let is_packed = !files::is_clutter(path)
        && (ending == "zip"
            || (COMPRESSED.iter().any(|known| ending == *known) && is_plainly_input(&unpacked)));
    if is_packed && !unpacked.exists() {
        return Some(format!("{} is not opened; unpack it if it holds cases", shown(path)));
    }
    let has_answer = || ["out", "ans"].iter().any(|ending| path.with_extension(ending).is_file());
    (is_plainly_input(path) && has_answer())
        .then(|| format!("{} is skipped, because it is hidden; rename it to judge it", shown(path)))
}
