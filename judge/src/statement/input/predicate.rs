//! Reads what a sentence says of its subject: a range, a length, a kind of number or a spelling.

use super::comparison::{Clauses, TRAILING_SIGNS};
use super::parser::Parser;
use super::scope::{Term, Value};
use crate::constraints::model::{Expr, Kind, Op, Rule, Spelling};

const BOUNDS: [(&str, &[&str]); 5] = [
    (
        "<=",
        &[
            "at most",
            "does|do? not exceed",
            "never exceed",
            "no|not more|greater|larger than",
            "less|smaller|fewer than or equal",
            "up",
            "<=",
        ],
    ),
    (">=", &["at least", "no|not less|smaller|fewer than", "greater|larger than or equal", ">="]),
    ("<", &["strictly? less|smaller than", "<"]),
    (">", &["strictly? greater|larger|more than", ">"]),
    ("!=", &["not equal", "!="]),
];
const COUNTED: &str = "distinct unique different letters values words strings";
const SPELLINGS: [(Spelling, &[&str]); 5] = [
    (
        Spelling::Trimmed,
        &[
            "does|do? no|not|without any? leading or|and|nor trailing space",
            "does not begin|start or end with space",
        ],
    ),
    (Spelling::NoLeadingZero, &["does|do? no|not|without any? leading zero|zeroes|0"]),
    (
        Spelling::SingleSpaces,
        &[
            "words? separated by single|one space",
            "words? separated by exactly one space",
            "no two consecutive space",
        ],
    ),
    (Spelling::Balanced, &["valid|balanced parentheses string|sequence?", "vps"]),
    (Spelling::Palindrome, &["palindrome|palindromic"]),
];

