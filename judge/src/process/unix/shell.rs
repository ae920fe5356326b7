//! Reads and writes commands as a POSIX shell does.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

/// The words of a command that the user typed, or `None` if a quote is not closed.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// Words as a command to paste into a shell. `is_printable` says which characters may stand for
/// themselves on a terminal.
pub fn join_command(words: &[String], is_printable: fn(char) -> bool) -> String {
    let quote = |word: &String| {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=+:@,".contains(letter);
        if !word.chars().all(is_printable) {
            let byte = |byte: u8| {
                if byte.is_ascii_alphanumeric() {
                    char::from(byte).to_string()
                } else {
                    format!("\\x{byte:02x}")
                }
            };
            format!("$'{}'", word.bytes().map(byte).collect::<String>())
        } else if !word.is_empty() && word.chars().all(is_plain) {
            word.clone()
        } else {
            shlex::try_quote(word).map_or_else(|_| word.clone(), Into::into)
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// The words that run a script. A text with no `#!` line is for the shell.
pub fn script_command(path: &Path) -> io::Result<Vec<OsString>> {
    let content = fs::read(path)?;
    let is_bare = !content.starts_with(b"#!") && !content.contains(&0);
    Ok(is_bare.then(|| "/bin/sh".into()).into_iter().chain([path.into()]).collect())
}

/// The words of a program that does nothing for a minute.
pub fn sleep_command() -> Option<Vec<OsString>> {
    Some(vec![super::find_program("sleep".as_ref())?.into(), "60".into()])
}
