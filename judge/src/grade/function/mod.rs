//! A function's case on its way to a driver, and the driver's answer on its way back.

mod replay;
mod rivals;

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::check::{self, Difference};
use super::rules::token_stream;
use super::{Reason, Rules};
use crate::build::{Program, Style};
use crate::files;
use crate::interface::{Interface, Value};
use crate::language::sanitizer;
use crate::model::limits::Usage;
use crate::process::{Cancel, Ending, Outcome, Output, Runner};

/// How many calls of a class are shown before the one that differs.
const EARLIER_CALLS: usize = 8;

impl Rules<'_> {
    /// The interface, if the program is called through it.
    pub fn called_as(&self, program: &Program) -> Option<&Interface> {
        self.problem.running.interface.as_ref().filter(|_| program.style() == Style::Function)
    }

    /// Runs a function on one input. The plain build gives the answer and the time. If the site
    /// uses the address sanitizer, a finding of the sanitized build is the outcome instead.
    pub(super) fn call(
        &self,
        runner: &mut Runner,
        program: &Program,
        interface: &Interface,
        input: &Path,
    ) -> Result<Outcome> {
        let tokens = token_stream(runner, interface, input)?;
        let plain = runner.run(program.launch(self.limits), Some(&tokens))?;
        let has_ended = !matches!(plain.ending, Ending::Exceeded(_));
        let Some(checked) = program.address_checked.as_ref().filter(|_| has_ended) else {
            return Ok(plain);
        };
        let checked = runner.run(checked.launch(self.limits), Some(&tokens))?;
        let has_failed = checked.ending != Ending::SUCCESS
            && sanitizer::found_bad_address(&checked.stderr.text());
        let usage = Usage { output: checked.usage.output, ..plain.usage };
        Ok(if has_failed { Outcome { usage, ..checked } } else { plain })
    }

    /// Rewrites a driver's output as a case would hold it. Returns what is wrong with an answer
    /// that no case could expect, such as a list with a cycle.
    pub fn raise(&self, program: &Program, output: &mut Output) -> Result<Option<Reason>> {
        let Some(interface) = self.called_as(program).filter(|each| !each.answers_plainly()) else {
            return Ok(None);
        };
        let mut lines = Vec::new();
        std::mem::replace(output, Output::Short(Vec::new())).open()?.read_to_end(&mut lines)?;
        Ok(match interface.raise(&String::from_utf8_lossy(&lines)) {
            Ok(text) => {
                *output = Output::Short(text.into_bytes());
                None
            }
            Err(flaw) => Some(Reason::Flawed(flaw)),
        })
    }

    /// The verdict of the built-in comparison on an output that has been raised.
    pub fn compare(
        &self,
        program: &Program,
        input: &Path,
        expected: &Path,
        output: &Output,
        cancel: &Cancel,
    ) -> Result<Reason> {
        let own = self.problem.settings_of(input).comparison;
        let comparison = own.or(self.problem.checking.judging.comparison()).unwrap_or_default();
        let difference = match self.called_as(program) {
            Some(interface) => {
                check::compare_values(interface, comparison, self.problem.site, expected, output)?
                    .map(|difference| with_calls(difference, interface, input))
            }
            None => check::compare_in_order(comparison, expected, output, cancel)?,
        };
        Ok(difference.map_or(Reason::Accepted, |difference| Reason::Differs(difference.into())))
    }
}

fn with_calls(mut difference: Difference, interface: &Interface, input: &Path) -> Difference {
    let (Interface::Class(_), Some(values)) = (interface, &mut difference.values) else {
        return difference;
    };
    let describe = || {
        let [run, last, ..] = values.mismatch.path[..] else { return None };
        let runs = interface.calls(files::open(input).ok()?).ok()?;
        let [Value::List(names), Value::List(lists)] = &runs.get(run)?[..] else { return None };
        let results = values.answers.as_ref().and_then(|[expected, _]| expected.as_list());
        let call = |index: usize| {
            let arguments: Vec<String> =
                lists.get(index)?.as_list()?.iter().map(Value::brief).collect();
            let result = results.and_then(|results| results.get(index));
            let result = result.filter(|result| index < last && **result != Value::Null);
            let result = result.map_or(String::new(), |result| format!(" -> {}", result.brief()));
            Some(format!("{}({}){result}", names[index].as_text()?, arguments.join(", ")))
        };
        (last.saturating_sub(EARLIER_CALLS)..=last).map(call).collect()
    };
    values.calls = describe().unwrap_or_default();
    difference
}
