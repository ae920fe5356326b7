//! One problem: its manifest's settings, and the programs that convention finds for it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::manifest::Manifest;
use super::{groups, Workspace};
use crate::build::SourceFile;
use crate::files::{self, shown};
use crate::language::LanguageTable;
use crate::load::interface::Calling;
use crate::load::{folder, settings};
use crate::model::{
    Checking, Demand, Fault, Helper, Judging, Kit, Problem, Running, Submission, Verdict,
};
use crate::process::is_executable;

/// Each folder of `submissions/`, and the verdicts that its programs must get on some case.
const SUBMISSION_FOLDERS: [(&str, &[Verdict]); 4] = [
    ("accepted", &[]),
    ("wrong_answer", &[Verdict::WrongAnswer]),
    ("time_limit_exceeded", &[Verdict::TimeLimit]),
    ("run_time_error", &Demand::CRASHES),
];

/// Endings of files that may sit beside a helper program without being one.
const NOT_PROGRAMS: [&str; 11] =
    ["md", "txt", "h", "hpp", "o", "d", "class", "pyc", "in", "out", "log"];

impl Workspace {
    pub fn load(&self, id: &str) -> Result<Problem> {
        let folder = self.problem_folder(id);
        let path = folder.join("problem.toml");
        let manifest: Manifest =
            if path.exists() { settings::read(&path)? } else { Manifest::default() };
        let files = files::entries(&folder)?;
        let solution = self.solution(id, manifest.solution.as_deref(), &files);
        let protocol = manifest.protocol();
        let program = |stem| find_helper(&files, stem, &self.config.languages);
        let helper = |stem| anyhow::Ok(program(stem)?.map(|source| Helper::new(source, protocol)));
        let (submissions, submission_faults) = submissions(&folder.join("submissions"))
            .unwrap_or_else(|error| (Vec::new(), vec![error.into()]));
        let generated = manifest.generated.iter();
        let mut cases = folder::discover(&self.case_folder(id));
        let mut problem = Problem {
            checking: Checking {
                scoring: groups::scoring(&path, &manifest.groups, &mut cases)?,
                judging: Judging::new(manifest.comparison(), helper("check")?, helper("interact")?),
                protocol,
                doubt: manifest.doubt(),
                unclear_lines: manifest.unclear_lines(),
                ..Checking::default()
            },
            id: Some(id.to_owned()),
            site: manifest.site(),
            running: Running {
                limits: manifest.limits(),
                no_extra_time: manifest.refuses_extra_time(),
                interface: manifest.function,
                files: manifest.files,
                ..Running::default()
            },
            kit: Kit {
                generated: generated
                    .map(|(name, words)| (name.0.clone(), words.0.clone()))
                    .collect(),
                solution: Some(solution.path),
                solution_advice: solution.advice,
                older_solutions: solution.passed_over,
                explain: manifest.explain,
                picture: manifest.picture,
                validators: Vec::from_iter(helper("validate")?),
                generator: program("generate")?,
                brute: program("brute")?,
                submissions,
                submission_faults,
            },
            title: manifest.title.unwrap_or_else(|| id.to_owned()),
            constraints: manifest.constraints,
            origin: None,
            url: manifest.url,
            warnings: std::mem::take(&mut cases.warnings),
            cases,
            folder: Some(folder),
            ..Problem::default()
        };
        groups::tell_helpers(&mut problem);
        let reference =
            problem.written_solution().filter(|_| problem.lets_solution_choose_interface());
        let file = reference.and_then(|path| SourceFile::of_solution(path, &self.config.languages));
        Ok(match Calling::of(&problem, file.as_deref(), None).inferred {
            Some((interface, _)) => problem.with_interface(interface),
            None => problem,
        })
    }
}

/// The programs below `root`, and the folders there that name no verdict.
fn submissions(root: &Path) -> Result<(Vec<Submission>, Vec<Fault>)> {
    let mut submissions = Vec::new();
    for (folder, wanted) in SUBMISSION_FOLDERS {
        for source in files::entries(&root.join(folder))? {
            if could_be_program(&source) {
                let name = format!("{folder}/{}", files::name(&source));
                let demand = if wanted.is_empty() {
                    Demand::accepted()
                } else {
                    Demand::Once(wanted.into())
                };
                submissions.push(Submission::new(name, source, Some(demand)));
            }
        }
    }
    let known = SUBMISSION_FOLDERS.map(|(folder, _)| folder);
    let mut strays = files::entries(root)?;
    strays.retain(|path| path.is_dir() && !known.iter().any(|folder| path.ends_with(folder)));
    let fault = |path: &PathBuf| {
        let known = known.join(", ");
        Fault::at(path, format!("{} names no verdict; the folders are {known}", shown(path)))
    };
    Ok((submissions, strays.iter().map(fault).collect()))
}

fn could_be_program(path: &Path) -> bool {
    path.is_file()
        && match path.extension() {
            Some(ending) => !NOT_PROGRAMS.iter().any(|other| ending == *other),
            None => is_executable(path),
        }
}

/// A source file wins over what was compiled from it. A file in an unknown language is still
/// returned, to fail when it is built: passing over a checker would change verdicts in silence.
fn find_helper(
    files: &[PathBuf],
    stem: &str,
    languages: &LanguageTable,
) -> Result<Option<PathBuf>> {
    let named = files
        .iter()
        .filter(|path| path.file_stem().is_some_and(|name| name == stem) && could_be_program(path));
    let (sources, others): (Vec<_>, Vec<_>) = named.partition(|path| languages.of(path).is_some());
    if let [one, other, ..] = sources[..] {
        return Err(Fault::at(
            other,
            format!("there are both {} and {}; keep one", shown(one), shown(other)),
        )
        .into());
    }
    Ok(sources.into_iter().chain(others).next().cloned())
}
