//! The command line.

mod values;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

use self::values::{case_name, mib, one_of, seconds, tolerance};
use crate::build::Style;
use crate::model::limits::Size;
use crate::model::{Comparison, Protocol};
use crate::report::relative::Goal;
use crate::report::rerun::STYLES;

const EXAMPLES: &str = "\
Examples:
  judge                          judge the reference solution of every problem
  judge two-sum.py               judge a file on the statement beside it or in its comments
  judge 909 mine.py              judge your own solution to problem 909
  judge -d tests -c ./a.out      judge any command on a folder of cases
  judge --each students -d data  judge every solution in a folder, and print a table
  judge --ui                     judge in the browser, beside your editor
  judge stress 909 mine.py       find a small input on which your solution fails

Exit status:
  0    success
  1    a solution failed
  2    an error in the command, the problem's files or the judge
  130  interrupted";

const RUN_WORDS: &str = "Problem ids, or unique parts of them [default: all problems]. A word with \
a dot or a slash is a solution file, and you can name several. If you name no problem, the judge searches for each file's cases";

/// A fast, exact local judge for competitive programming. The default command is `run`.
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    /// Use the workspace in this folder [default: the one that contains the current folder]
    #[arg(short = 'C', value_name = "DIR", global = true, value_hint = ValueHint::DirPath)]
    pub workspace: Option<PathBuf>,
    /// Run your own programs in the sandbox too, like downloaded ones: no network, none of your files (Linux)
    #[arg(long, global = true, overrides_with = "no_sandbox")]
    pub sandbox: bool,
    /// Run no program in a sandbox, not even a downloaded one
    #[arg(long, global = true, hide_short_help = true)]
    pub no_sandbox: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge a solution on the test cases of one or more problems
    Run(Run),
    /// List the problems with their limits and the number of cases, or show how a statement is read
    List {
        /// Also list the name of every case
        #[arg(short, long)]
        verbose: bool,
        /// List this problem package or contest (a folder or a zip)
        #[arg(short, long, value_name = "PACKAGE", value_hint = ValueHint::AnyPath)]
        directory: Option<PathBuf>,
        /// Show how this statement is read, and run nothing (- for stdin)
        #[arg(long, value_name = "FILE", conflicts_with_all = ["directory", "problems"])]
        statement: Option<PathBuf>,
        /// The output format for --statement: human or json
        #[arg(long, default_value = "human", requires = "statement", hide_possible_values = true)]
        format: Format,
        /// A problem id, or a unique part of one
        #[arg(value_name = "PROBLEM")]
        problems: Vec<String>,
    },
    /// Create a problem, and a workspace if there is none
    New {
        /// An id (letters, digits, - and _), or the problem's URL
        #[arg(value_name = "ID|URL")]
        id: String,
        /// Read the examples, limits, comparison and constraints from this statement (- for stdin)
        #[arg(long, value_name = "FILE")]
        statement: Option<PathBuf>,
    },
    /// Receive problems from the Competitive Companion browser extension
    Import {
        /// Listen on this port of localhost
        #[arg(long, value_name = "N", default_value_t = crate::engine::import::USUAL_PORT)]
        port: u16,
    },
    /// Write the generated cases, and the .out file of every .in file that has none
    Generate(Selection),
    /// Check that the cases are valid, and that every known wrong solution fails
    Audit(Audit),
    /// Try random inputs until a solution fails, then make that input smaller
    Stress(Stress),
    /// Compare the time and memory of several solutions
    Bench {
        /// A problem id, or a unique part of one. It is not needed with -d
        #[arg(required_unless_present = "directory")]
        problem: Option<String>,
        /// Use the cases in this folder, zip or problem package
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
        directory: Option<PathBuf>,
        /// The solutions [default: the reference and the accepted submissions]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Join a solution and its headers or modules into one file to submit
    Bundle {
        /// A problem, a source file (a word with a dot or a slash), or both
        #[arg(value_name = "PROBLEM|FILE", required = true, value_hint = ValueHint::FilePath)]
        words: Vec<String>,
        #[arg(skip)]
        file: Option<PathBuf>,
        /// Write the result to this file, not to stdout. A source file is never overwritten
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    pub selection: Selection,
    /// Audit this problem package or contest (a folder or a zip)
    #[arg(short, long, value_name = "PACKAGE", value_hint = ValueHint::AnyPath)]
    pub directory: Option<PathBuf>,
    /// CPU time limit for each case [default: the problem's limit, or the one that a package's rule gives]
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory limit [default: the problem's limit]
    #[arg(long, value_name = "MIB", value_parser = mib)]
    pub memory_limit: Option<Size>,
    /// The output format. Scripts should use json, because the text for people may change
    #[arg(long, default_value = "human")]
    pub format: Format,
}

#[derive(Args)]
pub struct Selection {
    /// A problem id, or a unique part of one [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Run at most N programs at once [default and maximum: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::positive)]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(mut_arg("problems", |words| words.value_name("PROBLEM|FILE").value_hint(ValueHint::FilePath).help(RUN_WORDS)))]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    /// A file was named with no problem, so its cases are looked for.
    #[arg(skip)]
    pub finds_cases: bool,
    /// The solution files, if several were named.
    #[arg(skip)]
    pub files: Vec<PathBuf>,
    /// Judge every solution below this folder or zip, in the sandbox. With -d, the name of the file or of its folder chooses the problem
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["solution", "command"], value_hint = ValueHint::AnyPath)]
    pub each: Vec<PathBuf>,
    /// Whether a higher or a lower score from the checker is better, when solutions are compared
    #[arg(long, default_value = "max", value_parser = one_of(&Goal::NAMED))]
    pub goal: Goal,
    /// Use the examples in this problem statement as the cases (- for stdin)
    #[arg(long, value_name = "FILE", conflicts_with = "directory")]
    pub statement: Option<PathBuf>,
    /// Judge only the cases whose names match this pattern. You can repeat this option
    #[arg(long = "case", value_name = "GLOB")]
    pub cases: Vec<String>,
    /// Judge this source file instead of the reference solution
    #[arg(short, long, value_name = "FILE", conflicts_with = "command")]
    pub solution: Option<PathBuf>,
    /// Judge this command. It runs in the current folder, without a shell
    #[arg(short, long, value_name = "CMD", conflicts_with_all = ["sanitize", "debug"])]
    pub command: Option<String>,
    /// Use the cases in this folder or zip. If it is a problem package, also use its limits and checker
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    pub directory: Option<PathBuf>,
    /// Run once on this input (- for stdin) and print the output, without checking it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "fail_fast"])]
    pub input: Option<PathBuf>,
    /// Save this --input run, or the last one, as a new case: NAME.in and NAME.out
    #[arg(long, value_name = "NAME", value_parser = case_name, conflicts_with = "watch")]
    pub save: Option<String>,
    /// With --save, keep this file as the case's answer, and not the solution's output
    #[arg(long, value_name = "FILE", requires = "save")]
    pub expected: Option<PathBuf>,
    /// Run one case in the language's debugger: that of --case or --input, or else the first that fails
    #[arg(long, conflicts_with_all = ["command", "save", "watch", "each", "ui"])]
    pub debugger: bool,
    /// Build for debugging: define LOCAL instead of ONLINE_JUDGE, turn on warnings and sanitizers, and show stderr for every case
    #[arg(long)]
    pub debug: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Judge again whenever a solution or a case is saved
    #[arg(long)]
    pub watch: bool,
    /// Open a page in the browser that judges on every save, and shows each failure
    #[arg(long, conflicts_with_all = ["cases", "input", "save", "fail_fast", "format"])]
    pub ui: bool,
    /// Serve the page on this port of 127.0.0.1 [default: a free port]
    #[arg(long, value_name = "N", requires = "ui")]
    pub port: Option<u16>,
    /// Print the page's address, and do not open a browser
    #[arg(long, requires = "ui")]
    pub no_open: bool,
    /// Show the result of every case
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub judging: Overrides,
}

