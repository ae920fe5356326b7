//! Picks the first real error out of all that a compiler said.

use std::io::{self, Read};
use std::path::Path;

use super::BuildRequest;
use crate::files::shown;
use crate::language::blame::{clip, is_quoted_source};
use crate::language::Staging;
use crate::process::Output;

/// Starts the last line of a compiler's messages, if the sandbox refused the compiler something.
pub const SANDBOX_NOTE: &str = "note from the judge: ";

/// The start of a compiler's output, which is where its first error is.
pub fn read(output: &Output) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.open()?.take(1 << 22).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The messages in terms of the user's own file, whatever copy of it was compiled.
fn renamed(said: &str, request: &BuildRequest, staging: &Staging, folder: &Path) -> String {
    let file = shown(request.source);
    let mut said = said.to_owned();
    if let Some(copy) = &staging.built {
        said = said.replace(&*folder.join(copy).to_string_lossy(), &file);
    }
    said.replace(&*request.source.to_string_lossy(), &file)
        .replace(&*folder.join("").to_string_lossy(), "")
}

/// Each warning about the user's own file, with its quotation.
pub fn warnings(
    said: &str,
    request: &BuildRequest,
    staging: &Staging,
    folder: &Path,
) -> Vec<String> {
    let (file, said) = (shown(request.source), renamed(said, request, staging, folder));
    let lines: Vec<&str> = said.lines().collect();
    let goes_on = |line: &&str| line.starts_with([' ', '\t']) || is_quoted_source(line);
    let is_warning = |line: &str| {
        !goes_on(&line) && ["warning:", "Warning:"].iter().any(|mark| line.contains(mark))
    };
    let starts = (0..lines.len()).filter(|&index| is_warning(lines[index]));
    starts
        .map(|start| {
            &lines[start..=start + lines[start + 1..].iter().copied().take_while(goes_on).count()]
        })
        .filter(|warning| warning.iter().take(2).any(|line| line.contains(&format!("{file}:"))))
        .map(clip)
        .collect()
}

pub fn first_error(said: &str, request: &BuildRequest, staging: &Staging, folder: &Path) -> String {
    let file = shown(request.source);
    let error = extract(&renamed(said, request, staging, folder), &file);
    let is_in_driver = error.lines().take(2).any(|line| line.contains("judge-driver"));
    match (request.interface, staging.function_line) {
        (Some(interface), Some(line)) if is_in_driver => {
            format!("{file}:{line}: error: this function cannot be called as {interface}\n{error}")
        }
        _ => error,
    }
}

fn extract(said: &str, file: &str) -> String {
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
