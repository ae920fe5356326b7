//! Fills new folders so that a judge that is killed leaves none of them half written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::{self, shown};

/// Each file's name and content.
pub type Files = Vec<(String, Vec<u8>)>;

/// Writes each folder under a hidden name, and then renames them in order. A folder that has
/// files already gets those that it lacks, in order. Returns the files that it created.
pub fn create(folders: &[(&Path, &Files)]) -> Result<Vec<PathBuf>> {
    let mut drafts = Vec::new();
    for (folder, contents) in folders {
        let name = folder.file_name().unwrap_or_default().display();
        let draft = Unfinished(folder.with_file_name(format!(".{name}.unfinished")));
        let _ = fs::remove_dir_all(&draft.0);
        let write = || {
            fs::create_dir_all(&draft.0)?;
            contents.iter().try_for_each(|(name, content)| fs::write(draft.0.join(name), content))
        };
        write().with_context(|| format!("cannot create {}", shown(folder)))?;
        drafts.push(draft);
    }
    let rename =
        |(draft, (folder, _)): (&Unfinished, &(&Path, _))| fs::rename(&draft.0, folder).is_ok();
    let renamed: Vec<bool> = drafts.iter().zip(folders).map(rename).collect();
    let mut created = Vec::new();
    for ((folder, contents), is_renamed) in folders.iter().zip(renamed) {
        for (name, content) in *contents {
            let path = folder.join(name);
            if !is_renamed {
                if path.symlink_metadata().is_ok() {
                    continue;
                }
                files::create(&path, content)?;
            }
            created.extend((!files::is_clutter(&path)).then_some(path));
        }
    }
    Ok(created)
}

struct Unfinished(PathBuf);

impl Drop for Unfinished {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
