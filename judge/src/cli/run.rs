//! `judge run`

use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::place::{self, Place};
use super::{archive, complain, statement, Status};
use crate::build::{Program, Style};
use crate::cli::args::{self, Format, Overrides};
use crate::cli::report::{self, Meter};
use crate::engine::run::{self, Run, RunOptions, Solution};
use crate::files::shown;
use crate::grade::Judge;
use crate::load::package::{self, Found};
use crate::load::{search, Workspace};
use crate::model::{Comparison, Fault, Problem, Protocol};
use crate::process::started_by_cargo;

pub fn execute(place: &Place, arguments: &args::Run) -> Result<(Status, Run)> {
    let run = judge(place, arguments)
        .unwrap_or_else(|error| Run { faults: vec![error.into()], ..Run::default() });
    match arguments.judging.format {
        Format::Json => {
            report::print_data(&report::json::run(&run, &place.root().unwrap_or_default()))?
        }
        Format::Human => report::print(&report::run::page(&run, &view(place, arguments, &run))),
    }
    let status = run.verdicts().map(Status::from).fold(complain(&run.faults), Status::max);
    let status = if run.falls_short() { status.max(Status::SolutionFailed) } else { status };
    if status == Status::SolutionFailed
        && arguments.solution.is_some()
        && arguments.selection.problems.is_empty()
        && run.problems.len() > 1
    {
        report::warning("no problem was named, so the file was judged against all of them; try `judge PROBLEM -s FILE`");
    }
    if arguments.solution.is_none() && arguments.command.is_none() {
        run.problems.iter().for_each(|run| report::workspace::older_solutions(&run.problem));
    }
    run.problems.iter().filter_map(report::advice::unimported).for_each(report::warning);
    if arguments.directory.is_some() {
        run.problems.iter().filter_map(report::advice::several_problems).for_each(report::warning);
    }
    if arguments.judging.format == Format::Human {
        run.problems.iter().find_map(report::advice::sanitize).into_iter().for_each(report::status);
    }
    let is_unsanitized = |program: &Program| arguments.judging.sanitize && !program.sanitized;
    if run.problems.iter().filter_map(|problem| problem.program.as_ref()).any(is_unsanitized) {
        report::warning("--sanitize has no effect on this solution: it is for C, C++ and Rust");
    }
    if let (Some(Comparison::Lines | Comparison::Exact), Some(_)) =
        (arguments.judging.compare, arguments.judging.tolerance)
    {
        report::warning("--compare has no effect here: a tolerance implies `tokens`");
    }
    Ok((status, run))
}

fn judge(place: &Place, arguments: &args::Run) -> Result<Run> {
    let (workspace, problems, faults) = select(place, arguments)?;
    for problem in &problems {
        archive::introduce(problem, arguments.judging.format == Format::Human, false);
    }
    let options = options(arguments, &problems)?;
    let meter = Meter::new();
    Ok(run::run(
        &mut Judge::new(&workspace, arguments.selection.jobs, &meter),
        problems,
        faults,
        &options,
    ))
}

pub fn options(arguments: &args::Run, problems: &[Problem]) -> Result<RunOptions> {
    Ok(RunOptions {
        solution: solution(arguments)?,
        style: arguments.judging.style,
        patterns: arguments.cases.clone(),
        named: !arguments.selection.problems.is_empty() || arguments.finds_cases,
        loose: arguments.directory.is_some()
            || problems.iter().any(|problem| problem.package.is_some()),
        fail_fast: arguments.fail_fast,
        sanitize: arguments.judging.sanitize,
        debug: arguments.debug,
    })
}

pub fn solution(arguments: &args::Run) -> Result<Solution> {
    Ok(match (&arguments.solution, &arguments.command) {
        (Some(source), _) => Solution::Source(place::file(source)?),
        (_, Some(line)) => Solution::Command(Program::command(line)?.into()),
        _ => Solution::Reference,
    })
}

