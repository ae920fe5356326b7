//! A CMS task in the Italian layout: `task.yaml`, `input/`, `output/`, `gen/GEN`, `sol/`, `check/`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;

use super::yaml::Node;
use super::{listed_cases, programs, unsupported};
use crate::files::{self, shown};
use crate::language::imports::is_header;
use crate::language::LanguageTable;
use crate::model::limits::{self, Limits, Size};
use crate::model::{
    Aggregation, Case, Checking, Comparison, Demand, Fault, Group, Helper, Included, Judging, Kit,
    Member, NamedFiles, Package, Problem, Protocol, Running, Spacing, Submission, Tokens,
};

const MOST_CASES: f64 = 100_000.0;

pub fn is_root(folder: &Path) -> bool {
    let is_task =
        |text: String| ["n_input", "time_limit", "timeout"].iter().any(|key| text.contains(key));
    let has_parts = || ["input", "gen"].iter().any(|name| folder.join(name).is_dir());
    manifest(folder).is_some_and(|path| has_parts() && files::read_text(&path).is_ok_and(is_task))
}

/// Old contests keep each task's file beside its folder.
fn manifest(root: &Path) -> Option<PathBuf> {
    [root.join("task.yaml"), root.with_added_extension("yaml")]
        .into_iter()
        .find(|path| path.is_file())
}

pub fn load(root: &Path, languages: &LanguageTable) -> Result<Problem> {
    let path = manifest(root).unwrap_or_default();
    let task = Node::read(&path)?;
    let has_text = |key| task.get(key).text().is_some_and(|text| !text.is_empty());
    if task.get("output_only").is_true() || has_text("output_only_testcases") {
        return Err(unsupported(&path, "the task is of the OutputOnly type"));
    }
    if program(root, &["check/manager", "cor/manager"], languages)?.is_some() {
        return Err(unsupported(
            &path,
            "the task has a manager, so it is of the Communication type",
        ));
    }
    if let Some(kind) =
        task.get("task_type").text().filter(|kind| !kind.eq_ignore_ascii_case("batch"))
    {
        return Err(unsupported(&path, &format!("the task is of the {kind} type")));
    }

    let mut warnings = Vec::new();
    let (names, scoring) = scoring(root, &task, &mut warnings)?;
    let case = |(number, name): (usize, String)| Case {
        name,
        input: root.join(format!("input/input{number}.txt")),
        expected: Some(root.join(format!("output/output{number}.txt"))),
        ..Case::default()
    };
    let list = names.into_iter().enumerate().map(case).collect();
    let checker = program(root, &["check/checker", "cor/correttore"], languages)?;
    let checker = checker.map(|source| programs::helper(root, &source, &Vec::new())).transpose()?;
    let white_diff = Comparison::Tokens(Tokens { spacing: Spacing::WithinLines, ..Tokens::PLAIN });

    let time = task.any(&["time_limit", "timeout"]).checked(limits::seconds)?;
    let memory = task.any(&["memory_limit", "memlimit"]).checked(Size::limit)?;
    let default = Limits::default();
    let file = |key, default: &str| match task.get(key).text() {
        None if !task.has(key) => default.to_owned(),
        name => name.unwrap_or_default(),
    };
    let files = NamedFiles::new(&file("infile", "input.txt"), &file("outfile", "output.txt"));
    let name = task.any(&["name", "nome_breve"]).text().filter(|name| !name.contains('/'));
    let name = name.unwrap_or_else(|| files::name(root));
    Ok(Problem {
        title: task.any(&["title", "nome"]).text().unwrap_or_default(),
        package: Some(Package {
            states_time: time.is_some(),
            states_memory: memory.is_some(),
            defines: &["EVAL"],
            ..Package::new("CMS task")
        }),
        cases: listed_cases(&path, list, "make them with the task's generator, as cmsMake does"),
        running: Running {
            limits: Limits {
                memory: memory.unwrap_or(default.memory),
                ..default.with_cpu(time.unwrap_or(default.cpu))
            },
            files: files.map_err(|cause| Fault::at(&path, format!("{}: {cause}", shown(&path))))?,
            included: graders(root, &name)?,
            ..Running::default()
        },
        checking: Checking {
            judging: Judging::new(
                white_diff,
                checker.map(|source| Helper::new(source, Protocol::Cms)),
                None,
            ),
            protocol: Protocol::Cms,
            scoring,
            ..Checking::default()
        },
        kit: Kit { submissions: solutions(root)?, ..Kit::default() },
        warnings,
        ..Problem::default()
    })
}

