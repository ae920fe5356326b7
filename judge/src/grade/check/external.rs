//! Calls a checker or an interactor. It gets copies of the case's files, never the user's own.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{anyhow, bail, ensure, Context, Result};
use tempfile::TempDir;

use super::protocol::{self, Ruling};
use crate::build::{HelperProgram, Program};
use crate::files::text::{self, Normalized};
use crate::files::{self, shown};
use crate::grade::working_folder;
use crate::language::crash;
use crate::model::limits::Limits;
use crate::model::{Problem, Protocol};
use crate::process::{lacks_cpu_time, sleep_command, Ending, Launch, Outcome, Rights, Runner};

/// How long an interactor may wait for a partner that says nothing, before it counts as healthy.
const SILENCE: Duration = Duration::from_millis(200);

/// The ICPC format's usual limit on all that a validator writes.
const LONGEST_FEEDBACK: u64 = 8 << 20;

/// The files of one case, for as many passes as it takes.
pub struct CheckerCall<'a> {
    folder: TempDir,
    /// The case's arguments, which replace the helper's own.
    arguments: Option<&'a [String]>,
    limits: Limits,
    has_answer: bool,
    /// Where a Kattis helper runs: a folder with the solution's files.
    submission: Option<TempDir>,
}

impl<'a> CheckerCall<'a> {
    pub fn new(
        runner: &mut Runner,
        problem: &'a Problem,
        solution: &Program,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Self> {
        let is_kattis =
            problem.checking.judging.helpers().any(|it| it.protocol == Protocol::Kattis);
        let submission =
            is_kattis.then(|| working_folder::with_copies(runner, &submitted_files(solution)));
        let limits = problem.checker_limits();
        let call = Self {
            folder: TempDir::new_in(runner.scratch()?.path())?,
            arguments: problem.settings_of(input).checker_arguments.as_deref(),
            limits: limits.unwrap_or(Limits::HELPER),
            has_answer: answer.is_some(),
            submission: submission.transpose()?,
        };
        fs::create_dir(call.feedback())?;
        copy_plainly(input, &call.input())?;
        match answer {
            Some(answer) => copy_plainly(answer, &call.answer())?,
            None => backdate(&File::create(call.answer())?)?,
        }
        Ok(call)
    }

    /// Runs the checker on `output`. If it throws an exception, it is also run on the expected
    /// output. The same exception there shows that the checker has a bug.
    pub fn check(
        &self,
        runner: &mut Runner,
        checker: &HelperProgram,
        output: &Path,
    ) -> Result<Ruling> {
        let (ruling, outcome) = self.check_once(runner, checker, output)?;
        let trace = outcome.stderr.text();
        Ok(match ruling {
            Ruling::Rejected(message)
                if self.has_answer
                    && crash::uncaught_exception(&trace).is_some()
                    && self.run(runner, checker, &self.answer())?.1.stderr.text() == trace =>
            {
                Ruling::Broken(outcome.ending, format!("the expected output also gives {message}"))
            }
            ruling => ruling,
        })
    }

    /// The checker's ruling on `output`, without a search for the cause of an exception.
    pub fn check_once(
        &self,
        runner: &mut Runner,
        checker: &HelperProgram,
        output: &Path,
    ) -> Result<(Ruling, Outcome)> {
        let (protocol, outcome) = self.run(runner, checker, output)?;
        Ok((self.ruling("checker", protocol, &outcome)?, outcome))
    }

    /// Also returns the protocol that the checker was called with.
    fn run(
        &self,
        runner: &mut Runner,
        checker: &HelperProgram,
        output: &Path,
    ) -> Result<(Protocol, Outcome)> {
        let mut run = |protocol| {
            let stdin = (protocol == Protocol::Kattis).then_some(output);
            runner.run(self.launch(checker, protocol, self.limits, Some(output)), stdin)
        };
        let protocol = checker.helper.protocol;
        let outcome = run(protocol)?;
        if protocol != Protocol::Testlib || !protocol::asks_for_other_arguments(&outcome) {
            return Ok((protocol, outcome));
        }
        // A scorer such as AtCoder's `vis` takes no answer file, and refuses a third argument.
        let outcome = run(Protocol::Cph)?;
        ensure!(
            !protocol::asks_for_other_arguments(&outcome),
            "the checker takes neither INPUT OUTPUT ANSWER nor INPUT OUTPUT; give its --protocol. It says: {}",
            crash::said(&outcome)
        );
        Ok((Protocol::Cph, outcome))
    }

    /// The solution's outcome, and the interactor's ruling unless the solution failed first.
    pub fn interact(
        &self,
        runner: &mut Runner,
        solution: Launch,
        interactor: &HelperProgram,
    ) -> Result<(Outcome, Option<Ruling>)> {
        let protocol = interactor.helper.protocol;
        if !matches!(protocol, Protocol::Testlib | Protocol::Kattis) {
            bail!("the {protocol} protocol is for checkers; an interactor's is testlib or kattis");
        }
        File::create(self.interactor_output())?;
        // The interactor waits for the solution, so it must outlast it.
        let cpu = self.limits.cpu.max(2 * solution.limits.cpu);
        let limits = Limits { cpu, wall: cpu + solution.limits.wall, ..self.limits };
        let launch = self.launch(interactor, protocol, limits, None);
        let [solution, interactor] =
            runner.interact(solution, launch.clone(), protocol.accepts())?;
        self.ensure_unchanged("interactor", protocol)?;
        let has_ruled = interactor.ending != Ending::Stopped;
        let ruling = has_ruled.then(|| self.ruling("interactor", protocol, &interactor));
        let ruling = match ruling.transpose()? {
            Some(Ruling::Rejected(message))
                if protocol == Protocol::Testlib
                    && crashes_unprovoked(runner, launch, &interactor)? =>
            {
                let message = format!("it also crashes if the solution says nothing: {message}");
                Some(Ruling::Broken(interactor.ending, message))
            }
            ruling => ruling,
        };
        Ok((solution, ruling))
    }

    /// Whether a Kattis helper has written a score.
    pub fn has_score_file(&self) -> bool {
        ["score.txt", "score_multiplier.txt"].iter().any(|name| self.feedback().join(name).exists())
    }

    /// The whole of a Kattis helper's message. A [`Ruling`] holds only its start.
    pub fn judge_message(&self) -> String {
        let path =
            Some(self.feedback().join("judgemessage.txt")).filter(|path| files::is_plain(path));
        let bytes = path.map(|path| files::head_of(&path, LONGEST_FEEDBACK)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Where a Kattis helper asks for another pass, makes its input this case's and returns it.
    pub fn next_pass(&self) -> Result<Option<PathBuf>> {
        let next = self.feedback().join("nextpass.in");
        if !next.exists() {
            return Ok(None);
        }
        ensure!(files::is_plain(&next), "nextpass.in is not a plain file");
        // The solution gets a file of its own, so that it cannot change the helper's.
        let own = self.folder.path().join("pass.in");
        fs::copy(&next, &own)?;
        fs::rename(next, self.input())?;
        backdate(&File::open(self.input())?)?;
        Ok(Some(own))
    }

    /// testlib's `TOUT`.
    pub fn interactor_output(&self) -> PathBuf {
        self.feedback().join("interactor.out")
    }

    fn input(&self) -> PathBuf {
        self.folder.path().join("case.in")
    }

    fn answer(&self) -> PathBuf {
        self.folder.path().join("case.ans")
    }

    /// Ends in a slash, as Kattis's helpers expect.
    fn feedback(&self) -> PathBuf {
        self.folder.path().join("feedback/")
    }

    /// A checker is given the `output` to check, and an interactor none.
    fn launch(
        &self,
        built: &HelperProgram,
        protocol: Protocol,
        limits: Limits,
        output: Option<&Path>,
    ) -> Launch {
        let is_interactor = output.is_none();
        let HelperProgram { helper, program } = built;
        let (input, answer, output) = (
            self.input(),
            self.answer(),
            output.map_or_else(|| self.interactor_output(), Path::to_owned),
        );
        let files = match protocol {
            Protocol::Testlib | Protocol::Sio2 => vec![input, output, answer],
            Protocol::Cph => vec![input, output],
            Protocol::Cms => vec![input, answer, output],
            Protocol::Kattis => vec![input, answer, self.feedback()],
        };
        let mut launch = program.launch(limits).with_arguments(files);
        if let Some(folder) = &self.submission {
            launch.directory = Some(folder.path().into());
        }
        // testlib's interactors refuse the `--group` and `--testset` that its checkers take.
        let is_testlib_interactor = protocol == Protocol::Testlib && is_interactor;
        let own = self.arguments.filter(|_| !is_testlib_interactor);
        launch.with_arguments(own.unwrap_or(&helper.arguments))
    }

    fn ruling(&self, role: &str, protocol: Protocol, outcome: &Outcome) -> Result<Ruling> {
        self.ensure_unchanged(role, protocol)?;
        protocol::ruling(protocol, outcome, &self.feedback())
            .map_err(|error| anyhow!("the {role} {error}"))
    }

    /// A helper that writes to the case's files probably expects its arguments in another order.
    fn ensure_unchanged(&self, role: &str, protocol: Protocol) -> Result<()> {
        for (name, path) in [("input", self.input()), ("answer", self.answer())] {
            ensure!(
                path.metadata()
                    .and_then(|file| file.modified())
                    .is_ok_and(|time| time == BACKDATED),
                "the {role} wrote to its copy of the {name}; is {protocol} the right --protocol?"
            );
        }
        Ok(())
    }
}

/// The solution's source files and the files included with it, each with its name among them.
fn submitted_files(solution: &Program) -> Vec<(PathBuf, PathBuf)> {
    let home = solution.sources.first().and_then(|source| source.parent());
    // The "source" of a command is its executable, which is not worth a copy for each case.
    let is_source = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() <= 1 << 20);
    let named = |path: &PathBuf| Some((path.strip_prefix(home?).ok()?.to_owned(), path.clone()));
    let sources = solution.sources.iter().filter(is_source).filter_map(named);
    sources.chain(solution.working_files.iter().cloned()).collect()
}

/// Whether an interactor that crashed does so in the same way with a partner that only waits.
/// Its exit status then reads as a rejection, but the solution cannot be the cause.
fn crashes_unprovoked(runner: &mut Runner, interactor: Launch, crashed: &Outcome) -> Result<bool> {
    let cause = crash::headline(&crashed.stderr.text());
    let Some(sleep) = cause.as_ref().and_then(|_| sleep_command()) else {
        return Ok(false);
    };
    // The time that the interactor takes to start is left out only if the system counts CPU time.
    let wall = if lacks_cpu_time() { 10 * SILENCE } else { SILENCE };
    let limits = Limits { wall, ..Limits::HELPER };
    let partner = Launch { limits, ..Launch::for_build(sleep, Rights::User) };
    let [_, again] = runner.interact(partner, interactor, Protocol::Testlib.accepts())?;
    Ok(again.ending == crashed.ending && crash::headline(&again.stderr.text()) == cause)
}

/// The time that each copy is given, so that any write shows.
const BACKDATED: SystemTime = SystemTime::UNIX_EPOCH;

fn backdate(file: &File) -> io::Result<()> {
    file.set_modified(BACKDATED)
}

/// A helper cannot read a byte-order mark, so a file that has one becomes plain UTF-8.
fn copy_plainly(from: &Path, to: &Path) -> Result<()> {
    let start = files::head(&mut files::open(from)?, 3)
        .with_context(|| format!("cannot read {}", shown(from)))?;
    let (mut original, mut copy) = (files::open(from)?, File::create(to)?);
    let copied = if text::has_mark(&start) {
        io::copy(&mut Normalized::file(original), &mut copy)
    } else {
        io::copy(&mut original, &mut copy)
    };
    copied.and_then(|_| backdate(&copy)).context("cannot write a temporary file")
}
