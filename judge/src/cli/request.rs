//! Turns the parsed arguments into a request.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::args::{self, Cli, Command, Format, Selection};
use super::terminal::Display;
use crate::engine::{
    Action, DebuggerOptions, Input, InputOptions, Overrides, Place, Request, RunOptions,
    StatementSource, StressOptions, Subject, Target, WarmCompilers,
};
use crate::grade::BuildOptions;

pub fn from_arguments(cli: Cli) -> Result<(Request, Display)> {
    let mut display = Display::default();
    let request = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(arguments) => {
            display = Display::new(arguments.judging.format, arguments.verbose);
            display.goal = arguments.goal;
            run(arguments)?
        }
        Command::Stress(arguments) => {
            display = Display::new(arguments.judging.format, arguments.verbose);
            ensure!(!display.is_csv, "--format csv is for run and audit; stress has json");
            stress(arguments)
        }
        Command::List { verbose, problems, directory, statement, format } => {
            ensure!(format != Format::Csv, "--format csv is for run and audit; list has json");
            display = Display::new(format, verbose);
            let statement = statement.map(StatementSource::new);
            plain(Action::List, Target { problems, directory, statement, ..Target::default() })
        }
        Command::New { id, statement } => {
            let statement = statement.map(StatementSource::new);
            plain(Action::New(id), Target { statement, ..Target::default() })
        }
        Command::Import { port } => plain(Action::Import { port }, Target::default()),
        Command::Generate(Selection { problems, jobs }) => {
            Request { jobs, ..plain(Action::Generate, Target { problems, ..Target::default() }) }
        }
        Command::Audit(args::Audit { selection, directory, time_limit, memory_limit, format }) => {
            display = Display::new(format, false);
            Request {
                action: Action::Audit,
                target: Target { problems: selection.problems, directory, ..Target::default() },
                overrides: Overrides { time_limit, memory_limit, ..Overrides::default() },
                jobs: selection.jobs,
                ..Request::default()
            }
        }
        Command::Bench { problem, directory, files } => {
            let problems = Vec::from_iter(problem);
            plain(Action::Bench(files), Target { problems, directory, ..Target::default() })
        }
        Command::Bundle { words, file, output } => {
            display.output = output;
            let (finds_problem, subject) = (words.is_empty(), subject(file, None));
            let target = Target { problems: words, subject, finds_problem, ..Target::default() };
            plain(Action::Bundle, target)
        }
        Command::Completions { .. } => unreachable!("a completion script needs no request"),
    };
    let sandbox = (cli.sandbox || cli.no_sandbox).then_some(cli.sandbox);
    Ok((
        Request {
            place: Place { named: cli.workspace, sandbox, ask: Some(super::question::ask) },
            ..request
        },
        display,
    ))
}

fn plain(action: Action, target: Target) -> Request {
    Request { action, target, ..Request::default() }
}

fn subject(file: Option<PathBuf>, command: Option<String>) -> Subject {
    file.map(Subject::File).or(command.map(Subject::Command)).unwrap_or_default()
}

fn run(arguments: args::Run) -> Result<Request> {
    let action = if arguments.debugger {
        ensure!(
            arguments.judging.format == Format::Human,
            "--debugger takes over the terminal, so it has no JSON or CSV"
        );
        Action::Debugger(DebuggerOptions {
            patterns: arguments.cases,
            input: arguments.input.map(input),
        })
    } else if arguments.input.is_some() || arguments.save.is_some() {
        ensure!(
            arguments.judging.format == Format::Human,
            "--input and --save judge nothing, so they have no JSON or CSV; stdout is the program's own output"
        );
        Action::Input(InputOptions {
            input: arguments.input.map(input),
            save: arguments.save,
            expected: arguments.expected,
        })
    } else {
        Action::Run(RunOptions { patterns: arguments.cases, fail_fast: arguments.fail_fast })
    };
    let (overrides, build) = judging(arguments.judging);
    Ok(Request {
        action: if arguments.watch { Action::Watch(action.into()) } else { action },
        place: Place::default(),
        target: Target {
            problems: arguments.selection.problems,
            subject: match (arguments.each, arguments.files) {
                (folders, _) if !folders.is_empty() => Subject::Each(folders),
                (_, files) if !files.is_empty() => Subject::Files(files),
                _ => subject(arguments.solution, arguments.command),
            },
            finds_problem: arguments.finds_cases,
            statement: arguments.statement.map(StatementSource::new),
            directory: arguments.directory,
        },
        overrides,
        build: BuildOptions { debug: arguments.debug, ..build },
        jobs: arguments.selection.jobs,
        compilers: (arguments.watch || arguments.ui).then(WarmCompilers::default),
    })
}

fn input(named: PathBuf) -> Input {
    match named == Path::new("-") {
        true if io::stdin().is_terminal() => Input::Keyboard,
        true => Input::Stdin,
        false => Input::File(named),
    }
}

fn stress(arguments: args::Stress) -> Request {
    let args::Stress { reference, seconds, seed, save, constraints, generator, validator, .. } =
        arguments;
    let (overrides, build) = judging(arguments.judging);
    Request {
        action: Action::Stress(StressOptions { reference, time: seconds, seed, constraints, save }),
        place: Place::default(),
        target: Target {
            problems: Vec::from_iter(arguments.problem),
            subject: subject(arguments.solution, None),
            finds_problem: arguments.finds_cases,
            statement: arguments.statement.map(StatementSource::new),
            directory: arguments.directory,
        },
        overrides: Overrides { generator, validator, ..overrides },
        build,
        jobs: arguments.jobs,
        compilers: None,
    }
}

fn judging(options: args::Overrides) -> (Overrides, BuildOptions) {
    let overrides = Overrides {
        time_limit: options.time_limit,
        memory_limit: options.memory_limit,
        output_limit: options.output_limit,
        compare: options.compare,
        tolerance: options.tolerance,
        checker: options.checker,
        interactor: options.interactor,
        protocol: options.protocol,
        graders: options.graders,
        ..Overrides::default()
    };
    (overrides, BuildOptions { style: options.style, sanitize: options.sanitize, debug: false })
}
