//! Reads how often values occur, and other rules on a list as a whole.

use super::parser::Parser;
use super::scope::{Term, Value};
use super::tokens::Class;
use crate::constraints::model::{Arrangement, Expr, Id, Kind, Range, Rule};

impl Parser<'_> {
    pub fn small_number(&mut self) -> Option<i128> {
        let spelled = super::phrases::words("<small_number>").position(|word| self.say(word));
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
        self.say("<before_counted>");
        if self.say("word") {
            return Some(Value::Tuple(Vec::new()));
        }
        let value = self.past_fillers(Self::expression)?.pop()?.value;
        self.say("<after_counted>");
        Some(value)
    }

    /// "Once", "exactly twice", "three times", "once or twice", "two or more times".
    fn times(&mut self) -> Option<Range> {
        let count = |parser: &mut Self| {
            parser
                .choose(&[("once", 1), ("twice", 2), ("thrice", 3)])
                .or_else(|| parser.small_number())
        };
        self.say("exactly");
        let low = count(self)?;
        let high = if self.say("or more") {
            Range::FAR
        } else if self.say("or") {
            count(self).filter(|&high| high == low + 1)?
        } else {
            low
        };
        self.say("time");
        (1..=1000).contains(&low).then_some(Range::new(low, high))
    }

    /// "... appears twice, except for one element which appears once."
    pub fn repeats(&mut self, subjects: &[Term]) -> Option<()> {
        self.need("<occurs>")?;
        let (usual, mut exceptions, mut unusual) = (self.times()?, 0, Range::only(1));
        if self.say("<except>") {
            exceptions = self.small_number()?.try_into().ok().filter(|&count| count <= 1000)?;
            self.say("<value_noun>");
            if self.say("<which_occurs>") {
                unusual = self.times()?;
            }
        }
        // "Appears once" alone says that the values are distinct.
        (usual.meet(unusual).is_none() || exceptions == 0 && usual != unusual).then_some(())?;
        self.require_repeats(subjects, usual, exceptions, unusual)
    }

    /// Each value occurs `usual` times, except for `exceptions` values that occur `unusual` times.
    pub fn require_repeats(
        &mut self,
        subjects: &[Term],
        usual: Range,
        exceptions: usize,
        unusual: Range,
    ) -> Option<()> {
        for leaf in self.all_leaves(subjects) {
            let (column, length) = (self.listed_column(&leaf)?, leaf.length(self.layout)?);
            if let (Some(usual), Some(unusual)) = (usual.single(), unusual.single()) {
                let left = exceptions as i128 * unusual % usual;
                self.require_remainder(&[length], &[Term::number(usual)], left)?;
            }
            self.add(Rule::Arranged {
                column,
                arrangement: Arrangement::Repeats { usual, exceptions, unusual },
            });
        }
        Some(())
    }

    /// "... is sorted and then rotated."
    pub fn rotated(&mut self, subjects: &[Term]) -> Option<()> {
        self.need("<rotated>")?;
        self.say("<rotation_detail>");
        self.arranged(subjects, &Arrangement::Rotated)
    }

    /// "A majority element always exists in the array."
    pub fn majority(&mut self) -> Option<()> {
        self.need("<majority_exists>")?;
        let holders = self.subjects().or_else(|| self.only_sequence())?;
        self.arranged(&holders, &Arrangement::Majority)
    }

    /// "There is exactly one solution", where the task is to find two elements with a given sum.
    pub fn one_pair(&mut self) -> Option<()> {
        self.need("<one_answer>").filter(|()| self.scope.seeks_pair)?;
        self.say("<two_elements>");
        let ([first, second], layout) = (&self.scope.inputs[..], self.layout) else { return None };
        let (list, sum) = if first.expr().is_none() { (first, second) } else { (second, first) };
        let [leaf] = &list.leaves(layout)[..] else { return None };
        let (column, sum) = (self.listed_column(leaf)?, sum.expr()?.as_cell()?.column);
        let are_integers = [column, sum].iter().all(|&id| layout[id].kind == Kind::Integer);
        (are_integers && layout[column].ancestors.len() == 1)
            .then(|| self.add(Rule::OnePair { column, sum }))
    }

    fn arranged(&mut self, subjects: &[Term], arrangement: &Arrangement) -> Option<()> {
        for leaf in self.all_leaves(subjects) {
            self.add(Rule::Arranged {
                column: self.listed_column(&leaf)?,
                arrangement: arrangement.clone(),
            });
        }
        Some(())
    }

    /// The column of a term that stands for any number in a flat list.
    fn listed_column(&self, leaf: &Term) -> Option<Id> {
        let column = leaf.expr()?.as_cell().filter(|cell| cell.is_general())?.column;
        let list = self.layout[column].parent()?;
        (self.layout[column].kind == Kind::Integer
            && self.layout[list].base.is_some()
            && self.layout.is_lone(list))
        .then_some(column)
    }

    /// "'S' and 'G' each appear exactly once in grid."
    pub fn marks_occur(&mut self) -> Option<()> {
        let mark = |parser: &mut Self| {
            parser.say("<mark_noun>");
            let token = parser.past_fillers(|parser| {
                parser.take(Class::Quoted).or_else(|| {
                    parser.take(Class::Word).filter(|word| {
                        word.text.len() == 1
                            && word.text != word.lower
                            && !parser.scope.has(&word.text)
                    })
                })
            })?;
            Some(Value::Text(token.text.clone()))
        };
        let mut marks = vec![mark(self)?];
        while let Some(next) =
            self.attempt(|parser| parser.need("<list_joint>").and_then(|()| mark(parser)))
        {
            marks.push(next);
        }
        self.need("<occurs>")?;
        let times = self.times()?;
        let holders = self.subjects().or_else(|| self.only_sequence())?;
        marks.iter().try_for_each(|mark| self.count(&holders, mark, times))
    }

    pub fn occurrences(&mut self, subjects: &[Term]) -> Option<()> {
        let times = self.how_often()?;
        let counted = self.counted()?;
        self.count(subjects, &counted, times)
    }

    pub fn count(&mut self, subjects: &[Term], counted: &Value, times: Range) -> Option<()> {
        let is_overall = self.say("overall");
        self.require_count(subjects, counted, times, is_overall)
    }

    /// With `is_overall`, the count is over all the rows of a subject, and not in each.
    pub fn require_count(
        &mut self,
        subjects: &[Term],
        counted: &Value,
        times: Range,
        is_overall: bool,
    ) -> Option<()> {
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
            let within = place.within.filter(|_| !is_overall).or(self.layout[column]
                .ancestors
                .get(self.layout.unnamed_levels(column))
                .copied())?;
            self.add(Rule::Count { column, within, values, times });
        }
        Some(())
    }
}
