//! A throwaway folder in which to call the judge.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;
use tempfile::TempDir;

use crate::portable_shell;

/// Shell scripts stand in for solutions wherever the language does not matter. On Windows they run
/// in the shell of `programs/sh/`, which has only a part of the language.
const SHELL: &str = "[languages.shell]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]\n";

pub const SUM: &str = "read a b; echo $((a + b))";

pub fn repository() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| real(Path::new(env!("CARGO_MANIFEST_DIR"))));
    ROOT.parent().unwrap()
}

/// In a build for Wine, Cargo's path has no drive letter.
pub fn judge_path() -> PathBuf {
    std::path::absolute(env!("CARGO_BIN_EXE_judge")).unwrap()
}

/// Python is `python` on Windows, where the Store's alias of that name may only offer to install it.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd"] } else { &[""] };
    let name = if cfg!(windows) && name == "python3" { "python" } else { name };
    let files =
        |folder: PathBuf| endings.iter().map(move |ending| folder.join(format!("{name}{ending}")));
    let path = env::var_os("PATH").unwrap();
    let folders = env::split_paths(&path).filter(|folder| !folder.ends_with("WindowsApps"));
    folders.flat_map(files).find(|file| file.is_file())
}

/// A folder below `target` that all tests share.
pub fn own_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    real(&folder)
}

