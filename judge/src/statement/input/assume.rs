//! Infers defaults from the examples where the constraints say nothing, and notes each one. They
//! narrow only the generated inputs: any other input is checked against the stated rules alone.

use anyhow::Result;

use super::phrases;
use crate::constraints::check;
use crate::constraints::model::{
    Cell, Condition, Data, Expr, Id, Kind, Op, Range, Rule, Spelling, Total, REAL_UNIT,
};
use crate::constraints::rules::{Assumption, Rules};

/// The widest row that is taken for a record of separate things, such as an edge.
const WIDEST_RECORD: i128 = 6;
/// A bound for what neither the constraints nor an example say anything of.
const FALLBACK: i128 = 10;
const LINE: &str = "as in the examples";

fn values(examples: &[Data], id: Id) -> impl Iterator<Item = i64> + '_ {
    examples.iter().flat_map(move |data| data.all(id))
}

/// The short rows of one fixed length, by the name of that length.
pub fn records(rules: &Rules, names: &[Id], examples: &[Data]) -> Vec<(String, usize)> {
    let (layout, ranges) =
        (&rules.layout, rules.bounds(rules.open_ranges()).unwrap_or_else(|_| rules.open_ranges()));
    let width = |id: Id| {
        // A width that has a name, as in `n == grid[i].length`, may differ from that of the examples.
        let is_open = ranges[id].high == Range::FAR && rules.tied_to(id) == [id];
        let seen = Range::around(values(examples, id)).and_then(Range::single).filter(|_| is_open);
        let width =
            ranges[id].single().or(seen).filter(|width| (1..=WIDEST_RECORD).contains(width))?;
        let members: Vec<_> =
            layout.ids().filter(|&each| layout[each].parent() == Some(id)).collect();
        let is_picked = rules.conditions().flat_map(|each| each.expr.cells()).any(|cell| {
            cell.at.get(layout[id].ancestors.len()).is_some_and(|at| at.as_number().is_some())
                && layout[cell.column].ancestors.contains(&id)
        });
        let is_named = is_picked || members.iter().any(|member| names.contains(member));
        let is_row = layout[id]
            .parent()
            .is_some_and(|outer| layout[outer].base.is_some() && ranges[outer].single().is_none());
        let is_flat = members.iter().all(|&member| layout[member].is_value());
        (is_named || is_row && is_flat && width > 1)
            .then(|| (layout[id].name.clone(), width as usize))
    };
    layout.ids().filter(|&id| layout[id].kind == Kind::Length).filter_map(width).collect()
}

/// Adds the assumed rules, and gives each column's range and a note for each assumption.
/// With `is_cautious`, no element exceeds the largest one in the examples, even if it may be a vertex.
pub fn complete(
    rules: &mut Rules,
    examples: &[Data],
    is_cautious: bool,
) -> Result<(Vec<Range>, Vec<String>)> {
    let mut notes = Vec::new();
    let mut ranges = rules.bounds(rules.open_ranges())?;
    ranges = bound_by_sums(rules, ranges)?;
    let layout = rules.layout.clone();
    let mut ids: Vec<_> = layout.ids().collect();
    ids.sort_by_cached_key(|&id| layout[id].kind != Kind::Length);
    for id in ids {
        let mut assumed = Vec::new();
        match layout[id].kind {
            _ if is_determined(rules, id) => {}
            Kind::Char if rules.choices(id).is_none() && ranges[id] == layout[id].limits => {
                let mut letters: Vec<_> = values(examples, id).collect();
                if letters.is_empty() {
                    letters.extend((b'a'..=b'z').map(i64::from));
                }
                letters.sort_unstable();
                letters.dedup();
                let has_spaces = letters.contains(&b' '.into());
                assumed.push(Rule::Among { column: id, values: letters });
                let spacing = layout[id].parent().filter(|_| has_spaces).map(|length| {
                    Rule::Spelled { length, letter: id, spelling: Spelling::SingleSpaces }
                });
                assumed.extend(spacing.filter(|rule| is_shown(rules, examples, rule)));
            }
            Kind::Length | Kind::Integer | Kind::Real => {
                assumed.extend(tie(rules, &ranges, examples, id));
                if assumed.is_empty() {
                    assumed = missing_bounds(rules, ranges[id], examples, id, is_cautious);
                }
            }
            _ => {}
        }
        // That there is at least one call, say, is not worth a note.
        let is_floor = |rule: &Rule| {
            let Rule::Holds(condition) = rule else { return false };
            condition.expr.as_applied().is_some_and(|(_, left, _)| left.as_number().is_some())
        };
        let is_implied =
            |rule: &Rule| is_fixed_upper_bound(rule) && stated_most(rules, id).is_some();
        let is_notable = |rule: &&Rule| {
            layout[id].kind != Kind::Length
                || layout[id].base.is_some() && !is_floor(rule) && !is_implied(rule)
        };
        let words = layout.describe_all(assumed.iter().filter(is_notable));
        if !words.is_empty() {
            let caps_values = assumed.iter().filter(is_notable).any(is_fixed_upper_bound);
            rules.assumptions.push(Assumption { text: words.clone(), caps_values });
            notes.push(format!(
                "the constraints do not fully bound {}; assuming {}, as in the examples",
                layout.whole(id),
                words
            ));
        }
        if has_vast_bound(rules, id) {
            notes.push(format!(
                "{} is generated only up to {}",
                layout.whole(id),
                layout[id].limits.high
            ));
        }
        if !assumed.is_empty() {
            rules.add(assumed, LINE);
            ranges = rules.bounds(ranges)?;
        }
    }
    let held = |id: Id| {
        Range::new(
            layout[id].limits.nearest(ranges[id].low),
            layout[id].limits.nearest(ranges[id].high),
        )
    };
    Ok((rules.bounds(layout.ids().map(held).collect())?, notes))
}

