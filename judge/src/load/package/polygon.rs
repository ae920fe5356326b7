//! A Polygon package, as `problem.xml` describes it.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use roxmltree::{Document, Node};

use super::{listed_cases, programs, unsupported};
use crate::files::{self, shown};
use crate::language::LanguageTable;
use crate::model::limits::{self, Limits, Size};
use crate::model::{
    Case, CaseSettings, Checking, Comparison, Demand, Fault, Group, Helper, Included, Judging, Kit,
    Member, NamedFiles, Package, PointsRule, Problem, Protocol, Running, Submission, Verdict,
};

const MANIFEST: &str = "problem.xml";

pub fn is_root(folder: &Path) -> bool {
    let path = folder.join(MANIFEST);
    path.is_file() && files::read_text(&path).is_ok_and(|text| text.contains("<input-path-pattern"))
}

pub fn load(root: &Path, _: &LanguageTable) -> Result<Problem> {
    let path = root.join(MANIFEST);
    let text = files::read_text(&path)?;
    let parse = || read(root, Document::parse(&text)?.root_element());
    parse().map_err(|error| match error.downcast::<Fault>() {
        Ok(fault) => fault.into(),
        Err(error) => Fault::at(&path, format!("{}: {error:#}", shown(&path))).into(),
    })
}

fn read(root: &Path, problem: Node) -> Result<Problem> {
    let manifest = root.join(MANIFEST);
    let judging = first(problem, "judging").context("there is no <judging>")?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(unsupported(&manifest, "the problem runs each solution twice (run-count)"));
    }
    let testsets = all(judging, "testset");
    let testset = testsets.iter().find(|set| set.attribute("name") == Some("tests"));
    let testset = *testset.or(testsets.first()).context("there is no <testset>")?;
    let others =
        testsets.iter().filter(|set| **set != testset).filter_map(|set| set.attribute("name"));
    let mut warnings: Vec<String> =
        others.map(|name| format!("the testset `{name}` is not run")).collect();

    let helper = |node: Node| {
        let sources = all(node, "source").into_iter().chain(all(node, "copy"));
        let paths = sources.filter_map(|source| source.attribute("path"));
        let paths = paths.map(|path| inside(root, path)).collect::<Result<Vec<_>>>()?;
        let source = paths.iter().find(|path| path.is_file()).with_context(|| {
            format!("the package lacks the source of its {}", node.tag_name().name())
        })?;
        anyhow::Ok(Helper::new(programs::helper(root, source, &Vec::new())?, Protocol::Testlib))
    };
    let checker = first(problem, "assets/checker").map(helper).transpose()?;
    let interactor = first(problem, "assets/interactor").map(helper).transpose()?;
    let validators = all(problem, "assets/validators/validator").into_iter();
    let validators: Vec<Helper> = validators.filter_map(|node| helper(node).ok()).collect();

    let tests = all(testset, "tests/test");
    // An interactor may need no answers, but Polygon's standard checkers compare with them.
    let checker_name = first(problem, "assets/checker").and_then(|node| node.attribute("name"));
    let needs_answers =
        interactor.is_none() || checker_name.is_some_and(|name| name.starts_with("std::"));
    let cases = cases(root, testset, tests.len(), needs_answers)?;
    let in_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let scoring = scoring(testset, &tests, &cases)?;
    let checker_sources = all(problem, "assets/checker/source").into_iter();
    let mut checker_sources =
        checker_sources.filter_map(|node| inside(root, node.attribute("path")?).ok());
    let checker_asks = checker_sources.any(|source| programs::asks_for_group(&source));
    let mut case_settings = HashMap::new();
    for (case, &test) in cases.iter().zip(&tests) {
        let named =
            [("--testset", testset.attribute("name")), ("--group", test.attribute("group"))];
        let arguments = named.into_iter().filter_map(|(flag, value)| Some([flag, value?]));
        let arguments: Vec<String> = arguments.flatten().map(str::to_owned).collect();
        let each = validators.iter().map(|helper| (helper.source.clone(), arguments.clone()));
        let settings = CaseSettings {
            validator_arguments: each.collect(),
            points: match &scoring {
                _ if in_percent => PointsRule::OutOf(100.0),
                Some(_) => PointsRule::OutOf(points(test)?.unwrap_or(0.0)),
                None => PointsRule::Unbounded,
            },
            checker_arguments: checker_asks.then_some(arguments),
            ..CaseSettings::default()
        };
        case_settings.insert(case.input.clone(), settings);
    }

    let time = limits::seconds(number(testset, "time-limit")? / 1000.0)
        .map_err(|cause| anyhow!("<time-limit>: {cause}"))?;
    let memory = Size::limit(Size(number(testset, "memory-limit")? as u64).mib());
    let memory = memory.map_err(|cause| anyhow!("<memory-limit>: {cause}"))?;
    let file = |key| judging.attribute(key).filter(|name| !matches!(*name, "stdin" | "stdout"));
    let files = NamedFiles::new(
        file("input-file").unwrap_or_default(),
        file("output-file").unwrap_or_default(),
    );
    let names = all(problem, "names/name");
    let english = names.iter().find(|name| name.attribute("language") == Some("english"));
    let advice = "download the full package for Linux, or run its doall.sh in a copy";
    Ok(Problem {
        title: english
            .or(names.first())
            .and_then(|name| name.attribute("value"))
            .unwrap_or_default()
            .into(),
        package: Some(Package {
            states_time: true,
            states_memory: true,
            standards: all(problem, "assets/solutions/solution/source")
                .into_iter()
                .filter_map(|source| standard(root, source))
                .collect(),
            ..Package::new("Polygon package")
        }),
        cases: listed_cases(&manifest, cases, advice),
        running: Running {
            limits: Limits { memory, ..Limits::default().with_cpu(time) },
            files: if interactor.is_some() {
                NamedFiles::default()
            } else {
                files.map_err(anyhow::Error::msg)?
            },
            included: graders(root, problem, &mut warnings)?,
            case_settings,
            ..Running::default()
        },
        checking: Checking {
            judging: Judging::new(Comparison::TOKENS, checker, interactor),
            scoring,
            ..Checking::default()
        },
        kit: Kit { submissions: solutions(root, problem)?, validators, ..Kit::default() },
        warnings,
        ..Problem::default()
    })
}

