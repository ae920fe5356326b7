//! Decides whose rights each program gets.
//!
//! Only what the user wrote or named runs with the user's rights. A download's programs are
//! confined, and so are the commands of a `judge.toml` that the user has not trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{bail, Result};

use super::{access, BuildRequest, Builder};
use crate::cache;
use crate::files::{self, shown};
use crate::language::Commands;
use crate::process::{lock, Cancel, Rights, Sandbox};

/// Who wrote a source file, as far as the caller knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Author {
    /// The file's place decides: it is confined if it belongs to a download.
    Unknown,
    /// The user named the file.
    User,
    /// It is confined wherever it is, unless its folder is trusted.
    Stranger(Reach),
}

/// Which source code a stranger's program and its compiler may read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Its own file, and the headers in or below its folder that it includes. Other people's
    /// solutions may lie beside it.
    File,
    /// All source code in and below its folder.
    Folder,
    /// The same, and any header that it includes.
    FolderAndHeaders,
}

/// The user's settings for the sandbox.
#[derive(Clone)]
pub struct Policy {
    /// `Some(true)` confines every program, and `Some(false)` none.
    pub sandbox: Option<bool>,
    /// Real paths of the workspaces and packages that count as the user's own. A download in one
    /// of their subfolders does not.
    pub trusted: Vec<PathBuf>,
    /// Real paths of the folders that are trusted with everything below them.
    pub trusted_trees: Vec<PathBuf>,
    /// The user's own `judge.toml`, for messages.
    pub own_file: PathBuf,
    /// The package or unpacked zip that a file belongs to.
    pub download_of: fn(&Path) -> Option<PathBuf>,
    /// Asks the user a question, and returns true for yes. The default is always no.
    pub ask: fn(&str, &Cancel) -> bool,
}

impl Policy {
    pub fn trusts(&self, path: &Path) -> bool {
        self.trusted.contains(&trusted_name(path)) || self.trusts_all_below(path)
    }

    fn trusts_all_below(&self, path: &Path) -> bool {
        let path = trusted_name(path);
        self.trusted_trees.iter().any(|folder| path.starts_with(folder))
    }

    /// The download that this path belongs to, unless the user trusts it.
    pub fn untrusted_download(&self, path: &Path) -> Option<PathBuf> {
        (self.download_of)(path).filter(|download| !self.trusts(download))
    }

    /// Tells the user how to trust a folder.
    pub fn how_to_trust(&self, folder: &Path) -> String {
        let folder = trusted_name(folder).display().to_string();
        format!("if you trust {folder:?}, add it to `trusted` in {}", self.own_file.display())
    }
}

/// The downloads for which the user has already answered no. It also keeps two threads from asking at once.
#[derive(Default)]
pub struct Declined(Mutex<Vec<PathBuf>>);

impl Builder {
    /// The rights of a program and of its build. `commands` are those that build and run it, if any.
    pub(super) fn rights(
        &self,
        request: &BuildRequest,
        commands: Option<&Commands>,
    ) -> Result<Rights> {
        let policy = &self.policy;
        if policy.sandbox == Some(false) {
            return Ok(Rights::User);
        }
        let source = request.source;
        let own = match request.author {
            Author::User => None,
            Author::Unknown => policy.untrusted_download(source),
            Author::Stranger(_) => {
                source.parent().filter(|folder| !policy.trusts(folder)).map(Path::to_owned)
            }
        };
        // A package's grader becomes part of the solution.
        let included = commands.and_then(|commands| self.included_for(commands, request).ok()?);
        let mut added = included.iter().flat_map(|included| &included.files);
        let download = own.or_else(|| added.find_map(|(_, path)| policy.untrusted_download(path)));
        let mut rights = match &download {
            Some(folder) => self.confine(folder, folder, "its code comes from")?,
            None => self.own_rights()?,
        };
        let debugged = self.languages.of(source).filter(|_| request.for_debugger);
        let untrusted_file = commands.and_then(|commands| commands.untrusted_file.as_ref());
        if let Some(file) = untrusted_file.or_else(|| debugged?.untrusted_debugger.as_ref()) {
            let confined =
                self.confine(file, file.parent().unwrap_or(file), "its commands come from")?;
            if confined.is_confined() {
                commands.into_iter().try_for_each(|commands| self.check_reach(commands))?;
            }
            rights = if rights.is_confined() { rights } else { confined };
        }
        Ok(rights)
    }

