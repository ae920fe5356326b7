//! How large an input can be, and how a size is shared among its sequences.

use fastrand::Rng;

use super::{Plan, Role, Shape};
use crate::constraints::model::{Data, Evaluator, Expr, Id, Kind, Op, Range, Total, MOST_ELEMENTS};
use crate::constraints::rules::Rules;

pub struct Capacity {
    /// For each sequence, the most elements that all of them together can have.
    totals: Vec<u64>,
    /// The columns whose greatest is an input's size: lengths, or numbers if no length varies.
    measured: Vec<Id>,
    /// The sequences that are as long as their rows.
    squares: Vec<Id>,
    pub largest: u64,
    pub name: String,
    pub is_nested: bool,
    /// The sequence of test cases, if the input holds nothing else but their count.
    pub tests: Option<Id>,
}

impl Capacity {
    pub fn new(rules: &Rules, ranges: &[Range]) -> Self {
        let layout = &rules.layout;
        let mut totals = vec![1; ranges.len()];
        for id in layout.ids().filter(|&id| layout[id].is_sequence()) {
            let outer = layout[id].parent().map_or(1, |parent| totals[parent]);
            let most = (i128::from(outer) * ranges[id].high).min(stated_total(rules, ranges, id));
            totals[id] = most.clamp(0, MOST_ELEMENTS as i128) as u64;
        }
        let varies = |id: Id| layout[id].kind == Kind::Length && ranges[id].single().is_none();
        let is_grown = |id: Id| {
            layout[id].kind == Kind::Length
                && (varies(id) || layout[id].ancestors.iter().any(|&a| varies(a)))
        };
        let mut measured: Vec<_> = layout.ids().filter(|&id| is_grown(id)).collect();
        if measured.is_empty() {
            measured.extend(
                layout.ids().filter(|&id| {
                    layout[id].kind == Kind::Integer && layout[id].parent().is_none()
                }),
            );
        }
        let most = |id: Id| match layout[id].kind {
            Kind::Length => totals[id],
            _ => ranges[id].high.max(1) as u64,
        };
        let main = measured.iter().copied().rev().max_by_key(|&id| most(id));
        let name = main.map_or("size".to_owned(), |id| {
            let is_equal =
                |other: &Id| layout[*other].kind == Kind::Integer && ranges[*other] == ranges[id];
            let name = layout.name(rules.tied_to(id).into_iter().find(is_equal).unwrap_or(id));
            match layout[id].ancestors.len() {
                0 => name,
                _ => format!("the total of {name}"),
            }
        });
        let is_nested = layout
            .ids()
            .any(|id| varies(id) && layout[id].ancestors.iter().any(|&outer| varies(outer)));
        let is_square = |&id: &Id| {
            rules
                .tied_to(id)
                .iter()
                .any(|&row| layout[row].kind == Kind::Length && layout[row].parent() == Some(id))
        };
        let squares = layout.ids().filter(is_square).collect();
        Self {
            squares,
            largest: main.map_or(1, most),
            totals,
            measured,
            name,
            is_nested,
            tests: tests(rules),
        }
    }

    pub fn is_measured(&self, id: Id) -> bool {
        self.measured.contains(&id)
    }

    pub fn size(&self, rules: &Rules, data: &Data) -> u64 {
        let size = |&id: &Id| match rules.layout[id].kind {
            Kind::Length => data.count(Some(id)) as u64,
            _ => data.get(id, 0).unsigned_abs(),
        };
        self.measured.iter().map(size).max().unwrap_or(1)
    }

