//! `judge stress`

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::place::{self, Place};
use super::{archive, complain, statement, Status};
use crate::build::BuildRequest;
use crate::cli::args::{self, Format};
use crate::cli::report::{self, Meter};
use crate::engine::last_input::unused_case;
use crate::engine::stress::{self, Finding, Stress, StressOptions};
use crate::files::{pair, shown};
use crate::grade::{self, Judge};
use crate::load::{search, Workspace};
use crate::model::{Case, Fault, Helper, Problem};

pub fn execute(place: &Place, arguments: &args::Stress) -> Result<Status> {
    let is_json = arguments.judging.format == Format::Json;
    let mut faults: Vec<Fault> = Vec::new();
    let searched = search(place, arguments).map_err(|error| faults.push(error.into())).ok();
    let mut status = Status::Success;
    if let Some((problem, stress)) = &searched {
        let page = report::stress::page(stress, problem, arguments.seed, arguments.verbose);
        status = match &stress.finding {
            Finding::Nothing => Status::Success,
            Finding::DidNotBuild(_) | Finding::Counterexample(_) => Status::SolutionFailed,
            Finding::Broken(..) => Status::Fault,
        };
        match &stress.finding {
            _ if !is_json => report::print(&page),
            Finding::DidNotBuild(_) | Finding::Broken(..) => report::status(page.plain()),
            _ => report::stress::notes(stress, problem).into_iter().for_each(report::warning),
        }
        if let (Finding::Counterexample(found), Some(name)) = (&stress.finding, &arguments.save) {
            match save(problem, name, found) {
                Ok(paths) if is_json => report::status(report::workspace::created(&paths).plain()),
                Ok(paths) => report::print(&report::workspace::created(&paths)),
                Err(error) => faults.push(error.into()),
            }
        }
    }
    if is_json {
        let stress = searched.as_ref().map(|(_, stress)| stress);
        report::print_data(&report::json::stress(
            stress,
            &faults,
            &place.root().unwrap_or_default(),
        ))?;
    }
    Ok(status.max(complain(&faults)))
}

fn search(place: &Place, arguments: &args::Stress) -> Result<(Problem, Stress)> {
    let (workspace, mut problem) = select(place, arguments)?;
    place::apply(&arguments.judging, &mut problem)?;
    archive::introduce(&problem, arguments.judging.format == Format::Human, false);
    super::run::infer(
        &workspace,
        &mut problem,
        &place::file(&arguments.solution)?,
        arguments.judging.style,
    );
    let mut own_arguments = Vec::new();
    if let Some(named) = &arguments.generator {
        let (source, words) = generator(named)?;
        (problem.kit.generator, own_arguments) = (Some(source), words);
    }
    if let Some(named) = &arguments.validator {
        problem.kit.validators = vec![Helper::new(place::file(named)?, problem.checking.protocol)];
    }
    if let Some(name) = &arguments.save {
        check_unused(&problem, name)?;
    }
    let source = place::file(&arguments.solution)?;
    let reference = reference(arguments, &problem, &source)?;
    let options = StressOptions {
        solution: BuildRequest {
            sanitize: arguments.judging.sanitize,
            style: arguments.judging.style,
            ..grade::solution(&problem, &source)
        },
        reference: reference.as_deref(),
        arguments: &own_arguments,
        time: arguments.seconds,
        seed: arguments.seed,
    };
    let stress = stress::stress(
        &mut Judge::new(&workspace, arguments.jobs, &Meter::new()),
        &problem,
        &options,
    )?;
    Ok((problem, stress))
}

