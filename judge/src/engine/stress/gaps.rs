//! Decides whether a search that found nothing has tested enough to mean something.

use super::pace::Pace;
use super::trial::Trials;
use super::{Counts, Setup};
use crate::files;
use crate::grade::input::Maker;

/// Fewer distinct inputs are too few, unless the constraints allow no more.
const ENOUGH_INPUTS: u64 = 30;
/// The constraints seem to allow no more inputs once each has been tried this often, on average.
const REPEATS_WHEN_EXHAUSTED: u64 = 4;

/// One reason why a search that found nothing is not conclusive.
pub enum Gap {
    /// There is no reference, or its answers differ where several may be right.
    NoAnswersCompared,
    /// The reference has the same text as the solution.
    SameProgram,
    /// The reference was too slow for nearly all inputs.
    SlowReference,
    NoOutput,
    FewInputs,
    /// Every input had the same answer, so they all miss the interesting cases.
    OneAnswer,
    /// This upper bound was not stated, and was taken from the examples.
    BoundFromExamples(String),
}

pub(super) fn of_search(setup: &Setup, trials: &Trials, pace: &Pace, counts: Counts) -> Vec<Gap> {
    let text = |path| files::read(path).ok();
    let own_text = setup.pair.solution.entry.sources().first().and_then(|path| text(path));
    let is_same = own_text.is_some() && own_text == setup.reference.and_then(text);
    let constraints = match trials.source.maker {
        Maker::Constraints(constraints) => Some(constraints),
        Maker::Generator(_) => None,
    };
    let is_exhausted = constraints.is_some()
        && counts.distinct > 1
        && counts.runs >= counts.distinct * REPEATS_WHEN_EXHAUSTED
        && counts.rejected <= counts.runs
        && pace.too_large.is_none();
    let has_few = counts.distinct < ENOUGH_INPUTS && !is_exhausted;
    let is_slow = pace.has_hardly_run() || (has_few && pace.too_large.is_some());
    // A checker judges each output by itself, so the reference's answers matter less.
    let compares = trials.reference.is_some() && trials.rules.checker.is_none();
    let answers = &trials.answers;
    let is_silent = compares && answers.are_all_blank();
    let is_constant = compares && !is_silent && !is_exhausted && !answers.are_varied();
    let agree = trials.reference.is_some() && !trials.answers_differ();
    let flags = [
        (!trials.checks_answers() && !agree, Gap::NoAnswersCompared),
        (compares && is_same, Gap::SameProgram),
        (is_slow, Gap::SlowReference),
        (is_silent, Gap::NoOutput),
        (has_few, Gap::FewInputs),
        (is_constant && counts.distinct > 1 && !is_slow, Gap::OneAnswer),
    ];
    let assumptions = constraints.iter().flat_map(|constraints| constraints.assumptions());
    let bounds = assumptions.filter(|assumption| assumption.caps_values);
    let mut gaps =
        Vec::from_iter(flags.into_iter().filter_map(|(holds, gap)| holds.then_some(gap)));
    // A missing bound often causes the other gaps, so it goes before those about inputs.
    let place = gaps.iter().position(|gap| matches!(gap, Gap::FewInputs | Gap::OneAnswer));
    let place = place.unwrap_or(gaps.len());
    gaps.splice(place..place, bounds.map(|bound| Gap::BoundFromExamples(bound.text.clone())));
    gaps
}
