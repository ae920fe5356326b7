//! Runs of numbers in the patterns that find bugs.

use fastrand::Rng;

use super::Shape;
use crate::constraints::model::Range;

/// What the columns of one input share, so that their values meet: a target is only a test if it
/// is about as large as the elements.
#[derive(Clone, Copy)]
pub struct Tendency {
    pub shape: Shape,
    pub size: u64,
    pub is_huge: bool,
    spread: Spread,
    /// Ranks letters, so that all strings get the same few.
    alphabet: u64,
}

/// The part of a range that values come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Within this distance of zero, or of the end nearest to it.
    Near(u64),
    /// As `Near`, on one side of zero only.
    Side(u64, bool),
    Top(u64),
    Ends(u64),
    /// The values at which programs often go wrong. `one` is the position of the number 1.
    Special {
        one: i64,
    },
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Random,
    Ascending,
    Descending,
    Equal,
    Runs,
    Mirror,
    Periodic,
    Mountain,
}

impl Tendency {
    pub fn new(rng: &mut Rng, size: u64, shape: Shape) -> Self {
        let is_huge = shape == Shape::Mixed && rng.u8(..4) == 0 || shape == Shape::Extremes;
        let mut tendency =
            Self { shape, size, is_huge, spread: Spread::Whole, alphabet: rng.u64(..) };
        tendency.spread = tendency.fresh_spread(rng);
        tendency
    }

    fn fresh_spread(&self, rng: &mut Rng) -> Spread {
        match self.shape {
            Shape::Extremes | Shape::HeavyPath => Spread::Top(0),
            Shape::Boundaries => Spread::Special { one: 1 },
            Shape::Ties => Spread::Side(rng.u64(1..4), true),
            Shape::FewValues => Spread::Near(1),
            Shape::Equal => Spread::Side(1, true),
            shape if shape.is_exact() => Spread::Whole,
            _ if self.is_huge => match rng.u8(..7) {
                0 | 1 => Spread::Whole,
                2 => Spread::Top(rng.u64(..4)),
                3 | 4 => Spread::Ends(rng.u64(..3)),
                _ => Spread::Near(1 << (rng.u32(4..62) / rng.u32(1..3))),
            },
            _ => {
                let size = self.size.min(u32::MAX.into());
                let reach = [1, 2, 3, 4, 6, size / 2 + 1, size, size + 2, 2 * size + 2, 10 * size]
                    [rng.usize(..10)];
                match rng.u8(..8) {
                    0 | 1 => Spread::Side(reach, true),
                    2 => Spread::Side(reach, false),
                    _ => Spread::Near(reach),
                }
            }
        }
    }

    pub fn spread(&self, rng: &mut Rng) -> Spread {
        if rng.u8(..3) == 0 {
            self.fresh_spread(rng)
        } else {
            self.spread
        }
    }

    pub fn pattern(&self, rng: &mut Rng) -> Pattern {
        use Pattern::{Ascending, Descending, Equal, Mirror, Mountain, Periodic, Random, Runs};
        match self.shape {
            Shape::Ascending => Ascending,
            Shape::Descending => Descending,
            Shape::Equal => Equal,
            shape if shape.is_exact() => Random,
            _ => *[Ascending, Descending, Equal, Runs, Runs, Mirror, Periodic, Mountain]
                .get(rng.usize(..20))
                .unwrap_or(&Random),
        }
    }

    /// A few of the choices, or all. Punctuation usually means something, so it is favoured.
    pub fn alphabet(&self, rng: &mut Rng, choices: &[i64]) -> Vec<i64> {
        let count = match self.shape {
            Shape::FewValues | Shape::Ties => 2,
            shape if shape.is_exact() => choices.len(),
            _ => [1, 2, 2, 2, 3, 3, 4, 6, usize::MAX, usize::MAX]
                [if rng.u8(..4) == 0 { rng.usize(..10) } else { self.alphabet as usize % 10 }],
        };
        let mut few = choices.to_vec();
        if count < few.len() && !(few.len() <= 4 && rng.bool()) {
            let rank = |&value: &i64| {
                let is_plain = u8::try_from(value).is_ok_and(|byte| byte.is_ascii_alphanumeric());
                let is_early = self.alphabet >> 8 & 1 == 0
                    && matches!(u8::try_from(value), Ok(b'a'..=b'c' | b'A' | b'0' | b'1'));
                Rng::with_seed(self.alphabet ^ value as u64).u32(..)
                    >> if is_early {
                        6
                    } else if is_plain {
                        0
                    } else {
                        4
                    }
            };
            few.sort_by_cached_key(rank);
            few.truncate(count);
            few.sort_unstable();
        }
        few
    }
}

impl Spread {
    pub fn draw(self, rng: &mut Rng, range: Range) -> i64 {
        let zero = range.nearest(0);
        let (low, high) = match self {
            Self::Near(reach) => (zero - i128::from(reach), zero + i128::from(reach)),
            Self::Side(reach, is_up) if is_up || zero == range.low => {
                (zero, zero + i128::from(reach))
            }
            Self::Side(reach, _) => (zero - i128::from(reach), zero),
            Self::Ends(reach) if rng.bool() => (range.low, range.low + i128::from(reach)),
            Self::Top(reach) | Self::Ends(reach) => (range.high - i128::from(reach), range.high),
            Self::Special { one } => {
                let (one, sign) =
                    (i128::from(one), if range.low < 0 && rng.bool() { -1 } else { 1 });
                let power = 1 << rng.u32(..=range.high.max(-range.low).max(1).ilog2());
                let centre = [range.low, range.high, 0, sign * one, sign * power][rng.usize(..5)];
                (centre - 1, centre + 1)
            }
            Self::Whole => (range.low, range.high),
        };
        rng.i64(range.nearest(low) as i64..=range.nearest(high) as i64)
    }

    pub fn at_least(self, least: u64) -> Self {
        match self {
            Self::Near(reach) => Self::Near(reach.max(least)),
            Self::Side(reach, is_up) => Self::Side(reach.max(least), is_up),
            Self::Top(reach) => Self::Top(reach.max(least)),
            Self::Ends(reach) => Self::Ends(reach.max(least)),
            Self::Special { .. } | Self::Whole => Self::Whole,
        }
    }
}

impl Pattern {
    /// Only reorders where the values must stay distinct.
    pub fn arrange(self, rng: &mut Rng, run: &mut [i64], is_distinct: bool) {
        let length = run.len();
        match self {
            _ if length < 2 => {}
            Self::Ascending => run.sort_unstable(),
            Self::Descending => run.sort_unstable_by(|a, b| b.cmp(a)),
            Self::Mountain => {
                rng.shuffle(run);
                let (up, down) = run.split_at_mut(rng.usize(..length));
                up.sort_unstable();
                down.sort_unstable_by(|a, b| b.cmp(a));
            }
            _ if is_distinct => rng.shuffle(run),
            Self::Equal => run.fill(run[0]),
            Self::Runs => (1..length).filter(|_| rng.u8(..3) > 0).for_each(|n| run[n] = run[n - 1]),
            Self::Mirror => (0..length / 2).for_each(|n| run[length - 1 - n] = run[n]),
            Self::Periodic => {
                let period = rng.usize(2..=length.min(4));
                (period..length).for_each(|n| run[n] = run[n - period]);
            }
            Self::Random => {}
        }
    }
}
