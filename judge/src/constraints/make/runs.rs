//! Adjusts the values drawn for one sequence to the rules on that sequence as a whole.

use std::collections::HashSet;

use fastrand::Rng;

use super::Attempt;
use crate::constraints::model::{Arrangement, Id, Range, Rule, Spelling};

impl Attempt<'_> {
    pub(super) fn adjust_run(&mut self, id: Id, range: Range, run: &mut [i64]) {
        let (choices, rng, length) = (&self.plan.steps[id].choices, &mut self.rng, run.len());
        let other_than = |rng: &mut Rng, banned: &[i64]| {
            let mut draw = || match choices {
                Some(choices) => rng.choice(choices).copied(),
                None => Some(rng.i64(range.low as i64..=range.high as i64)),
            };
            (0..20).find_map(|_| draw().filter(|value| !banned.contains(value)))
        };
        let [space, zero, open, close] = [b' ', b'0', b'(', b')'].map(i64::from);
        for rule in self.rules.all() {
            match rule {
                Rule::Spelled { letter, spelling, .. } if *letter == id => {
                    let mut depth = 0;
                    for n in 0..length {
                        let is_end = n == 0 || n + 1 == length;
                        let banned = match spelling {
                            Spelling::NoLeadingZero if n == 0 && length > 1 => zero,
                            Spelling::Trimmed if is_end => space,
                            Spelling::SingleSpaces if is_end || run[n - 1] == space => space,
                            Spelling::Palindrome => {
                                run[length - 1 - n] = run[n];
                                continue;
                            }
                            Spelling::Balanced => {
                                let opens = depth == 0 || depth < length - n && run[n] == open;
                                (run[n], depth) =
                                    if opens { (open, depth + 1) } else { (close, depth - 1) };
                                continue;
                            }
                            _ => continue,
                        };
                        if run[n] == banned {
                            run[n] = other_than(rng, &[banned]).unwrap_or(banned);
                        }
                    }
                }
                Rule::Arranged { column, arrangement } if *column == id && length > 0 => {
                    arrange(rng, arrangement, range, run);
                    if let Some(order) = self.plan.steps[id].sorted {
                        order.pattern().arrange(rng, run, false);
                    }
                }
                Rule::NonEmpty { tag, adds, removes, needs } if *tag == id => {
                    let mut held = 0;
                    for call in run.iter_mut() {
                        if held == 0 && needs.contains(call) {
                            *call = rng.choice(adds).copied().unwrap_or(*call);
                        }
                        held = (held + i64::from(adds.contains(call))
                            - i64::from(removes.contains(call)))
                        .max(0);
                    }
                }
                Rule::Count { column, values, times, .. } if *column == id => {
                    // Values that are counted by other rules are neither overwritten nor added.
                    let counted = self.rules.all().flat_map(|rule| match rule {
                        Rule::Count { column, values, .. } if *column == id => &values[..],
                        _ => &[],
                    });
                    let counted: Vec<_> = counted.copied().collect();
                    let mut found =
                        run.iter().filter(|value| values.contains(value)).count() as i128;
                    let mut places: Vec<_> =
                        (0..if times.contains(found) { 0 } else { length }).collect();
                    rng.shuffle(&mut places);
                    for n in places {
                        if found > times.high && values.contains(&run[n]) {
                            run[n] = other_than(rng, &counted)
                                .or_else(|| other_than(rng, values))
                                .unwrap_or(run[n]);
                            found -= 1;
                        } else if found < times.low
                            && !values.contains(&run[n])
                            && (!counted.contains(&run[n]) || rng.bool())
                        {
                            run[n] = rng.choice(values).copied().unwrap_or(run[n]);
                            found += 1;
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

fn arrange(rng: &mut Rng, arrangement: &Arrangement, range: Range, run: &mut [i64]) {
    let length = run.len();
    match *arrangement {
        Arrangement::Rotated => {
            run.sort_unstable();
            run.rotate_left(rng.usize(..length));
        }
        Arrangement::Majority => {
            let value = run[rng.usize(..length)];
            run[..length / 2 + 1].fill(value);
            match rng.u8(..4) {
                0 => run.rotate_left(rng.usize(..length)),
                _ => rng.shuffle(run),
            }
        }
        Arrangement::Repeats { usual, exceptions, unusual } => {
            // A value that was drawn before gives way to the nearest unused one above or below.
            let start = i128::from(run[0]);
            let mut spare =
                (start..=range.high).chain((range.low..start).rev()).map(|each| each as i64);
            let (mut used, mut rest) = (HashSet::new(), &mut *run);
            while let Some(&drawn) = rest.first() {
                let times = if used.len() < exceptions { unusual } else { usual };
                let most = times.nearest(rest.len().min(1 << rng.u8(..6)) as i128);
                let count =
                    rng.usize(times.low.max(1) as usize..=most.max(1) as usize).min(rest.len());
                let mut values = [drawn].into_iter().chain(&mut spare);
                let Some(value) = values.find(|&value| used.insert(value)) else { break };
                let own;
                (own, rest) = rest.split_at_mut(count);
                own.fill(value);
            }
            rng.shuffle(run);
        }
    }
}