#[derive(Args)]
pub struct Stress {
    /// The solution file to test (a word with a dot or a slash). Also name its problem if the judge cannot find it
    #[arg(value_name = "PROBLEM|FILE", value_hint = ValueHint::FilePath)]
    pub words: Vec<String>,
    /// The solution to test
    #[arg(short = 's', long = "solution", value_name = "FILE")]
    pub named_solution: Option<PathBuf>,
    #[arg(skip)]
    pub problem: Option<String>,
    /// `None` is the problem's own solution.
    #[arg(skip)]
    pub solution: Option<PathBuf>,
    /// A file was named with no problem, so its problem is looked for.
    #[arg(skip)]
    pub finds_cases: bool,
    /// Read the examples and constraints from this problem statement (- for stdin)
    #[arg(long, value_name = "FILE")]
    pub statement: Option<PathBuf>,
    /// Use the limits, checker, validators and reference solution of this problem package
    #[arg(short, long, value_name = "PACKAGE", value_hint = ValueHint::AnyPath)]
    pub directory: Option<PathBuf>,
    /// A program that prints one input. The judge adds the arguments `SEED SIZE` after yours [default: the problem's generator, or inputs made from its constraints]
    #[arg(long, value_name = "'FILE [ARG]...'", value_hint = ValueHint::FilePath)]
    pub generator: Option<PathBuf>,
    /// A correct solution to compare answers with. Without one, only crashes and exceeded limits are found [default: the problem's solution]
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// A program that checks whether an input is valid, so that the judge can make a failing input smaller [default: the problem's validator]
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// Add a rule to the constraints, or narrow a bound, as in 'n <= 8'. The examples need not obey it. You can repeat this option
    #[arg(long = "constraint", value_name = "LINE", allow_hyphen_values = true)]
    pub constraints: Vec<String>,
    /// Search for this many seconds
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    pub seconds: Duration,
    /// The random seed. The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Save the failing input (the counterexample) as a new case: NAME.in and NAME.out. For a file with a statement, they go to tests/<the file's name>/
    #[arg(long, value_name = "NAME", value_parser = case_name)]
    pub save: Option<String>,
    /// Run at most N programs at once [default and maximum: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::positive)]
    pub jobs: Option<NonZeroUsize>,
    /// Show how each constraint was read, and why the solution runs as a function or as a stdin program
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub judging: Overrides,
}

