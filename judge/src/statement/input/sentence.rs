//! Reads one sentence, as any of the forms that a constraint takes.

use super::parser::{Meaning, Parser};
use super::scope::{Term, Value};

use crate::constraints::model::{Cell, Expr, Kind, Range, Rule, Spelling, Variable};

impl Parser<'_> {
    pub fn sentence(mut self) -> Option<Meaning> {
        self.say("<opening>");
        let forms: [fn(&mut Self) -> Option<()>; 7] = [
            Self::query_occurs,
            Self::call_count,
            Self::non_empty_calls,
            Self::one_pair,
            Self::answer,
            Self::statements,
            Self::remark,
        ];
        let mut is_whole = |form: fn(&mut Self) -> Option<()>| {
            self.attempt(|parser| form(parser).filter(|()| parser.is_finished())).is_some()
        };
        forms.into_iter().any(&mut is_whole).then(|| self.finish())
    }

    fn statements(&mut self) -> Option<()> {
        let before = self.attempt(|parser| parser.guard().filter(|_| parser.say("<then>")));
        loop {
            let first = self.meaning.rules.len();
            let forms: [fn(&mut Self) -> Option<()>; 11] = [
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
                Self::majority,
                Self::marks_occur,
            ];
            let ends_well =
                |parser: &Self| parser.is_finished() || parser.is_before("<clause_end>");
            forms.into_iter().find_map(|form| {
                self.attempt(|parser| form(parser).filter(|()| ends_well(parser)))
            })?;
            for guard in before.iter().chain(&self.attempt(Self::guard)) {
                self.apply_guard(first, guard)?;
            }
            if self.is_finished() || !self.say("<statement_joint>") {
                return Some(());
            }
        }
    }

    /// "There is exactly one 'S' in grid."
    fn existence(&mut self) -> Option<()> {
        self.say("exist?");
        let times = self.how_often()?;
        if self.attempt(|parser| parser.need("<cell_where>").filter(|()| times.low > 0)).is_some() {
            let cells = self.past_fillers(Self::reference)?;
            let counted = self.expect("==").and_then(|()| self.expression())?.pop()?.value;
            return self.count(&cells, &counted, times);
        }
        let counted = self.counted()?;
        let holders = self.subjects().or_else(|| self.only_sequence())?;
        self.count(&holders, &counted, times)
    }

    /// What a sentence about cells means when it names no input.
    pub fn only_sequence(&self) -> Option<Vec<Term>> {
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
        clauses.iter().try_fold(Range::ANY, |range, (clause, _)| match clause.inequalities()[..] {
            [(low, high, gap)] if *low == unknown => {
                range.meet(Range::new(-Range::FAR, high.as_number()? - gap))
            }
            [(low, _, gap)] => range.meet(Range::new(low.as_number()? + gap, Range::FAR)),
            _ => None,
        })
    }

    /// "There are no repeated elements in moves", "no letter occurs more than once in s".
    fn no_repeats(&mut self) -> Option<()> {
        let items = if self.say("<no_repeats>") {
            self.subjects()?
        } else {
            self.need("<no_repeated_letter>")?;
            self.subjects().map(|holders| self.all_leaves(&holders))?
        };
        items.iter().try_for_each(|item| self.distinct(item, false))
    }

    /// "Each row and column of grid is sorted."
    fn sorted_lines(&mut self) -> Option<()> {
        self.say("<values_of_lines>");
        let has_rows = self.say("row");
        let has_columns = self.say("and? column");
        let grids = self.subjects().or_else(|| self.only_sequence())?;
        let ([grid], true) = (&grids[..], has_rows || has_columns) else { return None };
        let (first, rows) = (self.meaning.rules.len(), grid.element(self.layout, None)?);
        self.order(&rows)?;
        let [Rule::Holds(along)] = &self.meaning.rules.split_off(first)[..] else { return None };
        let [i, j] = [0, 1].map(|level| Expr::Index(Variable::nth(level)));
        let (op, a, b) = along.expr.as_applied()?;
        let down = |side: &Expr| {
            let Cell { column, at } = side.as_cell().filter(|cell| cell.at.len() == 2)?;
            let (_, offset) = at[1].without_offset();
            Some(Expr::Cell(Cell { column: *column, at: vec![i.clone().plus(offset), j.clone()] }))
        };
        let wanted = [(has_rows, along.expr.clone()), (has_columns, down(a)?.apply(op, down(b)?))];
        self.require(
            wanted
                .into_iter()
                .filter_map(|(is_wanted, expr)| is_wanted.then_some((expr, Vec::new())))
                .collect(),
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
        let (holders, spelling): (Vec<Term>, _) = if self.say("<no_outer_spaces>") {
            (self.subjects().unwrap_or_else(|| texts(self)), Spelling::Trimmed)
        } else {
            if self.say("<space_between_words>") {
                let holders = self.subjects().unwrap_or_else(|| texts(self));
                return holders
                    .iter()
                    .try_for_each(|term| self.spelled(term, &Spelling::SingleSpaces));
            }
            self.need("word")?;
            let holders = self.subjects().unwrap_or_else(|| texts(self));
            self.need("<separated_by_space>")?;
            (holders, Spelling::SingleSpaces)
        };
        holders.first()?;
        holders.iter().try_for_each(|term| self.spelled(term, &spelling))
    }

    /// "The answer fits in a 32-bit integer."
    fn answer(&mut self) -> Option<()> {
        self.need("<the_answer>")?;
        self.say("[ i ]");
        self.say("for");
        let range = self.attempt(Self::constant_range).or_else(|| {
            self.need("<fits_in>")?;
            let range = self.choose(&[("32", Range::INT), ("64", Range::LONG)])?;
            self.need("<bit_integer>").map(|()| range)
        })?;
        self.add(Rule::Answer(range));
        Some(())
    }

    /// A sentence that asks nothing of an input.
    fn remark(&mut self) -> Option<()> {
        let has_reals = self.layout.columns.iter().any(|column| column.kind == Kind::Real);
        if self.say("<all_integers>") && self.is_finished() {
            return (!has_reals).then_some(());
        }
        let is_liberty = self.mentions("<may>")
            && self.tokens.len() < 16
            && self.mentions("<liberty>")
            && !self.mentions("<demand>")
            && (!self.mentions("not") || self.mentions("<negated_liberty>"));
        let is_tolerance =
            self.mentions("answer") && self.mentions("within") && self.mentions("<accepted>");
        self.at = self.tokens.len();
        (is_liberty || is_tolerance).then_some(())
    }
}
