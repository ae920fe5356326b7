//! Lists the paths that one confined launch may use.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::process::unix::os::Grants;
use crate::process::{Launch, Sandbox};

/// Source code is looked for this deep, and among these many entries of each folder's tree.
const CODE_DEPTH: usize = 5;
const MOST_ENTRIES: usize = 5000;

const MANIFESTS: [&str; 4] = ["Cargo.toml", "Cargo.lock", "package.json", "go.mod"];
const HEADERS: [&str; 7] = ["h", "hh", "hpp", "hxx", "inc", "ipp", "tcc"];

impl Grants {
    /// `scratch` is the supervisor's folder. What the judge hands a program there, as its current
    /// folder or as an argument, is that program's to write.
    pub fn of(launch: &Launch, sandbox: &Sandbox, scratch: &Path) -> Self {
        let paths =
            |words: &[std::ffi::OsString]| words.iter().map(PathBuf::from).collect::<Vec<_>>();
        let mut grants = Self {
            read: paths(&launch.access.read),
            list: Vec::new(),
            may_link: launch.is_build,
            write: paths(&launch.access.write),
        };
        let named = launch.words.iter().chain(&launch.directory).map(Path::new);
        for path in named.filter(|path| path.is_absolute()) {
            if path.starts_with(scratch) && path != scratch {
                grants.write.push(path.to_owned());
            } else if path.is_file() {
                grants.read.push(path.to_owned());
            }
        }
        for root in &launch.access.code {
            grants.add_code(Path::new(root), sandbox);
        }
        grants
    }

    fn add_code(&mut self, root: &Path, sandbox: &Sandbox) {
        if root.is_dir() {
            self.list.push(root.to_owned());
        }
        let is_code = |ending: &OsStr| {
            let known = sandbox.extensions.iter().map(String::as_str).chain(HEADERS);
            known.into_iter().any(|known| ending == known)
        };
        // Level by level, so that the files beside the source are found however many lie deeper.
        let mut pending = std::collections::VecDeque::from([(root.to_owned(), 0)]);
        let mut seen = 0;
        while let Some((folder, depth)) = pending.pop_front().filter(|_| seen < MOST_ENTRIES) {
            // A link is not followed: it could lead to any file.
            for entry in WalkDir::new(folder).max_depth(1).into_iter().flatten() {
                seen += 1;
                let (kind, name) = (entry.file_type(), entry.file_name().to_string_lossy());
                let is_source = kind.is_file()
                    && (entry.path().extension().is_some_and(is_code)
                        || MANIFESTS.contains(&&*name));
                if is_source || (kind.is_dir() && name == "node_modules") {
                    self.read.push(entry.into_path());
                } else if kind.is_dir()
                    && entry.depth() == 1
                    && depth < CODE_DEPTH
                    && !name.starts_with('.')
                    && name != "target"
                {
                    pending.push_back((entry.into_path(), depth + 1));
                }
            }
        }
    }
}
