//! Packs many small test cases into one input, so that one run of a program tries them all.

use anyhow::Result;
use fastrand::Rng;

use super::{InputMaker, Shape};
use crate::constraints::model::{Data, Id};

/// Test cases are generated in groups of up to this many, which share their patterns.
const GROUP: u64 = 16;
/// Each group takes one of these as the largest size of a test case.
const SIZES: [u64; 8] = [2, 3, 4, 6, 8, 10, 12, 16];

impl InputMaker {
    /// `size` is the total size of the test cases in the sequence `tests`.
    pub(super) fn many_tests(&self, tests: Id, seed: u64, size: u64) -> Result<Data> {
        let (mut rng, mut groups) = (Rng::with_seed(seed), Vec::new());
        let (mut room, mut total) = (self.plan.ranges[tests].high as i64, 0);
        while groups.is_empty() || room > 0 && total < size {
            let shape = if rng.u8(..3) == 0 { Shape::Ties } else { Shape::Small };
            let each = SIZES[rng.usize(..SIZES.len())].min(size);
            let group = self.generate(rng.u64(..), each, shape, Some(GROUP.min(room as u64)))?;
            room -= group.get(tests, 0);
            total += self.capacity.size(&self.rules, &group).max(1);
            groups.push(group);
        }
        // Together the groups may exceed a bound on a sum. One group alone is valid.
        loop {
            let joined = self.join(tests, &groups);
            if groups.len() == 1 || self.rules.broken(&joined).is_none() {
                return Ok(joined);
            }
            groups.truncate(groups.len() * 2 / 3);
        }
    }

    fn join(&self, tests: Id, groups: &[Data]) -> Data {
        let (layout, mut all) = (&self.rules.layout, groups[0].clone());
        for group in &groups[1..] {
            let more = group.get(tests, 0);
            for id in layout.ids() {
                match layout[id].parent() {
                    Some(_) => group.all(id).for_each(|value| all.push(id, value)),
                    None if id == tests => all.extend_last(id, more as usize),
                    None => all.set(id, 0, all.get(id, 0) + more),
                }
            }
        }
        all
    }
}