fn select(place: &Place, arguments: &args::Stress) -> Result<(Workspace, Problem)> {
    let is_complete = arguments.generator.is_some()
        && (arguments.reference.is_some() || arguments.judging.interactor.is_some());
    let bare = || arguments.generator.as_ref().map(|_| Problem::default());
    let source = place::file(&arguments.solution)?;
    let named = arguments.directory.as_deref();
    let is_bare = arguments.problem.is_none() && arguments.statement.is_none() && !is_complete;
    if let Some(path) =
        archive::named_or_around(place, named)?.filter(|_| named.is_some() || is_bare)
    {
        let workspace = place.any_workspace()?;
        let (found, unused) =
            archive::open(&workspace, &path, arguments.problem.as_slice(), Some(&source))?;
        ensure!(unused.is_empty(), "-d names the problem already");
        return Ok((workspace, archive::sole(&path, found)?));
    }
    let workspace = match &arguments.problem {
        Some(_) => place.workspace()?,
        None if arguments.finds_cases => place.workspace_of(&source)?,
        None => place.any_workspace()?,
    };
    let stated =
        arguments.statement.as_deref().map(|named| statement::load(&workspace, named, true));
    let problem = match (&arguments.problem, stated.transpose()?) {
        (Some(name), stated) => {
            let problem = workspace.problem(name)?;
            Problem {
                constraints: stated.and_then(|stated| stated.constraints).or(problem.constraints),
                ..problem
            }
        }
        (None, Some(stated)) => stated,
        (None, None) if arguments.finds_cases => search::problem_of(&workspace, &source)?
            .or_else(bare)
            .ok_or_else(|| search::nothing_found(&source))?,
        (None, None) if is_complete => Problem::default(),
        (None, None) => workspace
            .only_problem()?
            .or_else(bare)
            .context("name a problem, or give --statement FILE or --generator FILE")?,
    };
    Ok((workspace, problem))
}

/// A solution cannot check itself, so the brute force stands in when the reference is under test.
fn reference(
    arguments: &args::Stress,
    problem: &Problem,
    source: &Path,
) -> Result<Option<PathBuf>> {
    if problem.checking.judging.is_interactive() {
        return Ok(None);
    }
    if let Some(named) = &arguments.reference {
        return place::file(named).map(Some);
    }
    let is_other =
        |path: &&PathBuf| path.is_file() && path.canonicalize().ok() != source.canonicalize().ok();
    Ok(problem.kit.solution.iter().chain(&problem.kit.brute).find(is_other).cloned())
}

/// A generator's source and its own arguments. A file's name may itself hold spaces.
fn generator(named: &Path) -> Result<(PathBuf, Vec<String>)> {
    let words = named.to_str().filter(|_| !named.exists()).and_then(shlex::split);
    match words.as_deref() {
        Some([source, arguments @ ..]) => Ok((place::file(source.as_ref())?, arguments.to_vec())),
        _ => Ok((place::file(named)?, Vec::new())),
    }
}

fn check_unused(problem: &Problem, name: &str) -> Result<[PathBuf; 2]> {
    ensure!(
        problem.package.is_none(),
        "--save adds a case to a problem, and a package is never written to"
    );
    ensure!(problem.id.is_some(), "--save adds a case to a problem, so name one");
    unused_case(problem, &problem.cases.folder, name)
}

fn save(problem: &Problem, name: &str, found: &stress::Counterexample) -> Result<Vec<PathBuf>> {
    let [input, output] = check_unused(problem, name)?;
    let is_twin = |case: &&Case| {
        case.input_size() == found.input.len() as u64
            && std::fs::read(&case.input).is_ok_and(|input| input == found.input)
    };
    if let Some(twin) = problem.cases.list.iter().filter(|case| case.input != input).find(is_twin) {
        let twin = shown(&twin.input);
        report::warning(format!(
            "{twin} has the same input, so `judge audit` will ask for one to go"
        ));
    }
    let mut expected = found.failure.expected.as_deref();
    let answer = expected.as_mut().map(|bytes| (output.as_path(), bytes as _));
    pair::create((&input, &mut found.input.as_slice()), answer)?;
    Ok([input].into_iter().chain(expected.map(|_| output)).collect())
}
