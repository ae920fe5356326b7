//! A run of several solutions, for people: a line for each or a table, then what was skipped.

use std::collections::BTreeMap;

use super::class::Table;
use super::page::{badge, paint, Page, ALARM, CAUTION, FAINT, GOOD, STRONG};
use super::relative::{Contest, Goal};
use super::row::Row;
use super::run::View;
use super::verdicts::Verdicts;
use super::{escape, failure, score, words};
use crate::engine::run::{ProblemRun, Roster, Run, Skipped};
use crate::files::shown;
use crate::files::text::shortened;
use crate::model::Verdict;

/// Without `-v`, this many skipped files are named for each reason.
const NAMED: usize = 3;

/// What is kept of the finished solutions.
pub struct Standings {
    roster: Roster,
    goal: Goal,
    /// Failures are shown in full, as they are for one solution.
    is_detailed: bool,
    /// Each result with its owner. It stays empty where every line is printed at once.
    rows: Vec<(Option<String>, Row)>,
    contests: BTreeMap<String, Contest>,
    verdicts: Verdicts,
    /// The command that shows the first failure.
    example: Option<String>,
}

impl Standings {
    pub fn new(roster: Roster, goal: Goal, is_detailed: bool) -> Self {
        let (rows, contests, verdicts) = Default::default();
        Self { roster, goal, is_detailed, rows, contests, verdicts, example: None }
    }

    pub fn is_detailed(&self) -> bool {
        self.is_detailed
    }

    /// Returns what to show of this solution now.
    pub fn add(&mut self, run: &ProblemRun, view: &View) -> Page {
        let (mut page, row) = (Page::default(), Row::of(run));
        self.verdicts.add(row.verdict);
        if Contest::applies_to(run) {
            self.contests.entry(row.problem.clone()).or_default().add(row.solution.clone(), run);
        }
        let owner = run.placing.as_ref().and_then(|placing| placing.owner.clone());
        if self.is_detailed {
            let details = super::run::page(run, view);
            // A pass has only the lines that say where its cases are, and once is enough for those.
            let is_new = self.rows.last().is_none_or(|(_, last)| last.problem != row.problem);
            let has_more = row.verdict != Verdict::Accepted || view.verbose || view.debug;
            if has_more || (is_new && !details.text().is_empty()) {
                page.line(paint(STRONG, escape::line(&row.solution) + ":"));
                page.append(&details);
                score::table(&mut page, &run.scores);
                page.gap();
            }
        } else {
            if row.verdict != Verdict::Accepted {
                self.example.get_or_insert_with(|| escape::command(&view.rerun(&run.problem)));
            }
            if owner.is_none() {
                page.line(line(&row) + &first_failure(run));
                return page;
            }
        }
        self.rows.push((owner, row));
        page
    }

    pub fn page(&self, run: &Run, verbose: bool) -> Page {
        let mut page = Page::default();
        let is_listed = |owner: &Option<String>| owner.is_none() || self.roster.owners.is_empty();
        self.rows
            .iter()
            .filter(|(owner, _)| is_listed(owner))
            .for_each(|(_, row)| page.line(line(row)));
        if !self.roster.owners.is_empty() {
            let table = Table::new(&self.roster, &self.rows, &self.contests, self.goal, run);
            table.show(&mut page, &self.rows, run.interrupted);
        }
        for (problem, contest) in self.contests.iter().filter(|(_, each)| each.has_scores()) {
            contest.show(&mut page, problem, self.goal, verbose);
        }
        page.gap();
        page.append(&skipped(&run.skipped, verbose));
        self.total(&mut page, run);
        if let Some(command) = &self.example {
            page.line(format!("{} {command}", paint(FAINT, "To see a failure, name its file:")));
        }
        page
    }

    fn total(&self, page: &mut Page, run: &Run) {
        let (judged, mut parts) = (self.verdicts.total(), self.verdicts.parts("solution", run));
        parts.extend(run.interrupted.then(|| {
            format!("{} not run (interrupted)", self.roster.files - judged - run.skipped.len())
        }));
        let style = if parts.len() == 1 { GOOD.bold() } else { ALARM };
        parts.extend((!run.skipped.is_empty()).then(|| format!("{} skipped", run.skipped.len())));
        page.line(paint(style, parts.join(", ")));
    }
}

/// The columns have fixed widths, so that a line can be printed before the later ones are known.
fn line(row: &Row) -> String {
    let cases = format!("{} of {}", row.passed, row.cases);
    let time = row.cpu.map(words::time).unwrap_or_default();
    let memory = row.memory.map(words::size).unwrap_or_default();
    let most =
        row.max_score.map(|most| format!(" of {}", score::rounded(most))).unwrap_or_default();
    let score = row.score.map(|points| format!("  scores {}{most}", score::rounded(points)));
    format!(
        "{}  {cases:>8}  {}  {}{}",
        badge(row.verdict),
        paint(FAINT, format!("{time:>7}  {memory:>8}")),
        escape::line(&row.solution),
        score.unwrap_or_default()
    )
}

fn first_failure(run: &ProblemRun) -> String {
    const WIDTH: usize = 100;
    let Some(result) = run.results.iter().find(|result| result.judgement.failed()) else {
        return String::new();
    };
    let mut text = failure::summary(&result.judgement);
    if run.program.is_some() {
        text = format!("{}: {text}", escape::line(&result.case.name));
    }
    format!("  {}", paint(FAINT, shortened(&text, WIDTH)))
}

/// The files that were not judged, counted by reason.
pub fn skipped(files: &[Skipped], verbose: bool) -> Page {
    let mut files = Vec::from_iter(files);
    files.sort_by_cached_key(|file| file.reason as u64);
    let mut page = Page::default();
    for alike in files.chunk_by(|one, other| one.reason == other.reason) {
        let (reason, paths) =
            (alike[0].reason, Vec::from_iter(alike.iter().map(|file| &file.solution)));
        let count = format!("{} skipped:", words::count(paths.len(), "file"));
        page.line(format!("{} {reason}", paint(CAUTION, count)));
        let named = if verbose { paths.len() } else { NAMED };
        paths.iter().take(named).for_each(|path| page.aside(escape::line(&shown(path))));
        if paths.len() > named {
            page.aside(format!("… and {} more; -v lists them all", paths.len() - named));
        }
    }
    page
}
