//! C, for GCC and Clang, and what C++ shares with it.

mod bundle;
mod declarations;
mod directives;
mod driver;
mod prototypes;
mod staging;

use std::path::PathBuf;

pub(super) use self::declarations::number;
pub(super) use self::directives::unimported;
pub(super) use self::driver::dispatch;
pub(super) use self::prototypes::{prototypes, Prototype};
pub(super) use self::staging::{defines, stagings, Parts};
use super::compiled::{debuggers, declared};
use super::debugger::Debugging;
use super::tokens::Syntax;
use super::{Code, Function, Joining, Language, Messages, Source, Staging, Standard, Tools};
use crate::interface::Declarations;
use crate::model::Site;

pub(super) const TOOLS: Tools = Tools {
    joining: Joining::SourcesAndHeaders,
    probes: &[("gcc", "--version"), ("g++", "--version")],
    // C99 still has `gets`. The last entry allows what GCC allowed until version 14.
    standards: &[
        Standard { name: "C17", flags: &["-std=gnu17"] },
        Standard { name: "C23", flags: &["-std=gnu2x"] },
        Standard { name: "C99", flags: &["-std=gnu99"] },
        Standard {
            name: "C17 with the rules of older compilers",
            flags: &[
                "-std=gnu17",
                "-Wno-error=implicit-function-declaration",
                "-Wno-error=implicit-int",
                "-Wno-error=int-conversion",
                "-Wno-error=incompatible-pointer-types",
            ],
        },
    ],
    // Without `-fno-sanitize-recover`, a signed overflow is reported and still exits 0.
    // The macros turn on bounds checks in libstdc++, in libc++ from version 18, and in libc++ up
    // to 14. The switches of the versions between are errors in the others.
    sanitizer_flags: &[
        "-O1",
        "-g",
        // MinGW has no libraries for sanitizers. Its checks can only stop the program.
        if cfg!(windows) { "-fsanitize=undefined" } else { "-fsanitize=address,undefined" },
        if cfg!(windows) {
            "-fsanitize-undefined-trap-on-error"
        } else {
            "-fno-sanitize-recover=all"
        },
        "-fno-omit-frame-pointer",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
        "-D_LIBCPP_ASSERT(holds,why)=((holds)?(void)0:__builtin_abort())",
    ],
    address_flags: &["-O1", "-g1", "-fsanitize=address", "-fno-omit-frame-pointer"],
    reads_any_bytes: |_| true,
    debugging: Debugging {
        flags: &["-O0", "-g"],
        debuggers: &[debuggers::GDB, debuggers::LLDB],
        ..Debugging::NONE
    },
    bundler: Some(bundle::bundle),
    advice_when_signaled: if cfg!(windows) {
        None
    } else {
        Some("run it again with --sanitize to see the line where it goes wrong")
    },
    ..Tools::PLAIN
};

pub struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        "c"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &Syntax::C
    }

    fn declarations(&self, source: &Source) -> Declarations {
        Declarations {
            functions: declared(&source.code, declarations::functions(source)),
            unimported: unimported(source, include_str!("headers.txt")),
            ..Declarations::default()
        }
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        code.is_at(index, &["read", "(", "0"])
            || ["scanf", "gets", "getchar", "getchar_unlocked", "stdin", "STDIN_FILENO"]
                .contains(&code.text(index))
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

impl Messages for C {
    fn missing_package(&self, messages: &str, _site: Option<&Site>) -> Option<String> {
        let signs = ["UT_hash_handle", "uthash.h"];
        let error = first_error(messages)?;
        let site = Site::with_function_library("c", "uthash")?.name;
        signs.iter().any(|sign| error.contains(sign)).then(|| {
            format!(
                "the solution needs uthash, which {site} has; install it (`apt install uthash-dev` \
                 or `brew install uthash`)"
            )
        })
    }

    /// A finding of a sanitizer or of the standard library. An undefined operation names its own
    /// place; for the others, that is the first frame outside the system's code.
    fn crash(&self, stderr: &str) -> Option<String> {
        if let Some(line) = stderr.lines().find(|line| line.contains("runtime error:")) {
            return Some(line.to_owned());
        }
        let from = |mark: &str| stderr[stderr.find(mark)?..].lines().next();
        let summary =
            || from("SUMMARY: ")?.split([':', ' ']).filter(|word| !word.is_empty()).nth(2);
        let cause = from("Assertion '").or_else(|| from("what(): ")).or_else(summary)?;
        let mut frames = stderr.lines().filter(|line| line.trim_start().starts_with('#'));
        Some(match frames.find_map(own_place) {
            Some(place) => format!("{place}: {cause}"),
            None => cause.to_owned(),
        })
    }

    fn may_depend_on_standard(&self, messages: &str, _inputs: &[PathBuf]) -> bool {
        first_error(messages).is_some()
            && !messages.contains("fatal error")
            && !messages.contains("undefined reference")
    }
}

/// The text of GCC's or Clang's first error, without its place.
pub(super) fn first_error(messages: &str) -> Option<&str> {
    messages.lines().find_map(|line| Some(line.split_once("error: ")?.1))
}

/// The file and line of a sanitizer's frame, if that is in the solution's own code. On a Mac a
/// frame has no folder, as in `#0 0x1 in main a.c:6`.
fn own_place(frame: &str) -> Option<&str> {
    let place = match frame.find(" /") {
        Some(space) => &frame[space + 1..],
        None => frame.rsplit(' ').next().filter(|last| {
            let has_line = [".c:", ".cc:", ".cpp:", ".cxx:"].iter().any(|end| last.contains(end));
            has_line && !last.contains('/') && !last.starts_with("asan_")
        })?,
    };
    let system_parts = ["/include/c++/", "/libsanitizer/", "judge-driver"];
    let is_system = place.starts_with("/usr/") || system_parts.iter().any(|at| place.contains(at));
    (!is_system).then_some(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_names_the_first_frame_of_the_solution_with_or_without_a_folder() {
        for place in ["ex.c:6", "/home/my code/ex.c:6:3"] {
            let stderr = format!(
                "  #0 0x1 in memset asan_interceptors.cpp:26\n  #1 0x2 in at(int) vector:1391\n\
                 #2 0x3 in raise signal/raise.c:26\n  #3 0x4 in main {place}\n\
                 SUMMARY: AddressSanitizer: heap-buffer-overflow"
            );
            assert_eq!(C.crash(&stderr).unwrap(), format!("{place}: heap-buffer-overflow"));
        }
    }
}
