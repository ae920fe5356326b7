//! The seed and the size of each run's input. They depend on nothing but the user's seed and the
//! run's number, so a search can be repeated on any machine.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::constraints::Shape;

/// Sizes first climb one by one, up to this.
const GENTLE_SIZE: u64 = 10;
/// A generator's largest size then doubles after these many runs.
const RUNS_A_DOUBLING: u64 = 100;
const DOUBLINGS: u64 = 7;
const LARGEST_FOR_GENERATORS: u64 = 1000;
/// Larger inputs from constraints are left to the worst cases.
const DOUBLINGS_FOR_CONSTRAINTS: u32 = 11;

/// The total size of the small test cases in one input.
const LARGEST_BATCH: u64 = 4096;

#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
    /// `None` for a generator, which picks its own.
    pub shape: Option<Shape>,
}

impl Draw {
    pub fn for_generator(seed: u64, run: u64) -> Self {
        const RUNS_A_SIZE: u64 = 16;
        let size = match run.checked_sub(RUNS_A_SIZE * GENTLE_SIZE) {
            None => 1 + run / RUNS_A_SIZE,
            Some(later) => {
                // Half of the runs stay small: they are quick, and dense with edge cases.
                let doublings = (1 + later / RUNS_A_DOUBLING).min(DOUBLINGS);
                let ceiling = GENTLE_SIZE << (run % 2 * (1 + mix(seed, run, 1) % doublings));
                (3 + mix(seed, run, 2) % (ceiling - 2)).min(LARGEST_FOR_GENERATORS)
            }
        };
        Self { seed: mix(seed, run, 0), size, shape: None }
    }

    /// Each doubling of the size is half as likely as the last, so that all cost about the same.
    pub fn for_constraints(seed: u64, run: u64, shapes: &[Shape], has_tests: bool) -> Self {
        const RUNS_A_SIZE: u64 = 4;
        let size = if run < RUNS_A_SIZE * GENTLE_SIZE {
            1 + run / RUNS_A_SIZE
        } else {
            let doublings = mix(seed, run, 1).trailing_zeros().min(DOUBLINGS_FOR_CONSTRAINTS);
            2 + mix(seed, run, 2) % (8 << doublings)
        };
        let shape = match run % 16 {
            0 | 4 | 8 => Shape::Small,
            2 | 10 => Shape::NearExample,
            6 => Shape::Ties,
            14 => Shape::Boundaries,
            7 | 15 if !shapes.is_empty() => shapes[mix(seed, run, 5) as usize % shapes.len()],
            1 | 5 | 9 | 13 if has_tests && run >= RUNS_A_SIZE * GENTLE_SIZE => Shape::ManyTests,
            _ => Shape::Mixed,
        };
        let size = match shape {
            // Batches grow slowly, so that a slow reference times out on a small one first.
            Shape::ManyTests => {
                let most = (GENTLE_SIZE << (run / 16).min(10)).min(LARGEST_BATCH);
                most - mix(seed, run, 2) % (most * 3 / 4)
            }
            _ => size,
        };
        Self { seed: mix(seed, run, 0), size, shape: Some(shape) }
    }

    /// Sizes that double up to the largest that a generator is asked for.
    pub fn largest_for_generator(seed: u64) -> Vec<Self> {
        let draw = |step| Self {
            seed: mix(seed, step, 4),
            size: (GENTLE_SIZE << step).min(LARGEST_FOR_GENERATORS),
            shape: None,
        };
        (0..=DOUBLINGS).map(draw).collect()
    }

    pub fn largest_for_constraints(seed: u64, size: u64, shapes: &[Shape]) -> Vec<Self> {
        let draw = |&shape| Self { seed: mix(seed, 0, 4), size, shape: Some(shape) };
        shapes.iter().map(draw).collect()
    }

    /// One of the further inputs that shrinking asks for.
    pub fn extra(self, index: u64, size: u64) -> Self {
        Self { seed: mix(self.seed, index, 3), size, shape: self.shape.map(|_| Shape::Mixed) }
    }
}

/// Fits a signed 32-bit integer, which is what a generator is likely to parse its seed as.
fn mix(seed: u64, index: u64, purpose: u64) -> u64 {
    xxh3_64_with_seed([index.to_le_bytes(), purpose.to_le_bytes()].as_flattened(), seed) >> 33
}
