//! Kotlin, on the JVM.

mod declarations;
mod staging;

use super::debugger::Debugging;
use super::java::{driver, SYNTAX, TOOLS};
use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Source, Staging, Tools};
use crate::interface::Declarations;

pub struct Kotlin;

impl Language for Kotlin {
    fn name(&self) -> &'static str {
        "kotlin"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn declarations(&self, source: &Source) -> Declarations {
        declarations::read(&source.code)
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        ["readLine", "readln", "readlnOrNull"].contains(&code.text(index))
            || code.is_at(index, &["System", ".", "`", "in"])
    }

    fn program(&self, source: &Source) -> Staging {
        staging::program(source)
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        driver::check_types(function)?;
        Ok(staging::function(function))
    }

    fn tools(&self) -> &'static Tools {
        // kotlinc always writes debug information, and has no flag for it.
        &Tools { debugging: Debugging { flags: &[], ..TOOLS.debugging }, ..TOOLS }
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Kotlin {
    fn tidy(&self, messages: &str) -> String {
        staging::without_imports(messages)
    }
}