fn cases(root: &Path, testset: Node, listed: usize, needs_answers: bool) -> Result<Vec<Case>> {
    let count = if listed > 0 { listed } else { number(testset, "test-count")?.min(1e5) as usize };
    let file = |tag: &str, number: usize| {
        let pattern = first(testset, tag).and_then(|node| node.text()).unwrap_or_default().trim();
        let parts =
            pattern.split_once('%').and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
        let (start, (width, end)) = parts.with_context(|| format!("<{tag}> has no %d"))?;
        let width = usize::from(width.parse::<u8>().unwrap_or(0));
        let name = format!("{number:0width$}");
        anyhow::Ok((inside(root, &format!("{start}{name}{end}"))?, name))
    };
    let case = |number| {
        let (input, name) = file("input-path-pattern", number)?;
        let (answer, _) = file("answer-path-pattern", number)?;
        let expected = (needs_answers || answer.exists()).then_some(answer);
        Ok(Case { name, input, expected, ..Case::default() })
    };
    (1..=count).map(case).collect()
}

/// `None` unless something is worth points.
fn scoring(testset: Node, tests: &[Node], cases: &[Case]) -> Result<Option<Group>> {
    let mut by_group: Vec<(&str, Vec<Member>)> = Vec::new();
    let mut members = Vec::new();
    for (test, case) in tests.iter().zip(cases) {
        let member = Member::case(&case.name, points(*test)?.unwrap_or(0.0));
        let Some(name) = test.attribute("group") else {
            members.push(member);
            continue;
        };
        match by_group.iter_mut().find(|(known, _)| *known == name) {
            Some((_, members)) => members.push(member),
            None => by_group.push((name, vec![member])),
        }
    }
    let mut waiting = Vec::new();
    for (name, members) in by_group {
        let mut group = Group::sum(name, members);
        let declared = all(testset, "groups/group");
        if let Some(&node) = declared.iter().find(|node| node.attribute("name") == Some(name)) {
            if node.attribute("points-policy") == Some("complete-group") {
                let points = points(node)?.or(group.max_score).unwrap_or(0.0);
                group = Group::subtask(name, points, group.case_names());
            }
            let required = all(node, "dependencies/dependency").into_iter();
            group.requires =
                required.filter_map(|node| node.attribute("group")).map(Into::into).collect();
        }
        waiting.push(group);
    }
    // A group is scored after those that it depends on.
    while !waiting.is_empty() {
        let is_ready =
            |group: &Group| !waiting.iter().any(|other| group.requires.contains(&other.name));
        let next = waiting
            .iter()
            .position(is_ready)
            .context("its groups depend on each other in a cycle")?;
        members.push(Member::Group(waiting.remove(next)));
    }
    Ok(Some(Group::sum("", members)).filter(|total| total.max_score > Some(0.0)))
}

