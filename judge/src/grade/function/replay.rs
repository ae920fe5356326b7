//! Runs several cases in one process, as LeetCode does, to find state that one leaves behind for
//! another.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::build::Program;
use crate::files;
use crate::grade::rules::failure;
use crate::grade::{Judgement, Reason, Rules};
use crate::interface::Interface;
use crate::model::limits::{Limits, Usage};
use crate::model::{Case, Verdict};
use crate::process::{Ending, Outcome, Runner};

/// Leftover state shows on small cases, so a replay stays far cheaper than the run before it.
const MOST_CASES: usize = 12;
const LARGEST_INPUT: u64 = 1 << 14;
const LONGEST_RUN: Duration = Duration::from_millis(500);

/// A case as a driver reads it.
struct Prepared<'a> {
    case: &'a Case,
    calls: usize,
    tokens: Vec<u8>,
}

/// The first few of the cases that are small.
fn prepare<'a>(
    interface: &Interface,
    cases: impl Iterator<Item = &'a Case>,
) -> Result<Vec<Prepared<'a>>> {
    let mut prepared = Vec::new();
    for case in cases.filter(|case| case.input_size() <= LARGEST_INPUT).take(MOST_CASES) {
        let stream = io::read_to_string(interface.encode(files::open(&case.input)?, None)?)?;
        let (count, tokens) = stream.split_once('\n').context("no count of calls")?;
        prepared.push(Prepared { case, calls: count.trim().parse()?, tokens: tokens.into() });
    }
    Ok(prepared)
}

/// A leftover maximum is harmless while the answers grow, so the cases also run backward. A design
/// problem often has a single example, which then follows itself.
fn there_and_back<'a>(prepared: &'a [Prepared]) -> Vec<&'a Prepared<'a>> {
    let back = prepared.iter().rev().skip(usize::from(prepared.len() > 1));
    prepared.iter().chain(back).collect()
}

impl Rules<'_> {
    /// The function's interface, if its site runs many cases in one process.
    fn shared_interface(&self, program: &Program) -> Option<&Interface> {
        let shares_process = self.problem.site.is_some_and(|site| site.shares_process);
        // A right solution may then give another right answer the second time.
        let is_open = self.checker.is_none()
            && self.problem.checking.doubt.is_some_and(|doubt| !doubt.is_narrow());
        self.called_as(program).filter(|_| shares_process && !is_open)
    }

    /// What one process used for all the cases, if it passed them quickly and wrote nothing to
    /// stderr. That saves starting an interpreter for each. Any other result proves nothing.
    pub fn pass_together(
        &self,
        runner: &mut Runner,
        program: &Program,
        cases: &[Case],
    ) -> Option<Usage> {
        let is_plain = self.checker.is_none()
            && self.interactor.is_none()
            && self.rivals.is_empty()
            && program.address_checked.is_none()
            && cases.iter().all(|case| case.expected.is_some());
        let interface = self.shared_interface(program).filter(|_| is_plain)?;
        let prepared = prepare(interface, cases.iter()).ok();
        let prepared = prepared.filter(|all| !all.is_empty() && all.len() == cases.len())?;
        let limits = self.limits.with_cpu(LONGEST_RUN.min(self.limits.cpu / 2));
        let order = there_and_back(&prepared);
        let (outcome, failure) = self.run_together(runner, program, &order, limits).ok()?;
        let lines = outcome.output.into_bytes().ok()?.iter().filter(|&&byte| byte == b'\n').count();
        let is_clean = outcome.ending == Ending::SUCCESS
            && outcome.stderr.bytes.is_empty()
            && lines == order.iter().map(|each| each.calls).sum::<usize>();
        (is_clean && failure.is_none()).then_some(outcome.usage)
    }

    /// The first of the `passed` cases that fails after others, by its index, and how.
    pub fn replay(
        &self,
        runner: &mut Runner,
        program: &Program,
        passed: &[(&Case, &Judgement)],
    ) -> Result<Option<(usize, Reason)>> {
        let interface = self.shared_interface(program).filter(|_| self.shared_usage.is_none());
        let Some(interface) = interface else { return Ok(None) };
        let is_quick = |(_, judgement): &&(&Case, &Judgement)| {
            judgement.usage.is_some_and(|(usage, _)| usage.cpu <= LONGEST_RUN)
        };
        let prepared = prepare(interface, passed.iter().filter(is_quick).map(|(case, _)| *case))?;
        let order = there_and_back(&prepared);
        if order.is_empty() {
            return Ok(None);
        }
        let Some((position, seen)) = self.first_failure(runner, program, &order)? else {
            return Ok(None);
        };
        let failed = order[position];
        let mut suspects = order[..position].to_vec();
        suspects.sort_by_key(|each| (each.case.name == failed.case.name, &each.case.name));
        suspects.dedup_by_key(|each| &each.case.name);
        let mut found = (suspects.clone(), seen);
        for &earlier in suspects.iter().filter(|_| position > 1) {
            if let Some((1, seen)) = self.first_failure(runner, program, &[earlier, failed])? {
                found = (vec![earlier], seen);
                break;
            }
        }
        let (earlier, seen) = found;
        let names = earlier.iter().map(|each| each.case.name.clone());
        let others = names.filter(|name| *name != failed.case.name).collect();
        let index = passed.iter().position(|(case, _)| case.name == failed.case.name);
        Ok(index.filter(|_| position > 0).map(|at| (at, Reason::Leftover(others, seen.into()))))
    }

    fn first_failure(
        &self,
        runner: &mut Runner,
        program: &Program,
        order: &[&Prepared],
    ) -> Result<Option<(usize, Judgement)>> {
        let limits = Limits { memory: self.limits.memory, ..self.patient().limits };
        let (outcome, mut failure) = self.run_together(runner, program, order, limits)?;
        // The limits are those of one case, so breaking them here proves nothing.
        failure.take_if(|(_, judgement)| {
            !matches!(judgement.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        });
        if let Some((_, judgement)) = &mut failure {
            judgement.keep_stderr(program, outcome.stderr);
        }
        Ok(failure)
    }

    /// Also returns the first position in `order` whose answer is not accepted.
    fn run_together(
        &self,
        runner: &mut Runner,
        program: &Program,
        order: &[&Prepared],
        limits: Limits,
    ) -> Result<(Outcome, Option<(usize, Judgement)>)> {
        let calls: usize = order.iter().map(|each| each.calls).sum();
        let mut stream = format!("{calls}\n").into_bytes();
        order.iter().for_each(|each| stream.extend(&each.tokens));
        let stream = runner.scratch()?.file(stream.as_slice())?;
        let outcome = runner.run(program.launch(limits), Some(&stream))?;
        let mut text = Vec::new();
        outcome.output.open()?.read_to_end(&mut text)?;
        let mut lines =
            text.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        for (position, Prepared { case, calls, .. }) in order.iter().enumerate() {
            let own: Vec<&[u8]> = lines.by_ref().take(*calls).collect();
            let reason = match (own.len() < *calls, case.expected.as_deref()) {
                (true, _) => failure(program, &outcome).unwrap_or(Reason::Accepted),
                (_, None) => Reason::Accepted,
                (_, Some(expected)) => {
                    let part = Outcome::of_output(own.concat());
                    self.assess(runner, program, &case.input, Some(expected), part)?.0
                }
            };
            let judgement = Judgement::from(reason).doubted(self);
            if judgement.verdict() != Verdict::Accepted {
                return Ok((outcome, Some((position, judgement))));
            }
        }
        Ok((outcome, None))
    }
}
