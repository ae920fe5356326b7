//! Reads what a sentence says of its subject: a range, a length, a kind of number or a spelling.

use super::comparison::{Clauses, TRAILING_SIGNS};
use super::parser::Parser;
use super::scope::{Term, Value};
use crate::constraints::model::{Expr, Kind, Op, Rule, REAL_UNIT};

const BOUNDS: [(&str, &str); 5] = [
    ("<at_most>", "<="),
    ("<at_least>", ">="),
    ("<less_than>", "<"),
    ("<greater_than>", ">"),
    ("<not_equal>", "!="),
];
const SIGNS: [(&str, &str); 4] =
    [("positive", ">"), ("<non_negative>", ">="), ("negative", "<"), ("<non_zero>", "!=")];

impl Parser<'_> {
    /// One or more, as in "a sorted array of distinct positive integers".
    pub fn predicates(&mut self, subjects: &[Term]) -> Option<()> {
        let forms = [
            Self::bounds,
            Self::occurrences,
            Self::repeats,
            Self::permutation,
            Self::rotated,
            Self::order,
            Self::uniqueness,
            Self::spelling,
            Self::graph,
            Self::number_kind,
            Self::size,
            Self::alphabet,
            Self::choices,
            Self::membership,
            Self::type_name,
            Self::absence,
        ];
        let mut count = 0;
        while self
            .attempt(|parser| {
                parser.say("<predicate_joint>");
                forms.into_iter().find_map(|form| parser.attempt(|parser| form(parser, subjects)))
            })
            .is_some()
        {
            count += 1;
        }
        (count > 0).then_some(())
    }

    pub fn all_leaves(&self, subjects: &[Term]) -> Vec<Term> {
        subjects.iter().flat_map(|term| term.leaves(self.layout)).collect()
    }

    fn bounds(&mut self, subjects: &[Term]) -> Option<()> {
        // "The list has at most 5 nodes" bounds its length, and "is at most 5" its values.
        let counted = self.attempt(|parser| {
            let lengths = subjects
                .iter()
                .map(|term| term.length(parser.layout).filter(|_| term.expr().is_none()))
                .collect::<Option<Vec<_>>>()?;
            parser.range(&lengths).filter(|_| parser.say("<counted_noun>"))
        });
        let clauses = counted.or_else(|| self.range(&self.all_leaves(subjects)))?;
        self.require(clauses)
    }

    pub fn range(&mut self, terms: &[Term]) -> Option<Clauses> {
        if let Some(sign) = self.choose(&BOUNDS) {
            let bound = self.past_fillers(Self::expression)?;
            // "At most 3 distinct values" counts something, and bounds no value.
            if self.is_before("<counted_thing>") {
                return None;
            }
            return self.compare(terms, sign, &bound);
        }
        let is_announced = self.say("<range>");
        let clauses = self.past_fillers(|parser| parser.interval(terms)).or_else(|| {
            let first = self.past_fillers(Self::operand)?;
            if let Some(sign) = self.choose(&TRAILING_SIGNS) {
                return self.compare(terms, sign, &first);
            }
            (self.eat("to")
                || self.eat("through")
                || self.eat("~")
                || self.eat("…")
                || is_announced && self.eat("and"))
            .then_some(())?;
            let last = self.expression()?;
            Some([self.compare(&first, "<=", terms)?, self.compare(terms, "<=", &last)?].concat())
        })?;
        self.say(",? inclusive");
        self.say("range");
        Some(clauses)
    }

    pub fn interval(&mut self, terms: &[Term]) -> Option<Clauses> {
        let (_, open) =
            [("[", "<="), ("(", "<")].into_iter().find(|(bracket, _)| self.eat(bracket))?;
        let low = self.expression()?;
        (self.eat(",") || self.eat("…")).then_some(())?;
        let high = self.expression().or_else(|| self.subject())?;
        let (_, close) =
            [("]", "<="), (")", "<")].into_iter().find(|(bracket, _)| self.eat(bracket))?;
        Some([self.compare(&low, open, terms)?, self.compare(terms, close, &high)?].concat())
    }

    fn size(&mut self, subjects: &[Term]) -> Option<()> {
        let lengths = self.lengths(subjects)?;
        if self.say("<non_empty>") {
            return self.require_that(&lengths, ">=", &[Term::number(1)]);
        }
        if self.say("<same_length>") {
            return self.same_length(&lengths);
        }
        if let Some(remainder) =
            ["even length", "odd length"].into_iter().position(|phrase| self.say(phrase))
        {
            return self.require_remainder(&lengths, &[Term::number(2)], remainder as i128);
        }
        self.need("<length>")?;
        let clauses = self.attempt(|parser| parser.range(&lengths)).or_else(|| {
            self.say("<exactly>");
            let length = self.past_fillers(Self::expression)?;
            self.compare(&lengths, "==", &length)
        })?;
        self.require(clauses)
    }

    /// One length stands for those of all the strings or rows in a list.
    pub fn same_length(&mut self, lengths: &[Term]) -> Option<()> {
        let [length] = lengths else {
            return self.require_that(&lengths[..1], "==", &lengths[1..]);
        };
        let mut first = length.expr()?.as_cell()?.clone();
        *first.at.last_mut()? = Expr::Number(0);
        self.require_that(lengths, "==", &[length.with(Value::Number(Expr::Cell(first)))])
    }

    fn number_kind(&mut self, subjects: &[Term]) -> Option<()> {
        let leaves = self.all_leaves(subjects);
        let decimals = |parser: &mut Self| {
            let is_exact = parser.choose(&[("exactly", true), ("<at_most_digits>", false)])?;
            let most = parser.small_number()?.try_into().ok()?;
            parser.need("<decimal_places>").map(|()| (most, is_exact))
        };
        if let Some((most, is_exact)) = self.attempt(decimals) {
            return self.decimals(&leaves, most, is_exact);
        }
        self.are_numbers(&leaves).then_some(())?;
        if let Some(sign) = self.choose(&SIGNS) {
            return self.require_that(&leaves, sign, &[Term::number(0)]);
        }
        if self.say("divides") && !self.is_finished() {
            let multiples = self.past_fillers(Self::expression)?;
            return self.require_remainder(&multiples, &leaves, 0);
        }
        if self.say("prime") {
            return self.primes(&leaves);
        }
        if self.say("<power_of_two>") {
            return self.powers_of_two(&leaves);
        }
        if self.say("binary") && !self.say("<after_binary>") {
            return self.one_of(&leaves, vec![0, 1]);
        }
        let (divisor, remainder) = match ["even", "odd"].into_iter().position(|word| self.say(word))
        {
            Some(remainder) => (vec![Term::number(2)], remainder as i128),
            None if self.say("<multiple_of>") => (self.past_fillers(Self::expression)?, 0),
            None => {
                (self.past_fillers(Self::expression).filter(|_| self.say("<multiple_after>"))?, 0)
            }
        };
        self.require_remainder(&leaves, &divisor, remainder)
    }

    fn are_numbers(&self, leaves: &[Term]) -> bool {
        leaves
            .iter()
            .all(|leaf| leaf.expr().is_some() && leaf.kind(self.layout) != Some(Kind::Char))
    }

    pub fn are_letters(&self, leaves: &[Term]) -> bool {
        leaves.iter().all(|leaf| leaf.kind(self.layout) == Some(Kind::Char))
    }

    pub fn decimals(&mut self, leaves: &[Term], most: u32, is_exact: bool) -> Option<()> {
        for leaf in leaves {
            let column = leaf.place()?.node.column().filter(|_| most <= REAL_UNIT.ilog10())?;
            self.add(Rule::Decimals { column, most, is_exact });
        }
        Some(())
    }

    pub fn primes(&mut self, leaves: &[Term]) -> Option<()> {
        self.are_numbers(leaves).then_some(())?;
        let is_prime = |leaf: &Term| Some((Expr::IsPrime(leaf.expr()?.into()), Vec::new()));
        self.require(leaves.iter().map(is_prime).collect::<Option<_>>()?)
    }

    pub fn powers_of_two(&mut self, leaves: &[Term]) -> Option<()> {
        self.are_numbers(leaves).then_some(())?;
        self.one_of(leaves, (0..63).map(|power| 1 << power).collect())
    }

    pub fn require_remainder(
        &mut self,
        terms: &[Term],
        divisor: &[Term],
        remainder: i128,
    ) -> Option<()> {
        let remainders = self.combine(terms, Op::Remainder, divisor)?;
        self.require_that(&remainders, "==", &[Term::number(remainder)])
    }

    /// "Does not contain i".
    fn absence(&mut self, subjects: &[Term]) -> Option<()> {
        (self.say("<does_not>") && self.eat("contain")).then_some(())?;
        let banned =
            self.expression().filter(|all| all.iter().all(|term| term.place().is_none()))?;
        self.require_that(&self.all_leaves(subjects), "!=", &banned)
    }

    /// Words that only repeat the type, such as "integers" or "a string".
    fn type_name(&mut self, subjects: &[Term]) -> Option<()> {
        let kinds: Vec<_> =
            self.all_leaves(subjects).iter().map(|leaf| leaf.kind(self.layout)).collect();
        let fits = match () {
            () if self.say("integer") => {
                !kinds.contains(&Some(Kind::Real)) && !kinds.contains(&Some(Kind::Char))
            }
            () if self.say("<text_type>") => kinds.iter().all(|kind| *kind == Some(Kind::Char)),
            () => self.say("<type_noun>"),
        };
        fits.then_some(())
    }
}
