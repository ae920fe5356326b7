//! The groups of a scored problem, by the legacy format's default grader or by the current rules.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::data::{Data, Folder};
use super::Manifest;
use crate::files::shown;
use crate::load::package::yaml::Node;
use crate::model::{
    Aggregation, Case, CaseSettings, Group, Helper, Member, Passing, PointsRule, Protocol,
};

/// The groups of a scored problem. Also records in `found` what score each case may get.
pub fn read(
    manifest: &Manifest,
    found: &mut Data,
    warnings: &mut Vec<String>,
) -> Result<Option<Group>> {
    let data = &found.tree;
    if !manifest.is("scoring") {
        return Ok(None);
    }
    let is_custom = |folder: &Folder| folder.own("grading").text().as_deref() == Some("custom");
    let needs_grader = anywhere(data, &is_custom);
    let grader = if needs_grader { manifest.grader(warnings)? } else { None };
    if needs_grader && grader.is_none() {
        warnings.push(format!(
            "the package needs a custom grader, and {} does not hold exactly one that can run here, so there is no score",
            shown(&manifest.root.join("graders"))
        ));
        return Ok(None);
    }
    // Packages of the drafts in between still use the legacy keys.
    let legacy_keys = ["accept_score", "grading", "grader_flags", "on_reject", "range"];
    if !manifest.is_legacy
        && !anywhere(data, &|folder| legacy_keys.iter().any(|key| folder.own(key).exists()))
    {
        let total = current(data)?;
        if let Some((group, required)) = unmet_requirement(&total, &mut Vec::new()) {
            warnings.push(format!(
                "{group} requires {required}, which is not an earlier group, so there is no score"
            ));
            return Ok(None);
        }
        set_points_rules(&total, &found.cases.list, &mut found.settings);
        return Ok(Some(total));
    }
    let objective = manifest.yaml.any(&["grading", "scoring"]).get("objective").text();
    let bound = match objective.as_deref() {
        Some("min") => {
            warnings.push("a lower score is better in this problem, so there is no full score to compare with".into());
            Bound::None
        }
        _ if manifest.is("score") => Bound::Range,
        _ => Bound::AllAccepted,
    };
    // A failed group passes its score on to the group above it, but a failed solution has none.
    let mut total = Group { must_pass: true, ..legacy(data, bound, grader.as_deref())? };
    // Where the samples are worth nothing, lines for `sample` and `secret` would repeat the total.
    let is_redundant = |member: &Member| match member {
        Member::Group(group) => {
            group.name == "secret" || group.is_ignored || group.max_score == Some(0.0)
        }
        Member::Case { .. } => false,
    };
    if total.members.iter().all(is_redundant) {
        for member in &mut total.members {
            if let Member::Group(group) = member {
                group.is_unlisted = true;
            }
        }
    }
    Ok(Some(total))
}

fn set_points_rules(total: &Group, cases: &[Case], settings: &mut HashMap<PathBuf, CaseSettings>) {
    let inputs: HashMap<&str, &Path> =
        cases.iter().map(|case| (case.name.as_str(), case.input.as_path())).collect();
    for group in total.groups() {
        for member in &group.members {
            let Member::Case { name, points, .. } = member else { continue };
            let own = inputs.get(name.as_str()).and_then(|input| settings.get_mut(*input));
            let Some(own) = own else { continue };
            own.points = match (group.aggregation, group.max_score) {
                _ if group.is_ignored => PointsRule::Ignored,
                (Aggregation::PassFail, _) => PointsRule::Forbidden,
                (_, Some(_)) => PointsRule::AtMost(*points),
                (_, None) => PointsRule::Required,
            };
        }
    }
}

/// The names of a group and of a group that it requires, if that one does not come before it.
fn unmet_requirement<'a>(
    group: &'a Group,
    earlier: &mut Vec<&'a str>,
) -> Option<(&'a str, &'a str)> {
    let inner = group.members.iter().find_map(|member| match member {
        Member::Group(inner) => unmet_requirement(inner, earlier),
        Member::Case { .. } => None,
    });
    // A package need not have samples.
    let is_met = |name: &str| name == "sample" || earlier.contains(&name);
    let own = group.requires.iter().find(|name| !is_met(name));
    earlier.push(&group.name);
    inner.or(own.map(|name| (group.name.as_str(), name.as_str())))
}

fn anywhere(folder: &Folder, holds: &dyn Fn(&Folder) -> bool) -> bool {
    holds(folder) || folder.folders.iter().any(|inner| anywhere(inner, holds))
}

/// Where a legacy group's highest score comes from.
#[derive(Clone, Copy)]
enum Bound {
    AllAccepted,
    /// The validator gives the points, so only `range` shows the highest score.
    Range,
    None,
}

