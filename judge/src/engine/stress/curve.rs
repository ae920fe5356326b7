//! What a solution uses at several sizes, and how that grows.

use crate::constraints::Shape;
use crate::model::limits::{Limit, Limits, Usage};

/// Growth by a higher power of the size is taken to be exponential.
const STEEPEST_POWER: f64 = 5.5;
/// Less than this share of the limit, beyond the start, is lost in the noise.
const NOISE: f64 = 0.01;
const TINY: u64 = 10;

pub struct Curve {
    /// `Cpu` or `Memory`.
    pub limit: Limit,
    pub limits: Limits,
    /// Sorted by size.
    pub points: Vec<Point>,
    pub size_name: String,
    pub allowed: u64,
    pub shape: Option<Shape>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub size: u64,
    /// In seconds or MiB. `None` where it broke a limit.
    pub used: Option<f64>,
}

impl Point {
    pub fn new(limit: Limit, size: u64, usage: Option<Usage>) -> Self {
        let used = |usage: Usage| match limit {
            Limit::Memory => usage.memory.mib(),
            _ => usage.cpu.as_secs_f64(),
        };
        Self { size, used: usage.map(used) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// The power of the size that it grows by. `None` if it is faster than any likely one.
    pub power: Option<f64>,
    /// The size at which it meets the limit.
    pub reach: u64,
}

impl Curve {
    pub fn add(&mut self, point: Point) {
        self.points.insert(self.points.partition_point(|other| other.size < point.size), point);
    }

    /// The limit, in the points' unit.
    pub fn most(&self) -> f64 {
        match self.limit {
            Limit::Memory => self.limits.memory.mib(),
            _ => self.limits.cpu.as_secs_f64(),
        }
    }

    /// The cost of starting the program.
    fn base(&self) -> f64 {
        self.points.iter().filter_map(|point| point.used).fold(f64::MAX, f64::min)
    }

    /// The last sizes within the limit whose cost is clearly above the start's, each with that cost.
    fn rising(&self) -> Vec<(f64, f64)> {
        let base = self.base();
        let passed: Vec<(f64, f64)> = self
            .points
            .iter()
            .map_while(|point| Some((point.size as f64, point.used? - base)))
            .collect();
        let noise = (self.most() * NOISE).max(base / 2.0).min(self.most() / 20.0);
        let start = passed.iter().rposition(|&(size, cost)| cost < noise || size == 0.0);
        passed[start.map_or(0, |last| last + 1).max(passed.len().saturating_sub(3))..].to_vec()
    }

    pub fn is_flat(&self) -> bool {
        self.rising().is_empty()
    }

    /// False if a tiny input already exceeds the limit, which suggests an endless loop.
    pub fn is_useful(&self) -> bool {
        self.growth().is_some() || self.bracket().is_some_and(|(within, _)| within > TINY)
    }

    /// The last size within the limit, and the first beyond it.
    pub fn bracket(&self) -> Option<(u64, u64)> {
        let beyond = self.points.iter().position(|point| point.used.is_none())?;
        Some((self.points[beyond.checked_sub(1)?].size, self.points[beyond].size))
    }

    /// The next size to measure, if too few sizes show the growth or the limit lies in a wide gap.
    pub fn wanted_size(&self) -> Option<u64> {
        let (within, beyond) = self.bracket()?;
        if beyond / 4 > within.max(1) {
            return Some(within.max(1).saturating_mul(beyond).isqrt())
                .filter(|&size| size > within);
        }
        Some(within.midpoint(beyond)).filter(|&size| size > within && self.rising().len() < 2)
    }

    /// `None` if no cost stands out before the limit is broken, as with an endless loop.
    pub fn growth(&self) -> Option<Growth> {
        let rising = self.rising();
        let [(small, low), .., (large, high)] = rising[..] else { return None };
        let rise = (high / low).ln();
        let power = Some(rise / (large / small).ln()).filter(|&power| power > 0.3)?;
        let headroom = ((self.most() - self.base()) / high).ln();
        let reach = match power <= STEEPEST_POWER {
            true => large * (headroom / power).exp(),
            false => large + (large - small) * headroom / rise,
        };
        let (least, most) = self.bracket().unwrap_or((0, u64::MAX));
        let power = Some(power).filter(|&power| power <= STEEPEST_POWER);
        Some(Growth { power, reach: (reach as u64).clamp(least, most) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Under a limit of 2 s, with 50 ms to start.
    fn curve(sizes: impl IntoIterator<Item = u64>, cost: impl Fn(f64) -> f64) -> Curve {
        let point =
            |size| Point { size, used: Some(0.05 + cost(size as f64)).filter(|&time| time <= 2.0) };
        Curve {
            limit: Limit::Cpu,
            limits: Limits::default(),
            points: sizes.into_iter().map(point).collect(),
            size_name: "n".into(),
            allowed: 100_000,
            shape: None,
        }
    }

    #[test]
    fn the_power_and_the_reach_leave_out_the_start() {
        for power in [1.0, 2.0, 3.0] {
            let cost = |size: f64| 1.95 * (size / 7000.0).powf(power);
            let growth = curve((0..17).map(|step| 1 << step), cost).growth().unwrap();
            assert!((growth.power.unwrap() - power).abs() < 0.01, "{growth:?}");
            assert!(growth.reach.abs_diff(7000) < 20, "{growth:?}");
        }
    }

    #[test]
    fn doubling_with_each_element_is_no_power_and_asks_for_sizes_between() {
        let cost = |size: f64| 1.95 * (size - 24.5).exp2();
        assert_eq!(curve([1, 4, 16, 32], cost).wanted_size(), Some(24));
        let growth = curve([1, 4, 16, 20, 24, 32], cost).growth().unwrap();
        assert_eq!((growth.power, growth.reach), (None, 24));
    }

    #[test]
    fn a_wide_gap_below_the_limit_is_measured() {
        let cost = |size: f64| size / 3000.0;
        assert_eq!(curve([250, 500, 1000, 100_000], cost).wanted_size(), Some(10_000));
    }

    #[test]
    fn an_endless_loop_has_no_growth() {
        let cost = |size: f64| if size > 10.0 { f64::MAX } else { 0.0 };
        assert!(!curve([1, 2, 4, 8, 16], cost).is_useful());
    }

    #[test]
    fn a_sudden_rise_at_a_large_size_is_shown_without_a_growth() {
        let curve = curve([10, 100, 1000], |size| if size > 100.0 { 9.0 } else { 0.0 });
        assert!(curve.is_useful() && curve.growth().is_none());
    }
}
