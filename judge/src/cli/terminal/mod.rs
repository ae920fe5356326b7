//! Prints the engine's events, and works out the exit status from them.

mod audit;
mod bundle;
mod input;
mod meter;
pub mod print;
mod run;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Mutex;

use self::audit::AuditOutput;
use self::meter::Meter;
use self::run::RunOutput;
use super::args::Format;
use crate::engine::audit::Audited;
use crate::engine::stress::{Finding, Stress};
use crate::engine::{Action, Cancel, Event, Request};
use crate::grade::Readiness;
use crate::model::{Fault, Problem, Progress, Verdict};
use crate::process::{lock, END_OF_INPUT};
use crate::report::{self, relative::Goal};

/// The exit statuses. A later one wins over an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    SolutionFailed = 1,
    Fault = 2,
    Interrupted = 130,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Success,
            Verdict::JudgeError => Self::Fault,
            _ => Self::SolutionFailed,
        }
    }
}

/// The options that change only how results are shown.
#[derive(Default)]
pub struct Display {
    pub is_json: bool,
    pub is_csv: bool,
    pub verbose: bool,
    pub goal: Goal,
    /// The file that gets a bundle, in place of stdout.
    pub output: Option<PathBuf>,
}

impl Display {
    pub fn new(format: Format, verbose: bool) -> Self {
        let (is_json, is_csv) = (format == Format::Json, format == Format::Csv);
        Self { is_json, is_csv, verbose, ..Self::default() }
    }

    /// Whether stdout holds a document, so that all other text must go to stderr.
    fn is_document(&self) -> bool {
        self.is_json || self.is_csv
    }
}

pub struct Terminal<'a> {
    meter: Meter,
    printer: Mutex<Printer<'a>>,
}

struct Printer<'a> {
    request: &'a Request,
    display: &'a Display,
    cancel: &'a Cancel,
    status: Status,
    /// The faults that have been printed.
    faults: Vec<Fault>,
    run: RunOutput,
    audit: AuditOutput,
    /// Kept for its JSON, which also lists the faults that come after it.
    stress: Option<Box<Stress>>,
}

impl<'a> Terminal<'a> {
    pub fn new(request: &'a Request, display: &'a Display, cancel: &'a Cancel) -> Self {
        let (status, faults, run, audit, stress) = Default::default();
        let printer = Printer { request, display, cancel, status, faults, run, audit, stress };
        Self { meter: Meter::new(), printer: Mutex::new(printer) }
    }

    pub fn status(&self) -> Status {
        lock(&self.printer).status
    }

    pub fn show(&self, event: Event) {
        let is_input = || lock(&self.printer).is_input();
        match event {
            Event::Stage(name, steps) => return self.meter.begin(name, steps),
            Event::Step => return self.meter.step(),
            Event::Building(_) | Event::CaseFinished(..) => return,
            Event::Searched(_) | Event::CounterexampleFound(_) => return,
            Event::Built(..) if !is_input() => return,
            // The work goes on after these, so the progress bar only steps aside.
            Event::Resolved(_) | Event::PairFinished(_) | Event::Audited(_) => {}
            _ => self.meter.clear(),
        }
        self.meter.suspend(|| {
            let mut printer = lock(&self.printer);
            let status = printer.print(event).unwrap_or_else(|error| {
                printer.complain(error.into());
                Status::Fault
            });
            printer.status = printer.status.max(status);
        });
    }
}

