//! Checks that a problem's data is valid, and that it catches every known wrong solution.

mod submission;

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{bail, ensure, Result};
use xxhash_rust::xxh3::Xxh3;

use self::submission::run_submission;
pub use self::submission::{AuditResult, Audited, Judged};
use super::resolve::{self, Resolved};
use super::{generate, pairs, Event, Execution};
use crate::files::{self, shown};
use crate::grade::input::{Coverage, Validator};
use crate::grade::{self, Entry, Judge, Pair};
use crate::load::Workspace;
use crate::model::limits::Limits;
use crate::model::{Case, Demand, Fault, Helper, Problem, Submission, TimeRule, Verdict};
use crate::process::Cancel;

pub struct Audit {
    pub id: String,
    pub cases: usize,
    pub generated: usize,
    pub coverage: Coverage,
    pub is_package: bool,
    /// A package's validators that could not be run, and why.
    pub unused_validators: Vec<(String, String)>,
    /// The time limit, where the package states only a rule for it.
    pub derived_limit: Option<(Duration, TimeRule)>,
    /// What is wrong with the data.
    pub faults: Vec<Fault>,
    pub programs: Vec<Audited>,
    /// How many programs a cancellation kept from being judged.
    pub left_out: usize,
}

impl Audit {
    /// What the brute force is called among the submissions.
    pub const BRUTE: &str = "brute force";
}

/// The time limit of the submissions from which the real limit is derived.
const TIME_TO_MEASURE: Duration = Duration::from_secs(30);

/// One problem's fault does not hold up the others.
pub(super) fn execute(execution: &Execution) -> Result<()> {
    let Resolved { workspace, problems, faults } = resolve::started(execution)?;
    execution.send_faults(faults);
    let mut unannounced = problems.iter();
    let mut announce =
        || unannounced.next().into_iter().for_each(|next| execution.send(Event::Resolved(next)));
    announce();
    let mut judge = execution.judge(&workspace);
    // A tool such as Cargo builds all references of a workspace in one call.
    let own = problems.iter().filter(|problem| problems.len() > 1 && !problem.is_published());
    let references = Vec::from_iter(
        own.filter_map(|own| Some(judge.trusted_pair(own, own.written_solution()?))),
    );
    judge.prepare(references.iter().filter_map(Pair::project_request))?;
    let work = |judge: &mut Judge, index: usize| {
        Some(audit(execution, &workspace, judge, &problems[index]))
    };
    pairs::each(&mut judge, "auditing", problems.len(), &work, &mut |result| {
        match result {
            Ok(audit) => execution.send(Event::Audited(audit)),
            Err(_) if execution.cancel.is_cancelled() => {}
            Err(error) => execution.send(Event::Fault(error.into())),
        }
        announce();
    });
    Ok(())
}

