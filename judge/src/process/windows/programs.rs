//! Finds programs, and knows what makes a file one.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::fs::{symlink_dir, symlink_file};
use std::path::{self, Path, PathBuf};

/// In the order in which a shell tries them.
const EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];

/// What Windows's installers call the programs that have the first name elsewhere.
const OTHER_NAMES: [(&str, &[&str]); 2] = [("python3", &["python", "py"]), ("pypy3", &["pypy"])];

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub(super) fn is_batch_file(path: &Path) -> bool {
    has_extension(path, &["bat", "cmd"])
}

pub fn is_executable(path: &Path) -> bool {
    // The target of a Store alias cannot be opened.
    let exists = || path.is_file() || (is_store_alias(path) && path.symlink_metadata().is_ok());
    has_extension(path, &EXTENSIONS) && exists()
}

/// A file's name alone makes it executable here.
pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Most users may not make symbolic links. A file then gets a hard link, and a link that would be
/// broken is left out.
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    match target.metadata() {
        Ok(found) if found.is_dir() => symlink_dir(target, link),
        Ok(_) => symlink_file(target, link).or_else(|_| std::fs::hard_link(target, link)),
        Err(_) => Ok(()),
    }
}

/// The name by which a person calls the program at `path`.
pub fn program_name(path: &Path) -> String {
    let name = if has_extension(path, &EXTENSIONS) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Windows has a `python` there even when none is installed, which only advertises the Store.
fn is_store_alias(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(r"Microsoft\WindowsApps"))
}

/// Whether this only starts the real program, at a cost that every case would pay.
pub fn is_launcher(path: &Path) -> bool {
    is_batch_file(path)
        || is_store_alias(path)
        || path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("py"))
        || path.parent().is_some_and(|folder| folder.ends_with("shims"))
}

/// Where PowerShell in the caller's folder would find `name`, except that a Store alias comes last.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    let with_extension = |path: PathBuf| {
        let longer = EXTENSIONS.map(|extension| path.with_added_extension(extension));
        [path].into_iter().chain(longer).find(|path| is_executable(path))
    };
    let found = if Path::new(name).components().nth(1).is_some() {
        with_extension(name.into())
    } else {
        let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH")?));
        let others = OTHER_NAMES.iter().filter(|(usual, _)| name == *usual);
        let names =
            [name].into_iter().chain(others.flat_map(|(_, all)| all.iter().map(OsStr::new)));
        let places = names.flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let mut alias = None;
        let mut programs = places.filter_map(with_extension);
        let real = programs.find(|path| {
            is_store_alias(path).then(|| alias.get_or_insert_with(|| path.clone())).is_none()
        });
        real.or(alias).or_else(|| shell_of_git(name))
    };
    path::absolute(found?).ok()
}

/// Git for Windows comes with `sh` and `bash`, but puts only `git` on `PATH`.
fn shell_of_git(name: &OsStr) -> Option<PathBuf> {
    let git = (name == "sh" || name == "bash").then(|| find_program("git".as_ref()))??;
    let shell = |folder: &Path| folder.join("bin").join(name).with_extension("exe");
    git.ancestors().skip(2).take(2).map(shell).find(|shell| shell.is_file())
}

/// The words that run a Unix script. Windows does not read a `#!` line, but Git's shell does.
pub fn script_command(path: &Path) -> io::Result<Vec<OsString>> {
    let shell = find_program("sh".as_ref()).ok_or_else(|| {
        io::Error::other("this is a Unix script, and there is no `sh`; install Git for Windows")
    })?;
    let script = path.to_string_lossy().replace('\\', "/");
    Ok(vec![shell.into(), "-c".into(), r#""$0" "$@""#.into(), script.into()])
}