/// The problems to judge, with the options applied to them.
pub fn select(
    place: &Place,
    arguments: &args::Run,
) -> Result<(Workspace, Vec<Problem>, Vec<Fault>)> {
    let names = &arguments.selection.problems;
    let is_unnamed = names.is_empty() && (arguments.finds_cases || arguments.statement.is_some());
    let has_subject = arguments.solution.is_some() || arguments.command.is_some();
    let named = arguments.directory.as_deref();
    let archive = archive::named_or_around(place, named)?
        .filter(|_| named.is_some() || (names.is_empty() && !is_unnamed));
    let (workspace, mut problems, faults) = match archive {
        Some(path) => in_archive(place, arguments, &path)?,
        None if is_unnamed => {
            let (workspace, problem) = unnamed(place, arguments)?;
            (workspace, vec![problem], Vec::new())
        }
        None if names.is_empty() && has_subject && arguments.judges_nothing() => {
            (place.any_workspace()?, vec![Problem::default()], Vec::new())
        }
        _ => {
            let workspace = place.workspace()?;
            let (problems, faults) = workspace.select(names)?;
            (workspace, problems, faults)
        }
    };
    for problem in &mut problems {
        place::apply(&arguments.judging, problem)?;
        if let (Some(named), Some(_)) = (&arguments.statement, &problem.id) {
            let stated = statement::load(&workspace, named, false)?;
            (problem.cases, problem.origin) = (stated.cases, stated.origin);
        }
        let named = arguments.solution.as_deref().map(place::file).transpose()?;
        if let Some(source) =
            named.or(problem.kit.solution.clone().filter(|_| arguments.command.is_none()))
        {
            infer(&workspace, problem, &source, arguments.judging.style);
        }
    }
    Ok((workspace, problems, faults))
}

/// Takes the interface from the file where the problem has none.
pub fn infer(workspace: &Workspace, problem: &mut Problem, source: &Path, style: Option<Style>) {
    // A package says how its solutions run.
    let is_package = problem.package.is_some() && problem.folder.is_some();
    if style != Some(Style::Stdin) && !is_package {
        crate::load::interface::infer(
            problem,
            &workspace.config.languages,
            source,
            style.is_some(),
        );
    }
}

/// A package brings all its settings, and loose cases take those of the problems that are named.
fn in_archive(
    place: &Place,
    arguments: &args::Run,
    path: &Path,
) -> Result<(Workspace, Vec<Problem>, Vec<Fault>)> {
    let workspace = place.any_workspace()?;
    let (found, names) = archive::open(
        &workspace,
        path,
        &arguments.selection.problems,
        arguments.solution.as_deref(),
    )?;
    let is_package = matches!(found, Found::Package(_));
    let mut found = archive::sole(path, found)?;
    found.warnings.extend(archive::without_input(&mut found.cases));
    let (own, faults) = if !names.is_empty() {
        place.workspace()?.select(names)?
    } else if is_package || arguments.solution.is_some() || arguments.command.is_some() {
        let Overrides { checker, interactor, compare, .. } = &arguments.judging;
        if !is_package && checker.is_none() && interactor.is_none() && compare.is_none() {
            found.warnings.extend(package::unused_helpers(&found.cases));
        }
        return Ok((workspace, vec![found], Vec::new()));
    } else {
        let only = workspace.only_problem()?;
        (
            vec![only.context(
                "-d needs something to judge: name a problem, or give -s FILE or -c CMD",
            )?],
            Vec::new(),
        )
    };
    let joined = |own: Problem| match found.clone() {
        found if is_package => Problem {
            id: own.id,
            kit: crate::model::Kit { solution: own.kit.solution, ..found.kit },
            ..found
        },
        Problem { cases, warnings, .. } => Problem {
            cases,
            warnings,
            checking: crate::model::Checking { scoring: None, ..own.checking },
            ..own
        },
    };
    Ok((workspace, own.into_iter().map(joined).collect(), faults))
}

