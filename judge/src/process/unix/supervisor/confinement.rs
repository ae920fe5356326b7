//! The supervisor's side of the sandbox: a ruleset for each launch.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::folder::ScratchFolder;
use crate::process::unix::os;
use crate::process::unix::os::Grants;
use crate::process::{Access, Launch, Rights, Sandbox};

/// A solution's ruleset stays among these between its cases, beside those of its helpers.
const RULESETS_KEPT: usize = 4;

/// All of a launch that its ruleset depends on.
type Key = (Vec<OsString>, Option<OsString>, Access, Sandbox);

#[derive(Default)]
pub struct Confinement {
    /// The most recently used is first.
    rulesets: VecDeque<(Key, OwnedFd)>,
}

impl Confinement {
    /// The ruleset of a confined launch. It stays open until the next call.
    pub fn ruleset(
        &mut self,
        launch: &Launch,
        scratch: &ScratchFolder,
    ) -> io::Result<Option<RawFd>> {
        let Rights::Confined(sandbox) = &launch.rights else { return Ok(None) };
        let known = self.rulesets.iter().position(|((words, directory, access, own), _)| {
            (words, directory, access, own)
                == (&launch.words, &launch.directory, &launch.access, sandbox)
        });
        // A rule belongs to a file, not to its name, and the judge makes scratch files anew.
        let is_lasting = !launch.is_build
            && !launch.words.iter().chain(&launch.directory).any(|word| scratch.holds(word));
        let entry = match known.and_then(|index| self.rulesets.remove(index)).filter(|_| is_lasting)
        {
            Some(entry) => entry,
            None => {
                let mut grants = Grants::of(launch, sandbox, &scratch.path);
                grants.read.extend(sandbox.readable.iter().map(Into::into));
                grants.read.push(scratch.inputs.clone());
                grants.write.extend([scratch.run_folder.clone(), "/dev/null".into()]);
                let key = (
                    launch.words.clone(),
                    launch.directory.clone(),
                    launch.access.clone(),
                    sandbox.clone(),
                );
                (key, os::ruleset(&grants)?)
            }
        };
        let ruleset = entry.1.as_raw_fd();
        self.rulesets.truncate(RULESETS_KEPT - 1);
        self.rulesets.push_front(entry);
        Ok(Some(ruleset))
    }

    /// Finishes the folder of a confined build. The build cannot change a file's mode, so its files
    /// are marked executable here. Links that lead out of the sandbox are removed, so that neither
    /// the judge nor a later rule follows them.
    pub fn finish_build(&self, launch: &Launch) {
        let Rights::Confined(sandbox) = &launch.rights else { return };
        let Some(Ok(folder)) = launch.access.write.first().map(fs::canonicalize) else { return };
        let is_harmless = |real: PathBuf| real.starts_with(&folder) || sandbox.shows(&real);
        for entry in WalkDir::new(&folder).into_iter().flatten() {
            if entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(is_harmless) {
                let _ = fs::remove_file(entry.path());
            } else if entry.file_type().is_file() && entry.depth() <= 2 {
                let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o755));
            }
        }
    }
}
