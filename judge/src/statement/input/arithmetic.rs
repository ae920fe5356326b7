//! Reads numbers, names and the arithmetic between them.

use super::ambiguity::Ambiguity;
use super::parser::Parser;
use super::scope::{combined, Picks, Place, Term, Value};
use super::tokens::Class;
use crate::constraints::model::{Cell, Expr, Id, Kind, Node, Op, Range, Total, REAL_UNIT};

/// The most things that one phrase may stand for.
const MOST_TERMS: usize = 64;
/// These are more often copies of a power of two than real bounds. Reading them as written is safe.
const DOUBTFUL_POWERS: [&str; 8] = ["215", "216", "220", "228", "229", "230", "260", "262"];

impl Parser<'_> {
    pub fn expression(&mut self) -> Option<Vec<Term>> {
        self.attempt(|parser| {
            let mut terms = parser.product()?;
            while let Some(sum) = parser.attempt(|parser| {
                let op = parser.operator(&[("+", Op::Add), ("-", Op::Subtract)])?;
                let right = parser.product()?;
                parser.combine(&terms, op, &right)
            }) {
                terms = sum;
            }
            Some(terms)
        })
    }

    /// An expression that stands for one number.
    pub fn single(&mut self) -> Option<Expr> {
        self.attempt(|parser| match &parser.expression()?[..] {
            [term] => term.expr(),
            _ => None,
        })
    }

    pub fn operator(&mut self, signs: &[(&str, Op)]) -> Option<Op> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, op)| op)
    }

    fn product(&mut self) -> Option<Vec<Term>> {
        let mut terms = self.signed()?;
        while let Some(product) = self.attempt(|parser| {
            let next = parser.peek()?;
            let is_after_two =
                parser.tokens[parser.at - 1].is("2") && next.class == Class::Word && next.is_glued;
            let signs = [
                ("*", Op::Multiply),
                ("/", Op::Divide),
                ("%", Op::Remainder),
                ("mod", Op::Remainder),
            ];
            let op = match parser.operator(&signs) {
                Some(op) => op,
                None if !parser.scope.has("x")
                    || parser
                        .tokens
                        .get(parser.at + 1)
                        .is_some_and(|t| t.class == Class::Number) =>
                {
                    (parser.eat("x")
                        || next.is_glued && (next.class == Class::Word || next.is("(")))
                    .then_some(Op::Multiply)?
                }
                None => (next.is_glued && (next.class == Class::Word || next.is("(")))
                    .then_some(Op::Multiply)?,
            };
            // `2n` is twice `n`, unless it has lost a superscript.
            let is_power = is_after_two
                && parser.options.lost_superscripts
                && parser.takes_other(Ambiguity::LostPower);
            if is_power {
                parser.meaning.restored.push(format!("2{0} as 2^{0}", next.text));
            }
            let right = parser.signed()?;
            parser.combine(&terms, if is_power { Op::Power } else { op }, &right)
        }) {
            terms = product;
        }
        Some(terms)
    }

    fn signed(&mut self) -> Option<Vec<Term>> {
        self.attempt(|parser| {
            if parser.eat("-") {
                let negated = |term: &Term| match term.value {
                    Value::Real(value) => Some(term.with(Value::Real(-value))),
                    _ => Some(
                        term.with(Value::Number(Expr::Number(0).apply(Op::Subtract, term.expr()?))),
                    ),
                };
                return parser.signed()?.iter().map(negated).collect();
            }
            let base = parser.atom()?;
            if !parser.eat("^") {
                return Some(base);
            }
            let power = parser.signed()?;
            parser.combine(&base, Op::Power, &power)
        })
    }

    pub fn combine(&self, left: &[Term], op: Op, right: &[Term]) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        for (a, b, picks) in pairs(left, right)? {
            let value = match (&a.value, op, b.expr()?.as_number()) {
                // As in `2.5 * 10^5`.
                (Value::Real(real), Op::Multiply, Some(factor)) => {
                    let product =
                        real.checked_mul(factor).filter(|product| product % REAL_UNIT == 0)?;
                    Expr::Number(Range::ANY.nearest(product / REAL_UNIT))
                }
                _ if [a, b].iter().any(|term| term.kind(self.layout) == Some(Kind::Real)) => {
                    return None
                }
                (_, Op::Power, Some(..0)) | (_, Op::Divide | Op::Remainder, Some(..=0)) => {
                    return None
                }
                _ => a.expr()?.apply(op, b.expr()?),
            };
            terms.push(Term { value: Value::Number(value), picks });
        }
        Some(terms)
    }

    fn atom(&mut self) -> Option<Vec<Term>> {
        let token = self.peek()?;
        match token.class {
            Class::Number => Some(vec![self.number()?.into()]),
            Class::Quoted => Some(vec![Value::Text(self.take(Class::Quoted)?.text.clone()).into()]),
            Class::Word => self.attempt(Self::function).or_else(|| self.reference()),
            Class::Sign if self.eat("|") => {
                let inner = self.expression()?;
                self.expect("|")?;
                inner.iter().map(|term| self.magnitude(term)).collect()
            }
            Class::Sign => {
                let close = self.open_bracket("({[")?;
                let mut members = self.arguments(close)?;
                if members.len() == 1 {
                    return members.pop().filter(|_| close != "]");
                }
                let mut tuples = vec![Term::from(Value::Tuple(Vec::new()))];
                for member in members {
                    let longer = |(tuple, next, picks): (&Term, &Term, _)| {
                        let Value::Tuple(values) = &tuple.value else { return None };
                        Some(Term {
                            value: Value::Tuple(
                                [&values[..], std::slice::from_ref(&next.value)].concat(),
                            ),
                            picks,
                        })
                    };
                    tuples =
                        pairs(&tuples, &member)?.into_iter().map(longer).collect::<Option<_>>()?;
                }
                Some(tuples)
            }
        }
    }

    fn arguments(&mut self, close: &str) -> Option<Vec<Vec<Term>>> {
        let mut members = vec![self.expression()?];
        while self.eat(",") {
            members.push(self.expression()?);
        }
        self.expect(close).map(|()| members)
    }

    /// `|S|` is a length, and `|x|` an absolute value.
    pub fn magnitude(&self, term: &Term) -> Option<Term> {
        match (term.expr(), term.kind(self.layout)) {
            (None, _) | (_, Some(Kind::Char)) => term.length(self.layout),
            (_, Some(Kind::Real)) => None,
            (Some(expr), _) => Some(term.with(Value::Number(
                expr.clone().apply(Op::Max, Expr::Number(0).apply(Op::Subtract, expr)),
            ))),
        }
    }

    fn function(&mut self) -> Option<Vec<Term>> {
        let name = self.take(Class::Word)?.lower.as_str();
        if let (Some(truth), false) =
            (["false", "true"].iter().position(|each| *each == name), self.scope.has(name))
        {
            return Some(vec![Term::number(truth as i128)]);
        }
        self.expect("(")?;
        let arguments = self.arguments(")")?;
        let each = |apply: &dyn Fn(&Term) -> Option<Term>| arguments[0].iter().map(apply).collect();
        match (name, arguments.len()) {
            ("floor", 1) => arguments.into_iter().next(),
            ("abs", 1) => each(&|term| self.magnitude(term)),
            ("len" | "length", 1) => each(&|term| term.length(self.layout)),
            ("sum", 1) => self.total(Total::Sum, &arguments[0]),
            ("min", 1) => self.total(Total::Min, &arguments[0]),
            ("max", 1) => self.total(Total::Max, &arguments[0]),
            ("min" | "max", _) => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                arguments[1..]
                    .iter()
                    .try_fold(arguments[0].clone(), |all, next| self.combine(&all, op, next))
            }
            _ => None,
        }
    }

    /// Of a list's elements, or of `nums[i]` over its last subscript.
    pub fn total(&self, total: Total, terms: &[Term]) -> Option<Vec<Term>> {
        let one = |term: &Term| {
            let [leaf] = &term.leaves(self.layout)[..] else { return None };
            let Cell { column, mut at } = leaf.expr()?.as_cell()?.clone();
            let kept = match term.place() {
                Some(Place { node: Node::List { .. } | Node::Text { .. }, at, .. }) => at.len(),
                _ if at.last()?.as_index().is_some() => {
                    self.layout.unnamed_levels(column).min(at.len() - 1)
                }
                _ => return None,
            };
            at.truncate(kept);
            (self.layout[column].kind != Kind::Real)
                .then(|| term.with(Value::Number(Expr::Total(total, Cell { column, at }))))
        };
        terms
            .iter()
            .map(|term| {
                one(term).or_else(|| self.sum_over_tests(term).filter(|_| total == Total::Sum))
            })
            .collect()
    }

    /// The sum of an expression such as `n * m`, which has one value in each test case.
    fn sum_over_tests(&self, term: &Term) -> Option<Term> {
        let (expr, layout) = (term.expr()?, self.layout);
        let tests = layout[*expr.columns().first()?].parent()?;
        let is_per_test = |&id: &Id| layout[id].ancestors == [tests] && layout.is_lone(id);
        (expr.totals().is_empty() && expr.columns().iter().all(is_per_test))
            .then(|| term.with(Value::Number(Expr::OverTests(tests, expr.into()))))
    }

    fn number(&mut self) -> Option<Value> {
        let text = self.take(Class::Number)?.text.as_str();
        if let Some((base, power)) = self.lost_power(text) {
            self.meaning.restored.push(format!("{text} as {base}^{power}"));
            return Some(Value::Number(Expr::Number(base).apply(Op::Power, Expr::Number(power))));
        }
        if self.options.lost_superscripts && DOUBTFUL_POWERS.contains(&text) {
            self.meaning.notes.push(format!("`{text}` was read as written; if the page has 2^{0}, write `2^{0}` in the statement", &text[1..]));
        }
        let (digits, power) = text
            .split_once('e')
            .map_or(Some((text, 0)), |(digits, power)| Some((digits, power.parse().ok()?)))?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let value = format!("{whole}{fraction}").parse().unwrap_or(Range::FAR);
        let scaled =
            |power: u32| Range::ANY.nearest(value.saturating_mul(10i128.saturating_pow(power)));
        Some(match u32::checked_sub(power, fraction.len() as u32) {
            Some(power) => Value::Number(Expr::Number(scaled(power))),
            None => Value::Real(scaled(
                (power + REAL_UNIT.ilog10()).checked_sub(fraction.len() as u32)?,
            )),
        })
    }

    /// `100` and `1000` are never powers, and neither is `255`. A wrong guess upward would make
    /// invalid inputs, so a power of two is read back only in its usual forms, or when the
    /// examples break the number as it stands.
    fn lost_power(&self, text: &str) -> Option<(i128, i128)> {
        let (before, after) =
            (self.at.checked_sub(2).map(|at| &self.tokens[at]), &self.tokens[self.at..]);
        if !self.options.lost_superscripts {
            return None;
        }
        let power = |base: &str| {
            text.strip_prefix(base).filter(|rest| !rest.starts_with('0'))?.parse::<i128>().ok()
        };
        let is_bound =
            before.is_none_or(|token| !["==", "!=", "or", "is"].iter().any(|sign| token.is(sign)));
        let is_less_one = matches!(after, [minus, one, ..] if minus.is("-") && one.is("1"));
        let other = || self.takes_other(Ambiguity::LostPower);
        match (power("10"), power("2")) {
            // `102` is as often a real bound as a lost `10^2`, which is only a little less.
            (Some(power @ 3..=18), _) if is_bound || other() => Some((10, power)),
            (Some(2), _) if is_bound && !other() => Some((10, 2)),
            (Some(power @ (19..=30 | 100)), _) if other() => Some((10, power)),
            (_, Some(power @ (31 | 32 | 63))) => Some((2, power)),
            (_, Some(power @ 7..=64)) if is_less_one || other() => Some((2, power)),
            (_, Some(power @ (10 | 15 | 16 | 20 | 28 | 30)))
                if before.is_some_and(|token| token.is("<")) =>
            {
                Some((2, power))
            }
            _ => None,
        }
    }
}

/// Each left term with each right one that can go with it.
pub fn pairs<'t>(left: &'t [Term], right: &'t [Term]) -> Option<Vec<(&'t Term, &'t Term, Picks)>> {
    let all = left.iter().flat_map(|a| {
        right.iter().filter_map(move |b| Some((a, b, combined(&a.picks, &b.picks)?)))
    });
    Some(all.take(MOST_TERMS + 1).collect::<Vec<_>>())
        .filter(|all| (1..=MOST_TERMS).contains(&all.len()))
}
