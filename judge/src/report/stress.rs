//! The report of a stress test. Its first line says what was found, and how far to trust that.

use super::curve::{self, grouped};
use super::page::{paint, Page, CAUTION, FAINT, GOOD};
use super::reading::{self, preview};
use super::{checker_note, counterexample, escape, failure, words};
use crate::constraints::Constraints;
use crate::engine::stress::{
    doubt, Counterexample, Counts, Finding, FoundIn, Gap, Largest, Shrinking, Stress,
};
use crate::grade::Reason;
use crate::model::Problem;

const CUT_SHORT: &str = "shrinking stopped early, so a smaller input may fail too";
const ONLY_REGENERATED: &str =
    "there is no validator and there are no constraints, so only smaller generator sizes were \
    tried; give --validator FILE or --statement FILE to let the judge also remove parts of the input";
const EXCLUDE_INPUT: &str = "if the problem does not allow this input, add the missing rule with \
    --constraint LINE, or with an `assert` in the reference";
const NEEDS_SANITIZER: &str = "no answer could be compared on this input, and only the build with \
    sanitizers fails on it; give --sanitize to `judge run` to see the same error";
const GENERATED_INPUT_FAILS: &str =
    "the solution also fails on the generator's own input; only the shrunk input may be invalid";
const KEEPS_STATE: &str =
    "the solution answers differently after other calls in the same process, \
    so later calls ran in separate processes; a site that runs all cases in one process will fail it";

pub fn page(stress: &Stress, problem: &Problem, seed: u64, verbose: bool) -> Page {
    let mut page = Page::default();
    if verbose && !matches!(stress.finding, Finding::DidNotBuild(_)) {
        let (style, reason) =
            (words::style(stress.style.style), words::style_reason(stress.style.reason));
        page.line(format!("The solution {style}, because {reason}."));
        stress.constraints.iter().for_each(|constraints| reading::lines(&mut page, constraints));
        page.gap();
    }
    match &stress.finding {
        Finding::Nothing => {
            summary(&mut page, stress, problem, seed);
            stress.curve.iter().for_each(|curve| curve::show(&mut page, curve));
        }
        Finding::DidNotBuild(error) => {
            let judgement = Reason::DidNotBuild(error.as_str().into()).into();
            failure::headline(&mut page, "the solution", &judgement);
        }
        Finding::Broken(what, input, judgement) => {
            failure::headline(&mut page, &escape::line(what), judgement);
            page.quote("input", &preview(input));
            failure::evidence(&mut page, judgement, false);
        }
        Finding::Counterexample(found) => {
            counterexample::show(&mut page, found, problem);
            stress.curve.iter().for_each(|curve| curve::show(&mut page, curve));
            summary(&mut page, stress, problem, seed);
        }
    }
    // The first gap is already in the first line.
    for note in notes(stress, problem).into_iter().skip(stress.gaps.len().min(1)) {
        page.note(&note);
    }
    stress.constraints.iter().for_each(|constraints| unchecked(&mut page, constraints, stress));
    page
}

/// Says how the counterexample was found, or else what was tested.
pub(super) fn summary(page: &mut Page, stress: &Stress, problem: &Problem, seed: u64) {
    let Counts { runs, tests, distinct, most_cells, .. } = stress.counts;
    let runs = match tests > runs {
        true => format!("{} with {}", counted(runs, "run"), counted(tests, "test case")),
        false => counted(runs, "run"),
    };
    let style = problem
        .running
        .interface
        .as_ref()
        .map(|_| format!("; {}", words::style(stress.style.style)));
    let settings = format!("--seed {seed}{}", style.unwrap_or_default());
    if let Finding::Counterexample(found) = &stress.finding {
        return page
            .line(paint(FAINT, escape::line(&origin(found, &format!("{runs} ({settings})")))));
    }
    page.line(match stress.gaps.first() {
        None => paint(GOOD.bold(), format!("No counterexample in {runs} ({settings})")),
        Some(first) => format!(
            "{} {}",
            paint(CAUTION, "Inconclusive, little was tested:"),
            escape::line(&gap(first, stress, problem))
        ),
    });
    if !stress.gaps.is_empty() {
        page.line(format!("  nothing failed in {runs} ({settings})"));
    }
    page.line(format!(
        "  {}, the largest with {}",
        counted(distinct, "distinct input"),
        counted(most_cells, "element")
    ));
    largest(page, stress);
}

fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Says what is missing from the search, and how to add it.
fn gap(gap: &Gap, stress: &Stress, problem: &Problem) -> String {
    let Counts { runs, distinct, rejected, .. } = stress.counts;
    let inputs = counted(distinct, "distinct input");
    match gap {
        Gap::NoAnswersCompared if doubt(problem).is_some() => {
            let start = match stress.answers_differ {
                true => "some answers differ from the reference's, but ",
                false => "answers were not compared, because ",
            };
            let quoted = problem.checking.doubted_by.as_ref().map(|sentence| format!(" (“{sentence}”)"));
            format!(
                "{start}several may be right{}; --checker FILE can judge them",
                quoted.unwrap_or_default()
            )
        }
        Gap::NoAnswersCompared => {
            "answers were not checked; give a correct solution with --reference FILE to compare them".into()
        }
        Gap::SameProgram => {
            "the reference is the same program as the solution; give another one with --reference FILE".into()
        }
        Gap::SlowReference => {
            "the reference was too slow for nearly all inputs; check it for an endless loop, or lower a bound with --constraint LINE".into()
        }
        Gap::NoOutput => "both programs printed nothing on every input".into(),
        Gap::FewInputs if rejected > runs => {
            format!("only {inputs} passed the reference's checks; add its rules with --constraint LINE")
        }
        Gap::FewInputs if distinct * 2 > runs => format!("there was time for only {inputs}; give more --seconds"),
        Gap::FewInputs => format!("the search made only {inputs}"),
        Gap::OneAnswer => {
            "every input had the same answer; lower the bounds with --constraint LINE, or write a --generator FILE".into()
        }
        Gap::BoundFromExamples(bound) => {
            format!("the bound `{bound}` was taken from the examples; give the real one with --constraint LINE")
        }
    }
}

fn unchecked(page: &mut Page, constraints: &Constraints, stress: &Stress) {
    let lines = constraints.unchecked();
    let consequence = match &stress.finding {
        _ if lines.is_empty() => return,
        Finding::Counterexample(found) if found.is_certain() => return,
        _ if stress.repeatable_generator.is_some() => "so a shrunk input may break them",
        _ => "so an input may break them; enforce them with --constraint LINE, or with an `assert` in the reference",
    };
    page.note(&format!("these constraints are unchecked, {consequence}"));
    for line in lines {
        let why = line.reading.as_ref().err().map(|why| format!("({})", escape::line(why)));
        page.line(format!(
            "    {} {}",
            escape::line(&line.text),
            paint(FAINT, why.unwrap_or_default())
        ));
    }
}

fn largest(page: &mut Page, stress: &Stress) {
    let Largest { passed, hardest: Some((draw, usage)), limits, size, .. } = stress.largest else {
        return;
    };
    let used = format!(
        "{} of {} and {} of {}",
        words::time(usage.cpu),
        words::time(limits.cpu),
        words::size(usage.memory),
        words::size(limits.memory)
    );
    page.line(match stress.constraints.as_ref().zip(draw.shape) {
        Some((constraints, shape)) => format!(
            "  worst case of {} with {} up to {}: {used} ({shape})",
            counted(passed, "shape"),
            escape::line(constraints.size_name()),
            grouped(size)
        ),
        None => format!("  worst case of the generator's larger sizes: {used}"),
    });
    if stress.sanitized.passed > 0 && stress.sanitized.harmless_error.is_none() {
        let inputs = counted(stress.sanitized.passed as u64, "input");
        page.line(format!("  no error on {inputs} with sanitizers"));
    }
}