impl Parser<'_> {
    /// One or more, as in "a sorted array of distinct positive integers".
    pub fn predicates(&mut self, subjects: &[Term]) -> Option<()> {
        let forms = [
            Self::bounds,
            Self::occurrences,
            Self::permutation,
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
                parser.say(",|:? and|with|which|but? and?");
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
            parser
                .range(&lengths)
                .filter(|_| parser.say("node|element|character|integer|number|item"))
        });
        let clauses = counted.or_else(|| self.range(&self.all_leaves(subjects)))?;
        self.require(clauses)
    }

    pub fn range(&mut self, terms: &[Term]) -> Option<Clauses> {
        if let Some((sign, _)) = BOUNDS.iter().find(|each| self.say_any(each.1)) {
            let bound = self.past_fillers(Self::expression)?;
            // "At most 3 distinct values" counts something, and bounds no value.
            if self.peek().is_some_and(|next| COUNTED.split(' ').any(|word| next.is(word))) {
                return None;
            }
            return self.compare(terms, sign, &bound);
        }
        let is_announced =
            self.say_any(&["lie|within? range between|from?", "between|from|within"]);
        let clauses = self.past_fillers(|parser| parser.interval(terms)).or_else(|| {
            let first = self.past_fillers(Self::operand)?;
            if let Some((_, sign)) = TRAILING_SIGNS.into_iter().find(|each| self.say(each.0)) {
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
        let open = [("[", "<="), ("(", "<")].into_iter().find(|each| self.eat(each.0))?.1;
        let low = self.expression()?;
        (self.eat(",") || self.eat("…")).then_some(())?;
        let high = self.expression()?;
        let close = [("]", "<="), (")", "<")].into_iter().find(|each| self.eat(each.0))?.1;
        Some([self.compare(&low, open, terms)?, self.compare(terms, close, &high)?].concat())
    }

    fn size(&mut self, subjects: &[Term]) -> Option<()> {
        let lengths =
            subjects.iter().map(|term| term.length(self.layout)).collect::<Option<Vec<_>>>()?;
        if self.say("non|not empty") {
            return self.require_that(&lengths, ">=", &[Term::number(1)]);
        }
        if self.say("same|equal length|size") {
            if let [length] = &lengths[..] {
                let mut first = length.expr()?.as_cell()?.clone();
                *first.at.last_mut()? = Expr::Number(0);
                return self.require_that(
                    &lengths,
                    "==",
                    &[length.with(Value::Number(Expr::Cell(first)))],
                );
            }
            return self.require_that(&lengths[..1], "==", &lengths[1..]);
        }
        if let Some(remainder) =
            ["even length", "odd length"].into_iter().position(|phrase| self.say(phrase))
        {
            let parities = self.combine(&lengths, Op::Remainder, &[Term::number(2)])?;
            return self.require_that(&parities, "==", &[Term::number(remainder as i128)]);
        }
        self.need("length|size")?;
        let clauses = self.attempt(|parser| parser.range(&lengths)).or_else(|| {
            self.say("exactly|equal?");
            let length = self.past_fillers(Self::expression)?;
            self.compare(&lengths, "==", &length)
        })?;
        self.require(clauses)
    }

    fn number_kind(&mut self, subjects: &[Term]) -> Option<()> {
        let leaves = self.all_leaves(subjects);
        if self.say_any(&["at most", "maximum", "up"]) {
            let most = self.small_number()?.try_into().ok().filter(|&most| most <= 9)?;
            self.say_any(&["decimal place|digit", "digit after decimal point"]).then_some(())?;
            return leaves.iter().try_for_each(|leaf| {
                leaf.place()?.node.column().map(|column| self.add(Rule::Decimals { column, most }))
            });
        }
        leaves
            .iter()
            .all(|leaf| leaf.expr().is_some() && leaf.kind(self.layout) != Some(Kind::Char))
            .then_some(())?;
        let signs = [
            ("positive", ">"),
            ("non negative", ">="),
            ("nonnegative", ">="),
            ("negative", "<"),
            ("non|not zero", "!="),
        ];
        if let Some((_, sign)) = signs.into_iter().find(|each| self.say(each.0)) {
            return self.require_that(&leaves, sign, &[Term::number(0)]);
        }
        if self.say("divides") && !self.is_finished() {
            let multiples = self.past_fillers(Self::expression)?;
            let remainders = self.combine(&multiples, Op::Remainder, &leaves)?;
            return self.require_that(&remainders, "==", &[Term::number(0)]);
        }
        if self.say("prime") {
            let clauses =
                leaves.iter().map(|leaf| Some((Expr::IsPrime(leaf.expr()?.into()), Vec::new())));
            return self.require(clauses.collect::<Option<_>>()?);
        }
        if self.say("power 2|two") {
            return self.one_of(&leaves, (0..63).map(|power| 1 << power).collect());
        }
        if self.say("binary") && !self.say("tree|search") {
            return self.one_of(&leaves, vec![0, 1]);
        }
        let (divisor, remainder) = match ["even", "odd"].into_iter().position(|word| self.say(word))
        {
            Some(remainder) => (vec![Term::number(2)], remainder as i128),
            None if self.say_any(&["multiple", "divisible by"]) => {
                (self.past_fillers(Self::expression)?, 0)
            }
            None => (
                self.past_fillers(Self::expression)
                    .filter(|_| self.say_any(&["times multiple", "divides"]))?,
                0,
            ),
        };
        let remainders = self.combine(&leaves, Op::Remainder, &divisor)?;
        self.require_that(&remainders, "==", &[Term::number(remainder)])
    }

    /// "Does not contain i".
    fn absence(&mut self, subjects: &[Term]) -> Option<()> {
        (self.say("does|do not") && self.eat("contain")).then_some(())?;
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
            () if self.say("string|character") => {
                kinds.iter().all(|kind| *kind == Some(Kind::Char))
            }
            () => self.say_any(&[
                "represent? real? number",
                "list",
                "array|sequence|matrix|value|element|coordinate|point|pair",
            ]),
        };
        fits.then_some(())
    }

    fn spelling(&mut self, subjects: &[Term]) -> Option<()> {
        let spelling = match SPELLINGS.iter().find(|each| self.say_any(each.1)) {
            Some((spelling, _)) => spelling.clone(),
            None => {
                self.say("valid? time? string? format|form");
                let start = self.at
                    + (self.at..self.tokens.len()).take_while(|&at| self.is_filler(at)).count();
                let form: String =
                    self.tokens[start..].iter().map(|token| token.lower.as_str()).collect();
                self.at = self.tokens.len();
                Spelling::Clock {
                    fields: 2 + ["hh:mm", "hh:mm:ss"]
                        .iter()
                        .position(|each| *each == form.trim_end_matches("format"))?,
                }
            }
        };
        if spelling == Spelling::NoLeadingZero {
            self.say(",? except for? number? zero|0 itself?");
        }
        subjects.iter().try_for_each(|term| self.spelled(term, &spelling))
    }

    pub fn spelled(&mut self, term: &Term, spelling: &Spelling) -> Option<()> {
        for leaf in term.leaves(self.layout) {
            let letter = leaf.expr()?.as_cell().filter(|cell| cell.is_general())?.column;
            let length = self.layout[letter].parent()?;
            if self.layout[letter].kind != Kind::Char {
                // A number held as a list of its digits.
                let mut first = self.layout.every(letter);
                *first.at.last_mut().filter(|_| *spelling == Spelling::NoLeadingZero)? =
                    Expr::Number(0);
                let is_zero = leaf.length(self.layout)?.expr()?.apply(Op::Equal, Expr::Number(1));
                self.require(vec![(
                    is_zero.apply(Op::Or, Expr::Cell(first).apply(Op::Differs, Expr::Number(0))),
                    Vec::new(),
                )])?;
                continue;
            }
            if *spelling == Spelling::Balanced {
                let parity =
                    self.combine(&[leaf.length(self.layout)?], Op::Remainder, &[Term::number(2)])?;
                self.require_that(&parity, "==", &[Term::number(0)])?;
            }
            self.add(Rule::Spelled { length, letter, spelling: spelling.clone() });
        }
        Some(())
    }
}
