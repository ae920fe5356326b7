//! What Go's compiler and runtime say.

use super::imports::CONTAINERS;
use crate::model::Site;

/// The compiler marks an error only by its place, and counts the lines that the judge added.
pub fn tidy(messages: &str) -> String {
    let marked = |line: &str| {
        let after_file = line.find(".go:").map(|at| at + ".go:".len());
        let end = after_file.and_then(|at| Some(at + line[at..].find(' ')?));
        match end.filter(|_| !line.starts_with('\t')) {
            Some(end) => {
                format!("{} error:{}\n", line[..end].trim_start_matches("./"), &line[end..])
            }
            None => format!("{line}\n"),
        }
    };
    messages.lines().filter(|line| !line.starts_with("# ")).map(marked).collect()
}

/// A package with no domain in its path is a misspelled standard one, which is the solution's fault.
pub fn missing_package(messages: &str) -> Option<String> {
    let marks = [
        "no required module provides package ",
        "cannot find package \"",
        "cannot find module providing package ",
    ];
    let (_, rest) = marks.iter().find_map(|mark| messages.split_once(mark))?;
    let package =
        rest.split([':', ';', '"', ' ', '\n']).next().filter(|path| path.contains('.'))?;
    let site =
        Site::with_function_library("go", CONTAINERS).filter(|_| package.starts_with(CONTAINERS));
    let origin = site.map(|site| format!(", which {} has", site.name)).unwrap_or_default();
    Some(format!(
        "the solution needs the package {package}{origin}; to install it, run `go mod init solutions` \
         and `go get {package}` in the folder where you run the judge"
    ))
}

/// The first line of a panic or of a fatal error of the runtime.
pub fn panic(stderr: &str) -> Option<&str> {
    let is_cause = |line: &&str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    stderr.lines().find(is_cause).filter(|_| stderr.contains("\ngoroutine "))
}

/// The cause, after the innermost place in the solution's own code.
pub fn crash(stderr: &str) -> Option<String> {
    let cause = panic(stderr)?;
    let lines: Vec<&str> = stderr.lines().collect();
    let is_own = |pair: &&[&str]| {
        pair[0].starts_with("main.")
            && pair[1].starts_with('\t')
            && !pair[1].contains("judge-driver")
    };
    Some(match lines.windows(2).find(is_own) {
        Some(pair) => {
            format!("{}: {cause}", pair[1].trim().split(" +0x").next().unwrap_or_default())
        }
        None => cause.to_owned(),
    })
}
