//! Reads the condition under which a rule holds.

use super::ambiguity::Ambiguity;
use super::comparison::Clauses;
use super::parser::Parser;
use crate::constraints::model::{Condition, Expr, Op, Rule};

impl Parser<'_> {
    /// Such as `for all i > 0`, `(1 <= i <= N)` or `for each node`.
    pub fn guard(&mut self) -> Option<Clauses> {
        let is_bracketed = self.eat("(");
        self.eat(",");
        (self.say("<condition>") || is_bracketed).then_some(())?;
        self.say("<any_index>");
        let variable = |parser: &mut Self| parser.say("i|j").then(|| parser.say(",|and i|j"));
        let clauses = self.past_fillers(Self::formula).or_else(|| {
            if self.past_fillers(Self::nodes).is_some() {
                return Some(Vec::new());
            }
            self.past_fillers(|parser| {
                let index = parser.expression().filter(|_| parser.say("lies? range"))?;
                parser.interval(&index)
            })
            .or_else(|| {
                variable(self)?;
                Some(
                    self.attempt(|parser| {
                        parser.need("<such_that>").and_then(|()| parser.past_fillers(Self::formula))
                    })
                    .unwrap_or_default(),
                )
            })
        })?;
        (!is_bracketed || self.eat(")")).then_some(clauses)
    }

    /// Makes the rules from `first` on hold only where the guard does.
    pub fn apply_guard(&mut self, first: usize, guard: &Clauses) -> Option<()> {
        for rule in self.meaning.rules.split_off(first) {
            let Rule::Holds(Condition { mut expr, .. }) = rule else {
                // Any other rule is kept whole, which is stricter, and the examples may refute it.
                guard
                    .iter()
                    .all(|(clause, _)| clause.columns().len() < 2 && !clause.variables().is_empty())
                    .then(|| self.add(rule))?;
                continue;
            };
            for (condition, _) in guard {
                let (op, a, b) = condition.as_applied()?;
                let starts =
                    expr.cells().into_iter().flat_map(|cell| &cell.at).filter_map(Expr::as_index);
                let is_needless = match (a, b) {
                    _ if !condition
                        .variables()
                        .iter()
                        .all(|each| expr.variables().contains(each)) =>
                    {
                        true
                    }
                    (Expr::Number(least), Expr::Index(variable)) if op != Op::Differs => {
                        let least = least + i128::from(op == Op::Less);
                        op != Op::Equal
                            && starts
                                .into_iter()
                                .any(|(each, offset)| each == *variable && least + offset <= 0)
                    }
                    (Expr::Index(_), _) => {
                        matches!(op, Op::Less | Op::AtMost)
                            && !b.columns().is_empty()
                            && b.variables().is_empty()
                            && !self.takes_other(Ambiguity::IndexBound)
                    }
                    _ => false,
                };
                if !is_needless {
                    let unmet = match op {
                        Op::Less => b.clone().apply(Op::AtMost, a.clone()),
                        Op::AtMost => b.clone().apply(Op::Less, a.clone()),
                        Op::Equal => a.clone().apply(Op::Differs, b.clone()),
                        Op::Differs => a.clone().apply(Op::Equal, b.clone()),
                        _ => Expr::Number(1).apply(Op::Subtract, condition.clone()),
                    };
                    expr = unmet.apply(Op::Or, expr);
                }
            }
            self.add(Rule::Holds(Condition::new(expr)?));
        }
        Some(())
    }
}
