//! Makes the problem that a request judges from the loaded problem and the request's overrides.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::file;
use crate::engine::Overrides;
use crate::files::shown;
use crate::model::limits::FinalLimits;
use crate::model::{Case, Comparison, Doubt, Fault, Helper, Judging, MissingHelper, Problem};
use crate::process::{split_command, Cancel};

impl Overrides {
    pub fn final_limits(&self) -> FinalLimits {
        FinalLimits { time: self.time_limit.is_some(), memory: self.memory_limit.is_some() }
    }

    /// Whether the user has said how outputs are judged.
    pub(super) fn names_judging(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some() || self.compare.is_some()
    }

    /// Takes the loaded problem by value, so no problem that anything else holds can change.
    pub(in crate::engine) fn apply(
        &self,
        mut problem: Problem,
        cancel: &Cancel,
    ) -> Result<Problem> {
        self.apply_limits(&mut problem);
        let has_transcripts = problem.checking.doubt == Some(Doubt::Interactive);
        self.apply_judging(&mut problem, cancel)?;
        if has_transcripts && problem.checking.judging.is_interactive() {
            set_transcripts_aside(&mut problem);
        }
        if let Some((source, _)) = self.generator(cancel)? {
            problem.kit.generator = Some(source);
        }
        if let Some(named) = &self.validator {
            problem.kit.validators =
                vec![Helper::new(file(named, cancel)?, problem.checking.protocol)];
        }
        Ok(problem)
    }

    /// The generator's source and its own arguments. A file's name may itself hold spaces.
    pub(in crate::engine) fn generator(
        &self,
        cancel: &Cancel,
    ) -> Result<Option<(PathBuf, Vec<String>)>> {
        let Some(named) = &self.generator else { return Ok(None) };
        let words = named.to_str().filter(|_| !named.exists()).and_then(split_command);
        Ok(Some(match words.as_deref() {
            Some([source, arguments @ ..]) => (file(source.as_ref(), cancel)?, arguments.to_vec()),
            _ => (file(named, cancel)?, Vec::new()),
        }))
    }

    fn apply_limits(&self, problem: &mut Problem) {
        let limits = &mut problem.running.limits;
        *limits = limits.with_cpu(self.time_limit.unwrap_or(limits.cpu));
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        limits.output = self.output_limit.unwrap_or(limits.output);
    }

    fn apply_judging(&self, problem: &mut Problem, cancel: &Cancel) -> Result<()> {
        let checking = &mut problem.checking;
        let chosen = |own: Option<Comparison>| {
            let base = self.compare.or(own).unwrap_or_default();
            self.tolerance.map(|tolerance| base.with_tolerance(tolerance)).or(self.compare)
        };
        checking.doubt = checking.doubt.filter(|_| self.compare.is_none());
        checking.caseless_words.retain(|_| self.compare.is_none());
        let mut comparison = chosen(checking.judging.comparison());
        let is_interactive = checking.judging.is_interactive() || self.interactor.is_some();
        if is_interactive && comparison.take().is_some() {
            let option = if self.compare.is_some() { "--compare" } else { "--tolerance" };
            problem.warnings.push(format!(
                "{option} has no effect on an interactive problem, because the interactor decides the verdict"
            ));
        }
        ensure!(
            checking.most_passes.is_none() || comparison.is_none(),
            "this problem has several passes, and only a checker can start the next; give --checker in place of --compare or -e"
        );
        let missing = problem.package.as_mut().and_then(|package| package.missing_helper.take());
        if let Some(missing) = &missing {
            self.ensure_replaced(missing)?;
        }
        for settings in problem.running.case_settings.values_mut() {
            settings.comparison = chosen(settings.comparison).or(settings.comparison);
            // A replacement for a package's missing helper gets that helper's arguments.
            if missing.is_none() && (self.checker.is_some() || self.interactor.is_some()) {
                settings.checker_arguments = None;
            }
        }
        checking.protocol = self.protocol.unwrap_or(checking.protocol);
        let with_protocol = |own: &Helper| Helper {
            protocol: self.protocol.unwrap_or(own.protocol),
            ..own.clone()
        };
        let helper = |named: &Option<PathBuf>, own: Option<&Helper>| match named {
            Some(named) => anyhow::Ok(Some(Helper::new(file(named, cancel)?, checking.protocol))),
            None => Ok(own.map(with_protocol)),
        };
        let own = &checking.judging;
        checking.judging = Judging::new(
            comparison.or(own.comparison()).unwrap_or_default(),
            helper(&self.checker, own.checker().filter(|_| comparison.is_none()))?,
            helper(&self.interactor, own.interactor())?,
        );
        problem.kit.validators = problem.kit.validators.iter().map(with_protocol).collect();
        Ok(())
    }

    fn ensure_replaced(&self, missing: &MissingHelper) -> Result<()> {
        let can_check =
            self.checker.is_some() || self.compare.is_some() || self.tolerance.is_some();
        let options = match missing.is_interactor {
            true if self.interactor.is_none() => "--interactor",
            false if !can_check => "--checker or --compare",
            _ => return Ok(()),
        };
        let message = format!("{}; give {options} to judge it anyway", missing.fault.message);
        bail!(Fault { message, ..missing.fault.clone() })
    }
}

/// The sample of an interactive problem is one side of a dialogue, and no input for an interactor.
fn set_transcripts_aside(problem: &mut Problem) {
    let is_transcript = |case: &mut Case| {
        let number = ["sample-", "example-"].iter().find_map(|start| case.name.strip_prefix(start));
        case.expected.is_some() && number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let transcripts: Vec<Case> = problem.cases.list.extract_if(.., is_transcript).collect();
    let Some(first) = transcripts.first() else { return };
    let names: Vec<&str> = transcripts.iter().map(|case| case.name.as_str()).collect();
    let place = match &problem.id {
        Some(_) => format!("as NAME.in in {}", shown(first.input.parent().unwrap_or(&first.input))),
        None => "in a folder, and give it to -d".to_owned(),
    };
    problem.warnings.push(format!(
        "not judged: {}. A sample of an interactive problem shows a dialogue, which the interactor cannot read; save inputs for the interactor {place}",
        names.join(", ")
    ));
}
