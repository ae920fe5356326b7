//! Whether an input obeys a rule. Everything that is made or shrunk has to pass here.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range as Span};

use super::model::{
    tree, Cell, Condition, Data, Evaluator, Expr, Graph, Id, Kind, Layout, Node, Property, Range,
    Rule, REAL_UNIT,
};

/// Where a rule is broken: a column and an index in it, when one cell shows it.
pub struct Breach(Option<(Id, usize)>);

impl Breach {
    /// Such as `nums[3] is 0`.
    pub fn describe(&self, layout: &Layout, data: &Data) -> Option<String> {
        let (column, index) = self.0.filter(|&(column, index)| index < data.len(column))?;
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
        data.all(column).position(is_wrong).map(|index| Breach(Some((column, index))))
    };
    let runs = |column: Id| {
        let parent = layout[column].parent();
        parent.into_iter().flat_map(|id| (0..data.len(id)).map(move |index| data.span(id, index)))
    };
    let sorted = |column: Id| {
        let mut values: Vec<_> = data.all(column).collect();
        values.sort_unstable();
        values
    };
    let is_broken = match rule {
        Rule::Holds(condition) => return condition_breach(layout, data, condition),
        Rule::Among { column, values } => {
            return find(*column, &|value| values.binary_search(&value).is_err())
        }
        Rule::Member { column, of } => {
            let values = sorted(*of);
            return find(*column, &|value| values.binary_search(&value).is_err());
        }
        Rule::Decimals { column, most } => {
            return find(*column, &|value| value % (REAL_UNIT as i64 / 10i64.pow(*most)) != 0)
        }
        Rule::Distinct { item, within, unordered } => (0..data.len(*within)).any(|index| {
            let span = item.column().map_or(0..0, |id| data.inside(layout, id, *within, index));
            let mut keys: Vec<_> = span.map(|index| key(data, item, index, *unordered)).collect();
            keys.sort_unstable();
            keys.windows(2).any(|pair| pair[0] == pair[1])
        }),
        Rule::Rearranged { column, of } => sorted(*column) != sorted(*of),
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
        Rule::Parents { column } => runs(*column).any(|span| {
            let mut parts = Components::new(span.len());
            let mut joins = |(child, parent): (usize, i64)| {
                (parent as usize) < span.len() && parts.join(child, parent as usize)
            };
            let children =
                data.values(*column, span.clone()).enumerate().filter(|each| each.1 != -1);
            children.map(|each| if joins(each) { 1 } else { span.len() }).sum::<usize>() + 1
                != span.len()
        }),
        Rule::Complete { depth } => runs(*depth)
            .any(|span| !data.values(*depth, span.clone()).eq(tree::complete_depths(span.len()))),
        Rule::Answer(_) => false,
    };
    is_broken.then_some(Breach(None))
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
        return (!evaluator.is_possible(data, &condition.expr)).then(|| Breach(shown()));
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
        true => ControlFlow::Break(Breach((path.len() == levels.len()).then_some((column, index)))),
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

/// Where the edges of each graph lie, and how many vertices it has. Each test case has its own.
pub fn graphs(layout: &Layout, data: &Data, graph: &Graph) -> Vec<(Span<usize>, usize)> {
    let Some(edges) = layout[graph.ends[0]].parent() else { return Vec::new() };
    let ranges = vec![Range::ANY; layout.columns.len()];
    let (mut evaluator, cell) = (Evaluator::new(layout, &ranges), layout.every(edges));
    let mut graphs = Vec::new();
    data.walk::<()>(&layout[edges].ancestors, &mut |path, index| {
        evaluator.bind(data, &cell, path);
        let last = evaluator.value(data, &graph.last).and_then(Range::single).unwrap_or(-1);
        let vertices = usize::try_from(last + 1 - i128::from(graph.first)).unwrap_or(0);
        graphs.push((data.span(edges, index), vertices));
        ControlFlow::Continue(())
    });
    graphs
}

fn has_property(data: &Data, graph: &Graph, span: Span<usize>, vertices: usize) -> bool {
    let edge =
        |index| graph.ends.map(|end| data.get(end, index).wrapping_sub(graph.first) as usize);
    let edges = || span.clone().map(edge);
    if edges().flatten().any(|vertex| vertex >= vertices) {
        return false;
    }
    if graph.property == Property::Acyclic {
        return is_acyclic(edges().collect());
    }
    if span.len() + 1 < vertices || graph.property.is_tree() && span.len() + 1 != vertices {
        return false;
    }
    let (mut parts, mut has_parent) = (Components::new(vertices), vec![false; vertices]);
    let is_first_parent =
        |[_, to]: [usize; 2]| to > 0 && !std::mem::replace(&mut has_parent[to], true);
    edges().filter(|&[from, to]| parts.join(from, to)).count() + 1 >= vertices
        && (graph.property != Property::RootedTree || edges().all(is_first_parent))
}

fn is_acyclic(mut edges: Vec<[usize; 2]>) -> bool {
    edges.sort_unstable();
    // A vertex is known by its first edge, since there may be far more vertices than edges.
    let first = |vertex| {
        Some(edges.partition_point(|edge| edge[0] < vertex))
            .filter(|&n| edges.get(n).is_some_and(|edge| edge[0] == vertex))
    };
    let mut incoming = vec![0u32; edges.len()];
    edges.iter().filter_map(|edge| first(edge[1])).for_each(|vertex| incoming[vertex] += 1);
    let mut ready: Vec<_> =
        (0..edges.len()).filter(|&n| incoming[n] == 0 && first(edges[n][0]) == Some(n)).collect();
    let mut removed = 0;
    while let Some(start) = ready.pop() {
        for edge in edges[start..].iter().take_while(|edge| edge[0] == edges[start][0]) {
            removed += 1;
            if let Some(next) = first(edge[1]) {
                incoming[next] -= 1;
                ready.extend((incoming[next] == 0).then_some(next));
            }
        }
    }
    removed == edges.len()
}

/// Disjoint sets of vertices.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    /// Whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|mut vertex| {
            while self.0[vertex] as usize != vertex {
                self.0[vertex] = self.0[self.0[vertex] as usize];
                vertex = self.0[vertex] as usize;
            }
            vertex
        });
        self.0[a] = b as u32;
        a != b
    }
}
