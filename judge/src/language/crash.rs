//! Finds, in what a program wrote to stderr, the line that says why it died.
//!
//! A command or an executable may be in any language, so each is asked in turn.

use std::io::Read;

use super::LANGUAGES;
use crate::files;
use crate::process::Outcome;

/// The cause in one line, which a long trace or debug prints may have pushed out of sight.
pub fn headline(stderr: &str) -> Option<String> {
    let cause = LANGUAGES.iter().find_map(|language| language.messages().crash(stderr))?;
    Some(cause.chars().take(300).collect())
}

/// Cuts the address sanitizer's report after its first trace and keeps its summary. The rest would
/// push the place of the error out of sight.
pub fn drop_memory_dump(stderr: &mut Vec<u8>) {
    let find = |from: usize, words: &str| {
        memchr::memmem::find(&stderr[from..], words.as_bytes()).map(|at| from + at)
    };
    let Some(start) = find(0, "ERROR: AddressSanitizer: ") else { return };
    let Some(summary) = find(start, "\nSUMMARY: ") else { return };
    let trace_end = find(start, "\n\n").map_or(summary, |end| end.min(summary));
    stderr.truncate(find(summary + 1, "\n").unwrap_or(stderr.len()));
    stderr.drain(trace_end..summary);
}

pub fn uncaught_exception(stderr: &str) -> Option<&str> {
    LANGUAGES.iter().find_map(|language| language.messages().uncaught_exception(stderr))
}

/// Whether a program that crashed did so on an `assert`, or on Kotlin's `require`.
pub fn is_failed_assertion(stderr: &str) -> bool {
    let stderr = stderr.to_ascii_lowercase();
    ["assertion", "failed requirement"].iter().any(|words| stderr.contains(words))
}

/// What a helper program had to say: the end of its stderr, or else the start of its stdout.
/// An exception comes first, since lists show only one line.
pub fn said(outcome: &Outcome) -> String {
    let refusal = outcome.refusal.iter().map(|refusal| format!("\n{refusal}"));
    own_words(outcome) + &refusal.collect::<String>()
}

fn own_words(outcome: &Outcome) -> String {
    let mut stderr = outcome.stderr.clone();
    stderr.keep(1000);
    let text = stderr.text();
    if let Some(exception) = uncaught_exception(&text) {
        let trace = text.lines().filter(|&line| line != exception);
        return [exception].into_iter().chain(trace).collect::<Vec<_>>().join("\n");
    }
    Some(text)
        .filter(|text| !text.is_empty())
        .or_else(|| outcome.output.open().ok().map(start_of))
        .unwrap_or_default()
}

/// As much of a text as a message has room for.
pub fn start_of(mut text: impl Read) -> String {
    let bytes = files::head(&mut text, 1000).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim().to_owned()
}

/// An uncaught exception that shows a bug in the helper itself. Python and Java exit with 1 on any,
/// which also means "wrong"; that is true of the exceptions that malformed text provokes.
pub fn own_bug(stderr: &str) -> Option<&str> {
    const PROVOKED: [&str; 12] = [
        "AssertionError",
        "ValueError",
        "EOFError",
        "IndexError",
        "KeyError",
        "StopIteration",
        "DecodeError",
        "NoSuchElement",
        "InputMismatch",
        "NumberFormat",
        "OutOfBounds",
        "NullPointer",
    ];
    uncaught_exception(stderr).filter(|line| !PROVOKED.iter().any(|name| line.contains(name)))
}

/// The same for a validator, which may also refuse an input by raising an exception of its choice.
pub fn programming_error(stderr: &str) -> Option<&str> {
    const ERRORS: [&str; 13] = [
        "NameError",
        "UnboundLocalError",
        "ImportError",
        "ModuleNotFoundError",
        "SyntaxError",
        "FileNotFound",
        "RecursionError",
        "MemoryError",
        "ReferenceError",
        "NoClassDefFound",
        "StackOverflow",
        "TypeError",
        "AttributeError",
    ];
    // A pattern that does not match gives `None`, on which a careless validator then trips.
    let is_error = |line: &&str| {
        let kind = line.split(": ").next().unwrap_or_default();
        ERRORS.iter().any(|name| kind.contains(name)) && !line.contains("'NoneType'")
    };
    let by_node = || stderr.lines().find(|line| line.starts_with("ReferenceError: "));
    uncaught_exception(stderr).or_else(by_node).filter(is_error)
}
