//! Checks the properties of a graph that is given as a list of edges.

use std::ops::{ControlFlow, Range as Span};

use crate::constraints::model::{Data, Evaluator, Graph, Layout, Property, Range};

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

pub fn has_property(data: &Data, graph: &Graph, span: Span<usize>, vertices: usize) -> bool {
    let edge =
        |index| graph.ends.map(|end| data.get(end, index).wrapping_sub(graph.first) as usize);
    let edges = || span.clone().map(edge);
    if edges().flatten().any(|vertex| vertex >= vertices) {
        return false;
    }
    match graph.property {
        Property::Any => return true,
        Property::Acyclic => return is_acyclic(edges().collect()),
        _ => {}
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
pub struct Components {
    parents: Vec<u32>,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices as u32).collect() }
    }

    /// Merges the sets of two vertices. Returns false if they were in one set already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|mut vertex| {
            while self.parents[vertex] as usize != vertex {
                self.parents[vertex] = self.parents[self.parents[vertex] as usize];
                vertex = self.parents[vertex] as usize;
            }
            vertex
        });
        self.parents[a] = b as u32;
        a != b
    }
}