impl Printer<'_> {
    /// Returns the exit status that the event amounts to.
    fn print(&mut self, event: Event) -> anyhow::Result<Status> {
        let (request, display) = (self.request, self.display);
        let fails_if = |condition, status| if condition { status } else { Status::Success };
        match event {
            Event::Stage(..) | Event::Step | Event::Building(_) | Event::CaseFinished(..) => {}
            Event::Searched(_) | Event::CounterexampleFound(_) => {}
            Event::ReadingStatement if io::stdin().is_terminal() => {
                print::status(format!("Paste the statement, then press Enter and {END_OF_INPUT}."))
            }
            Event::ReadingStatement => {}
            Event::Resolved(problem) => self.introduce(problem),
            Event::UsingReference(problem) => {
                report::workspace::older_solutions(problem).into_iter().for_each(print::warning)
            }
            Event::Warning(message) => print::warning(message),
            Event::Created(paths) if self.is_input() => print::to_stderr(&report::input::saved(paths)),
            Event::Created(paths) if display.is_json => {
                print::status(report::workspace::created(paths).plain())
            }
            Event::Created(paths) => print::page(&report::workspace::created(paths)),
            Event::Fault(fault) => self.complain(fault),
            Event::Finished(fault) => {
                fault.into_iter().for_each(|fault| self.complain(fault));
                if matches!(request.action, Action::Audit) {
                    let is_complete = !self.cancel.is_cancelled();
                    std::mem::take(&mut self.audit).print(is_complete, &self.faults, request, display)?;
                }
                if display.is_json && matches!(request.action, Action::Stress(_)) {
                    let (stress, root) = (self.stress.as_deref(), request.place.root());
                    let root = root.unwrap_or_default();
                    print::data(&report::json::stress(stress, &self.faults, &root))?;
                }
            }
            Event::Planned(roster) => self.run.plan(roster, request, display),
            Event::PairFinished(finished) => self.run.add(&finished, request, display),
            Event::RunFinished(run) => {
                let mut output = std::mem::take(&mut self.run);
                output.print(&run, request, display)?;
                run.faults.into_iter().for_each(|fault| self.complain(fault));
                return Ok(output.advise(request, self.status));
            }
            Event::Built(_, Readiness::Ready(program)) => print::to_stderr(&report::input::warnings(program)),
            Event::Built(_, Readiness::DidNotBuild(error)) => {
                print::to_stderr(&report::input::did_not_build(error.clone()));
                return Ok(Status::SolutionFailed);
            }
            Event::Built(..) => {}
            Event::ReadingInput { is_dialogue } => print::to_stderr(&report::input::prompt(is_dialogue)),
            Event::Output(stream, bytes) => input::relay(stream, bytes),
            Event::InputFinished { judgement, outcome, was_dialogue } => {
                if !was_dialogue {
                    input::streams(outcome)?;
                }
                input::figures(judgement, outcome)?;
                return Ok(judgement.verdict().into());
            }
            Event::InputCanBeSaved if io::stderr().is_terminal() => print::to_stderr(&report::input::how_to_save()),
            Event::InputCanBeSaved => {}
            Event::Debugger(event) => print::to_stderr(&report::debugger::page(&event)),
            Event::RoundStarted => {
                (self.status, self.faults) = Default::default();
                if !display.is_document() {
                    print::clear_screen();
                }
            }
            Event::Watching => print::status("Watching for changes; press Ctrl-C to stop."),
            Event::StressFinished(problem, stress) => return Ok(self.stress(problem, stress)),
            Event::Audited(audit) => {
                self.audit.add(&audit, display);
                let is_sound = audit.programs.iter().all(Audited::is_as_it_should_be);
                audit.faults.into_iter().for_each(|fault| self.complain(fault));
                return Ok(fails_if(!is_sound, Status::SolutionFailed));
            }
            Event::Generated(generated) => {
                print::page(&report::generate::page(&generated));
                report::generate::refusals(&generated).for_each(print::error);
                let has_refusal = generated.cases.iter().any(|(_, change)| change.is_err());
                return Ok(fails_if(has_refusal, Status::Fault));
            }
            Event::Benched(problem, bench) => {
                print::page(&report::bench::page(&bench, problem));
                let verdicts = bench.unranked.iter().map(|(.., judgement)| judgement.verdict());
                return Ok(verdicts.map(Status::from).max().unwrap_or_default());
            }
            Event::Bundled(made) => bundle::print(&made, display.output.as_deref())?,
            Event::Listed([]) => print::status("There are no problems yet; create one with `judge new ID`."),
            Event::Listed(problems) => print::page(&report::workspace::list(problems, display.verbose)),
            Event::StatementRead(reading) if display.is_json => print::data(&report::json::reading(reading))?,
            Event::StatementRead(reading) => print::page(&report::reading::page(reading)),
            Event::Listening(port) => print::status(format!("Listening on 127.0.0.1:{port}. Open a problem or a contest, and click Competitive Companion's button.")),
            Event::Imported(event) => {
                let (page, warnings) = report::workspace::imported(&event);
                warnings.into_iter().for_each(print::warning);
                print::page(&page);
            }
            Event::ProblemStarted(workspace, draft) => print::page(&match request.target.statement {
                Some(_) => report::workspace::kept(draft),
                None => report::workspace::next_steps(workspace, &draft.id),
            }),
        }
        Ok(Status::Success)
    }

    fn is_input(&self) -> bool {
        matches!(self.request.inner_action(), Action::Input(_) | Action::Debugger(_))
    }

    /// Prints a fault, unless it repeats the last one.
    fn complain(&mut self, fault: Fault) {
        if self.faults.last().is_none_or(|last| last.message != fault.message) {
            print::error(&fault);
        }
        self.faults.push(fault);
        self.status = self.status.max(Status::Fault);
    }

    /// Says which package was recognised, and which of its settings are not obeyed.
    fn introduce(&self, problem: &Problem) {
        let derives_time_limit = matches!(self.request.action, Action::Audit);
        let is_final = self.request.overrides.final_limits();
        let page = report::package::recognised(problem, is_final, derives_time_limit);
        if !self.display.is_document() {
            print::page(&page);
        } else if !page.text().is_empty() {
            print::status(page.plain().trim_end());
        }
        problem.warnings.iter().for_each(print::warning);
    }

    fn stress(&mut self, problem: &Problem, stress: Box<Stress>) -> Status {
        let Action::Stress(options) = &self.request.action else { return Status::Success };
        let page = report::stress::page(&stress, problem, options.seed, self.display.verbose);
        match &stress.finding {
            _ if !self.display.is_json => print::page(&page),
            Finding::DidNotBuild(_) | Finding::Broken(..) => print::status(page.plain()),
            _ => report::stress::notes(&stress, problem).into_iter().for_each(print::warning),
        }
        match self.stress.insert(stress).finding {
            Finding::Nothing => Status::Success,
            Finding::DidNotBuild(_) | Finding::Counterexample(_) => Status::SolutionFailed,
            Finding::Broken(..) => Status::Fault,
        }
    }
}