/// Prefers a source file, because the executable that CMS runs may be built for another machine.
fn program(root: &Path, places: &[&str], languages: &LanguageTable) -> Result<Option<PathBuf>> {
    let mut found = Vec::new();
    for place in places.iter().map(|place| root.join(place)) {
        let beside = files::entries(place.parent().unwrap_or(root))?.into_iter();
        found.extend(beside.filter(|path| path.with_extension("") == place && !is_header(path)));
    }
    Ok(found
        .into_iter()
        .min_by_key(|path| (languages.of(path).is_none(), path.extension().is_some())))
}

fn graders(root: &Path, task: &str) -> Result<Vec<Included>> {
    let folder = root.join("sol");
    let headers = programs::headers(&folder)?;
    let mut graders = files::entries(&folder)?;
    graders.retain(|path| path.with_extension("").ends_with("grader") && !is_header(path));
    let included = |grader: PathBuf| {
        Some(Included {
            extension: Some(grader.extension()?.to_string_lossy().into_owned()),
            files: [vec![programs::named(grader)], headers.clone()].concat(),
            solution_name: Some(task.to_owned()),
            entry: None,
        })
    };
    Ok(graders.into_iter().filter_map(included).collect())
}

/// Only the official solution has an expected result, because it made the outputs.
fn solutions(root: &Path) -> Result<Vec<Submission>> {
    let solution = |path: PathBuf| {
        let stem = path.file_stem()?.to_str()?;
        let is_part = ["grader", "stub", "template"].iter().any(|start| stem.starts_with(start));
        if is_part || path.extension().is_none() {
            return None;
        }
        let demand = matches!(stem, "solution" | "soluzione").then(Demand::accepted);
        Some(programs::submission(format!("sol/{}", path.file_name()?.display()), path, demand))
    };
    Ok(programs::listed(&root.join("sol"))?.into_iter().filter_map(solution).collect())
}

/// The cases' names, and their groups: from `task.yaml` if it defines both, or else from `gen/GEN`.
fn scoring(
    root: &Path,
    task: &Node,
    warnings: &mut Vec<String>,
) -> Result<(Vec<String>, Option<Group>)> {
    let stated = task.get("n_input").checked(|count| match count {
        0.0..=MOST_CASES => Ok(count as usize),
        _ => Err(format!("expected a count of at most {MOST_CASES}")),
    })?;
    let (kind, parameters) = (task.get("score_type").text(), task.get("score_type_parameters"));
    let names = |count: usize| (0..count).map(|number| format!("{number:03}")).collect::<Vec<_>>();
    if let (Some(kind), Some(count), true) = (kind, stated, parameters.exists()) {
        let names = names(count);
        let scoring = stated_scoring(&kind, &parameters, &names)?;
        if scoring.is_none() {
            warnings.push(format!("the score type {kind} is not supported, so there is no score"));
        }
        let left = scoring.as_ref().and_then(|total| first_unscored(total, &names));
        warnings.extend(
            left.map(|name| format!("the case {name} is in no subtask, and scores nothing")),
        );
        return Ok((names, scoring));
    }
    let plan = root.join("gen/GEN");
    let (count, subtasks) = if plan.is_file() { read_plan(&plan)? } else { (0, Vec::new()) };
    if let Some(stated) = stated.filter(|&stated| count > 0 && stated != count) {
        return Err(task
            .get("n_input")
            .fault(&format!("it is {stated}, but gen/GEN lists {count} cases")));
    }
    let present =
        || (0..).take_while(|at| root.join(format!("input/input{at}.txt")).exists()).count();
    let names = names(Some(count).filter(|&count| count > 0).or(stated).unwrap_or_else(present));
    if !plan.is_file() && root.join("gen/cases.gen").is_file() {
        warnings.push("the subtasks of gen/cases.gen are not read, so there is no score".into());
        return Ok((names, None));
    }
    let mut left = names.iter().map(String::as_str);
    let scoring = if subtasks.is_empty() {
        Group::shared(
            "",
            task.get("total_value").number()?.unwrap_or(100.0),
            &left.collect::<Vec<_>>(),
        )
    } else {
        let subtask = |(index, (points, count))| {
            Member::Group(Group::subtask(&subtask_name(index), points, left.by_ref().take(count)))
        };
        Group::sum("", subtasks.into_iter().enumerate().map(subtask).collect())
    };
    Ok((names, Some(scoring)))
}

