//! Lowers values: whole columns first, then equal values together, then each cell.

use std::ops::ControlFlow;

use super::Shrinker;
use crate::constraints::model::{Data, Id, Kind};

/// With more cells than this, single values are not worth a run each.
const FEW_CELLS: usize = 200;

impl Shrinker<'_, '_> {
    pub(super) fn lower_values(&mut self) -> ControlFlow<()> {
        let layout = &self.rules.layout;
        let columns: Vec<_> = layout.ids().filter(|&id| layout[id].is_value()).collect();
        for &id in &columns {
            let (length, simplest) = (self.best.len(id), self.simplest(id));
            for piece in [1, 2, 4, 8].map(|pieces| length.div_ceil(pieces).max(1)) {
                for span in
                    (0..length).step_by(piece).map(|start| start..(start + piece).min(length))
                {
                    self.offer(self.changed(&[id], |index, value| {
                        if span.contains(&index) {
                            simplest
                        } else {
                            value
                        }
                    }))?;
                }
            }
        }
        if self.weight.cells > FEW_CELLS {
            return ControlFlow::Continue(());
        }
        for kind in [Kind::Integer, Kind::Char] {
            let alike: Vec<_> =
                columns.iter().copied().filter(|&id| layout[id].kind == kind).collect();
            let elements: Vec<_> =
                alike.iter().copied().filter(|&id| layout[id].parent().is_some()).collect();
            for together in [&alike[..], &elements].into_iter().chain(elements.chunks(1)) {
                self.lower_together(together)?;
            }
        }
        for &id in &columns {
            for index in 0..self.best.len(id) {
                self.bisect(id, self.best.get(id, index), |shrinker, _, to| {
                    shrinker.changed(&[id], |at, value| if at == index { to } else { value })
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps the order and the ties among the values of these columns.
    fn lower_together(&mut self, columns: &[Id]) -> ControlFlow<()> {
        let Some(&lead) = columns.last() else { return ControlFlow::Continue(()) };
        let simplest = self.simplest(lead);
        let distinct = |data: &Data| {
            let mut values: Vec<_> = columns.iter().flat_map(|&id| data.all(id)).collect();
            values.sort_unstable();
            values.dedup();
            values
        };
        let values = distinct(&self.best);
        let rank = |value: i64| values.partition_point(|&each| each < value) as i64;
        self.offer(
            self.changed(columns, |_, value| simplest.saturating_add(rank(value) - rank(simplest))),
        )?;
        while self.offer(self.changed(columns, |_, value| simplest.midpoint(value)))? {}
        if let Some(&least) = distinct(&self.best).first() {
            self.bisect(lead, least, |shrinker, from, to| {
                shrinker.changed(columns, |_, value| value.saturating_add(to.saturating_sub(from)))
            })?;
        }
        for value in distinct(&self.best) {
            if columns
                .iter()
                .flat_map(|&id| self.best.all(id))
                .filter(|&each| each == value)
                .count()
                > 1
            {
                self.bisect(lead, value, |shrinker, from, to| {
                    shrinker.changed(columns, |_, value| if value == from { to } else { value })
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Moves a value toward the simplest: to the first few, and failing that by halves.
    fn bisect(
        &mut self,
        id: Id,
        mut value: i64,
        moved: impl Fn(&Self, i64, i64) -> Data,
    ) -> ControlFlow<()> {
        let (mut passing, unit) = (self.simplest(id), self.plan.steps[id].unit);
        let toward = if value < passing { -unit } else { unit };
        for near in (0..3)
            .map(|steps| passing.saturating_add(steps * toward))
            .take_while(move |&near| near != value)
        {
            if self.offer(moved(self, value, near))? {
                return ControlFlow::Continue(());
            }
        }
        while value.abs_diff(passing) >= 2 * unit as u64 {
            let middle = passing.midpoint(value) / unit * unit;
            if middle == passing || middle == value {
                break;
            }
            match self.offer(moved(self, value, middle))? {
                true => value = middle,
                false => passing = middle,
            }
        }
        ControlFlow::Continue(())
    }

    fn changed(&self, columns: &[Id], change: impl Fn(usize, i64) -> i64) -> Data {
        let mut data = self.best.clone();
        for &id in columns {
            let limits = self.rules.layout[id].limits;
            for index in 0..data.len(id) {
                data.set(
                    id,
                    index,
                    limits.nearest(change(index, data.get(id, index)).into()) as i64,
                );
            }
        }
        data
    }
}
