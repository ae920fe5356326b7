//! Chooses which elements, rows, vertices, calls and test cases to remove.

use std::ops::{ControlFlow, Range as Span};
use std::slice::from_ref;

use super::edit::Pointers;
use super::group::Group;
use super::Shrinker;

/// Up to this length, every stretch and every pair of elements is tried.
const SHORT: usize = 12;
/// A failure that needs nearly all of a sequence this long, as an overflow does, stays too long to
/// read. So shrinking ends once these many pieces have left it so.
const LONG: usize = 4096;
const MOST_PIECES: usize = 128;

impl Shrinker<'_, '_> {
    /// Long stretches of every group go before short ones of any, so that no group is worked
    /// through element by element while another could still be halved.
    pub(super) fn remove(&mut self, groups: &[Group]) -> ControlFlow<()> {
        let mut pieces = 1;
        loop {
            let (before, mut longest) = (self.weight.cells, 0);
            for group in groups {
                let mut instance = 0;
                // While there are many rows, it is quicker to drop some than to trim each.
                while let count @ 1.. = self.best.count(group.levels.last().copied()) {
                    if instance >= count || count > pieces.max(SHORT) {
                        longest = longest.max(count);
                        break;
                    }
                    longest = longest.max(self.remove_pieces(group, instance, pieces)?);
                    instance += 1;
                }
            }
            if self.weight.cells <= before * 3 / 4 && self.weight.cells < before {
                pieces = (pieces / 2).max(2);
            } else if pieces >= longest {
                break;
            } else if pieces >= MOST_PIECES && longest > LONG {
                return ControlFlow::Break(());
            } else {
                pieces *= 2;
            }
        }
        for group in groups {
            let instances = self.best.count(group.levels.last().copied());
            for instance in 0..if instances <= SHORT { instances } else { 0 } {
                while self.remove_few(group, instance)? {}
            }
        }
        ControlFlow::Continue(())
    }

    /// The longest member, and how many elements all can spare.
    fn extent(&self, group: &Group, instance: usize) -> (usize, usize) {
        let (mut longest, mut spare) = (0, i128::MAX);
        for &member in &group.members {
            for value in self
                .best
                .values(member, group.cells(&self.rules.layout, &self.best, member, instance))
                .take(1)
            {
                longest = longest.max(value);
                spare = spare.min(i128::from(value) - self.plan.ranges[member].low.max(0));
            }
        }
        // A bound that is far above what the input uses is lowered as a value instead.
        match longest as usize <= 4 * self.weight.cells {
            true => (longest as usize, spare.clamp(0, longest.into()) as usize),
            false => (0, 0),
        }
    }

    fn remove_pieces(
        &mut self,
        group: &Group,
        instance: usize,
        pieces: usize,
    ) -> ControlFlow<(), usize> {
        let (length, spare) = self.extent(group, instance);
        if spare == 0 || pieces > 2 * length {
            return ControlFlow::Continue(0);
        }
        let (piece, mut end) = (length.div_ceil(pieces).min(spare), length);
        while end > 0 {
            let (length, spare) = self.extent(group, instance);
            end = end.min(length);
            let start = end.saturating_sub(piece.min(spare));
            if start == end {
                break;
            }
            // A length that must stay even, or odd, can only lose an even number.
            if !self.try_removal(group, instance, from_ref(&(start..end)))?
                && (end - start) % 2 == 1
                && end - start > 2
                && self.wasted > 0
            {
                self.try_removal(group, instance, from_ref(&(start + 1..end)))?;
            }
            end = start;
        }
        ControlFlow::Continue(length)
    }

    fn remove_few(&mut self, group: &Group, instance: usize) -> ControlFlow<(), bool> {
        let (length, spare) = self.extent(group, instance);
        for first in 0..if length <= SHORT && spare > 0 { length } else { 0 } {
            for last in first..length {
                let stretch = last - first < spare
                    && self.try_removal(group, instance, from_ref(&(first..last + 1)))?;
                if stretch
                    || spare > 1
                        && last > first + 1
                        && self.try_removal(group, instance, &[first..first + 1, last..last + 1])?
                {
                    return ControlFlow::Continue(true);
                }
            }
            for other in (0..length).filter(|&other| other != first && !group.pointers.is_empty()) {
                if self.offer(self.removed(
                    group,
                    instance,
                    from_ref(&(first..first + 1)),
                    Pointers::Merge(other),
                ))? {
                    return ControlFlow::Continue(true);
                }
            }
        }
        ControlFlow::Continue(false)
    }

    fn try_removal(
        &mut self,
        group: &Group,
        instance: usize,
        spans: &[Span<usize>],
    ) -> ControlFlow<(), bool> {
        let neighbour = spans[0].start.checked_sub(1).unwrap_or(spans[0].end);
        let ways = [Pointers::Stay, Pointers::Merge(neighbour), Pointers::Drop];
        for &way in &ways[..if group.pointers.is_empty() { 1 } else { 3 }] {
            if self.offer(self.removed(group, instance, spans, way))? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }
}
