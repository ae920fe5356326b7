//! Writes a new problem's files so that a judge that is killed leaves nothing half written.
//! The caller holds the lock of the workspace.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::{self, pair, shown};

/// Each file's name and content.
pub type Files = Vec<(String, Vec<u8>)>;

/// Creates the folder with these files. A folder that already has files gets those that it lacks,
/// in order. Returns the files that it created.
pub fn create(folder: &Path, contents: &Files) -> Result<Vec<PathBuf>> {
    let is_new = create_at_once(folder, contents)?;
    let mut created = Vec::new();
    for (name, content) in contents {
        let path = folder.join(name);
        if !is_new {
            if path.symlink_metadata().is_ok() {
                continue;
            }
            files::create(&path, content)?;
        }
        created.extend((!files::is_clutter(&path)).then_some(path));
    }
    Ok(created)
}

/// Writes each input and its answer as `sample-N`. A sample that is already there is left as it
/// is, and a name that another case uses is skipped. Returns the files that it created.
pub fn create_samples(folder: &Path, samples: &[(String, String)]) -> Result<Vec<PathBuf>> {
    let name = |number: usize, ending: &str| format!("sample-{number}.{ending}");
    let mut contents = Files::new();
    for (number, (input, output)) in (1..).zip(samples) {
        contents.push((name(number, "in"), input.clone().into_bytes()));
        contents.push((name(number, "out"), output.clone().into_bytes()));
    }
    if create_at_once(folder, &contents)? {
        return Ok(contents.iter().map(|(name, _)| folder.join(name)).collect());
    }
    let (mut created, mut number) = (Vec::new(), 0);
    for (input, output) in samples {
        loop {
            number += 1;
            let [input_path, output_path, rival] =
                ["in", "out", "ans"].map(|ending| folder.join(name(number, ending)));
            let exists = |path: &Path| path.symlink_metadata().is_ok();
            let has_input = fs::read(&input_path).is_ok_and(|stored| stored == input.as_bytes());
            let has_answer = exists(&output_path) || exists(&rival);
            if has_input && has_answer {
                break;
            }
            if !has_answer && (has_input || !exists(&input_path)) {
                pair::create(
                    (&input_path, &mut input.as_bytes()),
                    Some((&output_path, &mut output.as_bytes())),
                )?;
                created.extend([input_path, output_path]);
                break;
            }
        }
    }
    Ok(created)
}

/// Fills a hidden folder, and renames it. Returns `false` if `folder` already has files.
fn create_at_once(folder: &Path, contents: &Files) -> Result<bool> {
    let name = files::name(folder);
    let draft = folder.with_file_name(format!(".{name}.unfinished"));
    let _ = fs::remove_dir_all(&draft);
    let written = fs::create_dir_all(&draft).and_then(|()| {
        contents.iter().try_for_each(|(name, content)| fs::write(draft.join(name), content))
    });
    let is_renamed = written.is_ok() && fs::rename(&draft, folder).is_ok();
    let _ = fs::remove_dir_all(&draft);
    written.with_context(|| format!("cannot create {}", shown(folder)))?;
    Ok(is_renamed)
}
