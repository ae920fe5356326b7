//! Rewrites a compiler's first error and its warnings, so that they name the user's own file.

use std::io;
use std::path::Path;

use super::BuildRequest;
use crate::files::{self, shown};
use crate::language::blame::{self, clip, is_quoted_source};
use crate::language::Staging;
use crate::process::Output;

/// Starts the last line of a compiler's messages, if the sandbox refused the compiler something.
pub const SANDBOX_NOTE: &str = "note from the judge: ";

/// The start of a compiler's output, which is where its first error is.
pub fn read(output: &Output) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&files::head(&mut output.open()?, 1 << 22)?).into_owned())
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
    let error = blame::first_error(&renamed(said, request, staging, folder), &file);
    let is_in_driver = error.lines().take(2).any(|line| line.contains("judge-driver"));
    match (request.interface, staging.function_line) {
        (Some(interface), Some(line)) if is_in_driver => {
            format!("{file}:{line}: error: this function cannot be called as {interface}\n{error}")
        }
        _ => error,
    }
}
