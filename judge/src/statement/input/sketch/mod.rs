//! Guesses the layout and the rules of an input from that one input, so that it can be shrunk.
//!
//! A guess only has to fit the input in hand. It is good if it ties each count to what it counts.

mod lines;

use super::{assume, signature};
use crate::constraints::check;
use crate::constraints::format::Format;
use crate::constraints::model::{
    Condition, Data, Expr, Graph, Id, Kind, Node, Op, Property, Range, Rule,
};
use crate::constraints::rules::Rules;
use crate::constraints::{Constraints, Reading};
use crate::interface::Interface;

/// A layout with more columns gets no guessed rules, since every pair of columns is tried.
const MOST_COLUMNS: usize = 60;

/// Which coincidences in the input are taken for rules. Each level includes those before it.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// Rows of one width stay so.
    Widths,
    /// A length that equals another length or a number stays equal to it.
    Lengths,
    /// Numbers up to a count are positions. They may be distinct, or the edges of a tree.
    Positions,
}

/// The guesses for an input, the likeliest first.
pub fn sketches(input: &[u8], interface: Option<&Interface>) -> Vec<Constraints> {
    let mut layouts =
        interface.and_then(|interface| call_layouts(input, interface)).unwrap_or_default();
    if layouts.is_empty() {
        layouts = lines::layouts(std::str::from_utf8(input).unwrap_or_default());
    }
    let mut all = Vec::new();
    for (rules, format) in layouts {
        let Some(data) = format.parse(&rules.layout, input).ok().and_then(|mut calls| calls.pop())
        else {
            continue;
        };
        let mut guess = Guess { rules, data, format, levels: Vec::new() };
        for trust in [Trust::Widths, Trust::Lengths, Trust::Positions] {
            guess.extend(trust, input);
        }
        // Tied lengths are the likeliest, and widths alone are the last resort.
        let loosest = guess.levels.len().min(1);
        guess.levels.rotate_left(loosest);
        all.extend(guess.levels);
    }
    all
}

/// Short rows are first taken for records, such as edges, and then for the rows of a grid.
fn call_layouts(input: &[u8], interface: &Interface) -> Option<Vec<(Rules, Format)>> {
    let plain = signature::outline(interface, "", &[]).ok()?;
    let records =
        assume::records(&plain.rules, &[], &plain.format.parse(&plain.rules.layout, input).ok()?);
    let with_records =
        (!records.is_empty()).then(|| signature::outline(interface, "", &records).ok()).flatten();
    Some(
        with_records
            .into_iter()
            .chain([plain])
            .map(|outline| (outline.rules, outline.format))
            .collect(),
    )
}

struct Guess {
    rules: Rules,
    format: Format,
    data: Data,
    /// One model for each level of trust that added a rule.
    levels: Vec<Constraints>,
}

impl Guess {
    fn extend(&mut self, trust: Trust, input: &[u8]) {
        let (before, ids) = (self.rules.stated.len(), self.rules.layout.ids());
        match trust {
            Trust::Widths => self.add_widths_and_alphabets(input),
            _ if ids.len() > MOST_COLUMNS => {}
            Trust::Lengths => ids.for_each(|id| self.add_ties(id)),
            Trust::Positions => ids.for_each(|id| self.add_positions(id)),
        }
        let limits = self.rules.layout.columns.iter().map(|column| column.limits).collect();
        if let (Ok(ranges), true) =
            (self.rules.bounds(limits), trust == Trust::Widths || self.rules.stated.len() > before)
        {
            let (stated, complete, format) =
                (self.rules.clone(), self.rules.clone(), self.format.clone());
            let (examples, lines, notes) = Default::default();
            self.levels.push(Constraints::new(Reading {
                format,
                stated,
                complete,
                ranges,
                examples,
                lines,
                notes,
            }));
        }
    }

    fn cell(&self, id: Id) -> Expr {
        Expr::Cell(self.rules.layout.every(id))
    }

    /// Adds the rule if the input obeys it, and returns whether it does.
    fn try_rule(&mut self, rule: Option<Rule>) -> bool {
        let rule =
            rule.filter(|rule| check::breach(&self.rules.layout, &self.data, rule).is_none());
        rule.map(|rule| self.rules.add([rule], "a guess")).is_some()
    }

