//! Makes what single cells cannot be drawn for: trees, graphs, rearrangements and spelled words.

use std::collections::HashSet;

use super::{Attempt, Shape};
use crate::constraints::check;
use crate::constraints::model::{
    tree, Expr, Graph, Id, Kind, Property, Rule, Spelling, MOST_ELEMENTS,
};

#[derive(Clone, Copy)]
enum Branching {
    Random,
    Path,
    Star,
    Balanced,
    Deep,
}

impl Attempt<'_> {
    /// Whether the column is part of a structure, which is then made.
    pub(super) fn structure(&mut self, id: Id) -> Option<bool> {
        let layout = &self.rules.layout;
        let cells = self.data.count(layout[id].parent());
        let runs = |attempt: &Self| {
            layout[id].parent().map_or(Vec::new(), |parent| attempt.data.all(parent).collect())
        };
        let values: Vec<i64> = match layout[id].kind {
            Kind::Present { tag, variant } => {
                self.data.all(tag).map(|each| (each == variant).into()).collect()
            }
            Kind::Variant => self.variants(id, cells)?,
            Kind::Depth { binary } => runs(self)
                .into_iter()
                .flat_map(|nodes| self.depths(id, nodes as usize, binary))
                .collect(),
            _ => {
                let is_own = |rule: &&Rule| match rule {
                    Rule::Graph(graph) => graph.ends.contains(&id),
                    Rule::Parents { column } | Rule::Rearranged { column, .. } => *column == id,
                    Rule::Spelled { length, spelling, .. } => {
                        *length == id
                            && matches!(spelling, Spelling::OneOf(_) | Spelling::Clock { .. })
                    }
                    _ => false,
                };
                match self.rules.all().find(is_own) {
                    Some(Rule::Graph(graph)) => return self.graph(graph).map(|()| true),
                    Some(Rule::Spelled { letter, spelling, .. }) => {
                        for _ in 0..cells {
                            let word = self.word(spelling)?;
                            self.data.push_text(id, *letter, &word);
                        }
                        self.made[*letter] = true;
                        return Some(true);
                    }
                    Some(Rule::Rearranged { of, .. }) => {
                        let mut values: Vec<_> = self.data.all(*of).collect();
                        self.tendency.pattern(&mut self.rng).arrange(
                            &mut self.rng,
                            &mut values,
                            true,
                        );
                        values
                    }
                    Some(_) => runs(self)
                        .into_iter()
                        .flat_map(|nodes| self.parent_array(id, nodes as usize))
                        .collect(),
                    None => return Some(false),
                }
            }
        };
        (values.len() == cells).then_some(())?;
        values.into_iter().for_each(|value| self.data.push(id, value));
        Some(true)
    }

    /// Some inputs favour one method, and some call them in phases.
    fn variants(&mut self, id: Id, calls: usize) -> Option<Vec<i64>> {
        let is_even = self.tendency.shape.is_exact() || self.rng.bool();
        let all = 0..=self.plan.ranges[id].high as i64;
        let bag: Vec<_> = all
            .flat_map(|each| vec![each; if is_even { 1 } else { self.rng.usize(1..5) }])
            .collect();
        let mut chosen =
            (0..calls).map(|_| self.rng.choice(&bag).copied()).collect::<Option<Vec<_>>>()?;
        if matches!(self.tendency.shape, Shape::Ascending)
            || !self.tendency.shape.is_exact() && self.rng.u8(..8) == 0
        {
            chosen.sort_unstable();
        }
        self.spell(id, self.plan.ranges[id], &mut chosen);
        Some(chosen)
    }

    fn word(&mut self, spelling: &Spelling) -> Option<String> {
        match spelling {
            Spelling::OneOf(words) => self.rng.choice(words).cloned(),
            Spelling::Clock { fields } => {
                let field = |last: &u8| {
                    format!(
                        "{:02}",
                        [0, *last, self.rng.u8(..=last), self.rng.u8(..=last)][self.rng.usize(..4)]
                    )
                };
                Some([23, 59, 59].iter().take(*fields).map(field).collect::<Vec<_>>().join(":"))
            }
            _ => None,
        }
    }

    fn branching(&mut self) -> Branching {
        use Branching::{Balanced, Deep, Path, Random, Star};
        match self.tendency.shape {
            Shape::Path => Path,
            Shape::Star => Star,
            shape if shape.is_exact() => Random,
            _ => [Random, Random, Random, Random, Path, Star, Balanced, Deep][self.rng.usize(..8)],
        }
    }

    fn depths(&mut self, id: Id, nodes: usize, binary: bool) -> Vec<i64> {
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
        if !matches!(self.tendency.shape, Shape::Path | Shape::Star | Shape::Ascending)
            && rng.u8(..3) > 0
        {
            rng.shuffle(&mut labels[usize::from(keeps_root).min(vertices)..]);
        }
        (edges, labels)
    }

    fn parent_array(&mut self, id: Id, nodes: usize) -> Vec<i64> {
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
        let mut parents = vec![-1; nodes];
        edges
            .into_iter()
            .for_each(|[parent, child]| parents[labels[child]] = labels[parent] as i64);
        parents
    }

    fn graph(&mut self, graph: &Graph) -> Option<()> {
        let [from, to] = graph.ends;
        let is_stated = |a: Id, b: Id| {
            let mut all = self.rules.conditions().flat_map(|each| each.expr.inequalities());
            all.any(|(low, high, _)| low.is_cell_of(a) && high.is_cell_of(b))
        };
        let (ascends, descends) = (is_stated(from, to), is_stated(to, from));
        let is_directed = matches!(graph.property, Property::RootedTree | Property::Acyclic);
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
            self.add_edges(&mut edges, vertices, span.len())?;
            if !matches!(self.tendency.shape, Shape::Path | Shape::Ascending)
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
        while edges.len() < wanted {
            let (a, b) = (self.rng.usize(..vertices), self.rng.usize(..vertices));
            if a != b && (taken.insert([a.min(b), a.max(b)]) || edges.len() >= pairs) {
                edges.push([a.min(b), a.max(b)]);
            }
        }
        Some(())
    }
}
