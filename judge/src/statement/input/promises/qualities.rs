//! Finds the adjectives that a description gives to parameters, as in "a sorted array nums".

use super::{words, Claim, Context, Distinctness, Measure, Promise, Quality, Sign, Ties};
use crate::constraints::model::Spelling;
use crate::statement::input::phrases;

/// The phrases that promise something, the words of a constraint that would repeat it, and what is
/// promised if there is a rule for it.
const CUES: [(&str, &str, Option<Quality>); 13] = [
    ("<cue_search_tree>", "<states_search_tree>", Some(Quality::SearchTree)),
    ("<cue_complete_tree>", "<states_complete_tree>", Some(Quality::CompleteTree)),
    ("<cue_perfect_tree>", "<states_perfect_tree>", Some(Quality::PerfectTree)),
    ("<cue_distinct>", "<states_distinct>", Some(Quality::Distinct(Distinctness::Contents))),
    ("<cue_palindrome>", "<states_palindrome>", Some(Quality::Spelled(Spelling::Palindrome))),
    ("<cue_binary>", "<states_binary>", Some(Quality::Binary)),
    ("<cue_permutation>", "<states_permutation>", None),
    ("<cue_rotated>", "<cue_rotated>", None),
    ("<cue_disjoint>", "<states_disjoint>", None),
    ("<cue_valid>", "<states_valid>", None),
    ("<cue_exactly>", "<states_exactly>", None),
    ("<cue_full_tree>", "<states_full_tree>", None),
    ("<cue_restricted>", "<states_restricted>", None),
];
/// Makes a claim about the array with the given name.
type ArrayClaim = fn(&str) -> Claim;
/// These are like `CUES`, but each is about an array's elements or its length.
const ARRAY_CUES: [(&str, &str, ArrayClaim); 3] = [
    ("<cue_non_zero>", "<states_non_zero>", |name| {
        Claim::compares(&format!("{name}[i]"), Sign::Differs, "0")
    }),
    ("<cue_even_length>", "<states_parity>", |name| {
        Claim::measured(name, &[Measure::Length], Quality::parity(0))
    }),
    ("<cue_odd_length>", "<states_parity>", |name| {
        Claim::measured(name, &[Measure::Length], Quality::parity(1))
    }),
];
/// The phrases that name an order, whether it descends, and whether it has ties. The first match wins.
const ORDERS: [(&str, bool, Ties); 4] = [
    ("<order_descending>", true, Ties::Allowed),
    ("<order_non_decreasing>", false, Ties::Allowed),
    ("<order_strictly_increasing>", false, Ties::Excluded),
    ("<order_decreasing>", true, Ties::IfShown),
];

impl Context {
    /// `given` runs from the word "given" to the start of the task.
    pub(super) fn qualities(&self, given: &str, names: &[&str]) -> Vec<Promise> {
        let split = |parts: Vec<_>, joint| {
            parts.into_iter().flat_map(|part: &str| part.split(joint)).collect()
        };
        let clauses: Vec<&str> = phrases::words("<next_parameter>").fold(vec![given], split);
        let promises = clauses.into_iter().flat_map(|clause| {
            let clause = &clause[..description_end(clause, names)];
            let is_own =
                |name: &&str| words(clause).contains(name) && !["n", "m", "k", "a"].contains(name);
            let mut own: Vec<_> = names.iter().copied().filter(is_own).collect();
            // "Given a sorted array" need not name a function's only parameter.
            if let ([], [only], true) = (&own[..], names, words(clause).contains(&"array")) {
                own.push(only);
            }
            // A clause such as "given a search tree" is about the parameter `root`.
            if own.is_empty() && words(clause).contains(&"tree") {
                own.extend(names.iter().find(|name| **name == "root"));
            }
            self.said_of(&own, clause, &self.stated)
        });
        promises.collect()
    }

    /// Korean puts all that describes a parameter before its name, and "is given" after it.
    pub(super) fn qualities_before_names(&self, sentence: &str, names: &[&str]) -> Vec<Promise> {
        let Some(end) = super::earliest("<given_in_korean>", sentence) else { return Vec::new() };
        let (mut found, stated) = (Vec::new(), phrases::english(&self.stated));
        for clause in phrases::english(&sentence[..end]).split(',') {
            let words = words(clause);
            for phrase in words.split_inclusive(|word| names.contains(word)) {
                let Some((name, before)) =
                    phrase.split_last().filter(|(last, _)| names.contains(last))
                else {
                    continue;
                };
                let has_order =
                    before.iter().any(|word| ["ascending", "descending"].contains(word));
                let before = before.iter().copied().chain(has_order.then_some("sorted"));
                found.extend(self.said_of(&[name], &before.collect::<Vec<_>>().join(" "), &stated));
            }
        }
        found
    }

    fn said_of(&self, names: &[&str], clause: &str, stated: &str) -> Vec<Promise> {
        let lower = format!(" {} ", words(&clause.to_ascii_lowercase()).join(" "));
        if names.is_empty() || phrases::occurs("<not_promised>", &lower) {
            return Vec::new();
        }
        let has = |phrase: &str| lower.contains(&format!(" {phrase} "));
        let is_new = |cue, repeat| phrases::words(cue).any(has) && !phrases::occurs(repeat, stated);
        let cued = CUES
            .into_iter()
            .filter(|&(cue, repeat, _)| is_new(cue, repeat))
            .map(|(.., quality)| quality);
        let order = is_new("<cue_sorted>", "<states_sorted>").then(|| {
            let named = ORDERS.into_iter().find(|(order, ..)| phrases::words(order).any(has));
            let (_, descends, ties) = named.unwrap_or(("", false, Ties::Allowed));
            (!phrases::words("<other_order>").any(has))
                .then_some(Quality::Sorted { descends, ties })
        });
        let promise = |quality: Option<Quality>| {
            quality
                .map_or(Promise::Unknown, |quality| Promise::Stated(Claim::of_all(names, quality)))
        };
        let mut promises = Vec::from_iter(cued.chain(order).map(promise));
        for (.., claim) in ARRAY_CUES.into_iter().filter(|&(cue, repeat, _)| is_new(cue, repeat)) {
            promises.extend(names.iter().map(|name| Promise::Stated(claim(name))));
        }
        promises
    }
}

/// What is said of a parameter ends where its meaning or the task begins.
fn description_end(clause: &str, names: &[&str]) -> usize {
    let ends = phrases::words("<description_end>").flat_map(|end| clause.match_indices(end));
    let is_named = |at: usize| words(&clause[..at]).iter().any(|word| names.contains(word));
    let goes_on = |at: usize| {
        let next = clause[at..].strip_prefix(", ").and_then(|rest| words(rest).first().copied());
        phrases::words("<description_goes_on>").any(|more| clause[at..].starts_with(more))
            || next.is_some_and(|word| names.contains(&word))
    };
    ends.map(|(at, _)| at).filter(|&at| is_named(at) && !goes_on(at)).min().unwrap_or(clause.len())
}
