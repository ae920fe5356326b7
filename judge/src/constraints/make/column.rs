//! Fills one column: draws each run in a pattern, then redraws the cells that break a rule.

use std::collections::HashSet;
use std::ops::Range as Span;

use super::plan::Order;
use super::sampling::Sampling;
use super::values::Spread;
use super::{Attempt, Role, Shape};
use crate::constraints::check;
use crate::constraints::model::{Cell, Evaluator, Expr, Id, Range, Rule, MOST_ELEMENTS};

/// Values tried for a cell before the attempt is given up.
const TRIES: i64 = 80;

impl Attempt<'_> {
    /// `None` when what is already made leaves no room for it.
    pub(super) fn column(&mut self, id: Id) -> Option<()> {
        if !self.made[id] && !self.structure(id)? {
            let mut sampling = self.sampling(id);
            let is_over = |attempt: &Self| {
                attempt.plan.steps[id]
                    .totals
                    .iter()
                    .any(|rule| check::breach(&attempt.rules.layout, &attempt.data, rule).is_some())
            };
            self.fill(id, &sampling)?;
            while sampling.cuts < 24 && is_over(self) {
                sampling.cuts += 1 + sampling.cuts / 4;
                self.data.clear(id);
                self.fill(id, &sampling)?;
            }
        }
        self.made[id] = true;
        (!self.rules.layout[id].is_sequence() || self.data.count(Some(id)) <= 2 * MOST_ELEMENTS)
            .then_some(())
    }

    fn fill(&mut self, id: Id, sampling: &Sampling) -> Option<()> {
        let (layout, plan) = (&self.rules.layout, self.plan);
        let (step, levels) = (&plan.steps[id], &layout[id].ancestors);
        let counted = self.rules.all().find_map(|rule| match rule {
            Rule::Count { column, within, .. } if *column == id => Some(*within),
            _ => None,
        });
        let scope = step.distinct.or(counted).or(layout[id].parent());
        let outer = scope.map_or(0, |sequence| layout[sequence].ancestors.len());
        let wide = if scope == layout[id].parent() { &[][..] } else { &step.per_run };
        let per_cell: Vec<_> = step.per_cell.iter().chain(wide).collect();
        let mut evaluator = Evaluator::new(layout, &plan.ranges);
        let (mut holders, mut path) = (vec![0; levels.len()], vec![0; levels.len()]);
        let mut used = HashSet::new();
        for run in 0..scope.map_or(1, |sequence| self.data.len(sequence)) {
            let span = scope.map_or(0..1, |sequence| self.data.inside(layout, id, sequence, run));
            if span.is_empty() {
                continue;
            }
            self.data.advance(levels, span.start, &mut holders, &mut path);
            let range = self.narrow(
                &mut evaluator,
                &mut step.per_run.iter(),
                &path[..outer],
                (id, None),
                plan.ranges[id],
            )?;
            let mut values = self.draw_run(id, sampling, range, span.clone())?;
            self.adjust_run(id, range, &mut values);
            used.clear();
            for &other in step.avoids.iter().filter(|&&other| self.made[other]) {
                used.extend(self.data.values(other, self.data.span(layout[other].parent()?, run)));
            }
            for (index, mut value) in span.zip(values) {
                if !per_cell.is_empty() || !step.avoids.is_empty() {
                    self.data.advance(levels, index, &mut holders, &mut path);
                    let at = (id, Some(index));
                    let mut room = None;
                    for tries in 0.. {
                        let fits = |(expr, cell): &&(Expr, Cell)| {
                            !evaluator.bind(&self.data, cell, &path)
                                || evaluator.allows(&self.data, expr, at, Range::only(value))
                        };
                        if per_cell.iter().all(fits)
                            && (step.distinct.is_none() || used.insert(value))
                        {
                            break;
                        }
                        if room.is_none() {
                            room = sampling.positions(self.narrow(
                                &mut evaluator,
                                &mut per_cell.iter().copied(),
                                &path,
                                at,
                                range,
                            )?);
                        }
                        let room = room.filter(|_| tries < TRIES)?;
                        value = sampling.value(self.redraw(
                            id,
                            sampling,
                            room,
                            sampling.position(value)?,
                            tries,
                        ));
                    }
                }
                self.data.push(id, value);
            }
        }
        Some(())
    }

    fn narrow(
        &self,
        evaluator: &mut Evaluator,
        conditions: &mut dyn Iterator<Item = &(Expr, Cell)>,
        path: &[usize],
        at: (Id, Option<usize>),
        mut range: Range,
    ) -> Option<Range> {
        for (expr, cell) in conditions {
            if evaluator.bind(&self.data, cell, path) {
                range = evaluator.narrow(&self.data, expr, at, range)?;
            }
        }
        Some(range)
    }

    /// First a fresh value, then its neighbours in turn, which finds even numbers and primes.
    fn redraw(&mut self, id: Id, sampling: &Sampling, room: Range, last: i64, tries: i64) -> i64 {
        let is_size = self.plan.steps[id].role == Role::Size;
        let next = i128::from(last) + 1;
        match tries % 20 {
            _ if is_size && tries < TRIES / 2 && room.contains(last.into()) => room.nearest(
                i128::from(last) + i128::from(if tries % 2 == 0 { -tries - 1 } else { tries + 1 }),
            ) as i64,
            _ if is_size => room.nearest(if tries == 0 { last.into() } else { next }) as i64,
            0 if tries == 0 => self.spread_in(id, sampling, room).draw(&mut self.rng, room),
            1.. if room.contains(next) => next as i64,
            _ => Spread::Near(self.tendency.size.saturating_add(tries as u64))
                .draw(&mut self.rng, room),
        }
    }

    /// A narrow range, such as the positions in an array, is usually drawn from whole.
    fn spread_in(&self, id: Id, sampling: &Sampling, room: Range) -> Spread {
        let step = &self.plan.steps[id];
        let is_relative = !step.per_run.is_empty() || !step.per_cell.is_empty();
        let is_narrow = room.high - room.low <= 2 * i128::from(self.tendency.size);
        match is_relative
            && is_narrow
            && !sampling.is_uniform
            && !self.tendency.shape.is_exact()
            && self.tendency.shape != Shape::Ties
        {
            true => Spread::Whole,
            false => sampling.spread,
        }
    }

    fn draw_run(
        &mut self,
        id: Id,
        sampling: &Sampling,
        range: Range,
        span: Span<usize>,
    ) -> Option<Vec<i64>> {
        let (step, count) = (&self.plan.steps[id], span.len());
        let mut room = sampling.positions(range)?;
        let is_exact = self.tendency.shape.is_exact();
        let is_size = match step.role {
            Role::Size => step.distinct.is_none(),
            Role::Bound => !self.tendency.is_huge || !is_exact && self.rng.bool(),
            Role::Value => is_exact && self.capacity.is_measured(id),
        };
        if is_size {
            let target =
                i128::from(self.targets[id]) * 3i128.pow(sampling.cuts) / 4i128.pow(sampling.cuts);
            // A graph that needs `n - 1` edges should often have more.
            let slack =
                if range.low > self.plan.ranges[id].low && !is_exact { range.low } else { 0 };
            let top = sampling
                .positions(Range::new(range.low, target + slack))
                .map_or(room.low, |below| below.high.min(room.high));
            let mut draw =
                |_| match is_exact || sampling.is_uniform || count == 1 && self.rng.u8(..3) == 0 {
                    true => sampling.value(top as i64),
                    false => sampling.value(self.rng.i64(room.low as i64..=top as i64)),
                };
            return Some((0..count).map(&mut draw).collect());
        }
        // With the gaps taken out of the range and put back after sorting, any draw will do.
        let gap = step.sorted.map_or(0, |order| {
            order.gap.div_euclid(sampling.unit) + i64::from(order.gap % sampling.unit > 0)
        });
        let gap = i128::from(gap.max(step.distinct.is_some().into()));
        room.high -= gap * (count as i128 - 1);
        (room.low <= room.high).then_some(())?;
        let zero = room.nearest(0);
        room = Range::new(
            zero - ((zero - room.low) >> (3 * sampling.cuts)),
            zero + ((room.high - zero) >> (3 * sampling.cuts)),
        );
        let spread = self.spread_in(id, sampling, room);
        let mut run: Vec<_> = (0..count).map(|_| spread.draw(&mut self.rng, room)).collect();
        if self.tendency.shape == Shape::Equal
            && self.rules.layout[id].parent().is_some()
            && !step.varied
        {
            run.fill(room.nearest(if sampling.choices.is_some() { 0 } else { 1 }) as i64);
        } else if let Some(source) =
            sampling.copies_from.filter(|&source| self.data.len(source) > 0)
        {
            let start = self.rng.usize(..self.data.len(source));
            let is_sum = self.rules.layout[id].parent().is_none() && self.rng.bool();
            let extra = if is_sum {
                self.data.get(source, self.rng.usize(..self.data.len(source)))
            } else {
                0
            };
            for (cell, value) in
                run.iter_mut().zip(self.data.values(source, start..self.data.len(source)))
            {
                *cell = sampling
                    .position(value.saturating_add(extra))
                    .filter(|&each| room.contains(each.into()))
                    .unwrap_or(*cell);
            }
        }
        if gap > 0 {
            run.sort_unstable();
            run.iter_mut()
                .zip(0..)
                .for_each(|(cell, n)| *cell = (i128::from(*cell) + gap * n) as i64);
        }
        let pattern = step.sorted.map_or(sampling.pattern, Order::pattern);
        pattern.arrange(&mut self.rng, &mut run, gap > 0);
        run.iter_mut().for_each(|cell| *cell = sampling.value(*cell));
        Some(run)
    }
}