    pub(super) fn targets(
        &self,
        rules: &Rules,
        plan: &Plan,
        rng: &mut Rng,
        size: u64,
        shape: Shape,
        tests: Option<u64>,
    ) -> Vec<u64> {
        let size = size * tests.unwrap_or(1);
        let (layout, ranges) = (&rules.layout, &plan.ranges);
        let mut targets = vec![1; ranges.len()];
        for id in layout.ids().filter(|&id| !matches!(layout[id].kind, Kind::Present { .. })) {
            let outer = layout[id]
                .ancestors
                .iter()
                .fold(1u64, |all, &each| all.saturating_mul(targets[each]));
            targets[id] = (size / outer).max(1);
            if layout[id].kind != Kind::Length {
                continue;
            }
            if let Some(count) = tests.filter(|_| self.tests == Some(id)) {
                targets[id] = count;
                continue;
            }
            let inner = layout.ids().filter(|&each| {
                layout[each].kind == Kind::Length && layout[each].ancestors.contains(&id)
            });
            let inner = inner.max_by_key(|&each| {
                (self.totals[each], layout[each].ancestors.len(), ranges[each].high)
            });
            let budget = (size.min(self.totals[inner.unwrap_or(id)]) / outer).max(1) as f64;
            let wanted = inner.map_or(budget, |inner| {
                let levels = || {
                    layout[inner]
                        .ancestors
                        .iter()
                        .skip(layout[id].ancestors.len() + 1)
                        .chain([&inner])
                        .map(|&each| ranges[each])
                };
                let shortest: f64 = levels().map(|range| range.low.max(1) as f64).product();
                let [own, longest] =
                    [ranges[id].high as f64, levels().map(|range| range.high as f64).product()]
                        .map(|most| most.clamp(1.0001, MOST_ELEMENTS as f64));
                let is_cases = layout[id].base.is_none() && layout[inner].parent() == Some(id);
                let share = match shape {
                    _ if self.squares.contains(&id) => 0.5,
                    _ if !shape.is_exact() => [0.0, 0.4, 0.5, 0.5, 0.6, 0.7, 1.0][rng.usize(..7)],
                    Shape::Tall => 1.0,
                    Shape::Wide => 0.0,
                    _ if is_cases => 0.0,
                    _ => own.ln() / (own.ln() + longest.ln()),
                };
                budget.powf(share).round().max((budget / longest).ceil()).min(budget / shortest)
            });
            targets[id] = ranges[id].nearest(wanted as i128).max(1) as u64;
        }
        self.follow_ties(rules, plan, &mut targets);
        targets
    }

    /// Aims `n` at half of the length where that is `2 * n`.
    fn follow_ties(&self, rules: &Rules, plan: &Plan, targets: &mut [u64]) {
        let layout = &rules.layout;
        let mut capped = plan.ranges.clone();
        for id in layout.ids().filter(|&id| layout[id].kind == Kind::Length) {
            capped[id].high = capped[id].nearest(targets[id].into());
        }
        let (mut evaluator, nothing) = (Evaluator::new(layout, &capped), Data::new(layout));
        for id in layout
            .ids()
            .filter(|&id| plan.steps[id].role == Role::Size && layout[id].kind != Kind::Length)
        {
            let ties = plan.steps[id].per_run.iter().filter(|(expr, _)| rules.is_tie(expr));
            let highs = ties.map(|(expr, _)| {
                evaluator
                    .narrow(&nothing, expr, (id, None), capped[id])
                    .map_or(1, |range| range.high)
            });
            targets[id] = highs.min().map_or(targets[id], |high| high.max(1) as u64);
        }
    }
}

fn tests(rules: &Rules) -> Option<Id> {
    let layout = &rules.layout;
    let tests =
        layout.ids().find(|&id| layout[id].kind == Kind::Length && layout[id].base.is_none())?;
    let counts = rules.tied_to(tests);
    // Calls and queries depend on the ones before them, so they are not test cases.
    let is_part = |id: Id| match layout[id].parent() {
        None => id == tests || counts.contains(&id) && layout[id].kind != Kind::Length,
        Some(parent) => parent != tests || layout[id].kind != Kind::Variant,
    };
    layout.ids().all(is_part).then_some(tests)
}

/// A bound on all the elements of nested sequences: `sum(words[i].length) <= 10^5`, `m * n <= 10^5`.
fn stated_total(rules: &Rules, ranges: &[Range], id: Id) -> i128 {
    let (own, outer) = (
        rules.tied_to(id),
        rules.layout[id].parent().map(|parent| rules.tied_to(parent)).unwrap_or_default(),
    );
    // A tree has fewer edges than the vertices that are summed.
    let ties = rules.conditions().filter(|each| {
        rules.is_tie(&each.expr)
            && each
                .expr
                .inequalities()
                .iter()
                .any(|(own, other, _)| own.is_cell_of(id) && other.as_offset_cell().is_some())
    });
    let own: Vec<_> = own.into_iter().chain(ties.flat_map(|each| each.expr.columns())).collect();
    let is_in =
        |side: &Expr, group: &[Id]| side.as_cell().is_some_and(|cell| group.contains(&cell.column));
    let bound = |(total, most, _): (&Expr, &Expr, i128)| {
        let term = if let Expr::OverTests(_, term) = total { term } else { total };
        let is_total = match (total, term.as_applied()) {
            (Expr::Total(Total::Sum, cell), _) => cell.at.is_empty() && own.contains(&cell.column),
            (_, Some((Op::Multiply, a, b))) => {
                is_in(a, &own) && is_in(b, &outer) || is_in(b, &own) && is_in(a, &outer)
            }
            _ => false,
        };
        let most = Evaluator::new(&rules.layout, ranges).value(&Data::new(&rules.layout), most)?;
        is_total.then_some(most.high)
    };
    rules.inequalities().filter_map(bound).min().unwrap_or(Range::FAR)
}
