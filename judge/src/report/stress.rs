//! A search for a counterexample, for people.

use super::curve::{self, grouped};
use super::page::{paint, Page, CAUTION, FAINT, GOOD};
use super::{escape, failure, words};
use crate::constraints::Constraints;
use crate::engine::stress::{doubt, Counterexample, Counts, Finding, Largest, Shrinking, Stress};
use crate::files::text::Preview;
use crate::grade::Reason;
use crate::model::Problem;

const MOST_LINES: usize = 80;
/// A longer input is no use on a screen, so only its start is shown.
const LONGEST_WHOLE_INPUT: usize = 2000;

const CUT_SHORT: &str = "shrinking stopped early, so a smaller input may fail too";
const ONLY_REDRAWN: &str =
    "there is no validator and there are no constraints, so only smaller generator sizes were \
    tried; give --validator FILE or --statement FILE to let the judge also remove parts of the input";
const USE_ASSERT: &str =
    "if the problem does not allow this input, reject it with an `assert` in the reference";
const NO_REFERENCE: &str =
    "answers were not checked; give a correct solution with --reference FILE to compare them";
const KEEPS_STATE: &str =
    "the solution answers differently after other calls in the same process, \
    so later calls ran in separate processes; a site that runs all cases in one process will fail it";

pub fn page(stress: &Stress, problem: &Problem, seed: u64, verbose: bool) -> Page {
    let mut page = Page::default();
    if verbose && !matches!(stress.finding, Finding::DidNotBuild(_)) {
        let (style, reason) =
            (words::style(stress.style.style), words::style_reason(stress.style.reason));
        page.line(format!("The solution {style}, because {reason}."));
        stress.constraints.iter().for_each(|constraints| readings(&mut page, constraints));
        page.gap();
    }
    let Counts { runs, distinct, most_cells, .. } = stress.counts;
    let runs = counted(runs, "run");
    let style = problem
        .running
        .interface
        .as_ref()
        .map(|_| format!("; {}", words::style(stress.style.style)));
    let settings = format!("--seed {seed}{}", style.unwrap_or_default());
    match &stress.finding {
        Finding::Nothing => {
            let nothing = if stress.checks_answers {
                "counterexample"
            } else {
                "crash and no exceeded limit"
            };
            page.line(paint(GOOD.bold(), format!("No {nothing} in {runs} ({settings})")));
            page.line(format!(
                "  {}, the largest with {}",
                counted(distinct, "distinct input"),
                counted(most_cells, "element")
            ));
            largest(&mut page, stress);
            stress.curve.iter().for_each(|curve| curve::show(&mut page, curve));
        }
        Finding::DidNotBuild(error) => {
            let judgement = Reason::DidNotBuild(error.as_str().into()).into();
            failure::headline(&mut page, "the solution", &judgement);
        }
        Finding::Broken(who, input, judgement) => {
            failure::headline(&mut page, &format!("{who} failed"), judgement);
            page.quote("input", &preview(input));
            failure::end_of(&mut page, "stderr", &judgement.stderr);
        }
        Finding::Counterexample(found) => {
            counterexample(&mut page, found, problem);
            stress.curve.iter().for_each(|curve| curve::show(&mut page, curve));
            page.line(paint(
                FAINT,
                format!("Found in {runs} ({settings}){}.", escape::line(&origin(found))),
            ));
        }
    }
    for note in notes(stress, problem) {
        page.line(format!("{} {}", paint(CAUTION, "note:"), escape::line(&note)));
    }
    stress.constraints.iter().for_each(|constraints| unchecked(&mut page, constraints, stress));
    page
}

fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn readings(page: &mut Page, constraints: &Constraints) {
    for line in constraints.lines() {
        page.line(format!("  {}", escape::line(&line.text)));
        match &line.reading {
            Ok(reading) => page.aside(format!("read as {}", escape::line(reading))),
            Err(why) => page.line(format!("    {}", paint(CAUTION, escape::line(why)))),
        }
    }
}

fn unchecked(page: &mut Page, constraints: &Constraints, stress: &Stress) {
    let lines = constraints.unchecked();
    if lines.is_empty() {
        return;
    }
    let advice = match stress.repeatable_generator {
        Some(_) => "so a shrunk input may break them",
        None => {
            "so an input may break them; add an `assert` to the reference to reject such inputs"
        }
    };
    page.line(format!("{} these constraints are unchecked, {advice}", paint(CAUTION, "note:")));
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
}

