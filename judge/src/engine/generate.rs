//! Writes a problem's generated cases, and the missing expected output of any other input.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, Context, Result};
use tempfile::TempPath;

use crate::build::Program;
use crate::files::{self, pair, shown};
use crate::grade::input::{Coverage, Recipes, Validator};
use crate::grade::{self, Judge, Judgement, Pair, Rules};
use crate::load::folder;
use crate::model::{Problem, Verdict};
use crate::process::Runner;
use crate::statement::input::constraints_of;

/// The subfolder of a problem's cases that holds the generated ones.
const FOLDER: &str = "generated";

pub struct Generated {
    pub id: String,
    pub coverage: Coverage,
    pub cases: Vec<(String, Result<Change, Refusal>)>,
}

pub enum Change {
    None,
    Written {
        path: PathBuf,
        /// The second solution that agreed, unless the problem is interactive.
        witness: Option<PathBuf>,
        replaced: bool,
    },
}

/// Why nothing was written for a case.
pub enum Refusal {
    Invalid(String),
    /// The reference failed, or the second solution did against the reference's answer.
    Failed(PathBuf, Box<Judgement>),
    Fault(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

struct Task<'a> {
    name: String,
    input: PathBuf,
    expected: PathBuf,
    /// The generator's, or `None` for an input that a person added.
    arguments: Option<&'a [String]>,
}

/// Where a generated case's input is kept.
pub fn input_path(problem: &Problem, name: &str) -> PathBuf {
    problem.cases.folder.join(FOLDER).join(format!("{name}.in"))
}

/// The generator, if the manifest lists cases for it.
pub fn generator(judge: &mut Judge, problem: &Problem) -> Result<Option<Recipes>> {
    if problem.kit.generated.is_empty() {
        return Ok(None);
    }
    let missing = || {
        format!(
            "{} lists generated cases, but there is no {}",
            problem.name(),
            problem.shown_file("generate.*")
        )
    };
    Ok(Some(match &problem.kit.generator {
        Some(source) => Recipes::Generator(judge.program(source)?),
        None => Recipes::Constraints(
            constraints_of(problem, problem.running.interface.as_ref())?
                .with_context(missing)?
                .into(),
        ),
    }))
}

pub fn generate(judge: &mut Judge, problem: &Arc<Problem>) -> Result<Generated> {
    let tasks = tasks(problem);
    let mut generated =
        Generated { id: problem.name(), coverage: Coverage::Whole, cases: Vec::new() };
    if tasks.is_empty() {
        return Ok(generated);
    }
    let solvers =
        if problem.checking.judging.is_interactive() { Vec::new() } else { solvers(problem)? };
    let pairs = Vec::from_iter(solvers.iter().map(|source| judge.trusted_pair(problem, source)));
    let requests = pairs.iter().filter_map(Pair::build_request);
    judge.prepare(requests.chain(grade::all_helpers(problem)))?;
    let writer = CaseWriter {
        stored: files_by_case(&problem.cases.folder.join(FOLDER))?,
        generator: generator(judge, problem)?,
        validator: judge.validator(problem)?,
        rules: judge.rules(problem)?.patient(),
        solvers: solvers
            .iter()
            .zip(&pairs)
            .map(|(source, pair)| Ok((source.as_path(), judge.trusted(pair)?)))
            .collect::<Result<_>>()?,
    };
    generated.coverage = writer.validator.coverage();
    for task in tasks.iter().filter(|task| task.arguments.is_some()) {
        [&task.input, &task.expected]
            .into_iter()
            .for_each(|path| writer.rules.guard.will_replace(path));
    }
    let progress = judge.progress;
    progress.begin(&problem.name(), Some(tasks.len()));
    generated.cases = judge.pool.map(&tasks, |runner, task| {
        let change = writer.write(runner, task);
        progress.step();
        (task.name.clone(), change)
    })?;
    writer.rules.guard.ensure_unchanged()?;
    Ok(generated)
}

fn tasks(problem: &Problem) -> Vec<Task<'_>> {
    let listed = problem.kit.generated.iter().map(|(name, arguments)| {
        let input = input_path(problem, name);
        Task {
            name: format!("generated/{name}"),
            expected: input.with_extension("out"),
            input,
            arguments: Some(arguments),
        }
    });
    let mut tasks: Vec<Task> = listed.collect();
    let listed: HashSet<PathBuf> = tasks.iter().map(|task| task.input.clone()).collect();
    for case in problem.cases.list.iter().cloned() {
        if !problem.can_judge(&case) && !listed.contains(&case.input) {
            tasks.push(Task {
                expected: case.expected_path(),
                name: case.name,
                input: case.input,
                arguments: None,
            });
        }
    }
    tasks
}

