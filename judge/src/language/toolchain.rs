//! Finds compilers and interpreters, and knows the flags that the common ones share.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{ensure, Context, Result};

use super::Commands;
use crate::files::RealPath;
use crate::process::{
    find_program, is_executable, is_launcher, lock, program_name, Ending, Launch, Rights, Runner,
};

/// The file, in a build's folder, where the compiler lists what it read.
const DEPENDENCIES: &str = "dependencies.d";

/// Variables that change what a compiler makes of the same files.
const VARIABLES: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT"];

/// How Windows's placeholder for Python ends, and a batch file that cannot find its program.
const NOT_FOUND: Ending = Ending::Exited(9009);

/// Compilers that can list the files that they read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Gcc,
    Rustc,
}

impl Family {
    /// Also knows `g++-13` and `x86_64-linux-gnu-gcc`.
    fn of(name: &str) -> Option<Self> {
        name.split('-').find_map(|part| match part {
            "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" => Some(Self::Gcc),
            "rustc" => Some(Self::Rustc),
            _ => None,
        })
    }

    /// What `--debug` adds, beyond the sanitizers.
    pub fn debug_flags(self) -> &'static [&'static str] {
        match self {
            Self::Gcc => {
                &["-UONLINE_JUDGE", "-DLOCAL", "-Wall", "-Wextra", "-Wshadow", "-Wno-unused-result"]
            }
            Self::Rustc => &[],
        }
    }

    /// Asks for that list, and makes a staged copy behave as the `original` file would.
    pub fn flags(self, original: &Path, compiled: &Path, folder: &Path) -> Vec<OsString> {
        let joined = |parts: &[&dyn AsRef<std::ffi::OsStr>]| {
            parts.iter().map(|part| part.as_ref()).collect::<OsString>()
        };
        match self {
            Self::Gcc => {
                let beside = original.parent().unwrap_or(original);
                [&listing_flags(folder)[..], &["-iquote".into(), beside.into()]].concat()
            }
            Self::Rustc => {
                // The list's path cannot be given: `--emit` would split it at a comma.
                let mut flags = vec!["--emit=link,dep-info".into()];
                if compiled != original && !original.as_os_str().as_encoded_bytes().contains(&b'=')
                {
                    flags.push(joined(&[&"--remap-path-prefix=", &compiled, &"=", &original]));
                }
                flags
            }
        }
    }
}

/// Has GCC or Clang list, in `folder`, the files that it reads.
pub fn listing_flags(folder: &Path) -> [OsString; 3] {
    ["-MD".into(), "-MF".into(), folder.join(DEPENDENCIES).into()]
}

/// The folders that a command for GCC or Clang names for headers, in the order of the search.
pub fn include_folders(words: &[String]) -> Vec<PathBuf> {
    let named = |flag: &'static str| {
        words.iter().enumerate().filter_map(move |(index, word)| match word.strip_prefix(flag)? {
            "" => words.get(index + 1).map(PathBuf::from),
            folder => Some(folder.into()),
        })
    };
    named("-iquote").chain(named("-I")).chain(named("-isystem")).collect()
}

/// The files that the lists in a build's folder name.
pub fn dependencies(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files
        .filter(|path| path.extension().is_some_and(|ending| ending == "d"))
        .flat_map(|list| listed_in(&list))
        .collect()
}

/// The prerequisites of the first rule in a Makefile fragment.
pub fn listed_in(list: &Path) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&fs::read(list).unwrap_or_default()).replace("\r\n", "\n");
    let text = text.replace("\\\n", " ");
    let rule =
        text.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, rule)| rule);
    let rule = rule.replace("\\ ", "\0").replace("\\#", "#").replace("\\:", ":").replace("$$", "$");
    rule.split(' ')
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('\0', " ").into())
        .collect()
}

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    pub family: Option<Family>,
    /// As `g++` is on a Mac.
    pub is_clang: bool,
    major_version: u32,
    /// Changes whenever the tool does.
    pub identity: String,
}

impl Tool {
    /// Whether this compiler, on this machine, takes one of the flags that a site gives to GCC.
    pub fn takes(&self, flag: &str) -> bool {
        self.family == Some(Family::Gcc)
            && match flag.split('=').next().unwrap_or(flag) {
                "-march" => cfg!(target_arch = "x86_64"),
                "-fconstexpr-loop-limit" => !self.is_clang,
                "-ftrivial-auto-var-init" => {
                    self.major_version >= if self.is_clang { 16 } else { 12 }
                }
                _ => true,
            }
    }
}

/// Each tool is looked up once with the user's rights, and once confined.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<(String, bool), Tool>>);

impl Toolchains {
    pub fn find(
        &self,
        runner: &mut Runner,
        name: &str,
        root: &Path,
        commands: &Commands,
        rights: &Rights,
    ) -> Result<Tool> {
        let mut known = lock(&self.0);
        let key = (name.to_owned(), rights.is_confined());
        if let Some(tool) = known.get(&key) {
            return Ok(tool.clone());
        }
        let wanted =
            if name.contains(std::path::is_separator) { root.join(name) } else { name.into() };
        let path =
            find_program(wanted.as_os_str()).with_context(|| not_installed(name, commands))?;
        let tool = identify(runner, &program_name(&wanted), path, root, commands, rights)?;
        known.insert(key, tool.clone());
        Ok(tool)
    }
}

fn not_installed(name: &str, commands: &Commands) -> String {
    format!("`{name}` is not installed or not on PATH; install it, or name another under [languages.{}] in judge.toml", commands.name)
}

fn identify(
    runner: &mut Runner,
    name: &str,
    mut path: PathBuf,
    root: &Path,
    commands: &Commands,
    rights: &Rights,
) -> Result<Tool> {
    let mut ask = |program: &Path, words: &[&str]| -> Result<String> {
        let launch = Launch {
            directory: Some(root.into()),
            ..Launch::for_build(vec![program.into()], rights.clone())
        };
        let outcome = runner.run(launch.with_arguments(words), None)?;
        ensure!(outcome.ending != NOT_FOUND, not_installed(name, commands));
        let said = if outcome.ending == Ending::SUCCESS {
            outcome.output.into_bytes()?
        } else {
            Vec::new()
        };
        Ok(String::from_utf8_lossy(&said).trim().to_owned())
    };
    // A version manager's shim or a launcher has a start of its own, which would be charged to every case.
    let tools = commands.tools();
    let is_shimmed = tools.interpreters.contains(&name) && is_launcher(&path);
    let real = if is_shimmed { ask(&path, tools.real_path_query)? } else { String::new() };
    if is_executable(real.as_ref()) {
        path = real.into();
    }
    let family = Family::of(name);
    let file = path.real_path().unwrap_or_else(|_| path.clone());
    // A JDK states its version in a file, which is far quicker to read than `javac` is to ask.
    let release =
        file.ancestors().nth(2).and_then(|home| fs::read_to_string(home.join("release")).ok());
    let version = match release {
        Some(release) if name == "javac" => release,
        _ if family.is_some() || name == "javac" => ask(&path, &["--version"])?,
        _ => String::new(),
    };
    let stamp = file.metadata().map(|file| (file.len(), file.modified().ok()))?;
    let identity = format!("{file:?} {stamp:?} {version} {:?}", VARIABLES.map(std::env::var_os));
    let major = |word: &str| word.split_once('.')?.0.parse().ok();
    let major_version = version.split([' ', '(']).find_map(major).unwrap_or(0);
    Ok(Tool { path, family, major_version, is_clang: version.contains("clang"), identity })
}
