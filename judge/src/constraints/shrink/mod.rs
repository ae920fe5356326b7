//! Makes a failing input small by editing its columns. A candidate is built only when its turn
//! comes, and is tried only if it is valid and smaller than the best so far.

mod edit;
mod group;
mod removal;
mod values;

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::make::Plan;
use super::model::{Data, Id, Kind};
use super::rules::Rules;

/// Rounds that only lower values. Two values that must stay close would otherwise creep down.
const IDLE_ROUNDS: usize = 4;
/// The cells that invalid candidates may cost in a row. They never reach the caller's deadline.
const MOST_WASTED: usize = 20_000_000;

/// Says whether a candidate still fails, or that time is up.
pub type Test<'a> = dyn FnMut(&[u8]) -> ControlFlow<(), bool> + 'a;

/// How large an input is. Every accepted edit lowers it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    cells: usize,
    /// How far the values are from the simplest ones.
    distance: u128,
}

struct Shrinker<'a, 't> {
    rules: &'a Rules,
    plan: &'a Plan,
    write: &'a dyn Fn(&Data) -> Vec<u8>,
    still_fails: &'a mut Test<'t>,
    best: Data,
    weight: Weight,
    tried: HashSet<u64>,
    wasted: usize,
}

/// The smallest input found, if any is smaller, and whether every edit was tried.
pub fn shrink(
    rules: &Rules,
    plan: &Plan,
    write: &dyn Fn(&Data) -> Vec<u8>,
    best: Data,
    still_fails: &mut Test,
) -> (Option<Data>, bool) {
    let mut shrinker = Shrinker {
        rules,
        plan,
        write,
        still_fails,
        best,
        weight: Weight::default(),
        tried: HashSet::new(),
        wasted: 0,
    };
    let first = shrinker.weigh(&shrinker.best);
    shrinker.weight = first;
    let finished = shrinker.run().is_continue();
    ((shrinker.weight < first).then_some(shrinker.best), finished)
}

impl Shrinker<'_, '_> {
    fn run(&mut self) -> ControlFlow<()> {
        let groups = group::groups(self.rules);
        let mut idle = 0;
        while idle < IDLE_ROUNDS {
            let before = self.weight;
            self.remove(&groups)?;
            self.remove(&group::twins(&self.rules.layout, &groups, &self.best))?;
            // Lowering values is slow, and pointless for elements that can still go.
            if self.weight.cells > before.cells / 2 {
                self.lower_values()?;
            }
            if self.weight == before {
                break;
            }
            idle = if self.weight.cells < before.cells { 0 } else { idle + 1 };
        }
        ControlFlow::Continue(())
    }

    /// Keeps the candidate if it is valid, smaller and still fails.
    fn offer(&mut self, mut candidate: Data) -> ControlFlow<(), bool> {
        self.rules.refit_numbers(&mut candidate);
        let weight = self.weigh(&candidate);
        self.wasted += self.weight.cells;
        if self.wasted > MOST_WASTED.max(32 * self.weight.cells) {
            return ControlFlow::Break(());
        }
        if weight >= self.weight || self.rules.broken(&candidate).is_some() {
            return ControlFlow::Continue(false);
        }
        let text = (self.write)(&candidate);
        if !self.tried.insert(xxhash_rust::xxh3::xxh3_64(&text)) {
            return ControlFlow::Continue(false);
        }
        self.wasted = 0;
        let fails = (self.still_fails)(&text)?;
        if fails {
            (self.best, self.weight) = (candidate, weight);
        }
        ControlFlow::Continue(fails)
    }

    fn weigh(&self, data: &Data) -> Weight {
        let layout = &self.rules.layout;
        let distance = |id: Id| {
            let simplest = self.simplest(id);
            data.all(id).map(|value| u128::from(value.abs_diff(simplest))).sum::<u128>()
        };
        Weight {
            cells: layout.ids().map(|id| data.len(id)).sum(),
            distance: layout.ids().filter(|&id| layout[id].is_value()).map(distance).sum(),
        }
    }

    fn simplest(&self, id: Id) -> i64 {
        let (range, step) = (self.plan.ranges[id], &self.plan.steps[id]);
        let Some(choices) = &step.choices else { return range.nearest(0) as i64 };
        let goal = match self.rules.layout[id].kind {
            Kind::Char => b"aA0.".map(i64::from).into_iter().find(|each| choices.contains(each)),
            _ => None,
        };
        goal.or_else(|| choices.iter().copied().min_by_key(|each| each.unsigned_abs())).unwrap_or(0)
    }
}
