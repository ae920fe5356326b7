//! Rust. `rustc` builds a lone file, and `cargo` a file that is a package's binary target.

mod bundle;
mod cargo;
mod crates;
mod debugger;
mod declarations;
mod driver;
mod literals;

use std::path::PathBuf;

use super::compiled::declared;
use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Source, Staging, Standard, Tools};
use crate::interface::Declarations;

const TOOLS: Tools = Tools {
    indirect: &["cargo"],
    probes: &[("rustc", "--version")],
    standards: &[
        Standard { name: "Rust 2021", flags: &["--edition=2021"] },
        Standard { name: "Rust 2024", flags: &["--edition=2024"] },
    ],
    sanitizer_flags: &["-Coverflow-checks=on", "-Cdebug-assertions=on"],
    compile: crates::compile,
    project_tool: Some(cargo::build),
    bundler: Some(bundle::bundle),
    debugging: debugger::DEBUGGING,
    ..Tools::PLAIN
};

pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &'static str {
        "rust"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &Syntax {
            measured_span: literals::span,
            has_lifetimes: true,
            strings_span_lines: true,
            ..Syntax::C
        }
    }

    fn declarations(&self, source: &Source) -> Declarations {
        Declarations {
            functions: declared(&source.code, declarations::functions(source)),
            ..Declarations::default()
        }
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        code.text(index) == "stdin"
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        Ok(vec![driver::staging(function)])
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Rust {
    /// A panic gives the place on one line, and the message on the next.
    fn crash(&self, stderr: &str) -> Option<String> {
        let report = &stderr[stderr.find("panicked at ")?..];
        Some(report.lines().take(2).collect::<Vec<_>>().join(" "))
    }

    fn may_depend_on_standard(&self, messages: &str, _inputs: &[PathBuf]) -> bool {
        messages.contains("Rust 2024") || messages.contains("edition 2024")
    }
}
