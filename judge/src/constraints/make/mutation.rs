//! Changes an example a little. Examples hold structures that random values almost never form,
//! such as a solved puzzle, and many bugs show only close to those.

use fastrand::Rng;

use super::InputMaker;
use crate::constraints::model::{Data, Id, Kind};

const ATTEMPTS: usize = 12;

impl InputMaker {
    /// Returns `None` if no change that was tried gives a valid input.
    pub(super) fn near_example(&self, seed: u64) -> Option<Data> {
        let mut rng = Rng::with_seed(seed);
        let layout = &self.rules.layout;
        let columns: Vec<_> = layout.ids().filter(|&id| layout[id].is_value()).collect();
        (0..ATTEMPTS).find_map(|_| {
            // A larger example has more neighbours, so it is chosen more often.
            let cells = |data: &&Data| columns.iter().map(|&id| data.len(id)).sum::<usize>();
            let two = [rng.choice(&self.examples)?, rng.choice(&self.examples)?];
            let mut data = two.into_iter().max_by_key(cells)?.clone();
            for _ in 0..[1, 1, 1, 2, 2, 3, 5][rng.usize(..7)] {
                let two = [*rng.choice(&columns)?, *rng.choice(&columns)?];
                let column = two.into_iter().max_by_key(|&id| data.len(id))?;
                self.mutate(&mut rng, &mut data, column);
            }
            self.rules.refit_numbers(&mut data);
            self.rules.broken(&data).is_none().then_some(data)
        })
    }

    fn mutate(&self, rng: &mut Rng, data: &mut Data, id: Id) {
        let (layout, step, range) =
            (&self.rules.layout, &self.plan.steps[id], self.plan.ranges[id]);
        let cells = data.len(id);
        if cells == 0 {
            return;
        }
        let (at, other) = (rng.usize(..cells), rng.usize(..cells));
        let (value, other_value) = (data.get(id, at), data.get(id, other));
        let changed = match (rng.u8(..8), &step.choices, layout[id].parent()) {
            (0..=2, ..) if cells > 1 => {
                data.set(id, other, value);
                other_value
            }
            (3, ..) if cells > 1 => other_value,
            (4, _, Some(parent)) if layout[parent].kind == Kind::Length => {
                let mut marks = vec![Vec::new(); layout.columns.len()];
                self.rules.mark_in_parallel(data, parent, &[at], &mut marks);
                *data = data.without(layout, marks);
                return;
            }
            (_, Some(choices), _) => rng.choice(choices).copied().unwrap_or(value),
            (5, ..) => [0, value.saturating_neg(), value.saturating_mul(2)][rng.usize(..3)],
            _ => value.saturating_add([-2, -1, -1, 1, 1, 2][rng.usize(..6)] * step.unit),
        };
        data.set(id, at, range.nearest(changed.into()) as i64);
    }
}
