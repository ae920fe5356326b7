//! Java. Kotlin shares its driver, and its knowledge of the JVM.

mod declarations;
pub(super) mod driver;
pub(super) mod library;
mod neighbours;
mod nodes;
mod staging;
pub(super) mod types;

use std::ffi::OsString;
use std::path::Path;

#[cfg(test)]
pub(super) use self::declarations::tests::summary;
use super::tokens::Syntax;
use super::{Code, Function, Joining, Language, Source, Staging};
use crate::interface::Declarations;

pub(super) const SYNTAX: Syntax =
    Syntax { raw_spans: &[("/*", "*/"), ("\"\"\"", "\"\"\"")], keeps_literals: true, ..Syntax::C };

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn joining(&self) -> Joining {
        Joining::Sources
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn declarations(&self, source: &Source) -> Declarations {
        Declarations {
            functions: declarations::functions(&source.code),
            unimported: library::unimported(&source.code),
            ..Declarations::default()
        }
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        ["System", "FileDescriptor"].iter().any(|class| code.is_at(index, &[class, ".", "in"]))
    }

    fn program(&self, source: &Source) -> Staging {
        staging::program(source)
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        driver::check_types(function)?;
        Ok(staging::function(function))
    }

    /// A JVM in the C locale cannot open a path that is not ASCII.
    fn environment(&self, folders: &[&Path]) -> Vec<OsString> {
        let needs_utf8 = !folders.iter().all(|folder| folder.as_os_str().is_ascii());
        Vec::from_iter(needs_utf8.then(|| "LC_ALL=C.UTF-8".into()))
    }

    fn assertions_variable(&self) -> Option<&'static str> {
        Some("JDK_JAVA_OPTIONS=-ea")
    }

    fn reads_neighbours(&self) -> bool {
        false
    }

    /// `javac` quotes the first line with the supplied imports, and indents its caret to match.
    fn tidy_messages(&self, messages: &str) -> String {
        let imports = library::imports();
        messages.replace(&imports, "").replace(&" ".repeat(imports.len()), "")
    }

    fn out_of_memory(&self) -> Option<&'static str> {
        Some("java.lang.OutOfMemoryError")
    }

    fn uncaught_exception<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        stderr.lines().find(|line| line.starts_with("Exception in thread"))
    }
}
