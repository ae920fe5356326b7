//! Prints a run: each problem's failures when it finishes, and the totals and advice at the end.

use std::io;

use super::{print, Display, Status};
use crate::engine::run::{ProblemRun, Roster, Run};
use crate::engine::{Request, Subject};
use crate::model::{Comparison, Score};
use crate::process::started_by_cargo;
use crate::report::csv::Csv;
use crate::report::row::Row;
use crate::report::several::{self, Standings};
use crate::report::{self, advice, rerun};

/// What is kept of the finished problems until the run ends.
#[derive(Default)]
pub struct RunOutput {
    summary: report::run::Summary,
    json: report::json::RunRows,
    csv: Csv,
    /// Set for a run of several solutions.
    standings: Option<Standings>,
    status: Status,
    problems: usize,
    warnings: Vec<String>,
    hint: Option<String>,
    ignores_sanitize: bool,
}

impl RunOutput {
    pub fn plan(&mut self, roster: Roster, request: &Request, display: &Display) {
        let are_named = matches!(request.target.subject, Subject::Files(_));
        let is_detailed = are_named || roster.files == 1 || display.verbose || request.build.debug;
        self.standings = Some(Standings::new(roster, display.goal, is_detailed));
    }

    pub fn add(&mut self, run: &ProblemRun, request: &Request, display: &Display) {
        let target = &request.target;
        if display.is_json {
            self.json.add(run, self.standings.is_some());
        } else if display.is_csv {
            self.csv.add(&Row::of(run));
        } else {
            let view = report::run::View {
                verbose: display.verbose,
                debug: request.build.debug,
                says_style: !matches!(target.subject, Subject::Reference | Subject::Command(_)),
                finds_problem: target.finds_problem,
                program: rerun::program(request, &launcher()),
                options: rerun::options(request, run),
            };
            if let Some(standings) = &mut self.standings {
                print::page(&standings.add(run, &view));
            } else {
                print::page(&report::run::page(run, &view));
                self.summary.add(run, &view);
                self.hint = self.hint.take().or_else(|| advice::sanitize(run));
            }
        }
        let statuses = run.results.iter().map(|result| result.judgement.verdict().into());
        self.status = statuses.fold(self.status, Status::max);
        if run.scores.last().is_some_and(Score::falls_short) {
            self.status = self.status.max(Status::SolutionFailed);
        }
        self.problems += 1;
        if target.subject == Subject::Reference {
            self.warnings.extend(report::workspace::older_solutions(&run.problem));
        }
        if let Some(standings) = &self.standings {
            let name = report::row::solution(run).unwrap_or_default();
            let advice = advice::on_solution(run).into_iter().filter(|_| standings.is_detailed());
            return self.warnings.extend(advice.map(|text| format!("{name}: {text}")));
        }
        self.warnings.extend(advice::on_solution(run));
        self.warnings.extend(target.directory.as_ref().and_then(|_| advice::several_problems(run)));
        self.ignores_sanitize |= run
            .program
            .as_ref()
            .is_some_and(|program| request.build.sanitize && !program.sanitized);
    }

    pub fn print(&mut self, run: &Run, request: &Request, display: &Display) -> io::Result<()> {
        if display.is_json {
            let root = request.place.root().unwrap_or_default();
            return print::data(&std::mem::take(&mut self.json).document(run, &root));
        }
        if display.is_csv {
            print::to_stderr(&several::skipped(&run.skipped, display.verbose));
            return print::data(self.csv.bytes());
        }
        print::page(&match &self.standings {
            Some(standings) => standings.page(run, display.verbose),
            None => std::mem::take(&mut self.summary).page(run),
        });
        Ok(())
    }

    /// Prints the warnings and hints. Returns the run's status, which `so_far` is a part of.
    pub fn advise(self, request: &Request, so_far: Status) -> Status {
        let (target, overrides) = (&request.target, &request.overrides);
        let status = self.status.max(so_far);
        let is_file = matches!(target.subject, Subject::File(_));
        if status == Status::SolutionFailed
            && is_file
            && target.problems.is_empty()
            && self.problems > 1
        {
            print::warning("no problem was named, so the file was judged against all of them; try `judge PROBLEM -s FILE`");
        }
        self.warnings.iter().for_each(print::warning);
        self.hint.iter().for_each(print::status);
        if self.ignores_sanitize {
            print::warning("--sanitize has no effect on this solution: it is for C, C++ and Rust");
        }
        if let (Some(Comparison::Lines | Comparison::Exact), Some(_)) =
            (overrides.compare, overrides.tolerance)
        {
            print::warning("--compare has no effect here: a tolerance implies `tokens`");
        }
        status
    }
}

/// The words with which the user started the judge.
fn launcher() -> Vec<String> {
    if started_by_cargo() {
        return ["cargo", "run", "-q", "-p", "judge", "--"].map(Into::into).into();
    }
    vec![std::env::args_os().next().map_or("judge".into(), |typed| typed.to_string_lossy().into())]
}
