//! Judges one solution on a problem's cases, and gives verdicts and scores.
//!
//! - A [`Pair`] is a [`Solution`] and its problem.
//! - A [`Judge`] builds programs, each only once, and runs them on a pool of runners.
//! - [`Rules`] holds a problem's limits and its built checker or interactor. It judges one case.
//! - A [`Judgement`] is the verdict of one case, with the evidence for it.
//!
//! `check/` compares outputs and calls checkers, `function/` drives a solution that is a function,
//! and `input/` runs a problem's generator and validators.

mod backup;
pub mod check;
mod debugger;
mod folder;
mod function;
mod guard;
pub mod input;
mod judgement;
mod once;
mod pair;
mod passes;
mod rules;
mod scores;
mod stated;
mod steps;
mod working_folder;

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{bail, ensure, Context, Result};

pub use guard::CaseGuard;
pub use judgement::{Judgement, Reason};
pub use pair::{BuildOptions, Entry, Pair, Solution};
pub use rules::Rules;

pub use crate::build::Readiness;
use crate::build::{
    Author, BuildRequest, Builder, HelperProgram, Program, Reach, Style, StyleChoice, StyleReason,
    WarmCompilers,
};
use crate::grade::input::Validator;
use crate::load::Workspace;
use crate::model::limits::{FinalLimits, Limits};
use crate::model::{Case, CaseSettings, Helper, Package, Problem, Progress};
use crate::process::{Cancel, Ending, Pool, Sandbox};
use crate::statement::input::constraints_of;

/// Builds and runs programs. It builds each only once, so it serves one round of work.
pub struct Judge<'a> {
    pub pool: Pool,
    pub progress: &'a dyn Progress,
    pub final_limits: FinalLimits,
    pub builder: Arc<Builder>,
    builds: Builds<'a>,
}

/// The builds of one judge, and those of the judge that it works for.
#[derive(Default)]
struct Builds<'a> {
    own: HashMap<String, Result<Readiness>>,
    outer: Option<&'a Builds<'a>>,
}

impl Builds<'_> {
    fn get(&self, key: &str) -> Option<&Result<Readiness>> {
        self.own.get(key).or_else(|| self.outer?.get(key))
    }
}

/// How many small cases settle whether a file is a function or a stdin program.
const PROBES: usize = 8;

const ADVICE_FOR_UNCALLABLE: &str =
    "if the file and the examples are right, wrap it in a function \
    that takes the examples' values, and name that under [function] in a problem.toml";

/// The requests for the programs that judge a problem's outputs.
pub fn judging_helpers(problem: &Problem) -> impl Iterator<Item = BuildRequest<'_>> {
    problem.checking.judging.helpers().map(request_for)
}

