//! Generates trees and graphs.

use std::collections::HashSet;

use super::{Attempt, Shape};
use crate::constraints::check;
use crate::constraints::model::{tree, Expr, Graph, Id, Property, Rule, MOST_ELEMENTS};

#[derive(Clone, Copy)]
enum Branching {
    Random,
    Path,
    Star,
    Balanced,
    Deep,
}

impl Attempt<'_> {
    fn branching(&mut self) -> Branching {
        use Branching::{Balanced, Deep, Path, Random, Star};
        match self.tendency.shape {
            shape if shape.is_path() => Path,
            Shape::Star => Star,
            shape if shape.is_exact() => Random,
            _ => [Random, Random, Random, Random, Path, Star, Balanced, Deep][self.rng.usize(..8)],
        }
    }

    pub(super) fn depths(&mut self, id: Id, nodes: usize, binary: bool) -> Vec<i64> {
        if self.rules.all().any(|rule| *rule == Rule::Complete { depth: id }) {
            return tree::complete_depths(nodes);
        }
        let (branching, rng) = (self.branching(), &mut self.rng);
        if binary {
            let lean = rng.u8(..3);
            return tree::binary_depths(nodes, |nodes| match branching {
                Branching::Random => rng.usize(..nodes),
                Branching::Star | Branching::Balanced => nodes / 2,
                Branching::Path if lean < 2 => usize::from(lean) * (nodes - 1),
                Branching::Path | Branching::Deep => usize::from(rng.bool()) * (nodes - 1),
            });
        }
        let deeper = |&last: &i64| match branching {
            Branching::Path => Some(last + 1),
            Branching::Star => Some(1),
            Branching::Deep => Some(rng.i64((last - 1).max(1)..=last + 1)),
            Branching::Random | Branching::Balanced => Some(rng.i64(1..=last + 1)),
        };
        std::iter::successors(Some(0), deeper).take(nodes).collect()
    }

    /// The edges of a tree, from parent to child, and the label of each vertex. A parent is always
    /// the lower vertex.
    fn tree(&mut self, vertices: usize, keeps_root: bool) -> (Vec<[usize; 2]>, Vec<usize>) {
        let (branching, rng) = (self.branching(), &mut self.rng);
        let parent = |child: usize| match branching {
            Branching::Random => [rng.usize(..child), child],
            Branching::Path => [child - 1, child],
            Branching::Star => [0, child],
            Branching::Balanced => [(child - 1) / 2, child],
            Branching::Deep => [rng.usize(child.saturating_sub(3)..child), child],
        };
        let edges = (1..vertices).map(parent).collect();
        let mut labels: Vec<_> = (0..vertices).collect();
        if !matches!(
            self.tendency.shape,
            Shape::Path | Shape::HeavyPath | Shape::Star | Shape::Ascending
        ) && rng.u8(..3) > 0
        {
            rng.shuffle(&mut labels[usize::from(keeps_root).min(vertices)..]);
        }
        (edges, labels)
    }

    /// See [`Rule::Parents`] for `first` and `root`.
    pub(super) fn parent_array(
        &mut self,
        id: Id,
        cells: usize,
        first: i64,
        root: Option<i64>,
    ) -> Vec<i64> {
        let nodes = cells + usize::from(root.is_none());
        let (edges, mut labels) = self.tree(nodes, true);
        let precedes =
            |(low, high, _): &(&Expr, &Expr, _)| high.as_index().is_some() && low.is_cell_of(id);
        if self
            .rules
            .conditions()
            .flat_map(|each| each.expr.parts())
            .any(|part| part.inequalities().iter().any(precedes))
        {
            labels.sort_unstable();
        }
        let mut parents = vec![root.unwrap_or(0); nodes];
        edges
            .into_iter()
            .for_each(|[parent, child]| parents[labels[child]] = labels[parent] as i64 + first);
        parents.split_off(nodes - cells)
    }

    pub(super) fn graph(&mut self, graph: &Graph) -> Option<()> {
        let [from, to] = graph.ends;
        let is_stated = |a: Id, b: Id| {
            self.rules.inequalities().any(|(low, high, _)| low.is_cell_of(a) && high.is_cell_of(b))
        };
        let (ascends, descends) = (is_stated(from, to), is_stated(to, from));
        let is_directed =
            matches!(graph.property, Property::RootedTree | Property::Acyclic | Property::Any);
        for (span, vertices) in check::graphs(&self.rules.layout, &self.data, graph) {
            (vertices <= 2 * MOST_ELEMENTS).then_some(())?;
            let (mut edges, mut labels) =
                self.tree(vertices, graph.property == Property::RootedTree);
            if is_directed && (ascends || descends) {
                labels.sort_unstable();
            }
            if graph.property == Property::Acyclic {
                self.rng.shuffle(&mut edges);
                edges.truncate(if self.tendency.shape.is_exact() {
                    span.len()
                } else {
                    self.rng.usize(..=span.len())
                });
            }
            if graph.property == Property::Any {
                edges.truncate(span.len());
            }
            self.add_edges(&mut edges, vertices, span.len())?;
            if !matches!(self.tendency.shape, Shape::Path | Shape::HeavyPath | Shape::Ascending)
                && self.rng.u8(..4) > 0
            {
                self.rng.shuffle(&mut edges);
            }
            for edge in edges {
                let [a, b] = edge.map(|vertex| labels[vertex] as i64 + graph.first);
                let is_swapped = if ascends || descends {
                    ascends == (a > b)
                } else {
                    !is_directed && self.rng.bool()
                };
                self.data.push(from, if is_swapped { b } else { a });
                self.data.push(to, if is_swapped { a } else { b });
            }
        }
        (self.made[from], self.made[to]) = (true, true);
        Some(())
    }

    /// Adds edges, each from a lower vertex to a higher one, and repeats none while it can.
    fn add_edges(
        &mut self,
        edges: &mut Vec<[usize; 2]>,
        vertices: usize,
        wanted: usize,
    ) -> Option<()> {
        if edges.len() >= wanted {
            return (edges.len() == wanted).then_some(());
        }
        let pairs = Some(vertices * vertices.saturating_sub(1) / 2).filter(|&pairs| pairs > 0)?;
        let mut taken: HashSet<_> = edges.iter().copied().collect();
        if self.tendency.shape == Shape::HeavyPath {
            // Edges between near vertices keep the distances long.
            let near =
                (2..vertices).flat_map(|step| (step..vertices).map(move |to| [to - step, to]));
            edges.extend(near.filter(|&edge| taken.insert(edge)).take(wanted - edges.len()));
        }
        while edges.len() < wanted {
            let (a, b) = (self.rng.usize(..vertices), self.rng.usize(..vertices));
            if a != b && (taken.insert([a.min(b), a.max(b)]) || edges.len() >= pairs) {
                edges.push([a.min(b), a.max(b)]);
            }
        }
        Some(())
    }
}
