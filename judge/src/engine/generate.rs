//! Writes a problem's generated cases, and the missing expected output of any other input.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::build::Program;
use crate::files::{self, shown};
use crate::grade::input::{Coverage, Recipes, Validator};
use crate::grade::{self, Judge, Judgement, Rules};
use crate::load::folder;
use crate::model::{Problem, Verdict};
use crate::process::Runner;
use crate::statement::input::constraints_of;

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
    problem.cases.folder.join("generated").join(format!("{name}.in"))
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

pub fn generate(judge: &mut Judge, problem: &Problem) -> Result<Generated> {
    let tasks = tasks(problem);
    let mut generated =
        Generated { id: problem.name(), coverage: Coverage::Whole, cases: Vec::new() };
    if tasks.is_empty() {
        return Ok(generated);
    }
    let solvers =
        if problem.checking.judging.is_interactive() { Vec::new() } else { solvers(problem)? };
    let requests = solvers.iter().map(|source| grade::solution(problem, source));
    judge.prepare(requests.chain(grade::all_helpers(problem)))?;
    let writer = CaseWriter {
        generator: generator(judge, problem)?,
        validator: judge.validator(problem)?,
        rules: judge.rules(problem)?.patient(),
        solvers: solvers
            .iter()
            .map(|source| Ok((source.as_path(), judge.trusted(problem, source)?)))
            .collect::<Result<_>>()?,
    };
    generated.coverage = writer.validator.coverage();
    for task in tasks.iter().filter(|task| task.arguments.is_some()) {
        [&task.input, &task.expected].into_iter().for_each(|path| judge.will_replace(path));
    }
    let progress = judge.progress;
    progress.begin(&problem.name(), Some(tasks.len()));
    generated.cases = judge.pool.map(&tasks, |runner, task| {
        let change = writer.write(runner, task);
        progress.step();
        (task.name.clone(), change)
    })?;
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
    for case in problem.cases.list.iter().cloned() {
        if !problem.can_judge(&case) && !tasks.iter().any(|task| task.input == case.input) {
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

/// Another file that the case of a generated input would have: `c.ans` wins over `c.out`.
fn rival(task: &Task) -> Result<Option<PathBuf>> {
    let Some(folder) = task.input.parent().filter(|_| task.arguments.is_some()) else {
        return Ok(None);
    };
    let is_rival = |path: &PathBuf| {
        *path != task.input && *path != task.expected && folder::is_same_case(path, &task.input)
    };
    Ok(files::entries(folder)?.into_iter().find(is_rival))
}

struct CaseWriter<'a> {
    generator: Option<Recipes>,
    validator: Validator<'a>,
    rules: Rules<'a>,
    solvers: Vec<(&'a Path, Program)>,
}

impl CaseWriter<'_> {
    fn write(&self, runner: &mut Runner, task: &Task) -> Result<Change, Refusal> {
        if let Some(rival) = rival(task)? {
            let (rival, own) = (shown(&rival), shown(&task.input));
            return Err(anyhow::anyhow!(
                "{rival} would be paired with {own} too; remove or rename it"
            )
            .into());
        }
        let input = match task.arguments.zip(self.generator.as_ref()) {
            Some((arguments, generator)) => generator.make(runner, arguments)?,
            None => fs::read(&task.input)
                .with_context(|| format!("cannot read {}", shown(&task.input)))?,
        };
        if let Some(reason) = self.validator.objection(runner, &input)? {
            return Err(Refusal::Invalid(reason));
        }
        let (answer, witness) = self.agreed_answer(runner, &input)?.unzip();
        if task.arguments.is_none() {
            files::create(&task.expected, &answer.unwrap_or_default())?;
            return Ok(Change::Written { path: task.expected.clone(), witness, replaced: false });
        }
        let mut parts = vec![(task.input.as_path(), input.as_slice())];
        parts.extend(answer.as_deref().map(|answer| (task.expected.as_path(), answer)));
        parts.retain(|(path, content)| !fs::read(path).is_ok_and(|stored| stored == *content));
        let Some(&(path, _)) = parts.first() else { return Ok(Change::None) };
        let replaced = path.exists();
        files::replace_together(&parts)?;
        Ok(Change::Written { path: path.to_owned(), witness, replaced })
    }

    /// The reference's answer, and who confirmed it. A solution that is too slow passes to the next.
    fn agreed_answer(
        &self,
        runner: &mut Runner,
        input: &[u8],
    ) -> Result<Option<(Vec<u8>, PathBuf)>, Refusal> {
        let Some(((source, reference), others)) = self.solvers.split_first() else {
            return Ok(None);
        };
        // The answer belongs to the input's meaning, not to its line ends.
        let input = runner.scratch()?.file(self.validator.normalize(input)?.concat().as_slice())?;
        let answer = self.rules.answer(runner, reference, &input)?;
        let answer = answer
            .map_err(|judgement| Refusal::Failed(source.into(), judgement.into()))?
            .into_bytes()?;
        let expected = runner.scratch()?.file(answer.as_slice())?;
        for (index, (source, other)) in others.iter().enumerate() {
            let judgement = self.rules.judge(runner, other, &input, Some(&expected))?;
            match judgement.verdict() {
                Verdict::Accepted => return Ok(Some((answer, source.into()))),
                Verdict::TimeLimit | Verdict::MemoryLimit if index + 1 < others.len() => {}
                _ => return Err(Refusal::Failed(source.into(), judgement.into())),
            }
        }
        Err(anyhow::anyhow!("no second solution confirmed the answer").into())
    }
}
