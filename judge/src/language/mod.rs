//! What the judge knows of each programming language.
//!
//! A language is one folder, and one entry of [`LANGUAGES`]. Its type implements [`Language`]:
//!
//! - It reads a [`Source`], which is a file's text as tokens ([`Code`]), and reports its functions.
//! - It turns a file, or a [`Function`] found in it, into [`Staging`]s: the files to build.
//! - Its [`Tools`] describe its compiler and runtime, and its [`Messages`] read what they print.
//!
//! The [`LanguageTable`] holds the commands: each `commands.toml`, overridden by `judge.toml`.
//! `build/` runs those commands. `compiled/` is what the drivers of C, C++, Go and Rust share.
//! `blame`, `crash`, `file_names`, `imports` and `source_line` work on a file of any language.
//! `flags` and `sanitizer` hold what the compilers of several languages have in common.

pub mod blame;
mod bundle;
mod c;
mod code;
mod compilation;
mod compiled;
mod cpp;
pub mod crash;
pub mod debugger;
mod file_names;
pub mod flags;
mod go;
pub mod imports;
mod java;
mod javascript;
mod kotlin;
mod mentions;
mod python;
mod rust;
pub mod sanitizer;
pub mod source_line;
mod staging;
mod submitted;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
pub mod toolchain;
mod tools;
mod typescript;

use std::path::PathBuf;

pub use bundle::{Bundle, BundleRequest, Bundler, Caveat};
pub use code::Code;
pub use compilation::{Compilation, Compiled, Executable, Invoker, ProjectBuild, ProjectFile};
pub use cpp::header::{self, precompile, HeaderOrders, PRECOMPILER};
pub use file_names::{file_names, FileNames};
pub use python::version::is_python_2;
pub use staging::{Analysis, Function, Source, Staging};
pub use submitted::submitted;
pub use table::{Commands, Entry, LanguageTable};
pub use tools::{Archive, CompilerServer, Joining, Prebuilt, Preload, Standard, Tools};

use self::tokens::Syntax;
use crate::interface::Declarations;
use crate::model::Site;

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

pub trait Language: Sync {
    /// Its key in `judge.toml`.
    fn name(&self) -> &'static str;

    /// Its built-in entry of the language table, as TOML.
    fn commands(&self) -> &'static str;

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
    fn program(&self, _source: &Source) -> Staging {
        Staging::default()
    }

    /// The ways to build the function with a driver, to be tried in order; or a compile error that
    /// needs no compiler.
    fn function(&self, function: &Function) -> Result<Vec<Staging>, String>;

    fn tools(&self) -> &'static Tools;

    fn messages(&self) -> &dyn Messages {
        &()
    }
}

/// Reads what a language's compiler and runtime print.
pub trait Messages {
    /// Whether another of the language's standards might build a file that failed with these
    /// messages. `inputs` are the files that the compiler read, if it listed them.
    fn may_depend_on_standard(&self, _messages: &str, _inputs: &[PathBuf]) -> bool {
        false
    }

    /// The flags that link a library of the site, if the build failed without it.
    fn missing_flags(&self, _messages: &str, _site: Option<&Site>) -> &'static [&'static str] {
        &[]
    }

    /// What to install, if the build or the program failed for lack of something that the site has.
    fn missing_package(&self, _messages: &str, _site: Option<&Site>) -> Option<String> {
        None
    }

    /// The compiler's messages without the traces of what the judge added to the file.
    fn tidy(&self, messages: &str) -> String {
        messages.to_owned()
    }

    /// The line of stderr that names an uncaught exception, where that ends the program with the
    /// same status as an orderly failure.
    fn uncaught_exception<'a>(&self, _stderr: &'a str) -> Option<&'a str> {
        None
    }

    /// The line of the file `name` where a crash happened, if the trace has another name for it.
    fn line_of_copy(&self, _stderr: &str, _name: &str) -> Option<usize> {
        None
    }

    /// Why the program died, in one line, if stderr comes from this language's runtime.
    fn crash(&self, stderr: &str) -> Option<String> {
        self.uncaught_exception(stderr).map(str::to_owned)
    }
}

impl Messages for () {}
