//! What differs between systems in paths and folders.

use std::borrow::Cow;
use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::{NamedTempFile, TempPath};

/// Names that Windows takes for devices, whatever their extension. `COM` and `LPT` take a digit.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

pub trait RealPath {
    /// The absolute path with every link resolved. On Windows `canonicalize` puts `\\?\` before
    /// that, which compilers refuse and which no other path starts with.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        let real = self.canonicalize()?;
        let plain = real.to_str().filter(|_| cfg!(windows)).and_then(without_verbatim_prefix);
        Ok(plain.map_or(real, PathBuf::from))
    }
}

fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..2) == Some(":")).then(|| rest.to_owned()),
    }
}

/// A relative path's text with `/` between its parts, as the names of cases have on every system.
pub fn with_slashes(path: String) -> String {
    if cfg!(windows) {
        path.replace('\\', "/")
    } else {
        path
    }
}

/// One part of a path from an archive, as a name that this system can give to an ordinary file.
pub fn storable_name(name: &str) -> Cow<'_, str> {
    if cfg!(windows) {
        for_windows(name).into()
    } else {
        name.into()
    }
}

/// Changes what Windows would refuse, drop, or read as a drive, a stream or a device.
fn for_windows(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ').to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_digit = |text: &str| text.chars().count() == 1 && "0123456789¹²³".contains(text);
    let is_device = DEVICES.contains(&&*stem) || port.is_some_and(is_digit);
    let spell = |(index, letter): (usize, char)| {
        let is_special = letter < ' '
            || r#"<>:"/\|?*"#.contains(letter)
            || (index + 1 == name.len() && ". ".contains(letter));
        if is_special {
            format!("%{:02X}", u32::from(letter))
        } else {
            letter.into()
        }
    };
    let mut stored: String = name.char_indices().map(spell).collect();
    if is_device {
        // A package's format allows this character in a case's name.
        stored.insert(stem.len(), '_');
    }
    stored
}

/// Where programs keep this user's settings.
pub fn settings_home() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", "APPDATA", ".config")
}

/// Where programs keep this user's caches.
pub fn cache_home() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache")
}

fn user_folder(variable: &str, on_windows: &str, in_home: &str) -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let own = named(variable).or_else(|| named(on_windows).filter(|_| cfg!(windows)));
    own.or_else(|| Some(env::home_dir()?.join(in_home)))
}

/// Sets the modification time of a folder.
pub fn set_modified(folder: &Path, time: SystemTime) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem as system;
        options.access_mode(system::FILE_WRITE_ATTRIBUTES);
        options.custom_flags(system::FILE_FLAG_BACKUP_SEMANTICS);
    }
    options.read(true).open(folder)?.set_modified(time)
}

/// Gives `draft` the name `path`, in place of a file that a program may have open.
pub(super) fn persist_over(draft: NamedTempFile, path: &Path) -> io::Result<File> {
    let (file, mut draft) = draft.into_parts();
    // Unlike `persist`, this replaces an open file in one step where Windows can: on NTFS.
    let mut renamed = fs::rename(&draft, path);
    // Another judge may put its own file there between the two steps.
    for _ in 0..10 {
        if !cfg!(windows) || renamed.is_ok() || path.is_dir() {
            break;
        }
        let old = move_aside(path);
        renamed = fs::rename(&draft, path);
        if let (Err(_), Ok(old)) = (&renamed, old) {
            let _ = old.persist_noclobber(path);
        }
    }
    draft.disable_cleanup(renamed.is_ok());
    renamed.map(|()| file)
}

/// Removes a file, and frees its name at once. On some file systems of Windows, a file keeps its
/// name for as long as a program has it open.
pub fn remove_file(path: &Path) -> io::Result<()> {
    if cfg!(windows) && path.is_file() && move_aside(path).is_ok() {
        return Ok(());
    }
    fs::remove_file(path)
}

/// Gives a file a hidden name in its folder. It is removed when the result is dropped.
fn move_aside(path: &Path) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    let moved = tempfile::Builder::new().make_in(folder, |hidden| fs::rename(path, hidden))?;
    Ok(moved.into_temp_path())
}

/// Waits until no other judge holds this folder, and holds it until the result is dropped.
/// A file system without locks gives `None`, and the work goes on without one.
pub fn lock_folder(folder: &Path) -> Option<File> {
    let file = if cfg!(windows) {
        // Windows cannot lock a folder, so a file in the cache stands for it.
        let name =
            xxhash_rust::xxh3::xxh3_64(folder.real_path().ok()?.as_os_str().as_encoded_bytes());
        let locks = cache_home()?.join("judge").join("locks");
        fs::create_dir_all(&locks).ok()?;
        File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(locks.join(format!("{name:x}")))
    } else {
        File::open(folder)
    };
    file.ok().filter(|file| file.lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_path_on_windows_has_its_everyday_form() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\a b").unwrap(), r"C:\a b");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\school\home").unwrap(), r"\\school\home");
        assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\a"), None);
    }

    #[test]
    fn a_file_that_is_open_can_be_replaced_and_removed() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("1.in");
        fs::write(&path, "old").unwrap();
        let old = File::open(&path).unwrap();
        crate::files::replace(&path, b"new").unwrap();
        let new = File::open(&path).unwrap();
        remove_file(&path).unwrap();
        File::create_new(&path).unwrap();
        assert_eq!([old, new].map(|file| io::read_to_string(file).unwrap()), ["old", "new"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn names_that_windows_reserves_are_changed() {
        for (name, stored) in [
            ("aux.in", "aux_.in"),
            ("COM1 .tar.gz", "COM1_ .tar.gz"),
            ("C:", "C%3A"),
            ("1.in:stream", "1.in%3Astream"),
            (".. ", "..%20"),
            ("why?.", "why%3F%2E"),
            ("auxiliary.in", "auxiliary.in"),
            ("com.in", "com.in"),
            ("예제 1.in", "예제 1.in"),
        ] {
            assert_eq!(for_windows(name), stored);
        }
    }
}
