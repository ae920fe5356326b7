//! Runs a solution on one input under a debugger, with no limits.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use super::rules::token_stream;
use super::working_folder::with_copies;
use super::{Judge, Pair, Readiness, Rules};
use crate::build::{BuildRequest, ChosenDebugger, OpenedFiles, Program};
use crate::files;
use crate::language::debugger::INPUT;
use crate::model::limits::{Limits, Size};
use crate::process::{run_in_foreground, Ending, Output, Runner};

/// A function's driver writes its answer to this file.
const ANSWERS: &str = "judge-answers";

/// Runtimes must be told the size of their heap and of their stack.
const LEAST_HEAP: Size = Size::from_mib(4096);
const STACK: Size = Size::from_mib(1024);

impl Judge<'_> {
    /// Builds a pair's solution with debug information, and without optimisation.
    pub fn solution_for_debugger(&mut self, pair: &Pair) -> Result<Readiness> {
        let request = pair
            .build_request()
            .context("a debugger needs the solution's source file, and not a command")?;
        self.in_best_style(pair, BuildRequest { for_debugger: true, ..request })
    }
}

impl Rules<'_> {
    /// Returns how the debugger ended, and the answer if the program did not print it. `keyboard` is
    /// what the debugger reads in place of the judge's stdin. `ready` is called just before it starts.
    pub fn debug(
        &self,
        runner: &mut Runner,
        (program, debugger): (&Program, &ChosenDebugger),
        input: &Path,
        keyboard: Option<&Path>,
        ready: &dyn Fn(),
    ) -> Result<(Ending, Option<Output>)> {
        let memory = self.limits.memory.max(LEAST_HEAP);
        let mut launch = program.launch(Limits { memory, ..self.limits });
        launch.stack = Some(self.limits.memory.max(STACK));
        let (interface, named) = (self.called_as(program), &self.problem.running.files);
        let settings = self.problem.settings_of(input);
        let folder = match interface {
            Some(_) => None,
            None => self.prepare_folder(runner, program, &mut launch, Some(input), settings)?,
        };
        let folder = folder.map_or_else(|| with_copies(runner, &[]), Ok)?;
        let (stdin, answers) = (folder.path().join(INPUT), folder.path().join(ANSWERS));
        let mut copy = File::create(&stdin).context("cannot write a temporary file")?;
        if let Some(interface) = interface {
            io::copy(&mut File::open(token_stream(runner, interface, input)?)?, &mut copy)?;
            File::create(&answers)?;
            launch.set_variable("JUDGE_ANSWERS", &answers);
        } else if named.input.is_none() {
            io::copy(&mut files::open(input)?, &mut copy)?;
        }
        debugger.wrap(&mut launch, folder.path())?;
        ready();
        let ending = run_in_foreground(
            &launch,
            if debugger.keeps_terminal() { keyboard } else { Some(&stdin) },
            runner.cancel_token(),
        )?;
        self.guard.ensure_unchanged()?;

        let opened = program.opened_files.served().filter(|name| OpenedFiles::is_output(name));
        let mut names =
            interface.map(|_| ANSWERS).into_iter().chain(named.output.as_deref()).chain(opened);
        let written = names.find_map(|name| fs::read(folder.path().join(name)).ok());
        let Some(mut output) = written.filter(|bytes| !bytes.is_empty()).map(Output::Short) else {
            return Ok((ending, None));
        };
        Ok((ending, self.raise(program, &mut output)?.is_none().then_some(output)))
    }
}