fn audit(
    execution: &Execution,
    workspace: &Workspace,
    judge: &mut Judge,
    problem: &Arc<Problem>,
) -> Result<Audit> {
    ensure!(
        problem.folder.is_some(),
        "{} is no ICPC, Polygon or CMS package, so it has nothing to audit",
        problem.name()
    );
    let found = problem.cases.clone();
    let mut cases = found.list;
    if cases.is_empty() {
        let causes: Vec<&str> = found.faults.iter().map(|fault| fault.message.as_str()).collect();
        ensure!(causes.is_empty(), causes.join("\n"));
        bail!(problem.no_cases());
    }
    let mut faults = found.faults;
    faults.extend(found.orphans.into_iter().chain(problem.kit.submission_faults.iter().cloned()));
    let with_pair = |submission: Submission| {
        let entry = Entry::Source(submission.source.clone());
        (submission, Pair::new(workspace, problem, entry, execution.request.build))
    };
    let submissions: Vec<_> = submissions(judge, problem)?.into_iter().map(with_pair).collect();
    let runnable = submissions.iter().filter(|(submission, _)| submission.skipped.is_none());
    // The loop builds the other submissions, while earlier ones are being judged.
    let requests = runnable.filter_map(|(_, pair)| pair.project_request());
    judge.prepare(requests.chain(grade::all_helpers(problem)))?;
    // A checker that does not build is the problem's fault, and is reported only once.
    judge.rules(problem)?;

    judge.progress.begin(
        &format!("{}: inputs", problem.name()),
        Some(cases.len() + problem.kit.generated.len()),
    );
    let mut unused_validators = Vec::new();
    if problem.is_published() {
        for helper in &problem.kit.validators {
            match validate(judge, problem, helper) {
                Ok(invalid) => faults.extend(invalid),
                Err(error) => {
                    execution.cancel.check()?;
                    let name = files::name(&helper.source);
                    unused_validators.push((name, format!("{error:#}")));
                }
            }
        }
    } else {
        faults.extend(inspect(judge, problem, &cases)?);
        faults.extend(drift(judge, problem)?);
    }

    let count = cases.len();
    // A checker that needs a missing answer gives that case JE. A package must have them all.
    let needs_answers = problem.is_published() || problem.checking.judging.checker().is_none();
    for case in cases.extract_if(.., |case| !problem.can_judge(case) && needs_answers) {
        let advice = problem.id.as_ref().map(|id| format!("; run `judge generate {id}`"));
        let message =
            format!("{} has no expected output{}", shown(&case.input), advice.unwrap_or_default());
        faults.push(Fault::at(&case.input, message));
    }
    cases.sort_by_cached_key(Case::input_size);
    let coverage = match problem.is_published() {
        false => judge.validator(problem)?.coverage(),
        true if problem.kit.validators.len() > unused_validators.len() => Coverage::Whole,
        true => Coverage::Nothing(None),
    };
    let rule = problem.time_rule().filter(|_| !judge.final_limits.time);
    let (limits, planned) = (problem.running.limits, submissions.len());
    let mut try_all = |submissions: &[(Submission, Pair)], limits: Limits| -> Result<Vec<_>> {
        let work = |judge: &mut Judge, index: usize| {
            let (submission, pair) = &submissions[index];
            let result = run_submission(execution, judge, submission, pair, limits, &cases);
            (result.is_ok() || !execution.cancel.is_cancelled())
                .then(|| result.map(|result| Audited { submission: submission.clone(), result }))
        };
        let (stage, mut rows) = (format!("{}: submissions", problem.name()), Vec::new());
        pairs::each(judge, &stage, submissions.len(), &work, &mut |row| rows.push(row));
        rows.into_iter().collect()
    };
    let (first, rest): (Vec<_>, Vec<_>) =
        submissions.into_iter().partition(|(submission, _)| !submission.timed_on.is_empty());
    let mut programs = try_all(&first, rule.map_or(limits, |_| limits.with_cpu(TIME_TO_MEASURE)))?;
    let slowest = slowest(&programs).filter(|_| programs.len() == first.len());
    let derived_limit = rule.zip(slowest).map(|(rule, time)| (rule.limit(time), rule));
    programs
        .extend(try_all(&rest, derived_limit.map_or(limits, |(time, _)| limits.with_cpu(time)))?);
    // The brute force follows the reference.
    programs.sort_by_cached_key(|audited| {
        !["reference", Audit::BRUTE].contains(&audited.submission.name.as_str())
    });
    Ok(Audit {
        id: problem.name(),
        is_package: problem.is_published(),
        left_out: planned - programs.len(),
        cases: count,
        generated: problem.kit.generated.len(),
        coverage,
        unused_validators,
        derived_limit,
        faults,
        programs,
    })
}

/// The time that bounds the time limit, over the submissions that did as expected.
fn slowest(programs: &[Audited]) -> Option<Duration> {
    let time = |audited: &Audited| match &audited.result {
        AuditResult::Judged(judged) if judged.unmet.is_none() => judged.timed,
        _ => None,
    };
    programs.iter().filter_map(time).max()
}

