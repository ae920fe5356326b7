//! Builds the input that is left when some elements go, with all that must go along.

use std::ops::Range as Span;

use super::group::Group;
use super::Shrinker;
use crate::constraints::check::{self, Components};
use crate::constraints::model::{tree, Data, Id, Kind, Marks, Rule};

/// What becomes of a pointer when elements go.
#[derive(Clone, Copy, PartialEq)]
pub enum Pointers {
    Stay,
    /// Those to a removed element lead to this one instead.
    Merge(usize),
    /// Those to a removed element go too, with their edge or query.
    Drop,
}

impl Shrinker<'_, '_> {
    pub(super) fn removed(
        &self,
        group: &Group,
        instance: usize,
        spans: &[Span<usize>],
        way: Pointers,
    ) -> Data {
        let (layout, best) = (&self.rules.layout, &self.best);
        let mut marks: Marks = vec![Vec::new(); layout.columns.len()];
        let first_base =
            group.members.iter().filter_map(|&member| layout[member].base).min().unwrap_or(0);
        for &member in group.members.iter().filter(|&&member| layout[member].kind == Kind::Length) {
            marks[member].resize(best.count(Some(member)), false);
            // `B_2 ... B_N` lacks the first element, and `nums.length == n - 1` the last.
            let skipped = (layout[member].base.unwrap_or(first_base) - first_base) as usize;
            for whole in
                group.cells(layout, best, member, instance).map(|index| best.span(member, index))
            {
                for span in spans.iter().filter(|span| span.len() <= whole.len()) {
                    let start = whole.start
                        + span.start.saturating_sub(skipped).min(whole.len() - span.len());
                    marks[member][start..start + span.len()].fill(true);
                }
            }
        }
        let mut data = match way {
            Pointers::Stay => best.without(layout, marks),
            _ => self.renumbered(group, instance, spans, way, &mut marks).without(layout, marks),
        };
        for &member in group.members.iter().filter(|&&member| layout[member].kind != Kind::Length) {
            for index in group.cells(layout, &data, member, instance) {
                data.set(
                    member,
                    index,
                    data.get(member, index)
                        - spans.iter().map(|span| span.len() as i64).sum::<i64>(),
                );
            }
        }
        self.mend(group, instance, data, way)
    }

    fn renumbered(
        &self,
        group: &Group,
        instance: usize,
        spans: &[Span<usize>],
        way: Pointers,
        marks: &mut Marks,
    ) -> Data {
        let (layout, mut data) = (&self.rules.layout, self.best.clone());
        let base = group
            .pointers
            .iter()
            .map(|&pointer| self.plan.ranges[pointer].low)
            .min()
            .unwrap_or(0)
            .clamp(0, 1) as i64;
        for &pointer in &group.pointers {
            let holder = layout[pointer]
                .parent()
                .filter(|_| layout[pointer].ancestors.len() > group.levels.len());
            let holder =
                holder.filter(|id| layout[*id].kind == Kind::Length && !group.members.contains(id));
            for index in group.cells(layout, &data, pointer, instance) {
                let Ok(mut position) =
                    usize::try_from(data.get(pointer, index).saturating_sub(base))
                else {
                    continue;
                };
                match (spans.iter().any(|span| span.contains(&position)), way, holder) {
                    (true, Pointers::Merge(other), _) => position = other,
                    (true, _, Some(holder)) => {
                        marks[holder].resize(data.len(pointer), false);
                        marks[holder][index] = true;
                    }
                    _ => {}
                }
                let gone: usize = spans
                    .iter()
                    .map(|span| position.clamp(span.start, span.end) - span.start)
                    .sum();
                data.set(pointer, index, (position - gone) as i64 + base);
            }
        }
        data
    }

    /// Drops the edges that merging made needless, and closes the gaps in a permutation.
    fn mend(&self, group: &Group, instance: usize, mut data: Data, way: Pointers) -> Data {
        let layout = &self.rules.layout;
        let mut marks: Marks = vec![Vec::new(); layout.columns.len()];
        let mut mark = |data: &Data, column: Id, index: usize| {
            if let Some(holder) = layout[column]
                .parent()
                .filter(|id| layout[*id].kind == Kind::Length && !group.members.contains(id))
            {
                marks[holder].resize(data.len(column), false);
                marks[holder][index] = true;
            }
        };
        let is_merged = matches!(way, Pointers::Merge(_));
        for rule in self.rules.all() {
            match rule {
                Rule::Graph(graph) if is_merged && graph.property.is_tree() => {
                    for (edges, vertices) in check::graphs(layout, &data, graph) {
                        let mut parts = Components::new(vertices.min(edges.len() + 1));
                        for index in edges.clone() {
                            let [a, b] = graph
                                .ends
                                .map(|end| data.get(end, index).wrapping_sub(graph.first) as usize);
                            if a.max(b) < vertices.min(edges.len() + 1) && !parts.join(a, b) {
                                mark(&data, graph.ends[0], index);
                            }
                        }
                    }
                }
                Rule::Holds(condition) if is_merged => {
                    let [a, b] = condition.expr.columns()[..] else { continue };
                    let is_pair = [a, b].iter().all(|end| group.pointers.contains(end))
                        && layout[a].parent() == layout[b].parent();
                    if is_pair && check::breach(layout, &data, rule).is_some() {
                        (0..data.len(a))
                            .filter(|&index| data.get(a, index) == data.get(b, index))
                            .for_each(|index| mark(&data, a, index));
                    }
                }
                Rule::Rearranged { column, of } if data.len(*column) == data.len(*of) => {
                    for span in data.runs(layout, *of).collect::<Vec<_>>() {
                        let mut values: Vec<_> = data.values(*of, span.clone()).collect();
                        values.sort_unstable();
                        by_rank(&mut data, *column, span, values.into_iter());
                    }
                }
                Rule::Complete { depth } if layout[*depth].ancestors.len() == 1 => {
                    let depths = tree::complete_depths(data.len(*depth));
                    depths
                        .into_iter()
                        .enumerate()
                        .for_each(|(index, level)| data.set(*depth, index, level));
                }
                _ => {}
            }
        }
        if is_merged {
            self.rules.mark_repeats(&data, &mut marks);
        }
        for id in layout.ids().filter(|&id| {
            layout[id].kind == Kind::Integer && self.plan.steps[id].distinct.is_some()
        }) {
            let is_own = layout[id].parent().is_some_and(|parent| group.members.contains(&parent));
            if is_own && way == Pointers::Stay && !self.plan.steps[id].per_run.is_empty() {
                let cells = group.cells(layout, &data, id, instance);
                by_rank(&mut data, id, cells, self.plan.ranges[id].low as i64..);
            }
        }
        if marks.iter().all(Vec::is_empty) {
            data
        } else {
            data.without(layout, marks)
        }
    }
}

/// Gives the least cell the first of `values`, the next the second, and so on.
fn by_rank(data: &mut Data, column: Id, cells: Span<usize>, values: impl Iterator<Item = i64>) {
    let mut order: Vec<_> = (cells.start as u32..cells.end as u32).collect();
    order.sort_unstable_by_key(|&index| data.get(column, index as usize));
    order
        .into_iter()
        .zip(values)
        .for_each(|(index, value)| data.set(column, index as usize, value));
}