fn legacy(folder: &Folder, bound: Bound, grader: Option<&Path>) -> Result<Group> {
    let points = folder.inherited("accept_score").number()?.unwrap_or(1.0);
    let points_on_failure = folder.inherited("reject_score").number()?.unwrap_or(0.0);
    let mut group = Group {
        name: folder.name.clone(),
        stops_at_failure: folder.inherited("on_reject").text().as_deref() != Some("continue"),
        ..Group::default()
    };
    let flags = folder.inherited("grader_flags");
    let mut ignores_sample = false;
    let mut flags = flags.words()?;
    if folder.inherited("grading").text().as_deref() == Some("custom") {
        let arguments = std::mem::take(&mut flags);
        group.grader = grader
            .map(|source| Helper { arguments, ..Helper::new(source.into(), Protocol::Kattis) });
    }
    let mut accepts_any = false;
    for flag in flags {
        match flag.as_str() {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Mean,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "always_accept" => group.passing = Passing::Always,
            "first_error" | "worst_error" | "no_errors" => {
                (group.passing, group.takes_first_failure) = (Passing::All, flag == "first_error");
            }
            "accept_if_any_accepted" => accepts_any = true,
            "ignore_sample" => ignores_sample = true,
            _ => {}
        }
    }
    if accepts_any && group.passing == Passing::All {
        group.passing = Passing::Any;
    }
    let case = |name: &String| {
        (name.clone(), Member::Case { name: name.clone(), points, points_on_failure })
    };
    let mut members: Vec<(String, Member)> = folder.cases.iter().map(case).collect();
    for inner in &folder.folders {
        let is_ignored = ignores_sample && inner.name == "sample";
        members.push((
            inner.name.clone(),
            Member::Group(Group { is_ignored, ..legacy(inner, bound, grader)? }),
        ));
    }
    members.sort_by(|one, other| one.0.cmp(&other.0));
    group.members = members.into_iter().map(|(_, member)| member).collect();
    let range = folder.inherited("range").words()?;
    let end = |index: usize| range.get(index).and_then(|word| word.parse::<f64>().ok());
    group.allowed = end(0).zip(end(1)).map(|(lowest, highest)| lowest..=highest);
    let top = end(1).filter(|top| top.is_finite());
    group.max_score = match bound {
        Bound::None => None,
        _ if group.grader.is_some() => top,
        Bound::AllAccepted => group.best_of_members().or(top),
        Bound::Range => {
            let of_groups = group.best_of_members().filter(|_| folder.cases.is_empty());
            top.into_iter().chain(of_groups).reduce(f64::min)
        }
    };
    Ok(group)
}

/// The groups of version 2025-09. The total is the score of `secret`, and each of its folders that
/// has a settings file is a group.
fn current(data: &Folder) -> Result<Group> {
    let secret = data.folder("secret").unwrap_or(data);
    let mut total = current_group(secret, Some(100.0), Aggregation::Sum)?;
    total.name.clear();
    if let Some(sample) = data.folder("sample") {
        let sample = Group::subtask("sample", 0.0, sample.all_cases());
        total
            .members
            .insert(0, Member::Group(Group { is_ignored: true, is_unlisted: true, ..sample }));
    }
    Ok(total)
}

/// A draft of the format kept these keys, under other names, in a table called `scoring`.
fn setting(folder: &Folder, key: &str, in_draft: &str) -> Node {
    Some(folder.own(key))
        .filter(Node::exists)
        .unwrap_or_else(|| folder.own("scoring").get(in_draft))
}

fn max_score(folder: &Folder, default: Option<f64>) -> Result<Option<f64>> {
    let stated = setting(folder, "max_score", "score");
    match stated.text().as_deref() {
        Some("unbounded") => Ok(None),
        _ => Ok(stated.number()?.or(default)),
    }
}

fn current_group(folder: &Folder, most: Option<f64>, usual: Aggregation) -> Result<Group> {
    let max_score = max_score(folder, most)?;
    let stated = setting(folder, "score_aggregation", "aggregation");
    let aggregation = match stated.text().as_deref() {
        None => usual,
        Some("pass-fail") => Aggregation::PassFail,
        Some("sum") => Aggregation::Sum,
        Some("min") => Aggregation::Min,
        Some(_) => return Err(stated.fault("expected pass-fail, sum or min")),
    };
    let each = |most: f64, count: usize| {
        if aggregation == Aggregation::Sum {
            most / count as f64
        } else {
            most
        }
    };
    let mut members = Vec::new();
    if folder.cases.is_empty() && folder.folders.iter().any(|inner| inner.has_own_settings) {
        // Groups that state no score share what the others leave.
        let stated = folder.folders.iter().map(|inner| self::max_score(inner, None));
        let stated = stated.collect::<Result<Vec<_>>>()?;
        let taken =
            if aggregation == Aggregation::Sum { stated.iter().flatten().sum() } else { 0.0 };
        let unstated = stated.iter().filter(|most| most.is_none()).count();
        let share = max_score.map(|most| each((most - taken).max(0.0), unstated));
        for inner in &folder.folders {
            members.push(Member::Group(current_group(inner, share, Aggregation::PassFail)?));
        }
    } else {
        let cases = folder.all_cases();
        members.extend(
            cases
                .iter()
                .map(|name| Member::case(name, each(max_score.unwrap_or(0.0), cases.len()))),
        );
    }
    let requires = setting(folder, "require_pass", "require_pass").words()?;
    Ok(Group {
        name: folder.name.clone(),
        members,
        aggregation,
        max_score,
        allowed: max_score.map(|most| 0.0..=most),
        requires,
        ..Group::default()
    })
}
