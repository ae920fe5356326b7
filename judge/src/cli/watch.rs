//! `judge run --watch`

use std::env;
use std::path::PathBuf;

use anyhow::{ensure, Result};

use super::args::{self, Format};
use super::{input, report, run, Place, Status};
use crate::engine::watch::{Changes, Watched};
use crate::process::interrupt;

pub fn execute(place: &Place, arguments: &args::Run) -> Result<Status> {
    let is_file = |named: &PathBuf| named != "-" && named.is_file();
    ensure!(
        arguments.input.iter().all(is_file),
        "--watch reads the input again, so --input must name a file"
    );
    let here = env::current_dir()?;
    let mut changes = Changes::new(|| {
        // The current folder may have been removed and made again.
        env::set_current_dir(&here)?;
        let (workspace, problems, _) = run::select(place, arguments)?;
        Ok(Watched::new(&workspace, &problems, run::solution(arguments)?)
            .with(arguments.input.clone()))
    })?;
    loop {
        if arguments.judging.format == Format::Human {
            report::clear_screen();
        }
        if arguments.input.is_some() {
            match input::execute(place, arguments) {
                Ok((_, sources)) => changes.add_sources(&sources),
                Err(error) => report::error(format!("{error:#}")),
            }
        } else {
            let run = run::execute(place, arguments)?.1;
            let programs = run.problems.iter().filter_map(|problem| problem.program.as_ref());
            changes.add_sources(programs.flat_map(|program| &program.sources));
        }
        interrupt::check()?;
        report::status("Watching for changes; Ctrl-C ends it.");
        changes.wait()?;
    }
}