/// The problem of a statement, or of a file that came with none.
fn unnamed(place: &Place, arguments: &args::Run) -> Result<(Workspace, Problem)> {
    let source = arguments.solution.as_deref().map(place::file).transpose()?;
    if let Some(named) = &arguments.statement {
        ensure!(
            source.is_some() || arguments.command.is_some(),
            "--statement needs something to judge: name a source file, or give -c CMD"
        );
        let workspace = place.any_workspace()?;
        return statement::load(&workspace, named, false).map(|problem| (workspace, problem));
    }
    let source = source.unwrap_or_default();
    let workspace = place.workspace_of(&source)?;
    let found = search::problem_of(&workspace, &source)?;
    let mut found =
        found.filter(|problem| problem.folder.is_some() || !problem.cases.list.is_empty());
    if let (None, Some(path)) = (&found, archive::named_or_around(place, None)?) {
        found = Some(archive::sole(&path, package::open(&path, &workspace.config.languages)?)?);
    }
    let found = found.or_else(|| arguments.judges_nothing().then(Problem::default));
    Ok((workspace, found.ok_or_else(|| search::nothing_found(&source))?))
}

fn view(place: &Place, arguments: &args::Run, run: &Run) -> report::run::View {
    let judging = &arguments.judging;
    let path =
        |path: &Option<std::path::PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let comparison = |comparison: Comparison| {
        Comparison::NAMES
            .into_iter()
            .find(|name| Comparison::try_from((*name).to_owned()) == Ok(comparison))
    };
    // Of a contest, the rerun names the one problem.
    let package = run.problems.first().and_then(|first| first.problem.package.as_ref());
    let package =
        package.filter(|_| arguments.directory.is_some()).map(|package| shown(&package.path));
    let valued = [
        ("-s", path(&arguments.solution).filter(|_| !arguments.finds_cases)),
        ("--statement", path(&arguments.statement.as_deref().map(statement::lasting))),
        ("-c", arguments.command.clone()),
        ("-d", package.or(path(&arguments.directory))),
        ("-t", judging.time_limit.map(|time| time.as_secs_f64().to_string())),
        ("--memory-limit", judging.memory_limit.map(|size| size.mib().to_string())),
        ("--output-limit", judging.output_limit.map(|size| size.mib().to_string())),
        ("--compare", judging.compare.and_then(comparison).map(str::to_owned)),
        ("-e", judging.tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ("--checker", path(&judging.checker)),
        ("--interactor", path(&judging.interactor)),
        ("--protocol", args::name_of(&Protocol::NAMED, judging.protocol)),
        ("--style", args::name_of(&args::STYLES, judging.style)),
    ];
    let words = |(flag, value): (&str, Option<String>)| {
        value.map(|value| [flag.to_owned(), value]).into_iter().flatten().collect::<Vec<_>>()
    };
    let program: Vec<String> = match std::env::args_os().next() {
        _ if started_by_cargo() => {
            ["cargo", "run", "-q", "-p", "judge", "--"].map(Into::into).into()
        }
        typed => vec![typed.map_or("judge".into(), |typed| typed.to_string_lossy().into())],
    };
    report::run::View {
        verbose: arguments.verbose,
        debug: arguments.debug,
        says_style: arguments.solution.is_some(),
        program: [program, words(("-C", path(&place.named)))].concat(),
        finds_problem: arguments.finds_cases,
        options: path(&arguments.solution)
            .filter(|_| arguments.finds_cases)
            .into_iter()
            .map(|file| if file.starts_with('-') { format!("./{file}") } else { file })
            .chain(valued.into_iter().flat_map(words))
            .chain(
                place
                    .sandbox
                    .map(|is_on| if is_on { "--sandbox" } else { "--no-sandbox" }.to_owned()),
            )
            .chain(arguments.debug.then(|| "--debug".to_owned()))
            .chain(judging.sanitize.then(|| "--sanitize".to_owned()))
            .collect(),
    }
}
