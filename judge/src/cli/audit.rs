//! `judge audit`

use anyhow::{ensure, Result};

use super::{archive, args, complain, each_started, Place, Status};
use crate::engine::audit::{audit, Audit, Audited};
use crate::grade::Judge;
use crate::model::Problem;
use crate::process::interrupt;
use crate::report::{self, Meter};

pub fn execute(place: &Place, arguments: &args::Audit) -> Result<Status> {
    let (selection, named) = (&arguments.selection, arguments.directory.as_deref());
    let Some(path) = archive::named_or_around(place, named)? else {
        let workflow =
            |judge: &mut Judge, problem: &Problem| audit(judge, &limited(problem, arguments));
        return each_started(place, selection, workflow, show);
    };
    let workspace = place.any_workspace()?;
    let (problems, faults) = archive::problems(&workspace, &path, &selection.problems)?;
    let mut status = complain(&faults);
    for problem in &problems {
        let problem = limited(problem, arguments);
        archive::introduce(&problem, true, true);
        let audit_package = || {
            let name = problem.name();
            ensure!(
                problem.folder.is_some(),
                "{name} is no ICPC, Polygon or CMS package, so it has nothing to audit"
            );
            audit(&mut Judge::new(&workspace, selection.jobs, &Meter::new()), &problem)
        };
        let result = audit_package();
        interrupt::check()?;
        status = status.max(result.map_or_else(|error| complain(&[error.into()]), show));
    }
    Ok(status)
}

fn limited(problem: &Problem, arguments: &args::Audit) -> Problem {
    let mut problem = problem.clone();
    super::place::apply_limits(arguments.time_limit, arguments.memory_limit, &mut problem);
    problem
}

fn show(audit: Audit) -> Status {
    report::print(&report::audit::page(&audit));
    let is_sound = audit.programs.iter().all(Audited::is_as_it_should_be);
    complain(&audit.faults).max(if is_sound { Status::Success } else { Status::SolutionFailed })
}
