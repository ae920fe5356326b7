//! One program on many cases, to verdicts. Every workflow judges through here.

mod backup;
pub mod check;
mod folder;
mod function;
pub mod input;
mod judgement;
mod once;
mod passes;
mod rules;
mod scores;
mod steps;
mod working_folder;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Result};

pub use judgement::{Judgement, Reason};
pub use rules::Rules;

use self::backup::Backups;
use crate::build::{
    self, BuildRequest, Builder, Built, HelperProgram, MissingPackage, Program, Style, StyleReason,
};
use crate::grade::input::Validator;
use crate::load::Workspace;
use crate::model::{Case, CaseSettings, Helper, Included, Problem, Progress};
use crate::process::{Pool, Sandbox};
use crate::statement::input::constraints_of;

/// The means to build and run programs. It builds each once, so it serves one round of work.
pub struct Judge<'a> {
    /// Dropped before the pool, whose scratch folders hold the larger copies.
    backups: Backups,
    pub pool: Pool,
    pub progress: &'a dyn Progress,
    builder: Builder,
    built: HashMap<BuildKey, Result<Built>>,
}

type BuildKey = (PathBuf, Vec<Included>, Option<String>, Option<Style>, [bool; 3], Option<u64>);

/// How many small cases settle whether a file is a function or a stdin program.
const PROBES: usize = 8;

fn key(builder: &Builder, request: &BuildRequest) -> BuildKey {
    (
        request.source.to_owned(),
        request.included.to_vec(),
        request.interface.map(ToString::to_string),
        request.style,
        [request.sanitize, request.debug, request.has_crates],
        builder.memory_told(request),
    )
}

/// The request for a solution of `problem`.
pub fn solution<'a>(problem: &'a Problem, source: &'a Path) -> BuildRequest<'a> {
    // A function cannot hold a dialogue.
    let interface =
        problem.running.interface.as_ref().filter(|_| !problem.checking.judging.is_interactive());
    let has_crates = problem.site.is_none_or(|site| site.name == "AtCoder");
    BuildRequest {
        interface,
        has_crates,
        included: &problem.running.included,
        memory: problem.running.limits.memory,
        ..BuildRequest::helper(source)
    }
}

/// The requests for the programs that judge a problem's outputs.
pub fn judging_helpers(problem: &Problem) -> impl Iterator<Item = BuildRequest<'_>> {
    problem.checking.judging.helpers().map(|helper| BuildRequest::helper(&helper.source))
}

/// The same, with those that make and check its inputs.
pub fn all_helpers(problem: &Problem) -> impl Iterator<Item = BuildRequest<'_>> {
    let validators = problem.kit.validators.iter().map(|helper| &helper.source);
    let sources = problem.kit.generator.iter().chain(validators);
    sources.map(|source| BuildRequest::helper(source)).chain(judging_helpers(problem))
}