/// The folder's path as the judge resolves it.
fn real(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap().to_str().unwrap().trim_start_matches(r"\\?\").into()
}

/// Says why the test is skipped, and returns false. In CI the test fails instead.
pub fn skip(reason: &str) -> bool {
    assert!(env::var_os("CI").is_none(), "{reason}");
    // Written directly, because the test harness hides what `eprintln!` says.
    let notice = format!("skipping {}: {reason}\n", thread::current().name().unwrap());
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    false
}

/// Whether these programs are installed. If one is missing, the test is [skipped](skip).
pub fn installed(programs: &[&str]) -> bool {
    let missing = programs.iter().find(|name| on_path(name).is_none());
    missing.is_none_or(|name| skip(&format!("{name} is not installed")))
}

/// Wine sets this variable for every program.
fn is_wine() -> bool {
    cfg!(windows) && env::var_os("WINECONFIGDIR").is_some()
}

/// Whether the system counts CPU time. If it does not, the test is [skipped](skip).
pub fn counts_cpu_time() -> bool {
    !is_wine() || skip("Wine counts no CPU time")
}

/// Under Wine, every run ends with a warning about that.
pub fn without_wine_warning(text: &str) -> String {
    let is_warning = |line: &&str| is_wine() && line.contains("system reports no CPU time");
    text.split_inclusive('\n').filter(|line| !is_warning(line)).collect()
}

/// Whether C and C++ have the libraries of the sanitizers. If not, the test is [skipped](skip).
pub fn has_sanitizers() -> bool {
    cfg!(unix) || skip("MinGW has no sanitizer libraries")
}

/// A path as a compiler prints it on this system.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

/// The `-c` command for one of the faults in `programs/faults.c`, which builds only on Unix.
/// Rust itself links with `cc` there.
pub fn fault(arguments: &str) -> String {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faults");
        let draft = program.with_extension(std::process::id().to_string());
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/faults.c");
        Command::new("cc")
            .args(["-O1", "-pthread", source, "-o"])
            .arg(&draft)
            .output()
            .unwrap()
            .assert()
            .success();
        fs::rename(draft, &program).unwrap();
        program
    });
    format!("{} {arguments}", shlex::try_quote(PROGRAM.to_str().unwrap()).unwrap())
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(25), "never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub struct Fixture {
    pub root: PathBuf,
    home: TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let fixture = Self { root: real(home.path()).join("work"), home };
        fs::create_dir(&fixture.root).unwrap();
        fs::create_dir(fixture.temporary_folder()).unwrap();
        fixture.file("../config/judge/judge.toml", SHELL);
        // Precompiled headers and the like take seconds to make, so all tests use the same ones.
        let cache = fixture.home.path().join("cache/judge");
        fs::create_dir_all(&cache).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(own_folder("shared"), cache.join("shared")).unwrap();
        // Without a sandbox, the judge would refuse to run the tests' packages.
        if !cfg!(target_os = "linux") {
            fixture.trust();
        }
        fixture
    }

    /// A workspace with the problem `sum`, a right solution and two cases.
    pub fn with_sum() -> Self {
        let fixture = Self::new();
        fixture.manifest("").file("problems/sum/main.sh", SUM);
        fixture.pair("testdata/sum/1", "1 2\n", "3\n").pair("testdata/sum/2", "10 20\n", "30\n");
        fixture
    }

    pub fn manifest(&self, settings: &str) -> &Self {
        self.file("problems/sum/problem.toml", format!("solution = \"main.sh\"\n{settings}"))
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Lists the workspace and all below it under `trusted` in the user's own settings.
    pub fn trust(&self) -> &Self {
        let own = "../config/judge/judge.toml";
        let (line, settings) = (format!("trusted = [{:?}]\n", self.root.join("*")), self.read(own));
        self.file(own, format!("{line}{}", settings.replace(&line, "")))
    }

    pub fn pair(&self, name: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> &Self {
        self.file(&format!("{name}.in"), input).file(&format!("{name}.out"), expected)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.root.join(name).exists()
    }

    pub fn temporary_folder(&self) -> PathBuf {
        self.home.path().join("tmp")
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(judge_path());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "judge");
        #[cfg(windows)]
        command.env("TMP", self.temporary_folder());
        if portable_shell::is_used() {
            let path = env::var_os("PATH").unwrap();
            let folders =
                [portable_shell::folder().into()].into_iter().chain(env::split_paths(&path));
            command.env("PATH", env::join_paths(folders).unwrap());
            command.env(portable_shell::REFUSALS, self.home.path().join("refusals"));
        }
        command.args(arguments).current_dir(&self.root).stdin(Stdio::null());
        command
            .env("XDG_CONFIG_HOME", self.home.path().join("config"))
            .env("TMPDIR", self.temporary_folder());
        command.env("XDG_CACHE_HOME", self.home.path().join("cache"));
        // Go would otherwise compile its library again for each test.
        command.env("GOCACHE", own_folder("go"));
        for name in ["CARGO_PKG_NAME", "CLICOLOR_FORCE", "NO_COLOR", "RUST_BACKTRACE"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs the judge from a shell: `before`, the judge's path, then `after`.
    #[cfg(target_os = "linux")]
    pub fn wrapped(&self, before: &str, after: &str) -> std::process::Output {
        let judge = self.command(&[]);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{before} \"$0\" {after}")]).arg(judge.get_program());
        for (name, value) in judge.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.current_dir(&self.root).output().unwrap()
    }

    pub fn judge(&self, arguments: &[&str]) -> Assert {
        self.command(arguments).output().unwrap().assert()
    }

    /// The JSON document, with the exit status added under `status`.
    pub fn json(&self, arguments: &[&str]) -> Value {
        let output = self.command(arguments).args(["--format", "json"]).output().unwrap();
        let mut document: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        document["status"] = output.status.code().into();
        document
    }

    /// Asserts each case's verdict, given as `AC WA`, and returns the first case.
    #[track_caller]
    pub fn expect(&self, arguments: &[&str], verdicts: &str) -> Value {
        let document = self.json(arguments);
        assert_eq!(column(&document, "verdict"), verdicts, "{arguments:?}: {document:#}");
        document["cases"][0].clone()
    }

    /// Starts the judge with its stdout and stderr going to `../stdout` and `../stderr`.
    pub fn start(&self, arguments: &[&str]) -> Running {
        let log = |name| fs::File::create(self.home.path().join(name)).unwrap();
        let mut command = self.command(arguments);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Running(command.stdout(log("stdout")).stderr(log("stderr")).spawn().unwrap())
    }

    /// What a user sees, with the exit status, and without the figures that vary.
    pub fn screen(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        // A rerun line starts with the judge's name, which only Unix lets a caller choose.
        let text = text.replace(judge_path().to_str().unwrap(), "judge");
        let text = without_wine_warning(&text);
        format!("$ judge {}\n{text}[exit {}]", arguments.join(" "), output.status.code().unwrap())
    }
}

/// A script that the portable shell refuses fails the test, even if the test expects it to fail.
impl Drop for Fixture {
    fn drop(&mut self) {
        if let Ok(refusal) = fs::read_to_string(self.home.path().join("refusals")) {
            eprint!("{refusal}");
            assert!(thread::panicking(), "simplify the script, or extend programs/sh");
        }
    }
}

/// One key of every case, joined by spaces.
pub fn column(document: &Value, key: &str) -> String {
    let cases = document["cases"].as_array().unwrap();
    cases.iter().map(|case| case[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(row: &Value, words: &str) {
    assert!(
        row["message"].as_str().is_some_and(|message| message.contains(words)),
        "no {words:?} in {row:#}"
    );
}

/// A judge in the background, in a process group of its own. It is killed if the test fails.
pub struct Running(pub Child);

impl Running {
    /// Signals the whole group, as a terminal does.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let line = format!("kill -s {name} -- -{}", self.0.id());
        Command::new("sh").args(["-c", &line]).output().unwrap().assert().success();
    }

    pub fn status(&mut self) -> Option<i32> {
        eventually("the judge ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