fn is_fixed_upper_bound(rule: &Rule) -> bool {
    let Rule::Holds(condition) = rule else { return false };
    matches!(condition.expr.as_applied(), Some((Op::AtMost, _, most)) if most.as_number().is_some())
}

/// A count with no upper bound of its own cannot exceed the bound on its sum over the test cases.
fn bound_by_sums(rules: &mut Rules, ranges: Vec<Range>) -> Result<Vec<Range>> {
    let layout = &rules.layout;
    let bound = |(sum, most, _): (&Expr, &Expr, i128)| {
        let Expr::Total(Total::Sum, Cell { column, .. }) = *sum else { return None };
        let is_open = ranges[column].low >= 0 && ranges[column].high == Range::FAR;
        let most = most.as_number().filter(|_| {
            is_open && layout[column].kind == Kind::Integer && layout.is_lone(column)
        })?;
        Condition::new(Expr::Cell(layout.every(column)).apply(Op::AtMost, Expr::Number(most)))
            .map(Rule::Holds)
    };
    let bounds: Vec<_> = rules.inequalities().filter_map(bound).collect();
    if bounds.is_empty() {
        return Ok(ranges);
    }
    rules.add(bounds, "the bound on the sum");
    rules.bounds(ranges)
}

/// Whether a rule other than a bound says what its values are.
fn is_determined(rules: &Rules, id: Id) -> bool {
    rules.all().any(|rule| match rule {
        Rule::Member { column, .. } | Rule::Rearranged { column, .. } => *column == id,
        Rule::Spelled { length, letter, spelling } if spelling.makes_whole_text() => {
            [*length, *letter].contains(&id)
        }
        Rule::Spelled { letter, spelling: Spelling::Balanced, .. } => *letter == id,
        _ => false,
    })
}

/// Rows of one width, and a length that is always another's.
fn tie(rules: &Rules, ranges: &[Range], examples: &[Data], id: Id) -> Option<Rule> {
    let layout = &rules.layout;
    let cell = |id| Expr::Cell(layout.every(id));
    let is_tied = rules
        .conditions()
        .any(|each| rules.is_tie(&each.expr) && each.expr.columns().contains(&id));
    (layout[id].kind == Kind::Length && !examples.is_empty() && ranges[id].single().is_none())
        .then_some(())?;
    let is_grid = phrases::occurs("<grid_name>", &layout[id].name.to_lowercase());
    let holds_numbers = layout
        .ids()
        .any(|each| layout[each].parent() == Some(id) && layout[each].kind == Kind::Integer);
    let is_even = examples
        .iter()
        .all(|data| Range::around(data.all(id)).is_none_or(|range| range.single().is_some()));
    let has_rows = examples.iter().any(|data| data.len(id) > 1);
    let other = if layout[id].ancestors.len() == 1
        && layout.unnamed_levels(id) == 0
        && (is_grid || holds_numbers && has_rows)
        && is_even
        && !is_tied
    {
        Expr::Cell(Cell { column: id, at: vec![Expr::Number(0)] })
    } else {
        let is_same = |&other: &Id| {
            let is_size = matches!(layout[other].kind, Kind::Length | Kind::Integer)
                && layout[other].parent().is_none();
            other != id
                && is_size
                && ranges[other].high < Range::FAR
                && examples
                    .iter()
                    .all(|data| data.all(id).all(|length| length == data.get(other, 0)))
        };
        cell(layout.ids().filter(|_| ranges[id].high == Range::FAR).find(is_same)?)
    };
    Condition::new(cell(id).apply(Op::Equal, other)).map(Rule::Holds)
}