/// The resources that are compiled with solutions.
fn graders(root: &Path, problem: Node, warnings: &mut Vec<String>) -> Result<Vec<Included>> {
    let mut files = Vec::new();
    for file in all(problem, "files/resources/file") {
        if all(file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
        {
            let path = inside(root, file.attribute("path").unwrap_or_default())?;
            match file.attribute("for-types") {
                Some(types) if !types.contains("cpp") => warnings.push(format!(
                    "{} is for solutions of the type {types}, but only C++ gets its grader",
                    shown(&path)
                )),
                _ => files.push(programs::named(path)),
            }
        }
    }
    let included = Included { extension: Some("cpp".into()), files, ..Included::default() };
    Ok(Vec::from_iter((!included.files.is_empty()).then_some(included)))
}

/// The file and the standard of a source whose type is, say, `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`.
fn standard(root: &Path, source: Node) -> Option<(std::path::PathBuf, String)> {
    let (_, year) = source.attribute("type")?.rsplit_once("g++")?;
    Some((inside(root, source.attribute("path")?).ok()?, format!("C++{year}")))
}

fn solutions(root: &Path, problem: Node) -> Result<Vec<Submission>> {
    use Verdict::{Accepted, MemoryLimit, TimeLimit, WrongAnswer};

    let mut nodes = all(problem, "assets/solutions/solution");
    nodes.sort_by_cached_key(|node| node.attribute("tag") != Some("main"));
    let mut submissions = Vec::new();
    for node in nodes {
        let Some(source) = first(node, "source") else { continue };
        let (name, tag) = (
            source.attribute("path").unwrap_or_default(),
            node.attribute("tag").unwrap_or_default(),
        );
        let demand = match tag {
            "main" | "accepted" => Some(Demand::accepted()),
            "rejected" => Some(Demand::rejected()),
            "wrong-answer" | "presentation-error" => Some(Demand::Once(vec![WrongAnswer])),
            "time-limit-exceeded" => Some(Demand::Once(vec![TimeLimit])),
            "memory-limit-exceeded" => Some(Demand::Once(vec![MemoryLimit])),
            "runtime-error" => Some(Demand::Once(Demand::CRASHES.into())),
            "time-limit-exceeded-or-accepted" => Some(Demand::Always(vec![Accepted, TimeLimit])),
            "time-limit-exceeded-or-memory-limit-exceeded" => {
                Some(Demand::Once(vec![TimeLimit, MemoryLimit]))
            }
            _ => None,
        };
        let mut submission = Submission::new(name.to_owned(), inside(root, name)?, demand);
        submission.skipped =
            if matches!(source.attribute("type"), Some("python.2" | "python.pypy2")) {
                Some(programs::NO_PYTHON_2.into())
            } else if !submission.source.is_file() {
                Some("the package lacks its source".into())
            } else {
                matches!(tag, "do-not-run" | "failed").then(|| format!("it is tagged {tag}"))
            };
        submissions.push(submission);
    }
    Ok(submissions)
}

/// The elements at a path of tags, such as `assets/checker`.
fn all<'a, 'text>(from: Node<'a, 'text>, path: &str) -> Vec<Node<'a, 'text>> {
    path.split('/').fold(vec![from], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(tag)).collect()
    })
}

fn first<'a, 'text>(from: Node<'a, 'text>, path: &str) -> Option<Node<'a, 'text>> {
    all(from, path).into_iter().next()
}

fn number(parent: Node, tag: &str) -> Result<f64> {
    let number = first(parent, tag).and_then(|node| node.text()?.trim().parse().ok());
    number.with_context(|| format!("expected a number in <{tag}>"))
}

fn points(node: Node) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let points = text.parse().ok().filter(|points| (0.0..=1e15).contains(points));
        points.with_context(|| format!("`{text}` is not a number of points"))
    };
    node.attribute("points").map(parse).transpose()
}

fn inside(root: &Path, name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let stays =
        path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(stays, "`{name}` is not a place in the package");
    Ok(root.join(path))
}
