//! Reads how often a value occurs.

use super::parser::Parser;
use super::scope::{Term, Value};
use crate::constraints::model::{Expr, Kind, Range, Rule};

impl Parser<'_> {
    pub fn small_number(&mut self) -> Option<i128> {
        let spelled = ["zero", "one", "two", "three", "four", "five"]
            .into_iter()
            .position(|word| self.say(word));
        spelled
            .map(|number| number as i128)
            .or_else(|| self.past_fillers(Self::single)?.as_number())
    }

    /// "At least one", "exactly 2".
    pub fn how_often(&mut self) -> Option<Range> {
        if self.say("only one") {
            return Some(Range::only(1));
        }
        let bound =
            ["at least", "at most", "exactly"].into_iter().position(|phrase| self.say(phrase))?;
        let times = self.small_number()?;
        Some([Range::new(times, Range::FAR), Range::new(0, times), Range::only(times)][bound])
    }

    /// What is counted: a value, or "word" for any letter but a space.
    pub fn counted(&mut self) -> Option<Value> {
        self.say("occurrence|cell|character|element|digit? with? value|equal?");
        if self.say("word") {
            return Some(Value::Tuple(Vec::new()));
        }
        let value = self.past_fillers(Self::expression)?.pop()?.value;
        self.say("character|cell|symbol?");
        Some(value)
    }

    pub fn occurrences(&mut self, subjects: &[Term]) -> Option<()> {
        let times = self.how_often()?;
        let counted = self.counted()?;
        self.count(subjects, &counted, times)
    }

    pub fn count(&mut self, subjects: &[Term], counted: &Value, times: Range) -> Option<()> {
        for leaf in self.all_leaves(subjects) {
            let (place, is_char) = (leaf.place()?, leaf.kind(self.layout)? == Kind::Char);
            let column = place.node.column()?;
            let values = match counted {
                Value::Tuple(none)
                    if none.is_empty() && is_char && times == Range::new(1, Range::FAR) =>
                {
                    self.known
                        .choices(column)
                        .filter(|_| self.options.has_bounds)?
                        .into_iter()
                        .filter(|&letter| (letter as u8).is_ascii_alphanumeric())
                        .collect()
                }
                Value::Text(text) if is_char => vec![text.parse::<char>().ok()? as i64],
                Value::Number(Expr::Number(digit @ 0..=9)) if is_char => {
                    vec![i64::from(b'0') + *digit as i64]
                }
                Value::Number(Expr::Number(number)) if !is_char => {
                    vec![(*number).try_into().ok()?]
                }
                _ => return None,
            };
            let within = place.within.or(self.layout[column]
                .ancestors
                .get(self.layout.unnamed_levels(column))
                .copied())?;
            self.add(Rule::Count { column, within, values, times });
        }
        Some(())
    }
}
