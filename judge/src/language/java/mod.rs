//! Java. Kotlin shares its driver, and its knowledge of the JVM.

mod debugger;
mod declarations;
pub(super) mod driver;
pub(super) mod library;
mod neighbours;
mod nodes;
mod server;
mod staging;
pub(super) mod types;

#[cfg(test)]
pub(super) use self::declarations::tests::summary;
use super::tokens::Syntax;
use super::{Code, Function, Joining, Language, Messages, Source, Staging, Tools};
use crate::interface::Declarations;

pub(super) const SYNTAX: Syntax =
    Syntax { raw_spans: &[("/*", "*/"), ("\"\"\"", "\"\"\"")], keeps_literals: true, ..Syntax::C };

pub(super) const TOOLS: Tools = Tools {
    joining: Joining::Sources,
    probes: &[("javac", "-version"), ("java", "-version")],
    // A JVM in the C locale cannot open a path that is not ASCII.
    environment: |folders| {
        let needs_utf8 = !folders.iter().all(|folder| folder.as_os_str().is_ascii());
        Vec::from_iter(needs_utf8.then(|| "LC_ALL=C.UTF-8".into()))
    },
    assertions_variable: Some("JDK_JAVA_OPTIONS=-ea"),
    reads_neighbours: false,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    debugging: debugger::DEBUGGING,
    ..Tools::PLAIN
};

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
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

    fn tools(&self) -> &'static Tools {
        &Tools { needs_no_imports: true, compiler_server: Some(&server::SERVER), ..TOOLS }
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Java {
    /// `javac` quotes the first line with the supplied imports, and indents its caret to match.
    fn tidy(&self, messages: &str) -> String {
        let imports = library::imports();
        messages.replace(&imports, "").replace(&" ".repeat(imports.len()), "")
    }

    /// The copy is named for its class. The library's frames have a module before a `/`.
    fn line_of_copy(&self, stderr: &str, name: &str) -> Option<usize> {
        let frames = stderr.lines().filter_map(|line| line.trim().strip_prefix("at "));
        let mut own = frames.filter(|frame| !frame.contains('/') && !frame.contains("(Judge"));
        let frame = own.next().filter(|_| name.ends_with(".java"))?;
        frame.strip_suffix(')')?.rsplit_once(".java:")?.1.parse().ok()
    }

    fn uncaught_exception<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        stderr.lines().find(|line| line.starts_with("Exception in thread"))
    }
}
