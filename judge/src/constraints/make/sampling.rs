//! Picks how one column's values are drawn in one input.

use super::values::{Pattern, Spread};
use super::{Attempt, Shape};
use crate::constraints::model::{Id, Kind, Range, Rule, REAL_UNIT};

/// How one column's values are drawn. With choices, what is drawn is a position among them.
pub struct Sampling {
    pub spread: Spread,
    pub pattern: Pattern,
    pub choices: Option<Vec<i64>>,
    pub unit: i64,
    /// A column whose values are copied where they fit.
    pub copies_from: Option<Id>,
    /// How often the values were cut down to meet a bound on their sum.
    pub cuts: u32,
    pub is_uniform: bool,
}

impl Sampling {
    pub fn positions(&self, range: Range) -> Option<Range> {
        let unit = i128::from(self.unit);
        let all = match &self.choices {
            Some(choices) => {
                let below =
                    |bound: i128| choices.partition_point(|&each| i128::from(each) < bound) as i128;
                Range::new(below(range.low), below(range.high + 1) - 1)
            }
            None => Range::new(-(-range.low).div_euclid(unit), range.high.div_euclid(unit)),
        };
        (all.low <= all.high).then_some(all)
    }

    pub fn value(&self, position: i64) -> i64 {
        self.choices
            .as_ref()
            .map_or_else(|| position * self.unit, |choices| choices[position as usize])
    }

    pub fn position(&self, value: i64) -> Option<i64> {
        match &self.choices {
            Some(choices) => choices.binary_search(&value).ok().map(|position| position as i64),
            None => Some(value / self.unit),
        }
    }
}

impl Attempt<'_> {
    pub(super) fn sampling(&mut self, id: Id) -> Sampling {
        let (layout, step, rng) = (&self.rules.layout, &self.plan.steps[id], &mut self.rng);
        let mut choices = step.choices.clone();
        for rule in self.rules.all() {
            if let Rule::Member { column, of } = *rule {
                if column == id {
                    let mut values: Vec<_> = self.data.all(of).collect();
                    values.sort_unstable();
                    values.dedup();
                    choices = Some(values);
                }
            }
        }
        let must_differ = step.varied
            || step.distinct.is_some()
            || step.sorted.is_some_and(|order| order.gap > 0);
        let is_free =
            step.per_cell.is_empty() && step.per_run.is_empty() && layout[id].parent().is_some();
        if is_free
            && !(must_differ
                && (step.distinct.is_some() || self.tendency.shape.is_exact() || rng.bool()))
        {
            choices = choices.map(|all| self.tendency.alphabet(rng, &all));
        }
        let unit =
            if self.tendency.shape == Shape::Boundaries { step.finest_unit } else { step.unit };
        let spread = match self.tendency.spread(rng) {
            _ if choices.is_some() || layout[id].kind == Kind::Bool => Spread::Whole,
            Spread::Special { .. } if layout[id].kind == Kind::Real => {
                Spread::Special { one: REAL_UNIT as i64 / unit }
            }
            spread if step.varied => spread.at_least(if self.tendency.size > 100 {
                self.tendency.size
            } else {
                self.tendency.size / 2
            }),
            spread => spread,
        };
        let pattern = match self.tendency.pattern(rng) {
            Pattern::Equal | Pattern::Runs | Pattern::Mirror | Pattern::Periodic if step.varied => {
                Pattern::Random
            }
            pattern => pattern,
        };
        let sources = layout.ids().filter(|&other| {
            layout[other].kind == layout[id].kind
                && layout[other].parent().is_some()
                && (self.made[other] || other == id)
        });
        let may_copy = !self.tendency.shape.is_exact() && rng.u8(..4) == 0;
        let copies_from = may_copy.then(|| rng.choice(sources.collect::<Vec<_>>())).flatten();
        Sampling {
            spread,
            pattern,
            choices,
            unit,
            copies_from,
            cuts: 0,
            is_uniform: rng.u8(..3) == 0,
        }
    }
}
