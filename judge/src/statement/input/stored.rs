//! Writes a function's constraints for a manifest, where each rule has a line that is easy to edit.

use super::promises::{names_in, Context, Promise, Quality};
use crate::constraints::model::Property;

/// Replaces the sentences of the description by the rules that they promise. A sentence stays under
/// its heading only for a promise that has no line of its own. `example` is the first input.
pub fn for_manifest(text: &str, example: &str) -> String {
    let parts = text.split_once("\nDescription\n").filter(|_| !text.contains("\nInput\n"));
    let Some((stated, description)) = parts else { return text.to_owned() };
    let context = Context::new(stated, Some(names_in(example)));
    let (mut rules, mut kept) = (vec![stated.to_owned()], vec!["Description".to_owned()]);
    for sentence in description.lines() {
        // A Korean sentence also ties nouns to parameters.
        kept.extend(sentence.contains(super::prose::is_hangul).then(|| sentence.to_owned()));
        for promise in context.promises(sentence) {
            match line(&promise, sentence) {
                Some(line) => rules.push(line),
                None => kept.push(sentence.to_owned()),
            }
        }
    }
    if kept.len() > 1 {
        rules.append(&mut kept);
    }
    super::without_repeats(rules).join("\n") + "\n"
}

fn line(promise: &Promise, sentence: &str) -> Option<String> {
    Some(match promise {
        Promise::Constraint(text) => text.clone(),
        Promise::Graph(Property::Tree) => "The graph is a tree.".to_owned(),
        Promise::Graph(Property::Acyclic) => "The graph is a DAG.".to_owned(),
        Promise::Graph(Property::Connected) => "The graph is connected.".to_owned(),
        Promise::Quality { names, quality } => {
            format!("{} {}", names.join(" and "), predicate(*quality))
        }
        Promise::Unknown => sentence.to_owned(),
        _ => return None,
    })
}

fn predicate(quality: Quality) -> &'static str {
    match quality {
        Quality::Ascending => "is sorted in ascending order",
        Quality::StrictlyIncreasing => "is sorted in strictly increasing order",
        Quality::Descending => "is sorted in descending order",
        Quality::Decreasing => "is sorted in decreasing order",
        Quality::Distinct => "contains distinct values",
        Quality::Binary => "is binary",
        Quality::Palindrome => "is a palindrome",
        Quality::SearchTree => "is a binary search tree",
        Quality::CompleteTree => "is a complete binary tree",
        Quality::PerfectTree => "is a perfect binary tree",
    }
}
