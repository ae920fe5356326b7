//! Whether an input obeys a rule. Everything that is made or shrunk has to pass here.

mod graph;

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range as Span};

use self::graph::has_property;
pub use self::graph::{graphs, Components};
use super::model::{
    tree, Cell, Condition, Data, Evaluator, Expr, Id, Kind, Layout, Node, Range, Rule, REAL_UNIT,
};

/// Where a rule is broken: a column and an index in it, when one cell shows it.
pub struct Breach {
    cell: Option<(Id, usize)>,
}

impl Breach {
    /// Such as `nums[3] is 0`.
    pub fn describe(&self, layout: &Layout, data: &Data) -> Option<String> {
        let (column, index) = self.cell.filter(|&(column, index)| index < data.len(column))?;
        let levels = &layout[column].ancestors;
        let mut path = vec![0; levels.len()];
        data.advance(levels, index, &mut path.clone(), &mut path);
        let at = path.iter().map(|&position| Expr::Number(position as i128)).collect();
        let outer = levels.first().filter(|&&id| layout[id].base.is_none());
        let place = outer.map_or(String::new(), |&id| {
            format!(" in number {} of the {}", path[0] + 1, layout.whole(id))
        });
        Some(format!(
            "{} is {}{place}",
            layout.cell(&Cell { column, at }),
            layout.value(column, data.get(column, index))
        ))
    }
}

pub fn breach(layout: &Layout, data: &Data, rule: &Rule) -> Option<Breach> {
    let find = |column: Id, is_wrong: &dyn Fn(i64) -> bool| {
        data.all(column).position(is_wrong).map(|index| Breach { cell: Some((column, index)) })
    };
    let runs = |column: Id| data.runs(layout, column);
    let sorted = |column: Id, span: Span<usize>| {
        let mut values: Vec<_> = data.values(column, span).collect();
        values.sort_unstable();
        values
    };
    let is_broken = match rule {
        Rule::Holds(condition) => return condition_breach(layout, data, condition),
        Rule::Among { column, values } => {
            return find(*column, &|value| values.binary_search(&value).is_err())
        }
        Rule::Member { column, of } => {
            let values = sorted(*of, 0..data.len(*of));
            return find(*column, &|value| values.binary_search(&value).is_err());
        }
        Rule::Decimals { column, most, .. } => {
            return find(*column, &|value| value % (REAL_UNIT as i64 / 10i64.pow(*most)) != 0)
        }
        Rule::Distinct { item, within, unordered } => (0..data.len(*within)).any(|index| {
            let span = item.column().map_or(0..0, |id| data.inside(layout, id, *within, index));
            let mut keys: Vec<_> = span.map(|index| key(data, item, index, *unordered)).collect();
            keys.sort_unstable();
            keys.windows(2).any(|pair| pair[0] == pair[1])
        }),
        Rule::Disjoint { column, from } => runs(*column).zip(runs(*from)).any(|(own, others)| {
            let others = sorted(*from, others);
            data.values(*column, own).any(|value| others.binary_search(&value).is_ok())
        }),
        Rule::Rearranged { column, of } => {
            let all = |id: Id| runs(id).map(move |span| sorted(id, span));
            !all(*column).eq(all(*of))
        }
        Rule::Arranged { column, arrangement } => {
            runs(*column).any(|span| !arrangement.allows(data.values(*column, span).collect()))
        }
        Rule::OnePair { column, sum } => runs(*column)
            .zip(data.all(*sum))
            .any(|(span, sum)| pairs_with_sum(data.values(*column, span), sum) != 1),
        Rule::NonEmpty { tag, adds, removes, needs } => runs(*tag).any(|span| {
            let mut held = 0;
            data.values(*tag, span).any(|call| {
                let was_empty = held == 0;
                held = (held + i64::from(adds.contains(&call))
                    - i64::from(removes.contains(&call)))
                .max(0);
                was_empty && needs.contains(&call)
            })
        }),
        Rule::Count { column, within, values, times } => (0..data.len(*within)).any(|index| {
            let cells = data.values(*column, data.inside(layout, *column, *within, index));
            !times.contains(cells.filter(|value| values.contains(value)).count() as i128)
        }),
        Rule::Spelled { letter, spelling, .. } => {
            runs(*letter).any(|span| !spelling.allows(&data.text(*letter, span)))
        }
        Rule::Graph(graph) => graphs(layout, data, graph)
            .into_iter()
            .any(|(edges, vertices)| !has_property(data, graph, edges, vertices)),
        Rule::Parents { column, first, root } => runs(*column).any(|span| {
            let skipped = usize::from(root.is_none());
            let vertices = span.len() + skipped;
            let (mut parts, mut edges) = (Components::new(vertices), 0);
            let mut children = (skipped..)
                .zip(data.values(*column, span))
                .filter(|&(_, parent)| Some(parent) != *root);
            let is_forest = children.all(|(child, parent)| {
                let parent = parent.wrapping_sub(*first) as usize;
                edges += 1;
                parent < vertices && parts.join(child, parent)
            });
            !is_forest || edges + 1 != vertices
        }),
        Rule::Complete { depth } => runs(*depth)
            .any(|span| !data.values(*depth, span.clone()).eq(tree::complete_depths(span.len()))),
        Rule::Answer(_) => false,
    };
    is_broken.then_some(Breach { cell: None })
}

