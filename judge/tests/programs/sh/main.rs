//! The part of `sh` and of its tools that the tests' scripts use, for systems that have neither.
//!
//! `parser` and `words` turn a script into the tree in `syntax`. `shell` runs that tree, with the
//! help of `expansion`, `arithmetic` and `builtins`. The `tools` run inside this process too, and a
//! copy of this program that has a tool's name is that tool.
//!
//! Anything else ends the program through [`refuse`], so a script never means something different
//! here. `e2e/shell.rs` compares this program with the real `sh`.

mod arithmetic;
mod builtins;
mod conditions;
mod expansion;
mod parser;
mod shell;
mod syntax;
mod system;
mod tools;
mod words;

use std::io::Write;
use std::path::Path;
use std::{env, fs, process};

use shell::{Exit, Shell};

/// The status after a refusal. No script of the tests exits with it.
const REFUSED: i32 = 125;

/// Ends the program because the script uses something that is not implemented. A test may expect
/// its script to fail, so the message also goes to a file that the fixture checks.
fn refuse(what: impl std::fmt::Display) -> ! {
    let message = format!("the tests' sh does not support {what}\n");
    let _ = std::io::stderr().write_all(message.as_bytes());
    if let Some(log) = env::var_os("TEST_SH_REFUSALS") {
        let _ = fs::write(log, message);
    }
    process::exit(REFUSED)
}

fn main() {
    let mut words: Vec<String> = env::args().collect();
    words[0] = Path::new(&words[0]).file_stem().unwrap().to_str().unwrap().to_owned();
    let (Ok(status) | Err(Exit(status))) = Shell::new().call(&words);
    process::exit(status)
}