fn missing_bounds(
    rules: &Rules,
    range: Range,
    examples: &[Data],
    id: Id,
    is_cautious: bool,
) -> Vec<Rule> {
    let layout = &rules.layout;
    let unit = if layout[id].kind == Kind::Real { REAL_UNIT } else { 1 };
    let seen = Range::around(values(examples, id)).unwrap_or(Range::new(unit, FALLBACK * unit));
    let parts =
        || rules.conditions().flat_map(|each| each.expr.parts()).flat_map(Expr::inequalities);
    // A bound under a condition, such as `for i > 0`, does not show in the range.
    let guarded = || {
        rules
            .conditions()
            .filter(|each| each.expr.inequalities().is_empty())
            .flat_map(|each| each.expr.parts())
            .flat_map(Expr::inequalities)
    };
    let has_low = range.low > -Range::FAR / 2 || guarded().any(|(_, high, _)| high.is_cell_of(id));
    let has_high = range.high < Range::FAR / 2
        || has_vast_bound(rules, id)
        || guarded().any(|(low, ..)| low.is_cell_of(id));
    let is_length = layout[id].kind == Kind::Length;
    let may_be_empty = parts().any(|(_, high, _)| high.is_cell_of(id));
    let high = stated_most(rules, id).unwrap_or(seen.high).max(range.low);
    let low = if is_length { seen.low.min(1) } else { seen.low }.min(range.high);
    let cell = || Expr::Cell(layout.every(id));
    let below = below_count(rules, examples, id).filter(|_| !has_high);
    let bounds = [
        (!has_low || is_length && !may_be_empty && low > 0)
            .then(|| Expr::Number(low).apply(Op::AtMost, cell())),
        (!has_high && (is_cautious || below.is_none()))
            .then(|| cell().apply(Op::AtMost, Expr::Number(high))),
        below,
    ];
    bounds.into_iter().flatten().filter_map(Condition::new).map(Rule::Holds).collect()
}

/// The bound on a length that follows from a bound on a total.
fn stated_most(rules: &Rules, id: Id) -> Option<i128> {
    let layout = &rules.layout;
    let is_length = layout[id].kind == Kind::Length;
    let bounds = rules.all().filter_map(|rule| match rule {
        Rule::Count { within, times, .. }
            if *within == id && layout[id].base.is_none() && times.high < Range::FAR =>
        {
            Some(times.high)
        }
        Rule::Holds(condition) => match condition.expr.inequalities()[..] {
            [(Expr::Total(_, total), most, _)] if is_length && total.column == id => {
                most.as_number()
            }
            _ => None,
        },
        _ => None,
    });
    bounds.max()
}

/// Whether a stated bound, such as 10^100, is beyond what a range can hold.
fn has_vast_bound(rules: &Rules, id: Id) -> bool {
    let mut bounds = rules.inequalities();
    rules.layout[id].kind == Kind::Integer
        && bounds.any(|(low, high, _)| {
            low.is_cell_of(id) && high.as_number().is_some_and(|most| most >= Range::FAR / 2)
        })
}

/// Elements that stay below a number `n` in every example are likely to be vertices or positions.
fn below_count(rules: &Rules, examples: &[Data], id: Id) -> Option<Expr> {
    let layout = &rules.layout;
    let is_count = |&other: &Id| {
        layout[other].kind == Kind::Integer && layout[other].name.eq_ignore_ascii_case("n")
    };
    let count = layout.ids().find(is_count).filter(|&count| layout.is_lone(count))?;
    let is_inside = layout[id].ancestors.starts_with(&layout[count].ancestors)
        && layout[id].ancestors.len() > layout[count].ancestors.len();
    (layout[id].kind == Kind::Integer && is_inside).then_some(())?;
    let [cell, count] = [id, count].map(|column| Expr::Cell(layout.every(column)));
    [Op::Less, Op::AtMost].into_iter().map(|op| cell.clone().apply(op, count.clone())).find(
        |expr| {
            Condition::new(expr.clone())
                .is_some_and(|bound| is_shown(rules, examples, &Rule::Holds(bound)))
        },
    )
}

fn is_shown(rules: &Rules, examples: &[Data], rule: &Rule) -> bool {
    !examples.is_empty()
        && examples.iter().all(|data| check::breach(&rules.layout, data, rule).is_none())
}
