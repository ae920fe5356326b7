//! All the rules of one input, each with the line that gave it, and the bounds that follow.

use std::collections::BTreeSet;

use anyhow::{bail, Result};

use super::check::{self, Breach};
use super::model::{Column, Condition, Data, Evaluator, Expr, Id, Kind, Layout, Op, Range, Rule};

/// Bounds that push each other along one step at a time stop after these many rounds.
const ROUNDS: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub layout: Layout,
    pub stated: Vec<Stated>,
    /// The notable rules among them that no line states.
    pub assumptions: Vec<Assumption>,
}

/// A rule that was inferred from the examples, because the constraints say nothing.
#[derive(Clone, Debug)]
pub struct Assumption {
    pub text: String,
    /// It keeps values as small as those of the examples, which may be far below the real bound.
    pub caps_values: bool,
}

/// A rule, and the line of the constraints that messages quote for it.
#[derive(Clone, Debug)]
pub struct Stated {
    pub rule: Rule,
    pub line: String,
}

impl Rules {
    pub fn add(&mut self, rules: impl IntoIterator<Item = Rule>, line: &str) {
        self.stated.extend(rules.into_iter().map(|rule| Stated { rule, line: line.to_owned() }));
    }

    /// The triples `(a, b, gap)` for which a condition says `a + gap <= b`.
    pub fn inequalities(&self) -> impl Iterator<Item = (&Expr, &Expr, i128)> {
        self.conditions().flat_map(|each| each.expr.inequalities())
    }

