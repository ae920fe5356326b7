//! How a language's programs are built for a debugger, and how that debugger is started.
//!
//! The debugger keeps the terminal. The program reads the file [`INPUT`] as its stdin.

use std::ffi::OsString;
use std::path::Path;

use super::{Function, Prebuilt, Source};

/// The case's input, in the folder where the debugger and the program run.
pub const INPUT: &str = "judge-input";

pub struct Debugging {
    /// Added to the build command.
    pub flags: &'static [&'static str],
    /// Removed from the build command.
    pub dropped_flags: &'static [&'static str],
    pub prebuilt: Option<Prebuilt>,
    /// A `NAME=value` entry that makes a program pass the breakpoints that are written in it.
    pub skips_breakpoints: Option<&'static str>,
    /// The first one that is installed is used.
    pub debuggers: &'static [Debugger],
}

impl Debugging {
    pub const NONE: Self = Self {
        flags: &[],
        dropped_flags: &[],
        prebuilt: None,
        skips_breakpoints: None,
        debuggers: &[],
    };
}

pub struct Debugger {
    pub name: &'static str,
    /// How to install the program of that name. `None` if it is a part of the interpreter.
    pub installation: Option<&'static str>,
    /// Its most useful commands, for someone who has never used it.
    pub commands: &'static str,
    /// Returns `None` if the program's command has a form that this debugger cannot start.
    pub start: fn(&Debuggee) -> Option<Start>,
}

/// A program that is about to be debugged.
pub struct Debuggee<'a> {
    /// The debugger's executable.
    pub tool: &'a Path,
    /// The command that runs the program without a debugger.
    pub words: &'a [OsString],
    /// `NAME=value` entries that the program gets.
    pub environment: &'a [OsString],
    /// The values of `{source}`, `{class}` and `{dir}` in that command.
    pub script: &'a Path,
    pub class: &'a str,
    pub build_folder: &'a Path,
    /// The user's file, and the lines where its code may start to run.
    pub source: &'a Path,
    pub lines: &'a [usize],
    pub is_function: bool,
    /// Where the debugger runs.
    pub folder: &'a Path,
}

/// The debugger's command.
#[derive(Default)]
pub struct Start {
    pub words: Vec<OsString>,
    pub environment: Vec<OsString>,
    /// The names and texts of files to write in the folder where it runs.
    pub files: Vec<(&'static str, String)>,
}

/// The line of the function that the driver calls first. For a class without a constructor, it is
/// the line of each method. For a stdin program it is that of `main`, if there is exactly one.
pub fn first_lines(source: &Source, function: Option<&Function>) -> Vec<usize> {
    let Some(function) = function else {
        let code = &source.code;
        let is_main = |&at: &usize| code.is_at(at, &["main", "("]) && code.before(at) != ".";
        let lines = Vec::from_iter(code.level(code.all()).filter(is_main).map(|at| code.line(at)));
        return if lines.len() == 1 { lines } else { Vec::new() };
    };
    let calls = &function.plan.calls;
    let first = if calls[0].declared.is_some() { &calls[..1] } else { &calls[1..] };
    first.iter().map(|call| call.line).collect()
}

/// `text` in double quotes, with a backslash before each backslash and each of `special`.
pub(super) fn quoted(text: &str, special: &str) -> String {
    let escaped = text.chars().flat_map(|letter| {
        (letter == '\\' || special.contains(letter)).then_some('\\').into_iter().chain([letter])
    });
    format!("\"{}\"", String::from_iter(escaped))
}
