//! Rust, for a file that `rustc` builds alone.

mod bundle;
pub mod cargo;
pub mod crates;
mod declarations;
mod driver;
mod literals;

use std::ffi::OsString;

use super::compiled::declared;
use super::tokens::Syntax;
use super::{Bundler, Code, Function, Language, Source, Staging};
use crate::interface::Declarations;

const LEETCODE_CRATES: [&str; 3] = ["rand", "regex", "itertools"];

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

    fn bundler(&self) -> Option<Bundler> {
        Some(bundle::bundle)
    }

    fn sanitizer_flags(&self) -> &'static [&'static str] {
        &["-Coverflow-checks=on", "-Cdebug-assertions=on"]
    }

    /// The same command for Rust 2024, which LeetCode uses, if the compiler says that it needs it.
    fn retry(&self, words: &[OsString], messages: &str) -> Option<Vec<OsString>> {
        let index = words.iter().position(|word| word == "--edition=2021")?;
        let mut words = words.to_vec();
        words[index] = "--edition=2024".into();
        (messages.contains("Rust 2024") || messages.contains("edition 2024")).then_some(words)
    }

    fn missing_package(&self, messages: &str) -> Option<String> {
        let is_missed = |name: &&str| {
            let errors = messages
                .lines()
                .filter(|line| line.starts_with("error[E043") || line.starts_with("error[E0463"));
            errors
                .filter_map(|line| line.split('`').nth(1)?.split("::").next())
                .any(|root| root == *name)
        };
        let name = LEETCODE_CRATES.into_iter().find(is_missed)?;
        Some(format!(
            "the solution needs the crate `{name}`, which LeetCode has; a function is built here \
             with the standard library alone"
        ))
    }

    /// A panic gives the place on one line, and the message on the next.
    fn crash(&self, stderr: &str) -> Option<String> {
        let report = &stderr[stderr.find("panicked at ")?..];
        Some(report.lines().take(2).collect::<Vec<_>>().join(" "))
    }
}
