//! The command line that repeats a request, for the `rerun:` line of a failure.

use std::path::PathBuf;

use super::row;
use crate::build::Style;
use crate::engine::run::ProblemRun;
use crate::engine::{Overrides, Request, Subject};
use crate::files::shown;
use crate::grade::BuildOptions;
use crate::model::Comparison;

/// Each style's name on the command line.
pub const STYLES: [(&str, Style); 2] = [("function", Style::Function), ("stdin", Style::Stdin)];

/// The words before the subcommand. `launcher` is how the user starts the judge.
pub fn program(request: &Request, launcher: &[String]) -> Vec<String> {
    let workspace = path(&request.place.named).map(|folder| ["-C".to_owned(), folder]);
    launcher.iter().cloned().chain(workspace.into_iter().flatten()).collect()
}

/// The words after `run` and the problem's id, for a rerun on this one problem.
pub fn options(request: &Request, run: &ProblemRun) -> Vec<String> {
    let Request { place, target, overrides, build, .. } = request;
    // Every field is named, so that a new option cannot be left out of the rerun.
    let Overrides {
        time_limit,
        memory_limit,
        output_limit,
        compare,
        tolerance,
        checker,
        interactor,
        protocol,
        graders,
        generator: _,
        validator: _,
    } = overrides;
    let BuildOptions { style, sanitize, debug } = *build;
    let (mut file, mut found, mut command, mut plain_file) = (None, None, None, None);
    match &target.subject {
        Subject::Reference => {}
        Subject::File(named) if target.finds_problem => {
            plain_file = Some(named.display().to_string())
        }
        Subject::File(named) => file = Some(named.display().to_string()),
        Subject::Files(_) => plain_file = row::solution(run),
        // A file that was found stays confined.
        Subject::Each(_) => found = row::solution(run).map(as_path),
        Subject::Command(line) => command = Some(line.clone()),
    }
    let plain_file = plain_file.map(as_path);
    // Of a contest, the rerun names the one problem. A file that was found picks it by its name.
    let package = run.problem.package.as_ref();
    let package = package
        .filter(|_| target.directory.is_some() && !(found.is_some() && target.finds_problem));
    let comparison = Comparison::NAMES
        .map(str::to_owned)
        .into_iter()
        .find(|name| Comparison::try_from(name.clone()).ok() == *compare);
    let style = STYLES.iter().find(|(_, known)| Some(*known) == style);
    let valued = [
        ("-s", file),
        ("--each", found),
        (
            "--statement",
            target.statement.as_ref().map(|source| source.path().display().to_string()),
        ),
        ("-c", command),
        ("-d", package.map(|package| shown(&package.path)).or(path(&target.directory))),
        ("-t", time_limit.map(|time| time.as_secs_f64().to_string())),
        ("--memory-limit", memory_limit.map(|size| size.mib().to_string())),
        ("--output-limit", output_limit.map(|size| size.mib().to_string())),
        ("--compare", comparison),
        ("-e", tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ("--checker", path(checker)),
        ("--interactor", path(interactor)),
        ("--protocol", protocol.map(|protocol| protocol.to_string())),
        ("--style", style.map(|(name, _)| (*name).to_owned())),
    ];
    let flags = [
        ("--sandbox", place.sandbox == Some(true)),
        ("--no-sandbox", place.sandbox == Some(false)),
        ("--debug", debug),
        ("--sanitize", sanitize),
    ];
    let valued = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
    let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.to_owned());
    let grader = |path: &PathBuf| ["--grader".to_owned(), path.display().to_string()];
    let valued = valued.chain(graders.iter().map(grader));
    plain_file.into_iter().chain(valued.flatten()).chain(flags).collect()
}

/// A file's name in a form that cannot be taken for an option or a problem.
fn as_path(file: String) -> String {
    match file.starts_with('-') || !file.contains(['.', '/']) {
        true => format!("./{file}"),
        false => file,
    }
}

fn path(path: &Option<PathBuf>) -> Option<String> {
    path.as_ref().map(|path| path.display().to_string())
}