fn first_unscored<'a>(total: &Group, names: &'a [String]) -> Option<&'a String> {
    let subtasks = total.members.iter().filter_map(|member| match member {
        Member::Group(subtask) => Some(subtask),
        Member::Case { .. } => None,
    });
    let scored: HashSet<&str> = subtasks.chain([total]).flat_map(Group::case_names).collect();
    names.iter().find(|name| !scored.contains(name.as_str()))
}

fn subtask_name(index: usize) -> String {
    format!("subtask{}", index + 1)
}

/// The number of cases, and each subtask's points and number of cases.
fn read_plan(path: &Path) -> Result<(usize, Vec<(f64, usize)>)> {
    let (mut count, mut subtasks) = (0, Vec::<(f64, usize)>::new());
    for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
        let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
        let fault = |cause| Fault::at(path, format!("{}, line {number}: {cause}", shown(path)));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            let points =
                points.trim().parse::<u32>().map_err(|_| fault("expected whole points"))?;
            if subtasks.is_empty() && count > 0 {
                return Err(fault("there are cases before the first subtask").into());
            }
            subtasks.push((points.into(), 0));
        } else if !arguments.trim().is_empty() || comment.trim().starts_with("COPY:") {
            count += 1;
            subtasks.last_mut().into_iter().for_each(|(_, cases)| *cases += 1);
        }
    }
    Ok((count, subtasks))
}

/// `None` for a score type that is not supported.
fn stated_scoring(kind: &str, parameters: &Node, names: &[String]) -> Result<Option<Group>> {
    let all = || names.iter().map(String::as_str);
    if kind == "Sum" {
        let each = parameters.number()?.unwrap_or_default();
        return Ok(Some(Group::shared("", each * names.len() as f64, &all().collect::<Vec<_>>())));
    } else if !matches!(kind, "GroupMin" | "GroupMul") {
        return Ok(None);
    }
    let (mut left, mut members) = (all(), Vec::new());
    for (index, subtask) in parameters.items().iter().enumerate() {
        let malformed = || parameters.fault("expected each subtask as [points, cases]");
        let (points, which) = match &subtask.items()[..] {
            _ if subtask.is_map() => (subtask.get("max_score"), subtask.get("testcases")),
            [points, which, ..] => (points.clone(), which.clone()),
            _ => return Err(malformed()),
        };
        let points = points.number()?.ok_or_else(malformed)?;
        let cases: Vec<&str> = if let Some(count) = which.count() {
            left.by_ref().take(count).collect()
        } else if let Some(text) = which.text() {
            let pattern = Regex::new(&format!("^(?:{text})"));
            let pattern = pattern.map_err(|error| which.fault(&error.to_string()))?;
            all().filter(|name| pattern.is_match(name)).collect()
        } else {
            let listed = which.words()?;
            all().filter(|name| listed.iter().any(|word| format!("{word:0>3}") == *name)).collect()
        };
        if which.count().is_some_and(|count| cases.len() < count) {
            return Err(parameters
                .fault(&format!("{} counts more cases than n_input leaves", subtask_name(index))));
        }
        if cases.is_empty() && points > 0.0 {
            return Err(parameters.fault(&format!("{} has no cases", subtask_name(index))));
        }
        members.push(Member::Group(if kind == "GroupMin" {
            Group::subtask(&subtask_name(index), points, cases)
        } else {
            let shares = Group::subtask(&subtask_name(index), 1.0, cases);
            Group { aggregation: Aggregation::Product, max_score: Some(points), ..shares }
        }));
    }
    Ok(Some(Group::sum("", members)))
}
