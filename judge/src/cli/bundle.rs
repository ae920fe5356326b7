//! `judge bundle`

use std::path::Path;

use anyhow::Result;

use super::{place, Place, Status};
use crate::cli::report;
use crate::engine::bundle::bundle;
use crate::load::search;
use crate::model::Problem;
use crate::process::Runner;

pub fn execute(place: &Place, name: Option<&String>, file: Option<&Path>) -> Result<Status> {
    let source = file.map(place::file).transpose()?;
    let workspace = match (name, &source) {
        (None, Some(source)) => place.workspace_of(source)?,
        _ => place.workspace()?,
    };
    let mut problem = match (name, &source) {
        // A solution can be bundled before it has a manifest or a case.
        (Some(name), _) if workspace.default_solution(name).is_file() => workspace.load(name)?,
        (Some(name), _) => workspace.problem(name)?,
        (None, Some(source)) => search::problem_of(&workspace, source)?.unwrap_or_default(),
        (None, None) => Problem::default(),
    };
    if source.is_none() {
        report::workspace::older_solutions(&problem);
    }
    problem.kit.solution = source.or(problem.kit.solution);
    let bundle = bundle(&mut Runner::default(), &workspace, &problem)?;
    report::print_data(bundle.text.as_bytes())?;
    bundle.caveats.iter().map(report::workspace::caveat).for_each(report::warning);
    Ok(Status::Success)
}
