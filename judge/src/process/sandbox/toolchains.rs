//! Finds the files that make up the system and the installed toolchains.

use std::env;
use std::path::{Path, PathBuf};

use crate::files::RealPath;
use crate::process::find_program;

/// What an installation keeps its programs and libraries in.
const PARTS: [&str; 8] = ["bin", "sbin", "lib", "lib32", "lib64", "libx32", "libexec", "include"];

const SYSTEM: &str = "/usr/share /usr/local/share /nix/store /proc /sys/devices/system \
    /sys/fs/cgroup /sys/kernel/mm /dev/zero /dev/random /dev/urandom";

/// The entries of `/etc` that runtimes read, by the start of their names. Others hold keys.
const SETTINGS: &str = "ld.so localtime timezone locale nsswitch.conf os-release java jvm python \
    pypy clang crypto-policies";

const SEARCH_PATHS: &str =
    "LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH PYTHONPATH NODE_PATH JAVA_HOME GOROOT";

/// Adds the files of the system and of `tools` to `paths`. The result holds only real paths, and
/// none that contains a `private` folder.
pub fn readable(tools: &[PathBuf], mut paths: Vec<PathBuf>, private: &[PathBuf]) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let holds_private = |path: &Path| private.iter().any(|folder| folder.starts_with(path));
    // These hold programs beside credentials and documents.
    let shared = ["/usr".into(), "/usr/local".into(), home.join(".local"), cargo_home(&home)];

    paths.extend(SYSTEM.split(' ').map(PathBuf::from));
    paths.extend(["/etc/passwd", "/etc/group", "/etc/ssl/openssl.cnf"].map(PathBuf::from));
    let is_setting = |name: &str| SETTINGS.split(' ').any(|start| name.starts_with(start));
    let entries = Path::new("/etc").read_dir().into_iter().flatten().flatten();
    paths.extend(
        entries
            .filter(|entry| is_setting(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path()),
    );
    for prefix in ["/", "/usr", "/usr/local"] {
        paths.extend(PARTS.map(|part| Path::new(prefix).join(part)));
    }

    let found = tools.iter().filter_map(|name| find_program(name.as_ref()));
    for program in found.flat_map(|link| [link.real_path().ok(), Some(link)]).flatten() {
        match prefix(&program) {
            Some(prefix) if holds_private(&prefix) || shared.contains(&prefix) => {
                paths.extend(PARTS.map(|part| prefix.join(part)));
                paths.push(prefix.join("pyvenv.cfg"));
            }
            Some(prefix) => paths.push(prefix),
            None => paths.push(program),
        }
    }
    // What rustup's proxies start, and what `pip install --user` adds.
    paths.push(env::var_os("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from));
    paths.push(home.join(".local/lib"));
    for list in SEARCH_PATHS.split(' ').filter_map(env::var_os) {
        paths.extend(env::split_paths(&list).filter(|path| path.is_absolute()));
    }

    let mut paths: Vec<PathBuf> = paths.iter().filter_map(|path| path.real_path().ok()).collect();
    paths.retain(|path| !holds_private(path));
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}

/// The installation that a program belongs to. For a version manager's shim, that is the whole manager.
fn prefix(program: &Path) -> Option<PathBuf> {
    let folder =
        program.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"))?;
    folder.parent()?.real_path().ok()
}

fn cargo_home(home: &Path) -> PathBuf {
    env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from)
}