pub fn pairs_with_sum(values: impl Iterator<Item = i64>, sum: i64) -> usize {
    let (mut seen, mut pairs) = (HashMap::new(), 0);
    for value in values {
        pairs += seen.get(&sum.wrapping_sub(value)).unwrap_or(&0);
        *seen.entry(value).or_default() += 1;
    }
    pairs
}

fn condition_breach(layout: &Layout, data: &Data, condition: &Condition) -> Option<Breach> {
    let ranges = vec![Range::ANY; layout.columns.len()];
    let mut evaluator = Evaluator::new(layout, &ranges);
    let Some(anchor) = &condition.anchor else {
        let shown = || {
            let cells = condition.expr.cells();
            let cell = cells
                .iter()
                .find(|cell| cell.at.is_empty() && layout[cell.column].kind != Kind::Implied);
            cell.map(|cell| (cell.column, 0))
        };
        return (!evaluator.is_possible(data, &condition.expr)).then(|| Breach { cell: shown() });
    };
    let (column, levels) = (anchor.column, &layout[anchor.column].ancestors);
    // A bound holds for every cell if it holds for the range around them.
    if anchor.at.len() == levels.len() && data.len(column) > 8 {
        let mut ranges = ranges.clone();
        for id in condition.expr.columns() {
            ranges[id] = Range::around(data.all(id)).unwrap_or(Range::ANY);
        }
        if Evaluator::new(layout, &ranges)
            .value(data, &condition.expr)
            .is_some_and(|truth| truth.low > 0)
        {
            return None;
        }
    }
    data.walk(&levels[..anchor.at.len()], &mut |path, index| match evaluator
        .bind(data, anchor, path)
        && !evaluator.is_possible(data, &condition.expr)
    {
        true => ControlFlow::Break(Breach {
            cell: (path.len() == levels.len()).then_some((column, index)),
        }),
        false => ControlFlow::Continue(()),
    })
}

fn key(data: &Data, item: &Node, index: usize, unordered: bool) -> u64 {
    match item {
        Node::Record(members) if unordered => {
            let hash =
                |member| xxhash_rust::xxh3::xxh3_64(&data.digest(member, index).to_le_bytes());
            members.iter().map(hash).fold(0, u64::wrapping_add)
        }
        _ => data.digest(item, index),
    }
}

/// The items that repeat an earlier one in their sequence.
pub fn repeats(
    layout: &Layout,
    data: &Data,
    item: &Node,
    within: Id,
    unordered: bool,
) -> Vec<usize> {
    let each = (0..data.len(within)).flat_map(|index| {
        let mut seen = HashSet::new();
        let span = item.column().map_or(0..0, |id| data.inside(layout, id, within, index));
        span.filter(move |&index| !seen.insert(key(data, item, index, unordered)))
    });
    each.collect()
}
