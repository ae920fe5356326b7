//! Turns promises into rules and names, by finding each name among the columns of the input.

use std::slice;

use super::claim::{Bound, Claim, Distinctness, Measure, Quality, Quantity, Sign};
use super::Promise;
use crate::constraints::model::{Expr, Kind, Node, Range, Rule, Total};
use crate::statement::input::parser::{Meaning, Parser};
use crate::statement::input::scope::{Scope, Term, Value};
use crate::statement::input::tokens::{tokens, Token};
use crate::statement::input::{spelling, LONGEST_LINE};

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

    /// `parser` holds one sentence of a `Claim::Words`, and the `notation` of any other claim.
    pub fn meaning(&self, mut parser: Parser) -> Option<Meaning> {
        match self {
            Self::Stated(claim) | Self::Likely(claim) => match claim {
                Claim::Words(_) => return parser.sentence(),
                _ => claim.require(&mut parser)?,
            },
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

impl Claim {
    /// The tokens of its formula or of its bounds. They may bring in a name, or show a power.
    pub fn notation(&self) -> Vec<Token> {
        let bounds = match self {
            Self::Formula(text) => return tokens(text),
            Self::Has(_, quality) => quality.bounds(),
            Self::Answer(bound) => slice::from_ref(bound),
            _ => &[],
        };
        bounds.iter().flat_map(|bound| tokens(&bound.to_string())).collect()
    }

    fn require(&self, parser: &mut Parser) -> Option<()> {
        match self {
            Self::Words(_) => None,
            Self::Formula(_) => {
                let clauses = parser.formula().filter(|_| parser.peek().is_none())?;
                parser.require(clauses)
            }
            Self::Has(subjects, quality) => {
                let mut terms = Vec::new();
                for subject in subjects {
                    terms.extend(subject.terms(parser)?);
                }
                quality.require(parser, &terms)
            }
            Self::Members { row, names } => {
                let rows = parser.arithmetic(None, row)?;
                parser.name_members(&rows, names)
            }
            Self::Graph(property) => {
                parser.edge_lists()?.iter().try_for_each(|ends| parser.shaped(ends, *property))
            }
            Self::NoLoops => parser.forbid_edges(&parser.edge_lists()?, true, false),
            Self::NoRepeatedEdges => parser.forbid_edges(&parser.edge_lists()?, false, true),
            Self::QueryOccurs(words) => parser.require_query(words),
            Self::Answer(bound) => bound.range(parser).map(|range| parser.add(Rule::Answer(range))),
            Self::AnswerFits(range) => {
                parser.add(Rule::Answer(*range));
                Some(())
            }
        }
    }
}

impl Quantity {
    fn terms(&self, parser: &mut Parser) -> Option<Vec<Term>> {
        let named = parser.arithmetic(None, &self.of)?;
        self.measures.iter().try_fold(named, |terms, measure| match measure {
            Measure::Length => parser.lengths(&terms),
            Measure::Absolute => terms.iter().map(|term| parser.magnitude(term)).collect(),
            Measure::Max => parser.total(Total::Max, &terms),
            Measure::Sum => parser.total(Total::Sum, &terms),
            Measure::SumOverTests => parser.total_over_tests(&terms),
        })
    }
}

impl Bound {
    fn terms(&self, parser: &mut Parser) -> Option<Vec<Term>> {
        parser.arithmetic(Some(self.sign.text()), &self.limit)
    }

    /// The numbers that it allows, if its limit is a constant.
    fn range(&self, parser: &mut Parser) -> Option<Range> {
        let limit = single(&self.terms(parser)?)?.as_number()?;
        let gap = i128::from(self.sign.is_strict());
        match self.sign {
            Sign::Less | Sign::AtMost => Some(Range::new(-Range::FAR, limit - gap)),
            Sign::Greater | Sign::AtLeast => Some(Range::new(limit + gap, Range::FAR)),
            Sign::Equal => Some(Range::only(limit)),
            Sign::Differs => None,
        }
    }

    fn require(&self, parser: &mut Parser, subjects: &[Term]) -> Option<()> {
        let (sign, limit) = (self.sign.text(), self.terms(parser)?);
        // A bound on a list is a bound on each of its values.
        parser
            .attempt(|parser| parser.require_that(subjects, sign, &limit))
            .or_else(|| parser.require_that(&parser.all_leaves(subjects), sign, &limit))
    }
}

impl Quality {
    fn require(&self, parser: &mut Parser, subjects: &[Term]) -> Option<()> {
        let leaves = parser.all_leaves(subjects);
        match self {
            Self::Bounded(bounds) => {
                bounds.iter().try_for_each(|each| each.require(parser, subjects))
            }
            Self::Remainder { divisor, remainder } => {
                let divisor = parser.arithmetic(None, divisor)?;
                parser.require_remainder(subjects, &divisor, *remainder)
            }
            Self::OneOf(choices) if parser.are_letters(&leaves) => {
                let letters =
                    choices.iter().map(|choice| Some(choice.parse::<char>().ok()? as i64));
                parser.one_of(&leaves, letters.collect::<Option<_>>()?)
            }
            Self::OneOf(choices) => {
                let values = choices.iter().map(|choice| parser.arithmetic(Some("=="), choice));
                let values = values.collect::<Option<Vec<_>>>()?;
                parser.equal_to_any(&leaves, &values)
            }
            Self::Prime => parser.primes(&leaves),
            Self::PowerOfTwo => parser.powers_of_two(&leaves),
            Self::Binary => leaves.chunks(1).try_for_each(|leaf| {
                let zero = if leaf[0].kind(parser.layout)? == Kind::Char { b'0'.into() } else { 0 };
                parser.one_of(leaf, vec![zero, zero + 1])
            }),
            Self::Decimals { most, is_exact } => {
                parser.decimals(&leaves, most.parse().ok()?, *is_exact)
            }
            Self::Letters(letters) => {
                parser.one_of(&leaves, letters.iter().map(|&letter| letter as i64).collect())
            }
            Self::Word(words) => parser.words_or_letters(subjects, words),
            Self::FirstLetter { letter, is_banned } => {
                let first = |term: &Term| term.first_letter(parser.layout);
                let firsts = subjects.iter().map(first).collect::<Option<Vec<_>>>()?;
                let sign = if *is_banned { "!=" } else { "==" };
                parser.require_that(&firsts, sign, &[Value::Text(letter.clone()).into()])
            }
            Self::Occurs { letter, times } => {
                let times = times.range(parser)?.meet(Range::new(0, Range::FAR))?;
                parser.require_count(subjects, &Value::Text(letter.clone()), times, true)
            }
            Self::Spelled(spelling) => parser.all_spelled(subjects, spelling),
            Self::Format(template) => {
                parser.all_spelled(subjects, &spelling::of_template(template)?)
            }
            Self::SameLength => parser.same_length(&parser.lengths(subjects)?),
            Self::Sorted { descends, ties } => parser.all_sorted(subjects, *descends, *ties),
            Self::Distinct(Distinctness::Contents) => parser.distinct_elements(subjects, true),
            Self::Distinct(Distinctness::Elements) => parser.all_distinct(subjects, false),
            Self::Distinct(Distinctness::InRow) => parser.distinct_in_rows(subjects),
            Self::Distinct(Distinctness::Tuples) => {
                let members = subjects.iter().map(|term| term.value.clone());
                parser.distinct(&Value::Tuple(members.collect()).into(), false)
            }
            Self::Twice => parser.require_repeats(subjects, Range::only(2), 0, Range::only(1)),
            Self::Permutation(last) => {
                let last = single(&parser.arithmetic(None, last)?)?;
                parser.permutes_range(&leaves, Some((Expr::Number(1), last)))
            }
            Self::Rearranges(other) => {
                let other = parser.arithmetic(None, other)?;
                parser.rearranges(&leaves, &other)
            }
            Self::Parents => parser.parents(&leaves),
            Self::SearchTree => {
                let trees =
                    Vec::from_iter(subjects.iter().filter(|term| term.is_binary_tree()).cloned());
                parser.search_trees(trees.first().map(|_| &trees)?)
            }
            Self::CompleteTree => parser.complete_trees(subjects, false),
            Self::PerfectTree => parser.complete_trees(subjects, true),
        }
    }
}

fn single(terms: &[Term]) -> Option<Expr> {
    let [term] = terms else { return None };
    term.expr()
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
