//! C++, for GCC and Clang.

mod arrays;
mod declarations;
mod driver;
pub mod header;
mod lambdas;
mod standard;

use std::ffi::OsString;

use super::c::{unimported, C};
use super::compiled::declared;
use super::tokens::Syntax;
use super::{Bundler, Code, Function, Joining, Language, Source, Staging};
use crate::interface::Declarations;

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "cpp"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn joining(&self) -> Joining {
        Joining::SourcesAndHeaders
    }

    fn bundler(&self) -> Option<Bundler> {
        C.bundler()
    }

    fn syntax(&self) -> &'static Syntax {
        &Syntax { measured_span: raw_string, has_digit_quotes: true, ..Syntax::C }
    }

    fn declarations(&self, source: &Source) -> Declarations {
        Declarations {
            functions: declared(&source.code, declarations::functions(source)),
            unimported: unimported(source, include_str!("headers.txt")),
            ..Declarations::default()
        }
    }

    /// Speeding `cin` up, as many function-style solutions do from habit, is not reading it.
    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        let only_tunes = ["tie", "sync_with_stdio", "exceptions"].contains(&code.text(index + 2));
        (code.text(index) == "cin" && !only_tunes) || C.reads_stdin_at(code, index)
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        Ok(driver::stagings(function))
    }

    fn reads_any_bytes(&self, _text: &str) -> bool {
        true
    }

    fn precompiles_includes(&self) -> bool {
        true
    }

    fn sanitizer_flags(&self) -> &'static [&'static str] {
        C.sanitizer_flags()
    }

    fn fallback_headers(&self) -> &'static [(&'static str, &'static str)] {
        &[("bits/stdc++.h", include_str!("templates/stdc++.h"))]
    }

    fn retry(&self, words: &[OsString], messages: &str) -> Option<Vec<OsString>> {
        standard::retry(words, messages)
    }

    fn missing_package(&self, messages: &str) -> Option<String> {
        if standard::captures_variable_array(messages) {
            let advice = "a lambda captures an array with several variable sizes, which LeetCode's \
                Clang can build and GCC cannot; use vectors, or name clang++ under [languages.cpp] in judge.toml";
            return Some(advice.to_owned());
        }
        Some(format!(
            "the solution uses {}, which the sites' compilers have and this one lacks; install \
             GCC 14 or Clang 19, or a later one, and name it under [languages.cpp] in judge.toml",
            standard::missing(messages)?
        ))
    }

    fn advice_when_signaled(&self) -> Option<&'static str> {
        C.advice_when_signaled()
    }

    fn crash(&self, stderr: &str) -> Option<String> {
        C.crash(stderr)
    }
}

/// The length of the `R"mark(…)mark"` that `rest` starts with.
fn raw_string(rest: &str) -> Option<usize> {
    let opening = ["R\"", "u8R\"", "uR\"", "UR\"", "LR\""];
    let (mark, inside) =
        opening.iter().find_map(|open| rest.strip_prefix(open))?.split_once('(')?;
    let end = format!("){mark}\"");
    Some(inside.find(&end).map_or(rest.len(), |at| rest.len() - inside.len() + at + end.len()))
}
