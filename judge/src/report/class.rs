//! The table of a class: a row for each person, a column for each problem, and the totals.

use std::collections::{BTreeMap, HashMap};

use super::escape;
use super::page::{badge, paint, Page, CAUTION, FAINT, STRONG};
use super::relative::{Contest, Goal};
use super::row::Row;
use crate::engine::run::{fold, Placing, Roster, Run};

/// What a problem is worth if it states no points.
const FULL_MARKS: f64 = 100.0;

pub struct Table {
    /// Each problem's name, and what it is worth.
    pub problems: Vec<(String, f64)>,
    pub people: Vec<Person>,
}

pub struct Person {
    pub name: String,
    /// One for each problem.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default)]
pub struct Cell {
    /// The position of the row that counts, which is the best if the person has several files.
    pub row: Option<usize>,
    pub points: f64,
    pub files: usize,
    pub has_skipped_file: bool,
}

impl Person {
    pub fn total(&self) -> f64 {
        self.cells.iter().fold(0.0, |sum, cell| sum + cell.points)
    }
}

impl Table {
    /// `rows` has each judged solution with its owner. `contests` are the heuristic problems.
    pub fn new(
        roster: &Roster,
        rows: &[(Option<String>, Row)],
        contests: &BTreeMap<String, Contest>,
        goal: Goal,
        run: &Run,
    ) -> Self {
        let stated = |problem: &crate::model::Problem| problem.checking.scoring.as_ref()?.max_score;
        let problems: Vec<(String, f64)> = (roster.problems.iter())
            .map(|(name, problem)| {
                (name.clone(), problem.as_deref().and_then(stated).unwrap_or(FULL_MARKS))
            })
            .collect();
        let person = |name: &String| Person {
            name: name.clone(),
            cells: vec![Cell::default(); problems.len()],
        };
        let mut people: Vec<Person> = roster.owners.iter().map(person).collect();
        let by_name: HashMap<String, usize> =
            roster.owners.iter().map(|name| fold(name)).zip(0..).collect();
        let place = |owner: &Option<String>, problem: &str| {
            let column = problems.iter().position(|(name, _)| name == problem)?;
            Some((*by_name.get(&fold(owner.as_ref()?))?, column))
        };
        let relative: HashMap<&str, f64> = contests
            .values()
            .filter(|each| each.has_scores())
            .flat_map(|each| each.percentages(goal))
            .collect();
        for (index, (owner, row)) in rows.iter().enumerate() {
            let Some((person, column)) = place(owner, &row.problem) else { continue };
            let is_scored = roster.problems[column].1.as_deref().and_then(stated).is_some();
            let points = match relative.get(row.solution.as_str()) {
                Some(percentage) => *percentage,
                None if is_scored => row.score.unwrap_or(0.0),
                None => FULL_MARKS * row.passed as f64 / row.cases.max(1) as f64,
            };
            let cell = &mut people[person].cells[column];
            cell.files += 1;
            if cell.row.is_none() || points > cell.points {
                (cell.row, cell.points) = (Some(index), points);
            }
        }
        for Placing { owner, problem } in run.skipped.iter().flat_map(|each| &each.placing) {
            if let Some((person, column)) = place(owner, problem) {
                people[person].cells[column].has_skipped_file = true;
            }
        }
        Self { problems, people }
    }

    /// After an interruption, a person with no finished solution has no row.
    pub fn show(&self, page: &mut Page, rows: &[(Option<String>, Row)], interrupted: bool) {
        let heads = self.problems.iter().map(|(name, _)| escape::line(name));
        let heads = [String::new()].into_iter().chain(heads).chain(["total".into()]);
        let mut lines = vec![heads.map(|head| paint(STRONG, head)).collect::<Vec<_>>()];
        let show_cell = |cell: &Cell| match cell.row {
            Some(index) => format!("{} {}", points(cell.points), badge(rows[index].1.verdict)),
            None if cell.has_skipped_file => paint(CAUTION, "skipped"),
            None => paint(FAINT, if interrupted { "?  " } else { "-  " }),
        };
        let has_result = |person: &&Person| person.cells.iter().any(|cell| cell.row.is_some());
        for person in self.people.iter().filter(|person| !interrupted || has_result(person)) {
            let cells = person.cells.iter().map(show_cell).chain([points(person.total())]);
            lines.push([escape::line(&person.name)].into_iter().chain(cells).collect());
        }
        let most = self.problems.iter().map(|(_, most)| *most);
        let cells = most.clone().map(|most| points(most) + "    ").chain([points(most.sum())]);
        let last = ["out of".to_owned()].into_iter().chain(cells);
        lines.push(last.map(|cell| paint(FAINT, cell)).collect());
        page.table(&lines, &Vec::from_iter(1..=self.problems.len() + 1));
        for person in &self.people {
            for cell in person.cells.iter().filter(|cell| cell.files > 1) {
                let Some((_, row)) = cell.row.map(|index| &rows[index]) else { continue };
                let note = format!(
                    "{} has {} files for {}, and the best one counts: {}",
                    person.name, cell.files, row.problem, row.solution
                );
                page.note(&note);
            }
        }
    }
}

fn points(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}
