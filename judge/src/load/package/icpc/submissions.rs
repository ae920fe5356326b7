//! The programs below `submissions/`, and what their folders and `submissions.yaml` expect of them.

use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use super::data::{Data, Folder};
use super::{names, sources, Manifest};
use crate::files;
use crate::load::package::programs;
use crate::load::package::yaml::Node;
use crate::model::{Demand, Expectation, Scope, Submission, Verdict};

const KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

/// Every verdict that a case can get, apart from TLE.
const IN_TIME: [Verdict; 5] = [
    Verdict::Accepted,
    Verdict::WrongAnswer,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
];

pub fn read(
    manifest: &Manifest,
    data: &Data,
    warnings: &mut Vec<String>,
) -> Result<Vec<Submission>> {
    let root = manifest.root.join("submissions");
    let rules = Node::read(&root.join("submissions.yaml"))?.entries();
    let mut submissions = Vec::new();
    for entry in programs::listed(&root)? {
        let kind = files::name(&entry);
        // DOMjudge also takes a submission that is in no folder.
        let sources = if entry.is_dir() { programs::listed(&entry)? } else { vec![entry.clone()] };
        for source in sources {
            let name = files::with_slashes(source.strip_prefix(&root)?.display().to_string());
            let mut demands = demands_of_folder(&kind, manifest.is_legacy);
            if demands.is_empty() {
                demands.extend(demand_in_source(&source));
            }
            // A rule that names the folder itself replaces what the folder means.
            let of_folder =
                rules.iter().find(|(pattern, _)| *pattern == kind).map(|(_, rule)| rule);
            let replaces = |key| of_folder.is_some_and(|rule| rule.has(key));
            demands.retain(|demand| match demand {
                Demand::Always(_) => !replaces("permitted"),
                Demand::Once(_) => !replaces("required"),
                _ => !replaces("required") && !replaces("score"),
            });
            let mut submission = programs::submission(name, source, None);
            expect(&mut submission, demands, None, !of_folder.is_some_and(opts_out_of_timing));
            expect_grades(&mut submission, data, warnings);
            let (mut language, mut entrypoint) = (None, None);
            for (pattern, rule) in &rules {
                if glob(pattern, rule)?.is_match(&submission.name) {
                    apply(rule, data, &mut submission)?;
                    language = rule.get("language").text().or(language);
                    entrypoint = rule.get("entrypoint").text().or(entrypoint);
                }
            }
            if manifest.ignores(&submission.source) {
                submission.skipped = Some(names::RULE.into());
            } else if let Some(code) = &language {
                submission.skipped = (code == "python2").then(|| programs::NO_PYTHON_2.into());
            }
            // Judging needs no submission, so only an audit reports one that is unreadable.
            if let Ok(source) =
                sources::prepared(manifest, &submission.source, language, entrypoint)
            {
                submission.source = source;
            }
            submissions.push(submission);
        }
    }
    Ok(submissions)
}

/// The legacy format only asks for the folder's verdict on some case. The current one also limits
/// what the other cases may get.
fn demands_of_folder(name: &str, is_legacy: bool) -> Vec<Demand> {
    let required = match name {
        "accepted" | "correct" => return vec![Demand::accepted()],
        "partially_accepted" => return vec![Demand::PartialScore],
        "rejected" => return vec![Demand::rejected()],
        "brute_force" => [&[Verdict::TimeLimit][..], &Demand::CRASHES].concat(),
        _ => verdicts(name).filter(|all| !all.contains(&Verdict::Accepted)).unwrap_or_default(),
    };
    let permitted = Demand::Always([&[Verdict::Accepted], &required[..]].concat());
    match (required.is_empty(), is_legacy) {
        (true, _) => Vec::new(),
        (false, true) => vec![Demand::Once(required)],
        (false, false) => vec![Demand::Once(required), permitted],
    }
}

/// A submission that may not time out on some cases sets a lower bound for the time limit.
fn expect(submission: &mut Submission, demands: Vec<Demand>, scope: Option<Scope>, is_timed: bool) {
    let forbids_timeout = |demand: &Demand| matches!(demand, Demand::Always(verdicts) if !verdicts.contains(&Verdict::TimeLimit));
    if is_timed && demands.iter().any(forbids_timeout) {
        submission.timed_on.push(scope.clone());
    }
    let expectation = |demand| Expectation { scope: scope.clone(), demand };
    submission.expectations.extend(demands.into_iter().map(expectation));
}

fn opts_out_of_timing(rule: &Node) -> bool {
    let value = rule.get("use_for_time_limit").text().unwrap_or_default().to_lowercase();
    ["false", "no", "off"].contains(&value.as_str())
}

/// The comment of the Swedish olympiad's tools, which lists a verdict for each secret group.
fn expect_grades(submission: &mut Submission, data: &Data, warnings: &mut Vec<String>) {
    let Some(line) = comment(&submission.source, "@EXPECTED_GRADES@") else { return };
    let words = line.trim_start_matches(':').split_whitespace();
    let grades: Vec<Vec<Verdict>> = words.map_while(verdicts).collect();
    let groups = data.tree.folder("secret").map_or(&[][..], |secret| &secret.folders);
    if grades.len() != groups.len() {
        return warnings.push(format!(
            "@EXPECTED_GRADES@ in {} is not checked: it lists {} verdicts, and the number of secret groups is {}",
            submission.name,
            grades.len(),
            groups.len()
        ));
    }
    for (group, verdicts) in groups.iter().zip(grades) {
        let must_pass = verdicts == [Verdict::Accepted];
        let demand = if must_pass { Demand::accepted() } else { Demand::Once(verdicts) };
        expect(submission, vec![demand], Some(scope_of(group)), false);
    }
}

