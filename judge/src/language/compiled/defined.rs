//! A function as a reader found it, with the details that its driver needs.

use std::collections::HashSet;
use std::ops::Range;

use crate::interface::{Declared, Plan};
use crate::language::mentions::mark_helpers;
use crate::language::Code;

pub struct Defined<T> {
    pub declared: Declared,
    /// The tokens of its body.
    pub body: Range<usize>,
    /// What only its language's driver needs.
    pub detail: T,
}

/// For languages where a solution need not mark what is public: a class with nothing marked, and
/// so too the top level, shows everything.
pub fn publish_unmarked<T>(functions: &mut [Defined<T>]) {
    let marked = functions
        .iter()
        .map(|each| &each.declared)
        .filter(|each| each.is_public && !each.is_constructor);
    let owners: HashSet<Option<String>> = marked.map(|each| each.owner.clone()).collect();
    for Defined { declared, .. } in functions {
        declared.is_public |= declared.is_constructor || !owners.contains(&declared.owner);
    }
}

/// The constructor that takes nothing, for a class whose object the cases do not make.
pub fn plain_constructor<'a, T>(
    functions: &'a [Defined<T>],
    plan: &Plan,
) -> Option<&'a Defined<T>> {
    functions.iter().find(|Defined { declared, .. }| {
        declared.is_constructor && declared.owner == plan.owner && declared.parameters.is_empty()
    })
}

/// The declarations, with the helpers marked.
pub fn declared<T>(code: &Code, functions: Vec<Defined<T>>) -> Vec<Declared> {
    let functions = Vec::from_iter(functions.into_iter().map(|each| (each.declared, each.body)));
    mark_helpers(code, &functions, &[])
}
