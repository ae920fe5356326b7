//! C++, for GCC and Clang.

mod arrays;
mod compile;
mod declarations;
mod driver;
pub mod header;
mod lambdas;
mod libraries;
mod standard;

use std::path::PathBuf;

use super::c::{self, unimported, C};
use super::compiled::declared;
use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Source, Staging, Standard, Tools};
use crate::interface::Declarations;
use crate::model::{Site, SITES};

const TOOLS: Tools = Tools {
    // C++23 takes names that contest code uses, such as `print` and `expected`, so it is not first.
    standards: &[
        Standard { name: "C++20", flags: &["-std=gnu++20"] },
        Standard { name: "C++23", flags: &["-std=gnu++2b"] },
        Standard { name: "C++17", flags: &["-std=gnu++17"] },
        Standard { name: "C++14", flags: &["-std=gnu++14"] },
        Standard { name: "C++11", flags: &["-std=gnu++11"] },
    ],
    compile: |compilation, runner, words| compile::compile(compilation, runner, words),
    // libc++ removes what the standard has removed, and GCC's library keeps it.
    clang_flags: &[
        "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
        "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
        "-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
    ],
    fallback_headers: &[("bits/stdc++.h", include_str!("templates/stdc++.h"))],
    ..c::TOOLS
};

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "cpp"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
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

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Cpp {
    fn missing_package(&self, messages: &str, site: Option<&Site>) -> Option<String> {
        if let Some(advice) = libraries::missing(messages, site) {
            return Some(advice);
        }
        if standard::captures_variable_array(messages) {
            let site = SITES.iter().find(|site| site.uses_clang)?.name;
            return Some(format!(
                "a lambda captures an array with several variable sizes, which {site}'s Clang can \
                 build and GCC cannot; use vectors, or name clang++ under [languages.cpp] in judge.toml"
            ));
        }
        Some(format!(
            "the solution uses {}, which the sites' compilers have and this one lacks; install \
             GCC 14 or Clang 19, or a later one, and name it under [languages.cpp] in judge.toml",
            standard::missing(messages)?
        ))
    }

    fn may_depend_on_standard(&self, messages: &str, inputs: &[PathBuf]) -> bool {
        C.may_depend_on_standard(messages, inputs) && !standard::is_plain_mistake(messages, inputs)
    }

    fn missing_flags(&self, messages: &str, site: Option<&Site>) -> &'static [&'static str] {
        libraries::missing_flags(messages, site)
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
