//! Mends a drawn run to suit the rules on its spelling and on how often a value occurs.

use super::Attempt;
use crate::constraints::model::{Id, Range, Rule, Spelling};

impl Attempt<'_> {
    pub(super) fn spell(&mut self, id: Id, range: Range, run: &mut [i64]) {
        let (choices, rng, length) = (&self.plan.steps[id].choices, &mut self.rng, run.len());
        let other_than = |rng: &mut fastrand::Rng, banned: &[i64]| {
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