/// The inputs that one of a package's validators refuses. Fails if it cannot be run here.
fn validate(judge: &mut Judge, problem: &Problem, helper: &Helper) -> Result<Vec<Fault>> {
    if let Some(lack) = judge.builder.lack(&helper.source) {
        bail!(lack);
    }
    let validator =
        Validator { problem, programs: vec![judge.helper(helper)?], constraints: Ok(None) };
    let faults =
        judge.pool.map(&problem.cases.list, |runner, case| validator.fault_of(runner, case))?;
    faults.into_iter().filter_map(Result::transpose).collect()
}

/// Invalid and repeated inputs.
fn inspect(judge: &mut Judge, problem: &Problem, cases: &[Case]) -> Result<Vec<Fault>> {
    let validator = judge.validator(problem)?;
    let progress = judge.progress;
    let inspections = judge.pool.map(cases, |runner, case| -> Result<_> {
        let objection = validator.fault_of(runner, case)?;
        // An input that cannot be parsed is compared as it is.
        let content = match validator.open_normalized(&case.input) {
            Ok(mut text) => hash(&mut text, runner.cancel_token())?,
            Err(_) => hash(&mut files::open(&case.input)?, runner.cancel_token())?,
        };
        progress.step();
        Ok((objection, content))
    })?;
    let mut first_with: HashMap<u128, &Path> = HashMap::new();
    let mut faults = Vec::new();
    for (case, inspection) in cases.iter().zip(inspections) {
        let (objection, content) = inspection?;
        let path = case.input.as_path();
        faults.extend(objection);
        let first = *first_with.entry(content).or_insert(path);
        if first != path {
            faults.push(Fault::at(
                path,
                format!("{} is a duplicate of {}", shown(path), shown(first)),
            ));
        }
    }
    Ok(faults)
}

fn hash(text: &mut dyn Read, cancel: &Cancel) -> io::Result<u128> {
    let (mut hasher, mut chunk) = (Xxh3::new(), Vec::new());
    while text.take(1 << 16).read_to_end(&mut chunk)? > 0 {
        cancel.check()?;
        hasher.update(&chunk);
        chunk.clear();
    }
    Ok(hasher.digest128())
}

/// Generated inputs that are not what the generator makes today.
fn drift(judge: &mut Judge, problem: &Problem) -> Result<Vec<Fault>> {
    let Some(generator) = generate::generator(judge, problem)? else { return Ok(Vec::new()) };
    let progress = judge.progress;
    let faults = judge.pool.map(&problem.kit.generated, |runner, (name, arguments)| {
        let path = generate::input_path(problem, name);
        let fresh = generator.make(runner, arguments);
        progress.step();
        let state = match fresh {
            Err(error) => return Some(error.into()),
            Ok(fresh) if files::same_content(&fresh, &path) => return None,
            Ok(_) if path.exists() => "differs from what its generator makes",
            Ok(_) => "is missing",
        };
        Some(Fault::at(
            &path,
            format!("{} {state}; run `judge generate {}`", shown(&path), problem.name()),
        ))
    })?;
    Ok(faults.into_iter().flatten().collect())
}

/// The reference and the brute force of one of our own problems, and then the submissions.
fn submissions(judge: &Judge, problem: &Problem) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    if !problem.is_published() {
        let own = |name: &str, source: &Path, demand| {
            Submission::new(name.into(), source.into(), Some(demand))
        };
        all.push(own("reference", problem.reference()?, Demand::accepted()));
        let may_be_slow =
            Demand::Always(vec![Verdict::Accepted, Verdict::TimeLimit, Verdict::MemoryLimit]);
        all.extend(
            problem.kit.brute.iter().map(|brute| own(Audit::BRUTE, brute, may_be_slow.clone())),
        );
    }
    all.extend(problem.kit.submissions.iter().cloned().map(|submission| Submission {
        skipped: submission.skipped.or_else(|| judge.builder.lack(&submission.source)),
        ..submission
    }));
    Ok(all)
}
