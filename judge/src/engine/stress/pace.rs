//! Decides how much time the reference gets, and which inputs are skipped because it is too slow.

use std::time::Duration;

use crate::constraints::Shape;
use crate::grade::input::Draw;

/// Beyond its start, the reference gets this for one input, or a fortieth of the search's time.
const LEAST_TIME: Duration = Duration::from_millis(250);
/// The most that it gets is this, or the search's time if that is longer.
const MOST_TIME: Duration = Duration::from_secs(4);
/// Inputs up to this size are never skipped.
const TINY: u64 = 3;

#[derive(Clone, Copy)]
pub struct Pace {
    time: Duration,
    most_time: Duration,
    /// Whether the reference has answered once, which shows how long it takes to start.
    pub is_calibrated: bool,
    /// For each `Kind` of input, the size from which inputs are skipped.
    size_caps: [u64; 3],
    /// The smallest size at which the reference exceeded a limit.
    pub too_large: Option<u64>,
    /// How many generated inputs the reference answered, and how many tiny ones it did not.
    answers: u64,
    tiny_timeouts: u64,
}

/// A reference that is too slow for one kind of input may still be fast on another of that size.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    SmallNumbers,
    HugeNumbers,
    ManyTests,
}

fn kind(draw: Draw) -> Kind {
    match draw.shape {
        Some(Shape::ManyTests) => Kind::ManyTests,
        Some(shape) if shape.has_huge_numbers() => Kind::HugeNumbers,
        _ => Kind::SmallNumbers,
    }
}

impl Pace {
    pub fn new(search_time: Duration) -> Self {
        Self {
            time: LEAST_TIME.max(search_time / 40),
            most_time: MOST_TIME.max(search_time),
            is_calibrated: false,
            size_caps: [u64::MAX; 3],
            too_large: None,
            answers: 0,
            tiny_timeouts: 0,
        }
    }

    /// The reference's time for the next input.
    pub fn time(&self) -> Duration {
        if self.is_calibrated {
            self.time
        } else {
            self.most_time
        }
    }

    /// Takes the time of the reference's first answer. Later calls do nothing.
    pub fn calibrate(&mut self, first_time: Duration) {
        if !std::mem::replace(&mut self.is_calibrated, true) {
            self.time += 2 * first_time;
        }
    }

    pub fn count_answer(&mut self) {
        self.answers += 1;
    }

    pub fn skips(&self, draw: Draw) -> bool {
        draw.size >= self.size_caps[kind(draw) as usize]
    }

    /// Lowers a size cap after the reference exceeded a limit. If it is too slow for most of the
    /// tiny inputs, it gets more time instead.
    pub fn back_off(&mut self, draw: Draw) {
        let size = draw.size;
        self.too_large = Some(self.too_large.map_or(size, |old| old.min(size)));
        match kind(draw) {
            Kind::SmallNumbers if size <= TINY => {
                self.tiny_timeouts += 1;
                if self.tiny_timeouts >= self.answers {
                    self.time = (self.time * 4).min(self.most_time).max(self.time);
                }
            }
            Kind::SmallNumbers => {
                let cap = (size - size / 4).max(TINY + 1);
                self.size_caps = self.size_caps.map(|old| old.min(cap));
            }
            other => {
                let cap = &mut self.size_caps[other as usize];
                *cap = (*cap).min(size / 2);
            }
        }
    }

    pub fn has_never_answered(&self) -> bool {
        self.answers == 0 && self.too_large.is_some()
    }

    /// Whether the reference could answer only tiny inputs, or not even most of those.
    pub fn has_hardly_run(&self) -> bool {
        self.has_never_answered()
            || self.size_caps[Kind::SmallNumbers as usize] <= TINY + 1
            || self.tiny_timeouts * 4 > self.answers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(size: u64, shape: Shape) -> Draw {
        Draw { seed: 0, size, shape: Some(shape) }
    }

    #[test]
    fn a_timeout_on_a_batch_or_on_huge_numbers_skips_no_other_input() {
        let mut pace = Pace::new(Duration::from_secs(10));
        pace.count_answer();
        pace.back_off(draw(40, Shape::ManyTests));
        pace.back_off(draw(2, Shape::Extremes));
        assert!(pace.skips(draw(20, Shape::ManyTests)) && pace.skips(draw(1, Shape::Mixed)));
        assert!(!pace.skips(draw(100, Shape::Small)) && !pace.has_hardly_run());
        pace.back_off(draw(5, Shape::Small));
        assert!(pace.skips(draw(4, Shape::ManyTests)) && pace.has_hardly_run());
    }

    #[test]
    fn a_rare_endless_loop_does_not_give_the_reference_more_time() {
        let mut pace = Pace::new(Duration::from_secs(10));
        pace.calibrate(Duration::ZERO);
        let mut slow = pace;
        slow.back_off(draw(1, Shape::Small));
        (0..10).for_each(|_| pace.count_answer());
        pace.back_off(draw(1, Shape::Small));
        assert_eq!((pace.time(), slow.time()), (LEAST_TIME, 4 * LEAST_TIME));
    }
}
