//! Ranges of integers, and arithmetic on them that never leaves a possible result out.

use super::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    /// Stands for no bound. Results stop here, so sums cannot overflow.
    pub const FAR: i128 = 1 << 100;
    pub const ANY: Self = Self::new(-Self::FAR, Self::FAR);
    pub const INT: Self = Self::new(i32::MIN as i128, i32::MAX as i128);
    pub const LONG: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    pub const EITHER: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn only(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub fn around(values: impl IntoIterator<Item = i64>) -> Option<Self> {
        let ranges = values.into_iter().map(Self::only);
        ranges.reduce(|a, b| Self::new(a.low.min(b.low), a.high.max(b.high)))
    }

    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.max(self.low).min(self.high)
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        (both.low <= both.high).then_some(both)
    }

    pub fn apply(self, op: Op, other: Self) -> Self {
        let (a, b) = (self, other);
        let corners = |f: fn(i128, i128) -> i128| {
            if a.low == a.high && b.low == b.high {
                return Self::only(f(a.low, b.low));
            }
            let all = [f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)];
            Self::new(
                all.into_iter().fold(all[0], i128::min),
                all.into_iter().fold(all[0], i128::max),
            )
        };
        let truth = |surely: bool, maybe: bool| Self::new(surely.into(), maybe.into());
        let same = a.low == a.high && a == b;
        let result = match op {
            Op::Less => return truth(a.high < b.low, a.low < b.high),
            Op::AtMost => return truth(a.high <= b.low, a.low <= b.high),
            Op::Equal => return truth(same, a.meet(b).is_some()),
            Op::Differs => return truth(a.meet(b).is_none(), !same),
            Op::Add => Self::new(a.low + b.low, a.high + b.high),
            Op::Subtract => Self::new(a.low - b.high, a.high - b.low),
            Op::Multiply => corners(i128::saturating_mul),
            Op::Divide if b.low > 0 => corners(i128::div_euclid),
            Op::Remainder if b.low > 0 => match (a.single(), b.single()) {
                (Some(a), Some(b)) => Self::only(a.rem_euclid(b)),
                _ => Self::new(0, b.high - 1),
            },
            Op::Power if a.low >= 0 && b.high >= 0 => {
                corners(|base, power| base.saturating_pow(power.clamp(0, 128) as u32))
            }
            Op::Divide | Op::Remainder | Op::Power => Self::ANY,
            Op::Min | Op::And => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max | Op::Or => Self::new(a.low.max(b.low), a.high.max(b.high)),
        };
        Self::new(Self::ANY.nearest(result.low), Self::ANY.nearest(result.high))
    }
}

/// Miller and Rabin's test, with the bases that make it exact for 64 bits.
pub fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Some(number) = u64::try_from(number).ok().filter(|&n| n > 1).map(u128::from) else {
        return false;
    };
    if let Some(&factor) = BASES.iter().find(|&&base| number % base == 0) {
        return factor == number;
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let bits = (0..=odd.ilog2()).rev();
        let power =
            bits.fold(1, |x, bit| x * x % number * base.pow((odd >> bit & 1) as u32) % number);
        let squares = std::iter::successors(Some(power), |x| Some(x * x % number));
        power == 1 || squares.take(twos as usize).any(|x| x == number - 1)
    })
}
