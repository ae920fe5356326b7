//! `judge run --input` and `--save`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use tempfile::TempPath;

use super::args::{self, Format};
use super::{place, run, Place, Status};
use crate::build::{Built, Program};
use crate::engine::last_input::{new_case, LastInput};
use crate::engine::run::Solution;
use crate::files;
use crate::grade::{Judge, Rules};
use crate::model::Problem;
use crate::process::interrupt;
use crate::report::{self, Meter};

/// Also returns the files that the build read.
pub fn execute(place: &Place, arguments: &args::Run) -> Result<(Status, Vec<PathBuf>)> {
    ensure!(
        arguments.judging.format == Format::Human,
        "--input and --save judge nothing, so they have no JSON; stdout is the program's own output"
    );
    let (workspace, mut problems, mut faults) = run::select(place, arguments)?;
    if let Some(fault) = faults.pop().filter(|_| problems.is_empty()) {
        bail!(fault);
    }
    ensure!(
        problems.len() == 1,
        "--input and --save are for one solution: name a file or a problem"
    );
    let (options, problem) = (run::options(arguments, &problems)?, problems.remove(0));
    let sources = match &options.solution {
        Solution::Source(source) => vec![source.clone()],
        Solution::Command(program) => program.sources.clone(),
        Solution::Reference => {
            report::workspace::older_solutions(&problem);
            vec![problem.reference()?.to_owned()]
        }
    };
    let source = sources.first().filter(|_| arguments.command.is_none()).map(PathBuf::as_path);
    let case = arguments.save.as_ref().map(|name| new_case(&problem, source, name)).transpose()?;
    let last = LastInput::of(&problem, &sources)?;
    let (mut status, mut read) = (Status::Success, Vec::new());
    if let Some(named) = &arguments.input {
        let file = (named != "-").then(|| stream_or_file(named)).transpose()?;
        last.forget();
        let meter = Meter::new();
        let mut judge = Judge::new(&workspace, arguments.selection.jobs, &meter);
        let built = options.build(&mut judge, &problem);
        meter.clear();
        match built? {
            Built::Failed(error) => {
                report::input::did_not_build(error);
                status = Status::SolutionFailed;
            }
            Built::Ready(program) => {
                let can_save = case.is_none() && new_case(&problem, source, "-").is_ok();
                status = run_once(&mut judge, &problem, &program, file.as_deref(), &last)?;
                if can_save && status == Status::Success && io::stderr().is_terminal() {
                    report::input::how_to_save();
                }
                read = program.sources;
            }
        }
    }
    if let Some(case) = case.filter(|_| status == Status::Success) {
        report::input::saved(&last.save(case)?);
    }
    Ok((status, read))
}

/// A pipe, such as `<(gen)`, is an input too.
fn stream_or_file(named: &Path) -> Result<PathBuf> {
    let is_stream = named.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    if is_stream {
        Ok(named.to_owned())
    } else {
        place::file(named)
    }
}

/// With no `file`, the input is stdin.
fn run_once(
    judge: &mut Judge,
    problem: &Problem,
    program: &Program,
    file: Option<&Path>,
    last: &LastInput,
) -> Result<Status> {
    report::input::warnings(program);
    let rules = Rules::without_helpers(problem);
    let runner = judge.pool.runner();
    let scratch = runner.scratch()?;
    let is_typed = file.is_none() && io::stdin().is_terminal();
    let is_dialogue = is_typed && rules.can_converse(program);
    if is_typed {
        report::input::prompt(is_dialogue);
    }
    let ((judgement, outcome), input): (_, TempPath) = if is_dialogue {
        let (ran, typed) =
            rules.converse(runner, program, interrupt::Stdin, report::input::relay)?;
        (ran, scratch.file(typed.as_slice())?)
    } else {
        let input = match file {
            Some(file) => scratch.file(files::open(file)?)?,
            None => scratch.file(interrupt::Stdin).context("cannot read stdin")?,
        };
        let ran = rules.run_once(runner, program, &input)?;
        report::input::streams(&ran.1)?;
        (ran, input)
    };
    report::input::figures(&judgement, &outcome)?;
    if !judgement.failed() {
        last.remember(&input, &outcome.output)?;
    }
    Ok(judgement.verdict().into())
}
