//! Reads chains of comparisons, joined by "and" and "or".

use super::arithmetic::pairs;
use super::parser::Parser;
use super::scope::{combined, Picks, Place, Term, Value};

use crate::constraints::model::{
    Cell, Condition, Expr, Kind, Node, Op, Rule, Total, Variable, REAL_UNIT,
};

const SIGNS: [&str; 6] = ["<=", "<", ">=", ">", "==", "!="];
/// Korean and Japanese put these after the bound.
pub const TRAILING_SIGNS: [(&str, &str); 3] =
    [("or_more", ">="), ("or_less", "<="), ("or_under", "<")];

/// Comparisons that all hold.
pub type Clauses = Vec<(Expr, Picks)>;

impl Parser<'_> {
    pub fn formula(&mut self) -> Option<Clauses> {
        let mut clauses = self.conjunction()?;
        while let Some(other) =
            self.attempt(|parser| parser.need(",? or").and_then(|()| parser.conjunction()))
        {
            clauses = either(&clauses, &other)?;
        }
        Some(clauses)
    }

    fn conjunction(&mut self) -> Option<Clauses> {
        let mut clauses = self.attempt(Self::chain)?;
        while let Some(more) =
            self.attempt(|parser| parser.say("<clause_joint>").then(|| parser.chain())?)
        {
            clauses.extend(more);
        }
        Some(clauses)
    }

    fn sign(&mut self) -> Option<&'static str> {
        SIGNS.into_iter().find(|sign| self.eat(sign))
    }

    fn chain(&mut self) -> Option<Clauses> {
        let (mut left, mut clauses) = (self.operands(None)?, None::<Clauses>);
        while let Some(sign) = self.sign() {
            let right = self.operands(Some(sign))?;
            let mut own = self.compare(&left, sign, &right)?;
            // As in `x == 0 or 1`.
            while let Some(other) = self.attempt(|parser| {
                parser.expect("or").filter(|()| sign == "==")?;
                let other = parser.expression()?;
                parser.sign().is_none().then(|| parser.compare(&left, sign, &other))?
            }) {
                own = either(&own, &other)?;
            }
            clauses.get_or_insert_default().extend(own);
            left = right;
        }
        clauses
    }

    /// A comma goes on with the list in `0 <= a, b < n`, and starts anew in `a < 5, 0 < b`.
    fn operands(&mut self, after: Option<&str>) -> Option<Vec<Term>> {
        let is_constant = |terms: &[Term]| {
            terms.iter().all(|term| {
                term.place().is_none() && term.expr().is_none_or(|each| each.as_number().is_some())
            })
        };
        let mut terms = self.operand()?;
        while let Some(more) = self.attempt(|parser| {
            parser.expect(",").filter(|()| !is_constant(&terms))?;
            let more = parser.operand()?;
            let repeats_sign = after.is_some_and(|sign| {
                ["==", "!="].contains(&sign) && parser.peek().is_some_and(|next| next.is(sign))
            });
            (!is_constant(&more) && !repeats_sign).then_some(more)
        }) {
            terms.extend(more);
        }
        Some(terms)
    }

    /// An expression, or words that name a part of the input, as in `1 ≤ s의 길이 ≤ 9`.
    pub fn operand(&mut self) -> Option<Vec<Term>> {
        let in_words = |parser: &mut Self| {
            let terms = parser.subject()?;
            let mut signs = SIGNS.into_iter().chain(TRAILING_SIGNS.map(|(word, _)| word));
            let is_compared = signs.any(|sign| parser.peek().is_some_and(|next| next.is(sign)));
            (is_compared || parser.is_finished()).then_some(terms)
        };
        let has_words = self.mentions("<describes_operand>");
        has_words.then(|| self.attempt(in_words)).flatten().or_else(|| self.expression())
    }

    pub fn compare(&mut self, left: &[Term], sign: &str, right: &[Term]) -> Option<Clauses> {
        let (op, left, right) = match sign {
            "<" => (Op::Less, left, right),
            "<=" => (Op::AtMost, left, right),
            ">" => (Op::Less, right, left),
            ">=" => (Op::AtMost, right, left),
            "==" => (Op::Equal, left, right),
            _ => (Op::Differs, left, right),
        };
        let mut clauses = Vec::new();
        for (a, b, picks) in pairs(left, right)? {
            if op == Op::Differs && are_any_two(&a.value, &b.value) {
                self.distinct(a, false)?;
            } else {
                clauses.push((self.relation(&a.value, op, &b.value)?, picks));
            }
        }
        Some(clauses)
    }

    fn relation(&self, a: &Value, op: Op, b: &Value) -> Option<Expr> {
        let members = |value: &Value| match value {
            Value::Tuple(members) => Some(members.clone()),
            Value::Place(place @ Place { node: Node::Record(members), .. }) => Some(
                members
                    .iter()
                    .map(|node| Value::Place(Place { node: node.clone(), ..place.clone() }))
                    .collect(),
            ),
            _ => None,
        };
        let is_equality = matches!(op, Op::Equal | Op::Differs);
        if let (Some(a), Some(b), true) = (members(a), members(b), is_equality) {
            let each = a
                .iter()
                .zip(&b)
                .map(|(a, b)| self.relation(a, op, b))
                .collect::<Option<Vec<_>>>()?;
            let joint = if op == Op::Equal { Op::And } else { Op::Or };
            return each
                .into_iter()
                .reduce(|all, next| all.apply(joint, next))
                .filter(|_| a.len() == b.len());
        }
        let digest = |value: &Value| match value {
            Value::Place(Place { node: Node::Text { letter, .. }, at, .. }) => {
                Some(Expr::Total(Total::Digest, Cell { column: *letter, at: at.clone() }))
            }
            _ => None,
        };
        if let (Some(a), Some(b), Op::Differs) = (digest(a), digest(b), op) {
            return Some(a.apply(op, b));
        }
        // A string that is compared with one letter is a cell of a grid, in a language without `char`.
        let letter = |value: &Value| match value {
            Value::Place(Place { node: Node::Text { letter, .. }, at, .. }) => {
                Some(Value::Place(Place {
                    node: Node::Scalar(*letter),
                    at: [&at[..], &[Expr::Number(0)]].concat(),
                    within: None,
                }))
                .filter(|_| !at.is_empty())
            }
            _ => None,
        };
        match (a, letter(a), b, letter(b)) {
            (_, Some(a), Value::Text(_), _) => return self.relation(&a, op, b),
            (Value::Text(_), _, _, Some(b)) => return self.relation(a, op, &b),
            _ => {}
        }
        let kinds = [a, b].map(|value| Term::from(value.clone()).kind(self.layout));
        let is_real = kinds.contains(&Some(Kind::Real))
            || matches!(a, Value::Real(_))
            || matches!(b, Value::Real(_));
        let is_char = kinds.contains(&Some(Kind::Char));
        let side =
            |value: &Value, kind: Option<Kind>| match (value, Term::from(value.clone()).expr()) {
                (Value::Real(real), _) => Some(Expr::Number(*real)),
                (Value::Text(text), _) if is_char => {
                    Some(Expr::Number(text.parse::<char>().ok()? as i128))
                }
                (_, Some(Expr::Number(digit @ 0..=9))) if is_char => {
                    Some(Expr::Number(i128::from(b'0') + digit))
                }
                (_, expr) if is_real && kind != Some(Kind::Real) => {
                    Some(expr?.apply(Op::Multiply, Expr::Number(REAL_UNIT)))
                }
                (_, expr) => expr.filter(|_| !is_char || kind == Some(Kind::Char)),
            };
        Some(side(a, kinds[0])?.apply(op, side(b, kinds[1])?))
    }

    pub fn require(&mut self, clauses: Clauses) -> Option<()> {
        let is_always_true = |expr: &Expr| {
            *expr == Expr::Number(1)
                || matches!(expr.as_applied(), Some((Op::Equal, a, b)) if a == b)
        };
        for (expr, _) in clauses.into_iter().filter(|(expr, _)| !is_always_true(expr)) {
            for expr in Condition::new(expr.clone())
                .map_or_else(|| self.on_neighbours(&expr), |_| Some(vec![expr.clone()]))?
            {
                self.add(Rule::Holds(Condition::new(expr)?));
            }
        }
        Some(())
    }

    /// What a comparison of all pairs comes to: `a[i] < a[j] for i < j` is an order, and
    /// `a[i].length == b[j].length` holds if it does against the first of each.
    fn on_neighbours(&self, expr: &Expr) -> Option<Vec<Expr>> {
        let (op, a, b) = expr.as_applied()?;
        let ([i], [j]) = (&a.variables()[..], &b.variables()[..]) else { return None };
        let (i, j, a, b) = (*i, *j, a.as_cell()?, b.as_cell()?);
        let is_ordered = self
            .tokens
            .windows(3)
            .any(|each| each[0].is("i") && each[1].is("<") && each[2].is("j"));
        match op {
            Op::Equal if self.layout[a.column].kind == Kind::Length => {
                Some([i, j].map(|each| expr.substitute(&[(each, Expr::Number(0))])).into())
            }
            Op::Less | Op::AtMost if is_ordered && a.column == b.column => Some(vec![
                expr.substitute(&[(Variable::nth(1), Expr::Index(Variable::nth(0)).plus(1))])
            ]),
            _ => None,
        }
    }

    pub fn require_that(&mut self, left: &[Term], sign: &str, right: &[Term]) -> Option<()> {
        let clauses = self.compare(left, sign, right)?;
        self.require(clauses)
    }
}

/// Whether they are one thing at `i` and at `j`.
fn are_any_two(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_any_two(a, b))
        }
        (Value::Place(a), Value::Place(b)) => {
            let variable =
                |place: &Place| place.at.last()?.as_index().map(|(variable, _)| variable);
            a.node == b.node && variable(a).zip(variable(b)).is_some_and(|(a, b)| a != b)
        }
        _ => false,
    }
}

pub fn either(a: &Clauses, b: &Clauses) -> Option<Clauses> {
    let both = a.iter().flat_map(|(left, picks)| {
        b.iter().filter_map(move |(right, others)| {
            Some((left.clone().apply(Op::Or, right.clone()), combined(picks, others)?))
        })
    });
    Some(both.take(65).collect::<Vec<_>>()).filter(|all| (1..65).contains(&all.len()))
}
