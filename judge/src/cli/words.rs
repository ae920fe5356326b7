//! Parses the command line, and tells the solution from the problems among its plain words.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command, Run, Stress};
use crate::engine::{names_problem, Place};
use crate::load::Workspace;
use crate::model::COMMAND_WORDS;

pub fn parse() -> Cli {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // After an option, as in `judge -C DIR list`, clap would take a subcommand for a problem.
    if let Some(position) = subcommand_position(&words) {
        words[1..=position].rotate_right(1);
    }
    let cli = Cli::try_parse_from(&words);
    let may_be_mistyped = match &cli {
        Ok(cli) => cli.workspace.is_none() && cli.run.directory.is_none(),
        Err(error) => error.kind() == ErrorKind::UnknownArgument,
    };
    let first = words.get(1).and_then(|word| word.to_str()).filter(|_| may_be_mistyped);
    if let Some(message) = first.and_then(mistyped_subcommand) {
        Cli::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
    let mut cli = cli.unwrap_or_else(|error| error.exit());
    if let Err(message) = sort_words(&mut cli) {
        Cli::command().error(ErrorKind::ArgumentConflict, message).exit();
    }
    cli
}

/// The message for a word that is one typing mistake away from a subcommand.
fn mistyped_subcommand(word: &str) -> Option<String> {
    let is_close = |name: &&str| {
        !word.contains('-')
            && !is_path(word)
            && !Path::new(word).is_dir()
            && strsim::damerau_levenshtein(&word.to_lowercase(), name) <= 1
    };
    let meant =
        COMMAND_WORDS.into_iter().find(is_close).filter(|_| !COMMAND_WORDS.contains(&word))?;
    let here = std::env::current_dir().ok()?;
    let workspace = Workspace::find_root(&here).map(Workspace::open).transpose().ok()?;
    let is_problem = workspace.is_some_and(|workspace| workspace.resolve(word).is_ok());
    (!is_problem)
        .then(|| format!("`{word}` is not a command or a problem; did you mean `judge {meant}`?"))
}

fn subcommand_position(words: &[OsString]) -> Option<usize> {
    words.get(1).filter(|first| first.as_encoded_bytes().starts_with(b"-"))?;
    let cli = Cli::command();
    let takes_value = |word: &str| {
        let is_named = |option: &&clap::Arg| {
            option.get_long().is_some_and(|long| word == format!("--{long}"))
                || option.get_short().is_some_and(|short| word == format!("-{short}"))
        };
        cli.get_arguments().find(is_named).is_some_and(|option| option.get_action().takes_values())
    };
    let mut position = 1;
    loop {
        let word = words.get(position)?.to_string_lossy();
        if !word.starts_with('-') {
            return cli.find_subcommand(&*word).map(|_| position);
        }
        position += 1 + usize::from(takes_value(&word));
    }
}

/// Moves a word that names a file to where `-s` would have put it.
fn sort_words(cli: &mut Cli) -> Result<(), String> {
    match &mut cli.command {
        None => sort_run_words(&mut cli.run, cli.workspace.clone()),
        Some(Command::Run(run)) => sort_run_words(run, cli.workspace.clone()),
        Some(Command::Stress(stress)) => sort_stress_words(stress),
        Some(Command::Bundle { words, file, .. }) => {
            *file = take_file(words)?;
            at_most_one(words)
        }
        Some(Command::Bench { problem, files, directory: Some(_) }) => {
            let first = problem.take_if(|word| is_path(word));
            files.splice(..0, first.map(PathBuf::from));
            Ok(())
        }
        Some(Command::Audit(audit)) => only_ids(&audit.selection.problems, &audit.directory),
        Some(Command::List { problems, directory, .. }) => only_ids(problems, directory),
        Some(_) => Ok(()),
    }
}

fn sort_run_words(run: &mut Run, workspace: Option<PathBuf>) -> Result<(), String> {
    let place = Place { named: workspace, ..Place::default() };
    let has_solution = run.solution.is_some() || run.command.is_some();
    let directory = run.directory.as_deref();
    // A problem wins over a folder of the same name.
    let is_solution = |word: &mut String| {
        is_path(word)
            || (!has_solution
                && Path::new(word).is_dir()
                && !names_problem(&place, directory, word))
    };
    let paths = run.selection.problems.extract_if(.., is_solution).map(PathBuf::from);
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
    if let Some(path) = files.iter().chain(&folders).next().filter(|_| has_solution) {
        return Err(format!(
            "two solutions are given: `{}`, and the one after -s or -c; give only one",
            path.display()
        ));
    }
    run.each.extend(folders);
    if let (Some(file), Some(folder)) = (files.first(), run.each.first()) {
        return Err(format!(
            "both the file `{}` and the folder `{}` are given; a folder of cases goes after -d",
            file.display(),
            folder.display()
        ));
    }
    run.finds_cases =
        run.selection.problems.is_empty() && !(files.is_empty() && run.each.is_empty());
    match files.len() {
        0 => {}
        1 => run.solution = files.pop(),
        _ => run.files = files,
    }
    Ok(())
}

fn sort_stress_words(stress: &mut Stress) -> Result<(), String> {
    let file = take_file(&mut stress.words)?;
    at_most_one(&stress.words)?;
    stress.problem = stress.words.pop();
    stress.finds_cases = file.is_some() && stress.problem.is_none();
    stress.solution = match (file, stress.named_solution.take()) {
        (Some(file), None) | (None, Some(file)) => Some(file),
        (None, None) if stress.problem.is_some() => None,
        (None, None) => {
            return Err("name the solution to test, as in `judge stress mine.py`".into())
        }
        (Some(file), Some(_)) => {
            return Err(format!(
                "two solutions are given: `{}`, and the one after -s; put the correct one after --reference",
                file.display()
            ))
        }
    };
    Ok(())
}

/// No id has a dot or a slash.
fn is_path(word: &str) -> bool {
    word.contains(['.', '/', std::path::MAIN_SEPARATOR])
}

fn take_file(words: &mut Vec<String>) -> Result<Option<PathBuf>, String> {
    let files: Vec<String> = words.extract_if(.., |word| is_path(word)).collect();
    match &files[..] {
        [one, other, ..] => Err(format!("`{one}` and `{other}` both name files, but only one can be the solution; a statement goes after --statement, and a folder of cases after -d")),
        _ => Ok(files.first().map(PathBuf::from)),
    }
}

/// A contest's problem may be called `a.zip`.
fn only_ids(words: &[String], directory: &Option<PathBuf>) -> Result<(), String> {
    match words.iter().find(|word| directory.is_none() && is_path(word)) {
        Some(word) => {
            Err(format!("`{word}` is not a problem id; the name of a package goes after -d"))
        }
        None => Ok(()),
    }
}

fn at_most_one(problems: &[String]) -> Result<(), String> {
    match problems {
        [one, other, ..] => Err(format!("`{one}` and `{other}` are two problems; name one")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_subcommand_can_be_a_problem_id() {
        let mut cli = Cli::command();
        cli.build();
        assert!(cli.get_subcommands().count() > 0);
        for command in cli.get_subcommands() {
            assert!(crate::model::check_id(command.get_name()).is_err(), "{}", command.get_name());
        }
    }
}