fn scope_of(group: &Folder) -> Scope {
    let cases = group.all_cases().into_iter().map(str::to_owned).collect();
    Scope { name: group.name.clone(), cases }
}

/// The judge's verdicts that match one of the format's, in any of its spellings.
fn verdicts(name: &str) -> Option<Vec<Verdict>> {
    Some(match &*name.trim().to_uppercase().replace('-', "_") {
        "AC" | "ACCEPTED" | "CORRECT" => vec![Verdict::Accepted],
        "WA" | "WRONG_ANSWER" | "NO_OUTPUT" | "OUTPUT_LIMIT" => {
            vec![Verdict::WrongAnswer, Verdict::OutputLimit]
        }
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => vec![Verdict::TimeLimit],
        "RTE" | "RUN_TIME_ERROR" | "RUNTIME_ERROR" | "RUN_ERROR" => Demand::CRASHES.into(),
        "MLE" | "MEMORY_LIMIT_EXCEEDED" | "MEMORY_LIMIT" => Demand::CRASHES.into(),
        _ => return None,
    })
}

/// The rest of the line after `mark`, in any file of the program.
fn comment(source: &Path, mark: &str) -> Option<String> {
    files::tree_or_file(source).ok()?.iter().find_map(|(_, path)| {
        let text = files::read_text(path).ok()?;
        Some(text.split_once(mark)?.1.lines().next()?.to_owned())
    })
}

/// DOMjudge's comment, which lists the results that the whole submission may get.
fn demand_in_source(source: &Path) -> Option<Demand> {
    let line = comment(source, "@EXPECTED_RESULTS@:")?;
    let listed: Vec<Verdict> = line.split([',', ' ']).filter_map(verdicts).flatten().collect();
    let demand = if listed.contains(&Verdict::Accepted) { Demand::Always } else { Demand::Once };
    (!listed.is_empty()).then(|| demand(listed))
}

fn apply(rule: &Node, data: &Data, submission: &mut Submission) -> Result<()> {
    let is_timed = !opts_out_of_timing(rule);
    expect(submission, demands(rule)?, None, is_timed);
    for (name, rule) in rule.entries().into_iter().filter(|(key, _)| !KEYS.contains(&key.as_str()))
    {
        let pattern = glob(&name, &rule)?;
        let (scores, verdicts): (Vec<_>, Vec<_>) =
            demands(&rule)?.into_iter().partition(|demand| matches!(demand, Demand::Score(..)));
        // A score is that of each group that the pattern matches, and not that of their cases.
        let groups = data.tree.outermost(&|group| pattern.is_match(&group.name));
        for group in groups.into_iter().filter(|_| !scores.is_empty()) {
            expect(submission, scores.clone(), Some(scope_of(group)), false);
        }
        let names = data.cases.list.iter().map(|case| case.name.clone());
        let scope = Scope { name, cases: names.filter(|name| pattern.is_match(name)).collect() };
        expect(submission, verdicts, Some(scope), is_timed && !opts_out_of_timing(&rule));
    }
    Ok(())
}

fn demands(rule: &Node) -> Result<Vec<Demand>> {
    let listed = |key: &str| {
        let node = rule.get(key);
        let each: Option<Vec<_>> = node.words()?.iter().map(|name| verdicts(name)).collect();
        let all = each.ok_or_else(|| node.fault("expected AC, WA, TLE or RTE"))?.concat();
        anyhow::Ok(Some(all).filter(|all| !all.is_empty()))
    };
    let bounds = rule.get("score").items().iter().map(Node::number).collect::<Result<Vec<_>>>()?;
    let range = bounds.first().copied().flatten().zip(bounds.last().copied().flatten());
    let bounds_time = match rule.get("use_for_time_limit").text().as_deref() {
        Some("lower") => Some(Demand::Always(IN_TIME.into())),
        Some("upper") => Some(Demand::Once(vec![Verdict::TimeLimit])),
        _ => None,
    };
    let demands = [
        bounds_time,
        listed("permitted")?.map(Demand::Always),
        listed("required")?.map(Demand::Once),
        rule.get("message").text().filter(|text| !text.is_empty()).map(Demand::Message),
        range.map(|(least, most)| Demand::Score(least, most)),
    ];
    Ok(demands.into_iter().flatten().collect())
}

/// A pattern may use `*` and `{a,b}`. One that matches a folder also matches everything in it.
fn glob(pattern: &str, place: &Node) -> Result<Regex> {
    let (mut expression, mut depth) = (String::new(), 0);
    for letter in pattern.trim_end_matches('/').chars() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match letter {
            '*' => expression += "[^/]*",
            '{' => expression += "(?:",
            '}' => expression += ")",
            ',' if depth > 0 => expression += "|",
            ' ' if depth > 0 => {}
            letter => expression += &regex_lite::escape(&letter.to_string()),
        }
    }
    Regex::new(&format!("^{expression}(?:/|$)")).map_err(|_| place.fault("its braces do not match"))
}
