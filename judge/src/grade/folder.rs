//! Runs a solution in a folder of its own, where its problem or its source names files.

use std::fs::{self, File, FileTimes};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use tempfile::TempDir;

use super::working_folder::with_copies;
use super::Rules;
use crate::build::{OpenedFiles, Program};
use crate::files;
use crate::model::limits::{Limit, Size};
use crate::model::CaseSettings;
use crate::process::{Ending, Launch, Outcome, Output, Runner};

/// The times of a fresh copy of the input. A later time shows that the program read or wrote it.
const UNTOUCHED: SystemTime = SystemTime::UNIX_EPOCH;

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
        let opened = &program.opened_files;
        let time = |name: &str, which: fn(&fs::Metadata) -> io::Result<SystemTime>| {
            folder.path().join(name).symlink_metadata().and_then(|file| which(&file)).ok()
        };
        let is_read = |name: &&str| time(name, fs::Metadata::accessed) > Some(UNTOUCHED);
        let is_written = |name: &&str| time(name, fs::Metadata::modified) > Some(UNTOUCHED);
        opened.inputs().filter(is_read).for_each(|name| opened.mark_used(name));
        // A file of another name is only a log, unless the program prints nothing.
        let is_silent = outcome.usage.output == Size(0);
        let mut written = opened.served().filter(is_written);
        let own = opened.served().filter(is_written).find(|name| OpenedFiles::is_output(name));
        let own = own.or_else(|| written.next().filter(|_| is_silent));
        own.into_iter().for_each(|name| opened.mark_used(name));
        let Some(name) = own.or(named.output.as_deref()) else { return Ok(outcome) };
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
        let opened = &program.opened_files;
        let inputs = opened.inputs().chain(named.input.as_deref());
        copies.extend(inputs.filter_map(|name| Some((name.into(), input?.into()))));
        let needs_folder =
            !copies.is_empty() || named.output.is_some() || opened.served().next().is_some();
        let folder = needs_folder.then(|| with_copies(runner, &copies)).transpose()?;
        if let Some(folder) = &folder {
            let untouched = FileTimes::new().set_accessed(UNTOUCHED).set_modified(UNTOUCHED);
            for name in opened.inputs().filter(|_| input.is_some()) {
                File::options().write(true).open(folder.path().join(name))?.set_times(untouched)?;
            }
            move_to(launch, folder.path());
        }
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
