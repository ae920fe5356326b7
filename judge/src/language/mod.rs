//! What the judge knows of each programming language. A language is one folder, and one entry of
//! [`LANGUAGES`].

pub mod blame;
mod bundle;
mod c;
mod code;
mod compiled;
mod cpp;
pub mod crash;
mod go;
mod java;
mod javascript;
mod kotlin;
mod mentions;
mod python;
mod rust;
mod staging;
mod submitted;
mod support;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
pub mod toolchain;
mod typescript;

use std::ffi::OsString;
use std::path::Path;

pub use bundle::{Bundle, BundleRequest, Bundler, Caveat};
pub use code::Code;
pub use cpp::header::{self, precompile, PRECOMPILER};
pub use rust::{cargo, crates::Crates};
pub use staging::{Function, Source, Staging};
pub use submitted::submitted;
pub use support::{Archive, Prebuilt, Preload};
pub use table::{Commands, Entry, LanguageTable};

use self::tokens::Syntax;
use crate::interface::Declarations;

/// Go precedes C++ and C, which would take its "runtime error" for a sanitizer's.
pub static LANGUAGES: &[&dyn Language] = &[
    &python::Python,
    &java::Java,
    &rust::Rust,
    &go::Go,
    &cpp::Cpp,
    &c::C,
    &javascript::JavaScript,
    &typescript::TypeScript,
    &kotlin::Kotlin,
];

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

pub trait Language: Sync {
    /// Its key in `judge.toml`.
    fn name(&self) -> &'static str;

    /// Its built-in entry of the language table, as TOML.
    fn commands(&self) -> &'static str;

    /// Whether a user's own `run` command starts what the judge stages. If not, the user's entry
    /// is a language of its own, as it was before this one was built in.
    fn is_run_by(&self, _run: &[String]) -> bool {
        true
    }

    /// The tools that its commands start in turn.
    fn indirect_tools(&self) -> &'static [&'static str] {
        &[]
    }

    fn syntax(&self) -> &'static Syntax;

    // What a file declares.

    /// Its functions and methods, with their types.
    fn declarations(&self, source: &Source) -> Declarations;

    /// Whether the code at this token reads stdin.
    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool;

    /// Whether the file reads stdin as soon as it is loaded, so that no driver could call it.
    fn reads_stdin_when_loaded(&self, _code: &Code) -> bool {
        false
    }

    /// Whether the file has functions, and nothing that would run them.
    fn is_only_definitions(&self, code: &Code) -> bool {
        code.has_any(&["Solution", "return"]) && !code.has_any(&["main", "no_main"])
    }

    // How it is built.

    /// The file as a program that reads stdin.
    fn program(&self, source: &Source) -> Staging {
        Staging::unchanged(source.path)
    }

    /// The ways to build the function with a driver, to be tried in order; or a compile error that
    /// needs no compiler.
    fn function(&self, function: &Function) -> Result<Vec<Staging>, String>;

    /// Joins a solution and its libraries into one file, where the language needs that.
    fn bundler(&self) -> Option<Bundler> {
        None
    }

    fn joining(&self) -> Joining {
        Joining::Imports
    }

    /// What `--sanitize` adds to the build. Empty where it has no effect.
    fn sanitizer_flags(&self) -> &'static [&'static str] {
        &[]
    }

    /// `NAME=value` entries for the compiler and the program, which work in these folders.
    fn environment(&self, _folders: &[&Path]) -> Vec<OsString> {
        Vec::new()
    }

    /// The variable that tells its compiler where to keep a cache of its own.
    fn cache_variable(&self) -> Option<&'static str> {
        None
    }

    /// Whether its tools take this text as it is, though its file is not in UTF-8.
    fn reads_any_bytes(&self, _text: &str) -> bool {
        false
    }

    /// Whether the includes that open a file are slow enough to be worth precompiling.
    fn precompiles_includes(&self) -> bool {
        false
    }

    /// The names and texts of headers that the sites have, for a compiler that may lack them.
    fn fallback_headers(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn preload(&self) -> Option<Preload> {
        None
    }

    /// Whether its compiler may read files that lie beside the source.
    fn reads_neighbours(&self) -> bool {
        true
    }

    /// Arguments that make the interpreter called `tool` print its own path, to see through a
    /// version manager's shim.
    fn real_path_query(&self, _tool: &str) -> Option<&'static [&'static str]> {
        None
    }

    /// The command `words` as a server that runs the program many times in one started interpreter,
    /// or in `forks` of it, and takes each output from `descriptor`. `python/templates/server.py`
    /// has the protocol.
    fn server(&self, _words: &[OsString], _forks: bool, _descriptor: u8) -> Option<Vec<OsString>> {
        None
    }

    /// A `NAME=value` entry that puts `assert` statements in force, if they are off by default.
    fn assertions_variable(&self) -> Option<&'static str> {
        None
    }

    // What its compiler and its runtime say.

    /// Another build command to try, after this one failed with these messages.
    fn retry(&self, _words: &[OsString], _messages: &str) -> Option<Vec<OsString>> {
        None
    }

    /// What to install, if the build failed for want of something that the site has.
    fn missing_package(&self, _messages: &str) -> Option<String> {
        None
    }

    /// The compiler's messages without the traces of what the judge added to the file.
    fn tidy_messages(&self, messages: &str) -> String {
        messages.to_owned()
    }

    /// What to suggest when a program that `tool` runs is too slow.
    fn advice_when_slow(&self, _tool: &str) -> Option<&'static str> {
        None
    }

    /// What to suggest when a signal ends a program that was built without `--sanitize`.
    fn advice_when_signaled(&self) -> Option<&'static str> {
        None
    }

    /// What its runtime prints on reaching the memory limit that it was told.
    fn out_of_memory(&self) -> Option<&'static str> {
        None
    }

    /// The line of stderr that names an uncaught exception, where that ends the program with the
    /// same status as an orderly failure.
    fn uncaught_exception<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// Why the program died, in one line, if stderr is of this language's runtime.
    fn crash(&self, stderr: &str) -> Option<String> {
        self.uncaught_exception(stderr).map(str::to_owned)
    }
}