/// Says where the counterexample came from. `search` has the number of runs and the settings.
fn origin(found: &Counterexample, search: &str) -> String {
    let made = match &found.found_in {
        FoundIn::Case(name) => format!("The solution fails on {name}, so no search was needed"),
        FoundIn::Generator(words) if words.is_empty() => {
            format!("Found in {search} with the generator")
        }
        FoundIn::Generator(words) => {
            format!("Found in {search} with the generator's arguments {}", words.join(" "))
        }
        FoundIn::Constraints => format!("Found in {search} with inputs from the constraints"),
    };
    match (found.original_length as u64, found.input.len() as u64) {
        (before, after) if before > after => {
            format!(
                "{made}. The input was shrunk from {} to {}.",
                grouped(before),
                counted(after, "byte")
            )
        }
        _ => format!("{made}."),
    }
}

/// What the user must know in order to trust the result. The gaps come first.
pub fn notes(stress: &Stress, problem: &Problem) -> Vec<String> {
    let Counts { runs, distinct, rejected, .. } = stress.counts;
    let mut notes = Vec::from_iter(stress.gaps.iter().map(|each| gap(each, stress, problem)));
    match &stress.finding {
        Finding::DidNotBuild(_) => return Vec::new(),
        Finding::Nothing => notes.extend(left_untested(stress)),
        Finding::Counterexample(found) => {
            let is_generated = matches!(found.found_in, FoundIn::Generator(_));
            let flags = [
                (found.shrinking == Shrinking::CutShort, CUT_SHORT),
                (found.shrinking == Shrinking::OnlyRegenerated, ONLY_REGENERATED),
                (found.needs_sanitizer, NEEDS_SANITIZER),
                (is_generated && !found.is_certain(), GENERATED_INPUT_FAILS),
            ];
            notes
                .extend(flags.iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_string()));
        }
        Finding::Broken(..)
            if stress.constraints.is_some() && stress.repeatable_generator.is_none() =>
        {
            notes.push(EXCLUDE_INPUT.into());
        }
        Finding::Broken(..) => {}
    }
    let judgement = match &stress.finding {
        Finding::Counterexample(found) if !expects_one_number(found) => {
            Some(&found.failure.judgement)
        }
        Finding::Broken(.., judgement) => Some(&**judgement),
        _ => None,
    };
    notes.extend(judgement.and_then(|judgement| checker_note::for_failure(problem, judgement)));
    if rejected > 0 {
        let inputs = counted(rejected, "more input");
        notes.push(format!(
            "{inputs} did not count, because a rule excludes them, or the reference crashed on them or failed an assertion"
        ));
    }
    if stress.repeatable_generator.is_some() && runs >= 8 && distinct * 4 <= runs {
        notes.push(format!(
            "the generator repeats itself: {} in {}; it should take its seed from the argument \
             SEED, not from the clock or a constant",
            counted(distinct, "distinct input"),
            counted(runs, "run")
        ));
    } else if stress.repeatable_generator == Some(false) {
        notes.push("the generator ignores its seed, so --seed does not repeat this search".into());
    }
    notes.extend(stress.keeps_state.then(|| KEEPS_STATE.into()));
    notes.extend(stress.constraints.iter().flat_map(|constraints| constraints.notes()).cloned());
    notes
}

/// Such an answer is nearly always the only right one.
fn expects_one_number(found: &Counterexample) -> bool {
    let expected = found.failure.expected.as_deref().unwrap_or_default();
    std::str::from_utf8(expected).is_ok_and(|text| text.trim().parse::<f64>().is_ok())
}

/// The lesser limits of a search that found nothing.
fn left_untested(stress: &Stress) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(error) = &stress.sanitized.harmless_error {
        notes.push(format!(
            "the sanitizers report an error on an input where the answer is right: {error}; give --sanitize to see that input"
        ));
    }
    if let Some(size) = stress.too_large.map(grouped) {
        notes.push(format!(
            "the reference was too slow on an input of size {size}, so the search skipped similar inputs"
        ));
    }
    let (unanswered, untried) = (stress.largest.unanswered.len(), stress.largest.untried);
    if unanswered > 0 && !stress.answers_differ {
        notes.push(format!(
            "the reference could not answer {unanswered} of the largest inputs, so only a crash or \
             an exceeded limit could be found on those"
        ));
    }
    if untried > 0 {
        notes.push(format!(
            "{untried} of the largest inputs could not be made valid, so the real worst case may be slower"
        ));
    }
    notes
}
