//! Supplies the `sh` in `programs/sh/`, which runs the tests' scripts on Windows, and compares it
//! with the real one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use std::{env, fs};

use crate::fixture::own_folder;

/// The names by which a test may give the judge a program.
const PROGRAMS: [&str; 10] =
    ["sh", "cat", "cp", "echo", "false", "grep", "head", "printf", "rm", "true"];

/// The variable that names the file to which the shell reports what it does not support.
pub const REFUSALS: &str = "TEST_SH_REFUSALS";

/// Whether the tests' scripts run in it. The variable lets you try that on Unix.
pub fn is_used() -> bool {
    cfg!(windows) || env::var_os("TEST_PORTABLE_SH").is_some()
}

fn executable() -> PathBuf {
    let examples = Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name("examples");
    examples.join("sh").with_extension(env::consts::EXE_EXTENSION)
}

/// A folder for `PATH` that has the shell under each of its names.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let built = executable().metadata().and_then(|found| found.modified());
        let built = built.expect("the tests' sh is missing; run `cargo test -p judge --no-run`");
        let age = built.duration_since(UNIX_EPOCH).unwrap();
        let folder = own_folder(&format!("sh-{}", age.as_millis()));
        for name in PROGRAMS {
            let link = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
            assert!(fs::hard_link(executable(), &link).is_ok() || link.exists(), "{link:?}");
        }
        folder
    });
    &FOLDER
}

/// Runs a script with two arguments and three lines of input. Returns its stdout, its status, and
/// what it refused.
fn run(shell: &Path, script: &str) -> (String, Option<i32>, Option<String>) {
    let home = tempfile::TempDir::new().unwrap();
    let (input, refusals) = (home.path().join("input"), home.path().join("refusals"));
    fs::write(&input, " 3  10 \n9 -2 10\nlast").unwrap();
    let output = std::process::Command::new(shell)
        .args(["-c", script, "name", "one", "two  words"])
        .current_dir(&home)
        .env(REFUSALS, &refusals)
        .env("LC_ALL", "C")
        .stdin(fs::File::open(input).unwrap())
        .output()
        .unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    (stdout, output.status.code(), fs::read_to_string(refusals).ok())
}

/// `cargo test --test e2e` alone builds no example.
fn is_built() -> bool {
    executable().exists() || crate::fixture::skip("the example `sh` is not built")
}

/// The real one may be Dash or Bash, so the scripts leave out the errors on which those differ.
#[cfg(unix)]
#[test]
fn scripts_mean_what_they_mean_in_the_real_shell() {
    if !is_built() {
        return;
    }
    for script in include_str!("../programs/sh/supported.txt").split_terminator("\n\n") {
        assert_eq!(run(&executable(), script), run(Path::new("sh"), script), "{script}");
    }
}

#[test]
fn what_is_not_implemented_is_refused() {
    if !is_built() {
        return;
    }
    for script in include_str!("../programs/sh/refused.txt").lines() {
        let (stdout, status, refusal) = run(&executable(), &format!("{script}; echo survived"));
        assert_eq!((stdout.as_str(), status), ("", Some(125)), "{script}");
        assert!(refusal.unwrap().contains("does not support"), "{script}");
    }
}