/// Options that override a problem's own settings.
#[derive(Args)]
#[command(next_help_heading = "Judging")]
pub struct Overrides {
    /// CPU time limit for each case [default: the problem's limit, or 2]
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory limit, which is also the stack size [default: the problem's limit, or 256]
    #[arg(long, value_name = "MIB", value_parser = mib)]
    pub memory_limit: Option<Size>,
    /// Output size limit [default: the problem's limit, or 64]
    #[arg(long, value_name = "MIB", value_parser = mib)]
    pub output_limit: Option<Size>,
    /// How to compare outputs. `lines` ignores spaces at the end of a line, `tokens` ignores all spacing, `caseless` also ignores letter case, `unordered` ignores spacing and the order of lines, and `exact` ignores nothing
    #[arg(long, value_name = "HOW", conflicts_with = "checker", value_parser = PossibleValuesParser::new(Comparison::NAMES).try_map(Comparison::try_from))]
    pub compare: Option<Comparison>,
    /// Accept numbers within this absolute or relative error. Spacing is then ignored too
    #[arg(short = 'e', long, value_name = "EPS", conflicts_with = "checker", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// A program that decides whether an output is correct. Use it when several answers are valid
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// The program that the solution talks to in an interactive problem
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// The arguments and exit codes that the checker, interactor and validator use
    #[arg(long, value_parser = one_of(&Protocol::NAMED))]
    pub protocol: Option<Protocol>,
    /// Build this file together with the solution, such as an olympiad's grader.cpp. May be repeated
    #[arg(long = "grader", value_name = "FILE")]
    pub graders: Vec<PathBuf>,
    /// Call the solution as a function, or run it as a stdin program [default: chosen from its code; -v shows why]
    #[arg(long, value_parser = one_of(&STYLES))]
    pub style: Option<Style>,
    /// Build with sanitizers, which find bad memory access and undefined behaviour. The limits are raised
    #[arg(long)]
    pub sanitize: bool,
    /// The output format; stress has no csv. Scripts should use json, because the text for people may change
    #[arg(long, default_value = "human")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
    Csv,
}
