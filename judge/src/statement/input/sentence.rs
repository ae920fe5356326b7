//! Reads one sentence, as any of the forms that a constraint takes.

use super::parser::{Parser, Reading};
use super::scope::{Term, Value};
use super::tokens::{Class, Token};
use crate::constraints::model::{Cell, Expr, Kind, Node, Range, Rule, Spelling, Variable};

const OPENINGS: [&str; 4] = ["note that? :?", "you may|can assume", "assume", "generated way"];
/// What a statement may allow, without asking anything of an input.
const LIBERTIES: &str = "duplicate|repeated|repeat|multiple|loop|parallel|cycle|disconnected|\
    connected|leading|overlap|same|empty";
/// With one of these, such a sentence does ask something.
const DEMANDS: &str =
    "only|most|least|assume|no|never|but|if|must|always|so|exactly|reach|reached|lowercase|digit";
/// All else that a sentence on the number of calls may hold.
const CALL_WORDS: &str = "call|called|made|total|overall|combined|altogether|separately|\
    considering|:|function|method|operation|time|number|and|or|for|,|(|)";

impl Parser<'_> {
    pub fn sentence(mut self) -> Option<Reading> {
        self.say_any(&OPENINGS);
        let forms: [fn(&mut Self) -> Option<()>; 4] =
            [Self::calls, Self::answer, Self::statements, Self::remark];
        let mut is_whole = |form: fn(&mut Self) -> Option<()>| {
            self.attempt(|parser| form(parser).filter(|()| parser.is_finished())).is_some()
        };
        forms.into_iter().any(&mut is_whole).then_some(self.reading)
    }

    fn statements(&mut self) -> Option<()> {
        let before = self.attempt(|parser| parser.guard().filter(|_| parser.say(",|:? then?")));
        loop {
            let first = self.reading.rules.len();
            let forms: [fn(&mut Self) -> Option<()>; 9] = [
                Self::definition,
                |parser| {
                    parser.past_fillers(Self::formula).and_then(|clauses| parser.require(clauses))
                },
                |parser| parser.subjects().and_then(|subjects| parser.predicates(&subjects)),
                Self::graph_sentence,
                Self::existence,
                Self::spacing,
                Self::no_repeats,
                Self::sorted_lines,
                Self::tally,
            ];
            let ends_well = |parser: &Self| {
                parser.is_finished()
                    || parser.peek().is_some_and(|next| {
                        ["(", ",", ";", "and", "for", "where", "if", "when"]
                            .iter()
                            .any(|word| next.is(word))
                    })
            };
            forms.into_iter().find_map(|form| {
                self.attempt(|parser| form(parser).filter(|()| ends_well(parser)))
            })?;
            for guard in before.iter().chain(&self.attempt(Self::guard)) {
                self.apply_guard(first, guard)?;
            }
            if self.is_finished() || !self.say_any(&[",|;? and", ",|;"]) {
                return Some(());
            }
        }
    }

    /// "There is exactly one 'S' in grid."
    fn existence(&mut self) -> Option<()> {
        self.say("exist?");
        let times = self.how_often()?;
        if self
            .attempt(|parser| {
                parser.need("cell|element|index i? with|where").filter(|()| times.low > 0)
            })
            .is_some()
        {
            let cells = self.past_fillers(Self::reference)?;
            let counted = self.expect("==").and_then(|()| self.expression())?.pop()?.value;
            return self.count(&cells, &counted, times);
        }
        let counted = self.counted()?;
        let holders = self.subjects().or_else(|| self.grids())?;
        self.count(&holders, &counted, times)
    }

    /// What a sentence about cells means when it names no input.
    fn grids(&self) -> Option<Vec<Term>> {
        let grids: Vec<_> =
            self.scope.inputs.iter().filter(|input| input.expr().is_none()).cloned().collect();
        (grids.len() == 1).then_some(grids)
    }

    /// "The number of 1's in grid is at most 50."
    fn tally(&mut self) -> Option<()> {
        self.need("number")?;
        let counted = self.counted()?;
        let holders = self.subjects()?;
        let times = self.constant_range()?;
        self.count(&holders, &counted, times.meet(Range::new(0, Range::FAR))?)
    }

    /// The numbers that a phrase such as "at most 5" allows.
    fn constant_range(&mut self) -> Option<Range> {
        let unknown = Expr::Index(Variable::nth(0));
        let clauses = self.range(&[Value::Number(unknown.clone()).into()])?;
        clauses.iter().try_fold(Range::ANY, |range, clause| match clause.0.inequalities()[..] {
            [(low, high, gap)] if *low == unknown => {
                range.meet(Range::new(-Range::FAR, high.as_number()? - gap))
            }
            [(low, _, gap)] => range.meet(Range::new(low.as_number()? + gap, Range::FAR)),
            _ => None,
        })
    }

    /// "There are no repeated elements in moves", "no letter occurs more than once in s".
    fn no_repeats(&mut self) -> Option<()> {
        let items = if self.say("no repeated|duplicate") {
            self.subjects()?
        } else {
            self.say_any(&[
                "no letter|character occur|appear more than once",
                "letter|character occur|appear at most once",
            ])
            .then_some(())?;
            self.subjects().map(|holders| self.all_leaves(&holders))?
        };
        items.iter().try_for_each(|item| self.distinct(item, false))
    }

    /// "Each row and column of grid is sorted."
    fn sorted_lines(&mut self) -> Option<()> {
        self.say("integer|value|element?");
        let has_rows = self.say("row");
        let has_columns = self.say("and? column");
        let grids = self.subjects().or_else(|| self.grids())?;
        let ([grid], true) = (&grids[..], has_rows || has_columns) else { return None };
        let (first, rows) = (self.reading.rules.len(), grid.element(self.layout, None)?);
        self.order(&rows)?;
        let [Rule::Holds(along)] = &self.reading.rules.split_off(first)[..] else { return None };
        let [i, j] = [0, 1].map(|level| Expr::Index(Variable::nth(level)));
        let (op, a, b) = along.expr.as_applied()?;
        let down = |side: &Expr| {
            let Cell { column, at } = side.as_cell().filter(|cell| cell.at.len() == 2)?;
            Some(Expr::Cell(Cell {
                column: *column,
                at: vec![i.clone().plus(at[1].without_offset().1), j.clone()],
            }))
        };
        let wanted = [(has_rows, along.expr.clone()), (has_columns, down(a)?.apply(op, down(b)?))];
        self.require(
            wanted.into_iter().filter(|each| each.0).map(|each| (each.1, Vec::new())).collect(),
        )
    }

    /// "The words in s are separated by a single space."
    fn spacing(&mut self) -> Option<()> {
        let texts = |parser: &Self| {
            parser
                .all_leaves(&parser.scope.inputs)
                .into_iter()
                .filter(|leaf| leaf.kind(parser.layout) == Some(Kind::Char))
                .collect()
        };
        let (holders, spelling): (Vec<Term>, _) = if self.say("no leading or|and trailing space") {
            (self.subjects().unwrap_or_else(|| texts(self)), Spelling::Trimmed)
        } else {
            if self.say("single|one space between consecutive|two|2? word") {
                let holders = self.subjects().unwrap_or_else(|| texts(self));
                return holders
                    .iter()
                    .try_for_each(|term| self.spelled(term, &Spelling::SingleSpaces));
            }
            self.need("word")?;
            let holders = self.subjects().unwrap_or_else(|| texts(self));
            self.need("separated by exactly? single|one space")?;
            (holders, Spelling::SingleSpaces)
        };
        holders.first()?;
        holders.iter().try_for_each(|term| self.spelled(term, &spelling))
    }

    /// "At most 10^4 calls will be made to get and put", in any order of its words.
    fn calls(&mut self) -> Option<()> {
        let Node::List { length, item, .. } =
            self.scope.calls.as_ref().filter(|_| self.mentions("call|called|operation"))?
        else {
            return None;
        };
        let Node::Choice { tag, variants } = &**item else { return None };
        let is_method = |token: &Token, name: &str| {
            token.lower.replace('_', "") == name.to_lowercase().replace('_', "")
        };
        let (mut methods, mut times) = (Vec::new(), None);
        while !self.is_finished() {
            if let Some(method) = variants
                .iter()
                .position(|variant| self.peek().is_some_and(|token| is_method(token, &variant.0)))
            {
                methods.push(method as i64);
                self.at += 1;
            } else if times.is_none()
                && self.say_any(&["at most ,?", "no|not more than", "does? not exceed"])
            {
                times = Some((true, None));
            } else if times.is_none() && self.say("at least") {
                times = Some((false, None));
            } else if let Some((is_most, None)) = times.filter(|_| {
                self.peek().is_some_and(|next| next.class == Class::Number || next.is("one"))
            }) {
                times = Some((is_most, Some(self.small_number()?)));
            } else if self.is_filler(self.at) {
                self.at += 1;
            } else {
                self.need(CALL_WORDS)?;
            }
        }
        let (is_most, Some(count)) = times? else { return None };
        methods.sort_unstable();
        methods.dedup();
        if !methods.is_empty() && methods.len() < variants.len() {
            let times = if is_most { Range::new(0, count) } else { Range::new(count, Range::FAR) };
            self.add(Rule::Count { column: *tag, within: *length, values: methods, times });
            return Some(());
        }
        let calls = Value::Number(Expr::Cell(Cell { column: *length, at: Vec::new() }));
        self.require_that(
            &[calls.into()],
            if is_most { "<=" } else { ">=" },
            &[Term::number(count)],
        )
    }

    /// "The answer fits in a 32-bit integer."
    fn answer(&mut self) -> Option<()> {
        self.need("final|correct|expected? answer|result|output value?")?;
        self.say("[ i ]");
        self.say("for");
        let range = self.attempt(Self::constant_range).or_else(|| {
            self.need("can? fit|within|stored|represented? into|on|within|inside? range? signed?")?;
            let range = [("32", Range::INT), ("64", Range::LONG)]
                .into_iter()
                .find(|each| self.say(each.0))?
                .1;
            self.need("bit signed? integer|int? range?").map(|()| range)
        })?;
        self.add(Rule::Answer(range));
        Some(())
    }

    /// A sentence that asks nothing of an input.
    fn remark(&mut self) -> Option<()> {
        let has_reals = self.layout.columns.iter().any(|column| column.kind == Kind::Real);
        if self.say("value|number|coordinate? integer") && self.is_finished() {
            return (!has_reals).then_some(());
        }
        let is_liberty = self.mentions("may|might|can|could|necessarily")
            && self.tokens.len() < 16
            && self.mentions(LIBERTIES)
            && !self.mentions(DEMANDS)
            && (!self.mentions("not") || self.mentions("connected|necessarily"));
        let is_tolerance = self.mentions("answer")
            && self.mentions("within")
            && self.mentions("accepted|considered");
        self.at = self.tokens.len();
        (is_liberty || is_tolerance).then_some(())
    }
}
