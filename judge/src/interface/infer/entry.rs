//! Which of a file's functions the site would call.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::function::function;
use super::{name_of, Evidence, Remarks};
use crate::interface::declared::{same_name, snake_case};
use crate::interface::lower::fits;
use crate::interface::manifest::is_name;
use crate::interface::{Answer, Declared, Function, Type};

/// How the names of functions start that people keep beside a solution.
const CHORES: [&str; 12] = [
    "print", "show", "display", "dump", "debug", "log", "to", "test", "helper", "brute", "naive",
    "slow",
];

pub(super) fn find(evidence: &Evidence) -> Result<(Function, Remarks), String> {
    // A helper that happens to fit the examples must not stand in for an entry point that does not.
    let rank = |each: &Declared| {
        let is_the_sites =
            each.owner.as_deref() == Some("Solution") || same_name(&each.name, "solution");
        (!is_the_sites, each.owner.is_some() && !is_the_sites, !each.is_public, each.is_called)
    };
    let all =
        evidence.file.functions.iter().filter(|each| !each.is_constructor && is_name(&each.name));
    let best = all.clone().map(rank).min();
    let candidates: Vec<&Declared> = all.filter(|each| Some(rank(each)) == best).collect();
    let given: Vec<&str> = evidence.inputs.iter().take(1).flatten().filter_map(name_of).collect();
    let position = |name: &str| given.iter().position(|each| same_name(each, name));
    let mut names: Vec<&str> = candidates.iter().map(|each| each.name.as_str()).collect();
    names.sort_unstable();
    let count_starting_with = |start: &str| {
        names[names.partition_point(|name| *name < start)..]
            .partition_point(|name| name.starts_with(start))
    };
    let attempt = |&declared: &&'_ Declared| {
        let made = function(evidence, declared);
        let name = snake_case(&declared.name);
        let is_in_title = name.split('_').all(|word| evidence.title.contains(word));
        let likeness = (
            (made.is_ok(), name == "solution"),
            declared.parameters.iter().filter_map(|(name, _)| position(name)).count(),
            // `twoSumSlow` and `twoSum2` are other tries at `twoSum`.
            count_starting_with(&declared.name),
            is_in_title || !CHORES.contains(&name.split('_').next().unwrap_or_default()),
            made.as_ref().is_ok_and(|made| could_answer(evidence, declared, made)),
            is_whole_title(evidence, &name),
        );
        (Reverse(likeness), is_in_title, made)
    };
    let mut attempts: Vec<_> = candidates.iter().map(attempt).collect();
    // A site's name for the function often differs from the title, so a part of it only orders rivals.
    attempts.sort_by_key(|(likeness, is_in_title, made)| {
        (*likeness, !is_in_title, made.as_ref().is_ok_and(|made| made.returns == Type::Void))
    });
    let mut attempts = attempts.into_iter();
    let (best, _, chosen) = attempts.next().ok_or("the file defines no function to call")?;
    let chosen = chosen?;
    let alike = attempts.filter(|(likeness, ..)| *likeness == best);
    let others = alike.filter_map(|(.., made)| made.ok());
    let mut seen = HashSet::from([chosen.name.clone()]);
    let positions: Vec<usize> =
        chosen.parameters.iter().filter_map(|each| position(&each.name)).collect();
    let remarks = Remarks {
        rivals: others.filter(|other| seen.insert(other.name.clone())).collect(),
        is_reordered: !positions.is_sorted(),
    };
    Ok((chosen, remarks))
}

/// Whether this name in snake case spells the title, without its number and its site's name. A
/// page in another language has the English title in its address.
fn is_whole_title(evidence: &Evidence, name: &str) -> bool {
    let title = evidence.title.lines().next().unwrap_or_default();
    let title = title.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let spells_name = |words: &str| {
        let letters = words.chars().filter(|letter| letter.is_alphanumeric());
        letters.eq(name.chars().filter(|&letter| letter != '_'))
    };
    title.split(" - ").take(1).chain(evidence.url.split('/').skip(4)).any(spells_name)
}

/// Whether what it returns, or else an argument, is of the examples' kind.
fn could_answer(evidence: &Evidence, declared: &Declared, made: &Function) -> bool {
    match (declared.returns.known(), made.answer) {
        (Some(Type::Void), answer) => matches!(answer, Answer::Argument(_)),
        (Some(kind), Answer::Returned) if kind.is_plain() => {
            evidence.outputs.iter().all(|output| fits(kind, output))
        }
        _ => true,
    }
}
