//! A verdict with its evidence.

use super::Rules;
use crate::build::Program;
use crate::files::text::Preview;
use crate::grade::check::Difference;
use crate::language::crash;
use crate::model::limits::{Limit, Limits, Usage};
use crate::model::{Credit, Doubt, Mark, PointsRule, Verdict};
use crate::process::{Ending, Refusal, Tail};

#[derive(Debug)]
pub enum Reason {
    Accepted,
    /// Accepted, with the checker's own score or with a message that an audit looks for.
    Approved(Option<Credit>, String),
    /// The checker or the interactor gave only this share of the points, with this message.
    Partial(&'static str, f64, String),
    Differs(Box<Difference>),
    /// A function's answer that no case could expect, such as a list with a cycle.
    Flawed(String),
    /// The case passes alone, and is judged so after these cases in the same process or, if there
    /// are none, after itself.
    Leftover(Vec<String>, Box<Judgement>),
    /// By the checker or the interactor, with its message.
    Rejected(&'static str, String),
    Exceeded(Limit),
    /// A runtime that was told the memory limit gave up on reaching it.
    HeapFull,
    Crashed(Ending),
    /// The compiler's first error.
    DidNotBuild(std::sync::Arc<str>),
    /// The program ran and ended so, but there is nothing to compare its output with.
    NoExpectedOutput(Ending),
    BrokenHelper(&'static str, Ending, String),
    Unjudged(String),
}

impl Reason {
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Accepted | Self::Approved(..))
    }
}

#[derive(Debug)]
pub struct Judgement {
    pub reason: Reason,
    /// Set where the reason would be a failure, but proves nothing on this problem.
    pub doubt: Option<Doubt>,
    /// What the program used and what it was allowed, if it ran.
    pub usage: Option<(Usage, Limits)>,
    pub stderr: Tail,
    /// What stderr gives as the cause of a crash.
    pub headline: Option<String>,
    /// Kept for a failure only.
    pub output: Option<Preview>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.reason {
            _ if self.doubt.is_some() => Verdict::JudgeError,
            Reason::Accepted | Reason::Approved(..) => Verdict::Accepted,
            Reason::Differs(_) | Reason::Flawed(_) | Reason::Rejected(..) | Reason::Partial(..) => {
                Verdict::WrongAnswer
            }
            Reason::Leftover(..) => Verdict::WrongAnswer,
            Reason::Exceeded(limit) => limit.into(),
            Reason::HeapFull => Verdict::MemoryLimit,
            Reason::Crashed(_) => Verdict::RuntimeError,
            Reason::DidNotBuild(_) => Verdict::CompileError,
            Reason::NoExpectedOutput(_) | Reason::BrokenHelper(..) | Reason::Unjudged(_) => {
                Verdict::JudgeError
            }
        }
    }

    /// Holds the problem's doubt against this judgement. A checker or an interactor settles it.
    pub fn doubted(self, Rules { problem, .. }: &Rules) -> Self {
        let doubt =
            problem.checking.doubt.filter(|_| problem.checking.judging.comparison().is_some());
        let applies = |doubt: &Doubt| match (doubt, &self.reason) {
            (Doubt::Interactive, Reason::DidNotBuild(_)) => false,
            (Doubt::Order | Doubt::Ties, Reason::Differs(difference)) => difference.only_order,
            (Doubt::LetterCase, Reason::Differs(difference)) => difference.only_letter_case,
            (Doubt::Interactive, _) | (_, Reason::Differs(_)) => true,
            (Doubt::HiddenApi, Reason::Crashed(_) | Reason::DidNotBuild(_) | Reason::Flawed(_)) => {
                true
            }
            _ => false,
        };
        let unclear =
            self.ends_at_one_of(&problem.checking.unclear_lines).then_some(Doubt::SampleEnd);
        Self { doubt: doubt.filter(applies).or(unclear), ..self }
    }

    /// Whether the output and the expected one agree until one ends, and the other goes on with one
    /// of these lines.
    fn ends_at_one_of(&self, lines: &[String]) -> bool {
        let Reason::Differs(difference) = &self.reason else { return false };
        let (expected, actual) = (&difference.expected, &difference.actual);
        [(expected, actual), (actual, expected)].into_iter().any(|(shorter, longer)| {
            let next = longer.lines.iter().find(|line| {
                line.number > shorter.last_filled_line && !line.bytes.trim_ascii().is_empty()
            });
            let is_listed =
                |text: &[u8]| lines.iter().any(|line| line.as_bytes().starts_with(text));
            let has_ended = shorter.at_end || longer.line > shorter.last_filled_line;
            has_ended && next.is_some_and(|line| is_listed(line.bytes.trim_ascii()))
        })
    }

    pub fn failed(&self) -> bool {
        !self.reason.is_pass() || self.doubt.is_some()
    }

    /// `None` for a case that could not be judged.
    pub fn mark(&self) -> Option<Mark> {
        let verdict = self.verdict();
        (verdict != Verdict::JudgeError).then(|| Mark { verdict, credit: self.credit() })
    }

    fn credit(&self) -> Option<Credit> {
        match self.reason {
            Reason::Approved(credit, _) => credit,
            Reason::Partial(_, share, _) => Some(Credit::Share(share)),
            _ => None,
        }
    }

    /// The number that the checker gave the output, if it gave one.
    pub fn score(&self, rule: PointsRule) -> Option<f64> {
        Some(match (self.credit()?, rule) {
            (Credit::Share(share), PointsRule::OutOf(full)) => share * full,
            (Credit::Share(number) | Credit::Points(number), _) => number,
        })
    }

    /// For a pass above 80% of a limit: which limit, and the share of it.
    pub fn near_limit(&self) -> Option<(Limit, f64)> {
        let (usage, limits) = self.usage.filter(|_| !self.failed())?;
        Some(usage.tightest(&limits)).filter(|&(_, share)| share > 0.8)
    }

    /// Adds to a failure what the judge refused the program, since that may be the cause.
    pub(super) fn explain(&mut self, refusal: Option<&Refusal>) {
        match refusal.filter(|_| self.failed()) {
            Some(refusal @ Refusal::Case(_)) => {
                (self.reason, self.doubt) = (Reason::Unjudged(refusal.to_string()), None);
            }
            Some(refusal) if matches!(self.reason, Reason::Crashed(_)) => {
                self.headline =
                    Some(format!("{}\n{refusal}", self.headline.take().unwrap_or_default()));
            }
            Some(refusal) => self.stderr.bytes.extend(format!("\njudge: {refusal}\n").bytes()),
            None => {}
        }
    }

    /// Keeps enough of stderr to show, and little enough that ten thousand cases fit in memory.
    pub(super) fn keep_stderr(&mut self, program: &Program, mut stderr: Tail) {
        if self.failed() {
            self.headline = crash::headline(&stderr.text());
        }
        if !program.is_debug {
            crash::drop_memory_dump(&mut stderr.bytes);
        }
        stderr.keep(if program.is_debug { 16_000 } else { 1200 });
        stderr.bytes.shrink_to_fit();
        self.stderr = stderr;
    }
}

impl From<Reason> for Judgement {
    fn from(reason: Reason) -> Self {
        Self {
            reason,
            doubt: None,
            usage: None,
            stderr: Tail::default(),
            headline: None,
            output: None,
        }
    }
}