impl<'a> Judge<'a> {
    pub fn new(
        workspace: &Workspace,
        jobs: Option<NonZeroUsize>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            backups: Backups::default(),
            pool: Pool::new(jobs).with_sandbox(
                workspace
                    .config
                    .sandbox
                    .then(|| build::sandbox(&workspace.config.languages, &workspace.root)),
            ),
            progress,
            builder: Builder::new(workspace.config.languages.clone(), workspace.root.clone()),
            built: HashMap::new(),
        }
    }

    /// Builds many programs together, which is quicker than one by one as they are needed.
    pub fn prepare<'b>(
        &mut self,
        requests: impl IntoIterator<Item = BuildRequest<'b>>,
    ) -> Result<()> {
        let mut new: Vec<BuildRequest> = Vec::new();
        for request in requests {
            if !self.built.contains_key(&key(&self.builder, &request))
                && !new
                    .iter()
                    .any(|other| key(&self.builder, other) == key(&self.builder, &request))
            {
                new.push(request);
            }
        }
        let results = self.builder.build(&mut self.pool, self.progress, &new)?;
        for (request, built) in new.iter().zip(results) {
            self.built.insert(key(&self.builder, request), built);
        }
        Ok(())
    }

    fn build(&mut self, request: BuildRequest) -> Result<Built> {
        self.prepare([request])?;
        let built = self.built[&key(&self.builder, &request)].as_ref();
        built.cloned().map_err(|error| match error.downcast_ref::<MissingPackage>() {
            Some(missing) => missing.clone().into(),
            None => anyhow!("{error:#}"),
        })
    }

    /// Builds a solution, in the style that every workflow runs it in.
    ///
    /// A file that has the function and also reads stdin may be a function with a demo, or a
    /// program with a helper of the same name. It runs in the way that passes more small cases.
    pub fn solution(&mut self, problem: &Problem, request: BuildRequest) -> Result<Built> {
        let uncallable = problem.uncallable.as_ref().filter(|(path, _)| path == request.source);
        if let Some((_, reason)) = uncallable.filter(|_| request.style != Some(Style::Stdin)) {
            let way_out = "if the file and the examples are right, wrap it in a function that takes the examples' values, and name that under [function] in a problem.toml";
            return Err(crate::build::MissingPackage(format!("{reason}\n{way_out}")).into());
        }
        let first = self.build(request)?.for_problem(problem);
        if let Built::Ready(program) = &first {
            self.backups.note_program(program);
        }
        let guess = self.builder.choose_style(&request)?;
        if guess.reason != StyleReason::Guessed {
            return Ok(first);
        }
        let mut probes = problem.cases.list.clone();
        probes.retain(|case| problem.can_judge(case));
        probes.sort_by_cached_key(Case::input_size);
        probes.truncate(PROBES);
        let rules = self.rules(problem)?;
        let passes = |judge: &mut Self, built: &Built| {
            let Built::Ready(program) = built else { return None };
            let judged = judge.cases(&rules, program, &probes, |_| false);
            Some(judged.iter().filter(|(_, judgement)| !judgement.failed()).count())
        };
        let passed = passes(self, &first);
        if passed == Some(probes.len()) {
            return Ok(first);
        }
        let mut second = self
            .build(BuildRequest { style: Some(guess.style.other()), ..request })?
            .for_problem(problem);
        if passes(self, &second) <= passed {
            return Ok(first);
        }
        if let Built::Ready(program) = &mut second {
            program.choice.reason =
                if passed.is_some() { StyleReason::PassesMore } else { StyleReason::OnlyBuilds };
        }
        Ok(second)
    }

    /// A solution that the workflow cannot do without, such as the reference.
    pub fn trusted(&mut self, problem: &Problem, source: &Path) -> Result<Program> {
        self.solution(problem, solution(problem, source))?.or_fail(source)
    }

    /// Says that the workflow may replace this file of a case, so that no program is blamed.
    pub fn will_replace(&mut self, path: &Path) {
        self.backups.forget(path);
    }

    /// A program that is no solution, such as a generator.
    pub fn program(&mut self, source: &Path) -> Result<Program> {
        self.build(BuildRequest::helper(source))?.or_fail(source)
    }

    /// What this machine lacks to build and run a program, if anything.
    pub fn lack(&self, source: &Path) -> Option<String> {
        self.builder.lack(source)
    }

    pub fn helper(&mut self, helper: &Helper) -> Result<HelperProgram> {
        Ok(HelperProgram { program: self.program(&helper.source)?, helper: helper.clone() })
    }

    pub fn rules<'p>(&mut self, problem: &'p Problem) -> Result<Rules<'p>> {
        match self.pool.runner().sandbox() {
            Some(sandbox) => {
                sandbox.check(&problem.cases.folder)?;
                let settings = problem.running.case_settings.values();
                Sandbox::check_arguments(settings.flat_map(CaseSettings::arguments))?;
            }
            None => self.backups.add(self.pool.runner(), &problem.cases.list),
        }
        let judging = &problem.checking.judging;
        Ok(Rules {
            problem,
            limits: problem.running.limits,
            checker: judging.checker().map(|helper| self.helper(helper)).transpose()?,
            interactor: judging.interactor().map(|helper| self.helper(helper)).transpose()?,
        })
    }

    pub fn validator<'p>(&mut self, problem: &'p Problem) -> Result<Validator<'p>> {
        let programs = problem.kit.validators.iter().map(|helper| self.helper(helper));
        let programs: Vec<_> = programs.collect::<Result<_>>()?;
        let constraints = if programs.is_empty() {
            constraints_of(problem, problem.running.interface.as_ref())
        } else {
            Ok(None)
        };
        Ok(Validator { problem, programs, constraints })
    }

    /// Judges the cases in order, until a judgement `stops` it or the judge is interrupted.
    /// Nothing after the stop is returned, however many cases ran at once.
    pub fn cases(
        &mut self,
        rules: &Rules,
        program: &Program,
        cases: &[Case],
        stops: impl Fn(&Judgement) -> bool + Sync,
    ) -> Vec<(usize, Judgement)> {
        self.backups.note_program(program);
        let progress = self.progress;
        let mut judged = self.pool.each(cases.len(), |runner, index| {
            let case = &cases[index];
            let Ok(judgement) = rules.judge_case(runner, program, case) else {
                return ControlFlow::Break(None);
            };
            progress.step();
            if stops(&judgement) {
                return ControlFlow::Break(Some(judgement));
            }
            ControlFlow::Continue(Some(judgement))
        });
        for changed in self.backups.restore() {
            let is_of = |case: &Case| {
                case.input == changed.path || case.expected.as_ref() == Some(&changed.path)
            };
            // Where the file's own case did not run, the first that did reports the change.
            let own = judged.iter().position(|(index, _)| is_of(&cases[*index]));
            if let Some((_, judgement)) = judged.get_mut(own.unwrap_or(0)) {
                judgement.reason = Reason::Unjudged(changed.message);
            }
        }
        if let Some(last) = judged.iter().position(|(_, judgement)| stops(judgement)) {
            judged.truncate(last + 1);
        }
        judged
    }
}