    /// Whether the programs that are found below `folder` are confined. Where there is no sandbox,
    /// the user is asked once for the whole folder.
    pub fn confines(&self, folder: &Path) -> Result<bool> {
        if !self.policy.sandbox.unwrap_or(!self.policy.trusts_all_below(folder)) {
            return Ok(false);
        }
        let is_confined = self.confine(folder, folder, "it was found in")?.is_confined();
        if is_confined {
            self.sandbox().check(folder)?;
        }
        Ok(is_confined)
    }

    /// Bundling runs none of `commands`, but it reads the folders that they name.
    pub fn rights_to_bundle(&self, request: &BuildRequest, commands: &Commands) -> Result<Rights> {
        if self.policy.sandbox != Some(false) && commands.takes_headers() {
            self.check_reach(commands)?;
        }
        self.rights(request, None)
    }

    /// Fails if untrusted commands name one of the user's files outside their workspace.
    fn check_reach(&self, commands: &Commands) -> Result<()> {
        let Some(file) = &commands.untrusted_file else { return Ok(()) };
        let folder = file.parent().unwrap_or(file);
        match access::outside_path(commands, folder, self.sandbox()) {
            Some(path) => bail!(
                "{}, [languages.{}]: {path} is outside the workspace, and an untrusted judge.toml may not name it; {}",
                shown(file),
                commands.name,
                self.policy.how_to_trust(folder)
            ),
            None => Ok(()),
        }
    }

    /// The rights of what the user wrote or named.
    pub fn own_rights(&self) -> Result<Rights> {
        if self.policy.sandbox != Some(true) {
            return Ok(Rights::User);
        }
        if let Some(lack) = Sandbox::lack() {
            bail!("the sandbox cannot be used here, so nothing was run: {lack}; --no-sandbox runs programs with your own rights");
        }
        let reason = "of --sandbox or `sandbox = true`; --no-sandbox turns that off".to_owned();
        Ok(Rights::Confined(self.sandbox().because(reason)))
    }

    pub fn sandbox(&self) -> &Sandbox {
        self.sandbox.get_or_init(|| access::sandbox(&self.languages, &self.root))
    }

    /// The sandbox for what comes from `origin`, which is `folder` or a file in it.
    fn confine(&self, origin: &Path, folder: &Path, comes_from: &str) -> Result<Rights> {
        if self.policy.sandbox == Some(true) {
            return self.own_rights();
        }
        let name = trusted_name(origin);
        let Some(lack) = Sandbox::lack() else {
            let advice = self.policy.how_to_trust(folder);
            let reason = format!("{comes_from} {}; {advice}, or give --no-sandbox", name.display());
            return Ok(Rights::Confined(self.sandbox().because(reason)));
        };
        let situation = format!(
            "programs from {} need the sandbox, and the sandbox cannot be used here: {lack}",
            name.display()
        );
        if !self.is_allowed(origin, &situation) {
            bail!("{situation}. They were not run; --no-sandbox runs them with your own rights");
        }
        Ok(Rights::User)
    }

    /// Asks once for each download, and remembers a yes in the cache.
    fn is_allowed(&self, origin: &Path, situation: &str) -> bool {
        let mut declined = lock(&self.declined.0);
        // A new download at the same path is a different one, and so is an edited `judge.toml`.
        let created = origin.metadata().and_then(|folder| folder.created().or(folder.modified()));
        let name = cache::name_for(&(origin, fs::read(origin).map_err(|_| created.ok())));
        let mark = cache::folder("allowed").ok().map(|folder| folder.join(name));
        if mark.as_ref().is_some_and(|mark| mark.exists()) {
            return true;
        }
        let question = format!("{situation}.\nRun them with access to all your files?");
        if declined.iter().any(|known| known == origin)
            || !(self.policy.ask)(&question, &self.cancel)
        {
            declined.push(origin.to_owned());
            return false;
        }
        // If the answer cannot be stored, the user is only asked again.
        let _ = mark.map(|mark| fs::write(mark, ""));
        true
    }
}

/// The name under which the user would trust this path. Only the judge's own cache may say that a
/// folder stands for a zip.
fn trusted_name(path: &Path) -> PathBuf {
    match cache::entry_holding(files::UNPACKED_ZIPS, path) {
        Some(_) => files::as_named(path),
        None => path.to_owned(),
    }
}