fn request_for(helper: &Helper) -> BuildRequest<'_> {
    let author = if helper.is_foreign { Author::Stranger(Reach::Folder) } else { Author::Unknown };
    BuildRequest { author, ..BuildRequest::helper(&helper.source) }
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
        compilers: Option<WarmCompilers>,
        progress: &'a dyn Progress,
        cancel: &Cancel,
    ) -> Self {
        let (config, root) = (&workspace.config, workspace.root.clone());
        let mut builder =
            Builder::new(config.languages.clone(), root, config.policy.clone(), cancel);
        builder.compilers = compilers;
        Self {
            pool: Pool::new(jobs, cancel),
            progress,
            final_limits: FinalLimits::default(),
            builder: builder.into(),
            builds: Builds::default(),
        }
    }

    /// The token of the request that it works for.
    pub fn cancel_token(&self) -> &Cancel {
        self.pool.cancel_token()
    }

    /// Calls `work` with `0..count`, in order and in parallel, until the request is cancelled.
    /// Each call gets a new judge, which reuses this one's builds and frees its own afterwards.
    pub fn in_parallel(
        &mut self,
        count: usize,
        shows_progress: bool,
        work: &(dyn Fn(&mut Judge, usize) + Sync),
    ) {
        let Self { pool, builder, builds, progress, final_limits } = self;
        pool.share(count, &|pool, index| {
            let mut judge = Judge {
                pool: pool.take(),
                progress: if shows_progress { *progress } else { &() },
                final_limits: *final_limits,
                builder: builder.clone(),
                builds: Builds { own: HashMap::new(), outer: Some(builds) },
            };
            work(&mut judge, index);
            std::mem::swap(pool, &mut judge.pool);
            true
        });
    }

    /// Builds many programs together, which is quicker than one by one as they are needed.
    pub fn prepare<'b>(
        &mut self,
        requests: impl IntoIterator<Item = BuildRequest<'b>>,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        let is_new = |request: &BuildRequest| {
            let key = self.builder.key(request);
            self.builds.get(&key).is_none() && seen.insert(key)
        };
        let new: Vec<BuildRequest> = requests.into_iter().filter(is_new).collect();
        let results = self.builder.build(&mut self.pool, self.progress, &new)?;
        for (request, built) in new.iter().zip(results) {
            self.builds.own.insert(self.builder.key(request), built);
        }
        Ok(())
    }

    fn build(&mut self, request: BuildRequest) -> Result<Readiness> {
        self.prepare([request])?;
        match self.builds.get(&self.builder.key(&request)).context("the build was cancelled")? {
            Ok(readiness) => Ok(readiness.clone()),
            Err(error) => bail!("{error:#}"),
        }
    }

    /// Builds a pair's solution.
    pub fn solution(&mut self, pair: &Pair) -> Result<Readiness> {
        if let Entry::Command(line) = &pair.solution.entry {
            let program = self.builder.command(line)?;
            return Ok(Readiness::Ready(program.for_problem(&pair.problem, self.final_limits)));
        }
        self.in_best_style(pair, pair.build_request().context("there is nothing to build")?)
    }

    /// Builds a solution, and gives it the limits and the variables that it gets on `problem`.
    fn build_for(&mut self, problem: &Problem, request: BuildRequest) -> Result<Readiness> {
        Ok(match self.build(request)? {
            Readiness::Ready(program) => {
                Readiness::Ready(program.for_problem(problem, self.final_limits))
            }
            unready => unready,
        })
    }

    /// A file that has the function and also reads stdin may be a function with a demo, or a
    /// program with a helper of the same name. It runs in the way that passes more small cases.
    fn in_best_style(&mut self, pair: &Pair, request: BuildRequest) -> Result<Readiness> {
        if let Some(reason) = &pair.solution.uncallable {
            return Ok(Readiness::Uncallable(format!("{reason}\n{ADVICE_FOR_UNCALLABLE}")));
        }
        let problem = &*pair.problem;
        let first = self.build_for(problem, request)?;
        let guess = match &first {
            Readiness::Ready(program) => program.choice,
            Readiness::DidNotBuild(_) => request.choice,
            _ => return Ok(first),
        };
        if guess.reason != StyleReason::Guessed {
            return Ok(first);
        }
        let mut probes = problem.cases.list.clone();
        probes.retain(|case| problem.can_judge(case));
        probes.sort_by_cached_key(Case::input_size);
        probes.truncate(PROBES);
        let rules = self.rules(problem)?;
        let passes = |judge: &mut Self, built: &Readiness| {
            let Readiness::Ready(program) = built else { return None };
            let judged = judge.cases(&rules, program, &probes, &|_| false, &|_, _| ());
            Some(judged.iter().filter(|(_, judgement)| !judgement.failed()).count())
        };
        let passed = passes(self, &first);
        if passed == Some(probes.len()) {
            return Ok(first);
        }
        let choice = StyleChoice::asked(guess.style.other());
        let mut second = self.build_for(problem, BuildRequest { choice, ..request })?;
        if passes(self, &second) <= passed {
            return Ok(first);
        }
        if let Readiness::Ready(program) = &mut second {
            program.choice.reason =
                if passed.is_some() { StyleReason::PassesMore } else { StyleReason::OnlyBuilds };
        }
        Ok(second)
    }

    /// The pair of a solution that the action cannot do without, such as the reference.
    pub fn trusted_pair(&self, problem: &Arc<Problem>, source: &Path) -> Pair {
        Pair::trusted(self.builder.languages(), problem, source)
    }

    /// Builds the solution of such a pair.
    pub fn trusted(&mut self, pair: &Pair) -> Result<Program> {
        self.solution(pair)?.or_fail(&pair.solution.entry.sources()[0])
    }

    /// What the reference prints for `input` when it gets the arguments that make it draw.
    pub fn drawing(
        &mut self,
        problem: &Arc<Problem>,
        arguments: &[String],
        input: &mut dyn Read,
    ) -> Result<Vec<u8>> {
        let reference = self.trusted(&self.trusted_pair(problem, problem.reference()?))?;
        ensure!(
            reference.style() == Style::Stdin,
            "a reference that runs as a function cannot draw"
        );
        let runner = self.pool.runner();
        let input = runner.scratch()?.file(input)?;
        let outcome =
            runner.run(reference.launch(Limits::HELPER).with_arguments(arguments), Some(&input))?;
        ensure!(outcome.ending == Ending::SUCCESS, "the reference {}", outcome.ending);
        Ok(outcome.output.into_bytes()?)
    }

    /// A program that is no solution, such as a generator.
    pub fn program(&mut self, source: &Path) -> Result<Program> {
        self.build(BuildRequest::helper(source))?.or_fail(source)
    }

    pub fn helper(&mut self, helper: &Helper) -> Result<HelperProgram> {
        let program = self.build(request_for(helper))?.or_fail(&helper.source)?;
        Ok(HelperProgram { program, helper: helper.clone() })
    }

    /// The rules of the pair's problem, which also allow for doubts about its solution.
    pub fn rules_for<'p>(&mut self, pair: &'p Pair) -> Result<Rules<'p>> {
        if matches!(pair.solution.author, Some(Author::Stranger(_))) {
            self.builder.sandbox().check(&pair.problem.cases.folder)?;
        }
        Ok(Rules { rivals: self.rivals(pair)?.into(), ..self.rules(&pair.problem)? })
    }

    /// Fails if a package would give its programs a file of the user's, or if the sandbox that the
    /// user asked for cannot hide the cases.
    fn check_access(&self, problem: &Problem) -> Result<()> {
        let policy = &self.builder.policy;
        if policy.sandbox == Some(true) {
            self.builder.own_rights()?;
            self.builder.sandbox().check(&problem.cases.folder)?;
        }
        let is_checked =
            |package: &&Package| policy.sandbox.unwrap_or(!policy.trusts(&package.path));
        let Some(package) = problem.package.as_ref().filter(is_checked) else { return Ok(()) };
        if let Some(outside) = &package.outside_file {
            bail!("{outside}; {}", policy.how_to_trust(&package.path));
        }
        let of_cases = problem.running.case_settings.values().flat_map(CaseSettings::arguments);
        let helpers = problem.checking.judging.helpers().chain(&problem.kit.validators);
        Sandbox::check_arguments(of_cases.chain(helpers.flat_map(|helper| &helper.arguments)))
    }

    pub fn rules<'p>(&mut self, problem: &'p Problem) -> Result<Rules<'p>> {
        self.check_access(problem)?;
        let judging = &problem.checking.judging;
        Ok(Rules {
            checker: judging.checker().map(|helper| self.helper(helper)).transpose()?,
            interactor: judging.interactor().map(|helper| self.helper(helper)).transpose()?,
            ..Rules::without_helpers(problem)
        })
    }

    pub fn validator<'p>(&mut self, problem: &'p Problem) -> Result<Validator<'p>> {
        self.check_access(problem)?;
        let programs = problem.kit.validators.iter().map(|helper| self.helper(helper));
        let programs: Vec<_> = programs.collect::<Result<_>>()?;
        let constraints = if programs.is_empty() {
            constraints_of(problem, problem.running.interface.as_ref())
        } else {
            Ok(None)
        };
        Ok(Validator { problem, programs, constraints })
    }

    /// Judges the cases in order, until a judgement `stops` it or the request is cancelled.
    /// Nothing after the stop is returned, however many cases ran at once.
    pub fn cases(
        &mut self,
        rules: &Rules,
        program: &Program,
        cases: &[Case],
        stops: &(dyn Fn(&Judgement) -> bool + Sync),
        finished: &(dyn Fn(&Case, &Judgement) + Sync),
    ) -> Vec<(usize, Judgement)> {
        let progress = self.progress;
        let mut judged = self.pool.each(cases.len(), |runner, index| {
            let case = &cases[index];
            let Ok(judgement) = rules.judge_case(runner, program, case) else {
                return ControlFlow::Break(None);
            };
            progress.step();
            finished(case, &judgement);
            if stops(&judgement) {
                return ControlFlow::Break(Some(judgement));
            }
            ControlFlow::Continue(Some(judgement))
        });
        for changed in rules.guard.take_changes() {
            let is_of = |case: &Case| case.files().any(|path| *path == changed.path);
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
