//! Puts verdicts, their reasons and their notes into words. The caller must escape the results.

use std::time::Duration;

use super::score;
use crate::build::{Style, StyleReason};
use crate::engine::run::Note;
use crate::grade::{Judgement, Reason};
use crate::model::limits::{Limit, Size};
use crate::model::{Credit, Doubt};
use crate::process::Ending;

pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// About three digits, without trailing zeros.
fn figure(value: f64) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    let text = format!("{value:.decimals$}");
    if decimals == 0 {
        text
    } else {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{} s", figure(seconds)),
    }
}

pub fn size(size: Size) -> String {
    match size.mib() {
        mib if mib < 1.0 => format!("{} KiB", size.kib()),
        mib => format!("{} MiB", figure((mib * 10.0).round() / 10.0)),
    }
}

pub fn style(style: Style) -> &'static str {
    match style {
        Style::Stdin => "ran as a stdin program",
        Style::Function => "ran as a function",
    }
}

/// Completes "ran as a function, because …".
pub fn style_reason(reason: StyleReason) -> &'static str {
    match reason {
        StyleReason::Asked => "--style says so",
        StyleReason::NoDriver => "it is a whole program",
        StyleReason::ProblemHasNoFunction => "the problem has no function to call",
        StyleReason::FileLacksFunction => "it does not define the problem's function",
        StyleReason::NothingRuns => "it contains only definitions",
        StyleReason::ReadsStdinWhenLoaded => "it reads stdin as soon as it is loaded",
        StyleReason::DefinesFunction => "it defines the problem's function and reads no stdin",
        StyleReason::Guessed => {
            "both ways are possible and the code looks more like this one; --style overrides this"
        }
        StyleReason::OnlyBuilds => {
            "both ways are possible and only this one builds; --style overrides this"
        }
        StyleReason::PassesMore => {
            "both ways are possible and this one passes more small cases; --style overrides this"
        }
    }
}

pub fn near_limit((limit, share): (Limit, f64)) -> String {
    let name = match limit {
        Limit::Cpu | Limit::Wall | Limit::Dialogue => "time",
        Limit::Memory => "memory",
        Limit::Output => "output",
        Limit::Processes => "process",
    };
    format!("close to the {name} limit ({:.0}%)", share * 100.0)
}

/// What went wrong. Only a message from a compiler or a helper can take several lines.
pub fn reason(judgement: &Judgement) -> String {
    let fails_unordered =
        matches!(&judgement.reason, Reason::Differs(found) if !found.passes_unordered);
    match judgement.doubt {
        // The usual advice names `--compare unordered`, which would not accept this output.
        Some(Doubt::Order) if fails_unordered => format!(
            "{}, so a verdict needs a checker (--checker FILE) or --compare lines\n{}",
            super::doubt::cause(Doubt::Order),
            observed(judgement)
        ),
        Some(doubt) => format!("{}\n{}", super::doubt::preface(doubt), observed(judgement)),
        None => observed(judgement),
    }
}