    fn try_that(&mut self, left: Expr, op: Op, right: Expr) -> bool {
        self.try_rule(Condition::new(left.apply(op, right)).map(Rule::Holds))
    }

    fn add_widths_and_alphabets(&mut self, input: &[u8]) {
        for id in self.rules.layout.ids() {
            let (kind, is_row) = (
                self.rules.layout[id].kind,
                self.data.len(id) > 1 && !self.rules.layout.is_lone(id),
            );
            let is_even =
                Range::around(self.data.all(id)).is_some_and(|range| range.single().is_some());
            if kind == Kind::Char && self.data.len(id) > 0 {
                let mut values = Vec::from_iter(self.data.all(id));
                values.sort_unstable();
                values.dedup();
                self.rules.add([Rule::Among { column: id, values }], "a guess");
            } else if kind == Kind::Length && is_row && is_even && self.rules.tied_to(id) == [id] {
                let width = self.rules.layout.add("width".to_owned(), Kind::Implied, None);
                self.rules.add(
                    Condition::new(self.cell(id).apply(Op::Equal, self.cell(width)))
                        .map(Rule::Holds),
                    "a guess",
                );
            }
        }
        if let Some(mut data) =
            self.format.parse(&self.rules.layout, input).ok().and_then(|mut calls| calls.pop())
        {
            self.rules.derive_implied(&mut data);
            self.data = data;
        }
    }

    /// The lengths and numbers that have one value wherever this column has a cell.
    fn sizes_around(&self, id: Id) -> Vec<Id> {
        let layout = &self.rules.layout;
        let is_size = |&other: &Id| {
            matches!(layout[other].kind, Kind::Length | Kind::Integer | Kind::Implied)
                && other != id
                && layout.is_lone(other)
                && layout[id].ancestors.starts_with(&layout[other].ancestors)
        };
        layout.ids().filter(is_size).collect()
    }

    fn add_ties(&mut self, id: Id) {
        let is_number = |&other: &Id| self.rules.layout[other].kind == Kind::Integer;
        let has_count = self.rules.tied_to(id).iter().any(is_number);
        for other in self.sizes_around(id).into_iter().filter(|_| !has_count) {
            if self.rules.layout[id].kind == Kind::Length
                && !self.rules.tied_to(id).contains(&other)
            {
                _ = [0, -1].into_iter().any(|offset| {
                    self.try_that(self.cell(id), Op::Equal, self.cell(other).plus(offset))
                });
            }
        }
    }

    fn add_positions(&mut self, id: Id) {
        let layout = self.rules.layout.clone();
        let least = self
            .data
            .all(id)
            .min()
            .filter(|&least| least >= -1 && layout[id].kind == Kind::Integer);
        let (Some(least), false) = (least, self.rules.tied_to(id).len() > 1) else { return };
        // A number that counts no list is the likeliest count of vertices.
        let mut sizes = self.sizes_around(id);
        sizes.sort_by_cached_key(|&size| self.rules.tied_to(size).len() > 1);
        for size in sizes {
            // Small values in a long list are seldom positions.
            let reaches_far =
                self.data.all(id).max() >= self.data.all(size).max().map(|size| size / 2 - 4);
            let may_bound =
                if layout.is_lone(id) { layout[size].kind != Kind::Integer } else { reaches_far };
            if !may_bound || !self.try_that(self.cell(id), Op::AtMost, self.cell(size)) {
                continue;
            }
            let Some(list) = layout[id].parent().filter(|_| !layout.is_lone(id)) else { continue };
            self.try_that(Expr::Number(least.min(1).into()), Op::AtMost, self.cell(id));
            if id == list + 1
                && layout.ids().filter(|&each| layout[each].parent() == Some(list)).count() == 1
            {
                self.try_rule(Some(Rule::Distinct {
                    item: Node::Scalar(id),
                    within: list,
                    unordered: false,
                }));
            } else if id == list + 2 && layout[id - 1].kind == Kind::Integer {
                let tree = |first: i64| Graph {
                    ends: [id - 1, id],
                    first,
                    last: self.cell(size).plus((first - 1).into()),
                    property: Property::Tree,
                };
                _ = [tree(1), tree(0)]
                    .into_iter()
                    .any(|tree| self.try_rule(Some(Rule::Graph(tree))));
            }
            break;
        }
    }
}
