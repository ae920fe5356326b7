//! Finds what a compiler blames: a place in the source, or something that kept it from its work.

use crate::files::text::shortened;
use crate::process::Ending;

const MOST_LINES: usize = 16;

/// The system's own words for what ran out or is broken.
const SYSTEM_ERRORS: [&str; 13] = [
    "No space left on device",
    "no space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "Read-only file system",
    "Input/output error",
    "Too many open files",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Killed signal terminated",
    "unable to execute command",
    "internal compiler error",
];

/// Errors of a whole program, which name no line.
const PROGRAM_ERRORS: [&str; 9] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "multiple definition",
    "duplicate symbol",
    "relocation",
    "error[E",
    "main",
    "SyntaxError",
];

/// Whether the source is not to blame for a failed build. A compiler that the judge does not
/// know may word its errors in any way, so only the system's own words count against it.
pub fn is_toolchains_fault(ending: Ending, messages: &str, source: &str, is_known: bool) -> bool {
    let lines = || messages.lines().filter(|line| !is_quoted_source(line));
    let says = |words: &str| lines().any(|line| line.contains(words));
    match ending {
        Ending::Exceeded(_) => false,
        Ending::Exited(126 | 127) | Ending::Signaled(_) => true,
        _ if SYSTEM_ERRORS.iter().any(|words| says(words) && !source.contains(words)) => true,
        _ if says("cannot find -l") || says("linker `") => true,
        _ => is_known && !lines().any(names_a_line) && !PROGRAM_ERRORS.into_iter().any(says),
    }
}

/// `a.c:3`, `"a.py", line 3` or `a.ts(3,1)`.
fn names_a_line(message: &str) -> bool {
    [":", "\", line ", "("].iter().any(|mark| {
        message.match_indices(mark).any(|(at, _)| {
            let name = message[..at].rsplit(' ').next().unwrap_or_default();
            name.contains('.')
                && message[at + mark.len()..].starts_with(|next: char| next.is_ascii_digit())
        })
    })
}

/// Whether a compiler quotes source code in this line, as in `  12 | puts("error: …");`
pub fn is_quoted_source(line: &str) -> bool {
    line.split_once(" | ").is_some_and(|(margin, _)| {
        margin.chars().all(|letter| letter == ' ' || letter.is_ascii_digit())
    })
}

/// Joins the lines, shortened to what fits in a message.
pub fn clip(lines: &[&str]) -> String {
    let mut kept: Vec<String> =
        lines.iter().take(MOST_LINES).map(|line| shortened(line, 300)).collect();
    if lines.len() > MOST_LINES {
        kept.push(format!("… {} more lines", lines.len() - MOST_LINES));
    }
    kept.join("\n").trim_end().to_owned()
}

/// The first error about `file`, out of all that a compiler said.
pub fn first_error(said: &str, file: &str) -> String {
    let lines: Vec<&str> = said.lines().collect();
    let has =
        |line: &str, marks: &[&str]| marks.iter().any(|mark| line.replace(file, "").contains(mark));
    let is_error = |line: &str| {
        !is_quoted_source(line) && has(line, &["error:", "error[", "Error:", "undefined reference"])
    };
    let Some(first) = lines.iter().position(|line| is_error(line)) else {
        return clip(&lines);
    };
    let ends_it = |line: &&str| {
        is_error(line)
            || has(line, &["warning:"])
            || line.starts_with("    at ")
            || line.starts_with("Node.js")
    };
    let end = first + 1 + lines[first + 1..].iter().take_while(|line| !ends_it(line)).count();
    let error = &lines[first..end];
    // Interpreters name the place before the error. So does a compiler that fails in a library's
    // template, however far back.
    let names_a_place =
        error.iter().take(2).any(|line| line.contains(file) || line.contains("judge-driver"));
    let is_lead =
        |line: &&str| line.contains(file) && !has(line, &["warning:", "note:", ": In ", ": At "]);
    match lines[..first].iter().rposition(is_lead).filter(|_| !names_a_place) {
        Some(place) if first - place <= 4 => clip(&lines[place..end]),
        Some(place) => clip(&[&lines[place..=place], error].concat()),
        None => clip(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blames_toolchain(messages: &str, source: &str) -> bool {
        is_toolchains_fault(Ending::Exited(1), messages, source, true)
    }

    #[test]
    fn a_broken_machine_or_installation_is_no_compile_error() {
        for messages in [
            "a.cpp:5:1: fatal error: error writing to /tmp/cc.s: No space left on device",
            "g++: fatal error: cannot execute 'cc1plus': execvp: No such file or directory",
            "g++: error: unrecognized command-line option '-std=c++99'",
            "/usr/bin/ld: cannot find -lasan: No such file or directory",
            "The operation couldn't be completed. Unable to locate a Java Runtime.",
            "error: rustup could not choose a version of rustc to run",
            "",
        ] {
            assert!(blames_toolchain(messages, "int main() {}"), "{messages}");
        }
    }

    #[test]
    fn the_source_is_blamed_for_its_own_errors_whatever_they_quote() {
        for (messages, source) in [
            ("a.c:1:2: error: #error No space left on device", "#error No space left on device"),
            ("a.c:(.text+0x5): undefined reference to `f'", ""),
            ("  File \"my a.py\", line 3\nIndentationError: unexpected indent", ""),
            ("a.ts(3,1): error TS2304: Cannot find name 'x'.", ""),
        ] {
            assert!(!blames_toolchain(messages, source), "{messages}");
        }
    }
}
