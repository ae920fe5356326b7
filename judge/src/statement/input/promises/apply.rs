//! Turns promises into rules and names.

use super::{Promise, Quality};
use crate::constraints::model::{Kind, Node, Spelling};
use crate::statement::input::ambiguity::Ambiguity;
use crate::statement::input::parser::{Meaning, Parser};
use crate::statement::input::scope::{Scope, Term};
use crate::statement::input::LONGEST_LINE;

impl Promise {
    /// Records what other sentences need to know before any of them is read.
    pub fn declare(&self, scope: &mut Scope) {
        match self {
            Self::PairIsSought => scope.seeks_pair = true,
            Self::Parameters { method, names } => {
                for (name, term) in names.iter().zip(parameters(scope, method, names.len())) {
                    scope.add(name, Vec::new(), term);
                }
            }
            _ => {}
        }
    }

    /// `parser` holds the tokens of a `Constraint`, and none for any other promise.
    pub fn meaning(&self, mut parser: Parser) -> Option<Meaning> {
        match self {
            Self::Constraint(_) | Self::Likely(_) => return parser.sentence(),
            Self::Graph(property) => {
                parser.edge_lists()?.iter().try_for_each(|ends| parser.shaped(ends, *property))?
            }
            Self::Alphabet { name, letters } => {
                let leaves = parser.all_leaves(&parser.scope.find(parser.layout, name, &[])?);
                parser.one_of(&leaves, letters.iter().map(|&letter| letter as i64).collect())?
            }
            Self::SimpleGraph => parser.forbid_edges(&parser.edge_lists()?, true, true)?,
            Self::Quality { names, quality } => {
                let find = |name: &String| parser.scope.find(parser.layout, name, &[]);
                let subjects = names.iter().map(find).collect::<Option<Vec<_>>>()?.concat();
                quality.require(&mut parser, &subjects)?;
            }
            Self::PairIsSought | Self::Parameters { .. } | Self::Nothing => {}
            Self::Unknown | Self::TooLong => return None,
        }
        Some(parser.finish())
    }

    pub fn why_unread(&self) -> String {
        match self {
            Self::TooLong => format!("longer than {LONGEST_LINE} characters, so not read"),
            _ => "not understood".to_owned(),
        }
    }
}

impl Quality {
    fn require(self, parser: &mut Parser, subjects: &[Term]) -> Option<()> {
        let (descends, is_strict) = match self {
            Self::Ascending => (false, false),
            Self::StrictlyIncreasing => (false, true),
            Self::Descending => (true, false),
            Self::Decreasing => (true, !parser.takes_other(Ambiguity::Ties)),
            Self::Distinct => return parser.distinct_elements(subjects, true),
            Self::Palindrome => {
                return subjects
                    .iter()
                    .try_for_each(|term| parser.spelled(term, &Spelling::Palindrome))
            }
            Self::SearchTree => {
                let trees: Vec<_> =
                    subjects.iter().filter(|term| term.is_binary_tree()).cloned().collect();
                return parser.search_trees(trees.first().map(|_| &trees)?);
            }
            Self::CompleteTree => return parser.complete_trees(subjects, false),
            Self::PerfectTree => return parser.complete_trees(subjects, true),
            Self::Binary => {
                return parser.all_leaves(subjects).chunks(1).try_for_each(|leaf| {
                    let zero =
                        if leaf[0].kind(parser.layout)? == Kind::Char { b'0'.into() } else { 0 };
                    parser.one_of(leaf, vec![zero, zero + 1])
                })
            }
        };
        subjects.iter().try_for_each(|term| parser.sorted(term, descends, is_strict))
    }
}

/// The parameters of a method or of the constructor, if there are `count` of them.
fn parameters(scope: &Scope, method: &str, count: usize) -> Vec<Term> {
    let Some(Node::List { item, .. }) = &scope.calls else { return Vec::new() };
    let Node::Choice { variants, .. } = &**item else { return Vec::new() };
    let loosely = |name: &str| name.replace('_', "").to_lowercase();
    let variant = variants.iter().position(|variant| loosely(&variant.word) == loosely(method));
    let is_own = |term: &&Term| term.picks.first().map(|&(_, pick)| pick) == variant;
    let terms: Vec<_> = scope.inputs.iter().filter(is_own).cloned().collect();
    let is_known = variant.is_some() || method.starts_with(char::is_uppercase);
    if is_known && terms.len() == count {
        terms
    } else {
        Vec::new()
    }
}