/// The reference, then the solutions that can confirm its answers. A copy of it confirms nothing.
fn solvers(problem: &Problem) -> Result<Vec<PathBuf>> {
    let reference = problem.reference()?;
    let text = files::read_text(reference)?;
    let others = problem.kit.brute.iter().cloned().chain(problem.accepted());
    let independent: Vec<PathBuf> =
        others.filter(|other| files::read_text(other).is_ok_and(|other| other != text)).collect();
    if independent.is_empty() {
        bail!(
            "{} has no second, independent solution to confirm an answer, so nothing was written; add {} or a file in {}",
            problem.name(),
            problem.shown_file("brute.*"),
            problem.shown_file("submissions/accepted")
        );
    }
    Ok([vec![reference.to_owned()], independent].concat())
}

/// The files of a folder, grouped by the case that they belong to.
fn files_by_case(folder: &Path) -> Result<HashMap<String, Vec<PathBuf>>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for path in files::entries(folder)? {
        if let Some(key) = folder::case_key(&path) {
            groups.entry(key).or_default().push(path);
        }
    }
    Ok(groups)
}

struct CaseWriter<'a> {
    /// The files in the folder of generated cases, before any was written.
    stored: HashMap<String, Vec<PathBuf>>,
    generator: Option<Recipes>,
    validator: Validator<'a>,
    rules: Rules<'a>,
    /// The reference, and then the solutions that can confirm it. Empty for an interactive problem.
    solvers: Vec<(&'a Path, Program)>,
}

impl CaseWriter<'_> {
    /// Inputs and answers pass through files, so that memory does not depend on their size.
    fn write(&self, runner: &mut Runner, task: &Task) -> Result<Change, Refusal> {
        let made = match task.arguments.zip(self.generator.as_ref()) {
            Some((arguments, generator)) => {
                self.check_no_rival(task)?;
                Some(generator.make(runner, arguments)?)
            }
            None => None,
        };
        let input = made.as_deref().unwrap_or(&task.input);
        if let Some(reason) = self.validator.objection_to_file(runner, input)? {
            return Err(Refusal::Invalid(reason));
        }
        let solved = self.solve(runner, input)?;
        let is_new_input = made.is_some() && !files::same_content(input, &task.input);
        let is_new_answer = solved
            .as_ref()
            .is_some_and(|solved| !files::same_content(&solved.answer, &task.expected));
        // Nothing would be written, so there is no need to wait for a second solution.
        if !is_new_input && !is_new_answer {
            return Ok(Change::None);
        }
        let witness = solved.as_ref().map(|solved| self.confirm(runner, solved)).transpose()?;
        let path = if is_new_input { &task.input } else { &task.expected };
        let replaced = path.exists();
        let mut answer = solved.as_ref().map(|solved| files::open(&solved.answer)).transpose()?;
        if let Some(made) = &made {
            let answer = answer.as_mut().map(|file| (task.expected.as_path(), file as _));
            pair::replace((&task.input, &mut files::open(made)?), answer)?;
        } else if let Some(answer) = &mut answer {
            files::create_from(&task.expected, answer)?;
        }
        Ok(Change::Written { path: path.clone(), witness, replaced })
    }

    /// Fails if the case would get another file too: `c.ans`, for example, wins over `c.out`.
    fn check_no_rival(&self, task: &Task) -> Result<()> {
        let stored = folder::case_key(&task.input).and_then(|key| self.stored.get(&key));
        let is_rival = |path: &&PathBuf| **path != task.input && **path != task.expected;
        if let Some(rival) = stored.into_iter().flatten().find(is_rival) {
            bail!(
                "{} would be paired with {} too; remove or rename it",
                shown(rival),
                shown(&task.input)
            );
        }
        Ok(())
    }

    /// Runs the reference, if there is one.
    fn solve(&self, runner: &mut Runner, input: &Path) -> Result<Option<Solved>, Refusal> {
        let Some((source, reference)) = self.solvers.first() else { return Ok(None) };
        // The answer must not depend on the input's line ends.
        let input = runner.scratch()?.file(self.validator.open_normalized(input)?)?;
        let answer = self.rules.answer(runner, reference, &input)?;
        let (answer, _) =
            answer.map_err(|judgement| Refusal::Failed(source.into(), judgement.into()))?;
        Ok(Some(Solved { input, answer: runner.scratch()?.file_of(answer)? }))
    }

    /// Returns the second solution that agrees. If one is too slow, the next one is tried.
    fn confirm(&self, runner: &mut Runner, solved: &Solved) -> Result<PathBuf, Refusal> {
        for (index, (source, other)) in self.solvers.iter().enumerate().skip(1) {
            let judgement = self.rules.judge(runner, other, &solved.input, Some(&solved.answer))?;
            match judgement.verdict() {
                Verdict::Accepted => return Ok(source.into()),
                Verdict::TimeLimit | Verdict::MemoryLimit if index + 1 < self.solvers.len() => {}
                _ => return Err(Refusal::Failed(source.into(), judgement.into())),
            }
        }
        Err(anyhow::anyhow!("no second solution confirmed the answer").into())
    }
}

/// A normalized input, and the reference's answer to it.
struct Solved {
    input: TempPath,
    answer: TempPath,
}
