//! Runs a solution in a folder of its own, where its problem has it read or write files.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::{working_folder, Rules};
use crate::build::Program;
use crate::files;
use crate::model::limits::{Limit, Size};
use crate::model::CaseSettings;
use crate::process::{Ending, Launch, Outcome, Output, Runner};

impl Rules<'_> {
    /// Runs a program that is no function. Where the problem names an output file, that is the
    /// outcome's output, and what the program printed joins its stderr.
    pub(super) fn run_with(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Path,
        settings: &CaseSettings,
    ) -> Result<Outcome> {
        let named = &self.problem.running.files;
        let mut launch = program.launch(self.limits);
        let folder = self.prepare_folder(runner, program, &mut launch, Some(input), settings)?;
        let most = launch.limits.output;
        let mut outcome = runner.run(launch, named.input.is_none().then_some(input))?;
        let Some(folder) = folder else { return Ok(outcome) };
        let reopened = program.debug_files.iter().map(|files| &files.output);
        let mut names =
            reopened.filter(|name| folder.path().join(name).exists()).chain(&named.output);
        let Some(name) = names.next() else { return Ok(outcome) };
        io::copy(&mut io::Read::take(outcome.output.open()?, 1000), &mut outcome.stderr.bytes)?;
        let written = folder.path().join(name);
        // Anything but a plain file could block the judge, or be a link to the expected output.
        let file = written.symlink_metadata().ok().filter(|file| file.is_file());
        outcome.usage.output = Size(file.as_ref().map_or(0, |file| file.len()));
        outcome.output = match file {
            Some(_) if outcome.usage.output <= most => {
                Output::Long(runner.scratch()?.file(File::open(written)?)?)
            }
            _ => Output::Short(Vec::new()),
        };
        if outcome.usage.output > most {
            outcome.ending = Ending::Exceeded(Limit::Output);
        }
        Ok(outcome)
    }

    /// Gives `launch` the case's arguments and, if it needs one, a folder with copies of its files.
    pub(super) fn prepare_folder(
        &self,
        runner: &mut Runner,
        program: &Program,
        launch: &mut Launch,
        input: Option<&Path>,
        settings: &CaseSettings,
    ) -> Result<Option<TempDir>> {
        let named = &self.problem.running.files;
        let mut copies = program.working_files.clone();
        if let Some(folder) = &settings.files {
            copies.extend(files::tree(folder)?);
        }
        let reopened = program.debug_files.iter().map(|files| &files.input);
        copies.extend(
            reopened.chain(&named.input).filter_map(|name| Some((name.into(), input?.into()))),
        );
        let folder = if copies.is_empty() && named.output.is_none() {
            None
        } else {
            let folder = working_folder::with_copies(runner, &copies)?;
            move_to(launch, folder.path());
            Some(folder)
        };
        launch.words.extend(settings.solution_arguments.iter().map(Into::into));
        Ok(folder)
    }
}

/// A command's words may name files by their place in the folder where it was to run.
fn move_to(launch: &mut Launch, folder: &Path) {
    let Some(old) = launch.directory.replace(folder.into()).map(PathBuf::from) else { return };
    for word in launch.words.iter_mut().filter(|word| !word.is_empty()) {
        if old.join(&word).exists() && (*word == "." || !folder.join(&word).exists()) {
            *word = old.join(&word).into();
        }
    }
}
