//! Facts about a language's compiler and runtime, beyond the commands that start them.

use std::ffi::OsString;
use std::path::Path;

use super::compilation::{Compile, ProjectTool};
use super::compiled::linker;
use super::debugger::Debugging;
use super::Bundler;

/// Turns a program's command into that of a server, which runs the program many times in one
/// interpreter or, if `forks` is set, in forks of it. `python/templates/server.py` has the protocol.
type Server = fn(words: &[OsString], forks: bool, descriptor: u8) -> Option<Vec<OsString>>;

type Split = fn(&[OsString], &Path) -> Option<(Vec<OsString>, Vec<String>)>;

pub struct Tools {
    pub joining: Joining,
    /// A file can use the classes of the files beside it without an import.
    pub needs_no_imports: bool,
    /// The stem of the file that stands for its folder in an import.
    pub folder_module: Option<&'static str>,
    /// The extensions of files that can import each other, if there are several.
    pub module_extensions: &'static [&'static str],
    /// The tools that its commands start in turn.
    pub indirect: &'static [&'static str],
    /// Tools that a system may have as mere placeholders, each with a flag that then fails.
    pub probes: &'static [(&'static str, &'static str)],
    /// The versions of the language in the order to try them. The first is in `commands.toml`.
    pub standards: &'static [Standard],
    /// What `--sanitize` adds to the build.
    pub sanitizer_flags: &'static [&'static str],
    /// The flags of the address sanitizer alone, for a site that builds with it.
    pub address_flags: &'static [&'static str],
    /// `NAME=value` entries for the compiler and the program, which work in these folders.
    pub environment: fn(&[&Path]) -> Vec<OsString>,
    /// The variable that tells its compiler where to keep a cache of its own.
    pub cache_variable: Option<&'static str>,
    /// Whether its tools take this text as it is, though its file is not in UTF-8.
    pub reads_any_bytes: fn(&str) -> bool,
    /// Its compiler may read files beside the source.
    pub reads_neighbours: bool,
    /// Its runtime grows a stack on the heap, and refuses to start with a very large system stack.
    pub grows_own_stack: bool,
    pub compile: Compile,
    pub project_tool: Option<ProjectTool>,
    /// Added for Clang, so that it builds what GCC builds.
    pub clang_flags: &'static [&'static str],
    /// The names and texts of headers that the sites have, for a compiler that may lack them.
    pub fallback_headers: &'static [(&'static str, &'static str)],
    pub debugging: Debugging,
    pub preload: Option<Preload>,
    pub interpreters: &'static [&'static str],
    /// Makes an interpreter print its own path, to see through a version manager's shim.
    pub real_path_query: &'static [&'static str],
    pub server: Option<Server>,
    pub compiler_server: Option<&'static CompilerServer>,
    /// Joins a solution and its libraries into one file.
    pub bundler: Option<Bundler>,
    /// A `NAME=value` entry that turns `assert` statements on, if they are off by default.
    pub assertions_variable: Option<&'static str>,
    /// What its runtime prints on reaching the memory limit that it was told.
    pub out_of_memory: Option<&'static str>,
    /// An interpreter, and what to suggest when a program is too slow under it.
    pub advice_when_slow: Option<(&'static str, &'static str)>,
    /// What to suggest when a signal ends a program that was built without `--sanitize`.
    pub advice_when_signaled: Option<&'static str>,
}

impl Tools {
    /// All that the judge assumes of a language that it does not know.
    pub const PLAIN: Self = Self {
        joining: Joining::Imports,
        needs_no_imports: false,
        folder_module: None,
        module_extensions: &[],
        indirect: &[],
        probes: &[],
        standards: &[],
        sanitizer_flags: &[],
        address_flags: &[],
        environment: |_| Vec::new(),
        cache_variable: None,
        reads_any_bytes: |_| false,
        reads_neighbours: true,
        grows_own_stack: false,
        compile: |compilation, runner, words| linker::compile(compilation, runner, words),
        project_tool: None,
        clang_flags: &[],
        fallback_headers: &[],
        debugging: Debugging::NONE,
        preload: None,
        interpreters: &[],
        real_path_query: &[],
        server: None,
        compiler_server: None,
        bundler: None,
        assertions_variable: None,
        out_of_memory: None,
        advice_when_slow: None,
        advice_when_signaled: None,
    };
}

/// A version of a language, such as C++17.
pub struct Standard {
    pub name: &'static str,
    pub flags: &'static [&'static str],
}

/// How the compiler finds the rest of a program of several files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    /// From what the first file imports.
    Imports,
    /// Each is named to it.
    Sources,
    /// And so are the folders of their headers.
    SourcesAndHeaders,
}

/// Files that are built once for a compiler, by the commands of their own language.
#[derive(Clone, Copy)]
pub struct Prebuilt {
    /// Each one's name and text. The first is `{source}`, and gives `{class}` its name.
    pub files: &'static [(&'static str, &'static str)],
    pub flags: &'static [&'static str],
    /// The results whose names start with this are put in each build's folder.
    pub taken: Option<&'static str>,
    pub archive: Option<Archive>,
}

/// What a compiler can save of its own start while it builds them, to start sooner afterwards.
#[derive(Clone, Copy)]
pub struct Archive {
    /// The compiler that knows these flags. The archive's path follows each.
    pub tool: &'static str,
    pub saving: &'static str,
    pub loading: &'static str,
}

/// A program that runs a language's compiler many times. `java/templates/JudgeCompiler.java` has
/// the protocol.
pub struct CompilerServer {
    pub program: Prebuilt,
    /// Splits a build command into the command of the server, whose built files are in the given
    /// folder, and the arguments of one build. `None` if the server might give another result.
    pub split: Split,
    /// The name and the text of a file that it builds to warm up, and the flags for that.
    pub exercise: (&'static str, &'static str),
    pub exercise_flags: &'static [&'static str],
}

/// A script for a runtime to load before any program.
#[derive(Clone, Copy)]
pub struct Preload {
    /// The variable from which the runtime takes options, and the option that names the script.
    pub variable: &'static str,
    pub flag: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}