    /// The last vertex of a list of edges, from a bound on its ends such as `v_i < n`.
    pub fn last_vertex(&self, ends: [Id; 2]) -> Option<Expr> {
        self.inequalities().find_map(|(low, high, gap)| {
            let is_size = high.as_number().is_none()
                && high.variables().iter().all(|each| each.letter().is_none());
            (is_size && ends.iter().any(|&end| low.is_cell_of(end)))
                .then(|| high.clone().plus(-gap))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Rule> {
        self.stated.iter().map(|each| &each.rule)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.all().filter_map(|rule| {
            if let Rule::Holds(condition) = rule {
                Some(condition)
            } else {
                None
            }
        })
    }

    /// The first line that the input breaks.
    pub fn broken(&self, data: &Data) -> Option<(&str, Breach)> {
        self.stated.iter().find_map(|Stated { rule, line }| {
            Some((line.as_str(), check::breach(&self.layout, data, rule)?))
        })
    }

    /// Whether a condition equates something with a length.
    pub fn is_tie(&self, expr: &Expr) -> bool {
        matches!(expr.as_applied(), Some((Op::Equal, ..)))
            && expr.cells().iter().any(|cell| self.layout[cell.column].kind == Kind::Length)
    }

    /// The values that a column may take, where they are listed.
    pub fn choices(&self, id: Id) -> Option<Vec<i64>> {
        let lists = self.all().filter_map(|rule| match rule {
            Rule::Among { column, values } if *column == id => Some(values.clone()),
            _ => None,
        });
        lists.reduce(|mut both, other| {
            both.retain(|value| other.contains(value));
            both
        })
    }

    /// The ranges before any rule applies. Numbers are unbounded, so a missing bound shows.
    pub fn open_ranges(&self) -> Vec<Range> {
        let open = |column: &Column| match column.kind {
            Kind::Integer | Kind::Real | Kind::Implied => Range::ANY,
            Kind::Length => Range::new(column.limits.low, Range::FAR),
            _ => column.limits,
        };
        self.layout.columns.iter().map(open).collect()
    }

    /// Narrows each column's range by every rule, or names the lines that contradict each other.
    pub fn bounds(&self, mut ranges: Vec<Range>) -> Result<Vec<Range>> {
        let (layout, nothing) = (&self.layout, Data::new(&self.layout));
        let mut causes = vec![BTreeSet::<&str>::new(); ranges.len()];
        for _ in 0..ROUNDS {
            let before = ranges.clone();
            for Stated { rule, line } in &self.stated {
                let (columns, expr) = match rule {
                    Rule::Holds(condition) => (condition.expr.columns(), Some(&condition.expr)),
                    Rule::Among { column, .. } => (vec![*column], None),
                    _ => continue,
                };
                for &column in &columns {
                    let narrowed = match expr {
                        Some(expr) if !self.bounds_all_of(expr, column, &ranges) => continue,
                        Some(expr) => Evaluator::new(layout, &ranges).narrow(
                            &nothing,
                            expr,
                            (column, None),
                            ranges[column],
                        ),
                        None => {
                            let choices = self.choices(column).into_iter().flatten();
                            Range::around(
                                choices.filter(|&value| ranges[column].contains(value.into())),
                            )
                        }
                    };
                    if narrowed != Some(ranges[column]) {
                        causes[column] = columns
                            .iter()
                            .flat_map(|&id| &causes[id])
                            .copied()
                            .chain([line.as_str()])
                            .collect();
                    }
                    let Some(narrowed) = narrowed else {
                        let lines: Vec<_> =
                            causes[column].iter().map(|line| format!("`{line}`")).collect();
                        bail!(
                            "no value of {} satisfies {}; correct the constraints",
                            layout.name(column),
                            lines.join(" and ")
                        );
                    };
                    ranges[column] = narrowed;
                }
            }
            if ranges == before {
                break;
            }
        }
        Ok(ranges)
    }

    /// A rule on `a[0]` says nothing of the rest of `a`, and `a[i] < n` says nothing of `n` if `a`
    /// can be empty.
    fn bounds_all_of(&self, expr: &Expr, column: Id, ranges: &[Range]) -> bool {
        let cells = expr.cells();
        let mut own = cells.iter().filter(|cell| cell.column == column);
        let Some(first) = own.next() else { return false };
        let is_certain =
            |id: &Id| ranges[*id].low > 0 || self.layout[column].ancestors.contains(id);
        first.is_general()
            && own.all(|cell| cell == first)
            && cells.iter().all(|cell| self.layout[cell.column].ancestors.iter().all(is_certain))
    }

    /// Computes the sizes that the statement names but a parsed input does not hold.
    pub fn derive_implied(&self, data: &mut Data) {
        self.move_into_bounds(data, &[Kind::Implied]);
    }

    /// Updates numbers after an edit: `n` must change when `nums` loses an element.
    pub fn refit_numbers(&self, data: &mut Data) {
        self.move_into_bounds(data, &[Kind::Integer, Kind::Implied]);
    }

    /// Gives each number without a subscript the nearest value that its conditions allow.
    fn move_into_bounds(&self, data: &mut Data, kinds: &[Kind]) {
        let (layout, ranges) = (&self.layout, self.open_ranges());
        for id in layout.ids().filter(|&id| kinds.contains(&layout[id].kind)) {
            let levels = &layout[id].ancestors;
            if !layout.is_lone(id) {
                continue;
            }
            let mut conditions: Vec<_> = self
                .conditions()
                .filter(|each| each.expr.cells().iter().any(|cell| cell.column == id))
                .collect();
            conditions.sort_by_cached_key(|each| !self.is_tie(&each.expr));
            let mut evaluator = Evaluator::new(layout, &ranges);
            let (mut holders, mut path) = (vec![0; levels.len()], vec![0; levels.len() + 4]);
            for index in 0..data.count(layout[id].parent()) {
                data.advance(levels, index, &mut holders, &mut path);
                let mut range = layout[id].limits;
                for condition in &conditions {
                    if let Some(anchor) = &condition.anchor {
                        evaluator.bind(data, anchor, &path);
                    }
                    range = evaluator
                        .narrow(data, &condition.expr, (id, Some(index)), range)
                        .unwrap_or(range);
                }
                let now = if index < data.len(id) { data.get(id, index) } else { 0 };
                data.set(id, index, range.nearest(now.into()) as i64);
            }
        }
    }

    /// Marks the items that repeat an earlier one, and the same positions in parallel arrays.
    pub fn mark_repeats(&self, data: &Data, marks: &mut [Vec<bool>]) {
        for rule in self.all() {
            let Rule::Distinct { item, within, unordered } = rule else { continue };
            let Some(own) = item.column().and_then(|id| self.layout[id].parent()) else { continue };
            let repeats = check::repeats(&self.layout, data, item, *within, *unordered);
            if repeats.is_empty() || self.layout[own].kind != Kind::Length {
                continue;
            }
            self.mark_in_parallel(data, own, &repeats, marks);
        }
    }

    /// Marks elements of a sequence, and the same positions in the sequences that are tied to it.
    pub fn mark_in_parallel(
        &self,
        data: &Data,
        own: Id,
        elements: &[usize],
        marks: &mut [Vec<bool>],
    ) {
        let is_parallel = |&id: &Id| {
            self.layout[id].kind == Kind::Length
                && self.layout[id].parent() == self.layout[own].parent()
                && data.all(id).eq(data.all(own))
        };
        for id in self.tied_to(own).into_iter().filter(is_parallel) {
            marks[id].resize(data.count(Some(id)), false);
            elements.iter().for_each(|&index| marks[id][index] = true);
        }
    }

    /// The lengths and numbers that grow and shrink in step with this one, itself included. A
    /// tree's edges are left out: removing a vertex decides which of them go.
    pub fn tied_to(&self, column: Id) -> Vec<Id> {
        let is_tree = |id: Id| {
            self.all().any(|rule| {
                let Rule::Graph(graph) = rule else { return false };
                graph.property.is_tree() && self.layout[graph.ends[0]].parent() == Some(id)
            })
        };
        let is_size = |&id: &Id| {
            let is_lone = self.layout.is_lone(id);
            (self.layout[id].kind == Kind::Length || is_lone) && !is_tree(id)
        };
        let ties = self.conditions().filter(|each| {
            matches!(each.expr.as_applied(), Some((Op::Equal, ..))) && each.expr.totals().is_empty()
        });
        let pairs: Vec<_> = ties
            .map(|each| each.expr.columns())
            .filter(|ids| ids.len() == 2 && ids.iter().all(is_size))
            .collect();
        let mut group = vec![column];
        while let Some(pair) =
            pairs.iter().find(|pair| group.contains(&pair[0]) != group.contains(&pair[1]))
        {
            group.push(pair[usize::from(group.contains(&pair[0]))]);
        }
        group.sort_unstable();
        group
    }
}