fn origin(found: &Counterexample) -> String {
    let made = match (&found.generator_arguments, found.draw.shape) {
        (Some(arguments), _) if arguments.is_empty() => " with the generator".to_owned(),
        (Some(arguments), _) => format!(" with the generator's arguments {}", arguments.join(" ")),
        (None, _) => " with inputs from the constraints".to_owned(),
    };
    match (found.original_length as u64, found.input.len() as u64) {
        (before, after) if before > after => {
            format!("{made}, and shrunk from {} to {}", grouped(before), counted(after, "byte"))
        }
        _ => made,
    }
}

/// The limits of the result, which the user must know to trust it.
pub fn notes(stress: &Stress, problem: &Problem) -> Vec<String> {
    let Counts { runs, distinct, rejected, .. } = stress.counts;
    let mut notes = match &stress.finding {
        Finding::DidNotBuild(_) => return Vec::new(),
        Finding::Nothing => left_untested(stress, problem),
        Finding::Counterexample(found) => match found.shrinking {
            Shrinking::CutShort => vec![CUT_SHORT.into()],
            Shrinking::OnlyRedrawn => vec![ONLY_REDRAWN.into()],
            Shrinking::Finished | Shrinking::NotTried => Vec::new(),
        },
        Finding::Broken(..) if stress.repeatable_generator.is_none() => vec![USE_ASSERT.into()],
        Finding::Broken(..) => Vec::new(),
    };
    if rejected > 0 {
        let inputs = counted(rejected, "more input");
        notes.push(format!(
            "{inputs} did not count, because the reference or the validator rejected them"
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

/// What a search that found nothing could not have found.
fn left_untested(stress: &Stress, problem: &Problem) -> Vec<String> {
    let mut notes = Vec::new();
    if !stress.checks_answers {
        let quoted =
            problem.checking.doubted_by.as_ref().map(|sentence| format!(" (“{sentence}”)"));
        notes.push(match doubt(problem) {
            Some(_) => format!(
                "answers were not compared, because several may be right{}; --checker FILE can judge them",
                quoted.unwrap_or_default()
            ),
            None => NO_REFERENCE.into(),
        });
    }
    if let Some(size) = stress.too_large.map(grouped) {
        notes.push(format!(
            "the reference was too slow on an input of size {size}, so the search skipped similar inputs"
        ));
    }
    let Largest { unanswered, untried, .. } = stress.largest;
    if unanswered > 0 && stress.checks_answers {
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

fn counterexample(page: &mut Page, found: &Counterexample, problem: &Problem) {
    let (failure, input) = (&found.failure, preview(&found.input));
    let judgement = &failure.judgement;
    failure::headline(page, "counterexample", judgement);
    if found.input.len() > LONGEST_WHOLE_INPUT {
        page.quote_within("input", &input, 6, 100);
    } else {
        // Lines are left whole, so that the input can be copied.
        page.quote_within("input", &input, MOST_LINES, usize::MAX);
    }
    let lines = input.head.split_inclusive(|&byte| byte == b'\n').count();
    if lines > MOST_LINES || found.input.len() > LONGEST_WHOLE_INPUT.min(input.head.len()) {
        page.aside("use --save NAME or --format json to get the whole input");
    }
    if problem.checking.judging.is_interactive() {
        failure::evidence(page, judgement, true);
    } else {
        let actual = judgement.output.clone().unwrap_or_else(|| preview(&failure.actual));
        failure.expected.iter().for_each(|expected| page.quote("expected", &preview(expected)));
        if failure.expected.is_some() || actual.size > 0 {
            page.quote("actual", &actual);
        }
        failure::end_of(page, "stderr", &judgement.stderr);
    }
    if let Some(drawing) = &found.drawing {
        page.heading("the reference explains");
        let lines: Vec<&[u8]> = drawing.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        lines.iter().take(MOST_LINES).for_each(|line| page.quoted_line(line));
        if lines.len() > MOST_LINES {
            page.aside(format!(
                "… {} left out",
                words::count(lines.len() - MOST_LINES, "more line")
            ));
        }
    }
}

fn preview(bytes: &[u8]) -> Preview {
    Preview::new(bytes, bytes.len() as u64).unwrap_or_default()
}