fn observed(judgement: &Judgement) -> String {
    let (usage, limits) = judgement.usage.unwrap_or_default();
    let with =
        |text: String, said: &str| if said.is_empty() { text } else { format!("{text}: {said}") };
    match &judgement.reason {
        Reason::Accepted | Reason::Approved(None | Some(Credit::Share(1.0)), _) => judgement.near_limit().map(near_limit).unwrap_or_default(),
        Reason::Approved(Some(Credit::Points(points)), _) => format!("scored {}", score::rounded(*points)),
        Reason::Approved(Some(Credit::Share(share)), _) => {
            format!("scored {}%", score::rounded(share * 100.0))
        }
        Reason::Rejected(by, said) | Reason::Partial(by, 0.0, said) => with(format!("rejected by the {by}"), said),
        Reason::Partial(by, share, said) => {
            with(format!("given {}% by the {by}", score::rounded(share * 100.0)), said)
        }
        Reason::Differs(found) => super::difference::summary(found),
        Reason::Flawed(flaw) => flaw.clone(),
        Reason::Leftover(earlier, seen) => format!(
            "passes alone, but not {} in one process: {}\nthe site runs all cases in one process, so reset global and class-level state in each call",
            if earlier.is_empty() { "a second time".to_owned() } else { format!("after {}", earlier.join(", ")) },
            observed(seen)
        ),
        Reason::Exceeded(Limit::Cpu) => {
            format!("over the time limit of {} (CPU time {})", time(limits.cpu), time(usage.cpu))
        }
        Reason::Exceeded(Limit::Wall) => format!(
            "still blocked after {} with only {} of CPU time: the program is asleep, or waiting for input",
            time(usage.wall),
            time(usage.cpu)
        ),
        Reason::Exceeded(Limit::Dialogue) => {
            format!(
                "still talking to the interactor after {}: check that the solution stops asking and gives its answer",
                time(usage.wall)
            )
        }
        Reason::Exceeded(Limit::Memory) => format!(
            "over the memory limit of {} (reached {})",
            size(limits.memory),
            size(usage.memory)
        ),
        Reason::Exceeded(Limit::Output) => {
            format!("over the output limit of {}", size(limits.output))
        }
        Reason::Exceeded(Limit::Processes) => {
            "started more processes or threads than the sandbox allows".to_owned()
        }
        Reason::HeapFull => {
            format!("the heap does not fit in the memory limit of {}", size(limits.memory))
        }
        Reason::Crashed(ending) => {
            with(ending.to_string(), judgement.headline.as_deref().unwrap_or_default())
        }
        Reason::DidNotBuild(error) => error.to_string(),
        Reason::NoExpectedOutput(Ending::SUCCESS) => "no expected output".to_owned(),
        Reason::NoExpectedOutput(ending) => {
            format!("no expected output, and the solution {ending}")
        }
        Reason::BrokenHelper(name, ending, said) => {
            let hint = match ending {
                Ending::Exited(42 | 43) => "; if it follows the Kattis protocol, use --protocol kattis",
                Ending::Exited(0) => " under its protocol; check --protocol",
                _ => "",
            };
            with(format!("the {name} {ending}, which is not a verdict{hint}"), said)
        }
        Reason::Unjudged(cause) => cause.clone(),
    }
}

pub fn note(note: &Note) -> String {
    match note {
        Note::CarriageReturns => {
            "the input has CRLF or CR line ends, and the program receives it unchanged".to_owned()
        }
        Note::ByteOrderMark => {
            "the input starts with a byte-order mark, and the program receives it unchanged".to_owned()
        }
        Note::SmallStack(most) => format!("this system allows only {} of stack (`ulimit -Hs`), which is less than the memory limit", size(*most)),
        Note::OwnTimeLimit(site) => format!("{site} publishes no time limit, so the judge chose this one; the site may allow more. Use -t SECONDS to set another"),
        Note::NoExtraTime(site) => format!("{site} usually gives this language extra time, but not on this problem"),
        Note::Advice(advice) => (*advice).to_owned(),
        Note::AssumedTimeLimit => "this time limit is assumed; give the contest's limit with -t, or run `judge audit` to calculate it from the package's accepted submissions".to_owned(),
        Note::Deadlock => "the solution and the interactor were waiting for each other; does the solution flush its output?".to_owned(),
        Note::NoTolerance => "floating-point numbers must match exactly unless you give a tolerance, such as -e 1e-5".to_owned(),

        Note::NamedFiles(files) => format!(
            "there is no output: this problem reads {} and writes {}",
            files.input.as_deref().unwrap_or("stdin"),
            files.output.as_deref().unwrap_or("stdout")
        ),
        Note::Invalid(reason) => {
            format!("the validator rejects this input, so the case itself may be wrong: {reason}")
        }
    }
}
